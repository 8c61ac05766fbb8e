//! Trial problems about arrays and queries.

use super::bench::{BIG, Rng, Trial, all_differ, line, need, numbers};

fn counted(values: &[i64]) -> String {
    format!("{}\n{}", values.len(), line(values))
}

fn some(rng: &mut Rng, least: i64, most: i64, low: i64, high: i64) -> Vec<i64> {
    let n = rng.int(least, most);
    rng.ints(n, low, high)
}

fn falls(values: &[i64]) -> i64 {
    values.windows(2).filter(|two| two[0] > two[1]).count() as i64
}

fn inversions(values: &[i64]) -> i64 {
    (0..values.len()).map(|j| values[..j].iter().filter(|&&earlier| earlier > values[j]).count() as i64).sum()
}

pub const TRIALS: &[Trial] = &[
    Trial {
        name: "inversions counted among neighbours only",
        generate: |rng| counted(&some(rng, 1, 60, 1, BIG)),
        solve: |test| {
            let [n] = test.ints(1..=100)?;
            let a = test.list(n, 1..=BIG)?;
            Some((inversions(&a), falls(&a)))
        },
        smallest: "3\n2 2 1\n",
    },
    Trial {
        name: "a sum that overflows, with one test case and trailing spaces",
        generate: |rng| format!("1\n{}", counted(&some(rng, 1, 10, 1, BIG))).replace('\n', " \n"),
        solve: |test| {
            let mut next = || numbers(test.text()?.trim_end(), 1..=BIG);
            let (t, n, a) = (next()?, next()?, next()?);
            let sum: i64 = a.iter().sum();
            (t == [1] && n == [a.len() as i64]).then_some((sum, (sum as i32).into()))
        },
        smallest: "1\n3\n999999999 999999999 999999999\n",
    },
    Trial {
        name: "n is at least 50",
        generate: |rng| counted(&some(rng, 50, 100, 1, BIG)),
        solve: |test| {
            let [n] = test.ints(50..=100)?;
            let a = test.list(n, 1..=BIG)?;
            Some((inversions(&a), falls(&a)))
        },
        smallest: "50\n2 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1\n",
    },
    Trial {
        name: "several cases, and a maximum that is not reset",
        generate: |rng| {
            let t = rng.int(1, 6);
            format!("{t}\n{}", rng.lines(t, |rng| counted(&some(rng, 2, 8, -50, 50))))
        },
        solve: |test| {
            let [t] = test.ints(1..=10)?;
            let (mut right, mut given, mut best) = (0, 0, -50);
            for _ in 0..t {
                let [n] = test.ints(2..=10)?;
                let most = test.list(n, -50..=50)?.into_iter().max()?;
                best = most.max(best);
                (right, given) = (right + most, given + best);
            }
            Some((right, given))
        },
        smallest: "2\n2\n0 1\n2\n0 0\n",
    },
    Trial {
        name: "a search for a value that occurs in a strictly rising array",
        generate: |rng| {
            let mut a = some(rng, 1, 20, 1, 1000);
            a.sort_unstable();
            a.dedup();
            format!("{} {}\n{}", a.len(), rng.pick(&a), line(&a))
        },
        solve: |test| {
            let [n, x] = test.ints(1..=1000)?;
            let a = test.list(n, 1..=1000)?;
            need(a.is_sorted_by(|a, b| a < b))?;
            let found = a.iter().position(|&value| value == x)? as i64;
            Some((found, if n > 2 && found == n - 1 { -1 } else { found }))
        },
        smallest: "3 3\n1 2 3\n",
    },
    Trial {
        name: "a permutation with a cycle longer than three",
        generate: |rng| {
            let n = rng.int(1, 20);
            counted(&rng.shuffled(1..=n))
        },
        solve: |test| {
            let [n] = test.ints(1..=20)?;
            let p = test.list(n, 1..=n)?;
            need(all_differ(&p))?;
            let cycle = |start| {
                std::iter::successors(Some(start), |&at| {
                    Some(p[at as usize - 1]).filter(|&next| next != start)
                })
                .count()
            };
            let longest = (1..=n).map(cycle).max()? as i64;
            Some((longest, longest.min(3)))
        },
        smallest: "4\n2 3 4 1\n",
    },
    Trial {
        name: "windows of k, of which the last is missed",
        generate: |rng| {
            let a = some(rng, 1, 30, 0, 100);
            format!("{} {}\n{}", a.len(), rng.int(1, a.len() as i64), line(&a))
        },
        solve: |test| {
            let [n, k] = test.ints(1..=30)?;
            let sums: Vec<i64> =
                test.list(n, 0..=100)?.windows(k as usize).map(|window| window.iter().sum()).collect();
            Some((*sums.iter().max()?, *sums[..(sums.len() - 1).max(1)].iter().max()?))
        },
        smallest: "2 1\n0 1\n",
    },
    Trial {
        name: "updates and range sums, told apart by a tag",
        generate: |rng| {
            let (a, q) = (some(rng, 1, 10, 1, 100), rng.int(1, 12));
            let n = a.len() as i64;
            let queries = rng.lines(q, |rng| match rng.int(1, 2) {
                1 => line(&[1, rng.int(1, n), rng.int(1, 100)]),
                _ => format!("2 {}", line(&rng.span(1, n))),
            });
            format!("{n} {q}\n{}{queries}", line(&a))
        },
        solve: |test| {
            let [n, q] = test.ints(1..=20)?;
            let stale = test.list(n, 1..=100)?;
            let (mut a, mut right, mut given) = (stale.clone(), 0, 0);
            for [tag, x, y] in test.rows(q, 1..=100)? {
                let at = x as usize - 1;
                if tag == 1 {
                    *a.get_mut(at)? = y;
                } else {
                    need(tag == 2 && x <= y && y <= n)?;
                    right += a[at..y as usize].iter().sum::<i64>();
                    given += a[at] + stale[at + 1..y as usize].iter().sum::<i64>();
                }
            }
            Some((right, given))
        },
        smallest: "2 2\n1 1\n1 2 2\n2 1 2\n",
    },
    Trial {
        name: "a stack that never underflows, taken for a queue",
        generate: |rng| {
            let (q, mut held) = (rng.int(1, 25), 0);
            let operations = rng.lines(q, |rng| {
                let kind = if held == 0 { 0 } else { rng.int(0, 3) };
                held += [1, 1, -1, 0][kind as usize];
                [format!("push {}\n", rng.int(1, 100)), "pop\n".into(), "top\n".into()]
                    [(kind - 1).max(0) as usize]
                    .clone()
            });
            format!("{q}\n{operations}")
        },
        solve: |test| {
            let [q] = test.ints(1..=25)?;
            let (mut stack, mut right, mut given) = (Vec::new(), 0, 0);
            for _ in 0..q {
                match test.text()? {
                    "pop" => drop(stack.pop()?),
                    "top" => (right, given) = (right + stack.last()?, given + stack[0]),
                    push => {
                        stack.extend(numbers(push.strip_prefix("push ")?, 1..=100).filter(|x| x.len() == 1)?)
                    }
                }
            }
            Some((right, given))
        },
        smallest: "3\npush 1\npush 2\ntop\n",
    },
    Trial {
        name: "a greedy knapsack over two arrays of one length",
        generate: |rng| {
            let (n, room) = (rng.int(1, 8), rng.int(1, 30));
            format!("{n} {room}\n{}{}", line(&rng.ints(n, 1, room)), line(&rng.ints(n, 1, BIG)))
        },
        solve: |test| {
            let [n, room] = test.ints(1..=30)?;
            let mut items: Vec<_> = test.list(n, 1..=room)?.into_iter().zip(test.list(n, 1..=BIG)?).collect();
            let mut best = vec![0; room as usize + 1];
            for &(weight, worth) in &items {
                (weight..=room).rev().for_each(|at| {
                    best[at as usize] = best[at as usize].max(best[(at - weight) as usize] + worth)
                });
            }
            items.sort_by_key(|item| -item.1);
            let greedy = items.iter().fold((room, 0), |(left, sum), item| {
                if item.0 <= left { (left - item.0, sum + item.1) } else { (left, sum) }
            });
            Some((best[room as usize], greedy.1))
        },
        smallest: "3 2\n2 1 1\n1 1 1\n",
    },
    Trial {
        name: "intervals whose overlaps are counted twice",
        generate: |rng| {
            let n = rng.int(1, 15);
            let interval = |rng: &mut Rng| {
                let [l, r] = rng.span(0, 99);
                line(&[l, r + 1])
            };
            format!("{n}\n{}", rng.lines(n, interval))
        },
        solve: |test| {
            let [n] = test.ints(1..=15)?;
            let rows = test.rows(n, 0..=100)?;
            need(rows.iter().all(|[l, r]| l < r))?;
            let covered = (0..100).filter(|x| rows.iter().any(|[l, r]| (l..r).contains(&x))).count();
            Some((covered as i64, rows.iter().map(|[l, r]| r - l).sum()))
        },
        smallest: "2\n0 1\n0 1\n",
    },
    Trial {
        name: "rows with their own count, which add up to the header",
        generate: |rng| {
            let n = rng.int(1, 6);
            let rows: Vec<_> = (0..n).map(|_| some(rng, 1, 6, 1, 50)).collect();
            let text: String = rows.iter().map(|row| format!("{} {}", row.len(), line(row))).collect();
            format!("{n} {}\n{text}", rows.concat().len())
        },
        solve: |test| {
            let [n, total] = test.ints(1..=50)?;
            let rows: Vec<_> = (0..n).map(|_| test.any(1..=50)).collect::<Option<_>>()?;
            need(
                rows.iter().all(|row| row.first() == Some(&(row.len() as i64 - 1)))
                    && rows.iter().map(|row| row[0]).sum::<i64>() == total,
            )?;
            Some((
                rows.iter().flat_map(|row| &row[1..]).max().copied()?,
                rows.iter().map(|row| row[1]).max()?,
            ))
        },
        smallest: "1 2\n2 1 2\n",
    },
    Trial {
        name: "an even number of odd values",
        generate: |rng| {
            let n = rng.int(1, 10) * 2;
            counted(&rng.ints(n, 0, 500_000).iter().map(|half| half * 2 + 1).collect::<Vec<_>>())
        },
        solve: |test| {
            let [n] = test.ints(2..=20)?;
            let a = test.list(n, 1..=BIG)?;
            (n % 2 == 0 && a.iter().all(|value| value % 2 == 1)).then(|| (inversions(&a), falls(&a)))
        },
        smallest: "4\n3 1 1 1\n",
    },
    Trial {
        name: "pairs to the end of the file",
        generate: |rng| {
            let cases = rng.int(1, 12);
            rng.lines(cases, |rng| line(&rng.ints(2, 1, 10_000)))
        },
        solve: |test| {
            let (mut right, mut given) = (0, 0);
            while test.peek().is_some() {
                let [a, b] = test.ints(1..=10_000)?;
                (right, given) = (right + (a - b).abs(), given + b - a);
            }
            Some((right, given))
        },
        smallest: "2 1\n",
    },
    Trial {
        name: "real numbers with two places, rounded too early",
        generate: |rng| {
            let prices: Vec<_> = some(rng, 1, 12, 1, 9_999)
                .iter()
                .map(|cents| format!("{}.{:02}", cents / 100, cents % 100))
                .collect();
            format!("{}\n{}", prices.len(), line(&prices))
        },
        solve: |test| {
            let [n] = test.ints(1..=12)?;
            let cents = |price: &str| {
                let (whole, part) = price.split_once('.').filter(|halves| halves.1.len() == 2)?;
                Some(numbers(whole, 0..=99)?.first()? * 100 + part.parse::<i64>().ok()?)
                    .filter(|&cents| cents > 0)
            };
            let prices: Vec<i64> = test.text()?.split(' ').map(cents).collect::<Option<_>>()?;
            (prices.len() as i64 == n)
                .then(|| (prices.iter().sum::<i64>() / 100, prices.iter().map(|cents| cents / 100).sum()))
        },
        smallest: "2\n0.01 0.99\n",
    },
];

//! Trial problems with the odd promises and layouts of real contests.

use super::bench::{BIG, FAR, Rng, Trial, all_differ, both_ways, distances, line, need, numbers, table};

fn is_prime(value: i64) -> bool {
    value > 1 && (2..=value.isqrt()).all(|divisor| value % divisor != 0)
}

fn sorted(mut values: Vec<i64>) -> Vec<i64> {
    values.sort_unstable();
    values
}

fn open_path(rng: &mut Rng) -> String {
    let (height, width) = (rng.int(1, 6), rng.int(2, 6));
    let mut squares = rng.word(height * width, ".#").into_bytes();
    let mut at = 0;
    squares[0] = b'.';
    for step in rng.shuffled((1..height).map(|_| width).chain((1..width).map(|_| 1))) {
        at += step as usize;
        squares[at] = b'.';
    }
    let rows = squares.chunks(width as usize).map(|row| String::from_utf8_lossy(row) + "\n");
    format!("{height} {width}\n{}", rows.collect::<String>())
}

pub const TRIALS: &[Trial] = &[
    Trial {
        name: "a lone number of at least two",
        generate: |rng| line(&[rng.int(2, 1_000_000)]),
        solve: |test| test.ints(2..=1_000_000).map(|[n]| (i64::from(n % 7 == 3), i64::from(n == 3))),
        smallest: "10\n",
    },
    Trial {
        name: "cases of one line, with a product that overflows",
        generate: |rng| {
            let t = rng.int(1, 10);
            format!("{t}\n{}", rng.lines(t, |rng| line(&rng.span(1, BIG))))
        },
        solve: |test| {
            let [t] = test.ints(1..=10)?;
            let rows = test.rows(t, 1..=BIG).filter(|rows| rows.iter().all(|[a, b]| a <= b))?;
            Some((rows.iter().filter(|[a, b]| a * b > i32::MAX.into()).count() as i64, 0))
        },
        smallest: "1\n3 999999999\n",
    },
    Trial {
        name: "one number a line, and then a limit",
        generate: |rng| {
            let n = rng.int(1, 15);
            format!("{n}\n{}{}\n", rng.lines(n, |rng| line(&[rng.int(0, 20)])), rng.int(1, n))
        },
        solve: |test| {
            let [n] = test.ints(1..=15)?;
            let (mut a, [k]) = (sorted(test.rows::<1>(n, 0..=20)?.concat()), test.ints(1..=n)?);
            let right = a[k as usize - 1];
            a.dedup();
            Some((right, *a.get(k as usize - 1).unwrap_or(&right)))
        },
        smallest: "3\n0\n0\n1\n2\n",
    },
    Trial {
        name: "every number from 1 to n but one",
        generate: |rng| {
            let n = rng.int(2, 20);
            format!("{n}\n{}", line(&rng.shuffled(1..=n)[1..]))
        },
        solve: |test| {
            let [n] = test.ints(2..=20)?;
            let a = test.list(n - 1, 1..=n).filter(|a| all_differ(a))?;
            (1..=n).find(|value| !a.contains(value)).map(|missing| (missing, missing.min(3)))
        },
        smallest: "4\n1 2 3\n",
    },
    Trial {
        name: "every value twice but one",
        generate: |rng| {
            let mut values = rng.shuffled(1..=100);
            values.truncate(rng.int(1, 10) as usize);
            let all = rng.shuffled([&values[..], &values[1..]].concat());
            format!("{}\n{}", all.len(), line(&all))
        },
        solve: |test| {
            let [n] = test.ints(1..=19)?;
            let a = sorted(test.list(n, 1..=100)?);
            let lone: Vec<i64> =
                a.chunk_by(|a, b| a == b).filter(|run| run.len() != 2).flatten().copied().collect();
            (lone.len() == 1).then(|| (lone[0], if lone[0] == a[0] && n > 1 { 0 } else { lone[0] }))
        },
        smallest: "3\n1 2 2\n",
    },
    Trial {
        name: "two sorted arrays of their own lengths",
        generate: |rng| {
            let (n, m) = (rng.int(1, 10), rng.int(1, 10));
            format!("{n} {m}\n{}{}", line(&sorted(rng.ints(n, -20, 20))), line(&sorted(rng.ints(m, -20, 20))))
        },
        solve: |test| {
            let [n, m] = test.ints(1..=10)?;
            let (a, b) = (test.list(n, -20..=20)?, test.list(m, -20..=20)?);
            need(a.is_sorted() && b.is_sorted())?;
            let common = a.iter().filter(|value| b.contains(value)).count() as i64;
            Some((a.iter().map(|x| b.iter().filter(|y| x == *y).count() as i64).sum(), common))
        },
        smallest: "1 2\n0\n0 0\n",
    },
    Trial {
        name: "the second string is an anagram of the first",
        generate: |rng| {
            let n = rng.int(1, 15);
            let word = rng.word(n, "abcde");
            format!("{n}\n{word}\n{}\n", rng.shuffled(word.chars()).into_iter().collect::<String>())
        },
        solve: |test| {
            let [n] = test.ints(1..=15)?;
            let [a, b] = [test.word(n..=n, "abcde")?, test.word(n..=n, "abcde")?]
                .map(|word| word.bytes().map(i64::from).collect::<Vec<_>>());
            let moved = a.iter().zip(&b).filter(|(a, b)| a != b).count() as i64;
            (sorted(a) == sorted(b)).then_some((moved, moved.min(2)))
        },
        smallest: "3\nabc\nbca\n",
    },
    Trial {
        name: "a triangle of numbers, descended greedily",
        generate: |rng| {
            let n = rng.int(1, 8);
            format!("{n}\n{}", table(&(1..=n).map(|width| rng.ints(width, 0, 99)).collect::<Vec<_>>()))
        },
        solve: |test| {
            let [n] = test.ints(1..=8)?;
            let rows: Vec<_> = (1..=n).map(|width| test.list(width, 0..=99)).collect::<Option<_>>()?;
            let best = rows.iter().rev().fold(vec![0; 9], |below, row| {
                (0..row.len()).map(|at| row[at] + below[at].max(below[at + 1])).collect()
            });
            let step = |(at, sum): (usize, i64), row: &Vec<i64>| {
                if row[at + 1] > row[at] { (at + 1, sum + row[at + 1]) } else { (at, sum + row[at]) }
            };
            Some((best[0], rows[1..].iter().fold((0, rows[0][0]), step).1))
        },
        smallest: "3\n0\n0 0\n0 0 1\n",
    },
    Trial {
        name: "a set from which only its members are removed",
        generate: |rng| {
            let (q, mut held) = (rng.int(1, 20), Vec::new());
            let operations = rng.lines(q, |rng| {
                let value =
                    if held.is_empty() || rng.int(0, 2) > 0 { rng.int(1, 50) } else { rng.pick(&held) };
                let known = held.iter().position(|&member| member == value).map(|at| held.remove(at));
                held.extend(known.is_none().then_some(value));
                format!("{} {value}\n", if known.is_some() { '-' } else { '+' })
            });
            format!("{q}\n{operations}")
        },
        solve: |test| {
            let [q] = test.ints(1..=20)?;
            let (mut held, mut ever) = (std::collections::BTreeSet::new(), 0);
            for _ in 0..q {
                let (sign, value) = test.text()?.split_once(' ')?;
                let [value] = numbers(value, 1..=50)?[..] else { return None };
                need(if sign == "+" { held.insert(value) } else { sign == "-" && held.remove(&value) })?;
                ever = ever.max(value);
            }
            Some(held.last().map_or((0, 0), |&most| (most, ever)))
        },
        smallest: "3\n+ 1\n+ 2\n- 2\n",
    },
    Trial {
        name: "a grid with a way through, right and down",
        generate: open_path,
        solve: |test| {
            let [height, width] = test.ints(1..=6)?;
            let mut ways = vec![0; width as usize + 1];
            ways[1] = 1;
            for row in test.grid(height, width, ".#")? {
                row.bytes().enumerate().for_each(|(at, square)| {
                    ways[at + 1] = if square == b'#' { 0 } else { ways[at] + ways[at + 1] }
                });
            }
            ways.pop().filter(|&ways| ways > 0).map(|ways| (ways, ways.min(2)))
        },
        smallest: "2 3\n...\n...\n",
    },
    Trial {
        name: "cases of trees, with a root named",
        generate: |rng| {
            let t = rng.int(1, 3);
            let case = |rng: &mut Rng| {
                let n = rng.int(1, 9);
                format!("{n} {}\n{}", rng.int(1, n), table(&rng.tree(n, 1)))
            };
            format!("{t}\n{}", rng.lines(t, case))
        },
        solve: |test| {
            let [t] = test.ints(1..=3)?;
            (0..t).try_fold((0, 0), |(right, given), _| {
                let [n, root] = test.ints(1..=9)?;
                let far =
                    distances(n, both_ways(test.rows(n - 1, 1..=n)?.into_iter().map(|[a, b]| [a, b, 1])));
                let height = *far.get(root as usize)?[1..].iter().max().filter(|&&height| height < FAR)?;
                Some((right + height, given + height.min(2)))
            })
        },
        smallest: "1\n4 1\n1 2\n2 3\n3 4\n",
    },
    Trial {
        name: "parents in any order, with 0 for the root",
        generate: |rng| {
            let n = rng.int(1, 15);
            let mut parents = vec![0; n as usize];
            rng.tree(n, 1).iter().for_each(|edge| parents[edge[1] as usize - 1] = edge[0]);
            format!("{n}\n{}", line(&parents))
        },
        solve: |test| {
            let [n] = test.ints(1..=15)?;
            let parents = test
                .list(n, 0..=n)
                .filter(|parents| parents.iter().filter(|&&parent| parent == 0).count() == 1)?;
            let depth = |vertex| {
                std::iter::successors(Some(vertex), |&at| parents.get((at - 1) as usize).copied())
                    .take(20)
                    .count() as i64
            };
            (1..=n).map(depth).max().filter(|&depth| depth < 20).map(|depth| (depth, depth.min(4)))
        },
        smallest: "4\n0 1 2 3\n",
    },
    Trial {
        name: "lists of neighbours that agree with each other",
        generate: |rng| {
            let n = rng.int(1, 7);
            let coins: Vec<_> = (0..=n).map(|_| rng.ints(n + 1, 0, 1)).collect();
            let row = |a: i64| {
                (1..=n)
                    .filter(|&b| a != b && coins[a.min(b) as usize][a.max(b) as usize] == 1)
                    .collect::<Vec<_>>()
            };
            format!(
                "{n}\n{}",
                table(
                    &(1..=n).map(row).map(|row| [vec![row.len() as i64], row].concat()).collect::<Vec<_>>()
                )
            )
        },
        solve: |test| {
            let [n] = test.ints(1..=7)?;
            let mut arcs = Vec::new();
            for from in 1..=n {
                let row = test.any(0..=n).filter(|row| row.first() == Some(&(row.len() as i64 - 1)))?;
                arcs.extend(row[1..].iter().map(|&to| [from, to, 1]));
            }
            need(all_differ(&arcs) && arcs.iter().all(|&[a, b, _]| a != b && arcs.contains(&[b, a, 1])))?;
            distances(n, arcs)
                .concat()
                .into_iter()
                .filter(|&far| far < FAR)
                .max()
                .map(|far| (far, far.min(1)))
        },
        smallest: "3\n1 2\n2 1 3\n1 2\n",
    },
    Trial {
        name: "cases up to 0 0, with different squares of a board",
        generate: |rng| {
            let cases = rng.int(1, 3);
            let case = |rng: &mut Rng| {
                let n = rng.int(2, 8);
                let mut squares = rng.shuffled((0..n * n).map(|at| vec![at / n + 1, at % n + 1]));
                squares.truncate(rng.int(1, n) as usize);
                format!("{n} {}\n{}", squares.len(), table(&squares))
            };
            rng.lines(cases, case) + "0 0\n"
        },
        solve: |test| {
            let (mut right, mut given) = (0, 0);
            while let [n, k] = test.ints(0..=8)?
                && [n, k] != [0, 0]
            {
                let rooks = test
                    .rows::<2>(k, 1..=n)
                    .filter(|rooks| n > 1 && (1..=n).contains(&k) && all_differ(rooks))?;
                right += (1..=n).filter(|&row| rooks.iter().any(|rook| rook[0] == row)).count() as i64;
                given += k;
            }
            (given > 0).then_some((right, given))
        },
        smallest: "2 2\n1 1\n1 2\n0 0\n",
    },
    Trial {
        name: "a prime modulus above every value",
        generate: |rng| {
            let (n, from) = (rng.int(1, 10), rng.int(2, 10_000));
            let p = (from..).find(|&value| is_prime(value)).unwrap_or(2);
            format!("{n} {p}\n{}", line(&rng.ints(n, 0, p - 1)))
        },
        solve: |test| {
            let [n, p] = test.ints(1..=20_000)?;
            let a = test.list(n, 0..=p - 1).filter(|_| is_prime(p))?;
            Some((a.iter().sum::<i64>() % p, a.iter().sum()))
        },
        smallest: "2 2\n1 1\n",
    },
    Trial {
        name: "times of day, which are left as they are",
        generate: |rng| {
            let n = rng.int(2, 12);
            format!("{n}\n{}", rng.lines(n, |rng| format!("{:02}:{:02}\n", rng.int(0, 23), rng.int(0, 59))))
        },
        solve: |test| {
            let [n] = test.ints(2..=12)?;
            let minutes = |time: &str| {
                Some(
                    time[..2].parse::<i64>().ok().filter(|&hour| hour < 24)? * 60
                        + time[3..].parse::<i64>().ok().filter(|&minute| minute < 60)?,
                )
            };
            let times: Vec<i64> =
                (0..n).map(|_| minutes(test.word(5..=5, "0123456789:")?)).collect::<Option<_>>()?;
            let spread = times.iter().max()? - times.iter().min()?;
            Some((spread.min(1440 - spread), spread))
        },
        smallest: "2\n00:00\n13:00\n",
    },
    Trial {
        name: "a list with no count",
        generate: |rng| {
            let n = rng.int(1, 30);
            line(&rng.ints(n, -100, 100))
        },
        solve: |test| {
            test.any(-100..=100)
                .filter(|a| !a.is_empty())
                .map(|a| (a.windows(3).filter(|three| three.is_sorted()).count() as i64, 0))
        },
        smallest: "0 0 0\n",
    },
    Trial {
        name: "a map with no header, all rows of one width",
        generate: |rng| {
            let (height, width) = (rng.int(1, 8), rng.int(1, 8));
            rng.lines(height, |rng| rng.word(width, ".*") + "\n")
        },
        solve: |test| {
            let (width, mut rows) = (test.peek()?.len() as i64, Vec::new());
            while test.peek().is_some() {
                rows.push(test.word(width.max(1)..=width, ".*")?.as_bytes());
            }
            let slants = rows
                .windows(2)
                .flat_map(|two| two[0].iter().zip(&two[1][1..]))
                .filter(|(a, b)| **a == b'*' && a == b);
            Some((slants.count() as i64, 0))
        },
        smallest: "*.\n.*\n",
    },
    Trial {
        name: "always eight values and three queries",
        generate: |rng| {
            format!(
                "8 3\n{}{}",
                line(&rng.ints(8, 1, BIG)),
                rng.lines(3, |rng| format!("{} {}", rng.int(1, 5), line(&rng.span(1, 8))))
            )
        },
        solve: |test| {
            let ([n, q], a) = (test.ints(3..=8)?, test.list(8, 1..=BIG)?);
            let rows = test
                .rows(q, 1..=n)
                .filter(|rows| (n, q) == (8, 3) && rows.iter().all(|&[k, l, r]| k <= 5 && l <= r))?;
            let most = |&[_, l, r]: &[i64; 3]| a[l as usize - 1..r as usize].iter().max().copied();
            Some((rows.iter().filter_map(most).sum(), rows.iter().map(|row| a[row[1] as usize - 1]).sum()))
        },
        smallest: "8 3\n1 2 1 1 1 1 1 1\n1 1 2\n1 1 1\n1 1 1\n",
    },
];

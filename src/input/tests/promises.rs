//! Trial problems whose promises are easy to overlook, and whose sizes are those of real generators.

use super::bench::{BIG, FAR, Rng, Trial, all_differ, both_ways, distances, line, need, numbers, table};

fn start_and_goal(rng: &mut Rng) -> String {
    let (height, width) = (rng.int(2, 5), rng.int(2, 5));
    let mut squares = rng.word(height * width, ".#").into_bytes();
    let ends = &rng.shuffled(0..height * width)[..2];
    ends.iter().for_each(|&end| squares[end as usize] = b'.');
    let rows: String =
        squares.chunks(width as usize).map(|row| String::from_utf8_lossy(row) + "\n").collect();
    let places: Vec<i64> = ends.iter().flat_map(|end| [end / width + 1, end % width + 1]).collect();
    format!("{height} {width}\n{rows}{}", line(&places))
}

pub const TRIALS: &[Trial] = &[
    Trial {
        name: "the k-th of the n(n-1)/2 differences",
        generate: |rng| {
            let n = rng.int(2, 12);
            format!("{n} {}\n{}", rng.int(1, n * (n - 1) / 2), line(&rng.ints(n, 0, 30)))
        },
        solve: |test| {
            let [n, k] = test.ints(1..=66)?;
            let a = &test.list(n, 0..=30)?;
            let mut gaps: Vec<i64> =
                (0..a.len()).flat_map(|j| a[..j].iter().map(move |x| (x - a[j]).abs())).collect();
            gaps.sort_unstable();
            let right = *gaps.get(k as usize - 1)?;
            gaps.dedup();
            Some((right, *gaps.get(k as usize - 1).unwrap_or(&right)))
        },
        smallest: "3 2\n0 1 2\n",
    },
    Trial {
        name: "values below two to the k",
        generate: |rng| {
            let (n, k) = (rng.int(1, 8), rng.int(1, 20));
            format!("{n} {k}\n{}", line(&rng.ints(n, 0, (1 << k) - 1)))
        },
        solve: |test| {
            let [n, k] = test.ints(1..=20)?;
            let a = test.list(n, 0..=(1 << k) - 1)?;
            Some((a.iter().fold(0, |all, x| all | x), a.iter().fold(0, |all, x| all ^ x)))
        },
        smallest: "2 1\n1 1\n",
    },
    Trial {
        name: "a start and a goal on different open squares",
        generate: start_and_goal,
        solve: |test| {
            let [height, width] = test.ints(2..=5)?;
            let (grid, [a, b, c, d]) = (test.grid(height, width, ".#")?, test.ints(1..=5)?);
            let is_open = |row: i64, column: i64| {
                grid.get(row as usize - 1).and_then(|row| row.get(column as usize - 1..column as usize))
                    == Some(".")
            };
            need(is_open(a, b) && is_open(c, d) && (a, b) != (c, d))?;
            let walls =
                (a.min(c)..=a.max(c)).flat_map(|row| (b.min(d)..=b.max(d)).map(move |column| (row, column)));
            Some((walls.filter(|&(row, column)| !is_open(row, column)).count() as i64, 0))
        },
        smallest: "2 2\n.#\n..\n1 1 2 2\n",
    },
    Trial {
        name: "a balance that is never overdrawn",
        generate: |rng| {
            let (n, mut balance) = (rng.int(1, 20), 0);
            let change = |_| {
                let change = rng.int(-balance.min(50), 50);
                balance += change;
                change
            };
            format!("{n}\n{}", line(&(0..n).map(change).collect::<Vec<_>>()))
        },
        solve: |test| {
            let [n] = test.ints(1..=20)?;
            let a = test.list(n, -50..=50)?;
            let balances = || (1..=a.len()).map(|end| a[..end].iter().sum::<i64>());
            need(balances().all(|balance| balance >= 0))?;
            Some((balances().max()?, a.iter().filter(|&&change| change > 0).sum()))
        },
        smallest: "3\n1 -1 1\n",
    },
    Trial {
        name: "lucky numbers, of the digits 4 and 7",
        generate: |rng| {
            let n = rng.int(1, 9);
            let lucky = |rng: &mut Rng| {
                let length = rng.int(1, 9);
                rng.word(length, "47") + "\n"
            };
            format!("{n}\n{}", rng.lines(n, lucky))
        },
        solve: |test| {
            let [n] = test.ints(1..=9)?;
            let words: Vec<_> = (0..n).map(|_| test.word(1..=9, "47")).collect::<Option<_>>()?;
            Some((
                words.iter().filter_map(|word| word.parse().ok()).max()?,
                words.iter().max()?.parse().ok()?,
            ))
        },
        smallest: "2\n7\n44\n",
    },
    Trial {
        name: "layers of a block",
        generate: |rng| {
            let [layers, height, width] = [(); 3].map(|()| rng.int(1, 4));
            format!(
                "{layers} {height} {width}\n{}",
                rng.lines(layers * height, |rng| rng.word(width, ".#") + "\n")
            )
        },
        solve: |test| {
            let [layers, height, width] = test.ints(1..=4)?;
            let cubes = test.grid(layers * height, width, ".#")?.concat().into_bytes();
            let stacked =
                cubes.iter().zip(&cubes[(height * width) as usize..]).filter(|(a, b)| **a == b'#' && a == b);
            Some((stacked.count() as i64, 0))
        },
        smallest: "2 1 1\n#\n#\n",
    },
    Trial {
        name: "edges that are added when absent and removed when present",
        generate: |rng| {
            let (n, q, mut edges) = (rng.int(2, 5), rng.int(1, 20), std::collections::BTreeSet::new());
            let toggles = rng.lines(q, |rng| {
                let [a, b] = rng.span(1, n - 1);
                let is_new = !edges.remove(&(a, b)) && edges.insert((a, b));
                line(&[if is_new { 1 } else { 2 }, a, b + 1])
            });
            format!("{n} {q}\n{toggles}")
        },
        solve: |test| {
            let [n, q] = test.ints(1..=20)?;
            let (mut edges, mut ever) = (std::collections::BTreeSet::new(), Vec::new());
            for [tag, a, b] in test.rows(q, 1..=n)? {
                need(
                    a < b && if tag == 1 { edges.insert((a, b)) } else { tag == 2 && edges.remove(&(a, b)) },
                )?;
                ever.push((a, b));
            }
            Some((
                edges.iter().filter(|edge| ever.iter().filter(|&past| past == *edge).count() > 1).count()
                    as i64,
                0,
            ))
        },
        smallest: "2 3\n1 1 2\n2 1 2\n1 1 2\n",
    },
    Trial {
        name: "a large weighted tree, each vertex after its parent",
        generate: |rng| {
            let n = rng.int(2, 40);
            format!(
                "{n}\n{}",
                table(
                    &(2..=n)
                        .map(|child| vec![rng.int(1, child - 1), child, rng.int(1, BIG)])
                        .collect::<Vec<_>>()
                )
            )
        },
        solve: |test| {
            let [n] = test.ints(2..=40)?;
            let edges =
                test.rows(n - 1, 1..=BIG).filter(|edges| edges.iter().all(|&[a, b, _]| a.max(b) <= n))?;
            let mut depths = vec![FAR; n as usize + 1];
            depths[1] = 0;
            for [a, b, length] in (0..n).flat_map(|_| both_ways(edges.clone())) {
                depths[b as usize] = depths[b as usize].min(depths[a as usize] + length);
            }
            depths[1..]
                .iter()
                .max()
                .filter(|&&depth| depth < FAR)
                .map(|&depth| (depth, (depth as i32).into()))
        },
        smallest: "4\n1 2 999999999\n2 3 999999999\n3 4 999999999\n",
    },
    Trial {
        name: "a graph with loops and parallel edges, where only the last one counts",
        generate: |rng| {
            let (n, m) = (rng.int(1, 12), rng.int(0, 30));
            format!(
                "{n} {m}\n{}",
                rng.lines(m, |rng| line(&[rng.int(0, n - 1), rng.int(0, n - 1), rng.int(0, 9)]))
            )
        },
        solve: |test| {
            let [n, m] = test.ints(0..=30)?;
            let arcs = test
                .rows(m, 0..=11)
                .filter(|arcs| n > 0 && arcs.iter().all(|&[a, b, length]| a.max(b) < n && length <= 9))?;
            let last = (0..arcs.len())
                .filter(|&at| arcs[at + 1..].iter().all(|later| later[..2] != arcs[at][..2]))
                .map(|at| arcs[at]);
            Some((
                distances(n - 1, arcs.clone())[0][n as usize - 1],
                distances(n - 1, last)[0][n as usize - 1],
            ))
        },
        smallest: "2 2\n0 1 0\n0 1 1\n",
    },
    Trial {
        name: "three kinds of query of different widths, in each of ten cases",
        generate: |rng| {
            let case = |rng: &mut Rng| {
                let (n, q) = (rng.int(1, 5), rng.int(1, 5));
                let queries = rng.lines(q, |rng| match rng.int(0, 2) {
                    0 => format!("0 {}\n", rng.int(1, n)),
                    1 => format!("1 {} {}\n", line(&rng.span(1, n)).trim_end(), rng.int(-9, 9)),
                    _ => "2\n".to_owned(),
                });
                format!("{n}\n{}{q}\n{queries}", line(&rng.ints(n, 0, 9)))
            };
            format!("10\n{}", rng.lines(10, case))
        },
        solve: |test| {
            let ([t], mut wrong) = (test.ints(1..=10)?, 0);
            for _ in 0..t {
                let [n] = test.ints(1..=5)?;
                let (mut a, [q]) = (test.list(n, 0..=9)?, test.ints(1..=5)?);
                for _ in 0..q {
                    match numbers(test.text()?, -9..=9)?[..] {
                        [0, at @ 1..=5] => wrong += i64::from(*a.get(at as usize - 1)? < 0),
                        [1, l @ 1..=5, r, x] if l <= r => {
                            a.get_mut(l as usize - 1..r as usize)?.iter_mut().for_each(|value| *value += x)
                        }
                        [2] => a.reverse(),
                        _ => return None,
                    }
                }
            }
            Some((0, wrong))
        },
        smallest: "1\n1\n0\n2\n1 1 1 -1\n0 1\n",
    },
    Trial {
        name: "different points, of which three in a line are missed",
        generate: |rng| {
            let mut points = rng.shuffled((0..121).map(|at| vec![at / 11 - 5, at % 11 - 5]));
            points.truncate(rng.int(3, 15) as usize);
            format!("{}\n{}", points.len(), table(&points))
        },
        solve: |test| {
            let [n] = test.ints(3..=15)?;
            let points = &test.rows::<2>(n, -5..=5).filter(|points| all_differ(points))?;
            let in_line = |[a, b, c]: [[i64; 2]; 3]| {
                a[0] != b[0] && (b[0] - a[0]) * (c[1] - a[1]) == (b[1] - a[1]) * (c[0] - a[0])
            };
            let triples = (0..points.len())
                .flat_map(|i| (0..i).flat_map(move |j| (0..j).map(move |k| [i, j, k].map(|at| points[at]))));
            Some((triples.filter(|&triple| in_line(triple)).count() as i64, 0))
        },
        smallest: "3\n0 0\n1 0\n2 0\n",
    },
    Trial {
        name: "a long string, never short in the samples by chance",
        generate: |rng| {
            let n = rng.int(1, 400);
            format!("{n}\n{}\n", rng.word(n, "abcdefghijklmnopqrstuvwxyz"))
        },
        solve: |test| {
            let [n] = test.ints(1..=400)?;
            let word = test.word(n..=n, "abcdefghijklmnopqrstuvwxyz")?.as_bytes();
            Some((word.windows(4).filter(|four| four[0] == four[3] && four[1] == four[2]).count() as i64, 0))
        },
        smallest: "4\naaaa\n",
    },
    Trial {
        name: "a target that is the sum of some of the values",
        generate: |rng| {
            let n = rng.int(1, 10);
            let a = rng.ints(n, 1, 1000);
            let taken = rng.int(1, n) as usize;
            format!("{n} {}\n{}", rng.shuffled(a.clone())[..taken].iter().sum::<i64>(), line(&a))
        },
        solve: |test| {
            let [n, target] = test.ints(1..=10_000)?;
            let a = test.list(n, 1..=1000)?;
            let sum = |set: &u32| (0..a.len()).filter(|at| set >> at & 1 == 1).map(|at| a[at]).sum::<i64>();
            let fewest = i64::from((0..1 << n).filter(|set| sum(set) == target).map(u32::count_ones).min()?);
            Some((fewest, fewest.min(2)))
        },
        smallest: "3 3\n1 1 1\n",
    },
    Trial {
        name: "the sides of triangles",
        generate: |rng| {
            let n = rng.int(1, 6);
            let sides = |rng: &mut Rng| {
                let (a, b) = (rng.int(1, 1000), rng.int(1, 1000));
                line(&[a, b, rng.int((a - b).abs() + 1, a + b - 1)])
            };
            format!("{n}\n{}", rng.lines(n, sides))
        },
        solve: |test| {
            let [n] = test.ints(1..=6)?;
            let rows = test
                .rows(n, 1..=2000)
                .filter(|rows| rows.iter().all(|&[a, b, c]| 2 * a.max(b).max(c) < a + b + c))?;
            Some((rows.iter().filter(|[a, b, c]| a * a > b * b + c * c).count() as i64, 0))
        },
        smallest: "1\n3 2 2\n",
    },
    Trial {
        name: "stops along a road, from 0 to its end",
        generate: |rng| {
            let (n, mut at) = (rng.int(2, 12), 0);
            let gaps = rng.ints(n - 1, 1, 50);
            let stops: Vec<i64> = std::iter::once(0)
                .chain(gaps.iter().map(|gap| {
                    at += gap;
                    at
                }))
                .collect();
            format!("{n} {at}\n{}", line(&stops))
        },
        solve: |test| {
            let [n, end] = test.ints(1..=600)?;
            let stops = test.list(n, 0..=end).filter(|stops| {
                stops[0] == 0 && stops.last() == Some(&end) && stops.is_sorted_by(|a, b| a < b)
            })?;
            let gaps = || stops.windows(2).map(|two| two[1] - two[0]);
            gaps().max().zip(gaps().next())
        },
        smallest: "3 3\n0 1 3\n",
    },
    Trial {
        name: "two permutations of one length, and swaps",
        generate: |rng| {
            let (n, q) = (rng.int(2, 10), rng.int(0, 6));
            let (a, b) = (line(&rng.shuffled(0..n)), line(&rng.shuffled(0..n)));
            format!("{n}\n{a}{b}{q}\n{}", rng.lines(q, |rng| line(&rng.shuffled(1..=n)[..2])))
        },
        solve: |test| {
            let [n] = test.ints(2..=10)?;
            let (mut a, b, [q]) = (test.list(n, 0..=n - 1)?, test.list(n, 0..=n - 1)?, test.ints(0..=6)?);
            let swaps = test
                .rows(q, 1..=n)
                .filter(|swaps| all_differ(&a) && all_differ(&b) && swaps.iter().all(|[i, j]| i != j))?;
            let mut backwards = a.clone();
            swaps.iter().for_each(|&[i, j]| a.swap(i as usize - 1, j as usize - 1));
            swaps.iter().rev().for_each(|&[i, j]| backwards.swap(i as usize - 1, j as usize - 1));
            let agree = |a: &[i64]| a.iter().zip(&b).filter(|(a, b)| a == b).count() as i64;
            Some((agree(&a), agree(&backwards)))
        },
        smallest: "3\n0 1 2\n1 2 0\n2\n1 2\n2 3\n",
    },
    Trial {
        name: "a sentence, with spaces, after its length",
        generate: |rng| {
            let words: Vec<String> = (0..rng.int(1, 6))
                .map(|_| {
                    let n = rng.int(1, 6);
                    rng.word(n, "abcXYZ")
                })
                .collect();
            format!("{}\n{}", words.join(" ").len(), line(&words))
        },
        solve: |test| {
            let [n] = test.ints(1..=50)?;
            let text = test.word(n..=n, "abcXYZ ").filter(|text| !text.split(' ').any(str::is_empty))?;
            let capitals = || text.split(' ').map(|word| word.matches(char::is_uppercase).count() as i64);
            capitals().max().zip(capitals().next())
        },
        smallest: "3\na X\n",
    },
];

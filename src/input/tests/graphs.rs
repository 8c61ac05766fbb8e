//! Trial problems about trees and graphs.

use super::bench::{FAR, Rng, Strict, Trial, all_differ, both_ways, distances, line, need, table};

/// Reads a tree on the vertices from `base`, and gives the distances in it.
fn tree(test: &mut Strict, vertices: i64, base: i64) -> Option<Vec<Vec<i64>>> {
    let last = vertices + base - 1;
    let edges = test.rows(vertices - 1, base..=last)?;
    let far = distances(last, both_ways(edges.into_iter().map(|[a, b]| [a, b, 1])));
    let far: Vec<Vec<i64>> = far[base as usize..].iter().map(|row| row[base as usize..].to_vec()).collect();
    (!far[0].contains(&FAR)).then_some(far)
}

/// Some of the pairs `a < b`.
fn pairs(rng: &mut Rng, vertices: i64) -> Vec<Vec<i64>> {
    let mut all = rng.shuffled((1..=vertices).flat_map(|b| (1..b).map(move |a| vec![a, b])));
    all.truncate(rng.int(0, 2 * vertices) as usize);
    all
}

pub const TRIALS: &[Trial] = &[
    Trial {
        name: "a tree's diameter taken for twice its depth",
        generate: |rng| {
            let n = rng.int(2, 12);
            format!("{n}\n{}", table(&rng.tree(n, 1)))
        },
        solve: |test| {
            let [n] = test.ints(2..=12)?;
            let far = tree(test, n, 1)?;
            let diameter = *far.iter().flatten().max()?;
            Some((diameter, if diameter < 4 { diameter } else { 2 * far[0].iter().max()? }))
        },
        smallest: "5\n1 2\n2 3\n3 4\n4 5\n",
    },
    Trial {
        name: "queries on a tree from 0, with a value at each vertex",
        generate: |rng| {
            let (n, q) = (rng.int(2, 10), rng.int(1, 8));
            let (values, edges) = (line(&rng.ints(n, 1, 1000)), table(&rng.tree(n, 0)));
            format!("{n} {q}\n{values}{edges}{}", rng.lines(q, |rng| line(&rng.ints(2, 0, n - 1))))
        },
        solve: |test| {
            let [n, q] = test.ints(1..=10)?;
            let (values, far) = (test.list(n, 1..=1000).filter(|_| n > 1)?, tree(test, n, 0)?);
            let (mut right, mut given) = (0, 0);
            for [a, b] in test.rows(q, 0..=n - 1)?.into_iter().map(|ends| ends.map(|end| end as usize)) {
                right += (0..far.len())
                    .filter(|&via| far[a][via] + far[via][b] == far[a][b])
                    .map(|via| values[via])
                    .max()?;
                given += values[a].max(values[b]);
            }
            Some((right, given))
        },
        smallest: "3 1\n2 1 1\n0 1\n0 2\n1 2\n",
    },
    Trial {
        name: "a list of parents, each before its child",
        generate: |rng| {
            let n = rng.int(2, 25);
            format!("{n}\n{}", line(&(1..n).map(|before| rng.int(1, before)).collect::<Vec<_>>()))
        },
        solve: |test| {
            let [n] = test.ints(2..=25)?;
            let mut depths = vec![0];
            for parent in test.list(n - 1, 1..=n)? {
                depths.push(depths.get(parent as usize - 1)? + 1);
            }
            depths.into_iter().max().map(|depth| (depth, depth.min(2)))
        },
        smallest: "4\n1 2 3\n",
    },
    Trial {
        name: "shortest paths in a connected simple graph, where a direct edge is trusted",
        generate: |rng| {
            let n = rng.int(2, 8);
            let mut edges = rng.tree(n, 1);
            for pair in pairs(rng, n) {
                if !edges.iter().any(|edge| edge.contains(&pair[0]) && edge.contains(&pair[1])) {
                    edges.push(pair);
                }
            }
            edges.iter_mut().for_each(|edge| edge.push(rng.int(1, 100)));
            format!("{n} {}\n{}", edges.len(), table(&rng.shuffled(edges)))
        },
        solve: |test| {
            let [n, m] = test.ints(1..=30)?;
            let edges = test.rows(m, 1..=100)?;
            need(
                edges.iter().all(|&[a, b, _]| a != b && a.max(b) <= n)
                    && all_differ(edges.iter().map(|&[a, b, _]| (a.min(b), a.max(b)))),
            )?;
            let far = distances(n, both_ways(edges.clone()));
            need(!far[1][1..].contains(&FAR))?;
            Some((
                edges.iter().map(|&[a, b, _]| far[a as usize][b as usize]).sum(),
                edges.iter().map(|edge| edge[2]).sum(),
            ))
        },
        smallest: "3 3\n1 2 1\n2 3 1\n1 3 3\n",
    },
    Trial {
        name: "the longest path in an acyclic graph, taken for the longest shortest one",
        generate: |rng| {
            let n = rng.int(1, 8);
            let names = rng.shuffled(1..=n);
            let arcs: Vec<Vec<i64>> = pairs(rng, n)
                .iter()
                .map(|arc| arc.iter().map(|&end| names[end as usize - 1]).collect())
                .collect();
            format!("{n} {}\n{}", arcs.len(), table(&arcs))
        },
        solve: |test| {
            let [n, m] = test.ints(0..=20)?;
            let arcs = test.rows(m, 1..=n)?;
            let far = distances(n, arcs.iter().map(|&[a, b]| [a, b, 1]));
            need(
                n > 0 && all_differ(&arcs) && arcs.iter().all(|&[a, b]| far[b as usize][a as usize] == FAR),
            )?;
            let longest = -distances(n, arcs.iter().map(|&[a, b]| [a, b, -1])).concat().into_iter().min()?;
            Some((longest, far.concat().into_iter().filter(|&length| length < FAR).max()?))
        },
        smallest: "3 3\n1 2\n2 3\n1 3\n",
    },
    Trial {
        name: "edges, and then two different vertices to join",
        generate: |rng| {
            let n = rng.int(2, 9);
            let edges = pairs(rng, n);
            format!("{n} {}\n{}{}", edges.len(), table(&edges), line(&rng.shuffled(1..=n)[..2]))
        },
        solve: |test| {
            let [n, m] = test.ints(0..=20)?;
            let (edges, [from, to]) = (test.rows(m, 1..=n)?, test.ints(1..=n)?);
            need(from != to && all_differ(&edges) && edges.iter().all(|[a, b]| a < b))?;
            let far =
                distances(n, both_ways(edges.iter().map(|&[a, b]| [a, b, 1])))[from as usize][to as usize];
            Some((i64::from(far < FAR), i64::from(far < 2)))
        },
        smallest: "3 2\n1 2\n2 3\n1 3\n",
    },
    Trial {
        name: "a symmetric matrix of distances with a zero diagonal",
        generate: |rng| {
            let n = rng.int(1, 7) as usize;
            let drawn: Vec<_> = (0..n).map(|_| rng.ints(n as i64, 1, 1000)).collect();
            let entry = |i: usize, j: usize| if i == j { 0 } else { drawn[i.min(j)][i.max(j)] };
            format!(
                "{n}\n{}",
                table(&(0..n).map(|i| (0..n).map(|j| entry(i, j)).collect()).collect::<Vec<_>>())
            )
        },
        solve: |test| {
            let [n] = test.ints(1..=7)?;
            let rows: Vec<_> = (0..n).map(|_| test.list(n, 0..=1000)).collect::<Option<_>>()?;
            let entries = || {
                (0..n)
                    .flat_map(|i| (0..n).map(move |j| (i, j)))
                    .map(|(i, j)| [i, j, rows[i as usize][j as usize]])
            };
            need(
                entries().all(|[i, j, length]| {
                    length == rows[j as usize][i as usize] && (length == 0) == (i == j)
                }),
            )?;
            Some((distances(n - 1, entries()).concat().iter().sum(), rows.concat().iter().sum()))
        },
        smallest: "3\n0 1 3\n1 0 1\n3 1 0\n",
    },
];

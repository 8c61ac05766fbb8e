//! Trial problems about strings and grids.

use super::bench::{FAR, Rng, Trial, all_differ, both_ways, distances, line, need};

const LETTERS: &str = "abcdefghijklmnopqrstuvwxyz";
const OPPOSITES: [&str; 4] = ["NS", "SN", "EW", "WE"];

fn worm_game(rng: &mut Rng) -> String {
    let (n, mut moves) = (rng.int(1, 99), String::from("E"));
    while moves.len() <= n as usize {
        moves += &rng.word(1, "NESW");
        if OPPOSITES.iter().any(|pair| moves.ends_with(pair)) {
            moves.pop();
        }
    }
    format!("{n}\n{}\n", &moves[1..])
}

/// The move on which the worm meets itself among its latest `length` squares, or 0.
fn worm_bite(moves: &str, length: usize) -> i64 {
    let mut trail: Vec<(i64, i64)> = (11..=30).map(|column| (25, column)).collect();
    for (step, count) in moves.chars().zip(1..) {
        let (row, column) = trail[trail.len() - 1];
        let head = (
            row + i64::from(step == 'S') - i64::from(step == 'N'),
            column + i64::from(step == 'E') - i64::from(step == 'W'),
        );
        if trail[trail.len() - length..].contains(&head) {
            return count;
        }
        trail.push(head);
    }
    0
}

fn maze(rng: &mut Rng) -> String {
    let (height, width) = (rng.int(3, 7), rng.int(4, 7));
    let mut inside = rng.word((height - 2) * (width - 2) - 2, "..#").into_bytes();
    inside.extend(b"ST");
    let wall = "#".repeat(width as usize);
    let row = |row: &[u8]| format!("#{}#\n", String::from_utf8_lossy(row));
    format!(
        "{height} {width}\n{wall}\n{}{wall}\n",
        rng.shuffled(inside).chunks(width as usize - 2).map(row).collect::<String>()
    )
}

pub const TRIALS: &[Trial] = &[
    Trial {
        name: "worm games up to a 0, with a worm that is too short",
        generate: |rng| {
            let games = rng.int(1, 4);
            rng.lines(games, worm_game) + "0\n"
        },
        solve: |test| {
            let (mut right, mut given) = (0, 0);
            need(test.peek()? != "0")?;
            while let [n @ 1..=99] = test.ints(0..=99)? {
                let moves = test.word(n..=n, "NESW")?;
                need(!moves.starts_with('W') && !OPPOSITES.iter().any(|pair| moves.contains(pair)))?;
                (right, given) = (right + worm_bite(moves, 19), given + worm_bite(moves, 5));
            }
            Some((right, given))
        },
        smallest: "4\nNWWS\n0\n",
    },
    Trial {
        name: "balanced brackets that nest deeper than two",
        generate: |rng| {
            let mut text = String::new();
            for _ in 0..rng.int(1, 15) {
                text.insert_str(rng.int(0, text.len() as i64) as usize, rng.pick(&["()", "[]"]));
            }
            text + "\n"
        },
        solve: |test| {
            let (mut open, mut deepest) = (Vec::new(), 0);
            for bracket in test.word(2..=30, "()[]")?.chars() {
                match bracket {
                    '(' => open.push(')'),
                    '[' => open.push(']'),
                    _ => need(open.pop()? == bracket)?,
                }
                deepest = deepest.max(open.len() as i64);
            }
            open.is_empty().then_some((deepest, deepest.min(2)))
        },
        smallest: "((()))\n",
    },
    Trial {
        name: "a pattern no longer than its text, whose overlaps are missed",
        generate: |rng| {
            let [pattern, text] = [rng.int(1, 4), rng.int(4, 30)];
            format!("{}\n{}\n", rng.word(text, "ab"), rng.word(pattern, "ab"))
        },
        solve: |test| {
            let (text, pattern) = (test.word(4..=30, "ab")?, test.word(1..=4, "ab")?);
            Some((
                (0..text.len()).filter(|&at| text[at..].starts_with(pattern)).count() as i64,
                text.matches(pattern).count() as i64,
            ))
        },
        smallest: "aaaa\naa\n",
    },
    Trial {
        name: "a string with no count, and ranges within it",
        generate: |rng| {
            let (n, q) = (rng.int(1, 20), rng.int(1, 8));
            format!("{}\n{q}\n{}", rng.word(n, "abc"), rng.lines(q, |rng| line(&rng.span(1, n))))
        },
        solve: |test| {
            let (text, [q]) = (test.word(1..=20, "abc")?.as_bytes(), test.ints(1..=8)?);
            let (mut right, mut given) = (0, 0);
            for [l, r] in test.rows(q, 1..=text.len() as i64)? {
                let part = text.get(l as usize - 1..r as usize).filter(|_| l <= r)?;
                right += i64::from(part.iter().eq(part.iter().rev()));
                given += i64::from(part.first() == part.last());
            }
            Some((right, given))
        },
        smallest: "aaba\n1\n1 4\n",
    },
    Trial {
        name: "a binary number without a leading zero",
        generate: |rng| {
            let n = rng.int(1, 18);
            format!("{n}\n1{}\n", rng.word(n - 1, "01"))
        },
        solve: |test| {
            let [n] = test.ints(1..=18)?;
            let bits = test.word(n..=n, "01").filter(|bits| bits.starts_with('1'))?;
            Some((
                bits.split('1').map(str::len).max()? as i64,
                bits.split('1').map(str::len).find(|&zeros| zeros > 0).unwrap_or(0) as i64,
            ))
        },
        smallest: "5\n10100\n",
    },
    Trial {
        name: "different names with scores, where a tie goes the wrong way",
        generate: |rng| {
            let mut names: Vec<String> =
                (0..rng.int(1, 12)).map(|extra| rng.word(1 + extra % 6, LETTERS)).collect();
            names.sort();
            names.dedup();
            let rows: Vec<String> = names.iter().map(|name| format!("{name} {}\n", rng.int(0, 5))).collect();
            format!("{}\n{}", rows.len(), rng.shuffled(rows).concat())
        },
        solve: |test| {
            let [n] = test.ints(1..=12)?;
            let rows: Vec<_> = (0..n).map(|_| test.text()?.split_once(' ')).collect::<Option<_>>()?;
            let is_legal = |&(name, score): &(&str, &str)| {
                !name.is_empty()
                    && name.chars().all(|letter| LETTERS.contains(letter))
                    && score.len() == 1
                    && "012345".contains(score)
            };
            need(rows.iter().all(is_legal) && all_differ(rows.iter().map(|row| row.0)))?;
            let winners = || (0..n).filter(|&row| rows.iter().all(|other| other.1 <= rows[row as usize].1));
            winners().min().zip(winners().max())
        },
        smallest: "2\na 0\nb 0\n",
    },
    Trial {
        name: "a walled maze with one start and one goal",
        generate: maze,
        solve: |test| {
            let [height, width] = test.ints(3..=7)?;
            let squares = test.grid(height, width, ".#ST")?.concat();
            let open = |at: &i64| squares.as_bytes()[*at as usize] != b'#';
            let is_inside =
                |at: i64| (1..height - 1).contains(&(at / width)) && (1..width - 1).contains(&(at % width));
            need(
                (0..height * width).filter(open).all(is_inside)
                    && ['S', 'T'].iter().all(|&mark| squares.matches(mark).count() == 1),
            )?;
            let inside: Vec<i64> = (0..height * width).filter(open).collect();
            let number = |at: i64| inside.binary_search(&at).ok().map(|found| found as i64);
            let steps = inside
                .iter()
                .flat_map(|&at| [1, width].map(|step| Some([number(at)?, number(at + step)?, 1])))
                .flatten();
            let (start, goal) = (squares.find('S')? as i64, squares.find('T')? as i64);
            let far = distances(inside.len() as i64, both_ways(steps))[number(start)? as usize]
                [number(goal)? as usize];
            Some((
                far,
                if far == FAR {
                    FAR
                } else {
                    (start / width - goal / width).abs() + (start % width - goal % width).abs()
                },
            ))
        },
        smallest: "4 5\n#####\n#S#T#\n#...#\n#####\n",
    },
    Trial {
        name: "a matrix with squares named in it, and rows mistaken for columns",
        generate: |rng| {
            let (n, m, q) = (rng.int(1, 6), rng.int(1, 6), rng.int(1, 5));
            let rows = rng.lines(n, |rng| line(&rng.ints(m, -9, 9)));
            format!("{n} {m}\n{rows}{q}\n{}", rng.lines(q, |rng| line(&[rng.int(1, n), rng.int(1, m)])))
        },
        solve: |test| {
            let [n, m] = test.ints(1..=6)?;
            let (entries, [q]) = (
                (0..n).map(|_| test.list(m, -9..=9)).collect::<Option<Vec<_>>>()?.concat(),
                test.ints(1..=5)?,
            );
            let squares = test
                .rows(q, 1..=6)
                .filter(|squares| squares.iter().all(|&[row, column]| row <= n && column <= m))?;
            let sum = |stride: i64| {
                squares
                    .iter()
                    .filter_map(|[row, column]| entries.get(((row - 1) * stride + column - 1) as usize))
                    .sum()
            };
            Some((sum(m), sum(n)))
        },
        smallest: "2 1\n0\n1\n1\n2 1\n",
    },
];

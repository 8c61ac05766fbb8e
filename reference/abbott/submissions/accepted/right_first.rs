// AC: breadth-first search that breaks ties in the order right, forward, left
use std::io::{self, BufWriter, Write};

type Signs<'a> = [[[&'a str; 4]; 11]; 11];

fn heading(word: &str) -> usize {
    "NESW".find(&word[..1]).unwrap()
}

fn step((row, col): (usize, usize), heading: usize) -> (usize, usize) {
    [(row - 1, col), (row, col + 1), (row + 1, col), (row, col - 1)][heading]
}

/// The route from the goal back to the entrance, or nothing.
fn search(signs: &Signs, entrance: (usize, usize), first: usize, goal: (usize, usize)) -> Vec<(usize, usize)> {
    let mut seen = [[[false; 4]; 11]; 11];
    let mut tree = vec![(entrance, first, None), (step(entrance, first), first, Some(0))];
    let mut index = 1;
    while let Some(&(place, facing, _)) = tree.get(index) {
        if place == goal {
            return std::iter::successors(Some(index), |&i| tree[i].2).map(|i| tree[i].0).collect();
        }
        if !std::mem::replace(&mut seen[place.0][place.1][facing], true) {
            for (turn, rotation) in [('R', 1), ('F', 0), ('L', 3)] {
                if signs[place.0][place.1][facing].contains(turn) {
                    let leaving = (facing + rotation) % 4;
                    tree.push((step(place, leaving), leaving, Some(index)));
                }
            }
        }
        index += 1;
    }
    Vec::new()
}

fn main() -> io::Result<()> {
    let input = io::read_to_string(io::stdin())?;
    let mut lines = input.lines().map(|line| line.split_whitespace().collect::<Vec<_>>()).filter(|l| !l.is_empty());
    let place = |words: &[&str]| (words[0].parse::<usize>().unwrap(), words[1].parse::<usize>().unwrap());
    let mut out = BufWriter::new(io::stdout().lock());
    while let (Some(name), Some(ends)) = (lines.next(), lines.next()) {
        let mut signs: Signs = [[[""; 4]; 11]; 11];
        for words in lines.by_ref().take_while(|words| words[0] != "0") {
            let (row, col) = place(&words);
            for sign in &words[2..words.len() - 1] {
                signs[row][col][heading(sign)] = &sign[1..];
            }
        }
        let route = search(&signs, place(&ends), heading(ends[2]), place(&ends[3..]));
        writeln!(out, "{}", name[0])?;
        if route.is_empty() {
            writeln!(out, "  No Solution Possible")?;
        }
        for line in route.rchunks(10) {
            write!(out, " ")?;
            for (row, col) in line.iter().rev() {
                write!(out, " ({row},{col})")?;
            }
            writeln!(out)?;
        }
    }
    out.flush()
}

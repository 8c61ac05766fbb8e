//! The worm as a list of squares.

use arbitrary::{Result, Unstructured};

use super::{Model, words};

pub static MODEL: Model = Model { is_legal, answer: |input, _| answer(input), right_output, invent };

const REVERSALS: [&str; 4] = ["NS", "SN", "EW", "WE"];

fn is_legal(input: &str) -> bool {
    let Some(games) = input.strip_suffix("\n0\n") else { return false };
    let lines: Vec<&str> = games.split('\n').collect();
    lines.chunks(2).all(|game| {
        let [count, moves] = game else { return false };
        *count == moves.len().to_string()
            && (1..100).contains(&moves.len())
            && moves.chars().all(|letter| "NESW".contains(letter))
            && !REVERSALS.iter().any(|pair| format!("E{moves}").contains(pair))
    })
}

fn answer(input: &str) -> String {
    input.lines().skip(1).step_by(2).map(play).collect()
}

fn play(moves: &str) -> String {
    let mut worm: Vec<(i32, i32)> = (11..=30).map(|column| (25, column)).collect();
    for (number, letter) in (1..).zip(moves.chars()) {
        let (row, column) = worm[19];
        let head = match letter {
            'N' => (row - 1, column),
            'S' => (row + 1, column),
            'E' => (row, column + 1),
            _ => (row, column - 1),
        };
        worm.remove(0);
        if worm.contains(&head) {
            return format!("The worm ran into itself on move {number}.\n");
        }
        if head.0.min(head.1) < 1 || head.0.max(head.1) > 50 {
            return format!("The worm ran off the board on move {number}.\n");
        }
        worm.push(head);
    }
    format!("The worm successfully made all {} moves.\n", moves.len())
}

fn right_output(input: &str, output: &[&str]) -> Option<String> {
    Some(answer(input)).filter(|answer| words(answer) == output)
}

/// Games of straight runs, since single random moves seldom get the worm far.
fn invent(u: &mut Unstructured) -> Result<String> {
    let mut test = String::new();
    for _ in 0..u.int_in_range(1..=4)? {
        let (mut moves, mut facing) = (String::new(), 1);
        let longest_run = u.int_in_range(1..=32)?;
        for _ in 0..u.int_in_range(1..=40)? {
            facing = (facing + if u.ratio(99, 100)? { *u.choose(&[0, 1, 1, 3])? } else { 2 }) % 4;
            moves += &"NESW"[facing..=facing].repeat(u.int_in_range(1..=longest_run)?);
        }
        if u.ratio(9, 10)? {
            moves.truncate(99);
        }
        test += &format!("{}\n{moves}\n", moves.len());
    }
    Ok(test + "0\n")
}

// AC: keeps the body in a ring, where the new head takes the old tail's slot
use std::io::{self, BufWriter, Write};

fn play(moves: &str, out: &mut impl Write) -> io::Result<()> {
    let mut ring: [(i8, i8); 20] = std::array::from_fn(|i| (25, 11 + i as i8));
    let (mut row, mut col) = ring[19];
    for (i, letter) in moves.bytes().enumerate() {
        match letter {
            b'N' => row -= 1,
            b'S' => row += 1,
            b'E' => col += 1,
            _ => col -= 1,
        }
        if !(1..=50).contains(&row) || !(1..=50).contains(&col) {
            return writeln!(out, "The worm ran off the board on move {}.", i + 1);
        }
        ring[i % 20] = (0, 0);
        if ring.contains(&(row, col)) {
            return writeln!(out, "The worm ran into itself on move {}.", i + 1);
        }
        ring[i % 20] = (row, col);
    }
    writeln!(out, "The worm successfully made all {} moves.", moves.len())
}

fn main() -> io::Result<()> {
    let input = io::read_to_string(io::stdin())?;
    let mut out = BufWriter::new(io::stdout().lock());
    for moves in input.split_ascii_whitespace().skip(1).step_by(2) {
        play(moves, &mut out)?;
    }
    out.flush()
}

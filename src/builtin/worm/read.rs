//! The parser of a game: a count, and then that many letters.

use std::io::Read;
use std::ops::Range;

use super::game::{Game, MAX_MOVES, first_reversal};
use crate::builtin::common::{Found, LEADING_ZERO, LOWER_CASE, output_for_input};
use crate::problem::Direction;
use crate::text::Severity::{Layout, Mended, Outside};
use crate::text::{Deviation, Line, MAX_LINE_BYTES, ParseError, Scanner, count, grouped, is_space, run_of};

const A_COUNT: &str = "a count of moves or the closing `0`";

pub static UNCLOSED: Deviation =
    Deviation::new(Mended, "no closing `0`", "the input ends here", "a line `0`");
static SHARED_LINE: Deviation =
    Deviation::new(Layout, "a count and moves on one line", "read as two lines", "a line for each");
static SPACED: Deviation = Deviation::new(Layout, "blanks between moves", "skipped", "letters only");
static WRAPPED: Deviation =
    Deviation::new(Layout, "moves that go on from the line before", "joined to it", "one line");
static LONG_GAME: Deviation =
    Deviation::new(Outside, "a game of more than 99 moves", "played like any other", "1 to 99");
static REVERSAL: Deviation = Deviation::new(
    Outside,
    "a reversal",
    "the worm runs into itself on that move",
    "no move that is the opposite of the one before, and no `W` first",
);

pub fn read_game(scanner: &mut Scanner<impl Read>, game: &mut Game) -> Result<Found, ParseError> {
    let Some(mut line) = scanner.next_line()? else { return Ok(Found::EndOfFile) };
    let digits = run_of(line.text, |byte| byte.is_ascii_digit());
    if digits == 0 {
        return not_a_count(&line);
    }
    let (number, moves) = (line.number, read_count(&mut line, digits)?);
    if digits < line.text.len() {
        if moves > 0 {
            line.deviation(&SHARED_LINE, digits..digits);
        }
        scanner.unread(digits);
    }
    if moves == 0 {
        return Ok(Found::Terminator(number));
    }
    read_moves(scanner, moves, game)?;
    Ok(Found::Instance)
}

/// Skips to the next line that starts like a count.
pub fn resume(scanner: &mut Scanner<impl Read>) -> Result<bool, ParseError> {
    while let Some(line) = scanner.next_line()? {
        if line.text[0].is_ascii_digit() {
            scanner.unread(0);
            return Ok(true);
        }
    }
    Ok(false)
}

/// Whether a line is of moves, with or without counts.
pub fn is_data(line: &[u8]) -> bool {
    let fits = |&byte: &u8| is_move(byte) || byte.is_ascii_digit() || is_space(byte);
    line.iter().all(fits) && line.iter().any(|&byte| is_move(byte))
}

pub fn is_output(line: &[u8]) -> bool {
    line.starts_with(b"The worm ran ") || line.starts_with(b"The worm successfully ")
}

#[cold]
fn not_a_count(line: &Line) -> Result<Found, ParseError> {
    let error = line.expected(A_COUNT, line.all());
    if is_output(line.text) {
        Err(output_for_input(line))
    } else if is_data(line.text) {
        Err(error.with_help("these look like moves: a count is missing above them, or is too small"))
    } else {
        Ok(Found::prose(line, error))
    }
}

/// The count that is the first `digits` bytes of `line`.
fn read_count(line: &mut Line, digits: usize) -> Result<usize, ParseError> {
    let (number, rest) = line.text.split_at(digits);
    let moves =
        number.iter().fold(0_usize, |n, digit| n.saturating_mul(10).saturating_add((digit - b'0').into()));
    if rest.first().is_some_and(|&next| !(is_space(next) || moves > 0 && is_move(next))) {
        return Err(line.expected(A_COUNT, line.word_at(0)));
    }
    if moves > MAX_LINE_BYTES {
        let limit = grouped(MAX_LINE_BYTES as u64);
        return Err(line.error(0..digits, format!("this count is over the limit of {limit} moves in a game")));
    }
    if digits > 1 && number[0] == b'0' {
        line.deviation(&LEADING_ZERO, 0..digits);
    }
    if moves > MAX_MOVES {
        line.deviation(&LONG_GAME, 0..digits);
    }
    Ok(moves)
}

/// Reads letters, from as many lines as it takes, until there are `moves` or the next thing comes.
fn read_moves(scanner: &mut Scanner<impl Read>, moves: usize, game: &mut Game) -> Result<(), ParseError> {
    game.moves.clear();
    if scanner.next_line()?.is_some_and(|line| line.text.len() == moves && read_clean(line.text, game)) {
        return Ok(());
    }
    scanner.unread(0);
    // Where to point if the letters do not match the count.
    let mut place = None;
    while game.moves.len() < moves {
        let Some(mut line) = scanner.next_line()? else { break };
        let goes_on = match place {
            None => !line.text[0].is_ascii_digit(),
            Some(_) => line.text[line.word_at(0)].iter().all(|&byte| is_move(byte)),
        };
        if !goes_on {
            place.get_or_insert_with(|| line.error(0..0, ""));
            scanner.unread(0);
            break;
        }
        if place.is_some() {
            line.deviation(&WRAPPED, 0..0);
        }
        let used = append_line(&mut line, game)?;
        if game.moves.len() != moves {
            place.get_or_insert_with(|| line.error(0..used, ""));
        }
        if used < line.text.len() {
            line.deviation(&SHARED_LINE, used..used);
            scanner.unread(used);
        }
    }
    if game.moves.len() == moves {
        return Ok(());
    }
    let place = place.unwrap_or_else(|| scanner.end().error(0..0, ""));
    let letters = count(game.moves.len() as u64, "letter");
    Err(place.with_message(format!("the count is {moves}, but the game has {letters}")))
}

/// Takes `letters` as the moves of an empty `game` if nothing is to be said of them, as of nearly all.
fn read_clean(letters: &[u8], game: &mut Game) -> bool {
    // Padded to a fixed length, they go through vector instructions without a branch.
    const PADDED: usize = MAX_MOVES.next_multiple_of(16);
    let Some(&last) = letters.last().filter(|_| letters.len() <= MAX_MOVES) else { return false };
    let mut padded = [last; 1 + PADDED];
    padded[0] = b'E';
    padded[1..=letters.len()].copy_from_slice(letters);
    let is_clean = |(&before, &letter): (&u8, &u8)| {
        let is_capital = (letter == b'N') | (letter == b'E') | (letter == b'S') | (letter == b'W');
        is_capital & (before ^ letter != b'N' ^ b'S') & (before ^ letter != b'E' ^ b'W')
    };
    let clean = padded.iter().zip(&padded[1..]).fold(true, |all, pair| all & is_clean(pair));
    if clean {
        game.moves.extend_from_slice(&std::array::from_fn::<_, PADDED, _>(|i| direction(padded[1 + i])));
        game.moves.truncate(letters.len());
    }
    clean
}

/// Appends the moves of `line`, up to its end or the next count. Returns how many bytes that took.
fn append_line(line: &mut Line, game: &mut Game) -> Result<usize, ParseError> {
    let mut start = 0;
    loop {
        let end = start + run_of(&line.text[start..], is_move);
        if line.text.get(end).is_some_and(|&byte| !is_space(byte)) {
            return Err(line.expected("a move (`N`, `E`, `S` or `W`)", line.char_at(end)));
        }
        if let Some(index) = line.text[start..end].iter().position(u8::is_ascii_lowercase) {
            line.deviation(&LOWER_CASE, start + index..start + index + 1);
        }
        append(line, start..end, game);
        start = end + run_of(&line.text[end..], is_space);
        if line.text.get(start).is_none_or(u8::is_ascii_digit) {
            return Ok(end);
        }
        line.deviation(&SPACED, end..start);
    }
}

/// Appends the bytes `span` of `line`, which are all moves.
fn append(line: &mut Line, span: Range<usize>, game: &mut Game) {
    let (before, facing) = (game.moves.len(), game.moves.last().copied().unwrap_or(Direction::East));
    game.moves.extend(line.text[span.clone()].iter().map(|&letter| direction(letter)));
    if let Some(index) = first_reversal(facing, &game.moves[before..]) {
        line.deviation(&REVERSAL, span.start + index..span.start + index + 1);
    }
}

fn is_move(byte: u8) -> bool {
    matches!(byte.to_ascii_uppercase(), b'N' | b'E' | b'S' | b'W')
}

/// The move for a letter that is known to be one, in either case. Arithmetic, so that it vectorises.
fn direction(letter: u8) -> Direction {
    // Bit 4 is set in S and W alone, and bits 0 and 2 together in E and W alone.
    match (letter >> 3 & 2) | (letter & letter >> 2 & 1) {
        0 => Direction::North,
        1 => Direction::East,
        2 => Direction::South,
        _ => Direction::West,
    }
}

#[cfg(test)]
mod tests;

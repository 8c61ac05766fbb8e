//! The parser of a maze: a name, an entrance line, lines of signs and a `0`.

use std::io::Read;

use super::fields::{read_entrance, read_signpost};
use super::maze::{Maze, is_legal_name};
use super::route::NO_SOLUTION;
use super::signs::Signpost;
use crate::builtin::common::{Found, LOWER_CASE, output_for_input};
use crate::text::Severity::{Mended, Outside};
use crate::text::{self, Deviation, Line, ParseError, Scanner, quote, words};

/// The longest name that is read at all.
const MAX_NAME_BYTES: usize = 64 << 10;

pub static UNCLOSED: Deviation =
    Deviation::new(Mended, "no closing `END`", "the input ends here", "a line `END`");
static POST_TWICE: Deviation =
    Deviation::new(Mended, "an intersection given twice", "the turns are merged", "one line for each");
static NO_SIGN: Deviation =
    Deviation::new(Mended, "an intersection without a sign", "left out", "one to four signs");
static ODD_NAME: Deviation =
    Deviation::new(Outside, "an unusual name", "the whole line is the name", "1 to 20 letters and digits");

pub fn read_maze(scanner: &mut Scanner<impl Read>, maze: &mut Maze) -> Result<Found, ParseError> {
    let Some(line) = scanner.next_line()? else { return Ok(Found::EndOfFile) };
    let number = line.number;
    if line.text == b"END" {
        return Ok(Found::Terminator(number));
    }
    if line.text.len() > MAX_NAME_BYTES {
        let message = format!("this name is longer than the limit of {} KiB", MAX_NAME_BYTES >> 10);
        return Err(line.error(line.all(), message));
    }
    maze.name.clear();
    maze.name.extend_from_slice(line.text);

    // Only the line after it shows whether this one is a name.
    let entrance = match scanner.next_line()? {
        Some(mut line) if is_data(line.text) => read_entrance(&mut line, maze),
        _ => return not_a_maze(scanner, number, &maze.name),
    };
    if !is_legal_name(&maze.name) {
        check_odd_name(&mut scanner.earlier(number, &maze.name), entrance.is_ok())?;
    }
    entrance.or_else(|error| scanner.log.survive(error))?;
    read_signposts(scanner, maze)?;
    Ok(Found::Instance)
}

/// Skips past the next `0`, or to the terminator.
pub fn resume(scanner: &mut Scanner<impl Read>) -> Result<bool, ParseError> {
    while let Some(line) = scanner.next_line()? {
        match line.text {
            b"0" => return Ok(true),
            b"END" => {
                scanner.unread(0);
                return Ok(true);
            }
            _ => {}
        }
    }
    Ok(false)
}

/// Whether a line is much like an entrance line or a line of signs, even with a mistake in it.
pub fn is_data(line: &[u8]) -> bool {
    if let [b'0'..=b'9', b' ', b'0'..=b'9', b' ', ..] = line {
        return true;
    }
    let mut numbers = words(line).map(is_number);
    let leading = numbers.by_ref().take(2).filter(|&is| is).count();
    leading == 2 || leading + numbers.filter(|&is| is).count() >= 3 || leading == 1 && line.ends_with(b"*")
}

pub fn is_output(line: &[u8]) -> bool {
    matches!(line, [b'(', b'0'..=b'9', b',', ..]) || line == NO_SOLUTION.as_bytes()
}

fn is_number(word: &[u8]) -> bool {
    word.iter().all(u8::is_ascii_digit)
}

/// Explains line `number`, whose text is `name`, when no entrance line follows it. The scanner has
/// just handed out the line that does, if there is one.
#[cold]
fn not_a_maze(scanner: &mut Scanner<impl Read>, number: u64, name: &[u8]) -> Result<Found, ParseError> {
    scanner.unread(0);
    if name.eq_ignore_ascii_case(b"END") {
        scanner.earlier(number, name).deviation(&LOWER_CASE, 0..name.len());
        return Ok(Found::Terminator(number));
    }
    let what = format!("the entrance line of maze {}, such as `3 1 N 3 3`", quote(name));
    let error = match scanner.next_line()? {
        Some(line) if is_output(line.text) => return Err(output_for_input(&line)),
        Some(line) => line.expected(&what, line.all()),
        None => scanner.end().expected(&what, 0..0),
    };
    scanner.unread(0);
    let line = scanner.earlier(number, name);
    if is_data(name) {
        Err(nameless(&line))
    } else if is_number(name) {
        Err(error)
    } else {
        Ok(Found::prose(&line, error))
    }
}

fn nameless(line: &Line) -> ParseError {
    line.expected("a maze's name or the closing `END`", line.all())
        .with_help("a name is missing above this line, or a `0` there ends the maze too soon")
}

/// Accepts a name that the statement does not, unless it is no name at all.
#[cold]
fn check_odd_name(line: &mut Line, entrance_follows: bool) -> Result<(), ParseError> {
    if !entrance_follows && is_data(line.text) {
        return Err(nameless(line));
    }
    // A name is printed as it stands, and may come to start a file.
    let commands = |c: char| c.is_control() && c != '\t';
    if line.text.utf8_chunks().any(|chunk| chunk.valid().contains(commands))
        || !text::starts_plainly(line.text)
    {
        return Err(line.expected("a name in plain text", line.all()));
    }
    line.deviation(&ODD_NAME, line.all());
    Ok(())
}

fn read_signposts(scanner: &mut Scanner<impl Read>, maze: &mut Maze) -> Result<(), ParseError> {
    maze.signposts.clear();
    // A bit for each intersection that has a line.
    let mut listed = 0_u128;
    loop {
        let Some(mut line) = scanner.next_line()? else {
            return Err(unfinished(&scanner.end(), maze).with_help("the file may have been cut short"));
        };
        if line.text == b"0" {
            return Ok(());
        }
        match Signpost::from_clean(line.text).map_or_else(|| read_signpost(&mut line), Ok) {
            Ok(post) if post.signs().is_empty() => line.deviation(&NO_SIGN, line.all()),
            Ok(post) if listed >> post.at().index() & 1 == 0 => {
                listed |= 1 << post.at().index();
                maze.signposts.push(post);
            }
            Ok(post) => {
                line.deviation(&POST_TWICE, line.all());
                for known in maze.signposts.iter_mut().filter(|known| known.at() == post.at()) {
                    post.signs().iter().for_each(|&sign| _ = known.add(sign));
                }
            }
            Err(error) if is_data(line.text) => scanner.log.survive(error)?,
            Err(_) => {
                let error = unfinished(&line, maze);
                scanner.unread(0);
                return Err(error);
            }
        }
    }
}

fn unfinished(line: &Line, maze: &Maze) -> ParseError {
    line.expected(&format!("a line of signs or the `0` that ends maze {}", quote(&maze.name)), line.all())
}

#[cfg(test)]
mod tests;

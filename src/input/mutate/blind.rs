//! Edits of a test as text, for a problem whose validator or engine is all that knows its rules.

use super::hints::Hints;
use crate::rng::Rng;

/// The result may well be illegal.
pub fn mutate_blindly(test: &[u8], hints: &Hints, rng: &mut Rng) -> Option<Vec<u8>> {
    let words = |line: &str| Vec::from_iter(line.split(' ').map(str::to_owned));
    let mut lines =
        Vec::from_iter(str::from_utf8(test).ok().filter(|text| text.is_ascii())?.lines().map(words));
    let (all, letters) =
        (lines.concat(), Vec::from_iter(test.iter().copied().filter(u8::is_ascii_alphabetic)));
    let line = rng.pick_from(0..lines.len())?;
    let (place, edit) = (rng.below(lines[line].len()), rng.below(12));
    let old = lines[line][place].clone();
    let (start, end) = (rng.below(old.len() + 1), rng.below(old.len() + 1));
    let (start, end) = (start.min(end), start.max(end));
    let new = match (edit, old.parse::<i64>().map(i128::from)) {
        (0, _) => return edited(lines, |lines| lines.insert(line, lines[line].clone())),
        (1, _) => return edited(lines, |lines| _ = lines.remove(line)),
        (2, _) => all[rng.below(all.len())].clone(),
        (3..=6, Ok(number)) => (number + rng.pick(&[-1, 1])).to_string(),
        (_, Ok(_)) => hints.number(rng).to_string(),
        (3 | 4, _) => [&old[..start], &old[end.min(start + rng.pick(&[1, 2, end]))..]].concat(),
        (5 | 6, _) => [&old[..end], &old[start..]].concat(),
        _ => {
            let length = if rng.one_in(4) { hints.number(rng).clamp(1, 100) as usize } else { 1 };
            let run = char::from(rng.pick_from(letters)?).to_string().repeat(length);
            [&old[..start], &run, &old[old.len().min(start + rng.pick(&[0, length]))..]].concat()
        }
    };
    // A number on the line before may be the word's length.
    let before = lines[..line].last_mut().into_iter().flatten();
    before
        .filter(|count| **count == old.len().to_string() && old.parse::<i64>().is_err())
        .for_each(|count| *count = new.len().to_string());
    edited(lines, |lines| lines[line][place] = new)
}

fn edited(mut lines: Vec<Vec<String>>, edit: impl FnOnce(&mut Vec<Vec<String>>)) -> Option<Vec<u8>> {
    edit(&mut lines);
    (!lines.is_empty()).then(|| lines.iter().flat_map(|line| (line.join(" ") + "\n").into_bytes()).collect())
}

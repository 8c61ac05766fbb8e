//! The names of an input that is shown as a block of lines, as AtCoder does.

use super::mentions::{MAX_MENTIONS, Mention};
use super::queries::has_alternatives;
use crate::statement::pattern::pattern;
use crate::statement::text::sections::Sections;
use crate::statement::text::written::{Written, how_many, parts, words};

/// The first block is the whole input. A second one shows a case or a query, which the first only names.
pub fn from_blocks(Sections { blocks, input, .. }: &Sections) -> Vec<Mention> {
    let mut mentions = blocks.first().map(|block| from_block(block, 0)).unwrap_or_default();
    let is_placeholder =
        |it: &Mention| pattern!(r"(?i)^(case|test|query|event|op|command|dataset)").is_match(&it.name);
    let second = blocks.get(1).filter(|block| !has_alternatives(block));
    let (place, mut inner) =
        (mentions.iter().position(is_placeholder), second.map(|block| from_block(block, 100)));
    let rows = place
        .and_then(|place| mentions[place].rows.clone())
        .filter(|_| second.is_none_or(|it| it.len() == 1));
    inner.iter_mut().flatten().filter(|_| rows.is_some()).for_each(|mention| mention.rows.clone_from(&rows));
    match place {
        Some(place) => {
            _ = mentions.splice(
                place..=place,
                inner.unwrap_or(vec![Mention { rows, line: 100, ..Mention::default() }]),
            )
        }
        None => mentions.extend(inner.into_iter().flatten()),
    }
    // ICPC's statements go on to explain each name.
    for mention in &mut mentions {
        let explains = |sentence: &String| {
            let is_it = |word: Written| {
                !word.is_article(sentence)
                    && if mention.has_index {
                        word.base == mention.name
                    } else {
                        word.joined() == mention.name
                    }
            };
            !sentence.contains(" except ") && words(sentence).any(is_it)
        };
        mention.sentence = input.iter().position(explains);
    }
    mentions
}

fn from_block(block: &[String], first_line: usize) -> Vec<Mention> {
    let mut mentions: Vec<Mention> = Vec::new();
    let mut after_dots = false;
    for (line, text) in block.iter().enumerate() {
        let names = Vec::from_iter(words(text));
        after_dots |= names.is_empty();
        let has_dots = text.contains("...");
        // Lines that start alike lead up to a line of dots.
        let starts_alike =
            |later: &&String| words(later).next().zip(names.first()).is_some_and(|(a, b)| a.base == b.base);
        let is_repeated = block[line + 1..]
            .iter()
            .find(|later| !starts_alike(later))
            .is_some_and(|later| words(later).next().is_none());
        for (place, word) in names.iter().enumerate() {
            let last = names.iter().rfind(|other| other.base == word.base).unwrap_or(word);
            let is_list = has_dots && last.start > word.start;
            if let Some(known) = mentions
                .iter_mut()
                .find(|known| word.index.is_empty() && known.name == word.base && known.line < line)
            {
                // `A B`, dots, and `A B` again.
                known.has_index |= after_dots && words(&block[known.line + 1]).next().is_none();
                continue;
            }
            let (row, column) =
                parts(word.index, is_list && word.index.len() == 2 && !word.index.starts_with('-'));
            // Two columns of one name, such as `x_{i,1} x_{i,2}`, are two names.
            let name = if is_list || word.index.is_empty() {
                word.base.to_owned()
            } else if row.is_empty() {
                word.base.into()
            } else {
                format!("{}{}", word.base, column.trim())
            };
            if names[..place].iter().any(|other| other.base == word.base)
                && (has_dots || word.index.is_empty())
            {
                continue;
            }
            // After the last line of one part, the same names may start another.
            let goes_on = |known: &&mut Mention| {
                known.rows.is_none() || after_dots || !row.is_empty() || column.parse::<u8>().is_err()
            };
            if let Some(known) = mentions
                .iter_mut()
                .rfind(|known| known.name == name && known.has_index && known.line < line)
                .filter(goes_on)
            {
                let rows = if row.is_empty() { column } else { row };
                known.rows = if after_dots || is_list && !row.is_empty() {
                    Some(how_many(&known.first.to_string(), rows).0)
                } else {
                    known.rows.take()
                };
                continue;
            }
            let (count, first) = how_many(
                if is_list || row.is_empty() { column } else { row },
                parts(last.index, !row.is_empty()).1,
            );
            let has_index = !word.index.is_empty() && (is_list || is_repeated);
            let is_text = is_list
                && names.get(place + 1).is_some_and(|next| {
                    !text[word.end..next.start].contains(' ')
                        || text[word.end..next.start].trim() == "..."
                            && text.matches(' ').count() <= 2
                            && !row.is_empty()
                });
            let name = if has_index { name } else { word.joined() };
            mentions.push(Mention {
                name,
                count: is_list.then_some(count),
                rows: None,
                line,
                is_text,
                alternates: is_list
                    && mentions.last().is_some_and(|it| {
                        it.line == line
                            && it.count.is_some()
                            && names[place..].iter().any(|later| later.base == it.name)
                    }),
                has_index,
                first,
                ..Mention::default()
            });
        }
        after_dots &= names.is_empty();
    }
    mentions.iter_mut().for_each(|mention| mention.line += first_line);
    mentions.truncate(MAX_MENTIONS);
    mentions
}

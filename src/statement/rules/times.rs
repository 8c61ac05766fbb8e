//! Tokens made of several numbers: times, dates, scores and fractions. A draft names each number.

use super::draft::{Drafting, NOT_FOUND, SAMPLES};
use crate::statement::layout::parts::{Field, Layout, Part, Unit};
use crate::statement::layout::reading::Tokens;
use crate::statement::pattern::pattern;
use crate::statement::text::sections::Sections;

const SEPARATORS: [char; 4] = [':', '-', '/', '.'];
const CALENDAR: &str = "a time or a date";

impl Unit {
    fn name(self) -> &'static str {
        ["year", "month", "day", "hour", "minute", "second", "part"][self as usize]
    }

    /// Its least and greatest value, unless the problem sets them.
    fn range(self) -> Option<(u64, u64)> {
        [None, Some((1, 12)), Some((1, 31)), Some((0, 23)), Some((0, 59)), Some((0, 59)), None][self as usize]
    }
}

/// The layout with the parts of each such name.
pub fn with_parts(layout: &Layout, tokens: &Tokens, sections: &Sections) -> Layout {
    let (mut split, mut taken) = (layout.clone(), Vec::from_iter(layout.fields().map(|it| it.name.clone())));
    for field in split.fields_mut() {
        let own = tokens.get(&field.name).map_or(&[][..], Vec::as_slice);
        let Some(separators) = separators(own) else { continue };
        let units = said_units(&separators, sections).unwrap_or_else(|| usual_units(own, &separators));
        for (unit, before) in units.into_iter().zip([None].into_iter().chain(separators.chars().map(Some))) {
            let mut names =
                (1..).map(|it| if it == 1 { unit.name().into() } else { format!("{}_{it}", unit.name()) });
            let name: String = names.find(|name| !taken.contains(name)).unwrap_or_default();
            taken.push(name.clone());
            field.parts.push(Part { before, name, unit });
        }
    }
    split
}

/// The signs between the numbers, if every token has the same. A real number is no such token.
fn separators(tokens: &[&str]) -> Option<String> {
    let of = |token: &str| token.replace(|it: char| it.is_ascii_digit(), "");
    let first = of(tokens.first()?);
    let is_alike =
        |token: &&str| pattern!(r"^\d{1,9}([-:/.]\d{1,9}){1,11}$").is_match(token) && of(token) == first;
    let is_readable = |at: usize| width(&column(tokens, at)).is_some() || !has_zeros(&column(tokens, at));
    (first != "." && tokens.iter().all(is_alike) && (0..=first.len()).all(is_readable)).then_some(first)
}

fn column<'t>(tokens: &[&'t str], at: usize) -> Vec<&'t str> {
    tokens.iter().filter_map(|token| token.split(SEPARATORS).nth(at)).collect()
}

fn width(numbers: &[&str]) -> Option<usize> {
    numbers.first().map(|first| first.len()).filter(|&width| numbers.iter().all(|it| it.len() == width))
}

fn has_zeros(numbers: &[&str]) -> bool {
    numbers.iter().any(|it| it.len() > 1 && it.starts_with('0'))
}

/// From a format that the statement shows, such as `DD.MM.YYYY`.
fn said_units(separators: &str, sections: &Sections) -> Option<Vec<Unit>> {
    let format = pattern!(r"(?i)\b[ymdhs]{1,4}(?:[-:/.][ymdhs]{1,4})+\b");
    let mut formats = sections.rules_and_story().flat_map(|sentence| format.find_iter(sentence));
    let format = formats.find(|it| it.as_str().replace(char::is_alphabetic, "") == separators)?.as_str();
    let unit = |letters: &str| match letters.to_lowercase().chars().next() {
        Some('y') => Unit::Year,
        Some('d') => Unit::Day,
        Some('h') => Unit::Hour,
        Some('s') => Unit::Second,
        _ if separators.contains(':') && !format.contains(&format!("{letters}-d")) => Unit::Minute,
        _ => Unit::Month,
    };
    Some(format.split(SEPARATORS).map(unit).collect())
}

fn usual_units(tokens: &[&str], separators: &str) -> Vec<Unit> {
    let are_all = |form: &regex_lite::Regex| tokens.iter().all(|token| form.is_match(token));
    if are_all(pattern!(r"^\d{4}-\d\d-\d\d$")) {
        vec![Unit::Year, Unit::Month, Unit::Day]
    } else if are_all(pattern!(r"^\d\d?(:\d\d){1,2}(-\d\d?(:\d\d){1,2})?$")) {
        let time = |colons: &str| [Unit::Hour, Unit::Minute, Unit::Second].into_iter().take(colons.len() + 1);
        separators.split('-').flat_map(time).collect()
    } else {
        vec![Unit::Other; separators.len() + 1]
    }
}

/// The times or dates of some names, each with its largest unit first.
pub fn moments<'f>(fields: impl IntoIterator<Item = &'f Field>) -> Vec<Vec<&'f Part>> {
    let mut all: Vec<Vec<&Part>> = Vec::new();
    for part in fields.into_iter().flat_map(|field| &field.parts).filter(|part| part.unit != Unit::Other) {
        match all.last_mut().filter(|last| last.iter().all(|it| it.unit != part.unit)) {
            Some(last) => last.push(part),
            None => all.push(vec![part]),
        }
    }
    all.iter_mut().for_each(|moment| moment.sort_by_key(|part| part.unit));
    all
}

/// A number that is greater for a later moment.
fn ordinal(moment: &[&Part]) -> String {
    let mut weight = 1;
    let terms = moment.iter().rev().map(|part| {
        let term = if weight == 1 { part.name.clone() } else { format!("{weight} * {}", part.name) };
        weight *= part.unit.range().map_or(1, |(least, most)| most + 1 - least);
        term
    });
    Vec::from_iter(Vec::from_iter(terms).into_iter().rev()).join(" + ")
}

impl Drafting<'_> {
    /// Says which parts have zeros in front, without which the tests cannot be read.
    pub fn declare_parts(&mut self, field: &Field) {
        for (at, part) in field.parts.iter().enumerate() {
            let numbers = column(self.tokens_of(field), at);
            let is_padded = |&width: &usize| has_zeros(&numbers) || width == 2 && part.unit != Unit::Other;
            if let Some(width) = width(&numbers).filter(is_padded) {
                self.assume(format!("digits({}) = {width}", part.name), SAMPLES);
            }
        }
    }

    pub fn bound_parts(&mut self, field: &Field) {
        let text = Vec::from_iter(self.sections.rules().map(String::as_str)).join(" ");
        let is_of_12 = pattern!(r"12.hour|\b[AP]M\b|\b[ap]\.m\.").is_match(&text);
        for (at, Part { name, unit, .. }) in field.parts.iter().enumerate() {
            let said = match unit {
                Unit::Year => {
                    span(pattern!(r"\b(?:1[5-9]|2\d)\d\d\b").find_iter(&text).map(|it| it.as_str()))
                }
                Unit::Hour if is_of_12 => Some((1, 12)),
                _ => unit.range(),
            };
            let seen = span(column(self.tokens_of(field), at).into_iter());
            _ = [(said, CALENDAR), (seen, NOT_FOUND)].into_iter().any(|(range, source)| {
                range
                    .is_some_and(|(least, most)| self.propose(format!("{least} <= {name} <= {most}"), source))
            });
        }
        for moment in moments([field]) {
            let named = |unit: Unit| moment.iter().find(|part| part.unit == unit).map(|part| &part.name);
            if let Some((month, day)) = named(Unit::Month).zip(named(Unit::Day)) {
                let short = Vec::from_iter([4, 6, 9, 11].map(|it| format!("{month} = {it}"))).join(" or ");
                let unless_leap = named(Unit::Year).map_or(String::new(), |year| {
                    format!(" and ({year} % 4 != 0 or {year} % 100 = 0 and {year} % 400 != 0)")
                });
                self.propose(format!("{day} <= 30 if {short}"), CALENDAR);
                self.propose(format!("{day} <= 29 if {month} = 2"), CALENDAR);
                self.propose(format!("{day} <= 28 if {month} = 2{unless_leap}"), CALENDAR);
            }
            // "between 08:00 and 17:30".
            let hours = pattern!(r#"(?:between|from) "?(\d\d?):(\d\d)"? (?:and|to) "?(\d\d?):(\d\d)\b"#);
            if let Some((found, [hour, minute])) = hours.captures(&text).zip(moment.first_chunk()) {
                let at = |group: usize| found[group].parse::<u32>().unwrap_or(0);
                let (first, last) = (60 * at(1) + at(2), 60 * at(3) + at(4));
                _ = (first, last) != (0, 24 * 60 - 1)
                    && self.propose(format!("{first} <= {} <= {last}", ordinal(&[hour, minute])), &found[0]);
            }
        }
    }

    /// Two moments on a line are in the samples' order, unless the statement lets the second be on the next day.
    pub fn order_moments(&mut self) {
        let says = |words: &regex_lite::Regex| self.sections.rules().any(|it| words.is_match(it));
        let (may_wrap, may_be_equal) = (
            says(pattern!(r"(past|after|over|across) midnight|next day")),
            says(pattern!(r"\b(never|not|no)\b.*\b(before|after|earlier|later)\b")),
        );
        let may_not_meet = says(pattern!(r"same|different|distinct|equal"));
        for block in &self.layout.blocks {
            if let [start, end] = &moments(block.fields())[..] {
                let signs = [("<", !may_wrap && !may_be_equal), ("<=", !may_wrap), ("!=", may_not_meet)];
                _ = signs.into_iter().filter(|sign| sign.1).any(|(sign, _)| {
                    self.propose(format!("{} {sign} {}", ordinal(start), ordinal(end)), SAMPLES)
                });
            }
        }
    }

    /// Whether the rules above say what a sentence promises.
    pub fn is_said_of_moments(&self, sentence: &str) -> bool {
        let has_pair = self.layout.blocks.iter().any(|block| moments(block.fields()).len() == 2);
        let is_of_order = pattern!(r"\b(before|after|earlier|later)\b|starts? and ends? at the same");
        !moments(self.layout.fields()).is_empty()
            && (pattern!(r"\bvalid (date|time)|(dates?|times?) (is|are) valid").is_match(sentence)
                || has_pair
                    && is_of_order.is_match(sentence)
                    && !pattern!(r"previous|next|other").is_match(sentence))
    }
}

/// The least and the greatest.
fn span<'t>(numbers: impl Iterator<Item = &'t str>) -> Option<(u64, u64)> {
    let numbers = Vec::from_iter(numbers.filter_map(|it| it.parse::<u64>().ok()));
    numbers.iter().copied().min().zip(numbers.iter().copied().max())
}

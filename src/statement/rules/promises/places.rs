//! Promises about what stands at one place of a string or a grid.

use std::collections::BTreeSet;

use super::meanings::MOST_SYMBOLS;
use crate::input::quoted;
use crate::statement::layout::parts::Field;
use crate::statement::pattern::pattern;
use crate::statement::rules::draft::Drafting;
use crate::statement::rules::unexpressed::is_promise;
use crate::statement::text::written::{Written, words};

impl Drafting<'_> {
    /// "The first character is 1", "cells (1, 1) and (2, n) are safe". The tests tell which character is meant.
    pub fn about_places(&self, field: &Field, sentence: &str) -> Vec<String> {
        let is_promised = pattern!(
            r"(?i)guarantee|assume|additional constraint|^(also, )?the (first|last) (and|char|symbol)"
            r"|^((squares|cells) )?\(\w+, ?\w+\)"
        );
        let mut rules = self.letters_at(field, sentence);
        rules.extend(self.about_grid(field, sentence).into_iter().flatten());
        if !is_promised.is_match(sentence) {
            return rules;
        }
        let names_symbol = pattern!("character|symbol|digit").is_match(sentence);
        let is_meant = |symbol: &char| {
            !names_symbol
                || *symbol == '1' && pattern!(r"(to|always|is) (one|1)\b").is_match(sentence)
                || sentence.contains(&format!("\"{symbol}\""))
        };
        let symbols = BTreeSet::from_iter(self.tokens_of(field).concat().chars().filter(is_meant));
        for place in self.places(field, sentence).into_iter().filter(|_| symbols.len() <= MOST_SYMBOLS) {
            let rule = |symbol: &char| format!("{}{place} = {}", field.name, quoted(&symbol.to_string()));
            rules.extend(symbols.iter().map(rule));
        }
        rules
    }

    /// "The border is all walls", "the black cells are connected".
    fn about_grid(&self, field: &Field, sentence: &str) -> Option<Vec<String>> {
        let (name, rows) = (&field.name, self.layout.block_of(field).1.rows.as_ref()?);
        let border = pattern!(
            r"(?i)\b(border|boundary|outer(most)?|perimeter)\b.* (are|is|consists?)\b|surrounded by (a )?walls?"
            r"|first and (the )?last rows?\b.* first and (the )?last columns?"
        );
        let joined = pattern!(
            r"(?i)\b([a-z]+) (?:cells|squares)\b[\w ]* (?:are|is|forms? an?) (?:4-)?connected"
            r"|(?:any|every) (?:pair of |two )?([a-z]+) (?:cell|square)s?\b.*\b(?:reach|reached|reachable)\b.* from "
        );
        if border.is_match(sentence) {
            // The tests tell which character that is.
            let wall = quoted(&self.tokens_of(field).first()?.chars().next()?.to_string());
            let column = format!("index(chars({name}) per {name})");
            let places = [
                format!("index({name}) = 1 or index({name}) = {rows}"),
                format!("{column} = 1 or {column} = len({name})"),
            ];
            return Some(places.iter().map(|place| format!("chars({name}) = {wall} if {place}")).collect());
        }
        let found = joined
            .captures(sentence)
            .filter(|_| is_promise(sentence) || !self.sections.input.iter().any(|it| it == sentence))?;
        let symbol = self.value_meant(field, found.get(1).or(found.get(2))?.as_str(), sentence)?;
        Some(vec![format!("regions(chars({name}) = {symbol}) <= 1")])
    }

    /// Those that a sentence names, as a spec's indices.
    fn places(&self, field: &Field, sentence: &str) -> Vec<String> {
        let ends = [
            pattern!(
                r"first (and (the )?last )?(character|symbol|digit)s? .*(is|are|equal|be)|(top|upper).left"
            ),
            pattern!(r"last (character|symbol)s? .*(is|are|equal|be)|(bottom|lower).right"),
        ];
        let said = |places: [String; 2]| {
            Vec::from_iter(places.into_iter().zip(ends).filter(|it| it.1.is_match(sentence)).map(|it| it.0))
        };
        let Some(rows) = &self.layout.block_of(field).1.rows else {
            return said(["[1]".into(), format!("[len({})]", field.name)]);
        };
        let width = field.mention.count.as_ref().and_then(|it| self.layout.count(it, &[]));
        let corners = said(["[1][1]".into(), format!("[{rows}][{}]", width.as_ref().unwrap_or(rows))]);
        let cells = pattern!(r"\(([1-9A-Za-z]\w*)[,;] ?([1-9A-Za-z]\w*)\)")
            .captures_iter(sentence)
            .filter_map(|found| {
                Some(format!(
                    "[{}][{}]",
                    self.layout.count(&found[1], &[])?,
                    self.layout.count(&found[2], &[])?
                ))
            });
        // One that is "not a wall" may be any of several things.
        let is_denied =
            pattern!(r"\b(not?|different|distinct)\b").is_match(sentence) && !sentence.contains("(1, 1)");
        corners.into_iter().chain(cells.filter(|_| !is_denied)).collect()
    }

    /// `S_1 is "U"`, or `c_{x,y} = "."`.
    fn letters_at(&self, field: &Field, sentence: &str) -> Vec<String> {
        let form = pattern!(r#"(?:^|that |\. )((?:\w_(?:\w|\{[^}]*\})(?: and )?)+) (?:is|are|=) "(.)"\.?$"#);
        let Some(found) = form.captures(sentence) else { return Vec::new() };
        let from_zero = self.sections.rules().any(|it| it.contains(&format!("{}_0", field.mention.name)));
        let place = |part: &str| {
            let place = if part.contains('|') {
                format!("len({})", field.name)
            } else {
                self.layout.count(part, &[])?
            };
            Some(format!("[{place}{}]", if from_zero { " + 1" } else { "" }))
        };
        let rule = |word: Written| {
            let parts = word.index.split([',', ' ']).filter(|part| !part.is_empty());
            let places = parts.map(place).collect::<Option<String>>()?;
            Some(format!("{}{places} = {}", field.name, quoted(&found[2])))
        };
        words(&found[1]).filter(|word| word.base == field.mention.name).filter_map(rule).collect()
    }
}

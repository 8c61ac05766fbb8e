//! The bounds that no formula gives: from words, from other names, or else from the samples.

use std::collections::BTreeSet;

use super::draft::{Drafting, NOT_FOUND};
use super::kinds::sentences_about;
use super::unexpressed::NO_BOUND;
use crate::input::Spec;
use crate::statement::layout::parts::{Cases, Field};
use crate::statement::pattern::pattern;
use crate::statement::text::written::words;

impl<'a> Drafting<'a> {
    /// "Each is 0 if the cell is empty, and 1 if not": the samples have just the values that a sentence names.
    fn few_values(&mut self, field: &Field) {
        let seen = BTreeSet::from_iter(self.tokens_of(field).iter().map(|token| token.to_string()));
        let names_them = |sentence: &&str| {
            let named = pattern!(r"[ (](-?\d+)(?:[ ,)]|\.?$)").captures_iter(sentence);
            pattern!(r"\b(or|if|otherwise)\b").is_match(sentence)
                && BTreeSet::from_iter(named.map(|found| found[1].to_owned())) == seen
        };
        let about = sentences_about(field, self.sections);
        // "If it equals zero, the lamp is off. If it equals one, it is on."
        let equals = |value: &str| about.iter().copied().find(|it| it.contains(&format!("equals {value}")));
        let is_flag = seen.iter().all(|value| value == "0" || value == "1");
        let source =
            about.iter().copied().find(names_them).or(equals("zero").and(equals("one")).filter(|_| is_flag));
        if let Some(source) =
            source.filter(|_| seen.len() > 1 && !self.is_string(field) && self.is_open(field))
        {
            self.propose(format!("{} in {{{}}}", field.name, Vec::from_iter(seen).join(", ")), source);
        }
    }

    pub fn counts_cases(&self, field: &Field) -> bool {
        matches!(&self.layout.cases, Some((_, Cases::Counted(count))) if *count == field.name)
    }

    /// "The input has at most 100 lines", where nothing counts them. Returns whether the sentence gave a rule.
    pub fn bound_passes(&mut self, sentence: &str) -> bool {
        let most = pattern!(
            r"(?i)^(?:the )?(?:input|there|judge data|number of (?:data ?sets?|test ?cases)).*?"
            r"(?:at most|up to|no more than|not exceed|between 1 and|less than or equal to) (\d+)"
            r"(?: ([a-z]+)|\W|$)"
        );
        let is_open_ended = matches!(self.layout.cases, Some((0, Cases::Until(_) | Cases::UntilEnd)));
        let found = most.captures(sentence).filter(|found| {
            is_open_ended
                && !found.get(2).is_some_and(|it| ["digits", "characters", "letters"].contains(&it.as_str()))
        });
        let first = self
            .layout
            .blocks
            .first()
            .filter(|it| it.rows.is_none())
            .and_then(|it| it.fields().first().copied());
        found.zip(first).is_some_and(|(found, first)| {
            let name = first.parts.first().map_or(&first.name, |part| &part.name);
            let passes = if first.count.is_some() { format!("{name} per file") } else { name.clone() };
            self.propose(format!("index({passes}) <= {}", &found[1]), sentence)
        })
    }

    /// A spec lets a count be 0, which a statement with no lower bound rarely means.
    fn least_count(&mut self, field: &Field) {
        let is_bounded = self.rules.iter().any(|(rule, _)| {
            let (first, rest) = rule.split_once(['<', '>', '=']).unwrap_or((rule, ""));
            // A bound on `n * m` is none on n.
            let has = |part: &str| part.split(['<', '>', '=', ',']).any(|term| term.trim() == field.name);
            if rule.contains('<') {
                has(rest) && (rule.matches('<').count() > 1 || words(first).count() == 0)
            } else {
                has(first) && !rule.starts_with("len(")
            }
        });
        let is_length =
            |rule: &str| rule.starts_with("len(") && words(rule).skip(2).any(|it| it.base == field.name);
        let is_length = self.rules.iter().any(|(rule, _)| rule.contains(") = ") && is_length(rule));
        if (self.layout.counts_with(&field.name) || self.counts_cases(field) || is_length) && !is_bounded {
            let mut said = self.bounds_in_words(field, false).into_iter().chain([("1".into(), NOT_FOUND)]);
            _ = said.any(|(least, source)| {
                least.parse::<std::num::NonZeroU32>().is_ok()
                    && self.propose(format!("{least} <= {}", field.name), source)
            });
        }
    }

    /// Gives each name that still lacks a bound one.
    pub fn remaining_bounds(&mut self) {
        let (layout, mut done) = (self.layout, Vec::new());
        layout.fields().for_each(|field| self.few_values(field));
        layout.fields().for_each(|field| self.least_in_subtasks(field));
        layout.fields().for_each(|field| self.least_count(field));
        // Lower bounds come first, since upper ones may follow from them, as in `n * m <= 10^6`.
        while let Some((value, is_upper)) = self.spec().and_then(|spec| {
            spec.missing_bounds().into_iter().filter(|open| !done.contains(open)).min_by_key(|open| open.1)
        }) {
            done.push((value.clone(), is_upper));
            let Some(field) = layout.fields().find(|field| self.value_of(field) == value) else { continue };
            let is_said = self.bound(field, is_upper, true);
            // A string has a least length of 1 without a word, but the statement may ask for more.
            if is_upper && self.is_string(field) {
                self.bound(field, false, !is_said);
            }
        }
    }

    /// A spec does not see that `d <= |s|` bounds d where s comes later, or that `c <= a[r]` bounds c. It is given the
    /// limit of that other name too. Returns whether there is one.
    fn bound_through_others(&mut self, field: &Field, is_upper: bool) -> bool {
        let chains = self.rules.iter().filter(|rule| rule.1 != NOT_FOUND && !rule.0.contains(" if ")).map(
            |(rule, source)| {
                let mut terms = Vec::from_iter(pattern!(" <=? ").split(rule));
                if !is_upper {
                    terms.reverse();
                }
                (terms, source)
            },
        );
        let chains = Vec::from_iter(chains.filter(|chain| chain.0.len() > 1));
        let has = |term: &str, name: &str| {
            term.split(',').any(|it| [name, &format!("|{name}|")].contains(&it.trim()))
        };
        let limit = chains.iter().find_map(|(terms, source)| {
            let other = terms.get(terms.iter().position(|term| has(term, &field.name))? + 1)?;
            let found = pattern!(r"^\|?(\w+)(?:\||\[[^\]]*\])( [-+] \d)?$").captures(other)?;
            let own = chains
                .iter()
                .find(|chain| chain.0[..chain.0.len() - 1].iter().any(|term| has(term, &found[1])))?;
            let limit = own.0.last().filter(|it| Spec::constant(it).is_some())?;
            Some((format!("{limit}{}", found.get(2).map_or("", |it| it.as_str())), source.to_string()))
        });
        let rule = |limit: &str| {
            if is_upper { format!("{} <= {limit}", field.name) } else { format!("{limit} <= {}", field.name) }
        };
        !self.is_string(field) && limit.is_some_and(|(limit, source)| self.propose(rule(&limit), &source))
    }

    /// The sentence that owns up to the lists and columns of numbers whose upper bounds only the samples gave.
    pub fn guessed_bounds(&self) -> Option<String> {
        let is_guessed = |field: &&Field| {
            let start = format!("{} <", field.name);
            self.layout.is_repeated(field)
                && self.rules.iter().any(|rule| rule.1 == NOT_FOUND && rule.0.starts_with(&start))
        };
        let names =
            Vec::from_iter(self.layout.fields().filter(is_guessed).map(|it| format!("`{}`", it.name)));
        (!names.is_empty()).then(|| format!("{NO_BOUND} {}.", names.join(", ")))
    }

    /// Takes back what the samples gave a string's length, where the statement has fixed it since.
    pub fn drop_needless_bounds(&mut self) {
        for value in Vec::from_iter(self.strings.iter().map(|name| format!("len({name})"))) {
            let before = self.rules.clone();
            self.rules.retain(|rule| rule.1 != NOT_FOUND || !rule.0.contains(&value));
            if before.len() > self.rules.len()
                && !self.spec().is_some_and(|spec| spec.missing_bounds().is_empty())
            {
                self.rules = before;
            }
        }
    }

    /// Returns whether the statement's words gave it.
    fn bound(&mut self, field: &Field, is_upper: bool, uses_samples: bool) -> bool {
        let value = self.value_of(field);
        let rule = |limit: &str| {
            if is_upper { format!("{value} <= {limit}") } else { format!("{limit} <= {value}") }
        };
        let mut said = self.bounds_in_words(field, is_upper);
        said.extend(self.bound_in_subtasks(field, is_upper));
        said.extend(self.bounds_of_an_index(field, is_upper));
        let is_length = !is_upper && self.is_string(field);
        let is_idle = |limit: &str| limit == value || is_length && ["0", "1"].contains(&limit);
        if said.into_iter().any(|(limit, source)| !is_idle(&limit) && self.propose(rule(&limit), source)) {
            return true;
        }
        if is_upper && self.bound_by_total(field) || self.bound_through_others(field, is_upper) {
            return true;
        }
        let mut numbers = Vec::from_iter(self.tokens_of(field).iter().map(|token| {
            if self.is_string(field) { token.chars().count().to_string() } else { token.to_string() }
        }));
        // Its tokens are only the words of its lines.
        if field.is_phrase && is_upper {
            let lines = self.tests.iter().flat_map(|test| test.split(|&byte| byte == b'\n'));
            numbers.extend(lines.map(<[u8]>::len).max().map(|longest| longest.to_string()));
        }
        numbers.sort_by(|a, b| a.parse::<f64>().unwrap_or(0.0).total_cmp(&b.parse().unwrap_or(0.0)));
        let is_cases = self.counts_cases(field);
        let seen = if is_upper { numbers.last() } else { numbers.first() }
            .filter(|_| is_upper || !is_cases)
            .map_or("1", String::as_str);
        if uses_samples && !is_idle(seen) {
            self.propose(rule(seen), NOT_FOUND);
        }
        // Unless it is a flag or has a sign, it may well be a place among the things that the first number counts.
        let may_be_place = !numbers.iter().any(|it| it.starts_with('-')) && !["1", "2"].contains(&seen);
        let size =
            self.size().filter(|size| is_upper && *size != value && !is_cases && !self.is_string(field));
        if let Some(size) = size.filter(|_| self.layout.is_repeated(field) && may_be_place).map(str::to_owned)
        {
            _ = self.propose(format!("{value} < {size}"), NOT_FOUND) || self.propose(rule(&size), NOT_FOUND);
        }
        false
    }

    /// Things that are numbered from 1 to n are named by the rows after n.
    fn bounds_of_an_index(&self, field: &Field, is_upper: bool) -> Vec<(String, &'a str)> {
        if !self.layout.is_repeated(field) || self.is_string(field) {
            return Vec::new();
        }
        let numbered = pattern!(
            r"(?:numbered|labell?ed|indexed)[a-z ]* ([01])(?:,| to| through|\.\.\.)[\d,. ]*"
            r"([A-Za-z](?: ?- ?1)?)\b"
        );
        // "The array is indexed from 0" says nothing of its values.
        let of_things =
            self.sections.rules_and_story().filter(|it| !pattern!(r"\barrays?\b.*indexed").is_match(it));
        let said = of_things.filter_map(|sentence| {
            let limit =
                self.translations(&numbered.captures(sentence)?[1 + usize::from(is_upper)], None)?.pop()?;
            Some((limit, sentence.as_str()))
        });
        let names_things = pattern!(
            r"\b(graph|vertex|vertices|nodes?|edges?|city|cities|index|indices|ids?|labels?|intersections?)\b"
        );
        let source = sentences_about(field, self.sections).into_iter().find(|it| names_things.is_match(it));
        // The story may tell of a graph whose edges the input section only names.
        let is_end = |at: usize, name: &str| {
            let row = self.layout.block_of(field).1.fields();
            row.len() > 1 && row[at].name == field.name && field.mention.name.eq_ignore_ascii_case(name)
        };
        let told = self.sections.story.iter().filter(|_| is_end(0, "u") || is_end(1, "v"));
        let source = source.or(told.map(String::as_str).find(|it| names_things.is_match(it)));
        let implied = source.zip(self.size()).map(|(source, size)| {
            let is_end_from_zero = (is_end(0, "u") || is_end(1, "v"))
                && self.layout.block_of(field).1.fields()[..2]
                    .iter()
                    .any(|end| self.tokens_of(end).contains(&"0"));
            match (is_upper, is_end_from_zero || self.tokens_of(field).contains(&"0")) {
                (false, from_zero) => (u8::from(!from_zero).to_string(), source),
                (true, from_zero) => (format!("{size}{}", if from_zero { " - 1" } else { "" }), source),
            }
        });
        said.chain(implied).collect()
    }
}

//! Bounds that are given in words, such as "between 1 and 100" or "at most 20 digits".

use super::draft::Drafting;
use super::kinds::sentences_about;
use crate::statement::layout::parts::Field;
use crate::statement::pattern::pattern;
use crate::statement::text::written::{Written, words};

impl<'a> Drafting<'a> {
    /// The limits that the words may mean, each with its sentence.
    pub fn bounds_in_words(&self, field: &Field, is_upper: bool) -> Vec<(String, &'a str)> {
        let (sections, mut found, is_string) = (self.sections, Vec::new(), self.is_string(field));
        let general = sections.rules().map(String::as_str).filter(|it| {
            pattern!(r"(?i)^(all|each|every|the|both|they are all) |, and all |length|characters")
                .is_match(it)
        });
        // A sentence that brings in other names is about those.
        let is_anothers = |sentence: &str| {
            let brings = |it: &Field| self.is_brought_with(it, |own| own == sentence);
            let beside = self.layout.block_of(field).1.fields();
            let is_own = brings(field) || field.mention.sentence.is_none() && beside.into_iter().any(brings);
            let names_list =
                words(sentence).any(|word| word.has_running_index() && !self.fields_for(&word).is_empty());
            let is_it = |word: Written| {
                let is_of_list = word.has_running_index() && word.base == field.mention.name;
                !word.is_article(sentence)
                    && self.fields_for(&word).iter().any(|it| it.name == field.name)
                    && (!is_of_list || self.layout.is_repeated(field))
            };
            !is_own && (names_list || self.layout.fields().any(brings)) && !words(sentence).any(is_it)
        };
        let told = sections.story.iter().map(String::as_str).filter(|it| {
            self.layout.is_repeated(field)
                && pattern!(r"\b(integer|value)s? (in the range|between)").is_match(it)
        });
        let is_count = self.layout.counts_with(&field.name) || self.counts_cases(field);
        let is_of_cases =
            |it: &str| pattern!(r"(?i)^(the )?number of (data ?sets?|test ?cases|pairs \(data)").is_match(it);
        let about = sentences_about(field, sections).into_iter().chain(general);
        let about = about.filter(|it| !is_anothers(it) && (!is_of_cases(it) || self.counts_cases(field)));
        for sentence in about.chain(told) {
            // "At most 20 cases" is no bound of a value, and "at most 20 digits" is one of 10^20.
            let limit = |found: &regex_lite::Captures, group: usize| {
                let after = &sentence[found.get(0)?.end()..];
                if pattern!(r"^ (digits after|decimal)").is_match(after)
                    || !is_count && pattern!(r"^ ?(lines|(test )?cases|data ?sets)\b").is_match(after)
                {
                    None
                } else if (after.starts_with(" digits") || sentence.starts_with("The number of digits"))
                    && !is_string
                    && !is_count
                {
                    is_upper.then(|| format!("10^{} - 1", &found[group]))
                } else {
                    Some(found[group].trim_start_matches('+').to_owned())
                }
            };
            let between = pattern!(
                r"(?:(?:ranges? )?(?:between|from)|range|interval|segment) \[?(-?[\w^*]+(?: ?[-+*] ?[\d^]+)?)"
                r"(?: and| to| through|,| ?\.\.\.)"
                r" ?([-+]?[\w^*]+(?: ?[-+*] ?[\d^]+)?)"
            );
            let most = pattern!(
                r"(?:at most|no[t]? (?:more|greater|longer|larger|bigger|higher) than|n[o']t exceed(?:ing)?|up to"
                r"|less than or equal to|bounded by|n[o']t have more than)"
                r" (-?\d+(?:,\d{3})+|-?\d[\d^]*(?: ?\* ?[\d^]+)?|[A-Za-z]\b)"
            );
            let least = pattern!(r"(?:at least|no[t]? (?:less|fewer|smaller) than) (-?\d[\d^]*)");
            let beyond = pattern!(
                r"(?:are|is|be|both|each|all|integers?) (?:strictly )?(greater|less|smaller) than (-?\d[\d^]*)"
            );
            let ranges = between
                .captures_iter(sentence)
                .filter(|_| !is_string || !pattern!(r"of (\w+ )?digits (from|between)").is_match(sentence))
                .filter_map(|it| limit(&it, 1 + usize::from(is_upper)));
            let ends =
                if is_upper { most } else { least }.captures_iter(sentence).filter_map(|it| limit(&it, 1));
            let strict = beyond.captures_iter(sentence).filter(|found| (&found[1] != "greater") == is_upper);
            let strict = strict.map(|found| match found[2].parse::<i64>() {
                Ok(bound) => (i128::from(bound) + if is_upper { -1 } else { 1 }).to_string(),
                Err(_) => format!("{} {} 1", &found[2], if is_upper { '-' } else { '+' }),
            });
            let mut limits = Vec::from_iter(ranges.chain(ends).chain(strict).map(|it| it.replace(',', "")));
            if is_string
                != pattern!(r"(?i)length|characters|letters|symbols|long\b|digits").is_match(sentence)
                && is_string
                || pattern!(r"[Ss]um of|total (number|value|length)|ASCII.codes? ").is_match(sentence)
            {
                continue;
            }
            if is_string {
                let exact = pattern!(
                    r"length(?: of \w+)? (?:is )?(?:exactly |either )?(\d+)\b(?: or (\d+))?"
                    r"|is (\d+) characters long"
                );
                let exact = exact
                    .captures(sentence)
                    .and_then(|it| it.get(2).filter(|_| is_upper).or(it.get(1)).or(it.get(3)));
                limits.extend(exact.map(|length| length.as_str().to_owned()));
            } else if !is_upper {
                let size = most
                    .captures(sentence)
                    .filter(|_| pattern!(r"(?i)absolute (value|magn)").is_match(sentence));
                limits.extend(size.map(|found| format!("-{}", &found[1])));
                limits.extend(
                    pattern!(r"non-?negative|positive|natural")
                        .find(sentence)
                        .map(|word| if word.as_str().starts_with("non") { "0" } else { "1" }.into()),
                );
            }
            // "An edge from u_i to v_i" is no range.
            limits.retain(|limit| !words(limit).any(|word| word.has_running_index()));
            found.extend(
                limits
                    .iter()
                    .filter_map(|limit| {
                        self.with_row_number(limit, field).or_else(|| self.translations(limit, None)?.pop())
                    })
                    .map(|limit| (limit, sentence)),
            );
        }
        found
    }

    /// A limit such as `i - 1`, where i is the number of the line that has the name.
    fn with_row_number(&self, limit: &str, field: &Field) -> Option<String> {
        let (rest, block) = (pattern!(r"^i\b(.*)").captures(limit)?, self.layout.block_of(field).1);
        let first = block.fields().into_iter().find(|it| it.count.is_none() && block.rows.is_some())?;
        Some(format!("index({}){}", first.name, &rest[1]))
    }
}

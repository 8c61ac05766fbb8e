//! The bounds that no formula gives: from words, from a like part of the input, or else from the samples.

use std::collections::BTreeSet;

use super::draft::{Drafting, NOT_FOUND};
use super::kinds::sentences_about;
use crate::input::Spec;
use crate::statement::layout::parts::{Block, Cases, Field, Lines};
use crate::statement::pattern::pattern;
use crate::statement::text::written::{Written, words};

impl<'a> Drafting<'a> {
    /// The names of each part that has no rules and is given like an earlier one, with the names there.
    pub fn twins(&self) -> Vec<Vec<(String, String)>> {
        let is_said = self.says_same_format();
        let pairs = |own: &Block, earlier: &Block| {
            let (own, earlier) = (own.fields(), earlier.fields());
            let is_twin = |(a, b): (&&Field, &&Field)| {
                a.count.is_some() == b.count.is_some()
                    && !self.is_string(a)
                    && !self.is_string(b)
                    && if a.mention.name.is_empty() { is_said } else { a.mention.name == b.mention.name }
            };
            let are_twins = own.len() == earlier.len() && own.iter().zip(&earlier).all(is_twin);
            (are_twins && own.iter().all(|field| self.is_open(field)))
                .then(|| own.iter().zip(earlier).map(|(a, b)| (a.name.clone(), b.name.clone())).collect())
        };
        let blocks = &self.layout.blocks;
        let twin = |at: usize| {
            blocks[..at]
                .iter()
                .rev()
                .filter(|it| it.rows.is_some() == blocks[at].rows.is_some())
                .find_map(|earlier| pairs(&blocks[at], earlier))
        };
        // A query may have its own copy of a list's name, and the bounds may have gone to either.
        let single = self.layout.fields().filter(|own| self.is_open(own)).filter_map(|own| {
            let is_query = |field: &Field| matches!(self.layout.block_of(field).1.lines, Lines::OneOf(_));
            let other = self.layout.fields().find(|it| {
                it.mention.name == own.mention.name && it.name != own.name && (is_query(own) || is_query(it))
            })?;
            Some(vec![(own.name.clone(), other.name.clone())])
        });
        (1..blocks.len()).filter_map(twin).chain(single).collect()
    }

    fn says_same_format(&self) -> bool {
        self.sections.input.iter().any(|it| pattern!(r"same (format|way|manner)|similar").is_match(it))
    }

    pub fn copy_rules(&mut self, twins: &[Vec<(String, String)>]) {
        // Queries on pairs of vertices have the bounds of the edges, but not their promises.
        let copies_all = self.says_same_format();
        for pairs in twins {
            for (rule, source) in self
                .rules
                .clone()
                .into_iter()
                .filter(|it| copies_all || !it.0.contains("!=") && !it.0.starts_with("distinct"))
            {
                let renamed = pattern!(r"\w+").replace_all(&rule, |word: &regex_lite::Captures| {
                    pairs.iter().find(|pair| pair.1 == word[0]).map_or(&word[0], |pair| &pair.0).to_owned()
                });
                self.propose(renamed.into_owned(), &source);
            }
        }
    }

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

    fn bounds_in_words(&self, field: &Field, is_upper: bool) -> Vec<(String, &'a str)> {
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

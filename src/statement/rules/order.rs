//! The order in which a statement's sentences become rules, and the promises that are left over.

use std::collections::HashSet;

use super::bounds::Outcome;
use super::draft::{Drafting, phrase};
use super::kinds;
use super::subtasks::is_for_some;
use super::unexpressed::{clauses, is_promise, is_restatement};
use crate::statement::pattern::pattern;
use crate::statement::text::written::{Written, words};
use crate::text::escape_line;

/// Of the promises that are listed as not expressed: how many, and the bytes of each.
const MOST_LISTED: usize = 20;
const LONGEST_LISTED: usize = 300;

fn is_only_bound(sentence: &str) -> bool {
    pattern!(
        r"^[^,]*(assume|guaranteed) that ([\w-]+ ){1,8}(between \S+ and|from \S+ to|at most|not exceed|than) \S+"
        r"( (by|in)( their)? absolute value)? ?,?( inclusive)?\.?$"
    )
    .is_match(sentence)
}

impl Drafting<'_> {
    /// Returns the promises that no rule says, safe to print.
    pub fn add_rules(&mut self) -> Vec<String> {
        kinds::declare(self);
        let numbers = (0..self.sections.input.len()).map(Some).chain(std::iter::repeat(None));
        let sentences =
            Vec::from_iter(self.sections.rules().zip(numbers).filter(|(sentence, _)| !is_for_some(sentence)));
        for (sentence, _) in &sentences {
            self.definitions(sentence);
            self.listed_values(sentence);
        }
        // The story may give the modulus a name.
        let modulus = pattern!(r"\b[A-Za-z] ?= ?(998 ?244 ?353|10\^9 ?\+ ?\d)");
        for found in self.sections.story.iter().filter_map(|sentence| modulus.find(sentence)) {
            self.definitions(&found.as_str().replace(' ', ""));
        }
        let outcomes =
            Vec::from_iter(sentences.iter().map(|(sentence, number)| self.formulas(sentence, *number)));
        self.bounds_in_story();
        self.order_in_subtasks();
        let is_total = Vec::from_iter(sentences.iter().map(|(sentence, _)| self.total(sentence)));
        // A permutation needs no bounds, so it comes before the samples supply any.
        let lists = sentences.iter().filter(|(sentence, _)| sentence.contains("permutation"));
        lists.for_each(|(sentence, number)| _ = self.promises(sentence, *number));
        self.permutations();
        let twins = self.twins();
        self.copy_rules(&twins);
        self.remaining_bounds();
        self.order_moments();

        let mut unexpressed = kinds::unknown_forms(self);
        // Whether the last sentence's promise became a rule, and where what it left begins.
        let mut last = (false, unexpressed.len());
        for ((&(sentence, number), outcome), is_total) in sentences.iter().zip(outcomes).zip(is_total) {
            let (rules, has_rule) = (self.rules.len(), outcome.gave_rule || is_total);
            let left = self.take_promises(sentence, number, outcome, is_total);
            let is_said = left.is_empty() && (has_rule || self.rules.len() > rules);
            // Of two sentences that say the same, one with a rule will do.
            match (is_restatement(sentence), is_said) {
                (true, false) if last.0 => {}
                (true, true) => unexpressed.truncate(last.1),
                _ => {
                    last = (is_said && is_promise(sentence), unexpressed.len());
                    unexpressed.extend(left);
                }
            }
        }
        self.about_story();
        self.copy_rules(&twins);
        unexpressed.extend(self.take_assurances());
        self.drop_needless_bounds();
        unexpressed.extend(self.guessed_bounds());
        let mut seen = HashSet::new();
        let listed = unexpressed.iter().filter(|sentence| seen.insert(*sentence)).take(MOST_LISTED);
        listed
            .map(|sentence| escape_line(&sentence[..sentence.floor_char_boundary(LONGEST_LISTED)]))
            .collect()
    }

    /// USACO has the bounds in the story.
    fn bounds_in_story(&mut self) {
        let aside = pattern!(r"\((?:[^()]|\([^()]*\))*<(?:[^()]|\([^()]*\))*\)");
        for aside in self.sections.story.iter().flat_map(|sentence| aside.find_iter(sentence)) {
            let is_open = |word: Written| self.fields_for(&word).iter().any(|field| self.is_open(field));
            if words(aside.as_str()).any(is_open) {
                self.formulas(aside.as_str(), None);
            }
        }
    }

    /// Adds what a sentence promises in words, and returns what of it has no rule. `outcome` is that of its formulas.
    fn take_promises(
        &mut self,
        sentence: &str,
        number: Option<usize>,
        outcome: Outcome,
        is_total: bool,
    ) -> Vec<String> {
        // A rule for one promise of a sentence says nothing of the others.
        let mut clauses = clauses(sentence).into_iter();
        let first = clauses.next().unwrap_or_default();
        let is_said = self.promises(&first, number) || is_total;
        let has_bound = self.rules.iter().any(|rule| rule.1 == phrase(sentence) && rule.0.contains(" <= "));
        let is_read = |clause: &str| {
            is_total && pattern!("sum|total").is_match(clause)
                || outcome.gave_rule && pattern!(r"^It is guaranteed that [^ ]+ ?[<>!]").is_match(clause)
                || has_bound && is_only_bound(clause)
        };
        let mut left = Vec::from_iter(
            clauses.filter(|it| !self.promises(it, number) && !is_read(it) && !it.contains(" are numbered ")),
        );
        let is_said = is_said || self.is_said_of_moments(sentence) || self.bound_passes(sentence);
        let is_only_formulas = (outcome.gave_rule || self.is_about_kinds(sentence))
            && (!pattern!(r"(?i)exist|always [^h]|exactly|at least|valid [^ij]|never").is_match(sentence)
                || pattern!(r"\b(that is|in other words|formally),[^<>=]{0,40}[<>=]").is_match(sentence)
                    && outcome.missed.is_empty());
        let is_aside = pattern!(
            r"(?i)integer|^[a-z ]{0,16}$|\byour (final )?(score|output)\b|^#"
            r"|following (conditions|constraints)[.:]?$"
            r"|are numbered (starting )?from|\bno [a-z ]*limits\b"
            r"|^(the|multiple|there|some)\b[^,]* (may|can) (not be|be multiple|connect|contain)\b"
        );
        // Events that carry no time cannot be out of order.
        let has_times = self.layout.fields().any(|it| {
            !it.parts.is_empty() || self.layout.is_repeated(it) && it.name.starts_with(['t', 'T', 'd'])
        });
        let first = if has_times { first } else { first.replace("chronological", "") };
        let is_binding = is_promise(&first)
            || pattern!(r"(?i)\b(sum|total)\b.*(exceed|at most)").is_match(sentence)
            || number.is_none() && !is_aside.is_match(sentence);
        if is_binding && !is_said && !is_only_formulas && !self.has_rule_from(sentence) {
            left.push(sentence.to_owned());
        } else if !is_total {
            left.extend(outcome.missed);
        }
        left
    }

    fn has_rule_from(&self, sentence: &str) -> bool {
        // "It is guaranteed that s has only letters" promises no more than its alphabet says.
        let is_about_string = pattern!(
            r"(contains?|consists?( of)?) only|only (contain|consist)|\blength\b|\b(consists?|contains?)\b.* only\.?$"
            r"|(each|all) (character|letter)s? [\w ]*\b(is|are)\b"
            r"|no other characters|contains at most [\d^]+ (letters|characters)\.?$"
        );
        let is_about_string =
            is_about_string.is_match(sentence) && !is_promise(&sentence.replace("guarantee", ""));
        is_about_string && !sentence.contains("length") && self.is_alphabet(sentence)
            || self.rules.iter().filter(|rule| rule.1 == phrase(sentence)).any(|(rule, _)| {
                !is_promise(sentence)
                    || rule.starts_with("decimals(")
                    || is_only_bound(sentence) && rule.contains(" <= ") && !rule.starts_with(char::is_numeric)
                    || is_about_string && (rule.contains(" in [") || rule.contains("len("))
            })
    }

    /// Adds what the story and the output section promise, and returns the sentences that gave no rule.
    fn take_assurances(&mut self) -> Vec<String> {
        let sections = self.sections;
        let assures = pattern!(
            r"(?i)guaranteed|(can|may) assume.*\b(input|given|answer|exists?|always|possible|at least"
            r"|at most)\b"
        );
        let is_assured = |sentence: &&String| {
            // "No two fences overlap" is a fact, where "no two may overlap" would be the task.
            let is_fact = sentence.starts_with("No two ")
                && self.layout.fields().any(|it| {
                    self.layout.block_of(it).1.rows.is_some()
                        || it.count.is_some() && !pattern!(r"connect|road|edge").is_match(sentence)
                })
                && !pattern!(r"\b(can|should|must|allowed|will)\b|^[^,]*\bmay\b").is_match(sentence);
            // Some copies have the input section in the story too.
            (assures.is_match(sentence) || is_fact)
                && is_promise(sentence)
                && !sections.rules().any(|rule| rule == *sentence)
        };
        let gives_no_rule = |sentence: &&String| {
            let is_formula = pattern!(r"(guaranteed|assume) that ([\w ]{1,5}[<>!]|\w+( ?\+ ?\w+)+ ?=)")
                .is_match(sentence)
                && {
                    let outcome = self.formulas(sentence, None);
                    outcome.gave_rule && outcome.missed.is_empty()
                };
            !(is_formula || self.promises(sentence, None) || self.total(sentence))
        };
        sections
            .story
            .iter()
            .chain(&sections.output)
            .filter(is_assured)
            .filter(gives_no_rule)
            .cloned()
            .collect()
    }
}

//! What the values of a grid or a list stand for, such as `#` for a wall, or 1 for a lamp that is on.

use std::collections::{BTreeMap, BTreeSet};

use regex_lite::Captures;

use crate::input::quoted;
use crate::statement::layout::parts::Field;
use crate::statement::pattern::{pattern, rewritten};
use crate::statement::rules::draft::Drafting;
use crate::statement::rules::kinds::sentences_about;

/// More kinds of value than this make a text or a measure, and have no meaning each.
pub const MOST_SYMBOLS: usize = 12;

/// The words that could tell one value from another, without their endings.
fn stems(text: &str) -> Vec<String> {
    let common = pattern!(
        r"^(the|and|that|th\w\w\w?|each|every|one|least|exactly|cells?|squares?|char\w*|symbols?|letters?|is|are|has|have"
        r"|of|in|at|if|it|to|an|or|by|be|for|with|which|equals?|denot\w*|mean\w*|repres\w*|contain\w*|corresp\w*"
        r"|guar\w*|not?|given|lines?|strings?|numbers?|grid|field|board|table|map|position|row|column)$"
    );
    let words =
        pattern!(r"[a-z]{2,}").find_iter(text).map(|it| it.as_str()).filter(|it| !common.is_match(it));
    words.map(|word| rewritten!(word, r"(\w\w\w)(s|ed|ing)$" => "$1")).collect()
}

impl Drafting<'_> {
    /// What a rule compares with a value: a number, or each character of a string.
    pub fn items_of(&self, field: &Field) -> String {
        if self.is_string(field) { format!("chars({})", field.name) } else { field.name.clone() }
    }

    /// The value that some words of `promise` stand for, as a spec writes it.
    pub fn value_meant(&self, field: &Field, words: &str, promise: &str) -> Option<String> {
        let tokens = self.tokens_of(field);
        let values: BTreeSet<String> = match self.is_string(field) {
            true => tokens.concat().chars().map(String::from).collect(),
            false => tokens.iter().map(|token| token.to_string()).collect(),
        };
        (values.len() <= MOST_SYMBOLS && (self.is_string(field) || self.layout.is_repeated(field)))
            .then_some(())?;
        let written = |value: &str| if self.is_string(field) { quoted(value) } else { value.into() };
        if let [value] = &self.values_in(field, words, &values)[..] {
            return Some(written(value));
        }
        let wanted = stems(words);
        let story = self.sections.story.iter().map(String::as_str).filter(|_| self.is_string(field));
        let about =
            sentences_about(field, self.sections).into_iter().chain(story).filter(|it| !it.contains(promise));
        // For each word, the values that it is said of.
        let mut said = BTreeMap::<String, BTreeSet<String>>::new();
        for (value, clause) in about.flat_map(|sentence| self.explanations(field, sentence, &values)) {
            let is_denied = pattern!(r"\b(not?|without)\b|n't").is_match(&clause);
            let meant = if is_denied {
                Vec::from_iter(values.iter().filter(|it| **it != value))
            } else {
                vec![&value]
            };
            for word in stems(&clause).into_iter().filter(|word| wanted.contains(word)) {
                said.entry(word).or_default().extend(meant.iter().copied().cloned());
            }
        }
        // In "one house is a shop", the last word decides.
        let meant = wanted.iter().rev().filter_map(|word| said.get(word)).find(|values| values.len() == 1)?;
        meant.first().map(|value| written(value))
    }

    /// "At least one lamp is on", "exactly one start and at least two exits".
    pub fn counts_by_meaning(&self, field: &Field, sentence: &str) -> Vec<String> {
        let marked = rewritten!(sentence, r"\b(at least|exactly) (one|1|two|2)\b" => "\n$0");
        let rule = |clause: &str| {
            let found = pattern!(r"(?i)^(at least|exactly) (one|1|two|2)\b([^,;(]*)").captures(clause)?;
            let is_plain = !pattern!(r"\b(each|every|that|which|who|such|not?|of them|way|path|line|move|possible|suitable|valid)\b|_[^\x22]*$").is_match(&found[3]);
            let value = is_plain.then(|| self.value_meant(field, &found[3], sentence))??;
            let sign = if found[1].eq_ignore_ascii_case("exactly") { "=" } else { ">=" };
            let least = if ["one", "1"].contains(&&found[2]) { 1 } else { 2 };
            Some(format!("count({} = {value}) {sign} {least}", self.items_of(field)))
        };
        let is_promised =
            pattern!(r"(?i)guarantee|assume|^there (is|are|will)|^at least|^exactly").is_match(sentence);
        let is_of_each =
            pattern!(r"(?i)\b(each|every|any) [a-z]+ (has|contains|is|will)\b").is_match(sentence);
        marked.lines().filter(|_| is_promised && !is_of_each).filter_map(rule).collect()
    }

    /// Those of `values` that a text names.
    fn values_in(&self, field: &Field, text: &str, values: &BTreeSet<String>) -> Vec<String> {
        let text = rewritten!(text, r"\([^()]*[<>][^()]*\)" => "", r"(equals?|to|is|are) zero\b" => "$1 0", r"(equals?|to|is) one\b" => "$1 1");
        let named =
            pattern!(r#"["']([^ ])["']|(?:^|[ (=])(-?\d+|[#*.A-Z])(?:[ ,;)]|\.?$)"#).captures_iter(&text);
        let named =
            named.filter_map(|found| found.get(1).or(found.get(2).filter(|it| it.as_str() != field.name)));
        Vec::from_iter(BTreeSet::from_iter(
            named.map(|it| it.as_str().to_owned()).filter(|it| values.contains(it)),
        ))
    }

    /// Each value that a sentence names, with the clauses that go with it.
    fn explanations(
        &self,
        field: &Field,
        sentence: &str,
        values: &BTreeSet<String>,
    ) -> Vec<(String, String)> {
        let (mut found, mut waiting) = (Vec::<(String, String)>::new(), String::new());
        // A word that stands for several values promises none of them.
        let sentence = &rewritten!(sentence, r#"["'].["']((,|,? or|,? and) ["'].["'])+"# => |found: &Captures| found[0].replace([' ', ','], ""));
        for clause in pattern!(r"[,;:] | and | or |[Oo]therwise").split(sentence) {
            match (&self.values_in(field, clause, values)[..], found.last_mut()) {
                ([value], _) => found.push((value.clone(), std::mem::take(&mut waiting) + " " + clause)),
                // In "if it is 1, the lamp is on, otherwise it is off", the last clause is about another value.
                ([], Some(last)) if !sentence.contains(&format!("therwise{clause}")) => {
                    last.1 += &format!(" {clause}")
                }
                (values @ [_, _, ..], _) => {
                    found.extend(values.iter().map(|it| (it.clone(), clause.to_owned())))
                }
                ([], None) if clause.starts_with("If ") => waiting = clause.into(),
                _ => {}
            }
        }
        found
    }
}

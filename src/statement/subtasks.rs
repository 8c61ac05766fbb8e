//! Bounds that only the subtasks give. The widest of them is the problem's.

use super::draft::Drafting;
use super::formulas::{arithmetic, comparisons};
use super::layout::Field;
use super::pattern::pattern;
use crate::input::Spec;

/// Whether a sentence holds for a part of the tests only.
pub fn is_for_some(sentence: &str) -> bool {
    pattern!(
        r"(?i)subtask|^group \d|subproblem|\d+ points|test (set|group)|% of|pretests|(easy|hard) version"
    )
    .is_match(sentence)
        && !pattern!(r"(?i)^(for|in) (all|every|each)( the)? subtask").is_match(sentence)
}

impl<'a> Drafting<'a> {
    /// The widest limit, with its sentence.
    pub fn bound_in_subtasks(&self, field: &Field, is_upper: bool) -> Option<(String, &'a str)> {
        let sections = self.sections;
        let sentences = || {
            sections
                .scoring
                .iter()
                .chain(sections.rules().chain(&sections.output).filter(|it| is_for_some(it)))
        };
        let widest = |limits: &dyn Fn(&str) -> Vec<i128>| {
            let all =
                sentences().flat_map(|it| limits(it).into_iter().map(move |limit| (limit, it.as_str())));
            all.max_by_key(|it| if is_upper { it.0 } else { it.0.saturating_neg() })
        };
        let in_words = |sentence: &str| {
            let range = pattern!(r"\b(?:are|is) between (-?[\d^]+) and (\d[\d^]*)").captures(sentence);
            let range = range.filter(|_| self.layout.is_repeated(field) && !self.is_string(field));
            Vec::from_iter(range.and_then(|found| Spec::constant(&found[1 + usize::from(is_upper)])))
        };
        let (limit, source) = widest(&|sentence| self.limits_in_formulas(sentence, field, is_upper))
            .or_else(|| widest(&in_words))?;
        Some((limit.to_string(), source))
    }

    /// `1 <= u <= n` gives n a lower bound too, but where only the subtasks state its own, that one counts.
    pub fn least_in_subtasks(&mut self, field: &Field) {
        let Some((least, source)) = self.bound_in_subtasks(field, false) else { return };
        let follows_number = pattern!(r"^-?\d[^<]*<=? ([^<]*)");
        let mut stated = self.rules.iter().filter_map(|rule| follows_number.captures(&rule.0));
        if !stated.any(|found| found[1].split(',').any(|name| name.trim() == self.value_of(field))) {
            self.propose(format!("{least} <= {}", self.value_of(field)), source);
        }
    }

    fn limits_in_formulas(&self, sentence: &str, field: &Field, is_upper: bool) -> Vec<i128> {
        let form = if is_upper {
            pattern!(r"^(?<names>.*) (?<sign><=?|=) (?<limit>[^<>=]+)$")
        } else {
            pattern!(r"^(?<limit>[^<>=]+) (?<sign><=?) (?<names>.*)$")
        };
        let written = [self.value_of(field), format!("|{}|", field.name)];
        let limit = |rule: String| {
            let found = form.captures(&rule)?;
            let mut terms = found["names"].split([',', '<', '=']).map(str::trim);
            terms
                .find(|term| written[..1 + usize::from(self.is_string(field))].iter().any(|it| it == term))?;
            let inward = i128::from(&found["sign"] == "<") * if is_upper { -1 } else { 1 };
            Spec::constant(&arithmetic(&found["limit"]))?.checked_add(inward)
        };
        let formulas = comparisons(sentence, &|word| self.is_name(word)).into_iter();
        formulas.filter_map(|formula| self.translations(formula, None)).flatten().filter_map(limit).collect()
    }
}

//! Bounds that only the subtasks give. The widest of them is the problem's.

use super::draft::Drafting;
use crate::input::Spec;
use crate::statement::layout::parts::Field;
use crate::statement::pattern::pattern;
use crate::statement::text::formulas::{arithmetic, comparisons};

/// Whether a sentence holds for a part of the tests only.
pub fn is_for_some(sentence: &str) -> bool {
    pattern!(
        r"(?i)subtask|^group \d|subproblem|(\d|^|[(\[]|(worth|get|for|another) )\d points|test (set|group)|% of|pretests|(easy|hard) version"
        r"|for hacks|in hacks"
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
        // The last term of a chain is only what the others stay below.
        let after_number = pattern!(r"^-?\d[^<]*<=? (?:(.*)<[^<]*|([^<]*))$");
        let mut stated = self.rules.iter().filter_map(|rule| after_number.captures(&rule.0));
        let has_name = |terms: regex_lite::Match| {
            pattern!(r"\w+").find_iter(terms.as_str()).any(|it| it.as_str() == field.name)
        };
        if !stated.any(|found| found.get(1).or(found.get(2)).is_some_and(has_name)) {
            self.propose(format!("{least} <= {}", self.value_of(field)), source);
        }
    }

    /// An order of two names that most subtasks state is the problem's.
    pub fn order_in_subtasks(&mut self) {
        let order = pattern!(r"\b[A-Za-z] ?<=? ?[A-Za-z]\b");
        let stating = Vec::from_iter(self.sections.scoring.iter().filter(|it| it.contains('<')));
        for sentence in &stating {
            let is_usual = |link: &&str| {
                2 * stating.iter().filter(|it| it.contains(link)).count() > stating.len().max(2)
            };
            for link in order.find_iter(sentence).map(|it| it.as_str()).filter(is_usual) {
                self.translations(link, None)
                    .into_iter()
                    .flatten()
                    .for_each(|rule| _ = self.propose(rule, sentence));
            }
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

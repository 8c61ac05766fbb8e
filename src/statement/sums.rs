//! Bounds on a total, such as that of n over all test cases.

use super::draft::Drafting;
use super::formulas::arithmetic;
use super::layout::Field;
use super::pattern::{pattern, rewritten};

impl Drafting<'_> {
    /// "The sum of n over all test cases does not exceed 10^5", and the like.
    pub fn total(&mut self, sentence: &str) -> bool {
        let form = pattern!(
            r"(?i)(?:sums?|total) (.*?) ?(?:\b(?:does|do|will|would|can) ?n[o']t "
            r"(?:exceeds?|be (?:greater|larger|more) than)"
            r"|(?:is|are|be) (?:always )?(?:at most|up to|no[t]? (?:more|greater|larger) than"
            r"|less than(?: or equal to)?)"
            r"|(?:is guaranteed )?(?:to not|not to) exceed|and not greater than|won't exceed"
            r"|(?:never )?exceeds|<=)"
            r" (\d[\d *^.e]*|[A-Za-z]\b)"
        );
        let plain = rewritten!(
            sentence,
            r"\bsum ?\{([^{}]*)\}" => "sum $1",
            r"\b(\w)_1 ?\+[\w +]*\.\.\.[ +]*\w_\w" => "${1}_i",
        );
        let each = Vec::from_iter(form.captures_iter(&plain).map(|found| {
            let is_strict = pattern!(r"less than [\d *^.e]+$").is_match(&found[0]);
            let limit =
                arithmetic(found[2].trim_end_matches([' ', '.', 'e'])) + if is_strict { " - 1" } else { "" };
            self.bound_sum(&found[1], &limit, sentence)
        }));
        !each.is_empty() && each.iter().all(|&holds| holds)
    }

    fn bound_sum(&mut self, subject: &str, limit: &str, sentence: &str) -> bool {
        let per = if self.layout.cases.is_some()
            && limit.starts_with(|digit: char| digit.is_ascii_digit())
            && !pattern!(r"(each|a single|one) (test ?)?case|^For each").is_match(sentence)
        {
            " per file"
        } else {
            ""
        };
        let marked = rewritten!(
            subject,
            r"\b[A-Za-z] (test|cases)" => "test",
            r"\bvalues (of )?a\b" => "a;",
            r"\b(and|,)\b|," => ";",
            r"\b(a|all) [a-z]{3,}" => ";",
        );
        let formulas = pattern!(r"[A-Za-z]{3,}|\b(of|in|is|on|by)\b|;")
            .split(&marked)
            .map(str::trim)
            .filter(|part| part.contains(char::is_alphabetic));
        let mut each = Vec::from_iter(
            formulas.filter_map(|part| self.translations(part.trim_matches(['(', ')']), None)).flatten(),
        );
        each.iter_mut()
            .filter(|term| self.strings.contains(term))
            .for_each(|term| *term = format!("len({term})"));
        if each.is_empty() && pattern!(r"length|characters").is_match(subject) {
            let mut strings = Vec::from_iter(self.layout.fields().filter(|field| self.is_string(field)));
            if strings.iter().any(|field| self.layout.is_repeated(field)) {
                strings.retain(|field| self.layout.is_repeated(field));
            }
            each.push(Vec::from_iter(strings.into_iter().map(|field| self.value_of(field))).join(" + "));
        }
        if let Some(found) = pattern!(r"number of \w+").find(subject).filter(|_| each.is_empty()) {
            // The count that was brought in with the same words, and not that of the cases.
            let in_cases = &self.layout.blocks[self.layout.cases.as_ref().map_or(0, |cases| cases.0)..];
            let is_it = |field: &&Field| {
                field.mention.sentence.is_some_and(|at| self.sections.input[at].contains(found.as_str()))
            };
            let named = Vec::from_iter(in_cases.iter().flat_map(|block| block.fields()).filter(is_it));
            if let [field] = named[..] {
                // It may as well mean the things in the rows' own lists.
                let lengths = in_cases.iter().filter(|block| block.rows.is_some()).flat_map(|block| {
                    let fields = block.fields();
                    fields.last().and_then(|list| list.count.clone()).filter(|count| *count == fields[0].name)
                });
                each.extend([field.name.clone()].into_iter().chain(lengths));
            }
        }
        // "The sum of the coins", where there is just one list.
        let lists =
            Vec::from_iter(self.layout.fields().filter(|it| it.count.is_some() && !self.is_string(it)));
        if let ([], [list]) = (&each[..], &lists[..])
            && !pattern!(r"number of|answer|\btests?\b|cases|\b[b-zA-Z]\b").is_match(subject)
        {
            each.push(list.name.clone());
        }
        let rules = Vec::from_iter(
            each.into_iter().map(|term| self.propose(format!("sum({term}) <= {limit}{per}"), sentence)),
        );
        !rules.is_empty() && rules.iter().all(|&holds| holds)
    }
}

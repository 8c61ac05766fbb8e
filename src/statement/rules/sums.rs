//! Rules on a total, such as that of n over all test cases.

use regex_lite::Captures;

use super::draft::Drafting;
use crate::statement::layout::parts::Field;
use crate::statement::pattern::{pattern, rewritten};
use crate::statement::text::formulas::arithmetic;

/// What a sum is said to be, as the rest of a rule on it.
fn relation(words: &str, limit: &str) -> String {
    let limit = arithmetic(limit.trim_end_matches([' ', '.', 'e']));
    let says = |it: &regex_lite::Regex| it.is_match(words);
    match words.rsplit(' ').next().unwrap_or_default() {
        "even" => "% 2 = 0".into(),
        "odd" => "% 2 = 1".into(),
        "positive" => "> 0".into(),
        "non-zero" | "nonzero" => "!= 0".into(),
        _ if says(pattern!("divisible|multiple")) => format!("% ({limit}) = 0"),
        _ if says(pattern!("at least|no[t]? (less|smaller)")) => format!(">= {limit}"),
        _ if says(pattern!("(less|smaller) than$")) => format!("<= {limit} - 1"),
        _ if says(pattern!("exceed|than|at most|up to|<=")) => format!("<= {limit}"),
        _ => format!("= {limit}"),
    }
}

impl Drafting<'_> {
    /// "The sum of n over all test cases does not exceed 10^5", and the like.
    pub fn total(&mut self, sentence: &str) -> bool {
        let form = pattern!(
            r"(?i)(?:sums?|total) (.*?) ?(?:(\b(?:does|do|will|would|can) ?n?[o']t? "
            r"(?:exceeds?|be (?:greater|larger|more) than)"
            r"|\b(?:is|are|be) (?:always |strictly )?(?:at most|at least|up to|divisible by|a multiple of"
            r"|no[t]? (?:more|greater|larger|less|smaller) than|(?:less|smaller) than(?: or equal to)?"
            r"|equal to|exactly)"
            r"|(?:is guaranteed )?(?:to not|not to) exceed|and not greater than|won't exceed"
            r"|(?:never )?exceeds|<=|\bequals(?: to)?|\bis)"
            r" ?\b(\d[\d *^.e]*(?:[-+] ?\d+|[-+][a-z]\b)?|[B-Zb-z]\b)"
            r"|\bis (even|odd|positive|non-?zero)\b)"
        );
        let plain = rewritten!(
            sentence,
            r"(that|sum) (\w)_1 ?\+[\w +]*\.\.\.[ +]*\w_\w( does| is)" => "that the sum of ${2}_i$3",
            r"\b(\w)_1 ?\+[\w +]*\.\.\.[ +]*\w_\w" => "${1}_i",
            r"\bsum ?_\{i ?= ?1\} ?\^ ?[tT]\b" => "sum",
            r"\bdoes't" => "does not",
            r"\b(area|sizes?|number of cells) of (all )?(the )?(matrices|boards|grids|fields|tables)" => self.area(),
            r" (for|over) (all|every|each) \d ?<= ?[ijk] ?<= ?\w\b" => "",
            r"(sum .*) is ((?:at least|not less than) \d+) and " => "$1 is $2; $1 and ",
            r" \(\w multiplied by \w\)" => "",
        );
        let is_stated = pattern!(r"(?i)guarantee|assume|^(also, )?the (sum|total)").is_match(sentence)
            && !pattern!(r"(?i)\b(if|where|whose|such that|denot\w+)\b").is_match(sentence);
        // In "the sum of money that he has (1 <= a <= 9)", the bound is not that of a sum.
        let is_of_sum = |found: &Captures| {
            !pattern!("<|maxim").is_match(&found[1])
                && found[1].matches('(').count() <= found[1].matches(')').count()
        };
        let each = Vec::from_iter(form.captures_iter(&plain).filter(is_of_sum).filter_map(|found| {
            let words = found.get(2).or(found.get(4))?.as_str().to_lowercase();
            let relation = relation(&words, found.get(3).map_or("", |limit| limit.as_str()));
            (is_stated || relation.starts_with("<=")).then(|| self.bound_sum(&found[1], &relation, sentence))
        }));
        !each.is_empty() && each.iter().all(|&holds| holds)
    }

    /// There are no more words than letters in all, and no more cases than values. Returns whether that gave a rule.
    pub fn bound_by_total(&mut self, count: &Field) -> bool {
        let total = pattern!(r"^sum\((len\()?(\w+)\)+ <= ([\d^* ]+?)( per file)?$");
        let bound = self.rules.iter().find_map(|(rule, source)| {
            let found = total.captures(rule)?;
            let rows = &self.layout.block_of(self.layout.fields().find(|it| it.name == found[2])?).1.rows;
            let is_counted = found.get(1).is_some() && rows.as_ref() == Some(&count.name)
                || found.get(4).is_some() && self.counts_cases(count);
            is_counted.then(|| (format!("{} <= {}", count.name, &found[3]), source.clone()))
        });
        bound.is_some_and(|(rule, source)| self.propose(rule, &source))
    }

    /// The cells of the first grid, as the statement would write their number.
    fn area(&self) -> String {
        let size = |it: &Field| {
            Some(format!("{} * {}", self.layout.block_of(it).1.rows.as_ref()?, it.mention.count.as_ref()?))
        };
        self.layout.fields().find_map(size).unwrap_or_default()
    }

    fn bound_sum(&mut self, subject: &str, relation: &str, sentence: &str) -> bool {
        let is_of_file = self.layout.cases.is_some()
            && pattern!(r"^<= \d").is_match(relation)
            && !pattern!(r"(each|a single|one) (test ?)?case|^For each").is_match(sentence);
        let per = if is_of_file { " per file" } else { "" };
        let marked = rewritten!(
            subject,
            r"\b[A-Za-z] ((?:[a-z]{3,} )?(?:strings|words|lines)|test|cases)" => "$1",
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
        if each.is_empty() && !self.strings.is_empty() && pattern!(r"length|characters").is_match(subject) {
            let mut strings = Vec::from_iter(self.layout.fields().filter(|field| self.is_string(field)));
            if strings.iter().any(|field| self.layout.is_repeated(field)) {
                strings.retain(|field| self.layout.is_repeated(field));
            }
            let is_counted = |field: &&Field| {
                let rows = self.layout.block_of(field).1.rows.as_ref();
                rows.is_some_and(|rows| subject.contains(&format!(" {rows} strings")))
            };
            if strings.iter().any(is_counted) {
                strings.retain(is_counted);
            }
            each.push(Vec::from_iter(strings.into_iter().map(|field| self.value_of(field))).join(" + "));
        }
        if let Some(found) = pattern!(r"number of \w+").find(subject).filter(|_| each.is_empty()) {
            // The count that was brought in with the same words, and not that of the cases.
            let in_cases = &self.layout.blocks[self.layout.cases.as_ref().map_or(0, |cases| cases.0)..];
            let is_it = |field: &&Field| self.is_brought_with(field, |it| it.contains(found.as_str()));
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
        // "The total length of the arrays", where each row has one with its length.
        if each.is_empty() && pattern!(r"^(length|size|number of)").is_match(subject) {
            let lists = self.layout.fields().filter(|it| self.layout.has_own_length(it));
            each.extend(lists.filter_map(|it| it.count.clone()));
        }
        // "The sum of the coins", where there is just one list, or one that was brought in with that word.
        let is_list = |it: &&Field| {
            let is_alone = self.layout.block_of(it).1.fields().len() == 1;
            !self.is_string(it) && (it.count.is_some() || is_alone && self.layout.is_repeated(it))
        };
        let mut lists = Vec::from_iter(self.layout.fields().filter(is_list));
        if let Some(noun) = subject.rsplit(' ').next().filter(|noun| lists.len() > 1 && noun.len() > 3) {
            lists.retain(|it| self.is_brought_with(it, |own| own.contains(noun)));
        }
        if let ([], [list]) = (&each[..], &lists[..])
            && !pattern!(r"number of|length|answer|\btests?\b|cases|\b[b-zA-Z]\b").is_match(subject)
        {
            each.push(list.name.clone());
        }
        let rules = Vec::from_iter(
            each.into_iter().map(|term| self.propose(format!("sum({term}) {relation}{per}"), sentence)),
        );
        !rules.is_empty() && rules.iter().all(|&holds| holds)
    }
}

//! Bounds, from formulas and from words.

use super::draft::Drafting;
use super::restated::{restated, with_plain_formulas, without_quantifiers};
use super::unexpressed::is_restatement;
use crate::statement::layout::parts::{Field, one_more_than};
use crate::statement::pattern::{pattern, rewritten};
use crate::statement::text::formulas::{arithmetic, comparisons};
use crate::statement::text::written::{Written, words};

/// What a sentence came to.
#[derive(Default)]
pub struct Outcome {
    pub gave_rule: bool,
    /// Formulas about the input that gave none.
    pub missed: Vec<String>,
}

impl<'a> Drafting<'a> {
    /// The names of the draft that a name of the statement stands for.
    pub fn fields_for(&self, word: &Written) -> Vec<&'a Field> {
        let named =
            |name: &str| Vec::from_iter(self.layout.fields().filter(|field| field.mention.name == name));
        let spellings = [word.column(), Some(word.joined()), Some(word.base.into())].into_iter().flatten();
        let mut found =
            spellings.map(|name| named(&name)).find(|found| !found.is_empty()).unwrap_or_default();
        // Some statements write `S` in the words and `|s|` in the bounds.
        if found.is_empty()
            && self.strings.iter().any(|name| *name == word.base.to_uppercase())
            && word.base != "a"
        {
            found = named(&word.base.to_uppercase());
        }
        // Others write `n` in the words and `N` in the bounds, or the other way round.
        if found.is_empty() && word.index.is_empty() && word.base.len() == 1 {
            let other = if word.base == "n" { "N".into() } else { word.base.to_lowercase() };
            let is_bounded = |it: &String| it.contains(&format!("<= {other} <"));
            let is_alias = self.aliases.iter().any(|alias| alias.0 == word.base);
            if !is_alias && !self.sections.rules().any(is_bounded) {
                found.extend(
                    named(&other)
                        .into_iter()
                        .filter(|it| !self.layout.is_repeated(it) && !self.is_string(it)),
                );
            }
        }
        if found.is_empty() && !word.index.is_empty() {
            // `x_i` for `x_1` and `x_2`, or for `x_A` and `x_B`.
            found.extend(self.layout.fields().filter(|field| {
                field
                    .mention
                    .name
                    .strip_prefix(word.base)
                    .is_some_and(|rest| pattern!(r"^(\d+|[A-Z])$").is_match(rest))
            }));
        }
        // `x_i` is the list, and `x` the query's own.
        if found.iter().any(|field| field.mention.has_index)
            && found.iter().any(|field| !field.mention.has_index)
        {
            found.retain(|field| field.mention.has_index != word.index.is_empty());
        }
        found.dedup_by_key(|field| &field.name);
        found
    }

    pub fn is_name(&self, word: &str) -> bool {
        self.layout.fields().any(|field| field.mention.name == word)
            || word.len() == 2 && word.chars().all(|letter| self.is_name(&letter.to_string()))
    }

    /// The formula in the draft's names, once for each copy of a name that the input has twice.
    pub fn translations(&self, formula: &str, sentence: Option<usize>) -> Option<Vec<String>> {
        let all = Vec::from_iter(words(formula));
        // In `b_i < i`, i is the place and no name of a query's.
        let is_place = |word: &Written| {
            word.base == "i" && word.index.is_empty() && all.iter().any(|it| it.index == "i")
        };
        let mut fields = Vec::from_iter(
            all.iter().map(|word| if is_place(word) { Vec::new() } else { self.fields_for(word) }),
        );
        for own in fields.iter_mut().filter(|own| {
            sentence.is_some()
                && own.iter().any(|field| {
                    field.mention.sentence == sentence && field.mention.name == own[0].mention.name
                })
        }) {
            let first = own[0].mention.name.clone();
            own.retain(|field| field.mention.sentence == sentence || field.mention.name != first);
        }
        let copy = |copy: usize| {
            let (mut text, mut done) = (String::new(), 0);
            for (word, own) in all.iter().zip(&fields) {
                let name = match own.get(copy).or(own.last()) {
                    Some(field) => self.element(field, word)?,
                    None if ["min", "max", "gcd", "abs", "sum", "first", "last"].contains(&word.base)
                        || word.base.starts_with('e') && word.base.len() > 1 =>
                    {
                        word.base.into()
                    }
                    None if let Some(alias) = self.aliases.iter().find(|alias| alias.0 == word.base) => {
                        alias.1.clone()
                    }
                    None if word.base == "i" => {
                        let list = fields.iter().flatten().find(|field| self.layout.is_repeated(field))?;
                        format!("(index({}) + {})", self.value_of(list), self.first_place(list) - 1)
                            .replace(" + 0)", ")")
                            .replace("+ -", "- ")
                    }
                    // `nm` is a product.
                    None if word.base.len() == 2 && self.is_name(word.base) => {
                        format!("{} * {}", &word.base[..1], &word.base[1..])
                    }
                    None => return None,
                };
                text += &format!("{}{name}", &formula[done..word.start]);
                done = word.end;
            }
            // A statement's square brackets are round ones to `arithmetic`, so an index has had others.
            Some(arithmetic(&(text + &formula[done..])).replace('⟦', "[").replace('⟧', "]"))
        };
        (0..fields.iter().map(Vec::len).max().unwrap_or(0).max(1)).map(copy).collect()
    }

    /// The number of a list's first value. The parents of a tree start at the second vertex.
    fn first_place(&self, list: &Field) -> i128 {
        let count = list.count.as_ref().or(self.layout.block_of(list).1.rows.as_ref());
        let from_two = pattern!(r"\bi (from|between) 2\b|\b2 ?<= ?i ?<");
        let skips_one = count.is_some_and(|count| one_more_than(count).is_some())
            && self.sections.rules().any(|it| from_two.is_match(it));
        if skips_one { list.mention.first.max(2) } else { list.mention.first }
    }

    fn element(&self, field: &Field, word: &Written) -> Option<String> {
        let name = field.name.clone();
        let is_own = field.mention.name == word.joined()
            || word.index.is_empty()
            || word
                .index
                .split(',')
                .map(str::trim)
                .all(|it| pattern!(r"^[A-Za-z]$").is_match(it) && !self.is_name(it))
            || word.column().as_ref() == Some(&field.mention.name)
            || pattern!(r"^[ijk]( ?[,_]? ?[ijk1-9])?$|^[euvwx]$").is_match(word.index);
        match word.index.replace(' ', "").as_str() {
            _ if is_own
                && self.is_string(field)
                && !word.index.is_empty()
                && field.mention.name == word.base
                && !self.layout.is_repeated(field) =>
            {
                None
            }
            _ if is_own => Some(name),
            "i-1" => Some(format!("prev({name})")),
            "i-2" => Some(format!("prev(prev({name}))")),
            // `a_{i,d_i}`, in a row that has `d + 1` values from 0.
            index if pattern!(r"^i,\w_i$").is_match(index) && field.count.is_some() => {
                Some(format!("last({name})"))
            }
            _ if field.mention.name != word.base => None,
            "0" => Some(format!("{name}⟦1⟧")),
            index => index.split(',').try_fold(name, |name, part| {
                let place =
                    self.layout.count(part, &[])? + if field.mention.first == 0 { " + 1" } else { "" };
                Some(format!("{name}⟦{}⟧", rewritten!(place, r"-1 \+ 1$" => "", r"^0 \+ " => "")))
            }),
        }
    }

    /// Takes the rules from a sentence's formulas. `number` is its place in the input section.
    pub fn formulas(&mut self, sentence: &str, number: Option<usize>) -> Outcome {
        let mut outcome = Outcome::default();
        // "The input ends with n = m = 0" is about no case.
        let is_conditional =
            pattern!(r"(?i)\b(if|when|otherwise|unless|terminated|end of (the )?input|input ends)\b")
                .is_match(sentence);
        let is_promised =
            sentence.contains("uarantee") || sentence.contains("for all test") || is_restatement(sentence);
        let sentence = with_plain_formulas(sentence);
        let has_i_or_j = self.is_name("i") || self.is_name("j");
        let sentence = if has_i_or_j { sentence } else { without_quantifiers(&sentence) };
        let mut all = comparisons(&sentence, &|word| self.is_name(word));
        if let Some(at) =
            all.windows(2).position(|two| !is_conditional && self.alternatives(&sentence, two, number))
        {
            all.drain(at..at + 2);
            outcome.gave_rule = true;
        }
        for formula in all {
            let is_about_index = !words(formula).any(|word| {
                !["i", "j"].contains(&word.base)
                    && self.fields_for(&word).iter().any(|field| self.layout.is_repeated(field))
            }) && words(formula)
                .any(|word| ["i", "j", "k"].contains(&word.base) && self.fields_for(&word).is_empty());
            // `l <= i <= r` says which values a query is about.
            let is_about_index =
                is_about_index || !has_i_or_j && pattern!(r"^\w+ ?<=? ?[ij] ?<=? ?\w+$").is_match(formula);
            let is_first = pattern!(r"^\w+_[01] ?= ?-?\d+$").is_match(formula) && !sentence.contains(" or ");
            let is_case = !formula.contains(['<', '>'])
                && (is_conditional && !formula.contains("_j")
                    || !formula.contains('!')
                        && !is_first
                        && (sentence.contains(" or ") || !is_promised && sentence.contains(" for ")));
            let is_about_kinds = self.is_about_kinds(formula);
            let is_about_input = words(formula).any(|word| {
                !self.fields_for(&word).is_empty()
                    || self.is_name(word.base)
                    || self.aliases.iter().any(|alias| alias.0 == word.base)
            });
            // A name that has bounds and is not in the layout shows that the layout was misread.
            let is_stray = !is_about_input
                && !is_about_index
                && !is_about_kinds
                && pattern!(r"^-?\d+ ?<=? ?[A-Za-z]\w* ?<=? ?\d").is_match(formula);
            outcome.missed.extend(is_stray.then(|| formula.to_owned()));
            let is_of_any =
                pattern!(r"(?i)\bif \(?$|\b(for|of) (every|all|any|each) [a-z]( and|,) [a-z] \($");
            // `about_values` says that of the diagonal.
            if is_about_index
                || pattern!(r"^\w+_\{i,? ?i\} ?= ?0$").is_match(formula)
                || is_case
                || is_about_kinds
                || !is_about_input
                || self.is_alphabet(formula)
                || is_of_any.is_match(sentence.split(formula).next().unwrap_or_default())
            {
                continue;
            }
            let mut is_said = true;
            for (function, part) in restated(formula) {
                let rules = self.translations(&part, number).unwrap_or_default();
                is_said &= !rules.is_empty();
                for rule in rules {
                    let rule = function.map_or_else(
                        || rewritten!(&rule, r"\bsum ([^<>=]*[^<>= ])" => "sum($1)"),
                        |function| format!("{function}({rule})"),
                    );
                    let of_kind =
                        self.kind_described(&sentence, formula).map(|kind| format!("{rule} if {kind}"));
                    let of_type = self.condition(&sentence, formula).filter(|_| sentence.starts_with("If "));
                    let of_type = of_kind.clone().or(of_type.map(|kind| format!("{rule} if {kind}")));
                    is_said &= of_type.as_ref().is_some_and(|own| self.bound_of_kind(own, formula))
                        || self.propose(rule.clone(), formula)
                        || of_kind.is_some_and(|rule| self.propose(rule, formula))
                        || self.condition(&sentence, formula).is_some_and(|condition| {
                            self.propose(format!("{rule} if {condition}"), &sentence)
                        })
                        || self.propose_links(&rule, formula);
                }
            }
            outcome.gave_rule |= is_said;
            // "t = 1" that the tests refute is about some other test.
            let is_example = pattern!(r"^(\w+ ?= ?)+\d+$|=$").is_match(formula);
            // "There is an i such that a_i = k" is for the words to say.
            let is_example = is_example
                || !formula.contains(['<', '>', '!'])
                    && pattern!(r"such that|for some|where").is_match(&sentence);
            outcome.missed.extend((!is_said && !is_example).then(|| formula.to_owned()));
        }
        outcome
    }

    /// "Either x1 = x2 or y1 = y2". Returns whether that gave a rule.
    fn alternatives(&mut self, sentence: &str, two: &[&str], number: Option<usize>) -> bool {
        let are_joined = ["", ","].iter().any(|comma| sentence.contains(&two.join(&format!("{comma} or "))));
        // `listed_values` has taken "x = 0 or x = 1".
        let is_list = two.iter().all(|it| pattern!(r"^\w+ ?= ?-?\d+$").is_match(it))
            && words(two[0]).map(|it| it.base).eq(words(two[1]).map(|it| it.base));
        let is_of_two_rows = two.iter().any(|it| it.contains("_j") && it.contains("_i"));
        if !are_joined || is_list || is_of_two_rows {
            return false;
        }
        let rule = |formula: &&str| {
            let is_single = pattern!(r"[<>!]=?|=").find_iter(formula).count() == 1;
            self.translations(formula, number).filter(|all| is_single && all.len() == 1)?.pop()
        };
        let rules = two.iter().map(rule).collect::<Option<Vec<_>>>();
        rules.is_some_and(|rules| self.propose(rules.join(" or "), sentence))
    }

    /// The case to which a sentence confines one of its formulas: "if t = 2", "in a query of type 2".
    fn condition(&self, sentence: &str, formula: &str) -> Option<String> {
        let is_otherwise = sentence.split(formula).next()?.trim_end().ends_with("otherwise");
        let found = pattern!(r#"(?i)\b(?:if|when|for) (\w+) ?= ?(\d)\b|\btype "?(\d)\b"#)
            .captures_iter(sentence)
            .find(|found| !found[0].contains(formula))?;
        let name = found.get(1).and_then(|name| self.translations(name.as_str(), None)?.pop());
        let sign = if is_otherwise { "!=" } else { "=" };
        Some(format!(
            "{} {sign} {}",
            name.as_deref().unwrap_or("kind"),
            found.get(2).or(found.get(3))?.as_str()
        ))
    }

    /// "P = 200003" or "let N be the sum of n", where the input has no P or N.
    pub fn definitions(&mut self, sentence: &str) {
        for found in pattern!(r"\b([A-Z]) (?:be|is|denotes?) the sum of (?:all )?(?:the )?([a-z])(?:_i)?\b")
            .captures_iter(sentence)
        {
            self.aliases.push((found[1].into(), format!("sum({})", &found[2])));
        }
        for found in pattern!(r"\b([A-Za-z]) ?= ?\|(\w+)\|").captures_iter(sentence) {
            let string = self.translations(&found[2], None).and_then(|mut names| names.pop());
            let string = string.filter(|name| self.strings.contains(name) && !self.is_name(&found[1]));
            self.aliases.extend(string.map(|name| (found[1].into(), format!("len({name})"))));
        }
        for found in pattern!(r"\b([A-Za-z]+) ?= ?(\d[\d^*+ ]*\d)").captures_iter(sentence) {
            if !self.is_name(&found[1]) && !["i", "j"].contains(&&found[1]) {
                self.aliases.push((found[1].into(), format!("({})", &found[2])));
            }
        }
    }

    /// "x is 0 or 1".
    pub fn listed_values(&mut self, sentence: &str) {
        let form = pattern!(
            r"\b([A-Za-z](?:_\w{1,2}|_\{[^}]*\})?) (?:is|are|=|\bin|∈) ?(?:either |one of )?\{? ?"
            r"(-?\d+(?:(?:, ?|,? or )-?\d+)+)"
        );
        let sentence_with_one_name =
            rewritten!(sentence, r"(= ?-?\d+,?) or \w+ ?= ?(-?\d+\)?(?:[^\w^]|$))" => "$1 or $2");
        let has_one_name = |found: regex_lite::Captures| found[1] == found[2];
        let is_one = pattern!(r"(\w+) ?= ?-?\d+,? or (\w+) ?=").captures(sentence).is_some_and(has_one_name);
        for found in form.captures_iter(if is_one { &sentence_with_one_name } else { sentence }) {
            let values = rewritten!(&found[2], r",? or |, ?" => ", ");
            for name in self.translations(&found[1], None).unwrap_or_default() {
                self.propose(format!("{name} in {{{values}}}"), sentence);
            }
        }
    }

    /// Keeps what it can of a chain that does not hold as a whole.
    fn propose_links(&mut self, rule: &str, source: &str) -> bool {
        let signs = Vec::from_iter(pattern!(r" [<>!]?= | [<>] ").find_iter(rule));
        let edges = Vec::from_iter(
            [(0, 0)]
                .into_iter()
                .chain(signs.iter().map(|sign| (sign.start(), sign.end())))
                .chain([(rule.len(), 0)]),
        );
        let links =
            edges.windows(3).filter(|_| signs.len() > 1).map(|three| rule[three[0].1..three[2].0].to_owned());
        let refuted = links
            .filter(|link| !self.propose(link.clone(), source) && !self.propose_with_exception(link, source));
        refuted.count() == 0 && signs.len() > 1
    }

    /// A root has -1 or 0 for its parent, though the bounds that are stated forbid that.
    fn propose_with_exception(&mut self, link: &str, source: &str) -> bool {
        let bounded = pattern!(r"^\d <= (\w+)$").captures(link);
        let field = bounded.and_then(|found| self.layout.fields().find(|it| it.name == found[1]));
        let Some(Field { name, .. }) = field.filter(|it| self.layout.is_repeated(it)) else { return false };
        let holds = |none: &&str| self.propose(format!("{link} or {name} = {none}"), source);
        let Some(none) = ["-1", "0"].into_iter().find(holds) else { return false };
        let is_of_first =
            |it: &String| it.contains(&format!("_0 = {none}")) || it.contains(&format!("_1 = {none}"));
        if self.sections.rules().any(is_of_first) {
            self.propose(format!("{link} if index({name}) > 1"), source);
        }
        true
    }
}

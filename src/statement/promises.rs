//! Promises that are made in words: "distinct", "a permutation", "forms a tree".

use super::draft::Drafting;
use super::layout::{Field, Lines};
use super::mentions::words;
use super::pattern::pattern;
use super::sections::Sections;

/// Whether a sentence reads like a promise about the input.
pub fn is_promise(sentence: &str) -> bool {
    let promises = pattern!(
        r"(?i)guarantee|\bassume|ensured|\balways\b|there (exists?|is (a|an|at least|at most|exactly))\b.*\b(solution|answer|route|path|way|valid)"
        r"|\b(exactly|at least) (one|two|once)\b|\bno two\b|\b(distinct|unique|valid|never|convex|sorted|permutation)\b|\b(all|pairwise) different"
    );
    promises.is_match(sentence)
        && !pattern!(r"(?i)(are|is an?) integers?\.?$|not (necessarily|guaranteed)").is_match(sentence)
}

impl<'a> Drafting<'a> {
    /// The names that a sentence is about: those in it, or else those brought in last.
    fn subjects(&self, sentence: &str, number: Option<usize>) -> Vec<&'a Field> {
        let is_wanted = |field: &&Field| self.layout.is_repeated(field);
        let mut named = Vec::from_iter(
            words(sentence)
                .filter(|word| word.base != "a" || !word.index.is_empty())
                .flat_map(|word| self.fields_for(&word))
                .filter(is_wanted),
        );
        named.extend(
            self.layout
                .fields()
                .filter(|field| number.is_some() && field.mention.sentence == number)
                .filter(is_wanted),
        );
        // In "k distinct numbers", k is not what is distinct.
        named.retain(|field| self.layout.fields().all(|other| other.count.as_ref() != Some(&field.name)));
        if named.is_empty() {
            let last = self
                .layout
                .fields()
                .filter(is_wanted)
                .filter(|field| number.is_none() || field.mention.sentence <= number)
                .last();
            named.extend(
                last.into_iter().flat_map(|field| self.layout.block_of(field).1.fields()).filter(is_wanted),
            );
        }
        Vec::from_iter(self.layout.fields().filter(|field| named.iter().any(|own| own.name == field.name)))
    }

    /// The first two names of a row that have the same bounds, up to some count, and how many rows there are.
    fn edges(&self) -> Option<(String, &'a str)> {
        let spec = self.spec()?;
        self.layout.blocks.iter().find_map(|block| {
            let (Lines::One(fields), Some(rows)) = (&block.lines, &block.rows) else { return None };
            let ends = fields.windows(2).find(|two| {
                two.iter().all(|end| end.count.is_none()) && spec.are_ends(&two[0].name, &two[1].name)
            })?;
            Some((format!("{}, {}", ends[0].name, ends[1].name), rows.as_str()))
        })
    }

    /// Returns whether the sentence gave a rule.
    pub fn promises(&mut self, sentence: &str, number: Option<usize>) -> bool {
        let lower = sentence.to_lowercase();
        if pattern!(r"not (necessarily|guaranteed)|\b(may|can|might) (be|contain|have) (multiple|several|self|loop|dupl|equal|the same)").is_match(&lower) {
            return false;
        }
        let (subjects, mut gave_rule) = (self.subjects(sentence, number), self.about_graph(sentence));
        let mut any = |this: &mut Self, rules: Vec<String>| {
            gave_rule |= rules.into_iter().any(|rule| this.propose(rule, sentence))
        };
        let names = Vec::from_iter(subjects.iter().map(|field| field.name.as_str()));
        let is_distinct = pattern!(r"\bdistinct\b|\bunique\b[^ ]*( |$)|(all|pairwise|are|at|have) different|\bno two\b|at most once|no duplicate").is_match(&lower)
            && !pattern!(r"(solution|answer|path|route) is unique|unique (solution|answer|path|route)|number of (distinct|different)").is_match(&lower);
        let is_of_rows = subjects.len() > 1
            && subjects[0].count.is_none()
            && pattern!(r"points?|pairs?|coordinates|positions?|locations?|cells?|edges?|\(\w+, ?\w+\)")
                .is_match(&lower);
        let is_within_row = subjects.len() == 2
            && subjects[0].count.is_none()
            && pattern!(r"(two|pair of) (distinct|different)").is_match(&lower);
        let singles = words(sentence)
            .flat_map(|word| self.fields_for(&word))
            .filter(|field| !self.layout.is_repeated(field));
        let singles = Vec::from_iter(singles.filter(|_| {
            pattern!(r"^[\w, ]+ and \w+ are (all |pairwise )?(distinct|different)").is_match(sentence)
        }));
        for (at, field) in singles.iter().enumerate() {
            singles[..at]
                .iter()
                .for_each(|other| any(self, vec![format!("{} != {}", other.name, field.name)]));
        }
        let is_distinct = is_distinct && !is_within_row && singles.len() < 2;
        if is_within_row {
            any(self, vec![names.join(" != ")]);
        } else if is_distinct && is_of_rows {
            any(self, vec![format!("distinct({})", names[..2].join(", "))]);
        }
        for (field, name) in subjects.iter().zip(&names) {
            if lower.contains("permutation") {
                any(self, vec![format!("permutation({name})"), format!("permutation({name} + 1)")]);
            } else if is_distinct
                && !is_of_rows
                && (subjects.len() == 1 || field.count.is_some() || field.name == names[0])
            {
                any(self, vec![format!("distinct({name})")]);
            }
            let orders: &[&str] =
                match pattern!(r"non-?(de|in)creasing|(in|de)creasing|(a|de)scending|\bsorted\b")
                    .find(&lower)
                    .map(|found| found.as_str())
                {
                    Some("non-decreasing" | "nondecreasing") => &["sorted"],
                    Some("non-increasing" | "nonincreasing") => &["reverse_sorted"],
                    Some("increasing") => &["increasing", "sorted"],
                    Some("decreasing") => &["decreasing", "reverse_sorted"],
                    Some(_) => &["sorted", "reverse_sorted"],
                    None => &[],
                };
            any(
                self,
                orders
                    .iter()
                    .filter(|_| field.name == names[0])
                    .map(|order| format!("{order}({name})"))
                    .collect(),
            );
        }
        for name in self.strings.clone() {
            any(
                self,
                Vec::from_iter(
                    pattern!(r"(regular|balanced|correct|valid) (bracket|parenth)")
                        .is_match(&lower)
                        .then(|| format!("balanced({name})")),
                ),
            );
            let per = self
                .layout
                .fields()
                .find(|field| field.name == name)
                .and_then(|field| self.layout.block_of(field).1.rows.as_ref());
            let per = per
                .map(|rows| format!(" per {}", words(rows).next().map_or("file", |word| word.base)))
                .unwrap_or_default();
            for found in pattern!(r#"(?i)(exactly|at least) one (?:[a-z]+ ){0,2}["']?([^ a-z"']|[a-z]["'])"#)
                .captures_iter(sentence)
            {
                let sign = if found[1].eq_ignore_ascii_case("exactly") { "=" } else { ">=" };
                any(
                    self,
                    vec![format!(
                        "count(chars({name}) = \"{}\") {sign} 1{per}",
                        found[2].trim_end_matches(['"', '\''])
                    )],
                );
            }
        }
        for found in pattern!(r"\b([A-Za-z]\w*) is (?:always |an? |guaranteed to be )*(even|odd|prime)\b|\b(even|odd|prime) (?:positive )?(?:integer|number) ([A-Za-z]\w*)\b").captures_iter(sentence) {
            let (name, kind) = found.get(1).zip(found.get(2)).or(found.get(4).zip(found.get(3))).map_or(("", ""), |(name, kind)| (name.as_str(), kind.as_str()));
            let rule = |name: &String| if kind == "prime" { format!("prime({name})") } else { format!("{name} % 2 = {}", u8::from(kind == "odd")) };
            any(self, self.translations(name, number).iter().flatten().filter(|_| !lower.starts_with("if ")).map(rule).collect());
        }
        if pattern!(r"at least one (of the )?(quer|operation|event)").is_match(&lower) {
            let kind = pattern!(r"type (\d)|(first|second|third) type").captures(&lower);
            let number = kind.and_then(|it| {
                it.get(1).map_or_else(
                    || ["", "first", "second", "third"].iter().position(|word| *word == &it[2]),
                    |it| it.as_str().parse().ok(),
                )
            });
            let first =
                self.layout.blocks.last().and_then(|block| Some(block.fields().first()?.name.clone()));
            let counted = ["kind".into()]
                .into_iter()
                .chain(first)
                .filter_map(|name| Some(format!("count({name} = {}) >= 1", number?)));
            any(self, counted.collect());
        }
        if let ([low, high], true) =
            (&names[..], pattern!(r"not (intersect|overlap)|are disjoint|non-?overlapping").is_match(&lower))
        {
            any(self, vec![format!("disjoint({low}, {high})")]);
        }
        if let ([x, y, ..], true) = (&names[..], lower.contains("polygon")) {
            let shapes = if lower.contains("convex") {
                vec![format!("convex({x}, {y})"), format!("convex({y}, {x})")]
            } else {
                Vec::new()
            };
            any(self, shapes.into_iter().chain([format!("polygon({x}, {y})")]).collect());
        }
        gave_rule
    }

    fn about_graph(&mut self, sentence: &str) -> bool {
        let lower = sentence.to_lowercase();
        let is_denied = pattern!(r"\b(no|not|neither|without|never)\b").is_match(&lower);
        let promises = [
            ("tree", pattern!(r"\b(forms?|is|as|given|describes?|represents?|makes?) (a|an|the) (\w+ )?tree").is_match(&lower)),
            ("simple", is_denied && pattern!(r"(multi|parallel|duplicate|repeated)\w*.(edges?|roads?)").is_match(&lower) && lower.contains("loop") || pattern!(r"\bsimple (\w+ )?graph|graph is (\w+ and )?simple").is_match(&lower)),
            ("connected", pattern!(r"(is|are) (\w+ and )?connected\W*($|and)|connected (\w+ )?graph|(reach|get|go|travel|route|path)\b.* (any|every|each) (other|two|pair)").is_match(&lower) && !is_denied),
            ("acyclic", lower.contains("acyclic") || is_denied && pattern!(r"\bcycles?\b").is_match(&lower) && !lower.contains("negative")),
        ];
        let has_no_loops = is_denied && pattern!(r"loops?\b|to itself|with itself").is_match(&lower)
            || pattern!(r"(between|connects?) two (different|distinct)").is_match(&lower);
        let is_once = pattern!(r"at most one (\w+ )?(edge|road|street|flight|route|connection|direct)|no more than one (edge|road)").is_match(&lower) || is_denied && pattern!(r"(multiple|parallel) (edges|roads)").is_match(&lower);
        let Some((ends, _)) = (has_no_loops || is_once || promises.iter().any(|promise| promise.1))
            .then(|| self.edges())
            .flatten()
        else {
            return false;
        };
        let mut rules = Vec::from_iter(
            promises.iter().filter(|promise| promise.1).map(|promise| format!("{}({ends})", promise.0)),
        );
        rules.extend(has_no_loops.then(|| ends.replace(",", " !=")));
        let is_said =
            rules.into_iter().map(|rule| self.propose(rule, sentence)).filter(|&is_kept| is_kept).count() > 0;
        is_once
            && (self.propose(format!("simple({ends})"), sentence)
                || self.propose(format!("distinct({ends})"), sentence))
            || is_said
    }

    /// What only the story tells: that the edges are a tree's, or that a list is a permutation.
    pub fn about_story(&mut self, sections: &Sections) {
        for sentence in sections.story.iter().filter(|sentence| {
            !pattern!(r"(?i)\b(if|whether|task|find|determine|so that|such that|called)\b").is_match(sentence)
        }) {
            self.about_graph(sentence);
        }
        if let Some((ends, _)) = self.edges().filter(|(_, rows)| rows.replace(' ', "").ends_with("-1")) {
            self.propose(format!("tree({ends})"), "there is an edge fewer than there are vertices");
        }
    }

    /// A list is taken for a permutation if the statement speaks of one, and every test has one there.
    pub fn permutations(&mut self, sections: &Sections) {
        let says_permutation = sections.rules().chain(&sections.story).find(|sentence| {
            pattern!(r"(?i)permutation|each (number|integer).* exactly once").is_match(sentence)
        });
        for (field, sentence) in self
            .layout
            .fields()
            .filter(|field| field.count.is_some())
            .filter_map(|field| Some((field, says_permutation?)))
        {
            self.propose(format!("permutation({})", field.name), sentence);
        }
    }
}

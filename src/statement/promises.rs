//! Promises that are made in words: "distinct", "a permutation", "forms a tree".

use super::draft::Drafting;
use super::layout::Field;
use super::mentions::words;
use super::pattern::pattern;
use super::unexpressed::without_proviso;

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
        // "The next n lines give the times in order. Each has an integer t."
        if named.is_empty() && pattern!(r"(next|following) \S+ lines").is_match(sentence) {
            let next = number.map(|number| number + 1);
            named.extend(
                self.layout
                    .fields()
                    .filter(|it| next.is_some() && it.mention.sentence == next)
                    .filter(is_wanted),
            );
        }
        // In "k distinct numbers", k is not what is distinct.
        let is_no_count =
            |field: &&Field| self.layout.fields().all(|other| other.count.as_ref() != Some(&field.name));
        named.retain(is_no_count);
        if named.is_empty() {
            let last = self
                .layout
                .fields()
                .filter(is_wanted)
                .filter(|field| number.is_none() || field.mention.sentence <= number)
                .last();
            named.extend(
                last.into_iter()
                    .flat_map(|field| self.layout.block_of(field).1.fields())
                    .filter(is_wanted)
                    .filter(is_no_count),
            );
        }
        Vec::from_iter(self.layout.fields().filter(|field| named.iter().any(|own| own.name == field.name)))
    }

    /// Returns whether the sentence gave a rule.
    pub fn promises(&mut self, sentence: &str, number: Option<usize>) -> bool {
        let lower = without_proviso(sentence).to_lowercase();
        if pattern!(r"not (necessarily|guaranteed)|\b(may|can|might) (not be|(be|contain|have) (multiple|several|self|loop|dupl|equal|the same))").is_match(&lower) {
            return false;
        }
        let (subjects, mut gave_rule) = (self.subjects(sentence, number), self.about_graph(sentence));
        let is_about_edges = gave_rule && pattern!(r"\bpair\b").is_match(&lower);
        let mut any = |this: &mut Self, rules: Vec<String>| {
            gave_rule |= rules.into_iter().any(|rule| this.propose(rule, sentence))
        };
        let names = Vec::from_iter(subjects.iter().map(|field| field.name.as_str()));
        let is_distinct = pattern!(r"\bdistinct\b|\bunique\b[^ ]*( |$)|(all|pairwise|are|at|have) different|\bno two\b.*(same|equal|coincide|identical)|at most once|no duplicate|\bno\b.*(more than once|twice)|no multiple edges").is_match(&lower)
            && !pattern!(r"(solution|answer|path|route) is unique|unique (solution|answer|path|route)|number of (distinct|different)").is_match(&lower);
        // "All moves are different" names none of a row's values, and so is about the rows.
        let is_of_things = pattern!(r"\b(all|no two|each|every)\b( the)? [a-z]{3,}").is_match(&lower)
            && !pattern!(r"number|integer|value|element|times|days|_").is_match(&lower);
        let is_of_rows = subjects.len() > 1
            && subjects[0].count.is_none()
            && (is_of_things
                || pattern!(
                    r"points?|corners|vertices|pairs?|coordinates|positions?|locations?|cells?|edges?|segments?|\(\w+, ?\w+\)"
                )
                .is_match(&lower));
        let is_within_row = subjects.len() == 2
            && subjects[0].count.is_none()
            && pattern!(r"(two|pair of) (distinct|different)").is_match(&lower);
        let singles = words(sentence)
            .flat_map(|word| self.fields_for(&word))
            .filter(|field| !self.layout.is_repeated(field));
        let singles = Vec::from_iter(singles.filter(|_| {
            pattern!(r"^[\w, ]+( and|,) \w+ are (all |pairwise )?(\w+ and )?(distinct|different)")
                .is_match(sentence)
        }));
        for (at, field) in singles.iter().enumerate() {
            singles[..at]
                .iter()
                .for_each(|other| any(self, vec![format!("{} != {}", other.name, field.name)]));
        }
        let is_distinct = is_distinct && !is_about_edges && !is_within_row && singles.len() < 2;
        let pair = |letter: char| {
            Vec::from_iter(
                self.layout
                    .fields()
                    .filter(|it| it.count.is_none() && it.name.starts_with(letter))
                    .filter(|it| !self.layout.is_repeated(it) || it.name.ends_with(['1', '2']))
                    .map(|it| &it.name),
            )
        };
        let are_apart =
            pattern!(r"not coincide|(points|cells|positions) are (different|distinct)|(are|two) (different|distinct) (points|cells)")
                .is_match(&lower);
        if let ([x1, x2], [y1, y2], true) = (&pair('x')[..], &pair('y')[..], are_apart) {
            any(self, vec![format!("{x1} != {x2} or {y1} != {y2}")]);
        } else if let ([a, b], true) = (
            &names[..],
            is_distinct && pattern!(r"\ball \w+ and \w+ times|\b2 ?\*? ?n\b|endpoints").is_match(&lower),
        ) {
            any(self, vec![format!("distinct({b})")]);
            any(self, vec![format!("distinct({a})")]);
            any(self, vec![format!("{a} not in {b}")]);
        } else if is_within_row {
            any(self, vec![names.join(" != ")]);
        } else if is_distinct && is_of_rows {
            let names = Vec::from_iter(
                subjects
                    .iter()
                    .filter(|it| !self.is_string(it) || !lower.contains("position"))
                    .map(|it| it.name.as_str()),
            );
            // A point or an edge may have a weight after it.
            any(
                self,
                vec![format!(
                    "distinct({})",
                    names[..if names.len() == 3 && !names[2].starts_with(['y', 'z']) {
                        2
                    } else {
                        names.len()
                    }]
                        .join(", ")
                )],
            );
        }
        for (field, name) in subjects.iter().zip(&names) {
            if pattern!(r"permutation|(all|each|every) (number|integer).* exactly (once|one time)|numbers 1 ?(\.\.\.|to) ?n in some order")
                .is_match(&lower)
            {
                any(self, vec![format!("permutation({name})"), format!("permutation({name} + 1)")]);
            } else if is_distinct
                && !is_of_rows
                && (subjects.len() == 1 || field.count.is_some() || field.name == names[0])
            {
                let is_matrix = field.count.is_some() && self.layout.block_of(field).1.rows.is_some();
                any(
                    self,
                    Vec::from_iter((is_matrix && is_of_things).then(|| format!("distinct_rows({name})"))),
                );
                any(self, vec![format!("distinct({name})")]);
            }
            let orders: &[&str] = match pattern!(
                r"non-?(de|in)creasing|(in|de)creas(ing|e\b)|(a|de)scending|\bsorted\b|chronological"
            )
            .find(&lower)
            .map(|found| found.as_str())
            {
                Some("non-decreasing" | "nondecreasing") => &["sorted"],
                Some("non-increasing" | "nonincreasing") => &["reverse_sorted"],
                Some("increasing" | "increase") => &["increasing", "sorted"],
                Some("decreasing" | "decrease") => &["decreasing", "reverse_sorted"],
                Some(_) => &["sorted", "reverse_sorted"],
                None => &[],
            };
            any(
                self,
                orders
                    .iter()
                    .filter(|_| {
                        field.name == names[0]
                            && !pattern!(r"(in|de)crease\b.*\bby\b|\bto (in|de)crease").is_match(&lower)
                    })
                    .map(|order| format!("{order}({name})"))
                    .collect(),
            );
        }
        for field in &subjects {
            self.about_values(field, sentence).into_iter().for_each(|rule| any(self, vec![rule]));
        }
        if pattern!(r"(lower|bottom).left.*(upper|top).right|positive area").is_match(&lower) {
            for formula in ["x_1 < x_2", "y_1 < y_2"] {
                self.translations(formula, None).into_iter().flatten().for_each(|rule| any(self, vec![rule]));
            }
        }
        if let Some(found) = pattern!(r"\b([A-Za-z]) or ([A-Za-z]) (?:is )?even\b").captures(sentence) {
            let rules = self.translations(&format!("{} * {} % 2 = 0", &found[1], &found[2]), number);
            any(self, rules.unwrap_or_default());
        }
        if pattern!(r"are (all )?(primes|prime numbers)\b").is_match(sentence) {
            let named = Vec::from_iter(words(sentence).flat_map(|word| self.fields_for(&word)));
            named.iter().for_each(|field| any(self, vec![format!("prime({})", field.name)]));
        }
        for field in self.layout.fields() {
            let rules = if self.is_string(field) { self.about_letters(field, sentence) } else { Vec::new() };
            rules.into_iter().for_each(|rule| any(self, vec![rule]));
        }
        for found in pattern!(r"\b([A-Za-z]\w*) is (not )?(?:a multiple of|divisible by) (\w+)\b")
            .captures_iter(sentence)
            .filter(|_| !lower.contains("if "))
        {
            let rules = self.translations(
                &format!(
                    "{} % {} {}= 0",
                    &found[1],
                    &found[3],
                    if found.get(2).is_some() { "!" } else { "" }
                ),
                number,
            );
            any(self, rules.unwrap_or_default());
        }
        for found in pattern!(r"(\|\w+\||\b[A-Za-z]\w*) is (?:always |an? |guaranteed to be )*(even|odd|prime|power of (?:two|2))\b|\b(even|odd|prime) (?:positive )?(?:integer|number) ([A-Za-z]\w*)\b").captures_iter(sentence) {
            let (name, kind) = found.get(1).zip(found.get(2)).or(found.get(4).zip(found.get(3))).map_or(("", ""), |(name, kind)| (name.as_str(), kind.as_str()));
            let rule = |name: &String| match kind {
                "even" | "odd" => format!("{name} % 2 = {}", u8::from(kind == "odd")),
                "prime" => format!("prime({name})"),
                _ => format!("power_of_two({name})"),
            };
            any(self, self.translations(name, number).iter().flatten().filter(|_| !lower.starts_with("if ")).map(rule).collect());
        }

        if let ([low, high], true) =
            (&names[..], pattern!(r"not (intersect|overlap)|no two \w+ (intersect|overlap|share an? (point|position|plot|cell|day))|are disjoint|non-?overlapping").is_match(&lower))
        {
            any(self, vec![format!("disjoint({low}, {high})")]);
        }
        if let Some((found, name)) =
            pattern!(r"exactly (\w) (zero|one)(e?s| element)").captures(sentence).zip(names.first())
        {
            any(self, vec![format!("count({name} = {}) = {}", u8::from(&found[2] == "one"), &found[1])]);
        }
        let has_positive =
            pattern!(r"at least one\b.* (non-?zero|positive|(greater|larger|more) than (zero|0\b))");
        if let ([name], true) = (&names[..], has_positive.is_match(&lower)) {
            any(self, vec![format!("max({name}) > 0")]);
        }
        if let ([x, y, ..], true) = (&names[..], pattern!(r"no three.*(line|collinear)").is_match(&lower)) {
            any(self, vec![format!("no_three_in_line({x}, {y})")]);
        }
        if let ([x, y, ..], true) = (&names[..], lower.contains("polygon")) {
            let shapes = if lower.contains("convex") {
                vec![format!("convex({x}, {y})"), format!("convex({y}, {x})")]
            } else {
                Vec::new()
            };
            any(self, shapes.into_iter().chain([format!("polygon({x}, {y})")]).collect());
        }
        // A promise about two lists is not said by a rule on one of them.
        let lists = Vec::from_iter(self.layout.fields().filter(|it| {
            it.count.is_some()
                && pattern!(r"\b(\w) and (\w)\b")
                    .captures(sentence)
                    .is_some_and(|two| two[1] == it.name || two[2] == it.name)
        }));
        let is_partly_said = is_distinct
            && lists.len() == 2
            && (lower.contains("in total")
                || lists
                    .iter()
                    .any(|it| self.rules.iter().all(|rule| rule.0 != format!("distinct({})", it.name))));
        self.about_queries(sentence) || gave_rule && !is_partly_said
    }

    /// The rules that a sentence may mean for a list or a matrix of numbers.
    fn about_values(&self, field: &Field, sentence: &str) -> Vec<String> {
        let (name, mut rules) = (&field.name, Vec::new());
        let says = |words: &regex_lite::Regex| words.is_match(sentence);
        rules.extend(
            says(pattern!(r"(?i)not all .*(equal|the same)")).then(|| format!("different({name}) > 1")),
        );
        let most =
            pattern!(r"distinct and (?:at most|no (?:more|greater) than) ([A-Za-z])\b").captures(sentence);
        let is_first = self.layout.block_of(field).1.fields()[0].name == *name;
        rules.extend(most.filter(|_| is_first).map(|found| format!("{name} <= {}", &found[1])));
        let rows = self.layout.block_of(field).1.rows.as_ref();
        if let Some(size) = field.count.as_ref().filter(|&count| Some(count) == rows) {
            rules.extend(
                says(pattern!(r"\bsymmetric|_(ij|\{i, ?j\}) ?= ?\w+_\{j,? ?i\}"))
                    .then(|| format!("symmetric({name})")),
            );
            if says(pattern!(r"diagonal.*\b(zero|0\b)|_\{i,? ?i\} ?= ?0")) {
                let off_diagonal = format!("(index({name} per {size}) - 1) % ({size} + 1)");
                rules.extend([
                    format!("{name} = 0 if {off_diagonal} = 0"),
                    format!("{name} > 0 if {off_diagonal} > 0"),
                ]);
            }
        }
        rules
    }

    /// A list is taken for a permutation if the statement speaks of one, and every test has one there.
    pub fn permutations(&mut self) {
        let says_permutation = self.sections.rules_and_story().find(|sentence| {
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

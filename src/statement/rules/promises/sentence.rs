//! Promises that are made in words: "distinct", "a permutation", "forms a tree".

use crate::statement::layout::parts::{Field, Lines};
use crate::statement::pattern::pattern;
use crate::statement::rules::draft::{Candidates, Drafting, Promise};
use crate::statement::rules::kinds::stated_length;
use crate::statement::rules::unexpressed::without_proviso;
use crate::statement::text::written::words;

impl Drafting<'_> {
    /// Returns whether the sentence gave a rule.
    pub fn promises(&mut self, sentence: &str, number: Option<usize>) -> bool {
        let lower = without_proviso(sentence).to_lowercase();
        let is_permission = pattern!(
            r"not (necessarily|guaranteed)"
            r"|n[o']t have to be"
            r"|\b(may|can|might) (not be|(be|contain|have) (multiple|several|self|loop|dupl|equal|the same))"
        );
        if is_permission.is_match(&lower) {
            return false;
        }
        let promise = Promise { sentence, lower, number, subjects: self.subjects(sentence, number) };
        let mut gave_rule = self.about_graph(sentence);
        let distinctness = self.distinctness(&promise, gave_rule);
        let mut meanings = self.about_rows(&promise, distinctness);
        for field in &promise.subjects {
            meanings.extend(self.about_list(field, &promise, distinctness));
            let is_query = matches!(self.layout.block_of(field).1.lines, Lines::OneOf(_));
            let is_named = words(sentence).any(|word| word.base == field.name && word.base != "i");
            meanings.extend((is_named || !is_query).then(|| order_of(field, &promise)));
        }
        let strings = self.layout.fields().filter(|field| self.is_string(field));
        let values = promise.subjects.iter().flat_map(|field| self.about_values(field, sentence));
        let letters = strings.flat_map(|field| self.about_letters(field, sentence));
        meanings.extend(values.chain(letters).map(|rule| vec![rule]));
        // "Edges from one u come in the order of increasing v."
        if let ([first, second], true) =
            (&promise.names()[..], promise.says(pattern!(r"^if .*order of (increasing|non-decreasing)")))
        {
            meanings.push(vec![format!("sorted({first}, {second})")]);
        }
        meanings.extend(self.about_arithmetic(&promise));
        meanings.extend(self.about_geometry(&promise));
        meanings.extend(self.about_counts(&promise));
        meanings.extend(self.about_lengths(&promise));
        for candidates in meanings {
            gave_rule |= candidates.into_iter().any(|rule| self.propose(rule, sentence));
        }
        self.about_queries(sentence) || gave_rule && !self.is_partly_said(&promise, distinctness)
    }

    /// "The strings have the same length."
    fn about_lengths(&self, promise: &Promise) -> Vec<Candidates> {
        let are_equal = promise.says(pattern!(
            r"(same|equal) length|lengths?\b.* (is|are) (equal\W*$|(the )?same)|lengths\b.* are equal"
        ));
        let strings = Vec::from_iter(self.layout.fields().filter(|it| are_equal && self.is_string(it)));
        let (lists, singles): (Vec<&Field>, Vec<_>) =
            strings.iter().partition(|it| self.layout.is_repeated(it));
        let in_list = lists.iter().map(|it| format!("len({0}) = prev(len({0}))", it.name));
        let in_pair = singles.windows(2).map(|two| format!("len({}) = len({})", two[0].name, two[1].name));
        let stated = self.layout.fields().filter(|it| self.is_string(it)).filter_map(|it| {
            let length = self.translations(&stated_length(it, promise.sentence)?, None)?.pop()?;
            let own = format!("len({})", it.name);
            (!length.contains(&own)).then(|| format!("{own} = {length}"))
        });
        in_list.chain(in_pair).chain(stated).map(|rule| vec![rule]).collect()
    }

    fn about_geometry(&self, promise: &Promise) -> Vec<Candidates> {
        let mut meanings = Vec::new();
        if promise.says(pattern!(r"(lower|bottom).left.*(upper|top).right|positive area")) {
            let rules = ["x_1 < x_2", "y_1 < y_2"].into_iter().filter_map(|it| self.translations(it, None));
            meanings.extend(rules.flatten().map(|rule| vec![rule]));
        }
        if promise.says(pattern!(
            r"three points (are|do) not (lie )?(on (the same|one|a) (straight )?line|collinear)|non-degenerate triangle"
        )) {
            let rule = "(x_2 - x_1) * (y_3 - y_1) != (x_3 - x_1) * (y_2 - y_1)";
            meanings.extend(self.translations(rule, None));
        }
        let [x, y, ref others @ ..] = promise.names()[..] else { return meanings };
        // The rows list the squares that are taken.
        let are_free =
            pattern!(r"\) ((is|are) (not (blocked|occupied)|empty|free)\b|does(n't| not) contain)");
        let plain = promise.sentence.replace("the origin", "(0, 0)");
        if others.is_empty() && promise.says(are_free) || promise.says(pattern!(r"\bno\b.* at the origin")) {
            for found in pattern!(r"\((\d|[A-Znm]), ?(\d|[A-Znm])\)").captures_iter(&plain) {
                meanings.push(vec![format!("{x} != {} or {y} != {}", &found[1], &found[2])]);
            }
        }
        let are_disjoint = pattern!(
            r"n[o']t (intersect|overlap)|no two \w+ (intersect|overlap|share an? (point|position|plot|cell|day))"
            r"|no two (distinct )?(segments|intervals) have (a )?common|are disjoint|non-?overlapping"
        );
        if others.is_empty() && promise.says(are_disjoint) {
            meanings.push(vec![format!("disjoint({x}, {y})")]);
        }
        if promise.says(pattern!(r"\bno\b.* same (point|cell|position) (with|as) the")) {
            meanings.push(vec![format!("{x} != {x}0 or {y} != {y}0")]);
        }
        if promise.says(pattern!(r"no three.*(line|collinear)")) {
            meanings.push(vec![format!("no_three_in_line({x}, {y})")]);
        }
        if promise.lower.contains("polygon") && !promise.says(pattern!("(in|out)side")) {
            let convex = pattern!(r"(?:^|[^n] |[^o]n )convex polygon|polygon is (strictly )?convex");
            let is_convex = promise.lower.contains("convex")
                || self.sections.rules_and_story().any(|it| convex.is_match(it));
            let forms = [
                format!("convex({x}, {y})"),
                format!("convex({y}, {x})"),
                format!("bends_one_way({x}, {y})"),
            ];
            meanings.push(vec![format!("polygon({x}, {y})")]);
            meanings.extend(is_convex.then(|| forms.into()));
        }
        meanings
    }

    /// The rules that a sentence may mean for a list or a matrix of numbers.
    fn about_values(&self, field: &Field, sentence: &str) -> Vec<String> {
        let (name, mut rules) = (&field.name, Vec::new());
        let says = |words: &regex_lite::Regex| words.is_match(sentence);
        rules.extend(
            says(pattern!(r"(?i)not all .*(equal|the same)|at least one .*pair.*\w_[ij] ?!= ?\w_[jk]"))
                .then(|| format!("different({name}) > 1")),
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
                let positive =
                    pattern!(r"(1 ?<=|0 ?<) ?\w_(ij|\{i)|_(ij|\{i, ?j\}) ?> ?0|positive|between 1 and");
                let is_positive = self.sections.rules().any(|it| positive.is_match(it));
                rules.push(format!("{name} = 0 if {off_diagonal} = 0"));
                rules.extend(is_positive.then(|| format!("{name} > 0 if {off_diagonal} > 0")));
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

fn order_of(field: &Field, promise: &Promise) -> Candidates {
    let order =
        pattern!(r"non-?(de|in)creasing|(in|de)creas(ing|e\b)|(a|de)scending|\bsorted\b|chronological");
    let is_change = promise.says(pattern!(r"(in|de)crease\b.*\bby\b|\bto (in|de)crease"));
    let is_of_each =
        field.count.is_some() && promise.says(pattern!(r"are (each|both) |\bboth (arrays|sequences|lists)"));
    let functions: &[&str] = match order.find(&promise.lower).map(|found| found.as_str()) {
        _ if is_change || field.name != promise.subjects[0].name && !is_of_each => &[],
        Some("non-decreasing" | "nondecreasing") => &["sorted"],
        Some("non-increasing" | "nonincreasing") => &["reverse_sorted"],
        Some("increasing" | "increase") => &["increasing", "sorted"],
        Some("decreasing" | "decrease") => &["decreasing", "reverse_sorted"],
        Some(_) => &["sorted", "reverse_sorted"],
        None => &[],
    };
    functions.iter().map(|function| format!("{function}({})", field.name)).collect()
}

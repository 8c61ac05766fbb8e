//! Promises that are made in words: "distinct", "a permutation", "forms a tree".

use super::draft::{Candidates, Drafting, Promise};
use super::kinds::stated_length;
use super::layout::Field;
use super::pattern::{pattern, rewritten};
use super::unexpressed::without_proviso;
use super::written::words;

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
        // "The positions are unique" is about the list that was brought in with that word.
        if let Some(found) =
            pattern!(r"(?i)\b(?:the|all) ([a-z]{4,})s are\b").captures(sentence).filter(|_| named.is_empty())
        {
            let has_word = |it: &&Field| self.is_brought_with(it, |own| own.contains(&found[1]));
            named.extend(self.layout.fields().filter(|it| it.count.is_some()).filter(has_word));
        }
        if pattern!(r"(?i)\b(each|all|both) (of )?(the )?(\w+ )?(sequences|arrays|lists)\b")
            .is_match(sentence)
        {
            named.extend(self.layout.fields().filter(|it| it.count.is_some()));
        }
        if named.is_empty() {
            let earlier = Vec::from_iter(
                self.layout
                    .fields()
                    .filter(|it| is_wanted(it) && (number.is_none() || it.mention.sentence <= number)),
            );
            // The names of queries have no sentence. They come with the first that speaks of further lines.
            let since = earlier.iter().filter_map(|it| it.mention.sentence).max().zip(number);
            let has_gone_on = since.is_none_or(|(last, number)| {
                self.sections.input[last + 1..=number].iter().any(|it| pattern!(r"\blines?\b").is_match(it))
            });
            let last = earlier.into_iter().rfind(|it| has_gone_on || it.mention.sentence.is_some());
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
        let is_permission = pattern!(
            r"not (necessarily|guaranteed)"
            r"|n[o']t have to be|\b(may|can|might) (not be|(be|contain|have) (multiple|several|self|loop|dupl|equal|the same))"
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
            meanings.push(order_of(field, &promise));
        }
        let strings = self.layout.fields().filter(|field| self.is_string(field));
        let values = promise.subjects.iter().flat_map(|field| self.about_values(field, sentence));
        let letters = strings.flat_map(|field| self.about_letters(field, sentence));
        meanings.extend(values.chain(letters).map(|rule| vec![rule]));
        meanings.extend(self.about_arithmetic(&promise));
        meanings.extend(self.about_geometry(&promise));
        meanings.extend(self.about_counts(&promise));
        meanings.extend(self.about_lengths(&promise));
        for candidates in meanings {
            gave_rule |= candidates.into_iter().any(|rule| self.propose(rule, sentence));
        }
        self.about_queries(sentence) || gave_rule && !self.is_partly_said(&promise, distinctness)
    }

    /// "n is even", "k is divisible by 3".
    fn about_arithmetic(&self, Promise { sentence, lower, number, .. }: &Promise) -> Vec<Candidates> {
        let translated = |formula: &str| self.translations(formula, *number).unwrap_or_default();
        let mut meanings = Vec::new();
        if let Some(found) = pattern!(r"\b([A-Za-z]) or ([A-Za-z]) (?:is )?even\b").captures(sentence) {
            meanings.push(translated(&format!("{} * {} % 2 = 0", &found[1], &found[2])));
        }
        if pattern!(r"are (all )?(primes|prime numbers)\b").is_match(sentence) {
            let named = words(sentence).flat_map(|word| self.fields_for(&word));
            meanings.extend(named.map(|field| vec![format!("prime({})", field.name)]));
        }
        if let Some(found) = pattern!(r"\b(\w) ?= ?2\^[a-z] for some").captures(sentence) {
            meanings.push(translated(&found[1]).iter().map(|name| format!("power_of_two({name})")).collect());
        }
        let all = Vec::from_iter(self.layout.fields().map(|field| &field.name));
        if let ([a, b], true) = (&all[..], lower.contains("is irreducible")) {
            meanings.push(vec![format!("gcd({a}, {b}) = 1")]);
        }
        let coprime = pattern!(
            r"\b((?:\w, )*\w+),? and (\w+) are (?:always |pairwise )?(?:co-?prime|(?:relatively|mutually) prime)"
        );
        if let Some(found) = coprime.captures(sentence) {
            let names = Vec::from_iter(found[1].split(", ").chain([&found[2]]));
            for (at, name) in names.iter().enumerate() {
                meanings
                    .extend(names[..at].iter().map(|other| translated(&format!("gcd({other}, {name}) = 1"))));
            }
        }
        if let Some(found) = pattern!(r"\b(\w+ ?= ?-?\d+) for at least one i\b").captures(sentence) {
            meanings.push(translated(&found[1]).iter().map(|it| format!("count({it}) >= 1")).collect());
        }
        let sentence = &one_name_each(sentence);
        let multiple = pattern!(r"\b([A-Za-z]\w*) is (not )?(?:a multiple of|divisible by) (\w+)\b");
        for found in multiple.captures_iter(sentence).filter(|_| !lower.contains("if ")) {
            let sign = if found.get(2).is_some() { "!=" } else { "=" };
            meanings.push(translated(&format!("{} % {} {sign} 0", &found[1], &found[3])));
        }
        let kind_of_number = pattern!(
            r"(\|\w+\||\b[A-Za-z]\w*(?: ?[-+*] ?\w+)*) is (?:always |an? |guaranteed to be |nonnegative integer )*"
            r"(even|odd|prime|power of (?:two|2))\b"
            r"|\b(even|odd|prime) (?:positive )?(?:integer|number) ([A-Za-z]\w*)\b"
        );
        for found in kind_of_number.captures_iter(sentence).filter(|_| !lower.starts_with("if ")) {
            let (name, kind) =
                if found.get(1).is_some() { (&found[1], &found[2]) } else { (&found[4], &found[3]) };
            let rule = |name: String| match kind {
                "even" | "odd" if name.contains(['-', '+']) => {
                    format!("({name}) % 2 = {}", u8::from(kind == "odd"))
                }
                "even" | "odd" => format!("{name} % 2 = {}", u8::from(kind == "odd")),
                "prime" => format!("prime({name})"),
                _ => format!("power_of_two({name})"),
            };
            meanings.push(translated(name).into_iter().map(rule).collect());
        }
        meanings
    }

    /// "The strings have the same length."
    fn about_lengths(&self, promise: &Promise) -> Vec<Candidates> {
        let are_equal = promise.says(pattern!(r"(same|equal) length|lengths\b.* are (equal|the same)"));
        let strings = Vec::from_iter(self.layout.fields().filter(|it| are_equal && self.is_string(it)));
        let (lists, singles): (Vec<&Field>, Vec<_>) =
            strings.iter().partition(|it| self.layout.is_repeated(it));
        let in_list = lists.iter().map(|it| format!("len({0}) = prev(len({0}))", it.name));
        let in_pair = singles.windows(2).map(|two| format!("len({}) = len({})", two[0].name, two[1].name));
        let stated = self.layout.fields().filter(|it| self.is_string(it)).filter_map(|it| {
            let length = self.translations(&stated_length(it, promise.sentence)?, None)?.pop()?;
            Some(format!("len({}) = {length}", it.name))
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
            r"three points (are|do) not (lie )?(on (the same|one|a) (straight )?line|collinear)"
        )) {
            let rule = "(x_2 - x_1) * (y_3 - y_1) != (x_3 - x_1) * (y_2 - y_1)";
            meanings.extend(self.translations(rule, None));
        }
        let [x, y, ref others @ ..] = promise.names()[..] else { return meanings };
        // The rows list the squares that are taken.
        let are_free = pattern!(r"\) (is|are) (not (blocked|occupied)|empty|free)\b");
        let plain = promise.sentence.replace("the origin", "(0, 0)");
        if others.is_empty() && promise.says(are_free) || promise.says(pattern!(r"\bno\b.* at the origin")) {
            for found in pattern!(r"\((\d|[A-Znm]), ?(\d|[A-Znm])\)").captures_iter(&plain) {
                meanings.push(vec![format!("{x} != {} or {y} != {}", &found[1], &found[2])]);
            }
        }
        let are_disjoint = pattern!(
            r"n[o']t (intersect|overlap)|no two \w+ (intersect|overlap|share an? (point|position|plot|cell|day))"
            r"|are disjoint|non-?overlapping"
        );
        if others.is_empty() && promise.says(are_disjoint) {
            meanings.push(vec![format!("disjoint({x}, {y})")]);
        }
        if promise.says(pattern!(r"no three.*(line|collinear)")) {
            meanings.push(vec![format!("no_three_in_line({x}, {y})")]);
        }
        if promise.lower.contains("polygon") {
            let convex = [format!("convex({x}, {y})"), format!("convex({y}, {x})")];
            let convex = convex.into_iter().filter(|_| promise.lower.contains("convex"));
            meanings.push(convex.chain([format!("polygon({x}, {y})")]).collect());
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

/// "l and r are odd" as "l is odd; r is odd".
fn one_name_each(sentence: &str) -> String {
    rewritten!(
        sentence,
        r"\b([A-Za-z](?:_\w)?) divides ([A-Za-z](?:_\w)?)\b" => "$2 is divisible by $1",
        r"\b([A-Za-z](?:_\w)?) and ([A-Za-z](?:_\w)?) are (?:both |all )?(even|odd|divisible by \w+)" => "$1 is $3; $2 is $3",
        r"\b([A-Za-z](?:_\w)?) and ([A-Za-z](?:_\w)?) are (?:both )?multiples (of \w+)" => "$1 is a multiple $3; $2 is a multiple $3",
    )
}

fn order_of(field: &Field, promise: &Promise) -> Candidates {
    let order =
        pattern!(r"non-?(de|in)creasing|(in|de)creas(ing|e\b)|(a|de)scending|\bsorted\b|chronological");
    let is_change = promise.says(pattern!(r"(in|de)crease\b.*\bby\b|\bto (in|de)crease"));
    let functions: &[&str] = match order.find(&promise.lower).map(|found| found.as_str()) {
        _ if is_change || field.name != promise.subjects[0].name => &[],
        Some("non-decreasing" | "nondecreasing") => &["sorted"],
        Some("non-increasing" | "nonincreasing") => &["reverse_sorted"],
        Some("increasing" | "increase") => &["increasing", "sorted"],
        Some("decreasing" | "decrease") => &["decreasing", "reverse_sorted"],
        Some(_) => &["sorted", "reverse_sorted"],
        None => &[],
    };
    functions.iter().map(|function| format!("{function}({})", field.name)).collect()
}

impl Drafting<'_> {
    /// "Exactly k ones", "at least one is positive".
    fn about_counts(&self, promise: &Promise) -> Vec<Candidates> {
        let (names, mut meanings) = (promise.names(), Vec::new());
        let exactly = pattern!(r"exactly (\w) (zero|one)(e?s| element)").captures(promise.sentence);
        if let Some((found, name)) = exactly.zip(names.first()) {
            meanings.push(vec![format!("count({name} = {}) = {}", u8::from(&found[2] == "one"), &found[1])]);
        }
        let has_positive = pattern!(
            r"at least one\b.* (non-?zero|positive|(greater|larger|more) than (zero|0\b)|non-?empty)"
        );
        if let ([name], true) = (&names[..], promise.says(has_positive)) {
            meanings.push(vec![format!("max({name}) > 0")]);
        }
        let one = pattern!(r"(at least|exactly) one [\w ]{1,20} (?:equals|is equal to|is) (-?\d+)\.?$");
        if let ([name], Some(found)) = (&names[..], one.captures(&promise.lower)) {
            let sign = if &found[1] == "exactly" { "=" } else { ">=" };
            meanings.push(vec![format!("count({name} = {}) {sign} 1", &found[2])]);
        }
        let covering = pattern!(
            r"(?i)\b(?:each|every) \w+ (?:between 1 and|from 1 to) (\w)\b.* at least (?:one|once)\b"
        );
        if let ([name], Some(found)) = (&names[..], covering.captures(promise.sentence)) {
            meanings.push(vec![format!("different({name}) = {}", &found[1])]);
        }
        let copies = pattern!(
            r"(?:appears?|occurs?)(?: in [\w ]{1,15})? (exactly|at most|no more than) (twice|(?:two|three|\d+|[A-Za-z]) times)"
        );
        if let ([name], Some(found)) = (&names[..], copies.captures(promise.sentence)) {
            let sign = if &found[1] == "exactly" { "=" } else { "<=" };
            let times = rewritten!(&found[2], "twice|two" => "2", "three" => "3", " times" => "");
            meanings.push(vec![format!("copies({name}) {sign} {times}")]);
        }
        if let ([a, b], true) = (&names[..], promise.says(pattern!(r"\bsums of .* are equal"))) {
            meanings.push(vec![format!("sum({a}) = sum({b})")]);
        }
        let most =
            pattern!(r"(?:at most|no more than) (\d+) (?:distinct|different)").captures(&promise.lower);
        if let ([name], Some(found)) = (&names[..], most) {
            meanings.push(vec![format!("different({name}) <= {}", &found[1])]);
        }
        let is_of_each_row = promise.says(pattern!(r"\b(each|every|any) (row|line|i\b)"));
        if let ([matrix], false) = (&promise.subjects[..], is_of_each_row) {
            meanings.iter_mut().flatten().for_each(|rule| *rule += &self.per_table(matrix));
        }
        meanings
    }
}

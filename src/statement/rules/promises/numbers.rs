//! Promises about numbers: that one is even or prime, or how many of a list have some value.

use crate::statement::pattern::{pattern, rewritten};
use crate::statement::rules::draft::{Candidates, Drafting, Promise};
use crate::statement::text::written::words;

/// "l and r are odd" as "l is odd; r is odd".
fn one_name_each(sentence: &str) -> String {
    rewritten!(
        sentence,
        r" ?\(\d ?<= ?[ijk] ?<= ?\w\)" => "",
        r"\b(\w+) is divisible by both (\w) and (\w)\b" => "$1 is divisible by $2; $1 is divisible by $3",
        r"\btwo (even|odd|prime) (?:integers|numbers) (\w+) and (\w+)" => "$2 is $1; $3 is $1",
        r"\b([A-Za-z]), ?([A-Za-z]) ?<=[^,]*, both (?:are )?(even|odd)" => "$1 is $3; $2 is $3",
        r"\b([A-Za-z]) (?:—|-+) is (even|odd)" => "$1 is $2",
        r"\b([A-Za-z](?:_\w)?) ?= ?2\^\w for some" => "$1 is a power of two",
        r"\b([A-Za-z](?:_\w)?(?: ?[-+] ?\w+)*) is of (?:the )?form 2\^\w" => "$1 is a power of two",
        r"\b(\w)(?:, which)? is (?:co-?prime|relatively prime) (?:to|with) (\w+)" => "$1 and $2 are coprime",
        r"\b(\w) ?/ ?(\w) is an irreducible" => "$1 and $2 are coprime",
        r" are (integer )?powers of " => " is a power of ",
        r"\b([A-Za-z](?:_\w)?) divides ([A-Za-z](?:_\w)?)\b" => "$2 is divisible by $1",
        r"\b([A-Za-z](?:_\w)?) and ([A-Za-z](?:_\w)?) are "
        r"(?:both |all )?(even|odd|divisible by \w+)" => "$1 is $3; $2 is $3",
        r"\b([A-Za-z](?:_\w)?) and ([A-Za-z](?:_\w)?) are "
        r"(?:both |all )?multiples (of \w+)" => "$1 is a multiple $3; $2 is a multiple $3",
    )
}

impl Drafting<'_> {
    /// "n is even", "k is divisible by 3".
    pub fn about_arithmetic(&self, Promise { sentence, lower, number, .. }: &Promise) -> Vec<Candidates> {
        let translated = |formula: &str| self.translations(formula, *number).unwrap_or_default();
        let mut meanings = Vec::new();
        if let Some(found) = pattern!(r"\b([A-Za-z]) or ([A-Za-z]) (?:is )?even\b").captures(sentence) {
            meanings.push(translated(&format!("{} * {} % 2 = 0", &found[1], &found[2])));
        }
        if pattern!(r"are (all )?(primes|prime numbers)\b|\b[a-z] (space.separated )?prime numbers")
            .is_match(sentence)
        {
            let named = words(sentence).flat_map(|word| self.fields_for(&word));
            let named = named.filter(|field| !self.layout.counts_with(&field.name));
            meanings.extend(named.map(|field| vec![format!("prime({})", field.name)]));
        }
        let all = Vec::from_iter(self.layout.fields().map(|field| &field.name));
        if let ([a, b], true) = (&all[..], lower.contains("is irreducible")) {
            meanings.push(vec![format!("gcd({a}, {b}) = 1")]);
        }
        let sentence = &one_name_each(sentence);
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
        let multiple = pattern!(r"\b([A-Za-z]\w*) is (not )?(?:a multiple of|divisible by) (\w+)\b");
        for found in multiple.captures_iter(sentence).filter(|_| !lower.contains("if ")) {
            let sign = if found.get(2).is_some() { "!=" } else { "=" };
            meanings.push(translated(&format!("{} % {} {sign} 0", &found[1], &found[3])));
        }
        let kind_of_number = pattern!(
            r"(\|\w+\||\b[A-Za-z]\w*(?: ?[-+*] ?\w+)*) is (?:always |an? |guaranteed to be |nonnegative integer )*"
            r"(even|odd|prime|composite|power of (?:two|2))\b"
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
                "composite" => format!("not prime({name})"),
                _ => format!("power_of_two({name})"),
            };
            meanings.push(translated(name).into_iter().map(rule).collect());
        }
        meanings
    }

    /// "Exactly k ones", "at least one is positive".
    pub fn about_counts(&self, promise: &Promise) -> Vec<Candidates> {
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
            r"(?i)\b(?:each|every|all) \w+ (?:between 1 and|from 1 to) (\w)\b.* (?:at least (?:one|once)\b|there is an index)"
            r"|(?:at least one \w+ of each of the|each of the integers 1, ?\.\.\. ?,) ?(\w) (?:appears|\w+s\b)"
        );
        if let ([name], Some(found)) = (&names[..], covering.captures(promise.sentence)) {
            meanings.push(vec![format!(
                "different({name}) = {}",
                found.get(1).or(found.get(2)).map_or("", |it| it.as_str())
            )]);
        }
        let copies = pattern!(
            r"(?:appears?|occurs?)(?: in [\w ]{1,15})? (exactly|at most|no more than) "
            r"(twice|(?:two|three|\d+|[A-Za-z]) times)"
        );
        if let ([name], Some(found)) = (&names[..], copies.captures(promise.sentence)) {
            let sign = if &found[1] == "exactly" { "=" } else { "<=" };
            let times = rewritten!(&found[2], "twice|two" => "2", "three" => "3", " times" => "");
            meanings.push(vec![format!("copies({name}) {sign} {times}")]);
        }
        let each = pattern!(r"exactly (\d+) occurrences of (?:all|each|every)").captures(&promise.lower);
        if let ([name], Some(found)) = (&names[..], each) {
            meanings.push(vec![format!("copies({name}) = {}", &found[1])]);
        }
        if let ([a, b], true) = (&names[..], promise.says(pattern!(r"\bsums of .* are equal"))) {
            meanings.push(vec![format!("sum({a}) = sum({b})")]);
        }
        let most =
            pattern!(r"(?:at most|no more than) (\d+) (?:distinct|different)").captures(&promise.lower);
        if let ([name], Some(found)) = (&names[..], most) {
            meanings.push(vec![format!("different({name}) <= {}", &found[1])]);
        }
        if let [field] = promise.subjects[..] {
            if meanings.is_empty() && !self.is_string(field) {
                meanings.extend(
                    self.counts_by_meaning(field, promise.sentence).into_iter().map(|rule| vec![rule]),
                );
            }
            let is_unsorted = promise.says(pattern!(r"that (the )?(given )?\w+ is (not |un)sorted"));
            meanings.extend(is_unsorted.then(|| vec![format!("count({0} < prev({0})) >= 1", field.name)]));
            let end = pattern!(
                r"the (first|last) (?:element|number|value|integer)\b[\w ]*? "
                r"(?:is|equals)(?: equal)?(?: to)? (zero|\d+)\.?$"
            );
            meanings.extend(end.captures(&promise.lower).map(|found| {
                vec![format!("{}({}) = {}", &found[1], field.name, found[2].replace("zero", "0"))]
            }));
        }
        let is_of_each_row = promise.says(pattern!(r"\b(each|every|any) (row|line|i\b)"));
        if let ([matrix], false) = (&promise.subjects[..], is_of_each_row) {
            meanings.iter_mut().flatten().for_each(|rule| *rule += &self.per_table(matrix));
        }
        meanings
    }
}

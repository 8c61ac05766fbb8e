//! Promises about the characters of a string or a grid.

use crate::input::quoted;
use crate::statement::layout::parts::Field;
use crate::statement::pattern::pattern;
use crate::statement::rules::draft::Drafting;
use crate::statement::text::written::{Written, words};

impl Drafting<'_> {
    /// The rules that a sentence may mean for a string.
    pub fn about_letters(&self, field: &Field, sentence: &str) -> Vec<String> {
        let (name, rows) = (&field.name, self.layout.block_of(field).1.rows.as_ref());
        let is_of_string = |word: &Written| self.fields_for(word).iter().any(|it| self.is_string(it));
        let named = Vec::from_iter(words(sentence).filter(|it| !it.is_article(sentence) && is_of_string(it)));
        let has_it = |word: &Written| self.fields_for(word).iter().any(|it| it.name == *name);
        // A sentence that names other strings is about those.
        if !named.is_empty() && !named.iter().any(has_it) {
            return Vec::new();
        }
        let is_balanced = pattern!(r"(?i)(regular|balanced|correct|valid) (bracket|parenth)")
            .is_match(sentence)
            && self.tokens_of(field).iter().any(|token| token.contains(['(', '[']));
        let mut rules = Vec::from_iter(is_balanced.then(|| format!("balanced({name})")));
        rules.extend(self.counts_of_letters(field, sentence));
        rules.extend(self.about_places(field, sentence));
        let is_even = pattern!(r"\b(of|has)( an)? even length|\b(its|the) length( of the string)? is even")
            .is_match(sentence);
        rules.extend(is_even.then(|| format!("len({name}) % 2 = 0")));
        let excluded = pattern!(
            r#"letters?,? (?:that is not|other than|except) ("."(?:(?:,|,? and|,? or) ".")*)"#
            r#"|characters? ("."(?:(?:,|,? and) ".")*) do(?:es)? not (?:appear|occur)"#
        );
        let excluded = excluded.captures(sentence).and_then(|found| found.get(1).or(found.get(2)));
        let excluded = excluded.into_iter().flat_map(|all| pattern!(r#""(.)""#).captures_iter(all.as_str()));
        rules.extend(excluded.map(|found| format!("chars({name}) != {}", quoted(&found[1]))));
        let absent = pattern!(
            r#"(?:not|n't) (?:contain|have) (?:any |the )?(?:(zero)e?s(?: in|\.?$)|(?:letter|character|symbol) "(.)")"#
        );
        rules.extend(
            absent.captures(sentence).map(|found| {
                format!("chars({name}) != {}", quoted(found.get(2).map_or("0", |it| it.as_str())))
            }),
        );
        let first = pattern!(
            r"first ([a-zA-Z]) (?:(lower|upper|capital)\w*.?\w* )?(?:English |Latin )?(?:letters|alphabets)"
        );
        let first = first.captures(sentence).filter(|found| self.is_name(&found[1]));
        rules.extend(first.and_then(|found| {
            let start = if self.tokens_of(field).concat().contains(char::is_lowercase) { b'a' } else { b'A' };
            Some(format!("chars({name}) < {start} + {}", self.translations(&found[1], None)?.pop()?))
        }));
        let is_stated = !pattern!(r"(?i)\b(if|whether|not)\b").is_match(sentence);
        let is_palindrome =
            is_stated && sentence.contains(&format!("{} is a palindrome", field.mention.name));
        rules.extend(is_palindrome.then(|| format!("palindrome({name})")));
        let are_distinct = pattern!(
            r"(of|contains|has) (exactly two |pairwise )?(distinct|different) (\w+ ){0,2}(letters|characters|digits)"
            r"|(each|every) (letter|character) (appears|occurs) (at most|no more than) once"
        );
        let is_its_own = self.strings.len() == 1 || self.is_brought_with(field, |it| it == sentence);
        rules.extend(
            (is_its_own && are_distinct.is_match(sentence)).then(|| format!("distinct(chars({name}))")),
        );
        let changes = pattern!(
            r"(?i)no two (adjacent|neighbou?ring|consecutive) ((characters|letters).* (equal|same)|equal)"
        );
        rules.extend(changes.is_match(sentence).then(|| format!("chars({name}) != prev(chars({name}))")));
        if rows.is_none() && field.count.is_none() {
            let has_two =
                pattern!(r"at least two (different|distinct) (characters|letters)").is_match(sentence);
            rules.extend(has_two.then(|| format!("different(chars({name})) > 1")));
            for found in
                pattern!(r#"(?:symbol|letter|character) ("."|\w) is (?:present )?in the string (\w)"#)
                    .captures_iter(sentence)
            {
                let rule = if found[1].len() > 1 {
                    format!("count(chars({name}) = {}) >= 1", quoted(&found[1][1..found[1].len() - 1]))
                } else {
                    format!("substring({}, {name})", &found[1])
                };
                rules.extend((found[2] == *name).then_some(rule));
            }
        }
        let within = pattern!(r"\b(\w) is an? (subsequence|substring) of (\w)\b").captures(sentence);
        let within =
            within.filter(|found| found[1] == *name && !pattern!(r"(?i)\b(if|whether)\b").is_match(sentence));
        rules.extend(within.map(|found| format!("{}({name}, {})", &found[2], &found[3])));
        let is_trimmed = pattern!(r"(?i)\bno\b.*(begins|starts|leading).*(blank|space)|two spaces in a row")
            .is_match(sentence);
        rules.extend(is_trimmed.then(|| format!("{name}[1] != \" \"")));
        let is_number = self.tokens_of(field).concat().bytes().any(|byte| byte.is_ascii_digit());
        let starts_above_zero = pattern!(
            r"(?i)(\bno|without|n[o']t (have|contain)( any)?) (extra )?leading zero"
            r#"|first (\(\w+\) )?(digit|character).*n[o']t (equal (to )?|a )?(character )?"?(zero|0\b)"#
            r#"|\b(no|not)\b.* starts? (with|from) (digit |a )?"?(0|zero)"#
        );
        if is_number && starts_above_zero.is_match(sentence) {
            let or_zero = if self.tokens_of(field).contains(&"0") {
                format!(" or len({name}) = 1")
            } else {
                String::new()
            };
            rules.push(format!("{name}[1] != \"0\"{or_zero}"));
        }
        rules
    }

    /// "Exactly one S", "at least one cell is not empty".
    fn counts_of_letters(&self, field: &Field, sentence: &str) -> Vec<String> {
        let (name, rows, mut rules) = (&field.name, self.layout.block_of(field).1.rows.as_ref(), Vec::new());
        let per = match rows {
            Some(_) if pattern!(r"(?i)each (line|row|string) (contains|has)").is_match(sentence) => {
                format!(" per {name}")
            }
            _ => self.per_table(field),
        };
        let counted = pattern!(
            r#"(?i)(exactly|at least|and) one (?:[a-z]+ ){0,2}["']?([^ a-z"']|[a-z]["'])"#
            r#"|["'](.)["'],? (?:which )?(?:occurs|appears|is found|is present)[a-z ]*? (exactly|at least) once"#
            r"|(exactly|at least|and) one ([a-z]+)\b"
        );
        for found in
            counted.captures_iter(sentence).filter(|_| pattern!("(?i)exactly|at least").is_match(sentence))
        {
            let part = |groups: &[usize]| groups.iter().find_map(|&group| Some(found.get(group)?.as_str()));
            let symbol = part(&[2, 3])
                .and_then(|it| it.chars().next())
                .or_else(|| self.symbol_for(field, part(&[6])?, sentence));
            let is_exact = part(&[1, 4, 5]).is_some_and(|word| {
                word == "and" && sentence.contains("exactly") || word.eq_ignore_ascii_case("exactly")
            });
            let sign = if is_exact { "=" } else { ">=" };
            rules.extend(symbol.map(|symbol| {
                format!("count(chars({name}) = {}) {sign} 1{per}", quoted(&symbol.to_string()))
            }));
        }
        for found in
            pattern!(r#"\w_[ijk] ?= ?"(.)""#).captures_iter(sentence).filter(|_| sentence.contains(" exist"))
        {
            rules.push(format!("count(chars({name}) = {}) >= 1{per}", quoted(&found[1])));
        }
        let each =
            pattern!(r#""(.)" and "(.)" (?:each )?(?:appears?|occurs?) exactly once"#).captures(sentence);
        rules.extend(each.iter().flat_map(|found| {
            [1, 2].map(|group| format!("count(chars({name}) = {}) = 1{per}", quoted(&found[group])))
        }));
        let occurrences = pattern!(
            r#"(exactly|precisely|at least) (two|\d+|[A-Za-z]) (?:occurrences of|characters|symbols) "(.)""#
        );
        rules.extend(occurrences.captures(sentence).map(|found| {
            let (sign, times) =
                (if &found[1] == "at least" { ">=" } else { "=" }, found[2].replace("two", "2"));
            format!("count(chars({name}) = {}) {sign} {times}{per}", quoted(&found[3]))
        }));
        if rules.is_empty() {
            rules.extend(self.counts_by_meaning(field, sentence).into_iter().map(|rule| rule + &per));
        }
        let at_most = pattern!(
            r#""(.)" (?:occurs|appears)[a-z ]*? (?:at most|no more than) (once)"#
            r#"|number of ["'](.)["'](?: in \w)? is (?:at most|no[t]? (?:more|greater) than) (\d+)"#
        );
        rules.extend(at_most.captures(&sentence.replace("question marks", "\"?\"")).map(|found| {
            let [symbol, most] =
                [1, 2].map(|at| found.get(at).or(found.get(at + 2)).map_or("", |it| it.as_str()));
            format!("count(chars({name}) = {}) <= {}{per}", quoted(symbol), most.replace("once", "1"))
        }));
        let other = pattern!(
            r#"at least one (?:character|cell) (?:that is )?not (?:equal to )?"(.)"|not all \w+ are (\w+)"#
        );
        let other = other.captures(sentence).and_then(|found| match found.get(1) {
            Some(symbol) => symbol.as_str().chars().next(),
            None => self.symbol_for(field, &found[2], sentence),
        });
        rules
            .extend(other.map(|it| format!("count(chars({name}) != {}) >= 1{per}", quoted(&it.to_string()))));
        rules
    }

    /// The quoted character that stands nearest to a word, as in `"." (land)`.
    fn symbol_for(&self, field: &Field, word: &str, promise: &str) -> Option<char> {
        let named = [("asterisk", '*'), ("dot", '.')].into_iter().find(|it| it.0 == word).map(|it| it.1);
        if named.is_some()
            || ["of", "and", "cell", "square", "character", "letter", "way", "line"].contains(&word)
        {
            return named;
        }
        let is_of_cell =
            ["cell", "square", "tile"].iter().any(|noun| promise.contains(&format!("{word} {noun}")));
        if is_of_cell && let Some(meant) = self.value_meant(field, word, promise).filter(|it| it.len() == 3) {
            return meant.chars().nth(1);
        }
        // `The "H"s are hamsters and the "T"s are tigers`.
        let initial = word.chars().next()?.to_ascii_uppercase();
        if self.sections.rules().any(|it| it.contains(word) && it.contains(&format!("\"{initial}\""))) {
            return Some(initial);
        }
        let clauses = self.sections.rules_and_story().flat_map(|it| it.split(", and "));
        let near = clauses.filter_map(|sentence| {
            let start = sentence.find(word)?;
            let distance = |found: &regex_lite::Match| {
                found.start().abs_diff(start + word.len()).min(found.end().abs_diff(start))
            };
            let symbols = pattern!(r#"["'].["']((,|,? or|,? and) ["'].["'])*"#).find_iter(sentence);
            // One of several that the word stands for is not promised.
            symbols
                .map(|found| (distance(&found), found.as_str()))
                .min()
                .filter(|it| it.1.chars().count() == 3)
        });
        near.min().filter(|it| it.0 < 40 || ["black", "white", "empty"].contains(&word))?.1.chars().nth(1)
    }
}

//! Which names a sentence is about.

use crate::statement::layout::parts::Field;
use crate::statement::pattern::pattern;
use crate::statement::rules::draft::Drafting;
use crate::statement::text::written::words;

impl<'a> Drafting<'a> {
    /// The names that a sentence is about: those in it, or else those brought in last.
    pub fn subjects(&self, sentence: &str, number: Option<usize>) -> Vec<&'a Field> {
        let is_wanted = |field: &&Field| self.layout.is_repeated(field);
        let mut named = Vec::from_iter(
            words(sentence)
                .filter(|word| !word.is_article(sentence))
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
        // A sentence on some p that is not in the input is on nothing that is.
        let is_of_other = pattern!(r"\bthat [b-z] (forms|is|remains)\b").is_match(sentence);
        if named.is_empty() && !is_of_other {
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
            // "All the times are distinct" is about the column t.
            let noun =
                pattern!(r"(?i)\ball (?:the |these )?(?:\w+ of )?([a-z]{4,}) are\b").captures(sentence);
            let noun = noun.filter(|found| {
                !pattern!(" (point|pair|pos|coord|cell|edge|road|seg|quer)").is_match(&found[0])
            });
            let is_it = |it: &&Field| noun.as_ref().is_some_and(|noun| noun[1].starts_with(&it.name));
            if named.iter().copied().filter(is_it).count() == 1 {
                named.retain(is_it);
            }
        }
        Vec::from_iter(self.layout.fields().filter(|field| named.iter().any(|own| own.name == field.name)))
    }
}

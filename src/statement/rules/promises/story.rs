//! What the story tells of the input, and the input section does not repeat.

use crate::statement::layout::parts::one_more_than;
use crate::statement::pattern::pattern;
use crate::statement::rules::draft::Drafting;

impl Drafting<'_> {
    /// "N posts stand at distinct positions", or "S, which appears exactly once".
    fn told_of_rows(&mut self, sentence: &str) {
        let apart = pattern!(
            r"\b([A-Z])\b.* at (?:distinct|different|unique) (?:integer )?(?:posi|loca|point|coord)"
        );
        let count = apart.captures(sentence).map(|found| found[1].to_owned());
        for block in self.layout.blocks.iter().filter(|_| count.is_some()) {
            let fields = block.fields();
            if block.rows == count || fields.iter().any(|it| it.count == count) {
                let width = if fields.get(1).is_some_and(|it| it.name.starts_with('y')) { 2 } else { 1 };
                let names = Vec::from_iter(fields.iter().take(width).map(|it| it.name.as_str()));
                self.propose(format!("distinct({})", names.join(", ")), sentence);
            }
        }
        let is_about_letters = pattern!(r"appears exactly once|guaranteed.*leading zero").is_match(sentence);
        for field in self.layout.fields().filter(|_| is_about_letters) {
            let rules = if self.is_string(field) { self.about_letters(field, sentence) } else { Vec::new() };
            rules.into_iter().for_each(|rule| _ = self.propose(rule, sentence));
        }
    }

    /// What only the story tells: that the edges are a tree's, or that a list is a permutation.
    pub fn about_story(&mut self) {
        for sentence in self.sections.story.iter().filter(|sentence| {
            !pattern!(r"(?i)\b(if|whether|task|find|determine|so that|such that|called)\b").is_match(sentence)
        }) {
            self.about_graph(sentence);
            self.told_of_rows(sentence);
            if let Some(found) = pattern!(r"\b[A-Z] is (always )?(an )?(even|odd)\b[\w ]*").find(sentence) {
                self.promises(found.as_str(), None);
            }
            let differ = pattern!(r"\ball (\w)_i are (pairwise )?(distinct|different)").captures(sentence);
            let is_list = |name: &str| self.layout.fields().any(|it| it.name == name && it.count.is_some());
            if let Some(found) = differ.filter(|found| is_list(&found[1])) {
                self.promises(&found[0], None);
            }
            // "You are given n distinct points."
            let counted = pattern!(
                r"\b([A-Za-z]) (?:pairwise )?(?:distinct|different) (?:\w+[ -])?(?:points|integers|numbers)"
            );
            let is_last_count = |found: regex_lite::Captures| {
                let mut lists = self
                    .layout
                    .blocks
                    .iter()
                    .filter_map(|it| it.rows.as_ref().or(it.fields().last()?.count.as_ref()));
                lists.next_back().is_some_and(|count| *count == found[1])
            };
            let is_given_polygon = sentence.contains("polygon")
                && self
                    .layout
                    .blocks
                    .last()
                    .is_some_and(|it| it.fields().iter().any(|it| it.name.starts_with('x')))
                && self.sections.rules().any(|it| pattern!(r"vertices|corners|clockwise").is_match(it));
            if is_given_polygon || counted.captures(sentence).is_some_and(is_last_count) {
                self.promises(sentence, None);
            }
        }
        let sections = self.sections;
        let has_root =
            sections.story.iter().any(|it| pattern!(r"\btree\b|hierarch|\b(boss|superior)\b").is_match(it));
        let of_parents = sections
            .input
            .iter()
            .find(|it| pattern!(r"\b(parent|boss|superior)\b|\bi ?\+ ?1 and [a-z]_i").is_match(it));
        if let Some(sentence) =
            of_parents.filter(|_| has_root && !sections.rules_and_story().any(|it| it.contains("forest")))
        {
            self.parents(sentence);
        }
        for (ends, _) in self.edges().iter().filter(|(_, rows)| one_more_than(rows).is_some()) {
            self.propose(format!("tree({ends})"), "there is an edge fewer than there are vertices");
        }
    }
}

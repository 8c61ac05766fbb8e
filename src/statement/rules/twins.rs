//! Parts of the input that have no rules of their own, and take those of an earlier part that is given alike.

use super::draft::Drafting;
use crate::statement::layout::parts::{Block, Field, Lines};
use crate::statement::pattern::pattern;

impl Drafting<'_> {
    /// The names of each part that has no rules and is given like an earlier one, with the names there.
    pub fn twins(&self) -> Vec<Vec<(String, String)>> {
        let is_said = self.says_same_format();
        let pairs = |own: &Block, earlier: &Block| {
            let (own, earlier) = (own.fields(), earlier.fields());
            let is_twin = |(a, b): (&&Field, &&Field)| {
                a.count.is_some() == b.count.is_some()
                    && !self.is_string(a)
                    && !self.is_string(b)
                    && if a.mention.name.is_empty() { is_said } else { a.mention.name == b.mention.name }
            };
            let are_twins = own.len() == earlier.len() && own.iter().zip(&earlier).all(is_twin);
            (are_twins && own.iter().all(|field| self.is_open(field)))
                .then(|| own.iter().zip(earlier).map(|(a, b)| (a.name.clone(), b.name.clone())).collect())
        };
        let blocks = &self.layout.blocks;
        let twin = |at: usize| {
            blocks[..at]
                .iter()
                .rev()
                .filter(|it| it.rows.is_some() == blocks[at].rows.is_some())
                .find_map(|earlier| pairs(&blocks[at], earlier))
        };
        // A query may have its own copy of a list's name, and the bounds may have gone to either.
        let single = self.layout.fields().filter(|own| self.is_open(own)).filter_map(|own| {
            let is_query = |field: &Field| matches!(self.layout.block_of(field).1.lines, Lines::OneOf(_));
            let other = self.layout.fields().find(|it| {
                it.mention.name == own.mention.name && it.name != own.name && (is_query(own) || is_query(it))
            })?;
            Some(vec![(own.name.clone(), other.name.clone())])
        });
        (1..blocks.len()).filter_map(twin).chain(single).collect()
    }

    fn says_same_format(&self) -> bool {
        self.sections.input.iter().any(|it| pattern!(r"same (format|way|manner)|similar").is_match(it))
    }

    pub fn copy_rules(&mut self, twins: &[Vec<(String, String)>]) {
        // Queries on pairs of vertices have the bounds of the edges, but not their promises.
        let copies_all = self.says_same_format();
        for pairs in twins {
            for (rule, source) in self
                .rules
                .clone()
                .into_iter()
                .filter(|it| copies_all || !it.0.contains("!=") && !it.0.starts_with("distinct"))
            {
                let renamed = pattern!(r"\w+").replace_all(&rule, |word: &regex_lite::Captures| {
                    pairs.iter().find(|pair| pair.1 == word[0]).map_or(&word[0], |pair| &pair.0).to_owned()
                });
                self.propose(renamed.into_owned(), &source);
            }
        }
    }
}

//! Promises about queries: that one of a kind occurs, or what their container holds when one comes.

use std::collections::BTreeSet;

use regex_lite::Regex;

use crate::statement::layout::mentions::with_type_numbers;
use crate::statement::layout::parts::{Field, Lines, kind_token};
use crate::statement::pattern::pattern;
use crate::statement::rules::draft::Drafting;

/// A query's first token, and its names.
type Kind = (String, Vec<Field>);

fn is(first: &str) -> String {
    format!("kind = {}", kind_token(first))
}

impl<'a> Drafting<'a> {
    /// Returns whether the sentence gave a rule.
    pub fn about_queries(&mut self, sentence: &str) -> bool {
        let text = with_type_numbers(sentence);
        let named =
            pattern!(r#"(?i)(?:type|query|operation|and|or) (?:"([^ "]+)|(\d)\b)"#).captures_iter(&text);
        let named = Vec::from_iter(named.filter_map(|found| Some(found.get(1).or(found.get(2))?.as_str())));
        if pattern!(r"(?i)at least one (of the )?(quer|operation|event)").is_match(&text) {
            let first =
                self.layout.blocks.last().and_then(|block| Some(block.fields().first()?.name.clone()));
            let rule = |name| Some(format!("count({name} = {}) >= 1", kind_token(named.first()?)));
            return ["kind".into()]
                .into_iter()
                .chain(first)
                .filter_map(rule)
                .any(|it| self.propose(it, sentence));
        }
        let adding = self.kinds_that(pattern!(r"(?i)^[^.]{0,50}\b(add|insert|push|append|put|receiv)"));
        let removing = self.kinds_that(pattern!(r"(?i)^[^.]{0,70}\b(remov|delet|pop|eras|discard)"));
        let is_filled = pattern!(
            r"not (be )?empty|non-?empty|never empty|(has|contains|is) at least one (element|item|number)"
        );
        let is_held = pattern!(
            r"(?i)(guarantee|assume).*(\b(is|was|be) (not )?(already |currently )?(in|present|contained)\b"
            r"|\b(exists?|contains?|had|has)\b)"
        );
        let rules = match (&adding[..], &removing[..]) {
            ([], _) => Vec::new(),
            _ if is_filled.is_match(&text) => self.never_empty(&adding, &removing, &named),
            ([(add, added)], [(remove, removed)]) if is_held.is_match(&text) => {
                match (&added[..], &removed[..]) {
                    ([x], [y]) => {
                        let is_denied = pattern!(r"\b(not|no)\b|n't").is_match(&text);
                        let function = if is_denied { "added_once" } else { "present" };
                        vec![format!("{function}({} if {}, {} if {})", y.name, is(remove), x.name, is(add))]
                    }
                    _ => Vec::new(),
                }
            }
            _ => Vec::new(),
        };
        !rules.is_empty() && rules.into_iter().all(|rule| self.propose(rule, sentence))
    }

    /// Whether a formula bounds the number that tells the kinds apart, which the layout has said already.
    pub fn is_about_kinds(&self, formula: &str) -> bool {
        let bounded = pattern!(r"^(\d) ?<= ?([A-Za-z]+)(?:_\w)? ?<= ?(\d)$|^(T)_i = (1) or (\d)\.?$");
        let is_kind = |first: &str| self.kinds().iter().any(|kind| kind.0 == first);
        bounded.captures(formula).is_some_and(|found| {
            let mut parts = found.iter().skip(1).flatten().map(|it| it.as_str());
            let is_free = |name: &str| {
                ["t", "T", "type", "op"].contains(&name)
                    || self.layout.fields().all(|it| it.mention.name != name)
            };
            parts.all(|it| if it.starts_with(char::is_alphabetic) { is_free(it) } else { is_kind(it) })
                && !self.layout.fields().any(|it| it.name == "t" && self.layout.is_repeated(it))
        })
    }

    /// The condition for the query whose form stands last before a formula, as in `2 i x (1 <= x <= k)`.
    pub fn kind_described(&self, sentence: &str, formula: &str) -> Option<String> {
        let forms = pattern!(r#"(?:^|[:;] |")(\w+|[-+?!])(?: [a-z]{1,3}(?:_\w)?)+"? ?[(:—]"#);
        let first = forms.captures_iter(sentence.split(formula).next()?).last()?;
        self.kinds().iter().find(|kind| kind.0 == first[1]).map(|kind| is(&kind.0))
    }

    /// Where two kinds of query bound one name differently, each bound is for its own kind. `rule` has that condition.
    pub fn bound_of_kind(&mut self, rule: &str, formula: &str) -> bool {
        let Some((start, own)) = formula.rsplit_once("<=") else { return false };
        let others = self.sections.rules().flat_map(|sentence| sentence.split(start).skip(1));
        let limit = pattern!(r"^<=([\w^* ]+)(?:[,;)]|\.?$)");
        let limits = BTreeSet::from_iter(
            others.filter_map(|rest| Some(limit.captures(rest)?.get(1)?.as_str().trim())),
        );
        let is_contested = limits.len() > 1 && limits.contains(own.trim());
        let widest = limits
            .into_iter()
            .map(str::to_owned)
            .reduce(|a, b| format!("max({a}, {b})"))
            .filter(|_| is_contested);
        let outer = widest.and_then(|widest| self.translations(&format!("{start}<= {widest}"), None));
        outer.is_some_and(|all| {
            all.into_iter().all(|it| self.propose(it, formula)) && self.propose(rule.into(), formula)
        })
    }

    fn kinds(&self) -> &'a [Kind] {
        match self.layout.blocks.last().map(|block| &block.lines) {
            Some(Lines::OneOf(kinds)) => kinds,
            _ => &[],
        }
    }

    /// Those that a sentence which starts with the query describes with this verb.
    fn kinds_that(&self, verb: &Regex) -> Vec<&'a Kind> {
        let does = |first: &str| {
            let mut rests = self
                .sections
                .rules_and_story()
                .filter_map(|it| it.trim_start_matches('"').strip_prefix(first));
            rests.any(|rest| rest.starts_with([' ', '"', ':']) && verb.is_match(rest))
        };
        self.kinds().iter().filter(|kind| does(&kind.0)).collect()
    }

    /// Where each query adds or removes one thing, their counts tell how many there are.
    fn never_empty(&self, adding: &[&Kind], removing: &[&Kind], named: &[&str]) -> Vec<String> {
        // A removal by value may find nothing to remove, or many.
        if removing.iter().any(|kind| !kind.1.is_empty()) {
            return Vec::new();
        }
        let so_far = |kinds: &[&Kind]| {
            Vec::from_iter(kinds.iter().map(|it| format!("running({})", is(&it.0)))).join(" + ")
        };
        let (added, removed) =
            (so_far(adding), if removing.is_empty() { "0".into() } else { so_far(removing) });
        // A list before the queries is what the container holds at first.
        let first = self.layout.fields().filter_map(|field| field.count.as_ref()).last();
        let added = first.map_or(added.clone(), |count| format!("{count} + {added}"));
        let is_reading = |kind: &&Kind| {
            adding.iter().chain(removing).all(|other| other.0 != kind.0)
                && (named.is_empty() || named.contains(&&*kind.0))
        };
        let reading =
            self.kinds().iter().filter(is_reading).map(|it| format!("{added} > {removed} if {}", is(&it.0)));
        [format!("{added} >= {removed}")].into_iter().chain(reading).collect()
    }
}

//! Promises about queries: that one of a kind occurs, or what their container holds when one comes.

use std::collections::BTreeSet;

use regex_lite::Regex;

use crate::statement::layout::parts::{Block, Field, Lines, kind_token};
use crate::statement::layout::queries::{is_kind_name, with_type_numbers};
use crate::statement::pattern::{pattern, rewritten};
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
        if let Some(rule) = self.count_of_kind(&text) {
            return self.propose(rule, sentence);
        }
        let adding = self.kinds_that(pattern!(r"(?i)^[^.]{0,50}\b(add|insert|push|append|put|receiv)"));
        let removing = self.kinds_that(pattern!(r"(?i)^[^.]{0,70}\b(remov|delet|pop|eras|discard)"));
        let is_filled = pattern!(
            r"not (be )?empty|non-?empty|never empty|(has|contains|is) at least one (element|item|number)"
        );
        let is_held = pattern!(
            r"(?i)(guarantee|assume).*(\b(is|was|be) (not )?(already |currently |yet )?(in|present|contained|marked)\b"
            r"|\b(exists?|contains?|had|has|there (is|was) (an?|no|such|at least one))\b)"
        );
        let rules = match (&adding[..], &removing[..]) {
            ([], _) => Vec::new(),
            _ if is_filled.is_match(&text) => self.never_empty(&adding, &removing, &named),
            ([(add, added)], [(remove, removed)])
                if is_held.is_match(&text) && added.len() == removed.len() =>
            {
                let is_denied = pattern!(r"\b(not|no)\b|n't").is_match(&text);
                let function = if is_denied { "added_once" } else { "present" };
                let keys = self.key(removed).zip(self.key(added));
                Vec::from_iter(
                    keys.map(|(y, x)| format!("{function}({y} if {}, {x} if {})", is(remove), is(add))),
                )
            }
            _ => Vec::new(),
        };
        !rules.is_empty() && rules.into_iter().all(|rule| self.propose(rule, sentence))
    }

    /// "There is at least one query of type 2", "the first query is an insertion of type 1".
    fn count_of_kind(&self, text: &str) -> Option<String> {
        let noun = pattern!(r"(?i)\b(quer(y|ies)|operations?|events?|actions?|commands?|requests?)\b");
        let kind = pattern!(r#"(?i)\btypes? "?(\w+)\b|\b(\d)-type|"([^ "]+)[^"]*""#);
        let first_of_row = || {
            let rows = self.layout.blocks.iter().rfind(|block| block.rows.is_some())?;
            Some(rows.fields().first().filter(|it| it.count.is_none())?.name.as_str())
        };
        let name = if self.kinds().is_empty() { first_of_row()? } else { "kind" };
        let is_kind = |found: regex_lite::Captures| {
            let first = found.iter().skip(1).flatten().next()?.as_str();
            let is_known = self.kinds().iter().any(|kind| kind.0 == first) || first.parse::<u8>().is_ok();
            is_known.then(|| format!("{name} = {}", kind_token(first)))
        };
        let start = pattern!(
            r"(?i)\bat least (?:one|1)\b|\bthe (first) (?:query|operation|event)\b.* is\b"
            r"|(?:at most|no more than) (\d[\d^*]*)|number of [^,]*(?:not exceed|at most) (\d[\d^*]*)"
        );
        let found = start.captures(text).filter(|_| noun.is_match(text) && !text.contains('<'))?;
        let clause = text[found.get(0)?.start()..].split([',', ';']).next()?;
        let clause = rewritten!(clause, r"type (\d) or (?:the )?(?:type )?(\d)" => "type $1 type $2", r"second or (the )?type 3" => "type 2 type 3");
        let kinds = Vec::from_iter(kind.captures_iter(&clause).filter_map(is_kind));
        let is_either = !clause.contains(" and ");
        let any =
            Some(kinds.join(" or ")).filter(|_| !kinds.is_empty() && (is_either || kinds.len() == 1))?;
        Some(match (found.get(1), found.get(2).or(found.get(3))) {
            (Some(_), _) => any.replace(name, &format!("first({name})")),
            (_, Some(most)) => format!("count({any}) <= {}", most.as_str()),
            _ => format!("count({any}) >= 1"),
        })
    }

    /// Whether a formula bounds the number that tells the kinds apart, which the layout has said already.
    pub fn is_about_kinds(&self, formula: &str) -> bool {
        let bounded = pattern!(r"^(\d) ?<= ?([A-Za-z]+)(?:_\w)? ?<= ?(\d)$|^(T)_i = (1) or (\d)\.?$");
        let is_kind = |first: &str| self.kinds().iter().any(|kind| kind.0 == first);
        bounded.captures(formula).is_some_and(|found| {
            let mut parts = found.iter().skip(1).flatten().map(|it| it.as_str());
            let is_free =
                |name: &str| is_kind_name(name) || self.layout.fields().all(|it| it.mention.name != name);
            parts.all(|it| if it.starts_with(char::is_alphabetic) { is_free(it) } else { is_kind(it) })
                && !self
                    .layout
                    .fields()
                    .any(|it| formula.contains("t_") && it.name == "t" && self.layout.is_repeated(it))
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
        let kinds =
            |block: &'a Block| if let Lines::OneOf(kinds) = &block.lines { Some(&kinds[..]) } else { None };
        self.layout.blocks.iter().find_map(kinds).unwrap_or_default()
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

    /// One value for what a query adds or removes, which may be a point or a pair.
    fn key(&self, fields: &[Field]) -> Option<String> {
        match fields {
            [x] => Some(x.name.clone()),
            [x, y] if !self.is_string(x) && !self.is_string(y) => {
                Some(format!("{} * 10^10 + {}", x.name, y.name))
            }
            _ => None,
        }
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

//! Promises about a graph: a tree, no loops, a way from the first vertex to the last.

use regex_lite::Regex;

use super::draft::Drafting;
use super::layout::Lines;
use super::pattern::pattern;
use super::unexpressed::is_promise;

/// The spec's functions for what a sentence in lower case says that a graph is.
fn shapes(sentence: &str, is_denied: bool) -> Vec<&'static str> {
    let says = |words: &Regex| words.is_match(sentence);
    let tree = pattern!(
        r"\b(forms?|is|as|given|describes?|represents?|makes?) (a|an|the) (\w+ )?tree"
        r"|(pair|two).* (exactly one|a unique) (simple )?path"
    );
    let repeats = pattern!(r"(multi|parallel|duplicate|double|repeated)\w*.(edges?|roads?)");
    let is_simple = is_denied && says(repeats) && sentence.contains("loop")
        || says(pattern!(r"\bsimple (\w+ )?graph|graph is (\w+ and )?simple"));
    let connected = pattern!(
        r"(is|are) (\w+ and )?connected\W*($|and)|connected (\w+ )?graph"
        r"|(reach|get|go|travel|route|path)\b.* (any|every|each) (other|two|pair)"
        r"|(any|every|each) \w+ (can be reached|is reachable) from (any|every|each)"
    );
    let no_cycles =
        pattern!(r"\b(no|without|not (\w+ )?(contain|have|form)( any| an?)?) (directed )?cycles?\b");
    let shapes = [
        ("tree", says(tree)),
        ("forest", says(pattern!(r"\b(forms?|is) a forest"))),
        ("simple", is_simple),
        ("connected", says(connected) && !says(pattern!(r"\b(not|never)\b[^.,;]{0,30}(connected|reach)"))),
        (
            "acyclic",
            sentence.contains("acyclic") || says(no_cycles) && !says(pattern!(r"negative|cycles? of")),
        ),
    ];
    shapes.into_iter().filter_map(|(shape, is_said)| is_said.then_some(shape)).collect()
}

impl<'a> Drafting<'a> {
    /// The first two names of a row that have the same bounds, up to some count, and how many rows there are.
    fn edges(&self) -> Option<(String, &'a str)> {
        let spec = self.spec()?;
        self.layout.blocks.iter().find_map(|block| {
            let (Lines::One(fields), Some(rows)) = (&block.lines, &block.rows) else { return None };
            let ends = fields.windows(2).find(|two| {
                two.iter().all(|end| end.count.is_none()) && spec.are_ends(&two[0].name, &two[1].name)
            })?;
            Some((format!("{}, {}", ends[0].name, ends[1].name), rows.as_str()))
        })
    }

    pub fn about_graph(&mut self, sentence: &str) -> bool {
        let lower = sentence.to_lowercase();
        let says = |words: &Regex| words.is_match(&lower);
        let is_denied = says(pattern!(r"\b(no|not|neither|without|never)\b"));
        let shapes = shapes(&lower, is_denied);
        let has_no_loops = is_denied && says(pattern!(r"loops?\b|to itself|with itself"))
            || says(pattern!(r"(between|connects?) two (different|distinct)"));
        let once = pattern!(
            r"(at most|no more than) one (\w+ )?(edge|road|street|flight|route|connection|corridor|direct"
            r"|\w+ (connect|between))|\bno (edge|road) .*twice|\bno \w+ is (listed|given) twice"
            r"|\b(each|every) pair\b.*(at most once|exactly once|only once|is distinct|at most one)"
            r"|\bno (\w+ )?pair\b.*(more than once|twice)"
            r"|\bno (two|pairs? of) \w+ .*(connected|joined) by more than one|\bno two \w+ (connect|join) the same"
        );
        let is_once = says(once) || is_denied && says(pattern!(r"(multiple|parallel) (edges|roads)"));
        let way = pattern!(
            r"(?:possible to (?:get|go|travel)|there (?:is|exists) (?:always )?(?:a|at least one) "
            r"(?:route|path|way)) from .* to (all|every|any)?"
            r"|possible to reach (?:\w+ )?([a-z]) from (?:\w+ )?([a-z])\b"
        );
        let way = way
            .captures(&lower)
            .filter(|_| is_promise(sentence) && !is_denied && !shapes.contains(&"connected"));
        let from_first =
            pattern!(r"\b(all|every|each|any)\b.* (reachable|be reached) from (the )?(\w+ [01]\b|first)");
        let is_reached = says(from_first) && !is_denied;
        let is_about_graph = has_no_loops || is_reached || is_once || way.is_some() || !shapes.is_empty();
        let Some((ends, _)) = is_about_graph.then(|| self.edges()).flatten() else { return false };
        let mut rules = Vec::from_iter(shapes.iter().map(|shape| format!("{shape}({ends})")));
        let one_way = pattern!(r"one-way|\bdirected|\bflights?\b|teleporter|unidirectional");
        let is_directed = self.sections.rules_and_story().any(|it| one_way.is_match(it));
        if let Some((way, size)) = way.zip(self.size()) {
            let named =
                way.get(3).zip(way.get(2)).map(|(from, to)| format!("{}, {}", from.as_str(), to.as_str()));
            rules.push(match way.get(1) {
                Some(_) => format!("{}({ends})", if is_directed { "reaches_all" } else { "connected" }),
                None => format!(
                    "{}({ends}, {})",
                    if is_directed { "path" } else { "joined" },
                    named.unwrap_or(format!("1, {size}"))
                ),
            });
        }
        if is_reached {
            rules.push(format!("{}({ends})", if is_directed { "reaches_all" } else { "connected" }));
        }
        rules.extend(has_no_loops.then(|| ends.replace(",", " !=")));
        let is_said =
            rules.into_iter().map(|rule| self.propose(rule, sentence)).filter(|&is_kept| is_kept).count() > 0;
        is_once
            && (self.propose(format!("simple({ends})"), sentence)
                || self.propose(format!("distinct({ends})"), sentence))
            || is_said
    }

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
        if let Some((ends, _)) = self.edges().filter(|(_, rows)| rows.replace(' ', "").ends_with("-1")) {
            self.propose(format!("tree({ends})"), "there is an edge fewer than there are vertices");
        }
    }
}

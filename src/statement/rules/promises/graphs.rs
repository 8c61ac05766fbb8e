//! Promises about a graph: a tree, no loops, a way from the first vertex to the last.

use regex_lite::Regex;

use crate::statement::layout::parts::{Field, Lines, one_more_than};
use crate::statement::pattern::{pattern, rewritten};
use crate::statement::rules::draft::Drafting;
use crate::statement::rules::unexpressed::{is_promise, without_proviso};

/// The spec's functions for what a sentence in lower case says that a graph is.
fn shapes(sentence: &str, is_denied: bool, is_two_way: impl Fn() -> bool) -> Vec<&'static str> {
    let says = |words: &Regex| words.is_match(sentence);
    let tree = pattern!(
        r"\b(forms?|is|as|given|describes?|represents?|makes?|defines?|specif\w+|encodes?|denotes?|be)"
        r" (a|an|the|some) (\w+ ){0,2}tree"
        r"|\bare (\w+ )*trees\b|given (\w+ ){1,3}tree\b|\bthe tree is (valid|correct)"
        r"|(pair|two).* (exactly one|a unique) (simple )?path"
    );
    let repeats = pattern!(r"(multi|parallel|duplicate|double|repeated)\w*.?(edges?|roads?)");
    let is_simple = is_denied && says(repeats) && sentence.contains("loop")
        || says(pattern!(r"\bsimple (\w+ )?graph|graph is (\w+ and )?simple"));
    let connected = pattern!(
        r"(is|are|guaranteed to be) (\w+ and |weakly |always |also )?connected\W*($|and)|connected (\w+ )?graph"
        r"|\) and connected\W*$"
        r"|(reach|get|go|travel|route|path|pass|move|walk|drive)\b.* (any|every|each|all the) (other|two|pair)"
        r"|(any|every|each|all) (two|pairs?)\b.* (are|is) connected (to each other )?by (a sequence|a path|some|at least)"
        r"|(any|every|each) \w+ (can be reached|is reachable) from (any|every|each)"
    );
    let no_cycles =
        pattern!(r"\b(no|without|not (\w+ )?(contain|have|form)( any| an?)?) (directed )?cycles?\b");
    let is_acyclic =
        sentence.contains("acyclic") || says(no_cycles) && !says(pattern!(r"negative|cycles? of"));
    // A sentence that recalls what a tree is says nothing of other edges, or of queries.
    if is_acyclic && says(pattern!(r"\btrees?\b")) {
        return Vec::from_iter(says(tree).then_some("tree"));
    }
    let shapes = [
        ("tree", says(tree)),
        ("forest", says(pattern!(r"\b(forms?|is) a forest"))),
        ("simple", is_simple),
        ("connected", says(connected) && !says(pattern!(r"\b(not|never)\b[^.,;]{0,30}(connected|reach)"))),
        (if is_acyclic && is_two_way() { "forest" } else { "acyclic" }, is_acyclic),
    ];
    shapes.into_iter().filter_map(|(shape, is_said)| is_said.then_some(shape)).collect()
}

/// Whether a sentence in lower case says that no edge is there twice.
fn forbids_repeats(sentence: &str, is_denied: bool) -> bool {
    let once = pattern!(
        r"(at most|no more than) one (\w+ )?(edge|road|street|flight|route|connection|corridor|direct"
        r"|\w+ (connect|between))|\bno (edge|road) .*twice|\bno \w+ is (listed|given) twice"
        r"|\b(each|every) pair\b.*(at most once|exactly once|only once|is distinct|at most one)"
        r"|\bno (\w+ )?pair\b.*(more than once|twice|repeated)|no pairs are repeated"
        r"|\bno (two|pairs? of) \w+ .*(connected|joined) (by|with) more than one"
        r"|\bno two \w+ (have|share) the same (pair|two|endpoints|ends)"
        r"|\bno two \w+ (connect|join) the same|unordered pair.*(once|distinct)"
        r"|\b(no|not|cannot|never)\b[^,;]*"
        r"(more than one \w+ .*(connect|between|join)|(connect|join|between)\w* the same"
        r" (two|pair))|\b(each|every|no) (edge|road|pair)\b.* (at most once|more than once|repeat)"
        r"|\b(edges|roads|bridges|pairs|links|connections)\b[^,;]* (not|never) (repeated|duplicated)"
        r"|\b(each|every|any) (pair|two)\b[^,]* (at most|no more than) one"
        r"|\ball pairs of \w+ are (distinct|different)|at most an edge"
        r"|\beach (such )?(relation\w*|friendship|connection)\b.* (exactly|at most|only) once"
        r"|(connects?|joins?) an? (different|distinct|unique) pair|\bno two \w+ are between the same"
        r"|(not|n't|no)\b.*\b(\w)(_i)?, (\w)(_i)?\)? and .*\b(\w)(_i)?, \w\b.*(same time|simultaneously)"
        r"|simultaneously contain pair|if there is a pair .* there is no pair|n't be more than one \w+ between"
    );
    once.is_match(sentence)
        || is_denied
            && pattern!(r"(multi(ple)?|parallel|duplicated?|repeated).?(edges|roads|arcs)").is_match(sentence)
}

impl<'a> Drafting<'a> {
    /// For each part with rows: the first two names that have the same bounds, up to some count, and how many rows.
    pub fn edges(&self) -> Vec<(String, &'a str)> {
        let Some(spec) = self.spec() else { return Vec::new() };
        let edges = self.layout.blocks.iter().filter_map(|block| {
            let (Lines::One(fields), Some(rows)) = (&block.lines, &block.rows) else { return None };
            let ends = fields.windows(2).find(|two| {
                two.iter().all(|end| end.count.is_none()) && spec.are_ends(&two[0].name, &two[1].name)
            })?;
            Some((format!("{}, {}", ends[0].name, ends[1].name), rows.as_str()))
        });
        edges.collect()
    }

    /// Returns whether the sentence gave a rule.
    pub fn about_graph(&mut self, sentence: &str) -> bool {
        let lower = without_proviso(sentence).to_lowercase();
        let says = |words: &Regex| words.is_match(&lower);
        let denial = pattern!(r"\b(no|not|cannot|neither|without|never)\b|n't");
        let is_denied = says(denial);
        // "There are no loops, and you can get from 1 to n."
        let affirmed = pattern!(r", and |; ").split(&lower).filter(|part| !denial.is_match(part));
        let affirmed = Vec::from_iter(affirmed).join("; ");
        let affirmed = rewritten!(affirmed, r"(way to \w+) (to \w+ n) (from \w+ 1)\b" => "$1 $3 $2");
        // These read the whole statement, and few sentences need them.
        let sections = self.sections;
        let tells = |words: &Regex| sections.rules_and_story().any(|it| words.is_match(it));
        let is_directed = || tells(pattern!(r"one-way|\bdirected|\bflights?\b|teleporter|unidirectional"));
        let is_two_way =
            || !is_directed() && tells(pattern!(r"undirected|bi-?directional|two-way|both directions"));
        let shapes = shapes(&lower, is_denied, is_two_way);
        let has_no_loops = is_denied
            && says(pattern!(r"loops?\b|(to|with) (itself|themselves|himself|herself)"
                r"|(start|begin)s? and (finish|end)s? (in|at) (one|the same)"))
            || says(pattern!(r"(between|connects?|joins?|links?) (two|a pair of) (different|distinct)"));
        let is_once = forbids_repeats(&lower, is_denied);
        let way = pattern!(
            r"(?:possible to (?:get|go|travel)|there (?:is|exists) (?:always )?(?:a|at least one) "
            r"(?:route|path|way)(?: to \w+)?) from .* to (all|every|any)?"
            r"|possible to reach (?:\w+ )?([a-z]) from (?:\w+ )?([a-z])\b"
        );
        let way = way.captures(&affirmed).filter(|_| is_promise(sentence) && !shapes.contains(&"connected"));
        let from_first = pattern!(
            r"(\b(all|every|each|any)\b.* (reachable|be reached)|\breach (all|every|each|any) [\w ]+)"
            r" from (the )?(\w+ [01]\b|first|capital|root)"
        );
        let is_to_first = pattern!(r"from (every|each|any) \w+ to (the capital|\w+ 1\b)").is_match(&affirmed);
        let is_reached = from_first.is_match(&affirmed) || is_to_first && !is_directed();
        let way = way.filter(|_| !is_to_first);
        let is_about_graph = has_no_loops || is_reached || is_once || way.is_some() || !shapes.is_empty();
        let mut all = if is_about_graph { self.edges() } else { Vec::new() };
        // What the story says of its graph is not about the queries.
        let are_queries = |(ends, rows): &(String, &str)| {
            let is_of_queries = |it: &str| it.contains("quer") && !pattern!("edge|road").is_match(it);
            let first = self.layout.fields().find(|it| ends.starts_with(&format!("{},", it.name)));
            rows.eq_ignore_ascii_case("q") || first.is_some_and(|it| self.is_brought_with(it, is_of_queries))
        };
        all.retain(|it| !are_queries(it) || self.sections.rules().any(|rule| rule == sentence));
        if all.is_empty() && shapes.contains(&"tree") && self.bound_ends(sentence) {
            all = self.edges();
        }
        let Some((ends, rows)) = all.first() else {
            return shapes.contains(&"tree") && self.parents(sentence);
        };
        let is_directed = is_directed();
        // An edge each way is no repeat, unless the words are about the pair of vertices.
        let may_go_back = is_directed
            && !tells(pattern!("undirected|bi-?directional"))
            && !says(pattern!(r"between|pair of|unordered|\w, \w\)? and|no pair"));
        let (has_no_loops, is_once) =
            (has_no_loops || shapes.contains(&"simple"), is_once || shapes.contains(&"simple"));
        let plain = shapes.iter().filter(|shape| **shape != "simple");
        let mut rules = Vec::from_iter(plain.map(|shape| format!("{shape}({ends})")));
        rules.extend(
            says(pattern!(r"directed tree rooted at (\w+ )?1\b")).then(|| format!("reaches_all({ends})")),
        );
        if let Some((way, size)) = way.zip(self.size()) {
            let named =
                way.get(3).zip(way.get(2)).map(|(from, to)| format!("{}, {}", from.as_str(), to.as_str()));
            rules.push(match way.get(1) {
                Some(_) => format!("{}({ends})", if is_directed { "reaches_all" } else { "connected" }),
                None => format!(
                    "{}({ends}, {})",
                    if is_directed { "path" } else { "joined" },
                    named.unwrap_or(if pattern!(r"from (\w+ )?0\b").is_match(&affirmed) {
                        format!("0, {size} - 1")
                    } else {
                        format!("1, {size}")
                    })
                ),
            });
        }
        if is_reached {
            rules.push(format!("{}({ends})", if is_directed { "reaches_all" } else { "connected" }));
        }
        // A second graph is of the same kind, but queries on pairs of vertices are not.
        let are_several = says(pattern!(r"graphs|trees"));
        let mut is_said = false;
        for (own, _) in all.iter().filter(|it| it.1 == *rows || are_several) {
            let mut propose = |rule: &str| self.propose(rule.replace(ends, own), sentence);
            is_said |= rules.iter().filter(|rule| propose(rule)).count() > 0;
            is_said |= has_no_loops && propose(&own.replace(",", " !="));
            is_said |= is_once
                && (!may_go_back && propose(&format!("simple({own})"))
                    || propose(&format!("distinct({own})")));
        }
        // What looks like edges may be queries on a tree that is given by parents.
        is_said || shapes.contains(&"tree") && self.parents(sentence)
    }

    /// The ends of a tree's n - 1 edges are at most n, even where their stated bound is a number.
    fn bound_ends(&mut self, sentence: &str) -> bool {
        let rule = self.layout.blocks.iter().find_map(|block| {
            let (size, fields) = (one_more_than(block.rows.as_ref()?)?, block.fields());
            let [u, v] = fields.first_chunk().filter(|[u, v]| u.mention.range == v.mention.range)?;
            Some(format!("{}, {} <= {size}", u.name, v.name))
        });
        rule.is_some_and(|rule| self.propose(rule, sentence))
    }

    /// A tree that has no edges in the input is given by each vertex's parent.
    pub fn parents(&mut self, sentence: &str) -> bool {
        let names_parent = |sentence: &str| {
            pattern!(r"parent|boss|superior|ancestor|\bi ?\+ ?1 and [a-z]_i").is_match(sentence)
        };
        let told = self.sections.rules_and_story().any(|it| names_parent(it));
        let is_list = |it: &&Field| self.layout.is_repeated(it) && !self.is_string(it);
        let mut lists = Vec::from_iter(self.layout.fields().filter(is_list));
        if lists.iter().any(|it| self.is_brought_with(it, names_parent)) {
            lists.retain(|it| self.is_brought_with(it, names_parent));
        }
        let size = self.size().unwrap_or_default().to_owned();
        lists.retain(|it| matches!(self.layout.block_of(it).1.lines, Lines::One(_)));
        if let [left, right] = lists[..]
            && self.sections.rules().any(|it| it.contains("left child"))
        {
            let edges = format!("index({0}), {0}, {1}, 1..{size}", left.name, right.name);
            return ["tree", "reaches_all"]
                .iter()
                .all(|shape| self.propose(format!("{shape}({edges})"), sentence));
        }
        for list @ Field { name, .. } in lists {
            let is_earlier = |rule: &String| {
                rule.contains(&format!("{name} < (index({name})"))
                    || rule.contains(&format!("{name} <= (index({name})"))
            };
            if self.rules.iter().any(|rule| is_earlier(&rule.0)) {
                return true;
            }
            let is_vertex = self.rules.iter().any(|rule| {
                rule.0.contains(&format!("{name} <= {size}")) || rule.0.contains(&format!("{name} < {size}"))
            });
            let forms = ["parents(§)", "parents(§ + 1)", "tree(index(§) + 1, §)", "tree(index(§), §)"];
            // A list that is one short leaves out the root.
            let count = list.count.as_ref().or(self.layout.block_of(list).1.rows.as_ref());
            let forms = &forms[if count.is_some_and(|it| one_more_than(it).is_some()) { 2 } else { 0 }..];
            if told && is_vertex && forms.iter().any(|form| self.propose(form.replace('§', name), sentence))
            {
                return true;
            }
        }
        false
    }
}

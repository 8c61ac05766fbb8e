//! Promises that things differ, and which things: the values of a list, whole rows, or the two ends of a row.

use crate::statement::layout::parts::{Block, Field};
use crate::statement::pattern::pattern;
use crate::statement::rules::draft::{Candidates, Drafting, Promise};
use crate::statement::text::written::words;

/// What a sentence says is distinct, among its subjects.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Distinct {
    Nothing,
    Values,
    Rows,
    WithinRow,
}

/// "All moves are different" names none of a row's values, and so is about the rows.
fn is_of_things(promise: &Promise) -> bool {
    promise.says(pattern!(r"\b(all|no two|each|every)\b( the)? [a-z]{3,}"))
        && !promise.says(pattern!(r"number|integer|value|element|times|days|_"))
}

impl<'a> Drafting<'a> {
    pub fn distinctness(&self, promise: &Promise, is_about_graph: bool) -> Distinct {
        let differ = pattern!(
            r"\bdistinct\b|\bunique\b[^ ]*( |$)|(all|pairwise|are|at|have|be) different"
            r"|\bin different (cells|squares|points|positions|places)"
            r"|\b\w(_i)? (pairwise |of )?different ([\w-]+ )?(integers|numbers)"
            r"|(\bno|(not|n't|never) (be|have|exist|contain)( any)?) two\b.*(same|equal|coincide|identical)"
            r"|at most once|no duplicate|\bno\b.* (at|in|have) the same (time|point|position|cell|place)"
            r"|(are|is|be) (not|never) repeated|\bno repe[at]|(not|n't) contain (any )?(duplicate|repe[at])"
            r"|(any|each|every) (cell|square|point|position) .*(no more than|at most) one\b"
            r"|\bno\b.*(more than once|twice)|no multiple edges|\bno (ends\b.*|\w+) coincide"
            r"|\bsame \w+ .*(not|n't|never) .*(twice|more than once)"
            r"|\btwo identical|(appears|occurs) only once|can ?not have the same|(not|n't) be more than one \w+ .*\bthe same|\bno two \w+ are located in the same"
        );
        let is_about_other = pattern!(
            r"(solution|answer|path|route) is unique|unique (solution|answer|path|route)"
            r"|(number of|at most \d+|more than \d+) (distinct|different)"
            r"|\bsame \w+ (with|as) the|\band the \w+( \w+)? (are|will be) different|two (adjacent|neighbou?ring)"
        );
        let rows = pattern!(
            r"points?|corners|vertices|pairs?|coordinates|positions?|locations?|cells?|edges?|segments?"
            r"|\(\w+, ?\w+\)"
        );
        // Two lists of one length may give pairs.
        let has_columns = match promise.subjects[..] {
            [a, b] if a.count.is_some() => a.count == b.count && promise.says(pattern!(r"\bpairs?\b")),
            [a, _, ..] => a.count.is_none(),
            _ => false,
        };
        let is_about_edges = is_about_graph && promise.says(pattern!(r"\bpair\b|connect|join"));
        if has_columns
            && promise.subjects.len() == 2
            && promise.says(pattern!(r"(two|pair of) (distinct|different)"))
            && !promise.lower.contains("no two")
        {
            Distinct::WithinRow
        } else if !promise.says(differ)
            || promise.says(is_about_other)
            || is_about_edges
            || self.distinct_singles(promise).len() > 1
        {
            Distinct::Nothing
        } else if has_columns && (is_of_things(promise) || promise.says(rows)) {
            Distinct::Rows
        } else {
            Distinct::Values
        }
    }

    /// The names in "a, b and c are distinct", where each stands once in the input or in its row.
    fn distinct_singles(&self, Promise { sentence, subjects, .. }: &Promise) -> Vec<&'a Field> {
        let form = pattern!(
            r"\b((?:\w+, )*\w+,?(?: and)? \w+) are (?:guaranteed to be |all |pairwise |always |two |\w+ and )*"
            r"(?:distinct|different|not equal)(?:$|[,.;)]| and| (?:\w+ )?(?:integers|numbers|words|strings))"
        );
        let announced = pattern!(
            r"\b(?:two|three|four|five) (?:space.separated |pairwise )*(?:distinct|different) (?:[\w-]+ )?"
            r"(?:integers|numbers):? ((?:\w+, )*\w+,?(?: and)? \w+)"
        );
        // "All the numbers differ", where the input has no list.
        let is_of_numbers = pattern!(
            r"(?i)\ball (the |these |given )*(numbers|integers|values)\b[\w ]* (distinct|different)"
        );
        if subjects.is_empty() && is_of_numbers.is_match(sentence) {
            return self.layout.blocks.last().map(Block::fields).unwrap_or_default();
        }
        let Some(names) = form.captures(sentence).or(announced.captures(sentence)).and_then(|it| it.get(1))
        else {
            return Vec::new();
        };
        // "x_1, y_1, ..., x_k, y_k" are all the rows.
        if sentence[..names.start()].trim_end_matches([' ', ',']).ends_with("...") {
            return Vec::new();
        }
        // In "a, b <= n, a and b are distinct", n ends the bound.
        let listed = words(names.as_str()).skip(usize::from(sentence[..names.start()].ends_with("= ")));
        let mut named = Vec::from_iter(listed.flat_map(|word| self.fields_for(&word)));
        named.dedup_by_key(|field| &field.name);
        // The queries may use the same letters.
        if named.iter().filter(|field| self.is_brought_with(field, |own| own == *sentence)).count() > 1 {
            named.retain(|field| self.is_brought_with(field, |own| own == *sentence));
        }
        if named.is_empty() && names.as_str().ends_with("strings") {
            named.extend(self.layout.fields().filter(|field| self.is_string(field)));
        }
        // "u and v are distinct" is about each row, and "all u and v are distinct" about all of them.
        let is_of_all = pattern!(r"(?i)\ball( the)?( \w+)? $").is_match(&sentence[..names.start()]);
        named.retain(|field| !self.layout.is_repeated(field) || field.count.is_none() && !is_of_all);
        named
    }

    /// The points that stand once in the input, or several to a row, each as its two coordinates.
    fn points(&self) -> Vec<(&'a str, &'a str)> {
        let of_block = |block: &'a Block| {
            let is_point = |two: &&[&Field]| {
                let (x, y) = (&two[0].mention.name, &two[1].mention.name);
                let is_pair = |(a, b): (&str, &str)| x.contains(a) && x.replacen(a, b, 1) == *y;
                two[1].count.is_none() && [("x", "y"), ("X", "Y"), ("r", "c")].into_iter().any(is_pair)
            };
            let fields = block.fields();
            let points =
                fields.windows(2).filter(is_point).map(|two| (two[0].name.as_str(), two[1].name.as_str()));
            Some(Vec::from_iter(points)).filter(|points| block.rows.is_none() || points.len() > 1)
        };
        let (rows, singles): (Vec<_>, Vec<_>) = self.layout.blocks.iter().partition(|it| it.rows.is_some());
        let singles = Vec::from_iter(singles.into_iter().filter_map(of_block).flatten());
        if singles.len() > 1 { singles } else { rows.into_iter().find_map(of_block).unwrap_or_default() }
    }

    /// The rules that are about several names at once.
    pub fn about_rows(&self, promise: &Promise, distinct: Distinct) -> Vec<Candidates> {
        let (singles, names, mut rules) = (self.distinct_singles(promise), promise.names(), Vec::new());
        for (at, field) in singles.iter().enumerate() {
            // "a_i and b_i differ" says nothing of a_1 and a_2.
            let is_meant = |other: &&&Field| {
                !pattern!(r"\w_i and \w_i").is_match(promise.sentence)
                    || self.layout.is_repeated(field)
                    || other.name.chars().last() == field.name.chars().last()
            };
            let others = singles[..at].iter().filter(is_meant);
            rules.extend(others.map(|other| format!("{} != {}", other.name, field.name)));
        }
        let are_apart = promise.says(pattern!(
            r"not coin[cs]ide|(points|cells|positions|coordinates|squares) are (different|distinct)"
            r"|(are|two|three|occupy|in|at|on|of)( the)? (different|distinct) (points|cells|squares|positions)|n't coincide"
            r"|(points|cells|positions|locations?)\b[\w ,]* (are|will be) (all |pairwise )?(different|distinct)"
        ));
        let do_all_ends_differ = matches!(distinct, Distinct::Values | Distinct::Rows)
            && promise.says(pattern!(r"\ball \w+ and \w+ times|\b2 ?\*? ?[a-z]\b|endpoints|\bends of"));
        let points = self.points();
        match (&names[..], distinct) {
            _ if are_apart && points.len() > 1 => {
                for (at, (x2, y2)) in points.iter().enumerate() {
                    rules.extend(points[..at].iter().map(|(x1, y1)| format!("{x1} != {x2} or {y1} != {y2}")));
                }
                // "All the points" takes in those of the rows.
                if let ([x, y], true) =
                    (&names[..], promise.says(pattern!(r"\ball\b")) && !names.contains(&points[0].0))
                {
                    rules.push(format!("distinct({x}, {y})"));
                    rules.extend(points.iter().map(|(x0, y0)| format!("{x} != {x0} or {y} != {y0}")));
                }
            }
            ([a, b], _) if do_all_ends_differ => {
                rules.extend([format!("distinct({b})"), format!("distinct({a})"), format!("{a} not in {b}")])
            }
            (_, Distinct::WithinRow) => rules.push(names.join(" != ")),
            (_, Distinct::Rows) => {
                let is_part = |it: &&&Field| !self.is_string(it) || !promise.lower.contains("position");
                let mut names =
                    Vec::from_iter(promise.subjects.iter().filter(is_part).map(|it| it.name.as_str()));
                // A point or an edge may have a weight after it.
                if names.len() == 3 && !names[2].starts_with(['y', 'z']) {
                    names.pop();
                }
                // A place on a line has one coordinate.
                let starts = |at: usize, letters: &str| names[at].starts_with(|it| letters.contains(it));
                let is_place = promise.says(pattern!("position|coordinate|location|point"));
                if is_place && names.len() == 2 && starts(0, "xX") && !starts(1, "xXyY") {
                    names.pop();
                }
                if promise.says(pattern!(r"same (coordinate|position)\b"))
                    && names.len() == 2
                    && names[0] == "t"
                {
                    names.remove(0);
                }
                rules.push(format!("distinct({})", names.join(", ")));
                rules.extend(self.rows_alike(promise).iter().map(|other| format!("distinct({other})")));
            }
            _ => {}
        }
        rules.into_iter().map(|rule| vec![rule]).collect()
    }

    /// The points of other rows that "all the points" or "the n + m points" takes in.
    fn rows_alike(&self, promise: &Promise) -> Vec<String> {
        let is_of_all = promise.says(pattern!(r"\ball\b.*\bpoints\b|\w ?\+ ?[a-z] points"));
        let points = |block: &Block| match block.fields()[..] {
            [x, y]
                if block.rows.is_some()
                    && x.mention.name.contains(['x', 'X'])
                    && !promise.names().contains(&&*x.name) =>
            {
                Some(format!("{}, {}", x.name, y.name))
                    .filter(|_| !self.is_brought_with(x, |it| it.contains("quer")))
            }
            _ => None,
        };
        let first = promise.subjects.first().map_or(0, |it| self.layout.block_of(it).0);
        self.layout.blocks[..first].iter().filter(|_| is_of_all).filter_map(points).collect()
    }

    pub fn about_list(&self, field: &Field, promise: &Promise, distinct: Distinct) -> Vec<Candidates> {
        let name = &field.name;
        let is_permutation = promise.says(pattern!(
            r"permutation|(all|each|every) (number|integer|value).* exactly (once|one time)"
            r"|for (all|each) i\b.* exactly one .*\w_j ?= ?i"
            r"|numbers 1 ?(\.\.\.|to) ?n in some order"
        ));
        if is_permutation {
            let pers = [String::new(), self.per_table(field)];
            let forms = |per: &String| ["", " + 1"].map(|plus| format!("permutation({name}{plus}){per}"));
            vec![pers.iter().flat_map(forms).collect()]
        } else if distinct == Distinct::Values && (field.count.is_some() || *name == promise.subjects[0].name)
        {
            let is_matrix = field.count.is_some() && self.layout.block_of(field).1.rows.is_some();
            let rows = (is_matrix && is_of_things(promise)).then(|| format!("distinct_rows({name})"));
            // "The values that are not -1 are distinct."
            let except = pattern!(r"(?:n[o']t equal to|are not|other than|except|apart from) (-?\d|zero)\b")
                .captures(&promise.lower);
            let is_of_positive = promise.says(pattern!(r"all (the )?(positive|non-?zero) \w+"));
            let condition = except
                .map(|found| format!(" if {name} != {}", found[1].replace("zero", "0")))
                .or(is_of_positive.then(|| format!(" if {name} > 0")))
                .unwrap_or_default();
            let is_of_each_row = promise.says(pattern!(
                r"\b(each|every|single|one|any|same|within|row|line|set|list|quer\w+)\b|\.\.\."
            ));
            let is_of_table =
                is_matrix && rows.is_none() && !is_of_each_row && !self.layout.has_own_length(field);
            let rule = format!("distinct({name}{condition})");
            let of_table = is_of_table.then(|| rule.clone() + &self.per_table(field));
            vec![Vec::from_iter(rows), of_table.into_iter().chain([rule]).collect()]
        } else {
            Vec::new()
        }
    }

    /// A promise about two lists is not said by a rule on one of them, nor one on all points by a rule within a row.
    pub fn is_partly_said(&self, promise: &Promise, distinct: Distinct) -> bool {
        let two = pattern!(r"\b(\w) and (\w)\b").captures(promise.sentence);
        let is_named = |it: &&Field| two.as_ref().is_some_and(|two| two[1] == it.name || two[2] == it.name);
        let lists = Vec::from_iter(self.layout.fields().filter(|it| it.count.is_some()).filter(is_named));
        let lacks_rule =
            |it: &&Field| self.rules.iter().all(|rule| rule.0 != format!("distinct({})", it.name));
        let is_in_rows = |point: &(&str, &str)| promise.names().contains(&point.0);
        let is_across_rows = promise.says(pattern!(r"\ball\b")) && self.points().iter().any(is_in_rows);
        matches!(distinct, Distinct::Values | Distinct::Rows)
            && (is_across_rows
                || distinct == Distinct::Rows && !self.rows_alike(promise).is_empty()
                || lists.len() == 2 && (promise.lower.contains("in total") || lists.iter().any(lacks_rule)))
    }
}

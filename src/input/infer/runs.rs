//! Finds the rules about the runs of each name by itself.

use std::collections::{BTreeMap, BTreeSet};

use super::evidence::Evidence;
use super::ranges::is_saturated;
use super::study::{MAX_SYMBOLS, Study, ordered_pairs};
use crate::input::eval::Evaluator;
use crate::input::model::{Form, Kind, quoted, text_of};
use crate::input::table::{ABSENT, FILE, LevelId, VarId, histogram};

/// The runs of one name over one scope.
struct Runs {
    var: VarId,
    scope: LevelId,
    name: String,
    per: String,
    /// Those that are not empty.
    all: Vec<Vec<i128>>,
    longest: usize,
}

impl Runs {
    /// A function of an expression over these runs.
    fn over(&self, function: &str, of: &str) -> String {
        format!("{function}({of}{})", self.per)
    }

    fn of(&self, function: &str) -> String {
        self.over(function, &self.name)
    }

    /// How many places have a value there.
    fn length(&self, is_optional: bool) -> String {
        if is_optional { self.over("count", &format!("{0} = {0}", self.name)) } else { self.of("len") }
    }

    /// Whether the symbol is in no run more than once, like the start of a maze.
    fn is_mark(&self, symbol: i128) -> bool {
        self.all.iter().all(|run| run.iter().filter(|&&value| value == symbol).count() <= 1)
    }
}

impl Study<'_> {
    pub fn about_runs_of(&mut self, var: VarId) {
        let (spec, own) = (self.spec, &self.spec.vars[var]);
        let is_number = self.numbers().contains(&var);
        match (spec.string_of(var), &own.kind) {
            (Some((string, form)), _) if self.words(string, var, form) => return,
            (None, Kind::Text { .. }) if !is_number => return,
            (None, _) if spec.depth(var) >= 2 && own.is_in_list => {
                _ = self.propose(format!("distinct_rows({})", self.name(var)))
            }
            _ => {}
        }
        // The innermost run, then the whole grid or case around it.
        for scope in spec.outwards(own.level).skip(1).take(2) {
            let Some(runs) =
                self.runs(var, scope).filter(|_| !self.is_constant(var) && !self.spans_cases(var, scope))
            else {
                continue;
            };
            let is_permutation = matches!(own.kind, Kind::Integer { .. })
                && ["", " + 1"].into_iter().any(|shift| {
                    self.propose_firmly(runs.over("permutation", &(runs.name.clone() + shift)), &[var])
                });
            self.order(&runs);
            self.ends(&runs);
            if !is_permutation {
                self.multiplicities(&runs);
                self.symbols(&runs);
                if is_number {
                    self.arithmetic(&runs);
                }
            }
            if scope == spec.parent(own.level) { self.neighbours(&runs) } else { self.grid(&runs) }
        }
    }

    fn runs(&self, var: VarId, scope: LevelId) -> Option<Runs> {
        let level = self.level(var);
        let run = |at| {
            Vec::from_iter(
                self.table
                    .slice(var, self.table.within(at, level))
                    .iter()
                    .copied()
                    .filter(|&value| value != ABSENT),
            )
        };
        let all = Vec::from_iter(self.table.places(scope).map(run).filter(|run| !run.is_empty()));
        let longest = all.iter().map(Vec::len).max()?;
        (longest > 1).then(|| Runs {
            var,
            scope,
            name: self.name(var),
            per: self.per(level, scope),
            all,
            longest,
        })
    }

    /// Keeps the range that a figure has in the samples, if `is_telling` finds that it says something.
    fn keep_span(&mut self, figure: &str, most: i128, is_telling: impl Fn((i128, i128)) -> bool) -> bool {
        let rule = |(low, high)| {
            if low == high { format!("{figure} = {low}") } else { format!("{low} <= {figure} <= {high}") }
        };
        self.span(figure, most).filter(|&span| is_telling(span)).is_some_and(|span| self.propose(rule(span)))
    }

    /// Keeps a small bound, where the runs are long enough to have gone well beyond it.
    fn seldom(&mut self, runs: &Runs, figure: &str, most: i128) -> bool {
        self.keep_span(figure, most, |(_, high)| runs.longest as i128 > high + 2)
    }

    /// Keeps a figure that is the same in every run.
    fn steady(&mut self, figure: &str, spell: impl Fn(i128) -> String) -> bool {
        self.each(figure).next().is_some_and(|first| self.propose(format!("{figure} = {}", spell(first))))
    }

    /// Whether the words come from a fixed list, so that there is no more to say of their letters.
    fn words(&mut self, string: VarId, letters: VarId, form: &Form) -> bool {
        let (name, evaluator, mut counts) =
            (&self.spec.vars[string].name, Evaluator::new(self.spec), BTreeMap::new());
        for word in self
            .table
            .places(self.level(string))
            .filter_map(|at| evaluator.word(self.table, letters, at).ok())
        {
            *counts.entry(word).or_insert(0) += 1;
        }
        let counts = Vec::from_iter(counts);
        let uses: usize = counts.iter().map(|count| count.1).sum();
        let is_listed =
            is_saturated(&counts) || self.evidence == Evidence::Supplied && counts.len() * 2 <= uses;
        if is_listed && matches!(form, Form::Alphabet(_)) {
            self.rules.push(format!(
                "{name} in {{{}}}",
                Vec::from_iter(counts.iter().map(|count| quoted(&text_of(count.0)))).join(", ")
            ));
        }
        if self.level(string) != FILE && self.runs(string, self.spec.parent(self.level(string))).is_some() {
            ["distinct", "sorted", "reverse_sorted"]
                .into_iter()
                .for_each(|promise| _ = self.propose(format!("{promise}({name})")));
        }
        matches!(form, Form::Words(_)) || is_listed && !self.spec.is_grid(letters)
    }

    fn order(&mut self, runs: &Runs) {
        if ["sorted", "reverse_sorted"]
            .map(|promise| self.propose_firmly(runs.of(promise), &[runs.var]))
            .contains(&true)
        {
            return;
        }
        // A sorted array that was rotated, and one that rises to a peak.
        let (name, previous) = (&runs.name, runs.of("prev"));
        if self.spec.vars[runs.var].presence.is_none() {
            ["<", ">"].into_iter().for_each(|sign| {
                _ = self.seldom(runs, &runs.over("count", &format!("{name} {sign} {previous}")), 1)
            });
        }
        self.seldom(runs, &runs.of("turns"), 1);
        self.propose(runs.of("palindrome"));
        if runs.all.iter().all(|run| run.len() % 2 == 0) {
            self.propose(format!("{previous} <= {name} if {} % 2 = 0", runs.of("index")));
        }
    }

    fn multiplicities(&mut self, runs: &Runs) {
        if self.propose(runs.of("distinct")) {
            return;
        }
        let (name, copies, different) = (&runs.name, runs.of("copies"), runs.of("different"));
        let length = runs.length(self.spec.vars[runs.var].presence.is_some());
        self.propose(format!("{name} != {}", runs.of("prev")));
        self.propose(format!("2 * {} > {length}", runs.over("max", &copies)));
        for extreme in ["max", "min"] {
            self.propose(format!("{} <= 1", runs.over("count", &format!("{name} = {}", runs.of(extreme)))));
        }
        // Where even a second copy is rare, the lack of a third is plainly chance.
        let repeats = format!("{length} - {different}");
        if self.each(&repeats).sum::<i128>() * 8 > runs.all.iter().map(Vec::len).sum::<usize>() as i128 {
            self.seldom(runs, &runs.over("max", &copies), 2);
        }
        self.steady(&repeats, |value| value.to_string());
        self.steady(&runs.over("different", &format!("{name} if {copies} % 2 = 1")), |value| {
            value.to_string()
        });
        self.propose(format!("{different} >= min(2, 2 * {length})"));
    }

    fn arithmetic(&mut self, runs: &Runs) {
        let (own, seen) = (&self.spec.vars[runs.var], &self.seen[runs.var]);
        let (low, high, modulus) = (seen.values[0], seen.values[seen.values.len() - 1], seen.modulus);
        let (name, sum, spell) = (&runs.name, runs.of("sum"), |value| own.spell(value));
        if !self.steady(&sum, spell) && modulus == 1 && own.unit() == 1 {
            self.steady(&format!("{sum} % 2"), spell);
            self.propose(format!("{sum} % max(1, {}) = 0", runs.length(own.presence.is_some())));
        }
        self.signs(runs, low, high);
        if high - low > 2 {
            self.propose(format!("{} - {} + 1 = {}", runs.of("max"), runs.of("min"), runs.of("different")));
            let step = format!("abs({name} - {})", runs.of("prev"));
            self.span(&step, (high - low) / 3)
                .map(|(_, longest)| self.propose(format!("{step} <= {}", spell(longest))));
        }
        match self.span(&runs.of("gcd"), i128::MAX).filter(|_| own.unit() == 1) {
            Some((1, 1)) => _ = self.propose(format!("{} = 1", runs.of("gcd"))),
            Some((least, _)) if least > modulus => _ = self.propose(format!("{} >= 2", runs.of("gcd"))),
            _ => {}
        }
    }

    /// A budget for the sum, and promises such as "at least one is positive".
    fn signs(&mut self, runs: &Runs, low: i128, high: i128) {
        let (sum, own) = (runs.of("sum"), &self.spec.vars[runs.var]);
        let sums = self.span(&sum, i128::MAX).unwrap_or_default();
        if low >= 0 && runs.longest >= 6 && sums.0 < sums.1 && sums.1 <= 2 * high {
            self.propose(format!("{sum} <= {}", own.spell(sums.1)));
        }
        if low <= 0 {
            self.propose(format!("{} > 0", runs.of("max")));
        }
        if low < 0 && high >= 0 {
            self.propose(format!("{} < 0", runs.of("min")));
            _ = sums.0 < sums.1
                && (self.propose(format!("{sum} > 0")) || self.propose(format!("{sum} >= 0")));
            self.propose(format!("{} >= 0", runs.of("running")));
        }
    }

    /// Values that never come first or last.
    fn ends(&mut self, runs: &Runs) {
        let (own, values) = (&self.spec.vars[runs.var], self.seen[runs.var].values.clone());
        // A number or a polynomial may not start with a zero.
        let zero =
            Some(if own.kind == Kind::Letter { b'0'.into() } else { 0 }).filter(|zero| values[0] == *zero);
        for end in ["first", "last"].map(|end| runs.of(end)) {
            let counts = histogram(self.each(&end));
            let is_settled = counts.len() == 1
                || values.len() <= MAX_SYMBOLS
                || own.kind == Kind::Letter && is_saturated(&counts);
            if is_settled && counts.len() < values.len() {
                self.propose(format!(
                    "{end} in {{{}}}",
                    Vec::from_iter(counts.iter().map(|count| own.spell(count.0))).join(", ")
                ));
            } else if let Some(zero) = zero {
                self.propose(format!("{end} != {}", own.spell(zero)));
            }
        }
    }

    fn symbols(&mut self, runs: &Runs) {
        let (own, alphabet) = (&self.spec.vars[runs.var], self.alphabet(runs.var));
        let is = |symbol: i128| format!("{} = {}", runs.name, own.spell(symbol));
        for count in alphabet.iter().map(|&symbol| runs.over("count", &is(symbol))) {
            _ = self.keep_span(&count, i128::MAX, |(least, most)| least == most || most == 1)
                || self.propose(format!("{count} >= 1"));
        }
        if own.kind == Kind::Letter
            && alphabet.iter().any(|&symbol| b"([{<".iter().any(|&opener| symbol == opener.into()))
        {
            self.propose(runs.of("balanced"));
        }
        for (push, pop) in ordered_pairs(&alphabet)
            .filter(|_| self.seen[runs.var].values.len() <= MAX_SYMBOLS)
            .collect::<Vec<_>>()
        {
            // Brackets balance, and of two players one may be a move ahead.
            let surplus = format!("({}) - ({})", is(push), is(pop));
            if push < pop && runs.longest > 3 && !(runs.is_mark(push) && runs.is_mark(pop)) {
                self.keep_span(&runs.over("sum", &surplus), 1, |(least, _)| least >= -1);
            }
            if runs.scope != self.spec.parent(own.level) || runs.is_mark(pop) {
                continue;
            }
            let held = runs.over("running", &surplus);
            if self.propose(format!("{held} >= 0")) {
                for &user in alphabet.iter().filter(|&&user| user != push && user != pop) {
                    self.propose(format!("{held} > 0 if {}", is(user)));
                }
            } else {
                self.propose(format!("{} > 0 if {}", runs.over("running", &is(push)), is(pop)));
            }
        }
    }

    /// Pairs of symbols that are never neighbours, though chance should have made them so.
    fn neighbours(&mut self, runs: &Runs) {
        let (own, counts) = (&self.spec.vars[runs.var], histogram(self.table.values(runs.var)));
        if counts.len() > if own.kind == Kind::Letter { 96 } else { MAX_SYMBOLS } {
            return;
        }
        let seen: BTreeSet<(i128, i128)> =
            runs.all.iter().flat_map(|run| run.windows(2)).map(|two| (two[0], two[1])).collect();
        let total = self.table.values(runs.var).count() as f64;
        let joints = total - runs.all.len() as f64;
        // Among many letters some pairs are always missing, so more is asked of each.
        let convincing = match (counts.len(), &own.kind, self.evidence) {
            (..=MAX_SYMBOLS, Kind::Integer { .. } | Kind::Tally | Kind::Text { .. }, Evidence::Generated) => {
                4.0
            }
            (..=MAX_SYMBOLS, ..) => 0.0,
            _ => 7.0,
        };
        let is_missing = |&(&(a, of_a), &(b, of_b)): &(&(i128, usize), &(i128, usize))| {
            joints * (of_a as f64 / total) * (of_b as f64 / total) >= convincing && !seen.contains(&(a, b))
        };
        let missing = Vec::from_iter(
            counts
                .iter()
                .flat_map(|a| counts.iter().map(move |b| (a, b)))
                .filter(is_missing)
                .map(|(a, b)| (a.0, b.0)),
        );
        if let Some((string, _)) = self.spec.string_of(runs.var) {
            for some in missing.chunks(50) {
                let words = Vec::from_iter(some.iter().map(|&(a, b)| quoted(&text_of(&[a, b]))));
                self.propose(format!("avoids({}, {})", self.spec.vars[string].name, words.join(", ")));
            }
            return;
        }
        for after in missing.chunk_by(|a, b| a.0 == b.0) {
            let never = Vec::from_iter(after.iter().map(|pair| own.spell(pair.1))).join(", ");
            self.propose(format!(
                "{} not in {{{never}}} if {} = {}",
                runs.name,
                runs.of("prev"),
                own.spell(after[0].0)
            ));
        }
    }

    fn grid(&mut self, runs: &Runs) {
        let (spec, own, name) = (self.spec, &self.spec.vars[runs.var], &runs.name);
        if !spec.is_grid(runs.var) {
            return;
        }
        let (row, column, corner) =
            (self.position(spec.parent(own.level)), format!("index({name})"), own.spell(runs.all[0][0]));
        let grid = spec.string_of(runs.var).map_or(name, |string| &spec.vars[string.0].name);
        let (height, width) = (format!("len({row})"), format!("len({name})"));
        self.propose_firmly(format!("symmetric({name})"), &[runs.var]);
        if self.each(&format!("{height} = {width}")).all(|truth| truth == 1) {
            self.propose(format!("{name} != {grid}[{column}][{row}] if {row} != {column}"));
            self.propose(format!("{name} = {corner} if {row} = {column}"));
            _ = own.kind != Kind::Letter && self.propose(format!("metric({name})"));
        }
        self.propose(format!("{name} = {corner} if {row} in {{1, {height}}} or {column} in {{1, {width}}}"));
        ["<=", ">="]
            .into_iter()
            .for_each(|sign| _ = self.propose(format!("{grid}[{row} - 1][{column}] {sign} {name}")));
        self.propose(runs.over("distinct", &format!("{column}, {name}")));
        if self.seen[runs.var].values.len() > MAX_SYMBOLS {
            return;
        }
        let (marks, terrain): (Vec<i128>, Vec<i128>) =
            self.alphabet(runs.var).into_iter().partition(|&symbol| runs.is_mark(symbol));
        for wall in terrain.into_iter().map(|wall| own.spell(wall)) {
            self.propose(format!("regions({name} = {wall}) <= 1"));
            self.propose(format!("descends({name} != {wall})"));
            if !self.propose(format!("regions({name} != {wall}) <= 1")) {
                let pairs = ordered_pairs(&marks)
                    .filter(|(a, b)| a < b)
                    .map(|(a, b)| format!("{name} in {{{}, {}}}", own.spell(a), own.spell(b)));
                for ends in pairs.chain([format!("{row} + {column} in {{2, {height} + {width}}}")]) {
                    self.propose(format!("regions({name} != {wall}, {ends}) <= 1"));
                }
            }
        }
    }
}

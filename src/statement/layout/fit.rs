//! Finds the layout that reads every sample and departs least from what the statement says.

use std::cell::Cell;
use std::collections::BTreeMap;

use super::line::Filling;
use super::mentions::Mention;
use super::parts::{Block, Cases, Field, Group, Layout, Lines};
use super::prose::count_before;
use super::queries::{self, Query, is_kind_name};
use super::reading::{Reading, Sample};
use crate::statement::pattern::pattern;
use crate::statement::text::sections::Sections;

/// How far a layout may depart from the statement, in each round of the search.
const COST_LIMITS: [u32; 8] = [1, 3, 4, 5, 6, 8, 10, 14];
/// The search gives up after so many tries of a block. A slower step counts for several.
const MAX_TRIES: usize = 30_000;
const MAX_BLOCKS: usize = 16;

/// The lines of a sample that a layout has not read, and what it has seen before them.
type Rest<'s, 'a> = (&'s [Vec<&'a str>], Reading<'a>);

pub struct Search<'a> {
    sections: &'a Sections,
    mentions: &'a [Mention],
    queries: &'a [Query],
    samples: &'a [Sample<'a>],
    /// Whether the statement speaks of test cases, of how they end, and of queries.
    has_cases: bool,
    has_ending: bool,
    has_queries: bool,
    /// The numbers of lines that the input section speaks of.
    line_counts: Vec<String>,
    tries: Cell<usize>,
}

#[derive(Clone, Default)]
struct Partial {
    layout: Layout,
    /// How many mentions it has dealt with.
    used: usize,
}

impl<'a> Search<'a> {
    pub fn new(
        sections: &'a Sections,
        mentions: &'a [Mention],
        queries: &'a [Query],
        samples: &'a [Sample<'a>],
    ) -> Self {
        let says = |words: &regex_lite::Regex| sections.input.iter().any(|sentence| words.is_match(sentence));
        let has_cases = says(pattern!(
            r"(?i)test ?cases|each test case|\btests\b|data ?sets|\bcases\b|scenarios"
            r"|line of (each|the|a) query"
        ));
        let has_ending = says(pattern!(
            r"(?i)end of (the )?(file|input)|EOF|terminat|(multiple|several|consists of at most \d+) (test|data)"
            r"|ends with|last (line|data)"
            r"|ends the input|(sequence|series) of data|followed by a line (containing|consisting)"
            r"|(not|n't) (to )?be processed|(one or more|several) lines"
            r"|\blast \w+ is followed by"
        ));
        let has_queries =
            says(pattern!(r"(?i)quer(y|ies)|operation|command|event|request|instruction|action|\btype"));
        let line_counts = sections.input.iter().filter_map(|it| count_before("lines", it)).collect();
        Self {
            sections,
            mentions,
            queries,
            samples,
            has_cases,
            has_ending,
            has_queries,
            line_counts,
            tries: Cell::new(0),
        }
    }

    /// The layout with its cost, or else the one that got furthest.
    pub fn run(&self) -> Result<(u32, Layout), Layout> {
        // Most ways to go on are costly, and are not even made until the cheap ones have led nowhere.
        let mut furthest = Partial::default();
        let found = COST_LIMITS.into_iter().find_map(|limit| self.within(limit, &mut furthest));
        found.ok_or(furthest.layout)
    }

    /// The cheapest layout, if it costs no more than `limit`.
    fn within(&self, limit: u32, furthest: &mut Partial) -> Option<(u32, Layout)> {
        // The key is the cost, then whether it is still to be grown, then the order of making.
        let (mut queue, mut made) = (BTreeMap::from([((0, true, 0), Partial::default())]), 0);
        while self.tries.get() < MAX_TRIES {
            let ((cost, is_open, _), partial) = queue.pop_first()?;
            if !is_open {
                return Some((cost, partial.layout));
            }
            let whole = self.cost_to_end(&partial).map(|extra| (extra, false, partial.clone()));
            let longer =
                self.continuations(&partial, limit - cost).into_iter().map(|(extra, it)| (extra, true, it));
            for (extra, is_open, next) in
                whole.into_iter().chain(longer).filter(|next| cost + next.0 <= limit)
            {
                made += 1;
                queue.insert((cost + extra, is_open, made), next);
            }
            if cost <= 1 && partial.used >= furthest.used {
                *furthest = partial;
            }
        }
        queue.into_iter().find(|(key, _)| !key.1).map(|(key, partial)| (key.0, partial.layout))
    }

    /// What it costs to add nothing more, if the layout reads every sample as it is.
    fn cost_to_end(&self, Partial { layout, used }: &Partial) -> Option<u32> {
        let has_body = layout.cases.as_ref().map_or(0, |cases| cases.0) < layout.blocks.len();
        let is_closed = layout.group.as_ref().is_none_or(|group| group.end.is_some());
        (has_body && is_closed && self.samples.iter().all(|sample| layout.reads(sample))).then_some(())?;
        let unused = self.mentions[*used..].iter().filter(|it| is_certain(it));
        let unused: u32 = unused.map(|it| 1 + u32::from(it.range.is_some())).sum();
        let lacks_queries =
            self.queries.len() > 1 && layout.blocks.iter().all(|block| matches!(block.lines, Lines::One(_)));
        // A sample with one case fits a layout with none as well.
        let is_used = |name: &str| layout.blocks.iter().any(|it| it.rows.as_deref() == Some(name));
        let lacks_cases = self.has_cases
            && layout.cases.is_none()
            && (layout.blocks.iter().all(|block| block.rows.is_none())
                || layout
                    .fields()
                    .next()
                    .is_some_and(|it| self.counts_cases(&it.mention) && !is_used(&it.name)));
        Some(unused.min(4) + 2 * u32::from(lacks_queries) + u32::from(lacks_cases))
    }

    fn counts_cases(&self, mention: &Mention) -> bool {
        mention.name.eq_ignore_ascii_case("t") || mention.is_said_to_count_cases(self.sections)
    }

    /// Those that the layout does not have yet, without spaces.
    fn unused_line_counts(&self, layout: &Layout) -> Vec<String> {
        let said = self.line_counts.iter().filter_map(|count| layout.count(count, &[]));
        let mut unused = Vec::from_iter(said.map(|count| count.replace(' ', "")));
        for rows in layout.blocks.iter().filter_map(|block| block.rows.as_ref()) {
            unused.iter().position(|count| *count == rows.replace(' ', "")).map(|at| unused.remove(at));
        }
        unused
    }

    /// The steps that can follow, each with its cost. Those above `budget` may be left out.
    fn continuations(&self, partial: &Partial, budget: u32) -> Vec<(u32, Partial)> {
        let Partial { layout, used } = partial;
        self.tries.update(|tries| tries + 10);
        let changed = |cost: u32, layout: Layout| (cost, Partial { layout, used: *used });
        let regrouped = self.ways_to_group(layout).into_iter();
        let mut all = Vec::from_iter(
            regrouped.map(|(cost, group)| changed(cost, Layout { group: Some(group), ..layout.clone() })),
        );
        let mut rests = Vec::from_iter(self.samples.iter().filter_map(|sample| {
            let mut reading = Reading::default();
            Some((layout.read(sample, false, &mut reading)?, reading))
        }));
        if rests.iter().all(|rest| rest.0.is_empty()) || layout.blocks.len() >= MAX_BLOCKS {
            return all;
        }
        all.extend(self.with_next_block(partial, &mut rests, budget));
        all.extend(self.mentions.get(*used).map(|mention| {
            (1 + u32::from(is_certain(mention)), Partial { layout: layout.clone(), used: used + 1 })
        }));
        all.extend(self.ways_to_repeat(layout).into_iter().map(|(cost, cases)| {
            changed(cost, Layout { cases: Some((layout.blocks.len(), cases)), ..layout.clone() })
        }));
        all
    }

    /// The ways to add a block that reads on in every sample.
    fn with_next_block(
        &self,
        Partial { layout, used }: &Partial,
        rests: &mut [Rest],
        budget: u32,
    ) -> Vec<(u32, Partial)> {
        let (mentions, mut all) = (&self.mentions[*used..], Vec::new());
        let seen = Vec::from_iter(rests.iter().filter_map(|rest| Some(rest.0.first()?.as_slice())));
        let mut add = |rests: &mut [Rest], cost: u32, rows: &Option<String>, lines: Lines, taken: usize| {
            self.tries.update(|tries| tries + 1);
            let block = [Block { rows: rows.clone(), lines }];
            rests.iter_mut().for_each(|rest| rest.1.has_misfit = false);
            let fits = rests.iter_mut().all(|(rest, reading)| reading.blocks(&block, rest).is_some());
            all.extend(fits.then(|| {
                let mut layout = layout.clone();
                layout.blocks.extend(block);
                let misfit = 2 * u32::from(rests.iter().any(|rest| rest.1.has_misfit));
                (cost + misfit, Partial { layout, used: (used + taken).min(self.mentions.len()) })
            }));
            fits
        };
        let guessed = layout.guesses();
        let with_value = |(cost, count): &(u32, String)| (*cost, count.clone(), rests[0].1.count(count));
        let guesses = Vec::from_iter(guessed.iter().map(with_value));
        let unused = self.unused_line_counts(layout);
        let is_said = |rows: &String| unused.contains(&rows.replace(' ', ""));
        let starts_query =
            seen.iter().any(|line| self.queries.iter().any(|it| line.first() == Some(&&*it.0)));
        // A sentence that brought in no name may still be about a line.
        let after_last = self.mentions[..*used].last().map_or(Some(0), |it| Some(it.sentence? + 1));
        let between = after_last.zip(mentions.first().and_then(|it| it.sentence));
        let between =
            between.and_then(|(start, end)| self.sections.input.get(start..end)).unwrap_or_default();
        let has_gap = between.iter().any(|it| it.contains(" line") && !it.contains("case"));
        for (cost, rows) in &row_counts(layout, mentions.first(), guessed, &unused) {
            let has_room = |(rest, reading): &Rest| {
                rows.iter().all(|it| reading.count(it).is_some_and(|it| it <= rest.len()))
            };
            // Queries cost little whatever counts them.
            if *cost > budget && !self.has_queries && !starts_query || !rests.iter().all(has_room) {
                continue;
            }
            self.tries.update(|tries| tries + 2);
            let mut are_queries = false;
            if let Some(count) = rows.as_ref().filter(|count| *cost == 0 || count.parse::<u8>().is_err()) {
                let cost = if is_said(count) { 0 } else { *cost.min(&1) };
                let mut add_kinds = |rests: &mut [Rest], cost: u32, kinds: &[Query]| {
                    let (lines, taken) = one_of(layout, kinds, mentions);
                    add(rests, cost, rows, lines, taken)
                };
                are_queries = starts_query && add_kinds(rests, cost, self.queries);
                let is_plain = is_said(count) || layout.fields().any(|it| it.name == *count);
                if let Some(kinds) =
                    (is_plain && !are_queries).then(|| self.kinds_in(rests, count, mentions)).flatten()
                {
                    let unnamed = kinds.iter().filter(|kind| kind.1.iter().any(String::is_empty)).count();
                    add_kinds(rests, cost + 1 + 2 * unnamed.min(2) as u32, &kinds);
                }
            }
            let has_line = |(rest, reading): &Rest| {
                !rest.is_empty() && rows.iter().all(|it| reading.count(it) != Some(0))
            };
            let width = rests.first().filter(|rest| has_line(rest)).map(|rest| rest.0[0].len());
            let filling = Filling {
                layout,
                mentions,
                rows: rows.as_ref(),
                seen: &seen,
                guesses: &guesses,
                width,
                budget: budget.saturating_sub(*cost),
            };
            for line in filling.ways().into_iter().filter(|_| *cost <= budget) {
                let cost = cost + line.cost + 2 * u32::from(are_queries);
                add(rests, cost, rows, Lines::One(line.fields), line.taken);
            }
            if has_gap && budget > 2 && rows.as_ref().is_none_or(is_said) {
                for line in (Filling { mentions: &[], budget: 6, ..filling }).ways() {
                    add(rests, line.cost / 2 + 2, rows, Lines::One(line.fields), 0);
                }
            }
        }
        if seen.iter().all(|line| line.is_empty()) {
            add(rests, 1, &None, Lines::One(Vec::new()), 0);
        }
        all
    }

    /// The kinds of query in the next `count` lines of the samples.
    fn kinds_in(&self, rests: &[Rest], count: &str, mentions: &[Mention]) -> Option<Vec<Query>> {
        self.has_queries.then_some(())?;
        self.tries.update(|tries| tries + 20);
        let mut rows = Vec::new();
        for (rest, reading) in rests {
            rows.extend(rest.get(..reading.count(count)?)?.iter().map(Vec::as_slice));
        }
        queries::in_rows(&rows, self.queries, mentions, self.sections)
    }

    /// Starts a group, with a number that counts nothing else, or ends the one that is open.
    fn ways_to_group(&self, layout: &Layout) -> Vec<(u32, Group)> {
        let here = layout.blocks.len();
        let Some(group) = &layout.group else {
            let free = layout.guesses().into_iter().filter(|it| it.0 == 0 && !layout.counts_with(&it.1));
            // "The next 2m lines" are m groups.
            let unused = self.unused_line_counts(layout);
            let is_said =
                |count: &String| unused.iter().any(|it| it.split_once('*').is_some_and(|it| it.1 == count));
            let group =
                |(_, count)| (3 - 2 * u32::from(is_said(&count)), Group { count, start: here, end: None });
            return free.take(3).map(group).collect();
        };
        let ended = Group { end: Some(here), ..group.clone() };
        let fits = || {
            let layout = Layout { group: Some(ended.clone()), ..layout.clone() };
            self.samples.iter().all(|sample| layout.read(sample, false, &mut Reading::default()).is_some())
        };
        Vec::from_iter((group.end.is_none() && here > group.start + 1 && fits()).then_some((0, ended)))
    }

    fn ways_to_repeat(&self, layout: &Layout) -> Vec<(u32, Cases)> {
        if layout.cases.is_some() || layout.group.is_some() {
            return Vec::new();
        }
        let cost = |is_said: bool| if is_said { 0 } else { 3 };
        let mut ways =
            Vec::from_iter(layout.guesses().into_iter().filter(|guess| guess.0 == 0).map(|guess| {
                (cost(self.has_cases && layout.fields().count() == 1), Cases::Counted(guess.1))
            }));
        if layout.blocks.is_empty() && self.has_ending {
            let closings =
                Vec::from_iter(self.samples.iter().filter_map(|sample| Some(sample.last()?.join(" "))));
            let is_counted = self.mentions.first().is_some_and(|it| it.is_said_to_count_cases(self.sections));
            let counted = 2 * u32::from(is_counted);
            let is_closing = |line: &&String| {
                closings.iter().all(|other| other == *line)
                    && line.split(' ').all(|token| {
                        let is_zero = token.chars().all(|it| it == '0' || it.is_ascii_punctuation())
                            && (token.len() <= 3 || token.contains('0'));
                        token == "-1"
                            || is_zero
                            || token.starts_with(char::is_alphabetic)
                                && self.sections.input.iter().any(|it| it.contains(token))
                    })
            };
            ways.extend(
                closings.first().filter(is_closing).map(|closing| (counted, Cases::Until(closing.clone()))),
            );
            let is_said =
                self.sections.input.iter().any(|it| pattern!(r"(?i)end.of.(the )?file|EOF").is_match(it));
            ways.push((counted + if is_said { 0 } else { 2 }, Cases::UntilEnd));
        }
        ways
    }
}

/// How often the next line may be repeated, each with how far that departs from the words.
fn row_counts(
    layout: &Layout,
    next: Option<&Mention>,
    mut guessed: Vec<(u32, String)>,
    unused: &[String],
) -> Vec<(u32, Option<String>)> {
    let said = |hint: fn(&Mention) -> &Option<String>| layout.count(hint(next?).as_ref()?, &[]);
    let is_in_cases =
        |rows: &String| layout.cases.as_ref().is_some_and(|cases| cases.1 == Cases::Counted(rows.clone()));
    let said_rows = said(|mention| &mention.rows).filter(|rows| !is_in_cases(rows));
    let mut choices = vec![(if said_rows.is_some() { 3 } else { 0 }, None)];
    choices
        .extend([(0, said_rows), (1, said(|it| &it.count))].into_iter().filter(|choice| choice.1.is_some()));
    let unsaid = if next.is_none_or(|mention| mention.has_index && mention.count.is_none()) { 1 } else { 3 };
    // Samples often have as many queries as values, and then only the words tell which name counts them.
    guessed.sort_by_key(|(_, rows)| !unused.contains(&rows.replace(' ', "")));
    guessed.extend(
        unused
            .iter()
            .filter(|count| count.parse::<u8>().is_ok())
            .map(|count| (1 + u32::from(next.is_some()), count.clone())),
    );
    for (cost, rows) in guessed {
        let is_new = choices.iter().all(|choice| choice.1.as_ref() != Some(&rows));
        choices.extend(is_new.then(|| (unsaid + cost, Some(rows))));
    }
    choices
}

/// A line of these kinds, and how many of the mentions were about it.
fn one_of(layout: &Layout, kinds: &[Query], mentions: &[Mention]) -> (Lines, usize) {
    let first = mentions.first().filter(|it| it.has_index).map_or(1, |it| it.first);
    let option = |(kind, names): &Query| {
        let mut fields = Vec::new();
        for name in names {
            let mention = Mention { name: name.clone(), first, ..Mention::default() };
            fields.push(Field::new(layout.fresh_name(&mention, &fields), mention));
        }
        (kind.clone(), fields)
    };
    let is_theirs =
        |it: &&Mention| is_kind_name(&it.name) || kinds.iter().any(|kind| kind.1.contains(&it.name));
    (Lines::OneOf(kinds.iter().map(option).collect()), mentions.iter().take_while(is_theirs).count())
}

fn is_certain(mention: &Mention) -> bool {
    !mention.name.is_empty() && !mention.is_doubtful
}

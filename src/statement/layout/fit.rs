//! Finds the layout that reads every sample and departs least from what the statement says.

use std::collections::BTreeMap;

use super::mentions::{Mention, Query, counts_cases};
use super::parts::{Block, Cases, Field, Group, Layout, Lines, Reading, Sample};
use crate::statement::pattern::pattern;

/// Layouts that are grown before the search gives up, and the most that one may depart from the statement.
const MAX_STEPS: usize = 200;
const MAX_COST: u32 = 14;

const MAX_WIDTH: usize = 12;

pub struct Search<'a> {
    pub mentions: &'a [Mention],
    pub queries: &'a [Query],
    pub samples: &'a [Sample<'a>],
    /// Whether the statement speaks of test cases, and of how they end.
    pub has_cases: bool,
    pub has_ending: bool,
    /// The sentences of the input section.
    pub input: &'a [String],
    /// The numbers of lines that they speak of.
    pub line_counts: &'a [String],
}

#[derive(Clone, Default)]
struct Partial {
    layout: Layout,
    /// How many mentions it has dealt with.
    used: usize,
}

impl Search<'_> {
    /// The layout, or else the one that got furthest.
    pub fn run(&self) -> Result<Layout, Layout> {
        // The key is the cost, then whether it is still to be grown, then the order of making.
        let mut queue = BTreeMap::from([((0, true, 0), Partial::default())]);
        let (mut made, mut furthest) = (0, (0, Layout::default()));
        for _ in 0..MAX_STEPS {
            let Some(((cost, is_open, _), partial)) = queue.pop_first().filter(|next| next.0.0 <= MAX_COST)
            else {
                break;
            };
            if !is_open {
                return Ok(partial.layout);
            }
            if cost <= 1 && partial.used >= furthest.0 {
                furthest = (partial.used, partial.layout.clone());
            }
            let has_body =
                partial.layout.cases.as_ref().map_or(0, |cases| cases.0) < partial.layout.blocks.len();
            if has_body
                && partial.layout.group.as_ref().is_none_or(|group| group.end.is_some())
                && self.samples.iter().all(|sample| {
                    partial.layout.read(sample, true, &mut Reading::default()).is_some_and(<[_]>::is_empty)
                })
            {
                let unused =
                    self.mentions[partial.used..].iter().filter(|mention| is_certain(mention)).count() as u32;
                let lacks_queries = self.queries.len() > 1
                    && partial.layout.blocks.iter().all(|block| matches!(block.lines, Lines::One(_)));
                // A sample with one case fits a layout with none as well.
                let first = partial.layout.fields().next();
                let is_used =
                    |name: &str| partial.layout.blocks.iter().any(|it| it.rows.as_deref() == Some(name));
                let lacks_cases = self.has_cases
                    && partial.layout.cases.is_none()
                    && (partial.layout.blocks.iter().all(|block| block.rows.is_none())
                        || first.is_some_and(|it| self.counts_cases(&it.mention) && !is_used(&it.name)));
                made += 1;
                queue.insert(
                    (
                        cost + unused.min(4) + 2 * u32::from(lacks_queries) + u32::from(lacks_cases),
                        false,
                        made,
                    ),
                    partial.clone(),
                );
            }
            for (extra, next) in self.continuations(&partial) {
                made += 1;
                queue.insert((cost + extra, true, made), next);
            }
        }
        queue
            .into_iter()
            .find(|(key, _)| !key.1 && key.0 <= MAX_COST)
            .map(|(_, partial)| partial.layout)
            .ok_or(furthest.1)
    }

    fn counts_cases(&self, mention: &Mention) -> bool {
        mention.name.eq_ignore_ascii_case("t")
            || mention.sentence.is_some_and(|at| counts_cases(&self.input[at]))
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

    fn continuations(&self, partial: &Partial) -> Vec<(u32, Partial)> {
        let Partial { layout, used } = partial;
        let mut rests = Vec::from_iter(self.samples.iter().filter_map(|sample| {
            let mut reading = Reading::default();
            Some((layout.read(sample, false, &mut reading)?, reading))
        }));
        let mut widths = Vec::from_iter(rests.iter().filter_map(|rest| Some(rest.0.first()?.len())));
        widths.dedup();
        let regrouped = self.ways_to_group(layout).into_iter().map(|(cost, group)| {
            (cost, Partial { layout: Layout { group: Some(group), ..layout.clone() }, used: *used })
        });
        let mut all = Vec::from_iter(regrouped);
        if widths.is_empty() || layout.blocks.len() >= 16 {
            return all;
        }
        let is_word = |token: &&str| token.len() > 2 && token.starts_with(char::is_alphabetic);
        let has_words = rests
            .iter()
            .filter_map(|rest| rest.0.first())
            .any(|line| line.len() > 2 && line.iter().any(is_word));
        let is_query = |line: &Vec<&str>| self.queries.iter().any(|query| line.first() == Some(&&*query.0));
        let starts_query = rests.iter().filter_map(|rest| rest.0.first()).any(is_query);
        let next = self.mentions.get(*used);
        let mut add = |cost: u32, rows: &Option<String>, lines: Lines, taken: usize| {
            let block = [Block { rows: rows.clone(), lines }];
            let fits = rests.iter_mut().all(|(rest, reading)| reading.blocks(&block, rest).is_some());
            all.extend(fits.then(|| {
                let (cases, group) = (layout.cases.clone(), layout.group.clone());
                let layout = Layout { blocks: [&layout.blocks[..], &block].concat(), cases, group };
                (cost, Partial { layout, used: (used + taken).min(self.mentions.len()) })
            }));
            fits
        };
        let said = |hint: fn(&Mention) -> &Option<String>| {
            next.and_then(|mention| layout.count(hint(mention).as_ref()?, &[]))
        };
        let is_in_cases = |rows: &String| {
            layout.cases.as_ref().is_some_and(|cases| cases.1 == Cases::Counted(rows.clone()))
        };
        let said_rows = said(|mention| &mention.rows).filter(|rows| !is_in_cases(rows));
        let mut choices = vec![(if said_rows.is_some() { 3 } else { 0 }, None)];
        choices.extend(
            [(0, said_rows), (1, said(|mention| &mention.count))]
                .into_iter()
                .filter(|choice| choice.1.is_some()),
        );
        let unsaid =
            if next.is_none_or(|mention| mention.has_index && mention.count.is_none()) { 1 } else { 3 };
        // Samples often have as many queries as values, and then only the words tell which name counts them.
        let (mut guessed, unused) = (guesses(layout, &[]), self.unused_line_counts(layout));
        let is_said = |count: &String| unused.contains(&count.replace(' ', ""));
        guessed.sort_by_key(|(_, rows)| !is_said(rows));
        for (cost, rows) in guessed {
            choices.extend(
                choices
                    .iter()
                    .all(|choice| choice.1.as_ref() != Some(&rows))
                    .then(|| (unsaid + cost, Some(rows))),
            );
        }
        for (cost, rows) in &choices {
            let skipped = self.mentions[*used..].iter().take_while(|it| {
                ["", "t", "type", "op"].contains(&it.name.as_str())
                    || self.queries.iter().any(|query| query.1.contains(&it.name))
            });
            let are_queries = self
                .one_of(layout, next.filter(|it| it.has_index).map_or(1, |it| it.first))
                .zip(
                    rows.as_ref()
                        .filter(|count| starts_query && (*cost == 0 || count.parse::<u8>().is_err())),
                )
                .is_some_and(|(lines, count)| {
                    let cost = if is_said(count) { 0 } else { *cost.min(&1) };
                    add(cost, rows, lines, skipped.count())
                });
            for (extra, fields) in self.lines(partial, rows.as_ref(), &widths, has_words) {
                let taken = fields.len();
                add(cost + extra + 2 * u32::from(are_queries), rows, Lines::One(fields), taken);
            }
        }
        if widths == [0] {
            add(1, &None, Lines::One(Vec::new()), 0);
        }
        all.extend(next.map(|mention| {
            (1 + u32::from(is_certain(mention)), Partial { layout: layout.clone(), used: used + 1 })
        }));
        all.extend(self.ways_to_repeat(layout).into_iter().map(|(cost, cases)| {
            (
                cost,
                Partial {
                    layout: Layout { cases: Some((layout.blocks.len(), cases)), ..layout.clone() },
                    used: *used,
                },
            )
        }));
        all
    }

    /// Starts a group, with a number that counts nothing else, or ends the one that is open.
    fn ways_to_group(&self, layout: &Layout) -> Vec<(u32, Group)> {
        let here = layout.blocks.len();
        let Some(group) = &layout.group else {
            let free = guesses(layout, &[]).into_iter().filter(|it| it.0 == 0 && !layout.counts_with(&it.1));
            return free.take(3).map(|(_, count)| (3, Group { count, start: here, end: None })).collect();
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
            Vec::from_iter(guesses(layout, &[]).into_iter().filter(|guess| guess.0 == 0).map(|guess| {
                (cost(self.has_cases && layout.fields().count() == 1), Cases::Counted(guess.1))
            }));
        let closings =
            Vec::from_iter(self.samples.iter().filter_map(|sample| Some(sample.last()?.join(" "))));
        if layout.blocks.is_empty() && self.has_ending {
            let is_closing = |line: &&String| {
                closings.iter().all(|other| other == *line)
                    && line.split(' ').all(|token| {
                        let is_zero = token.chars().all(|it| it == '0' || it.is_ascii_punctuation())
                            && (token.len() <= 3 || token.contains('0'));
                        token == "-1"
                            || is_zero
                            || token.starts_with(char::is_alphabetic)
                                && self.input.iter().any(|it| it.contains(token))
                    })
            };
            ways.extend(
                closings.first().filter(is_closing).map(|closing| (0, Cases::Until(closing.clone()))),
            );
            let is_said = self.input.iter().any(|it| pattern!(r"(?i)end.of.(the )?file|EOF").is_match(it));
            ways.push((if is_said { 0 } else { 2 }, Cases::UntilEnd));
        }
        ways
    }

    /// The ways to fill the next line with the next mentions.
    fn lines(
        &self,
        Partial { layout, used }: &Partial,
        rows: Option<&String>,
        widths: &[usize],
        has_words: bool,
    ) -> Vec<(u32, Vec<Field>)> {
        let mention = |place: usize| self.mentions.get(used + place).cloned().unwrap_or_default();
        let field = |place: usize, beside: &[Field]| {
            Field::new(layout.fresh_name(&mention(place), beside), mention(place))
        };
        // What it costs to have this mention on the line, and to end the line after it.
        let joining = |place: usize| {
            if used + place >= self.mentions.len() {
                2
            } else {
                2 * u32::from(place > 0 && mention(place).line != mention(place - 1).line)
            }
        };
        let ending = |place: usize| {
            u32::from(
                self.mentions
                    .get(used + place + 1)
                    .is_some_and(|next| next.line == mention(place).line && !next.is_doubtful),
            )
        };
        let (mut ways, mut fields, mut cost) = (Vec::new(), Vec::new(), 0);
        // The first case may have none of these rows, and then only the statement tells their width.
        let said_width = rows.and((0..MAX_WIDTH).find(|&place| ending(place) == 0)).map(|last| last + 1);
        for place in 0..widths.iter().copied().chain(said_width).max().unwrap_or(0).clamp(1, MAX_WIDTH) {
            let (own, last) = (mention(place), field(place, &fields));
            let said = own.count.as_ref().and_then(|count| layout.count(count, &fields));
            let unsaid = if own.count.is_some() || own.has_index && rows.is_none() { 1 } else { 3 };
            let constant =
                (widths.len() == 1 && widths[0] > place + 1).then(|| (1, (widths[0] - place).to_string()));
            let guessed = guesses(layout, &fields)
                .into_iter()
                .chain(constant)
                .map(|(extra, count)| (unsaid + extra, count));
            for (extra, count) in
                said.clone().map(|count| (0, count)).into_iter().chain(guessed).filter(|_| place < 4)
            {
                let extra = extra + u32::from(own.is_text);
                ways.push((
                    cost + joining(place) + ending(place) + extra,
                    [&fields[..], &[Field { count: Some(count), ..last.clone() }]].concat(),
                ));
            }
            if own.is_text || has_words && place == 0 && own.name.is_empty() && own.count.is_none() {
                ways.push((
                    cost + joining(place) + ending(place) + if own.is_text { 3 } else { 6 },
                    [&fields[..], &[Field { is_phrase: true, ..last.clone() }]].concat(),
                ));
            }
            cost += joining(place)
                + if own.count.is_some() && !own.is_text && said.as_ref() != rows {
                    3
                } else {
                    u32::from(own.has_index && rows.is_none() && !own.is_text)
                };
            fields.push(last);
            let is_whole = widths.contains(&fields.len()) || said_width == Some(fields.len());
            ways.extend(is_whole.then(|| (cost + ending(place), fields.clone())));
        }
        ways
    }

    /// `first` is the number of the first query.
    fn one_of(&self, layout: &Layout, first: i128) -> Option<Lines> {
        let field = |name: &String| {
            let mention = Mention { name: name.clone(), first, ..Mention::default() };
            Field::new(layout.fresh_name(&mention, &[]), mention)
        };
        let options = Vec::from_iter(
            self.queries.iter().map(|(first, names)| (first.clone(), names.iter().map(field).collect())),
        );
        (!options.is_empty()).then_some(Lines::OneOf(options))
    }
}

fn is_certain(mention: &Mention) -> bool {
    !mention.name.is_empty() && !mention.is_doubtful
}

/// The counts that the names so far could give, the latest name first, each with how far-fetched it is.
fn guesses(layout: &Layout, beside: &[Field]) -> Vec<(u32, String)> {
    let is_free = |field: &&Field| {
        !matches!(&layout.cases, Some((_, Cases::Counted(count))) if *count == field.name)
            && layout.group.as_ref().is_none_or(|group| group.end.is_some() || group.count != field.name)
    };
    let is_past = |at: usize| layout.group.as_ref().is_some_and(|it| it.end.is_some() && it.has(at));
    let blocks = layout.blocks.iter().enumerate().filter(|(at, block)| block.rows.is_none() && !is_past(*at));
    let single = blocks.flat_map(|it| it.1.fields()).chain(beside);
    let names = Vec::from_iter(
        single
            .filter(|field| field.count.is_none() && !field.mention.is_text)
            .filter(is_free)
            .map(|field| &field.name),
    );
    let mut names = Vec::from_iter(names.into_iter().rev().take(6).rev());
    names.sort_by_key(|name| layout.counts_with(name));
    let forms = [(0, "#"), (1, "# - 1"), (2, "# + 1"), (2, "2 * #")];
    let of_one =
        forms.iter().flat_map(|(cost, form)| names.iter().map(|name| (*cost, form.replace('#', name))));
    let product = names.first().zip(names.get(1)).map(|(a, b)| (3, format!("{a} * {b}")));
    of_one.chain(product).collect()
}

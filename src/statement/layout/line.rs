//! The ways to fill one line of a layout with the next mentions, and how far each departs from the words.

use super::mentions::Mention;
use super::parts::{Field, Layout, ROW, counts_from, one_more_than};
use super::reading::is_word;

const MAX_WIDTH: usize = 12;
/// A list starts no further along its line than this.
const MAX_BEFORE_LIST: usize = 4;

#[derive(Clone, Default)]
pub struct Line {
    pub fields: Vec<Field>,
    /// How many mentions it has taken. A field with no name takes none.
    pub taken: usize,
    pub cost: u32,
}

impl Line {
    fn with(&self, field: Field, taken: usize, cost: u32) -> Self {
        Self {
            fields: [&self.fields[..], &[field]].concat(),
            taken: self.taken + taken,
            cost: self.cost + cost,
        }
    }

    fn has(&self, name: &str) -> bool {
        self.fields.iter().any(|field| field.name == name)
    }
}

#[derive(Clone, Copy)]
pub struct Filling<'a> {
    pub layout: &'a Layout,
    /// Those that the layout has not dealt with.
    pub mentions: &'a [Mention],
    /// How often the line is repeated.
    pub rows: Option<&'a String>,
    /// What each sample has there.
    pub seen: &'a [&'a [&'a str]],
    /// The counts that the earlier lines could give, each with how far-fetched it is and its value in some sample.
    pub guesses: &'a [(u32, String, Option<usize>)],
    /// The width of the line in that sample, if it has the line.
    pub width: Option<usize>,
    /// The most that a way may cost.
    pub budget: u32,
}

impl Filling<'_> {
    pub fn ways(&self) -> Vec<Line> {
        let mut ways = Vec::new();
        self.extend(&Line::default(), &mut ways);
        ways.iter_mut().for_each(|line| line.cost += u32::from(self.goes_on(line.taken, false)));
        ways.retain(|line| line.cost <= self.budget);
        ways
    }

    /// Whether the words put a further name on the line of the mention before it.
    fn goes_on(&self, next: usize, even_if_doubtful: bool) -> bool {
        let two = next.checked_sub(1).and_then(|last| self.mentions.get(last..=next));
        two.is_some_and(|two| two[0].line == two[1].line && (even_if_doubtful || !two[1].is_doubtful))
    }

    fn field(&self, line: &Line, mention: Mention) -> Field {
        Field::new(self.layout.fresh_name(&mention, &line.fields), mention)
    }

    fn extend(&self, line: &Line, ways: &mut Vec<Line>) {
        let (own, place) = (self.mentions.get(line.taken), line.fields.len());
        let field = self.field(line, own.cloned().unwrap_or_default());
        let (mention, is_after_list) = (&field.mention, line.fields.iter().any(|it| it.count.is_some()));
        let said = mention.count.as_ref().and_then(|count| self.layout.count(count, &line.fields));
        let joining = match own {
            None => 2,
            Some(_) if line.taken == 0 || self.goes_on(line.taken, true) => 0,
            // "Then k integers follow", where k stands in a row.
            Some(_) if self.rows.is_some() && said.as_ref().is_some_and(|count| line.has(count)) => 0,
            Some(_) => 2,
        };
        if place < MAX_BEFORE_LIST || said.is_some() {
            self.lists(line, &field, said.clone(), joining, ways);
        }
        let has_words = |line: &&[&str]| line.len() > 2 && line.iter().any(|it| it.len() > 2 && is_word(it));
        let is_unnamed = place == 0 && mention.name.is_empty() && mention.count.is_none();
        if mention.is_text || is_unnamed && self.seen.iter().any(has_words) {
            let cost = joining + if mention.is_text { 3 } else { 6 };
            ways.push(line.with(Field { is_phrase: true, ..field.clone() }, 1, cost));
        }
        let mut further = vec![line.with(field.clone(), 1, joining + self.as_single(line, mention, said))];
        // The words may pass over a sign or a letter that stands before a number.
        let is_at_word = self.seen.iter().all(|seen| seen.get(place).is_some_and(|token| is_word(token)));
        if mention.range.is_some() && !mention.is_text && !is_after_list && is_at_word {
            let unnamed = Mention { is_text: true, sentence: mention.sentence, ..Mention::default() };
            further.push(line.with(self.field(line, unnamed), 0, 1));
        }
        // The first case may have none of these rows, and then only the words tell their width.
        let said_width = self.rows.and((1..=MAX_WIDTH).find(|&next| !self.goes_on(next, false)));
        let mut widths = self.seen.iter().map(|seen| seen.len()).chain(said_width);
        let is_whole = is_after_list || widths.clone().any(|width| width == place + 1);
        // The first row may end in an empty list.
        let has_room =
            widths.any(|width| width > place + usize::from(self.rows.is_none())) && place + 1 < MAX_WIDTH;
        for line in further.into_iter().filter(|line| line.cost <= self.budget) {
            if has_room && (!is_after_list || self.goes_on(line.taken, false)) {
                self.extend(&line, ways);
            }
            ways.extend(is_whole.then_some(line));
        }
    }

    /// What it costs to give a mention one token.
    fn as_single(&self, line: &Line, mention: &Mention, said: Option<String>) -> u32 {
        if mention.count.is_some() && !mention.is_text && said.as_ref() != self.rows {
            return 3;
        }
        let is_first_indexed = mention.has_index && line.fields.iter().all(|it| !it.mention.has_index);
        u32::from(is_first_indexed && self.rows.is_none() && !mention.is_text)
    }

    /// The ways to go on with `field` as a list.
    fn lists(&self, line: &Line, field: &Field, said: Option<String>, joining: u32, ways: &mut Vec<Line>) {
        let (mention, place) = (&field.mention, line.fields.len());
        let is_first_list = line.fields.iter().all(|it| it.count.is_none());
        let unsaid = if mention.count.is_some() || mention.has_index && self.rows.is_none() { 1 } else { 3 };
        let width = self.seen.first().map(|first| first.len());
        let width = width.filter(|&width| width > place + 1 && self.seen.iter().all(|it| it.len() == width));
        // Each row of a triangle has a value more than the last, or one fewer.
        let triangles = self.rows.filter(|_| place == 0).into_iter().flat_map(|rows| {
            let above = one_more_than(rows).map_or(format!("{rows} + 1"), str::to_owned);
            [(1, ROW.into()), (1, format!("{above} - {ROW}")), (2, format!("{ROW} + 1"))]
        });
        let may_fit =
            |value: Option<usize>| self.width.is_none_or(|width| value.map(|it| it + place) == Some(width));
        let earlier = self.guesses.iter().filter(|guess| may_fit(guess.2)).map(|it| (it.0, it.1.clone()));
        let guessed = (counts_from(line.fields.iter()).into_iter())
            .chain(earlier)
            .chain(width.map(|width| (1, (width - place).to_string())))
            .chain(triangles)
            .filter(|_| is_first_list && place < MAX_BEFORE_LIST)
            .map(|(cost, count)| (unsaid + cost, count));
        for (cost, count) in said.map(|count| (0, count)).into_iter().chain(guessed) {
            let is_certain = cost == 0 || line.has(&count);
            let list = |field: Field| Field { count: Some(count.clone()), ..field };
            // A row often starts with the length of its list, whatever the words say.
            let is_own_length = self.rows.is_some() && line.fields.last().is_some_and(|it| it.name == count);
            let cost = if is_own_length { (joining + cost).min(3) } else { joining + cost };
            if line.cost + cost > self.budget {
                continue;
            }
            let mut longer = line.with(list(field.clone()), 1, cost + u32::from(mention.is_text));
            while let Some(next) = self.mentions.get(longer.taken).filter(|next| next.alternates) {
                longer = longer.with(list(self.field(&longer, next.clone())), 1, 0);
            }
            let may_go_on = self.goes_on(longer.taken, false) || self.rows.is_some() && line.has(&count);
            if is_certain && may_go_on && longer.fields.len() < MAX_WIDTH {
                self.extend(&longer, ways);
            }
            ways.push(longer);
        }
    }
}

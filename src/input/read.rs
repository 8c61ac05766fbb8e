//! Reads a test into a table, exactly as the layout has it.

use super::eval::Evaluator;
use super::expr::Expr;
use super::model::{Decimal, End, Form, Item, Kind, List, Node, Part, Spec, letters_of, text_of};
use super::table::{FILE, LevelId, Place, Table, VarId};
use crate::text::{ParseError, count, escape_line, grouped, quote, some_of};

/// The most values in one test. Each letter is a value.
const MAX_VALUES: usize = 50_000_000;
/// Longer integers are held as their digits, and need a bound that says so.
const MAX_DIGITS: usize = 36;
const MAX_HUGE_DIGITS: usize = 200_000;

/// Where reading stopped, and why.
struct Stop {
    at: usize,
    message: String,
}

type Reading<T = ()> = Result<T, Box<Stop>>;

impl Spec {
    pub(super) fn read(&self, test: &[u8]) -> Result<Table, ParseError> {
        let mut table = self.empty_table();
        self.read_into(&mut table, test).map(|()| table)
    }

    /// Adds a test to those in `table`.
    pub(super) fn read_into(&self, table: &mut Table, test: &[u8]) -> Result<(), ParseError> {
        Reader::new(self, table, test, None).file().map_err(|stop| error_at(test, stop.at, &stop.message))
    }

    /// The byte at which a value starts.
    pub(super) fn locate(&self, test: &[u8], var: VarId, row: usize) -> usize {
        let mut table = self.empty_table();
        Reader::new(self, &mut table, test, Some((var, row))).file().err().map_or(0, |stop| stop.at)
    }
}

/// Only the usual spelling counts, and only up to 64 bits' worth of digits: `007`, `+7` and `-0` are words.
pub fn integer(text: &[u8]) -> Option<i128> {
    let digits = text.strip_prefix(b"-").unwrap_or(text);
    let is_usual = text == b"0" || digits.first().is_some_and(|&first| first != b'0');
    (is_usual && digits.len() <= 20 && leading_digits(digits).len() == digits.len())
        .then(|| if digits.len() < text.len() { -number(digits) } else { number(digits) })
}

/// An error about the token of `test` that holds byte `at`.
pub fn error_at(test: &[u8], at: usize, message: &str) -> ParseError {
    let start = memchr::memrchr(b'\n', &test[..at]).map_or(0, |end| end + 1);
    let line = &test[start..memchr::memchr(b'\n', &test[at..]).map_or(test.len(), |end| at + end)];
    let number = 1 + memchr::memchr_iter(b'\n', &test[..start]).count() as u64;
    let token = 1 + memchr::memchr_iter(b' ', &test[start..at]).count() as u64;
    let span = at - start..at - start + word_at(test, at).len();
    ParseError::new(format!("token {}: {message}", grouped(token)), number, line, span)
}

fn word_at(test: &[u8], at: usize) -> &[u8] {
    test[at..].split(|byte| b" \n".contains(byte)).next().unwrap_or_default()
}

struct Reader<'a> {
    spec: &'a Spec,
    evaluator: Evaluator<'a>,
    table: &'a mut Table,
    test: &'a [u8],
    at: usize,
    needs_space: bool,
    /// Rows that may still be read. Some take no text, and a `one of` may read its lines more than once.
    rows_left: usize,
    /// Reading stops at this value.
    sought: Option<(VarId, usize)>,
}

impl<'a> Reader<'a> {
    fn new(spec: &'a Spec, table: &'a mut Table, test: &'a [u8], sought: Option<(VarId, usize)>) -> Self {
        let rows_left = MAX_VALUES.min(1000 + 16 * test.len());
        Self {
            spec,
            evaluator: Evaluator::new(spec),
            table,
            test,
            at: 0,
            needs_space: false,
            rows_left,
            sought,
        }
    }

    fn file(&mut self) -> Reading {
        self.table.add_rows(FILE, 0, 1);
        self.nodes(&self.spec.layout, Place { level: FILE, row: self.table.rows(FILE) - 1 })?;
        if self.rest().is_empty() { Ok(()) } else { self.expected("the end of the file") }
    }

    fn rest(&self) -> &'a [u8] {
        &self.test[self.at..]
    }

    #[cold]
    fn stop<T>(&self, message: String) -> Reading<T> {
        Err(Box::new(Stop { at: self.at, message }))
    }

    #[cold]
    fn expected<T>(&self, what: &str) -> Reading<T> {
        let found = match self.rest() {
            [] => "the end of the file".into(),
            [b'\n', ..] => "the end of the line".into(),
            [b' ', b'\n' | b' ', ..] | [b' '] => "a space too many".into(),
            [b' ', ..] if self.needs_space => quote(word_at(self.test, self.at + 1)),
            [b' ', ..] => "a space".into(),
            _ => quote(word_at(self.test, self.at)),
        };
        self.stop(format!("expected {what}, but found {found}"))
    }

    fn nodes(&mut self, nodes: &[Node], at: Place) -> Reading {
        nodes.iter().try_for_each(|node| match node {
            Node::Line(items) => self.line(items, at),
            Node::Repeat(level, end, body) => self.repeat(*level, end, body, at),
            Node::OneOf(tag, options) => self.one_of(*tag, options, at),
            Node::If(condition, body) if self.evaluator.is_present(self.table, Some(condition), at) => {
                self.nodes(body, at)
            }
            Node::If(..) => Ok(()),
        })
    }

    fn line(&mut self, items: &[Item], at: Place) -> Reading {
        self.items(items, None, at)?;
        if self.rest().first() != Some(&b'\n') {
            return self.expected("the end of the line");
        }
        (self.at, self.needs_space) = (self.at + 1, false);
        Ok(())
    }

    fn count(&self, level: LevelId, at: Place) -> Reading<usize> {
        match self.evaluator.value(self.table, &self.spec.levels[level].count, at) {
            Ok(count @ 0..) => Ok(usize::try_from(count).unwrap_or(usize::MAX)),
            Ok(count) => self.stop(format!("the count for what comes here is {count}")),
            Err(_) => self.stop("the count for what comes here has no value".into()),
        }
    }

    /// The row for pass `turn`. It is there already if an earlier part of the layout has the same level.
    #[inline]
    fn enter(&mut self, level: LevelId, owner: Place, row: usize) -> Reading<Place> {
        self.spend(1)?;
        if row == self.table.rows(level) {
            self.table.add_rows(level, owner.row, 1);
        }
        Ok(Place { level, row })
    }

    #[inline]
    fn spend(&mut self, rows: usize) -> Reading {
        let Some(left) = self.rows_left.checked_sub(rows) else {
            return self.stop(format!(
                "the counts ask for more than the test holds, or than {} values",
                grouped(MAX_VALUES as u64)
            ));
        };
        self.rows_left = left;
        Ok(())
    }

    fn repeat(&mut self, level: LevelId, end: &End, body: &[Node], at: Place) -> Reading {
        let start = self.table.within(at, level).start;
        let passes = if matches!(end, End::Count) { self.count(level, at)? } else { usize::MAX };
        for pass in 0..passes {
            match end {
                End::File(tally) if self.rest().is_empty() => {
                    return self.set(*tally, at.row, pass as i128, self.at);
                }
                End::Line(tally, line)
                    if self
                        .rest()
                        .strip_prefix(line.as_bytes())
                        .is_some_and(|rest| rest.starts_with(b"\n")) =>
                {
                    self.set(*tally, at.row, pass as i128, self.at)?;
                    self.at += line.len() + 1;
                    return Ok(());
                }
                End::Line(_, line) if self.rest().is_empty() => {
                    return self.expected(&format!("the closing line {}", quote(line)));
                }
                _ => {}
            }
            let inner = self.enter(level, at, start + pass)?;
            self.nodes(body, inner)?;
        }
        Ok(())
    }

    fn one_of(&mut self, tag: VarId, options: &[Vec<Node>], at: Place) -> Reading {
        let Kind::Tag(tags) = &self.spec.vars[tag].kind else { return Ok(()) };
        let (start, rest) = (self.at, self.rest());
        let mut fitting =
            (0..options.len()).filter(|&option| starts_with_token(rest, &tags[option].1)).peekable();
        let mut furthest: Option<Box<Stop>> = None;
        while let Some(option) = fitting.next() {
            let mark = fitting.peek().map(|_| self.table.mark());
            self.spend(1)?;
            let Err(stop) =
                self.set(tag, at.row, tags[option].0, start).and_then(|()| self.nodes(&options[option], at))
            else {
                return Ok(());
            };
            if stop.message.is_empty() {
                return Err(stop);
            }
            furthest = Some(furthest.filter(|known| known.at >= stop.at).unwrap_or(stop));
            mark.inspect(|mark| self.table.roll_back(mark));
            (self.at, self.needs_space) = (start, false);
        }
        let starts = || Vec::from_iter(tags.iter().map(|tag| quote(&tag.1)));
        furthest.map_or_else(|| self.expected(&format!("one of {}", some_of(&starts()))), Err)
    }

    /// `follower` is the literal that comes after these items, if one does.
    fn items(&mut self, items: &[Item], follower: Option<&str>, at: Place) -> Reading {
        for (index, item) in items.iter().enumerate() {
            let (start, needed_space) = (self.at, self.needs_space);
            self.needs_space &= !item.is_joined;
            match &item.part {
                Part::Literal(text) => self.literal(text)?,
                Part::Value(var) => self.value(*var, at)?,
                Part::List(list) => {
                    let literal = |next: &'_ Item| {
                        if let Part::Literal(text) = &next.part { Some(text.clone()) } else { None }
                    };
                    let next = items.get(index + 1).map_or(follower.map(str::to_owned), literal);
                    self.list(list, next.as_deref(), at)?;
                }
            }
            self.needs_space = needed_space || self.at > start;
        }
        Ok(())
    }

    /// Passes the space before a token. Says whether all that was needed was there.
    #[inline]
    fn space(&mut self) -> bool {
        let is_there = !self.needs_space || self.rest().first() == Some(&b' ');
        self.at += usize::from(self.needs_space && is_there);
        self.needs_space &= !is_there;
        is_there
    }

    fn literal(&mut self, text: &str) -> Reading {
        if !(self.space() && self.rest().starts_with(text.as_bytes())) {
            return self.expected(&quote(text));
        }
        self.at += text.len();
        Ok(())
    }

    fn list(&mut self, list: &List, follower: Option<&str>, at: Place) -> Reading {
        let start = self.table.within(at, list.level).start;
        let length = if list.tally.is_none() { self.count(list.level, at)? } else { usize::MAX };
        let plain = self.plain_integers(list, at, start, length)?;
        for turn in plain..length {
            let separator = list.separator.as_deref().filter(|_| turn > 0);
            if let Some(tally) = list.tally {
                let rest = self.rest();
                let next = rest.strip_prefix(b" ").filter(|_| self.needs_space).unwrap_or(rest);
                let is_over = separator.map_or_else(
                    || {
                        matches!(next, [] | [b'\n', ..])
                            || follower.is_some_and(|end| starts_with_token(next, end))
                    },
                    |separator| !rest.starts_with(separator.as_bytes()),
                );
                if is_over {
                    return self.set(tally, at.row, turn as i128, self.at);
                }
            } else if turn > 0 && matches!(self.rest(), [] | [b'\n', ..]) {
                return self
                    .stop(format!("the line ends after {turn} of its {}", count(length as u64, "value")));
            }
            if let Some(separator) = separator {
                self.needs_space = false;
                self.literal(separator)?;
            }
            let inner = self.enter(list.level, at, start + turn)?;
            self.items(&list.items, follower, inner)?;
        }
        Ok(())
    }

    /// Reads the short, usual integers at the start of a list of nothing else, and returns how many there were. It
    /// is only a short cut: whatever it stops at is read in the ordinary way.
    fn plain_integers(&mut self, list: &List, at: Place, start: usize, length: usize) -> Reading<usize> {
        let ([Item { part: Part::Value(var), .. }], None, None, None) =
            (&list.items[..], list.tally, &list.separator, self.sought)
        else {
            return Ok(0);
        };
        let (column, rest) = (&mut self.table.columns[*var], &self.test[self.at..]);
        if self.spec.vars[*var].kind != (Kind::Integer { width: 0 }) || column.len() != start {
            return Ok(0);
        }
        column.reserve(length.min(rest.len() / 2));
        let mut used = 0;
        while column.len() - start < length && (!self.needs_space || rest.get(used) == Some(&b' ')) {
            let first = used + usize::from(self.needs_space);
            let sign = usize::from(rest.get(first) == Some(&b'-'));
            let (mut end, mut size) = (first + sign, 0u64);
            while let Some(digit @ b'0'..=b'9') = rest.get(end) {
                (end, size) = (end + 1, size.wrapping_mul(10).wrapping_add((digit - b'0').into()));
            }
            if !(1..=19).contains(&(end - first - sign)) || rest[first + sign] == b'0' && end - first > 1 {
                break;
            }
            column.push(if sign > 0 { -i128::from(size) } else { size.into() });
            (used, self.needs_space) = (end, true);
        }
        let count = column.len() - start;
        self.at += used;
        self.table.add_rows(list.level, at.row, (start + count).saturating_sub(self.table.rows(list.level)));
        self.spend(count).map(|()| count)
    }

    #[inline]
    fn set(&mut self, var: VarId, row: usize, value: i128, start: usize) -> Reading {
        if self.sought == Some((var, row)) {
            return Err(Box::new(Stop { at: start, message: String::new() }));
        }
        self.table.set(var, row, value);
        Ok(())
    }

    fn value(&mut self, id: VarId, at: Place) -> Reading {
        let var = &self.spec.vars[id];
        if let Kind::Text { letters, form } = &var.kind {
            return self.string(id, *letters, form, at);
        }
        if !self.space() {
            return self.expected(&var.name);
        }
        let (value, length) = match var.kind {
            Kind::Real(decimal) => self.real(id, decimal)?,
            Kind::Integer { width: width @ 1.. } => {
                match self.rest().get(..width).filter(|it| it.iter().all(u8::is_ascii_digit)) {
                    Some(digits) => (number(digits), width),
                    None => {
                        return self.expected(&format!("{} in {}", var.name, count(width as u64, "digit")));
                    }
                }
            }
            _ => {
                let (sign, digits) = self.whole_part(id, MAX_DIGITS, false)?;
                (if sign > 0 { -number(digits) } else { number(digits) }, sign + digits.len())
            }
        };
        self.at += length;
        self.set(id, at.row, value, self.at - length)
    }

    /// The length of the sign, and the digits, of an integer in its one usual spelling.
    #[inline]
    fn whole_part(&self, var: VarId, most: usize, has_fraction: bool) -> Reading<(usize, &'a [u8])> {
        let (rest, name) = (self.rest(), &self.spec.vars[var].name);
        let sign = usize::from(rest.first() == Some(&b'-'));
        match leading_digits(&rest[sign..]) {
            [] => self.expected(&format!("the number {name}")),
            [b'0', _, ..] => self.stop(format!("{name} has a leading zero")),
            [b'0'] if sign > 0 && !has_fraction => self.stop(format!("{name} is -0")),
            digits if digits.len() > most => {
                self.stop(format!("{name} has more than {}", count(most as u64, "digit")))
            }
            digits => Ok((sign, digits)),
        }
    }

    fn real(&self, var: VarId, Decimal { places, least_places }: Decimal) -> Reading<(i128, usize)> {
        let (sign, whole) = self.whole_part(var, MAX_DIGITS - places as usize, true)?;
        let fraction = self.rest()[sign + whole.len()..].strip_prefix(b".").map_or(&[][..], leading_digits);
        let name = &self.spec.vars[var].name;
        if !(least_places as usize..=places as usize).contains(&fraction.len()) {
            let found = count(fraction.len() as u64, "decimal");
            return self.stop(format!(
                "{name} has {found}, which breaks `{least_places} <= decimals({name}) <= {places}`"
            ));
        }
        let size = number(whole) * 10i128.pow(places)
            + number(fraction) * 10i128.pow(places - fraction.len() as u32);
        if size == 0 && sign > 0 {
            return self.stop(format!("{name} is -0"));
        }
        Ok((if sign > 0 { -size } else { size }, sign + whole.len() + fraction.len() + fraction.len().min(1)))
    }

    fn string(&mut self, var: VarId, letters: VarId, form: &Form, at: Place) -> Reading {
        let (level, name) = (self.spec.vars[letters].level, &self.spec.vars[var].name);
        let is_counted = self.spec.levels[level].count != Expr::Var(var);
        let wanted = if is_counted { Some(self.count(level, at)?) } else { None };
        let (before, needed_space) = (self.at, self.needs_space);
        let word = if self.space() { self.word(var, form, wanted)? } else { Vec::new() };
        if let Some(wanted) = wanted.filter(|&wanted| wanted != word.len()) {
            return self.stop(format!(
                "{name} has {}, but `len({name})` must be {wanted}",
                count(word.len() as u64, "character")
            ));
        }
        self.set(var, at.row, word.len() as i128, self.at)?;
        self.spend(word.len())?;
        let rows = self.table.within(at, level);
        self.table.add_rows(level, at.row, word.len().saturating_sub(rows.len()));
        for (row, &letter) in (rows.start..).zip(&word) {
            self.set(letters, row, letter, self.at)?;
            self.at += char::from_u32(letter as u32).map_or(1, char::len_utf8);
        }
        if word.is_empty() {
            (self.at, self.needs_space) = (before, needed_space);
        }
        Ok(())
    }

    /// The string that starts here.
    fn word(&mut self, var: VarId, form: &Form, wanted: Option<usize>) -> Reading<Vec<i128>> {
        let (rest, spec) = (self.rest(), self.spec);
        let name = &spec.vars[var].name;
        match form {
            Form::Number(..) => {
                let (sign, digits) = self.whole_part(var, MAX_HUGE_DIGITS, false)?;
                Ok(rest[..sign + digits.len()].iter().map(|&byte| byte.into()).collect())
            }
            Form::Words(words) => {
                let token = letters_of(&String::from_utf8_lossy(word_at(self.test, self.at)));
                let later = words[words.partition_point(|word| *word < token)..]
                    .iter()
                    .take_while(|word| word.starts_with(&token));
                let is_here = |word: &&Vec<i128>| rest.starts_with(text_of(word).as_bytes());
                match later.filter(is_here).last().or_else(|| words.iter().rfind(is_here)) {
                    Some(word) => Ok(word.clone()),
                    None => self.expected(&format!(
                        "{name}, one of {}",
                        some_of(&Vec::from_iter(words.iter().map(|word| quote(text_of(word)))))
                    )),
                }
            }
            Form::Alphabet(alphabet) => {
                let (mut word, mut length) = (Vec::new(), 0);
                let is_joined = spec.vars[var].is_followed_closely || alphabet.has(b' '.into());
                while let Some(letter) =
                    letter_at(&rest[length..]).filter(|_| !is_joined || Some(word.len()) != wanted)
                {
                    if !alphabet.has(u32::from(letter).into()) {
                        if is_joined || letter == ' ' || letter == '\n' {
                            break;
                        }
                        self.at += length;
                        return self.stop(format!(
                            "{name} has `{}`, which is not in its alphabet",
                            escape_line(letter.to_string())
                        ));
                    }
                    word.push(u32::from(letter).into());
                    length += letter.len_utf8();
                }
                Ok(word)
            }
        }
    }
}

#[inline]
fn letter_at(text: &[u8]) -> Option<char> {
    match *text.first()? {
        byte @ ..0x80 => Some(byte.into()),
        _ => text[..text.len().min(4)].utf8_chunks().next()?.valid().chars().next(),
    }
}

/// Whether `text` starts with `token`, and not with a longer word or number. Any text starts with an empty one.
fn starts_with_token(text: &[u8], token: &str) -> bool {
    let goes_on = |rest: &[u8]| {
        token.ends_with(char::is_alphanumeric) && rest.first().is_some_and(u8::is_ascii_alphanumeric)
    };
    text.strip_prefix(token.as_bytes()).is_some_and(|rest| !goes_on(rest))
}

#[inline]
fn leading_digits(text: &[u8]) -> &[u8] {
    &text[..text.iter().position(|byte| !byte.is_ascii_digit()).unwrap_or(text.len())]
}

#[inline]
fn number(digits: &[u8]) -> i128 {
    let short = |digits: &[u8]| digits.iter().fold(0, |sum: u64, digit| sum * 10 + u64::from(digit - b'0'));
    match digits.split_last_chunk::<18>() {
        Some((high, low)) => i128::from(short(high)) * 10i128.pow(18) + i128::from(short(low)),
        None => short(digits).into(),
    }
}

//! Lines with commas and brackets, as LeetCode writes them: `[[1,2],[3,4]]`, `["a","b"]`, `nums = [1, 2], k = 3`.

use super::columns::Builder;
use super::grammar::Node;
use super::lines::Token;
use super::looks::is_numeric;
use super::path::{Cell, Path, span};

/// A list within a list that always has at most this many items is a record, such as an edge.
const MAX_RECORD: i128 = 4;

type Piece<'a> = (Path, &'a [u8]);

/// The stretches of `text` between the separators that lie outside all brackets and quotes.
fn parted<'a>(text: &'a [u8], separator: &str) -> Vec<&'a [u8]> {
    let (mut parts, mut start, mut depth, mut is_quoted) = (Vec::new(), 0, 0, false);
    for (at, byte) in text.iter().enumerate() {
        is_quoted ^= *byte == b'"';
        depth += if is_quoted { 0 } else { i32::from(*byte == b'[') - i32::from(*byte == b']') };
        if depth == 0 && !is_quoted && text[at..].starts_with(separator.as_bytes()) {
            parts.push(&text[std::mem::replace(&mut start, at + separator.len())..at]);
        }
    }
    parts.extend((!text.is_empty()).then(|| &text[start.min(text.len())..]));
    parts
}

/// What is within `open` and `close`, if every piece has them.
fn unwrapped<'a>(pieces: &[Piece<'a>], open: &[u8], close: &[u8]) -> Option<Vec<Piece<'a>>> {
    pieces.iter().map(|(at, text)| Some((*at, text.strip_prefix(open)?.strip_suffix(close)?))).collect()
}

fn wrapped(open: &[u8], inner: Node, close: &[u8]) -> Node {
    let literal = |text: &[u8]| (!text.is_empty()).then(|| Node::Literal(text.to_vec()));
    Node::Joined([literal(open), Some(inner), literal(close)].into_iter().flatten().collect())
}

impl Builder<'_> {
    pub fn punctuated(&mut self, lines: &[Piece]) -> Option<Vec<Node>> {
        let has = |part: &[u8]| lines.iter().any(|line| memchr::memmem::find(line.1, part).is_some());
        let separator = if has(b", ") { ", " } else { "," };
        let is_record = has(b"=") || has(b"[") || has(b"\"");
        has(b",")
            .then(|| if is_record { self.record(lines, separator) } else { self.listed(lines, separator) })?
            .map(|node| vec![node])
    }

    /// A number, a quoted word or a list, each perhaps after a label such as `k = `.
    fn piece(&mut self, pieces: &[Piece], separator: &'static str) -> Option<Node> {
        let first = pieces.first()?.1;
        let label = first.iter().position(|byte| b"=[\"".contains(byte)).filter(|&at| first[at] == b'=');
        if let Some(label) = label.map(|at| &first[..at + 1 + usize::from(first.get(at + 1) == Some(&b' '))])
        {
            return Some(wrapped(label, self.piece(&unwrapped(pieces, label, b"")?, separator)?, b""));
        }
        if let Some(inner) = unwrapped(pieces, b"[", b"]") {
            return Some(wrapped(b"[", self.listed(&inner, separator)?, b"]"));
        }
        let quoted = unwrapped(pieces, b"\"", b"\"");
        let tokens = Vec::from_iter(
            quoted.as_deref().unwrap_or(pieces).iter().map(|(at, text)| (*at, Token::new(text))),
        );
        match quoted {
            Some(_) => Some(wrapped(b"\"", self.token(&tokens)?, b"\"")),
            None => tokens.iter().all(|token| is_numeric(&token.1)).then(|| self.token(&tokens))?,
        }
    }

    fn record(&mut self, pieces: &[Piece], separator: &'static str) -> Option<Node> {
        let rows = Vec::from_iter(pieces.iter().map(|(at, text)| (*at, parted(text, separator))));
        let width = Some(rows.first()?.1.len())
            .filter(|&width| (1..=8).contains(&width) && rows.iter().all(|row| row.1.len() == width))?;
        let mut parts = Vec::new();
        for column in 0..width {
            parts.extend((column > 0).then(|| Node::Literal(separator.into())));
            parts
                .push(self.piece(&Vec::from_iter(rows.iter().map(|row| (row.0, row.1[column]))), separator)?);
        }
        Some(Node::Joined(parts))
    }

    fn listed(&mut self, pieces: &[Piece], separator: &'static str) -> Option<Node> {
        let rows = Vec::from_iter(pieces.iter().map(|(at, text)| (*at, parted(text, separator))));
        let lengths = Vec::from_iter(rows.iter().map(|row| Cell::new(row.0, row.1.len() as i128)));
        if span(&lengths).is_some_and(|(least, most)| least == most && most <= MAX_RECORD) {
            return self.record(pieces, separator);
        }
        let known = self.numbers.len();
        let id = self.counted_or_open(lengths)?;
        let depth = Some(self.depth_of(id)).filter(|depth| depth + 1 < Path::STEPS)?;
        let items = Vec::from_iter(rows.iter().flat_map(|(at, items)| {
            items.iter().enumerate().map(|(turn, item)| (at.with(depth, turn), *item))
        }));
        // While a list is being read its length is not known, so nothing in it can be counted by that.
        let tally = self.numbers.drain(known..).collect::<Vec<_>>();
        let item = self.inside(Some(id), |builder| builder.piece(&items, separator));
        self.numbers.extend(tally);
        Some(Node::List(id, item?.into(), Some(separator)))
    }
}

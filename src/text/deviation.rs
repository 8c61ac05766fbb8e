//! Ways in which a readable file departs from its clean form, and the record of those met.
//!
//! There is one parser for each format. Read leniently, a deviation becomes a remark; read strictly, an
//! error. The two readers therefore cannot disagree about what a file means.

use std::ops::Range;

use super::{ParseError, count, quote};

/// The strict reader stops after this many errors.
const MAX_ERRORS: usize = 50;

/// A kind of departure that has one plain meaning. Each is a `static`, known by its address.
#[derive(Debug)]
pub struct Deviation {
    weight: Severity,
    found: &'static str,
    /// What the lenient reader makes of it.
    meaning: &'static str,
    /// What the strict reader wants instead.
    expected: &'static str,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Severity {
    /// It comes of how the file was typed or saved.
    Layout,
    /// The statement forbids it, but the clean form is free of it.
    Mended,
    /// The statement forbids it, and the clean form has it too.
    Outside,
}

impl Deviation {
    pub const fn new(
        weight: Severity,
        found: &'static str,
        meaning: &'static str,
        expected: &'static str,
    ) -> Self {
        Self { weight, found, meaning, expected }
    }
}

/// What a lenient reading skipped or assumed. Each kind is told once, without the file's name.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Remarks {
    /// About how the file was typed or saved.
    pub notes: Vec<String>,
    /// About what the statement forbids.
    pub warnings: Vec<String>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Strictness {
    Lenient,
    Strict,
}

/// The deviations met so far. Its size does not grow with the file.
#[derive(Debug)]
pub struct DeviationLog {
    reading: Strictness,
    kinds: Vec<Occurrence>,
    /// In a strict reading, every error but those of layout, which are listed once for each kind.
    errors: Vec<ParseError>,
}

/// A kind of deviation, and the first place that has it.
#[derive(Debug)]
struct Occurrence {
    deviation: &'static Deviation,
    first: ParseError,
    quotation: String,
    repeats: u64,
}

impl DeviationLog {
    pub fn new(reading: Strictness) -> Self {
        Self { reading, kinds: Vec::new(), errors: Vec::new() }
    }

    /// Records a deviation in the bytes `span` of `text`, which is line number `line`.
    pub fn record(&mut self, deviation: &'static Deviation, line: u64, text: &[u8], span: Range<usize>) {
        let error = || {
            let message = format!("{}; expected {}", deviation.found, deviation.expected);
            ParseError::new(message, line, text, span.clone())
        };
        if self.reading == Strictness::Strict && deviation.weight != Severity::Layout {
            if !self.is_full() {
                self.errors.push(error());
            }
        } else if let Some(entry) =
            self.kinds.iter_mut().find(|entry| std::ptr::eq(entry.deviation, deviation))
        {
            entry.repeats += 1;
        } else {
            let marked = text[span.clone()].trim_ascii();
            let quotation = if marked.is_empty() { String::new() } else { format!(" ({})", quote(marked)) };
            self.kinds.push(Occurrence { deviation, first: error(), quotation, repeats: 0 });
        }
    }

    /// Lists `error`, if the reading is strict and may go on after it.
    ///
    /// # Errors
    /// `error` itself otherwise.
    pub fn survive(&mut self, error: ParseError) -> Result<(), ParseError> {
        if self.reading == Strictness::Lenient || self.is_full() {
            return Err(error);
        }
        self.errors.push(error);
        Ok(())
    }

    /// Whether a strict reading has found as many errors as anyone would read.
    pub fn is_full(&self) -> bool {
        self.errors.len() >= MAX_ERRORS
    }

    /// The remarks of a lenient reading, with the weights for which `warns` holds as warnings.
    pub fn remarks(&self, warns: impl Fn(Severity) -> bool) -> Remarks {
        let mut remarks = Remarks::default();
        let mut kinds: Vec<&Occurrence> = self.kinds.iter().collect();
        kinds.sort_by_key(|entry| entry.first.line());
        for Occurrence { deviation, first, quotation, repeats } in kinds {
            let more = match repeats {
                0 => String::new(),
                _ => format!(" and {}", count(*repeats, "more place")),
            };
            let list = if warns(deviation.weight) { &mut remarks.warnings } else { &mut remarks.notes };
            list.push(format!(
                "line {}{more}: {}{quotation}; {}",
                first.line(),
                deviation.found,
                deviation.meaning
            ));
        }
        remarks
    }

    /// The errors of a strict reading, in the order of the file. `last` is the one that ended it.
    pub fn into_errors(self, last: Option<ParseError>) -> Vec<ParseError> {
        let cut_short = self.is_full();
        let layout = self.kinds.into_iter().map(|entry| match entry.repeats {
            0 => entry.first,
            repeats => entry.first.with_help(format!("the same in {}", count(repeats, "more place"))),
        });
        let mut errors: Vec<_> = layout.chain(self.errors).chain(last).collect();
        errors.sort_by_key(|error| (error.line(), error.column()));
        if cut_short && let Some(last) = errors.pop() {
            errors.push(last.with_help("the list stops here; there may be more errors further on"));
        }
        errors
    }
}

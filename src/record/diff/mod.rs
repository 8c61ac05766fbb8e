//! Where an output parts from the answer, in a few rows that the terminal and the page both show.
//!
//! The verdict is never decided here. Only a small window is compared, so that the work is linear
//! and needs no deadline, and the same texts always give the same rows.

mod excerpt;
mod locate;
mod words;

use serde::{Deserialize, Serialize};
use similar::{Algorithm, DiffTag, capture_diff_slices};

use crate::record::Verdict;
use crate::text::{count, grouped};
use excerpt::Start;
use locate::{Line, Place, lines};
use words::{Marked, Marks};

pub use excerpt::{Kind, Span};
pub use locate::Rejected;

/// Right lines shown before the fault.
const CONTEXT: usize = 2;
/// Differing lines shown of each text.
const MOST_SHOWN: usize = 4;
/// Lines of each text in which a missing or an extra line is looked for.
const WINDOW: usize = 40;

/// The rows to show, in order.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Diff {
    pub rows: Vec<Row>,
}

/// One row of a diff. Its text is safe to print.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Row {
    Line {
        side: Side,
        number: usize,
        spans: Vec<Span>,
    },
    /// What was left out, or what marks cannot show.
    Note(String),
}

/// The text that a line comes from.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Side {
    /// A line of the output that is not at fault.
    Context,
    Expected,
    Actual,
}

impl Side {
    pub fn label(self) -> &'static str {
        match self {
            Self::Context => "",
            Self::Expected => "expected",
            Self::Actual => "actual",
        }
    }
}

impl Diff {
    pub fn new(rejected: Rejected) -> Self {
        let mut diff = Self::default();
        match locate::fault(rejected) {
            Some(place) => diff.show(rejected, place),
            None => diff.note("the fault lies beyond the part of the output that was kept"),
        }
        diff
    }

    fn show(&mut self, Rejected { expected, actual, verdict, .. }: Rejected, place: Place) {
        let first = place.actual.saturating_sub(CONTEXT);
        if first > 0 {
            self.note(format!("{} not shown", count(first as u64, "earlier line")));
        }
        lines(actual).take(place.actual).skip(first).for_each(|line| self.context(line));

        let wanted: Vec<_> = lines(expected).skip(place.expected).take(WINDOW).collect();
        let printed: Vec<_> = lines(actual).skip(place.actual).take(WINDOW).collect();
        let left = [lines(expected).count() - place.expected, lines(actual).count() - place.actual];
        let shown = match place.words {
            Some(marks) => {
                self.pair(Some(wanted[0]), Some(printed[0]), Marks::only(marks));
                [1, 1]
            }
            None => {
                let differing = differing_run(&wanted, &printed, left[0] == left[1], verdict);
                self.hunk(&wanted, &printed, differing, verdict)
            }
        };
        self.remark_on_length(actual, left);
        self.left_out([left[0] - shown[0], left[1] - shown[1]]);
    }

    /// Shows the `differing` lines that open both windows. Returns how many of each it took.
    fn hunk(
        &mut self,
        wanted: &[Line],
        printed: &[Line],
        differing: [usize; 2],
        verdict: Verdict,
    ) -> [usize; 2] {
        let shown = differing.map(|lines| lines.min(MOST_SHOWN));
        for row in 0..shown[0].max(shown[1]) {
            let (want, got) = (wanted[..shown[0]].get(row).copied(), printed[..shown[1]].get(row).copied());
            let marks = match (want, got) {
                (Some(want), Some(got)) => words::mark(want.text, got.text, verdict),
                _ => Marks::default(),
            };
            self.pair(want, got, marks);
        }
        match (wanted.get(shown[0]), printed.get(shown[1])) {
            (Some(_), Some(&next)) if shown == differing => {
                self.context(next);
                shown.map(|lines| lines + 1)
            }
            _ => shown,
        }
    }

    fn pair(&mut self, want: Option<Line>, got: Option<Line>, marks: Marks) {
        let sides = [(Side::Expected, want, marks.expected), (Side::Actual, got, marks.actual)];
        // Both are cut if either must be, so that they stay in line.
        let cut = sides
            .iter()
            .any(|(_, line, marks)| line.is_some_and(|line| excerpt::hides_focus(line.text, marks)));
        let mut cut_at = None;
        for (side, line, marks) in sides {
            let Some(line) = line else { continue };
            let excerpt =
                excerpt::of(line.text, &marks, if cut { Start::BeforeFocus } else { Start::OfLine });
            cut_at = excerpt.first_column.map(|column| (line.number, column)).or(cut_at);
            self.rows.push(Row::Line { side, number: line.number, spans: excerpt.spans });
        }
        if let Some((line, column)) = cut_at {
            let [line, column] = [line, column].map(|number| grouped(number as u64));
            self.note(format!("line {line} is long, and is shown from column {column}"));
        }
        match want.zip(got).filter(|(want, got)| want.text == got.text).map(|(a, b)| (a.ended, b.ended)) {
            Some((true, false)) => self.note("the output lacks the final newline"),
            Some((false, true)) => self.note("the answer has no final newline"),
            _ => {}
        }
    }

    fn context(&mut self, line: Line) {
        let spans = excerpt::of(line.trimmed(), &Marked::default(), Start::OfLine).spans;
        self.rows.push(Row::Line { side: Side::Context, number: line.number, spans });
    }

    fn remark_on_length(&mut self, actual: &str, left: [usize; 2]) {
        match left.map(|lines| lines as u64) {
            _ if actual.is_empty() => self.note("the output is empty"),
            [missing, 0] => self.note(format!("the output ends {} early", count(missing, "line"))),
            [0, extra] => self.note(format!("the output has {} too many", count(extra, "line"))),
            _ => {}
        }
    }

    fn left_out(&mut self, rest: [usize; 2]) {
        let more = |lines: usize| count(lines as u64, "more line");
        self.note(match rest {
            [0, 0] => return,
            [a, b] if a == b => format!("{} not shown", more(a)),
            [a, 0] => format!("{} of the answer not shown", more(a)),
            [0, b] => format!("{} of the output not shown", more(b)),
            [a, b] => format!("{} of the answer and {} of the output not shown", more(a), grouped(b as u64)),
        });
    }

    fn note(&mut self, text: impl Into<String>) {
        self.rows.push(Row::Note(text.into()));
    }
}

/// How many lines of each window come before the texts agree again.
fn differing_run(wanted: &[Line], printed: &[Line], equally_long: bool, verdict: Verdict) -> [usize; 2] {
    let pairs = || wanted.iter().zip(printed);
    let run_of = |differs: &dyn Fn(&Line, &Line) -> bool| {
        [1 + pairs().skip(1).take_while(|(a, b)| differs(a, b)).count(); 2]
    };
    let Some((want, got)) = pairs().next() else { return [wanted.len(), printed.len()] };
    // Blanks at line ends count only where they are the fault itself.
    if want.trimmed() == got.trimmed() {
        return run_of(&|a, b| a.text != b.text && a.trimmed() == b.trimmed());
    }
    // Answers repeat themselves (YES, NO), so a search for moved lines would find false ones.
    if equally_long && verdict == Verdict::Pe {
        return run_of(&|a, b| !words::spaced_alike(a.trimmed(), b.trimmed()));
    }
    if equally_long {
        let fault = words::worst_error(want.text, got.text);
        return run_of(&|a, b| {
            a.trimmed() != b.trimmed() && !words::is_negligible(words::worst_error(a.text, b.text), fault)
        });
    }
    let [old, new] = [wanted, printed].map(|window| window.iter().map(Line::trimmed).collect::<Vec<_>>());
    let operations = capture_diff_slices(Algorithm::Myers, &old, &new);
    let run = operations.iter().take_while(|operation| operation.tag() != DiffTag::Equal);
    run.fold([0, 0], |[a, b], operation| [a + operation.old_range().len(), b + operation.new_range().len()])
}

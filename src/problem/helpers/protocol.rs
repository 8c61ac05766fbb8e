//! The ways in which a checker is called, and what its exit status means in each.

use std::ffi::OsString;

use memchr::memmem;

use super::crash::{self, remark};
use crate::exec::{Exit, Run, RunRequest};
use crate::problem::roles::{CheckRequest, Protocol};
use crate::text::{Judgement, Mismatch, Score};

pub const PACKAGE_ACCEPTS: i32 = 42;
pub const PACKAGE_REJECTS: i32 = 43;

pub const FEEDBACK: [&str; 5] = [
    "feedback/judgemessage.txt",
    "feedback/teammessage.txt",
    "feedback/judgeerror.txt",
    "feedback/score.txt",
    "feedback/score_multiplier.txt",
];
const TESTLIB_POINTS: Exit = Exit::Code(7);

impl Protocol {
    /// Hands `run` the request that puts `case` to a checker. Only a package's gets `extra`.
    pub(super) fn call<T>(
        self,
        case: CheckRequest,
        extra: &[OsString],
        base: RunRequest,
        run: impl FnOnce(RunRequest) -> T,
    ) -> T {
        let (input, answer) = (("input", &case.test.input[..]), ("answer", case.answer));
        let (files, stdin, collect, extra): (_, &[u8], &[&str], _) = match self {
            Self::Testlib => ([input, ("output", case.output), answer], &[], &[], &[][..]),
            Self::Cms => ([input, answer, ("output", case.output)], &[], &[], &[][..]),
            Self::Package => ([input, answer, ("feedback/", &[])], case.output, &FEEDBACK, extra),
        };
        let args: Vec<OsString> =
            files.iter().map(|(name, _)| name.into()).chain(extra.iter().cloned()).collect();
        run(RunRequest { args: &args, stdin, files: &files, collect, ..base })
    }

    /// The checker's verdict, if the run gave one. `worth` is what testlib's points are out of, if that is known.
    pub(super) fn judgement(self, run: &Run, output: &[u8], worth: Option<f64>) -> Option<Judgement> {
        let wrong = |said: Option<String>| {
            Some(Judgement::Wrong(Mismatch::new(
                said.unwrap_or_else(|| "the checker rejects the output".into()),
            )))
        };
        match (self, run.exit, crash::find(&run.stderr, output)) {
            _ if run.exceeded.is_some() => None,
            (Self::Package, Exit::Code(PACKAGE_ACCEPTS), _) => {
                match run.collected.get(3..).unwrap_or_default() {
                    [Some(points), None, ..] => {
                        number_in(points).map(|points| Judgement::Scored(Score::Points(points)))
                    }
                    [None, Some(share), ..] => number_in(share)
                        .filter(|share| (0.0..=1.0).contains(share))
                        .map(|share| Judgement::Scored(Score::Share(share))),
                    [Some(_), Some(_), ..] => None,
                    _ => Some(Judgement::Right),
                }
            }
            (Self::Cms, Exit::Code(0), _) => {
                let share = printed_score(run).filter(|share| (0.0..=1.0).contains(share))?;
                Some(Judgement::of_share(share, remark([&run.stderr[..]])))
            }
            (Self::Package, Exit::Code(PACKAGE_REJECTS), _) => wrong(said(run)),
            (Self::Package | Self::Cms, ..) => None,
            _ if let Some(points) = testlib_points(run) => {
                let full =
                    worth.filter(|&worth| worth > 0.0).unwrap_or(if points <= 1.0 { 1.0 } else { 100.0 });
                Some(Judgement::of_share(points / full, said(run)))
            }
            _ if gives_score(run) || prints_rejection(run, output) => None,
            (_, Exit::Code(0), _) => Some(Judgement::Right),
            (_, _, Some(crash)) => wrong(Some(crash.line)).filter(|_| crash.is_assertion),
            // 2 is any output that cannot be read, 4 one that goes on after the answer, and 8 one that ends too soon.
            (_, Exit::Code(1 | 2 | 4 | 8), None) => wrong(said(run)),
            _ => None,
        }
    }

    /// Why a run that ended by itself gave no verdict, where there is more to say than its status.
    pub(super) fn complaint(self, run: &Run, output: &[u8], occasion: &str) -> Option<String> {
        let (Exit::Code(status), None) = (run.exit, run.exceeded) else {
            return None;
        };
        let what = match (self, status) {
            (Self::Testlib, _) if gives_score(run) => {
                format!("gave a score{occasion} that cannot be read; use quitp")
            }
            (Self::Cms, 0) => format!("printed no number from 0 to 1{occasion}"),
            (Self::Package, PACKAGE_ACCEPTS) => {
                format!("wrote two scores{occasion}, or one that is no number in its range")
            }
            (Self::Testlib, 0) => {
                format!("printed a rejection{occasion}, but must give its verdict as its exit status")
            }
            _ if crash::find(&run.stderr, output).is_some() => return None,
            (Self::Testlib, 3) => {
                format!("reported a failure of its own or of the answer (status 3){occasion}")
            }
            (Self::Testlib, _) => {
                format!("exited with status {status}{occasion}, which is no verdict (0, 1 or 2)")
            }
            (Self::Cms, _) => format!("exited with status {status}{occasion}"),
            (Self::Package, _) => {
                format!("exited with status {status}{occasion}, which is no verdict (42 or 43)")
            }
        };
        Some(said(run).map_or(what.clone(), |said| format!("{what}: {said}")))
    }
}

/// testlib's partial results start from the status that otherwise means "accepted".
fn gives_score(run: &Run) -> bool {
    run.exit == TESTLIB_POINTS
        || run.exit == Exit::Code(0) && memmem::find(&run.stderr, b"partially correct (").is_some()
}

/// Whether it exits with 0 and says no, in words of its own.
fn prints_rejection(run: &Run, output: &[u8]) -> bool {
    let says_no = |line: &[u8]| {
        let word = line.split(|byte| !byte.is_ascii_alphabetic()).next().unwrap_or_default();
        let is_no = ["wa", "wrong", "incorrect"].iter().any(|no| word.eq_ignore_ascii_case(no.as_bytes()));
        is_no && memmem::find(output, line).is_none()
    };
    let lines = [&run.stdout, &run.stderr].into_iter().flat_map(|said| said.split(|&byte| byte == b'\n'));
    run.exit == Exit::Code(0) && lines.map(<[u8]>::trim_ascii).any(says_no)
}

/// The lone number that a checker printed, which is how CMS's give their score.
pub fn printed_score(run: &Run) -> Option<f64> {
    number_in(&run.stdout)
}

fn number_in(text: &[u8]) -> Option<f64> {
    str::from_utf8(text).ok()?.trim().parse().ok().filter(|number: &f64| number.is_finite())
}

/// What `quitp` gave. Its words come last, but may quote the output, so the first line that starts so counts.
pub fn testlib_points(run: &Run) -> Option<f64> {
    let mut lines = run.stderr.split(|&byte| byte == b'\n').filter(|_| run.exit == TESTLIB_POINTS);
    number_in(crate::text::words(lines.find_map(|line| line.strip_prefix(b"points "))?).next()?)
}

fn said(run: &Run) -> Option<String> {
    remark(run.collected.iter().take(3).flatten().chain([&run.stderr, &run.stdout]).map(Vec::as_slice))
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;

    fn verdict(protocol: Protocol, exit: Exit, stderr: &str) -> &'static str {
        let run = Run {
            exit,
            exceeded: None,
            cpu: Duration::ZERO,
            wall: Duration::ZERO,
            peak_kib: 0,
            stdout: Vec::new(),
            stderr: stderr.into(),
            stderr_dropped: 0,
            collected: Vec::new(),
            created: Vec::new(),
            missing_files: Vec::new(),
            read_stdin: false,
            forked: false,
        };
        match protocol.judgement(&run, b"", None) {
            Some(Judgement::Scored(_) | Judgement::Partial(..)) => "scored",
            Some(Judgement::Right | Judgement::RightOtherwise) => "AC",
            Some(Judgement::Wrong(_)) => "WA",
            Some(Judgement::Misspaced(_)) => "PE",
            None => "JE",
        }
    }

    #[test]
    fn each_status_has_its_meaning_in_one_protocol_only() {
        let table =
            |protocol| [0, 1, 2, 3, 4, 7, 8, 42, 43].map(|code| verdict(protocol, Exit::Code(code), ""));
        assert_eq!(table(Protocol::Testlib), ["AC", "WA", "WA", "JE", "WA", "JE", "WA", "JE", "JE"]);
        assert_eq!(table(Protocol::Package), ["JE", "JE", "JE", "JE", "JE", "JE", "JE", "AC", "WA"]);
    }

    #[test]
    fn a_crash_or_an_unreadable_score_is_no_verdict() {
        assert_eq!(verdict(Protocol::Testlib, Exit::Code(7), "points 0.5 half"), "scored");
        assert_eq!(verdict(Protocol::Testlib, Exit::Signal(1), ""), "JE");
        assert_eq!(verdict(Protocol::Testlib, Exit::Code(1), "Exception in thread \"main\" X"), "JE");
        assert_eq!(verdict(Protocol::Testlib, Exit::Code(0), "partially correct (0) half"), "JE");
    }
}

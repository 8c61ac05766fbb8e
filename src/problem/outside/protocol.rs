//! The two ways in which a checker is called, and what its exit status means in each.

use std::ffi::OsString;

use serde::Deserialize;

use super::crash;
use super::part::remark;
use crate::exec::{Exit, Request, Run};
use crate::problem::Case;
use crate::text::{Judgement, Mismatch};

pub const PACKAGE_ACCEPTS: i32 = 42;
pub const PACKAGE_REJECTS: i32 = 43;

const FEEDBACK: [&str; 3] =
    ["feedback/judgemessage.txt", "feedback/teammessage.txt", "feedback/judgeerror.txt"];

/// How a checker is called.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Protocol {
    /// `checker input output answer`; 0 accepts, 1 and 2 reject, 3 is the checker's own failure.
    Testlib,
    /// `checker input answer feedback/ < output`; 42 accepts and 43 rejects.
    Package,
}

impl Protocol {
    /// Hands `run` the request that puts `case` to a checker. Only a package's gets `extra`.
    pub(super) fn call<T>(
        self,
        case: Case,
        extra: &[OsString],
        base: Request,
        run: impl FnOnce(Request) -> T,
    ) -> T {
        let (input, answer) = (("input", &case.test.input[..]), ("answer", case.answer));
        let (files, stdin, collect, extra): (_, &[u8], &[&str], _) = match self {
            Self::Testlib => ([input, ("output", case.output), answer], &[], &[], &[][..]),
            Self::Package => ([input, answer, ("feedback/", &[])], case.output, &FEEDBACK, extra),
        };
        let args: Vec<OsString> =
            files.iter().map(|(name, _)| name.into()).chain(extra.iter().cloned()).collect();
        run(Request { args: &args, stdin, files: &files, collect, ..base })
    }

    /// The checker's verdict, if the run gave one.
    pub(super) fn judgement(self, run: &Run) -> Option<Judgement> {
        let (Exit::Code(status), None) = (run.exit, run.exceeded) else {
            return None;
        };
        let mismatch =
            || Mismatch::new(said(run).unwrap_or_else(|| "the checker rejects the output".to_owned()));
        match (self, status) {
            (Self::Package, PACKAGE_ACCEPTS) => Some(Judgement::Right),
            (Self::Package, PACKAGE_REJECTS) => Some(Judgement::Wrong(mismatch())),
            (Self::Package, _) => None,
            (Self::Testlib, _) if gives_score(run) => None,
            (Self::Testlib, 0) => Some(Judgement::Right),
            (Self::Testlib, _) if crash::find(&run.stderr).is_some() => None,
            // 8 is an output that ends too soon, and 4 one that goes on after the answer.
            (Self::Testlib, 1 | 8) => Some(Judgement::Wrong(mismatch())),
            (Self::Testlib, 2 | 4) => Some(Judgement::Misspaced(mismatch())),
            (Self::Testlib, _) => None,
        }
    }

    /// Why a run that ended by itself gave no verdict, where there is more to say than its status.
    pub(super) fn complaint(self, run: &Run, occasion: &str) -> Option<String> {
        let (Exit::Code(status), None) = (run.exit, run.exceeded) else {
            return None;
        };
        let what = match (self, status) {
            (Self::Testlib, _) if gives_score(run) => {
                format!("gave a score{occasion}, and scoring is not supported")
            }
            _ if crash::find(&run.stderr).is_some() => return None,
            (Self::Testlib, 3) => {
                format!("reported a failure of its own or of the answer (status 3){occasion}")
            }
            (Self::Testlib, _) => {
                format!("exited with status {status}{occasion}, which is no verdict (0, 1 or 2)")
            }
            (Self::Package, _) => {
                format!("exited with status {status}{occasion}, which is no verdict (42 or 43)")
            }
        };
        Some(said(run).map_or(what.clone(), |said| format!("{what}: {said}")))
    }
}

/// testlib's partial results start from the status that otherwise means "accepted".
fn gives_score(run: &Run) -> bool {
    run.exit == Exit::Code(7) || run.stderr.starts_with(b"partially correct")
}

fn said(run: &Run) -> Option<String> {
    remark(run.collected.iter().flatten().chain([&run.stderr, &run.stdout]).map(Vec::as_slice))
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
            forked: false,
        };
        match protocol.judgement(&run) {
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
        assert_eq!(table(Protocol::Testlib), ["AC", "WA", "PE", "JE", "PE", "JE", "WA", "JE", "JE"]);
        assert_eq!(table(Protocol::Package), ["JE", "JE", "JE", "JE", "JE", "JE", "JE", "AC", "WA"]);
    }

    #[test]
    fn a_crash_or_a_partial_score_is_no_verdict() {
        assert_eq!(verdict(Protocol::Testlib, Exit::Signal(1), ""), "JE");
        assert_eq!(verdict(Protocol::Testlib, Exit::Code(1), "Exception in thread \"main\" X"), "JE");
        assert_eq!(verdict(Protocol::Testlib, Exit::Code(0), "partially correct (0) half"), "JE");
    }
}

//! A program as the validator. It reads the test on standard input and answers by its exit status.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use super::crash::{self, remark};
use super::helper::{AllOf, Helper, NONSENSE, on};
use super::protocol::{PACKAGE_ACCEPTS, PACKAGE_REJECTS};
use crate::error::Result;
use crate::exec::{Executor, Exit, Run, RunRequest};
use crate::problem::extra_files::ExtraFiles;
use crate::problem::roles::{Protocol, Validator};
use crate::problem::test::{Arguments, Test};
use crate::text::escape_line;

const ABORT: i32 = 6;

pub struct ProgramValidator {
    helper: Helper,
    /// For a package's validator: the arguments of tests that bring none.
    packaged: Option<Arc<Arguments>>,
    extra_files: ExtraFiles,
    /// CMS's are also given the test as a file, and Polygon's and CMS's reject by any status but 0.
    protocol: Option<Protocol>,
    /// It has answered as the package format does, so status 0 is not a yes.
    speaks_package: AtomicBool,
    /// It has shown that status 0 is not all that it ever gives.
    is_believed: AtomicBool,
}

/// What a run of a validator comes to.
#[derive(Debug, PartialEq, Eq)]
enum Reply {
    Legal,
    Illegal,
    Broke,
}

impl ProgramValidator {
    pub const CMS_FILE: &str = "tm_validation_file";

    /// One that may speak testlib's protocol or the package format's.
    pub fn loose(helper: Helper) -> Self {
        Self {
            helper,
            packaged: None,
            protocol: None,
            extra_files: ExtraFiles::default(),
            speaks_package: false.into(),
            is_believed: false.into(),
        }
    }

    pub fn packaged(
        helper: Helper,
        protocol: Protocol,
        usual: Arc<Arguments>,
        extra_files: ExtraFiles,
    ) -> Self {
        // A Checktestdata file takes no arguments, and its interpreters differ in their statuses.
        if helper.language() == "checktestdata" {
            return Self { is_believed: true.into(), ..Self::loose(helper) };
        }
        Self {
            helper,
            packaged: Some(usual),
            extra_files: if protocol == Protocol::Package { extra_files } else { ExtraFiles::default() },
            protocol: Some(protocol),
            speaks_package: (protocol == Protocol::Package).into(),
            is_believed: true.into(),
        }
    }

    /// One that only prints its verdict would vouch for any shrunk test.
    fn probe_with_bad_data(&self, test: &Test, accepted: &Run, executor: &mut Executor) -> Result<()> {
        if !accepted.succeeded() || self.is_believed.load(Ordering::Relaxed) {
            return Ok(());
        }
        let mut objects_in_words = |stdin| -> Result<bool> {
            let run = self.helper.probe(RunRequest { stdin, ..self.helper.request() }, executor)?;
            Ok(run.succeeded() && !run.stdout.is_empty() && run.stdout != accepted.stdout)
        };
        if objects_in_words(NONSENSE)? && objects_in_words(b"")? {
            let what = "accepts nonsense: it seems to print its verdict, but must give it as its exit status";
            return Err(self.helper.fault(what, test.seed, Vec::new()));
        }
        self.is_believed.store(true, Ordering::Relaxed);
        Ok(())
    }

    fn reply(&self, test: &Test, run: &Run) -> Reply {
        let crash = crash::find(&run.stderr, &test.input);
        match run.exit {
            _ if run.exceeded.is_some() => Reply::Broke,
            Exit::Code(PACKAGE_ACCEPTS) => Reply::Legal,
            Exit::Code(0) if self.speaks_package.load(Ordering::Relaxed) => Reply::Broke,
            Exit::Code(0) => Reply::Legal,
            Exit::Code(PACKAGE_REJECTS) => Reply::Illegal,
            _ if crash.as_ref().is_some_and(|crash| crash.is_assertion) => Reply::Illegal,
            // The package format lets a validator reject by any status, an exception's included.
            Exit::Code(_) if self.packaged.is_some() || crash.is_none() => Reply::Illegal,
            Exit::Signal(ABORT) if self.packaged.is_some() => Reply::Illegal,
            Exit::Code(_) | Exit::Signal(_) => Reply::Broke,
        }
    }
}

impl Validator for ProgramValidator {
    fn objection(&self, test: &Test, executor: &mut Executor) -> Result<Option<String>> {
        let helper = &self.helper;
        let arguments = self.packaged.as_ref().map(|usual| test.validator_args.as_ref().unwrap_or(usual));
        if arguments
            .and_then(|arguments| arguments.only.as_ref())
            .is_some_and(|only| only != helper.file_name())
        {
            return Ok(None);
        }
        let files =
            Vec::from_iter((self.protocol == Some(Protocol::Cms)).then_some((Self::CMS_FILE, &*test.input)));
        let args = arguments.map(|arguments| arguments.of(helper.file_name())).unwrap_or_default();
        let request = RunRequest { args: &args, files: &files, stdin: &test.input, ..helper.request() };
        let run = self.extra_files.add_to(request, test, None, |request| {
            helper.run(&[], request, executor, |run| self.reply(test, run) != Reply::Broke)
        })?;
        if run.exit == Exit::Code(PACKAGE_ACCEPTS) {
            self.speaks_package.store(true, Ordering::Relaxed);
        }
        match self.reply(test, &run) {
            Reply::Legal => self.probe_with_bad_data(test, &run, executor).map(|()| None),
            Reply::Illegal => {
                let crash = crash::find(&run.stderr, &test.input).map(|crash| crash.line);
                let said = crash.or_else(|| remark([&run.stderr[..], &run.stdout]));
                Ok(Some(match said {
                    Some(said) => format!("{} says: {said}", helper.name()),
                    None => format!("{} {}", helper.name(), run.exit),
                }))
            }
            Reply::Broke if run.succeeded() => {
                let what =
                    format!("exited with status 0{}; the package format wants 42 for a legal test", on(test));
                Err(helper.fault(&what, test.seed, run.stderr))
            }
            Reply::Broke => Err(helper.broke(run, &on(test), test.seed)),
        }
    }

    /// testlib writes lines such as `"n": min-value-hit max-value-hit`.
    fn bounds(&self, test: &Test, executor: &mut Executor) -> Result<Vec<(String, bool)>> {
        if memchr::memmem::find(&self.helper.program().main_source.code, b"testlib").is_none() {
            return Ok(Vec::new());
        }
        let args = ["--testOverviewLogFileName".into(), "overview".into()];
        let run = self.helper.probe(
            RunRequest { args: &args, stdin: &test.input, collect: &["overview"], ..self.helper.request() },
            executor,
        )?;
        let overview = String::from_utf8_lossy(run.collected[0].as_deref().unwrap_or_default());
        let variables = overview.lines().filter_map(|line| line.strip_prefix('"')?.split_once("\":"));
        Ok(variables
            .flat_map(|(name, hits)| {
                [("least", "min"), ("greatest", "max")]
                    .map(|(side, hit)| (format!("{} at its {side}", escape_line(name)), hits.contains(hit)))
            })
            .collect())
    }
}

impl Validator for AllOf<ProgramValidator> {
    fn objection(&self, test: &Test, executor: &mut Executor) -> Result<Option<String>> {
        self.0.iter().find_map(|validator| validator.objection(test, executor).transpose()).transpose()
    }

    fn bounds(&self, test: &Test, executor: &mut Executor) -> Result<Vec<(String, bool)>> {
        Ok(self
            .0
            .iter()
            .map(|validator| validator.bounds(test, executor))
            .collect::<Result<Vec<_>>>()?
            .concat())
    }
}

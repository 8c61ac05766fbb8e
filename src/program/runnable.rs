//! A built program, and what its runtime needs at each run.

use std::borrow::Cow;
use std::ffi::OsString;
use std::path::Path;
use std::sync::Arc;

use super::cache::Cache;
use super::context::{Build, BuildContext};
use super::fixed_files::FixedFiles;
use super::gather::{self, SourceFiles};
use super::hints::{self, SourceHints};
use super::language::{Language, Runtime};
use super::main_source::MainSource;
use super::purpose::{Purpose, Variant};
use super::recipes::{StartPlan, java};
use super::tools::stamp;
use super::{Source, sanitizer, source};
use crate::error::{Result, ensure};
use crate::exec::{Dialogue, Exceeded, Executor, Launch, Limits, Run, RunRequest, Start};
use crate::files::NamedFiles;
use crate::text;

/// How many processes the user's own programs may have at once.
const HELPER_PROCESSES: u32 = 32;

/// A program that is ready to run.
#[derive(Debug, Clone)]
pub struct Program {
    pub(super) launch: Launch,
    pub(super) runtime: Runtime,
    /// They follow the launch's own, and may hold placeholders.
    args: Vec<OsString>,
    language: String,
    notes: Vec<String>,
    how_built: String,
    digest: blake3::Hash,
    identity: blake3::Hash,
    pub(super) fixed_files: Arc<FixedFiles>,
    /// Where the copies of its sources lie, which its messages should not mention.
    pub(super) build_folder: Option<String>,
    /// The names of its sources.
    pub(super) files: Vec<String>,
    pub(super) source_hints: SourceHints,
    pub main_source: Arc<MainSource>,
    pub(super) is_traced: bool,
    /// What each run finds in its working folder.
    own_files: Arc<NamedFiles>,
    /// The problem's limits are meant for PyPy, and it runs without.
    lacks_pypy: bool,
    /// Its files last as long as the cache is open.
    _cache: Arc<Cache>,
}

impl Program {
    pub(super) fn new(
        plan: StartPlan,
        source: &Source,
        bundle: Option<&SourceFiles>,
        context: &BuildContext,
    ) -> Result<Self> {
        let settings = context.settings;
        let StartPlan { mut launch, runtime, language, product } = plan;
        let suspicions = product.iter().flat_map(|product| product.made.suspicions.clone()).collect();
        let source_hints = SourceHints::of(bundle, suspicions);
        let is_submission = context.purpose == Purpose::Submission;
        let mut identity = blake3::Hasher::new();
        identity.update(launch_identity(&launch, product.as_ref()).as_bytes());
        launch.readable.extend(source.named.iter().cloned());
        launch.readable.extend(product.iter().map(|product| product.folder.clone()));
        launch.processes = launch.processes.max(settings.processes.unwrap_or(1));
        launch.untrusted = is_submission;
        launch.is_helper = !is_submission && !context.is_traced();
        launch.may_write = !(is_submission
            && settings.submission.forbids_writing
            && context.variant == Variant::Plain
            && source.edited.is_none());
        let own_files = source
            .working_files
            .as_deref()
            .map(|folder| gather::read_folder(folder, source.reach(context.purpose)))
            .transpose()?
            .unwrap_or_default();
        own_files.iter().for_each(|(_, bytes)| _ = identity.update(bytes));
        let lacks_pypy =
            is_submission && settings.submission.prefers_pypy && matches!(launch.start, Start::Python { .. });
        launch.varies_layout =
            is_submission && !context.is_traced() && bundle.is_none_or(hints::may_see_layout);
        launch.env.extend(context.is_traced().then(|| ("PYTHONHASHSEED".into(), "0".into())));
        launch.seeded = context.purpose == Purpose::Generator
            && (runtime == Runtime::Python || launch.start == Start::Preloaded)
            && launch.env.iter().all(|(name, _)| name != "LD_PRELOAD");
        if is_submission && context.confined {
            ensure!(
                !source.is_forbidden(&launch.executable),
                "its first line names another program of this run"
            );
            // An executable can name any file as a library.
            launch.readable.retain(|path| !source.is_forbidden(path));
        }
        if !is_submission {
            // A Python generator or reference that walks a set must do so alike every time.
            launch.env.insert(0, ("PYTHONHASHSEED".into(), "0".into()));
            for path in bundle.iter().flat_map(|bundle| hints::data_files(bundle)) {
                identity.update(stamp(&path).as_bytes());
            }
            // A program that may fork cannot come from a fork server, so only those that might need to may.
            if matches!(launch.start, Start::Exec | Start::Java { .. })
                || bundle.is_some_and(hints::might_fork)
            {
                launch.processes = launch.processes.max(HELPER_PROCESSES);
            }
            let beside = bundle.map(|bundle| &bundle.origin).into_iter().chain(&source.named);
            launch
                .readable
                .extend(beside.filter(|path| path.is_file()).filter_map(|path| Some(path.parent()?.into())));
        }
        let mut hasher = blake3::Hasher::new();
        match bundle {
            Some(bundle) => hasher.update(bundle.digest().as_bytes()),
            None => hasher.update(launch.executable.as_os_str().as_encoded_bytes()),
        };
        source.hash_args(&mut hasher)?;
        identity.update(hasher.finalize().as_bytes()).update(&launch.processes.to_le_bytes());
        let notes =
            bundle.iter().flat_map(|bundle| &bundle.notes).chain(product.iter().flat_map(|p| &p.made.notes));
        let how_built = match &product {
            Some(product) if product.was_cached => format!("cached ({})", product.made.command),
            Some(product) => format!("compiled ({})", product.made.command),
            None => format!("run as it is ({})", launch.executable.display()),
        };
        Ok(Self {
            notes: notes.map(text::escape_line).collect(),
            how_built: text::escape_line(how_built),
            launch,
            runtime,
            args: source.args.clone(),
            language,
            digest: hasher.finalize(),
            identity: identity.finalize(),
            fixed_files: FixedFiles::new(
                settings.input_file.clone(),
                settings.output_file.clone(),
                is_submission,
            )
            .into(),
            build_folder: product.map(|product| format!("{}/", product.folder.display())),
            files: bundle.iter().flat_map(|bundle| bundle.files.keys().cloned()).collect(),
            source_hints,
            main_source: Arc::new(bundle.filter(|it| it.language != Language::Executable).map_or_else(
                MainSource::default,
                |bundle| MainSource {
                    name: bundle.entry.clone(),
                    code: bundle.code().to_vec(),
                    language: Some(bundle.language.clone()),
                },
            )),
            is_traced: context.is_traced(),
            own_files: own_files.into(),
            lacks_pypy,
            _cache: Arc::clone(context.cache),
        })
    }

    /// Runs it once. An error is never the program's fault.
    pub fn run(&self, executor: &mut Executor, request: RunRequest) -> Result<Run> {
        self.run_with(&[], executor, request)
    }

    /// Runs it once, with values for the placeholders in its command, such as `("seed", "7")`.
    pub fn run_with(
        &self,
        placeholders: &[(&str, &str)],
        executor: &mut Executor,
        request: RunRequest,
    ) -> Result<Run> {
        let values: Vec<_> = placeholders.iter().map(|(name, value)| (*name, value.as_bytes())).collect();
        let own = self.args.iter().map(|arg| source::fill(arg.as_encoded_bytes(), &values));
        let args: Vec<_> = own.chain(request.args.iter().cloned()).collect();
        let (launch, limits) = self.adapted_to(request.limits);
        let files = self.files_with(request);
        let mut run = executor.run(&launch, &RunRequest { args: &args, files: &files, limits, ..request })?;
        if !run.stderr.is_empty() {
            self.read_stderr(&mut run)?;
        }
        Ok(run)
    }

    /// Runs it against an interactor, with the output of each as the input of the other.
    pub fn talk(
        &self,
        request: RunRequest,
        (interactor, other): (&Self, RunRequest),
        accepts: &(dyn Fn(&Run) -> bool + Sync),
        executor: &mut Executor,
    ) -> Result<Dialogue> {
        let [own_args, other_args] = [(self, request), (interactor, other)]
            .map(|(program, request)| [&program.args, request.args].concat());
        let ((own_launch, limits), (other_launch, other_limits)) =
            (self.adapted_to(request.limits), interactor.adapted_to(other.limits));
        let collect = Vec::from_iter(self.is_traced.then_some(super::trace::FILE));
        let files = self.files_with(request);
        let request = RunRequest { args: &own_args, files: &files, limits, collect: &collect, ..request };
        let other = RunRequest { args: &other_args, limits: other_limits, ..other };
        let mut dialogue = executor.run_pair([(&own_launch, &request), (&other_launch, &other)], accepts)?;
        self.read_stderr(&mut dialogue.submission)?;
        interactor.read_stderr(&mut dialogue.interactor)?;
        Ok(dialogue)
    }

    fn files_with<'a>(&'a self, request: RunRequest<'a>) -> Vec<(&'a str, &'a [u8])> {
        self.own_files
            .iter()
            .map(|(name, bytes)| (name.as_str(), bytes.as_slice()))
            .chain(request.files.iter().copied())
            .collect()
    }

    /// The same program, with one more file in its working folder.
    pub(super) fn with_file(&self, name: &str, bytes: Vec<u8>) -> Self {
        Self { own_files: Arc::new([&self.own_files[..], &[(name.into(), bytes)]].concat()), ..self.clone() }
    }

    /// The same program, with nothing learnt from its runs so far.
    pub fn unused(&self) -> Self {
        let FixedFiles { stated_input, stated_output, is_bound, .. } = &*self.fixed_files;
        Self {
            fixed_files: FixedFiles::new(stated_input.clone(), stated_output.clone(), *is_bound).into(),
            ..self.clone()
        }
    }

    /// The files that it has read and written in place of its standard streams, each with whether it is the input.
    pub fn stream_files(&self) -> Vec<(String, bool)> {
        let files = &self.fixed_files;
        let is_input = |name: &String| files.found_inputs.get().is_some_and(|found| found.contains(name));
        let mut names =
            Vec::from_iter(crate::pool::lock(&files.used).iter().map(|name| (name.clone(), is_input(name))));
        let stated = [(&files.stated_input, true), (&files.stated_output, false)]
            .into_iter()
            .filter_map(|(name, is_input)| Some((name.clone()?, is_input)));
        names.extend(stated.filter(|(name, _)| self.main_source.texts().contains(&name.as_str())));
        names
    }

    /// The same program, started by a shell script that gets its command as `"$@"`.
    pub fn behind(&self, script: &str) -> Self {
        let mut launch = Launch { start: Start::Exec, ..self.launch.clone() };
        let executable = std::mem::replace(&mut launch.executable, "/bin/sh".into());
        launch.args.splice(..0, ["-c".into(), script.into(), "sh".into(), executable.into()]);
        Self { launch, runtime: Runtime::Other, ..self.clone() }
    }

    fn adapted_to(&self, limits: Limits) -> (Cow<'_, Launch>, Limits) {
        match self.runtime {
            Runtime::Java => {
                let (flags, limits) = java::memory(limits);
                let mut launch = self.launch.clone();
                launch.args.splice(..0, flags.map(OsString::from));
                (Cow::Owned(launch), limits)
            }
            // Left alone, V8 collects garbage too late for the limit, and has a stack of 1 MiB.
            Runtime::Node => {
                let (mut launch, mebibytes) = (self.launch.clone(), limits.memory_bytes / Limits::MIB);
                let flags = [
                    format!("--max-old-space-size={mebibytes}"),
                    format!("--stack-size={}", mebibytes.min(256) * 512),
                ];
                launch.args.splice(..0, flags.map(OsString::from));
                (
                    Cow::Owned(launch),
                    Limits { memory_bytes: limits.memory_bytes + 96 * Limits::MIB, ..limits },
                )
            }
            Runtime::Sanitized => (Cow::Borrowed(&self.launch), sanitizer::raised(limits)),
            _ => (Cow::Borrowed(&self.launch), limits),
        }
    }

    /// Whether its command holds the placeholder of this name, such as `size`.
    pub fn takes(&self, placeholder: &str) -> bool {
        source::holds(&self.args, placeholder)
    }

    pub(super) fn executable(&self) -> &Path {
        &self.launch.executable
    }

    /// The file that Python is given.
    pub(super) fn script(&self) -> Option<&Path> {
        self.launch.args.last().filter(|_| self.runtime == Runtime::Python).map(Path::new)
    }

    pub fn language(&self) -> &str {
        &self.language
    }

    /// What was done to make it build.
    pub fn notes(&self) -> &[String] {
        &self.notes
    }

    /// Starts with "compiled", "cached" or "run as it is", and gives the command.
    pub fn how_built(&self) -> &str {
        &self.how_built
    }

    /// A hash of its files and arguments.
    pub fn digest(&self) -> blake3::Hash {
        self.digest
    }

    /// As `digest`, and also of its compiler, flags and environment on this machine.
    pub fn identity(&self) -> blake3::Hash {
        self.identity
    }

    /// Whether it may open its standard input by name, which for a file starts again from the top.
    pub fn may_reopen_stdin(&self) -> bool {
        self.source_hints.names_stdin
    }

    /// A file that its source reads, and that it has not been given.
    pub fn unreached_input(&self) -> Option<&str> {
        self.source_hints.unreached_input(&self.fixed_files)
    }

    /// Which fixed files it has been judged on so far, if any.
    pub fn note_on_files(&self) -> Option<String> {
        self.fixed_files.note()
    }

    /// What a sanitized run found, with its line.
    pub fn sanitizer_finding(&self, run: &Run) -> Option<String> {
        sanitizer::finding(&run.stderr, &self.files).filter(|_| self.runtime == Runtime::Sanitized)
    }

    /// What may explain a time-out.
    pub fn hint_on_pypy(&self) -> Option<String> {
        self.lacks_pypy.then(|| {
            "Kattis runs Python under PyPy, which is often far faster; install pypy3 to do the same".into()
        })
    }

    /// Likely causes of a run that failed, safe to print.
    pub fn hints(&self, run: &Run) -> Vec<String> {
        let others = self.source_hints.hints(run, self.runtime, self.launch.processes, &self.fixed_files);
        let thread = hints::dead_thread(run)
            .map(|death| format!("a thread died, so its work was not finished: {death}"));
        let pypy = self.hint_on_pypy().filter(|_| run.exceeded == Some(Exceeded::Cpu));
        self.sanitizer_finding(run)
            .into_iter()
            .chain(thread)
            .chain(pypy)
            .chain(others)
            .map(text::escape_line)
            .collect()
    }
}

/// What is started and how, apart from the name of the build's folder, which is chosen at random.
fn launch_identity(launch: &Launch, product: Option<&Build>) -> blake3::Hash {
    let folder = product.map(|product| product.folder.as_os_str().as_encoded_bytes());
    let outside = launch.readable.iter().chain([&launch.executable]);
    let outside = outside.filter(|path| product.is_none_or(|product| !path.starts_with(&product.folder)));
    let stamps: Vec<OsString> = outside.map(|path| stamp(path).into()).collect();
    let variables = launch.env.iter().flat_map(|(name, value)| [name, value]);
    let mut hasher = blake3::Hasher::new();
    for word in launch.args.iter().chain(variables).chain(&stamps).map(|word| word.as_encoded_bytes()) {
        hasher.update(folder.and_then(|folder| word.strip_prefix(folder)).unwrap_or(word)).update(b"\0");
    }
    hasher.update(product.map_or(&[][..], |product| product.key.as_bytes())).finalize()
}

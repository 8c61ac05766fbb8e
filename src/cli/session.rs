//! From the flags to a problem that is ready, with the workers that run its programs.

use std::num::NonZero;
use std::path::PathBuf;
use std::sync::Mutex;

use anyhow::{Result, anyhow, ensure};

use super::args::{Running, Setup, StressFlags};
use crate::campaign::{Campaign, Event, Failures, Reproduce, SavedFailures, StressOptions, Submission};
use crate::exec::{Sandbox, SandboxMode, interrupt};
use crate::pool::WorkerPool;
use crate::problem::{Config, Description, Problem, Request};
use crate::program::{BuildSettings, Builder, Roster};
use crate::record::Shard;
use crate::report::console::Console;
use crate::text::escape_line;

/// The seed of the commands whose result is the same every time.
const FIXED_SEED: u64 = 1;
const DEFAULT_OUT: &str = "countercase.out";
const DEFAULT_HUNT: std::time::Duration = std::time::Duration::from_secs(10);

/// What a command that runs programs has at hand. Flags overrule the folder's settings.
pub struct Session<'a> {
    pub console: &'a Console,
    pub config: Config,
    pub description: Description,
    pub builder: Builder,
    pub sandbox: Sandbox,
    pub pool: WorkerPool,
    /// What differs from the default in how programs are built, for a fingerprint.
    pub build_flags: String,
}

/// What the problem is to be read with, besides the flags.
#[derive(Default)]
pub struct NamedPaths<'a> {
    /// Never taken for a part of the problem, and unreadable to programs.
    pub submissions: &'a [PathBuf],
    /// Not searched for tests.
    pub out: Option<&'a PathBuf>,
}

impl<'a> Session<'a> {
    /// `problem` is empty where the user named none.
    pub fn open(problem: &str, setup: &Setup, around: &NamedPaths, console: &'a Console) -> Result<Self> {
        interrupt::install()?;
        let description = Description::read(&request(problem, setup, around))?;
        let config = description.config.clone();
        let running = &setup.running;
        let answers = if around.submissions.is_empty() { Vec::new() } else { description.answer_files() };
        let sandbox = sandbox(running, &config, &answers, console)?;
        let private =
            around.submissions.iter().chain(&description.folder).chain(&setup.parts.tests).chain(around.out);
        private.for_each(|path| sandbox.hide(path));
        let settings = build_settings(running, &config);
        let build_flags = format!("{settings:?}");
        let cores = || std::thread::available_parallelism().map_or(1, NonZero::get);
        let pool = WorkerPool::new(running.jobs.or(config.jobs).unwrap_or_else(cores), &sandbox)?;
        let builder = Builder::new(settings)?;
        sandbox.hide(builder.cache_folder());
        Ok(Self { console, builder, config, description, sandbox, pool, build_flags })
    }

    /// For the commands that are given their input. It is read before Ctrl-C is taken over, since
    /// reading may wait on a keyboard, but after a mistyped problem has been refused.
    pub fn for_input<T>(
        problem: &str,
        setup: &Setup,
        console: &'a Console,
        read: impl FnOnce() -> Result<T>,
    ) -> Result<(T, Self)> {
        let is_there = problem.is_empty() || std::path::Path::new(problem).exists();
        if !is_there {
            Description::read(&request(problem, setup, &NamedPaths::default()))?;
        }
        Ok((read()?, Self::open(problem, setup, &NamedPaths::default(), console)?))
    }

    /// Builds the problem's parts.
    pub fn problem(&self) -> Result<Problem> {
        let problem = self.description.build(&self.builder, &self.pool)?;
        problem.notes.iter().for_each(|note| self.console.note(note));
        Ok(problem)
    }

    /// For the commands that have no report to list them in.
    pub fn list_left_out(&self) {
        for (path, reason) in &self.description.omissions.left_out {
            self.console.note(&escape_line(format!("{path} is left out: {reason}")));
        }
    }

    /// For the commands that are given their input, and so need not read the problem's tests.
    pub fn problem_without_tests(&mut self) -> Result<Problem> {
        self.description.tests.clear();
        self.problem()
    }

    /// The submissions in `paths`. The roster owns the files of any that came out of a zip.
    pub fn gather(&self, paths: &[PathBuf]) -> Result<(Roster, Vec<Submission>)> {
        let roster = Roster::gather(paths, &self.description.program_paths(), &self.builder)?;
        ensure!(!roster.members.is_empty(), nothing_to_judge(&roster));
        let submissions = roster.members.iter().cloned().map(Submission::new).collect();
        Ok((roster, submissions))
    }

    pub fn fixed_seed(&self, flag: Option<u64>) -> u64 {
        flag.or(self.config.seed).unwrap_or(FIXED_SEED)
    }

    /// The seed that was given, or else a new one, which is printed.
    pub fn fresh_seed(&self, flag: Option<u64>) -> Result<u64> {
        if let Some(seed) = flag.or(self.config.seed) {
            return Ok(seed);
        }
        // 32 bits are easy to type, and exact in any JSON reader.
        let seed = rand::TryRng::try_next_u32(&mut rand::rngs::SysRng)
            .map_err(|error| anyhow!("cannot draw a seed ({error}); give --seed"))?;
        self.console.note(&format!("seed {seed}"));
        Ok(seed.into())
    }

    pub fn out(&self, flag: Option<&PathBuf>) -> PathBuf {
        flag.or(self.config.out.as_ref()).cloned().unwrap_or_else(|| DEFAULT_OUT.into())
    }

    pub fn stress_options(&self, flags: &StressFlags) -> StressOptions {
        let (runs, time) = match (flags.runs, flags.time) {
            (None, None) => (self.config.runs, self.config.duration),
            given => given,
        };
        StressOptions {
            runs,
            time: time.or(runs.is_none().then_some(DEFAULT_HUNT)),
            shard: Shard::WHOLE,
            replay: false,
        }
    }

    /// Does a setter's `work`, which saves no failures.
    pub fn setting<T>(
        &self,
        problem: &Problem,
        seed: u64,
        work: impl FnOnce(&Campaign) -> Result<T>,
    ) -> Result<T> {
        let terms = CampaignOptions {
            seed,
            out: self.out(None),
            failures: Failures::Shrunk,
            reproduce: &|_, _, _| String::new(),
        };
        Ok(self.with_campaign(problem, terms, work)?.0)
    }

    /// Does `work` with a campaign on `problem`. Returns its result, and the first file that it
    /// could not save.
    pub fn with_campaign<T>(
        &self,
        problem: &Problem,
        terms: CampaignOptions,
        work: impl FnOnce(&Campaign) -> Result<T>,
    ) -> Result<(T, Option<anyhow::Error>)> {
        let generator =
            self.description.parts.generator.as_ref().map(|source| source.digest()).transpose()?;
        let generator = generator.map(|digest| digest.to_string());
        let campaign = Campaign {
            problem,
            builder: &self.builder,
            pool: &self.pool,
            archive: &SavedFailures { folder: terms.out, problem: problem.name.clone(), generator },
            seed: terms.seed,
            failures: terms.failures,
            observer: &|event: Event| self.console.observe(event),
            reproduce: terms.reproduce,
            unsaved: Mutex::default(),
        };
        let result = work(&campaign);
        Ok((result?, crate::pool::lock(&campaign.unsaved).take()))
    }
}

/// What one command decides of its campaign.
pub struct CampaignOptions<'a> {
    pub seed: u64,
    pub out: PathBuf,
    pub failures: Failures,
    pub reproduce: Reproduce<'a>,
}

fn request(problem: &str, Setup { parts, limits, .. }: &Setup, around: &NamedPaths) -> Request {
    Request {
        problem: problem.to_owned(),
        tests: parts.tests.clone(),
        generator: parts.generator.clone(),
        reference: parts.reference.clone(),
        validator: parts.validator.clone(),
        checker: parts.checker.clone(),
        checker_protocol: parts.checker_protocol,
        compare: parts.compare,
        tolerance: parts.tolerance,
        max_size: parts.max_size,
        raw: parts.raw,
        time_limit: limits.time_limit,
        memory_limit_mib: limits.memory_limit,
        output_limit_mib: limits.output_limit,
        part_time_limit: limits.part_time_limit,
        submissions: around.submissions.to_vec(),
        out: around.out.cloned(),
    }
}

fn sandbox(running: &Running, config: &Config, answers: &[PathBuf], console: &Console) -> Result<Sandbox> {
    let sandbox =
        Sandbox::new(running.sandbox.or(config.sandbox).unwrap_or(SandboxMode::Auto))?.covering(answers);
    let missing = sandbox.protection_names(false);
    ensure!(
        sandbox.mode() != SandboxMode::Strict || missing.is_empty(),
        "this machine allows no mount namespace, so submissions could tell the sizes of the answer files; use \
         `--sandbox auto` to run all the same"
    );
    if sandbox.mode() == SandboxMode::Auto && !missing.is_empty() {
        let missing = missing.join(", ");
        console.warning(&format!(
            "this system lacks some protections ({missing}); `countercase doctor` tells more"
        ));
    }
    if running.sandbox.is_none() && sandbox.mode() == SandboxMode::Off {
        console.warning(&format!("{} turns the sandbox off", Config::FILE));
    }
    Ok(if running.no_fork_server { sandbox.without_fork_servers() } else { sandbox })
}

fn build_settings(running: &Running, config: &Config) -> BuildSettings {
    let mut settings = config.build.clone();
    settings.sanitize |= running.sanitize;
    settings.processes = running.processes.or(settings.processes);
    settings.input_file = running.input_file.clone().or(settings.input_file);
    settings.output_file = running.output_file.clone().or(settings.output_file);
    settings
}

fn nothing_to_judge(roster: &Roster) -> String {
    match roster.skipped.as_slice() {
        [] => "there is no submission to judge: the folder is empty".into(),
        [(path, reason)] => escape_line(format!("{path}: {reason}")),
        [(path, reason), rest @ ..] => escape_line(format!(
            "there is no submission to judge: {path}: {reason}; and {} more are skipped",
            rest.len()
        )),
    }
}

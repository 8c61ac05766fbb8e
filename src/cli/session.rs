//! From the flags to a problem that is ready, with the workers that run its programs.

use std::num::NonZero;
use std::path::PathBuf;
use std::sync::Mutex;

use super::args::StressFlags;
use crate::campaign::{Campaign, Event, Failures, Reproduce, SavedFailures, StressOptions, Submission};
use crate::error::{Error, Result, failure};
use crate::exec::{Sandbox, SandboxMode, ensure_all_protections, interrupt};
use crate::formats::{Description, NamedPaths, Settings};
use crate::pool::WorkerPool;
use crate::problem::Problem;
use crate::program::{Builder, Roster};
use crate::record::Shard;
use crate::report::console::Console;
use crate::text::escape_line;

/// The seed of the commands whose result is the same every time.
const FIXED_SEED: u64 = 1;
const DEFAULT_OUT: &str = "countercase.out";
const DEFAULT_HUNT: std::time::Duration = std::time::Duration::from_secs(10);

/// Set for each of the runs of `--watch`.
pub const WATCHED: &str = "COUNTERCASE_WATCHED";

pub fn is_watched() -> bool {
    std::env::var_os(WATCHED).is_some()
}

/// What a command that runs programs has at hand. Flags overrule the folder's settings.
pub struct Session<'a> {
    pub console: &'a Console,
    pub description: Description,
    pub builder: Builder,
    pub sandbox: Sandbox,
    pub pool: WorkerPool,
}

impl<'a> Session<'a> {
    /// `problem` is empty where the user named none.
    pub fn open(problem: &str, flags: &Settings, paths: &NamedPaths, console: &'a Console) -> Result<Self> {
        interrupt::install()?;
        let mut description = Description::read(problem, flags, paths)?;
        let settings = &description.settings;
        let answers = if paths.submissions.is_empty() { Vec::new() } else { description.answer_files() };
        let sandbox = sandbox(settings, &answers, console)?;
        if flags.sandbox.is_none() && sandbox.mode() == SandboxMode::Off {
            console.warning(&format!("{} turns the sandbox off", Settings::FILE));
        }
        let private =
            paths.submissions.iter().chain(&description.folder).chain(&settings.tests).chain(paths.out);
        private.for_each(|path| sandbox.hide(path));
        let cores = || std::thread::available_parallelism().map_or(1, NonZero::get);
        let pool = WorkerPool::new(settings.jobs.unwrap_or_else(cores), &sandbox)?;
        let builder = Builder::new(settings.build_settings())?;
        sandbox.hide(builder.cache_folder());
        description.skip_missing_languages(&builder);
        if is_watched() {
            builder.expect_many_builds();
        }
        Ok(Self { console, builder, description, sandbox, pool })
    }

    /// For the commands that are given their input. It is read before Ctrl-C is taken over, since
    /// reading may wait on a keyboard, but after a mistyped problem has been refused.
    pub fn for_input<T>(
        problem: &str,
        flags: &Settings,
        console: &'a Console,
        read: impl FnOnce() -> Result<T>,
    ) -> Result<(T, Self)> {
        let is_there = problem.is_empty() || std::path::Path::new(problem).exists();
        if !is_there {
            Description::read(problem, flags, &NamedPaths::default())?;
        }
        Ok((read()?, Self::open(problem, flags, &NamedPaths::default(), console)?))
    }

    /// Drafts a spec from the statement, if nothing else makes tests.
    pub fn use_draft(&mut self) -> Result<()> {
        let Some(unfinished) = self.description.use_draft()? else { return Ok(()) };
        self.console.remark(&crate::report::terminal::block("What was understood", &unfinished.text, 40));
        Err(failure!(
            "no spec can be drafted from the statement, since {}. Run `countercase spec > input.spec`, and finish that",
            unfinished.reason
        ))
    }

    /// Builds the problem's helpers.
    pub fn problem(&self) -> Result<Problem> {
        let problem = self.description.build(&self.builder, &self.pool)?;
        problem.notes.iter().for_each(|note| self.console.note(note));
        Ok(problem)
    }

    /// The same, with the time limit that follows from a package's own submissions where it states none.
    pub fn timed_problem(&self) -> Result<Problem> {
        let mut problem = self.problem()?;
        if self.description.derives_time_limit() {
            let (examples, _) = self.description.runnable_examples(&self.builder);
            // The limit rests on the package's own tests, and not on those that --tests names.
            let read_own = |_| {
                let mut own = Description::read(
                    &self.description.folder.clone().unwrap_or_default().to_string_lossy(),
                    &Settings::default(),
                    &NamedPaths::default(),
                )?;
                own.skip_missing_languages(&self.builder);
                Result::<_>::Ok((own.build(&self.builder, &self.pool)?, own))
            };
            let own = self.description.settings.tests.as_ref().map(read_own).transpose()?;
            let (measured, description) = own
                .as_ref()
                .map_or((&problem, &self.description), |(problem, description)| (problem, description));
            if measured.suite_errors.is_empty() && !measured.tests.is_empty() {
                problem.limits.cpu = self.setting(measured, FIXED_SEED, |campaign| {
                    crate::setter::derived_limit(campaign, description, &examples)
                })?;
            }
            self.console.note(&format!(
                "the package states no time limit, so it is {} s, by the times of its own submissions",
                problem.limits.cpu.as_secs_f64()
            ));
        }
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
    pub fn gather(&self, paths: &[PathBuf], wanted: Option<&str>) -> Result<(Roster, Vec<Submission>)> {
        let roster = Roster::gather(paths, wanted, &self.description.program_paths(), &self.builder)?;
        let submissions = roster.members.iter().cloned().map(Submission::new).collect();
        Ok((roster, submissions))
    }

    pub fn fixed_seed(&self, flag: Option<u64>) -> u64 {
        flag.or(self.description.settings.seed).unwrap_or(FIXED_SEED)
    }

    /// The seed that was given, or else a new one, which is printed.
    pub fn fresh_seed(&self, flag: Option<u64>) -> Result<u64> {
        if let Some(seed) = flag.or(self.description.settings.seed) {
            return Ok(seed);
        }
        // 32 bits are easy to type, and exact in any JSON reader.
        let seed = rand::TryRng::try_next_u32(&mut rand::rngs::SysRng)
            .map_err(|error| failure!("cannot draw a seed ({error}); give --seed"))?;
        self.console.note(&format!("seed {seed}"));
        Ok(seed.into())
    }

    pub fn out(&self, flag: Option<&PathBuf>) -> PathBuf {
        flag.or(self.description.settings.out.as_ref()).cloned().unwrap_or_else(|| DEFAULT_OUT.into())
    }

    pub fn stress_options(&self, flags: &StressFlags) -> StressOptions {
        let (runs, time) = match (flags.runs, flags.time) {
            (None, None) => (self.description.settings.runs, self.description.settings.duration),
            given => given,
        };
        StressOptions {
            aim: crate::campaign::Aim::Failure,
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
    ) -> Result<(T, Option<Error>)> {
        let generator =
            self.description.helpers.generator.as_ref().map(|source| source.digest()).transpose()?;
        let generator = generator.map(|digest| digest.to_string());
        let campaign = Campaign {
            problem,
            builder: &self.builder,
            pool: &self.pool,
            saved_failures: &SavedFailures::new(terms.out, problem.name.clone(), generator),
            deadline: None,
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

fn sandbox(settings: &Settings, answers: &[PathBuf], console: &Console) -> Result<Sandbox> {
    let sandbox = Sandbox::new(settings.sandbox.unwrap_or_default())?.covering(answers);
    let missing = sandbox.protection_names(false).join(", ");
    match sandbox.mode() {
        SandboxMode::Strict => ensure_all_protections(&sandbox)?,
        SandboxMode::Auto if !missing.is_empty() => {
            console.warning(&format!(
                "this system lacks some protections ({missing}); `countercase doctor` tells more"
            ));
        }
        SandboxMode::Auto | SandboxMode::Off => {}
    }
    Ok(if settings.no_fork_server { sandbox.without_fork_servers() } else { sandbox })
}

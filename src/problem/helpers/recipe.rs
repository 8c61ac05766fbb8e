//! A setter's commands that each make one test, and a generator that runs them with new seeds.

use std::collections::HashMap;
use std::ffi::OsString;
use std::sync::Mutex;

use super::generator::seed_at;
use super::helper::Helper;
use crate::error::{Result, Role, ensure, unless_helper_broke};
use crate::exec::{Executor, Limits, Run, RunRequest};
use crate::pool::lock;
use crate::problem::cleaning::clean_printed;
use crate::problem::roles::{Generator, TestRequest};
use crate::problem::test::{Origin, Test, Validity};
use crate::program::{Builder, Source};
use crate::text::escape_line;

/// What `{name}` stands for. A generator may write `testcase.in` and `testcase.ans` instead of printing.
const NAME: &str = "testcase";

#[derive(Debug, Clone)]
pub struct Recipe {
    pub program: Source,
    /// They may hold `{seed}`.
    pub args: Vec<String>,
    pub seed: u64,
    /// How many seeds in a row are tried, until a run succeeds.
    pub tries: u64,
    /// The file that holds the test, where the command writes several.
    pub file: Option<String>,
    pub variation: Variation,
}

/// How a command is brought to make another test of its kind.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Variation {
    /// By `{seed}`, if it has that.
    Placeholder,
    /// The same, and it is given the seed in place of the clock, as any generator of the user's own.
    Seeded,
    /// By one more argument, since testlib seeds itself from them all.
    ExtraArgument,
    /// By its last argument, which is only guessed to be a seed.
    LastArgument,
}

impl Recipe {
    pub fn new(program: Source, args: Vec<String>, variation: Variation) -> Self {
        Self { program, args, seed: 0, tries: 1, file: None, variation }
    }

    pub fn can_vary(&self) -> bool {
        self.with_seed(0).is_some()
    }

    fn with_seed(&self, seed: u64) -> Option<Self> {
        let mut args = self.args.clone();
        match self.variation {
            Variation::Placeholder | Variation::Seeded => {
                _ = args.iter().find(|arg| arg.contains("{seed}"))?
            }
            Variation::ExtraArgument => args.push(seed.to_string()),
            // A seed of 0 or less often picks an example.
            Variation::LastArgument => {
                *args.last_mut().filter(|last| last.parse::<i64>().is_ok_and(|number| number > 0))? =
                    seed.to_string()
            }
        }
        Some(Self { args, seed, ..self.clone() })
    }

    /// `generator` is the build of its program. Returns the test, and any answer that was written with it.
    pub fn run(&self, generator: &Helper, executor: &mut Executor) -> Result<(Vec<u8>, Option<Vec<u8>>)> {
        let files = [self.file.clone().unwrap_or(format!("{NAME}.in")), format!("{NAME}.ans")];
        let mut attempt = 0;
        loop {
            let seed = (self.seed + attempt) % (1 << 31);
            let words = Vec::from_iter(
                self.args.iter().map(|arg| arg.replace("{seed}", &seed.to_string()).replace("{name}", NAME)),
            );
            let (args, collect) =
                (Vec::from_iter(words.iter().map(OsString::from)), files.each_ref().map(String::as_str));
            let request = RunRequest {
                args: &args,
                collect: &collect,
                seed: (self.variation == Variation::Seeded).then_some(seed),
                ..generator.request()
            };
            let mut run = generator.run(&[], request, executor, Run::succeeded)?;
            attempt += 1;
            if run.succeeded() {
                let answer = run.collected.pop().flatten();
                return Ok((run.collected.pop().flatten().unwrap_or(run.stdout), answer));
            } else if attempt >= self.tries {
                return Err(generator.broke(
                    run,
                    &format!(" when run as `{} {}`", generator.name(), escape_line(words.join(" "))),
                    None,
                ));
            }
        }
    }
}

pub struct RecipeGenerator {
    /// Those that can vary, each with its program once that is built.
    recipes: Vec<(Recipe, Mutex<Option<Helper>>)>,
    builder: Builder,
    limits: Limits,
    has_validator: bool,
}

impl RecipeGenerator {
    pub fn new(recipes: &[Recipe], builder: &Builder, limits: Limits, has_validator: bool) -> Option<Self> {
        let mut can_run = HashMap::new();
        let usable = recipes.iter().filter(|recipe| {
            recipe.can_vary()
                && *can_run
                    .entry(recipe.program.to_string())
                    .or_insert_with(|| builder.language(&recipe.program).is_ok())
        });
        let recipes = Vec::from_iter(usable.map(|recipe| (recipe.clone(), Mutex::default())));
        (!recipes.is_empty()).then(|| Self { recipes, builder: builder.clone(), limits, has_validator })
    }
}

impl Generator for RecipeGenerator {
    fn generate(&self, request: TestRequest, executor: &mut Executor) -> Result<Test> {
        ensure!(
            request.strategy.is_none(),
            "the problem's generators have no strategies; leave out --strategy"
        );
        let (own, built) = &self.recipes[(request.index % self.recipes.len() as u64) as usize];
        let generator = match &mut *lock(built) {
            Some(generator) => generator.clone(),
            none => none
                .insert(Helper::build(Role::Generator, &own.program, self.limits, &self.builder, executor)?)
                .clone(),
        };
        let seed = seed_at(request.seed, request.index);
        // A setter may have picked the one seed that the command survives.
        let varied = own
            .with_seed(seed)
            .map(|recipe| unless_helper_broke(recipe.run(&generator, executor)))
            .transpose()?
            .flatten();
        let (input, _) = varied.map_or_else(|| own.run(&generator, executor), Ok)?;
        let is_guess = own.variation == Variation::LastArgument && !self.has_validator;
        Ok(Test {
            seed: Some(seed),
            origin: Some(Origin { seed: request.seed, index: request.index, size: 0 }),
            purpose: Some(format!("`{} {}`, with a new seed", own.program, own.args.join(" ")).into()),
            ..Test::new(
                Test::generated_name(request.index),
                clean_printed(input),
                if is_guess { Validity::Inferred } else { Validity::Generated },
            )
        })
    }

    fn suite_len(&self) -> u64 {
        0
    }

    fn may_be_illegal(&self) -> bool {
        true
    }
}

//! Making the tests and answers that exist only as commands. They are kept in the build cache.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::ops::ControlFlow;

use super::description::Description;
use super::test_folder::TestFiles;
use crate::error::{Context, Result, Role};
use crate::exec::{Executor, Limits};
use crate::files;
use crate::pool::WorkerPool;
use crate::problem::{Helper, ProgramReference, Test, Validity};
use crate::problem::{Reference, clean_printed};
use crate::program::{Builder, Source};

/// Each program that is needed, by its name, with what tells its builds apart. `None` if it cannot be run here.
type Programs = HashMap<String, Option<(Helper, String)>>;

impl Description {
    /// The tests, with every file in place.
    pub(super) fn make_tests(
        &self,
        builder: &Builder,
        pool: &WorkerPool,
        limits: Limits,
        notes: &mut Vec<String>,
    ) -> Result<Vec<TestFiles>> {
        let generators = self
            .tests
            .iter()
            .filter_map(|test| Some((Role::Generator, &test.recipe.as_ref()?.program, test.input.is_file())));
        let solutions =
            self.tests.iter().filter_map(|test| Some((Role::Reference, test.solution.as_ref()?, true)));
        let mut needed = BTreeMap::new();
        for (role, source, can_do_without) in generators.chain(solutions) {
            needed.entry(format!("{role} {source}")).or_insert((role, source, true)).2 &= can_do_without;
        }
        let extra_files = self.extra_files();
        let build = |(name, (role, source, can_do_without)): &(String, (Role, &Source, bool))| {
            if *can_do_without && builder.language(source).is_err() {
                return Ok((name.clone(), None));
            }
            builder.language(source).context("the tests cannot be made")?;
            let source = if *role == Role::Reference {
                extra_files.complete(source, builder)?
            } else {
                (*source).clone()
            };
            let helper =
                pool.with_executor(|executor| Helper::build(*role, &source, limits, builder, executor))?;
            let identity = helper.program().identity().to_string();
            Ok((name.clone(), Some((helper, identity))))
        };
        let programs = pool.map(&Vec::from_iter(needed), build).into_iter().collect::<Result<Programs>>()?;
        notes.extend(BTreeSet::from_iter(programs.iter().filter(|(_, built)| built.is_none()).map(
            |(name, _)| {
                format!("the {name} cannot be run here, so the files that it made are taken as they are")
            },
        )));
        let mut made = Vec::new();
        let make = |test: &TestFiles, executor: &mut Executor| {
            self.make_test(test.clone(), &programs, builder, executor).map(ControlFlow::<(), _>::Continue)
        };
        pool.first(self.tests.iter(), make, |test| made.push(test))?;
        Ok(made)
    }

    fn make_test(
        &self,
        mut test: TestFiles,
        programs: &Programs,
        builder: &Builder,
        executor: &mut Executor,
    ) -> Result<TestFiles> {
        let built =
            |role: Role, source: &Source| programs.get(&format!("{role} {source}")).and_then(Option::as_ref);
        if let Some(recipe) = &test.recipe
            && let Some((generator, identity)) = built(Role::Generator, &recipe.program)
        {
            let key = format!(
                "test {identity} {:?}",
                (&recipe.args, recipe.seed, recipe.tries, &recipe.file, recipe.variation)
            );
            let (folder, has_answer) = builder.cached(&key, |folder| {
                let (input, answer) = recipe.run(generator, executor)?;
                files::write_atomically(folder.join("in"), input)?;
                answer
                    .map(|answer| files::write_atomically(folder.join("ans"), answer))
                    .transpose()
                    .map(|written| written.is_some())
            })?;
            test.input = folder.join("in");
            if test.solution.is_some() || test.answer.is_none() {
                test.answer = has_answer.then(|| folder.join("ans"));
                test.solution = test.solution.filter(|_| !has_answer);
            }
        }
        if let Some((helper, identity)) =
            test.solution.as_ref().and_then(|solution| built(Role::Reference, solution))
        {
            let mut asked =
                Test::new(&test.name, clean_printed(files::read(&test.input)?), Validity::Supplied);
            test.describe(&mut asked)?;
            let key = format!(
                "answer {identity} {} {}",
                blake3::hash(&asked.input),
                blake3::hash(format!("{:?}", asked.extras).as_bytes())
            );
            let reference = ProgramReference {
                helper: helper.clone(),
                extra_files: self.extra_files(),
                interactor: None,
                is_exact: true,
            };
            let (folder, ()) = builder.cached(&key, |folder| {
                files::write_atomically(folder.join("ans"), reference.answer(&asked, executor)?)
            })?;
            test.answer = Some(folder.join("ans"));
        }
        Ok(test)
    }
}

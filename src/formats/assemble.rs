//! From a description to a problem: compiling its helpers, reading its tests, and filling every role.

use std::sync::Arc;
use std::time::Duration;

use serde_json::json;

use super::description::Description;

use super::supplied::TestReader;
use crate::builtin::{BuiltinRoles, Strategies};
use crate::error::{Result, Role};
use crate::exec::Limits;
use crate::pool::WorkerPool;
use crate::problem::{
    AcceptedReference, AllOf, AnswerFacts, AnswerKind, Checker, Comparer, CrossCheck, Generator, Helper,
    Interactor, PlainText, Problem, ProgramChecker, ProgramGenerator, ProgramReference, ProgramValidator,
    RecipeGenerator, Reference, SpecGenerator, SpecValidator, Store, StoredTest, Test, Validator, Validity,
};
use crate::program::{Builder, Source};
use crate::text::{MAX_TEST_BYTES, Mode};

/// The largest `{size}`, which a cubic brute force survives even in Python.
const DEFAULT_MAX_SIZE: usize = 100;

impl Description {
    /// Compiles the helpers side by side. One that does not compile is a [`HelperError`](crate::error::HelperError).
    pub fn build(&self, builder: &Builder, pool: &WorkerPool) -> Result<Problem> {
        let (mut notes, store) = (self.notes.clone(), Store::default());
        let build = |&(role, source): &(Role, &Source)| {
            pool.with_executor(|executor| {
                Helper::build(role, source, self.helper_limits(role), builder, executor)
            })
        };
        let (helpers, tests) = pool.join(
            || pool.map(&Vec::from_iter(self.sources()), build),
            || self.read_tests(&store, builder, pool, &mut notes),
        );
        let (tests, helpers) = (tests?, helpers.into_iter().collect::<Result<Vec<Helper>>>()?);
        let mut toolchains = blake3::Hasher::new();
        let on_demand = self.accepted().map(|source| builder.toolchain_identity(source));
        for identity in helpers.iter().map(|helper| helper.program().identity()).chain(on_demand) {
            toolchains.update(identity.as_bytes());
        }
        notes.extend(helpers.iter().flat_map(Helper::notes));
        let filling =
            |role| helpers.iter().filter(|helper| helper.role() == role).cloned().collect::<Vec<_>>();
        let interactor = filling(Role::Interactor).pop().map(|helper| {
            let arguments = self
                .package
                .as_ref()
                .filter(|_| self.is_packaged(Role::Interactor))
                .map(|package| package.usual.checker_args.clone());
            Arc::new(Interactor::new(
                helper,
                self.exchange,
                self.interactor_protocol,
                arguments,
                !self.helpers.checkers.is_empty(),
            ))
        });
        let reference = self.reference(filling(Role::Reference).pop(), interactor.clone(), builder);
        let from_recipes = || {
            RecipeGenerator::new(
                &self.recipes,
                builder,
                self.helper_limits(Role::Generator),
                !self.helpers.validators.is_empty(),
            )
        };
        let generator =
            self.generator(filling(Role::Generator).pop()).or_else(|| Some(Arc::new(from_recipes()?)));
        let generated =
            (0..generator.as_ref().map_or(0, |generator| generator.suite_len())).map(Test::generated_name);
        let names = Vec::from_iter(tests.iter().map(|stored| stored.details.name.clone()).chain(generated));
        let mut suite_errors = self.omissions.errors.clone();
        let makes_suite = self.helpers.generator.is_none() && self.has_generated_suite;
        if let Some(Err(error)) = self.spec.as_ref().filter(|_| makes_suite).map(|file| file.maker()) {
            if tests.is_empty() { &mut suite_errors } else { &mut notes }.push(error.to_string());
        }
        let (scoring, hidden) = self
            .scoring_of(&names)
            .and_then(|scoring| Ok((scoring, self.hidden_among(&names)?)))
            .unwrap_or_else(|error| {
                suite_errors.push(error.to_string());
                (None, Vec::new())
            });
        let validator = self.validator(filling(Role::Validator));
        Ok(Problem {
            name: self.name.clone(),
            format: self.format(),
            comparison: self.comparison,
            limits: self.settings.limits(),
            has_default_output_limit: self.settings.output_limit.is_none(),
            counts_stderr: self.is_icpc_package(),
            hidden: Arc::new(hidden.into_iter().collect()),
            generator,
            interactor,
            scoring: scoring.map(Arc::new),
            grader: filling(Role::Grader).pop(),
            validator: self
                .spec
                .clone()
                .filter(|_| self.unexpressed.is_none())
                .map(|file| Arc::new(SpecValidator(file, validator.clone())) as _)
                .or(validator),
            checker: self.checker(filling(Role::Checker), reference.as_ref()),
            reducer: self
                .builtin
                .map(|builtin| Arc::new(BuiltinRoles(builtin)) as _)
                .or(self.spec.clone().map(|file| file as _)),
            reference,
            spec: self.spec.as_ref().map(|file| file.spec.clone()),
            unexpressed: self.unexpressed.clone(),
            several_answers: self.several_answers.clone(),
            learnt: Arc::default(),
            extra_files: self.extra_files(),
            fingerprint: self.fingerprint(&tests)?,
            toolchains: toolchains.finalize(),
            suite_errors,
            tests,
            store,
            notes,
        })
    }

    /// A brute force is slow by nature, so helpers get much more than a submission does.
    fn helper_limits(&self, role: Role) -> Limits {
        let own = self.settings.limits();
        // A setter's programs were written to the half minute that BAPCtools gives them.
        let usual = Limits {
            cpu: Duration::from_secs(if self.package.is_some() { 30 } else { 10 }).max(own.cpu * 3),
            memory_bytes: own.memory_bytes.max(2048 * Limits::MIB),
            output_bytes: MAX_TEST_BYTES as u64,
        };
        let limits = match &self.package {
            Some(package) if self.is_packaged(role) => package.validator_limits(usual),
            _ => usual,
        };
        Limits { cpu: self.settings.part_time_limit.unwrap_or(limits.cpu), ..limits }
    }

    fn read_tests(
        &self,
        store: &Store,
        builder: &Builder,
        pool: &WorkerPool,
        notes: &mut Vec<String>,
    ) -> Result<Vec<StoredTest>> {
        let replaces_engine = self.helpers.reference.is_some();
        if let Some(builtin) = self.builtin.filter(|_| self.has_own_tests) {
            let answered = |test: Test| Test { answer: test.answer.filter(|_| !replaces_engine), ..test };
            return builtin.corpus().into_iter().map(|test| store.keep(answered(test))).collect();
        }
        let reader = TestReader {
            inputs: self.format(),
            answers: if replaces_engine { &PlainText } else { self.format() },
            raw: self.settings.raw,
            is_exact: self.comparison.mode == Mode::Exact,
        };
        let tests = self.make_tests(builder, pool, self.helper_limits(Role::Generator), notes)?;
        reader.read_all(&tests, store, pool, notes)
    }

    fn generator(&self, helper: Option<Helper>) -> Option<Arc<dyn Generator>> {
        // A test plan takes the place of the usual hundred tests.
        let has_suite = self.has_generated_suite && self.tests.iter().all(|test| test.subtask.is_none());
        if let Some(helper) = helper {
            let max_size = self.settings.max_size.unwrap_or(DEFAULT_MAX_SIZE);
            return Some(Arc::new(ProgramGenerator::new(helper, max_size, self.format(), has_suite)));
        }
        let validity = match self.helpers.validators.is_empty() {
            _ if self.unexpressed.is_some() => Validity::Inferred,
            true => Validity::Checked,
            false => Validity::Generated,
        };
        if let Some(file) = self.spec.clone() {
            return Some(Arc::new(SpecGenerator {
                file,
                max_size: self.settings.max_size,
                has_suite,
                validity,
            }));
        }
        let has_answers = self.helpers.reference.is_none();
        Some(Arc::new(Strategies { builtin: self.builtin?, validity, has_suite, has_answers }))
    }

    fn validator(&self, helpers: Vec<Helper>) -> Option<Arc<dyn Validator>> {
        if helpers.is_empty() {
            return Some(Arc::new(BuiltinRoles(self.builtin?)));
        }
        let package = self.package.as_ref().filter(|_| self.is_packaged(Role::Validator));
        let validator = |helper| match package {
            Some(package) => ProgramValidator::packaged(
                helper,
                package.format.protocol(),
                package.usual.validator_args.clone(),
                self.extra_files(),
            ),
            None => ProgramValidator::loose(helper),
        };
        Some(Arc::new(AllOf(helpers.into_iter().map(validator).collect())))
    }

    fn reference(
        &self,
        helper: Option<Helper>,
        interactor: Option<Arc<Interactor>>,
        builder: &Builder,
    ) -> Option<Arc<dyn Reference>> {
        let (is_exact, extra_files) = (self.comparison.mode == Mode::Exact, self.extra_files());
        Some(match (helper, self.builtin) {
            (Some(helper), _) => Arc::new(ProgramReference { helper, extra_files, interactor, is_exact }),
            (None, Some(builtin)) => Arc::new(BuiltinRoles(builtin)),
            (None, None) => {
                let (candidates, limits) =
                    (self.accepted().cloned().collect(), self.helper_limits(Role::Reference));
                Arc::new(AcceptedReference::of(
                    candidates,
                    extra_files,
                    builder,
                    limits,
                    is_exact,
                    interactor,
                )?)
            }
        })
    }

    fn checker(&self, helpers: Vec<Helper>, reference: Option<&Arc<dyn Reference>>) -> Arc<dyn Checker> {
        let checker: Arc<dyn Checker> = if helpers.is_empty() {
            Arc::new(Comparer { format: self.format(), usual: self.comparison })
        } else {
            let are_partial = self.settings.partial_answers == Some(true);
            let follows_interactor = self.helpers.interactor.is_some() && self.is_packaged(Role::Interactor);
            let answers = AnswerFacts { has_reference: reference.is_some(), are_partial, follows_interactor };
            let package = self.package.as_ref().filter(|_| self.is_packaged(Role::Checker));
            let protocol =
                self.settings.checker_protocol.or(package.map(|package| package.format.protocol()));
            let arguments = package.map(|package| package.usual.checker_args.clone());
            let checker = |helper| ProgramChecker::new(helper, protocol, arguments.clone(), answers);
            Arc::new(AllOf(helpers.into_iter().map(checker).collect()))
        };
        match reference {
            Some(reference)
                if self.builtin.is_none()
                    && self.package.is_none()
                    && self.helpers.interactor.is_none()
                    && !self.tests.is_empty() =>
            {
                Arc::new(CrossCheck { checker, reference: Arc::clone(reference) })
            }
            _ => checker,
        }
    }

    /// Paths are left out, so that shards on different machines agree.
    fn fingerprint(&self, tests: &[StoredTest]) -> Result<blake3::Hash> {
        let mut hasher = blake3::Hasher::new();
        let mut add = |bytes: &[u8]| _ = hasher.update(&(bytes.len() as u64).to_le_bytes()).update(bytes);
        let settings = &self.settings;
        let facts = json!({
            "version": env!("CARGO_PKG_VERSION"),
            "builtin": self.builtin.map(|builtin| builtin.name()),
            "limits": [settings.time_limit, settings.part_time_limit],
            "sizes": [settings.memory_limit, settings.output_limit],
            "comparison": (self.comparison, self.several_answers.is_some()),
            "spec": self.spec.as_ref().map(|file| file.spec.lines()),
            "checker": (settings.checker_protocol, settings.partial_answers),
            "points": (&self.scoring, &settings.subtask, &settings.hidden, &settings.samples),
            "exchange": (self.exchange, self.interactor_protocol),
            "generated": (settings.max_size, self.has_generated_suite),
            "build": settings.build_settings(),
            "package": self.package.as_ref().map(|package| (&*package.usual.validator_args, &*package.usual.checker_args)),
        });
        add(facts.to_string().as_bytes());
        let needed = self.can_generate() || self.tests.iter().any(|test| test.answer.is_none());
        let on_demand = self.accepted().filter(|_| needed).map(|source| (Role::Reference, source));
        for (role, source) in self.sources().chain(on_demand) {
            add(role.to_string().as_bytes());
            add(source.digest()?.as_bytes());
        }
        self.extra_files().contents().for_each(&mut add);
        for StoredTest { details: test, hashes, .. } in tests {
            let facts = json!({
                "name": test.name,
                "texts": hashes.map(|hash| hash.map(|hash| hash.to_string())),
                "arguments": [test.validator_args.as_deref(), test.checker_args.as_deref()],
                "kind": (test.validity, test.answer_kind == AnswerKind::Partial),
            });
            add(facts.to_string().as_bytes());
            test.extras.iter().flat_map(|extras| extras.contents()).for_each(&mut add);
            if let Some(other) = &test.as_saved {
                add(&other.input);
                add(other.answer.as_deref().unwrap_or_default());
            }
        }
        Ok(hasher.finalize())
    }
}

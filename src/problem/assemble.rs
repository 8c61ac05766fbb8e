//! Building a problem: compiling its programs, reading its tests, and casting every role.

use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;

use super::native::{Comparer, Native, Strategies};
use super::outside::{
    AcceptedReference, AllOf, AnswerFacts, CrossCheck, Helper, ProgramChecker, ProgramGenerator,
    ProgramReference, ProgramValidator, Protocol,
};
use super::{
    Checker, Description, ExtraFiles, Generator, Problem, Reference, Role, Store, StoredTest, Validator,
    Validity, supplied,
};
use crate::exec::Limits;
use crate::pool::WorkerPool;
use crate::program::{Builder, Source};
use crate::text::{MAX_TEST_BYTES, Mode};

impl Description {
    /// Compiles the parts side by side. One that does not compile is a [`Fault`](super::HelperError).
    pub fn build(&self, builder: &Builder, pool: &WorkerPool) -> Result<Problem> {
        let (mut notes, store) = (self.notes.clone(), Store::default());
        let build = |&(role, source): &(Role, &Source)| {
            pool.with_executor(|executor| {
                Helper::build(role, source, self.helper_limits(role), builder, executor)
            })
        };
        let (parts, tests) = pool.join(
            || pool.map(&Vec::from_iter(self.sources()), build),
            || self.read_tests(&store, pool, &mut notes),
        );
        let (tests, parts) = (tests?, parts.into_iter().collect::<Result<Vec<Helper>>>()?);
        let mut toolchains = blake3::Hasher::new();
        let on_demand = self.accepted().map(|source| builder.toolchain_identity(source));
        for identity in parts.iter().map(Helper::identity).chain(on_demand) {
            toolchains.update(identity.as_bytes());
        }
        notes.extend(parts.iter().flat_map(Helper::notes));
        let playing = |role| parts.iter().filter(|part| part.role() == role).cloned().collect::<Vec<_>>();
        let reference = self.reference(playing(Role::Reference).pop(), builder);
        Ok(Problem {
            name: self.name.clone(),
            limits: self.limits,
            generator: self.generator(playing(Role::Generator).pop()),
            checker: self.checker(playing(Role::Checker), reference.as_ref()),
            fingerprint: self.fingerprint(&tests)?,
            toolchains: toolchains.finalize(),
            store,
            suite_errors: self.omissions.errors.clone(),
            has_default_output_limit: !self.settings.is_output_limit_stated,
            reference_prints: Arc::default(),
            builtin: self.builtin,
            extra_files: self.extra_files(),
            validator: self.validator(playing(Role::Validator)),
            reference,
            tests,
            notes,
            _folders: (
                self.folders.clone(),
                self.package.as_ref().map(|package| package.package_programs.clone()),
            ),
        })
    }

    pub(super) fn sources(&self) -> impl Iterator<Item = (Role, &Source)> {
        let parts = &self.parts;
        let lists = [
            (Role::Generator, parts.generator.as_slice()),
            (Role::Reference, parts.reference.as_slice()),
            (Role::Validator, &parts.validators),
            (Role::Checker, &parts.checkers),
        ];
        lists.into_iter().flat_map(|(role, sources)| sources.iter().map(move |source| (role, source)))
    }

    /// A package's right solutions, one of which becomes the reference when a new test needs an answer.
    pub(super) fn accepted(&self) -> impl Iterator<Item = &Source> {
        self.package.iter().flat_map(|package| package.accepted()).map(|example| &example.source)
    }

    /// A brute force is slow by nature, so parts get much more than a submission does.
    fn helper_limits(&self, role: Role) -> Limits {
        let usual = Limits {
            cpu: Duration::from_secs(10).max(self.limits.cpu * 3),
            memory_bytes: self.limits.memory_bytes.max(2048 * Limits::MIB),
            output_bytes: MAX_TEST_BYTES as u64,
        };
        let limits = match &self.package {
            Some(package) if self.is_packaged(role) => package.validator_limits(usual),
            _ => usual,
        };
        Limits { cpu: self.settings.part_time_limit.unwrap_or(limits.cpu), ..limits }
    }

    /// What a package gives to solutions besides their standard input.
    pub fn extra_files(&self) -> ExtraFiles {
        self.package.as_ref().map(|package| package.extra_files.clone()).unwrap_or_default()
    }

    /// Whether the programs that play `role` are a package's own.
    pub fn is_packaged(&self, role: Role) -> bool {
        self.settings.package_roles.contains(&role)
    }

    fn read_tests(
        &self,
        store: &Store,
        pool: &WorkerPool,
        notes: &mut Vec<String>,
    ) -> Result<Vec<StoredTest>> {
        let replaces_engine = self.parts.reference.is_some();
        if let Some(builtin) = self.builtin.filter(|_| !self.settings.tests_replaced) {
            let mut corpus = builtin.corpus();
            if replaces_engine {
                corpus.iter_mut().for_each(|test| test.answer = None);
            }
            return corpus.into_iter().map(|test| store.keep(test)).collect();
        }
        let reader = supplied::TestReader {
            inputs: self.builtin,
            answers: self.builtin.filter(|_| !replaces_engine),
            raw: self.settings.raw,
            is_exact: self.comparison.mode == Mode::Exact,
        };
        reader.read_all(&self.tests, store, pool, notes)
    }

    fn generator(&self, part: Option<Helper>) -> Option<Arc<dyn Generator>> {
        let (builtin, has_suite) = (self.builtin, self.settings.has_generated_suite);
        if let Some(part) = part {
            return Some(Arc::new(ProgramGenerator::new(part, self.settings.max_size, builtin, has_suite)));
        }
        let validity = if self.parts.validators.is_empty() { Validity::Checked } else { Validity::Generated };
        let has_answers = self.parts.reference.is_none();
        Some(Arc::new(Strategies { builtin: builtin?, validity, has_suite, has_answers }))
    }

    fn validator(&self, parts: Vec<Helper>) -> Option<Arc<dyn Validator>> {
        if parts.is_empty() {
            return Some(Arc::new(Native(self.builtin?)));
        }
        let package = self.package.as_ref().filter(|_| self.is_packaged(Role::Validator));
        let cast = |part| match package {
            Some(package) => ProgramValidator::packaged(part, package),
            None => ProgramValidator::loose(part),
        };
        Some(Arc::new(AllOf(parts.into_iter().map(cast).collect())))
    }

    fn reference(&self, part: Option<Helper>, builder: &Builder) -> Option<Arc<dyn Reference>> {
        let is_exact = self.comparison.mode == Mode::Exact;
        match (part, self.builtin, &self.package) {
            (Some(part), ..) => {
                Some(Arc::new(ProgramReference { helper: part, extra_files: self.extra_files(), is_exact }))
            }
            (None, Some(builtin), _) => Some(Arc::new(Native(builtin))),
            (None, None, Some(package)) => {
                let limits = self.helper_limits(Role::Reference);
                Some(Arc::new(AcceptedReference::of(package, builder, limits, is_exact)?))
            }
            (None, None, None) => None,
        }
    }

    fn checker(&self, parts: Vec<Helper>, reference: Option<&Arc<dyn Reference>>) -> Arc<dyn Checker> {
        let checker: Arc<dyn Checker> = if parts.is_empty() {
            let strictness = self.settings.strictness;
            Arc::new(Comparer { builtin: self.builtin, usual: self.comparison, strictness })
        } else {
            let answers = AnswerFacts {
                has_reference: reference.is_some(),
                are_partial: self.settings.partial_answers,
            };
            let package = self.package.as_ref().filter(|_| self.is_packaged(Role::Checker));
            let own_protocol = package.map(|_| Protocol::Package);
            let protocol = self.settings.checker_protocol.or(own_protocol);
            let arguments = package.map(|package| package.usual.checker_args.clone());
            let cast = |part| ProgramChecker::new(part, protocol, arguments.clone(), answers);
            Arc::new(AllOf(parts.into_iter().map(cast).collect()))
        };
        match reference {
            Some(reference) if self.builtin.is_none() && self.package.is_none() && !self.tests.is_empty() => {
                Arc::new(CrossCheck { checker, reference: Arc::clone(reference) })
            }
            _ => checker,
        }
    }

    /// Paths are left out, so that shards on different machines agree.
    fn fingerprint(&self, tests: &[StoredTest]) -> Result<blake3::Hash> {
        let mut hasher = blake3::Hasher::new();
        let mut add = |bytes: &[u8]| {
            hasher.update(&(bytes.len() as u64).to_le_bytes()).update(bytes);
        };
        add(env!("CARGO_PKG_VERSION").as_bytes());
        add(self.builtin.map_or("", |builtin| builtin.name()).as_bytes());
        let usual = self.package.as_ref().map(|package| &package.usual);
        add(format!("{:?}", (self.limits, self.comparison, &self.settings, usual)).as_bytes());
        let needed = self.parts.generator.is_some() || self.tests.iter().any(|test| test.answer.is_none());
        let on_demand = self.accepted().filter(|_| needed).map(|source| (Role::Reference, source));
        for (role, source) in self.sources().chain(on_demand) {
            add(role.to_string().as_bytes());
            add(source.digest()?.as_bytes());
        }
        self.extra_files().contents().for_each(&mut add);
        for StoredTest { details: test, hashes, .. } in tests {
            let settings = (&test.validator_args, &test.checker_args, test.answer_kind, test.validity);
            add(format!("{:?}", (&test.name, hashes, settings)).as_bytes());
            test.extras.iter().flat_map(|extras| extras.contents()).for_each(&mut add);
            if let Some(other) = &test.as_saved {
                add(&other.input);
                add(other.answer.as_deref().unwrap_or_default());
            }
        }
        Ok(hasher.finalize())
    }
}

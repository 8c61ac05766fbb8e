//! A program as the reference: the user's own, or an accepted submission of a package.

use std::sync::Mutex;

use anyhow::Result;

use super::cleaning::clean_printed;
use super::part::on;
use super::{Package, Part, Provisions};
use crate::crew::lock;
use crate::exec::{Executor, Limits, Request, Run, Stopped};
use crate::problem::{Reference, Role, Test};
use crate::program::{Builder, Source};

#[derive(Clone)]
pub struct ProgramReference {
    pub part: Part,
    pub provisions: Provisions,
    /// Outputs are held to its very bytes, so those are not cleaned.
    pub is_exact: bool,
}

impl Reference for ProgramReference {
    fn answer(&self, test: &Test, executor: &mut Executor) -> Result<Vec<u8>> {
        let request = Request { stdin: &test.input, ..self.part.request() };
        let run = self.provisions.add_to(request, test, Some(self.part.language()), |request| {
            self.part.run(&[], request, executor, Run::succeeded)
        })?;
        if !run.succeeded() {
            return Err(self.part.broke(run, &on(test), test.seed));
        }
        Ok(if self.is_exact { run.stdout } else { clean_printed(run.stdout) })
    }
}

/// A package's tests bring their answers, so this is built only when a new test needs one.
pub struct AcceptedReference {
    /// The quickest languages first.
    candidates: Vec<Source>,
    builder: Builder,
    provisions: Provisions,
    limits: Limits,
    is_exact: bool,
    chosen: Mutex<Option<ProgramReference>>,
}

impl AcceptedReference {
    /// `None` if no accepted submission is in a language that can be built here.
    pub fn of(package: &Package, builder: &Builder, limits: Limits, is_exact: bool) -> Option<Self> {
        let mut candidates: Vec<Source> = package.accepted().map(|example| example.source.clone()).collect();
        candidates.retain(|source| builder.language(source).is_ok());
        let is_slow = |language: String| !["C", "C++", "Rust"].contains(&language.as_str());
        candidates.sort_by_cached_key(|source| builder.language(source).is_ok_and(is_slow));
        let (builder, provisions) = (builder.clone(), package.provisions.clone());
        (!candidates.is_empty()).then(|| Self {
            candidates,
            builder,
            provisions,
            limits,
            is_exact,
            chosen: Mutex::default(),
        })
    }

    /// The first candidate that compiles; failing that, the first one's fault.
    fn choose(&self, executor: &mut Executor) -> Result<ProgramReference> {
        let mut chosen = lock(&self.chosen);
        if let Some(reference) = &*chosen {
            return Ok(reference.clone());
        }
        let mut build = |source| {
            let source = self.provisions.complete(source, &self.builder)?;
            Part::build(Role::Reference, &source, self.limits, &self.builder, executor)
        };
        let mut built = build(&self.candidates[0]);
        for source in &self.candidates[1..] {
            built = match built {
                Err(first) if !first.is::<Stopped>() => {
                    build(source).map_err(|error| if error.is::<Stopped>() { error } else { first })
                }
                settled => settled,
            };
        }
        let reference =
            ProgramReference { part: built?, provisions: self.provisions.clone(), is_exact: self.is_exact };
        Ok(chosen.insert(reference).clone())
    }
}

impl Reference for AcceptedReference {
    fn answer(&self, test: &Test, executor: &mut Executor) -> Result<Vec<u8>> {
        self.choose(executor)?.answer(test, executor)
    }
}

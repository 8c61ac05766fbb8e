//! How each kind of program is built and started.

mod added;
mod dialects;
mod executable;
pub mod java;
mod native;
mod precompiled;
mod python;
pub mod repairs;
mod rust;
mod script;
mod start_plan;

use super::context::BuildContext;
use super::gather::SourceFiles;
use super::language::Language;
use super::source::SourceKind;
use super::{Source, hints};
use crate::error::{CompileError, Error, Result, bail};
use crate::text;

pub use executable::check as check_executable;
pub use native::header_folders;
pub use start_plan::StartPlan;

/// Builds a source. One that does not compile is an error that holds a [`CompileError`].
pub fn plan(source: &Source, bundle: Option<&SourceFiles>, context: &mut BuildContext) -> Result<StartPlan> {
    let bundle = match (&source.head, bundle) {
        (SourceKind::Tool { name, base }, _) => return script::command(name, base, context),
        (_, Some(bundle)) => bundle,
        (_, None) => bail!("it has no files"),
    };
    let rejection = match by_language(source, bundle, context) {
        Ok(plan) => return Ok(plan),
        Err(Error::Compile(rejection)) => rejection,
        Err(error) => return Err(error),
    };
    // A draft or a scrap that lies beside a program must not sink it.
    if !bundle.units.is_empty() && bundle.language != Language::Python {
        match by_language(source, &SourceFiles { units: Vec::new(), ..bundle.clone() }, context) {
            Ok(mut plan) => {
                let note = format!(
                    "built {} alone, since it does not build with {}",
                    bundle.entry,
                    bundle.units.join(", ")
                );
                plan.product.iter_mut().for_each(|product| product.made.notes.push(note.clone()));
                return Ok(plan);
            }
            Err(Error::Compile(_)) => {}
            Err(error) => return Err(error),
        }
    }
    Err(explained(rejection, bundle).into())
}

fn by_language(source: &Source, bundle: &SourceFiles, context: &mut BuildContext) -> Result<StartPlan> {
    match &bundle.language {
        Language::C | Language::Cpp => native::plan(bundle, context),
        Language::Python => {
            let interpreter = match &source.head {
                SourceKind::Interpreted { interpreter, .. } => {
                    context.tools.named(interpreter, &Language::Python)?
                }
                _ => context.tools.compiler(&Language::Python)?,
            };
            python::plan(bundle, &interpreter, context)
        }
        Language::Java => java::plan(bundle, context),
        Language::Rust => rust::plan(bundle, context),
        Language::Added(_) => added::plan(bundle, context),
        Language::SelfBuilt => script::self_built(bundle, context),
        Language::Executable => executable::plan(bundle, context),
        Language::Script => script::plan(bundle, context),
    }
}

/// Says so where a compiler misses a file that the user can see.
fn explained(mut rejection: CompileError, bundle: &SourceFiles) -> CompileError {
    if let Some(name) = bundle.withheld.iter().find(|name| rejection.message.contains(*name)) {
        rejection.message = text::escape_line(hints::withheld(name));
    } else if let Some(habit) = crate::program::habits::behind_compile_error(&rejection.message) {
        rejection.message = habit.into();
    }
    rejection
}

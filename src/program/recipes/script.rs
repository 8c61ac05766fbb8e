//! Scripts, commands, and folders that bring their own `build` and `run` scripts.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use super::start_plan::{StartPlan, launch_of};
use crate::error::{CompileError, Context, Result};
use crate::exec::{Launch, Start, os};
use crate::files::{self, file_name};
use crate::program::cache;
use crate::program::context::{BuildContext, BuildInfo, first_error, stage};
use crate::program::gather::SourceFiles;
use crate::program::language::{Language, Runtime, shebang};
use crate::program::purpose::Purpose;
use crate::text::Signature;

/// A `run` script is a wrapper by nature.
const PROCESSES_OF_A_RUN_SCRIPT: u32 = 8;

/// Where interpreters are installed.
const SOFTWARE: [&str; 6] = ["/bin", "/usr", "/opt", "/snap", "/nix/store", "/gnu/store"];

/// A command that starts with an installed program.
pub fn command(name: &str, base: &Path, context: &BuildContext) -> Result<StartPlan> {
    let mut tool = context.tools.named(name, &Language::Executable)?;
    if name == "java" {
        // `java Gen` looks for its class where the command was written.
        tool = tool.with_env("CLASSPATH", base.display());
    }
    let mut launch = tool.launch(None::<String>);
    if context.purpose != Purpose::Submission {
        launch.readable.push(base.to_owned());
    }
    Ok(StartPlan { launch, runtime: Runtime::Other, language: "command".to_owned(), product: None })
}

/// A script runs where it lies, and may read the programs beside it that it names.
pub fn plan(bundle: &SourceFiles, context: &BuildContext) -> Result<StartPlan> {
    let mut launch = interpreted(&bundle.origin, bundle.code(), context)?;
    let folder = bundle.origin.parent().unwrap_or(&bundle.origin);
    launch.readable.extend(bundle.files.keys().map(|name| folder.join(name)).filter(|path| path.exists()));
    launch.readable.push(bundle.origin.clone());
    Ok(StartPlan::new(launch, Runtime::Other, &Language::Script, None))
}

/// Starts the interpreter itself, so that neither a missing exec bit nor a CR in the first line matters.
fn interpreted(path: &Path, code: &[u8], context: &BuildContext) -> Result<Launch> {
    if Signature::of(code) == Some(Signature::Elf) {
        return Ok(launch_of(path.to_owned(), Start::Exec));
    }
    let words = shebang(code);
    let (name, args) = words.split_first().map_or(("sh", &[][..]), |(name, args)| (name, args));
    // Systems differ in where they keep an interpreter. A submission's must be installed, or it could be a classmate.
    let is_installed =
        fs::canonicalize(name).is_ok_and(|real| SOFTWARE.iter().any(|folder| real.starts_with(folder)));
    let is_allowed = is_installed || context.purpose != Purpose::Submission;
    let name =
        if is_allowed && Path::new(name).is_file() { name.to_owned() } else { file_name(name.as_ref()) };
    let tool =
        context.tools.named(&name, &Language::Script).context("its first line names its interpreter")?;
    let mut launch = tool.launch(args);
    launch.args.push(path.into());
    Ok(launch)
}

pub fn self_built(bundle: &SourceFiles, context: &mut BuildContext) -> Result<StartPlan> {
    let compilers = [Language::C, Language::Cpp].map(|language| context.tools.compiler(&language).ok());
    let shell = context.tools.named("sh", &Language::Script)?;
    let product = context.obtain(bundle, &compilers, |context, out| {
        stage(&bundle.files, out)?;
        if bundle.files.contains_key("build") {
            // The format has the script start in its own folder.
            let mut launch = shell.launch(["-c", r#"cd "$0" && exec ./build"#]);
            launch.args.push(out.into());
            launch.readable.extend(compilers.iter().flatten().flat_map(|compiler| compiler.readable.clone()));
            let pass = context.compile(launch, &BTreeMap::new(), out)?;
            if !pass.succeeded() {
                return Err(first_error(&pass.log).into());
            }
            mark_executables(out)?;
        }
        let run = out.join("run");
        if !run.canonicalize().is_ok_and(|real| real.starts_with(out) && real.is_file()) {
            return Err(CompileError::new("the build script made no file called run", "").into());
        }
        Ok(BuildInfo { command: format!("./{}", bundle.entry), ..BuildInfo::default() })
    })?;
    let run = product.folder.join("run");
    let mut launch = interpreted(&run, &files::read(&run)?, context)?;
    launch.processes = PROCESSES_OF_A_RUN_SCRIPT;
    Ok(StartPlan::new(launch, Runtime::Other, &Language::SelfBuilt, Some(product)))
}

/// A confined compiler cannot change a file's mode, so this does it for the programs that one made.
pub fn mark_executables(folder: &Path) -> Result<()> {
    let failed = |error| files::explain("write in", folder, &error);
    for (path, metadata) in cache::contents(folder).map_err(failed)? {
        if metadata.is_file() && matches!(files::signature(&path), Some(Signature::Elf | Signature::Script)) {
            os::make_executable(&path).map_err(failed)?;
        }
    }
    Ok(())
}

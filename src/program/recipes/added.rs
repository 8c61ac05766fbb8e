//! Languages that users define by a `compile` and a `run` command.

use std::ffi::OsString;
use std::path::Path;

use super::script::mark_executables;
use super::start_plan::{StartPlan, launch_of};
use crate::error::{Context, Result};
use crate::exec::{Launch, Start};
use crate::program::context::{BuildContext, BuildInfo, first_error, stage};
use crate::program::gather::SourceFiles;
use crate::program::language::Runtime;
use crate::program::source;

const OUTPUT: &str = "countercase-program";

pub fn plan(bundle: &SourceFiles, context: &mut BuildContext) -> Result<StartPlan> {
    let settings = context.settings.of(&bundle.language);
    let (mut compile, mut run) = (settings.compile.0, settings.run.0);
    let main = if compile.is_empty() { &mut run } else { &mut compile };
    if !settings.compiler.0.is_empty() {
        main.splice(..1, settings.compiler.0);
    }
    let with_flags =
        |word: &String| if word == "{flags}" { settings.flags.0.clone() } else { vec![word.clone()] };
    let [compile, mut run] =
        [compile, run].map(|command| Vec::from_iter(command.iter().flat_map(with_flags)));
    let compile = &compile;
    let compiler = compile.first().map(|name| context.tools.named(name, &bundle.language)).transpose()?;
    let product = context.obtain(bundle, (&compiler, compile), |context, out| {
        stage(&bundle.files, out)?;
        if !compile.is_empty() {
            let launch = launch(compile, bundle, out, context)?;
            let pass = context.compile(launch, &bundle.files, out)?;
            if !pass.succeeded() {
                return Err(first_error(&pass.log).into());
            }
            mark_executables(out)?;
        }
        let command = if compile.is_empty() { &run } else { compile };
        Ok(BuildInfo { command: command.join(" "), ..BuildInfo::default() })
    })?;
    let runtime = match run[0].as_str() {
        "java" => Runtime::Java,
        "node" => Runtime::Node,
        _ => Runtime::Other,
    };
    run.splice(
        1..1,
        super::java::MACHINE_FLAGS.into_iter().filter(|_| runtime == Runtime::Java).map(String::from),
    );
    let launch = launch(&run, bundle, &product.folder, context)?;
    Ok(StartPlan::new(launch, runtime, &bundle.language, Some(product)))
}

/// One of the language's commands, for the build in `folder`.
fn launch(command: &[String], bundle: &SourceFiles, folder: &Path, context: &BuildContext) -> Result<Launch> {
    let paths =
        [("source", folder.join(&bundle.entry)), ("output", folder.join(OUTPUT)), ("folder", folder.into())];
    let values = paths.each_ref().map(|(name, path)| (*name, path.as_os_str().as_encoded_bytes()));
    let expand = |word: &String| -> Vec<OsString> {
        match word.as_str() {
            "{sources}" => [&bundle.entry]
                .into_iter()
                .chain(&bundle.units)
                .map(|name| folder.join(name).into())
                .collect(),
            word => vec![source::fill(word.as_bytes(), &values)],
        }
    };
    let (name, rest) = command.split_first().context("the language's command is empty")?;
    let args = rest.iter().flat_map(expand);
    if !name.contains('{') {
        return Ok(context.tools.named(name, &bundle.language)?.launch(args));
    }
    let settings = context.settings.of(&bundle.language);
    let mut launch = launch_of(source::fill(name.as_bytes(), &values).into(), Start::Exec);
    launch.args.extend(args);
    launch.env.extend(settings.env.into_iter().map(|(name, value)| (name.into(), value.into())));
    launch.readable.extend(settings.readable);
    Ok(launch)
}

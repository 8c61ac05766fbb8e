//! Python 3.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use super::start_plan::StartPlan;
use crate::error::{CompileError, Result, bail, ensure};
use crate::exec::{Exit, Start};
use crate::program::context::{BuildContext, BuildInfo, operand, stage};
use crate::program::gather::SourceFiles;
use crate::program::gather::references::imports;
use crate::program::hints::PYTHON_2;
use crate::program::language::{Language, Runtime};
use crate::program::purpose::Purpose;
use crate::program::tools::{PythonFacts, Tool};
use crate::text;
use std::env;

const CHECK: &str = include_str!("check.py");
const TRACE: &str = include_str!("trace.py");
/// What `check.py` exits with for a script that does not compile.
const SYNTAX_ERROR: Exit = Exit::Code(65);

/// Standard modules that do the same whether they are imported before a fork or after it.
const PRELOADABLE: [&str; 28] = [
    "argparse",
    "array",
    "bisect",
    "cmath",
    "collections",
    "copy",
    "dataclasses",
    "datetime",
    "decimal",
    "enum",
    "fractions",
    "functools",
    "hashlib",
    "heapq",
    "itertools",
    "json",
    "math",
    "operator",
    "pathlib",
    "pprint",
    "queue",
    "random",
    "re",
    "statistics",
    "string",
    "struct",
    "textwrap",
    "typing",
];

const SIGNS_OF_PYTHON_2: [&str; 4] = [
    "Missing parentheses in call to",
    "multiple exception types must be parenthesized",
    "leading zeros in decimal integer literals",
    " <> ",
];

pub fn plan(bundle: &SourceFiles, interpreter: &Tool, context: &mut BuildContext) -> Result<StartPlan> {
    let facts = interpreter.python.clone().unwrap_or_default();
    let is_standard = |path: &Path| {
        path.file_stem()
            .is_some_and(|stem| facts.standard_modules.iter().any(|module| stem == module.as_str()))
    };
    // As `queue.py` it would import itself in place of the standard module.
    let entry = match bundle.entry.rsplit_once('.') {
        Some((stem, extension)) if is_standard(&bundle.origin) => format!("{stem}_.{extension}"),
        _ => bundle.entry.clone(),
    };
    let product = context.obtain(bundle, (interpreter, CHECK, TRACE), |context, out| {
        let mut copies = bundle.files.clone();
        copies.remove(&bundle.entry);
        copies.insert(entry.clone(), bundle.code().to_vec());
        stage(&copies, out)?;
        if context.is_traced() {
            let mut launch = interpreter.launch(["-I", "-S", "-c", TRACE, &operand(&bundle.entry)]);
            launch.args.push(out.join(&entry).into());
            ensure!(context.compile(launch, &bundle.files, out)?.succeeded(), "it cannot be traced");
        }
        check(bundle, interpreter, context, out)
    })?;
    // The user's own script stays where it is, so that it finds its data by `__file__`.
    let stays = context.purpose != Purpose::Submission
        && !context.is_traced()
        && bundle.notes.is_empty()
        && entry == bundle.entry;
    let script = if stays { bundle.origin.clone() } else { product.folder.join(&entry) };
    let beside = fs::read_dir(script.parent().unwrap_or(&script)).into_iter().flatten().flatten();
    let is_module =
        |path: &Path| path.extension().map_or_else(|| path.join("__init__.py").exists(), |end| end == "py");
    let is_shadowed = beside.map(|entry| entry.path()).any(|path| is_module(&path) && is_standard(&path));
    let flags = context.settings.of(&Language::Python).flags.0;
    let mut launch = interpreter.launch(flags);
    // The modules of the user's PYTHONPATH are among the copies.
    if stays && env::var_os("PYTHONPATH").is_some() {
        launch.env.push(("PYTHONPATH".into(), product.folder.clone().into()));
    }
    launch.args.push(script.into());
    launch.start = start(bundle, &facts, is_shadowed);
    Ok(StartPlan::new(launch, Runtime::Python, &Language::Python, Some(product)))
}

fn start(bundle: &SourceFiles, facts: &PythonFacts, is_shadowed: bool) -> Start {
    if !facts.is_cpython {
        return Start::Exec;
    }
    // A module that is loaded early would hide the script's own of that name, or one that it imports.
    let imports = imports(bundle.code()).into_iter().filter(|import| import.at_top_level && !is_shadowed);
    let modules: BTreeSet<_> =
        imports.filter_map(|import| Some(import.name.split('.').next()?.to_owned())).collect();
    Start::Python {
        preload: modules.into_iter().filter(|module| PRELOADABLE.contains(&module.as_str())).collect(),
    }
}

fn check(
    bundle: &SourceFiles,
    interpreter: &Tool,
    context: &mut BuildContext,
    out: &Path,
) -> Result<BuildInfo> {
    let launch = interpreter.launch(["-I", "-S", "-c", CHECK, &operand(&bundle.entry)]);
    let pass = context.compile(launch, &bundle.files, out)?;
    if pass.succeeded() {
        return Ok(BuildInfo { command: interpreter.path.display().to_string(), ..BuildInfo::default() });
    }
    let error = pass.log.lines().next_back().unwrap_or_default();
    if pass.exit != SYNTAX_ERROR {
        bail!("{} {}: {}", interpreter.path.display(), pass.exit, text::escape_line(error));
    }
    let line = pass
        .log
        .lines()
        .rev()
        .filter(|line| line.starts_with("  File "))
        .find_map(|line| line.rsplit_once(", line "));
    let place = line.map_or_else(|| bundle.entry.clone(), |(_, line)| format!("{}:{line}", bundle.entry));
    let is_old = SIGNS_OF_PYTHON_2.iter().any(|sign| pass.log.contains(sign));
    Err(CompileError::new(&format!("{place}: {}", if is_old { PYTHON_2 } else { error }), &pass.log).into())
}

//! Rust.

use std::path::Path;

use super::start_plan::{StartPlan, launch_of};
use crate::error::{Result, bail};
use crate::exec::{Start, os};
use crate::program::context::{BuildContext, BuildInfo, first_error, operand};
use crate::program::gather::SourceFiles;
use crate::program::language::{Language, Runtime};
use crate::program::purpose::Variant;
use crate::program::tools::Tool;
use crate::program::trace;
use crate::{files, text};

const PROGRAM: &str = "program";
const EDITIONS: [&str; 3] = ["2021", "2024", "2015"];
const FLAGS: [&str; 5] =
    ["-Copt-level=3", "--crate-name=main", "--crate-type=bin", "-Awarnings", "-Cstrip=debuginfo"];

pub fn plan(bundle: &SourceFiles, context: &mut BuildContext) -> Result<StartPlan> {
    let linker = context.tools.compiler(&Language::C)?;
    let mut rustc = context.tools.compiler(&Language::Rust)?.with_env("ONLINE_JUDGE", 1);
    rustc.readable.extend(linker.readable);
    let mut flags = vec![format!("-Clinker={}", linker.path.display())];
    flags.extend(context.settings.of(&Language::Rust).flags.0);
    if context.variant == Variant::Debug {
        flags.extend(["-Copt-level=0", "-g", "-Cstrip=none"].map(String::from));
    }
    let mut with_hooks = bundle.clone();
    if context.is_traced() {
        flags.extend(trace::RUST_FLAGS.map(String::from));
        with_hooks.files.insert(trace::OBJECT.into(), crate::exec::trace_object().to_vec());
    }
    let product = context.obtain(&with_hooks, (&rustc, FLAGS, EDITIONS, &flags), |context, out| {
        compile(&with_hooks, &rustc, &flags, context, out)
    })?;
    let launch = launch_of(product.folder.join(PROGRAM), Start::Preloaded);
    Ok(StartPlan::new(launch, Runtime::Native, &Language::Rust, Some(product)))
}

fn compile(
    bundle: &SourceFiles,
    rustc: &Tool,
    flags: &[String],
    context: &mut BuildContext,
    out: &Path,
) -> Result<BuildInfo> {
    let is_chosen = flags.iter().any(|flag| flag.starts_with("--edition"));
    let editions = if is_chosen { vec![None] } else { EDITIONS.map(Some).to_vec() };
    let program = out.join(PROGRAM);
    let mut first_log = None;
    for edition in editions {
        let edition_flag = edition.map(|edition| format!("--edition={edition}"));
        let mut launch = rustc.launch(FLAGS.map(String::from).iter().chain(&edition_flag).chain(flags));
        launch.args.extend([operand(&bundle.entry).into(), "-o".into(), program.clone().into()]);
        let pass = context.compile(launch, &bundle.files, out)?;
        if pass.succeeded() {
            os::make_executable(&program).map_err(|error| files::explain("find", &program, &error))?;
            let fallback = edition.filter(|_| first_log.is_some());
            let notes =
                fallback.map(|edition| format!("compiled as Rust {edition}, since it is not Rust 2021"));
            let words =
                ["rustc -O"].into_iter().chain(edition_flag.iter().chain(&flags[1..]).map(String::as_str));
            let command = words.collect::<Vec<_>>().join(" ");
            return Ok(BuildInfo { command, notes: notes.into_iter().collect(), ..BuildInfo::default() });
        }
        first_log.get_or_insert(pass.log);
    }
    let log = first_log.unwrap_or_default();
    let mut rejection = first_error(&log);
    match log.lines().find_map(|line| line.trim_start().strip_prefix("--> ")) {
        Some(place) => rejection.message = format!("{}: {}", text::escape_line(place), rejection.message),
        // An error of the source has a place, or else a code, or is a symbol that the linker misses.
        None if log.contains("error[E") || log.contains("undefined ") || log.contains("UTF-8") => {}
        None => bail!("rustc could not do its work: {}", rejection.message),
    }
    Err(rejection.into())
}

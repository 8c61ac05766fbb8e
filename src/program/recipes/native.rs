//! C and C++.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::{env, fs};

use super::dialects::{self, Dialect, GETS_HEADER};
use super::start_plan::{StartPlan, launch_of};
use super::{precompiled, repairs};
use crate::error::{Error, Result, bail};
use crate::exec::{self, Launch, Start, os};
use crate::files::{self, file_name};
use crate::program::context::{BuildContext, BuildInfo, CompilerRun, first_error, operand};
use crate::program::gather::SourceFiles;
use crate::program::gather::references::includes;
use crate::program::language::{Language, Runtime};
use crate::program::purpose::{DEBUG_FOLDER, Purpose, Variant};
use crate::program::tools::{Tool, stamp};
use crate::program::trace;
use crate::program::{hints, sanitizer};
use crate::text;

const PROGRAM: &str = "program";
const SERVER: &str = "countercase-server.o";
const HALF_STACK: (&str, &str) = ("countercase-half-stack", include_str!("half_stack.c"));
/// With a tab stop of 1, the columns in messages count bytes.
const FLAGS: [&str; 6] = ["-O2", "-DONLINE_JUDGE", "-pipe", "-pthread", "-ftabstop=1", "-fmax-errors=20"];
/// Before glibc 2.34, a static program lacks the parts of the thread library that `std::thread` needs.
const STATIC_FLAGS: [&str; 5] = [
    "-static",
    "-s",
    exec::SERVER_LINK_FLAG,
    "-Wl,--gc-sections",
    "-Wl,--whole-archive,-lpthread,--no-whole-archive",
];

#[derive(Clone, Copy, PartialEq, Eq)]
enum Linking {
    /// With the fork server. It starts fastest.
    Static,
    Dynamic,
    /// For arrays of more than 2 GiB.
    DynamicAndLarge,
}

pub fn plan(bundle: &SourceFiles, context: &mut BuildContext) -> Result<StartPlan> {
    context.tools.compiler(&bundle.language)?;
    let languages = [Language::C, Language::Cpp];
    let compilers = languages.each_ref().map(|language| context.tools.compiler(language).ok());
    let flags = languages.each_ref().map(|language| context.settings.of(language).flags.0);
    let folders = header_folders(&flags.concat());
    // Only a dynamic program can have its clock replaced.
    let is_seeded = context.purpose == Purpose::Generator && hints::may_ignore_seed(bundle);
    let recipe = (
        is_seeded,
        (&compilers, &flags, installed_headers(bundle.files.values(), &folders)),
        (
            FLAGS,
            STATIC_FLAGS,
            dialects::fingerprint(),
            context.is_sanitized().then_some((sanitizer::flags(context.purpose), HALF_STACK)),
        ),
        blake3::hash(exec::server_object()),
        context.is_traced().then(|| (trace::C_FLAGS, blake3::hash(exec::trace_object()))),
    );
    let product = context.obtain(bundle, recipe, |context, out| {
        Job { context, bundle, files: bundle.files.clone(), header_folders: &folders, is_seeded, out }.run()
    })?;
    let (start, runtime) = match product.made.has_server {
        _ if context.is_sanitized() => (Start::Exec, Runtime::Sanitized),
        true => (Start::Linked, Runtime::Native),
        false => (Start::Preloaded, Runtime::Native),
    };
    let language = if product.made.is_cpp { Language::Cpp } else { Language::C };
    let mut launch = launch_of(product.folder.join(PROGRAM), start);
    if !product.made.has_server {
        // A compiler outside the system's folders has its own runtime libraries.
        launch.readable.extend(context.tools.compiler(&language)?.readable);
    }
    launch.env.extend(sanitizer::env().into_iter().filter(|_| context.is_sanitized()));
    Ok(StartPlan::new(launch, runtime, &language, Some(product)))
}

/// The folders of headers that the user looks after, and not a package manager.
pub fn header_folders(flags: &[String]) -> Vec<PathBuf> {
    let mut folders: Vec<PathBuf> =
        flags.iter().filter_map(|flag| Some(flag.strip_prefix("-I")?.into())).collect();
    for list in ["CPATH", "C_INCLUDE_PATH", "CPLUS_INCLUDE_PATH"].into_iter().filter_map(env::var_os) {
        folders.extend(env::split_paths(&list).filter_map(|folder| {
            // `.` would let a submission include the answers.
            let real = fs::canonicalize(&folder).ok()?;
            (folder.is_absolute() || !env::current_dir().ok()?.starts_with(&real)).then_some(real)
        }));
    }
    folders
}

/// Stamps of the installed headers that `sources` include, so that a change to one is noticed.
/// The system's own are followed no further than the first.
fn installed_headers<'a>(
    sources: impl IntoIterator<Item = &'a Vec<u8>>,
    folders: &[PathBuf],
) -> BTreeMap<PathBuf, String> {
    let names = |code: &[u8]| includes(code).map(|include| include.name).collect::<BTreeSet<_>>();
    let mut queue: Vec<(PathBuf, Option<PathBuf>)> =
        sources.into_iter().flat_map(|code| names(code)).map(|name| (name, None)).collect();
    let mut stamps = BTreeMap::new();
    while let Some((name, beside)) = queue.pop() {
        let system = ["/usr/local/include", "/usr/include"].map(Path::new);
        let places = beside.as_deref().into_iter().chain(folders.iter().map(PathBuf::as_path)).chain(system);
        let mut found = places.filter_map(|place| fs::canonicalize(place.join(&name)).ok());
        let Some(path) = found.find(|path| path.is_file()) else { continue };
        let is_users = name.is_relative() && !path.starts_with(system[1]);
        if stamps.insert(path.clone(), stamp(&path)).is_none() && is_users {
            let nested = names(&files::read(&path).unwrap_or_default());
            queue.extend(nested.into_iter().map(|name| (name, path.parent().map(Path::to_owned))));
        }
    }
    stamps
}

fn is_clang(compiler: &Tool) -> bool {
    fs::canonicalize(&compiler.path).is_ok_and(|real| file_name(&real).contains("clang"))
}

/// One build, through as many attempts as it takes.
struct Job<'a, 'w> {
    context: &'a mut BuildContext<'w>,
    bundle: &'a SourceFiles,
    /// The bundle's, with our repairs and additions.
    files: BTreeMap<String, Vec<u8>>,
    header_folders: &'a [PathBuf],
    is_seeded: bool,
    out: &'a Path,
}

impl Job<'_, '_> {
    fn run(mut self) -> Result<BuildInfo> {
        let mut notes = Vec::new();
        self.files.insert(SERVER.to_owned(), exec::server_object().to_vec());
        self.files.insert(trace::OBJECT.to_owned(), exec::trace_object().to_vec());
        self.files.extend([GETS_HEADER, HALF_STACK].map(|(name, code)| (name.to_owned(), code.into())));
        let mut logs: Vec<(&Dialect, String)> = Vec::new();
        for dialect in dialects::of(&self.bundle.language) {
            let Ok(compiler) = self.context.tools.compiler(&dialect.language) else { continue };
            if dialect.is_fallback() && !self.is_worth_trying(dialect, &logs) {
                continue;
            }
            // C takes `void main` as it is, and no dialect of C++ does.
            if dialect.language == Language::Cpp
                && self.files.get_mut(&self.bundle.entry).is_some_and(repairs::void_main)
            {
                notes.push("`void main` does not compile as C++, and is taken to return 0".to_owned());
            }
            let (pass, linking) = match self.link_somehow(&compiler, dialect) {
                Ok(attempt) => attempt,
                // An older compiler lacks the newer standards.
                Err(Error::UnknownOption(_)) if dialect.is_fallback() => continue,
                Err(error) => return Err(error),
            };
            if pass.succeeded() {
                return self.finish(&compiler, dialect, linking, &pass.log, notes);
            }
            logs.push((dialect, pass.log));
        }
        // The dialect that the author meant is likely the one with the fewest complaints.
        let errors = |log: &str| log.matches("error").count() + 20 * log.matches("fatal error").count();
        let telling = logs.iter().filter(|(dialect, _)| dialect.flags != ["-std=gnu++98"]);
        Err(first_error(telling.min_by_key(|(_, log)| errors(log)).map_or("", |(_, log)| log)).into())
    }

    fn is_worth_trying(&self, dialect: &Dialect, logs: &[(&Dialect, String)]) -> bool {
        let flags = self.context.settings.of(&dialect.language).flags.0;
        let own = logs.iter().filter(|(tried, _)| tried.language == dialect.language);
        let complaints: String = own.map(|(_, log)| log.as_str()).collect();
        // No standard of C++ brings a missing file or function.
        let is_hopeless = dialect.language == Language::Cpp
            && ["No such file", "Permission denied", "file not found", "ld returned"]
                .iter()
                .any(|s| complaints.contains(s));
        !flags.iter().any(|flag| flag.starts_with("-std=")) && !is_hopeless && dialect.might_help(&complaints)
    }

    fn finish(
        &mut self,
        compiler: &Tool,
        dialect: &Dialect,
        linking: Linking,
        log: &str,
        mut notes: Vec<String>,
    ) -> Result<BuildInfo> {
        let is_cpp = dialect.language == Language::Cpp;
        notes.extend(
            (dialect.language != self.bundle.language)
                .then(|| "compiled as C++, since it is not C".to_owned()),
        );
        notes.extend(dialect.is_fallback().then(|| dialect.note.to_owned()));
        if let Some(name) = repairs::clashing_global(self.bundle.code()) {
            notes.push(format!(
                "the global `{name}` clashes with a function of the C library, and crashes where that is \
                 linked statically; rename it"
            ));
        }
        if is_cpp {
            notes.extend(repairs::missing_returns(log));
        } else if let Some(line) = repairs::void_main_line(&self.files[&self.bundle.entry]) {
            let entry = &self.bundle.entry;
            notes.push(format!(
                "{entry}:{line}: `void main` leaves the exit status to chance; write `int main`"
            ));
        }
        let program = self.out.join(PROGRAM);
        os::make_executable(&program)
            .map_err(|error| files::explain("find the compiled program", &program, &error))?;
        let mut words = vec![file_name(&compiler.path)];
        words.extend(self.flags(dialect).into_iter().filter(|flag| !FLAGS[2..].contains(&flag.as_str())));
        words.extend((linking == Linking::Static).then(|| "-static".to_owned()));
        let suspicions = if is_cpp { repairs::doubtful_returns(log) } else { Vec::new() };
        Ok(BuildInfo {
            command: words.join(" "),
            notes,
            suspicions,
            has_server: linking == Linking::Static,
            is_cpp,
        })
    }

    fn link_somehow(&mut self, compiler: &Tool, dialect: &Dialect) -> Result<(CompilerRun, Linking)> {
        let wants_runtime = self.flags(dialect).iter().any(|flag| flag.starts_with("-fsanitize="));
        let clashes = repairs::clashing_global(self.bundle.code()).is_some();
        let mut linking =
            if wants_runtime || self.is_seeded || clashes || self.context.variant == Variant::Debug {
                Linking::Dynamic
            } else {
                Linking::Static
            };
        loop {
            let pass = self.attempt(compiler, dialect, linking)?;
            let says = |sign: &str| !pass.succeeded() && pass.log.contains(sign);
            let from_linker = says("ld returned") || says("linker command failed");
            let lacks_library = from_linker && says("cannot find ");
            linking = match linking {
                Linking::Static | Linking::Dynamic if says("relocation truncated") => {
                    Linking::DynamicAndLarge
                }
                // A program's own `malloc` or `stdout` may stand in for a shared library's, but not a static one's.
                Linking::Static if lacks_library || from_linker && says("multiple definition") => {
                    Linking::Dynamic
                }
                Linking::Static if from_linker && says(SERVER) => Linking::Dynamic,
                _ if lacks_library => {
                    let line =
                        pass.log.lines().find(|line| line.contains("cannot find ")).unwrap_or_default();
                    bail!("a library is not installed: {}", text::escape_line(line));
                }
                _ => return Ok((pass, linking)),
            };
        }
    }

    fn flags(&self, dialect: &Dialect) -> Vec<String> {
        let checks = match self.context.variant {
            Variant::Plain => Vec::new(),
            Variant::Debug => vec!["-O0", "-g", "-D_GLIBCXX_ASSERTIONS"],
            Variant::Sanitized => sanitizer::flags(self.context.purpose),
            // C has no templates to inline, and so can keep a block for every line.
            Variant::Traced => {
                trace::C_FLAGS.into_iter().chain((dialect.language == Language::C).then_some("-O0")).collect()
            }
        };
        let ours = dialect.flags.iter().chain(&FLAGS).chain(&checks).map(|flag| (*flag).to_owned());
        ours.chain(self.context.settings.of(&dialect.language).flags.0).collect()
    }

    fn attempt(&mut self, compiler: &Tool, dialect: &Dialect, linking: Linking) -> Result<CompilerRun> {
        // A library counts only after the code that needs it.
        let (libraries, flags): (Vec<_>, Vec<_>) =
            self.flags(dialect).into_iter().partition(|flag| flag.starts_with("-l"));
        let mut launch = compiler.clone().with_env("LC_ALL", "C").launch(flags);
        if self.context.variant == Variant::Debug {
            launch.env.push(("PWD".into(), DEBUG_FOLDER.into()));
        }
        for folder in self.header_folders {
            launch.args.extend(["-I".into(), folder.into()]);
            launch.readable.push(folder.clone());
        }
        self.use_precompiled_header(compiler, dialect, &mut launch)?;
        let home = self.bundle.entry.rsplit_once('/').map_or(".".to_owned(), |(folder, _)| operand(folder));
        let mut args = vec!["-idirafter".to_owned(), home];
        for name in [&self.bundle.entry].into_iter().chain(&self.bundle.units) {
            let is_c = dialect.language == Language::C
                || self.bundle.language == Language::Cpp
                    && *name != self.bundle.entry
                    && name.ends_with(".c");
            args.extend(["-x", if is_c { "c" } else { "c++" }, &operand(name)].map(str::to_owned));
        }
        args.extend(self.context.is_sanitized().then(|| HALF_STACK.0.to_owned()));
        let mut link: Vec<&str> = match linking {
            Linking::Static => [&[SERVER][..], &STATIC_FLAGS].concat(),
            Linking::Dynamic => Vec::new(),
            Linking::DynamicAndLarge => vec!["-mcmodel=large", "-fno-pie", "-no-pie"],
        };
        if self.context.is_traced() {
            link.retain(|flag| *flag != "-s");
            // Clang would bring a runtime of its own for the hooks.
            link.extend(
                [trace::OBJECT, "-no-pie"]
                    .into_iter()
                    .chain(is_clang(compiler).then_some("-fno-sanitize-link-runtime")),
            );
        }
        args.extend(["-x", "none"].into_iter().chain(link).map(str::to_owned).chain(libraries));
        launch.args.extend(args.into_iter().chain(["-lm".into(), "-o".into()]).map(Into::into));
        launch.args.push(self.out.join(PROGRAM).into());
        self.context.compile(launch, &self.files, self.out)
    }

    fn use_precompiled_header(
        &mut self,
        compiler: &Tool,
        dialect: &Dialect,
        launch: &mut Launch,
    ) -> Result<()> {
        let is_usual = dialect.language == Language::Cpp
            && !dialect.is_fallback()
            && matches!(self.context.variant, Variant::Plain | Variant::Traced);
        if !is_usual || is_clang(compiler) || !precompiled::suits(self.bundle.code()) {
            return Ok(());
        }
        let source = precompiled::source(self.bundle);
        let identity = format!("{compiler:?} {:?}", installed_headers([&source], self.header_folders));
        if let Some(folder) = precompiled::folder(source, launch, &identity, self.context)? {
            let first_flag = compiler.launch(None::<String>).args.len();
            launch.args.splice(first_flag..first_flag, ["-I".into(), folder.clone().into()]);
            launch.readable.push(folder);
        }
        Ok(())
    }
}

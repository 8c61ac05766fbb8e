//! Java, whatever the file, the class and the package are called.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::path::{Path, PathBuf};

use super::start_plan::StartPlan;
use crate::error::{CompileError, Error, Result, ensure};
use crate::exec::{Exit, Limits, Start};
use crate::program::context::{BuildContext, BuildInfo, first_error};
use crate::program::gather::SourceFiles;
use crate::program::language::{Language, Runtime};
use crate::program::lexer::{self, Kind};
use crate::program::tools::Tool;
use crate::text;

/// For javac's virtual machine and the program's alike: a quick start, and no stray files or output.
pub const MACHINE_FLAGS: [&str; 10] = [
    "-XX:+IgnoreUnrecognizedVMOptions",
    "-XX:+UseSerialGC",
    "-Xshare:auto",
    "-XX:-UsePerfData",
    "-XX:+DisableAttachMechanism",
    // Otherwise the machine takes several times the stack's size to throw a `StackOverflowError`.
    "-XX:StackReservedPages=0",
    "-XX:+DisplayVMOutputToStderr",
    "-Xlog:disable",
    "-Dfile.encoding=UTF-8",
    "-Duser.language=en",
];

/// Joining strings in the old way saves a program the start-up of `invokedynamic`.
const COMPILER_FLAGS: [&str; 8] = [
    "-J-XX:TieredStopAtLevel=1",
    "-J-Xmx1g",
    "-J-Xss64m",
    "-encoding",
    "UTF-8",
    "-proc:none",
    "-nowarn",
    "-XDstringConcat=inline",
];

/// What the virtual machine may use beyond the heap, for its classes, compilers and code.
const MACHINE_BYTES: u64 = 128 * Limits::MIB;

/// Flags that let a program's data fill the memory limit, and a limit with room for the machine too.
pub fn memory(limits: Limits) -> ([String; 4], Limits) {
    let limit = (limits.memory_bytes / Limits::MIB).max(8);
    // One array must fit in the old generation, so the young one comes on top.
    let young = (limit / 8).clamp(2, 64);
    let heap = limit + young;
    // The first heap is only reserved, but a machine refuses to reserve more than it has.
    let (first, stack) = (heap.min(1024), limit.min(1024));
    let flags =
        [format!("-Xmx{heap}m"), format!("-Xms{first}m"), format!("-Xmn{young}m"), format!("-Xss{stack}m")];
    (flags, Limits { memory_bytes: heap.saturating_mul(Limits::MIB).saturating_add(MACHINE_BYTES), ..limits })
}

pub fn plan(bundle: &SourceFiles, context: &mut BuildContext) -> Result<StartPlan> {
    let javac = context.tools.compiler(&Language::Java)?;
    let flags = context.settings.of(&Language::Java).flags.0;
    let main = Outline::of(bundle.code()).main_class();
    let product = context.obtain(bundle, (&javac, COMPILER_FLAGS, &flags), |context, out| {
        let made = compile(bundle, &javac, &flags, context, out)?;
        ensure!(main.is_some(), CompileError::new("no class has a main method", ""));
        Ok(made)
    })?;
    let mut launch = javac.sibling("java").launch(MACHINE_FLAGS);
    let class_path = product.folder.clone().into();
    launch.args.extend([
        "-DONLINE_JUDGE=true".into(),
        "-cp".into(),
        class_path,
        main.unwrap_or_default().into(),
    ]);
    if let Some(resident) = resident(bundle, &javac, context)? {
        launch.start = Start::Java { resident };
    }
    Ok(StartPlan::new(launch, Runtime::Java, &Language::Java, Some(product)))
}

/// The folder of the class that keeps a machine running, unless this JDK cannot build it.
fn resident(like: &SourceFiles, javac: &Tool, context: &mut BuildContext) -> Result<Option<PathBuf>> {
    let entry = "Resident.java".to_owned();
    let files = [(entry.clone(), crate::exec::RESIDENT_SOURCE.into())].into();
    let bundle = SourceFiles { entry, files, units: Vec::new(), ..like.clone() };
    match context.obtain(&bundle, javac, |context, out| compile(&bundle, javac, &[], context, out)) {
        Err(Error::Compile(_)) => Ok(None),
        built => Ok(Some(built?.folder)),
    }
}

fn compile(
    bundle: &SourceFiles,
    javac: &Tool,
    flags: &[String],
    context: &mut BuildContext,
    out: &Path,
) -> Result<BuildInfo> {
    // Each copy has the name that javac insists on, in a folder of its own so that none collide.
    let names: BTreeMap<String, &String> = ([&bundle.entry].into_iter().chain(&bundle.units).enumerate())
        .map(|(index, name)| {
            (format!("source-{index}/{}.java", Outline::of(&bundle.files[name]).file_stem()), name)
        })
        .collect();
    let copies = names.iter().map(|(copy, name)| (copy.clone(), bundle.files[*name].clone())).collect();
    let ours =
        MACHINE_FLAGS.map(|flag| format!("-J{flag}")).into_iter().chain(COMPILER_FLAGS.map(String::from));
    let mut launch = javac.launch(ours.chain(flags.iter().cloned()).chain(names.keys().cloned()));
    launch.args.extend([OsString::from("-d"), out.into()]);
    let pass = context.compile(launch, &copies, out)?;
    if pass.succeeded() {
        let command = [&["javac".to_owned()], flags].concat().join(" ");
        return Ok(BuildInfo { command, ..BuildInfo::default() });
    }
    // It exits with 1 for errors in the source, and with more for bad flags and faults of its own.
    let complaint = text::escape_line(pass.log.lines().next().unwrap_or_default());
    ensure!(pass.exit == Exit::Code(1), "javac {}: {complaint}", pass.exit);
    Err(first_error(&names.iter().fold(pass.log, |log, (copy, name)| log.replace(copy, name))).into())
}

/// The stem that a source's file must have, and the class that starts it.
pub fn names(code: &[u8]) -> (String, Option<String>) {
    let outline = Outline::of(code);
    (outline.file_stem().to_owned(), outline.main_class())
}

/// The names that a source declares.
#[derive(Debug, Default)]
pub struct Outline {
    /// With its final dot, or empty.
    package: String,
    first_type: Option<String>,
    public_type: Option<String>,
    /// The classes that have a `main`, as the virtual machine names them: `Outer$Inner`.
    mains: Vec<String>,
}

impl Outline {
    pub fn of(code: &[u8]) -> Self {
        let tokens = lexer::tokens(code, &Language::Java);
        let mut outline = Self::default();
        // For each open brace, the type that it opens, if it opens one.
        let mut scopes: Vec<Option<&str>> = Vec::new();
        let (mut declared, mut is_public) = (None, false);
        for (index, token) in tokens.iter().enumerate().filter(|(_, token)| token.kind != Kind::Text) {
            let next = tokens.get(index + 1).filter(|next| next.kind == Kind::Word).map(|next| next.text);
            let follows_dot = index > 0 && tokens[index - 1].is(".");
            match token.text {
                "package" if scopes.is_empty() => {
                    let name = tokens[index + 1..].iter().take_while(|token| !token.is(";"));
                    outline.package = name.map(|token| token.text).chain(["."]).collect();
                }
                "public" if scopes.is_empty() => is_public = true,
                "{" => scopes.push(declared.take()),
                "}" => drop(scopes.pop()),
                "void" if next == Some("main") => {
                    let names: Option<Vec<&str>> = scopes.iter().copied().collect();
                    outline.mains.extend(names.map(|names| names.join("$")));
                }
                keyword
                    if lexer::JAVA_TYPE_KEYWORDS.contains(&keyword) && !follows_dot && declared.is_none() =>
                {
                    declared = next;
                    outline.first_type = outline.first_type.or(next.map(str::to_owned));
                    if std::mem::take(&mut is_public) {
                        outline.public_type = outline.public_type.or(next.map(str::to_owned));
                    }
                }
                ";" => declared = None,
                _ => {}
            }
        }
        outline
    }

    pub fn file_stem(&self) -> &str {
        let is_classless = self.mains.iter().any(String::is_empty);
        let name = self.public_type.as_deref().or(self.first_type.as_deref());
        name.filter(|name| name.len() < 200 && !is_classless).unwrap_or("Main")
    }

    pub fn main_class(&self) -> Option<String> {
        let preferred = [self.public_type.as_deref(), Some("Main")].into_iter().flatten();
        let mut named = preferred.filter_map(|name| self.mains.iter().find(|main| *main == name));
        let class = named.next().or(self.mains.first())?;
        // Since Java 25 a `main` needs no class around it, and gets one named after its file.
        Some(format!("{}{}", self.package, if class.is_empty() { "Main" } else { class }))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_file_name_and_the_main_class_are_read_from_the_code() {
        let main = "public static void main(String[] a) { Object o = int.class; }";
        for (code, stem, class) in [
            (format!("class A {{}} public final class B {{ {main} }}"), "B", Some("B")),
            (format!("package a.b; /* public class X */ class Y {{ {main} }}"), "Y", Some("a.b.Y")),
            (format!("public class A {{ char c = '{{'; static class B {{ {main} }} }}"), "A", Some("A$B")),
            (format!("class Test {{ {main} }} class Main {{ {main} }}"), "Test", Some("Main")),
            (format!("@SuppressWarnings({{\"x\"}}) public class A {{ int record; {main} }}"), "A", Some("A")),
            ("class A { String s = \"void main\"; }".to_owned(), "A", None),
            (String::new(), "Main", None),
        ] {
            let outline = Outline::of(code.as_bytes());
            assert_eq!((outline.file_stem(), outline.main_class().as_deref()), (stem, class), "{code}");
        }
    }
}

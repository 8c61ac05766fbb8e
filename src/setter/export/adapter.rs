//! `build` and `run` scripts that make any validator or checker speak the package format's protocol.

use crate::error::{Context, Result, Role, bail};
use crate::problem::Protocol;
use crate::program::{Language, Portable};

const TESTLIB_CHECKER: &str = include_str!("scripts/testlib_checker.sh");
const ANY_VALIDATOR: &str = include_str!("scripts/any_validator.sh");
const TESTLIB_INTERACTOR: &str = include_str!("scripts/testlib_interactor.sh");
const CMS_CHECKER: &str = include_str!("scripts/cms_checker.sh");
const CMS_MANAGER: &str = include_str!("scripts/cms_manager.sh");
const SCORE: &str = include_str!("scripts/score.sh");
const UNCHANGED: &str = "adapted \"$@\"\n";

/// What a compiled program is called.
const PRODUCT: &str = "adapted.bin";
/// Where a program goes that has `build` and `run` scripts of its own.
const NEST: &str = "inner";

/// Whether contest systems can build and start it as it is.
pub fn is_needless(program: &Portable) -> bool {
    let has_no_language = matches!(program.language, Language::Executable | Language::Script);
    program.args.is_empty() && program.flags.is_empty() && !has_no_language
}

/// A folder that builds and runs `program`, which plays `role` in `protocol`.
pub fn around(program: Portable, role: Role, protocol: Protocol) -> Result<Portable> {
    let Scripts { build, mut start } = Scripts::of(&program)?;
    let Portable { language, mut files, args, mut caveats, .. } = program;
    let home = if language == Language::SelfBuilt { format!("{NEST}/") } else { String::new() };
    for arg in &args {
        let word = if files.contains_key(arg) { beside(&format!("{home}{arg}")) } else { quoted(arg) };
        start += &format!(" {}", word?);
    }
    files = files.into_iter().map(|(name, bytes)| (format!("{home}{name}"), bytes)).collect();
    if language == Language::Executable {
        caveats.push("is an executable, which may not run on another machine".to_owned());
    }
    let translation = match (protocol, role) {
        (Protocol::Package, _) => UNCHANGED,
        (Protocol::Testlib, Role::Checker) => TESTLIB_CHECKER,
        (Protocol::Cms, Role::Checker) => CMS_CHECKER,
        (Protocol::Testlib, Role::Interactor) => TESTLIB_INTERACTOR,
        (Protocol::Cms, Role::Interactor) => CMS_MANAGER,
        (Protocol::Cms, _) => include_str!("scripts/cms_validator.sh"),
        (Protocol::Testlib, _) => ANY_VALIDATOR,
    };
    let score = if protocol == Protocol::Package || role == Role::Validator { "" } else { SCORE };
    let run = format!(
        "#!/bin/sh\nhere=$(cd \"$(dirname \"$0\")\" && pwd)\nadapted() {{ {start} \"$@\"; }}\n\n{score}{translation}"
    );
    files.insert("run".to_owned(), run.into_bytes());
    files.insert("build".to_owned(), format!("#!/bin/sh\n{build}\n").into_bytes());
    let (units, flags, args) = Default::default();
    Ok(Portable {
        language: Language::SelfBuilt,
        entry: "build".to_owned(),
        files,
        caveats,
        units,
        flags,
        args,
    })
}

/// Puts the folder of an adapted checker into that of an adapted interactor, whose `run` then calls it.
pub fn add_checker(interactor: &mut Portable, checker: Portable) -> Result<()> {
    let build = interactor
        .files
        .get_mut("build")
        .context("an interactor in the package's protocol cannot have a checker")?;
    build.extend(b"[ $? = 0 ] && cd \"$(dirname \"$0\")/checker\" && sh ./build\n");
    interactor
        .files
        .extend(checker.files.into_iter().map(|(name, bytes)| (format!("checker/{name}"), bytes)));
    Ok(())
}

/// Two commands for the shell. `build` is run in the program's folder, and `start` anywhere.
struct Scripts {
    build: String,
    start: String,
}

impl Scripts {
    fn of(program: &Portable) -> Result<Self> {
        let (entry, flags) = (local(&program.entry)?, words(program.flags.iter().map(|flag| quoted(flag)))?);
        let sources = words([&program.entry].into_iter().chain(&program.units).map(|name| local(name)))?;
        let native =
            |compiler: &str| format!("{compiler} -O2 -DONLINE_JUDGE -o {PRODUCT}{sources}{flags} -lm");
        let (build, start) = match &program.language {
            Language::C => (native("gcc -std=gnu17"), beside(PRODUCT)?),
            Language::Cpp => {
                let standards = ["17", "20", "11"].map(|year| native(&format!("g++ -std=gnu++{year}")));
                (standards.join(" ||\n"), beside(PRODUCT)?)
            }
            Language::Rust => {
                (format!("rustc -O --edition 2021 -o {PRODUCT} {entry}{flags}"), beside(PRODUCT)?)
            }
            Language::Java => {
                let class = quoted(program.entry.trim_end_matches(".java"))?;
                (format!("javac -encoding UTF-8 -d .{flags}{sources}"), format!("java -cp \"$here\" {class}"))
            }
            Language::Python => {
                ("# Python needs no building.".to_owned(), format!("python3 {}", beside(&program.entry)?))
            }
            Language::Executable | Language::Script => (format!("chmod +x {entry}"), beside(&program.entry)?),
            Language::SelfBuilt => {
                (format!("cd {NEST} && if [ -f build ]; then ./build; fi"), beside(&format!("{NEST}/run"))?)
            }
            Language::Added(name) if name == "python2" => {
                (":".to_owned(), format!("python2 {}", beside(&program.entry)?))
            }
            Language::Added(name) => bail!(
                "there is no adapter for {name}; put the program in a folder with `build` and `run` scripts"
            ),
        };
        Ok(Self { build, start })
    }
}

fn quoted(word: &str) -> Result<String> {
    Ok(shlex::try_quote(word)?.into_owned())
}

/// A file of the current folder, which no command can take for an option.
fn local(name: &str) -> Result<String> {
    quoted(&format!("./{name}"))
}

/// A file of the folder that `run` is in.
fn beside(name: &str) -> Result<String> {
    Ok(format!("\"$here\"/{}", quoted(name)?))
}

/// Each with a space before it.
fn words(quoted: impl Iterator<Item = Result<String>>) -> Result<String> {
    quoted.map(|word| Ok(format!(" {}", word?))).collect()
}

//! Causes of failure that lie in how a program meets the judge, and not in its algorithm.

use memchr::memmem;

use super::BuildSettings;
use super::gather::Bundle;
use super::language::{Language, is_header};
use super::lexer::{self, Kind, Token};
use super::runnable::Runtime;
use crate::exec::Run;

const READERS: [&str; 7] =
    ["ifstream", "fstream", "File", "FileReader", "FileInputStream", "get", "read_to_string"];
const WRITERS: [&str; 6] =
    ["ofstream", "FileWriter", "FileOutputStream", "PrintWriter", "PrintStream", "create"];
/// These read unless a mode says otherwise.
const OPENERS: [&str; 3] = ["freopen", "fopen", "open"];
const FORKERS: [&str; 6] = ["fork", "popen", "subprocess", "multiprocessing", "ProcessBuilder", "Command"];
const SIGNS_OF_A_BLOCKED_FORK: [&str; 5] =
    ["Cannot fork", "fork: ", "can't fork", "vfork", "Cannot run program"];
const SIGNS_OF_PYTHON_2: [&str; 8] = [
    "name 'raw_input' is not defined",
    "name 'xrange' is not defined",
    "name 'unicode' is not defined",
    "name 'long' is not defined",
    "has no attribute 'has_key'",
    "has no attribute 'iteritems'",
    "has no attribute 'maxint'",
    "No module named 'Queue'",
];

pub const PYTHON_2: &str = "this is Python 2 code, and only Python 3 is run";

/// What in a program's sources may explain a failure later.
#[derive(Debug, Clone, Default)]
pub struct Suspects {
    /// A hint for each fixed file that it opens.
    opened: Vec<String>,
    forks: bool,
    from_compiler: Vec<String>,
    withheld: Vec<String>,
}

impl Suspects {
    pub fn of(bundle: Option<&Bundle>, from_compiler: Vec<String>, settings: &BuildSettings) -> Self {
        let Some(bundle) = bundle.filter(|bundle| Language::BUILT_IN.contains(&bundle.language)) else {
            return Self { from_compiler, ..Self::default() };
        };
        let tokens = lexer::tokens(bundle.code(), &bundle.language);
        let tokens = if bundle.language.is_c_family() { as_judged(&tokens) } else { tokens };
        let mut opened: Vec<_> =
            opened_files(&tokens).filter_map(|(name, access)| access.hint(name, settings)).collect();
        opened.dedup();
        opened.truncate(2);
        let forks = tokens.iter().any(|token| FORKERS.iter().any(|name| token.is(name)));
        Self { opened, forks, from_compiler, withheld: bundle.withheld.clone() }
    }

    pub(super) fn hints(&self, run: &Run, runtime: Runtime, processes: u32) -> Vec<String> {
        let says = |sign: &&str| memmem::find(&run.stderr, sign.as_bytes()).is_some();
        let mut hints = Vec::new();
        if runtime == Runtime::Python && SIGNS_OF_PYTHON_2.iter().any(says) {
            hints.push(PYTHON_2.to_owned());
        }
        if says(&"ModuleNotFoundError") {
            hints.extend(self.withheld.first().map(|name| withheld(name)));
        }
        // Only in C is it known which lines count, and only C goes on after failing to open a file.
        if run.stdout.is_empty() || matches!(runtime, Runtime::Native | Runtime::Sanitized) {
            hints.extend(self.opened.iter().cloned());
        }
        if processes == 1 && (self.forks || SIGNS_OF_A_BLOCKED_FORK.iter().any(says)) {
            hints.push(
                "it seems to start another process, which is blocked; --processes N allows N".to_owned(),
            );
        }
        hints.extend(self.from_compiler.iter().cloned());
        hints
    }
}

/// Whether a program names any of the calls that start a process.
pub fn might_fork(bundle: &Bundle) -> bool {
    let calls = || FORKERS.iter().chain(&["system", "posix_spawn", "posix_spawnp", "vfork", "concurrent"]);
    let names_one = |code: &Vec<u8>| match bundle.language {
        // The names that a dynamic executable imports lie between NULs.
        Language::Executable => {
            calls().any(|call| memmem::find(code, format!("\0{call}\0").as_bytes()).is_some())
        }
        _ => lexer::tokens(code, &bundle.language).iter().any(|token| calls().any(|call| token.is(call))),
    };
    bundle.files.iter().any(|(name, code)| !is_header(name.as_ref()) && names_one(code))
}

/// Why a file that lies on the disk was not found.
pub fn withheld(name: &str) -> String {
    format!("{name} is out of reach: a submission gets only the headers and modules in its own folder")
}

#[derive(Clone, Copy)]
enum Access {
    Read,
    Write,
}

impl Access {
    fn hint(self, name: &str, settings: &BuildSettings) -> Option<String> {
        let name = name.replace("\\\\", "\\");
        let (verb, stream, flag, given) = match self {
            Self::Read => ("reads", "input", "--input-file", &settings.input_file),
            Self::Write => ("writes", "output", "--output-file", &settings.output_file),
        };
        let relative = name.trim_start_matches("./");
        if given.as_deref() == Some(relative) || name.starts_with("/dev/") {
            return None;
        }
        let cause = format!("it {verb} the file {name} instead of standard {stream}; remove that");
        let can_be_supplied = !relative.starts_with('/') && !relative.contains("..");
        let quoted = shlex::try_quote(relative).ok().filter(|_| can_be_supplied);
        Some(quoted.map_or_else(|| cause.clone(), |quoted| format!("{cause}, or pass {flag} {quoted}")))
    }
}

/// Each call such as `freopen("in.txt", "r", stdin)` or `ofstream out("out.txt")`.
fn opened_files<'a>(tokens: &'a [Token]) -> impl Iterator<Item = (&'a str, Access)> {
    (2..tokens.len()).filter_map(|index| {
        let name = tokens[index];
        if name.kind != Kind::Text || name.text.is_empty() || !tokens[index - 1].is("(") {
            return None;
        }
        let callers = &tokens[index.saturating_sub(5)..index - 1];
        let called =
            |names: &[&str], reach| callers.iter().rev().take(reach).any(|t| names.iter().any(|n| t.is(n)));
        let rest = tokens.get(index + 1..index + 5).unwrap_or_default();
        if rest.iter().any(|token| token.is("stderr")) || called(&["get"], 1) && !called(&["Paths"], 3) {
            return None;
        }
        let mode = tokens.get(index + 2).filter(|mode| mode.kind == Kind::Text && tokens[index + 1].is(","));
        if called(&WRITERS, 2) || called(&["File"], 1) && called(&WRITERS, 4) {
            Some((name.text, Access::Write))
        } else if called(&OPENERS, 1) || called(&READERS, 2) {
            let writes = mode.map_or(name.text.contains("out"), |mode| mode.text.contains(['w', 'a']));
            Some((name.text, if writes { Access::Write } else { Access::Read }))
        } else {
            None
        }
    })
}

/// The tokens of a C source, without those that `#ifdef LOCAL`, `#ifndef ONLINE_JUDGE` and the like leave out.
fn as_judged<'a>(tokens: &[Token<'a>]) -> Vec<Token<'a>> {
    let mut defined = vec!["ONLINE_JUDGE"];
    let (mut kept, mut branches) = (Vec::new(), Vec::<bool>::new());
    for (index, token) in tokens.iter().enumerate() {
        let word = |ahead: usize| tokens.get(index + ahead).map_or("", |token| token.text);
        let is_live = !branches.contains(&false);
        match if token.is("#") { word(1) } else { "" } {
            "define" if is_live => defined.push(word(2)),
            "ifdef" => branches.push(defined.contains(&word(2))),
            "ifndef" => branches.push(!defined.contains(&word(2))),
            "if" => {
                let name =
                    (2..6).map(word).find(|word| !["!", "defined", "("].contains(word)).unwrap_or_default();
                branches.push((name == "1" || defined.contains(&name)) != (word(2) == "!"));
            }
            "else" => branches.last_mut().into_iter().for_each(|taken| *taken = !*taken),
            "endif" => drop(branches.pop()),
            _ if is_live => kept.push(*token),
            _ => {}
        }
    }
    kept
}

#[cfg(test)]
mod tests {
    use super::*;

    fn flags(code: &str, language: Language) -> Vec<String> {
        let tokens = as_judged(&lexer::tokens(code.as_bytes(), &language));
        let hints =
            opened_files(&tokens).filter_map(|(name, access)| access.hint(name, &BuildSettings::default()));
        hints.map(|hint| hint.rsplit("pass ").next().unwrap().to_owned()).collect()
    }

    #[test]
    fn a_fixed_file_is_named_with_the_flag_that_supplies_it() {
        let both = ["--input-file a.txt", "--output-file b.txt"];
        for (code, language) in [
            (r#"{ freopen("a.txt", "r", stdin); freopen("b.txt", "w", stdout); }"#, Language::C),
            (r#"std::ifstream in("./a.txt"); std::ofstream out("b.txt");"#, Language::Cpp),
            ("f = open('a.txt')\ng = open('b.txt', 'w')\n", Language::Python),
            (r#"new Scanner(new File("a.txt")); new PrintWriter(new File("b.txt"));"#, Language::Java),
            (r#"File::open("a.txt"); File::create("b.txt");"#, Language::Rust),
        ] {
            assert_eq!(flags(code, language), both, "{code}");
        }
    }

    #[test]
    fn a_file_that_the_judged_build_never_opens_is_not_blamed() {
        let open = r#"; freopen("a.txt", "r", stdin);"#;
        for guard in
            ["#ifdef LOCAL", "#ifndef ONLINE_JUDGE", "#if 0", "#if !defined(ONLINE_JUDGE)", "#if 1\n#else"]
        {
            assert!(flags(&format!("{guard}\n{open}\n#endif\n"), Language::C).is_empty(), "{guard}");
        }
        assert!(flags(&format!("// {open}\n x = map.get(\"key\");"), Language::Java).is_empty());
        assert_eq!(flags(&format!("#define LOCAL\n#ifdef LOCAL\n{open}\n#endif\n"), Language::C).len(), 1);
    }
}

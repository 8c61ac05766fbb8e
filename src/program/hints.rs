//! Causes of failure that lie in how a program meets the judge, and not in its algorithm.

use std::collections::BTreeSet;
use std::path::PathBuf;

use memchr::memmem;

use super::fixed_files::FixedFiles;
use super::gather::SourceFiles;
use super::language::{Language, Runtime, is_header, shebang};
use super::lexer::{self, Kind, Token};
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

pub const PYTHON_2: &str = "this is Python 2 code; port it, or give --language python2";

/// What in a program's sources may explain a failure later.
#[derive(Debug, Clone, Default)]
pub struct SourceHints {
    /// The fixed files that it opens.
    opened: Vec<(String, Access)>,
    pub names_stdin: bool,
    forks: bool,
    from_compiler: Vec<String>,
    withheld: Vec<String>,
}

impl SourceHints {
    pub fn of(bundle: Option<&SourceFiles>, mut from_compiler: Vec<String>) -> Self {
        let names_stdin = ["/dev/stdin", "/fd/0"]
            .iter()
            .any(|name| bundle.is_some_and(|bundle| memmem::find(bundle.code(), name.as_bytes()).is_some()));
        let Some(bundle) = bundle.filter(|bundle| Language::BUILT_IN.contains(&bundle.language)) else {
            return Self { from_compiler, names_stdin, ..Self::default() };
        };
        let tokens = lexer::tokens(bundle.code(), &bundle.language);
        let tokens = if bundle.language.is_c_family() { as_judged(&tokens) } else { tokens };
        let plain = |name: &str| name.trim_start_matches("./").replace("\\\\", "\\");
        let files = opened_files(&tokens).filter(|(name, _)| !name.starts_with("/dev/"));
        let mut opened: Vec<_> = files.map(|(name, access)| (plain(name), access)).collect();
        opened.dedup();
        let forks = tokens.iter().any(|token| FORKERS.iter().any(|name| token.is(name)));
        from_compiler.extend(super::habits::in_source(&tokens));
        Self { opened, names_stdin, forks, from_compiler, withheld: bundle.withheld.clone() }
    }

    fn unreached<'a>(&'a self, files: &FixedFiles) -> impl Iterator<Item = &'a (String, Access)> {
        self.opened.iter().filter(|(name, _)| !files.has(name))
    }

    pub(super) fn unreached_input(&self, files: &FixedFiles) -> Option<&str> {
        self.unreached(files).find(|(_, access)| *access == Access::Read).map(|(name, _)| name.as_str())
    }

    pub(super) fn hints(
        &self,
        run: &Run,
        runtime: Runtime,
        processes: u32,
        files: &FixedFiles,
    ) -> Vec<String> {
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
            let matters = |(_, access): &&(String, Access)| match access {
                Access::Read => !run.read_stdin,
                Access::Write => run.stdout.is_empty(),
            };
            hints.extend(
                self.unreached(files).filter(matters).take(2).map(|(name, access)| access.hint(name, files)),
            );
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

/// By its first line, or else by what Python 3 would refuse.
pub fn is_python_2(code: &[u8]) -> bool {
    let interpreter = shebang(code).into_iter().next().unwrap_or_default();
    let tokens = lexer::tokens(code, &Language::Python);
    let is_value = |token: &Token| {
        token.kind == Kind::Text
            || token.is(">")
            || token.kind == Kind::Word
                && !["if", "else", "as", "for", "in", "or", "and", "is"].contains(&token.text)
    };
    let calls = |name| {
        lexer::find(&tokens, &[name, "("]).next().is_some()
            && lexer::find(&tokens, &[name, "="]).next().is_none()
    };
    interpreter.contains("python2")
        || !interpreter.contains('3')
            && (calls("raw_input")
                || calls("xrange")
                || tokens.windows(2).any(|pair| pair[0].is("print") && is_value(&pair[1])))
}

/// Whether a program names any of the calls that start a process.
pub fn might_fork(bundle: &SourceFiles) -> bool {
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

/// Whether a program's results could depend on addresses or on a hash seed. A Python script can see them
/// only through a set, `hash` or `id`.
pub fn may_see_layout(bundle: &SourceFiles) -> bool {
    const SIGNS: [&str; 8] = ["set", "frozenset", "hash", "__hash__", "id", "keys", "items", "ctypes"];
    let has_sign = |code: &Vec<u8>| {
        let tokens = lexer::tokens(code, &Language::Python);
        let opens_set = |pair: &[Token]| pair[0].is("{") && !pair[1].is("}");
        tokens.iter().any(|token| SIGNS.iter().any(|sign| token.is(sign))) || tokens.windows(2).any(opens_set)
    };
    bundle.language != Language::Python || bundle.files.values().any(has_sign)
}

/// Whether a C or C++ generator may take its randomness from something other than its argument.
pub fn may_ignore_seed(bundle: &SourceFiles) -> bool {
    const SOURCES: [&str; 9] = [
        "time",
        "clock",
        "now",
        "gettimeofday",
        "clock_gettime",
        "timespec_get",
        "random_device",
        "getpid",
        "getrandom",
    ];
    let own = bundle.files.iter().filter(|(name, _)| !name.ends_with("testlib.h"));
    let tokens: Vec<Token> = own.flat_map(|(_, code)| lexer::tokens(code, &Language::Cpp)).collect();
    // `<time.h>` is no use of `time`.
    let uses = |names: &[&str]| {
        tokens.windows(2).any(|pair| names.iter().any(|name| pair[0].is(name)) && !pair[1].is("."))
    };
    let is_engine =
        |name: &&str| tokens.windows(2).any(|pair| pair[0].text.starts_with("mt19937") && pair[1].is(name));
    let draws = ["rand", "random", "drand48", "lrand48", "random_shuffle"]
        .into_iter()
        .filter(|name| !is_engine(name));
    uses(&SOURCES) || uses(&Vec::from_iter(draws)) && !uses(&["srand", "srandom", "srand48", "registerGen"])
}

/// The files beside a program that its source names.
pub fn data_files(bundle: &SourceFiles) -> BTreeSet<PathBuf> {
    let words = bundle.code().split(|&byte| !byte.is_ascii_alphanumeric() && !b"._-".contains(&byte));
    let names: BTreeSet<&str> =
        words.filter(|word| word.contains(&b'.')).filter_map(|word| str::from_utf8(word).ok()).collect();
    names.into_iter().map(|name| bundle.origin.with_file_name(name)).filter(|path| path.is_file()).collect()
}

/// The exception of a thread that died in a run whose exit status is 0 all the same, as in Python, Java and
/// Rust it is.
pub fn dead_thread(run: &Run) -> Option<String> {
    if !run.succeeded() || run.stderr.is_empty() {
        return None;
    }
    let stderr = String::from_utf8_lossy(&run.stderr);
    let is_opening = |line: &str| {
        ["Exception in thread ", "Exception ignored in thread "].iter().any(|start| line.starts_with(start))
            || line.starts_with("thread '") && line.contains(" panicked at ")
    };
    let mut report = stderr.lines().skip_while(|line| !is_opening(line)).peekable();
    let opening = report.next()?;
    // Python names the exception after its traceback.
    let is_traceback = report.next_if(|line| line.starts_with("Traceback")).is_some();
    let line = report.find(|line| is_traceback && !line.starts_with(' ')).unwrap_or(opening);
    Some(crate::text::escape_line(&line[..line.floor_char_boundary(200)]))
}

/// Why a file that lies on the disk was not found.
pub fn withheld(name: &str) -> String {
    format!(
        "{name} is out of reach: a submission gets only the headers and modules in its own folder, and no other program"
    )
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Access {
    Read,
    Write,
}

impl Access {
    fn hint(self, name: &str, files: &FixedFiles) -> String {
        let (verb, stream, stated) = match self {
            Self::Read => ("reads", "input", &files.stated_input),
            Self::Write => ("writes", "output", &files.stated_output),
        };
        match stated {
            Some(stated) => format!("it {verb} the file {name}, but the problem's {stream} is in {stated}"),
            None => format!("it {verb} the file {name} instead of standard {stream}; remove that"),
        }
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

    fn opened(code: &str, language: Language) -> Vec<String> {
        let tokens = as_judged(&lexer::tokens(code.as_bytes(), &language));
        opened_files(&tokens).map(|(name, access)| format!("{access:?} {name}")).collect()
    }

    #[test]
    fn the_files_that_a_source_opens_are_found() {
        let both = ["Read a.txt", "Write b.txt"];
        for (code, language) in [
            (r#"{ freopen("a.txt", "r", stdin); freopen("b.txt", "w", stdout); }"#, Language::C),
            (r#"std::ifstream in("a.txt"); std::ofstream out("b.txt");"#, Language::Cpp),
            ("f = open('a.txt')\ng = open('b.txt', 'w')\n", Language::Python),
            (r#"new Scanner(new File("a.txt")); new PrintWriter(new File("b.txt"));"#, Language::Java),
            (r#"File::open("a.txt"); File::create("b.txt");"#, Language::Rust),
        ] {
            assert_eq!(opened(code, language), both, "{code}");
        }
    }

    #[test]
    fn a_file_that_the_judged_build_never_opens_is_not_blamed() {
        let open = r#"; freopen("a.txt", "r", stdin);"#;
        for guard in
            ["#ifdef LOCAL", "#ifndef ONLINE_JUDGE", "#if 0", "#if !defined(ONLINE_JUDGE)", "#if 1\n#else"]
        {
            assert!(opened(&format!("{guard}\n{open}\n#endif\n"), Language::C).is_empty(), "{guard}");
        }
        assert!(opened(&format!("// {open}\n x = map.get(\"key\");"), Language::Java).is_empty());
        assert_eq!(opened(&format!("#define LOCAL\n#ifdef LOCAL\n{open}\n#endif\n"), Language::C).len(), 1);
    }
}

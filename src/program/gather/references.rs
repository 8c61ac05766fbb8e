//! The files that a source may refer to. Naming too many does no harm: most will not exist.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use memchr::memmem;

use crate::exec::inode;
use crate::program::BuildSettings;
use crate::program::language::{Language, is_header};
use crate::program::lexer::{self, Kind, Token};

pub struct NamedFile {
    pub path: PathBuf,
    /// It is compiled on its own, and is wanted only if it is no program itself.
    pub is_unit: bool,
}

impl NamedFile {
    fn included(path: PathBuf) -> Self {
        Self { path, is_unit: false }
    }

    fn unit(path: PathBuf) -> Self {
        Self { path, is_unit: true }
    }
}

/// What the file at `path` refers to, in the program that starts at `origin`.
pub fn of(path: &Path, code: &[u8], language: &Language, origin: &Path) -> Vec<NamedFile> {
    let folder = path.parent().unwrap_or(path);
    let home = origin.parent().unwrap_or(origin);
    match language {
        Language::C | Language::Cpp => headers(code, folder, home),
        Language::Python => modules(code, folder, home),
        Language::Added(name) if name == "python2" => modules(code, folder, home),
        Language::Java => classes(code, folder, home),
        Language::Rust => rust_files(code, path),
        Language::Script if path == origin => wrapped_programs(code, folder),
        _ => Vec::new(),
    }
}

/// One `#include` line.
pub struct Include {
    pub name: PathBuf,
    pub quoted: bool,
}

pub fn includes(code: &[u8]) -> impl Iterator<Item = Include> {
    memmem::find_iter(code, b"include").filter_map(|at| {
        let before = code[..at].trim_ascii_end().strip_suffix(b"#")?;
        let mut indent = before.iter().rev().take_while(|byte| !matches!(byte, b'\n' | b'\r'));
        let (open, rest) = code[at + "include".len()..].trim_ascii_start().split_first()?;
        let name = &rest[..memchr::memchr3(b'"', b'>', b'\n', rest)?];
        let is_directive = matches!(open, b'"' | b'<') && indent.all(u8::is_ascii_whitespace);
        is_directive.then(|| Include { name: inode::name_from_bytes(name).into(), quoted: *open == b'"' })
    })
}

fn headers(code: &[u8], folder: &Path, home: &Path) -> Vec<NamedFile> {
    let mut references = Vec::new();
    for include in includes(code).filter(|include| include.name.is_relative()) {
        let paths = [folder.join(&include.name), home.join(&include.name)];
        // `<testlib.h>` may lie beside the source, but a file called `queue` there is not `<queue>`.
        let wanted = paths.into_iter().skip(usize::from(!include.quoted)).find(|path| path.is_file());
        let Some(path) =
            wanted.filter(|path| include.quoted || is_header(path) || include.name.iter().count() > 1)
        else {
            continue;
        };
        if is_header(&path) {
            references
                .extend(["c", "cc", "cpp"].map(|extension| NamedFile::unit(path.with_extension(extension))));
        }
        references.push(NamedFile::included(path));
    }
    references
}

/// One module that a Python source imports, or a name within one.
pub struct Import {
    /// As written, with any leading dots.
    pub name: String,
    /// It is imported whatever happens, by a line without indentation.
    pub at_top_level: bool,
}

pub fn imports(code: &[u8]) -> Vec<Import> {
    let tokens = lexer::tokens(code, &Language::Python);
    let mut imports = Vec::new();
    for statement in tokens.split(|token| token.is("\n") || token.is(";") || token.is(":")) {
        let Some(keyword) = statement.iter().position(|token| token.is("import")) else { continue };
        let at_top_level = code[..statement[0].offset].last().is_none_or(|&byte| byte == b'\n');
        let dotted = |tokens: &[Token]| -> String {
            let name = tokens.iter().take_while(|token| !token.is("as"));
            name.filter(|token| token.kind == Kind::Word || token.is(".")).map(|token| token.text).collect()
        };
        let package = statement[0].is("from").then(|| dotted(&statement[1..keyword]));
        let names = statement[keyword + 1..].split(|token| token.is(",")).map(dotted);
        let names = names.map(|name| match &package {
            Some(package) if package.ends_with('.') => format!("{package}{name}"),
            Some(package) => format!("{package}.{name}"),
            None => name,
        });
        imports.extend(names.map(|name| Import { name, at_top_level }));
    }
    imports
}

fn modules(code: &[u8], folder: &Path, home: &Path) -> Vec<NamedFile> {
    let mut references = Vec::new();
    for import in imports(code) {
        let name = import.name.trim_start_matches('.');
        let dots = import.name.len() - name.len();
        let start = dots.checked_sub(1).map_or(Some(home), |up| folder.ancestors().nth(up));
        let mut path = start.unwrap_or(home).to_owned();
        for part in name.split('.').filter(|part| !part.is_empty()) {
            path.push(part);
            references.extend([path.with_extension("py"), path.join("__init__.py")].map(NamedFile::included));
        }
    }
    references
}

fn classes(code: &[u8], folder: &Path, home: &Path) -> Vec<NamedFile> {
    let tokens = lexer::tokens(code, &Language::Java);
    let is_class = |token: &&Token| token.kind == Kind::Word && token.text.starts_with(char::is_uppercase);
    let mut names: BTreeSet<&str> = tokens.iter().filter(is_class).map(|token| token.text).collect();
    for keyword in lexer::JAVA_TYPE_KEYWORDS {
        for index in lexer::find(&tokens, &[keyword, "_"]) {
            names.remove(tokens[index + 1].text);
        }
    }
    let package = |index: usize| {
        let words = tokens[index + 1..].iter().take_while(|token| !token.is(";") && !is_class(token));
        home.join(PathBuf::from_iter(
            words.filter(|token| token.kind == Kind::Word && !token.is("static")).map(|token| token.text),
        ))
    };
    let packages = lexer::find(&tokens, &["import"]).map(package).filter(|package| package.is_dir());
    let folders = BTreeSet::from_iter(packages.chain([folder.to_owned()]));
    folders
        .iter()
        .flat_map(|folder| names.iter().map(|name| NamedFile::unit(folder.join(format!("{name}.java")))))
        .collect()
}

fn rust_files(code: &[u8], path: &Path) -> Vec<NamedFile> {
    let tokens = lexer::tokens(code, &Language::Rust);
    let folder = path.parent().unwrap_or(path);
    let modules = lexer::find(&tokens, &["mod", "_", ";"]).flat_map(|index| {
        let places =
            [folder.to_owned(), path.with_extension("")].map(|place| place.join(tokens[index + 1].text));
        places.into_iter().flat_map(|place| [place.with_extension("rs"), place.join("mod.rs")])
    });
    let asks_for_file = |before: &[Token]| {
        before[0].text.starts_with("include") && before[1].is("!")
            || before[1].is("path") && before[2].is("=")
    };
    let literals = tokens.windows(4).filter(|window| window[3].kind == Kind::Text && asks_for_file(window));
    let named = literals.map(|window| Path::new(window[3].text)).filter(|name| name.is_relative());
    modules.chain(named.map(|name| folder.join(name))).map(NamedFile::included).collect()
}

/// The programs beside a script that it mentions by name.
fn wrapped_programs(code: &[u8], folder: &Path) -> Vec<NamedFile> {
    let text = String::from_utf8_lossy(code);
    let words: BTreeSet<&str> = text.split(|c: char| !c.is_alphanumeric() && !"._-+".contains(c)).collect();
    let paths = words.into_iter().map(|word| folder.join(word));
    let is_runnable =
        |language| matches!(language, Language::Executable | Language::Python | Language::Script);
    let programs =
        paths.filter(|path| Language::of_file(path, &BuildSettings::default()).is_ok_and(is_runnable));
    programs.map(NamedFile::included).collect()
}

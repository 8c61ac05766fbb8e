//! A program's files, arranged so that a judge with none of our repairs can build them.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use super::gather::SourceFiles;
use super::gather::references::includes;
use super::language::{Language, is_header};
use super::lexer::replaced;
use super::purpose::Purpose;
use super::{Builder, Source, recipes};
use crate::error::Result;
use crate::files::{self, file_name};

/// Everything that a program needs, with no path of this machine in it.
#[derive(Debug, Clone)]
pub struct Portable {
    pub language: Language,
    /// The name of the file where it starts.
    pub entry: String,
    /// The other sources that are compiled on their own.
    pub units: Vec<String>,
    pub files: BTreeMap<String, Vec<u8>>,
    /// The user's compiler flags, but for those that name folders.
    pub flags: Vec<String>,
    /// The rest of its command. A file that the command names is among `files`, under that word.
    pub args: Vec<String>,
    /// Why another judge may fail to run it, each to follow the program's name.
    pub caveats: Vec<String>,
}

impl Builder {
    /// `None` for a command that starts with an installed program, and so has no files.
    pub fn portable(&self, source: &Source, purpose: Purpose) -> Result<Option<Portable>> {
        let Some(SourceFiles { language, entry, units, files, withheld, .. }) =
            self.gather_within(source, purpose, source.reach(purpose))?
        else {
            return Ok(None);
        };
        let own_flags = self.settings.of(&language).flags.0;
        let flags = own_flags.iter().filter(|flag| !flag.starts_with("-I") && !flag.starts_with("-L"));
        let caveats = withheld.iter().map(|name| format!("asks for {name}, which lies out of its reach"));
        let (flags, caveats) = (flags.cloned().collect(), caveats.collect());
        let mut portable = Portable { language, entry, units, files, flags, args: Vec::new(), caveats };
        match portable.language {
            Language::C | Language::Cpp => {
                portable.add_headers(recipes::header_folders(&own_flags))?;
                portable.flatten();
                portable.define_online_judge();
            }
            Language::Java => portable.name_after_classes(),
            _ => {}
        }
        if !portable.language.is_c_family() && mentions_macro(&portable.files[&portable.entry]) {
            portable.caveats.push("asks for ONLINE_JUDGE, which contest systems may not define".into());
        }
        let working_files = source
            .working_files
            .as_deref()
            .map(|folder| super::gather::read_folder(folder, purpose.reach()))
            .transpose()?;
        let is_data = |name: &String| {
            Language::by_extension(name.as_ref(), &self.settings).is_none() && !is_header(name.as_ref())
        };
        working_files
            .into_iter()
            .flatten()
            .filter(|(name, _)| is_data(name))
            .for_each(|(name, bytes)| _ = portable.files.entry(name).or_insert(bytes));
        portable.add_args(source)?;
        Ok(Some(portable))
    }
}

fn mentions_macro(code: &[u8]) -> bool {
    memchr::memmem::find(code, b"ONLINE_JUDGE").is_some()
}

impl Portable {
    /// Does nothing if another file has that name.
    pub fn rename(&mut self, old: &str, new: &str) {
        if !self.files.contains_key(new)
            && let Some(bytes) = self.files.remove(old)
        {
            self.files.insert(new.to_owned(), bytes);
            let mentions = self.units.iter_mut().chain([&mut self.entry]);
            mentions.filter(|name| *name == old).for_each(|name| new.clone_into(name));
        }
    }

    /// Has it open a standard stream wherever it names the file. Returns whether it names it at all.
    pub fn use_stream_for(&mut self, file: &str, is_input: bool) -> bool {
        let (stream, before) = (if is_input { "/dev/stdin" } else { "/dev/stdout" }, self.files.clone());
        for code in self.files.values_mut() {
            ['"', '\''].iter().for_each(|mark| {
                *code = replaced(
                    code,
                    format!("{mark}{file}{mark}").as_bytes(),
                    format!("{mark}{stream}{mark}").as_bytes(),
                )
            });
        }
        self.files != before
    }

    /// Kattis and DOMjudge do not, for all languages.
    fn define_online_judge(&mut self) {
        const DEFINITION: &[u8] = b"#ifndef ONLINE_JUDGE\n#define ONLINE_JUDGE 1\n#endif\n";
        if self.files.iter().any(|(name, code)| !name.ends_with("testlib.h") && mentions_macro(code)) {
            let units = self.files.iter_mut().filter(|(name, code)| {
                (**name == self.entry || self.units.contains(name)) && !code.starts_with(DEFINITION)
            });
            units.for_each(|(_, code)| drop(code.splice(..0, DEFINITION.iter().copied())));
        }
    }

    /// Takes the headers that lie in the user's own `folders`, and testlib's wherever it is installed.
    fn add_headers(&mut self, folders: Vec<PathBuf>) -> Result<()> {
        const TESTLIB: &str = "testlib.h";
        let system = ["/usr/local/include", "/usr/include"].map(PathBuf::from);
        let names = |code: &[u8]| includes(code).map(|include| include.name).collect::<Vec<_>>();
        let mut wanted: Vec<PathBuf> = self.files.values().flat_map(|code| names(code)).collect();
        while let Some(name) = wanted.pop() {
            let base = file_name(&name);
            if !is_header(&name) || self.files.keys().any(|own| file_name(own.as_ref()) == base) {
                continue;
            }
            let places = folders.iter().chain(system.iter().filter(|_| base == TESTLIB));
            let mut found = places.map(|place| place.join(&name)).filter(|_| name.is_relative());
            if let Some(path) = found.find(|path| path.is_file()) {
                let code = files::read(path)?;
                wanted.extend(names(&code));
                self.files.insert(name.to_string_lossy().into_owned(), code);
            }
        }
        Ok(())
    }

    /// Puts all files side by side, and has them include one another as such. DOMjudge drops a
    /// program's folders, and no judge looks for `<testlib.h>` beside the source.
    fn flatten(&mut self) {
        let bases: BTreeMap<String, String> =
            self.files.keys().map(|name| (file_name(name.as_ref()), name.clone())).collect();
        if bases.len() < self.files.len() {
            return;
        }
        for (base, name) in &bases {
            self.rename(name, base);
        }
        for code in self.files.values_mut() {
            for include in includes(code).collect::<Vec<_>>() {
                let (name, base) = (include.name.display(), file_name(&include.name));
                let is_own = |own: &String| include.quoted || Path::new(own).ends_with(&include.name);
                if bases.get(&base).is_some_and(is_own) {
                    let written = if include.quoted { format!("\"{name}\"") } else { format!("<{name}>") };
                    *code = replaced(code, written.as_bytes(), format!("\"{base}\"").as_bytes());
                }
            }
        }
    }

    /// Other judges compile a file under its own name, and run the class of that name.
    fn name_after_classes(&mut self) {
        let (stem, main) = recipes::java::names(&self.files[&self.entry]);
        if let Some(main) = main.filter(|main| *main != stem) {
            self.caveats.push(format!("starts in {main}, where other judges expect a plain class {stem}"));
        }
        for name in [&self.units[..], std::slice::from_ref(&self.entry)].concat() {
            self.rename(&name, &format!("{}.java", recipes::java::names(&self.files[&name]).0));
        }
    }

    fn add_args(&mut self, source: &Source) -> Result<()> {
        for arg in &source.args {
            let word = match source.named.iter().find(|path| path.as_os_str() == arg) {
                Some(path) => {
                    self.files.insert(file_name(path), files::read(path)?);
                    file_name(path)
                }
                None => arg.to_string_lossy().into_owned(),
            };
            self.args.push(word);
        }
        Ok(())
    }
}

//! Finding the helpers of a problem by their file names.

use std::path::{Path, PathBuf};

use crate::error::{Result, Role, bail};
use crate::exec::os;
use crate::files::{self, entries, extension_of, file_name, is_binary, same_file};
use crate::text::some_of;

/// Endings of what compilers leave beside a source. Such a file counts only without its source.
const COMPILED: [&str; 4] = ["", "exe", "out", "bin"];

/// Endings that no program has. Any other counts as a language, even an unknown one, since a
/// checker that was passed over in silence would change verdicts.
const NOT_PROGRAMS: [&str; 34] = [
    "a", "ans", "bak", "cfg", "class", "csv", "d", "dat", "err", "gch", "h", "hh", "hi", "hpp", "html", "in",
    "ini", "json", "log", "md", "o", "obj", "old", "orig", "pdb", "pdf", "pyc", "swp", "tex", "tmp", "toml",
    "txt", "yaml", "zip",
];

/// Whether a file of this name could be a program.
pub fn may_be_program(path: &Path) -> bool {
    let ending = extension_of(path);
    !NOT_PROGRAMS.contains(&ending.as_str()) && !ending.ends_with('~')
}

/// The files of one folder that could be helpers.
pub struct HelpersByName<'a> {
    files: Vec<PathBuf>,
    submissions: &'a [PathBuf],
}

impl<'a> HelpersByName<'a> {
    pub fn in_folder(folder: &Path, submissions: &'a [PathBuf]) -> Result<Self> {
        let mut files = entries(folder)?;
        // Passing over such a checker or validator in silence would change verdicts.
        let hides_a_part = |path: &&PathBuf| {
            let inner = path.with_extension("");
            let stem = inner.file_stem().unwrap_or_default().to_ascii_lowercase();
            let is_source = !is_compiled(&inner) && may_be_program(&inner) && !inner.exists();
            extension_of(path) == "txt"
                && is_source
                && ["checker", "validator", "interactor"].iter().any(|own| stem == *own)
        };
        if let Some(path) = files.iter().find(hides_a_part) {
            bail!("{} was saved as a text file; take .txt off its name", path.display());
        }
        files.retain(|path| !path.is_dir() && may_be_program(path));
        Ok(Self { files, submissions })
    }

    pub fn find(&self, role: Role, notes: &mut Vec<String>) -> Result<Option<PathBuf>> {
        let (flag, stems): (&str, &[&str]) = match role {
            Role::Generator => ("--gen", &["gen", "generator"]),
            Role::Reference => ("--ref", &["brute", "bruteforce", "brute_force", "reference"]),
            Role::Validator => ("--validator", &["validator"]),
            Role::Checker => ("--checker", &["checker", "check"]),
            Role::Interactor => ("--interactor", &["interactor"]),
            Role::Grader => return Ok(None),
        };
        for &stem in stems {
            let mut found = self.called(stem);
            // Polygon's name for a checker is also a common one for a script that runs tests.
            found.retain(|path| stem != "check" || uses_testlib(path));
            let is_on_trial = |path: &&PathBuf| self.submissions.iter().any(|other| same_file(path, other));
            if let Some(path) = found.iter().copied().find(is_on_trial) {
                notes.push(format!(
                    "{} is the submission, so it is not also the {role}",
                    some_of(&[file_name(path)])
                ));
                // What was compiled from it, or what it was compiled from, is the same program.
                found.retain(|other| !is_on_trial(other) && is_compiled(other) == is_compiled(path));
            }
            if !found.iter().all(|path| is_compiled(path)) {
                found.retain(|path| !is_compiled(path));
            }
            match found[..] {
                [] => {}
                [path] => return Ok(Some(path.clone())),
                _ => {
                    let names: Vec<String> = found.iter().map(|path| path.display().to_string()).collect();
                    bail!("more than one file could be the {role}: {}; choose with {flag}", some_of(&names));
                }
            }
        }
        Ok(None)
    }

    fn called(&self, stem: &str) -> Vec<&PathBuf> {
        let is_called = |path: &&PathBuf| path.file_stem().is_some_and(|own| own.eq_ignore_ascii_case(stem));
        // `brute.out` is more often an output than a program.
        let is_runnable =
            |path: &&PathBuf| extension_of(path) != "out" || (os::is_executable(path) && is_binary(path));
        self.files.iter().filter(is_called).filter(is_runnable).collect()
    }
}

fn is_compiled(path: &Path) -> bool {
    COMPILED.contains(&extension_of(path).as_str())
}

fn uses_testlib(path: &Path) -> bool {
    !is_compiled(path)
        && files::read(path).is_ok_and(|bytes| memchr::memmem::find(&bytes, b"testlib").is_some())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn found(role: Role, names: &[&str], submission: &str) -> Result<Option<String>> {
        let dir = tempfile::tempdir().unwrap();
        for name in names {
            std::fs::write(dir.path().join(name), if name.ends_with("cpp") { "testlib.h" } else { "" })
                .unwrap();
        }
        let submissions = [dir.path().join(submission)];
        let path = HelpersByName::in_folder(dir.path(), &submissions)?.find(role, &mut Vec::new())?;
        Ok(path.map(|path| file_name(&path)))
    }

    #[test]
    fn a_source_wins_over_what_was_made_from_it() {
        let names = ["Gen.CPP", "gen", "gen.exe", "gen.o", "gen.txt", "gen.cpp~", "generator.py", "gen2.py"];
        assert_eq!(found(Role::Generator, &names, "sol.c").unwrap().unwrap(), "Gen.CPP");
        assert_eq!(found(Role::Reference, &["brute", "brute.out"], "sol.c").unwrap().unwrap(), "brute");
    }

    #[test]
    fn two_sources_for_one_role_are_an_error_that_names_both() {
        let error = found(Role::Reference, &["brute.c", "brute.py"], "sol.c").unwrap_err().to_string();
        assert!(error.contains("brute.c, ") && error.ends_with("brute.py; choose with --ref"), "{error}");
    }

    #[test]
    fn the_submission_is_never_its_own_reference() {
        for submission in ["brute", "brute.c"] {
            assert_eq!(found(Role::Reference, &["brute", "brute.c"], submission).unwrap(), None);
        }
        assert_eq!(found(Role::Reference, &["brute.c", "brute.py"], "brute.c").unwrap().unwrap(), "brute.py");
    }

    #[test]
    fn a_file_called_check_is_the_checker_only_if_it_uses_testlib() {
        assert_eq!(found(Role::Checker, &["check.sh"], "sol.c").unwrap(), None);
        assert_eq!(found(Role::Checker, &["check.sh", "check.cpp"], "sol.c").unwrap().unwrap(), "check.cpp");
    }

    #[test]
    fn an_interactor_is_found_by_name() {
        assert_eq!(found(Role::Interactor, &["interactor.cpp"], "sol.c").unwrap().unwrap(), "interactor.cpp");
    }
}

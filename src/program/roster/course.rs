//! What course systems do to a class's files: Canvas renames them, and GitHub Classroom gives everyone the starter's.

use regex_lite::Regex;
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use crate::files::{self, file_name};
use crate::program::gather::walk;
use crate::program::purpose::Reach;
use crate::program::settings::BuildSettings;

/// A file of Canvas's download, which is named `name_[LATE_]user_file_original`.
pub struct CanvasFile {
    pub student: String,
    pub user: u64,
    number: u64,
    original: String,
}

impl CanvasFile {
    pub fn of(path: &Path) -> Option<Self> {
        static NAME: LazyLock<Regex> = LazyLock::new(|| {
            Regex::new(r"^([^_]+)_(?:(?i:late)_)?(\d+)_(\d{3,})_(.+?)(?:-\d{1,2})*(\.[^-]+)$")
                .expect("the pattern is valid")
        });
        let name = file_name(path);
        let (_, [student, user, number, stem, ending]) = NAME.captures(&name)?.extract();
        Some(Self {
            student: student.into(),
            user: user.parse().ok()?,
            number: number.parse().ok()?,
            original: format!("{stem}{ending}"),
        })
    }
}

/// By student: each file's own name, with its latest version. Canvas adds `-1` to a name that was sent before.
pub fn canvas_students(paths: &[PathBuf]) -> BTreeMap<(String, u64), BTreeMap<String, PathBuf>> {
    let mut files = Vec::from_iter(
        paths
            .iter()
            .filter(|path| !path.is_symlink() && path.is_file())
            .filter_map(|path| Some((CanvasFile::of(path)?, path))),
    );
    files.sort_by_key(|(file, _)| file.number);
    let mut students = BTreeMap::<_, BTreeMap<_, _>>::new();
    for (file, path) in files {
        students.entry((file.student, file.user)).or_default().insert(file.original, path.clone());
    }
    students
}

/// The programs, by their paths within, that are the same in every one of `folders`. None if nobody has any other.
pub fn starter_programs(folders: &[&PathBuf], settings: &BuildSettings) -> BTreeSet<PathBuf> {
    let programs = |folder: &&PathBuf| {
        let files = walk(folder, Reach::OwnCode)
            .unwrap_or_default()
            .into_iter()
            .filter(|path| settings.recognizes(path));
        BTreeSet::from_iter(files.filter_map(|path| {
            Some((
                path.strip_prefix(folder).ok()?.to_owned(),
                *blake3::hash(&files::read(&path).ok()?).as_bytes(),
            ))
        }))
    };
    let each = Vec::from_iter(folders.iter().map(programs));
    let shared = each
        .iter()
        .cloned()
        .reduce(|a, b| &a & &b)
        .filter(|shared| each.iter().any(|own| own.len() > shared.len()));
    shared.into_iter().flatten().map(|(path, _)| path).collect()
}

/// Whether a program, by its path within a student's folder, tests another one.
pub fn is_test_program(path: &Path) -> bool {
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    let is_in_tests = path.iter().any(|folder| folder == "test" || folder == "tests");
    is_in_tests
        || stem.starts_with("test_")
        || stem == "conftest"
        || ["_test", "_tests", "Test", "Tests"].iter().any(|end| stem.ends_with(end))
}

//! Classes as course systems export them.

use std::io::{Cursor, Write};

use tempfile::TempDir;

use super::search::MAX_DEPTH;
use super::*;
use crate::error::Result;
use crate::files;
use crate::program::BuildSettings;

const MAIN: &[u8] = b"int main() {}";

fn zip(entries: &[(&str, &[u8])]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in entries {
        zip.start_file(*name, zip::write::SimpleFileOptions::default()).unwrap();
        zip.write_all(bytes).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

fn dir(entries: &[(&str, &[u8])]) -> TempDir {
    let dir = TempDir::new().unwrap();
    entries.iter().for_each(|(name, bytes)| files::write_atomically(dir.path().join(name), bytes).unwrap());
    dir
}

/// The members' names, and then `path: reason` for each entry that was skipped.
fn rows(dir: &TempDir, paths: &[&str]) -> Result<Vec<String>> {
    let paths: Vec<_> = paths.iter().map(|path| dir.path().join(path)).collect();
    let roster = Roster::gather(&paths, None, &[], &Builder::at(BuildSettings::default(), None, None)?)?;
    let skipped =
        roster.skipped.iter().map(|(path, reason)| format!("{path}: {}", reason.split(';').next().unwrap()));
    let rows = roster.members.iter().map(|member| member.name.clone()).chain(skipped);
    Ok(rows.map(|row| row.replace(&format!("{}/", dir.path().display()), "")).collect())
}

#[test]
fn every_entry_of_a_flat_folder_gets_a_row_or_a_reason() {
    let dir = dir(&[
        ("s10.CPP", b"#include \"shared.h\"\nint main() {}"),
        ("s2.java", b""),
        ("Ann Lee.py", b"import bob"),
        ("bob.py", b""),
        ("shared.h", b""),
        ("essay.pdf", b"%PDF"),
        ("sol.exe", b"MZ"),
        ("broken.zip", b"PK"),
        (".DS_Store", b""),
    ]);
    fs::create_dir(dir.path().join("absent")).unwrap();
    let rows = rows(&dir, &[""]).unwrap();
    assert_eq!(rows[..4], ["Ann Lee.py", "bob.py", "s2.java", "s10.CPP"]);
    let reasons = ["hidden", "empty folder", "not a zip", "unknown language", "a part of s10.CPP", "Windows"];
    assert_eq!(rows.len(), 4 + reasons.len(), "{rows:?}");
    assert!(rows[4..].iter().zip(reasons).all(|(row, reason)| row.contains(reason)), "{rows:?}");
}

#[test]
fn a_students_folder_is_one_row_unless_it_holds_several_programs() {
    let dir = dir(&[
        ("Ann Lee_123_assignsubmission_file_/worm.cpp", MAIN),
        ("bob/src/main.c", MAIN),
        ("bob/src/util.c", b"int x;"),
        ("bob/cmake-build-debug/id.c", MAIN),
        ("bob/README.md", b""),
        ("cy/v1.c", MAIN),
        ("cy/v2.c", MAIN),
        ("di/solve.py", b"from util import x"),
        ("di/util.py", b""),
        ("ed/empty.cpp", b""),
        ("flo/notes.txt", b""),
    ]);
    let expected = ["Ann Lee", "bob", "cy/v1.c", "cy/v2.c", "di", "ed", "flo/notes.txt: unknown language"];
    assert_eq!(rows(&dir, &[""]).unwrap(), expected);
}

#[test]
fn a_zip_is_read_through_its_wrapping_folder_and_its_inner_zips() {
    let inner = zip(&[("project/Main.java", b"class Main { void main() {} }"), ("project/Util.java", b"")]);
    let class = zip(&[
        ("week 1/ann.c", MAIN),
        ("week 1/bob.zip", &inner),
        ("week 1/Cy_7_assignsubmission_file/a.zip", &inner),
        ("__MACOSX/week 1/._ann.c", b""),
    ]);
    let rows = rows(&dir(&[("class.zip", &class)]), &["class.zip"]).unwrap();
    assert_eq!(rows[..3], ["ann.c", "bob.zip", "Cy/a.zip"]);
    assert!(rows.len() == 4 && rows[3].starts_with("class.zip/__MACOSX: "), "{rows:?}");
}

#[test]
fn zips_within_zips_come_to_an_end() {
    let nested = (0..MAX_DEPTH + 2).fold(zip(&[("a.c", MAIN)]), |inner, _| zip(&[("a.zip", &inner)]));
    let error = rows(&dir(&[("a.zip", &nested)]), &["a.zip"]).unwrap_err();
    assert!(error.to_string().contains("folders deep"), "{error}");
}

#[test]
fn each_program_of_a_packages_submissions_gets_a_row() {
    let dir = dir(&[
        ("submissions/accepted/a.c", MAIN),
        ("submissions/accepted/b/main.c", MAIN),
        ("submissions/accepted/b/util.c", b""),
        ("submissions/wrong_answer/a.c", MAIN),
        ("submissions/wrong_answer/empty.c", b""),
    ]);
    let expected = ["accepted/a.c", "accepted/b", "wrong_answer/a.c", "wrong_answer/empty.c"];
    assert_eq!(rows(&dir, &["submissions"]).unwrap(), expected);
}

#[test]
fn a_python_module_that_prints_nothing_is_a_part_of_the_program_that_imports_it() {
    let dir =
        dir(&[("main.py", b"import grid, other"), ("grid.py", b"N = 50"), ("other.py", b"N = 1; print(N)")]);
    assert_eq!(rows(&dir, &[""]).unwrap(), ["main.py", "other.py", "grid.py: it is a part of main.py"]);
}

#[test]
fn an_empty_source_keeps_its_row_in_a_wrapped_class_of_two() {
    let dir = dir(&[("class/ann.c", MAIN), ("class/bob.c", b"")]);
    assert_eq!(rows(&dir, &[""]).unwrap(), ["ann.c", "bob.c"]);
}

#[test]
fn members_of_the_same_name_are_told_apart() {
    let dir = dir(&[("a/s.c", MAIN), ("b/s.c", MAIN)]);
    assert_eq!(rows(&dir, &["a", "b", "a/s.c"]).unwrap(), ["a/s.c", "b/s.c", "a/s.c (2)"]);
}

#[test]
fn links_within_a_class_are_not_followed() {
    let dir = dir(&[("secret/a.c", MAIN), ("class/ann.c", MAIN), ("class/cy/.keep", b"")]);
    for (target, link) in [("../secret", "class/bob"), ("../../secret/a.c", "class/cy/a.c")] {
        let status = std::process::Command::new("ln").args(["-s", target, link]).current_dir(&dir).status();
        assert!(status.unwrap().success());
    }
    let rows = rows(&dir, &["class"]).unwrap();
    assert_eq!(rows[0], "ann.c");
    for link in ["class/bob", "class/cy/a.c"] {
        assert!(rows.contains(&format!("{link}: it is a symbolic link")), "{rows:?}");
    }
}

#[test]
fn having_nothing_to_judge_is_an_error_that_says_why() {
    let dir = dir(&[("a.pas", b""), ("a.c", MAIN)]);
    fs::create_dir(dir.path().join("empty")).unwrap();
    for (paths, cause) in [
        (&["a.pas"][..], "unknown language"),
        (&["a.c", "b.c"], "no such file"),
        (&["empty"], "no submission"),
    ] {
        assert!(rows(&dir, paths).unwrap_err().to_string().contains(cause), "{paths:?}");
    }
}

//! What a package's files are read to mean. No program is run here.

use std::fs;

use tempfile::TempDir;

use super::expectation::PackageVerdict::{Accepted, CompileError, RunTimeError, TimeLimit, WrongAnswer};
use super::*;
use crate::files::Glob;
use crate::text::Tolerance;

const MODERN: &str = "problem_format_version: 2025-09\n";

struct Read {
    package: Package,
    notes: String,
    _folder: TempDir,
}

/// A package of one test and these further files.
fn read(yaml: &str, files: &[(&str, &str)]) -> Result<Read> {
    let folder = tempfile::tempdir()?;
    let basics = [("problem.yaml", yaml), ("data/secret/1.in", "1\n"), ("data/secret/1.ans", "1\n")];
    for (name, text) in basics.iter().chain(files) {
        crate::files::write_atomically(folder.path().join(name), text)?;
    }
    let mut notes = Vec::new();
    let package = Package::read(folder.path(), &mut notes)?;
    Ok(Read { package, notes: notes.join("\n"), _folder: folder })
}

fn refusal(yaml: &str, files: &[(&str, &str)]) -> String {
    format!("{}", read(yaml, files).err().expect("the package was accepted"))
}

fn expectation_of(read: &Read, name: &str) -> expectation::Expectation {
    read.package.examples.iter().find(|example| example.name == name).unwrap().expectation.clone()
}

#[test]
fn what_would_be_misjudged_is_refused_by_name() {
    for (yaml, name) in [
        ("type: multi-pass", "exactly one output validator"),
        ("type: [pass-fail, submit-answer]", "submit-answer"),
        ("type: pass-fail interactive", "exactly one output validator"),
        ("validator_flags: float_tolerance 1 float_absolute_tolerance 1", "float_tolerance"),
        ("problem_format_version: 2031-01", "2031-01"),
        ("validation: custom", "no program in output_validators"),
        ("validator_flags: float_tolerence 1e-6", "float_tolerence"),
        ("validator_flags: float_tolerance nan", "tolerance of 0 or more"),
        ("validator_flags: float_tolerance", "needs a number"),
        ("limits:\n  memory: lots", "memory: expected a number"),
        ("limits:\n  time_limit: .inf", "time_limit"),
        ("limits: 3", "limits"),
        ("name: [", "not valid YAML"),
    ] {
        assert!(refusal(yaml, &[]).contains(name), "{yaml}: {}", refusal(yaml, &[]));
    }
    for (file, text, name) in [
        ("static_validator/v.py", "", "static validator"),
        ("domjudge-problem.ini", "special_run = 'talk'", "special_run"),
        ("data/secret/2.in", "", "no .ans file for data/secret/2.in"),
    ] {
        assert!(refusal("", &[(file, text)]).contains(name), "{file}");
    }
}

#[test]
fn a_time_limit_is_taken_from_any_of_its_three_places() {
    let stated =
        |yaml, files| read(yaml, files).unwrap().package.settings.time_limit.map(|limit| limit.as_millis());
    assert_eq!(stated("limits: {time_limit: 1.5}", &[(".timelimit", "9")]), Some(1500));
    assert_eq!(
        stated("", &[("domjudge-problem.ini", "color=#fff\r\ntimelimit = '2.5' ; s\r\n")]),
        Some(2500)
    );
    assert_eq!(stated("", &[(".timelimit", "\u{feff}4\r\n")]), Some(4000));
    assert_eq!(stated("limits:\n  memory: 9\n\ttime_limit: 2", &[]), Some(2000));
    assert_eq!(stated("limits:", &[]), None);
}

#[test]
fn an_unstated_time_limit_follows_the_rule_of_the_format_s_version() {
    let limit = |yaml: &str, ms| read(yaml, &[]).unwrap().package.timing.limit_for(Duration::from_millis(ms));
    assert_eq!([0, 200, 201].map(|ms| limit("", ms).as_secs()), [1, 1, 2]);
    assert_eq!(limit("limits: {time_multiplier: 10}", 300).as_secs(), 3);
    assert_eq!(limit(MODERN, 700).as_secs(), 2);
    let fine =
        format!("{MODERN}limits:\n\ttime_resolution: 0.25\n\ttime_multipliers: {{ac_to_time_limit: 3}}");
    assert_eq!(limit(&fine, 100).as_millis(), 500);
}

#[test]
fn the_default_validator_ignores_case_until_told_otherwise() {
    assert!(read("", &[]).unwrap().package.comparison.ignore_case);
    let flags = "validator_flags: case_sensitive space_change_sensitive float_relative_tolerance 1E-3";
    let how = read(flags, &[]).unwrap().package.comparison;
    assert!(how.same_spacing && !how.ignore_case);
    assert_eq!(how.tolerance, Tolerance { absolute: None, relative: Some(0.001) });
}

#[test]
fn a_test_takes_each_setting_from_the_nearest_file_that_has_it() {
    let files = [
        ("output_validators/v.py", ""),
        ("data/testdata.yaml", "input_validator_flags: top\noutput_validator_flags: all"),
        ("data/secret/g/testdata.yaml", "input_validator_flags: {name: v, flags: n 5}"),
        ("data/secret/g/1.in", ""),
        ("data/secret/g/1.ans", ""),
        ("data/secret/g/2.in", ""),
        ("data/secret/g/2.ans", ""),
        ("data/secret/g/2.yaml", "input_validator_args: {w.py: [a b]}\noutput_validator_args: [7]"),
    ];
    let Read { package, .. } = read("validation: custom\nvalidator_flags: first", &files).unwrap();
    let args = |test: &TestFiles| {
        let (input, output) = (test.validator_args.as_ref().unwrap(), test.checker_args.as_ref().unwrap());
        format!("{} {:?} {:?} {:?}", test.name, input.of("v.cpp"), input.of("w.py"), output.of("v.py"))
    };
    assert_eq!(
        package.tests.iter().map(args).collect::<Vec<_>>(),
        [
            r#"secret/1 ["top"] ["top"] ["first", "all"]"#,
            r#"secret/g/1 ["n", "5"] [] ["first", "all"]"#,
            r#"secret/g/2 [] ["a b"] ["first", "7"]"#
        ]
    );
}

#[test]
fn an_answer_without_its_input_is_an_error() {
    let error = read("", &[("data/secret/9.ans", "")]).err().unwrap();
    assert!(error.to_string().contains("no .in file for data/secret/9.ans"), "{error}");
}

#[test]
fn what_is_not_used_is_noted() {
    let files = [
        ("input_validators/v.ctd", ""),
        ("input_validators/validator.h", ""),
        ("output_validators/v.py", ""),
        ("submissions/maybe/a.c", ""),
    ];
    let Read { package, notes, .. } = read("colour: red", &files).unwrap();
    assert!(package.validators.len() == 1 && package.checkers.is_empty() && package.examples.is_empty());
    for words in ["colour", "lacks `validation: custom`", "maybe/a.c"] {
        assert!(notes.contains(words), "no {words} in {notes}");
    }
}

#[test]
fn a_folder_s_name_means_what_the_format_s_version_says() {
    let files = [("submissions/time_limit_exceeded/a.c", ""), ("submissions/accepted/a.c", "")];
    let (legacy, modern) = (read("", &files).unwrap(), read(MODERN, &files).unwrap());
    let slow = |read| expectation_of(read, "time_limit_exceeded/a.c");
    let mixed = [("1", WrongAnswer), ("2", TimeLimit)];
    assert_eq!(slow(&legacy).breach(&mixed), None);
    assert_eq!(slow(&modern).breach(&mixed).unwrap(), "WA on 1, where only AC or TLE is permitted");
    assert_eq!(slow(&modern).breach(&[("1", Accepted)]).unwrap(), "no test gives TLE");
    let right = expectation_of(&legacy, "accepted/a.c");
    assert_eq!(right.breach(&[("", CompileError)]).unwrap(), "it does not compile");
    assert!(right.is_accepted() && right.bounds_time_limit());
    assert!(!slow(&modern).is_accepted() && !slow(&modern).bounds_time_limit());
}

#[test]
fn submissions_yaml_redefines_a_folder_and_adds_to_a_pattern() {
    let yaml = "
time_limit_exceeded:
  permitted: [AC, TLE, RTE]
time_limit_exceeded/{a,z}.*:
  authors: A
  secret/*-easy:
    permitted: [AC]
accepted/slow.c:
  use_for_time_limit: false
";
    let names = ["time_limit_exceeded/a.c", "time_limit_exceeded/b.c", "accepted/slow.c"];
    let paths = names.map(|name| format!("submissions/{name}"));
    let mut files: Vec<_> = paths.iter().map(|path| (path.as_str(), "")).collect();
    files.push(("submissions/submissions.yaml", yaml));
    let read = read(MODERN, &files).unwrap();
    let results = [("secret/1-easy", RunTimeError), ("secret/2-hard", TimeLimit)];
    assert_eq!(expectation_of(&read, names[1]).breach(&results), None);
    assert!(expectation_of(&read, names[0]).breach(&results).unwrap().starts_with("RTE on secret/1-easy"));
    assert!(expectation_of(&read, names[1]).breach(&results[..1]).is_some());
    assert!(!expectation_of(&read, names[2]).bounds_time_limit());
}

#[test]
fn a_star_stays_within_a_name_and_a_folder_covers_its_contents() {
    let covers = |pattern, path| Glob::new(pattern).unwrap().covers(path);
    assert!(covers("secret", "secret/g/1") && covers("*/g*", "secret/group/1") && covers("a*b*b", "abb"));
    assert!(covers("{x,{y,z}}.{c,py}", "z.py"));
    assert!(
        !covers("sec", "secret/1")
            && !covers("s*1", "secret/1")
            && !covers("a*a", "a")
            && !covers("a/b", "a")
    );
    assert!(Glob::new("{a").is_err() && Glob::new(&"{a,b}".repeat(30)).is_err());
}

#[test]
fn constants_are_filled_into_a_copy_and_other_braces_are_left() {
    let yaml = format!("{MODERN}constants:\n  n: 5\n  k: {{value: 1000, tex: '1,000'}}");
    let text = "{{n}} {{k}} {{k.tex}} {{{n}}} {{m}} {{ n }} {{n";
    let read = read(&yaml, &[("output_validator/v.py", text)]).unwrap();
    let filled = fs::read_to_string(read.package.checkers[0].path().unwrap().join("v.py")).unwrap();
    assert_eq!(filled, "5 1000 1,000 {5} {{m}} {{ n }} {{n");
    assert_eq!(fs::read_to_string(read._folder.path().join("output_validator/v.py")).unwrap(), text);
}

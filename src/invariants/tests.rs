//! The fuzz targets' checks on stable Rust, and what `corpus/` promises.

use std::path::{Path, PathBuf};
use std::{fs, panic};

use rand::{Rng, RngExt, SeedableRng};
use rand_pcg::Pcg64;

use super::naive::{self, to_text};
use super::{TARGETS, Target, builtin};
use crate::builtin::ALL;
use crate::problem::TestRequest;

fn project(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

/// Every file under `folder`, with its bytes.
fn files(folder: &Path) -> Vec<(PathBuf, Vec<u8>)> {
    let mut found = Vec::new();
    for entry in fs::read_dir(folder).unwrap_or_else(|error| panic!("{}: {error}", folder.display())) {
        match entry.unwrap().path() {
            path if path.is_dir() => found.extend(files(&path)),
            path => found.push((path.clone(), fs::read(path).unwrap())),
        }
    }
    found.sort();
    found
}

/// The files under `corpus/FOLDER/PROBLEM` with that extension. There must be some.
fn samples(folder: &str, problem: &str, extension: &str) -> Vec<(PathBuf, Vec<u8>)> {
    let mut found = files(&project("corpus").join(folder).join(problem));
    found.retain(|(path, _)| path.extension() == Some(extension.as_ref()));
    assert!(!found.is_empty(), "corpus/{folder}/{problem} has no .{extension} file");
    found
}

fn replay(target: &Target, folder: &Path) {
    for (path, data) in files(folder) {
        let passed = panic::catch_unwind(|| (target.check)(&data)).is_ok();
        assert!(passed, "{} fails on {}", target.name, path.display());
    }
}

#[test]
fn every_target_passes_every_file_of_the_corpus() {
    TARGETS.iter().for_each(|target| replay(target, &project("corpus")));
}

#[test]
#[ignore = "needs what fuzz/run leaves behind; fuzz/coverage runs it"]
fn every_target_passes_what_its_fuzzer_kept() {
    let folders = TARGETS.iter().map(|target| (target, project("fuzz/corpus").join(target.name)));
    let replayed =
        folders.filter(|(_, folder)| folder.is_dir()).map(|(target, folder)| replay(target, &folder));
    assert_ne!(replayed.count(), 0);
}

#[test]
fn the_fuzz_crate_has_a_binary_for_each_target() {
    let Ok(manifest) = fs::read_to_string(project("fuzz/Cargo.toml")) else {
        assert!(!project("fuzz").exists(), "only a packaged crate is without it");
        return;
    };
    assert_eq!(manifest.matches("[[bin]]").count(), TARGETS.len());
    for Target { name, .. } in TARGETS {
        assert!(manifest.contains(&format!("name = \"{name}\"")), "fuzz/Cargo.toml lacks {name}");
        let source = fs::read_to_string(project(&format!("fuzz/fuzz_targets/{name}.rs"))).unwrap();
        assert!(source.contains(&format!("check(\"{name}\", data)")), "{name}.rs runs another check");
    }
}

#[test]
fn the_engines_agree_with_the_naive_implementations_on_random_tests() {
    let mut rng = Pcg64::seed_from_u64(1);
    for _ in 0..300 {
        let mut choices = vec![0; rng.random_range(0..2500)];
        rng.fill_bytes(&mut choices);
        builtin::solving(&choices);
    }
}

#[test]
fn generated_tests_are_legal_and_answered_as_the_naive_implementations_do() {
    for problem in ALL {
        for (index, (strategy, _)) in (0..).zip(problem.strategies()) {
            let test = problem
                .generate(TestRequest { seed: 3, index, strategy: Some(strategy), size: Some(12) })
                .unwrap();
            assert!((naive::model(problem.name()).is_legal)(&to_text(&test.input)), "{strategy}");
            builtin::reading(problem.name(), &test.input);
        }
    }
}

#[test]
fn damaged_tests_and_outputs_keep_the_invariants() {
    let mut rng = Pcg64::seed_from_u64(2);
    let mut damage = |bytes: &[u8]| {
        let alphabet = b"0129 \n\r\tNEWLFRne*(,)\x1a\xa0";
        let at = rng.random_range(0..bytes.len());
        let kept = &bytes[(at + rng.random_range(0..3)).min(bytes.len())..];
        let added = &alphabet[rng.random_range(0..alphabet.len())..][..rng.random_range(0..2)];
        [&bytes[..at], added, kept].concat()
    };
    for problem in ALL {
        let sample = &problem.corpus()[0];
        for _ in 0..500 {
            builtin::reading(problem.name(), &damage(&sample.input));
            builtin::checking(&damage(sample.answer.as_ref().unwrap()));
        }
    }
}

#[test]
fn embedded_tests_are_legal_and_have_the_naive_answers() {
    for problem in ALL {
        let (tests, model) = (problem.corpus(), naive::model(problem.name()));
        assert_eq!(tests.len(), samples("", problem.name(), "in").len());
        assert!(tests[0].sample && tests[1..].iter().all(|test| !test.sample));
        for test in tests {
            let (input, answer) = (to_text(&test.input), test.answer.unwrap());
            assert!((model.is_legal)(&input) && test.instances > 0, "{}", test.name);
            assert_eq!(to_text(&answer), (model.answer)(&input, &mut |_| 0), "{}", test.name);
            assert_eq!(problem.answer(&test.input).unwrap(), &answer[..], "{}", test.name);
        }
    }
}

#[test]
fn each_saved_form_of_a_sample_reads_as_the_sample_with_a_note() {
    for problem in ALL {
        let sample = &problem.corpus()[0];
        for (path, saved) in samples("as-saved", problem.name(), "in") {
            let tidied = problem.tidy(&saved).unwrap_or_else(|error| panic!("{}: {error}", path.display()));
            assert_eq!(to_text(&tidied.bytes), to_text(&sample.input), "{}", path.display());
            assert!(!tidied.notes.is_empty() && tidied.warnings.is_empty(), "{}", path.display());
        }
        for (path, saved) in samples("as-saved", problem.name(), "ans") {
            let cleaned = problem.tidy_answer(&sample.input, &saved).unwrap();
            assert_eq!(Some(&cleaned.bytes[..]), sample.answer.as_deref(), "{}", path.display());
        }
    }
}

#[test]
fn each_invalid_test_gets_the_errors_that_are_listed_beside_it() {
    for problem in ALL {
        for (path, input) in samples("invalid", problem.name(), "in") {
            let errors: String = problem.validate(&input).iter().map(|error| format!("{error}\n")).collect();
            assert!(!errors.is_empty(), "{} is legal", path.display());
            assert_eq!(errors, fs::read_to_string(path.with_extension("err")).unwrap(), "{}", path.display());
        }
    }
}

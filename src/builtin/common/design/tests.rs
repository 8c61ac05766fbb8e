//! What holds for the generator of every built-in problem.

use std::collections::BTreeSet;

use crate::builtin::ALL;
use crate::builtin::common::Builtin;
use crate::problem::{Test, TestRequest, Validity};

fn at(seed: u64, index: u64) -> TestRequest<'static> {
    TestRequest { seed, index, ..TestRequest::default() }
}

#[track_caller]
fn assert_legal(problem: &dyn Builtin, order: TestRequest) -> Test {
    let test = problem.generate(order).unwrap();
    let errors = problem.validate(&test.input);
    assert!(errors.is_empty(), "{} {order:?}: {}", problem.name(), errors[0]);
    assert_eq!(problem.measure(&test.input).instances, test.instances);
    assert_eq!(test.answer.as_deref(), Some(&problem.answer(&test.input).unwrap()[..]));
    assert_eq!(test.validity, Validity::Checked);
    test
}

#[test]
fn every_test_of_the_suite_and_beyond_is_legal() {
    for &problem in ALL {
        let beyond = problem.suite_len() + problem.strategies().len() as u64;
        for index in (0..beyond).chain([u64::MAX - 1, u64::MAX]) {
            assert_legal(problem, at(u64::MAX, index));
        }
    }
}

#[test]
fn every_strategy_makes_legal_tests_of_the_size_asked_for() {
    for &problem in ALL {
        for (name, purpose) in problem.strategies() {
            for (seed, size) in (0..12).zip([1, 2, 3, 17].into_iter().cycle()) {
                let test = assert_legal(
                    problem,
                    TestRequest { strategy: Some(name), size: Some(size), ..at(seed, 5) },
                );
                assert_eq!((test.instances, test.purpose), (size as u64, Some(purpose.into())));
                assert_eq!(test.name, format!("{name}-5"));
            }
        }
    }
}

#[test]
fn the_suite_is_short_uses_every_strategy_and_starts_small() {
    for (&problem, pack) in ALL.iter().zip([1000, 200]) {
        let suite: Vec<Test> =
            (0..problem.suite_len()).map(|index| problem.generate(at(1, index)).unwrap()).collect();
        assert!((30..=50).contains(&suite.len()));
        assert!(suite[..12].iter().all(|test| test.instances == 1));
        assert_eq!(suite.iter().map(|test| test.instances).max(), Some(pack));
        let used: BTreeSet<_> = suite.iter().filter_map(|test| test.purpose.as_deref()).collect();
        assert_eq!(used, problem.strategies().iter().map(|&(_, purpose)| purpose).collect());
    }
}

#[test]
fn a_size_without_a_strategy_mixes_them() {
    for &problem in ALL {
        assert_eq!(assert_legal(problem, TestRequest { size: Some(40), ..at(3, 0) }).name, "mixed-0");
    }
}

#[test]
fn an_unknown_strategy_is_refused_with_the_known_ones() {
    for &problem in ALL {
        let error = problem
            .generate(TestRequest { strategy: Some("\x1b[2Jodd"), ..at(1, 0) })
            .unwrap_err()
            .to_string();
        assert!(
            error.contains("has no strategy") && error.contains("uniform, ") && !error.contains('\x1b'),
            "{error}"
        );
    }
}

#[test]
fn a_test_of_no_instances_or_too_many_is_refused() {
    for &problem in ALL {
        for size in [0, 100_000_000, usize::MAX] {
            let error = problem.generate(TestRequest { size: Some(size), ..at(1, 0) }).unwrap_err();
            assert!(error.to_string().starts_with("a test holds from 1 to "), "{error}");
        }
    }
}

/// People keep seeds to make tests again, so a change here must be deliberate.
#[test]
fn a_seed_gives_the_same_tests_in_every_release() {
    let digest = |(name, seed): (&str, u64)| {
        let problem = crate::builtin::find(name).unwrap();
        let mut hasher = blake3::Hasher::new();
        (0..problem.suite_len() + 3)
            .for_each(|index| _ = hasher.update(&problem.generate(at(seed, index)).unwrap().input));
        hasher.finalize().to_hex()[..16].to_owned()
    };
    let digests = [("worm", 1), ("worm", 1 << 63), ("abbott", 1), ("abbott", 1 << 63)].map(digest);
    assert_eq!(digests, ["1a2648938f882021", "434ff46ea85b9789", "6f30978d555d4c6a", "3550e5a55d138602"]);
}

//! What is generated, damaged and reduced, for specs of many kinds.

use std::collections::BTreeSet;
use std::io::Write;
use std::process::{Command, Stdio};
use std::sync::Arc;

use crate::input::{Guard, Hit, Oracle, Reading, Spec, TestMaker, functions, invariants, reduce};
use crate::rng::Rng;

fn all() -> impl Iterator<Item = (&'static str, Arc<Spec>)> {
    include_str!("specs.txt").split("---\n").map(|text| (text, spec(text)))
}

fn spec(text: &str) -> Arc<Spec> {
    Spec::parse(text.as_bytes()).unwrap_or_else(|error| panic!("{error} in\n{text}")).into()
}

fn suite(text: &str) -> Vec<String> {
    let maker = TestMaker::new(spec(text)).unwrap();
    (0..maker.suite_len())
        .map(|index| String::from_utf8(maker.make(1, index, None).unwrap().input).unwrap())
        .collect()
}

fn numbers(test: &str) -> Vec<i64> {
    test.split_whitespace().map(|token| token.parse().unwrap()).collect()
}

struct Fails<F>(F, usize);

impl<F: Fn(&str) -> bool> Oracle for Fails<F> {
    fn first_failing(&mut self, candidates: &[Vec<u8>]) -> Option<Hit> {
        self.1 += candidates.len();
        candidates
            .iter()
            .position(|test| (self.0)(str::from_utf8(test).unwrap()))
            .map(|candidate| Hit { candidate, instance: None })
    }

    fn exhausted(&self) -> bool {
        self.1 > 6000
    }
}

fn reduced(spec: &Arc<Spec>, test: &str, fails: impl Fn(&str) -> bool) -> String {
    let legal_and_fails = |test: &str| {
        assert_eq!(spec.validate(test.as_bytes()), Ok(()), "{test}");
        fails(test)
    };
    let readings = [Reading::new(spec.clone())];
    String::from_utf8(reduce(&readings, test.as_bytes(), Guard::None, &mut Fails(legal_and_fails, 0)))
        .unwrap()
}

#[test]
fn every_generated_test_is_legal_and_most_are_new_and_some_are_large() {
    for (text, spec) in all() {
        let maker = TestMaker::new(spec.clone()).unwrap_or_else(|error| panic!("{error} in\n{text}"));
        let (mut seen, count) = (BTreeSet::new(), maker.suite_len() - 64);
        for index in 0..count {
            let made = maker.make(1, index, None).unwrap();
            assert_eq!(spec.validate(&made.input), Ok(()), "{text}");
            assert!(!made.purpose.is_empty());
            seen.insert(made.input);
        }
        assert!(seen.len() as u64 * 4 > count * 3, "{} of {count} for\n{text}", seen.len());
        assert!(seen.iter().any(|test| test.len() > 100), "{text}");
    }
}

#[test]
fn the_tiny_tests_come_first_in_order_of_size() {
    let tests = suite("n\na[n]\n\n1 <= n <= 100\n0 <= a <= 1\n");
    assert_eq!(tests[..6], ["1\n0\n", "1\n1\n", "2\n0 0\n", "2\n0 1\n", "2\n1 0\n", "2\n1 1\n"]);
    assert_eq!(tests[6..14].iter().filter(|test| test.starts_with('3')).count(), 8);
}

#[test]
fn a_suite_of_arrays_has_the_bounds_and_the_usual_orders() {
    let arrays = Vec::from_iter(
        suite("n\na[n]\n\n1 <= n <= 5000\n-10^9 <= a <= 10^9\n")
            .iter()
            .map(|test| numbers(test)[1..].to_vec()),
    );
    let full = |wanted: fn(&[i64]) -> bool| arrays.iter().any(|array| array.len() == 5000 && wanted(array));
    assert!(
        full(|a| a.iter().all(|&x| x == 1_000_000_000)) && full(|a| a.iter().all(|&x| x == -1_000_000_000))
    );
    assert!(full(|a| a.is_sorted() && a[0] < a[99]) && full(|a| a.iter().rev().is_sorted() && a[0] > a[99]));
    assert!(full(|a| a[0] != a[1] && a[2..] == a[..4998]));
}

#[test]
fn a_suite_of_trees_has_a_path_and_a_star_and_one_of_cases_has_a_huge_one_and_many_small() {
    let degree = |test: &String| {
        crate::input::table::histogram(numbers(test)[1..].iter().map(|&end| end.into()))
            .iter()
            .map(|it| it.1)
            .max()
    };
    let trees = suite("n\nrepeat n - 1:\n  u v\n\n1 <= n <= 3000\n1 <= u, v <= n\ntree(u, v)\n");
    let degrees =
        BTreeSet::from_iter(trees.iter().filter(|test| test.starts_with("3000\n")).filter_map(degree));
    assert!([2, 3, 2999].iter().all(|degree| degrees.contains(degree)), "{degrees:?}");
    let cases =
        suite("t\nrepeat t:\n  n\n  a[n]\n\n1 <= t <= 500\n1 <= n <= 4000\nsum(n) <= 4000\n1 <= a <= 9\n");
    assert!(
        cases.iter().any(|test| test.starts_with("1\n4000\n"))
            && cases.iter().any(|test| test.starts_with("500\n"))
    );
    assert!(cases.iter().map(|test| numbers(test)).any(|test| test[0] > 1 && test[1] > 2500));
}

#[test]
fn tests_for_the_reference_keep_its_rules_and_others_go_beyond() {
    let sizes = Vec::from_iter(
        suite("n\na[n]\n\n1 <= n <= 900\n1 <= a <= 9\nref: n <= 6\n").iter().map(|test| numbers(test)[0]),
    );
    assert!(
        sizes.iter().filter(|&&n| n <= 6).count() * 4 > sizes.len() * 3
            && sizes.contains(&6)
            && sizes.contains(&900)
    );
}

#[test]
fn any_test_is_reduced_by_legal_steps_to_about_the_tiniest() {
    for (text, spec) in all() {
        let maker = TestMaker::new(spec.clone()).unwrap();
        let tiniest = maker.make(1, 0, None).unwrap().input.len();
        for index in 100..103 {
            let test = String::from_utf8(maker.make(2, index, Some(12)).unwrap().input).unwrap();
            let result = reduced(&spec, &test, |_| true);
            assert!(
                result.len() <= test.len()
                    && (result.len() <= 3 * tiniest || text.contains("bipartite") || text.contains("(x, y)")),
                "{result} for\n{text}"
            );
        }
    }
}

#[test]
fn two_hundred_thousand_values_are_cut_down_to_the_one_at_fault() {
    let mut rng = Rng::new(0, 0);
    let values = Vec::from_iter(
        (0..200_000).map(|at| if at == 133_333 { 7 } else { 1000 + rng.below(1 << 29) }.to_string()),
    );
    let spec = spec("n\na[n]\n\n1 <= n <= 2*10^5\n1 <= a <= 10^9\n");
    assert_eq!(
        reduced(&spec, &format!("200000\n{}\n", values.join(" ")), |test| test
            .split_whitespace()
            .skip(1)
            .any(|a| a == "7")),
        "1\n7\n"
    );
}

fn damaged(test: &[u8], rng: &mut Rng) -> Vec<u8> {
    let (mut test, at) = (test.to_vec(), rng.below(test.len()));
    let (other, digit) = ([rng.pick(&test)], [b'0' + rng.below(4) as u8]);
    test.splice(
        at..=at,
        rng.pick(&[&b""[..], b"-", b" ", b"\n", &other, &other, &digit, &digit, &digit]).iter().copied(),
    );
    test
}

#[test]
fn damaged_specs_and_tests_break_no_invariant() {
    let mut rng = Rng::new(0, 0);
    for (text, spec) in all() {
        let test = TestMaker::new(spec).unwrap().make(3, 70, Some(4)).unwrap().input;
        for _ in 0..4 {
            invariants::check_spec(&damaged(&[text.as_bytes(), b"===\n", &test].concat(), &mut rng));
        }
    }
}

/// One rule for each function that `specs.txt` lacks, on tests where it holds only at times.
const OTHER_RULES: [&str; 21] = [
    "min(a) < max(b)",
    "gcd(a) = 1",
    "first(a) <= last(b)",
    "different(a) = 2",
    "turns(a) <= 1",
    "copies(a) <= 2",
    "reverse_sorted(a)",
    "decreasing(a, b)",
    "forest(a, b)",
    "reaches_all(a, b)",
    "mutual(a, b)",
    "max_degree(a, b) <= 2",
    "odd_degrees(a, b) = 0",
    "path(a, b, 1, 4)",
    "bends_one_way(a, b)",
    "no_three_in_line(a, b)",
    "subset(c, a) or substring(c, b)",
    "sum_of_some(c, a)",
    "distinct_rows(g) and descends(g > 1)",
    "mentioned(a if a > 2, b)",
    "a - prev(a) <= steps(n, 1, 0, 3, 2) or square(a)",
];

#[test]
fn a_graph_with_no_promise_gets_long_paths_too() {
    let spec = Spec::parse(b"n m\nrepeat m:\n  u v\n\n1 <= n, m <= 2000\n1 <= u, v <= n\n").unwrap();
    let maker = TestMaker::new(spec.into()).unwrap();
    let longest_path = |index| {
        let test = String::from_utf8(maker.make(1, index, None).unwrap().input).unwrap();
        let edges = Vec::from_iter(test.lines().skip(1).map(|line| line.split_once(' ').unwrap()));
        let paths = edges.chunk_by(|a, b| a.1 == b.0 && b.0 != b.1);
        paths
            .map(|path| std::collections::HashSet::<_>::from_iter(path.iter().map(|edge| edge.0)).len())
            .max()
    };
    assert!((0..maker.suite_len()).filter_map(longest_path).max() >= Some(1999));
}

#[test]
fn the_exported_validator_agrees_on_every_function() {
    if !crate::testing::has("python3") {
        return;
    }
    let base = "n\nrepeat n:\n  a b\nc[2]\nrepeat 2:\n  g[2]\n\n1 <= n <= 5\n1 <= a, b, c, g <= 4\n";
    let others = OTHER_RULES.map(|rule| (spec(base), spec(&format!("{base}{rule}"))));
    let (mut rng, mut used) = (Rng::new(0, 0), BTreeSet::new());
    // One process takes all the tests of a spec, each with a fresh table.
    let driver = "import sys\nsource, *tests = sys.stdin.read().split('\\0')\ncode = compile(source, 'v', 'exec')\nfor test in tests:\n    \
                  own = {'__name__': 'v'}\n    exec(code, own)\n    print(int(own['objection'](test) is None), end='')";
    for (source, spec) in all().map(|(_, spec)| (spec.clone(), spec)).chain(others) {
        used.extend(spec.calls().map(|call| call.function.name));
        let makers = [source, spec.clone()].map(|spec| TestMaker::new(spec).unwrap());
        let made = Vec::from_iter(
            (0..30).map(|index| makers[index % 2].make(4, 44 + index as u64, Some(5)).unwrap().input),
        );
        let tests = Vec::from_iter(
            made.iter().flat_map(|test| [test.clone(), damaged(test, &mut rng), damaged(test, &mut rng)]),
        );
        let mut python = Command::new("python3")
            .args(["-c", driver])
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        python
            .stdin
            .take()
            .unwrap()
            .write_all(&[spec.python_validator().into_bytes(), tests.join(&0)].join(&0))
            .unwrap();
        let verdicts = python.wait_with_output().unwrap().stdout;
        assert!(
            verdicts.len() == tests.len() && verdicts.contains(&b'0') && verdicts.contains(&b'1'),
            "{:?}",
            spec.lines()
        );
        for (test, verdict) in tests.iter().zip(verdicts) {
            assert_eq!(
                spec.validate(test).is_ok(),
                verdict == b'1',
                "{} for {:?}",
                test.escape_ascii(),
                spec.lines()
            );
        }
    }
    assert_eq!(
        Vec::from_iter(functions::all().map(|function| function.name).filter(|name| !used.contains(name))),
        [""; 0]
    );
}

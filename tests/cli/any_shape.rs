//! Shrinking for problems that come as a generator and a reference, whose shape has to be learnt.

use std::fs;

use crate::support::{CommandOutput, TestDir, repo};

fn fixture(name: &str) -> String {
    fs::read_to_string(repo(&format!("tests/cli/any_shape/{name}.c"))).unwrap()
}

fn stress(problem: &str, more: &[&str]) -> CommandOutput {
    let dir = TestDir::new();
    for (file, role) in [("gen.c", "GENERATOR"), ("ref.c", "REFERENCE"), ("sol.c", "FAULTY")] {
        dir.write(file, format!("#define ROLE {role}\n{}{}", fixture("common"), fixture(problem)));
    }
    dir.write("strict.c", fixture("fixed_validator"));
    dir.run(&[&["stress", "sol.c", "--gen", "gen.c", "--ref", "ref.c", "--seed", "1"], more].concat())
        .exits(1)
}

/// The reported test, which must have the given standing.
#[track_caller]
fn shrunk(problem: &str, more: &[&str], validity: &str) -> String {
    let failure = stress(problem, &[more, &["--json"]].concat()).entry()["failure"].take();
    assert_eq!(failure["validity"], validity, "{failure}");
    failure["input"].as_str().unwrap().to_owned()
}

fn rows(test: &str) -> Vec<Vec<u32>> {
    test.lines().map(|line| line.split(' ').map(|token| token.parse().unwrap()).collect()).collect()
}

#[test]
fn a_sorted_array_shrinks_to_the_five_equal_values_that_show_the_fault() {
    let rows = rows(&shrunk("sorted", &[], "inferred"));
    assert_eq!(rows, [vec![5], vec![rows[1][0].clamp(1, 9); 5]]);
}

#[test]
fn a_tree_shrinks_to_a_star_and_is_still_a_tree() {
    let rows = rows(&shrunk("tree", &[], "inferred"));
    assert_eq!(rows[0], [7]);
    assert_eq!(rows.len(), 7);
    assert!(
        rows[1..].iter().zip(2..).all(|(edge, child)| (1..child).contains(&edge[0]) && edge[1..] == [child])
    );
}

#[test]
fn several_maps_shrink_to_one_of_two_squares_that_keeps_its_start() {
    assert_eq!(shrunk("grids", &[], "inferred"), "1\n2 1\nS\n#\n");
}

#[test]
fn a_count_that_never_varies_is_lowered_only_with_a_validator() {
    let rows = rows(&shrunk("fixed", &[], "inferred"));
    assert_eq!((&rows[0], rows[1].len()), (&vec![60], 60));
    assert_eq!(shrunk("fixed", &["--validator", "strict.c"], "checked"), "3\n7 7 7\n");
}

#[test]
fn a_shape_that_is_not_understood_gives_the_smallest_generated_failure() {
    assert!(shrunk("semicolons", &[], "generated").starts_with("6\n"));
    let ran = stress("semicolons", &[]);
    assert!((ran.stdout + &ran.stderr).contains("not understood"));
}

#[test]
fn verbose_tells_the_shape_in_words() {
    let ran = stress("tree", &["--verbose"]);
    let said = ran.stdout + &ran.stderr;
    assert!(said.contains("repeat n - 1 as i:") && said.contains("tree(a, b, 1..n)"), "{said}");
}

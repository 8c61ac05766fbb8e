//! What users see, whole. `SNAPSHOTS=overwrite cargo test snapshots` takes a change; `[..]` stands for any text.

use crate::doubling::{with_generator, with_one_test};
use crate::fixtures::wrong_worm;
use crate::support::{TestDir, repo};

#[track_caller]
fn assert_shows(name: &str, text: String) {
    let expected = snapbox::Data::read_from(repo(&format!("tests/snapshots/{name}.txt")).as_ref(), None);
    snapbox::Assert::new().action_env("SNAPSHOTS").normalize_paths(false).eq(text, expected);
}

#[test]
fn the_help() {
    let dir = TestDir::new();
    assert_shows("help", dir.run(&["--help"]).stdout);
    assert_shows("help-judge", dir.run(&["judge", "--help"]).stdout);
    assert_shows("help-stress", dir.run(&["stress", "--help"]).stdout);
}

#[test]
fn a_wrong_answer_on_a_built_in_problem() {
    let dir = TestDir::new();
    dir.write("sol.c", std::fs::read(wrong_worm("tail_leaves_late")).unwrap());
    assert_shows("worm", dir.run(&["judge", "worm", "sol.c"]).stdout);
}

#[test]
fn a_wrong_answer_from_three_files() {
    assert_shows("stress", with_generator().run(&["stress", "wrong.c", "--seed", "1"]).stdout);
}

#[test]
fn a_class() {
    let dir = with_one_test();
    dir.write("class/ann.c", dir.read("right.c")).write("class/notes.txt", "").write("t/1.out", "17\n");
    dir.write("class/bo.c", dir.read("wrong.c")).write("class/cy.c", dir.read("wrong.c") + "\n");
    assert_shows("class", dir.run(&["judge", "t", "class", "--csv", "class.csv"]).stdout);
    assert_shows("class-csv", dir.read("class.csv"));
}

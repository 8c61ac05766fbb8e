//! What the checker says of routes.

use crate::builtin::abbott::claim::{Claim, read_claims};
use crate::builtin::abbott::signs::Intersection;
use crate::builtin::abbott::{self, Abbott};
use crate::error::{Error, HelperError, Result, Role};
use crate::problem::InputFormat;
use crate::text::{Judgement, Mode};

/// Maze A has two routes of 4 intersections and one of 6. Maze B has none.
const INPUT: &str =
    "A\n1 1 E 2 3\n1 2 EFR *\n1 3 ERF *\n1 4 ER *\n2 4 SR *\n2 2 SL *\n0\nB\n1 1 E 1 1\n0\nEND\n";
const FIRST: &str = "(1,1) (1,2) (1,3) (2,3)";
const SECOND: &str = "(1,1) (1,2) (2,2) (2,3)";

fn output(route: &str) -> String {
    format!("A\n  {route}\nB\n  No Solution Possible\n")
}

fn judge(answer: &str, output: &str, mode: Mode) -> Result<Judgement> {
    Abbott.check(INPUT.as_bytes(), answer.as_bytes(), output.as_bytes(), &mode.into())
}

fn verdict(text: &str, mode: Mode) -> String {
    match judge(&output(FIRST), text, mode).unwrap() {
        Judgement::Right => "AC".into(),
        Judgement::RightOtherwise => "AC otherwise".into(),
        Judgement::Misspaced(mismatch) => format!("PE {}", mismatch.message),
        Judgement::Wrong(mismatch) => format!("WA {}", mismatch.message),
        scored => panic!("{scored:?}"),
    }
}

#[test]
fn any_shortest_route_is_right_except_in_exact_mode() {
    assert_eq!(verdict(&output(SECOND), Mode::Lines), "AC otherwise");
    assert_eq!(verdict(&output(SECOND).replace('\n', " \r\n"), Mode::Lines), "AC otherwise");
    assert_eq!(verdict(&output(SECOND).replace('\n', " "), Mode::Tokens), "AC otherwise");
    assert_eq!(
        verdict(&output(SECOND), Mode::Exact),
        "WA line 2 differs, although every route is a shortest one"
    );
}

#[test]
fn a_right_route_in_other_spacing_is_misspaced() {
    for mode in [Mode::Lines, Mode::Tokens, Mode::Exact] {
        for route in [FIRST.replace(',', ", "), FIRST.replace(' ', "")] {
            assert_eq!(verdict(&output(&route), mode), "PE line 2 differs only in spacing");
        }
    }
    assert_eq!(verdict(&output(SECOND).replace("  ", ""), Mode::Lines), "PE line 2 differs only in spacing");
    assert_eq!(
        verdict(&output(&SECOND.replace(' ', "\n  ")), Mode::Lines),
        "PE line 2 differs only in line breaks"
    );
}

#[test]
fn a_rejection_says_why() {
    for (route, reason) in [
        ("(1,1) (1,2) (2,2) (2,1)", "step 3 leaves (2,2) by a right turn, but its sign for S allows only L"),
        ("(1,1) (1,2) (1,1)", "step 2 leaves (1,2) by turning back, but its sign for E allows only F or R"),
        ("(1,1) (1,2) (2,2) (2,3) (2,4)", "step 4 leaves (2,3) straight on, but it has no sign for E"),
        ("(1,1) (1,2) (2,3)", "step 2 goes from (1,2) to (2,3), which are not neighbours"),
        ("(1,1) (2,1) (2,2) (2,3)", "step 1 leaves the entrance heading S, but must head E"),
        ("(1,2) (1,3) (2,3)", "the route starts at (1,2), but the entrance is (1,1)"),
        ("(1,1) (1,2) (1,3)", "the route ends at (1,3), but the goal is (2,3)"),
        ("(1,1) (1,2) (1,3) (1,4) (2,4) (2,3)", "a legal route of 6 intersections, but 4 will do"),
        ("No Solution Possible", "a route exists, of 4 intersections"),
        ("(1,1) (1,2) (0,2)", "expected an intersection from (1,1) to (9,9), found `(0,2)`"),
        ("(1,1) (1,2) (1,3) (2,3) ok", "expected an intersection from (1,1) to (9,9), found `ok`"),
        ("(1.1) (1.2)", "expected a route or `No Solution Possible`, found `(1.1) (1.2)`"),
    ] {
        assert_eq!(verdict(&output(route), Mode::Lines), format!("WA maze `A`: {reason}"));
    }
}

#[test]
fn a_rejection_names_its_maze_and_line() {
    let right = output(SECOND);
    for (text, message, line, instance) in [
        (String::new(), "there is no output", 1, Some(0)),
        (right.replace('B', "BB"), "maze `B`: expected its name, found `BB`", 3, Some(1)),
        (format!("A\n  {FIRST}\n"), "maze `B`: expected its name, found the end of the output", 3, Some(1)),
        (
            right.replace("No Solution Possible", "(1,1)"),
            "maze `B`: the route has no step, but the first step is always taken; no route exists",
            4,
            Some(1),
        ),
        (right.clone() + "END\n", "expected the end of the output after the last maze, found `END`", 5, None),
    ] {
        let Judgement::Wrong(found) = judge(&output(FIRST), &text, Mode::Lines).unwrap() else {
            panic!("{text}")
        };
        assert_eq!((&*found.message, found.line, found.instance), (message, Some(line), instance));
    }
}

#[test]
fn a_users_reference_may_break_ties_otherwise_but_may_not_be_wrong() {
    assert_eq!(judge(&output(SECOND), &output(FIRST), Mode::Lines).unwrap(), Judgement::RightOtherwise);
    assert_eq!(
        judge(&output(FIRST).replace("  ", ""), &output(FIRST), Mode::Lines).unwrap(),
        Judgement::Right
    );
    let error = judge(&output("No Solution Possible"), &output(FIRST), Mode::Lines).unwrap_err();
    assert!(matches!(error, Error::Helper(HelperError { role: Role::Reference, .. })));
}

#[test]
fn a_saved_answer_keeps_its_own_routes_but_must_be_right() {
    let tidy = |saved: String| Abbott.tidy_answer(INPUT.as_bytes(), saved.as_bytes());
    assert_eq!(tidy(output(SECOND).replace("  ", "\n")).unwrap().bytes, output(SECOND).as_bytes());
    assert_eq!(
        tidy(output("No Solution Possible")).unwrap_err().to_string(),
        "it is not a right answer: maze `A`: a route exists, of 4 intersections"
    );
    assert!(tidy(format!("Z\n  No Solution Possible\n{}", output(FIRST))).is_err());
}

#[test]
fn claims_are_read_on_past_a_part_that_is_unreadable() {
    let mazes = abbott::parse(INPUT).unwrap();
    let start = vec![Intersection::new(1, 1).unwrap()];
    let claims = |text: &str| read_claims(&mazes, text.as_bytes());
    assert_eq!(claims(&output("(1,1) (1,10) (1,3)\ndebug")), [Claim::Route(start), Claim::NoSolution]);
    assert_eq!(claims("?\n"), [Claim::Unreadable, Claim::Unreadable]);
}

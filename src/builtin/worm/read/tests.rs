//! Where the lenient reader of games draws its lines.

use crate::builtin::common::Builtin;
use crate::builtin::worm::Worm;
use crate::problem::InputFormat;
use crate::text::Mode;

fn tidy(saved: &str) -> String {
    match Worm.tidy(saved.as_bytes()) {
        Ok(tidied) => String::from_utf8(tidied.bytes).unwrap(),
        Err(error) => error.to_string(),
    }
}

#[test]
fn letters_may_stand_anywhere_as_long_as_they_match_the_count() {
    for saved in
        ["3 NEN\n0", "3NEN", "3\nN E\tN\n0", "3\nN\ne\nN\n0", "003\nNEN 0", "Input:\n(1)\n3\nNEN\n00"]
    {
        assert_eq!(tidy(saved), "3\nNEN\n0\n", "{saved:?}");
    }
}

#[test]
fn a_count_that_differs_is_an_error_with_both_numbers() {
    for (saved, error) in [
        ("3\nNE\n1\nN\n0\n", "line 2, column 1: the count is 3, but the game has 2 letters"),
        ("3\nNE\nNE\n0\n", "line 2, column 1: the count is 3, but the game has 4 letters"),
        ("3\nN\nSample Output\n", "line 2, column 1: the count is 3, but the game has 1 letter"),
        ("1 N E\n0\n", "line 1, column 3: the count is 1, but the game has 2 letters"),
        ("2\n3\nNEN\n0\n", "line 2, column 1: the count is 2, but the game has 0 letters"),
    ] {
        assert_eq!(tidy(saved), error);
    }
}

#[test]
fn a_damaged_game_is_never_taken_for_a_title_or_a_terminator() {
    for (saved, line) in [
        ("NEN\n1\nN\n0\n", 1),
        ("l3\nNEN\n1\nN\n0\n", 2),
        ("-3\nNEN\n0\n", 2),
        ("3.0\nNEN\n0\n", 1),
        ("1\nN\n0x3\nNEN\n", 3),
        ("1\nN\nCase 2\n1\nN\n0\n", 3),
        ("1\nN\nE\n0\n", 3),
        ("Title\n0\n", 1),
        ("Title alone\n", 1),
        ("99999999999999999999999\nN\n0\n", 1),
    ] {
        assert_eq!(Worm.tidy(saved.as_bytes()).unwrap_err().line(), line, "{saved:?}");
    }
}

#[test]
fn games_outside_the_statement_are_played_with_a_warning() {
    let lap = "NNNNNWWWWWWSSSSSEEEEEE";
    let input = format!("1\nW\n3\nNN\nS\n{}\n{}\n", 22 * 5 + 6, "E".repeat(6) + &lap.repeat(5));
    let mut output = Vec::new();
    let remarks = Worm.solve(&mut input.as_bytes(), &mut output).unwrap();
    let expected = "The worm ran into itself on move 1.\nThe worm ran into itself on move 3.\n\
                    The worm successfully made all 116 moves.\n";
    assert_eq!(String::from_utf8(output).unwrap(), expected);
    assert_eq!(
        remarks.warnings,
        [
            "line 2 and 1 more place: a reversal (`W`); the worm runs into itself on that move",
            "line 6: a game of more than 99 moves (`116`); played like any other",
            "line 8: no closing `0`; the input ends here",
        ]
    );
}

#[test]
fn a_mismatch_names_its_game() {
    let input = b"1\nN\n2\nNN\n3\nNNN\n0\n";
    let answer = String::from_utf8(Worm.answer(input).unwrap()).unwrap();
    let instance = |output: &str, mode: Mode| {
        let judgement = Worm.check(input, answer.as_bytes(), output.as_bytes(), &mode.into()).unwrap();
        judgement.mismatch().unwrap().instance
    };
    assert_eq!(instance(&answer.replace("2 moves.", "2"), Mode::Lines), Some(1));
    assert_eq!(instance(&answer.replace('\n', " ").replace('3', "4"), Mode::Tokens), Some(2));
    assert_eq!(instance(answer.lines().next().unwrap(), Mode::Lines), Some(1));
    assert_eq!(instance(&answer.repeat(2), Mode::Lines), None);
}

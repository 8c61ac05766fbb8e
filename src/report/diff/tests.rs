//! What the diff shows, as a user without colour sees it.

use crate::record::Verdict;
use crate::record::diff::{Diff, Rejected};
use crate::text::{Judgement, Mode, compare};

fn wrong<'a>(expected: &'a str, actual: &'a str, line: Option<usize>) -> Rejected<'a> {
    Rejected { expected, actual, line, verdict: Verdict::Wa }
}

fn render_plain(expected: &str, actual: &str, line: Option<usize>) -> String {
    super::render_plain(&Diff::new(wrong(expected, actual, line)))
}

/// The rows without their indentation, so that a test can list them.
fn rows(rejected: Rejected) -> Vec<String> {
    super::render_plain(&Diff::new(rejected)).lines().map(|row| row.trim_start().to_owned()).collect()
}

#[track_caller]
fn shows(expected: &str, actual: &str, line: Option<usize>, wanted: &[&str]) {
    assert_eq!(rows(wrong(expected, actual, line)), wanted);
}

fn numbers(range: std::ops::RangeInclusive<u32>, separator: &str) -> String {
    range.map(|number| number.to_string()).collect::<Vec<_>>().join(separator) + "\n"
}

#[test]
fn differing_words_are_marked_without_colour() {
    let (expected, actual) =
        ("The worm ran off the board on move 9.\n", "The worm ran into itself on move 9.\n");
    let plain = "\
expected 1 │ The worm ran off the board on move 9.
           │              ^^^^^^^^^^^^^
actual   1 │ The worm ran into itself on move 9.
           │              ^^^^^^^^^^^
";
    assert_eq!(render_plain(expected, actual, None), plain);
    let styled = super::render(&Diff::new(wrong(expected, actual, None)));
    assert!(styled.contains('\x1b'));
    assert_eq!(anstream::adapter::strip_str(&styled).to_string(), plain);
}

#[test]
fn what_is_left_out_is_counted() {
    let expected = numbers(1..=2000, "\n");
    let rows = [
        "┊ 1,497 earlier lines not shown",
        "1498 │ 1498",
        "1499 │ 1499",
        "expected 1500 │ 1500",
        "│ ^^^^",
        "actual   1500 │ x",
        "│ ^",
        "1501 │ 1501",
        "┊ 499 more lines not shown",
    ];
    shows(&expected, &expected.replace("1500", "x"), None, &rows);
}

#[test]
fn lines_before_the_given_one_are_not_shown_as_faults() {
    let rows = ["1 │ 0.3333", "expected 2 │ 5", "│ ^", "actual   2 │ 6", "│ ^"];
    shows("0.33333333\n5\n", "0.3333\n6\n", Some(2), &rows);
}

#[test]
fn a_number_that_is_all_but_right_is_not_marked_beside_one_that_is_wrong() {
    let rows = ["expected 1 │ 0.333333 2.5", "│          ^^^", "actual   1 │ 0.333334 2.7", "│          ^^^"];
    shows("0.333333 2.5\n", "0.333334 2.7\n", Some(1), &rows);
}

#[test]
fn a_later_line_that_is_all_but_right_is_not_shown_as_a_fault() {
    let wanted = ["expected 1 │ 2.5", "│ ^^^", "actual   1 │ 2.7", "│ ^^^", "2 │ 0.333334"];
    shows("2.5\n0.333333\n", "2.7\n0.333334\n", Some(1), &wanted);
}

#[test]
fn another_shortest_route_is_not_marked_when_only_its_spacing_is_wrong() {
    let (expected, actual) = ("  (1,1) (1,2)\n  (2,2)\n", " (1,1) (2,1)\r\n  (3,3)\r\n");
    let wanted = ["expected 1 │ ··(1,1) (1,2)", "│ ^^", "actual   1 │ ·(1,1) (2,1)", "│ ^", "2 │   (3,3)"];
    assert_eq!(rows(Rejected { expected, actual, line: Some(1), verdict: Verdict::Pe }), wanted);
}

#[test]
fn the_diff_opens_at_the_line_that_the_comparison_names() {
    const PIECES: [&str; 5] = ["a", "b", " ", "\n", "\r\n"];
    let texts =
        (0..5_usize.pow(4)).map(|code| [1, 5, 25, 125].map(|digit| PIECES[code / digit % 5]).concat());
    for actual in &texts.collect::<Vec<_>>() {
        for expected in ["a b\n", "a\nb\n", "a\n\nb\n", " a\nb a\n"] {
            for mode in [Mode::Lines, Mode::Tokens, Mode::Exact] {
                let (line, verdict) = match compare(expected.as_bytes(), actual.as_bytes(), &mode.into()) {
                    Judgement::Wrong(mismatch) => (mismatch.line, Verdict::Wa),
                    Judgement::Misspaced(mismatch) => (mismatch.line, Verdict::Pe),
                    _ => continue,
                };
                let rows = rows(Rejected { expected, actual, line, verdict });
                let first = rows.iter().find_map(|row| row.strip_prefix("actual   ")?[..1].parse().ok());
                let is_missing = first.is_none() && rows.iter().any(|row| row.starts_with("expected"));
                // An empty line that both texts have there is passed over.
                let is_shared = |text: &str| text.lines().nth(line.unwrap() - 1).map(str::trim) == Some("");
                let passed_over = first > line && is_shared(expected) && is_shared(actual);
                assert!(
                    first == line || is_missing || passed_over,
                    "{expected:?} {actual:?} {mode:?} {line:?} {rows:#?}"
                );
            }
        }
    }
}

#[test]
fn words_are_matched_across_different_line_breaks() {
    let rows = ["1 │ 1", "2 │ 2", "expected 1 │ 1 2 3 4", "│     ^", "actual   3 │ 7", "│ ^"];
    shows("1 2 3 4\n", "1\n2\n7\n", Some(3), &rows);
    let rest = "┊ 1 more line of the answer not shown";
    shows(
        "1\n2\n3\n4\n",
        "1 2 7 4\n",
        Some(1),
        &["expected 3 │ 3", "│ ^", "actual   1 │ 1 2 7 4", "│     ^", rest],
    );
}

#[test]
fn invisible_differences_are_made_visible() {
    for (actual, shown, carets) in [
        ("a b  \n", "a b··", "   ^^"),
        ("a\tb\n", r"a\tb", " ^^"),
        ("a b\r\n", r"a b\r", "   ^^"),
        ("a b\0\n", r"a b\x00", "  ^^^^^"),
        ("a\u{a0}b\n", r"a\u{a0}b", "^^^^^^^^"),
        ("\u{feff}a b\n", r"\u{feff}a b", "^^^^^^^^^"),
        ("a \x1b[2Jb\n", r"a \x1b[2Jb", "  ^^^^^^^^"),
        (" a b\n", "·a b", "^"),
    ] {
        let text = render_plain("a b\n", actual, Some(1));
        assert!(text.ends_with(&format!("actual   1 │ {shown}\n           │ {carets}\n")), "{text}");
    }
}

#[test]
fn line_ends_are_not_marked_when_a_word_is_the_fault() {
    shows(
        "a\nb\nc\n",
        "a\r\nx\r\nc\r\n",
        None,
        &["1 │ a", "expected 2 │ b", "│ ^", "actual   2 │ x", "│ ^", "3 │ c"],
    );
}

#[test]
fn a_missing_final_newline_is_named() {
    shows("a\n", "a", None, &["expected 1 │ a", "actual   1 │ a", "┊ the output lacks the final newline"]);
}

#[test]
fn empty_short_and_overlong_outputs_are_said_plainly() {
    shows("a\n", "", Some(1), &["expected 1 │ a", "┊ the output is empty"]);
    shows(
        "a\nb\nc\n",
        "a\n",
        Some(2),
        &["1 │ a", "expected 2 │ b", "expected 3 │ c", "┊ the output ends 2 lines early"],
    );
    shows("a\n", "a\n\n", None, &["1 │ a", "actual   2 │ (empty line)", "┊ the output has 1 line too many"]);
}

#[test]
fn an_extra_line_does_not_make_every_later_one_differ() {
    shows("a\nb\n", "debug\na\nb\n", Some(1), &["actual   1 │ debug", "2 │ a", "┊ 1 more line not shown"]);
}

#[test]
fn the_word_at_which_two_routes_part_is_marked_in_both() {
    shows(
        "a b c d e\n",
        "a d x\n",
        None,
        &["expected 1 │ a b c d e", "│   ^^^^^^^", "actual   1 │ a d x", "│   ^^^"],
    );
    shows("a b c d\n", "a c d\n", None, &["expected 1 │ a b c d", "│   ^", "actual   1 │ a c d"]);
}

#[test]
fn a_long_line_is_cut_around_the_difference() {
    let expected = numbers(1..=100_000, " ");
    let text = render_plain(&expected, &expected.replace(" 77777 ", " 7777 "), None);
    assert!(text.contains("77776 77777 77778") && text.contains("77776 7777 77778"), "{text}");
    assert!(text.contains("line 1 is long, and is shown from column 455,531"), "{text}");
    assert!(text.lines().all(|row| row.chars().count() <= 76), "{text}");
}

#[test]
fn two_lines_are_cut_alike_though_only_one_is_too_long() {
    let text = render_plain(&numbers(10..=29, " "), &numbers(10..=40, " "), None);
    assert!(text.starts_with("expected 1 │ …23 24 25 26 27 28 29\nactual   1 │ …23 24"), "{text}");
}

#[test]
fn a_route_where_there_is_none_is_set_against_the_answer_though_its_bad_step_comes_later() {
    let (expected, actual) =
        ("A\n  No Solution\nB\n  (1,1)\n", "A\n  (1,1) (1,2) (1,3)\n  (9,9)\nB\n  (1,1)\n");
    let text = render_plain(expected, actual, Some(3));
    assert!(text.contains("expected 2 │   No Solution") && text.contains("actual   3 │   (9,9)"), "{text}");
}

#[test]
fn only_the_differing_letters_of_a_long_word_are_marked() {
    let word = |middle| format!("{0}{middle}{0}\n", "ab".repeat(500));
    let text = render_plain(&word('x'), &word('y'), None);
    assert_eq!(text.matches('^').count(), 2, "{text}");
    assert!(text.contains("abyab"), "{text}");
}

#[test]
fn marks_stand_under_wide_characters() {
    shows(
        "迷宫 a\n",
        "迷宫 b\n",
        None,
        &["expected 1 │ 迷宫 a", "│      ^", "actual   1 │ 迷宫 b", "│      ^"],
    );
}

#[test]
fn a_fault_past_the_end_of_both_texts_is_not_pinned_on_another_line() {
    shows("a\n", "b\n", Some(900), &["┊ the fault lies beyond the part of the output that was kept"]);
}

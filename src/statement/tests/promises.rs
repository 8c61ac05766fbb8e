//! One sentence, and the rule that it gives.

use super::{Statement, drafted};

#[track_caller]
fn assert_rules(input: &str, test: &str, cases: &[(&str, &str)]) {
    let plain = drafted(&format!("# Input\n{input}"), &[test]);
    for (sentence, rule) in cases {
        let draft = drafted(&format!("# Input\n{input} {sentence}"), &[test]);
        assert!(draft.contains(rule) && !plain.contains(rule), "{sentence} gives {draft}");
    }
}

#[test]
fn of_numbers() {
    let cases = [
        ("It holds that 2 <= b <= a - 2, gcd(a, b) = 1.", "gcd(a, b) = 1"),
        ("It is guaranteed that a and b are coprime.", "gcd(a, b) = 1"),
        (r"Also $a \equiv 1 \pmod{b - 1}$.", "(a - 1) % (b - 1) = 0"),
        ("It is guaranteed that a+b is at most 16.", "a+b <= 16"),
        ("It is guaranteed that either a = 7 or b = 7.", "a = 7 or b = 7"),
        ("It is guaranteed that a and b are not equal.", "a != b"),
        ("It holds that ２＜＝a，b＜＝５０.", "2 <= a, b <= 50"),
    ];
    assert_rules("The line has integers a and b (1 <= a, b <= 99).", "7 4\n", &cases);
}

#[test]
fn of_a_list() {
    let input =
        "The first line has an integer n (1 <= n <= 9). The next has 2n integers a_i (1 <= a_i <= n).";
    let cases = [
        ("Each value appears exactly twice.", "copies(a) = 2"),
        ("It is guaranteed that a_i = 1 for at least one i.", "count(a = 1) >= 1"),
        ("Each colour between 1 and n occurs at least once.", "different(a) = n"),
        ("The sum of the values is always less than 50.", "sum(a) <= 50 - 1"),
    ];
    assert_rules(input, "2\n1 2 2 1\n", &cases);
}

#[test]
fn of_strings() {
    let input = "The first line has a string s. The second line has a string t. Both have lowercase letters.";
    let cases = [
        ("It is guaranteed that the strings are different.", "s != t"),
        ("The lengths of the strings are equal.", "len(s) = len(t)"),
        ("Lengths of both are not bigger than 700.", "len(t) <= 700"),
        ("No two adjacent letters of s are equal.", "chars(s) != prev(chars(s))"),
        (r#"It is guaranteed that the letter "g" is in the string t."#, r#"count(chars(t) = "g") >= 1"#),
    ];
    assert_rules(input, "aba\ngag\n", &cases);
}

#[test]
fn of_graphs() {
    let input = "The first line has integers n and m (2 <= n, m <= 9). Each of the next m lines has integers u and v \
        (1 <= u, v <= n). Each of the next m lines has integers x and y (1 <= x, y <= n).";
    let cases = [
        ("Both graphs are trees.", "tree(x, y)"),
        ("The graph doesn't have loops or multi-edges.", "simple(u, v)"),
        (
            "No road joins a town to itself, and it is guaranteed that it is possible to get from 1 to n.",
            "joined(u",
        ),
        ("It is guaranteed that you can walk from any town to any other.", "connected(u, v)"),
    ];
    assert_rules(input, "3 2\n1 2\n2 3\n1 3\n3 2\n", &cases);
}

#[test]
fn what_a_sentence_allows_is_not_forbidden_with_the_rest() {
    let statement = "No road joins a town to itself, but there can be multiple roads between two towns.\n\
        # Input\nThe first line has integers n and m (2 <= n, m <= 9). \
        Each of the next m lines has integers u and v (1 <= u, v <= n).";
    assert!(drafted(statement, &["3 2\n1 2\n2 3\n"]).ends_with("1 <= u, v <= n / u != v"));
}

#[test]
fn each_kind_of_query_keeps_its_own_bound() {
    let statement = "# Input\nThe first line has integers n, m and q (1 <= n, m, q <= 9). The next q lines are:\n\
        * 1 p (1 <= p <= n)\n* 2 p (1 <= p <= m)\n";
    let draft = drafted(statement, &["3 4 2\n1 2\n2 1\n"]);
    assert!(draft.ends_with("max(m, n) / 1 <= p <= n if kind = 1 / 1 <= p <= m if kind = 2"), "{draft}");
}

#[test]
fn words_on_the_form_of_the_input_are_no_promise() {
    let statement = "# Input\nThe line has an integer n (1 <= n <= 9). Each test has exactly one line. \
        Assume that the pens are numbered from 1 to n. It is possible to show that an answer always exists.";
    assert_eq!(Statement::read(statement).draft(&[b"3\n"]).unwrap().unexpressed, [""; 0]);
}

#[test]
fn a_noun_tells_which_list_is_meant() {
    let input = "The first line has an integer n (1 <= n <= 9). The second line has n *real* numbers a_i \
        (1 <= a_i <= 9), the position of each kite. The third line has n integers v_i (1 <= v_i <= 9), its speed.";
    assert_rules(
        input,
        "2\n1 2\n3 4\n",
        &[("It is guaranteed that the positions are unique.", "distinct(a)")],
    );
    assert!(drafted(&format!("# Input\n{input}"), &["2\n1 2\n3 4\n"]).contains("decimals(a)"));
}

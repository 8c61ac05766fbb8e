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
        ("It is guaranteed that a - b is odd.", "(a - b) % 2 = 1"),
        ("The fraction is irreducible.", "gcd(a, b) = 1"),
        ("It is guaranteed that a / b is an irreducible fraction.", "gcd(a, b) = 1"),
        ("Note that a + b is equal to or less than 50.", "a + b <= 50"),
        ("At least one of a != 2 and b != 2 holds.", "a != 2 or b != 2"),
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
        ("The sum of a_i for all 1 <= i <= n does not exceed 40-n.", "sum(a) <= 40-n"),
        ("It is guaranteed that the sum of all the numbers is equal to 6.", "sum(a) = 6"),
        ("It is guaranteed that the sum of a_i is even.", "sum(a) % 2 = 0"),
        ("The sum of all a_i is divisible by n.", "sum(a) % (n) = 0"),
        ("The sum of a_i is at least 3 and does not exceed 30.", "sum(a) >= 3 / sum(a) <= 30"),
        ("It is guaranteed that the first element is equal to 1.", "first(a) = 1"),
        ("Each value occurs in the list at most n times.", "copies(a) <= n"),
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
        ("The lengths of s and t are both 3.", "len(s) = 3 / len(t) = 3"),
        (r#"s_1 and s_{|s|} are "a"."#, r#"s[1] = "a" / s[len(s)] = "a""#),
        ("It is guaranteed that s is a palindrome.", "palindrome(s)"),
        (r#"The letter "b" occurs in s no more than once."#, r#"count(chars(s) = "b") <= 1"#),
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
        ("The graph is guaranteed to be connected.", "connected(u, v)"),
        ("The graph is undirected. It has no cycles.", "forest(u, v)"),
        ("Each unordered pair of towns is listed at most once.", "simple(u, v)"),
        ("It is guaranteed that there is a way from every town to the capital.", "connected(u, v)"),
        ("It is guaranteed that you can walk from any town to any other.", "connected(u, v)"),
    ];
    assert_rules(input, "3 2\n1 2\n2 3\n1 3\n3 2\n", &cases);
}

#[test]
fn of_a_matrix_as_a_whole() {
    let input = "The first line has integers n and m (1 <= n * m <= 90). Each of the next n lines has m integers \
        a_{i,j} (1 <= a_{i,j} <= 99).";
    let cases = [
        ("Every number from 1 to nm occurs exactly once.", "permutation(a) per n"),
        ("All a_{i,j} are distinct.", "distinct(a) per n"),
        ("At least one a_ij equals 3.", "count(a = 3) >= 1 per n"),
    ];
    assert_rules(input, "2 2\n3 1\n2 4\n", &cases);
    let draft = drafted(&format!("# Input\n{input}"), &["2 2\n3 1\n2 4\n"]);
    assert!(draft.ends_with("1 <= n * m <= 90 / 1 <= a <= 99 / 1 <= n / 1 <= m"), "{draft}");
}

#[test]
fn of_rows() {
    let input = "The first line has an integer n (1 <= n <= 9). Each of the next n lines has integers x_i and d_i \
        (0 <= x_i, d_i <= 99).";
    let cases = [
        ("No two frogs are in the same position.", "distinct(x)"),
        ("It is guaranteed that x_i and d_i are odd.", "x % 2 = 1 / d % 2 = 1"),
        ("It is guaranteed that x_i divides d_i.", "d % x = 0"),
        ("It is guaranteed that x_i and d_i are distinct.", "x != d"),
        ("All distances are different.", "distinct(d)"),
        ("No two distinct segments have common points.", "disjoint(x, d)"),
        ("x_i and d_i (1 <= i <= n) are all multiples of 3.", "x % 3 = 0 / d % 3 = 0"),
        ("It is guaranteed that no point is at the origin.", "x != 0 or d != 0"),
    ];
    assert_rules(input, "2\n3 9\n15 45\n", &cases);
}

/// A rule that the statement does not give keeps tests from being made, and so may pass a wrong program.
#[test]
fn words_about_something_else_give_no_rule() {
    let list = "The first line has an integer n (1 <= n <= 9).";
    let cases = [
        ("", "The next has n integers a_i, the sum of money in purse i (1 <= a_i <= 90).", "2\n1 2\n", "sum"),
        ("", "The next has n integers a_i. Their total length does not exceed 900.", "2\n1 2\n", "900"),
        (
            "A tree is a connected graph without cycles.",
            "Each of the next n lines has a query, two integers u and v (1 <= u, v <= n).",
            "3\n1 2\n2 3\n1 3\n",
            "(u, v)",
        ),
        (
            "",
            "Each of the next n lines has integers u_i and v_i, for an arrow from u_i to v_i.",
            "2\n1 2\n2 2\n",
            "u <= v",
        ),
        (
            "One can travel from any town to any other.",
            "Then comes a line with an integer q (1 <= q <= 9). The next q lines have integers u and v (1 <= u, v <= n).",
            "2\n1\n1 2\n",
            "connected",
        ),
        (
            "",
            "The next line has n integers a_i (1 <= a_i <= 9). The first list and the wanted list will be different.",
            "2\n1 2\n",
            "distinct",
        ),
        (
            "",
            "The next line has n integers a_i (1 <= a_i <= 9). It is guaranteed that p is non-decreasing at all times.",
            "2\n1 2\n",
            "sorted",
        ),
        (
            "",
            r#"The second line has a string s. The third line has a string t. "b" occurs in t at most once."#,
            "2\nab\nab\n",
            "chars(s)",
        ),
    ];
    for (story, input, test, rule) in cases {
        let draft = drafted(&format!("{story}\n# Input\n{list} {input}"), &[test]);
        assert!(!draft.contains(rule), "{input} gives {draft}");
    }
}

#[test]
fn what_the_zeros_and_ones_of_a_list_stand_for() {
    let input = "The first line has an integer n (1 <= n <= 9). The next line has n integers a_1, ..., a_n. If a_i equals zero, \
        house i is empty. If a_i equals one, it is a shop.";
    let cases = [
        ("It is guaranteed that at least one house is a shop.", "a in {0, 1} / count(a = 1) >= 1"),
        ("It is guaranteed that at least one house is empty.", "count(a = 0) >= 1"),
    ];
    assert_rules(input, "3\n0 1 1\n", &cases);
}

#[test]
fn of_a_grid() {
    let input = "The first line has integers n and k (2 <= n, k <= 9). Each of the next 2 lines has a string of n \
        lowercase letters.";
    let cases = [
        ("Additional constraint on the input: cells (1, 1) and (2, n) are safe.", r#"text[2][n] = "a""#),
        ("It is guaranteed that there are only the first k lowercase letters.", "chars(text) < 97 + k"),
    ];
    assert_rules(input, "3 2\nabb\nbba\n", &cases);
}

#[test]
fn a_word_stands_for_the_character_in_its_own_clause() {
    let input = "The first line has an integer n (1 <= n <= 9). The second line has a string s of length n.";
    let story =
        r##"s_i is "#" if the tile at that place of the row is black, and s_i is "." if it is white."##;
    let statement =
        format!("{story}\n# Input\n{input} It is guaranteed that there is at least one black tile.");
    let draft = drafted(&statement, &["2\n#.\n"]);
    assert!(draft.ends_with(r##"count(chars(s) = "#") >= 1"##), "{draft}");
}

#[test]
fn a_second_promise_in_a_sentence_is_listed() {
    let statement = "# Input\nThe line has an integer n (1 <= n <= 9). It is guaranteed that n is odd and that it is lucky.";
    let draft = Statement::read(statement).draft(&[b"7\n"]).unwrap();
    assert!(draft.text.contains("n % 2 = 1"), "{}", draft.text);
    assert_eq!(draft.unexpressed, ["It is guaranteed that it is lucky."]);
}

#[test]
fn the_limits_of_some_tests_are_not_the_problems() {
    for limits in [
        "The limits for 20 points are:\n* 1 <= n <= 3\n\nThe limits for 100 points are:\n* 1 <= n <= 50\n",
        "Here 1 <= n <= 50. For hacks, n <= 3 must hold.",
    ] {
        let draft = drafted(&format!("# Input\nThe line has an integer n.\n\n{limits}"), &["2\n"]);
        assert!(draft.ends_with("n <= 50") && !draft.contains("<= 3"), "{draft}");
    }
}

#[test]
fn the_total_length_of_the_rows() {
    let input = "The first line has an integer n (1 <= n <= 9). Each of the next n lines has an integer k \
        (1 <= k <= 9) and k integers a_1, ..., a_k (1 <= a_i <= 9).";
    assert_rules(
        input,
        "2\n1 5\n2 3 4\n",
        &[("The total length of the lists is at most 20.", "sum(k) <= 20")],
    );
}

#[test]
fn a_total_bounds_the_count_that_has_no_bound() {
    let input = "The first line has an integer n. Each of the next n lines has a word of lowercase letters.";
    assert_rules(input, "2\nab\nc\n", &[("The total length of the words is at most 900.", "n <= 900")]);
}

#[test]
fn the_parents_are_the_list_that_is_called_so() {
    let statement = "# Input\nThe first line has an integer n (2 <= n <= 9). The second line has n-1 integers c_i \
        (1 <= c_i <= n), the colours. The third line has n-1 integers p_2, ..., p_n (1 <= p_i <= n), the parents. \
        It is guaranteed that they define a correct tree.";
    let draft = drafted(statement, &["3\n1 1\n1 2\n"]);
    assert!(draft.ends_with("1 <= p <= n / tree(index(p) + 1, p)"), "{draft}");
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
        That line is one with exactly n integers. The pens don't have to be distinct. Assume that the pens are numbered from 1 to n. It is possible to show that an answer always exists.";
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

#[test]
fn of_queries() {
    let input = r#"The first line has an integer q (1 <= q <= 9). Each of the next q lines has a query:
- "1 x y" adds a point (1 <= x, y <= 9).
- "2 x y" removes a point.
- "3" asks for their number.

"#;
    let cases = [
        ("There is at least one action of the third type.", "count(kind = 3) >= 1"),
        ("There is at least one second-type query.", "count(kind = 2) >= 1"),
        ("There are at most 5 queries of the first type.", "count(kind = 1) <= 5"),
        ("It is guaranteed that the first query is of type 1.", "first(kind) = 1"),
        ("It is guaranteed that a removed point exists.", "present(x * 10^10 + y if kind = 2"),
    ];
    assert_rules(input, "3\n1 4 5\n2 4 5\n3\n", &cases);
}

#[test]
fn of_the_cells_of_a_maze() {
    let input = r##"The first line has integers n and m (3 <= n, m <= 9). Each of the next n lines has m characters: \
        "#" is a wall, "." is a free cell, and "R" marks a sleeping rat."##;
    let cases = [
        ("It is guaranteed that the border cells are walls.", r##"chars(text) = "#" if index(text) = 1 or"##),
        ("It is guaranteed that the free cells are connected.", r#"regions(chars(text) = ".") <= 1"#),
        ("It is guaranteed that there is at least one cell with rats.", r#"count(chars(text) = "R") >= 1"#),
        ("You can assume that the maze has at least one free cell.", r#"count(chars(text) = ".") >= 1"#),
    ];
    assert_rules(input, "3 4\n####\n#.R#\n####\n", &cases);
}

#[test]
fn of_things_that_stand_once() {
    let cases = [
        ("They are four distinct integers x_1, y_1, x_2 and y_2.", "x1 != y1 / x1 != x2"),
        ("It is guaranteed that all the numbers are different.", "x2 != y2"),
        ("The starting location and the ending location will be different.", "x1 != x2 or y1 != y2"),
        ("It is guaranteed that the integer y_2 is composite.", "not prime(y2)"),
    ];
    assert_rules("The line has integers x_1, y_1, x_2, y_2 (1 <= x_i, y_i <= 9).", "1 2 3 4\n", &cases);
}

#[test]
fn of_rows_whatever_the_formula_ranges_over() {
    let input = "The first line has an integer n (1 <= n <= 9). Each of the next n lines has integers l_i, r_i \
        (1 <= l_i, r_i <= 99).";
    let cases = [
        ("It is guaranteed that l_{i+1} = r_i + 1 for all 1 <= i <= n-1.", "l = prev(r) + 1"),
        ("For all 1 <= i < j <= n, (l_i, r_i) != (l_j, r_j) holds.", "distinct(l, r)"),
        ("There is no pair of indices such that l_i = l_j.", "distinct(l)"),
        ("It is guaranteed that l_i doesn't exceed r_i.", "l <= r"),
        ("It is guaranteed that all r_i-s are different.", "distinct(r)"),
    ];
    assert_rules(input, "2\n1 4\n5 9\n", &cases);
}

#[test]
fn alphabets_that_are_narrower_or_wider_than_the_samples_show() {
    let cases = [
        ("It has the first 3 Latin letters.", "ab", "s in [abc]"),
        ("It has only digits 1, 2, ..., 9.", "12", "s in [1-9]"),
        ("It is a binary number of n digits.", "10", "s in [01]"),
        ("It has only digits and question marks.", "1?", "s in [0-9?]"),
    ];
    for (sentence, string, rule) in cases {
        let input =
            "The first line has an integer n (1 <= n <= 9). The next line has a string s of length n.";
        let draft = drafted(&format!("# Input\n{input} {sentence}"), &[&format!("2\n{string}\n")]);
        assert!(draft.contains(rule), "{sentence} gives {draft}");
    }
}

/// Each of these would hide the faults that show only on such a test.
#[test]
fn a_draft_allows_what_the_statement_does() {
    let pairs = "The first line has integers n and m (2 <= n, m <= 9). Each of the next m lines has integers u_i, v_i \
        (1 <= u_i, v_i <= n).";
    let matrix = "The first line has an integer n (2 <= n <= 9). Each of the next n lines has n integers a_{i,j} \
        (0 <= a_{i,j} <= 9). It is guaranteed that a_{i,i} = 0.";
    let list = "The first line has an integer n (1 <= n <= 9). The next has n integers a_i (1 <= a_i <= 9).";
    let cases = [
        (
            format!("The graph is directed.\n# Input\n{pairs} It has no self-loops or multiple edges."),
            "3 2\n1 2\n2 3\n",
            "2 2\n1 2\n2 1\n",
        ),
        (
            format!("# Input\n{pairs} A query is about the places u <= i <= v."),
            "3 2\n1 2\n2 3\n",
            "3 2\n1 1\n1 1\n",
        ),
        (format!("# Input\n{matrix}"), "2\n0 1\n2 0\n", "2\n0 0\n0 0\n"),
        (
            format!("# Input\n{list} The last line has integers p and w (1 <= p <= n, |w| <= 99)."),
            "2\n1 2\n1 5\n",
            "2\n1 2\n2 0\n",
        ),
        (
            format!("# Input\n{list} The last line has integers r and c (1 <= r <= n, 1 <= c <= a_r + 1)."),
            "2\n1 2\n1 1\n",
            "2\n1 9\n2 10\n",
        ),
        (
            "# Input\nEach case is a line with integers n and m (1 <= n, m <= 9). The input is terminated by n = m = 0.".into(),
            "2 2\n0 0\n",
            "1 2\n0 0\n",
        ),
        (
            "# Input\nThe first line has an integer q (1 <= q <= 9). Each of the next q lines has integers t_i, v_i \
             (1 <= t_i <= 2). If t_i = 1, it adds 2^{v_i} (0 <= v_i <= 29). If t_i = 2, it asks for v_i (0 <= v_i <= 999).".into(),
            "2\n1 3\n2 8\n",
            "1\n2 999\n",
        ),
        (
            "# Input\nThe first line has an integer n (2 <= n <= 9). The next line has n-1 integers p_2, ..., p_n \
             (1 <= p_i <= n), where p_i is the parent of i. They form a tree.".into(),
            "3\n1 1\n",
            "3\n1 2\n",
        ),
        (
            format!("# Input\n{list} The sum of the maximum values of a_i does not exceed 9."),
            "2\n1 2\n",
            "2\n9 9\n",
        ),
    ];
    for (statement, sample, legal) in cases {
        let draft = Statement::read(&statement).draft(&[sample.as_bytes()]).unwrap();
        let spec = crate::input::Spec::parse(draft.text.as_bytes()).unwrap();
        assert!(spec.validate(legal.as_bytes()).is_ok(), "{}", draft.text);
    }
}

#[test]
fn what_is_listed_as_not_expressed() {
    let list = "The first line has an integer n (1 <= n <= 9). The next has n integers a_i (1 <= a_i <= 9).";
    let cases: [(&str, &[&str]); 6] = [
        ("It is guaranteed that no pile is too low. In other words, a_i >= 2.", &[]),
        ("It is guaranteed that all a_i are distinct. That is, no two piles look alike.", &[]),
        ("It is guaranteed that such a split exists for any possible input.", &[]),
        ("Note that there is no bound on the sum of the values.", &[]),
        (
            "It is guaranteed that all a_i are distinct and the piles can be split evenly.",
            &["It is guaranteed that the piles can be split evenly."],
        ),
        ("The nearest pile is determined uniquely.", &["The nearest pile is determined uniquely."]),
    ];
    for (sentences, listed) in cases {
        let draft = Statement::read(&format!("# Input\n{list} {sentences}")).draft(&[b"2\n2 3\n"]).unwrap();
        assert_eq!(draft.unexpressed, listed, "{}", draft.text);
    }
}

#[test]
fn what_the_answer_of_the_reference_shows_of_a_promise() {
    use crate::statement::{is_broken_by, may_excuse};
    let (exists, small) =
        ("It is guaranteed that a route exists.", "It is guaranteed that the answer does not exceed 10^9.");
    assert!(is_broken_by(exists, "4\n-1\n") && is_broken_by(exists, "\n") && !is_broken_by(exists, "4\n"));
    assert!(
        is_broken_by(small, "1000000001\n")
            && !is_broken_by(small, "1000000000\n")
            && !is_broken_by(small, "-1\n")
    );
    assert!(is_broken_by("The answer fits in a 32-bit integer.", "2147483648\n"));
    assert!(may_excuse(exists, true) && !may_excuse(small, true));
    assert!(may_excuse(
        "It is guaranteed that the roads never cross and the answer does not exceed 10^9.",
        true
    ));
}

#[test]
fn a_draft_forbids_what_the_statement_does() {
    let cases = [
        (
            r#"The line has a square: a letter from "a" to "h", and then a digit from "1" to "8"."#,
            "e4\n",
            ("h8\n", "8h\n"),
        ),
        (
            r#"The line has a word, a card. Its first symbol is "9", "T" or "J", and the second one is "S" or "H"."#,
            "TS\n",
            ("9H\n", "ST\n"),
        ),
        (
            r#"The line has a string s of lowercase letters "a", "b" and question marks "?"."#,
            "a?\n",
            ("bb\n", "bc\n"),
        ),
        (
            "The first line has an integer k (1 <= k <= 9). Each of the next k lines has integers x_i and y_i \
             (1 <= x_i, y_i <= 99). It is guaranteed that the 2k numbers x_1, y_1, ..., x_k, y_k are all distinct.",
            "1\n1 2\n",
            ("2\n1 2\n3 4\n", "2\n1 2\n3 1\n"),
        ),
        (
            "The line has integers x_1, y_1, x_2, y_2, x_3, y_3 (0 <= x_i, y_i <= 9). It is guaranteed that the 3 points \
             form a non-degenerate triangle.",
            "0 0 0 1 1 0\n",
            ("0 0 0 2 2 0\n", "0 0 1 1 2 2\n"),
        ),
        (r#"The line has a string C, which is a lowercase letter that is not "z"."#, "a\n", ("y\n", "z\n")),
        (
            "The first line has integers x_1, y_1, x_2, y_2 and n (1 <= x_i, y_i, n <= 9). Each of the next n lines has \
             integers u_i, v_i (1 <= u_i, v_i <= 9). It is guaranteed that all the points are distinct.",
            "1 1 2 2 1\n3 3\n",
            ("1 1 1 2 1\n2 1\n", "1 1 1 2 1\n1 2\n"),
        ),
        (
            "The first line has an integer n (1 <= n <= 9). Each of the next n lines has integers l_i and r_i \
             (0 <= l_i, r_i <= n), the left child and the right child of i. It is guaranteed that this is a binary tree.",
            "3\n2 3\n0 0\n0 0\n",
            ("3\n0 3\n0 0\n2 0\n", "3\n2 0\n0 0\n2 0\n"),
        ),
        (
            "The input has several datasets, until the end of the file. Each is a line with an integer d (1 <= d <= 9). \
             The number of datasets is less than or equal to 2.",
            "1\n2\n",
            ("9\n", "1\n1\n1\n"),
        ),
    ];
    for (input, sample, (legal, illegal)) in cases {
        let draft = Statement::read(&format!("# Input\n{input}")).draft(&[sample.as_bytes()]).unwrap();
        let spec = crate::input::Spec::parse(draft.text.as_bytes()).unwrap();
        let is_accepted = |test: &str| spec.validate(test.as_bytes()).is_ok();
        assert!(is_accepted(legal) && !is_accepted(illegal), "{}", draft.text);
    }
}

//! Input sections whose words could lead to another layout than theirs.

use super::{Statement, drafted};

#[track_caller]
fn assert_layout(input: &str, test: &str, layout: &str) {
    let draft = drafted(&format!("# Input\n{input}"), &[test]);
    assert!(draft.starts_with(&format!("{layout} / ")), "{draft}");
}

#[test]
fn several_lines_for_each_thing_within_a_case() {
    assert_layout(
        "The first line has the number of test cases t (1 <= t <= 9). The first line of each has an integer n \
         (1 <= n <= 9). Each shelf starts with a line that has an integer k (1 <= k <= 9). The next line has \
         k integers a_1, ..., a_k (1 <= a_i <= 9). The last line has an integer z (1 <= z <= 9).",
        "2\n2\n1\n5\n3\n4 4 4\n7\n3\n2\n6 6\n1\n8\n1\n9\n2\n",
        "t / repeat t: /   n /   repeat n: /     k /     a[k] /   z",
    );
}

#[test]
fn a_name_that_is_referred_to_early_stands_where_it_is_listed() {
    assert_layout(
        "The floor is given by m tiles. The first line has integers n and m (1 <= n, m <= 9). \
         Each of the next m lines has an integer x (1 <= x <= 9).",
        "2 2\n1\n2\n",
        "n m / repeat m: /   x",
    );
}

#[test]
fn the_stated_number_of_values_decides_which_names_are_on_the_line() {
    assert_layout(
        "The first line has an integer n (1 <= n <= 9). Each of the next n lines has three integers: the place \
         x_i, y_i of a well and its depth d_i (1 <= d_i <= 9).",
        "1\n-1 0 2\n",
        "n / repeat n: /   x y d",
    );
    assert_layout(
        "The first line has two integers n, k (1 <= n <= 9, 0 <= k < s), where letter s is the number of doors.",
        "2 1\n",
        "n k",
    );
}

#[test]
fn a_fixed_number_of_lines_that_are_alike() {
    assert_layout(
        "The input has two lines. Each line has integers x_i and r_i (1 <= x_i, r_i <= 9).",
        "1 2\n3 4\n",
        "repeat 2: /   x r",
    );
}

#[test]
fn two_indices_make_a_matrix() {
    assert_layout(
        "The first line has integers n and m (1 <= n, m <= 9). The next n lines have the heights \
         h_{i,j} (1 <= h_{i,j} <= 9).",
        "1 2\n3 4\n",
        "n m / repeat n: /   h[m]",
    );
}

#[test]
fn queries_that_are_told_apart_in_words() {
    assert_layout(
        "The first line has an integer q (1 <= q <= 9). The next q lines have the queries. A query of the first \
         type has two integers v and c (1 <= v, c <= 9). A query of the second type has an integer v.",
        "3\n1 2 3\n2 2\n1 1 1\n",
        "q / repeat q: /   one of as kind: /     1 v c /     2 v",
    );
}

#[test]
fn numbers_that_are_called_letters_are_still_numbers() {
    let input = "# Input\nThe first line has an integer n (1 <= n <= 9). The second line has n integers \
        s_1, ..., s_n (1 <= s_i <= 500), the letters of the string s.";
    assert_eq!(drafted(input, &["2\n1 2\n"]), "n / s[n] / 1 <= n <= 9 / 1 <= s <= 500");
}

#[test]
fn the_words_tell_which_of_two_equal_numbers_counts_the_queries() {
    assert_layout(
        "The first line has integers n and k (1 <= n, k <= 9). Each of the next k lines has a query:\n\
         * 1 r (1 <= r <= n)\n* 2 c x (1 <= c, x <= n)",
        "2 2\n1 1\n2 2 1\n",
        "n k / repeat k: /   one of as kind: /     1 r /     2 c x",
    );
}

#[test]
fn kinds_of_query_in_other_words() {
    for words in [
        "If t = 1, then integers l and r follow. Otherwise there is an integer x.",
        "If the first number is equal to 1, the other numbers are l, r. If the first number is 2, it has an integer x.",
        "A query looks like 1 l r (1 <= l <= r <= 9). Another looks like 2 x (1 <= x <= 9).",
    ] {
        assert_layout(
            &format!(
                "The first line has an integer q (1 <= q <= 9). The next q lines have the queries. {words}"
            ),
            "3\n1 2 3\n2 2\n1 1 1\n",
            "q / repeat q: /   one of as kind: /     1 l r /     2 x",
        );
    }
}

#[test]
fn a_line_whose_sentence_ends_in_a_promise() {
    assert_layout(
        "The first line contains an integer n (2 <= n <= 8), and it is guaranteed that n is even. \
         The second line contains a binary string s of length n.",
        "2\n10\n",
        "n / s / s in [01] / len(s) = n / 2 <= n <= 8",
    );
}

#[test]
fn indices_that_are_part_of_a_name() {
    assert_layout(
        "The first line has integers n and v_{max} (1 <= n, v_{max} <= 9). Each of the next n lines has integers \
         x_{i,1} and x_{i,2} (1 <= x_{i,1} <= x_{i,2} <= 9).",
        "1 4\n2 3\n",
        "n vmax / repeat n: /   x1 x2 / 1 <= n, vmax <= 9",
    );
    assert_layout(
        "The first line has an integer n (1 <= n <= 9). The second line has integers c_{1,1}, ..., c_{1,n} \
         (1 <= c_{1,i} <= 5). The third line has integers c_{2,1}, ..., c_{2,n} (1 <= c_{2,i} <= 7).",
        "2\n1 2\n3 4\n",
        "n / c1[n] / c2[n] / 1 <= n <= 9 / 1 <= c1 <= 5",
    );
}

#[test]
fn what_a_line_only_refers_to_is_not_on_it() {
    assert_layout(
        "The first line has integers n and m (1 <= n, m <= 9), the size of the list and the length of the string s. \
         The second line has n integers a_i (1 <= a_i <= m).",
        "2 3\n1 3\n",
        "n m / a[n]",
    );
    assert_layout(
        "The first line has an integer n (2 <= n <= 9). The second line has integers p and q (0 <= p, q <= 9), \
         between which two lines must meet. The next n lines have integers k and b (0 <= k, b <= 9).",
        "2\n1 2\n3 4\n5 6\n",
        "n / p q / repeat n: /   k b",
    );
}

#[test]
fn a_block_whose_names_are_explained_one_by_one() {
    let input = "# Input\nThere are several datasets, each in this format:\n\nn k\nw_1 ... w_n\n\n\
        n is the number of crates. You can assume that the number of crates is between 1 and 8. k is the load. \
        It is between 2 and 30. w_i is a weight, which is between 1 and 99. \
        The number of datasets does not exceed 50. The input ends with a line of two zeros.";
    let draft = super::Statement::read(input).draft(&[b"2 5\n3 4\n0 0\n"]).unwrap();
    assert_eq!(draft.unexpressed, [""; 0]);
    super::assert_has(&draft.text, &["n <= 8 ", "k <= 30 ", "w <= 99 ", "index(n) <= 50 "]);
}

#[test]
fn one_thing_on_each_line() {
    assert_layout(
        "The first line has an integer n (1 <= n <= 9). Then follow three lines with the integers a, b and c \
         (1 <= a, b, c <= 9).",
        "1\n2\n3\n4\n",
        "n / a / b / c",
    );
    assert_layout(
        "The first line has integers n and m (1 <= n, m <= 9). Next follow n strings to store. \
         Next follow m strings to look up.",
        "2 1\nab\nb\nc\n",
        "n m / repeat n: /   text / repeat m: /   text_2",
    );
}

#[test]
fn numbers_with_a_zero_in_front() {
    assert_layout(
        "The line has integers h and m (00 <= h <= 23, 00 <= m <= 59).",
        "07 05\n",
        "h m / digits(h) = 2 / digits(m) = 2 / 0 <= h <= 23",
    );
    let real = drafted("# Input\nThe line has a real number p (0.01 <= p <= 0.99).", &["0.25\n"]);
    assert!(real.ends_with("0.01 <= p <= 0.99"), "{real}");
}

#[test]
fn digits_that_are_strings() {
    let cases = [
        ("a number x of up to 10^6 digits. It may have leading zeros.", "x / x in [0-9] / len(x) <= 10^6"),
        ("a string x of length at most 5 and of digits from 1 to 9.", "x / x in [1-9] / len(x) <= 5"),
        ("a string x (1 <= |x| <= 9) that has only lucky digits.", "x / x in [47] / 1 <= |x| <= 9"),
    ];
    for (words, draft) in cases {
        assert_eq!(drafted(&format!("# Input\nThe line contains {words}"), &["47\n"]), draft);
    }
}

#[test]
fn lists_within_a_row() {
    let count = "The first line has an integer n (2 <= n <= 9).";
    let cases = [
        (
            "The i-th of the next n-1 lines has n-i integers d_{i,j} (1 <= d_{i,j} <= 9).",
            "4\n1 2 3\n4 5\n6\n",
            "repeat n-1 as row_number: /   d[n - row_number]",
        ),
        (
            "Each of the next n lines has an integer k_i (0 <= k_i <= 9). Then k_i integers t_ij (1 <= t_ij <= 9) follow.",
            "3\n0\n2 7 7\n1 5\n",
            "repeat n: /   k t[k]",
        ),
        (
            "Each of the next n lines has an integer k_i (1 <= k_i <= 9), followed by k_i integers.",
            "2\n2 7 7\n1 5\n",
            "repeat n: /   k value[k]",
        ),
        (
            "The next line has n pairs of integers x_i, y_i (1 <= x_i <= 9, 10 <= y_i <= 99).",
            "3\n1 10 2 20 3 30\n",
            "(x y)[n]",
        ),
        (
            "The next two lines have n integers each: arrays d_1 and d_2 (0 <= d_{i,j} <= 9).",
            "3\n1 2 3\n4 5 6\n",
            "d1[n] / d2[n]",
        ),
        (
            "Each of the next n lines has integers x_{i1}, y_{i1}, x_{i2}, y_{i2} (1 <= x_{i1} <= x_{i2} <= 9).",
            "2\n1 2 3 4\n1 1 1 1\n",
            "repeat n: /   x1 y1 x2 y2",
        ),
    ];
    for (rest, test, layout) in cases {
        assert_layout(&format!("{count} {rest}"), test, &format!("n / {layout}"));
    }
}

#[test]
fn a_block_with_lists_that_alternate_or_go_on() {
    assert_layout("The input is:\n\nk\nv_1 c_1 v_2 c_2 ... v_k c_k\n", "3\n1 10 2 20 3 30\n", "k / (v c)[k]");
    assert_layout("The input is:\n\nk x_1 x_2 ... x_k y\n", "3 1 1 1 9\n", "k x[k] y");
}

#[test]
fn a_block_with_long_names_and_notes() {
    assert_layout(
        "The input is:\n\nn (the number of rows)\nspeed_1 time\n\nHere speed_1 and time are integers.",
        "4\n5 6\n",
        "n / speed1 time",
    );
}

#[test]
fn a_number_keeps_its_name_where_the_words_pass_over_a_token_or_a_line() {
    assert_layout(
        "The first line has a word start, and its partner stands on the second. The last line has an integer k (0 <= k <= 9).",
        "ab\ncd\n2\n",
        "text / text_2 / k",
    );
    assert_layout(
        "The first line has an integer n (1 <= n <= 9). Each of the next n lines has a sign and an integer d_i (1 <= d_i <= 9).",
        "2\n+ 5\n- 3\n",
        "n / repeat n: /   text d",
    );
    assert_layout(
        "The first line has an integer m (1 <= m <= 9). The next three lines show the weights. Each of the next m lines \
         has an integer v_i (1 <= v_i <= 9).",
        "2\n0\n1\n0\n4\n5\n",
        "m / repeat 3: /   value / repeat m: /   v",
    );
}

#[test]
fn the_samples_show_the_kinds_of_query() {
    let count = "The first line has an integer n (1 <= n <= 9). The next n lines have the events.";
    let cases = [
        (
            r#"An event is the word "add" followed by x (1 <= x <= 9), or the word "undo"."#,
            "3\nadd 1\nundo\nadd 2\n",
            r#""add" x /     "undo""#,
        ),
        (
            "Each starts with its type t (1 <= t <= 3). An integer s (1 <= s <= 300) follows in the first and the last.",
            "4\n1 100\n2\n3 70\n2\n",
            "1 s /     2 /     3 s",
        ),
        ("An event has the form H y or V x (1 <= x, y <= 9).", "2\nH 2\nV 3\n", r#""H" y /     "V" x"#),
    ];
    for (rest, test, kinds) in cases {
        let layout = format!("n / repeat n: /   one of as kind: /     {kinds}");
        assert_layout(&format!("{count} {rest}"), test, &layout);
    }
}

#[test]
fn a_layout_that_only_the_samples_support_is_said_to_be_so() {
    let statement = "# Input\nThe first line has an integer n (1 <= n <= 9). The next line has integers a_1, ..., a_m (1 <= a_i <= 9).";
    let draft = Statement::read(statement).draft(&[b"2\n1 2 3 4 5 6 7\n"]).unwrap();
    assert_eq!(draft.unexpressed, ["The form of the line `a` was not understood."], "{}", draft.text);
}

mod layouts;
mod olympiads;
mod promises;

use std::time::Duration;

use super::*;

/// The draft without its comments, on one line.
fn drafted(statement: &str, tests: &[&str]) -> String {
    let tests = Vec::from_iter(tests.iter().map(|test| test.as_bytes()));
    let draft = Statement::read(statement).draft(&tests).unwrap_or_else(|it| panic!("{it:#?}"));
    let lines = draft.text.lines().map(|line| line.split("  #").next().unwrap().trim_end());
    Vec::from_iter(lines.filter(|line| !line.is_empty() && !line.starts_with('#'))).join(" / ")
}

#[track_caller]
fn assert_has(draft: &str, parts: &[&str]) {
    for part in parts {
        assert!(draft.contains(part), "no {part:?} in {draft}");
    }
}

#[test]
fn prose_with_bounds_in_brackets() {
    let statement = r"## Input
The first line contains an integer $t$ ($1 \le t \le 10^4$), the number of test cases.

Each test case starts with a line that has an integer $n$ ($2 \le n \le 2 \cdot 10^5$), the length of the array $a$.
The second line contains $n$ distinct integers $a_1, a_2, \ldots, a_n$ ($|a_i| \le 10^9$).
Each of the next $n-1$ lines contains two integers $u$ and $v$ ($1 \le u, v \le n$). These edges form a tree.

It is guaranteed that the sum of $n$ over all test cases does not exceed $2 \cdot 10^5$.
## Output";
    let draft = drafted(statement, &["2\n2\n5 -1\n1 2\n3\n1 2 3\n1 2\n3 2\n"]);
    assert!(draft.starts_with("t / repeat t: /   n /   a[n] /   repeat n-1: /     u v / "), "{draft}");
    assert_has(&draft, &["2 <= n <= 2 * 10^5", "distinct(a)", "tree(u, v)", "sum(n) <= 2 * 10^5"]);
    assert!(!draft.contains("sum(t)"), "{draft}");
}

#[test]
fn a_layout_block_in_html_with_a_second_one_for_each_case() {
    let statement = r"<p>Time Limit: 2 sec / Memory Limit: 1024 MB</p>
<h3>Constraints</h3><ul><li><var>1 \leq T \leq 50</var></li><li><var>1 \leq H, W \leq 30</var></li>
<li><var>S_i</var> is a string of length <var>W</var> consisting of <code>.</code> and <code>#</code>.</li></ul>
<h3>Input</h3><p>The input has this format:</p>
<pre><var>T</var>
<var>\mathrm{case}_1</var>
<var>\vdots</var>
<var>\mathrm{case}_T</var></pre><p>Each case has this format:</p>
<pre><var>H</var> <var>W</var>
<var>S_1</var>
<var>\vdots</var>
<var>S_H</var></pre><h3>Output</h3><p>Print it.</p>
<h3>Sample Input 1</h3><pre>2
1 2
.#
2 3
...
.#.</pre>";
    let draft = drafted(statement, &[]);
    assert!(draft.starts_with("T / repeat T: /   H W /   repeat H: /     S / "), "{draft}");
    assert_has(&draft, &["S in [#.]", "len(S) = W", "1 <= H, W <= 30"]);
    let terms = Statement::read(statement).terms;
    assert_eq!((terms.time_limit, terms.memory_mib), (Some(Duration::from_secs(2)), Some(1024)));
}

#[test]
fn queries_and_a_list_of_constraints() {
    let statement = r#"# Input
The first line has two integers n and q. After this, there are n integers x_1, x_2, ..., x_n.
Then there are q lines. Each is either "1 k u" or "2 a b". There is at least one query of type 2.
# Constraints
- 1 <= n, q <= 1000
- 1 <= x_i, u <= 10^9
- 1 <= k <= n
- 1 <= a <= b <= n
"#;
    let draft = drafted(statement, &["3 2\n4 5 6\n1 2 9\n2 1 3\n"]);
    assert_has(&draft, &["x[n]", "1 k u /     2 a b", "1 <= a <= b <= n", "count(kind = 2) >= 1"]);
}

#[test]
fn text_from_a_browser_has_its_powers_back_and_each_formula_once() {
    let lost = "Input\nThe first line contains n (1 ≤ n ≤ 105).\nThe second line contains n integers a1, a2, ..., an (0 ≤ ai ≤ 109).\nOutput\n";
    let twice = "Input\nThe first line contains nn (1≤n≤1051≤n≤105).\nThe second line contains nn integers a1,a2,…,ana1,a2,…,an (0≤ai≤1090≤ai≤109).\nOutput\n";
    for statement in [lost, twice] {
        assert_eq!(drafted(statement, &["2\n0 7\n"]), "n / a[n] / 1 <= n <= 10^5 / 0 <= a <= 10^9");
    }
}

#[test]
fn cases_up_to_a_closing_line_in_latex() {
    let statement = r"\section*{Input} 
The input has several test cases. Each is a line with two integers $a$ and $b$, $1 \le a < b \le 1\,000\,000$.
The input is terminated by a line with two zeros.
\section*{Output}";
    assert_has(
        &drafted(statement, &["1 5\n2 9\n0 0\n"]),
        &["repeat until \"0 0\": /   a b", "1 <= a < b <= 1000000"],
    );
}

#[test]
fn the_tests_overrule_the_words_and_give_missing_bounds() {
    let statement = "Input\nThe first line has an integer n (1 <= n <= 9). The next line has n distinct integers.\nOutput\n";
    let draft = drafted(statement, &["3\n4 4 8\n"]);
    assert!(!draft.contains("distinct"), "{draft}");
    assert_has(&draft, &["4 <= value", "value <= 8"]);
}

#[test]
fn a_promise_that_is_not_understood_is_listed_and_stays_text() {
    let statement =
        "Input\nOne integer n (1 <= n <= 9).\nIt is guaranteed that an answer \x1b[2J exists.\nOutput\n";
    let draft = Statement::read(statement).draft(&[b"3\n"]).unwrap();
    assert_eq!(draft.unexpressed, [r"It is guaranteed that an answer \x1b[2J exists."]);
    assert!(draft.text.contains("1 <= n <= 9  # 1 <= n <= 9"), "{}", draft.text);
}

#[test]
fn latex_comments_and_the_table_of_subtasks_give_no_rules() {
    let statement = r"\section*{Input}
One line with integers $a$ and $b$.
\section*{Output}
\section*{Constraints and Scoring}
We always have $1 \le a \le 900$ % and $a \le 5$ once
and $b \in \{1, \ldots, 70\}$.

\begin{tabular}{lll}
Group & Points & Constraints \\
1 & 30 & $b \le 8$
\end{tabular}";
    assert_eq!(drafted(statement, &["2 3\n"]), "a b / 1 <= a <= 900 / 1 <= b <= 70");
}

#[test]
fn a_second_promise_in_a_sentence_is_not_hidden_by_the_first() {
    let statement = "Input\nThe first line has n (1 <= n <= 9). The next n lines give the huts in increasing order. \
        Each has an integer x (1 <= x <= 99). No two huts are at the same place, and no hut is in the lake.\nOutput\n";
    let draft = Statement::read(statement).draft(&[b"2\n3\n8\n"]).unwrap();
    assert_has(&draft.text, &["increasing(x)", "distinct(x)"]);
    assert_eq!(draft.unexpressed, ["no hut is in the lake."]);
}

#[test]
fn a_bounded_name_that_the_layout_lacks_is_listed() {
    let statement = "Input\nOne integer n (1 <= n <= 9).\nConstraints\n- 1 <= m <= 70\nOutput\n";
    assert_eq!(Statement::read(statement).draft(&[b"3\n"]).unwrap().unexpressed, ["1 <= m <= 70"]);
}

#[test]
fn what_the_output_section_allows() {
    let terms = |output: &str| Statement::read(&format!("Input\nn\nOutput\n{output}\n")).terms;
    assert_eq!(terms("Its absolute or relative error must not exceed $10^{-6}$.").tolerance, Some(1e-6));
    assert!(terms("You may print the letters in any case.").ignores_case);
    assert_eq!(terms("You can output the answer in any case.").several_answers, None);
    let several = terms("If there is none, print -1. If there are several, print any of them.")
        .several_answers
        .unwrap();
    assert!(several.contradict(b"-1\n", b"1 2\n") && !several.contradict(b"2 1\n", b"1 2\n"));
}

/// An input section, a sample, and what the draft has and lacks.
const PHRASINGS: &[(&str, &str, &[&str], &[&str])] = &[
    (
        "The first and only line has three integers p, s and q (0 <= p, q <= 9, 2 <= s <= 999,999).",
        "1 5 3\n",
        &["p s q / ", "2 <= s <= 999999"],
        &[],
    ),
    (
        "The only line has a string of length n with letters a-z.\nConstraints\n- 2 <= n <= 500",
        "abc\n",
        &["2 <= len(text) <= 500"],
        &[],
    ),
    (
        "S\n\nConstraints\n- S is a string of length between 3 and 50.\n- Each character of S is \"<\" or \">\".\n- The last character of S is \">\".",
        "<<>>\n",
        &["S in [<>]", "len(S) <= 50", "3 <= len(S)", "S[len(S)] = \">\""],
        &[],
    ),
    (
        "The first line has n (1 <= n <= 50). The second line has n integers. The i-th of them is w_i (0 <= w_i <= 7). \
         The third line has n integers c_1, c_2, ..., c_n. Each is 1 if the box is red, and 2 otherwise.",
        "3\n0 7 3\n1 2 2\n",
        &["w[n] / c[n]", "0 <= w <= 7", "c in {1, 2}"],
        &[],
    ),
    (
        "The first line has n and k (1 <= n <= 9, 1 <= k <= 9, nk <= 40). n is a multiple of k. \
         The next line has n integers a_0, a_1, ..., a_{n-1} (0 <= a_i <= 9, a_0 != 0). It holds that a_0 + a_1 + ... + a_{n-1} >= k.",
        "4 2\n1 0 0 3\n",
        &["n * k <= 40", "n % k = 0", "a[1] != 0", "sum(a) >= k"],
        &[],
    ),
    (
        "The first line has n and m (2 <= n <= 9, 1 <= m <= 20). Each of the next m lines has two integers u and v, \
         the cities of a one-way road. No pair appears twice. You may assume that there is a route from the first city to the last.",
        "3 2\n1 2\n2 3\n",
        &["1 <= u", "v <= n", "simple(u, v)", "path(u, v, 1, n)"],
        &["distinct(v)"],
    ),
    (
        "The first line has n (2 <= n <= 9). Each of the next n - 1 lines has two integers u and v (1 <= u, v <= n). \
         They form a tree. The next n - 1 lines give a second one in the same format.",
        "3\n1 2\n2 3\n1 3\n3 2\n",
        &["tree(u, v)", "tree(u_2, v_2)"],
        &[],
    ),
    (
        "The first line has q (1 <= q <= 9). Each of the next q lines starts with an integer t_i (1 <= t_i <= 2). \
         If t_i = 1, it has two integers l and r (1 <= l <= r <= 9). If t_i = 2, it has one integer x (1 <= x <= 5).",
        "2\n1 2 3\n2 4\n",
        &["1 l r /     2 x", "1 <= x <= 5"],
        &[],
    ),
    (
        "The first line has h and w (1 <= h, w <= 9). Each of the next h lines has w characters, \".\" (grass) or \"#\" (rock). \
         It is guaranteed that there is at least one grass cell.",
        "1 2\n#.\n",
        &["count(chars(text) = \".\") >= 1"],
        &[],
    ),
    (
        "The first line has n (1 <= n <= 9). Each of the next n lines has integers r and c (1 <= r, c <= 9). All the shots are different.",
        "2\n1 2\n3 4\n",
        &["distinct(r, c)"],
        &["distinct(r)"],
    ),
    (
        "The first line has t (1 <= t <= 9), the number of test cases. Then 2t lines follow. The first line of a case has \
         x1, y1, x2 and y2 (0 <= x1, y1, x2, y2 <= 9). The second line has k (1 <= k <= 9). The two points do not coincide.",
        "2\n1 2 1 3\n4\n0 0 5 5\n1\n",
        &["repeat t: /   x1 y1 x2 y2 /   k / ", "x1 != x2 or y1 != y2"],
        &[],
    ),
    (
        "The first line has n (1 <= n <= 9). Each of the next n lines has a letter and two integers a_i and b_i \
         (0 <= a_i < b_i <= 50). It is guaranteed that b_i < a_{i+1}.",
        "2\nX 1 2\nY 4 9\n",
        &["text a b", "disjoint(a, b)", "increasing(a)"],
        &[],
    ),
    (
        "T\nA B\n...\nA B\n\nConstraints\n- 1 <= T <= 9\n- 0 <= A, B <= 99",
        "2\n1 2\n3 4\n",
        &["repeat T: /   A B / 1"],
        &[],
    ),
    (
        "One line has positive integers n <= 50 and m <= 9. The next line has n integers a_1, ..., a_n (a_i = ±1).",
        "2 1\n1 -1\n",
        &["1 <= n", "a in {-1, 1}"],
        &[],
    ),
    (
        "The first line has k and d (2 <= k <= 9, 9 <= d <= 99). The second line has k integers x_1, x_2, ..., x_k \
         (0 = x_1 < x_2 < ... < x_k = d). It is guaranteed that x_i + 1 < x_{i+1}.",
        "3 9\n0 4 9\n",
        &["0 = first(x)", "d = last(x)", "prev(x) + 1 < x"],
        &[],
    ),
    (
        "The first line has t (1 <= t <= 9), the number of test cases. Each has a line with n (1 <= n <= 9). \
         Each of the next n - 1 lines has u and v (1 <= u, v <= n). Any two towns are joined by exactly one path. \
         An empty line separates the cases.",
        "2\n1\n\n3\n1 2\n3 1\n",
        &["repeat n - 1: /     u v /   if case < t: /     blank", "tree(u, v)"],
        &[],
    ),
    (
        "The first line has q (1 <= q <= 9). Each of the next q lines is a query:\n\n* \"1 x\": push x (1 <= x <= 9).\n\
         * \"2\": pop a number.\n* \"3\": print the top.\n\nThe stack is not empty at a query of type 2 or 3.",
        "3\n1 4\n3\n2\n",
        &["running(kind = 1) >= running(kind = 2)", "running(kind = 1) > running(kind = 2) if kind = 3"],
        &[],
    ),
    (
        "The first line has q (1 <= q <= 9). Each of the next q lines is a query (0 <= x <= 9):\n\n\
         * \"+ x\": add x. It is guaranteed that x is not in the set.\n\
         * \"- x\": remove x. It is guaranteed that x is in the set.\n* \"? x\": count. For type \"?\", x is free.",
        "3\n+ 4\n? 0\n- 4\n",
        &[
            "added_once(x if kind = \"-\", x if kind = \"+\")",
            "present(x if kind = \"-\", x if kind = \"+\")",
        ],
        &[],
    ),
    (
        "The first line has q (1 <= q <= 9). Each of the next q lines has integers t and x (1 <= t <= 2, 0 <= x <= 9). \
         If t = 2, then 5 <= x.",
        "2\n1 0\n2 7\n",
        &["5 <= x if t = 2"],
        &[],
    ),
    (
        "The first line has t (1 <= t <= 9), the number of test cases. There are multiple test cases. The first line of \
         each has n (1 <= n <= 9). The second line has n digits a_1, a_2, ..., a_n.",
        "2\n2\n10\n3\n500\n",
        &["repeat t: /   n /   a / ", "a in [0-9]", "len(a) = n"],
        &["until"],
    ),
    (
        "The first line has n, the length of the array a (1 <= n <= 9). The next line has n integers a_1, a_2, ..., a_n \
         (0 <= a_i <= (n - 1) n). At least one of them is positive.",
        "2\n0 2\n",
        &["n / a[n] / ", "(n - 1) * n", "max(a) > 0"],
        &[],
    ),
    (
        "The first line has n and k (1 <= k <= n <= 9). The next line has n integers a_1, a_2, ..., a_n (0 <= a_i <= 9), \
         with exactly k zeros. Then comes a string containing a single integer m (1 <= m <= 999).",
        "3 2\n0 4 0\n120\n",
        &["count(a = 0) = k", "1 <= m <= 999"],
        &["m in"],
    ),
    (
        "The first line has a string s of lowercase letters (1 <= |s| <= 9). Let n = |s|. \
         The second line has an integer p (1 <= p <= n).",
        "abc\n2\n",
        &["1 <= p <= len(s)"],
        &[],
    ),
];

#[test]
fn usual_phrasings_become_rules() {
    for (input, sample, parts, absent) in PHRASINGS {
        let draft = drafted(&format!("Input\n{input}\nOutput\n"), &[sample]);
        assert_has(&draft, parts);
        assert!(!absent.iter().any(|part| draft.contains(part)), "{draft}");
    }
}

fn unexpressed(statement: &str, test: &str) -> Vec<String> {
    Statement::read(statement).draft(&[test.as_bytes()]).unwrap().unexpressed
}

#[test]
fn times_and_dates_are_read_as_their_numbers() {
    let visits = "Input\nThe first line holds the time at which the gate opens. The second line has an integer n \
        (1 <= n <= 50). Then follow n lines, each with a visit's time. The visits are distinct. \
        Times have the format HH:MM.\nOutput\n";
    assert_has(
        &drafted(visits, &["07:45\n2\n13:10\n09:30\n"]),
        &[
            r#"hour ~ ":" ~ minute / n / repeat n:"#,
            "0 <= hour <= 23",
            "digits(minute_2) = 2",
            "distinct(hour_2, minute_2)",
        ],
    );
    let stays = "Input\nOne line with an integer n (1 <= n <= 9). Then n lines, each with two dates as DD.MM.YYYY. \
        All are valid dates of the years 1990 to 2040. A guest never leaves before arriving.\nOutput\n";
    let sample = "1\n30.12.2001 02.01.2002\n";
    assert_has(
        &drafted(stays, &[sample]),
        &["1990 <= year <= 2040", "day <= 29 if month = 2", "372 * year + 31 * month + day <= 372 * year_2"],
    );
    assert_eq!(unexpressed(stays, sample), [""; 0]);
}

#[test]
fn a_token_of_unknown_form_stays_within_the_samples() {
    let statement = "Input\nThe first line has an integer n (1 <= n <= 9). Each of the next n lines has a result.\nOutput\n";
    assert_has(&drafted(statement, &["2\n3-1\n10-4\n"]), &[r#"part ~ "-" ~ part_2"#, "3 <= part <= 10"]);
    assert_has(&drafted(statement, &["2\ne2\nh7\n"]), &[r#"in {"e2", "h7"}"#]);
}

#[test]
fn a_bound_in_words_goes_to_the_name_that_it_is_about() {
    let statement = "Input\nThe input begins with a positive integer, the number of cases (at most 30).\n\n\
        Each case starts with a line containing N (1 <= N <= 40). The next N lines contain N integers each. \
        The numbers are in the range 0 ... +900. The table is symmetric and its diagonal is zero.\nOutput\n";
    let draft = drafted(statement, &["1\n2\n0 3\n3 0\n"]);
    assert!(draft.starts_with("value / repeat value: /   N /   repeat N: /     value_2[N] / "), "{draft}");
    assert_has(&draft, &["value <= 30", "value_2 <= 900", "symmetric(value_2)", "value_2 = 0 if"]);
    let long = "Input\nThe input has up to 8 lines, each with a positive integer K of at most 40 digits. \
        A line with a 0 ends the input.\nOutput\n";
    assert_has(&drafted(long, &["15\n7\n0\n"]), &[r#"repeat until "0""#, "K <= 10^40 - 1", "index(K) <= 8"]);
}

#[test]
fn a_line_that_the_input_section_does_not_name() {
    let story = "There are N boxes (1 <= N <= 500) of weights w_i (1 <= w_i <= 10^6).\nInput\n\
        The first line contains N. Each of the next N lines contains the weight of a box.\nOutput\n";
    assert_has(&drafted(story, &["2\n4\n1\n"]), &["repeat N: /   w", "1 <= w <= 10^6"]);
    let twice = "Input\nThe first line contains four integers x_1 y_1 x_2 y_2, the lower-left and upper-right corners \
        of a rug. The second line gives another rug in the same way. All coordinates are between -50 and 50.\nOutput\n";
    assert_has(
        &drafted(twice, &["0 0 2 3\n1 1 4 4\n"]),
        &["x1 < x2", "y1_2 < y2_2", "-50 <= x1 ", "y2_2 <= 50"],
    );
}

#[test]
fn a_denial_or_an_unread_line_is_listed() {
    let statement = "Input\nThe first line has an integer n (1 <= n <= 9). The next line has n integers between 1 and 9. \
        No lamp is next to a brighter pair.\nOutput\n";
    assert_eq!(unexpressed(statement, "2\n4 5\n"), ["No lamp is next to a brighter pair."]);
    let statement = "Input\nThe only line contains a string s, an order.\nOutput\n";
    assert_eq!(unexpressed(statement, "go 4 up\n"), ["The form of the line `s` was not understood."]);
}

#[test]
fn numbered_lines_and_what_the_story_tells() {
    let statement = "There are N (2 <= N <= 5,000) wells at distinct positions, and Q (1 <= Q <= 300) fences. \
        No two fences overlap.\nINPUT FORMAT:\n\n* Line 1: Two space-separated integers: N and Q\n\n\
        * Lines 2..N+1: Line i+1 contains the position of well i\n\n\
        * Lines N+2..N+Q+1: Two integers: A and B (0 <= A < B <= 99)\nOUTPUT FORMAT:\n";
    let draft = drafted(statement, &["2 1\n7\n3\n4 9\n"]);
    assert!(draft.starts_with("N Q / repeat N: /   value / repeat Q: /   A B / "), "{draft}");
    assert_has(&draft, &["2 <= N <= 5000", "distinct(value)", "disjoint(A, B)"]);
}

#[test]
fn a_line_that_only_happens_to_fit_the_samples_is_listed() {
    let statement = "Input\nThe first line has an integer n (1 <= n <= 9). The rest is as usual.\nOutput\n";
    assert_eq!(unexpressed(statement, "7\n4 5\n"), ["The form of the line `value` was not understood."]);
}

#[test]
fn a_range_in_words_holds_where_the_layout_would_allow_more() {
    let statement = "Constraints\n- N is an integer between 2 and 50, inclusive.\n\
        - S is a string of length N consisting of \"x\" and \"o\".\nInput\nThe format is:\nN\nS\nOutput\n";
    assert_has(&drafted(statement, &["3\nxox\n"]), &["2 <= N <= 50", "len(S) = N"]);
    assert_has(&drafted(&statement.replace("between 2 and", "of at most"), &["3\nxox\n"]), &["1 <= N"]);
}

#[test]
fn a_row_that_goes_on_with_a_list_of_earlier_rows() {
    let statement = "Input\nThe first line has an integer n (1 <= n <= 30). Then follow n lines. The ith starts with \
        an integer k (0 <= k < i). The rest of the line holds k distinct integers between 1 and i-1.\nOutput\n";
    assert_has(
        &drafted(statement, &["3\n0\n1 1\n2 2 1\n"]),
        &["repeat n: /   k value[k]", "value <= index(k)-1"],
    );
}

#[test]
fn a_count_of_cases_is_never_zero_and_a_line_of_words_has_a_length() {
    let cases = "Input\nThe first line has T, the number of test cases. Each has a line with n (1 <= n <= 9).\nOutput\n";
    assert_has(&drafted(cases, &["2\n4\n5\n"]), &["repeat T:", "1 <= T"]);
    let words = "Input\nThe only line contains a string s, an order.\nOutput\n";
    assert_has(&drafted(words, &["go 4 up\n"]), &["len(s) <= 7"]);
}

#[test]
fn a_bound_beside_a_query_holds_for_that_kind() {
    let statement = "Input\nThe first line has integers k and q (2 <= k, q <= 9). Each of the next q lines is a query of \
        type t (1 <= t <= 2).\n\n* \"1 x\" (1 <= x <= k): set it.\n* \"2 x\" (2 <= x <= 2 * k): test it.\nOutput\n";
    let sample = "3 2\n1 1\n2 6\n";
    assert_has(&drafted(statement, &[sample]), &["1 <= x <= k if kind = 1", "2 <= x <= 2 * k if kind = 2"]);
    assert_eq!(unexpressed(statement, sample), [""; 0]);
}

#[test]
fn further_promises_about_a_list() {
    for (promise, rule) in [
        ("It is guaranteed that n = 2^k for some integer k.", "power_of_two(n)"),
        ("The values that are not -1 are distinct.", "distinct(a if a != -1)"),
        ("There are no more than 3 distinct numbers among a_i.", "different(a) <= 3"),
        ("At least one a_i equals 1.", "count(a = 1) >= 1"),
    ] {
        let statement = format!(
            "Input\nThe first line has an integer n (1 <= N <= 64). \
            The second line has n integers a_i (-1 <= a_i <= 1). {promise}\nOutput\n"
        );
        assert_has(&drafted(&statement, &["4\n-1 0 -1 1\n"]), &["n / a[n] / 1 <= n <= 64", rule]);
    }
}

#[test]
fn further_promises_about_a_graph() {
    for (promise, rule) in [
        ("No two towns are joined by more than one road.", "simple(u, v)"),
        ("Every town can be reached from town 1.", "connected(u, v)"),
        ("Roads are one-way. All towns are reachable from town 1.", "reaches_all(u, v)"),
    ] {
        let statement = format!(
            "Input\nThe first line has integers n and m (2 <= n, m <= 50). \
            Each of the next m lines has integers u and v (1 <= u, v <= n). {promise}\nOutput\n"
        );
        assert_has(&drafted(&statement, &["3 2\n1 2\n2 3\n"]), &[rule]);
    }
}

#[test]
fn a_formula_may_end_in_a_list_called_a() {
    let statement = "Input\nThe first line has an integer n (1 <= n <= 9). The second line has n integers a_i \
        (0 <= a_i <= 99). It is guaranteed that a_{i+1}-a_i <= a_{i+2}-a_{i+1} holds throughout.\nOutput\n";
    assert_has(&drafted(statement, &["4\n3 1 0 3\n"]), &["prev(a)-prev(prev(a)) <= a-prev(a)"]);
}

#[test]
fn rows_that_a_later_sentence_names() {
    let statement = "Input\nThe first line has an integer n (2 <= n <= 9). Then follow n lines with 2 numbers each. \
        A line containing \"a b\" is a road between a and b, 1 <= a, b <= n, a != b.\nOutput\n";
    assert_has(&drafted(statement, &["2\n1 2\n2 1\n"]), &["repeat n: /   a b", "a != b"]);
}

#[test]
fn a_container_starts_with_the_list_before_its_queries() {
    let statement = "There is a pile of numbers.\n\n* \"1 x\": add x.\n* \"2\": remove the least.\n\nInput\n\
        The first line has integers n and q (1 <= n, q <= 9). The second line has n integers a_i (1 <= a_i, x <= 9). \
        Each of the next q lines has a query. It is guaranteed that the pile is not empty at a query \"2\".\nOutput\n";
    assert_has(
        &drafted(statement, &["1 3\n5\n2\n1 4\n2\n"]),
        &["n + running(kind = 1) >= running(kind = 2)"],
    );
}

#[test]
fn colour_codes_and_nuls_change_nothing() {
    let clean = "Input\nThe first line has an integer n (1 <= n <= 9).\n\
        The second line has n integers a_i (1 <= a_i <= 9).\nOutput\n";
    let spoilt = clean.replace("The first", "\x1b[1;31mThe first").replace(".\nThe", ".\x1b[0m\0\nThe");
    assert_eq!(drafted(&spoilt, &["2\n4 5\n"]), drafted(clean, &["2\n4 5\n"]));
}

#[test]
fn a_string_of_digits_may_be_promised_no_leading_zeros() {
    let statement = "Input\nThe only line contains a binary string s (1 <= |s| <= 50). It has no leading zeros.\nOutput\n";
    assert!(drafted(statement, &["101\n"]).ends_with(r#"s[1] != "0""#));
    assert_has(&drafted(statement, &["101\n", "0\n"]), &[r#"s[1] != "0" or len(s) = 1"#]);
    let story = "It is guaranteed that the number has no leading zeros.\nInput\n\
        The only line contains a binary string s (1 <= |s| <= 50).\nOutput\n";
    assert_has(&drafted(story, &["101\n"]), &[r#"s[1] != "0""#]);
}

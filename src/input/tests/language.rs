//! What a spec means, and what is said of a bad spec or a bad test.

use crate::input::{Figure, Spec, TestMaker};

fn spec(text: &str) -> Spec {
    Spec::parse(text.replace(" / ", "\n").replace(" // ", "\n\n").as_bytes())
        .unwrap_or_else(|error| panic!("{error} in {text}"))
}

fn test(text: &str) -> Vec<u8> {
    (text.replace('|', "\n") + "\n").into_bytes()
}

#[test]
fn each_rule_accepts_and_rejects_what_its_page_says() {
    let cases: &[(&str, &[&str], &[&str])] = &[
        (
            "n / a[n] // 0 <= n <= 3 / -5 <= a <= 5",
            &["0|", "2|-5 5"],
            &["0", "1|6", "1|01", "1|-0", "1|+1", "2|1  2", "1|1 ", "2|1", "1|1|"],
        ),
        (
            "repeat 3 as i: /   l r // 0 <= l, r <= 3 / tree(i, l, r, 1..3)",
            &["2 3|0 0|0 0"],
            &["2 0|1 0|0 0"],
        ),
        ("a b // a/b = -2 / a % b = 1", &["-3 2"], &["-2 2", "1 0"]),
        ("x // x = -10^2", &["-100"], &["100"]),
        (
            "x y // x * x * x * y <= 10^54 / 1 <= x <= 1e18",
            &["1000000000000000000 1"],
            &["1000000000000000000 2"],
        ),
        (
            "x // 1 <= x <= 10^40 / x % 7 = 4",
            &["10000000000000000000000000000000000000000"],
            &["10000000000000000000000000000000000000007", "04"],
        ),
        ("x // 0 < x <= 1.5 / decimals(x) <= 2", &["0.01", "1.50", "1"], &["1.51", "0.001", "0", "1.", ".5"]),
        ("n / a[n] / b[n] // a < b", &["2|1 2|2 3"], &["2|1 3|2 3"]),
        ("n / repeat n as i: /   a[n-i] // a = i", &["3|1 1|2|"], &["3|1 1|1|", "3|1 1|2"]),
        (
            "repeat 2: /   k p[k] // distinct(p) / sum(k) <= 3",
            &["2 1 2|1 1", "0|0"],
            &["2 1 1|0", "2 1 2|2 1 2", "0 |0"],
        ),
        ("t / repeat t: /   n /   repeat n: /     k // sum(k) <= 3 per file", &["2|1|1|1|2"], &["2|1|2|1|2"]),
        ("n / repeat n: /   a[2] // permutation(a) per n", &["2|1 4|3 2"], &["2|1 2|1 2"]),
        ("repeat 2: /   s // s in [AB] / count(s, \"B\") >= 1 per s", &["B|AB"], &["A|BB", "B|", "B|C"]),
        (
            "repeat until \"0 0\": /   a b // index(a) <= 2",
            &["1 0|0 0", "1 1|0 1|0 0"],
            &["0 0", "1 1", "1 1|1 1|1 1|0 0", "1 1|0 0|1 1|0 0"],
        ),
        ("repeat until end: /   a // a > prev(a)", &["1", "1|2"], &["2|1"]),
        (
            "one of: /   1 l /   2 l r /   \"ask\" // 0 <= l / 1 <= l <= r",
            &["1 0", "2 1 1", "ask"],
            &["2 0 1", "1 -1", "3", "12 1"],
        ),
        ("h ~ \":\" ~ m # a comment // m < 60 / digits(m) = 2", &["7:05"], &["7:5", "7 :05", "7:60"]),
        (
            "n m / repeat m: /   u v // 1 <= u < v <= n / connected(u, v)",
            &["3 2|1 2|2 3", "1 0"],
            &["3 1|1 2", "3 1|2 3"],
        ),
        (
            "n / repeat 2: /   u v // 1 <= u, v <= n / simple(u, v)",
            &["3|1 2|2 3"],
            &["3|1 2|2 1", "3|1 1|2 3"],
        ),
        ("n / repeat 2: /   u v // 1 <= u, v <= n / acyclic(u, v)", &["2|1 2|1 2"], &["2|1 2|2 1"]),
        (
            "n m / repeat m: /   u v // 0 <= u, v < n / tree(u, v)",
            &["1 0", "2 1|1 0"],
            &["3 1|0 1", "2 2|0 1|0 1"],
        ),
        ("s // s in [()\\[\\]+\\-#] # and a comment", &["[#]-"], &["a", ","]),
        ("n m // 1 <= n <= 9, 10 <= m <= 20", &["1 20"], &["10 10", "1 9"]),
        ("k n // k = 0 or k >= 2n", &["0 5", "10 5"], &["9 5"]),
        ("a[] 0 // 1 <= a <= 99", &["0", "10 1 0"], &["1", "0 0"]),
    ];
    for (text, legal, illegal) in cases {
        let spec = spec(text);
        legal.iter().for_each(|it| assert_eq!(spec.validate(&test(it)), Ok(()), "{it} for {text}"));
        illegal.iter().for_each(|it| assert!(spec.validate(&test(it)).is_err(), "{it} for {text}"));
    }
}

#[test]
fn an_objection_names_the_line_the_token_and_the_rule() {
    let spec =
        spec("t / repeat t: /   n s /   a[n] // 1 <= a <= n + 5 / sum(n) <= 4 / distinct(a) / s in [a-z]");
    for (text, said) in [
        ("1|3 x|1 9 2", "line 3, column 3: token 2: n is 3 and a is 9, which breaks `1 <= a <= n + 5`"),
        ("1|3 x|1 2 1", "line 3, column 5: token 3: a is 1, which breaks `distinct(a) per n`"),
        (
            "2|3 x|1 2 3|2 y|1 2",
            "line 2, column 1: token 1: the run gives 5, which breaks `sum(n) <= 4 per file`",
        ),
        ("1|3 x|1 2", "line 3, column 4: token 2: the line ends after 2 of its 3 values"),
        ("1|1 xY|1", "line 2, column 4: token 2: s has `Y`, which is not in its alphabet"),
    ] {
        assert_eq!(spec.validate(&test(text)).unwrap_err().to_string(), said);
    }
}

#[test]
fn a_function_of_a_run_is_refused_on_a_constant() {
    for call in ["len(4)", "sum(4)", "index(4)", "max(4)", "distinct(4)", "count(4, 4)"] {
        let error = Spec::parse(format!("n\n\n1 <= {call} <= n").as_bytes()).unwrap_err();
        assert!(error.to_string().contains("line 3"), "{call}: {error}");
        assert_eq!(Spec::constant(call), None);
    }
}

#[test]
fn a_bad_spec_gets_its_place_and_a_likely_mend() {
    let deep = format!("n\n\n{}n{} > 0", "(".repeat(100), ")".repeat(100));
    let nested = String::from_iter((0..20).map(|depth| format!("{}repeat 1:\n", " ".repeat(depth))))
        + &" ".repeat(20)
        + "n";
    for (text, place, said) in [
        ("n\n1 <= n <= 5", (2, 3), "empty line between"),
        ("n\na[n]\n\n1 <= a_i <= 5", (4, 6), "write `a`"),
        ("N\n\n1 <= n <= 5", (3, 6), "write `N`"),
        ("n\nrepeat n\n  a", (2, 9), "add `:`"),
        ("n\nrepeat n:\na", (2, 1), "indent"),
        ("n\nn", (2, 1), "another name"),
        ("n\n\n1 <= n <= 100,000", (3, 11), "100000"),
        ("n\n\nn in [1, 10]", (3, 6), "1 <= x <= 10"),
        ("n\na1 a2 ... an", (2, 7), "a[n]"),
        ("n\n\n1 \\le n", (3, 3), "LaTeX"),
        ("n\na[n]\n\ndistict(a)", (4, 1), "write `distinct`"),
        ("n\nrepeat n:\n  s\n\ns in [ab]\ncount(s, \"a\") = 1", (6, 1), "add `per s`"),
        ("n m\na[n]\nb[m]\n\na < b", (5, 1), "max(a)"),
        ("n\n\n5 <= n\nn <= 3", (4, 1), "compare it with `5 <= n`"),
        ("n\n\n1 <= n <= 10^10^10", (3, 11), "100,000 digits"),
        ("n\n\n1 <= n", (1, 1), "no upper bound"),
        ("n\na[n]\n\n5 <= n <= 9\n1 <= a <= 3\ndistinct(a)", (4, 1), "no test was found"),
        ("n\nrepeat n-1:\n  u v\n\n1 <= u, v <= n <= 9\ntree(n, u, v)", (6, 1), "two ends"),
        ("repeat 3:\n  u v w\n\n1 <= u, v, w <= 4\nconnected(u, v, w)", (5, 1), "two ends"),
        (&deep, (3, 66), "more than 64"),
        (&nested, (17, 17), "more than 16"),
        (&"#".repeat(2 << 20), (1, 1), "1 MiB"),
    ] {
        let error =
            Spec::parse(text.as_bytes()).and_then(|spec| TestMaker::new(spec.into())).err().expect(text);
        assert!(error.render("", false).contains(said), "{}", error.render("", false));
        assert_eq!((error.line(), error.column()), place, "{error}");
    }
}

#[test]
fn a_spec_as_it_is_pasted_and_saved_reads_like_a_clean_one() {
    let clean = spec("n / repeat n: /   s // 1 <= n <= 2*10^5 / s in {\"a\"} / n != 3 - 1");
    let pasted = "\u{feff}n\r\nrepeat\u{a0}n:\r\n\ts \r\n \r\n1 ≤ n ≤ 2×10⁵\r\ns ∈ {“a”}\r\nn ≠ 3 − 1";
    for saved in [pasted.as_bytes().to_vec(), pasted.encode_utf16().flat_map(u16::to_le_bytes).collect()] {
        assert!(Spec::parse(&saved).unwrap().conditions().eq(clean.conditions()));
    }
}

#[test]
fn trees_graphs_and_grids_become_figures() {
    let graph = |vertices: &[&str], edges: &[(usize, usize, &str)], directed| Figure::Graph {
        vertices: vertices.iter().map(|&name| name.into()).collect(),
        edges: edges.iter().map(|&(a, b, label)| (a, b, label.into())).collect(),
        directed,
    };
    for (text, input, figure) in [
        (
            "n m / a[n] / repeat m: /   u v w // 1 <= u, v <= n / acyclic(u, v)",
            "2 1|8 9|2 1 5",
            graph(&["1 (8)", "2 (9)"], &[(1, 0, "5")], true),
        ),
        (
            "n / p[n-1] // 1 <= p <= index(p)",
            "3|1 1",
            graph(&["1", "2", "3"], &[(0, 1, ""), (0, 2, "")], false),
        ),
        (
            "w / repeat 1: /   row // row in [.#] / len(row) = w",
            "2|.#",
            Figure::Grid { rows: vec![vec![".".into(), "#".into()]] },
        ),
    ] {
        assert_eq!(spec(text).figures(&test(input), false), [figure]);
    }
}

//! Cleaning, comparing and reporting errors, by example.

use super::*;

fn utf16(text: &str) -> Vec<u8> {
    text.encode_utf16().flat_map(u16::to_le_bytes).collect()
}

#[test]
fn cleaning_undoes_saving_and_says_so_once() {
    let cases: [(&[u8], &str); 11] = [
        (b"1 2\r\n3\r\n", "line 1 and 1 more place: a Windows line end (CR LF); read as LF"),
        (b"1 2\r\r\n3\n", "line 1: a Windows line end (CR LF); read as LF"),
        (b"1 2\n3\r", "line 2: a line end of CR alone; read as LF"),
        (b"1 2\n3", "line 2: no line end after the last line; added"),
        (b"1 2\n3\n\x1a", "line 3: a closing Ctrl-Z; skipped"),
        (b"\xef\xbb\xbf1 2\n3\n", "line 1: a byte-order mark; skipped"),
        (&utf16("1 2\n3\n"), "line 1: UTF-16 text; converted"),
        ("1\u{a0}2\n3\n".as_bytes(), "line 1: a no-break or full-width space; read as a plain one"),
        (b"1\xa02\n3\n", "line 1: a no-break or full-width space; read as a plain one"),
        (b"1\xa1\xa12\n3\n", "line 1: a no-break or full-width space; read as a plain one"),
        ("1 2\n\u{200b}3\n".as_bytes(), "line 2: an invisible character; skipped"),
    ];
    for (saved, note) in cases {
        assert_eq!(clean(saved), Ok(Cleaned { bytes: b"1 2\n3\n".into(), notes: vec![note.into()] }));
    }
}

#[test]
fn cleaning_keeps_what_could_be_data() {
    let kept: [&[u8]; 6] = [
        b"",
        b"\n  #.\t# \n\n",
        b"a\x1ab\nc\n",
        "voil\u{e0} \u{1f468}\u{200d}\u{1f4bb}\n".as_bytes(),
        // GBK letters whose halves are those of spaces.
        b"\xb0\xa1\xa1\xa3 \x81\xa0\n",
        b"one NUL\0 is not UTF-16\n",
    ];
    for saved in kept {
        assert_eq!(clean(saved), Ok(Cleaned { bytes: saved.into(), notes: Vec::new() }));
    }
}

#[test]
fn a_file_that_is_not_text_is_refused_by_name() {
    let message = |saved: &[u8]| clean(saved).unwrap_err().to_string();
    assert_eq!(message(b"{\\rtf1\\ansi 3\\\n}"), "line 1, column 1: this file is rich text (RTF)");
    assert_eq!(message(b"\xff\xfe\0\x001\0\0\0"), "line 1, column 1: this file is UTF-32 text");
    let damaged = "line 2, column 2: this UTF-16 text is damaged or cut short";
    assert_eq!(message(&utf16("\u{feff}1\n23")[..9]), damaged);
    assert_eq!(message(&[&utf16("\u{feff}1\n2")[..], b"\x00\xd8\n\0"].concat()), damaged);
}

#[test]
fn a_file_over_the_limit_is_refused_unread() {
    let error = clean(&vec![0; MAX_TEST_BYTES + 1]).unwrap_err();
    assert_eq!(error.message(), "this file is larger than the limit of 256 MiB");
}

#[test]
fn an_error_looks_like_a_compilers() {
    let error = ParseError::new("expected a move", 12, "\u{e9}\x1bNXE".as_bytes(), 4..5).with_help("mend it");
    let expected = "\
error: expected a move
  --> a\\tb.in:12:4
   |
12 | \u{e9}\\x1bNXE
   |       ^
   = help: mend it";
    assert_eq!(error.render("a\tb.in", false), expected);
    assert!(error.render("a.in", true).contains("\x1b["));
}

#[test]
fn an_error_shows_only_the_part_of_a_long_line_that_matters() {
    let line = format!("{0}X{0}", "N".repeat(100_000));
    let text = ParseError::new("no", 1, line.as_bytes(), 100_000..100_001).render("f", false);
    let lines: Vec<&str> = text.lines().collect();
    assert!(text.len() < 400 && lines[1].ends_with("f:1:100001"), "{text}");
    assert_eq!(lines[3].find('X'), lines[4].find('^'));
}

/// The verdict and its message.
fn verdict(answer: &str, output: &str, how: impl Into<Comparison>) -> String {
    match compare(answer.as_bytes(), output.as_bytes(), &how.into()) {
        Judgement::Right | Judgement::RightOtherwise => "AC".into(),
        Judgement::Misspaced(mismatch) => format!("PE {}", mismatch.message),
        Judgement::Wrong(mismatch) => format!("WA {}", mismatch.message),
        scored => panic!("{scored:?}"),
    }
}

#[test]
fn lines_mode_names_the_line_at_fault() {
    for (output, expected) in [
        ("1 2 \r\n3\t\r\n\r\n\n", "AC"),
        ("1 2\n3", "AC"),
        ("1 3\n3\n", "WA line 1 differs"),
        ("12\n3\n", "WA line 1 differs"),
        ("1\n3\n", "WA line 1 differs"),
        ("1 2 2\n3\n", "WA line 1 differs"),
        ("1 2\n3 4\n", "WA line 2 differs"),
        ("1  2\n4\n", "WA line 2 differs"),
        (" \n", "WA there is no output"),
        ("1 2\n", "WA the output ends after 1 line, but the answer has 2 lines"),
        ("1 2\n3\n\n4\n", "WA line 4 comes after the end of the answer"),
        ("1\t2\n3\n", "PE line 1 differs only in spacing"),
        ("1 2\n 3\n", "PE line 2 differs only in spacing"),
        ("1 2 3\n", "PE line 1 differs only in line breaks"),
        ("\n1 2\n3\n", "PE line 1 differs only in line breaks"),
        ("1 2\n\n3\n", "PE line 2 differs only in line breaks"),
    ] {
        assert_eq!(verdict("1 2\n3\n", output, Mode::Lines), expected, "{output:?}");
    }
}

#[test]
fn tokens_mode_minds_only_words_and_exact_mode_every_byte() {
    assert_eq!(verdict("1 2\n3\n", "\n1\x0b2\x0c3", Mode::Tokens), "AC");
    assert_eq!(verdict("1 2\n3\n", "1\n2\n4\n", Mode::Tokens), "WA line 3 differs");
    assert_eq!(verdict("1 2 3\n", "1\n2\n", Mode::Tokens), "WA the output ends too soon, on line 2");
    assert_eq!(verdict("1\n2\n", "1\n2\r\n", Mode::Exact), "PE line 2 differs only in spacing");
    assert_eq!(verdict("1\n2\n", "1\n2", Mode::Exact), "PE line 2 differs only in line breaks");
}

#[test]
fn case_and_spacing_follow_the_default_validators_flags() {
    let caseless = Comparison { ignore_case: true, ..Mode::Tokens.into() };
    assert_eq!(verdict("Yes\n", "YES", caseless), "AC");
    assert_eq!(verdict("\u{e9}\n", "\u{c9}\n", caseless), "WA line 1 differs");
    assert_eq!(verdict("Yes\n", "YES\n", Mode::Tokens), "WA line 1 differs");
    let spaced = Comparison { same_spacing: true, ..caseless };
    assert_eq!(verdict("a b\n", "A B\n", spaced), "AC");
    assert_eq!(verdict("a b\n", "a b \n", spaced), "PE line 1 differs only in spacing");
}

fn is_near(answer: &str, output: &str, absolute: Option<f64>, relative: Option<f64>) -> bool {
    let how = Comparison { tolerance: Tolerance { absolute, relative }, ..Mode::Lines.into() };
    verdict(answer, output, how) == "AC"
}

#[test]
fn a_tolerance_includes_its_bound_and_nothing_beyond() {
    let thousandths =
        |n: i64| format!("{}{}.{:03}", if n < 0 { "-" } else { "" }, n.abs() / 1000, n.abs() % 1000);
    for answer in (-3000..3000).step_by(10) {
        for distance in [-101_i64, -100, -99, 100, 101] {
            let near = is_near(&thousandths(answer), &thousandths(answer + distance), Some(0.1), None);
            assert_eq!(near, distance.abs() <= 100, "{answer} {distance}");
        }
        for excess in [0, 1] {
            let output = thousandths(answer + answer.abs() / 10 + excess);
            assert_eq!(is_near(&thousandths(answer), &output, None, Some(0.1)), excess == 0, "{output}");
        }
    }
    assert!(!is_near("1.0", "1.1000000000000000001", Some(0.1), None));
    assert!(!is_near("9007199254740992", "9007199254740993", Some(1e-6), None));
    assert!(is_near("1000", "1001", Some(1e-3), Some(1e-3)) && is_near("0", "0.001", Some(1e-3), Some(1e-3)));
}

#[test]
fn only_finite_decimal_numbers_are_numbers() {
    for output in
        ["3.14000000e-2", "+.0314", "314.E-4", "0.031400000000000000000000000000000000000000000000001"]
    {
        assert!(is_near("0.0314", output, Some(1e-9), None), "{output}");
    }
    for output in ["nan", "-NaN", "inf", "infinity", "1e999", "0x1p0", "1,0", "1.0x", "1e", "."] {
        assert!(!is_near("1.0", output, Some(1e300), Some(1e300)), "{output}");
    }
    assert!(is_near("0", "-0.0", Some(0.0), None) && !is_near("1", "1.0", None, None));
    assert!(!is_near("1e308", "-1e308", Some(1.0), Some(1.0)));
}

//! What is learnt from samples, as `--verbose` tells it, and what is not guessed.

use super::bench::{BIG, Rng, line};
use super::{learn, trial};
use crate::input::infer::NotUnderstood;
use crate::input::{Evidence, Shape};

fn samples(generate: impl Fn(&mut Rng) -> String) -> Vec<Vec<u8>> {
    let mut rng = Rng::new(0);
    (0..300).map(|_| generate(&mut rng).into_bytes()).collect()
}

fn arrays(counts: [i64; 2], values: [i64; 2]) -> Vec<Vec<u8>> {
    samples(|rng| {
        let n = rng.int(counts[0], counts[1]);
        format!("{n}\n{}", line(&rng.ints(n, values[0], values[1])))
    })
}

fn refusal(samples: &[impl AsRef<[u8]>]) -> Option<NotUnderstood> {
    Shape::learn(&samples.iter().map(AsRef::as_ref).collect::<Vec<_>>(), Evidence::Generated).err()
}

#[track_caller]
fn assert_says(shape: &Shape, starts: &[&str]) {
    let lines = shape.describe();
    for start in starts {
        assert!(lines.iter().any(|line| line.starts_with(start)), "no {start:?} in {lines:#?}");
    }
}

#[test]
fn the_worm_format_is_told_as_a_spec() {
    let shape = learn(&trial("worm").samples(0, 100), Evidence::Generated);
    assert_eq!(shape.describe()[..3], ["repeat until \"0\":", "  n", "  s"]);
    let rules = [
        "s in [ENSW]",
        "len(s) = n",
        r#"first(chars(s)) in {"E", "N", "S"}"#,
        r#"avoids(s, "EW", "NS", "SN", "WE")"#,
    ];
    assert_says(&shape, &rules);
}

#[test]
fn a_floor_that_the_samples_pin_is_kept() {
    assert_says(
        &learn(&arrays([5, 60], [100, 200]), Evidence::Generated),
        &["5 <= n <= 60", "100 <= a <= 200"],
    );
    assert_says(&learn(&arrays([1, 5], [BIG / 2, BIG]), Evidence::Generated), &["50"]);
}

#[test]
fn a_floor_that_was_never_drawn_is_assumed_only_of_a_generator() {
    let samples = arrays([1, 5], [1, BIG]);
    assert_says(&learn(&samples, Evidence::Generated), &["2 <= a <= 99"]);
    assert!(!learn(&samples, Evidence::Supplied).describe().concat().contains("assumed"));
}

#[test]
fn blanks_at_line_ends_are_dropped_and_real_numbers_keep_their_spelling() {
    let samples: [&[u8]; 3] = [b"2 \r\n-0.5 10.25 \r\n", b"0\n\n", b"3\n1.0 2.125 3.5"];
    let shape = Shape::learn(&samples, Evidence::Supplied).unwrap();
    assert_says(&shape, &["a[n]", "-0.5 <= a <= 10.25", "1 <= decimals(a) <= 3"]);
    for clean in ["2\n-0.5 10.25\n", "0\n\n", "3\n1.0 2.125 3.5\n"].map(str::as_bytes) {
        assert_eq!(shape.spec().write(&shape.spec().read(clean).unwrap()), clean);
    }
}

#[test]
fn lists_with_commas_and_brackets_are_learnt() {
    type Maker = fn(&mut Rng, i64) -> String;
    let cases: [(Maker, &str); 6] = [
        (|rng, n| format!("{n}\n{}", line(&rng.ints(n, 1, 999)).replace(' ', ",")), r#"a[n] by ",""#),
        (|rng, n| format!("{:?}\n", rng.ints(n - 1, -9, 99)), r#""[" ~ a[] by ", " ~ "]""#),
        (
            |rng, n| format!("{:?}\n", rng.tree(n + 1, 0)).replace(' ', ""),
            r#""[" ~ ("[" ~ a ~ "," ~ b ~ "]")[] by ",""#,
        ),
        (
            |rng, n| format!("nums = {:?}, k = {}\n", rng.ints(n, 1, 99), rng.int(1, n)),
            r#""nums = " ~ "[" ~ a[] by ", ""#,
        ),
        (
            |rng, n| format!("{:?}\n", Vec::from_iter((0..n).map(|k| rng.word(k % 4 + 1, "abcdefgh")))),
            r#""[" ~ ("\"" ~ s ~ "\"")[]"#,
        ),
        (
            |rng, n| format!("{:?}\n", Vec::from_iter((0..n).map(|_| rng.ints(n, 0, 1)))),
            r#""[" ~ ("[" ~ a[] by ", ""#,
        ),
    ];
    for (generate, layout) in cases {
        let samples = samples(|rng| {
            let n = rng.int(1, 12);
            generate(rng, n)
        });
        assert_says(&learn(&samples, Evidence::Generated), &[layout]);
    }
}

#[test]
fn too_few_tests_and_odd_spacing_are_refused_with_the_reason() {
    assert_eq!(refusal(&["1\n", "2\n", "1\n"]), Some(NotUnderstood::TooFew(2)));
    assert_eq!(refusal(&["# #\n", "#  #\n", " #\n"]), Some(NotUnderstood::Spacing));
}

#[test]
fn a_count_that_governs_in_an_unknown_way_is_not_guessed_at() {
    let generators: [fn(&mut Rng, i64) -> String; 3] = [
        |rng, n| format!("{n}\n{}", line(&rng.ints(5 * n + 2, 1, 9))),
        |rng, n| format!("{n}\n{}", rng.lines(n * n / 3 + n, |rng| line(&rng.ints(2, 1, 9)))),
        |rng, n| line(&rng.ints(n + 1, 1, 99)).replace(' ', " + "),
    ];
    for (index, generate) in generators.into_iter().enumerate() {
        let samples = samples(|rng| {
            let n = rng.int(1, 12);
            generate(rng, n)
        });
        assert_eq!(refusal(&samples), Some(NotUnderstood::NoLayout(300)), "generator {index}");
    }
}

#[test]
fn lists_in_different_kinds_of_query_are_not_taken_for_pairs() {
    let samples = samples(|rng| {
        let (n, q) = (rng.int(2, 5), rng.int(1, 5));
        let query = |rng: &mut Rng| match rng.int(0, 1) {
            0 => format!("set {}", line(&(1..=n).collect::<Vec<_>>())),
            _ => format!("ask {}", line(&(1..=n).map(|at| at * 10 + rng.int(0, 9)).collect::<Vec<_>>())),
        };
        format!("{n} {q}\n{}", rng.lines(q, query))
    });
    for reading in &learn(&samples, Evidence::Generated).readings {
        let is_of_pairs = |call: &&std::sync::Arc<crate::input::expr::Call>| {
            ["disjoint", "polygon"].contains(&call.function.name)
        };
        assert!(reading.spec.calls().find(is_of_pairs).is_none());
    }
}

#[test]
fn no_rule_is_learnt_that_a_sample_breaks() {
    crate::input::invariants::check_shape(b"2\n2 3\nS.#\n..T\n1 2\nST\n~2\n3 0\nT\n.\nS\n~1\n8 2\n#S\nT.\n");
}

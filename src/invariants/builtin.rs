//! The parsers, solvers and checkers of the built-in problems, against their naive twins.

use std::sync::LazyLock;

use arbitrary::{Result, Unstructured};

use super::assert_printable;
use super::disguise::{Trickle, disguise};
use super::naive::{self, to_text};
use crate::builtin;
use crate::builtin::common::Builtin;
use crate::problem::{Test, Tidied};
use crate::text::{Judgement, Mode};

/// Any bytes as a test: the strict, the lenient and the streaming reader agree with one another and
/// with the naive implementation, and writing what was read loses nothing.
pub fn reading(name: &str, data: &[u8]) {
    let problem = builtin::find(name).expect("it is in the registry");
    let errors = problem.validate(data);
    assert_eq!(errors.is_empty(), (naive::model(name).is_legal)(&to_text(data)), "{errors:?}");
    errors.iter().take(3).for_each(|error| assert_printable(&error.render("test.in", false)));

    let mut streamed = Vec::new();
    let remarks = problem.solve(&mut Trickle(data), &mut streamed);
    match problem.tidy(data) {
        Ok(tidied) => {
            let remarks = remarks.expect("what can be read at once can be read in pieces");
            assert_eq!(
                remarks.notes.len() + remarks.warnings.len(),
                tidied.notes.len() + tidied.warnings.len()
            );
            assert_eq!(errors.is_empty(), tidied.notes.is_empty() && tidied.warnings.is_empty());
            assert_eq!(tidied.notes.is_empty(), tidied.bytes == data, "{:?}", tidied.notes);
            tidied.notes.iter().chain(&tidied.warnings).for_each(|remark| assert_printable(remark));
            assert_clean(problem, &tidied, &streamed);
            assert_nothing_lost(data, &tidied);
        }
        Err(error) => {
            assert_printable(&error.render("test.in", false));
            assert!(!errors.is_empty());
            assert!(
                matches!(remarks, Err(crate::error::Error::Parse { error: streamed, .. }) if streamed == error)
            );
        }
    }
}

/// The clean form reads as itself, and has the `answer` that the saved form had.
fn assert_clean(problem: &dyn Builtin, tidied: &Tidied, answer: &[u8]) {
    let (model, text) = (naive::model(problem.name()), to_text(&tidied.bytes));
    let again = problem.tidy(&tidied.bytes).expect("the clean form can be read");
    assert_eq!((&again.bytes, again.instances, again.notes), (&tidied.bytes, tidied.instances, Vec::new()));
    assert_eq!(tidied.warnings.is_empty(), (model.is_legal)(&text), "{:?}", tidied.warnings);
    assert_eq!(to_text(answer), (model.answer)(&text, &mut |_| 0));

    let instances = tidied.instances as usize;
    assert_eq!(problem.excerpt(&tidied.bytes, instances), None);
    if let Some(last) = instances.checked_sub(1) {
        let excerpt = problem.excerpt(&tidied.bytes, last).expect("it has a last instance");
        assert!(tidied.bytes.ends_with(&excerpt) && answer.ends_with(&problem.answer(&excerpt).unwrap()));
    }
}

/// Unless a note says that something was dropped, the clean form has every letter and digit of the file.
fn assert_nothing_lost(data: &[u8], tidied: &Tidied) {
    let drops = ["as a title", "ignored", "merged", "read once", "left out", "UTF-16"];
    if !tidied.notes.iter().any(|note| drops.iter().any(|word| note.contains(word))) {
        let substance = |text: &[u8]| -> Vec<u8> {
            text.iter()
                .filter(|&&byte| byte.is_ascii_graphic() && byte != b'0')
                .map(u8::to_ascii_uppercase)
                .collect()
        };
        let (saved, clean) = (substance(data), substance(&tidied.bytes));
        assert!(matches!(clean.strip_prefix(&saved[..]), Some(b"" | b"END")));
    }
}

/// Any bytes as the choices that make up a test of each problem: however it is saved, the engine
/// gives the naive answer; the checker takes any right output, and no damaged one.
pub fn solving(data: &[u8]) {
    for &problem in builtin::ALL {
        solve_invented(problem, &mut Unstructured::new(data)).expect("choices are never short of data");
    }
}

fn solve_invented(problem: &dyn Builtin, u: &mut Unstructured) -> Result<()> {
    let model = naive::model(problem.name());
    // These choices come first, or a large test would leave no bytes for them.
    let choices = &mut Unstructured::new(u.bytes(u.len().min(96))?);
    let input = (model.invent)(u)?;
    let answer = problem.answer(input.as_bytes()).expect("it is in clean form");
    assert_eq!(to_text(&answer), (model.answer)(&input, &mut |_| 0), "{input}");
    assert_eq!(problem.validate(input.as_bytes()).is_empty(), (model.is_legal)(&input), "{input}");

    let (place, damage) = (choices.arbitrary::<u16>()?, choices.int_in_range(0..=3)?);
    let other = (model.answer)(&input, &mut |ways| choices.choose_index(ways).unwrap_or(0));
    let right = if other.as_bytes() == answer { Judgement::Right } else { Judgement::RightOtherwise };
    assert_eq!(assert_judged(problem, input.as_bytes(), &answer, other.as_bytes()), right);

    let mut words: Vec<&str> = other.split_inclusive([' ', '\n']).collect();
    let solid: Vec<usize> = (0..words.len()).filter(|&i| !words[i].trim().is_empty()).collect();
    let at = solid[usize::from(place) % solid.len()];
    match damage {
        0 => drop(words.remove(at)),
        1 => words.insert(at, words[at]),
        2 => words.truncate(at),
        _ => words[at] = "(9,10) ",
    }
    let judgement = assert_judged(problem, input.as_bytes(), &answer, words.concat().as_bytes());
    assert!(matches!(judgement, Judgement::Wrong(_)), "{judgement:?} for {words:?}");

    let saved = disguise(&input, choices)?;
    let tidy = |bytes: &[u8]| problem.tidy(bytes).map(|tidied| tidied.bytes);
    assert_eq!(tidy(&saved), tidy(input.as_bytes()), "{}", saved.escape_ascii());
    Ok(())
}

/// Any bytes as a submission's output, on the test of each problem whose answer starts most alike.
pub fn checking(output: &[u8]) {
    static CORPORA: LazyLock<Vec<Vec<Test>>> =
        LazyLock::new(|| builtin::ALL.iter().map(|problem| problem.corpus()).collect());
    for (&problem, tests) in builtin::ALL.iter().zip(&*CORPORA) {
        let cases = tests.iter().map(|test| (&test.input[..], test.answer.as_deref().expect("it has one")));
        let likeness = |answer: &[u8]| answer.iter().zip(output).take_while(|(a, b)| a == b).count();
        let (input, answer) = cases.max_by_key(|(_, answer)| likeness(answer)).expect("it has a sample");
        let judgement = assert_judged(problem, input, answer, output);
        match problem.tidy_answer(input, output) {
            Ok(cleaned) => {
                assert_eq!(cleaned.notes.is_empty(), cleaned.bytes == output);
                assert_eq!(assert_judged(problem, input, answer, &cleaned.bytes).mismatch(), None);
            }
            Err(error) => {
                assert!(matches!(judgement, Judgement::Wrong(_)), "{error}");
                assert_printable(&error.to_string());
            }
        }
    }
}

/// Holds the checker to the naive one in every mode, and returns its word in `lines` mode.
fn assert_judged(problem: &dyn Builtin, input: &[u8], answer: &[u8], output: &[u8]) -> Judgement {
    let text = to_text(output);
    let right = (naive::model(problem.name()).right_output)(&to_text(input), &naive::words(&text));
    let judge = |mode: Mode, acceptable: bool| {
        let judgement = problem.check(input, answer, output, &mode.into()).expect("the answer is right");
        assert_eq!(judgement.mismatch().is_none(), acceptable, "{mode:?}: {judgement:?}");
        if let Some(mismatch) = judgement.mismatch() {
            assert_printable(&mismatch.message);
            assert!((1..=text.split('\n').count() + 1).contains(&mismatch.line.expect("it knows the line")));
            assert!(mismatch.instance.is_none_or(|instance| problem.excerpt(input, instance).is_some()));
        }
        judgement
    };
    judge(Mode::Exact, output == answer);
    judge(Mode::Tokens, right.is_some());
    let judgement =
        judge(Mode::Lines, right.as_ref().is_some_and(|right| naive::lines(right) == naive::lines(&text)));
    assert!(right.is_none() || !matches!(judgement, Judgement::Wrong(_)), "{judgement:?}");
    judgement
}

//! Why an output differs from the answer, where there is a plain reason.

use memchr::memmem;

use super::compare::{compare, same_word};
use super::escape::quote;
use super::judgement::{Comparison, Mode};
use super::spaces::words;

/// Safe to print.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Cause {
    /// Short enough for a table.
    pub brief: String,
    pub advice: Option<String>,
}

/// `literals` are the strings in the program's source. `None` if the two texts have the same words.
pub fn cause(answer: &[u8], output: &[u8], how: &Comparison, literals: &[&str]) -> Option<Cause> {
    let how = Comparison { mode: Mode::Tokens, same_spacing: false, ..*how };
    let passes = |output: &[u8], how: &Comparison| compare(answer, output, how).mismatch().is_none();
    let found = |brief: String, advice: String| Some(Cause { brief, advice: Some(advice) });
    let (wanted, printed) = (words(answer).map(Some).chain([None]), words(output).map(Some).chain([None]));
    let is_same = |pair: &(Option<&[u8]>, Option<&[u8]>)| {
        same_word(pair.0.unwrap_or_default(), pair.1.unwrap_or_default(), &how)
    };
    let first = wanted.zip(printed).find(|pair| !is_same(pair))?;

    if passes(output, &Comparison { ignore_case: true, ..how }) {
        return found(
            "wrong letter case".into(),
            "the outputs differ only in letter case; if the judge accepts either, give --ignore-case".into(),
        );
    }
    if let Some(prompt) = prompt(answer, output, literals) {
        return found(
            format!("prints the prompt {}", quote(prompt)),
            format!(
                "the prompt {} is taken for a part of the output; a judge wants only the answer, so remove it",
                quote(prompt)
            ),
        );
    }
    if let Some(line) = extra_line(answer, output, &how) {
        return found(
            format!("an extra line, {}", quote(line)),
            format!(
                "the output is right without lines such as {}; if that is for debugging, print it to standard error",
                quote(line)
            ),
        );
    }
    if let Some(numbers) = numbers(answer, output, &how) {
        return Some(numbers);
    }
    let [mut wanted, mut printed] = [answer, output].map(|text| Vec::from_iter(words(text)));
    if wanted.len() == printed.len() && (wanted.sort_unstable(), printed.sort_unstable(), wanted == printed).2
    {
        let remedy = if passes(output, &Comparison { mode: Mode::Unordered, ..how }) {
            "--compare unordered"
        } else {
            "a checker, which `countercase init --checker` starts"
        };
        return found(
            "right values, in another order".into(),
            format!("it prints the same values in another order; if any order is right, give {remedy}"),
        );
    }
    let brief = match first {
        (Some(wanted), Some(printed)) => format!("{} in place of {}", quote(printed), quote(wanted)),
        (Some(wanted), None) => format!("the output ends before {}", quote(wanted)),
        (None, printed) => format!("{} after the answer's end", quote(printed.unwrap_or_default())),
    };
    Some(Cause { brief, advice: None })
}

fn prompt<'a>(answer: &[u8], output: &[u8], literals: &[&'a str]) -> Option<&'a str> {
    let asks = |text: &&str| {
        let starts_so = ["enter", "input", "please", "type", "give"]
            .iter()
            .any(|word| text.to_lowercase().starts_with(word));
        starts_so || text.len() > 1 && text.ends_with([':', '?', '>', '：'])
    };
    let texts = literals.iter().map(|text| text.trim_end_matches("\\n").trim());
    texts.filter(asks).find(|text| {
        memmem::find(output, text.as_bytes()).is_some() && memmem::find(answer, text.as_bytes()).is_none()
    })
}

/// The first line that is too many, if all of the answer's are there in their order.
fn extra_line<'a>(answer: &[u8], output: &'a [u8], how: &Comparison) -> Option<&'a [u8]> {
    let is_filled = |line: &&[u8]| !line.trim_ascii().is_empty();
    let (mut wanted, mut extra) = (answer.split(|&byte| byte == b'\n').filter(is_filled).peekable(), None);
    wanted.peek()?;
    for line in output.split(|&byte| byte == b'\n').filter(is_filled) {
        if wanted.next_if(|wanted| compare(wanted, line, how).mismatch().is_none()).is_none() {
            extra.get_or_insert(line.trim_ascii());
        }
    }
    extra.filter(|_| wanted.peek().is_none())
}

/// Where all that differs is real numbers: the worst of them.
fn numbers(answer: &[u8], output: &[u8], how: &Comparison) -> Option<Cause> {
    let value =
        |word: &[u8]| str::from_utf8(word).ok()?.parse::<f64>().ok().filter(|value| value.is_finite());
    let (mut worst, mut has_real) = (None::<(f64, f64, f64, &[u8], &[u8])>, false);
    for (wanted, printed) in words(answer).zip(words(output)).filter(|(a, b)| !same_word(a, b, how)) {
        let absolute = (value(wanted)? - value(printed)?).abs();
        let relative = if absolute == 0.0 { 0.0 } else { absolute / value(wanted)?.abs() };
        has_real |= [wanted, printed].iter().any(|word| word.iter().any(|byte| b".eE".contains(byte)));
        worst = worst.filter(|worst| worst.0 >= absolute.min(relative)).or(Some((
            absolute.min(relative),
            absolute,
            relative,
            wanted,
            printed,
        )));
    }
    let (error, absolute, relative, wanted, printed) =
        worst.filter(|_| has_real && words(answer).count() == words(output).count())?;
    let (brief, enough) =
        (format!("{} in place of {}", quote(printed), quote(wanted)), error.log10().floor().max(-10.0) + 1.0);
    let remedy = if enough < 0.0 { format!("; --tolerance 1e{enough} would pass it") } else { String::new() };
    Some(Cause {
        advice: Some(format!(
            "{brief} is an absolute error of {absolute:.1e} and a relative one of {relative:.1e}{remedy}"
        )),
        brief,
    })
}

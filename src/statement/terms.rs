//! The limits, and what the statement says of right outputs.

use std::time::Duration;

use super::pattern::pattern;
use super::text::sections::Sections;

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Terms {
    pub time_limit: Option<Duration>,
    pub memory_mib: Option<u64>,
    pub tolerance: Option<f64>,
    pub ignores_case: bool,
    pub several_answers: Option<SeveralAnswers>,
}

/// A statement's leave to print any right answer.
#[derive(Debug, Clone, PartialEq)]
pub struct SeveralAnswers {
    /// Safe to print.
    pub sentence: String,
    /// The words by which the output says that there is no answer, in lower case.
    refusals: Vec<String>,
}

impl SeveralAnswers {
    /// Whether two outputs disagree on whether there is an answer at all. It takes no checker to see that.
    pub fn contradict(&self, answer: &[u8], output: &[u8]) -> bool {
        let is_refusal = |line: &&[u8]| {
            self.refusals.iter().any(|word| line.trim_ascii().eq_ignore_ascii_case(word.as_bytes()))
        };
        let refusals = |text: &[u8]| text.split(|&byte| byte == b'\n').filter(is_refusal).count();
        refusals(answer) != refusals(output)
    }
}

impl Terms {
    pub fn of(sections: &Sections) -> Self {
        let everything = Vec::from_iter(
            sections.story.iter().chain(sections.rules()).chain(&sections.output).map(String::as_str),
        )
        .join("\n")
        .to_lowercase();
        let limit = |pattern: &regex_lite::Regex| {
            let found = pattern.captures(&everything)?;
            Some((found[1].parse::<f64>().ok()?, found[2].chars().next()?))
        };
        let seconds = limit(pattern!(r"time limit(?: per test)?\W{0,6}(\d+(?:\.\d+)?) ?(ms|millis|s)"))
            .map(|(time, unit)| if unit == 'm' { time / 1000.0 } else { time });
        let memory = limit(pattern!(
            r"memory limit(?: per test)?\W{0,6}(\d+(?:\.\d+)?) ?(k|m|g)(?:i?b|ilo|ega|iga|ebi)"
        ));
        let memory =
            memory.map(|(size, unit)| size * [1.0 / 1024.0, 1.0, 1024.0]["kmg".find(unit).unwrap_or(1)]);
        let about_output = || sections.output.iter().chain(&sections.story);
        let allows_several = |sentence: &&String| {
            let lower = sentence.to_lowercase();
            let allows = pattern!(
                r"(print|output|find|report|return) any(one)?\b"
                r"|\bany (of them|one of|valid|such|correct|possible|suitable|optimal|solution|answer)\b.*"
                r"(accept|correct|print|output|do\b)"
                r"|in (any|arbitrary) order"
            );
            allows.is_match(&lower)
                && !pattern!(r"any (letter |upper ?|lower ?)?case|any register|any order (you|he|she|they)")
                    .is_match(&lower)
        };
        Self {
            time_limit: seconds
                .filter(|seconds| (0.05..=600.0).contains(seconds))
                .map(Duration::from_secs_f64),
            memory_mib: memory.filter(|mib| (4.0..=65_536.0).contains(mib)).map(|mib| mib as u64),
            tolerance: about_output().find_map(|sentence| tolerance(&sentence.to_lowercase())),
            ignores_case: about_output().any(|it| {
                pattern!(r"(?i)in (any|arbitrary) (letter )?(case|register)|case.insensitive").is_match(it)
            }),
            several_answers: sections.output.iter().find(allows_several).map(|sentence| {
                let refusal =
                    pattern!(r#"(?i)(?:print|output) (?:[a-z]+ ){0,4}"?(-1|no solution|no|impossible)\b"#);
                let refusals = sections.output.iter().flat_map(|it| refusal.captures_iter(it));
                SeveralAnswers {
                    sentence: crate::text::escape_line(super::rules::draft::phrase(sentence)),
                    refusals: refusals.map(|found| found[1].to_lowercase()).collect(),
                }
            }),
        }
    }
}

fn tolerance(sentence: &str) -> Option<f64> {
    pattern!(r"error|precision|accura|toleran|differ|within").find(sentence)?;
    let power = pattern!(r"(?:10 ?\^? ?[{(]? ?|1e)- ?(\d\d?)\b")
        .captures(sentence)
        .and_then(|found| format!("1e-{}", &found[1]).parse().ok());
    power.or_else(|| pattern!(r"\b0\.0\d*[15]\b").find(sentence)?.as_str().parse().ok())
}

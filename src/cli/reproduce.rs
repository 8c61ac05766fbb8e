//! The one command that shows a saved failure again.

use super::args::{LimitFlags, Parts, Running, Setup};
use super::judging::Judging;
use super::values::{COMPARE_MODES, PROTOCOLS, SANDBOX_MODES, name_of};
use crate::problem::Test;

/// A shell command that judges `submission` on the test that was saved as `saved`, with every
/// flag of this run that could bear on the verdict.
pub fn command(judging: &Judging, submission: &str, saved: &str, test: &Test) -> String {
    let problem = if judging.problem.is_empty() { "." } else { judging.problem };
    let mut line = Line(vec!["countercase".into()]);
    // Only `shrink` takes a test that has no answer, and reads a package's arguments for it.
    if test.answer.is_some() && test.checker_args.is_none() && test.validator_args.is_none() {
        line.0.extend([
            "judge".into(),
            operand(problem),
            operand(submission),
            "--tests".into(),
            operand(saved),
        ]);
    } else {
        line.0.extend(["shrink".into(), operand(problem), operand(submission), operand(saved)]);
        line.value("--gen", judging.setup.parts.generator.as_ref());
    }
    line.setup(judging.setup);
    line.value("--out", judging.failures.out.as_ref().map(|out| out.to_string_lossy()));
    line.switch("--no-shrink", true);
    line.0.iter().map(|word| quoted(word)).collect::<Vec<_>>().join(" ")
}

struct Line(Vec<String>);

impl Line {
    fn value(&mut self, flag: &str, value: Option<impl ToString>) {
        match value.map(|value| value.to_string()) {
            Some(value) if value.starts_with('-') => self.0.push(format!("{flag}={value}")),
            Some(value) => self.0.extend([flag.to_owned(), value]),
            None => {}
        }
    }

    fn switch(&mut self, flag: &str, on: bool) {
        self.0.extend(on.then(|| flag.to_owned()));
    }

    /// Every field is named, so that a new flag cannot be forgotten here.
    fn setup(&mut self, setup: &Setup) {
        let Parts {
            tests: _,
            generator: _,
            max_size: _,
            reference,
            checker,
            checker_protocol,
            validator,
            compare,
            tolerance,
            raw,
        } = &setup.parts;
        self.value("--ref", reference.as_ref());
        self.value("--checker", checker.as_ref());
        self.value("--checker-protocol", checker_protocol.map(|protocol| name_of(protocol, &PROTOCOLS)));
        self.value("--validator", validator.as_ref());
        self.value("--compare", compare.map(|mode| name_of(mode, &COMPARE_MODES)));
        self.value("--tolerance", *tolerance);
        self.switch("--raw", *raw);
        let LimitFlags { time_limit, memory_limit, output_limit, part_time_limit } = setup.limits;
        self.value("--time-limit", time_limit.map(|limit| limit.as_secs_f64()));
        self.value("--memory-limit", memory_limit);
        self.value("--output-limit", output_limit);
        self.value("--part-time-limit", part_time_limit.map(|limit| limit.as_secs_f64()));
        let Running { jobs: _, no_fork_server: _, sandbox, sanitize, processes, input_file, output_file } =
            &setup.running;
        self.value("--sandbox", sandbox.map(|mode| name_of(mode, &SANDBOX_MODES)));
        self.switch("--sanitize", *sanitize);
        self.value("--processes", *processes);
        self.value("--input-file", input_file.as_ref());
        self.value("--output-file", output_file.as_ref());
    }
}

/// A path that cannot be taken for a flag.
pub fn operand(path: &str) -> String {
    if path.starts_with('-') { format!("./{path}") } else { path.to_owned() }
}

/// One word for the shell, with no character that a terminal would act on.
pub fn quoted(word: &str) -> String {
    if crate::text::escape_line(word) == word
        && let Ok(quoted) = shlex::try_quote(word)
    {
        return quoted.into_owned();
    }
    format!("$'{}'", word.as_bytes().escape_ascii())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_name_reaches_the_command_as_one_unchanged_word() {
        if !crate::testing::has("bash") {
            return;
        }
        for word in
            ["plain.cpp", "Ann Lee.py", "it's $(x) `y` \"z\" *", "李雷.c", "a\nb\x1b[31m'\\", "!!", ""]
        {
            let script = format!("printf %s {}", quoted(word));
            assert!(!script.contains(char::is_control));
            let output = std::process::Command::new("bash").args(["-c", &script]).output().unwrap();
            assert_eq!(output.stdout, word.as_bytes());
        }
    }
}

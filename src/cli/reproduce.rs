//! The one command that shows a saved failure again.

use std::path::PathBuf;

use crate::formats::Settings;
use crate::problem::Test;

/// A shell command that judges `submission` on the test that was saved as `saved`, with each of `flags` that
/// could bear on the verdict.
pub fn command(
    problem: &str,
    flags: &Settings,
    out: Option<&PathBuf>,
    submission: &str,
    saved: &str,
    test: &Test,
) -> String {
    // `judge` would take a folder for a class.
    let is_folder = std::path::Path::new(submission).is_dir();
    let [problem, submission, saved] =
        [if problem.is_empty() { "." } else { problem }, submission, saved].map(operand);
    let mut options = flags.as_flags();
    // Only `shrink` takes a test that has no answer, and reads a package's arguments for it.
    let mut words = if !is_folder
        && test.answer.is_some()
        && test.checker_args.is_none()
        && test.validator_args.is_none()
    {
        vec!["judge".into(), problem, submission, "--tests".into(), saved]
    } else {
        options
            .extend(flags.generator.iter().map(|generator| ("--gen".into(), Some(generator.text.clone()))));
        vec!["shrink".into(), problem, submission, saved]
    };
    options.extend(out.map(|out| ("--out".into(), Some(out.to_string_lossy().into_owned()))));
    for (flag, value) in options {
        match value {
            Some(value) if value.starts_with('-') => words.push(format!("{flag}={value}")),
            value => words.extend([flag].into_iter().chain(value)),
        }
    }
    format!("countercase {} --no-shrink", words.iter().map(|word| quoted(word)).collect::<Vec<_>>().join(" "))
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

//! AddressSanitizer, UBSan and the standard library's assertions: their flags, and their reports in a line.

use std::ffi::OsString;

use super::purpose::Purpose;
use crate::exec::Limits;
use crate::text;

const FLAGS: [&str; 9] = [
    "-O1",
    "-g",
    "-fsanitize=address,undefined",
    "-fno-sanitize-recover=all",
    "-fno-omit-frame-pointer",
    "-fno-optimize-sibling-calls",
    "-D_GLIBCXX_ASSERTIONS",
    // Older runtimes crash at random when the kernel loads a program anywhere it likes.
    "-fno-pie",
    "-no-pie",
];

/// AddressSanitizer's names for faults, and what they mean to a contestant.
const FAULTS: [(&str, &str); 13] = [
    ("global-buffer-overflow", "access outside a global array"),
    ("stack-buffer-overflow", "access outside a local array"),
    ("stack-buffer-underflow", "access outside a local array"),
    ("dynamic-stack-buffer-overflow", "access outside a local array"),
    ("heap-buffer-overflow", "access outside a vector or an allocated array"),
    ("heap-use-after-free", "use of memory that was freed, or moved when its container grew"),
    ("stack-use-after-return", "use of a local variable after its function returned"),
    ("stack-use-after-scope", "use of a local variable after its block ended"),
    ("stack-overflow", "the recursion is too deep, or a local array is too large"),
    ("SEGV", "access through a bad pointer, or an index far out of bounds"),
    ("FPE", "division by zero"),
    ("ABRT", "the program aborted"),
    ("ILL", "illegal instruction"),
];

/// A reference is only asked whether its answer can be trusted, so what compilers do right anyway is let pass.
pub fn flags(purpose: Purpose) -> Vec<&'static str> {
    let harmless = "-fno-sanitize=shift-base,alignment,nonnull-attribute,vla-bound";
    FLAGS.into_iter().chain((purpose != Purpose::Submission).then_some(harmless)).collect()
}

pub fn env() -> [(OsString, OsString); 2] {
    // The leak checker needs ptrace, and a leak is no fault in a contest.
    let address = "detect_leaks=0:handle_abort=1:handle_sigill=1:alloc_dealloc_mismatch=0:print_legend=0";
    [("ASAN_OPTIONS", address), ("UBSAN_OPTIONS", "print_stacktrace=1")]
        .map(|(name, value)| (name.into(), value.into()))
}

/// Room for the checks' time, and for their shadow memory and quarantine.
pub fn raised(limits: Limits) -> Limits {
    let memory_bytes = limits.memory_bytes.saturating_mul(3).saturating_add(512 * Limits::MIB);
    Limits { cpu: limits.cpu.saturating_mul(5), memory_bytes, ..limits }
}

pub fn lacked_memory(stderr: &str) -> bool {
    ["allocation-size-too-big", "out-of-memory"]
        .iter()
        .any(|fault| stderr.contains(&format!("Sanitizer: {fault}")))
}

/// The fault in a sanitizer's report, after the innermost line that lies in one of `files`.
pub fn finding(stderr: &[u8], files: &[String]) -> Option<String> {
    let stderr = String::from_utf8_lossy(stderr);
    let lines: Vec<&str> = stderr.lines().collect();
    let start = lines
        .iter()
        .position(|line| line.contains(": runtime error: ") || line.contains("ERROR: AddressSanitizer"))?;
    let fault = match lines[start].split_once(": runtime error: ") {
        Some((_, fault)) => fault.to_owned(),
        None => cause_of_abort(&lines[..start]).unwrap_or_else(|| memory_fault(&lines[start..])),
    };
    // Later stacks tell where the memory was allocated, not where the fault is.
    let mut stack = lines[start..].iter().take_while(|line| !line.is_empty());
    let place = stack.find_map(|line| files.iter().find_map(|file| place_in(line, file)));
    Some(text::escape_line(place.map_or_else(|| fault.clone(), |place| format!("{place}: {fault}"))))
}

fn place_in(line: &str, file: &str) -> Option<String> {
    let (before, after) = line.rsplit_once(&format!("{file}:"))?;
    let number: String = after.chars().take_while(char::is_ascii_digit).collect();
    let is_whole_name = before.is_empty() || before.ends_with(['/', ' ']);
    (is_whole_name && !number.is_empty()).then(|| format!("{file}:{number}"))
}

/// A failed assertion or an uncaught exception, which is printed just before the report.
fn cause_of_abort(before: &[&str]) -> Option<String> {
    let last = &before[before.len().saturating_sub(4)..];
    let after = |sign: &str| last.iter().find_map(|line| Some(line.split_once(sign)?.1.trim()));
    if let Some(exception) = after("terminate called after throwing an instance of ") {
        let what = after("what():").map(|what| format!(": {what}")).unwrap_or_default();
        return Some(format!("uncaught exception {}{what}", exception.trim_matches('\'')));
    }
    let assertion = after("Assertion ")?.trim_end_matches('.');
    let is_the_librarys = last.iter().any(|line| line.contains("/include/c++/"));
    Some(match assertion {
        _ if is_the_librarys && assertion.contains("empty()") => {
            "use of an element of an empty container".to_owned()
        }
        _ if is_the_librarys && assertion.contains("size()") => {
            "index out of bounds for a container".to_owned()
        }
        _ => format!("assertion {assertion}"),
    })
}

fn memory_fault(report: &[&str]) -> String {
    let headline = report[0]
        .split_once("AddressSanitizer")
        .map_or(report[0], |(_, rest)| rest.trim_start_matches([':', ' ']));
    let name = headline.split(' ').next().unwrap_or_default();
    let Some((_, meaning)) = FAULTS.iter().find(|fault| fault.0 == name) else {
        return headline.split(" on ").next().unwrap_or(headline).to_owned();
    };
    let variable = report.iter().find_map(|line| line.split_once("global variable '")?.1.split_once('\''));
    match variable {
        Some((variable, _)) => format!("{meaning}, next to '{variable}' ({name})"),
        None => format!("{meaning} ({name})"),
    }
}

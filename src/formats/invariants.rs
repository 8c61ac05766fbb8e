//! What must hold of the readers of a user's problem, for any bytes at all.

use std::collections::BTreeSet;

use super::package;
use super::pairing::{Pairing, pair};
use super::settings::Settings;
use crate::problem::crash;
use crate::text::escape_line;

/// Takes `data` for each kind of settings file, for a list of file names, and for a checker's words.
pub fn check(data: &[u8]) {
    settings(data);
    let text = String::from_utf8_lossy(data);
    package::invariants::check(&text);
    pairing(&text);
    for said in crash::remark([data]).into_iter().chain(crash::find(data, b"").map(|crash| crash.line)) {
        assert_one_safe_line(&said);
        assert!(said.len() < 4000);
    }
}

pub fn assert_one_safe_line(message: &str) {
    assert_eq!(escape_line(message), message);
}

/// A file means the same when Notepad has saved it.
fn settings(saved: &[u8]) {
    let read = |saved: &[u8]| Settings::parse(saved).map_err(|error| format!("{error}"));
    let config = read(saved).inspect_err(|refusal| assert_one_safe_line(refusal));
    if let Ok(config) = &config {
        assert!(config.tolerance.is_none_or(|tolerance| tolerance.is_finite() && tolerance >= 0.0));
        assert!(config.time_limit.is_none_or(|limit| !limit.is_zero()));
    }
    if config.is_ok() && saved.iter().all(|byte| (b' '..=b'~').contains(byte) || *byte == b'\n') {
        let windows = format!("\u{feff}{}", String::from_utf8_lossy(saved).replace('\n', "\r\n"));
        assert_eq!(read(&windows.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>()), config);
    }
}

/// No file is used twice, no `.in` is dropped in silence, and no two tests share a name.
fn pairing(lines: &str) {
    let paths: BTreeSet<&str> =
        lines.lines().take(200).filter(|path| !path.split('/').any(str::is_empty)).collect();
    let paths: Vec<String> = paths.into_iter().map(str::to_owned).collect();
    let Pairing { tests, strays } = pair(&paths);
    let doubles = || tests.iter().flat_map(|test| &test.doubles).map(|double| double.file);
    let paired = tests.iter().flat_map(|test| test.answer.into_iter().chain([test.input]));
    let used: Vec<usize> = paired.chain(strays).chain(doubles()).collect();
    assert_eq!(BTreeSet::from_iter(&used).len(), used.len());
    assert_eq!(tests.iter().map(|test| &test.name).collect::<BTreeSet<_>>().len(), tests.len());
    for (index, _) in paths.iter().enumerate().filter(|(_, path)| path.ends_with(".in")) {
        assert!(
            tests.iter().map(|test| test.input).chain(doubles()).any(|file| file == index),
            "{} is lost",
            paths[index]
        );
    }
}

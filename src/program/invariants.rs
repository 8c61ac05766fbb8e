//! What must hold when any bytes are read as a source, or as what a compiler or sanitizer says of one.

use std::collections::BTreeMap;
use std::path::Path;

use super::context::first_error;
use super::gather::{SourceFiles, encoding, references};
use super::hints::SourceHints;
use super::language::Language;
use super::lexer::{self, Kind};
use super::recipes::{java, repairs};
use super::sanitizer;
use crate::text;

pub fn check(data: &[u8]) {
    // Enough for any construct, and the corpus's long tests need not be read as five languages.
    let data = &data[..data.len().min(4096)];
    Language::BUILT_IN.iter().for_each(|language| as_source(data, language));
    as_log(&String::from_utf8_lossy(data));
}

fn as_source(data: &[u8], language: &Language) {
    let mut code = data.to_vec();
    if encoding::decode(&mut code, language).is_some() {
        assert!(str::from_utf8(&code).is_ok());
    } else {
        let is_kept = |(old, new): (&u8, &u8)| old == new || (*old, *new) == (b'\\', b' ');
        assert!(
            code.len() <= data.len() && data.iter().zip(&code).all(is_kept),
            "a source is changed only with a note, but for a final Ctrl-Z and half a character in a comment"
        );
    }
    let tokens = lexer::tokens(&code, language);
    assert!(tokens.is_sorted_by(|a, b| a.offset + a.text.len() <= b.offset));
    let mut code_tokens = tokens.iter().filter(|token| token.kind != Kind::Text);
    assert!(code_tokens.all(|token| code[token.offset..].starts_with(token.text.as_bytes())));

    let origin = Path::new("/no such folder/main");
    assert!(references::of(origin, &code, language, origin).iter().all(|found| found.path.is_absolute()));
    assert!(!java::Outline::of(&code).file_stem().contains(['/', '.']));
    let mut repaired = code.clone();
    assert_eq!(repairs::void_main(&mut repaired), repaired != code);

    let (units, notes, withheld) = Default::default();
    let (entry, files) = (String::new(), BTreeMap::from([(String::new(), code)]));
    let bundle = SourceFiles {
        language: language.clone(),
        origin: origin.into(),
        entry,
        units,
        files,
        notes,
        withheld,
    };
    SourceHints::of(Some(&bundle), Vec::new());
    lexer::is_python_program(bundle.code());
}

fn as_log(log: &str) {
    assert!(repairs::missing_returns(log).len() <= log.matches(": warning: ").count());

    let finding = sanitizer::finding(log.as_bytes(), &["a.cpp".to_owned()]);
    for phrase in finding.into_iter().chain([first_error(log).message]) {
        assert_eq!(text::escape_line(&phrase), phrase);
    }
}

//! The text of a program, for what is looked up in it.

use super::language::Language;
use super::lexer;
use super::trace::Literals;

/// The file that a program starts in. It is empty for a program that has no source.
#[derive(Debug, Default)]
pub struct MainSource {
    pub name: String,
    pub code: Vec<u8>,
    pub(super) language: Option<Language>,
}

impl MainSource {
    /// Its string literals.
    pub fn texts(&self) -> Vec<&str> {
        let tokens = self.language.iter().flat_map(|language| lexer::tokens(&self.code, language));
        tokens.filter(|token| token.kind == lexer::Kind::Text).map(|token| token.text).collect()
    }

    pub fn literals(&self) -> Literals {
        self.language.as_ref().map(|language| Literals::of(&self.code, language)).unwrap_or_default()
    }
}

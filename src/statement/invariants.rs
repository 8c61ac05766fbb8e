//! What must hold for any statement. It is the fuzz target `statements`.

use super::Statement;
use crate::input::Spec;
use crate::text::escape;

/// `data` is a statement, and perhaps after a line of `===` a test.
pub fn check(data: &[u8]) {
    let text = String::from_utf8_lossy(data);
    let (statement, test) = text
        .split_once("\n===\n")
        .map_or((&*text, None), |(statement, test)| (statement, Some(test.as_bytes())));
    match Statement::read(statement).draft(test.as_slice()) {
        Ok(draft) => {
            assert_eq!(escape(&draft.text), draft.text);
            Spec::parse(draft.text.as_bytes()).expect("a draft is a spec");
        }
        Err(unfinished) => assert_eq!(
            escape(unfinished.reason.clone() + &unfinished.text),
            unfinished.reason + &unfinished.text
        ),
    }
}

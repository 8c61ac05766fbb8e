//! What a built-in problem knows about its instances.

use std::fmt::Debug;
use std::hash::Hash;
use std::io::Read;

use super::found::Found;
use crate::error::Result;
use crate::text::{Comparison, Deviation, Judgement, Mismatch, ParseError, Scanner};

/// A problem's rules, over its typed instance.
pub trait Engine: Sized + Sync + 'static {
    type Instance: Clone + Eq + Hash + Debug + Send + Sync;

    /// What the command line calls it.
    const NAME: &str;
    const TITLE: &str;
    /// The word for an instance.
    const NOUN: &str;
    /// The line that ends a test.
    const TERMINATOR: &str;
    /// The deviation of a test without that line.
    const UNCLOSED: &Deviation;

    /// Any instance, for `read_instance` to overwrite.
    fn blank() -> Self::Instance;

    /// Reads what comes next. It records a deviation for every way in which the text differs from what
    /// `write_instance` would write, and for everything that makes the instance illegal.
    fn read_instance(
        scanner: &mut Scanner<impl Read>,
        into: &mut Self::Instance,
    ) -> Result<Found, ParseError>;

    /// After an error, skips to where an instance may start, and says whether there is such a place.
    fn resume(scanner: &mut Scanner<impl Read>) -> Result<bool, ParseError>;

    /// Whether a line, without its margins, could hardly be anything but a part of an instance.
    fn is_data(line: &[u8]) -> bool;

    /// Whether a line, without its margins, could hardly be anything but a part of an answer.
    fn is_output(line: &[u8]) -> bool;

    /// Whether the statement allows it.
    fn is_legal(instance: &Self::Instance) -> bool;

    /// Appends its lines of input.
    fn write_instance(instance: &Self::Instance, out: &mut Vec<u8>);

    /// Solves it, and appends its lines of output.
    fn write_answer(instance: &Self::Instance, out: &mut Vec<u8>);

    /// Judges an output that is not byte for byte the answer, which may be a user's reference's.
    fn judge(
        instances: &[Self::Instance],
        answer: &[u8],
        output: &[u8],
        how: &Comparison,
    ) -> Result<Judgement>;

    /// An output in any spacing as it should be printed, or why it is not right.
    fn reprint(instances: &[Self::Instance], output: &[u8]) -> Result<Vec<u8>, Mismatch>;

    /// A whole test, with its terminator.
    fn write_test<'a>(instances: impl IntoIterator<Item = &'a Self::Instance>) -> Vec<u8> {
        let mut out = Vec::new();
        instances.into_iter().for_each(|instance| Self::write_instance(instance, &mut out));
        out.extend_from_slice(Self::TERMINATOR.as_bytes());
        out.push(b'\n');
        out
    }

    /// The output for a whole test.
    fn write_answers<'a>(instances: impl IntoIterator<Item = &'a Self::Instance>) -> Vec<u8> {
        let mut out = Vec::new();
        instances.into_iter().for_each(|instance| Self::write_answer(instance, &mut out));
        out
    }
}

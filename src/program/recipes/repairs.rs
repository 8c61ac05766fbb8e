//! Two habits of old code that old compilers forgave and today's turn into crashes.
//! They are mended in our copy of the source, which keeps its line numbers.

use std::collections::BTreeMap;
use std::num::NonZeroUsize;

use crate::program::language::Language;
use crate::program::lexer;

/// Gives a source with `void main` a real `main` that calls it and returns 0. Says whether it did.
pub fn void_main(code: &mut Vec<u8>) -> bool {
    let tokens = lexer::tokens(code, &Language::Cpp);
    let mains: Vec<_> = lexer::find(&tokens, &["main", "("]).collect();
    let &[main] = mains.as_slice() else { return false };
    if main == 0 || !tokens[main - 1].is("void") {
        return false;
    }
    let parameters: Vec<_> = tokens[main + 2..].iter().take_while(|token| !token.is(")")).collect();
    let call = if parameters.iter().any(|token| token.is(",")) { "(argc, (void *) argv)" } else { "()" };
    let is_const = parameters.iter().any(|token| token.is("const"));
    let call = call.replace("void *", if is_const { "const char **" } else { "char **" });
    let offset = tokens[main].offset;
    code.splice(offset..offset, *b"void_");
    code.extend(
        format!("\n\n#undef int\nint main(int argc, char **argv) {{ void_main{call}; return 0; }}\n").bytes(),
    );
    true
}

/// A compiler's warning about the end of a function.
struct Warning<'a> {
    file: &'a str,
    line: NonZeroUsize,
    column: NonZeroUsize,
}

fn warnings<'a>(log: &'a str, texts: &'a [&str]) -> impl Iterator<Item = Warning<'a>> {
    log.lines().filter_map(|line| {
        let (place, text) = line.split_once(": warning: ")?;
        texts.iter().find(|wanted| text.starts_with(**wanted))?;
        let mut parts = place.rsplitn(3, ':');
        let (column, line) = (parts.next()?.parse().ok()?, parts.next()?.parse().ok()?);
        Some(Warning { file: parts.next()?.trim_start_matches("./"), line, column })
    })
}

/// Adds a `return` to each C++ function that is declared to return a value and has none at all:
/// the optimiser lets such a function run on into whatever code follows. Returns their places.
pub fn missing_returns(files: &mut BTreeMap<String, Vec<u8>>, log: &str) -> Vec<String> {
    let texts =
        ["no return statement in function returning non-void", "non-void function does not return a value ["];
    let mut ends: Vec<_> =
        warnings(log, &texts).map(|warning| (warning.file, warning.line, warning.column)).collect();
    ends.sort_unstable();
    ends.dedup();
    let mut places = Vec::new();
    // From the last to the first, so that no insertion moves a later place.
    for (file, line, column) in ends.into_iter().rev() {
        let Some(code) = files.get_mut(file) else { continue };
        let mut lines = code.split_inclusive(|&byte| byte == b'\n');
        let start: usize = lines.by_ref().take(line.get() - 1).map(<[u8]>::len).sum();
        if lines.next().and_then(|text| text.get(column.get() - 1)) == Some(&b'}') {
            let offset = start + column.get() - 1;
            code.splice(offset..offset, *b"return {};");
            places.insert(0, format!("{file}:{line}"));
        }
    }
    places
}

/// The functions that return a value on some paths only. What they meant cannot be known.
pub fn doubtful_returns(log: &str) -> Vec<String> {
    let texts = ["control reaches end of non-void", "non-void function does not return a value in all"];
    let describe = |Warning { file, line, .. }| {
        format!("{file}:{line}: this function may end without returning a value, which can crash or hang")
    };
    warnings(log, &texts).take(2).map(describe).collect()
}

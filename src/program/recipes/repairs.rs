//! Two habits of old code: `void main`, which is mended only where it does not compile, and functions that do
//! not return the value that they promise, which are only named.
//!
//! A source that compiles is judged as it is, with its line named. Only one that does not is mended.

use crate::program::language::Language;
use crate::program::lexer;

/// The line of a source's `void main`, if it has one.
pub fn void_main_line(code: &[u8]) -> Option<usize> {
    let tokens = lexer::tokens(code, &Language::Cpp);
    lexer::find(&tokens, &["void", "main", "("])
        .next()
        .map(|index| crate::text::line_at(code, tokens[index].offset))
}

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

/// The `file:line` of the first few warnings that start with one of `texts`.
fn places<'a>(log: &'a str, texts: &[&str]) -> Vec<&'a str> {
    let place = |line: &'a str| {
        let (place, text) = line.split_once(": warning: ")?;
        texts.iter().find(|wanted| text.starts_with(**wanted))?;
        Some(place.rsplit_once(':')?.0.trim_start_matches("./"))
    };
    let mut places: Vec<&str> = log.lines().filter_map(place).collect();
    places.dedup();
    places.truncate(3);
    places
}

/// The C++ functions that are declared to return a value and have no `return`. The optimiser lets such a
/// function run on into whatever code follows.
pub fn missing_returns(log: &str) -> Vec<String> {
    let texts =
        ["no return statement in function returning non-void", "non-void function does not return a value ["];
    let describe = |place| {
        format!("{place}: a function that should return a value has no `return`, which can crash or hang")
    };
    places(log, &texts).into_iter().map(describe).collect()
}

/// The functions that return a value on some paths only.
pub fn doubtful_returns(log: &str) -> Vec<String> {
    let texts = ["control reaches end of non-void", "non-void function does not return a value in all"];
    let describe =
        |place| format!("{place}: this function may end without returning a value, which can crash or hang");
    places(log, &texts).into_iter().map(describe).collect()
}

/// A global variable that takes the place of a function which the libraries themselves call.
pub fn clashing_global(code: &[u8]) -> Option<&str> {
    const CALLED: [&str; 14] = [
        "read", "write", "open", "close", "poll", "lseek", "ioctl", "writev", "fstat", "brk", "sbrk",
        "syscall", "mmap", "raise",
    ];
    let mut depth = 0;
    let is_clash = |three: &&[lexer::Token]| {
        depth +=
            i32::from(three[1].is("{") || three[1].is("(")) - i32::from(three[1].is("}") || three[1].is(")"));
        depth == 0
            && CALLED.iter().any(|name| three[1].is(name))
            && !three[0].is(".")
            && [";", ",", "=", "[", "{"].iter().any(|mark| three[2].is(mark))
    };
    lexer::tokens(code, &Language::Cpp).windows(3).find(is_clash).map(|three| three[1].text)
}

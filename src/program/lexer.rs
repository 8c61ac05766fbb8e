//! Just enough of a lexer to tell a source's code from its comments and strings.

use memchr::memmem;

use super::language::Language;

pub const JAVA_TYPE_KEYWORDS: [&str; 4] = ["class", "interface", "enum", "record"];

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Word,
    /// A string literal, without its quotes.
    Text,
    Mark,
}

#[derive(Debug, Clone, Copy)]
pub struct Token<'a> {
    pub kind: Kind,
    /// Empty where the bytes are not UTF-8.
    pub text: &'a str,
    pub offset: usize,
}

impl Token<'_> {
    pub fn is(&self, code: &str) -> bool {
        self.kind != Kind::Text && self.text == code
    }
}

/// The tokens of any bytes at all. In Python, each line's end is a token too.
pub fn tokens<'a>(code: &'a [u8], language: &Language) -> Vec<Token<'a>> {
    let python = *language == Language::Python;
    let (mut tokens, mut offset) = (Vec::new(), 0);
    while offset < code.len() {
        let rest = &code[offset..];
        let line = || memchr::memchr(b'\n', rest).unwrap_or(rest.len());
        let mut push = |kind, bytes: &'a [u8]| {
            tokens.push(Token { kind, text: str::from_utf8(bytes).unwrap_or_default(), offset });
            bytes.len()
        };
        offset += match rest {
            [b'#', ..] if python => line(),
            [b'\n', ..] if python => push(Kind::Mark, &rest[..1]),
            [b'/', b'/', ..] if !python => line(),
            [b'/', b'*', body @ ..] if !python => memmem::find(body, b"*/").map_or(rest.len(), |end| end + 4),
            [b'"' | b'\'', ..] => match literal(rest, python) {
                Some((quotes, text)) => push(Kind::Text, text) + 2 * quotes,
                None => 1,
            },
            [first, ..] if in_word(*first) => {
                push(Kind::Word, &rest[..rest.iter().take_while(|&&byte| in_word(byte)).count()])
            }
            [first, ..] if first.is_ascii_whitespace() => 1,
            _ => push(Kind::Mark, &rest[..1]),
        };
    }
    tokens
}

fn in_word(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'$' | 0x80..)
}

/// The length of the quotes that open `rest`, and what lies between them and the closing ones.
fn literal(rest: &[u8], python: bool) -> Option<(usize, &[u8])> {
    let tripled = rest.starts_with(&[rest[0]; 3]);
    let (quotes, body) = rest.split_at(if tripled { 3 } else { 1 });
    // Outside Python a lone `'` may also mark a lifetime or part digits.
    let one_character = !python && quotes == b"'";
    let mut end = 0;
    while !body.get(end..)?.starts_with(quotes) {
        let too_long = one_character && end >= if body.starts_with(b"\\") { 10 } else { 1 };
        if too_long || !tripled && body.get(end) == Some(&b'\n') {
            return None;
        }
        end += if body.get(end) == Some(&b'\\') { 2 } else { 1 };
    }
    Some((quotes.len(), &body[..end]))
}

/// Where `pattern` starts in `tokens`, each time. `_` in it stands for any word.
pub fn find<'a>(tokens: &'a [Token], pattern: &'a [&str]) -> impl Iterator<Item = usize> + 'a {
    let fits = |(token, code): (&Token, &&str)| token.is(code) || *code == "_" && token.kind == Kind::Word;
    let windows = tokens.windows(pattern.len()).enumerate();
    windows.filter(move |(_, window)| window.iter().zip(pattern).all(fits)).map(|(index, _)| index)
}

/// Whether a C, C++, Java or Rust source has a `main` function.
pub fn has_main(code: &[u8], language: &Language) -> bool {
    let tokens = tokens(code, language);
    find(&tokens, &["main", "("]).any(|index| index == 0 || !tokens[index - 1].is("."))
}

/// Whether a Python source does a job when it is run, and is not just a module for others to import: its
/// top level prints, or calls its own functions.
pub fn is_python_program(code: &[u8]) -> bool {
    const OUTPUT: [&str; 3] = ["print", "write", "writelines"];
    let tokens = tokens(code, &Language::Python);
    let has =
        |tokens: &[Token], words: &[&str]| tokens.iter().any(|token| words.iter().any(|word| token.is(word)));
    let defined = find(&tokens, &["def", "_"]).chain(find(&tokens, &["class", "_"]));
    let defined: Vec<&str> = defined.map(|index| tokens[index + 1].text).collect();
    let mut is_in_definition = false;
    let mut acts = false;
    for line in tokens.split(|token| token.is("\n")).filter(|line| !line.is_empty()) {
        if code[..line[0].offset].last().is_none_or(|&byte| byte == b'\n') && !line[0].is(")") {
            is_in_definition = has(&line[..1], &["def", "class", "@"]);
        }
        let before_call = line.split(|token| token.is("(")).next().unwrap_or_default();
        let is_call = before_call.len() < line.len() && !has(before_call, &["="]);
        acts |= !is_in_definition && is_call && (has(line, &OUTPUT) || has(line, &defined));
    }
    // A library may test itself under `if __name__ == "__main__"`, but then reads no input.
    acts && has(&tokens, &OUTPUT)
        && (has(&tokens, &["input", "stdin", "open"]) || !has(&tokens, &["__name__"]))
}

/// `text` with `new` in place of each `old`.
pub fn replaced(text: &[u8], old: &[u8], new: &[u8]) -> Vec<u8> {
    let (mut result, mut copied) = (Vec::with_capacity(text.len()), 0);
    for start in memmem::find_iter(text, old) {
        result.extend_from_slice(&text[copied..start]);
        result.extend_from_slice(new);
        copied = start + old.len();
    }
    result.extend_from_slice(&text[copied..]);
    result
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn main_is_found_in_code_and_nowhere_else() {
        for code in
            ["main(){}", "char q='\"'; int main\n()", "int n=1'000; int main()", "fn f<'a>(){} fn main()"]
        {
            assert!(has_main(code.as_bytes(), &Language::Cpp), "{code}");
        }
        for code in ["// main()", "/* main() */", "/* main()", r#"s="\" main()";"#, "A.main(x);", "domain()"]
        {
            assert!(!has_main(code.as_bytes(), &Language::Cpp), "{code}");
        }
    }
}

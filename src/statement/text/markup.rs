//! HTML, Markdown and LaTeX as plain lines, with formulas spelt as a spec has them.

use std::collections::HashMap;

use regex_lite::Captures;

use super::code_names;
use crate::statement::pattern::{pattern, rewritten};

/// Signs that have several spellings.
const SIGNS: [(&str, &str); 14] = [
    ("≤≦⩽", "<="),
    ("≥≧⩾", ">="),
    ("≠", "!="),
    ("×·⋅∗", "*"),
    ("−‐", "-"),
    ("…⋯⋮", "..."),
    ("∣", "|"),
    ("⁄", "/"),
    ("≡", " equiv "),
    ("“”«»", "\""),
    ("‘’", "'"),
    ("∑Σ", " sum "),
    ("\u{a0}\u{2009}\u{202f}\u{2005}\u{2006}\u{3000}", " "),
    ("\u{200b}\u{2061}\u{338}", ""),
];

/// Without tags and fences. A heading is a line that starts with `#`. Samples keep their lines.
pub fn lines(text: &str) -> String {
    // A tool that prints statements may have left its colour codes.
    let mut text = rewritten!(text, r"\x1b\[[\d;]*m|\x00" => "");
    if pattern!(r"(?i)</(p|div|h\d|pre|li|span|i|var|body)>").is_match(&text) {
        text = rewritten!(
            text,
            r#"(?is)<script type="math/tex[^>]*>(.*?)</script>"# => "$1",
            r"(?is)<script\b.*?</script>|<style\b.*?</style>|<!--.*?-->|<head>.*?</head>" => "",
            r#"(?is)<(?:h\d\b[^>]*|div class="(?:section-)?title")>\s*(.*?)\s*</(?:h\d|div)>"# => "\n# $1\n",
            r#"(?is)<(?:span class="tex-font-style-tt"|code|tt)>([^<\n]{1,40})</(?:span|code|tt)>"# => "\"$1\"",
            r"(?i)<sub\b[^>]*>" => "_{",
            r"(?i)<sup\b[^>]*>" => "^{",
            r"(?i)</su[bp]>" => "}",
            r"(?i)<li\b[^>]*>\s*" => "\n* ",
            r"(?i)<br\s*/?>\n?|</div>" => "\n",
            r"(?i)</?(p|pre|ul|ol|li|tr|section|hr|center|table|blockquote)\b[^<>]*>" => "\n\n",
            r"(?i)<img\b[^>]*>" => " [picture] ",
            r#"(?i)</?(a|b|i|u|em|strong|var|span|div|font|code|tt|td|th|tbody|html|body|nobr|button"#
            r#"|!doctype)( [\w-]+(=|>| )[^<>]*| html)?>"# => "",
        );
        text = html_escape::decode_html_entities(&text).into_owned();
    }
    // Only in LaTeX does `%` start a comment.
    if pattern!(r"\\(section|problemname)\*?\{|\\(InputFile|Constraints)\b|\\begin\{Input\}").is_match(&text)
    {
        text = with_macros_expanded(&rewritten!(text, r"(?m)([^\\\n])%.*$" => "$1"));
    }
    let subtasks =
        |found: &Captures| {
            let rows = found[1].split(if found[0].starts_with('\\') { "\\\\" } else { "\n" });
            String::from_iter(rows.map(|row| {
                format!("\n\nSubtask: {}\n\n", rewritten!(row, r"\\hline|&|\n|(^| )\|( |$)" => "; "))
            }))
        };
    rewritten!(
        text,
        r"(?s)\\begin\{tabularx?\}[^\n]*\n[^&]*&[^\n]*\n?[^\n]*?(?:Points|[Ss]core)[^\n]*\n"
        r"(.*?)\\end\{tabularx?\}" => subtasks,
        r"(?m)^\|[^\n]*\b(?:Points|Score)\b[^\n]*\n((?:\|[^\n]*\n)+)" => subtasks,
        r"\\begin\{(Input|Output)\}" => "\n# $1\n",
        r"(?m)^%.*\n" => "",
        r"(?m)^<br ?/?>$" => "",
        r"\\[hv]space\*?\{[^}]*\}|\\(small|med|big)skip\b" => "",
        r"\\(?:sub)?section\*?\{([^}]*)\}" => "\n# $1\n",
        r"\\(Input|Output)File\b" => "\n# $1\n",
        r"(?m)^\s*\\(Constraints|Scoring|Implementation|Grader|Examples?|Explanation|Notes?)\b" => "\n# $1\n",
        r"\\phantom\{[^}]*\}|\\makebox(\[[^\]]*\])*" => "",
        r"(?im)^ *```+(input|output).*" => "# Sample $1",
        r"(?m)^ *(```|~~~).*" => "",
        r"\\item\b(\[[^\]]*\])?" => "\n* ",
        r"\\(begin|end)\{\w+\*?\}(\[(no\w+sep|itemsep|[hHtb!]+\b)[^\]\n]*\]?)?" => "\n\n",
    )
}

/// BAPCtools' statements keep their bounds in macros, as in `\newcommand{\maxn}{10^5}`.
fn with_macros_expanded(text: &str) -> String {
    let definition =
        pattern!(r"\\(?:newcommand|def) ?\{?(\\[A-Za-z]+)\}? ?\{((?:[^{}]|\{[^{}]{0,9}\}){1,30})\}");
    let macros = HashMap::<&str, &str>::from_iter(
        definition.captures_iter(text).map(|found| found.extract::<2>().1.into()),
    );
    let expanded = |found: &Captures| macros.get(&found[1]).copied().unwrap_or(&found[0]).to_owned();
    rewritten!(definition.replace_all(text, ""), r"(\\[A-Za-z]+)(\{\})?" => expanded)
}

/// Whether its formulas have their markup, and so have lost nothing by being copied.
pub fn is_marked_up(text: &str) -> bool {
    pattern!(r"<(var|su[bp])\b|\$[^$\n]*\\le").is_match(text)
}

/// Prose with plain formulas.
pub fn plain(text: &str) -> String {
    let spelt = |letter: char| {
        // The full-width forms of ASCII.
        let narrow = u32::from(letter).checked_sub(0xfee0).filter(|code| (0x21..0x7f).contains(code));
        let letter = narrow.and_then(char::from_u32).unwrap_or(letter);
        SIGNS.iter().find(|sign| sign.0.contains(letter)).map_or(letter.to_string(), |sign| sign.1.into())
    };
    let raised = |found: &Captures| {
        format!(
            "^{}",
            String::from_iter(found[0].chars().filter_map(|it| Some(char::from(
                b'0' + "⁰¹²³⁴⁵⁶⁷⁸⁹".chars().position(|own| own == it)? as u8
            ))))
        )
    };
    // In `n <= 100,200 <= m` the comma parts two formulas.
    let thousands = |found: &Captures| {
        if found.get(2).is_some() { found[0].to_owned() } else { found[1].replace(',', "") }
    };
    let command = |found: &Captures| match &found[1] {
        "le" | "leq" | "leqslant" | "leqq" => " <= ".into(),
        "ge" | "geq" | "geqslant" | "geqq" => " >= ".into(),
        "ne" | "neq" => " != ".into(),
        "lt" => " < ".into(),
        "gt" => " > ".into(),
        "cdot" | "times" => " * ".into(),
        "ldots" | "dots" | "cdots" | "vdots" | "dotsc" | "dotsb" => " ... ".into(),
        "lbrace" => "{".into(),
        "rbrace" => "}".into(),
        "bmod" | "mod" => " % ".into(),
        "lfloor" => "(".into(),
        "rfloor" => ")".into(),
        "lvert" | "rvert" | "vert" | "mid" => "|".into(),
        "ell" => "l".into(),
        "left" | "right" | "limits" | "displaystyle" | "rm" | "it" | "bf" | "em" | "tt" | "quad"
        | "qquad" | "noindent" | "big" | "Big" | "bigl" | "bigr" | "Bigl" | "Bigr" | "bigg" => " ".into(),
        other => format!(" {other}"),
    };
    let quoted = rewritten!(
        String::from_iter(text.replace("=\u{338}", "!=").replace("\u{338}=", "!=").chars().map(spelt)),
        r"[⁰¹²³⁴⁵⁶⁷⁸⁹]+" => raised,
        r"\\verb\|([^|\n]{1,40})\|" => "\"$1\"",
        r"\\([_#*&%.-])" => "$1",
        r"(\d)(?:\\[,; !]|\\thinspace|\{,\}|~)\s*(\d)" => "$1$2",
        r"\\([lc]dots)" => "\\$1 ",
        r"\\frac ([A-Za-z]) ?(\d)" => "\\frac{$1}{$2}",
        r"\b(i\. ?e|e\. ?g)\.,?" => "that is,",
        r"\\not ?=" => "!=",
        r"\\color\{\w+\}(?:\{([^{}]*)\})?" => "$1",
        r"\{([^{}]*)\\over ([^{}]*)\}" => "\\frac{$1}{$2}",
        r"\\lceil ?\{?\\frac\{([^{}]*)\}\{(\w)\}\}? ?\\rceil" => "\\frac{$1+$2-1}{$2}",
        r"\b([A-Za-z])'_" => "${1}p_",
        r"\$+|\\[()\[\]]|\*\*" => "",
        r"(^|[ (])\*([a-z][a-z -]*[a-z])\*([ ,.)])" => "$1$2$3",
        r"\\[,;: !\\]|~" => " ",
        r"``|''" => "\"",
        r"`([^`'\n]{1,40})[`']" => "\"$1\"",
        r"\\(?:texttt|mathtt|t|verb)\{([^{}]*)\}|\{\\tt ([^{}]*)\}" => "\"$1$2\"",
        r#""["']+|'"+"# => "\"",
        r"\\(?:text\w*|math\w*|emph|operatorname|mbox|bf)\{((?:[^{}]|\{[^{}]*\})*)\}" => "$1",
        r"\\[dt]?frac\{((?:[^{}]|\{[^{}]*\})*)\} ?\{([^{}]*)\}" => "($1)/($2)",
        r"\\binom\{(\w+)\}\{2\}|\{(\w+) \\choose 2\}" => "$1$2*($1$2-1)/2",
        r"\\([a-zA-Z]+)" => command,
        r"\\([{}])" => "$1",
    );
    rewritten!(
        code_names::with_indices(&quoted),
        r"\{(\d+)\} ?\^" => "$1^",
        r"(^|[ (])0(\d ?<=)" => "$1$2",
        r"\{ *(min|max) *\}" => "$1",
        r"_\{(\w)\}_\{(\w)\}" => "_{$1,$2}",
        r"(^|[<>=(]|\b(?:from|between|to|and|or|is|equals?)) +- (\d)" => "$1 -$2",
        r"\(- (\d)" => "(-$1",
        r", +- (\d[\d^{}]* ?<)" => ", -$1",
        r"\. \. \.|\.{2,}" => "...",
        r"([A-Za-z]) ?_ ?([\w{])" => "${1}_$2",
        r"\b([A-Za-z])\[(\w{1,2}|\w ?[+-] ?1)\]\[(\w)\]" => "${1}_{$2,$3}",
        r"\b([A-Za-z])_([ij])(?:\[|_\{)(\w|\w_i)[\]}]|\(([A-Za-z])_(i)\)_\{?(\w_i|\w)\}?" => "$1${4}_{$2$5,$3$6}",
        r"(_[ij])['-]s\b" => "$1",
        r"_\{\(([\w ,]+)\)\}" => "_{$1}",
        r"\bsum ?\{([^{}]*)\}" => "sum $1",
        r"\b([A-Z])\(([01i]|[dnN])\)" => "${1}_$2",
        r", *(<=)" => " $1",
        r"= *(?:pm|±) *(\d+)" => "= -$1 or $1",
        r"\b([A-Za-z])\[(\w{1,2}|\w ?[+-] ?1)\]" => "${1}_{$2}",
        r"(^|[^{\w])([a-z])(\d)\b" => "$1${2}_$3",
        r"([_^]) ?\{ *(\w|\d+|ij|th) *\}" => "$1$2",
        r"[ \t]+" => " ",
        r"\b(\w+(?:, ?\w+)*) +(?:in|∈) ?[{\[] ?(-?[\d^]+) ?,(?: ?\d+ ?,)* ?\.\.\. ?, ?([\w^{}*+ -]+?) ?[}\]]"
        r"([ ,.)]|$)" => "$2 <= $1 <= $3$4",
        r"\b(\w+(?:, ?\w+)*) +(?:in|∈) ?\[ ?(-?[\d^]+) ?, ?([\w^{}*+ -]+?) ?\]" => "$2 <= $1 <= $3",
        r"\( +" => "(",
        r"\b([A-Za-z](?:_\w)?) \(([<>]=? ?\d)" => "$1 ($1 $2",
        r"([^ ]) +\)" => "$1)",
        r"(_[ij]) +," => "$1,",
        // The numbers of a graph's vertices and edges.
        r"\|([VE])\|" => if text.contains("|V|") && text.contains("|E|") { "$1" } else { "$0" },
        r"\b(min|max) *\{ *\((.*?)\) *\}" => "$1($2)",
        r"\b(\d{1,3})[ ,](\d00)[ ,](000)\b" => "$1$2$3",
        r"\b(\d+)[ ,](000|500)\b" => "$1$2",
        r"([<>]=? ?-?\d{1,3}) (\d{3})(?: (\d{3}))?(?: (\d{3}))?( ?[.,;)\n]| [a-z]|$)" => "$1$2$3$4$5",
        r"\b(\d+000)[ ,](000)\b" => "$1$2",
        r"(<= ?\d{1,3}), (000)\b" => "$1$2",
        r"([<>=] ?-?\d{1,3}(?:,\d{3})+)\b( ?[<>])?" => thousands,
        r"\^?-?\{?\bth\b\}?" => "-th",
        r"[ \t]+" => " ",
    )
}

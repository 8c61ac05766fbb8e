//! How many lines, numbers or characters a clause speaks of.

use crate::statement::pattern::{pattern, rewritten};

const NUMBERS: [&str; 11] =
    ["zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"];

pub fn in_digits(count: &str) -> String {
    NUMBERS
        .iter()
        .position(|word| word.eq_ignore_ascii_case(count))
        .map_or(count.trim().into(), |number| number.to_string())
}

/// The count that stands right before `noun`.
pub fn count_before(noun: &str, sentence: &str) -> Option<String> {
    let counted = pattern!(
        r"(?:^|[ (])(\([\w()+* -]+\)/\(\d\)|2\^\w ?[-+] ?\d|(?:\d ?\*? ?)?[A-Za-z](?: ?[-+*] ?\w){2}"
        r"|\(?(?:\d+ ?[*^]? ?)?[A-Za-z](?:_\w)?"
        r"(?: ?[-+*^] ?(?:\d+|[A-Za-z]))?\)?|\d+|[Tt]wo|[Tt]hree|[Ff]our|[Ff]ive|six|seven|eight|nine|ten)§? "
        r"(?:(?:more|further|subsequent|following|space.separated|distinct|different|pairwise|positive"
        r"|non-?negative|non-?empty|natural|unique|integer|real|small|capital|lower.?case|upper.?case"
        r"|English|Latin|input),? )*"
        r"(lines|rows|integers|numbers|values|elements|characters|letters|digits|symbols|strings|words|pairs)\b"
    );
    let found = counted
        .captures_iter(sentence)
        .find(|found| noun.split('|').any(|own| own == &found[2]) && &found[1] != "a")?;
    Some(in_digits(if found[1].contains('/') { &found[1] } else { found[1].trim_matches(['(', ')']) }))
}

/// USACO's `Lines 2..N+1: Line i+1 has` as `The next N lines each has`, and likewise IOI's `line 2+i (0 <= i < N):`.
pub fn with_line_count(sentence: &str) -> String {
    let sentence = &rewritten!(
        sentence,
        r"^[Ll]ines? [\w+ -]+ \((?:for )?(\d) ?<= ?[ijk] ?<= ?([\w+* -]+)\) ?:" => "Lines $1...$2:",
        r"^[Ll]ines? [\w+ -]+ \((?:for )?(\d) ?<= ?[ijk] ?< ?([\w+* -]+)\) ?:" => "Lines $1...$2-1:",
        r"^[Rr]ow(s? \d)" => "Line$1",
        r"^[Ll]ine ([\w+ -]{1,9}:|\d, ([a-z])) *" => "The next line contains $2",
    );
    let numbered = pattern!(
        r"^[Ll]ines? (?:from )?([\w+* -]+?)(?:,? ?\.\.\. ?,? ?| to | through )([\w+* -]+?) ?(?::|contain) *"
        r"(?:(?:Each line|Line [\w+-]+) )?(.*)"
    );
    let Some(found) = numbered.captures(sentence) else { return sentence.into() };
    let (first, last) = (found[1].replace(' ', ""), found[2].replace(' ', ""));
    let terms = |sum: &str| {
        let all =
            pattern!(r"[-+]?[^-+]+").find_iter(sum).map(|it| it.as_str().trim_start_matches('+').to_owned());
        let (numbers, names): (Vec<_>, Vec<_>) = all.partition(|term| term.parse::<i16>().is_ok());
        (numbers.iter().filter_map(|it| it.parse::<i64>().ok()).sum::<i64>(), names)
    };
    let ((from, skipped), (to, mut names)) = (terms(&first), terms(&last));
    for name in &skipped {
        names.iter().position(|own| own == name).map(|at| names.remove(at));
    }
    let count = match to - from + 1 {
        more if names.is_empty() => more.to_string(),
        0 => names.join("+"),
        more => format!("{}{more:+}", names.join("+")),
    };
    format!("The next {count} lines each contain {}", &found[3])
}

//! Formulas that a spec says in another way, such as `a_i < a_{i+1}` and `a_1 + ... + a_n`.

use regex_lite::{Captures, Regex};

use crate::statement::pattern::{pattern, rewritten};
use crate::statement::text::written::{Written, words};

/// A formula, or else a spec's function and its arguments. The names are still the statement's.
pub type Restated = (Option<&'static str>, String);

/// Joins the formulas that words hold apart, and makes formulas of ranges in words.
pub fn with_plain_formulas(sentence: &str) -> String {
    let range = |found: &Captures| {
        format!("{} <= {} <= {};", &found[2], rewritten!(&found[1], ",? and " => ", "), &found[3])
    };
    let differing = |found: &Captures| match (&found[1], found.get(2).map(|it| it.as_str())) {
        (x, Some(y)) => format!("; ({x}_i, {y}_i) != ({x}_j, {y}_j)"),
        (x, None) => format!("; {x}_i != {x}_j"),
    };
    rewritten!(
        sentence,
        r"\(?[Tt]he (sum|length) of (\w+)\)" => "$1 $2",
        r"\b(?:[Nn]o|not) (?:such |exist )?(?:two|pairs?)\b[^=]*(?:<=[^=]*|!=[^=]*)*"
        r"\b(\w)_i ?= ?\w_j(?: and (\w)_i ?= ?\w_j)?" => differing,
        r"\ball (?:the )?(?:numbers|elements|values) (?:in|of) (?:the )?(?:array )?([a-z]) do " => "${1}_i does ",
        r"\b(exceed|than|most) the length of (?:the )?(?:string )?(\w)\b" => "$1 |$2|",
        r"\bthat (?:the )?(?:number|integer) ([a-z]) does" => "that $1 does",
        r"(?:string )?\b(\w) is lexicographically (?:less|smaller) than or equal to (?:string )?(\w)\b" => "$1 <= $2",
        r"(?:string )?\b(\w) is lexicographically (?:less|smaller) than (?:string )?(\w)\b" => "$1 < $2",
        // A spec's integers have no more digits than this.
        r"(<=? ?10\^)([2-9]\d{5}|\d{7,9})\b" => "${1}99999",
        r"(= ?[\d^]+) = [\d^ *]+$" => "$1",
        r"\b(\w)_[01], ?(?:\w_\d, ?)?\.\.\. ?, ?\w_\w ?!=" => "${1}_i !=",
        r"\bis (?:equal to or less than|less than or equal to) (\d)" => "is at most $1",
        r"(\|\w\| ?- ?\|\w\||\b\w ?- ?\w) is (?:either )?0 or 1" => "0 <= $1 <= 1",
        r"\bmax ?_\{[^}]*\}(?: ?\^ ?\w)? ?(\w_\w ?<)" => "$1",
        r"[Aa]t least one of (\w+ ?!?= ?\w+) and (\w+ ?!?= ?\w+) holds" => "$1 or $2",
        r"\b(\w)_\{i,? ?[a-h]\} ?!= ?\w_\{i,? ?[a-h]\}" => "${1}_i != ${1}_j",
        r"([<>]=?) ?, ?\.\.\. ?, ?([<>])" => "$1 ... $2",
        r"\b([Bb]oth )?([A-Za-z]_\w) and ([A-Za-z]_\w) are positive\.?$" => "0 < $2, $3",
        r"\b(\w+) equiv (\d+) ?\(? ?(?:p?mod|%) ?(?:\{([^}]*)\}|([\w-]+))\)?" => "($1 - $2) % ($3$4) = 0;",
        r"(<=? ?)(\w+) ?!= ?(\w+)( ?<=? ?\w+\b)([^-+*^]|$)" => "$1$2, $3$4; $2 != $3;$5",
        r"(^|that |, |and )([A-Za-z](?:_\w)?(?: ?[-+*] ?[A-Za-z](?:_\w)?)*) "
        r"(?:does(?: not|n't) exceed|is at most|is not? (?:greater|larger|more) than) "
        r"(\d|[A-Zb-z](?:_\w)?\b|\|)" => "$1$2 <= $3",
        r"\bsum ?_\{[^}]*\}( ?\^ ?(\{[^}]*\}|\w+))? ?" => "sum ",
        r"\blength (?:of )?(\w+) ?<" => "|$1| <",
        r"([<=] ?)(?:the )?length of (\w{1,3})$" => "$1|$2|",
        r"(<= ?[a-z])\(i\)( ?<)" => "${1}_i$2",
        r"\b([A-Za-z])_[01][. ]*\+ ?(?:\w+ ?\+ ?)*\.\.\.[+ ]*[A-Za-z]_(?:\w|\{[^}]*\})" => "sum ${1}_i",
        r"\|([A-Za-z])_[01]\| ?\+ ?(?:\|\w+\| ?\+ ?)*\.\.\. ?\+ ?\|[A-Za-z]_\w\|" => "sum |${1}_i|",
        r"\{ ?(\w+, ?\w+) ?\} ?!= ?\{ ?(\w+), ?(\w+) ?\}" => "($1) != ($3, $2)",
        r"(\w+) ?= ?-1 or 1 ?<= ?\w+ ?<=" => "$1 != 0; -1 <= $1 <=",
        r"(\w+) ?= ?0 or 1 ?<= ?\w+ ?<=" => "0 <= $1 <=",
        r"1 ?<= ?(\w+) ?<= ?(\w+) or \w+ ?= ?-1" => "$1 != 0; -1 <= $1 <= $2",
        r"1 ?<= ?(\w+) ?<= ?(\w+) or \w+ ?= ?0" => "0 <= $1 <= $2",
        r"(?:either )?(\w+)_[ik] ?!= ?\w+_[jl],? or (\w+)_[ik]"
        r" ?!= ?\w+_[jl]" => "(${1}_i, ${2}_i) != (${1}_j, ${2}_j)",
        r"\b((?:\w+, )*(?:\w+,? and )?[A-Za-z](?:_\w)?) (?:is an|are) integers? between "
        r"(-?[\w^*]+(?: \* [\d^]+)?) and (-?[\w^*]+(?: ?[-+*] ?[\d^]+)?)" => range,
        // `about_values` keeps the entries off the diagonal above 0.
        r"(_\{i,? ?i\} ?= ?0.*\b)1( ?<= ?\w_(ij|\{i, ?j\}))" => "${1}0$2",
    )
}

/// Without "for all 1 <= i <= n", which every rule on a list means anyway.
pub fn without_quantifiers(sentence: &str) -> String {
    rewritten!(
        sentence,
        r"(?i)(?:\bfor (?:all|each|every|any) |^|\( ?|; )[01] ?<= ?[ij](?: ?(?:<|,|!=) ?[ijk])? ?<=? ?[a-z](?:_i)?(?: ?- ?1)?"
        r"(?:,| holds| (?<next>[a-z]_|\()|\)|\.?$)" => "; $next",
        r"(?i)\bfor (all|each|every|any) (valid )?i( from 1 to n( ?- ?1)?| ?= ?[\d, ]+\.\.\.[ ,]*n)?(,|\.?$)" => ";",
    )
}

/// The rules that a formula comes to. Most are one as they stand.
pub fn restated(formula: &str) -> Vec<Restated> {
    let rules = of_two_places(formula).or_else(|| looking_back(formula)).or_else(|| with_dots(formula));
    rules.unwrap_or_else(|| vec![(None, formula.into())])
}

fn order(sign: &str) -> Option<&'static str> {
    Some(match sign {
        "<" => "increasing",
        "<=" => "sorted",
        ">" => "decreasing",
        ">=" => "reverse_sorted",
        _ => "distinct",
    })
}

/// A formula that compares the values at `i` with those at `j` or `i+1`, or one point with another.
fn of_two_places(formula: &str) -> Option<Vec<Restated>> {
    let of_one_name = |form: &Regex| form.captures(formula).filter(|found| found[1] == found[3]);
    if let Some(found) = of_one_name(pattern!(r"^(\w+?)_i ?(<=?|>=?|!=) ?(\w+?)_j$"))
        .or(of_one_name(pattern!(r"^(\w+?)_[ij] ?(<=?|>=?) ?(\w+?)_\{[ij] ?\+ ?1\}$")))
    {
        return Some(vec![(order(&found[2]), format!("{}_i", &found[1]))]);
    }
    if let Some(found) = pattern!(r"^(.*?)(\w+)_(?:\{i, ?j\}|ij) ?= ?\w+_\{j,? ?i\}(.*)$").captures(formula) {
        let bounds = format!("{}{}_i{}", &found[1], &found[2], &found[3]);
        let bounds = bounds.contains('<').then_some((None, bounds));
        return Some([(Some("symmetric"), format!("{}_i", &found[2]))].into_iter().chain(bounds).collect());
    }
    if let Some(found) = pattern!(r"^(\w+?)_[ij] ?< ?(\w+?)_\{[ij] ?\+ ?1\}$").captures(formula) {
        let (end, start) = (&found[1], &found[2]);
        return Some(vec![
            (Some("disjoint"), format!("{start}_i, {end}_i")),
            (order("<"), format!("{start}_i")),
        ]);
    }
    let rows = pattern!(r"^\((\w+_i), ?(\w+_i(?:, ?\w+_i)?)\) ?!= ?\((\w+)_j, ?[\w, ]+\)$");
    if let Some(found) = rows.captures(formula) {
        let function = if found[1].starts_with(&found[3]) { "distinct" } else { "simple" };
        return Some(vec![(Some(function), format!("{}, {}", &found[1], &found[2]))]);
    }
    let found = pattern!(r"^\((\w+(?:, ?\w+)+)\) ?!= ?\((\w+(?:, ?\w+)+)\)$").captures(formula)?;
    let gaps = found[1]
        .split(',')
        .zip(found[2].split(','))
        .map(|(a, b)| format!("abs({} - {})", a.trim(), b.trim()));
    Some(vec![(None, Vec::from_iter(gaps).join(" + ") + " > 0")])
}

/// A spec looks back only, so `a_i + w < a_{i+1}` is said of the later place.
fn looking_back(formula: &str) -> Option<Vec<Restated>> {
    let ahead = |word: &Written| ["i", "i+1", "i+2"].iter().position(|it| *it == word.index.replace(' ', ""));
    let all = Vec::from_iter(words(formula).filter_map(|word| Some((ahead(&word)?, word))));
    let furthest = all.iter().map(|it| it.0).max().filter(|&it| it > 0 && !formula.contains("..."))?;
    let mut moved = formula.to_owned();
    for (own, word) in all.iter().rev() {
        let index = ["i", "i-1", "i-2"][furthest - own];
        moved.replace_range(word.start..word.end, &format!("{}_{{{index}}}", word.base));
    }
    // The first value has none before it, and is bounded all the same.
    let ends =
        pattern!(r"^([^<>=]+<=? ?)?(\w+)_i ?<=? ?(\w+)_\{i ?\+ ?1\}( ?<=?[^<>=]+)?$").captures(formula);
    let bounds = ends.filter(|found| found[2] == found[3]).map(|found| {
        let side = |group: usize| found.get(group).map_or("", |it| it.as_str());
        (None, format!("{}{}_i{}", side(1), &found[2], side(4)))
    });
    Some(bounds.filter(|it| it.1.contains('<')).into_iter().chain([(None, moved)]).collect())
}

/// `1 <= a_1 < a_2 < ... < a_n <= 9`, and the same with commas.
fn with_dots(formula: &str) -> Option<Vec<Restated>> {
    let all = Vec::from_iter(words(formula));
    let first = all.iter().find(|word| !word.index.is_empty()).filter(|_| formula.contains("..."))?;
    let (name, last) = (first.base, all.iter().rfind(|word| word.base == first.base)?);
    let between = formula[first.end..last.start.max(first.end)].trim_start();
    let starts_at_first = pattern!(r"(^|,) ?\d$").is_match(first.index);
    let sign = pattern!(r"^[<>]=?").find(between).map(|sign| sign.as_str());
    let sign = sign.map(|sign| if starts_at_first { sign.into() } else { sign.replace('<', ">") });
    let (before, after) = (&formula[..first.start], &formula[last.end..]);
    // In `0 = x_1 < ... < x_n = L` the ends are fixed, and bound the rest.
    let start = pattern!(r"^([^<>=]+)= ?$").captures(before).filter(|_| sign.is_some());
    let end = pattern!(r"^ ?=([^<>=]+)$").captures(after).filter(|_| sign.is_some());
    let loose = if sign.as_ref().is_some_and(|sign| sign.starts_with('<')) { "<=" } else { ">=" };
    let bounds = format!(
        "{}{name}_i{}",
        start.as_ref().map_or(before.into(), |it| format!("{} {loose} ", &it[1])),
        end.as_ref().map_or(after.into(), |it| format!(" {loose} {}", &it[1]))
    );
    let rules = [
        start.map(|it| (None, format!("{} = first({name}_i)", &it[1]))),
        end.map(|it| (None, format!("{} = last({name}_i)", &it[1]))),
        bounds.contains(['<', '>']).then_some((None, bounds)),
        sign.map(|sign| (order(&sign), format!("{name}_i"))),
    ];
    Some(rules.into_iter().flatten().collect())
}

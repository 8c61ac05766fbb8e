//! The names that the input has, in order, with what the statement says of where they stand.

use super::pattern::{pattern, rewritten};
use super::sections::Sections;

const MAX_MENTIONS: usize = 40;
const NUMBERS: [&str; 11] =
    ["zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"];

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Mention {
    /// As the statement has it, without an index. Empty if it has none.
    pub name: String,
    /// How many values or characters it has.
    pub count: Option<String>,
    /// On how many lines it stands.
    pub rows: Option<String>,
    /// The same for names that are said to share a line.
    pub line: usize,
    pub is_text: bool,
    pub has_index: bool,
    /// The number of its first value.
    pub first: i128,
    /// The sentence of the input section that brings it in.
    pub sentence: Option<usize>,
}

/// A kind of query: its first token, and the names after that.
pub type Query = (String, Vec<String>);

/// A name as it is written: `a`, `a_i`, `a_{i,j}`.
pub struct Written<'a> {
    pub base: &'a str,
    pub index: &'a str,
    pub start: usize,
    pub end: usize,
}

/// Every word of `text`, with its index.
pub fn words(text: &str) -> impl Iterator<Item = Written<'_>> {
    pattern!(r"([A-Za-z][A-Za-z0-9]*)(?:_(?:\{((?:[^{}]|\{[^{}]*\})*)\}|(\d+|[A-Za-z][ij]?\b|[A-Za-z])))?")
        .captures_iter(text)
        .filter_map(|found| {
            let (whole, index) =
                (found.get(0)?, found.get(2).or(found.get(3)).map_or("", |index| index.as_str().trim()));
            Some(Written { base: found.get(1)?.as_str(), index, start: whole.start(), end: whole.end() })
        })
}

impl Written<'_> {
    /// Whether the index runs over values, and is not part of the name, as in `t_a` or `x_1`.
    pub fn has_running_index(&self) -> bool {
        pattern!(r"^[ijk]( ?,? ?[ijk1-9])?$|^[ij] ?[+-] ?1$").is_match(self.index)
    }

    /// `x_1` as `x1`.
    pub fn joined(&self) -> String {
        String::from_iter(self.base.chars().chain(self.index.chars().filter(char::is_ascii_alphanumeric)))
    }
}

/// The number of indices from `first` to `last`.
fn how_many(first: &str, last: &str) -> (String, i128) {
    let first: i128 = first.trim().parse().ok().filter(|first| (0..10).contains(first)).unwrap_or(1);
    let last = last.replace(' ', "");
    let (base, plus) = pattern!(r"^(.+?)([+-]\d{1,3})$")
        .captures(&last)
        .map_or((last.clone(), 0), |found| (found[1].into(), found[2].parse().unwrap_or(0)));
    let count = match plus + 1 - first {
        0 => base,
        more @ 1.. => format!("{base} + {more}"),
        fewer => format!("{base} - {}", -fewer),
    };
    (count, first)
}

/// The two parts of `i,j` or `ij`, or the one of `i`.
fn parts(index: &str, has_two: bool) -> (&str, &str) {
    index
        .split_once(',')
        .or_else(|| (has_two && index.len() >= 2).then(|| index.split_at_checked(1))?)
        .unwrap_or(("", index))
}

/// The first block is the whole input. A second one shows a case or a query, which the first only names.
pub fn from_blocks(blocks: &[Vec<String>]) -> Vec<Mention> {
    let mut mentions = blocks.first().map(|block| from_block(block, 0)).unwrap_or_default();
    let is_placeholder = |it: &Mention| pattern!(r"(?i)^(case|test|query|event|op)").is_match(&it.name);
    let (place, mut inner) =
        (mentions.iter().position(is_placeholder), blocks.get(1).map(|block| from_block(block, 100)));
    let rows = place
        .and_then(|place| mentions[place].rows.clone())
        .filter(|_| blocks.get(1).is_none_or(|it| it.len() == 1));
    inner.iter_mut().flatten().filter(|_| rows.is_some()).for_each(|mention| mention.rows.clone_from(&rows));
    match place {
        Some(place) => {
            _ = mentions.splice(
                place..=place,
                inner.unwrap_or(vec![Mention { rows, line: 100, ..Mention::default() }]),
            )
        }
        None => mentions.extend(inner.into_iter().flatten()),
    }
    mentions
}

fn from_block(block: &[String], first_line: usize) -> Vec<Mention> {
    let mut mentions: Vec<Mention> = Vec::new();
    let mut after_dots = false;
    for (line, text) in block.iter().enumerate() {
        let names = Vec::from_iter(words(text));
        after_dots |= names.is_empty();
        let has_dots = text.contains("...");
        // Lines that start alike lead up to a line of dots.
        let starts_alike =
            |later: &&String| words(later).next().zip(names.first()).is_some_and(|(a, b)| a.base == b.base);
        let is_repeated = block[line + 1..]
            .iter()
            .find(|later| !starts_alike(later))
            .is_some_and(|later| words(later).next().is_none());
        for (place, word) in names.iter().enumerate() {
            let last = names.iter().rfind(|other| other.base == word.base).unwrap_or(word);
            let is_list = has_dots && last.start > word.start;
            if let Some(known) = mentions
                .iter_mut()
                .find(|known| word.index.is_empty() && known.name == word.base && known.line < line)
            {
                // `A B`, dots, and `A B` again.
                known.has_index |= after_dots && words(&block[known.line + 1]).next().is_none();
                continue;
            }
            let (row, column) =
                parts(word.index, is_list && word.index.len() == 2 && !word.index.starts_with('-'));
            // Two columns of one name, such as `x_{i,1} x_{i,2}`, are two names.
            let name = if is_list || word.index.is_empty() {
                word.base.to_owned()
            } else if row.is_empty() {
                word.base.into()
            } else {
                format!("{}{}", word.base, column.trim())
            };
            if names[..place].iter().any(|other| other.base == word.base)
                && (has_dots || word.index.is_empty())
            {
                continue;
            }
            // After the last line of one part, the same names may start another.
            let goes_on = |known: &&mut Mention| {
                known.rows.is_none() || after_dots || !row.is_empty() || column.parse::<u8>().is_err()
            };
            if let Some(known) = mentions
                .iter_mut()
                .rfind(|known| known.name == name && known.has_index && known.line < line)
                .filter(goes_on)
            {
                let rows = if row.is_empty() { column } else { row };
                known.rows = if after_dots || is_list && !row.is_empty() {
                    Some(how_many(&known.first.to_string(), rows).0)
                } else {
                    known.rows.take()
                };
                continue;
            }
            let (count, first) = how_many(
                if is_list || row.is_empty() { column } else { row },
                parts(last.index, !row.is_empty()).1,
            );
            let has_index = !word.index.is_empty() && (is_list || is_repeated);
            let is_text = is_list
                && names.get(place + 1).is_some_and(|next| {
                    !text[word.end..next.start].contains(' ')
                        || text[word.end..next.start].trim() == "..."
                            && text.matches(' ').count() <= 2
                            && !row.is_empty()
                });
            let name = if has_index { name } else { word.joined() };
            mentions.push(Mention {
                name,
                count: is_list.then_some(count),
                rows: None,
                line,
                is_text,
                has_index,
                first,
                sentence: None,
            });
        }
        after_dots &= names.is_empty();
    }
    mentions.iter_mut().for_each(|mention| mention.line += first_line);
    mentions.truncate(MAX_MENTIONS);
    mentions
}

/// Puts a count that the statement defines, as in `m = n * k`, in place of its name.
pub fn with_definitions(mut mentions: Vec<Mention>, sections: &Sections) -> Vec<Mention> {
    let definition = pattern!(r"(?:^|[ (])([A-Za-z]) ?= ?(\w ?[*^] ?(?:\{[^}]*\}|\w\b))");
    for found in sections.rules().flat_map(|sentence| definition.captures_iter(sentence)) {
        let counts =
            mentions.iter_mut().flat_map(|mention| [&mut mention.count, &mut mention.rows]).flatten();
        if counts.filter(|count| **count == found[1]).map(|count| *count = found[2].into()).count() > 0 {
            mentions.retain(|mention| mention.name != found[1]);
        }
    }
    mentions
}

/// The kinds of query that the statement lists, as in `"1 i x"`.
pub fn queries(sections: &Sections) -> Vec<Query> {
    let form = pattern!(
        r#"(?:^|")"?(?:t_i ?= ?)?(\d|[A-Za-z]+|[-+?!*=])"?((?: +[A-Za-z]{1,3}(?:_\w)?)*) *(?:"|:| —| --| - |\.?$| \()"#
    );
    let by_type = pattern!(
        r"\b[Ii]f [^.]{0,40}?\b(?:t|type|op)(?:_[ij])? ?= ?(\d)\b(?:.{0,50}?\b(?:integers?|numbers?)((?:,?(?: and)? ?[a-z](?:_\w)?\b)+))?"
    );
    let name = |word: Written| if word.has_running_index() { word.base.into() } else { word.joined() };
    let of = |sentences: &[String], form: &regex_lite::Regex| {
        let mut found: Vec<Query> = Vec::new();
        for query in sentences.iter().flat_map(|sentence| form.captures_iter(sentence)) {
            let names =
                words(query.get(2).map_or("", |names| names.as_str())).filter(|word| word.base != "and");
            found.extend(
                found
                    .iter()
                    .all(|known| known.0 != query[1])
                    .then(|| (query[1].into(), names.map(name).collect())),
            );
        }
        found.truncate(12);
        Some(found).filter(|found| found.len() > 1 && found.iter().any(|query| !query.1.is_empty()))
    };
    let listed = of(&sections.input, form).or_else(|| of(&sections.story, form));
    listed.or_else(|| of(&sections.input, by_type)).unwrap_or_default()
}

fn in_digits(count: &str) -> String {
    NUMBERS
        .iter()
        .position(|word| word.eq_ignore_ascii_case(count))
        .map_or(count.trim().into(), |number| number.to_string())
}

/// The count that stands right before `noun`.
fn count_before(noun: &str, sentence: &str) -> Option<String> {
    let counted = pattern!(
        r"(?:^|[ (])(\([\w()+* -]+\)/\(\d\)|\(?(?:\d+ ?[*^]? ?)?[A-Za-z](?:_\w)?(?: ?[-+*^] ?(?:\d+|[A-Za-z]))?\)?|\d+|[Tt]wo|[Tt]hree|[Ff]our|[Ff]ive|six|seven|eight|nine|ten)§? "
        r"(?:(?:more|further|subsequent|following|space.separated|distinct|different|pairwise|positive|non-?negative|non-?empty|natural|unique|integer|real|small|capital|lower.?case|upper.?case|English|Latin|input),? )*"
        r"(lines|rows|integers|numbers|values|elements|characters|letters|digits|symbols|strings|words|pairs)\b"
    );
    let found = counted
        .captures_iter(sentence)
        .find(|found| noun.split('|').any(|own| own == &found[2]) && &found[1] != "a")?;
    Some(in_digits(if found[1].contains('/') { &found[1] } else { found[1].trim_matches(['(', ')']) }))
}

pub fn counts_cases(sentence: &str) -> bool {
    pattern!(r"(?i)number of (the )?(test ?cases|cases|tests|data ?sets|scenarios)").is_match(sentence)
}

/// Whether a sentence may bring in names.
fn is_about_line(sentence: &str) -> bool {
    pattern!(
        r"(?i)§|\blines?\b|\binput\b.*(contain|consist|has|is)|\bfollow|\b(starts|begins) with"
        r"|^(a single|one|two|three|after th\w+,?|then,?|next,?|finally,?) |\b(described|given) by"
        r"|^the (first|second) of them is|\bcontains? (a|one|two|three)\b|^each \w+ is a (string|word)"
    )
    .is_match(sentence)
}

/// Whether a clause tells what a line holds, and no later sentence goes on to name that.
fn is_unnamed_line(clause: &str, later: &[String]) -> bool {
    let holds = pattern!(
        r"(?i)\blines?\b.*\b(contains?|containing|holds?|holding|with|gives?|has) (the|an?|one|two) "
    );
    let starts_line = pattern!(
        r"(?i)\b(second|third|next|following|last|then)\b.{0,25}\blines?\b|^(one|a|\w) lines?\b|^lines? \S*\d\S*:"
    );
    let is_other = pattern!(
        r"(?i)blank|empty|(terminat|\bends\b).*\bline|line.*\b(ends the|terminates|signals)|last (line|data)|descri|quer|case"
    );
    let next =
        later.iter().find(|next| is_about_line(next) || next.contains('<') || next.starts_with("Each"));
    counts_cases(clause) && pattern!(r"(?i)\b(integer|line)\b").is_match(clause)
        || holds.is_match(clause)
            && !is_other.is_match(clause)
            && next.is_none_or(|it| starts_line.is_match(it))
}

/// USACO's `Lines 2..N+1: Line i+1 has` as `The next N lines each has`.
fn with_line_count(sentence: &str) -> String {
    let numbered =
        pattern!(r"^Lines ([\w+* -]+?) ?\.\.\. ?([\w+* -]+?) ?: *(?:(?:Each line|Line [\w+-]+) )?(.*)");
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
    format!("The next {count} lines each {}", &found[3])
}

/// The names that some formula bounds, and those that have an index somewhere.
struct Known<'a> {
    bounded: Vec<&'a str>,
    indexed: Vec<&'a str>,
}

pub fn from_prose(sections: &Sections, queries: &[Query]) -> Vec<Mention> {
    let beside_sign = pattern!(
        r"(?:[<>]=?|!=) ?\|?((?:[A-Za-z]+(?:_\w+|_\{[^}]*\})?\|? ?, ?\|?)*[A-Za-z]+)(?:_[A-Z])?|((?:\|[A-Za-z]+(?:_\w+)?\| ?, ?)*\|?[A-Za-z]+)(?:_\w+|_\{[^}]*\})?\|? ?[<>]"
    );
    let bounded = sections
        .rules()
        .flat_map(|sentence| beside_sign.captures_iter(sentence))
        .filter_map(|found| found.get(1).or(found.get(2)));
    let bounded = Vec::from_iter(
        bounded
            .flat_map(|names| words(names.as_str()))
            .map(|word| word.base)
            .filter(|name| !["min", "max", "sum", "and", "the", "i", "j"].contains(name)),
    );
    let indexed = sections.rules().flat_map(|sentence| words(sentence)).filter(|word| !word.index.is_empty());
    let known = Known { bounded: bounded.clone(), indexed: indexed.map(|word| word.base).collect() };
    let (mut mentions, mut rows, mut line) = (Vec::<Mention>::new(), None, 0);
    for (number, whole) in sections.input.iter().enumerate() {
        let sentence = rewritten!(with_line_count(whole), r"(integers?|numbers?): " => "$1 ", r" ?\((?:[^()]|\([^()]*\))*[<>](?:[^()]|\([^()]*\))*\)" => "§", r#""[^"]*""# => "\"\"", r"\b([a-z]-|[ij])th\b" => "each", r"\b[aA] ?(-{1,2}|–) ?[zZ]\b" => "\"\"", r"first and (the )?only" => "only", r"^(In the \w+) string" => "$1 line");
        if !(is_about_line(&sentence) || number == 0 && sections.blocks.is_empty())
            || pattern!(r"(?i)guarantee|^note\b|^it holds").is_match(&sentence)
        {
            continue;
        }
        for clause in pattern!(r",? (?:and |then |followed by )+(?:the (?:second|next|third|following) (?:input )?|an?other |a |\S+ )lines?\b").replace_all(&sentence, "\n$0").lines() {
            let own_rows = count_before("lines|rows", clause).filter(|count| number > 0 || count.parse::<u8>().is_err() || clause.starts_with("Each of the"));
            // "2t lines follow" are the lines of all the cases.
            if own_rows.as_ref().is_some_and(|count| pattern!(r"^\d ?\*? ?[Tt]$").is_match(count)) {
                continue;
            }
            let is_same_rows = pattern!(r"(?i)\beach\b|\bevery\b|rest of the line|of them|these lines|such line").is_match(clause) && !pattern!(r"(?i)\b(first|second|third|next|last) line|^the (first|second) of them").is_match(clause);
            let has_own_rows = own_rows.is_some();
            rows = own_rows.or(rows.filter(|_| is_same_rows));
            line += usize::from(!clause.starts_with("The rest of the line"));

            let like = Mention { rows: rows.clone(), line, first: 1, sentence: Some(number), ..Mention::default() };
            if (has_own_rows || clause.starts_with("The second line")) && pattern!(r"same (format|way|manner)").is_match(clause) {
                let earlier = mentions.chunk_by(|a, b| a.line == b.line).last().unwrap_or_default().to_vec();
                mentions.extend(earlier.into_iter().map(|it| Mention { rows: rows.clone(), line, sentence: Some(number), ..it }));
                continue;
            }
            let unnamed = pattern!(r#"\b(?:a|one) (?:character|letter|string|word)(?: ""(?:,?(?: or)? "")*)?(?:,| and| followed by) (?:an?|one|two|three) (?:integer|number)"#);
            mentions.extend(unnamed.is_match(clause).then(|| Mention { is_text: true, ..like.clone() }));
            let (before, clause) = (mentions.len(), &*unnamed.replace(clause, "integer"));
                        names_in(clause, &known, queries, &like, &mut mentions);
            let is_text = pattern!(r"\b(strings?|characters?|letters?|words?|symbols|pattern of length|sequence of digits|[A-Za-z] digits)\b").find(clause).filter(|_| !pattern!(r"^[^:—]*\b(integers?|numbers?)\b.*\b(strings?|characters|letters|words)|^[^:—]*\bintegers?\b.*digits|string (containing|with) (a |one |two )(single )?integer").is_match(clause));
            let is_unspaced = pattern!(r"without (any )?(spaces|separat)|(integer|number) (whose|of) length").find(clause);
            let is_text = is_text.or(is_unspaced);
            let length = pattern!(r"(?:of|whose) length (?:is |equals )?(?:exactly )?(\d+|[A-Za-z](?: ?[-+*] ?\w)?)\b").captures(clause).map(|found| found[1].to_owned());
            let count = count_before("integers|numbers|values|elements|strings|words", clause);
            let things = pattern!(r"(?:contains|holds|lists|gives|with|has) (?:the (two)|(?:the )?([B-Zb-z])) (?:space.separated )?[a-z]+s\b").captures(clause);
            let count = count.or(things.map(|found| found.get(2).map_or("2".to_owned(), |it| it.as_str().into())).filter(|it| mentions.len() == before && (it != "2" || rows.is_some()) && !pattern!(r"quer|case|lines$|descri").is_match(clause)));
            let length = length.or(count_before("characters|letters|digits|symbols", clause));
            let (count, length) = if is_unspaced.is_some() { (None, length.or(count)) } else { (count, length) };
            let fresh = mentions.len() - before;
            let is_list = |count: &&String| count.parse::<usize>().map_or(true, |count| count > fresh.max(1) || fresh == 0);
            match &mut mentions[before..] {
                [] if count.is_some() || is_text.is_some() => {
                    mentions.push(Mention { count: count.or(length), is_text: is_text.is_some(), has_index: true, ..like });
                }
                // The bounds may name what the words do not.
                [] if !whole.contains("sum") => names_in(&pattern!(r"[^()]*(\([^()]*\))?").replace_all(whole, "$1"), &known, queries, &like, &mut mentions),
                [_, ..] if length.is_none() && pattern!(r"(\d|§|\b[A-Za-z]),? (and|followed by) (a|one) (string|word|character|letter) [a-z]{2}").is_match(clause) => {
                    mentions.push(Mention { is_text: true, ..like });
                }
                [last] if length.is_some() && last.count == length && clause.contains("digits") => last.is_text = true,
                [.., last] if is_text.is_some() && last.count.is_none() => {
                    let is_only_length = length.as_ref() == Some(&last.name);
                    (last.is_text, last.count) = (fresh == 1 || pattern!(r"(string|character|word) \S+( of length [^,]*)?[ .]*$").is_match(clause), length);
                    last.name = if is_only_length { String::new() } else { last.name.clone() };
                }
                [.., last] if last.count.is_none() && count.as_ref().filter(is_list).is_some_and(|count| *count != last.name) && (fresh == 1 || last.has_index) => last.count = count,
                [.., last] if count.as_ref() == Some(&last.name) && !pattern!(r"denot|mean|indicat").is_match(clause) => mentions.push(Mention { count, has_index: true, ..like }),
                _ => {}
            }
            let is_first_count = mentions.is_empty() || !counts_cases(clause);
            if mentions.len() == before && is_first_count && is_unnamed_line(clause, &sections.input[number + 1..]) {
                let is_text = sections.input.get(number + 1).is_some_and(|next| pattern!(r"^A .*\b(characters|letters)\b").is_match(next));
                mentions.push(Mention { rows: rows.clone(), line, first: 1, sentence: Some(number), is_text, ..Mention::default() });
            }
        }
    }
    mentions.truncate(MAX_MENTIONS);
    let is_taken = |name: &str| {
        mentions.iter().any(|it| {
            it.name.trim_end_matches(|digit: char| digit.is_ascii_digit()) == name
                || it.count.as_deref() == Some(name)
        }) || queries.iter().any(|query| query.1.iter().any(|own| own == name))
    };
    // USACO names and bounds a list in the story.
    let told = pattern!(r"\(-?\d[\d^]* ?<=? ?([A-Za-z])_i ?<");
    let told = sections.story.iter().flat_map(|it| told.captures_iter(it)).filter_map(|it| it.get(1));
    let bounded = [bounded, told.map(|name| name.as_str()).collect()].concat();
    let spare = Vec::from_iter(
        bounded
            .iter()
            .enumerate()
            .filter(|(at, name)| name.len() == 1 && !bounded[..*at].contains(name) && !is_taken(name))
            .map(|it| *it.1),
    );
    with_names(mentions, &spare, sections)
}

/// Gives the numbers that have no name the `spare` ones, which have bounds and nothing to bound.
fn with_names(mentions: Vec<Mention>, mut spare: &[&str], sections: &Sections) -> Vec<Mention> {
    // Only a name such as T may be the number of cases.
    let has_t = spare.first().is_some_and(|name| name.eq_ignore_ascii_case("t"));
    let is_nameable =
        |it: &Mention| has_t || !it.sentence.is_some_and(|at| counts_cases(&sections.input[at]));
    let mut named: Vec<Mention> = Vec::new();
    for mention in mentions {
        // "n lines of m integers. The j-th of the i-th is a_{ij}."
        let is_open_list = |list: &&mut Mention| {
            list.name.is_empty()
                && !list.is_text
                && list.count.as_ref().is_some_and(|it| it.parse::<u8>().is_err())
        };
        if let Some(list) = named.last_mut().filter(is_open_list).filter(|list| {
            mention.has_index
                && if list.rows.is_some() {
                    mention.count.iter().all(|it| list.count.as_ref() == Some(it))
                } else {
                    mention.count.is_none() && mention.rows.is_none()
                }
        }) {
            list.name = mention.name;
            continue;
        }
        let width = mention
            .count
            .as_ref()
            .and_then(|count| count.parse().ok())
            .filter(|width| (2..=spare.len()).contains(width));
        match (mention.name.is_empty() && !mention.is_text && is_nameable(&mention))
            .then(|| spare.split_off(..width.unwrap_or(1)))
            .flatten()
        {
            Some(names) => named.extend(names.iter().map(|&name| Mention {
                name: name.into(),
                count: mention.count.clone().filter(|_| width.is_none()),
                has_index: width.is_none(),
                ..mention.clone()
            })),
            None => named.push(mention),
        }
    }
    named
}

/// Adds the names that a clause brings in.
fn names_in(
    clause: &str,
    Known { bounded, indexed }: &Known,
    queries: &[Query],
    like: &Mention,
    mentions: &mut Vec<Mention>,
) {
    let all = Vec::from_iter(words(clause));
    // Names that follow a word such as "integers", with nothing but commas between them, are surely in the input.
    let mut is_listing = false;
    for (place, word) in all.iter().enumerate() {
        let (after, next) = (&clause[word.end..], all.get(place + 1));
        if pattern!(
            r"^(integers?|numbers?|strings?|characters?|letter|name|values?|words?|contains?|containing|has)$"
        )
        .is_match(word.base)
        {
            is_listing = after.starts_with([' ', ',']) && !after.starts_with(" of ");
            continue;
        }
        let is_article = ["a", "A", "I"].contains(&word.base)
            && word.index.is_empty()
            && pattern!(r"^ (\d|[A-Za-z]{2})").is_match(after)
            && !pattern!(r"^ (and|is|denot)").is_match(after);
        let is_length = clause[..word.start].ends_with("of length ") && !after.starts_with('§');
        let is_name = !is_article
            && !is_length
            && !after.starts_with('\'')
            && (word.base.len() == 1 || !word.index.is_empty() || bounded.contains(&word.base));
        let is_count = pattern!(r"^\)?( ?[-+*] ?\w\)?)?§? ([a-z-]+ ){0,2}(lines|rows|integers|numbers|characters|letters|strings|digits)\b").is_match(after) && !after.starts_with(" and");
        // "the length of the array a" does not bring in a.
        let is_whole_list = word.index.is_empty() && indexed.contains(&word.base);
        let is_called_list =
            is_whole_list && pattern!(r"(array|sequence|permutation|list) $").is_match(&clause[..word.start]);
        is_listing = is_listing
            && (is_name || ["and", "each"].contains(&word.base) && !after.starts_with(" of"))
            || is_name && after.starts_with('§') && !is_called_list;
        let last = all[place..]
            .iter()
            .take_while(|other| other.base == word.base && !other.index.is_empty())
            .last()
            .unwrap_or(word);
        let is_list = clause[word.end..last.start.max(word.end)].contains("...")
            || last.start == word.start && !word.index.is_empty() && pattern!(r"^,? ?\.\.\.").is_match(after);
        let has_index = is_list || word.has_running_index();
        let name = if has_index { word.base.to_owned() } else { word.joined() };
        let earlier = Vec::from_iter(
            mentions.iter().filter(|known| known.name == name || known.name == word.base && known.has_index),
        );
        let is_again = is_listing
            && !is_count
            && earlier.iter().all(|known| {
                known.line != like.line
                    && (known.rows.is_some() || known.count.is_some() || has_index && !known.has_index)
                    && (like.rows.is_some() || is_list && !known.has_index)
            });
        let is_in_query =
            like.rows.is_some() && !is_listing && queries.iter().any(|query| query.1.contains(&name));
        let is_new = earlier.is_empty()
            && (is_listing || is_list || bounded.contains(&word.base) && !is_whole_list)
            && !(is_count && !mentions.is_empty() && next.is_none());
        if is_name && !is_in_query && (is_new || is_again) {
            let has_two = word.index.len() == 2 && word.index.starts_with('i');
            let (count, first) = how_many(parts(word.index, has_two).1, parts(last.index, has_two).1);
            mentions.push(Mention {
                name,
                count: is_list.then_some(count),
                has_index,
                first: if is_list { first } else { 1 },
                ..like.clone()
            });
        }
        is_listing &= !after.starts_with([':', '.']) || after.starts_with("...");
    }
}

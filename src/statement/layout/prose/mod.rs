//! The names of an input that is described in sentences, as Codeforces and ICPC do.

mod counts;
mod names;

use std::collections::HashSet;

use super::mentions::{MAX_MENTIONS, Mention, UNKNOWN, counts_cases};
use super::queries::Query;
use crate::statement::pattern::{pattern, rewritten};
use crate::statement::text::sections::Sections;
use crate::statement::text::written::{Written, words};
use counts::with_line_count;
pub use counts::{count_before, in_digits};
use names::{Known, names_in, with_names};

pub fn from_prose(sections: &Sections, queries: &[Query]) -> Vec<Mention> {
    let known = Known::of(sections, queries);
    let from_zero = pattern!(r"\bi ?= ?0[ ,]*(1[ ,]*)?\.\.\.|\b0 ?<= ?i ?<");
    let first = i128::from(!sections.rules().any(|sentence| from_zero.is_match(sentence)));
    let mut reader =
        Reader { input: &sections.input, known, first, mentions: Vec::new(), rows: None, line: 0 };
    let next_line = pattern!(
        r"(?:,? (?:and |then |followed by )+|[,:;] (?:then )?)"
        r"the (?:second|next|third|fourth|following|last) (?:input )?lines?\b"
        r"|,? (?:and |then |followed by )+(?:an?other |a |\S+ )lines?\b"
    );
    for (number, whole) in sections.input.iter().enumerate() {
        // Where lines are of one kind, a form such as "a b c" gives their names.
        let form = pattern!(r#""([a-z](?:_\w)?(?: [a-z](?:_\w)?)+)""#);
        let mut sentence =
            simplified(&form.replace(whole, if queries.is_empty() { "integers $1" } else { "$0" }));
        if reader.mentions.is_empty() {
            sentence = without_total(&sentence);
        }
        // A line's description may end in a promise.
        if pattern!(r"\blines?\b.* (contains|has|holds).*§.*guarantee").is_match(&sentence) {
            sentence = rewritten!(sentence, r"(it is |it's )?guarantee.*" => "");
        }
        let is_only_promise = pattern!(r"(?i)guarantee|^note\b|^it holds").is_match(&sentence);
        if (is_about_line(&sentence) || number == 0 && sections.blocks.is_empty()) && !is_only_promise {
            next_line.replace_all(&sentence, "\n$0").lines().for_each(|clause| reader.read(clause, number));
        }
    }
    reader.mentions.truncate(MAX_MENTIONS);
    // "The board is a set of m squares. The first line has integers n and m."
    let all = reader.mentions.clone();
    let is_same =
        |a: &Mention, b: &Mention| (&a.name, a.has_index) == (&b.name, b.has_index) && a.line < b.line;
    reader
        .mentions
        .retain(|it| !it.is_doubtful || !all.iter().any(|later| !later.is_doubtful && is_same(it, later)));
    let spare = reader.known.spare(&reader.mentions, sections);
    with_names(reader.mentions, &spare, sections)
}

/// With `§` for each bound in brackets, and with empty quotations, so that neither brings in a name.
fn simplified(sentence: &str) -> String {
    rewritten!(
        with_line_count(sentence),
        r"(integers?|numbers?)(?: separated by (?:a )?spaces?)?: |(integers|numbers) are given " => "$1$2 ",
        r" ?\((?:[^()]|\([^()]*\))*[<>](?:[^()]|\([^()]*\))*\)" => "§",
        r#""[^"]*""# => "\"\"",
        r"\b([a-z]-|[ij])th\b" => "each",
        r"\b[aA] ?(-{1,2}|–) ?[zZ]\b" => "\"\"",
        r"first and (the )?only" => "only",
        r"(space|blank) characters?" => "$1",
        r"\b((?:two|three|four) (?:space.separated )?integer)( from| [A-Za-z]\b)" => "${1}s$2",
        r"\ba pair of ((?:\w+ )?(?:integers|numbers))" => "two $1",
        r"\btwo pairs of ((?:\w+ )?(?:integers|numbers))" => "four $1",
        r"(\b\w_[01]) (?:to|through) (\w_)" => "$1 ... $2",
        r"^((?:Next|Then) follow \w) (?:non-empty )?(strings|words) " => "$1 lines, each with one of the $2 ",
        r"^(In the \w+) string" => "$1 line",
        r"( lines) of each test case (contain the \w* ?(grid|maze|map|board|field))" => "$1 $2",
    )
}

/// "The file consists of N+1 lines" comes before N does, and tells nothing that the rest will not.
fn without_total(sentence: &str) -> String {
    rewritten!(
        sentence,
        r"\b(consists? of|made (up )?of|composed (of|by)|contains|has) (exactly )?"
        r"([\d+* (]*[A-Zb-z]\b[+* ()-]*)+[\d )]*(lines|rows)(, where [^:.]*)?" => "has lines",
    )
}

/// Goes through the input section, a clause for each line of the input.
struct Reader<'a> {
    input: &'a [String],
    known: Known<'a>,
    /// The number of a list's first value, where the list does not show it.
    first: i128,
    mentions: Vec<Mention>,
    /// How many rows the last clause was about, and the number that its mentions got for their line.
    rows: Option<String>,
    line: usize,
}

impl Reader<'_> {
    /// `number` is the place of the clause's sentence.
    fn read(&mut self, clause: &str, number: usize) {
        let own_rows = count_before("lines|rows", clause)
            .filter(|count| number > 0 || count.parse::<u8>().is_err() || self.are_lines_alike(clause));
        // "The second line has x, where two lines meet" is one line.
        let is_one_line = pattern!(r"^The (second|third|fourth|next) line (contains|has) ").is_match(clause);
        let own_rows = own_rows.filter(|count| !is_one_line || count.parse::<u8>().is_err());
        // "2t lines follow" are the lines of all the cases.
        if own_rows.as_ref().is_some_and(|count| pattern!(r"^\d ?\*? ?[Tt]$").is_match(count)) {
            return;
        }
        let follows_several = self.mentions.last_chunk().is_some_and(|[a, b]| a.line == b.line);
        let is_one_like_last = clause.starts_with("The second line")
            || follows_several
                && pattern!("^The (third|next) line").is_match(clause)
                && !clause.contains('_');
        let is_like_last = (own_rows.is_some() || is_one_like_last)
            && pattern!(r"same (format|way|manner)").is_match(clause)
            && !clause.contains('§');
        let has_own_rows = own_rows.is_some();
        self.rows = own_rows.or(self.rows.take().filter(|_| is_about_same_rows(clause)));
        self.line += usize::from(!clause.starts_with("The rest of the line"));
        let (rows, line, sentence) = (self.rows.clone(), self.line, Some(number));
        if is_like_last {
            let lines = || self.mentions.chunk_by(|a, b| a.line == b.line);
            let alike = lines().rfind(|line| line[0].rows.is_some() == rows.is_some());
            let last = alike.or(lines().next_back()).unwrap_or_default().to_vec();
            self.mentions.extend(last.into_iter().map(|it| Mention {
                rows: rows.clone(),
                line,
                sentence,
                ..it
            }));
            return;
        }
        let like = Mention { rows, line, first: self.first, sentence, ..Mention::default() };
        let word_first = pattern!(
            r#"\b(?:a|one|of (?:the )?\w+) (?:character|letter|string|word)s?(?: ""(?:,?(?: or)? "")*)?"#
            r#"(?:,| and| followed by)"#
            r" (?:an?|one|two|three) (?:integer|number)"
        );
        self.mentions.extend(word_first.is_match(clause).then(|| Mention { is_text: true, ..like.clone() }));
        let (before, clause) = (self.mentions.len(), &*word_first.replace(clause, "integer"));
        names_in(clause, &self.known, &like, &mut self.mentions);
        self.match_stated_width(clause, before, &like);
        self.apply_counts(clause, &self.input[number], before, like.clone());
        // Its bounds may have a further name, for which the words have none.
        if self.mentions.len() > before
            && self.mentions[before..].iter().all(|it| it.count.is_none() && !it.is_text)
        {
            let own =
                pattern!(r"(?:\(|[,;] )-?\d[\d^]* ?<=? ?([a-z]{3,}) ?<").captures_iter(&self.input[number]);
            own.for_each(|found| names_in(&found[1], &self.known, &like, &mut self.mentions));
        }
        // "k pairs of integers x_i and y_i" may all stand on one line.
        if let [.., x, y] = &mut self.mentions[before..]
            && let Some(count) =
                count_before("pairs", clause).filter(|count| like.rows.as_ref() != Some(count))
            && x.has_index
            && x.count.is_none()
            && y.has_index
        {
            (x.count, y.count, y.alternates) = (Some(count.clone()), Some(count), true);
        }
        // "Three lines with the integers a, b and c" have one each, or a list each.
        let fresh = &mut self.mentions[before..];
        let length = count_before("integers|numbers", clause).filter(|it| it.parse::<u8>().is_err());
        if has_own_rows
            && like.rows == Some(fresh.len().to_string())
            && (length.is_some() || fresh.len() > 2 && !pattern!(r"(?i)each|_i").is_match(clause))
        {
            for mention in fresh {
                self.line += 1;
                (mention.rows, mention.line, mention.count) = (None, self.line, length.clone());
            }
        }
        // `a_{i,j}` is a matrix, even if nothing says how wide.
        if let [last] = &mut self.mentions[before..]
            && (last.count.is_none() && last.rows.is_some() && !last.is_text)
            && words(clause).any(|it| it.base == last.name && pattern!(r"^i,? ?j$").is_match(it.index))
        {
            last.count = Some(UNKNOWN.into());
        }

        let (later, may_count) =
            (&self.input[number + 1..], self.mentions.is_empty() || !counts_cases(clause));
        if self.mentions.len() == before && may_count && is_unnamed_line(clause, has_own_rows, later) {
            let is_text =
                later.first().is_some_and(|next| pattern!(r"^A .*\b(characters|letters)\b").is_match(next));
            self.mentions.push(Mention { is_text, ..like });
        }
    }

    /// Whether the first sentence's "two lines" are of one form.
    fn are_lines_alike(&self, clause: &str) -> bool {
        let each =
            pattern!(r"^Each of (the )?\w+ lines|lines,? (the )?each (of them|line|one|contain|with|has)");
        let next = pattern!(r"^(Each|Every|The i-?th) (line|of them|of these)");
        each.is_match(clause)
            || !clause.contains(':') && self.input.get(1).is_some_and(|it| next.is_match(it))
    }

    /// "Three integers" tells of names that have no bound, or that further names are only referred to.
    fn match_stated_width(&mut self, clause: &str, before: usize, like: &Mention) {
        let Some(width) = count_before("integers|numbers", clause).and_then(|it| it.parse::<usize>().ok())
        else {
            return;
        };
        let mut indexed = Vec::from_iter(words(clause).filter(Written::has_running_index).map(|it| it.base));
        let mut seen = HashSet::new();
        indexed.retain(|name| seen.insert(*name));
        let fresh = &mut self.mentions[before..];
        if fresh.len() < width && indexed.len() == width && fresh.iter().all(|it| it.has_index) {
            self.mentions.truncate(before);
            let named = |name: &str| Mention { name: name.into(), has_index: true, ..like.clone() };
            self.mentions.extend(indexed.into_iter().map(named));
        } else if fresh.len() == width {
            fresh.iter_mut().for_each(|mention| mention.is_doubtful = false);
        } else if clause.contains(", where") || clause.contains("§ —") {
            fresh.iter_mut().skip(width).for_each(|mention| mention.is_doubtful = true);
        }
    }

    /// Makes a list or a string of the last name that came after `before`, or adds one that has no name.
    fn apply_counts(&mut self, clause: &str, whole: &str, before: usize, like: Mention) {
        let fresh = self.mentions.len() - before;
        let Contents { is_text, count, length } = Contents::of(clause, fresh == 0, like.rows.is_some());
        // In "a string T of length m (1 <= m <= 9)", m is not in the input.
        if is_text && fresh > 1 && clause.contains(" length") {
            self.mentions.pop_if(|last| length.as_ref() == Some(&last.name));
        }
        let fresh = self.mentions.len() - before;
        let is_list = |count: &&String| count.parse::<usize>().map_or(true, |count| count > fresh.max(1));
        let word_last = pattern!(
            r"(\d|§|\b[A-Za-z]),? (and|followed by) (a|one) (string|word|character|letter) [a-z]{2}"
        );
        match &mut self.mentions[before..] {
            [.., last] if is_text && length == Some(format!("{}_i", last.name)) => {
                self.mentions.push(Mention { count: length, is_text, ..like })
            }
            // "An integer k_i, followed by k_i integers".
            [.., last] if !is_text && count == Some(format!("{}_i", last.name)) && last.count.is_none() => {
                self.mentions.push(Mention { count, has_index: true, ..like })
            }
            [] if count.is_some() || is_text => {
                self.mentions.push(Mention { count: count.or(length), is_text, has_index: true, ..like });
            }
            // The bounds may name what the words do not.
            [] if !whole.contains("sum") => {
                let bounds = pattern!(r"[^()]*(\([^()]*\))?").replace_all(whole, "$1");
                names_in(&bounds, &self.known, &like, &mut self.mentions);
            }
            [_, ..] if length.is_none() && word_last.is_match(clause) => {
                self.mentions.push(Mention { is_text: true, ..like });
            }
            [last] if length.is_some() && last.count == length && clause.contains("digits") => {
                last.is_text = true
            }
            [.., last] if is_text && last.count.is_none() => {
                if length.as_ref() == Some(&last.name) {
                    last.name.clear();
                }
                let ends_in_string = pattern!(r"(string|character|word) \S+( of length [^,]*)?[ .]*$");
                (last.is_text, last.count) = (fresh == 1 || ends_in_string.is_match(clause), length);
            }
            [.., last]
                if last.count.is_none()
                    && count
                        .as_ref()
                        .filter(is_list)
                        .is_some_and(|count| *count != last.name || last.has_index)
                    && (fresh == 1 || last.has_index) =>
            {
                last.count = count
            }
            [.., last]
                if count.as_ref() == Some(&last.name)
                    && !pattern!(r"denot|mean|indicat").is_match(clause) =>
            {
                self.mentions.push(Mention { count, has_index: true, ..like })
            }
            _ => {}
        }
    }
}

/// What a clause says is on its line.
struct Contents {
    is_text: bool,
    /// Of tokens.
    count: Option<String>,
    /// Of a string.
    length: Option<String>,
}

impl Contents {
    fn of(clause: &str, has_no_name: bool, is_repeated: bool) -> Self {
        let length = pattern!(
            r"(?:of|whose|with|has(?: a)?|having) length (?:is |equals )?(?:exactly )?"
            r"((?:\d ?\*? ?)?[A-Za-z](?: ?[-+*] ?\w)?|\d+|two|three|four|five|six)\b"
        )
        .captures(clause)
        .map(|found| in_digits(&found[1]))
        .or(count_before("characters|letters|digits|symbols", clause));
        // "The next line has the n heights."
        let things = pattern!(
            r"(?:contains|holds|lists|gives|with|has) (?:the (two)|(?:the )?([B-Zb-z])) "
            r"(?:space.separated )?[a-z]+s\b"
        );
        let things = things
            .captures(clause)
            .and_then(|found| found.get(2).map(|it| it.as_str()).or(is_repeated.then_some("2")));
        let things = things.filter(|_| has_no_name && !pattern!(r"quer|case|lines$|descri").is_match(clause));
        let count = count_before("integers|numbers|values|elements|strings|words", clause)
            .or(things.map(str::to_owned));
        if pattern!(r"without (any )?(spaces|separat)|(integer|number) (whose|of) length").is_match(clause) {
            return Self { is_text: true, count: None, length: length.or(count) };
        }
        let text = pattern!(
            r"\b((bit)?strings?|the (text|message|sentence)|characters?|letters?|words?|symbols"
            r"|pattern of length|sequence of digits"
            r"|(sequence )?consist\w* of (exactly )?(\d ?)?([A-Za-z] )?digits|[A-Za-z] digits)\b"
        );
        // "An integer n, the number of strings" is no string.
        let number = pattern!(
            r"^[^:—]*\b(integers?|numbers?)\b.*\b(strings?|characters|letters|words)"
            r"|^[^:—]*\bintegers?\b.*digits"
            r"|string (containing|with) (a |one |two )(single )?integer"
        );
        Self { is_text: text.is_match(clause) && !number.is_match(clause), count, length }
    }
}

fn is_about_same_rows(clause: &str) -> bool {
    pattern!(r"(?i)\beach\b|\bevery\b|rest of the line|of them|these lines|such line"
        r"|^a line containing|^the lines (have|contain)")
    .is_match(clause)
        && !pattern!(r"(?i)\b(first|second|third|next|last) line|^the (first|second) of them")
            .is_match(clause)
}

/// Whether a sentence may bring in names.
fn is_about_line(sentence: &str) -> bool {
    pattern!(
        r"(?i)§|\blines?\b|\binput\b.*(contain|consist|has|is)|\bfollow|\b(starts|begins) with"
        r"|^(a single|one|two|three|after th\w+,?|then,?|next,?|finally,?) "
        r"|\b(described|given|is represented) (by|with)"
        r"|\bconsists? of (an?|one|two|three|four) ([\w-]+ )?(integer|number|word|string)"
        r"|^the (first|second) of them is|\bcontains? (a|one|two|three)\b|^each \w+ is a (string|word)"
    )
    .is_match(sentence)
}

/// Whether a clause tells what a line holds, and no later sentence goes on to name that.
fn is_unnamed_line(clause: &str, has_rows: bool, later: &[String]) -> bool {
    let holds = pattern!(
        r"(?i)\blines?\b.*\b(contains?|containing|holds?|holding|with|gives?|has) (the|an?|one|two) "
    );
    let starts_line = pattern!(
        r"(?i)\b(second|third|next|following|last|then)\b.{0,25}\blines?\b|^(one|a|\w) lines?\b"
        r"|^lines? \S*\d\S*:|^finally|^then"
    );
    let is_other = pattern!(
        r"(?i)blank|empty|(terminat|\bends\b).*\bline|line.*\b(ends the|terminates|signals)"
        r"|last (line|data)|descri|quer|case"
    );
    let next =
        later.iter().find(|next| is_about_line(next) || next.contains('<') || next.starts_with("Each"));
    counts_cases(clause) && pattern!(r"(?i)\b(integer|line)\b").is_match(clause)
        || (holds.is_match(clause) || has_rows && next.is_none_or(|it| !it.starts_with("A line")))
            && !is_other.is_match(clause)
            && next.is_none_or(|it| starts_line.is_match(it))
}

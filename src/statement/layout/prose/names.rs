//! Which words of a clause are names in the input.

use crate::statement::layout::mentions::{Mention, UNKNOWN};
use crate::statement::layout::queries::Query;
use crate::statement::pattern::pattern;
use crate::statement::text::sections::Sections;
use crate::statement::text::written::{how_many, parts, words};

/// What the whole statement shows about a word.
pub struct Known<'a> {
    /// The names that some formula bounds.
    bounded: Vec<&'a str>,
    /// Those that have an index somewhere.
    indexed: Vec<&'a str>,
    queries: &'a [Query],
}

impl<'a> Known<'a> {
    pub fn of(sections: &'a Sections, queries: &'a [Query]) -> Self {
        let beside_sign = pattern!(
            r"(?:[<>]=?|!=) ?\|?((?:[A-Za-z]+(?:_\w+|_\{[^}]*\})?\|? ?, ?\|?)*[A-Za-z]+)(?:_[A-Z])?"
            r"|((?:\|[A-Za-z]+(?:_\w+)?\| ?, ?)*\|?[A-Za-z]+)(?:_\w+|_\{[^}]*\})?\|? ?[<>]"
        );
        let bounded = sections
            .rules()
            .flat_map(|sentence| beside_sign.captures_iter(sentence).map(move |found| (sentence, found)))
            .filter_map(|(sentence, found)| {
                let names = found.get(1).or(found.get(2))?;
                // In "i <= n, meaning that", the words go on after the comma.
                let goes_on = pattern!(r"^ \w").is_match(&sentence[names.end()..]);
                Some(names.as_str().rsplit_once(',').filter(|_| goes_on).map_or(names.as_str(), |it| it.0))
            })
            .flat_map(words)
            .map(|word| word.base)
            .filter(|name| {
                let is_listed =
                    |it: &String| it.contains(&format!(" {name}, ")) || it.contains(&format!(", {name} "));
                !["and", "the", "i", "j"].contains(name)
                    && (!["min", "max", "sum"].contains(name) || sections.rules().any(is_listed))
            });
        // A name that counts lines, or has its bounds in words, is as much in the input.
        let in_words = pattern!(
            r"\b([B-HJ-Zb-z]) (?:[a-z]+ )?lines\b|\b([A-Za-z]) (?:is|will be) (?:between|at most|no more than) \d"
        );
        let told = sections.input.iter().flat_map(|sentence| in_words.captures_iter(sentence));
        let told = told
            .filter_map(|found| Some(found.get(1).or(found.get(2))?.as_str()))
            .filter(|it| !"ij".contains(it));
        let indexed =
            sections.rules().flat_map(|sentence| words(sentence)).filter(|word| !word.index.is_empty());
        Self {
            bounded: bounded.chain(told).collect(),
            indexed: indexed.map(|word| word.base).collect(),
            queries,
        }
    }

    /// The names that have bounds and nothing to bound.
    pub fn spare(&self, mentions: &[Mention], sections: &'a Sections) -> Vec<&'a str> {
        let is_taken = |name: &str| {
            mentions.iter().any(|it| {
                it.name.trim_end_matches(|digit: char| digit.is_ascii_digit()) == name
                    || it.count.as_deref() == Some(name)
            }) || self.queries.iter().any(|query| query.1.iter().any(|own| own == name))
        };
        // USACO names and bounds a list in the story.
        let told = pattern!(r"\(-?\d[\d^]* ?<=? ?([A-Za-z])_i ?<");
        let told = sections.story.iter().flat_map(|it| told.captures_iter(it)).filter_map(|it| it.get(1));
        let mut spare = Vec::new();
        for name in self.bounded.iter().copied().chain(told.map(|name| name.as_str())) {
            if name.len() == 1 && !spare.contains(&name) && !is_taken(name) {
                spare.push(name);
            }
        }
        spare
    }
}

/// How many numbers a mention stands for, if it has no name for them and says so.
fn unnamed_width(mention: &Mention) -> Option<usize> {
    mention.count.as_ref().filter(|_| mention.name.is_empty() && !mention.is_text)?.parse().ok()
}

/// "A line has two integers" only announces them, if what follows gives their names.
fn without_announcements(mut mentions: Vec<Mention>, sections: &Sections) -> Vec<Mention> {
    for at in (0..mentions.len()).rev() {
        let own = mentions[at].clone();
        let is_of_its_line = |next: &&mut Mention| {
            let is_next = next.rows == own.rows && next.sentence <= own.sentence.map(|it| it + 1);
            let is_item = next.sentence.is_some_and(|it| !sections.input[it].contains("line"));
            !next.name.is_empty() && (own.rows.is_some() && is_next || is_item && next.count.is_none())
        };
        let names = Vec::from_iter(mentions[at + 1..].iter_mut().take_while(is_of_its_line));
        let is_bare = own.name.is_empty() && own.count.is_none() && !own.is_text && own.rows.is_some();
        if unnamed_width(&own) == Some(names.len())
            || is_bare
                && names.first().is_some_and(|next| next.sentence == own.sentence || next.rows == own.rows)
        {
            names.into_iter().for_each(|name| (name.line, name.rows) = (own.line, own.rows.clone()));
            mentions.remove(at);
        }
    }
    mentions
}

/// Gives the numbers that have no name the spare ones.
pub fn with_names(mentions: Vec<Mention>, mut spare: &[&str], sections: &Sections) -> Vec<Mention> {
    // Only a name such as T may be the number of cases.
    let has_t = spare.first().is_some_and(|name| name.eq_ignore_ascii_case("t"));
    let is_nameable = |it: &Mention| has_t || !it.is_said_to_count_cases(sections);
    let mut named: Vec<Mention> = Vec::new();
    let mut mentions = without_announcements(mentions, sections).into_iter().peekable();
    while let Some(mut mention) = mentions.next() {
        // "n lines of m integers. The j-th of the i-th is a_{ij}."
        let is_open_list = mention.name.is_empty()
            && !mention.is_text
            && mention.count.as_ref().is_some_and(|it| mention.rows.is_some() || it.parse::<u8>().is_err());
        let names_it = |next: &Mention| {
            let is_alike = next.count.iter().all(|it| mention.count.as_ref() == Some(it) || it == UNKNOWN);
            let is_of_matrix =
                next.count.is_some() || mention.count.iter().all(|it| it.parse::<u8>().is_err());
            next.has_index
                && if mention.rows.is_some() {
                    is_alike && is_of_matrix
                } else {
                    next.count.is_none() && next.rows.is_none()
                }
        };
        if let Some(next) = mentions.next_if(|next| is_open_list && names_it(next)) {
            let is_bounded_as = |spare: &&str| spare.eq_ignore_ascii_case(&next.name);
            mention.name = spare.iter().copied().find(is_bounded_as).map_or(next.name.clone(), str::to_owned);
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
            // The columns of a row may each have bounds of their own.
            None if let Some(width @ 2..=4) = unnamed_width(&mention).filter(|_| mention.rows.is_some()) => {
                named.extend(std::iter::repeat_n(Mention { count: None, ..mention }, width))
            }
            None => named.push(mention),
        }
    }
    named
}

/// Adds the names that a clause brings in.
pub fn names_in(
    clause: &str,
    Known { bounded, indexed, queries }: &Known,
    like: &Mention,
    mentions: &mut Vec<Mention>,
) {
    let all = Vec::from_iter(words(clause));
    // Names that follow a word such as "integers", with nothing but commas between them, are surely in the input.
    let (mut is_listing, mut are_numbers) = (false, false);
    for (place, word) in all.iter().enumerate() {
        let (after, next) = (&clause[word.end..], all.get(place + 1));
        if pattern!(
            r"^(integers?|numbers?|strings?|characters?|letter|name|values?|words?|coordinates|contains?"
            r"|containing|has|endpoints)$"
        )
        .is_match(word.base)
        {
            let is_referred_to =
                pattern!(r"((length|size)s? of|occurs? in|appears? in|of the string \w+ in) (the )?$")
                    .is_match(&clause[..word.start]);
            is_listing = after.starts_with([' ', ',']) && !after.starts_with(" of ") && !is_referred_to;
            are_numbers = word.base.starts_with("integer");
            continue;
        }
        let is_length = clause[..word.start].ends_with("of length ") && !after.starts_with('§');
        let is_name = !word.is_article(clause)
            && !is_length
            && !after.starts_with('\'')
            && (word.base.len() == 1 || !word.index.is_empty() || bounded.contains(&word.base));
        let counted = pattern!(
            r"^\)?( ?[-+*] ?\w\)?)?§? ([a-z-]+ ){0,2}"
            r"(lines|rows|integers|numbers|characters|letters|strings|digits)\b"
        );
        let is_count = counted.is_match(after) && !after.starts_with(" and");
        // "the length of the array a" does not bring in a.
        let is_whole_list = word.index.is_empty() && indexed.contains(&word.base);
        let is_called_list =
            is_whole_list && pattern!(r"(array|sequence|permutation|list) $").is_match(&clause[..word.start]);
        let is_place = ["i", "j"].contains(&word.base)
            && word.index.is_empty()
            && (!is_listing
                || all.iter().any(|it| it.index == word.base) && !pattern!("^(§|,| and)").is_match(after));
        // The names of "a, b and c (1 <= a, b, c)" are as certain as the last of them.
        let is_before_bound =
            pattern!(r"^(?:(?:,|,? and) [A-Za-z]{1,3}(?:_\w|_\{[^}]*\})?)*§").is_match(after) && !is_place;
        is_listing = is_listing
            && (is_name
                || ["and", "each", "space", "separated"].contains(&word.base) && !after.starts_with(" of"))
            || is_name && is_before_bound && !is_called_list;
        let last = all[place..]
            .iter()
            .take_while(|other| other.base == word.base && !other.index.is_empty())
            .filter(|other| !pattern!(r"^(i|j|i, ?j)$").is_match(other.index))
            .last()
            .unwrap_or(word);
        let is_list = clause[word.end..last.start.max(word.end)].contains("...")
            || last.start == word.start && !word.index.is_empty() && pattern!(r"^,? ?\.\.\.").is_match(after);
        let has_index = is_list || word.has_running_index();
        // `a_{2,1}, ..., a_{2,n}` is a list of its own, unless it is one of many rows.
        let is_own_row = like.rows.is_none() && last.index.starts_with(|it: char| it.is_ascii_digit());
        let column = if is_list { last.column().filter(|_| is_own_row) } else { word.column() };
        let is_end_of_list = !is_list
            && mentions.last().is_some_and(|it| {
                it.line == like.line
                    && it.name.starts_with(word.base)
                    && it.count.is_some()
                    && word.index.contains(',')
            });
        let name = match column {
            Some(column) => column,
            None if has_index => word.base.to_owned(),
            None => word.joined(),
        };
        // `x_s`, with a bound of its own, is no value of the list x.
        let is_other = is_before_bound
            && pattern!(r"^[a-hs-z]$").is_match(word.index)
            && mentions.iter().all(|it| it.name != word.index);
        let earlier =
            Vec::from_iter(mentions.iter().filter(|known| {
                known.name == name || known.name == word.base && known.has_index && !is_other
            }));
        let is_again = (is_listing
            || is_list && (like.rows.is_some() || earlier.iter().all(|known| known.is_doubtful)))
            && !is_count
            && earlier.iter().all(|known| {
                known.line != like.line
                    && (known.is_doubtful
                        && (are_numbers
                            || is_before_bound
                            || is_list
                            || clause[..word.start].ends_with("a string "))
                        || has_index && !known.has_index && (is_list || are_numbers || like.rows.is_some())
                        || known.has_index && !has_index && are_numbers && is_before_bound
                        || (known.rows.is_some() || known.count.is_some())
                            && (like.rows.is_some() || is_list && !known.has_index))
            });
        // What follows a dash explains the names before it.
        let is_explained = clause[..word.start].contains("§ —") && !is_before_bound && !is_list;
        let is_in_query =
            like.rows.is_some() && !is_listing && queries.iter().any(|query| query.1.contains(&name));
        let is_of_row = word.index == "i"
            && like.rows.is_some()
            && word.base.starts_with(char::is_lowercase)
            && after.contains('§');
        let is_new = earlier.is_empty()
            && (is_listing || is_list || bounded.contains(&word.base) && !is_whole_list || is_of_row)
            && !(is_count && !mentions.is_empty() && next.is_none());
        if is_name && !is_end_of_list && !is_in_query && !is_place && (is_new || is_again) {
            let has_two = word.index.len() == 2 && word.index.starts_with('i');
            let (count, first) = how_many(parts(word.index, has_two).1, parts(last.index, has_two).1);
            mentions.push(Mention {
                name,
                count: is_list.then_some(count),
                has_index,
                is_doubtful: !is_listing && !is_list || is_explained,
                first: if is_list { first } else { like.first },
                ..like.clone()
            });
        }
        is_listing &= !after.starts_with([':', '.']) || after.starts_with("...");
    }
}

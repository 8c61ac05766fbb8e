//! What guides a search: the record that a traced build leaves, and the literals of a source.

use super::language::Language;
use super::lexer::{self, Kind};

/// Where a traced build writes, in its scratch folder.
pub const FILE: &str = ".countercase-trace";
/// The name under which the hooks are linked in.
pub const OBJECT: &str = "countercase-trace.o";
/// `-Og` keeps each condition a branch of its own.
pub const C_FLAGS: [&str; 4] = ["-Og", "-g1", "-fsanitize-coverage=trace-pc,trace-cmp", "-fno-pie"];
pub const RUST_FLAGS: [&str; 8] = [
    "-Copt-level=1",
    "-Cdebug-assertions=no",
    "-Cdebuginfo=line-tables-only",
    "-Cstrip=none",
    "-Cpasses=sancov-module",
    "-Cllvm-args=-sanitizer-coverage-level=2 -sanitizer-coverage-trace-pc",
    "-Cllvm-args=-sanitizer-coverage-trace-compares -sanitizer-coverage-prune-blocks=0",
    "-Clink-arg=countercase-trace.o",
];
const MOST_LITERALS: usize = 200;

/// One run. The file has 64-bit words: the numbers of edges and of comparisons, and then those.
#[derive(Debug, Default)]
pub struct Trace {
    /// The block before in the upper half and this one in the lower, and how often the run went that way.
    pub edges: Vec<(u64, u64)>,
    pub comparisons: Vec<Compared>,
}

/// What one comparison in the code saw during a run.
#[derive(Debug, Clone, Copy)]
pub struct Compared {
    pub site: u64,
    /// A bit each for less, equal and greater.
    pub outcomes: u8,
    /// How often its two sides were equal.
    pub ties: u64,
    /// The nearest that they were otherwise, or two zeros if they always were.
    pub closest: (i64, i64),
    pub last: (i64, i64),
}

impl Trace {
    /// The program could have written anything there.
    pub fn parse(bytes: &[u8]) -> Option<Self> {
        let words = Vec::from_iter(bytes.as_chunks().0.iter().map(|word| i64::from_ne_bytes(*word)));
        let (edges, sites) =
            words.get(2..)?.split_at_checked(usize::try_from(words[0]).ok()?.checked_mul(2)?)?;
        let compared = |&[site, outcomes, a, b, c, d]: &[i64; 6]| Compared {
            site: site as u64,
            outcomes: outcomes as u8 & 7,
            ties: outcomes as u64 >> 3,
            closest: (a, b),
            last: (c, d),
        };
        Some(Self {
            edges: edges.as_chunks().0.iter().map(|&[key, count]| (key as u64, count as u64)).collect(),
            comparisons: sites.as_chunks().0.iter().map(compared).collect(),
        })
    }

    /// Each block that was entered, with how often. A block comes once for each way into it.
    pub fn blocks(&self) -> impl Iterator<Item = (u32, u64)> {
        self.edges.iter().map(|&(key, count)| (key as u32, count))
    }

    pub fn steps(&self) -> u64 {
        self.edges.iter().map(|edge| edge.1).fold(0, u64::saturating_add)
    }
}

/// The numbers, characters and short strings in a source.
#[derive(Debug, Clone, Default)]
pub struct Literals {
    pub numbers: Vec<i128>,
    pub words: Vec<String>,
}

impl Literals {
    pub(super) fn of(code: &[u8], language: &Language) -> Self {
        let mut all = Self::default();
        for token in lexer::tokens(code, language) {
            let digits = token.text.replace('_', "").to_lowercase();
            let digits = digits.split(['u', 'l', 'i']).next().unwrap_or_default();
            match (token.kind, token.text.as_bytes()) {
                (Kind::Text, &[letter]) => all.numbers.push(letter.into()),
                (Kind::Text, word) if (2..40).contains(&word.len()) => all.words.push(token.text.into()),
                (Kind::Word, [b'0'..=b'9', ..]) => all.numbers.extend(match digits.strip_prefix("0x") {
                    Some(hex) => u64::from_str_radix(hex, 16).ok().map(i128::from),
                    None => digits
                        .parse::<u64>()
                        .ok()
                        .map(i128::from)
                        .or(digits.parse::<f64>().ok().map(|real| real.min(1e19) as i128)),
                }),
                _ => {}
            }
        }
        all.tidied()
    }

    pub fn with(mut self, other: &Self) -> Self {
        self.numbers.extend(&other.numbers);
        self.words.extend(other.words.iter().cloned());
        self.tidied()
    }

    fn tidied(mut self) -> Self {
        self.numbers.sort_unstable();
        self.numbers.dedup();
        self.numbers.truncate(MOST_LITERALS);
        self.words.sort();
        self.words.dedup();
        self.words.truncate(MOST_LITERALS);
        self
    }
}

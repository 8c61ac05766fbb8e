//! Numbers as a message words them.

use crate::text;

/// `n` with its digits in groups of three: "1,200".
pub fn grouped(n: u64) -> String {
    let digits = n.to_string();
    let mut text = String::with_capacity(digits.len() * 4 / 3);
    for (i, digit) in digits.chars().enumerate() {
        if i > 0 && (digits.len() - i).is_multiple_of(3) {
            text.push(',');
        }
        text.push(digit);
    }
    text
}

/// `n` of something whose plural ends in `s`: "1 move", "1,200 mazes".
pub fn count(n: u64, noun: &str) -> String {
    format!("{} {noun}{}", grouped(n), if n == 1 { "" } else { "s" })
}

/// The first few of many names, safe to print: "a, b, c and 7 more".
pub fn some_of(names: &[impl AsRef<str>]) -> String {
    const SHOWN: usize = 5;
    let first: Vec<String> = names.iter().take(SHOWN).map(|name| text::escape_line(name.as_ref())).collect();
    match names.len().saturating_sub(SHOWN) {
        0 => first.join(", "),
        more => format!("{} and {} more", first.join(", "), text::grouped(more as u64)),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn counts_are_grouped_and_agree_with_their_noun() {
        assert_eq!(count(0, "move"), "0 moves");
        assert_eq!(count(1, "move"), "1 move");
        assert_eq!(count(999, "maze"), "999 mazes");
        assert_eq!(count(1_200, "maze"), "1,200 mazes");
        assert_eq!(grouped(u64::MAX), "18,446,744,073,709,551,615");
    }
}

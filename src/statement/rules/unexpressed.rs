//! Which sentences are promises, and what it means for a failure that a draft could not express one.

use crate::statement::pattern::{pattern, rewritten};

/// Whether a sentence reads like a promise about the input.
pub fn is_promise(sentence: &str) -> bool {
    let promises = pattern!(
        r"(?i)guarantee|\bassume|ensured|\balways\b|additional constraints? on the input"
        r"|there (exists?|is (a|an|at least|at most|exactly))\b.*\b(solution|answer|route|path|way|valid)"
        r"|\b(exactly|at least) (one|two|once)\b|\bno two\b"
        r"|\b(distinct|unique|valid|never|convex|sorted|permutation)\b|\b(all|pairwise) different"
        r"|^none of|^at least one\b|\b(do|does|will)(n't| not) (coincide|intersect|overlap)\b|will be different"
        r"|^it is possible to (reach|get|go|travel)|\bno\b.*(more than once|twice)|\b(is|be) not empty"
        r"|\bwith exactly \w\b|\bprecisely\b|\bthere (is|are) no\b|\bnot (appear|occur) in the input"
        r"|^(no|neither|not all) |\b(nobody|symmetric|diagonal|consistent|coprime|chronological)\b"
        r"|positive area|(later|earlier) than"
    );
    let is_none = pattern!(
        r"(?i)(are|is an?) integers?\.?$|not (necessarily|guaranteed)|may not be|n[o']t have to|not assume"
        r"|^neither.*leading zero|permutation size|might not|^it is possible that"
        r"|guaranteed( that)?(:?| (for|in) (each|every|any) test( ?case)?)$|following\b.* guaranteed:$"
        r"|on the input:$"
        r"|case-sensitive"
        r"|\bno (\w+ )?(constraint|limit|guarantee|restriction|space)|\bif there (is|are) no\b"
        r"|^when\b[^,]*\bnot\b|^if\b[^,]*, then there (is|are) no\b|(means that|— if) [\w -]* guaranteed"
        r"|assume that \w is (equal to|the)\b|^[^,]*(no|not contain|not have) leading zero"
        r"|^(print|output|for each [\w ]+,? (print|output))\b|\bexactly (one|two) (lines?|spaces?)\b"
        r"|^(you can |let's )?assume that [\w ]+ (are|is) (numbered|indexed)|\bare numbered starting"
        r"|\bno (minimum or maximum )?limits\b"
        r"|\b(can|possible to) (be )?(show|prove)|under (the )?(given |these )?constraints"
    );
    let sentence = &rewritten!(
        without_proviso(sentence),
        // The layout says how many there are.
        r"(\blines?\b.* |^There are )exactly \w+ "
        r"((space.separated |positive )?(integers?|numbers?|quer(y|ies))\b)" => "$1$2",
        r"at least one and (at most|no more than)|(line|string|word)s? (is|are) not empty" => "",
        r"\bvalid ([ij]\b|pair \()" => "$1",
    );
    promises.is_match(sentence) && !is_none.is_match(sentence)
}

/// "They are distinct, but not necessarily sorted" still promises its first half.
pub fn without_proviso(sentence: &str) -> String {
    rewritten!(
        sentence,
        r",? (but|although|though) .*\b(not necessarily|no particular|may|might|can be|could be)\b.*" => "",
        r" \((It|They|There) (may|can)\b.*" => "",
    )
}

/// A sentence in parts, where it goes on to further promises.
pub fn clauses(sentence: &str) -> Vec<String> {
    let further = pattern!(
        r"(?:,? and|,) (?:that )?(no two |no \w+ (?:will|is|can) |(?:each|every) \w+ (?:appears|occurs) )"
    );
    let sentence =
        rewritten!(sentence, r"(guaranteed that .*[^,]),? and that " => "$1\nIt is guaranteed that ");
    further.replace_all(&sentence, "\n$1").lines().map(str::to_owned).collect()
}

/// Whether a right program might fail a test that breaks this promise. `has_answered` says that it gave an answer, and
/// so did the reference.
pub fn may_excuse(sentence: &str, has_answered: bool) -> bool {
    let is_about_existence = pattern!(
        r"(?i)\b(answer|solution)s? (always )?exists?"
        r"|(exists?|is|be) (always )?(an?|at least one) (\w+ )?(answer|solution|way)\b|always possible"
        r"|there (always )?exists (an?|at least one)\b"
    );
    // "Assume that he eats instantly" tells a story.
    let is_binding = pattern!(
        r"(?i)[<>=]|guarantee|ensured|\b(no|not|none|never|always|exactly|at least|at most|there|distinct"
        r"|different|unique|valid|sorted|convex|input)\b"
        r"|nobody|neither|symmetric|diagonal|consistent|coprime|chronological|positive area"
        r"|(later|earlier) than"
    );
    let is_about_uniqueness = sentence.contains("unique");
    if is_about_existence.is_match(sentence) && !is_about_uniqueness {
        !has_answered
    } else {
        is_binding.is_match(sentence)
    }
}

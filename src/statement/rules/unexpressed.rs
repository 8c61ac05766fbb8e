//! Which sentences are promises, and what it means for a failure that a draft could not express one.

use crate::input::Spec;
use crate::statement::pattern::{pattern, rewritten};

pub const NO_BOUND: &str = "The upper bound was not found for";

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
        r"|positive area|(later|earlier) than|\b(have|in|at) (the )?different|\bsimultaneously contain"
        r"|determined uniquely|\bsatisf(y|ies) (to )?the (conditions?|rules) of|can ?not have the same"
        r"|(appears|occurs) only once|exactly \d+ (occurrences|times)"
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
        r"|\b(can|possible to) (be )?(show|prove)|under (the )?(given |these )?(constraints|restrictions)"
        r"|exists? (for (any|all|every) (possible |valid )?inputs?|given the constraints)"
        r"|guaranteed,? that,? if (there is an? |exists any |the |it is |we can )(\w+ )?(solution|possible)"
        r"|\bno bound\b|given without leading zero|^(if|otherwise|for example)\b[^,]*(character|symbol)\b"
        r"|(can|may) have different|assumed? that [\w ]* (numbered|plays? optimally)|can be represented as"
        r"|\bdifferent (\w+ )?(can|may)\b"
    );
    let sentence = &rewritten!(
        without_proviso(sentence),
        // The layout says how many there are.
        r"(\blines?\b.* |^There are )exactly \w+ "
        r"((space.separated |positive )?(integers?|numbers?|quer(y|ies)|characters|digits)\b)" => "$1$2",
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
    let sentence = rewritten!(
        sentence,
        r"(guaranteed that .*[^,]),? and (?:also )?that " => "$1\nIt is guaranteed that ",
        // What follows has a subject and a verb of its own.
        r"((?:guaranteed|assume) that [^\n]*(?:\b(?:is|are|has|have|be|contains?|exists?)\b|=)[^\n]*?),? and "
        r"((?:(?:the|a given|every|each|all|[a-z]{3,}s) [^,\n]*?|there )\b(?:is|are|has|have|will|do|does|don't|doesn't|can)\b)"
            => "$1\nIt is guaranteed that $2",
        r"^(It is possible to [^,]*), (all|each|every|there) " => "$1\nIt is guaranteed that $2 ",
    );
    further.replace_all(&sentence, "\n$1").lines().map(str::to_owned).collect()
}

/// Whether a sentence says the one before it in other words.
pub fn is_restatement(sentence: &str) -> bool {
    pattern!(r"^(In other words|That is|(More f|F)ormally|Specifically|(Note that )?([Ii]t|[Tt]his) means)\b")
        .is_match(sentence)
}

/// The most that a sentence lets the answer be, if it promises nothing else.
fn most_answer(sentence: &str) -> Option<f64> {
    let form = pattern!(
        r"(?i)^(?:[\w' ]*(?:guaranteed|assume),? that,? (?:if )?)?(?:the |any final )?(?:answer|result)s?(?: (?:to|for|of) (?:the|this|each) \w+| exists, it)? (?:always |will |would )?"
        r"(?:(?:do|does|will)?(?:n't| ?not| ?never) exceeds?|(?:is|be) (?:at most|(?:not greater|less|smaller) than))"
        r" (\d[\d^*+ -]*)\.?$|^(?:[\w' ]* that )?the (?:answer|result)s? (?:always |will )?fits? [\w ]*\b(32|64)-bit"
    );
    let found = form.captures(sentence)?;
    let bits =
        || Some(2f64.powi(found[2].parse::<i32>().ok()? - i32::from(!sentence.contains("unsigned"))) - 1.0);
    found.get(1).map_or_else(bits, |most| Some(Spec::constant(most.as_str())? as f64))
}

/// Whether the reference's answer to a test shows that the test breaks this promise.
pub fn is_broken_by(sentence: &str, answer: &str) -> bool {
    let is_about_existence = pattern!(r"(?i)\bexists?\b|possible|(an?|one) (\w+ )?(answer|solution|way)\b");
    // What right programs print where they find no answer.
    let is_none = |line: &str| pattern!(r"(?i)^(-1|impossible|no solution)$").is_match(line.trim());
    let is_too_large =
        |most: f64| answer.split_whitespace().any(|it| it.parse().is_ok_and(|it: f64| it.abs() > most));
    match most_answer(sentence) {
        Some(most) => is_too_large(most),
        None => {
            answer.trim().is_empty() || is_about_existence.is_match(sentence) && answer.lines().any(is_none)
        }
    }
}

/// Whether a right program might fail a test that breaks this promise, and that `is_broken_by` lets through.
/// `has_answered` says that it gave an answer, and so did the reference.
pub fn may_excuse(sentence: &str, has_answered: bool) -> bool {
    // A value within the samples' range is mostly legal. If it is not, it is an index that makes a program crash.
    if sentence.starts_with(NO_BOUND) {
        return !has_answered;
    }
    // "Assume that he eats instantly" tells a story.
    let is_binding = pattern!(
        r"(?i)[<>=]|guarantee|ensured|\b(no|not|none|never|always|exactly|at least|at most|there|distinct"
        r"|different|unique|valid|sorted|convex|input|exists?|possible)\b"
        r"|nobody|neither|symmetric|diagonal|consistent|coprime|chronological|positive area"
        r"|(later|earlier) than"
    );
    is_binding.is_match(sentence) && most_answer(sentence).is_none()
}

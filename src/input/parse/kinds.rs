//! What the rules say that a name is: a string, a real, a huge number. The layout needs that before the rules can be
//! compiled.

use std::collections::HashMap;

use num_bigint::BigInt;

use super::lexer::Line;
use super::syntax::{Ast, Parsed, Syntax};
use super::terms::Compiler;
use crate::input::domain::Domain;
use crate::input::model::{Decimal, Form, Spec, letters_of};

const MAX_DECIMALS: u32 = 24;

/// All that is known of one name.
#[derive(Default)]
pub struct Traits<'a> {
    alphabet: Option<Domain>,
    words: Vec<Vec<i128>>,
    bounds: (Option<BigInt>, Option<BigInt>),
    pub decimal: Option<Decimal>,
    pub width: usize,
    /// What `len` of it is said to equal.
    pub lengths: Vec<(&'a Line, &'a Ast)>,
}

impl Traits<'_> {
    /// `None` unless it is held as letters.
    pub fn form(&self) -> Option<Form> {
        let is_huge = |bound: &Option<BigInt>| {
            bound.as_ref().is_some_and(|bound| bound.magnitude() >= BigInt::from(10).pow(36).magnitude())
        };
        let mut words = self.words.clone();
        words.sort_unstable();
        words.dedup();
        Some(match (&self.alphabet, &self.bounds) {
            (Some(alphabet), _) => Form::Alphabet(alphabet.union(&Domain::of_values(words.concat())).into()),
            _ if !words.is_empty() => Form::Words(words.into()),
            (_, (low, high)) if is_huge(low) || is_huge(high) => {
                Form::Number(low.clone().unwrap_or_default(), high.clone().unwrap_or_default())
            }
            _ => return None,
        })
    }
}

#[derive(Default)]
pub struct Kinds<'a>(pub HashMap<&'a str, Traits<'a>>);

impl<'a> Kinds<'a> {
    fn of(&mut self, name: &'a str) -> &mut Traits<'a> {
        self.0.entry(name).or_default()
    }

    /// Learns from one rule. Returns the parts of it that are still to be compiled: the reader sees to the others.
    pub fn learn(&mut self, line: &'a Line, rule: &'a Ast, is_for_reference: bool) -> Parsed<Vec<&'a Ast>> {
        if is_for_reference {
            return Ok(rule.conjuncts());
        }
        for part in rule.all() {
            let Syntax::In(terms, whole) = &part.form else { continue };
            for name in terms.iter().filter_map(Ast::name) {
                let own = self.of(name);
                match &whole.form {
                    Syntax::Alphabet(letters) => {
                        own.alphabet = Some(letters.union(own.alphabet.as_ref().unwrap_or(letters)))
                    }
                    Syntax::Set(members) => {
                        own.words.extend(members.iter().filter_map(|member| match &member.form {
                            Syntax::Text(word) => Some(letters_of(word)),
                            _ => None,
                        }))
                    }
                    _ => {}
                }
            }
        }
        let mut rest = Vec::new();
        for part in rule.conjuncts() {
            let is_spelling = if let Syntax::Chain(groups, signs) = &part.form {
                self.chain(line, groups, signs)?
            } else {
                false
            };
            rest.extend((!is_spelling).then_some(part));
        }
        Ok(rest)
    }

    /// Returns whether the chain is about how numbers are spelt.
    fn chain(&mut self, line: &'a Line, groups: &'a [Vec<Ast>], signs: &[&str]) -> Parsed<bool> {
        let nothing = Spec::default();
        let constant = |group: &Vec<Ast>| {
            Compiler::new(&nothing, line).number(&group[0]).ok().filter(|it| it.1 == 0)?.0.constant()
        };
        let constants = Vec::from_iter(groups.iter().map(constant));
        let mut is_spelling = false;
        for (place, term) in
            groups.iter().enumerate().flat_map(|(place, group)| group.iter().map(move |term| (place, term)))
        {
            let (low, high) = constant_bounds(&constants, signs, place);
            if let Some(name) = term.name() {
                let own = &mut self.of(name).bounds;
                *own = (own.0.take().max(low.clone()), own.1.take().into_iter().chain(high.clone()).min());
            }
            if let Some(name) =
                ["len", "abs"].into_iter().find_map(|length| term.arguments_of(length).first()?.name())
            {
                let is_equal = |other: &usize| {
                    *other != place
                        && signs[place.min(*other)..place.max(*other)].iter().all(|&sign| sign == "=")
                };
                self.of(name)
                    .lengths
                    .extend((0..groups.len()).rev().filter(is_equal).map(|other| (line, &groups[other][0])));
            }
            for (function, name) in ["decimals", "digits"]
                .into_iter()
                .flat_map(|it| term.arguments_of(it).iter().map(move |name| (it, name)))
            {
                let places = |end: &Option<BigInt>| {
                    u32::try_from(end.as_ref()?).ok().filter(|&places| places <= MAX_DECIMALS)
                };
                let (least_places, most) = (places(&low).unwrap_or(0), places(&high));
                match (name.name(), most.filter(|&most| least_places <= most)) {
                    (Some(name), Some(places)) if function == "decimals" => {
                        self.of(name).decimal = Some(Decimal { places, least_places })
                    }
                    (Some(name), Some(width)) if width == least_places => {
                        self.of(name).width = width as usize
                    }
                    _ => {
                        let error = line.at(term.span).error(format!(
                            "`{function}` needs a name, and a constant bound of at most {MAX_DECIMALS}"
                        ));
                        return Err(error.with_help("write `decimals(x) <= 6` or `digits(m) = 2`"));
                    }
                }
                is_spelling = true;
            }
        }
        Ok(is_spelling)
    }
}

/// The nearest constants that the group at `place` lies between.
fn constant_bounds(
    constants: &[Option<BigInt>],
    signs: &[&str],
    place: usize,
) -> (Option<BigInt>, Option<BigInt>) {
    let towards = |other: usize, rises: bool| {
        let between = &signs[place.min(other)..place.max(other)];
        let is_one_way = between
            .iter()
            .all(|sign| *sign == "=" || sign.starts_with(if rises == (other > place) { '<' } else { '>' }));
        let strict = between.iter().filter(|sign| ["<", ">"].contains(sign)).count() as i64;
        constants[other]
            .clone()
            .filter(|_| is_one_way && other != place)
            .map(|limit| limit + if rises { -strict } else { strict })
    };
    let others = 0..constants.len();
    (
        others.clone().filter_map(|other| towards(other, false)).max(),
        others.filter_map(|other| towards(other, true)).min(),
    )
}

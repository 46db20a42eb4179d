//! Helpers that are only implied by their inputs, and are made once for the same inputs. Most of a position
//! is the same from one slot to the next, so most of them are shared.

use itertools::Itertools;
use rustc_hash::FxHashMap;
use sat::{Formula, Lit};

pub(super) struct Gates<'a> {
    pub(super) formula: &'a mut Formula,
    either: FxHashMap<Vec<[Lit; 2]>, Lit>,
}

/// A number in unary. Literal j is implied by "at least j", so the first is always true.
#[derive(Clone)]
pub(super) struct Counter(pub(super) Vec<Lit>);

impl Counter {
    pub(super) fn zero(most: usize) -> Self {
        Self((0..=most).map(|level| (level == 0).into()).collect())
    }
}

impl<'a> Gates<'a> {
    pub(super) fn new(formula: &'a mut Formula) -> Self {
        Self { formula, either: FxHashMap::default() }
    }

    /// A literal that is true if both literals of some term are.
    pub(super) fn either(&mut self, what: &str, terms: impl IntoIterator<Item = [Lit; 2]>) -> Lit {
        let terms = terms.into_iter().filter(|term| !term.contains(&Lit::FALSE)).collect_vec();
        match terms[..] {
            [] => Lit::FALSE,
            [[only, Lit::TRUE] | [Lit::TRUE, only]] => only,
            _ if terms.contains(&[Lit::TRUE; 2]) => Lit::TRUE,
            _ => *self.either.entry(terms).or_insert_with_key(|terms| {
                // Solvers first try a variable as true, and a true output only forbids.
                let output = !self.formula.variable(|| format!("not_{what}").as_str().into());
                terms.iter().for_each(|&[first, second]| self.formula.add([!first, !second, output]));
                output
            }),
        }
    }

    /// A literal that is true exactly if both literals of some term are.
    pub(super) fn exactly(&mut self, what: &str, terms: impl IntoIterator<Item = [Lit; 2]>) -> Lit {
        let terms = terms.into_iter().map(|term| self.formula.and(term, || what.into())).collect_vec();
        self.formula.or(terms, || what.into())
    }

    /// A literal that can be true only if one of `lits` is.
    pub(super) fn only_if_one(&mut self, what: &str, lits: impl IntoIterator<Item = Lit>) -> Lit {
        let lits = lits.into_iter().filter(|&lit| lit != Lit::FALSE).collect_vec();
        match lits[..] {
            [] => Lit::FALSE,
            [only] => only,
            _ if lits.contains(&Lit::TRUE) => Lit::TRUE,
            _ => {
                let output = self.formula.variable(|| what.into());
                self.formula.add(lits.into_iter().chain([!output]));
                output
            }
        }
    }

    pub(super) fn plus(&mut self, what: &str, Counter(levels): &Counter, lit: Lit) -> Counter {
        let level = |(&below, &same)| self.either(what, [[same, Lit::TRUE], [below, lit]]);
        Counter([Lit::TRUE].into_iter().chain(levels.iter().tuple_windows().map(level)).collect())
    }
}

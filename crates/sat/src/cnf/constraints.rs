//! Gates and counting constraints. The counting encodings are rustsat's, fed into the flat store.

use itertools::Itertools;
use rustsat::OutOfMemory;
use rustsat::encodings::CollectClauses;
use rustsat::encodings::am1::{Encode, Ladder, Pairwise};
use rustsat::encodings::card::{BoundUpper, Totalizer};
use rustsat::encodings::pb::{self, BinaryAdder, DynamicPolyWatchdog, GeneralizedTotalizer};
use rustsat::instances::{BasicVarManager, ManageVars};
use rustsat::types::{Clause, Lit as ForeignLit, Var};

use crate::{Formula, Lit, Name, name};

/// Up to this many literals, pairwise exclusion takes no more clauses than a ladder.
const PAIRWISE_UP_TO: usize = 7;

/// Up to this many clauses, forbidding each subset that is too large beats a counter.
const DIRECT_CLAUSES: usize = 40;

/// Up to this bound, weights are added in unary, which propagates better; above it, in binary.
const UNARY_WEIGHTS_UP_TO: u64 = 200;
/// rustsat's adder allocates a word for every value up to its bound.
const ADDER_UP_TO: u64 = 1 << 22;

const CLAUSES_PER_CHECK: usize = 1 << 12;

fn foreign(lit: Lit) -> ForeignLit {
    ForeignLit::from_ipasir(lit.dimacs()).expect("a variable")
}

impl Formula {
    /// A literal that is true exactly when all of `inputs` are.
    pub fn and(&mut self, inputs: impl IntoIterator<Item = Lit>, name: impl Fn() -> Name) -> Lit {
        let inputs = inputs.into_iter().collect_vec();
        let output = self.implying(inputs.iter().copied(), name);
        self.add(inputs.iter().map(|&input| !input).chain([output]));
        output
    }

    /// A literal that is true exactly when one of `inputs` is.
    pub fn or(&mut self, inputs: impl IntoIterator<Item = Lit>, name: impl Fn() -> Name) -> Lit {
        let inputs = inputs.into_iter().filter(|&lit| lit != Lit::FALSE).collect_vec();
        match inputs[..] {
            _ if inputs.contains(&Lit::TRUE) => Lit::TRUE,
            [] => Lit::FALSE,
            [only] => only,
            _ => {
                let output = self.variable(name);
                inputs.iter().for_each(|&input| self.add([!input, output]));
                self.add(inputs.into_iter().chain([!output]));
                output
            }
        }
    }

    /// A literal that can be true only if all of `inputs` are: half of [`Formula::and`].
    pub fn implying(&mut self, inputs: impl IntoIterator<Item = Lit>, name: impl Fn() -> Name) -> Lit {
        let inputs = inputs.into_iter().filter(|&lit| lit != Lit::TRUE).collect_vec();
        match inputs[..] {
            [] => Lit::TRUE,
            [only] => only,
            _ if inputs.contains(&Lit::FALSE) => Lit::FALSE,
            _ => {
                let output = self.variable(name);
                for &input in &inputs {
                    self.add([!output, input]);
                }
                output
            }
        }
    }

    /// Like [`Formula::implying`], but never one of the inputs itself: it may be false though
    /// they are all true.
    pub fn implying_fresh<const N: usize>(&mut self, inputs: [Lit; N], name: impl Fn() -> Name) -> Lit {
        if inputs.contains(&Lit::FALSE) {
            return Lit::FALSE;
        }
        let output = self.variable(name);
        inputs.into_iter().for_each(|input| self.add([!output, input]));
        output
    }

    /// Adds numbers in unary, where literal i says "more than i", and forbids a sum above `cap`.
    /// The sum is defined both ways, so that it can be compared with another.
    pub fn capped_sum(&mut self, numbers: &[Vec<Lit>], cap: usize) -> Vec<Lit> {
        let (left, right) = match numbers {
            [] => return Vec::new(),
            [only] => {
                only.iter().skip(cap).for_each(|&excess| self.add([!excess]));
                return only.iter().copied().take(cap).take_while(|&lit| lit != Lit::FALSE).collect();
            }
            _ => (
                self.capped_sum(&numbers[..numbers.len() / 2], cap),
                self.capped_sum(&numbers[numbers.len() / 2..], cap),
            ),
        };
        if left.is_empty() || right.is_empty() {
            return [left, right].concat();
        }
        let sum = (0..cap.min(left.len() + right.len())).map(|_| self.variable(|| "sum".into())).collect_vec();
        let at_least = |number: &[Lit], value: usize| {
            value.checked_sub(1).map_or(Lit::TRUE, |index| number.get(index).copied().unwrap_or(Lit::FALSE))
        };
        for (a, b) in (0..=left.len()).cartesian_product(0..=right.len()).filter(|(a, b)| a + b <= cap + 1) {
            self.add([!at_least(&left, a), !at_least(&right, b), at_least(&sum, a + b)]);
            self.add([at_least(&left, a + 1), at_least(&right, b + 1), !at_least(&sum, a + b + 1)]);
        }
        sum
    }

    /// Makes `left` and `right` equal whenever `condition` holds.
    pub fn equal_if(&mut self, condition: Lit, left: Lit, right: Lit) {
        self.add([!condition, !left, right]);
        self.add([!condition, left, !right]);
    }

    /// Exactly one of `lits` is true.
    pub fn exactly_one(&mut self, lits: &[Lit]) {
        self.add(lits.iter().copied());
        self.at_most(1, lits);
    }

    /// At most `bound` of `lits` are true.
    pub fn at_most(&mut self, bound: usize, lits: &[Lit]) {
        let Some(bound) = bound.checked_sub(lits.iter().filter(|&&lit| lit == Lit::TRUE).count()) else {
            return self.contradict();
        };
        let open = lits.iter().filter(|lit| !lit.is_constant());
        let inputs = open.clone().copied().map(foreign).collect_vec();
        match bound {
            1 if inputs.len() > PAIRWISE_UP_TO => self.import(|sink, fresh| Ladder::from(inputs).encode(sink, fresh)),
            1 => self.import(|sink, fresh| Pairwise::from(inputs).encode(sink, fresh)),
            _ => self.at_most_if(Lit::TRUE, bound, &open.map(|&lit| [lit, Lit::TRUE]).collect_vec()),
        }
    }

    /// If `condition` holds, at most `bound` of `terms` do. A term holds if both its literals do.
    pub fn at_most_if(&mut self, condition: Lit, bound: usize, terms: &[[Lit; 2]]) {
        let open = terms.iter().filter(|term| !term.contains(&Lit::FALSE) && **term != [Lit::TRUE; 2]).collect_vec();
        let Some(bound) = bound.checked_sub(terms.iter().filter(|&&term| term == [Lit::TRUE; 2]).count()) else {
            return self.add([!condition]);
        };
        if open.len() <= bound || condition == Lit::FALSE {
            return;
        }
        let subsets = (0..(bound + 1).min(open.len() - bound - 1)).try_fold(1, |ways, taken| {
            Some(ways * (open.len() - taken) / (taken + 1)).filter(|&ways| ways <= DIRECT_CLAUSES)
        });
        if subsets.is_some() {
            for subset in open.into_iter().combinations(bound + 1) {
                self.add(subset.into_iter().flatten().map(|&lit| !lit).chain([!condition]));
            }
            return;
        }
        let inputs = open.into_iter().map(|&term| foreign(self.and(term, || "term".into()))).collect_vec();
        let mut within = Vec::new();
        self.import(|sink, fresh| {
            let mut counter = Totalizer::from(inputs);
            counter.encode_ub(bound..=bound, sink, fresh)?;
            within = counter.enforce_ub(bound).expect("this bound was just encoded");
            Ok(())
        });
        for unit in within {
            self.add([!condition, Lit::from_dimacs(unit.to_ipasir())]);
        }
    }

    /// About how many clauses [`Formula::weighs_at_most`] adds.
    pub fn weighing_clauses(terms: u64, bound: u64) -> u64 {
        terms.saturating_mul(match bound {
            ..=UNARY_WEIGHTS_UP_TO => bound * bound / 8 + 4,
            _ if bound <= ADDER_UP_TO => 10 * u64::from(bound.ilog2()),
            _ => terms * u64::from(bound.ilog2()) / 4,
        })
    }

    /// The weights of the true literals add up to at most `bound`. Their total must not overflow.
    pub fn weighs_at_most(&mut self, bound: u64, terms: &[(Lit, u64)]) {
        let (light, heavy): (Vec<_>, Vec<_>) =
            terms.iter().filter(|&&(_, weight)| weight > 0).partition(|&&(_, weight)| weight <= bound);
        heavy.into_iter().for_each(|(lit, _): (Lit, u64)| self.add([!lit]));
        let total: u64 = light.iter().map(|&(_, weight)| weight).sum();
        if total > bound {
            assert!(usize::try_from(total).is_ok(), "the weights overflow this machine's word");
            let terms = light.into_iter().map(|(lit, weight)| (foreign(lit), weight as usize));
            if bound <= UNARY_WEIGHTS_UP_TO {
                self.bound_sum(GeneralizedTotalizer::from_iter(terms), bound as usize);
            } else if bound <= ADDER_UP_TO {
                self.bound_sum(BinaryAdder::from_iter(terms), bound as usize);
            } else {
                self.bound_sum(DynamicPolyWatchdog::from_iter(terms), bound as usize);
            }
        }
    }

    fn bound_sum(&mut self, mut sum: impl pb::BoundUpper, bound: usize) {
        self.import(|sink, fresh| {
            sum.encode_ub(bound..=bound, sink, fresh)?;
            let units = sum.enforce_ub(bound).expect("this bound was just encoded");
            sink.extend_clauses(units.into_iter().map(|unit| Clause::from([unit])))
        });
    }

    /// Runs one of rustsat's encoders and takes over its clauses and its fresh variables.
    pub fn import(&mut self, encode: impl FnOnce(&mut Sink, &mut BasicVarManager) -> Result<(), OutOfMemory>) {
        let known = self.variable_count();
        let mut fresh = BasicVarManager::from_next_free(Var::new(known as u32));
        let encoded = encode(&mut Sink(self), &mut fresh);
        assert!(encoded.is_ok() || self.budget.as_ref().is_some_and(|budget| budget.stopped().is_err()));
        self.block(fresh.n_used() as usize - known, |index| name!("counter", known + index + 1));
    }
}

/// A formula, as rustsat's encoders want to see it.
pub struct Sink<'a>(&'a mut Formula);

impl CollectClauses for Sink<'_> {
    fn n_clauses(&self) -> usize {
        self.0.clause_count()
    }

    fn extend_clauses<T: IntoIterator<Item = Clause>>(&mut self, clauses: T) -> Result<(), OutOfMemory> {
        for clause in clauses {
            self.0.add(clause.iter().map(|lit| Lit::from_dimacs(lit.to_ipasir())));
            let is_due = self.0.clause_count().is_multiple_of(CLAUSES_PER_CHECK);
            if is_due && self.0.budget.as_ref().is_some_and(|budget| budget.check().is_err()) {
                // The only error that makes an encoder stop.
                return Err(OutOfMemory::ExternalApi);
            }
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::solver::tests::satisfiable;

    /// Checks `constrain` against `expected` on every assignment of `count` inputs.
    fn check_truth_table(count: usize, constrain: impl Fn(&mut Formula, &[Lit]), expected: impl Fn(usize) -> bool) {
        for bits in 0..1u32 << count {
            let mut formula = Formula::default();
            let inputs = (0..count).map(|_| formula.fresh()).collect_vec();
            constrain(&mut formula, &inputs);
            for (index, &input) in inputs.iter().enumerate() {
                formula.add([if bits >> index & 1 == 1 { input } else { !input }]);
            }
            assert_eq!(satisfiable(&formula), expected(bits.count_ones() as usize), "{count} inputs, {bits:b}");
        }
    }

    #[test]
    fn at_most_counts_variables_and_constants() {
        for (count, bound) in [0, 1, 3, 5, PAIRWISE_UP_TO + 1].into_iter().cartesian_product(0..4) {
            let constrain = |formula: &mut Formula, inputs: &[Lit]| {
                formula.at_most(bound, &[inputs, &[Lit::TRUE, Lit::FALSE]].concat());
            };
            check_truth_table(count, constrain, |set| set < bound);
        }
    }

    #[test]
    fn a_conditional_count_binds_only_under_its_condition() {
        for (count, bound, holds) in itertools::iproduct!([0, 2, 4, 8], 0..5, [false, true]) {
            let constrain = |formula: &mut Formula, inputs: &[Lit]| {
                let (condition, always) = (formula.fresh(), formula.fresh());
                formula.add([if holds { condition } else { !condition }]);
                formula.add([always]);
                let terms = inputs.iter().map(|&input| [input, always]).chain([[Lit::TRUE; 2], [always, Lit::FALSE]]);
                formula.at_most_if(condition, bound, &terms.collect_vec());
            };
            check_truth_table(count, constrain, |set| !holds || set < bound);
        }
    }

    #[test]
    fn a_capped_sum_is_the_count_and_no_more_than_its_cap() {
        for (count, cap, value) in itertools::iproduct!([1, 2, 5], 1..4, 0..3) {
            for wanted in [false, true] {
                let constrain = |formula: &mut Formula, inputs: &[Lit]| {
                    let sum = formula.capped_sum(&inputs.iter().map(|&input| vec![input]).collect_vec(), cap);
                    let more = sum.get(value).copied().unwrap_or(Lit::FALSE);
                    formula.add([if wanted { more } else { !more }]);
                };
                check_truth_table(count, constrain, |set| set <= cap && (set > value) == wanted);
            }
        }
    }

    #[test]
    fn exactly_one_means_one() {
        for count in [0, 1, 4, PAIRWISE_UP_TO + 1] {
            check_truth_table(count, Formula::exactly_one, |set| set == 1);
        }
    }

    #[test]
    fn an_and_gate_is_defined_both_ways() {
        for (count, wanted) in (0..4).cartesian_product([false, true]) {
            let constrain = |formula: &mut Formula, inputs: &[Lit]| {
                let output = formula.and(inputs.iter().copied(), Name::default);
                formula.add([if wanted { output } else { !output }]);
            };
            check_truth_table(count, constrain, |set| (set == count) == wanted);
        }
    }
}

//! Says what a refuted formula's proof is about, where there is no simpler reason for the loss.

use base::Budget;
use itertools::Itertools;
use sat::Formula;

use crate::{AnyCompile, Claim, Cnf, Compiled};

const MOST_NAMED: usize = 8;
/// Naming the variables means building the formula again, which is not worth it past this size.
const MOST_CLAUSES: u64 = 2_000_000;

/// The pieces that the variables of a proof's `core` mention most.
pub fn name_the_core(game: &dyn AnyCompile, cnf: &Cnf, core: &[usize], budget: &Budget) -> Option<Claim> {
    let mut named = Compiled::build(game, cnf.header.recipe.clone(), Formula::new(true), MOST_CLAUSES, budget).ok()?;
    cnf.header.lemmas.iter().try_for_each(|lemma| named.add_lemma(lemma.clone())).ok()?;
    budget.check().ok()?;
    let mut uses = vec![0usize; named.formula.variable_count()];
    let mut wanted = core.iter().peekable();
    for (_, clause) in named.formula.clauses().enumerate().filter(|(index, _)| wanted.next_if_eq(&index).is_some()) {
        clause.iter().for_each(|literal| uses[literal.unsigned_abs() as usize - 1] += 1);
    }
    let used = named.formula.names().iter().zip(uses).filter(|&(_, uses)| uses > 0);
    let ranked = used
        .flat_map(|(name, uses)| name.pieces.iter().map(move |piece| (piece, uses)))
        .into_grouping_map()
        .sum()
        .into_iter()
        .sorted_by(|a, b| b.1.cmp(&a.1).then(a.0.cmp(b.0)))
        .map(|(piece, _)| piece.clone())
        .collect_vec();
    let about = if ranked.len() > MOST_NAMED { "above all" } else { "only" };
    let pieces = ranked.into_iter().take(MOST_NAMED).collect_vec();
    let words = format!("every line of play fails, and the proof of that is {about} about {}", pieces.join(" "));
    (!pieces.is_empty()).then(|| Claim::new(words, pieces))
}

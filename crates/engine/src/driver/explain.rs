//! Puts a loss into words that a player can follow.

use base::Budget;
use base::input::Error;
use itertools::Itertools;
use sat::Formula;

use super::solve::Driver;
use crate::cards::BestLine;
use crate::{AnyCompile, Claim, Cnf, Compiled, Refutation, ReplayError, Searched, Solved};

const MOST_NAMED: usize = 8;
/// Naming the variables means building the formula again, which is not worth it past this size.
const MOST_CLAUSES: u64 = 2_000_000;

impl Driver<'_> {
    /// Says what a loss is about: by the game's own claim and its best line, or else by the proof of its formula.
    pub(super) fn explain(&mut self, lost: &mut Solved) -> Result<(), Error> {
        let (game, polish) = (self.game, self.options.polish);
        let proved = match &self.record.refutation {
            Some(Refutation::Formula { cnf, proof: Some(proof) }) => Some((cnf, proof.core())),
            _ => None,
        };
        self.stats.core_clauses = proved.as_ref().map(|(_, core)| core.len());
        let is_searched = lost.grounds.as_ref().is_some_and(|grounds| grounds.get::<Searched>().is_some());
        let has_a_reason = lost.grounds.is_some() && !is_searched;
        let claim = if polish { game.claim(self.budget) } else { None };
        let is_plain = has_a_reason || claim.as_ref().is_some_and(|claim| claim.is_plain);
        let best = if polish && !is_plain && !self.options.best { game.best_line(self.budget) } else { None };
        let claim = match (claim, &best) {
            (None, Some(_)) => {
                Some(Claim::new("no line of play wins, and no short reason was found".into(), Vec::new()))
            }
            (None, None) => proved.and_then(|(cnf, core)| name_the_core(game, cnf, &core, self.budget)),
            (claim, _) => claim,
        };
        let Some(Claim { words, pieces, .. }) = claim else { return Ok(()) };
        let reason = lost.explanation.take().filter(|_| has_a_reason);
        let lines = [Some(words), reason, best.as_ref().map(BestLine::words)];
        (lost.explanation, lost.core) = (Some(lines.into_iter().flatten().join("\n")), pieces);
        if let Some(BestLine { moves, pieces, .. }) = best {
            if !matches!(game.replay(&moves), Err(ReplayError::NotWon { .. })) {
                return Err(Error::bug("the best line", "is illegal, or wins a game that was shown to be lost"));
            }
            lost.core.extend(pieces);
            lost.best_line = moves;
        }
        Ok(())
    }
}

/// The pieces that the variables of a proof's `core` mention most.
fn name_the_core(game: &dyn AnyCompile, cnf: &Cnf, core: &[usize], budget: &Budget) -> Option<Claim> {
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
    let about = if ranked.len() > MOST_NAMED { "lies mostly with" } else { "lies with" };
    let pieces = ranked.into_iter().take(MOST_NAMED).collect_vec();
    let words = format!("no line of play wins; the trouble {about} {}", pieces.join(" "));
    (!pieces.is_empty()).then(|| Claim::new(words, pieces))
}

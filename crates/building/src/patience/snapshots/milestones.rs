//! The `milestones` encoding: `snapshots` for only a few events, so that it grows linearly with the cards. More are
//! added while its models fail to play out. `encodings/patience-milestones.md` has the argument.

use std::borrow::Cow;
use std::rc::Rc;

use base::{Budget, Stop};
use engine::{Decoded, Encoding, EncodingId, Guarantee, Lemma};
use itertools::Itertools;
use sat::{Formula, Lit, Model, name};

use super::snapshot::Snapshot;
use super::{Frame, Snapshots, is_waiting};
use crate::patience::moves::Move;
use crate::patience::pieces::{Origin, Pieces};
use crate::patience::rules::Patience;
use crate::patience::search::{Plan, follow_plan};
use crate::patience::values::{Refill, Spaces};

pub(crate) const MILESTONES: EncodingId = EncodingId { name: "milestones", version: 1 };

const MOST_AT_FIRST: usize = 4;
const MOST_ADDED_AT_ONCE: usize = 3;
/// The clauses that order the milestones grow with the square of their number.
const MOST_MILESTONES: usize = 64;
/// A plan gets one position for each card, and so many more.
const SPARE_POSITIONS: usize = 1000;

pub(crate) struct Milestones<'a> {
    all: Snapshots<'a>,
    frame: Frame,
    /// The milestones that need no lemma.
    first: Vec<usize>,
    chosen: Vec<Snapshot>,
}

/// For each suit, the lowest of the pieces that are `waiting`. Its foundation cannot go on without that.
fn awaited(pieces: &Pieces, waiting: impl Fn(usize) -> bool) -> impl Iterator<Item = usize> {
    let deck = &pieces.game.deck;
    deck.suits().iter().filter_map(move |&suit| {
        (1..=deck.ranks()).flat_map(|height| pieces.at(height, suit)).copied().find(|&piece| waiting(piece))
    })
}

impl<'a> Milestones<'a> {
    pub(crate) fn new(game: Cow<'a, Patience>) -> Self {
        let is_detailed = game.needs_detailed_snapshots();
        let mut all = Snapshots::new(Pieces::of(game), is_detailed);
        let pieces = Rc::clone(&all.pieces);
        let first = all.order.earliest(awaited(&pieces, |piece| is_waiting(&pieces.all[piece])).take(MOST_AT_FIRST));
        Self { all, frame: Frame::default(), first, chosen: Vec::new() }
    }

    fn is_chosen(&self, piece: usize) -> bool {
        self.chosen.iter().any(|snapshot| snapshot.leaving == piece)
    }

    fn choose(&mut self, milestone: usize, formula: &mut Formula) {
        let new = self.all.possible_snapshot(formula, milestone, &self.frame).snapshot;
        self.places_suffice(formula, &new);
        let left = &new.left_earlier;
        for event in 0..left.len() {
            for &later in self.all.order.fixed().successors(event).iter().filter(|&&later| later < left.len()) {
                formula.add([!left[later], left[event]]);
            }
        }
        for (first, second) in self.chosen.iter().flat_map(|old| [(old, &new), (&new, old)]) {
            let is_in_order = second.left_earlier[first.leaving];
            for (&before_first, &before_second) in first.left_earlier.iter().zip(&second.left_earlier) {
                formula.add([!is_in_order, !before_first, before_second]);
            }
        }
        self.chosen.push(new);
    }

    /// Columns and cells together have room for the cards that take them up. That follows from the snapshot's own
    /// counts, but only by a pigeonhole argument, which solvers cannot make for a hundred columns.
    fn places_suffice(&self, formula: &mut Formula, snapshot: &Snapshot) {
        let pieces = &self.all.pieces;
        let takes_a_place = |piece: usize| {
            let is_lowest = matches!(pieces.all[piece].origin, Origin::Column { place: 0, .. });
            let stays = if is_lowest { !snapshot.has_left(piece) } else { Lit::FALSE };
            let name = || name!("takes_a_place", pieces.name(piece), pieces.name(snapshot.leaving));
            formula.or([stays, snapshot.base[piece], snapshot.cell[piece]], name)
        };
        let taken = pieces.numbers().map(takes_a_place).collect_vec();
        formula.at_most(pieces.columns.len().saturating_add(pieces.game.rules.cells), &taken);
    }

    /// A piece's stage is the number of milestones that leave before it.
    fn plan(&self, model: &Model) -> Plan {
        let pieces = &self.all.pieces;
        let is_past = |piece: usize, snapshot: &Snapshot| !model.value(snapshot.has_left(piece));
        let stage = |piece| self.chosen.iter().filter(|snapshot| is_past(piece, snapshot)).count();
        Plan::new(
            pieces,
            pieces.numbers().map(stage).collect(),
            self.chosen.iter().map(|known| known.leaving).collect(),
        )
    }

    /// The pieces whose snapshots may show why a plan has got no further than leaving these `waiting`.
    fn obstacles(&self, plan: &Plan, waiting: &[usize]) -> Vec<usize> {
        let (pieces, stage) = (&self.all.pieces, plan.stage(waiting));
        let mut is_still_there = vec![false; pieces.all.len()];
        waiting.iter().for_each(|&piece| is_still_there[piece] = true);
        let is_due = |&piece: &usize| {
            plan.allows(piece, stage) && pieces.all[piece].cover.is_none_or(|cover| !is_still_there[cover])
        };
        let awaited = awaited(pieces, |piece| is_still_there[piece]).filter(|_| stage.is_none());
        let obstacles = awaited.chain(waiting.iter().copied().filter(is_due)).filter(|&piece| !self.is_chosen(piece));
        obstacles.unique().take(MOST_ADDED_AT_ONCE.min(MOST_MILESTONES - self.chosen.len())).collect()
    }
}

/// Klondike's moves are some of a building game's, so it can use this too.
impl<M: TryFrom<Move>> Encoding<M> for Milestones<'_> {
    fn guarantee(&self) -> Guarantee {
        Guarantee::LossesOnly
    }

    fn note(&self) -> Option<String> {
        Some("a model is a plan, which a search may or may not play out; `solve` adds milestones until one does".into())
    }

    fn estimated_clauses(&self) -> u64 {
        let (pieces, game) = (&self.all.pieces, &self.all.pieces.game);
        let [cards, columns, alike, stock, cells] = [
            pieces.all.len(),
            pieces.columns.len(),
            game.deck.len() / game.deck.ranks() as usize,
            pieces.stock_for_columns().len(),
            game.rules.cells.min(pieces.all.len()),
        ]
        .map(|count| count as u64);
        let has_few_bases =
            matches!(game.rules.spaces, Spaces::Kings | Spaces::None) && game.rules.refill == Refill::None;
        let bases = stock + if has_few_bases && cells == 0 { alike } else { cards };
        let for_a_card = 16 + 3 * alike + 5 * cells + if self.all.is_detailed { 8 * (1 + alike + stock) } else { 0 };
        let for_a_snapshot = cards * for_a_card + 3 * (bases + columns) * (bases.min(columns) + cells + 4);
        for_a_snapshot.saturating_mul(self.first.len() as u64).saturating_add(4 * cards * stock)
    }

    fn build(&mut self, formula: &mut Formula, budget: &Budget) -> Result<(), Stop> {
        self.frame = self.all.frame(formula);
        self.first
            .clone()
            .into_iter()
            .try_for_each(|milestone| budget.check().map(|()| self.choose(milestone, formula)))
    }

    fn decode(&mut self, model: &Model, budget: &Budget) -> Result<Decoded<M>, Stop> {
        let (plan, pieces) = (self.plan(model), Rc::clone(&self.all.pieces));
        let played = follow_plan(&pieces.game, &plan, pieces.all.len() + SPARE_POSITIONS, budget);
        budget.stopped()?;
        Ok(match played {
            Ok(moves) => {
                let moves: Result<_, _> = moves.into_iter().map(M::try_from).collect();
                moves.map_or(Decoded::Refine(Vec::new()), Decoded::Moves)
            }
            Err(waiting) => {
                Decoded::Refine(self.obstacles(&plan, &waiting).into_iter().map(|piece| Lemma(vec![piece])).collect())
            }
        })
    }

    /// A lemma is the number of a piece whose leaving becomes a milestone. Every win has a snapshot there.
    fn add_lemma(&mut self, lemma: &Lemma, formula: &mut Formula) -> Result<(), String> {
        match lemma.0[..] {
            _ if self.chosen.len() == MOST_MILESTONES => {
                Err(format!("there are more than {MOST_MILESTONES} milestones"))
            }
            [piece] if self.all.pieces.all.get(piece).is_some_and(is_waiting) && !self.is_chosen(piece) => {
                self.choose(piece, formula);
                Ok(())
            }
            _ => Err("it is not a card that has yet to leave, or it is a milestone already".into()),
        }
    }
}

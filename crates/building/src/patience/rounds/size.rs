//! How many rounds suit a game, and how many clauses they take.

use crate::patience::gathering::clauses_to_gather;
use crate::patience::pieces::Pieces;
use crate::patience::rules::Patience;
use crate::patience::seats::clauses_to_raise;
use crate::patience::values::{Build, DealTo, DealWhen, Direction, Goal, Lift, Refill, Spaces};

pub(super) const ONE_DECK: usize = 52;

impl Patience {
    /// A horizon in which most wins fit. A longer one has more of them, and takes a solver longer.
    pub(in crate::patience) fn usual_rounds(&self) -> usize {
        let (rules, columns, stock) = (&self.rules, self.layout.columns.len(), self.layout.stock.len());
        let has_room = rules.lift != Lift::One || rules.cells >= 4 && columns >= 8;
        // Where cards have few places to go, a longer horizon costs little.
        let is_narrow = rules.spaces != Spaces::Any && (rules.lift == Lift::One || rules.build == Build::Suit);
        let for_one_deck = match (is_narrow, has_room) {
            (true, _) => 16,
            (_, true) => 8,
            _ => 12,
        };
        let for_the_stock = match rules.deal_to {
            DealTo::Columns => 2 * stock.div_ceil(columns) + 4,
            DealTo::Reserve => 2 * stock.div_ceil(rules.reserve_piles) + 4,
            DealTo::Waste if rules.redeals == Some(0) => stock / 3,
            DealTo::Waste => 0,
        };
        (for_one_deck * (100 * self.deck.len().max(ONE_DECK) / ONE_DECK).isqrt() / 10).max(for_the_stock)
    }
}

pub(super) fn estimated_clauses(pieces: &Pieces, rounds: usize) -> u64 {
    let (rules, deck) = (&pieces.game.rules, &pieces.game.deck);
    let [cards, columns, floors, dealt, drawn, deals, ranks, copies] = [
        pieces.all.len(),
        pieces.columns.len(),
        pieces.named_floors(),
        pieces.stock_for_columns().len(),
        pieces.drawn_talon().cards,
        pieces.deals(),
        deck.ranks() as usize,
        deck.copies(),
    ]
    .map(|count| count as f64);
    let hosts = match rules.build {
        Build::None if rules.goal == Goal::Cards => 0.0,
        Build::None | Build::Suit | Build::Waste => copies,
        Build::Alternate | Build::Colour => deck.suits().len().div_ceil(2) as f64 * copies,
        Build::Any | Build::OtherSuit => deck.suits().len() as f64 * copies,
    };
    let hosts = if rules.direction == Direction::Down { hosts } else { 2.0 * hosts };
    // After a gathering, any card can lie on any other.
    let dealt = if rules.gather > 0 { 2.0 * cards } else { dealt };
    let spots = hosts + floors + 4.0;
    let counted = (columns + rules.cells as f64).min(2.0 * cards);
    let lifting = match rules.lift {
        Lift::One => 0.0,
        _ if rules.lift == Lift::Any || !rules.builds_down() => cards * (hosts + 1.0 + dealt / 2.0),
        _ if dealt > 0.0 || rules.lift == Lift::SuitSequence => copies * (hosts + 2.0) * (1.0 + ranks / 6.0),
        _ => ranks / 3.0,
    };
    let slot = spots * (3.0 + (spots / 2.0).min(4.0))
        + hosts * (hosts + 5.0)
        + 4.0 * (counted + copies)
        + lifting
        + dealt / 2.0
        + clauses_to_raise(&pieces.game) as f64
            * if rules.lift == Lift::RestrictedSequence { hosts + 1.0 } else { 1.0 }
        + if rules.build == Build::Waste { drawn } else { 0.0 };
    let talon = pieces.drawn_talon();
    let taking = if talon.is_free() { 0.0 } else { drawn * (4.0 + talon.draw.min(talon.cards) as f64) };
    let refilled = if rules.refill == Refill::None { 0.0 } else { cards * floors + 4.0 * cards };
    let sweep = cards * slot + drawn * taking + refilled * if floors > 0.0 { cards } else { 1.0 };
    let being_stuck = if rules.deal_when == DealWhen::Stuck { 2.0 } else { 1.0 };
    let deal = being_stuck * cards * (floors * (hosts + dealt / 2.0 + 12.0) + 2.0 * dealt);
    let gathering = if rules.gather > 0 { clauses_to_gather(cards as u64, columns as u64) as f64 } else { 0.0 };
    ((3.0 * rounds as f64 + 1.0) * sweep + deals * deal + rounds as f64 * gathering) as u64
}

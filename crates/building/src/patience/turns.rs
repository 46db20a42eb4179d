//! Which methods are tried for a building game, and in what order. Search and formulas fail on different
//! deals, so they take turns, and each turn is longer than the last.

use itertools::Itertools;

use super::rules::Patience;
use super::values::{DealTo, Goal, Lift, Spaces};

#[derive(Clone, Copy)]
pub(super) enum Turn {
    /// The quick search, for so many positions.
    Quick(usize),
    /// The fresh searches from one number up to another, each of so many positions.
    Restarts(u64, u64, usize),
    /// The long search goes on up to so many positions.
    Search(usize),
    /// The same for the easier game with blanks.
    Blanks(usize),
    /// A search of the same game in one suit, for so many positions.
    OneSuit(usize),
    /// The formula for losses, by the number of its try.
    Snapshots(usize),
    /// The formula for large layouts, for so many rounds of refinement, each of so many conflicts.
    Milestones(usize, i32),
    /// The formula for wins, at so many quarters of its usual horizon, for so many conflicts.
    Rounds(usize, i32),
    /// The same at its usual horizon, in a game where that is quick.
    EarlyRounds(i32),
}

const BLANKS_WITH_A_STOCK: usize = 500_000;
const ONE_DECK_CARDS: usize = 70;
const ONE_DECK: &[Turn] = &[
    Turn::Quick(300),
    Turn::Restarts(0, 1, 15_000),
    Turn::Restarts(1, 3, 6000),
    Turn::Blanks(40_000),
    Turn::Search(60_000),
    Turn::Restarts(3, 11, 8000),
    Turn::Blanks(150_000),
    Turn::Snapshots(0),
    Turn::EarlyRounds(5000),
    Turn::Restarts(11, 23, 20_000),
    Turn::Blanks(600_000),
    Turn::Search(500_000),
    Turn::OneSuit(1_000_000),
    Turn::Restarts(23, 45, 30_000),
    Turn::EarlyRounds(20_000),
    Turn::Search(1_200_000),
    Turn::Blanks(4_000_000),
    Turn::Search(4_000_000),
    Turn::Snapshots(1),
    Turn::Search(usize::MAX),
    Turn::Blanks(usize::MAX),
    Turn::Restarts(45, 65, 50_000),
    Turn::Rounds(4, 50_000),
    Turn::Restarts(65, 125, 100_000),
    Turn::Snapshots(2),
    Turn::Restarts(125, 160, 500_000),
    Turn::Restarts(160, 200, 500_000),
];
/// Here the formula takes seconds to build.
const MORE_DECKS: &[Turn] = &[
    Turn::Restarts(0, 2, 60_000),
    Turn::Search(400_000),
    Turn::Milestones(1, 3000),
    Turn::Restarts(2, 6, 150_000),
    Turn::Milestones(6, 20_000),
    Turn::OneSuit(1_000_000),
    Turn::Search(1_500_000),
    Turn::Restarts(6, 14, 300_000),
    Turn::Search(usize::MAX),
    Turn::Snapshots(1),
    Turn::Rounds(4, 50_000),
    Turn::Restarts(14, 22, 500_000),
    Turn::Snapshots(2),
    Turn::Restarts(22, 32, 3_000_000),
    Turn::Restarts(32, 42, 3_000_000),
];
/// With more cards than this, the formulas that grow with their cube are soon out of reach.
pub(crate) const LARGE_DECK: usize = 128;
/// A column of filler is more than so many times as tall as most.
const FILLER_HEIGHT: usize = 4;
/// It comes first if there is filler, or if no search is allowed.
const LONG_MILESTONES: Turn = Turn::Milestones(10, 200_000);
/// With no search. A horizon that is too short is usually refuted soon.
const FORMULAS: &[Turn] = &[
    Turn::Snapshots(0),
    Turn::Rounds(4, 30_000),
    Turn::Snapshots(1),
    Turn::Rounds(6, 60_000),
    Turn::Rounds(4, 200_000),
    Turn::Rounds(10, 200_000),
    Turn::Snapshots(2),
    Turn::Rounds(6, 1_000_000),
    Turn::Rounds(16, 1_000_000),
];
/// With several decks these come first, since a solver seldom finishes the usual horizon.
const SHORT_FORMULAS: &[Turn] = &[Turn::Rounds(1, 15_000), Turn::Rounds(2, 40_000)];

impl Patience {
    pub(super) fn turns_with_search(&self) -> Vec<Turn> {
        let turns = if self.deck.len() <= ONE_DECK_CARDS { ONE_DECK } else { MORE_DECKS };
        let for_filler = (self.has_quick_milestones() && self.has_filler()).then_some(LONG_MILESTONES);
        let is_worth_it = |turn: &Turn| match *turn {
            // Where suits are built in the columns by moving sequences, the formula seldom refutes anything.
            Turn::Snapshots(_) => self.rules.goal == Goal::Cards || self.rules.lift == Lift::Any,
            // With a stock, the formula and the deadlocks find the easy losses sooner.
            Turn::Blanks(positions) => self.layout.stock.is_empty() || positions >= BLANKS_WITH_A_STOCK,
            Turn::Milestones(..) => self.has_quick_milestones() && for_filler.is_none(),
            Turn::EarlyRounds(_) => self.has_quick_rounds(),
            _ => true,
        };
        let turns = for_filler.into_iter().chain(turns.iter().copied().filter(is_worth_it));
        turns.filter(|turn| self.offers(turn)).collect()
    }

    pub(super) fn formula_turns(&self) -> Vec<Turn> {
        let milestones = self.has_quick_milestones().then_some(LONG_MILESTONES);
        let short = if self.deck.len() <= ONE_DECK_CARDS { &[] } else { SHORT_FORMULAS };
        milestones.into_iter().chain(short.iter().chain(FORMULAS).copied()).filter(|turn| self.offers(turn)).collect()
    }

    fn offers(&self, turn: &Turn) -> bool {
        !matches!(turn, Turn::Snapshots(_) | Turn::Milestones(..)) || self.beyond_snapshots().is_none()
    }

    /// A stock for the columns makes each snapshot large and weak.
    fn has_quick_milestones(&self) -> bool {
        self.deck.len() > LARGE_DECK && (self.has_filler() || !self.awaits_a_deal(&self.layout))
    }

    fn has_filler(&self) -> bool {
        let heights = self.layout.columns.iter().map(|column| column.cards.len().max(1)).sorted().collect_vec();
        heights[heights.len() - 1] > FILLER_HEIGHT * heights[(heights.len() - 1) / 2]
    }

    /// Solvers are slow to plan the use of empty columns, and of a stock that is drawn.
    fn has_quick_rounds(&self) -> bool {
        let is_drawn = self.rules.deal_to == DealTo::Waste && !self.layout.stock.is_empty();
        (self.rules.spaces != Spaces::Any || self.rules.lift == Lift::Any) && !is_drawn && self.rules.gather == 0
    }
}

//! Short wins and short searches, for building games and for the games that can be played as one.

use std::rc::Rc;

use base::Budget;
use engine::cards::{Card, Column, Deck};
use engine::{Game, Notation, Played, Player, shorten_by_rules, work_for};

use super::moves::Move;
use super::rules::{Patience, Position};
use super::search::{Search, Searched, Setup, shorten};
use super::values::{Build, DealTo, Lift, Rules, Spaces};

/// How many positions the first effort at a shorter win scores.
const FIRST_POSITIONS: usize = 60_000;
/// A wider beam would need too much memory. Later efforts vary the weights.
const WIDEST_EFFORT: u32 = 5;
/// With this many cards left, `steps` can often prove a win shortest, so it must get its turn.
const FEW_CARDS: usize = 36;
const FEW_CARDS_EFFORT: u32 = 2;

/// What a Klondike layout needs to be played as a building game.
pub(crate) struct KlondikeParts {
    pub(crate) deck: Deck,
    pub(crate) columns: Vec<Column>,
    pub(crate) stock: Vec<Card>,
    pub(crate) waste: Vec<Card>,
    /// For each suit, the highest rank that is up.
    pub(crate) foundations: Vec<u32>,
    pub(crate) draw: usize,
    pub(crate) redeals: Option<usize>,
    pub(crate) worry_back: bool,
    pub(crate) is_in_sequence: bool,
}

impl Patience {
    pub(crate) fn klondike(parts: KlondikeParts) -> Self {
        let KlondikeParts { deck, columns, stock, waste, foundations, draw, redeals, worry_back, is_in_sequence } =
            parts;
        let rules = Rules {
            build: Build::Alternate,
            lift: if is_in_sequence { Lift::Sequence } else { Lift::Any },
            spaces: Spaces::Kings,
            deal_to: DealTo::Waste,
            draw,
            redeals,
            worry_back,
            ..Rules::default()
        };
        let up = foundations
            .iter()
            .flat_map(|&height| (1..=deck.ranks()).map(move |rank| usize::from(rank <= height)))
            .collect();
        Self { deck, rules, layout: Position { columns, stock, waste, up, ..Position::default() }, preset: None }
    }

    pub(super) fn shorter_win(&self, win: &[Move], effort: u32, budget: &Budget) -> Option<Vec<Move>> {
        if Setup::new(self).is_none() {
            return shorten_by_rules(self, self.deck.len(), win, effort, budget);
        }
        let last_effort = match budget.remaining() {
            _ if self.deck.len() - self.layout.up.iter().sum::<usize>() <= FEW_CARDS => FEW_CARDS_EFFORT,
            None => WIDEST_EFFORT,
            Some(_) => u32::MAX,
        };
        (effort <= last_effort).then_some(())?;
        // A small deck has few positions that are worth scoring.
        let first = FIRST_POSITIONS.min(20 * self.deck.len().pow(2));
        shorten(
            self,
            win,
            work_for(first, effort.min(WIDEST_EFFORT)),
            effort.saturating_sub(WIDEST_EFFORT).into(),
            budget,
        )
    }

    /// [`Compile::shorten`](engine::Compile::shorten) for a `game` that has the same moves as this one.
    pub(crate) fn shorten_for<G: Notation>(
        &self,
        game: &G,
        win: &[G::Move],
        effort: u32,
        budget: &Budget,
    ) -> Option<Vec<G::Move>> {
        let own = win.iter().map(|chosen| self.parse_move(&chosen.to_string()).ok()).collect::<Option<Vec<_>>>()?;
        self.shorter_win(&own, effort, budget)?.iter().map(|chosen| game.parse_move(&chosen.to_string()).ok()).collect()
    }

    pub(crate) fn sprint(&self, positions: usize, seed: u64, budget: &Budget) -> Played {
        let Some(setup) = Setup::new(self) else {
            return Played::by_rules(self, self.pieces(), &self.start(), positions, seed, budget);
        };
        let mut search = Search::sprint(Rc::new(setup), None, seed);
        let is_won = matches!(search.run(positions, budget), Searched::Won(_));
        Played { is_won, progress: -(search.nearest() as i64) }
    }
}

impl Player for Patience {
    fn pieces(&self) -> usize {
        self.deck.len()
    }

    fn in_sight(&self, at: &Position) -> Vec<Card> {
        let in_columns = at.columns.iter().flat_map(|column| &column.cards[column.face_down..]);
        let in_reserve = at.reserve.iter().rev().take(if self.rules.stacked_reserve { 1 } else { usize::MAX });
        in_columns.chain(in_reserve).chain(&at.cells).chain(at.waste.last()).copied().collect()
    }

    fn play_on(&self, at: &Position, positions: usize, seed: u64, budget: &Budget) -> Played {
        self.at(at).sprint(positions, seed, budget)
    }
}

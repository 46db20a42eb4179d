//! Klondike with its sets of cards as bits, for decks of up to two suits a colour and 15 ranks. It plays by
//! the counting rule of [`Layout`]. `encodings/klondike-search.md` describes it.

mod bits;
mod claim;
mod game;
mod guess;
mod move_order;
mod plans;
mod prospects;
mod relaxation;
mod rollouts;
mod search;

use std::iter::successors;

use base::{Budget, Random};
use engine::cards::Card;
use engine::{Furthest, Played, Ranking, SearchEnd};

use super::counts::{Action, Status};
use super::layout::{Layout, Origin};
use super::rules::Klondike;
use bits::{Cards, MOST_RANKS, place_of};
use game::{BitGame, Dealt, State, Step};
use guess::{Guesser, play_blind};
use relaxation::relax;
use search::{Meet, Search};

const POSITIONS_PER_CHECK: usize = 4096;
/// Their table stays under a gigabyte.
const POSITIONS_FOR_THE_BEST: usize = 50_000_000;
/// How much chance sways a blind player.
const CARELESSNESS: u64 = 30;

pub(super) struct Bitboard {
    dealt: Dealt,
    table: BitGame,
    /// The bit of each card of the deck.
    bits: Vec<usize>,
}

impl Bitboard {
    /// `None` if the deck does not fit.
    pub(super) fn new(game: &Klondike, layout: &Layout) -> Option<Self> {
        let is_red = |suit: u32| Card::new(1, suit).is_red();
        let earlier = |suit: u32| {
            game.deck.suits().iter().filter(|&&other| other < suit && is_red(other) == is_red(suit)).count()
        };
        let fits = (2..=MOST_RANKS).contains(&layout.ranks) && layout.suits() <= 4;
        if !fits || game.deck.suits().iter().any(|&suit| earlier(suit) >= 2) {
            return None;
        }
        let bits: Vec<_> =
            game.deck.cards().map(|card| place_of(card.rank as usize - 1, card.is_red(), earlier(card.suit))).collect();
        let set = |is_in: &dyn Fn(usize) -> bool| {
            layout.cards().filter(|&card| is_in(card)).map(|card| 1 << bits[card]).sum()
        };
        let column =
            |&bottom: &Option<usize>| successors(bottom, |&card| layout.cover(card)).map(|card| bits[card]).collect();
        let dealt = Dealt {
            all: set(&|_| true),
            kings: set(&|card| layout.rank(card) == layout.ranks),
            columns: layout.bottoms.iter().map(column).collect(),
            placed: set(&|card| layout.origins[card] == Origin::Placed),
            talon: layout.talon.iter().map(|&card| bits[card]).collect(),
            waste: layout.waste,
            draw: layout.draw.min(Cards::BITS as usize),
            redeals: layout.redeals,
            worry_back: game.rules.worry_back,
        };
        Some(Self { table: BitGame::new(&dealt), dealt, bits })
    }

    fn action(&self, step: Step) -> Action {
        let card = self.bits.iter().position(|&bit| bit == usize::from(step.card)).expect("it is a card of the deck");
        Action { card, to: if step.is_raise { Status::Up } else { Status::Placed } }
    }

    fn actions(&self, steps: Vec<Step>) -> Vec<Action> {
        steps.into_iter().map(|step| self.action(step)).collect()
    }

    fn is_hopeless(&self) -> bool {
        relax(&self.table, &self.table.start).up != self.table.all
    }

    /// Makes so many short searches for a win. Finding nothing means nothing.
    pub(super) fn guess(&self, searches: usize, positions: usize) -> Option<Vec<Action>> {
        let mut guesser = Guesser::default();
        let is_won = !self.is_hopeless() && guesser.wins(&self.table, &self.table.start, searches, positions);
        is_won.then(|| self.actions(guesser.steps()))
    }

    /// The complete search, for about so many positions.
    pub(super) fn search(&self, positions: usize, budget: &Budget) -> SearchEnd<Action> {
        if self.is_hopeless() {
            return SearchEnd::Exhausted;
        }
        self.explore(positions, budget, |_: &State, _: &dyn Fn() -> Vec<Step>| true).map(|steps| self.actions(steps))
    }

    fn explore(&self, positions: usize, budget: &Budget, mut meet: impl Meet) -> SearchEnd<Step> {
        let Some(mut search) = Search::new(&self.table) else { return SearchEnd::CutShort };
        let turns = (0..positions.div_ceil(POSITIONS_PER_CHECK)).take_while(|_| budget.check().is_ok());
        let mut ends = turns.map(|_| search.run(POSITIONS_PER_CHECK.min(positions), &mut meet));
        ends.find(|end| *end != SearchEnd::CutShort).unwrap_or(SearchEnd::CutShort)
    }

    /// The actions that get the most cards up, and whether they win. A position is left as soon as even the
    /// relaxation gets no more up from there than the best line so far.
    pub(super) fn furthest(&self, budget: &Budget) -> Option<(Furthest<Action>, bool)> {
        let table = Some(&self.table).filter(|table| table.has_exact_keys)?;
        let (mut most, mut best) = (table.up(&table.start).count_ones(), Vec::new());
        let end = self.explore(POSITIONS_FOR_THE_BEST, budget, |state: &State, way: &dyn Fn() -> Vec<Step>| {
            if table.up(state).count_ones() > most {
                (most, best) = (table.up(state).count_ones(), way());
            }
            state.waiting == 0 || relax(table, state).up.count_ones() > most
        });
        let (is_proved, win) = (end != SearchEnd::CutShort, end.won());
        let is_won = win.is_some();
        Some((Furthest { moves: self.actions(win.unwrap_or(best)), is_proved }, is_won))
    }

    /// How each of so many games ends, if no step is undone.
    pub(super) fn blind_games(&self, games: usize) -> Vec<Played> {
        let mut random = Random::new(0);
        (0..games).map(|_| play_blind(&self.table, CARELESSNESS, &mut random)).collect()
    }

    /// The first action of each of the best plans. A plan without one only looks at the stock.
    pub(super) fn rank(&self, unseen: &[usize], budget: &Budget) -> Ranking<Option<Action>> {
        let unseen = unseen.iter().map(|&card| 1 << self.bits[card]).sum();
        let (rated, samples) = rollouts::rate_plans(&self.dealt, unseen, || budget.check().is_ok());
        let first = |rated: rollouts::Rated| (rated.plan.steps.first().map(|&step| self.action(step)), rated.wins());
        Ranking { moves: rated.into_iter().map(first).collect(), samples, is_every_order: false }
    }
}

//! Which few cards a lost deal is lost by.

use base::{Budget, set_of};
use engine::cards::{Card, Need, Task, claim_of};
use engine::{Claim, SearchEnd, Undone};
use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::Bitboard;
use super::bits::Cards;
use super::game::{State, Step};
use super::relaxation::relax;
use crate::klondike::rules::{Klondike, fits};

const POSITIONS_FOR_A_CLAIM: usize = 500_000;

impl Bitboard {
    pub(in crate::klondike) fn claim(&self, game: &Klondike, budget: &Budget) -> Option<Claim> {
        let mut waiting = FxHashSet::default();
        if self.is_hopeless() {
            waiting.insert(self.table.all & !relax(&self.table, &self.table.start).gone);
        } else {
            waiting.insert(self.table.start.waiting);
            let end = self.explore(POSITIONS_FOR_A_CLAIM, budget, |state: &State, _: &dyn Fn() -> Vec<Step>| {
                waiting.insert(state.waiting);
                true
            });
            if end != SearchEnd::Exhausted {
                return None;
            }
        }
        let tasks = self.tasks(game);
        let bits = tasks.iter().map(|task| self.bit(game, task.card)).collect_vec();
        let mut undone = Undone::default();
        waiting.iter().for_each(|cards| undone.add(set_of(bits.iter().positions(|bit| cards & bit != 0))));
        claim_of(&tasks, &undone)
    }

    fn bit(&self, game: &Klondike, card: Card) -> Cards {
        1 << self.bits[game.deck.known(card)]
    }

    /// Each waiting card must leave where it was dealt, but for a king at the bottom of a column.
    fn tasks(&self, game: &Klondike) -> Vec<Task> {
        let is_king = |card: Card| card.rank == game.deck.ranks();
        let needs = |card: Card| {
            let lower = game.foundations[game.foundation_of(card)] + 1..card.rank;
            let hosts = Need::host(game.deck.cards().filter(|&host| fits(card, host)));
            let foundation = Need::Foundation(lower.map(|rank| Card::new(rank, card.suit)).collect());
            vec![if is_king(card) { Need::EmptyColumn } else { hosts }, foundation]
        };
        let mut tasks = Vec::new();
        for (number, column) in game.columns.iter().enumerate() {
            let must_leave = |&(height, &card): &(usize, &Card)| {
                self.table.start.waiting & self.bit(game, card) != 0 && (height > 0 || !is_king(card))
            };
            let cards = column.cards.iter().enumerate().rev().filter(must_leave);
            tasks.extend(cards.map(|(height, &card)| Task::off(column, number, height, needs(card))));
        }
        let talon = game.waste.iter().chain(&game.stock);
        tasks.extend(talon.map(|&card| Task::of(card, "out of the stock and the waste", needs(card))));
        tasks
    }
}

//! Which few cards a lost building game is lost by.

use base::Budget;
use engine::cards::{Card, Column, MOST_TASKS, Needs, Task, claim_of};
use engine::{Claim, Game};
use itertools::Itertools;

use super::rules::Patience;
use super::search::undone_pairs;
use super::values::{Build, DealTo, Goal, Spaces};

const POSITIONS_FOR_A_CLAIM: usize = 200_000;

impl Patience {
    pub(super) fn stuck_cards(&self, budget: &Budget) -> Option<Claim> {
        if self.deck.len() > 2 * MOST_TASKS {
            return None;
        }
        let start = self.start();
        let heights =
            |(number, column): (usize, &Column)| (1..column.cards.len()).rev().map(move |height| (number, height));
        let pair =
            |&(number, height): &(usize, usize)| [height, height - 1].map(|height| start.columns[number].cards[height]);
        let all = start.columns.iter().enumerate().flat_map(heights).collect_vec();
        let is_only = |place: &(usize, usize)| all.iter().filter(|&other| pair(other) == pair(place)).count() == 1;
        let places =
            all.iter().filter(|place| self.must_part(pair(place)) && is_only(place)).take(MOST_TASKS).collect_vec();
        let is_down = |card: &Card| start.up[self.deck.known(*card)] == 0;
        let to_raise =
            self.deck.cards().filter(|_| self.rules.goal == Goal::Cards && self.deck.copies() == 1).filter(is_down);
        let to_raise = to_raise.sorted_by_key(|&card| self.height(card)).take(MOST_TASKS - places.len()).collect_vec();

        let pairs = places.iter().copied().map(pair).collect_vec();
        let undone = undone_pairs(self, &pairs, &to_raise, POSITIONS_FOR_A_CLAIM, budget)?;
        let parting = places.iter().map(|&&(number, height)| {
            let column = &start.columns[number];
            let [card, under] = pair(&(number, height));
            let task = Task::off(column, number, height, self.needs(card, under, &to_raise));
            // If the card under it can carry it away, that uncovers the others.
            let is_carried =
                height > column.face_down && self.rules.lifted_as().is_none_or(|build| self.fits(card, under, build));
            if is_carried { Task { buries: vec![under], ..task } } else { task }
        });
        let raising = to_raise.iter().map(|&card| Task::of(card, "onto its foundation", Needs::default()));
        claim_of(&parting.chain(raising).collect_vec(), &undone)
    }

    /// With several decks, a pair counts only if no other copies can come to lie in the same way.
    fn must_part(&self, [upper, lower]: [Card; 2]) -> bool {
        let is_dealt_on = self.rules.deal_to == DealTo::Columns && !self.layout.stock.is_empty();
        (self.rules.goal == Goal::Cards || !self.fits(upper, lower, Build::Suit))
            && (self.deck.copies() == 1 || !is_dealt_on && !self.fits(upper, lower, self.rules.build))
    }

    fn needs(&self, card: Card, under: Card, not_up: &[Card]) -> Needs {
        let hosts = self
            .deck
            .cards()
            .take(self.deck.kinds())
            .filter(|&host| host != under && self.fits(card, host, self.rules.build));
        let lower = not_up.iter().filter(|other| other.suit == card.suit && self.height(**other) < self.height(card));
        let has_copies = self.deck.copies() > 1;
        let fills = self.rules.spaces == Spaces::Any || self.rules.spaces == Spaces::Kings && self.is_king(card);
        let needs = Needs::one_of(hosts, "to lie on")
            .or_if(fills, "an empty column")
            .or_if(self.rules.cells > 0, "a free cell")
            .or_if(self.rules.goal == Goal::Suits && self.is_king(card), "its whole suit on it")
            .or_if(self.rules.goal == Goal::Cards && has_copies, "its turn on a foundation")
            .or_go_up_after(lower.copied().collect());
        if has_copies { needs.of_any_copies() } else { needs }
    }
}

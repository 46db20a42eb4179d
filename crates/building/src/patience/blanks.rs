//! The shortcut `blanks` in the rule book's terms. A **blank** is a card that lies where a move could have put it. Blanks
//! that build alike may change places, which only makes the game easier. `encodings/patience-search.md` has the argument.

use engine::Pruning;
use engine::cards::{Card, Column};
use itertools::Itertools;

use super::moves::Move;
use super::position::Position;
use super::rules::Patience;
use super::values::{Build, CHOSEN, DealTo, DealWhen, Goal, Lift};

impl Patience {
    /// Whether only the foundations tell the suits of a colour apart, and each blank stays one until it goes up.
    pub(super) fn allows_blanks(&self) -> bool {
        let rules = &self.rules;
        let covers_blanks = rules.gather > 0 || rules.deal_to == DealTo::Columns && !self.layout.stock.is_empty();
        matches!(rules.build, Build::Any | Build::Alternate | Build::Colour)
            && !matches!(rules.lift, Lift::SuitSequence | Lift::Any)
            && rules.goal == Goal::Cards
            && rules.deal_when != DealWhen::Stuck
            && rules.base != CHOSEN
            && !rules.numbers_foundations()
            && self.deck.copies() == 1
            && !covers_blanks
    }

    /// What cards that build alike have in common.
    fn likeness(&self, card: Card) -> (u32, bool) {
        (card.rank, self.rules.build != Build::Any && card.is_red())
    }

    pub(super) fn blanks(&self) -> Pruning<'_, Position, Move> {
        Pruning::Classes {
            representative: Box::new(|at| self.with_blanks_in_order(at)),
            stand_ins: Box::new(|at| self.with_next_cards_anywhere(at)),
        }
    }

    /// The place of a column's lowest blank. Each card from there up fits a face-up card, or is the column's first.
    fn lowest_blank(&self, Column { cards, face_down }: &Column) -> usize {
        let is_placed = |&place: &usize| match place {
            0 => *face_down == 0,
            _ => place > *face_down && self.fits(cards[place], cards[place - 1], self.rules.build),
        };
        (0..cards.len()).rev().take_while(is_placed).last().unwrap_or(cards.len())
    }

    fn blanks_in<'a>(&self, at: &'a mut Position) -> Vec<&'a mut Card> {
        let in_columns = at.columns.iter_mut().flat_map(|column| {
            let lowest = self.lowest_blank(column);
            &mut column.cards[lowest..]
        });
        in_columns.chain(&mut at.cells).collect()
    }

    /// The same position for all that differ only by exchanges of blanks, and by the order of the columns.
    fn with_blanks_in_order(&self, at: &Position) -> Position {
        let mut sorted = at.clone();
        sorted.columns.sort_by_cached_key(|column| {
            let (named, blanks) = column.cards.split_at(self.lowest_blank(column));
            (named.to_vec(), blanks.iter().map(|&card| self.likeness(card)).collect_vec())
        });
        let mut places = self.blanks_in(&mut sorted);
        let cards = places.iter().map(|card| **card).sorted_by_key(|&card| (self.likeness(card), card)).collect_vec();
        places.sort_by_key(|card| self.likeness(**card));
        places.into_iter().zip(cards).for_each(|(place, card)| *place = card);
        sorted.cells.sort();
        sorted
    }

    /// Only a move that sends a card up, or makes way for one, asks which card a blank is.
    fn with_next_cards_anywhere(&self, at: &Position) -> Vec<Position> {
        let blanks = self.blanks_in(&mut at.clone()).into_iter().map(|card| *card).collect_vec();
        let next = blanks.iter().positions(|&card| self.can_go_up(at, card));
        let is_exchange = |&(first, second): &(usize, usize)| {
            first != second && self.likeness(blanks[first]) == self.likeness(blanks[second])
        };
        let exchanged = |(first, second): (usize, usize)| {
            let mut other = at.clone();
            let mut places = self.blanks_in(&mut other);
            (*places[first], *places[second]) = (blanks[second], blanks[first]);
            other.cells.sort();
            other
        };
        next.cartesian_product(0..blanks.len()).filter(is_exchange).map(exchanged).collect()
    }
}

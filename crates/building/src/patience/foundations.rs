//! The part of the rule book that says which cards the foundations take.

use engine::cards::Card;

use super::position::Position;
use super::rules::Patience;
use super::values::{CHOSEN, Goal, UpBy, UpOrder};

/// How one foundation is built. Those with equal courses can stand in for each other.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Course {
    /// A suit with which it can start. Of suits that are equally good, it is always the same one.
    suit: u32,
    /// How far its first card is above the base rank, and each other card above the one before. Ranks wrap.
    first: u32,
    step: u32,
}

impl Course {
    pub(super) fn is_built_down(self) -> bool {
        self.first + 1 != self.step
    }
}

impl Patience {
    pub(super) fn foundation_count(&self) -> usize {
        self.rules.foundation_count(&self.deck)
    }

    /// The foundations come suit by suit. Those that are built down come after all the others.
    pub(super) fn course(&self, pile: usize) -> Course {
        let (suits, ranks, count) = (self.deck.suits(), self.deck.ranks(), self.foundation_count());
        let ascending = if self.rules.up_order == UpOrder::BothEnds { count / 2 } else { count };
        let own = suits[pile % ascending / (ascending / suits.len())];
        let suit = match self.rules.up_by {
            UpBy::Suit => own,
            UpBy::Colour | UpBy::Alternate if Card::new(1, own).is_red() => Card::HEARTS,
            _ => Card::CLUBS,
        };
        match self.rules.up_order {
            UpOrder::Steps => Course { suit, first: pile as u32 % ranks, step: pile as u32 % ranks + 1 },
            _ if pile >= ascending => Course { suit, first: ranks - 1, step: ranks - 1 },
            _ => Course { suit, first: 0, step: 1 },
        }
    }

    /// The rank that a foundation takes next if it holds `height` cards, and foundations start at the rank `base`.
    pub(super) fn rank_on(&self, Course { first, step, .. }: Course, height: usize, base: u32) -> u32 {
        let steps = (u64::from(first) + height as u64 * u64::from(step)) % u64::from(self.deck.ranks());
        self.deck.rank_above(base, steps as u32)
    }

    /// Whether such a foundation takes `card`.
    pub(super) fn takes(&self, course @ Course { suit, .. }: Course, height: usize, base: u32, card: Card) -> bool {
        let has_its_colour = card.is_red() == Card::new(1, suit).is_red();
        let has_the_suit = match self.rules.up_by {
            UpBy::Suit => card.suit == suit,
            UpBy::Any => true,
            UpBy::Colour => has_its_colour,
            UpBy::Alternate => has_its_colour == height.is_multiple_of(2),
        };
        has_the_suit && height < self.deck.ranks() as usize && card.rank == self.rank_on(course, height, base)
    }

    /// The rank at which foundations start, unless the player has yet to choose it.
    pub(super) fn base_in(&self, at: &Position) -> Option<u32> {
        [self.rules.base, at.chosen_base].into_iter().find(|&base| base != CHOSEN)
    }

    /// Whether the foundation with this number takes `card`.
    pub(super) fn pile_takes(&self, at: &Position, pile: usize, card: Card) -> bool {
        let base = self.base_in(at).unwrap_or(card.rank);
        at.piles.get(pile).is_some_and(|cards| self.takes(self.course(pile), cards.len(), base, card))
    }

    pub(super) fn can_go_up(&self, at: &Position, card: Card) -> bool {
        if self.rules.numbers_foundations() {
            return (0..at.piles.len()).any(|pile| self.pile_takes(at, pile, card));
        }
        let under = match self.base_in(at) {
            Some(base) if card.rank != base => at.up[self.deck.known(self.before_in_suit(card))],
            _ => self.deck.copies(),
        };
        self.rules.goal == Goal::Cards && under > at.up[self.deck.known(card)]
    }

    /// Whether `card` is the top card of a foundation. The foundations must be fixed.
    pub(super) fn tops_a_foundation(&self, at: &Position, card: Card) -> bool {
        let next = Card::new(self.deck.rank_above(card.rank, 1), card.suit);
        at.up[self.deck.known(card)] > if self.is_king(card) { 0 } else { at.up[self.deck.known(next)] }
    }

    /// The card of the same suit that is one rank lower. Ranks wrap.
    pub(super) fn before_in_suit(&self, card: Card) -> Card {
        Card::new(self.deck.rank_above(card.rank, self.deck.ranks() - 1), card.suit)
    }

    /// The cards of each foundation, bottom first. Those of one suit come together, the highest first.
    pub(super) fn foundations(&self, at: &Position) -> Vec<Vec<Card>> {
        if self.rules.numbers_foundations() {
            return at.piles.clone();
        }
        let (base, ranks, copies) = (self.base_in(at).unwrap_or(1), self.deck.ranks(), self.deck.copies());
        let pile = |pile: usize| {
            let cards =
                (0..ranks).map(|above| Card::new(self.deck.rank_above(base, above), self.deck.suits()[pile / copies]));
            cards.take_while(|&card| at.up[self.deck.known(card)] > pile % copies).collect()
        };
        (0..self.foundation_count()).map(pile).collect()
    }
}

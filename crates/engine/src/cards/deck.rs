//! A complete deck: every rank from ace to king in each of its suits, once or several times over.

use base::count;
use itertools::Itertools;

use super::{Card, MAX_CARDS};

/// Every rank in each of some suits, with the same number of copies of each card.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Deck {
    copies: usize,
    ranks: u32,
    /// A short deck lacks so many ranks after the ace. `ranks` does not count them.
    skipped: u32,
    /// In rising order.
    suits: Vec<u32>,
}

impl Deck {
    /// One copy of each card.
    ///
    /// # Errors
    /// If that makes no cards, or more than a million.
    pub fn new(ranks: u32, suits: impl IntoIterator<Item = u32>) -> Result<Self, String> {
        Self { ranks, skipped: 0, suits: suits.into_iter().sorted().dedup().collect(), copies: 1 }.times(1)
    }

    /// So many of these decks together.
    ///
    /// # Errors
    /// If that makes no cards, or more than a million.
    pub fn times(self, decks: usize) -> Result<Self, String> {
        let deck = Self { copies: self.copies.saturating_mul(decks), ..self };
        match (deck.ranks as usize).saturating_mul(deck.suits.len()).saturating_mul(deck.copies) {
            0 => Err("a deck needs at least one card".into()),
            size if size > MAX_CARDS => {
                Err(format!("{} make {size} cards, and the limit is {MAX_CARDS}", deck.describe()))
            }
            _ => Ok(deck),
        }
    }

    /// The deck of as many cards that lacks so many ranks after the ace, and has higher ones in their place.
    #[doc(hidden)]
    #[must_use]
    pub fn skipping(self, skipped: u32) -> Self {
        Self { skipped, ..self }
    }

    /// The rank that follows the ace, if this is a short deck.
    #[doc(hidden)]
    pub fn after_ace(&self) -> Option<u32> {
        (self.skipped > 0).then_some(self.skipped + 2)
    }

    /// Which of the deck's ranks this is, counting from 1. It is 0 for one that a short deck lacks.
    #[doc(hidden)]
    #[inline]
    pub fn number_of(&self, rank: u32) -> u32 {
        if rank > self.skipped + 1 { rank - self.skipped } else { u32::from(rank == 1) }
    }

    /// The rank that is so many above another. After the highest comes the ace.
    #[doc(hidden)]
    #[inline]
    pub fn rank_above(&self, rank: u32, steps: u32) -> u32 {
        let number = (self.number_of(rank) + steps + self.ranks - 1) % self.ranks + 1;
        if number == 1 { 1 } else { number + self.skipped }
    }

    /// How often each card is there.
    pub fn copies(&self) -> usize {
        self.copies
    }

    /// The highest rank, which acts as the king.
    pub fn ranks(&self) -> u32 {
        self.ranks
    }

    /// The suits, in rising order.
    pub fn suits(&self) -> &[u32] {
        &self.suits
    }

    pub fn len(&self) -> usize {
        self.kinds() * self.copies
    }

    /// How many different cards there are.
    pub fn kinds(&self) -> usize {
        self.ranks as usize * self.suits.len()
    }

    /// Cards are numbered from 0, suit by suit and ace first, so a card's successor comes next.
    /// This is the number of a card's first copy, if it is in the deck. Further copies follow the whole first deck.
    #[inline]
    pub fn index(&self, card: Card) -> Option<usize> {
        let suit = self.suits.binary_search(&card.suit).ok()?;
        let number = self.number_of(card.rank);
        (1..=self.ranks).contains(&number).then(|| suit * self.ranks as usize + number as usize - 1)
    }

    /// The index of a card that is known to be in the deck.
    #[inline]
    pub fn known(&self, card: Card) -> usize {
        self.index(card).expect("a layout's cards are in its deck")
    }

    #[inline]
    pub fn card(&self, index: usize) -> Card {
        let ranks = self.ranks as usize;
        let above_ace = (index % ranks) as u32;
        Card::new(
            if above_ace == 0 { 1 } else { above_ace + 1 + self.skipped },
            self.suits[index / ranks % self.suits.len()],
        )
    }

    /// Every copy of every card, in the order of their numbers.
    pub fn cards(&self) -> impl Iterator<Item = Card> {
        (0..self.len()).map(|index| self.card(index))
    }

    /// Whether these are all its cards, each as often as it has it.
    pub fn is_made_of(&self, cards: impl IntoIterator<Item = Card>) -> bool {
        let mut counts = vec![0; self.kinds()];
        let are_known = cards.into_iter().all(|card| self.index(card).map(|index| counts[index] += 1).is_some());
        are_known && counts.iter().all(|&count| count == self.copies)
    }

    pub fn is_king(&self, index: usize) -> bool {
        (index + 1).is_multiple_of(self.ranks as usize)
    }

    /// As in "13 ranks, 4 suits".
    pub fn describe(&self) -> String {
        let decks = if self.copies == 1 { String::new() } else { format!(", {} decks", self.copies) };
        let short = self.after_ace().map(|rank| format!(" with {rank} after the ace")).unwrap_or_default();
        format!("{}{short}, {}{decks}", count(self.ranks as usize, "rank"), count(self.suits.len(), "suit"))
    }
}

/// Which cards may move to an empty column.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Spaces {
    /// Any card.
    Any,
    /// Only a card of the highest rank.
    Kings,
    /// No card.
    None,
}

impl Spaces {
    /// Whether `card` of `deck` may move to an empty column.
    pub fn admit(self, card: Card, deck: &Deck) -> bool {
        self == Self::Any || self == Self::Kings && card.rank == deck.ranks
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn several_decks_have_each_card_that_often() {
        let deck = Deck::new(3, [4, 2]).unwrap().times(2).unwrap();
        assert_eq!(deck.cards().join(" "), "AD 2D 3D AS 2S 3S AD 2D 3D AS 2S 3S");
        assert_eq!(deck.index(Card::new(2, 4)), Some(4));
        assert!(deck.clone().times(0).is_err() && deck.times(usize::MAX).is_err());
    }
}

//! The foundations as files give them: by their top cards, as `H-5 C-A S-0`, or card by card.

use base::input::{Field, InputError, Place, Word};
use base::quoted;
use engine::cards::{Card, CardReader, Deck, is_no_card};
use itertools::Itertools;

use super::board::piles_in;
use super::rules::Patience;

/// The cards that a file names as being on the foundations, and where it does so.
#[derive(Default)]
pub(super) struct Raised {
    pub(super) cards: Vec<(Card, Place)>,
    /// Every card that is up is named, and not only the top ones.
    pub(super) is_in_full: bool,
    /// How many of the cards are in each pile that the file sets apart.
    sizes: Vec<usize>,
}

impl Raised {
    pub(super) fn read(field: Option<Field>, is_in_full: bool) -> Result<Self, InputError> {
        let top = |word: &Word, suit: &str, rank: &str| match (Card::parse_suit(suit), Card::parse_rank(rank)) {
            (Some(_), _) if rank == "0" => Ok(None),
            (Some(suit), Some(rank)) => word.parse(|_| format!("{rank}:{suit}").parse()).map(Some),
            _ => Err(word.error("a foundation is its top card, as in 5H, or a suit and its top rank, as in H-5")),
        };
        let mut cards = Vec::new();
        if let Some(pairs) = field.and_then(|field| field.pairs()) {
            for (suit, rank) in pairs {
                let suit = suit.word()?;
                cards.extend(top(&suit, &suit.text, &rank.word()?.text)?.map(|card| (card, suit.place)));
            }
            return Ok(Self { cards, ..Self::default() });
        }
        let mut sizes = Vec::new();
        for pile in piles_in(field)? {
            let earlier = cards.len();
            for word in pile {
                let card = match word.text.split_once('-') {
                    _ if is_no_card(&word.text) => None,
                    Some((suit, rank)) => top(&word, suit, rank)?,
                    None => Some(word.parse(Card::parse_either_way)?),
                };
                cards.extend(card.map(|card| (card, word.place)));
            }
            sizes.push(cards.len() - earlier);
        }
        Ok(Self { cards, is_in_full, sizes })
    }

    /// The cards of each foundation, where those have numbers. Cards that are not set apart each start one.
    pub(super) fn piles(&self) -> Vec<Vec<Card>> {
        let mut cards = self.cards.iter().map(|&(card, _)| card);
        match self.sizes[..] {
            [] | [_] => cards.map(|card| vec![card]).collect(),
            _ => self.sizes.iter().map(|&size| cards.by_ref().take(size).collect()).collect(),
        }
    }

    /// The base rank, if the cards show it: the first of a full list, or the only card.
    pub(super) fn base(&self) -> Option<u32> {
        self.cards.first().filter(|_| self.is_in_full || self.cards.len() == 1).map(|(card, _)| card.rank)
    }

    /// Every card that is up, counted by `reader`. `suit` has the ranks of the deck.
    pub(super) fn all(
        &self,
        base: u32,
        suit: &Deck,
        decks: usize,
        reader: &mut CardReader,
    ) -> Result<Vec<Card>, InputError> {
        let ranks = suit.ranks();
        let below =
            |card: &Card| (card.rank != base).then(|| Card::new(suit.rank_above(card.rank, ranks - 1), card.suit));
        if let Some(&(card, place)) =
            self.cards.iter().find(|(card, _)| !(1..=ranks).contains(&suit.number_of(card.rank)))
        {
            return Err(InputError::at_place(place, format!("{card} is not in a deck of {ranks} ranks")));
        }
        let is_in_full = self.is_in_full || decks == 1 && !self.cards.iter().map(|(card, _)| card.suit).all_unique();
        let copies = self.cards.iter().map(|&(card, _)| card).counts();
        let mut all = Vec::new();
        for &(top, place) in &self.cards {
            if let Some(lower) = below(&top).filter(|lower| is_in_full && copies.get(lower) < copies.get(&top)) {
                let advice = "give each foundation's top card, or else every card that is up";
                return Err(InputError::at_place(
                    place,
                    format!("{top} is on a foundation, but {lower} is not; {advice}"),
                ));
            }
            for card in std::iter::successors(Some(top), below).take(if is_in_full { 1 } else { usize::MAX }) {
                reader.imply(card, place)?;
                all.push(card);
            }
        }
        Ok(all)
    }
}

impl Patience {
    /// Puts each of `piles` on a foundation that takes it: the one with its number, or else the first.
    pub(super) fn raise_piles(&mut self, piles: Vec<Vec<Card>>) -> Result<(), String> {
        let mut seated = vec![Vec::new(); self.foundation_count()];
        for (number, cards) in piles.into_iter().enumerate().filter(|(_, cards)| !cards.is_empty()) {
            let takes_all = |&pile: &usize| {
                let takes = |(height, &card)| self.takes(self.course(pile), height, self.rules.base.max(1), card);
                seated.get(pile).is_some_and(Vec::is_empty) && cards.iter().enumerate().all(takes)
            };
            let pile = [number].into_iter().chain(0..seated.len()).find(takes_all).ok_or_else(|| {
                format!(
                    "no foundation is built as {}; list all the cards of each from the bottom, with / between them",
                    quoted(&cards.iter().join(" "))
                )
            })?;
            seated[pile] = cards;
        }
        self.layout.piles = if self.rules.numbers_foundations() { seated } else { Vec::new() };
        Ok(())
    }
}

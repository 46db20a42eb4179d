//! Which deck a board is of, by its keys and its cards. Some of those may be unseen, and a finished suit may be left out.

use base::input::{Document, Field, InputError, Note, Place};
use engine::cards::{Card, CardReader, Deck};
use itertools::Itertools;

use super::keys::{read_count, read_suits};
use super::raised::Raised;
use super::setup::RuleSet;
use super::values::Rules;

/// The decks of 36, 32 and 24 cards go on from the ace with these ranks.
const SHORT_DECKS: [u32; 3] = [6, 7, 9];

pub(super) struct DeckKeys<'a> {
    pub(super) ranks: Option<Field<'a>>,
    pub(super) suits: Option<Field<'a>>,
    pub(super) decks: Option<Field<'a>>,
    after_ace: Option<Field<'a>>,
}

impl<'a> DeckKeys<'a> {
    pub(super) fn take(document: &mut Document<'a>) -> Self {
        let [ranks, suits, decks] = ["ranks", "suits", "decks"].map(|key| document.take(key));
        Self { ranks, suits, decks, after_ace: document.take_unlisted("after_ace") }
    }

    fn stated_suits(&self) -> Option<Vec<u32>> {
        read_suits(self.suits.as_ref()?).ok()
    }

    /// One copy of the deck as far as the keys and the preset give it.
    pub(super) fn stated_deck(&self, setup: &RuleSet) -> Deck {
        self.stated_suits().and_then(|suits| Deck::new(1, suits).ok()).unwrap_or_else(|| setup.deck.clone())
    }

    /// How often each card is there, if those in sight are of so many suits.
    pub(super) fn copies(&self, setup: &RuleSet, suits: usize, has_unseen: bool) -> Result<usize, InputError> {
        if let Some(field) = self.decks {
            return read_count(&field, 1);
        }
        let stated = self.stated_suits().map(|suits| suits.len()).filter(|_| has_unseen);
        let (usual, copies) = (setup.deck.copies(), setup.decks_for(stated.unwrap_or(suits)));
        if has_unseen
            && stated.is_none()
            && suits < setup.deck.suits().len()
            && copies.is_some_and(|copies| copies != usual)
        {
            return Err(InputError::new(format!(
                "the cards in sight are of fewer suits than the game has; add `Suits: {suits}` if there are no others, \
                 or else `Suits: {}`",
                setup.deck.suits().len()
            )));
        }
        Ok(copies.unwrap_or(usual))
    }

    /// A suit with the ranks of the deck, which has so many whole `suits`.
    pub(super) fn one_suit(
        &self,
        setup: &RuleSet,
        rules: &Rules,
        reader: &CardReader,
        raised: &Raised,
        suits: usize,
    ) -> Result<Deck, InputError> {
        let named = || reader.seen().chain(raised.cards.iter().map(|&(card, _)| card)).map(|card| card.rank);
        // A foundation that has wrapped may hide the highest ranks.
        let hidden = if raised.cards.iter().any(|(top, _)| top.rank < rules.base) { setup.deck.ranks() } else { 1 };
        let highest = named().max().unwrap_or(0).max(hidden);
        let after_ace = match self.after_ace {
            Some(field) => field.word()?.parse(|rank| {
                Card::parse_rank(rank)
                    .filter(|rank| (2..=13).contains(rank))
                    .ok_or("`after_ace` is a rank from 2 to K".into())
            })?,
            // A lower rank could be unseen, or lie under the top of a foundation, so every card must be named.
            None => {
                let is_named_whole = reader.unseen() == 0 && raised.cards.iter().all(|(top, _)| top.rank == 1);
                let fits = |&lowest: &u32| {
                    named().all(|rank| rank == 1 || rank >= lowest) && named().count() == suits * (15 - lowest as usize)
                };
                let may_be_short = is_named_whole && self.ranks.is_none() && highest == 13;
                SHORT_DECKS.into_iter().filter(|_| may_be_short).find(fits).unwrap_or(2)
            }
        };
        let ranks = match self.ranks {
            Some(field) => read_count(&field, 1)? as u32,
            None if named().next().is_none() => return Err(InputError::new("there are no cards")),
            None => highest.saturating_sub(after_ace - 2).max(1),
        };
        Ok(Deck::new(ranks, [1]).map_err(InputError::new)?.skipping(after_ace - 2))
    }

    /// The kings of the whole suits that a board of several decks lacks. With unseen cards it may be open which suits
    /// those are, but then the cards have too many orders for a verdict to rest on it.
    pub(super) fn finished_suits(
        &self,
        setup: &RuleSet,
        reader: &CardReader,
        suit: &Deck,
        decks: usize,
        notes: &mut Vec<Note>,
    ) -> Vec<(Card, Place)> {
        let (copies, suits) =
            (reader.seen().counts(), reader.seen().map(|card| card.suit).sorted().dedup().collect_vec());
        let (ranks, cards) = (suit.ranks() as usize, reader.seen().count() + reader.unseen());
        let lacking = (suits.len() * ranks).saturating_mul(decks).saturating_sub(cards);
        let is_usual =
            suit.ranks() == setup.deck.ranks() && suits.len().saturating_mul(decks) * ranks == setup.deck.len();
        if !is_usual || !lacking.is_multiple_of(ranks) {
            return Vec::new();
        }
        let spare = |own: u32| {
            suit.cards().map(|card| decks.saturating_sub(*copies.get(&Card::new(card.rank, own)).unwrap_or(&0))).min()
        };
        let each_copy = suits.iter().flat_map(|&own| (0..spare(own).unwrap_or(0)).map(move |more| (more, own)));
        let likeliest = each_copy.sorted().rev().take(lacking / ranks);
        let kings = likeliest.map(|(_, own)| Card::new(suit.card(ranks - 1).rank, own)).sorted().collect_vec();
        if kings.len() * ranks != lacking || kings.is_empty() {
            return Vec::new();
        }
        let listed = kings.iter().join(" ");
        notes.push(Note::new(format!(
            "the board lacks {lacking} cards, so it is read as if it had `Foundations: {listed}`"
        )));
        kings.into_iter().map(|king| (king, Place::of(""))).collect()
    }
}

//! The deck of a game in which nothing is built: how a rule file resizes it, and how a board shows it.

use base::input::{Document, Field, InputError};

use super::lines::{check_empty_pile, check_title};
use super::{CardReader, Deck};

/// Their rule books look a card up by going through the table.
pub const MOST_IN_ONE_DECK: usize = 10_000;

pub fn read_size(field: Option<Field>, least: usize) -> Result<Option<usize>, InputError> {
    field.map(|field| field.number(least as u64..=MOST_IN_ONE_DECK as u64).map(|size| size as usize)).transpose()
}

fn too_many(cards: usize) -> Option<String> {
    (cards > MOST_IN_ONE_DECK).then(|| format!("there are {cards} cards, and this game's limit is {MOST_IN_ONE_DECK}"))
}

/// The number of cards before a change of deck, and after it.
#[derive(Clone, Copy)]
pub struct Resized(usize, usize);

impl Resized {
    /// The part of the new deck that `size` was of the old.
    pub fn share(self, size: usize) -> usize {
        (2 * size * self.1 + self.0) / (2 * self.0)
    }

    pub fn has_changed(self) -> bool {
        self.0 != self.1
    }
}

impl Deck {
    pub fn usual() -> Self {
        Self::new(13, 1..=4).expect("it has 52 cards")
    }

    /// The error for a board whose cards make this deck, and which may have left some out.
    pub fn differs_from(&self, usual: &Self) -> InputError {
        InputError::new(format!(
            "the cards make a deck of {}, and the usual one has {}; list every card, or state `ranks` if no more are meant",
            self.describe(),
            usual.describe()
        ))
    }

    /// Takes `ranks` and `suits` out of a rule file or flags.
    pub fn resize(&mut self, keys: &mut Document, least_ranks: usize) -> Result<Resized, InputError> {
        let (fields, before) = ([keys.take("ranks"), keys.take("suits")], self.len());
        let ranks = read_size(fields[0], least_ranks)?.unwrap_or(self.ranks() as usize);
        let suits = read_size(fields[1], 1)?.unwrap_or(self.suits().len());
        if let Some((field, message)) = fields[0].or(fields[1]).zip(too_many(ranks * suits)) {
            return Err(field.error(message));
        }
        *self = Self::new(ranks as u32, 1..=suits as u32).map_err(InputError::new)?;
        Ok(Resized(before, self.len()))
    }

    /// The lines of a rule file that give this deck.
    pub fn entries(&self) -> [(&'static str, String, &'static str); 2] {
        [("ranks", self.ranks().to_string(), "a number"), ("suits", self.suits().len().to_string(), "a number")]
    }
}

/// What a board says of its deck.
pub struct DeckKeys<'a> {
    ranks: Option<Field<'a>>,
    suits: Option<Field<'a>>,
    /// The cards that are not listed have left the game.
    pub is_under_way: bool,
    /// Cards that are known to have left it.
    played: Option<Field<'a>>,
}

impl<'a> DeckKeys<'a> {
    pub fn take(document: &mut Document<'a>) -> Result<Self, InputError> {
        let played = document.take("played");
        let is_under_way = document.take("under_way").map_or(Ok(played.is_some()), |field| field.flag())?;
        if let Some(field) = played.filter(|_| !is_under_way) {
            return Err(field.error("cards have been played, but `under_way` says that the game has not begun"));
        }
        Ok(Self { is_under_way, played, ..Self::take_whole(document) })
    }

    /// For a game that no card leaves.
    pub fn take_whole(document: &mut Document<'a>) -> Self {
        Self { ranks: document.take("ranks"), suits: document.take("suits"), is_under_way: false, played: None }
    }

    /// The deck's ranks, once all its cards have been read. Unless a key says otherwise, the board of a
    /// `preset` must have the `usual` deck. `piles` are the keys that hold cards.
    pub fn ranks(
        &self,
        reader: &mut CardReader,
        (usual, preset): (&Deck, Option<&str>),
        piles: &[Option<Field>],
        document: &Document,
    ) -> Result<u32, InputError> {
        reader.pile(self.played)?;
        too_many(reader.seen().count()).map_or(Ok(()), |message| Err(InputError::new(message)))?;
        if self.is_under_way {
            let ranks = read_size(self.ranks, 1)?.map_or(usual.ranks(), |ranks| ranks as u32);
            piles.iter().flatten().try_for_each(|pile| check_empty_pile(document, pile))?;
            return reader.check_part_of_a_deck(ranks).map(|()| ranks);
        }
        let deck = reader.deck(self.ranks, self.suits)?;
        piles.iter().flatten().try_for_each(|pile| check_empty_pile(document, pile))?;
        document.titles().iter().try_for_each(|title| check_title(title, &deck))?;
        // Without the kings, other ranks would be neighbours or pairs.
        let is_doubtful = preset.is_some() && deck.describe() != usual.describe() || deck.ranks() + 1 == usual.ranks();
        if self.ranks.is_none() && is_doubtful {
            return Err(deck.differs_from(usual));
        }
        Ok(deck.ranks())
    }
}

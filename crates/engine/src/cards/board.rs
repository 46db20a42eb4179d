//! Columns of cards as files hold them, and the check that a file holds one whole deck.

use std::sync::Arc;

use base::input::{Document, Field, InputError, Note, Place, StandIns, Word, split_words};
use base::{list, quoted};
use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::lines::{bare_rank, first_card, has_only_ranks, joined, parse_facing};
use super::{Card, Column, Deck, MAX_CARDS, is_no_card, is_unseen, take_columns, unseen};

/// A line such as `Stock: 2H AS`, or nothing if there are no cards.
pub fn card_line(key: &str, cards: &[Card]) -> String {
    if cards.is_empty() { String::new() } else { format!("{key}: {}\n", cards.iter().join(" ")) }
}

/// The sizes of a board's columns and stock, from which a message can suggest its game.
#[derive(PartialEq, Eq)]
pub struct Shape {
    pub columns: Vec<usize>,
    pub stock: usize,
}

impl Shape {
    pub fn of(document: &Document) -> Option<Self> {
        let mut document = document.clone();
        let columns = take_columns(&mut document, None).ok()?.0.iter().map(Vec::len).collect();
        Some(Self { columns, stock: stock_words(document.take_either("stock", "talon").ok()?).ok()?.len() })
    }
}

pub fn pile_words(field: Option<Field>) -> Result<Vec<Word>, InputError> {
    let mut words = joined(field.map(|field| field.words()).transpose()?.unwrap_or_default());
    // Klondike-Solver points arrows at its talon.
    words.retain(|word| !["==>", "<=="].contains(&&*word.text));
    if matches!(&words[..], [only] if is_no_card(&only.text)) {
        words.clear();
    }
    Ok(words)
}

/// How many cards a pile has, if that is all that it says, as in `24` or `24 cards left`.
pub(super) fn pile_size(field: &Field) -> Option<u64> {
    let mut words = split_words(field.source());
    let size =
        words.next().filter(|digits| digits.bytes().all(|byte| byte.is_ascii_digit()))?.parse().unwrap_or(u64::MAX);
    words.all(|word| ["card", "cards", "left", "remaining"].contains(&&*word.to_lowercase())).then_some(size)
}

/// Like [`nested_words`], for a pile that may be given by its number of unseen cards.
pub fn stock_words<'a>(field: Option<Field<'a>>) -> Result<Vec<Word<'a>>, InputError> {
    match field.zip(field.as_ref().and_then(pile_size)) {
        Some((field, size)) if size > MAX_CARDS as u64 => {
            Err(field.error(format!("there are more than {MAX_CARDS} cards, which is the limit")))
        }
        Some((field, size)) => Ok(vec![Word { text: "??".into(), place: Place::of(field.source()) }; size as usize]),
        None => nested_words(field),
    }
}

/// The words of a pile, whose cards Solvitaire may have put in lists of their own.
pub fn nested_words(field: Option<Field>) -> Result<Vec<Word>, InputError> {
    let items = field.filter(Field::is_list).map(|field| field.items()).transpose()?.unwrap_or_default();
    if !items.iter().any(Field::is_list) {
        return pile_words(field);
    }
    items
        .iter()
        .map(|item| if item.is_list() { item.words() } else { item.word().map(|word| vec![word]) })
        .flatten_ok()
        .collect()
}

/// Reads a document's cards and remembers where each stood, to name any that is doubled.
pub struct CardReader {
    seen: Vec<(Card, Place)>,
    /// The cards to read in place of unseen ones, the next last.
    stand_ins: Vec<Card>,
    /// Where unseen cards stood that had no stand-in.
    unseen: Vec<Place>,
    /// Who is told what they could be.
    asker: Option<Arc<StandIns>>,
    /// Where suits do not matter, those that the cards of each rank get in turn if they are written without one; and
    /// how many cards of each rank have had one.
    suits_to_give: Vec<u32>,
    given: FxHashMap<u32, usize>,
    /// How many ranks a short deck lacks after the ace.
    skipped: u32,
}

impl CardReader {
    pub fn of(document: &Document) -> Self {
        let stand_ins =
            document.stand_ins.iter().flat_map(|cards| &cards.given).rev().flat_map(|card| card.parse()).collect();
        Self {
            seen: Vec::new(),
            stand_ins,
            unseen: Vec::new(),
            asker: document.stand_ins.clone(),
            suits_to_give: Vec::new(),
            given: FxHashMap::default(),
            skipped: 0,
        }
    }

    /// For a game in which only ranks count. If no card of the text has a suit, each rank gets those of `deck` in turn.
    pub fn of_ranks(document: &mut Document, deck: &Deck) -> Self {
        let has_a_rank = || document.body().iter().any(|line| has_only_ranks(line));
        if deck.suits().len() == 1 || first_card(document).is_some() || !has_a_rank() {
            return Self::of(document).in_one_suit(document, deck);
        }
        let suits = deck.suits().iter().map(|&suit| Card::suit_name(suit)).join(", ");
        document.notes.push(Note::new(format!("the cards have no suits, so those of each rank get {suits} in turn")));
        Self { suits_to_give: deck.suits().into(), ..Self::of(document) }
    }

    /// If `deck` has one suit, a card may be written without it.
    pub fn in_one_suit(self, document: &Document, deck: &Deck) -> Self {
        match deck.suits() {
            &[usual] => Self { suits_to_give: vec![first_card(document).map_or(usual, |card| card.suit)], ..self },
            _ => self,
        }
    }

    /// The deck has no ranks between the ace and this one.
    pub fn skip_to(&mut self, rank: u32) {
        self.skipped = rank - 2;
    }

    /// How many places so far have an unseen card that no other stands in for.
    pub fn unseen(&self) -> usize {
        self.unseen.len()
    }

    /// The stock, which may be given by its number of unseen cards.
    pub fn stock(&mut self, field: Option<Field>) -> Result<Vec<Card>, InputError> {
        let is_a_rank = |field: &Field| bare_rank(field.source()).is_some_and(|(rank, _)| (2..=10).contains(&rank));
        if let Some(field) = field.filter(|field| !self.suits_to_give.is_empty() && is_a_rank(field)) {
            let number = field.source();
            return Err(field.error(format!(
                "this could be a number of cards or one card's rank; write `{number} cards`, or <{number}> for the card"
            )));
        }
        self.cards(&stock_words(field)?)
    }

    pub fn columns(&mut self, columns: &[Vec<Word>]) -> Result<Vec<Column>, InputError> {
        columns.iter().zip(1..).map(|(words, number)| self.column(words, number)).collect()
    }

    fn column(&mut self, words: &[Word], number: usize) -> Result<Column, InputError> {
        let mut column = Column::default();
        for word in words {
            let (card, face_down) = self.card(word)?;
            if is_unseen(&word.text) && (column.face_down < column.cards.len() || column.cards.len() + 1 == words.len())
            {
                return Err(word.error(format!(
                    "in column {number}, this card must be face up, so it cannot be unseen; a column is listed bottom first"
                )));
            }
            if face_down && let Some(face_up) = column.cards[column.face_down..].last() {
                return Err(word.error(format!(
                    "in column {number}, the face-down card {card} lies on the face-up card {face_up}; a column is listed bottom first"
                )));
            }
            column.cards.push(card);
            column.face_down += usize::from(face_down);
        }
        match (words.last(), column.cards.last()) {
            (Some(word), Some(top)) if column.face_down == words.len() => Err(word.error(format!(
                "the face-down card {top} is on top of column {number}; a top card is always face up, so write it without < >"
            ))),
            _ => Ok(column),
        }
    }

    /// Counts a card that the file implies, such as one under the top of a foundation.
    pub fn imply(&mut self, card: Card, place: Place) -> Result<(), InputError> {
        if self.seen.len() == MAX_CARDS {
            return Err(InputError::at_place(
                place,
                format!("there are more than {MAX_CARDS} cards, which is the limit"),
            ));
        }
        self.seen.push((card, place));
        Ok(())
    }

    /// Takes back the cards that only stood for something else.
    pub fn forget(&mut self, is_stand_in: impl Fn(Card) -> bool) {
        self.seen.retain(|&(card, _)| !is_stand_in(card));
    }

    /// The first card read so far that `is_wrong` picks, and where it stood.
    pub fn find(&self, is_wrong: impl Fn(Card) -> bool) -> Option<(Card, Place)> {
        self.seen.iter().copied().find(|&(card, _)| is_wrong(card))
    }

    /// A pile such as the stock, where it does not matter which way up a card is written.
    pub fn pile(&mut self, field: Option<Field>) -> Result<Vec<Card>, InputError> {
        self.cards(&pile_words(field)?)
    }

    /// Like [`CardReader::pile`], for words.
    pub fn cards<'a>(&mut self, words: impl IntoIterator<Item = &'a Word<'a>>) -> Result<Vec<Card>, InputError> {
        words.into_iter().map(|word| Ok(self.card(word)?.0)).collect()
    }

    /// The cards read so far.
    pub fn seen(&self) -> impl Iterator<Item = Card> {
        self.seen.iter().map(|&(card, _)| card)
    }

    /// A card, and whether it is face down.
    fn card(&mut self, word: &Word) -> Result<(Card, bool), InputError> {
        let (card, face_down) = if let Some((rank, face_down)) =
            bare_rank(&word.text).filter(|_| !self.suits_to_give.is_empty())
        {
            let earlier = *self.given.entry(rank).and_modify(|cards| *cards += 1).or_default();
            if self.suits_to_give.len() > 1 && earlier == self.suits_to_give.len() {
                return Err(word.error(format!("the deck has only {earlier} cards of the rank {}", quoted(&word.text))));
            }
            (Card::new(rank, self.suits_to_give[earlier % self.suits_to_give.len()]), face_down)
        } else if !is_unseen(&word.text) {
            word.parse(parse_facing)?
        } else if let Some(stand_in) = self.stand_ins.pop() {
            (stand_in, true)
        } else {
            // This reading will fail, so any card will do.
            self.unseen.push(word.place);
            return Ok((Card::new(MAX_CARDS as u32, 1), true));
        };
        self.imply(card, word.place)?;
        Ok((card, face_down))
    }

    /// The deck that the cards read so far make up, or that `ranks` and `suits` state.
    pub fn deck(&self, ranks: Option<Field>, suits: Option<Field>) -> Result<Deck, InputError> {
        self.decks(ranks, suits, 1)
    }

    /// Like [`CardReader::deck`], with so many copies of each card.
    pub fn decks(&self, ranks: Option<Field>, suits: Option<Field>, copies: usize) -> Result<Deck, InputError> {
        let highest =
            self.seen.iter().map(|(card, _)| card.rank).max().ok_or_else(|| InputError::new("there are no cards"))?;
        let highest = highest.saturating_sub(self.skipped).max(1);
        let stated_ranks = ranks.map(|field| field.number(1..=MAX_CARDS as u64)).transpose()?.map(|ranks| ranks as u32);
        let present = self.seen.iter().map(|(card, _)| card.suit).sorted().dedup().collect_vec();
        let stated_suits = suits.map(|field| stated_suits(&field, &present)).transpose()?;
        if let Some(&place) = self.unseen.first() {
            let usual = Deck::usual();
            let ranks = stated_ranks.map_or_else(
                || vec![highest, highest.max(usual.ranks().saturating_sub(self.skipped))],
                |ranks| vec![ranks],
            );
            let with_usual = present.iter().chain(usual.suits()).copied().sorted().dedup().collect();
            let suits = stated_suits.map_or_else(|| vec![present, with_usual], |suits| vec![suits]);
            let (cards, unseen) = (self.seen.len() + self.unseen.len(), self.unseen.len());
            let deck = unseen::whole_deck(cards, &ranks, &suits, copies).ok_or_else(|| {
                InputError::at_place(
                    place,
                    format!(
                        "the board has {cards} cards, {unseen} of them unseen, and that is not a whole deck; \
                         for a hint, count them again or state `ranks` and `suits`, \
                         and for a verdict every card must be known"
                    ),
                )
            })?;
            let deck = deck.skipping(self.skipped);
            self.check_cards(&deck, true)?;
            return Err(unseen::refusal(&deck, self.seen(), unseen, place, self.asker.as_deref()));
        }
        let (ranks, suits) = (stated_ranks.unwrap_or(highest), stated_suits.unwrap_or(present));
        let deck = Deck::new(ranks, suits)
            .and_then(|deck| deck.times(copies))
            .map_err(InputError::new)?
            .skipping(self.skipped);
        self.check_cards(&deck, false)?;
        Ok(deck)
    }

    /// Fails if a card has been read twice, or is above this rank.
    pub fn check_part_of_a_deck(&self, ranks: u32) -> Result<(), InputError> {
        let doubled = self.seen.iter().duplicates_by(|(card, _)| card).collect_vec();
        match (doubled.first(), self.find(|card| card.rank > ranks)) {
            (Some((_, place)), _) => Err(InputError::at_place(
                *place,
                format!("the deck has doubled cards: {}", list(doubled.iter().map(|(card, _)| card))),
            )),
            (_, Some((card, place))) => {
                Err(InputError::at_place(place, format!("{card} is not in a deck of {ranks} ranks; state `ranks`")))
            }
            _ if let Some(&place) = self.unseen.first() => {
                let suits = self.seen().map(|card| card.suit).chain(1..=4).sorted().dedup();
                let deck = Deck::new(if ranks == u32::MAX { 13 } else { ranks }, suits).map_err(InputError::new)?;
                Err(unseen::refusal(&deck, self.seen(), self.unseen.len(), place, self.asker.as_deref()))
            }
            _ => Ok(()),
        }
    }

    fn check_cards(&self, deck: &Deck, may_lack_some: bool) -> Result<(), InputError> {
        let mut lacking = vec![deck.copies(); deck.kinds()];
        let mut doubled = Vec::new();
        for &(card, place) in &self.seen {
            let outside =
                || InputError::at_place(place, format!("{card} is not in the stated deck of {}", deck.describe()));
            match &mut lacking[deck.index(card).ok_or_else(outside)?] {
                0 => doubled.push((card, place)),
                copies => *copies -= 1,
            }
        }
        let missing =
            list(lacking.iter().positions(|&copies| copies > 0 && !may_lack_some).map(|index| deck.card(index)));
        let twice = list(doubled.iter().map(|(card, _)| card).unique());
        let size = deck.describe();
        let excess =
            if deck.copies() == 1 { "doubled cards".into() } else { format!("more than {} of", deck.copies()) };
        match doubled.first() {
            None if missing.is_empty() => Ok(()),
            None => Err(InputError::new(format!(
                "the deck ({size}) is missing {missing}; every card must be listed, the face-down ones too"
            ))),
            Some(&(_, place)) if missing.is_empty() => {
                Err(InputError::at_place(place, format!("the deck has {excess}: {twice}")))
            }
            Some(&(_, place)) => {
                Err(InputError::at_place(place, format!("the deck has {excess}: {twice}; and it is missing {missing}")))
            }
        }
    }
}

/// `suits` is either how many there are or a list of them.
fn stated_suits(field: &Field, present: &[u32]) -> Result<Vec<u32>, InputError> {
    if field.is_list() {
        return field.words()?.iter().map(|word| word.parse(parse_suit)).collect();
    }
    let word = field.word()?;
    if !word.text.starts_with(|c: char| c.is_ascii_digit()) {
        return word.parse(Card::parse_suits);
    }
    let count = field.number(1..=MAX_CARDS as u64)? as usize;
    if count < present.len() {
        return Err(field.error(format!("`suits` is {count}, but the cards are of {} suits", present.len())));
    }
    let absent = (1..).filter(|suit| present.binary_search(suit).is_err());
    Ok(present.iter().copied().chain(absent).take(count).collect())
}

fn parse_suit(text: &str) -> Result<u32, String> {
    Card::parse_suit(text).ok_or_else(|| format!("{} is not a suit; the suits are C, D, H and S", quoted(text)))
}

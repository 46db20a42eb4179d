//! Columns in play, as linked lists, so that a move costs the same however many cards it carries.
//! Cards are found by name, so it is for games with one deck.

use std::iter::successors;

use super::{Card, Column, Deck, Spaces, Target};

/// What a card lies on. Cards are known by their index in the deck.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Support {
    /// It is not on the tableau.
    Away,
    Floor(usize),
    Card(usize),
}

/// A rule that every game with a tableau has.
#[derive(Clone, Copy, Debug, thiserror::Error)]
pub enum Obstacle {
    #[error("{0} is not in this deck")]
    NoSuchCard(Card),
    #[error("{0} is not on the tableau")]
    Away(Card),
    #[error("{0} is face down")]
    FaceDown(Card),
    #[error("{0} is not a top card: {1} lies on it")]
    Covered(Card, Card),
    #[error("{0} lies above {1} in the same column")]
    SameColumn(Card, Card),
    #[error("{0} is not a king, and only a king may move to an empty column")]
    NotKing(Card),
    #[error("there is no column {0}")]
    NoSuchColumn(Target),
    #[error("column {0} is not empty")]
    NotEmpty(Target),
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Tableau {
    support: Vec<Support>,
    /// The card on each card.
    cover: Vec<Option<u32>>,
    /// The bottom card of each column.
    base: Vec<Option<u32>>,
    face_down: Vec<bool>,
}

impl Tableau {
    pub fn new(deck: &Deck, columns: &[Column]) -> Self {
        let cards = deck.len();
        let mut tableau = Self {
            support: vec![Support::Away; cards],
            cover: vec![None; cards],
            base: vec![None; columns.len()],
            face_down: vec![false; cards],
        };
        for (number, column) in columns.iter().enumerate() {
            let mut top = Support::Floor(number);
            for (height, card) in column.cards.iter().map(|&card| deck.known(card)).enumerate() {
                tableau.put(card, top);
                tableau.face_down[card] = height < column.face_down;
                top = Support::Card(card);
            }
        }
        tableau
    }

    pub fn columns(&self, deck: &Deck) -> Vec<Column> {
        let column = |number| Column {
            cards: self.column(number).map(|card| deck.card(card)).collect(),
            face_down: self.column(number).take_while(|&card| self.face_down[card]).count(),
        };
        (0..self.base.len()).map(column).collect()
    }

    pub fn support(&self, card: usize) -> Support {
        self.support[card]
    }

    pub fn cover(&self, card: usize) -> Option<usize> {
        self.cover[card].map(|cover| cover as usize)
    }

    /// A column's cards, bottom first.
    pub fn column(&self, column: usize) -> impl Iterator<Item = usize> {
        successors(self.base[column].map(|base| base as usize), |&card| self.cover(card))
    }

    /// Moves a card with all that lies on it. A card turns up on becoming the top.
    pub fn put(&mut self, card: usize, onto: Support) {
        match std::mem::replace(&mut self.support[card], onto) {
            Support::Away => {}
            Support::Floor(column) => self.base[column] = None,
            Support::Card(below) => (self.cover[below], self.face_down[below]) = (None, false),
        }
        match onto {
            Support::Away => {}
            Support::Floor(column) => self.base[column] = Some(card as u32),
            Support::Card(below) => self.cover[below] = Some(card as u32),
        }
    }

    /// The index of `card`, if it is face up on the tableau.
    pub fn face_up(&self, deck: &Deck, card: Card) -> Result<usize, Obstacle> {
        let index = self.present(deck, card)?;
        if self.face_down[index] { Err(Obstacle::FaceDown(card)) } else { Ok(index) }
    }

    /// The index of `card`, if it is the top of a column.
    pub fn top(&self, deck: &Deck, card: Card) -> Result<usize, Obstacle> {
        let index = self.present(deck, card)?;
        self.cover(index).map_or(Ok(index), |cover| Err(Obstacle::Covered(card, deck.card(cover))))
    }

    /// Where `moved` would lie: on the top of another column or, if `spaces` allow it, in an empty one.
    /// Which cards may lie on which is for the game to say.
    pub fn landing(&self, deck: &Deck, moved: usize, target: Target, spaces: Spaces) -> Result<Support, Obstacle> {
        match target {
            Target::Card(onto) => match self.top(deck, onto)? {
                top if self.is_above(top, moved) => Err(Obstacle::SameColumn(onto, deck.card(moved))),
                top => Ok(Support::Card(top)),
            },
            Target::Column(_) if !spaces.admit(deck.card(moved), deck) => Err(Obstacle::NotKing(deck.card(moved))),
            Target::Column(column) => match self.base.get(column) {
                None => Err(Obstacle::NoSuchColumn(target)),
                Some(Some(_)) => Err(Obstacle::NotEmpty(target)),
                Some(None) => Ok(Support::Floor(column)),
            },
        }
    }

    fn present(&self, deck: &Deck, card: Card) -> Result<usize, Obstacle> {
        let index = deck.index(card).ok_or(Obstacle::NoSuchCard(card))?;
        if self.support[index] == Support::Away { Err(Obstacle::Away(card)) } else { Ok(index) }
    }

    /// Also walks down from `upper`, so that the shorter pile bounds the time.
    fn is_above(&self, upper: usize, lower: usize) -> bool {
        let upwards = successors(Some(lower), |&card| self.cover(card));
        let downwards = successors(Some(upper), |&card| match self.support[card] {
            Support::Card(below) => Some(below),
            Support::Away | Support::Floor(_) => None,
        });
        upwards.zip(downwards).any(|(reached, _)| reached == upper)
    }
}

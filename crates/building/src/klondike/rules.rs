//! The rules of Klondike with every card known.

use std::fmt;

use engine::Game;
use engine::cards::{Card, Column, Deck, Obstacle, Spaces, Support, Tableau, Target};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rules {
    /// How many cards a draw turns.
    pub draw: usize,
    /// Whether a foundation's top card may come back to the tableau.
    pub worry_back: bool,
    /// How many more times the waste may be turned over. `None` is without limit.
    pub redeals: Option<usize>,
    /// Whether face-up cards may begin out of sequence. The moves are the same either way.
    pub open_columns: bool,
}

impl Default for Rules {
    fn default() -> Self {
        Self { draw: 3, worry_back: true, redeals: None, open_columns: false }
    }
}

/// A layout that holds each card of its deck once.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Klondike {
    pub deck: Deck,
    pub rules: Rules,
    pub columns: Vec<Column>,
    /// First drawn first.
    pub stock: Vec<Card>,
    /// Top last.
    pub waste: Vec<Card>,
    /// The highest rank that is up, for each of the deck's suits.
    pub foundations: Vec<u32>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Move {
    /// A card moves to the tableau, with all the cards above it.
    Carry(Card, Target),
    /// A card goes to its foundation.
    Raise(Card),
    Draw,
    Redeal,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Position {
    pub(super) tableau: Tableau,
    /// First drawn last.
    pub(super) stock: Vec<Card>,
    pub(super) waste: Vec<Card>,
    pub(super) foundations: Vec<u32>,
    redeals: Option<usize>,
}

#[derive(Clone, Copy, Debug, thiserror::Error)]
enum Illegal {
    #[error("the stock is empty")]
    EmptyStock,
    #[error("the stock is not empty yet")]
    StockRemains,
    #[error("the waste is empty")]
    EmptyWaste,
    #[error("no redeal is left")]
    NoRedeal,
    #[error("{0} is not on the tableau, nor the top of the waste or of a foundation")]
    OutOfReach(Card),
    #[error("{0} may not come back from its foundation")]
    NoWorryBack(Card),
    #[error("{0} is not the next card for its foundation")]
    NotNext(Card),
    #[error("{0} does not fit on {1}: it needs a card one rank higher of the other colour")]
    NoFit(Card, Card),
    #[error(transparent)]
    Tableau(#[from] Obstacle),
}

/// Whether `card` may lie on `onto`.
pub(super) fn fits(card: Card, onto: Card) -> bool {
    onto.rank == card.rank + 1 && onto.is_red() != card.is_red()
}

impl Game for Klondike {
    type State = Position;
    type Move = Move;

    fn start(&self) -> Position {
        Position {
            tableau: Tableau::new(&self.deck, &self.columns),
            stock: self.stock.iter().rev().copied().collect(),
            waste: self.waste.clone(),
            foundations: self.foundations.clone(),
            redeals: self.rules.redeals,
        }
    }

    fn legal_moves(&self, position: &Position) -> Vec<Move> {
        let mut candidates = vec![Move::Redeal, Move::Draw];
        for card in self.deck.cards().filter(|&card| self.movable(position, card).is_ok()) {
            candidates.extend(self.targets(card).map(|target| Move::Carry(card, target)));
            candidates.push(Move::Raise(card));
        }
        candidates.retain(|candidate| self.allows(position, candidate));
        candidates
    }

    fn apply(&self, position: &mut Position, chosen: &Move) -> Result<(), String> {
        let support = self.check(position, chosen).map_err(|why| why.to_string())?;
        match *chosen {
            Move::Carry(card, _) | Move::Raise(card) => {
                position.waste.pop_if(|top| *top == card);
                position.tableau.put(self.deck.known(card), support);
                let height = &mut position.foundations[self.foundation_of(card)];
                *height = if support == Support::Away { card.rank } else { (*height).min(card.rank - 1) };
            }
            Move::Draw => {
                let kept = position.stock.len().saturating_sub(self.rules.draw);
                position.waste.extend(position.stock.drain(kept..).rev());
            }
            Move::Redeal => {
                position.stock = position.waste.drain(..).rev().collect();
                position.redeals = position.redeals.map(|left| left - 1);
            }
        }
        Ok(())
    }

    fn is_won(&self, position: &Position) -> bool {
        position.foundations.iter().all(|&height| height == self.deck.ranks())
    }
}

impl Klondike {
    pub(super) fn allows(&self, position: &Position, chosen: &Move) -> bool {
        self.check(position, chosen).is_ok()
    }

    /// Whether the move is legal, and what its card would then lie on.
    fn check(&self, position: &Position, chosen: &Move) -> Result<Support, Illegal> {
        match *chosen {
            Move::Draw if position.stock.is_empty() => Err(Illegal::EmptyStock),
            Move::Redeal if !position.stock.is_empty() => Err(Illegal::StockRemains),
            Move::Redeal if position.waste.is_empty() => Err(Illegal::EmptyWaste),
            Move::Redeal if position.redeals == Some(0) => Err(Illegal::NoRedeal),
            Move::Draw | Move::Redeal => Ok(Support::Away),
            Move::Carry(card, target) => match (self.movable(position, card)?, target) {
                (_, Target::Card(onto)) if !fits(card, onto) => Err(Illegal::NoFit(card, onto)),
                (moved, _) => Ok(position.tableau.landing(&self.deck, moved, target, Spaces::Kings)?),
            },
            Move::Raise(card) => match position.tableau.cover(self.movable(position, card)?) {
                Some(cover) => Err(Obstacle::Covered(card, self.deck.card(cover)).into()),
                None if position.foundations[self.foundation_of(card)] + 1 != card.rank => Err(Illegal::NotNext(card)),
                None => Ok(Support::Away),
            },
        }
    }

    /// A card can be picked up from the top of the waste, from the top of a foundation if the
    /// rules allow it, or from anywhere on the tableau if it is face up.
    fn movable(&self, position: &Position, card: Card) -> Result<usize, Illegal> {
        match position.tableau.face_up(&self.deck, card) {
            Err(Obstacle::Away(_)) if position.waste.last() == Some(&card) => Ok(self.deck.known(card)),
            Err(Obstacle::Away(_)) if position.foundations[self.foundation_of(card)] != card.rank => {
                Err(Illegal::OutOfReach(card))
            }
            Err(Obstacle::Away(_)) if self.rules.worry_back => Ok(self.deck.known(card)),
            Err(Obstacle::Away(_)) => Err(Illegal::NoWorryBack(card)),
            on_tableau => Ok(on_tableau?),
        }
    }

    /// Everywhere on the tableau that `card` could ever go.
    pub(super) fn targets(&self, card: Card) -> impl Iterator<Item = Target> {
        let is_king = card.rank == self.deck.ranks();
        let higher = self
            .deck
            .suits()
            .iter()
            .map(move |&suit| Card::new(card.rank + 1, suit))
            .filter(move |&onto| !is_king && fits(card, onto));
        higher.map(Target::Card).chain((0..if is_king { self.columns.len() } else { 0 }).map(Target::Column))
    }

    pub(super) fn foundation_of(&self, card: Card) -> usize {
        self.deck.known(card) / self.deck.ranks() as usize
    }

    /// The layout that starts from `position`.
    pub(super) fn at(&self, position: &Position) -> Self {
        Self {
            deck: self.deck.clone(),
            rules: Rules { redeals: position.redeals, ..self.rules },
            columns: position.tableau.columns(&self.deck),
            stock: position.stock.iter().rev().copied().collect(),
            waste: position.waste.clone(),
            foundations: position.foundations.clone(),
        }
    }

    /// The first face-up card that does not fit on the face-up card under it, with that card.
    pub(crate) fn out_of_sequence(&self) -> Option<(Card, Card)> {
        let pairs = self.columns.iter().flat_map(|column| column.cards[column.face_down..].windows(2));
        pairs.map(|pair| (pair[1], pair[0])).find(|&(card, under)| !fits(card, under))
    }
}

impl fmt::Display for Move {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Carry(card, target) => write!(out, "{card} -> {target}"),
            Self::Raise(card) => write!(out, "{card} -> f"),
            Self::Draw => out.write_str("draw"),
            Self::Redeal => out.write_str("redeal"),
        }
    }
}

//! Cards and columns on a [`Table`].

use super::{Card, Column, Target};
use crate::{Face, PITCH, Pile, Table};

/// Enough of each card shows to read its rank and suit.
const FAN_DOWN: [f32; 2] = [0.0, 0.34];
pub const FAN_ACROSS: f32 = 0.245;

pub fn pieces<'a>(cards: impl IntoIterator<Item = &'a Card>) -> impl Iterator<Item = (String, Face)> {
    cards.into_iter().map(|card| (card.to_string(), Face::Card { rank: card.rank, suit: card.suit }))
}

impl Pile {
    pub fn foundation(suit: u32, at: [f32; 2]) -> Self {
        Self { name: Card::suit_in_words(suit), at, suit: Some(suit), ..Self::default() }
    }
}

impl Table {
    /// A table whose first piles are `columns`, under so many rows of other piles.
    pub fn with_columns(columns: &[Column], rows_above: usize) -> Self {
        let mut table = Self::default();
        for (index, Column { cards, face_down }) in columns.iter().enumerate() {
            let at = [index as f32 * PITCH[0], rows_above as f32 * PITCH[1]];
            let name = Target::Column(index).to_string();
            table.add(Pile { name, at, fan: FAN_DOWN, face_down: *face_down, ..Pile::default() }, pieces(cards));
        }
        table
    }

    /// Adds the waste, and then the stock to its right, fanned so that every card shows. Only a pile with a
    /// name is drawn.
    pub fn add_talon(&mut self, [waste, stock]: [(&str, &[Card]); 2], down: f32) {
        let cards = waste.1.len() + stock.1.len();
        let name = |name: &str| if cards > 0 { name.into() } else { String::new() };
        self.add(
            Pile { name: name(waste.0), at: [0.0, down], fan: [FAN_ACROSS, 0.0], ..Pile::default() },
            pieces(waste.1),
        );
        let at = [cards.saturating_sub(1) as f32 * FAN_ACROSS + PITCH[0], down];
        self.add(
            Pile { name: name(stock.0), at, fan: [-FAN_ACROSS, 0.0], is_stock: true, ..Pile::default() },
            pieces(stock.1.iter().rev()),
        );
    }

    pub fn carry_card(&mut self, card: Card, target: Target) {
        let to = match target {
            Target::Card(onto) => self.pile_of(&onto.to_string()),
            Target::Column(column) => column,
        };
        self.carry(&card.to_string(), to);
    }
}

//! Instances of building games, written as JSON and as text.

use serde_json::{Value, json};

use super::keys::{key_line, value_text};
use super::moves::Move;
use super::parse::parse_move;
use super::rules::{Patience, Position};
use crate::cards::{Card, card_line, cards_json, columns_json, columns_text, draw_columns};
use crate::registry::Notation;

pub(super) const NAME: &str = "patience";

impl Patience {
    /// How high each foundation of `suit` is, the highest first. Empty ones count.
    pub(super) fn foundation_heights(&self, at: &Position, suit: u32) -> Vec<u32> {
        let mut heights = vec![0; self.deck.copies()];
        for height in 1..=self.deck.ranks() {
            heights[..at.up[self.deck.known(self.card_at(height, suit))]].fill(height);
        }
        heights
    }

    /// The top card of each foundation that has one.
    pub(super) fn foundation_tops(&self, at: &Position) -> Vec<Card> {
        let tops = |&suit: &u32| {
            let heights = self.foundation_heights(at, suit).into_iter().filter(|&height| height > 0);
            heights.map(move |height| self.card_at(height, suit))
        };
        self.deck.suits().iter().flat_map(tops).collect()
    }

    fn pile_lines(&self, at: &Position) -> String {
        card_line("Foundations", &self.foundation_tops(at))
            + &card_line("In-cells", &at.cells)
            + &card_line("Reserve", &at.reserve)
            + &card_line("Stock", &at.stock)
            + &card_line("Waste", &at.waste)
    }
}

impl Notation for Patience {
    fn name(&self) -> &'static str {
        NAME
    }

    fn to_json(&self) -> Value {
        let (at, mut object) = (&self.layout, json!({"game": NAME}));
        if let Some(preset) = self.preset {
            object["preset"] = json!(preset);
        }
        (object["ranks"], object["decks"]) = (json!(self.deck.ranks()), json!(self.deck.copies()));
        self.rules.entries().into_iter().for_each(|(key, value)| object[key] = value);
        object["columns"] = columns_json(&at.columns);
        object["in_cells"] = cards_json(&at.cells);
        object["foundations"] = cards_json(&self.foundation_tops(at));
        object["reserve"] = cards_json(&at.reserve);
        object["stock"] = cards_json(&at.stock);
        if !at.waste.is_empty() {
            object["waste"] = cards_json(&at.waste);
        }
        object
    }

    fn to_text(&self) -> String {
        let rules: String = self.rules.entries().iter().map(|(key, value)| key_line(key, value_text(value))).collect();
        let deck = key_line("ranks", self.deck.ranks()) + &key_line("decks", self.deck.copies());
        format!("Game: {NAME}\n{deck}{rules}{}{}", self.pile_lines(&self.layout), columns_text(&self.layout.columns))
    }

    fn summary(&self) -> String {
        self.deck.describe()
    }

    fn parse_move(&self, text: &str) -> Result<Move, String> {
        parse_move(text)
    }

    fn position_json(&self, position: &Position) -> Value {
        self.at(position).to_json()
    }

    fn draw(&self, position: &Position) -> String {
        self.pile_lines(position) + &draw_columns(&position.columns)
    }
}

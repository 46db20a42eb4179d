//! Gaps on a table: each place is a pile of one card or none.

use console::Style;
use engine::cards::{adorn_card, pieces};
use engine::{Depict, PITCH, Pile, Table};

use super::rules::{Gaps, Move, Position};

impl Depict for Gaps {
    fn table(&self) -> Table {
        let mut table = Table::default();
        for (place, card) in self.layout.iter().enumerate() {
            let at = [(place % self.width) as f32 * PITCH[0], (place / self.width) as f32 * PITCH[1]];
            table.add(Pile { name: self.place_name(place), at, ..Pile::default() }, pieces(card));
        }
        table.ending = "Each row holds one suit in order.".into();
        table
    }

    fn enact(&self, table: &mut Table, _: &Position, &Move { card, row, column }: &Move) {
        table.carry(&card.to_string(), row * self.width + column);
    }

    fn adorn(&self, word: &str) -> Option<(String, Style)> {
        adorn_card(word)
    }
}

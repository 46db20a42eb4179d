//! Scorpion on a table: the columns, and above them each stock card over the column that it is for.

use console::Style;
use engine::cards::{adorn_card, pieces};
use engine::{Depict, PITCH, Pile, Table};

use super::rules::{Move, Scorpion};

impl Depict for Scorpion {
    fn table(&self) -> Table {
        let mut table = Table::with_columns(&self.columns, self.stock.len().min(1));
        for (column, card) in self.stock.iter().enumerate() {
            let pile =
                Pile { name: "stock".into(), at: [column as f32 * PITCH[0], 0.0], is_stock: true, ..Pile::default() };
            table.add(pile, pieces([card]));
        }
        table.ending = "Every suit lies in order in a column of its own.".into();
        table
    }

    fn enact(&self, table: &mut Table, _: &Self::State, chosen: &Move) {
        match *chosen {
            Move::Carry(card, target) => table.carry_card(card, target),
            Move::Deal => {
                self.stock.iter().enumerate().for_each(|(column, card)| table.carry(&card.to_string(), column))
            }
        }
    }

    fn adorn(&self, word: &str) -> Option<(String, Style)> {
        adorn_card(word)
    }
}

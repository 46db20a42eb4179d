//! Golf and TriPeaks on a table: the columns or peaks, and then the hole, the stock and the cells.

use console::Style;
use engine::cards::{FAN_ACROSS, adorn_card, pieces};
use engine::{Depict, PITCH, Pile, Table};

use super::rules::{Golf, Lines, Move, Position};

impl Golf {
    /// The number of the hole's pile. The stock and the cells come next.
    fn hole_pile(&self) -> usize {
        if self.lines == Lines::Columns { self.heap.lines.len() } else { self.heap.len() }
    }
}

impl Depict for Golf {
    fn table(&self) -> Table {
        let at = &self.layout;
        let (mut table, down) = match self.lines {
            Lines::Columns => (Table::with_columns(&self.columns(at), 1), 0.0),
            Lines::Rows => self.heap.rows_table(&at.places),
        };
        let beside = |name: &str, across: f32| Pile { name: name.into(), at: [across, down], ..Pile::default() };
        table.add(beside("hole", 0.0), pieces(&at.hole));
        let stock_end = at.stock.len().checked_sub(1).map_or(0.0, |fanned| PITCH[0] + fanned as f32 * FAN_ACROSS);
        let stock = beside(if at.stock.is_empty() { "" } else { "stock" }, stock_end);
        table.add(Pile { fan: [-FAN_ACROSS, 0.0], is_stock: true, ..stock }, pieces(at.stock.iter().rev()));
        for cell in 0..self.rules.cells.min(self.heap.len() + at.cells.len()) {
            table.add(beside("cell", stock_end + (cell + 1) as f32 * PITCH[0]), pieces(at.cells.get(cell)));
        }
        let cleared = if self.lines == Lines::Columns { "columns" } else { "rows" };
        table.ending = format!("Every card of the {cleared} has gone to the hole.");
        table
    }

    fn enact(&self, table: &mut Table, _: &Position, chosen: &Move) {
        let hole = self.hole_pile();
        match chosen {
            Move::ToHole(card) => table.carry(&card.to_string(), hole),
            Move::ToCell(card) => table.carry(
                &card.to_string(),
                (hole + 2..).find(|&cell| table.height(cell) == 0).expect("the move is legal"),
            ),
            Move::Draw => table.move_top(hole + 1, Some(hole)),
        }
    }

    fn adorn(&self, word: &str) -> Option<(String, Style)> {
        adorn_card(word)
    }
}

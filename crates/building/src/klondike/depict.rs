//! Klondike on a table. The waste and the stock face each other in one row, every card showing.

use console::Style;
use engine::cards::{Card, adorn_card, pieces};
use engine::{Depict, PITCH, Pile, Table};

use super::rules::{Klondike, Move};

const TALON_FAN: f32 = 0.245;

impl Klondike {
    /// The piles after the columns are the waste, the stock and the foundations.
    fn waste_and_stock_piles(&self) -> (usize, usize) {
        (self.columns.len(), self.columns.len() + 1)
    }
}

impl Depict for Klondike {
    fn table(&self) -> Table {
        let talon = self.waste.len() + self.stock.len();
        let mut table = Table::with_columns(&self.columns, 1 + talon.min(1));
        let name = |name: &str| if talon == 0 { String::new() } else { name.into() };
        let (fan, far_end) = ([TALON_FAN, 0.0], talon.saturating_sub(1) as f32 * TALON_FAN + PITCH[0]);
        table.add(Pile { name: name("waste"), at: [0.0, PITCH[1]], fan, ..Pile::default() }, pieces(&self.waste));
        let stock = Pile {
            name: name("stock"),
            at: [far_end, PITCH[1]],
            fan: [-TALON_FAN, 0.0],
            is_stock: true,
            ..Pile::default()
        };
        table.add(stock, pieces(self.stock.iter().rev()));
        for (index, (&suit, &height)) in self.deck.suits().iter().zip(&self.foundations).enumerate() {
            let column = self.columns.len().saturating_sub(self.foundations.len()) + index;
            let pile = Pile::foundation(suit, [column as f32 * PITCH[0], 0.0]);
            table.add(pile, pieces(&(1..=height).map(|rank| Card::new(rank, suit)).collect::<Vec<_>>()));
        }
        table.ending = "Every card is on its foundation.".into();
        table
    }

    fn enact(&self, table: &mut Table, _: &Self::State, chosen: &Move) {
        let (waste, stock) = self.waste_and_stock_piles();
        match *chosen {
            Move::Carry(card, target) => table.carry_card(card, target),
            Move::Raise(card) => table.carry(&card.to_string(), stock + 1 + self.foundation_of(card)),
            Move::Draw => {
                (0..table.height(stock).min(self.rules.draw)).for_each(|_| table.move_top(stock, Some(waste)))
            }
            Move::Redeal => (0..table.height(waste)).for_each(|_| table.move_top(waste, Some(stock))),
        }
    }

    fn adorn(&self, word: &str) -> Option<(String, Style)> {
        adorn_card(word)
    }
}

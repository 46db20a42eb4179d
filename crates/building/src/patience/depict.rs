//! A building game on a table: the cells and foundations, then the reserve, then the waste and the
//! stock, then the columns. Copies of a card look alike, so cards are found by their place.

use console::Style;
use engine::cards::{Card, FAN_ACROSS, adorn_card, pieces};
use engine::{Depict, Game, PITCH, Pile, Table};

use super::moves::{Carry, Move, Place};
use super::rules::{Patience, Position};
use super::values::{DealTo, Goal, Refill};

/// The numbers of the piles after the columns.
#[derive(Clone, Copy)]
struct Piles {
    waste: usize,
    stock: usize,
    reserve: usize,
    first_cell: usize,
    first_foundation: usize,
}

impl Patience {
    fn piles(&self) -> Piles {
        let waste = self.layout.columns.len();
        let first_cell = waste + 3;
        Piles {
            waste,
            stock: waste + 1,
            reserve: waste + 2,
            first_cell,
            first_foundation: first_cell + self.usable_cells(),
        }
    }

    /// Cells beyond the number of cards are never filled.
    fn usable_cells(&self) -> usize {
        self.rules.cells.min(self.deck.len())
    }

    fn add_cells_and_foundations(&self, table: &mut Table, at: &Position) {
        let in_top_row = |place: usize| [place as f32 * PITCH[0], 0.0];
        let cells = self.usable_cells();
        for cell in 0..cells {
            table
                .add(Pile { name: "cell".into(), at: in_top_row(cell), ..Pile::default() }, pieces(at.cells.get(cell)));
        }
        if self.rules.goal == Goal::Columns {
            return;
        }
        let foundations = self.deck.suits().len() * self.deck.copies();
        let mut place = at.columns.len().saturating_sub(foundations).max(cells);
        for &suit in self.deck.suits() {
            for top in self.foundation_heights(at, suit) {
                let cards: Vec<_> = (1..=top).map(|height| self.card_at(height, suit)).collect();
                table.add(Pile::foundation(suit, in_top_row(place)), pieces(&cards));
                place += 1;
            }
        }
    }

    /// A foundation of `card`'s suit that is `height` high.
    fn foundation_pile(&self, table: &Table, card: Card, height: u32) -> usize {
        let suit = self.deck.known(card) / self.deck.ranks() as usize;
        let first = self.piles().first_foundation + suit * self.deck.copies();
        (first..).find(|&pile| table.height(pile) == height as usize).expect("the move is legal")
    }

    fn enact_carry(&self, table: &mut Table, Carry { card, source, size, target }: Carry) {
        let (piles, name) = (self.piles(), card.to_string());
        let cell_with = |top: Option<&str>| (piles.first_cell..).find(|&cell| table.top(cell) == top);
        let pile_at = |place, in_cell, height| match place {
            Place::Column(index) => index,
            Place::Cell => cell_with(in_cell).expect("the move is legal"),
            Place::Reserve => piles.reserve,
            Place::Waste => piles.waste,
            Place::Foundation => self.foundation_pile(table, card, height),
        };
        let from = pile_at(source, Some(&name), self.height(card));
        let to = pile_at(target, None, self.height(card).saturating_sub(size as u32));
        match (source, target) {
            (Place::Reserve, _) => table.pick(&name, from, to),
            (_, Place::Foundation) => (0..size).for_each(|_| table.move_top(from, Some(to))),
            _ => table.move_run(from, size, to),
        }
        let refills: &[usize] = match self.rules.refill {
            Refill::None => &[],
            Refill::Reserve => &[piles.reserve],
            Refill::Waste => &[piles.waste, piles.stock],
        };
        if matches!(source, Place::Column(_))
            && table.height(from) == 0
            && let Some(&refill) = refills.iter().find(|&&pile| table.height(pile) > 0)
        {
            table.begin_tidying();
            table.note(format!("the {} fills the column", table.piles()[refill].name));
            table.move_top(refill, Some(from));
        }
    }
}

impl Depict for Patience {
    fn table(&self) -> Table {
        let at = self.start();
        let reserve_row = usize::from(self.rules.goal != Goal::Columns || self.rules.cells > 0);
        let talon_row = reserve_row + at.reserve.len().min(1);
        let mut table = Table::with_columns(&at.columns, talon_row + (at.waste.len() + at.stock.len()).min(1));
        let waste = if self.rules.deal_to == DealTo::Waste { "waste" } else { "" };
        table.add_talon([(waste, &at.waste), ("stock", &at.stock)], talon_row as f32 * PITCH[1]);
        let name = if at.reserve.is_empty() { "" } else { "reserve" }.into();
        let reserve =
            Pile { name, at: [0.0, reserve_row as f32 * PITCH[1]], fan: [FAN_ACROSS, 0.0], ..Pile::default() };
        table.add(reserve, pieces(&at.reserve));
        self.add_cells_and_foundations(&mut table, &at);
        table.ending = match self.rules.goal {
            Goal::Cards => "Every card is on its foundation.",
            Goal::Suits => "Every suit has been built in order and has gone to a foundation.",
            Goal::Columns => "Every suit lies in order in a column of its own.",
        }
        .into();
        table
    }

    fn enact(&self, table: &mut Table, at: &Position, chosen: &Move) {
        let Piles { waste, stock, .. } = self.piles();
        match *chosen {
            Move::Cards { .. } => self.enact_carry(table, self.meanings(at, chosen)[0]),
            Move::Draw => (0..at.stock.len().min(self.rules.draw)).for_each(|_| table.move_top(stock, Some(waste))),
            Move::Redeal => at.waste.iter().for_each(|_| table.move_top(waste, Some(stock))),
            Move::Deal => (0..at.stock.len().min(at.columns.len())).for_each(|to| table.move_top(stock, Some(to))),
        }
    }

    fn adorn(&self, word: &str) -> Option<(String, Style)> {
        adorn_card(word)
    }
}

//! A building game on a table: the cells and foundations, then the reserve, then the waste and the
//! stock, then the columns. Copies of a card look alike, so cards are found by their place.

use console::Style;
use engine::cards::{Card, FAN_ACROSS, adorn_card, pieces};
use engine::{Depict, Game, PITCH, Pile, Table};

use super::moves::{Carry, Move, Place};
use super::position::Position;
use super::rules::Patience;
use super::values::{DealTo, Goal, Refill};

/// The numbers of the piles after the columns.
#[derive(Clone, Copy)]
struct Piles {
    waste: usize,
    stock: usize,
    first_reserve: usize,
    first_cell: usize,
    first_foundation: usize,
}

impl Patience {
    fn piles(&self) -> Piles {
        let waste = self.layout.columns.len();
        let first_cell = waste + 2 + self.rules.reserve_piles;
        Piles {
            waste,
            stock: waste + 1,
            first_reserve: waste + 2,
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
        let first = at.columns.len().saturating_sub(self.foundation_count()).max(cells);
        for (index, cards) in self.foundations(at).iter().enumerate() {
            let at = in_top_row(first + index);
            let pile = match self.rules.numbers_foundations() {
                true => Pile { name: Place::FoundationPile(index).to_string(), at, ..Pile::default() },
                false => Pile::foundation(self.deck.suits()[index / self.deck.copies()], at),
            };
            table.add(pile, pieces(cards));
        }
    }

    /// The piles lie side by side, each with room for all that can be dealt to it.
    fn add_reserve(&self, table: &mut Table, at: &Position, down: f32) {
        let to_come = if self.rules.deal_to == DealTo::Reserve { at.stock.len() } else { 0 };
        let mut across = 0.0;
        for (index, cards) in at.reserve_piles().enumerate() {
            let name = match self.rules.reserve_piles {
                _ if at.reserve.len() + to_come == 0 => String::new(),
                1 => Place::Reserve.to_string(),
                _ => Place::ReservePile(index).to_string(),
            };
            table.add(Pile { name, at: [across, down], fan: [FAN_ACROSS, 0.0], ..Pile::default() }, pieces(cards));
            let most = cards.len() + to_come.div_ceil(self.rules.reserve_piles);
            across += PITCH[0] + most.saturating_sub(1) as f32 * FAN_ACROSS;
        }
    }

    /// A foundation of `card`'s suit that is `height` high.
    fn foundation_pile(&self, table: &Table, card: Card, height: u32) -> usize {
        let suit = self.deck.known(card) / self.deck.ranks() as usize;
        let first = self.piles().first_foundation + suit * self.deck.copies();
        (first..).find(|&pile| table.height(pile) == height as usize).expect("the move is legal")
    }

    /// The cards pass through the waste, which this game does not draw.
    fn enact_gathering(&self, table: &mut Table, at: &Position) {
        let waste = self.piles().waste;
        for (index, column) in at.columns.iter().enumerate() {
            column.cards.iter().for_each(|_| table.move_top(index, Some(waste)));
        }
        (0..table.height(waste)).rev().for_each(|place| table.move_top(waste, Some(place / self.rules.gather)));
        table.note("the columns are gathered and laid out again".into());
    }

    fn enact_carry(&self, table: &mut Table, at: &Position, Carry { card, source, size, target }: Carry) {
        let (piles, name) = (self.piles(), card.to_string());
        let cell_with = |top: Option<&str>| (piles.first_cell..).find(|&cell| table.top(cell) == top);
        let pile_at = |place, in_cell, height| match place {
            Place::Column(index) => index,
            Place::Cell => cell_with(in_cell).expect("the move is legal"),
            Place::Reserve => piles.first_reserve,
            Place::ReservePile(index) => piles.first_reserve + index,
            Place::FoundationPile(index) => piles.first_foundation + index,
            Place::Waste => piles.waste,
            Place::Foundation => self.foundation_pile(table, card, height),
        };
        let (ranks, base) = (self.deck.ranks(), self.base_in(at).unwrap_or(card.rank));
        let height = (self.deck.number_of(card.rank) + ranks - self.deck.number_of(base)) % ranks + 1;
        let (from, to) =
            (pile_at(source, Some(&name), height), pile_at(target, None, height.saturating_sub(size as u32)));
        match (source, target) {
            (Place::Reserve, _) => table.pick(&name, from, to),
            (_, Place::Foundation) => (0..size).for_each(|_| table.move_top(from, Some(to))),
            _ => table.move_run(from, size, to),
        }
        let refills: &[usize] = match self.rules.refill {
            Refill::None => &[],
            Refill::Reserve => &[piles.first_reserve],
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
        let talon_row = reserve_row + usize::from(!at.reserve.is_empty() || self.rules.deal_to == DealTo::Reserve);
        let mut table = Table::with_columns(&at.columns, talon_row + (at.waste.len() + at.stock.len()).min(1));
        let waste = if self.rules.deal_to == DealTo::Waste { "waste" } else { "" };
        table.add_talon([(waste, &at.waste), ("stock", &at.stock)], talon_row as f32 * PITCH[1]);
        self.add_reserve(&mut table, &at, reserve_row as f32 * PITCH[1]);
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
        let Piles { waste, stock, first_reserve, .. } = self.piles();
        match *chosen {
            Move::Cards { .. } => self.enact_carry(table, at, self.meanings(at, chosen)[0]),
            Move::Draw => (0..at.stock.len().min(self.rules.draw)).for_each(|_| table.move_top(stock, Some(waste))),
            Move::Redeal if self.rules.gather > 0 => self.enact_gathering(table, at),
            Move::Redeal => at.waste.iter().for_each(|_| table.move_top(waste, Some(stock))),
            Move::Deal if self.rules.deal_to == DealTo::Reserve => {
                let piles = first_reserve..first_reserve + at.stock.len().min(self.rules.reserve_piles);
                piles.for_each(|to| table.move_top(stock, Some(to)));
            }
            Move::Deal => (0..at.stock.len().min(at.columns.len())).for_each(|to| table.move_top(stock, Some(to))),
        }
    }

    fn adorn(&self, word: &str) -> Option<(String, Style)> {
        adorn_card(word)
    }
}

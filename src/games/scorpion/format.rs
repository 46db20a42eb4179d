//! Scorpion instances and moves, as JSON and as text.

use serde_json::{Value, json};

use super::rules::{Move, Position, Scorpion};
use crate::base::{count, quoted};
use crate::cards::{
    Card, CardReader, Column, Shape, card_line, cards_json, check_lines, columns_json, columns_text, draw_columns,
    is_labelled,
};
use crate::games::patience::SCORPION;
use crate::input::{Document, InputError, Note};
use crate::registry::{Clues, Notation, split_arrow};

pub(super) const NAME: &str = SCORPION;

const FINISHED_SUITS: &str = "PySolFC takes a finished suit off the table and solsat leaves it there, \
    so a deal that is unwinnable here may be won there; for its rule, pass --finished leave";

pub(super) const CLUES: Clues = Clues {
    // Only the usual deal is plain from its shape.
    resembles: |document| Shape::of(document).is_some_and(|shape| shape.columns == [7; 7] && shape.stock == 3),
    presets_for: |_| Vec::new(),
    own_keys: &[],
    has_cards: true,
    rules: &[],
    pysol_difference: Some(("finished", FINISHED_SUITS)),
};

impl Scorpion {
    pub(super) fn read(document: &mut Document) -> Result<Self, InputError> {
        let (ranks, suits) = (document.take("ranks"), document.take("suits"));
        let stock_field = document.take_either("stock", "talon")?;
        let mut reader = CardReader::of(document);
        let columns = reader.columns(document)?;
        document.finish()?;
        let stock = reader.pile(stock_field)?;
        if let Some(field) = stock_field.filter(|_| stock.len() > columns.len()) {
            return Err(field.error(format!(
                "the stock of {} is longer than the {} that it is dealt onto",
                count(stock.len(), "card"),
                count(columns.len(), "column")
            )));
        }
        let game = Self { deck: reader.deck(ranks, suits)?, columns, stock };
        check_lines(document, &game.deck, &[stock_field])?;
        game.check_not_by_rows(document)?;
        let is_from_pysol = !document.is_json() && !document.states("game") && game.deck.len() == 52;
        if !document.states("finished")
            && (is_from_pysol || game.columns.iter().any(|column| game.ends_in_finished_suit(column)))
        {
            document.notes.push(Note::new(FINISHED_SUITS));
        }
        Ok(game)
    }

    /// The usual deal is square, so typed row by row it is a board too, with other cards face down.
    fn check_not_by_rows(&self, document: &mut Document) -> Result<(), InputError> {
        let Some(&first) = document.body().first().filter(|row| !is_labelled(row)) else { return Ok(()) };
        let face_down: Vec<_> = self.columns.iter().map(|column| column.face_down).collect();
        if !matches!(face_down[..], [4, 4, 4 | 0, 0, 0, 0, 0])
            || self.columns.iter().any(|column| column.cards.len() != 7)
        {
            return Ok(());
        }
        let doubt = "this looks like the usual deal typed row by row, but each line is read as a column";
        // `deal --face-down 4,4,4` prints such a board, and names its game.
        if !document.states("game") {
            return Err(InputError::at(
                first,
                format!("{doubt}; type it by columns, or if it is, start each line with `:`"),
            ));
        }
        document.notes.push(Note::at(first, doubt));
        Ok(())
    }

    fn ends_in_finished_suit(&self, column: &Column) -> bool {
        let (ranks, face_up) = (self.deck.ranks(), &column.cards[column.face_down..]);
        let from_top = face_up.iter().rev().copied().take(ranks as usize);
        ranks > 1 && face_up.last().is_some_and(|top| from_top.eq((1..=ranks).map(|rank| Card::new(rank, top.suit))))
    }
}

impl Notation for Scorpion {
    fn name(&self) -> &'static str {
        NAME
    }

    fn to_json(&self) -> Value {
        json!({"game": NAME, "columns": columns_json(&self.columns), "stock": cards_json(&self.stock)})
    }

    fn to_text(&self) -> String {
        format!("Game: {}\n{}{}", NAME, card_line("Stock", &self.stock), columns_text(&self.columns))
    }

    fn summary(&self) -> String {
        let face_down: usize = self.columns.iter().map(|column| column.face_down).sum();
        let columns = count(self.columns.len(), "column");
        format!("{}, {columns}, {face_down} face down, {} in the stock", self.deck.describe(), self.stock.len())
    }

    fn parse_move(&self, text: &str) -> Result<Move, String> {
        match split_arrow(text) {
            Some((card, target)) => Ok(Move::Carry(card.parse()?, target.parse()?)),
            None if text.eq_ignore_ascii_case("deal") => Ok(Move::Deal),
            None => Err(format!("{} is not a move; write `7D -> 8D`, `KH -> c3` or `deal`", quoted(text))),
        }
    }

    fn position_json(&self, position: &Position) -> Value {
        self.at(position).to_json()
    }

    fn draw(&self, position: &Position) -> String {
        let layout = self.at(position);
        card_line("Stock", &layout.stock) + &draw_columns(&layout.columns)
    }
}

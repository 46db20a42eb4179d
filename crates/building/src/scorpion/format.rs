//! Scorpion instances and moves, as JSON and as text.

use base::input::{Document, InputError};
use base::{count, quoted};
use engine::cards::{
    CardReader, Deck, Shape, card_line, cards_json, check_lines, columns_json, draw_columns, take_columns,
};
use engine::{Clues, Notation, RuleWords, split_arrow};
use serde_json::{Value, json};

use super::rules::{Move, Position, Scorpion};
use crate::patience::{HouseRules, SCORPION};

pub(super) const NAME: &str = SCORPION;

pub(super) const CLUES: Clues = Clues {
    is_certain: |_| false,
    presets_for: |document| {
        Vec::from_iter((Shape::of(document) == Some(Shape { columns: vec![7; 7], stock: 3 })).then_some(None))
    },
    own_keys: &[],
    has_cards: true,
    rules: &[
        RuleWords { key: "finished", spelling: "`Finished: stay` or `leave`", usual: "stay", synonyms: &[] },
        RuleWords { key: "deal_when", spelling: "`Deal-when: any-time` or `stuck`", usual: "any-time", synonyms: &[] },
        RuleWords { key: "spaces", spelling: "`Spaces: kings` or `any`", usual: "kings", synonyms: &[] },
    ],
};

impl Scorpion {
    /// The deal, and the house rules that it is played under.
    pub(super) fn read(document: &mut Document) -> Result<(Self, HouseRules), InputError> {
        let mut rules = HouseRules::NONE.changed(document)?;
        let (ranks, suits) = (document.take("ranks"), document.take("suits"));
        let stock_field = document.take_either("stock", "talon")?;
        let (mut reader, usual) = (CardReader::of(document), HouseRules::usual_columns());
        let (words, typed) = take_columns(document, Some(&usual))?;
        let mut columns = reader.columns(&words)?;
        document.finish()?;
        let mut stock = reader.stock(stock_field)?;
        if typed.is_solvitaire {
            stock.reverse();
        }
        let deck = reader.deck(ranks, suits)?;
        let is_certain = typed.settle(&mut columns, Some(&usual), HouseRules::setting(&deck), document)?;
        check_lines(document, &deck, &[stock_field], is_certain)?;
        if let Some(field) = stock_field.filter(|_| stock.len() > columns.len()) {
            return Err(field.error(format!(
                "the stock of {} is longer than the {} that it is dealt onto",
                count(stock.len(), "card"),
                count(columns.len(), "column")
            )));
        }
        if document.is_talon_board() && deck == Deck::usual() && !document.states("finished") {
            rules = rules.as_in_pysol();
        }
        Ok((Self { deck, columns, stock }, rules))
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
        HouseRules::NONE.text(&self.deck, &self.columns, &self.stock)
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

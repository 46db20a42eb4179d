//! Reads an instance of a building game.

use super::keys::{Stated, read_count};
use super::rules::{Patience, Position};
use super::values::Rules;
use crate::cards::{Card, CardReader};
use crate::input::{Document, InputError};

impl Patience {
    pub(super) fn read(document: &mut Document) -> Result<Self, InputError> {
        let mut rules = Rules::default();
        let stated = Stated::take(document, &mut rules)?;
        let ranks = document.take("ranks");
        let rank_count = ranks.map_or(Ok(13), |field| read_count(&field, 1))? as u32;
        let decks = document.take("decks").map_or(Ok(1), |field| read_count(&field, 1))?;
        stated.check(&rules, rank_count)?;
        let mut reader = CardReader::default();
        let columns = reader.columns(document)?;
        let mut cells = reader.pile(document.take("in_cells"))?;
        cells.sort();
        let (reserve, stock) = (reader.pile(document.take("reserve"))?, reader.pile(document.take("stock"))?);
        let waste = reader.pile(document.take("waste"))?;
        let mut raised = Vec::new();
        for word in document.take("foundations").map(|field| field.words()).transpose()?.unwrap_or_default() {
            let top: Card = word.parse(str::parse)?;
            for below in 0..=(top.rank + rank_count - rules.base) % rank_count {
                let card = Card::new((rules.base - 1 + below) % rank_count + 1, top.suit);
                reader.imply(card, word.place)?;
                raised.push(card);
            }
        }
        document.finish()?;
        let deck = reader.decks(ranks, None, decks)?;
        let mut up = vec![0; deck.kinds()];
        raised.iter().for_each(|&card| up[deck.known(card)] += 1);
        let layout = Position { columns, cells, up, reserve, waste, stock, redealt: 0 };
        Ok(Self { deck, rules, layout, preset: None })
    }
}

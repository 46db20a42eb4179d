//! The most cards that can go up in Klondike.

use base::Budget;
use base::input::Error;
use engine::{Furthest, Recipe, Score};

use super::layout::Layout;
use super::rules::{Klondike, Move, Position};
use super::schedule::ORDER;
use super::spell::{spell, spell_as_given};

impl Klondike {
    pub(crate) fn furthest_in_bits(&self, budget: &Budget) -> Option<Furthest<Move>> {
        let (furthest, is_won) = self.bitboard()?.furthest(budget)?;
        Some(furthest.map(|actions| {
            if is_won { spell(self, &Layout::new(self), actions) } else { spell_as_given(self, actions) }
        }))
    }
}

impl Score for Klondike {
    fn score(&self, position: &Position) -> usize {
        position.foundations.iter().sum::<u32>() as usize
    }

    fn furthest(&self, budget: &Budget) -> Furthest<Move> {
        self.furthest_in_bits(budget).unwrap_or_else(|| self.as_patience().furthest_as(budget))
    }

    fn best_recipe(&self, horizon: Option<usize>) -> Result<Recipe, Error> {
        let recipe = Recipe { horizon, ..Recipe::new(ORDER) };
        recipe.only(ORDER).map(|()| recipe)
    }
}

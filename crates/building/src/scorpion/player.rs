//! Scorpion's players and its best lines are those of the building game with its rules.

use base::Budget;
use base::input::Error;
use engine::cards::{Card, Exposure, Sight};
use engine::{Furthest, Options, Played, Player, Ranking, Recipe, Scale, Score};

use super::rules::{Move, Position, Scorpion};
use crate::patience::{HouseRules, Patience};

impl Scorpion {
    pub(crate) fn as_patience(&self) -> Patience {
        HouseRules::NONE.game(self.deck.clone(), self.columns.clone(), self.stock.clone())
    }
}

impl Player for Scorpion {
    fn pieces(&self) -> usize {
        self.deck.len()
    }

    fn cards(&self, position: &Position) -> Vec<(Card, Exposure)> {
        let game = self.at(position).as_patience();
        game.exposures(&game.layout)
    }

    fn may_be_won(&self, position: &Position) -> bool {
        let game = self.at(position).as_patience();
        game.may_be_won(&game.layout)
    }

    fn play_on(&self, position: &Position, positions: usize, seed: u64, budget: &Budget) -> Played {
        self.at(position).as_patience().restart(positions, seed, budget)
    }

    fn rank_moves(&self, sight: &Sight, options: &Options) -> Ranking<Move> {
        self.as_patience().rank_blind(sight, options).translated(|chosen| chosen.try_into().ok())
    }

    fn blind_games(&self, budget: &Budget) -> Option<Vec<Played>> {
        self.as_patience().play_blind_games(budget)
    }

    fn scale(&self) -> Option<Scale> {
        self.as_patience().scale()
    }
}

impl Score for Scorpion {
    fn score(&self, position: &Position) -> usize {
        let game = self.at(position).as_patience();
        game.score(&game.layout)
    }

    fn furthest(&self, budget: &Budget) -> Furthest<Move> {
        self.as_patience().furthest_as(budget)
    }

    fn best_recipe(&self, horizon: Option<usize>) -> Result<Recipe, Error> {
        Ok(self.as_patience().rounds_recipe(horizon))
    }
}

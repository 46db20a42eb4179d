//! How hard a deal is, by how many of a fixed set of players win it.

use std::fmt;

use base::Budget;
use serde::{Serialize, Serializer};
use serde_json::json;

use crate::{Played, Player};

const SEARCHING_PLAYERS: usize = 48;
/// For each piece of the game, the weakest searching player meets this many positions, and each other so many times
/// more than the last.
const LEAST_SKILL: f64 = 0.5;
const SKILL_STEP: f64 = 1.15;
/// For a game that has not been calibrated: the hundredths of the games that are won at each level but the last.
const USUAL_SHARES: [u32; 4] = [65, 45, 25, 8];

/// How hard a deal is to win. It depends on nothing but the deal and its rules.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Grade {
    /// From 1, which is easy, to 5.
    pub level: u8,
    /// How many of the trial games were won.
    pub wins: u32,
    /// How many were played.
    pub games: u32,
    /// How many cards blind players got up or cleared in all of them.
    pub cards: u32,
    /// Who played them: `blind` players, who see no face-down card and undo no move, or `searching` ones,
    /// who see every card but give up after a number of positions.
    pub players: &'static str,
}

impl Grade {
    /// `None` if the budget ran out, since the grade would then depend on the machine.
    pub(crate) fn of<G: Player + ?Sized>(game: &G, budget: &Budget) -> Option<Self> {
        let (players, ends) = match game.blind_games(budget) {
            Some(ends) => ("blind", ends),
            None => ("searching", searching_games(game, budget)),
        };
        budget.stopped().ok()?;
        let (wins, games) = (ends.iter().filter(|end| end.is_won).count() as u32, ends.len() as u32);
        let cards = ends.iter().map(|end| end.cards as u32).sum();
        let scale = game.scale().unwrap_or(USUAL_SHARES.map(|share| ((share * games).div_ceil(100), 0)));
        let level = 1 + scale.iter().filter(|&&least| (wins, cards) < least).count() as u8;
        Some(Self { level, wins, games, cards, players })
    }
}

fn searching_games<G: Player + ?Sized>(game: &G, budget: &Budget) -> Vec<Played> {
    let skills = std::iter::successors(Some(LEAST_SKILL * game.pieces() as f64), |skill| Some(skill * SKILL_STEP));
    let start = game.start();
    let play = |(skill, seed): (f64, u64)| game.play_on(&start, skill.ceil() as usize, seed, budget);
    skills.zip(0..).take(SEARCHING_PLAYERS).take_while(|_| budget.check().is_ok()).map(play).collect()
}

impl fmt::Display for Grade {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let Self { level, wins, games, players, .. } = self;
        write!(out, "grade {level} of 5, where 1 is easy: {players} players won {wins} of {games} games")
    }
}

impl Serialize for Grade {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        json!({"level": self.level, "wins": self.wins, "games": self.games, "cards": self.cards, "players": self.players})
            .serialize(serializer)
    }
}

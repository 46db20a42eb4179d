//! Replays a best line, however it was found.

use base::input::Error;

use crate::{AnyCompile, AnyMove, Best, Furthest};

pub fn no_score() -> Error {
    Error::Usage("--best is for games in which cards go up or are cleared, and this is none".into())
}

impl Best {
    /// A line that wins needs no other proof.
    pub(crate) fn of(game: &dyn AnyCompile, Furthest { moves, is_proved }: Furthest<AnyMove>) -> Result<Self, Error> {
        let cards = game.score_after(&moves).ok_or_else(|| Error::bug("the best line", "is illegal"))?;
        let optimal = is_proved || game.replay(&moves).is_ok();
        Ok(Self { cards, moves: moves.iter().map(AnyMove::to_string).collect(), optimal })
    }
}

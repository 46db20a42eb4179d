//! Which methods are tried for a building game, and in what order.

use super::moves::Move;
use super::rules::{Patience, Position};
use crate::input::Error;
use crate::pipeline::{
    Attempt, Compile, Encoding, EncodingId, Finding, Ladder, NoEvidence, Options, Recipe, Request, any_win_until,
};
use crate::registry::{Outlook, Resume};

impl Resume for Patience {
    fn outlook(&self, position: &Position, options: &Options) -> Result<Outlook<Move>, Error> {
        Outlook::of(&self.at(position), options)
    }
}

impl Patience {
    /// The game that starts at `position`.
    pub(super) fn at(&self, position: &Position) -> Self {
        let mut game = Self { layout: Position { redealt: 0, ..position.clone() }, ..self.clone() };
        game.rules.redeals = self.rules.redeals.map(|limit| limit - position.redealt);
        game
    }
}

impl Compile for Patience {
    type Evidence = NoEvidence;
    const ENCODINGS: &'static [EncodingId<'static>] = &[EncodingId { name: "steps", version: 1 }];

    fn ladder<'a>(&'a self, _: Request<'a>) -> Result<Ladder<'a, Self>, Error> {
        Ok(Box::new(std::iter::once(Attempt::direct("search", |budget| match any_win_until(self, 200_000, budget) {
            Ok(Some(win)) => Finding::Moves(win.moves().to_vec()),
            Ok(None) => Finding::Exhausted,
            Err(_) => Finding::Nothing,
        }))))
    }

    fn encoding<'a>(&'a self, recipe: &Recipe) -> Result<Box<dyn Encoding<Move> + 'a>, Error> {
        Err(recipe.unsupported())
    }
}

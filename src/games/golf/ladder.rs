//! Which methods are tried for Golf and its kin, and in what order.

use super::rules::{Golf, Move, Position};
use super::steps::Steps;
use crate::input::Error;
use crate::pipeline::{Beamable, Compile, Encoding, EncodingId, Ladder, Optimise, Options, Recipe, Request, Searched};
use crate::registry::{Outlook, Resume};

const STEPS: EncodingId = EncodingId { name: "steps", version: 1 };
const WIDTHS: &[usize] = &[8, 32, 128, 512, 2048, 8192, 1 << 15, 1 << 17, 1 << 19, usize::MAX];

impl Resume for Golf {
    fn outlook(&self, position: &Position, options: &Options) -> Result<Outlook<Move>, Error> {
        Outlook::of(&self.at(position), options)
    }
}

impl Compile for Golf {
    type Evidence = Searched;
    const ENCODINGS: &'static [EncodingId<'static>] = &[STEPS];

    fn ladder<'a>(&'a self, request: Request<'a>) -> Result<Ladder<'a, Self>, Error> {
        self.search_then_formula(WIDTHS, request)
    }

    fn encoding<'a>(&'a self, recipe: &Recipe) -> Result<Box<dyn Encoding<Move> + 'a>, Error> {
        recipe.only(STEPS)?;
        Ok(Box::new(Steps::new(self, recipe.max_cost)))
    }

    fn optimiser(&self) -> Option<&dyn Optimise> {
        Some(self)
    }
}

impl Optimise for Golf {
    /// Each card must go to the hole.
    fn least_cost(&self) -> u64 {
        self.to_play().iter().flatten().count() as u64
    }
}

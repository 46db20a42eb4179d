//! Which methods are tried for Pyramid, and in what order.

use super::rules::{Move, Position, Pyramid};
use super::steps::Steps;
use crate::input::Error;
use crate::pipeline::{Beamable, Compile, Encoding, EncodingId, Ladder, Optimise, Options, Recipe, Request, Searched};
use crate::registry::{Outlook, Resume};

const STEPS: EncodingId = EncodingId { name: "steps", version: 1 };
const WIDTHS: &[usize] = &[16, 128, 1024, 8192, 1 << 17, usize::MAX];

impl Resume for Pyramid {
    fn outlook(&self, position: &Position, options: &Options) -> Result<Outlook<Move>, Error> {
        Outlook::of(&self.at(position), options)
    }

    fn is_lasting(&self, _: &Position, chosen: &Move) -> bool {
        self.rules.redeals.is_some() || matches!(chosen, Move::Remove(..))
    }
}

impl Compile for Pyramid {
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

impl Optimise for Pyramid {
    /// A move takes at most two cards from the pyramid.
    fn least_cost(&self) -> u64 {
        self.layout.places.iter().flatten().count().div_ceil(2) as u64
    }
}

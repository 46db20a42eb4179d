//! Stacking is decided by the cubic algorithm, or on request by formulas.

use std::iter::once;

use itertools::Itertools;
use serde_json::{Value, json};

use super::arcs::Arcs;
use super::rules::{Move, Position, Stacking};
use crate::budget::Budget;
use crate::games::hint::{Outlook, Resume};
use crate::pipeline::{Attempt, Compile, Encoding, EncodingId, Finding, Grounds, Ladder, Recipe, Request};
use crate::solver::Tuning;
use crate::{Error, Options};

const ARCS: EncodingId = EncodingId { name: "arcs", version: 1 };

impl Stacking {
    /// The tighter of the instance's own limit and `asked`.
    fn limit(&self, asked: Option<u64>) -> Option<u64> {
        self.max_cost.into_iter().chain(asked).min()
    }
}

/// Each pile is like one card in its slot.
impl Resume for Stacking {
    fn outlook(&self, position: &Position, options: &Options) -> Result<Outlook<Move>, Error> {
        let piles = position.piles.iter().copied().collect_vec();
        let rest = Self::new(piles.iter().map(|&card| self.slots[card]).collect(), position.budget);
        Ok(Outlook::of(&rest, options)?.map(|moves| moves.iter().map(|chosen| Move::of(piles[chosen.card])).collect()))
    }
}

impl Compile for Stacking {
    const ENCODINGS: &'static [EncodingId<'static>] = &[ARCS];
    const ALWAYS_OPTIMAL: bool = true;

    fn ladder<'a>(&'a self, request: Request<'a>) -> Result<Ladder<'a, Move>, Error> {
        let recipe = self.recipe(request)?;
        Ok(Box::new(once(match request.encoding {
            Some(_) => Attempt::Formula { recipe, tuning: Tuning::default() },
            None => Attempt::direct("intervals", move |budget| match self.cheapest(budget) {
                Ok((cost, _)) if self.limit(request.max_cost).is_some_and(|limit| limit < *cost) => {
                    Finding::Refuted(Grounds {
                        explanation: format!("the cheapest game costs {cost}"),
                        evidence: Some(json!({"least_cost": cost})),
                    })
                }
                Ok((_, moves)) => Finding::Moves(moves.clone()),
                Err(_) => Finding::Nothing,
            }),
        })))
    }

    fn recipe(&self, request: Request) -> Result<Recipe, Error> {
        match request.horizon {
            Some(_) => Err(Error::Usage("stacking has no horizon; --max-cost limits its cost".into())),
            None => Ok(Recipe { max_cost: request.max_cost, ..Recipe::new(ARCS) }),
        }
    }

    fn encoding<'a>(&'a self, recipe: &Recipe) -> Result<Box<dyn Encoding<Move> + 'a>, Error> {
        let mut distances = (0..self.slots.len()).array_combinations().map(|[card, onto]| self.distance(card, onto));
        if distances.try_fold(0i64, i64::checked_add_unsigned).is_none() {
            return Err(Error::Usage("the slots are so far apart that the formula's weights would overflow".into()));
        }
        match recipe.id() {
            ARCS => Ok(Box::new(Arcs::new(self, self.limit(recipe.max_cost)))),
            _ => Err(recipe.unsupported()),
        }
    }

    /// The recurrence is its own check: it is worked out again.
    fn check_evidence(&self, evidence: &Value, max_cost: Option<u64>, budget: &Budget) -> Result<(), String> {
        match self.optimum(budget) {
            Some(least)
                if evidence["least_cost"] == least && self.limit(max_cost).is_some_and(|limit| limit < least) =>
            {
                Ok(())
            }
            _ => Err("that is not the least cost, or it is within the limit".into()),
        }
    }

    fn optimum(&self, budget: &Budget) -> Option<u64> {
        self.cheapest(budget).ok().map(|(cost, _)| *cost)
    }
}

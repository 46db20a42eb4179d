//! The one formula that is written for an instance: plain, weighted, countable, or for the best line.

use std::iter::once;

use base::Budget;
use base::input::Error;
use sat::{Formula, WcnfFormat};

use crate::{Aim, AnyCompile, Cnf, Compiled, Encoding, Guarantee, Options, Recipe, Request, no_score};

/// What to add to the plain formula. Start from [`Form::default`].
#[derive(Clone, Copy, Debug, Default)]
pub struct Form {
    /// A comment with the name of each variable.
    pub names: bool,
    /// Soft clauses for the cost, which make it weighted MaxSAT in this format.
    pub wcnf: Option<WcnfFormat>,
    /// A projection, on which the models are one to one with the wins that
    /// [`Instance::count`](crate::Instance::count) counts.
    pub countable: bool,
    /// No goal, but a soft clause for each card that can go up or be cleared. The format is that of `wcnf`, if it has one.
    pub best: bool,
    /// What the formula must be able to show. By default it is the game's usual one.
    pub aim: Option<Aim>,
}

/// `countable` is the game's recipe with a projection, if `form` asks for one.
pub fn encode(
    game: &dyn AnyCompile,
    options: &Options,
    max_cost: Option<u64>,
    form: Form,
    countable: Option<Recipe>,
    budget: &Budget,
) -> Result<Cnf, Error> {
    let request = Request {
        max_cost,
        is_weighted: form.wcnf.is_some() || form.best,
        aim: form.aim,
        ..Request::new(game, options)?
    };
    let recipe = match countable {
        Some(recipe) => fit_for_counting(recipe, request)?,
        None if form.best => recipe_for_the_best(game, request)?,
        None => recipe_for(game, request)?,
    };
    if recipe.max_cost != request.max_cost {
        return Err(Error::Usage(format!("the {} encoding cannot limit the cost; try steps", recipe.encoding)));
    }
    let mut compiled = Compiled::build(game, recipe, Formula::new(form.names), options.max_clauses, budget)?;
    if request.is_weighted {
        compiled.add_costs()?;
    } else if form.countable {
        compiled.add_projection();
    }
    compiled.finish_compactly();
    Ok(compiled.into_cnf())
}

/// The game's usual recipe if that serves the request's aim, or else that of the first encoding that does.
pub fn recipe_for(game: &dyn AnyCompile, request: Request) -> Result<Recipe, Error> {
    let usual = game.recipe(request)?;
    let Some(aim) = request.aim else { return Ok(usual) };
    let serves = |recipe: &Recipe| {
        let is_fit = |encoding: Box<dyn Encoding<_>>| match aim {
            Aim::Win => encoding.guarantee() != Guarantee::LossesOnly && !encoding.needs_lemmas(),
            Aim::Loss => encoding.guarantee().proves_losses(),
        };
        recipe.max_cost == request.max_cost && game.encoding(recipe).is_ok_and(is_fit)
    };
    let is_chosen = request.encoding.is_some() || request.options.horizon.is_some();
    let others = game.encodings().iter().filter(|_| !is_chosen);
    let others = others.filter_map(|&id| game.recipe(Request { encoding: Some(id), ..request }).ok());
    let lack = match aim {
        Aim::Win => "whose every model is a win",
        Aim::Loss => "whose refutation proves a loss",
    };
    once(usual).chain(others).find(serves).ok_or_else(|| {
        Error::Usage(match is_chosen {
            true => format!("this is no formula {lack}; leave out --encoding and --horizon"),
            false => format!("under these rules there is no formula {lack}; `solsat solve` may still decide by search"),
        })
    })
}

/// Anything else that shapes the formula would leave out some wins.
fn fit_for_counting(recipe: Recipe, request: Request) -> Result<Recipe, Error> {
    let Request { options, encoding, is_weighted, .. } = request;
    if is_weighted || options.horizon.is_some() || !options.switches.is_empty() {
        return Err(Error::Usage("a countable formula takes no --wcnf, no --horizon and no switches".into()));
    }
    match encoding.filter(|&wanted| wanted != recipe.id()) {
        Some(other) => Err(Error::Usage(format!("the countable encoding is {}, not {other}", recipe.encoding))),
        None => Ok(recipe),
    }
}

fn recipe_for_the_best(game: &dyn AnyCompile, request: Request) -> Result<Recipe, Error> {
    let Request { options, encoding, aim, max_cost, .. } = request;
    if aim.is_some() || max_cost.is_some() || !options.switches.is_empty() {
        return Err(Error::Usage("a formula for the best line takes no --for, no --max-cost and no switches".into()));
    }
    let recipe = game.best_recipe(options.horizon).ok_or_else(no_score)??;
    match encoding.filter(|wanted| wanted.name != recipe.encoding) {
        Some(other) => Err(Error::Usage(format!("the encoding for the best line is {}, not {other}", recipe.encoding))),
        None => Ok(recipe),
    }
}

//! Turns a CNF file and what some solver said of it into a verdict.

use std::time::Duration;

use base::Budget;
use base::input::{Error, InputError};
use itertools::Itertools;
use sat::{Answer, Claim, Dimacs, Formula, Model, Solver, SolverOutput, Tuning};

use super::form::recipe_for;
use crate::{
    Aim, AnyCompile, AnyMove, Best, Compiled, Decoded, Furthest, Guarantee, Header, Optimise, Options, Request, Solved,
    Verdict,
};

/// How long an embedded solver looks for a model of a formula that is claimed to have none.
const SECOND_OPINION: Duration = Duration::from_secs(1);
/// No estimate exceeds its formula's size by as much as this factor and margin.
const ESTIMATE_SLACK: (u64, u64) = (100, 10_000_000);

/// `max_cost` is the instance's own limit on the cost of a win.
pub fn decode(
    game: &dyn AnyCompile,
    max_cost: Option<u64>,
    header: &Header,
    file: &Dimacs,
    output: &SolverOutput,
) -> Result<Solved, Error> {
    if max_cost.is_some_and(|limit| header.recipe.max_cost.is_some_and(|own| own > limit)) {
        return Err(InputError::new("the header's `max-cost` is more than its instance allows").into());
    }
    let budget = &Budget::default();
    let mut compiled = build(game, header, file, budget)?;
    let difference = difference(&compiled.formula, file);
    if let Some(what) = difference.as_ref().filter(|_| !is_extended(&compiled.formula, file)) {
        return Err(altered(what).into());
    }
    let no_answer = || Solved::unknown("the solver gave no answer; it may have run out of time");
    let mut solved = match &output.claim {
        Claim::Satisfiable(literals) | Claim::BestSoFar(literals) => {
            let model = Model::from_literals(literals, file.variables);
            match model.and_then(|model| model.check_clauses(file.clauses()).map(|()| model)) {
                Ok(model) => match compiled.decode(&model, budget)? {
                    Decoded::Moves(moves) if header.recipe.is_for_the_best() => {
                        return Ok(Solved { stats: compiled.stats(), ..best_of(game, &compiled, moves, budget)? });
                    }
                    Decoded::Moves(moves) => within(compiled.won(&moves, budget)?, max_cost),
                    Decoded::Refine(_) => compiled.spurious(),
                },
                Err(_) if matches!(output.claim, Claim::BestSoFar(_)) => no_answer(),
                Err(why) => {
                    return Err(Error::CheckFailed(format!("the model is cut short or is for another formula: {why}")));
                }
            }
        }
        Claim::Unsatisfiable if header.recipe.is_for_the_best() => {
            Solved::unknown("the formula is for the best line, so that it is unsatisfiable proves nothing")
        }
        Claim::Unsatisfiable if difference.is_some() => {
            Solved::unknown("the formula is unsatisfiable, but clauses have been added to it, so that proves nothing")
        }
        Claim::Unsatisfiable => match (compiled.refuted(), header.recipe.max_cost.filter(|&own| Some(own) != max_cost))
        {
            (Solved { verdict: Verdict::Unwinnable, .. }, Some(cost)) => {
                Solved::unknown(format!("no win costs {cost} or less, but a dearer one may exist"))
            }
            (solved @ Solved { verdict: Verdict::Unwinnable, .. }, None) => {
                cross_examine(&compiled.formula, output)?;
                Solved { rests_on: Some("the solver that wrote this output".into()), ..solved }
            }
            (solved, _) => solved,
        },
        Claim::Unknown | Claim::Silent => no_answer(),
    };
    if let Verdict::Unknown(reason) = &mut solved.verdict {
        let is_refuted = matches!(output.claim, Claim::Unsatisfiable) && difference.is_none();
        *reason += &format!("; next, try {}", next_commands(game, max_cost, header, is_refuted));
    }
    let optimiser = solved.verdict.win().and(game.optimiser());
    let exact_cost = optimiser.and_then(Optimise::exact_method).map(|least| least(budget)).transpose()?;
    // A MaxSAT solver's word that its model is optimal cannot be checked.
    let lower_bound = exact_cost.or(file.soft.as_ref().and(optimiser).map(Optimise::least_cost));
    Ok(Solved { stats: compiled.stats(), lower_bound, ..solved })
}

/// A MaxSAT solver's word that its line is the best cannot be checked, so only a win is optimal.
fn best_of(game: &dyn AnyCompile, compiled: &Compiled, moves: Vec<AnyMove>, budget: &Budget) -> Result<Solved, Error> {
    let solved = match game.replay(&moves) {
        Ok(_) => compiled.won(&moves, budget)?,
        Err(_) => {
            Solved::unknown("this model's line does not win, and a solver's word that it is the best is not checked")
        }
    };
    Ok(Solved { best: Some(Best::of(game, Furthest { moves, is_proved: false })?), ..solved })
}

/// The formula that a solve has dumped may be one that ignores the instance's limit.
fn within(solved: Solved, max_cost: Option<u64>) -> Solved {
    match solved.verdict.win().zip(max_cost) {
        Some((win, limit)) if win.cost() > limit => {
            Solved::unknown(format!("this model's win costs {}, which is more than {limit}", win.cost()))
        }
        _ => solved,
    }
}

/// The formulas that could decide what that of `header` has not.
fn next_commands(game: &dyn AnyCompile, max_cost: Option<u64>, header: &Header, is_refuted: bool) -> String {
    let (options, tried) = (Options::default(), &header.recipe);
    let is_new = |&(aim, _): &(Aim, &str)| {
        let recipe = Request::new(game, &options)
            .and_then(|request| recipe_for(game, Request { max_cost, aim: Some(aim), ..request }));
        recipe.is_ok_and(|recipe| recipe.encoding != tried.encoding || recipe.horizon > tried.horizon)
    };
    let mut flags = [(Aim::Loss, "--for loss"), (Aim::Win, "--for win")]
        .into_iter()
        .filter(is_new)
        .map(|(_, flag)| flag.to_owned())
        .collect_vec();
    if let Some(horizon) = tried.horizon.filter(|_| is_refuted && header.guarantee == Guarantee::WinsOnly) {
        flags.push(format!("--encoding {} --horizon {}", tried.encoding, horizon.saturating_mul(2).max(1)));
    }
    match flags.is_empty() {
        true => "`solsat solve INSTANCE`".into(),
        false => flags.iter().map(|flags| format!("`solsat encode INSTANCE {flags}`")).join(" or "),
    }
}

fn altered(what: &str) -> InputError {
    InputError::new(format!("the formula is not the one that its header describes ({what}); was it edited?"))
}

/// Builds the formula that `header` describes, and makes sure that `file` is that formula.
pub fn rebuild<'a>(
    game: &'a dyn AnyCompile,
    header: &Header,
    file: &Dimacs,
    budget: &Budget,
) -> Result<Compiled<'a>, Error> {
    let compiled = build(game, header, file, budget)?;
    difference(&compiled.formula, file).map_or(Ok(compiled), |what| Err(altered(&what).into()))
}

fn build<'a>(game: &'a dyn AnyCompile, header: &Header, file: &Dimacs, budget: &Budget) -> Result<Compiled<'a>, Error> {
    // The file bounds the work, so that a few bytes of header cannot ask for gigabytes.
    let max_clauses = file.clauses().count() as u64 * ESTIMATE_SLACK.0 + ESTIMATE_SLACK.1;
    let built = Compiled::build(game, header.recipe.clone(), Formula::default(), max_clauses, budget);
    let mut compiled = built.map_err(|error| match error {
        Error::TooLarge { .. } => altered("it is far too short").into(),
        Error::Usage(message) => InputError::new(message).into(),
        other => other,
    })?;
    for (lemma, number) in header.lemmas.iter().zip(1..) {
        budget.check()?;
        compiled.add_lemma(lemma.clone()).map_err(|why| altered(&format!("lemma {number} is false: {why}")))?;
    }
    if compiled.encoding.guarantee() != header.guarantee {
        return Err(altered(&format!("its guarantee is {}", compiled.encoding.guarantee())).into());
    }
    if file.soft.is_some() {
        compiled.add_costs().map_err(|_| altered("its soft clauses differ"))?;
    }
    compiled.finish();
    Ok(compiled)
}

fn difference(formula: &Formula, file: &Dimacs) -> Option<String> {
    let mut pairs = formula.clauses().zip_longest(file.clauses());
    match pairs.position(|pair| pair.both().is_none_or(|(built, read)| built != read)) {
        Some(index) => Some(format!("clause {} differs", index + 1)),
        None if formula.soft != file.soft => Some("its soft clauses differ".into()),
        None => (formula.variable_count() != file.variables).then(|| "the number of variables differs".into()),
    }
}

/// Whether `file` has the formula's clauses in their order, and perhaps other clauses and variables too.
fn is_extended(formula: &Formula, file: &Dimacs) -> bool {
    let mut read = file.clauses();
    formula.clauses().all(|built| read.contains(&built))
        && formula.soft == file.soft
        && formula.variable_count() <= file.variables
}

/// "Unsatisfiable" carries no evidence, and a log is easily paired with the wrong formula. So the
/// claim stands only if a short search does not disprove it, and the log names no other formula.
fn cross_examine(formula: &Formula, output: &SolverOutput) -> Result<(), Error> {
    let size = (formula.variable_count(), formula.clause_count());
    let budget = Budget::new(Some(SECOND_OPINION), None, None);
    let second_opinion = Solver::default().start(Tuning::default())?.try_to_solve(formula, &budget)?;
    match (second_opinion, output.echoed_size) {
        (Answer::Satisfiable(_), _) => Err(Error::CheckFailed(
            "the solver says unsatisfiable, but the formula has a model; is its output for another formula?".into(),
        )),
        (Answer::Undecided, Some(echoed @ (variables, clauses))) if echoed != size => Err(Error::CheckFailed(format!(
            "the solver's output is for another formula, of {variables} variables and {clauses} clauses"
        ))),
        _ => Ok(()),
    }
}

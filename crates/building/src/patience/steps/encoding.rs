//! Chains the steps up to the horizon, and reads a model as moves.

use base::{Budget, Stop, saturated};
use engine::{Decoded, Encoding, Game, Guarantee, Recipe, unit_costs};
use itertools::Itertools;
use sat::{Formula, Lit, Model, name};

use super::spots::{Spot, Spots};
use super::state::State;
use super::step::Step;
use crate::patience::gathering::clauses_to_gather;
use crate::patience::moves::{Carry, Move, Place};
use crate::patience::pieces::{Origin, Pieces};
use crate::patience::rules::Patience;
use crate::patience::seats::{Seats, clauses_to_raise};
use crate::patience::values::{Build, DealTo, DealWhen, Lift, Refill};

pub(crate) struct Steps<'a> {
    game: &'a Patience,
    /// How many moves a win may have.
    horizon: usize,
    max_cost: Option<u64>,
    built: Option<Built<'a>>,
}

struct Built<'a> {
    spots: Spots<'a>,
    states: Vec<State>,
    steps: Vec<Step>,
    /// Whether each step is a move.
    moves: Vec<Lit>,
}

impl<'a> Steps<'a> {
    pub(crate) fn new(game: &'a Patience, recipe: &Recipe) -> Self {
        let within_cost = recipe.max_cost.map_or(usize::MAX, saturated);
        Self { game, horizon: recipe.horizon.unwrap_or(0).min(within_cost), max_cost: recipe.max_cost, built: None }
    }

    /// Each refill takes a step, though it is no move.
    fn most_refills(&self) -> usize {
        let layout = &self.game.layout;
        match self.game.rules.refill {
            Refill::None => 0,
            Refill::Reserve => layout.reserve.len(),
            Refill::Waste => layout.waste.len() + layout.stock.len(),
        }
    }

    /// With several decks a move can swap two columns without moving a whole one. The rules let a player
    /// who has only such moves deal, and the formula does not.
    fn misses_some_deals(&self) -> bool {
        self.game.rules.deal_when == DealWhen::Stuck && self.game.deck.copies() > 1
    }
}

impl Encoding<Move> for Steps<'_> {
    fn guarantee(&self) -> Guarantee {
        let has_every_win = self.max_cost == Some(self.horizon as u64) && !self.misses_some_deals();
        if has_every_win { Guarantee::Exact } else { Guarantee::WinsOnly }
    }

    fn has_wins_up_to(&self) -> Option<usize> {
        (self.max_cost.is_none() && !self.misses_some_deals()).then_some(self.horizon)
    }

    fn note(&self) -> Option<String> {
        (self.guarantee() == Guarantee::WinsOnly)
            .then(|| format!("it has only the wins of at most {} moves", self.horizon))
    }

    fn costs(&self) -> Option<Vec<(u64, Lit)>> {
        unit_costs(self.built.as_ref().filter(|_| !self.misses_some_deals())?.moves.iter().copied())
    }

    fn drops_unused_variables(&self) -> bool {
        true
    }

    fn estimated_clauses(&self) -> u64 {
        let Patience { deck, rules, layout, .. } = self.game;
        let [cards, columns, talon] =
            [deck.len(), layout.columns.len(), layout.stock.len() + layout.waste.len()].map(|count| count as u64);
        let (hosts, dealt) =
            (cards / u64::from(deck.ranks()), if rules.deal_to == DealTo::Columns { talon } else { 0 });
        let hosts = if rules.gather > 0 || rules.build == Build::Waste {
            cards
        } else {
            hosts * if rules.builds_down() { 1 } else { 2 }
        };
        let spots = cards * (hosts + columns + 3) + dealt * cards;
        let for_gathering = if rules.gather > 0 { clauses_to_gather(cards, columns) } else { 0 };
        let for_seats =
            cards * clauses_to_raise(self.game) * if rules.lift == Lift::RestrictedSequence { hosts + 2 } else { 2 };
        let for_columns = if rules.lift == Lift::Any || !rules.builds_down() || dealt > 0 {
            columns * (dealt * cards + 2 * cards * (hosts + 3))
        } else {
            0
        };
        let counting = cards * (30 + 4 * (rules.cells as u64).min(cards)) + talon * 8 * (rules.draw as u64).min(talon);
        let step = (12 * spots + counting + for_seats + (self.most_refills() as u64).pow(2))
            .saturating_add(for_columns)
            .saturating_add(for_gathering);
        step.saturating_mul((self.horizon as u64).saturating_add(self.most_refills() as u64 + 1))
    }

    fn build(&mut self, formula: &mut Formula, budget: &Budget) -> Result<(), Stop> {
        let pieces = Pieces::new(self.game);
        let (seats, filled) = Seats::new(&pieces, formula).unzip();
        let spots = Spots::new(pieces, seats);
        let (mut states, mut steps) = (vec![State::new(&spots, formula, None)], Vec::new());
        states[0].filled = filled.unwrap_or_default();
        for time in 0..self.horizon + self.most_refills() {
            budget.check()?;
            states.push(State::new(&spots, formula, states.last()));
            steps.push(Step::between(&spots, formula, &states[time], &states[time + 1], budget)?);
        }
        let is_won = states[steps.len()].is_won(&spots, formula);
        formula.add([is_won]);
        if let Some(limit) = self.game.rules.redeals.filter(|&limit| limit < steps.len()) {
            formula.at_most(limit, &steps.iter().map(|step| step.redeal).collect_vec());
        }
        let is_move = |(step, time): (&Step, usize)| {
            !formula.or(step.refills.iter().copied().chain([step.idle]), || name!("no_move", time))
        };
        let moves = steps.iter().zip(1..).map(is_move).collect_vec();
        if self.most_refills() > 0 {
            formula.at_most(self.horizon, &moves);
        }
        self.built = Some(Built { spots, states, steps, moves });
        Ok(())
    }

    fn decode(&mut self, model: &Model, _: &Budget) -> Result<Decoded<Move>, Stop> {
        let Built { spots, states, steps, .. } = self.built.as_ref().expect("a model follows the formula");
        let (mut position, mut moves) = (self.game.start(), Vec::new());
        for (step, (before, after)) in steps.iter().zip(states.iter().tuple_windows()) {
            let turns = [(step.draw, Move::Draw), (step.redeal, Move::Redeal), (step.deal, Move::Deal)];
            let chosen = match step.moves.iter().position(|&moves| model.value(moves)) {
                Some(piece) => {
                    let [(source, below), (target, _)] =
                        [before, after].map(|state| locate(spots, state, model, piece));
                    let size =
                        if let Place::Column(index) = source { position.columns[index].cards.len() - below } else { 1 };
                    self.game.spell(&position, &Carry { card: spots.pieces.all[piece].card, source, size, target })
                }
                None if let Some(&(_, turn)) = turns.iter().find(|(is_made, _)| model.value(*is_made)) => turn,
                None => continue,
            };
            moves.push(chosen);
            // The driver's replay reports an illegal move.
            if self.game.apply(&mut position, &chosen).is_err() {
                break;
            }
        }
        Ok(Decoded::Moves(moves))
    }
}

/// Where the model has a piece, and how many cards lie under it.
fn locate(spots: &Spots, state: &State, model: &Model, mut piece: usize) -> (Place, usize) {
    let mut below = 0;
    loop {
        let place =
            match *spots.of[piece].iter().find(|&&spot| model.value(state.at(piece, spot))).expect("it is somewhere") {
                Spot::On(host) => {
                    (piece, below) = (host, below + 1);
                    continue;
                }
                Spot::Floor(column) => Place::Column(column),
                Spot::Cell => Place::Cell,
                Spot::Up => Seats::place_of(spots.seats.as_ref(), &spots.pieces, model, piece),
                Spot::Undealt if spots.pieces.all[piece].origin == Origin::Reserve => {
                    spots.pieces.place_in_reserve(piece)
                }
                Spot::Undealt => Place::Waste,
            };
        return (place, below);
    }
}

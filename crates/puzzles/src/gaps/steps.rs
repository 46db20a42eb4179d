//! The `steps` encoding: where each card is after each move. `encodings/gaps.md` describes it.

use base::{Budget, Stop, saturated};
use engine::cards::Card;
use engine::{Decoded, Encoding, Guarantee, Recipe, unit_costs};
use itertools::Itertools;
use rustc_hash::FxHashMap;
use sat::{Formula, Lit, Model, name};

use super::rules::{Gaps, Move};

pub(super) struct Steps<'a> {
    game: &'a Gaps,
    horizon: usize,
    max_cost: Option<u64>,
    /// Every move at every step, in order of time.
    moves: Vec<(Lit, Move)>,
    is_idle: Vec<Lit>,
}

/// Whether a card is at a place, for each place that it can reach.
type Table = FxHashMap<(Card, usize), Lit>;

impl Gaps {
    /// With fixed suits no win is longer than this. Without them, nearly all wins are shorter.
    pub(super) fn usual_horizon(&self) -> usize {
        self.most_stays() as usize - (self.layout.len() - self.rows())
    }
}

impl<'a> Steps<'a> {
    pub(super) fn new(game: &'a Gaps, recipe: &Recipe) -> Self {
        let horizon = recipe.horizon.unwrap_or(0).min(recipe.max_cost.map_or(usize::MAX, saturated));
        Self { game, horizon, max_cost: recipe.max_cost, moves: Vec::new(), is_idle: Vec::new() }
    }

    fn fits(&self, table: &Table, card: Card, place: usize) -> Lit {
        match place % self.game.width {
            0 => self.game.may_start(card, place / self.game.width).into(),
            _ => table.get(&(Card::new(card.rank - 1, card.suit), place - 1)).copied().unwrap_or(Lit::FALSE),
        }
    }

    fn is_won(&self, formula: &mut Formula, spots: &[(Card, usize)], table: &Table, time: usize) -> Lit {
        let is_won = formula.variable(|| name!("won", time));
        spots
            .iter()
            .for_each(|&(card, place)| formula.add([!is_won, !table[&(card, place)], self.fits(table, card, place)]));
        is_won
    }

    fn step(&mut self, formula: &mut Formula, spots: &[(Card, usize)], before: &Table, time: usize) -> Table {
        let game = self.game;
        let guests = spots.iter().map(|&(card, place)| (place, before[&(card, place)])).into_group_map();
        let is_taken = |place| {
            formula.or(guests.get(&place).into_iter().flatten().copied(), || {
                name!("taken", game.place_name(place).as_str(), time - 1)
            })
        };
        let is_taken = (0..game.layout.len()).map(is_taken).collect_vec();
        let (mut after, mut choices) = (Table::default(), vec![self.is_won(formula, spots, before, time - 1)]);
        for own in spots.chunk_by(|left, right| left.0 == right.0) {
            let name =
                |what: &str, (card, place): (Card, usize)| name!(what, card, game.place_name(place).as_str(), time);
            let arrival = |&(card, place): &(Card, usize)| {
                formula
                    .implying_fresh([!is_taken[place], self.fits(before, card, place)], || name("goes", (card, place)))
            };
            let arrivals = own.iter().map(arrival).collect_vec();
            let moves = formula.or(arrivals.iter().copied(), || name!("moves", own[0].0, time));
            for (&spot, &arrives) in own.iter().zip(&arrivals) {
                let stays = formula.and([before[&spot], !moves], || name("stays", spot));
                after.insert(spot, formula.or([stays, arrives], || name("at", spot)));
                self.moves.push((arrives, game.move_to(spot.0, spot.1)));
            }
            choices.extend(arrivals);
        }
        formula.exactly_one(&choices);
        self.is_idle.push(choices[0]);
        after
    }
}

impl Encoding<Move> for Steps<'_> {
    fn guarantee(&self) -> Guarantee {
        let reaches_the_bound = self.game.row_suits.is_some() && self.horizon >= self.game.usual_horizon();
        if reaches_the_bound || self.max_cost == Some(self.horizon as u64) {
            Guarantee::Exact
        } else {
            Guarantee::WinsOnly
        }
    }

    fn has_wins_up_to(&self) -> Option<usize> {
        self.max_cost.is_none().then_some(self.horizon)
    }

    fn note(&self) -> Option<String> {
        (self.guarantee() == Guarantee::WinsOnly)
            .then(|| format!("it has only the wins of at most {} moves", self.horizon))
    }

    fn costs(&self) -> Option<Vec<(u64, Lit)>> {
        unit_costs(self.is_idle.iter().map(|&is_idle| !is_idle))
    }

    /// With fixed suits a won position has no move, so a model's moves end with the win.
    fn projection(&self) -> Option<Vec<Lit>> {
        self.game.row_suits.as_ref().map(|_| self.moves.iter().map(|&(is_made, _)| is_made).collect())
    }

    fn drops_unused_variables(&self) -> bool {
        true
    }

    fn estimated_clauses(&self) -> u64 {
        (15 * self.game.most_stays()).saturating_mul((self.horizon as u64).saturating_add(1))
    }

    fn build(&mut self, formula: &mut Formula, budget: &Budget) -> Result<(), Stop> {
        let spots = self.game.stays().into_iter().map(|stay| (stay.card, stay.place)).unique().collect_vec();
        let mut table: Table = spots
            .iter()
            .map(|&(card, place)| ((card, place), (self.game.layout[place] == Some(card)).into()))
            .collect();
        for time in 1..=self.horizon {
            budget.check()?;
            table = self.step(formula, &spots, &table, time);
        }
        let is_won = self.is_won(formula, &spots, &table, self.horizon);
        formula.add([is_won]);
        Ok(())
    }

    fn decode(&mut self, model: &Model, _: &Budget) -> Result<Decoded<Move>, Stop> {
        Ok(Decoded::Moves(model.chosen(&self.moves)))
    }
}

//! The `moves` encoding: one move of the rules at each step, so that its models can be counted.
//! `encodings/golf.md` describes it.

use base::{Budget, Stop, saturated};
use engine::cards::Card;
use engine::{Decoded, Encoding, Guarantee, unit_costs};
use itertools::Itertools;
use sat::{Formula, Lit, Model, name};

use super::rules::{Golf, Move};

pub(super) struct Moves<'a> {
    game: &'a Golf,
    cards: Vec<Option<Card>>,
    horizon: usize,
    /// Every move at every step, in order of time.
    moves: Vec<(Lit, Move)>,
    is_idle: Vec<Lit>,
}

/// The position between two steps.
struct State {
    /// For each card: it has left the heap, and it has gone to the hole.
    lifted: Vec<Lit>,
    played: Vec<Lit>,
    /// For each card of the stock.
    drawn: Vec<Lit>,
    /// The hole has a card of this rank. The first is for an empty hole.
    rank: Vec<Lit>,
}

impl<'a> Moves<'a> {
    pub(super) fn new(game: &'a Golf, max_cost: Option<u64>) -> Self {
        let cards = game.to_play();
        let to_cells = if game.rules.cells > 0 { game.layout.places.iter().flatten().count() } else { 0 };
        let longest = cards.iter().flatten().count() + to_cells + game.layout.stock.len();
        let horizon = max_cost.map_or(longest, |cost| longest.min(saturated(cost)));
        Self { game, cards, horizon, moves: Vec::new(), is_idle: Vec::new() }
    }

    fn start(&self) -> State {
        let layout = &self.game.layout;
        let has_left = |number: usize| layout.places.get(number).is_none_or(Option::is_none).into();
        State {
            lifted: (0..self.cards.len()).map(has_left).collect(),
            played: self.cards.iter().map(|card| card.is_none().into()).collect(),
            drawn: vec![Lit::FALSE; layout.stock.len()],
            rank: (0..=self.game.ranks).map(|rank| (rank == layout.hole.map_or(0, |card| card.rank)).into()).collect(),
        }
    }

    /// Changes `at` into the position after one more step.
    fn step(&mut self, formula: &mut Formula, at: &mut State, time: usize) {
        let (game, first_move) = (self.game, self.moves.len());
        let is_won = formula.and(at.played.iter().copied(), || name!("won", time - 1));
        // For each rank, the moves that leave it in the hole.
        let (mut arrivals, mut parkings, mut held) = (vec![Vec::new(); at.rank.len()], Vec::new(), Vec::new());
        // Covers come later than what they cover, so each is still as it was when it is looked at.
        for (number, card) in self.cards.iter().enumerate().filter_map(|(number, &card)| Some((number, card?))) {
            let covers = game.heap.covers.get(number).into_iter().flatten().map(|&cover| at.lifted[cover]);
            let is_free = formula.and(covers, || name!("free", card, time - 1));
            let hosts = game.ranks_under(card.rank).map(|rank| at.rank[rank as usize]).collect_vec();
            let can_fit = hosts.iter().any(|&host| host != Lit::FALSE).into();
            let plays = formula.implying_fresh([is_free, !at.played[number], can_fit], || name!("plays", card, time));
            formula.add(hosts.into_iter().chain([!plays]));
            let may_park = [is_free, !at.lifted[number], (game.rules.cells > 0).into()];
            let parks = formula.implying_fresh(may_park, || name!("parks", card, time));
            let was_lifted = at.lifted[number];
            at.played[number] = formula.or([at.played[number], plays], || name!("played", card, time));
            at.lifted[number] = match game.rules.cells {
                0 => at.played[number],
                _ => formula.or([was_lifted, plays, parks], || name!("lifted", card, time)),
            };
            if game.rules.cells > 0 {
                held.push(formula.and([at.lifted[number], !at.played[number]], || name!("held", card, time)));
            }
            self.moves.extend([(plays, Move::ToHole(card)), (parks, Move::ToCell(card))]);
            arrivals[card.rank as usize].push(plays);
            parkings.push(parks);
        }
        formula.at_most(game.rules.cells, &held);
        let mut is_next = Lit::TRUE;
        for (&card, drawn) in game.layout.stock.iter().zip(&mut at.drawn) {
            let draws = formula.implying_fresh([is_next, !*drawn], || name!("draws", card, time));
            is_next = std::mem::replace(drawn, formula.or([*drawn, draws], || name!("drawn", card, time)));
            self.moves.push((draws, Move::Draw));
            arrivals[card.rank as usize].push(draws);
        }
        formula
            .exactly_one(&self.moves[first_move..].iter().map(|&(is_made, _)| is_made).chain([is_won]).collect_vec());
        self.is_idle.push(is_won);
        let keeps_the_hole = formula.or(parkings, || name!("parking", time));
        for (rank, (is_shown, arrivals)) in at.rank.iter_mut().zip(arrivals).enumerate() {
            let stays = formula.and([keeps_the_hole, *is_shown], || name!("stays", rank, time));
            *is_shown = formula.or(arrivals.into_iter().chain([stays]), || name!("rank", rank, time));
        }
    }
}

impl Encoding<Move> for Moves<'_> {
    fn guarantee(&self) -> Guarantee {
        Guarantee::Exact
    }

    fn costs(&self) -> Option<Vec<(u64, Lit)>> {
        unit_costs(self.is_idle.iter().map(|&is_idle| !is_idle))
    }

    fn projection(&self) -> Option<Vec<Lit>> {
        Some(self.moves.iter().map(|&(is_made, _)| is_made).collect())
    }

    fn drops_unused_variables(&self) -> bool {
        true
    }

    fn estimated_clauses(&self) -> u64 {
        let [cards, stock, cells] =
            [self.cards.len(), self.game.layout.stock.len(), self.game.rules.cells].map(|count| count as u64);
        let covers: usize = self.game.heap.covers.iter().map(Vec::len).sum();
        let for_cells = if cells == 0 { 0 } else { cards * (14 + 2 * cells.min(cards)) };
        let each_step = 11 * cards + 2 * covers as u64 + 9 * stock + for_cells + 5 * u64::from(self.game.ranks);
        each_step * self.horizon as u64 + cards + 2
    }

    fn build(&mut self, formula: &mut Formula, budget: &Budget) -> Result<(), Stop> {
        let mut at = self.start();
        for time in 1..=self.horizon {
            budget.check()?;
            self.step(formula, &mut at, time);
        }
        at.played.into_iter().for_each(|played| formula.add([played]));
        Ok(())
    }

    fn decode(&mut self, model: &Model, _: &Budget) -> Result<Decoded<Move>, Stop> {
        Ok(Decoded::Moves(model.chosen(&self.moves)))
    }
}

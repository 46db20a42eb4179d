//! The `rounds` encoding: a few sweeps through the cards, in each of which every card may move once.
//! `encodings/patience-rounds.md` describes it.

mod board;
mod deal;
mod gates;
mod gather;
mod play;
mod size;
mod slot;
mod suits;
mod sweep;
mod talon;

use std::borrow::Cow;

use base::{Budget, Stop, count};
use engine::{Decoded, Encoding, Guarantee};
use itertools::Itertools;
use sat::{Formula, Lit, Model};

use super::moves::Move;
use super::pieces::{Origin, Pieces};
use super::rules::Patience;
use super::values::{CHOSEN, Direction, Goal, UpOrder};
use board::{Board, Plan, Spot};
use slot::Reach;

/// The play after the last deal gets this many times the rounds that lie between two deals.
const SHARES_AFTER_THE_DEALS: usize = 2;

pub(crate) struct Rounds<'a> {
    pieces: Pieces<'a>,
    rounds: usize,
    /// There is no goal, but a cost for each card that is left.
    is_for_the_best: bool,
    costs: Vec<(u64, Lit)>,
    plan: Plan,
}

impl<'a> Rounds<'a> {
    pub(crate) fn new(game: Cow<'a, Patience>, rounds: usize, is_for_the_best: bool) -> Self {
        Self { pieces: Pieces::of(game), rounds, is_for_the_best, costs: Vec::new(), plan: Plan::default() }
    }

    /// The pieces in the order that digs them out: those in no column, then each column from its top.
    fn digging(&self, round: usize) -> Vec<usize> {
        let pieces = &self.pieces;
        let (mut columns, mut talon) = (pieces.columns.iter().collect_vec(), pieces.talon.clone());
        if round % 2 == 1 {
            columns.reverse();
        }
        if !pieces.stock_for_columns().is_empty() {
            talon.reverse();
        }
        let is_loose = |&piece: &usize| matches!(pieces.all[piece].origin, Origin::Cell | Origin::Foundation);
        let piles = columns.into_iter().flat_map(|column| column.iter().rev().copied());
        pieces
            .numbers()
            .filter(is_loose)
            .chain(pieces.reserve.iter().rev().copied())
            .chain(talon)
            .chain(piles)
            .collect()
    }

    /// How many rounds come before the deal with this number, counting from 0.
    fn rounds_before(&self, deal: usize) -> usize {
        (deal + 1) * self.rounds / (self.deals() + SHARES_AFTER_THE_DEALS)
    }

    fn deals(&self) -> usize {
        self.pieces.deals() + self.pieces.deals_to_reserve()
    }

    /// This halves a solver's time on a full deck, and loses few wins. A longer horizon has those too.
    fn keeps_suits_together(&self) -> bool {
        let game = &*self.pieces.game;
        game.rules.goal != Goal::Cards && game.deck.len() >= size::ONE_DECK && self.rounds <= game.usual_rounds()
    }

    /// Whether the piece must be up, for good, after so many rounds. These subgoals let a solver see early that an
    /// opening leads nowhere. Aces are due part of the way through, and the middle rank at the end.
    fn is_due(&self, piece: usize, rounds: usize) -> bool {
        let (pieces, ranks) = (&self.pieces, self.pieces.game.deck.ranks() as usize);
        let tenths_for_aces = if pieces.talon.is_empty() { 5 } else { 7 };
        let due = tenths_for_aces * ranks + (10 - tenths_for_aces) * 2 * (pieces.height(piece) as usize - 1);
        let rules = &pieces.game.rules;
        let has_low_cards =
            rules.up_order == UpOrder::Ascending && rules.base != CHOSEN && rules.direction == Direction::Down;
        has_low_cards
            && !self.is_for_the_best
            && pieces.game.is_built_only()
            && self.deals() == 0
            && 10 * ranks * rounds >= due * self.rounds
    }
}

impl Encoding<Move> for Rounds<'_> {
    fn guarantee(&self) -> Guarantee {
        Guarantee::WinsOnly
    }

    fn note(&self) -> Option<String> {
        let lines = match (self.is_for_the_best, self.deals()) {
            (false, _) => "wins that",
            (true, 0) => "lines that",
            (true, _) => "lines that deal the whole stock and",
        };
        Some(format!("it has only the {lines} fit in {}", count(self.rounds, "round")))
    }

    fn costs(&self) -> Option<Vec<(u64, Lit)>> {
        self.is_for_the_best.then(|| self.costs.clone())
    }

    fn drops_unused_variables(&self) -> bool {
        true
    }

    fn estimated_clauses(&self) -> u64 {
        size::estimated_clauses(&self.pieces, self.rounds)
    }

    fn build(&mut self, formula: &mut Formula, budget: &Budget) -> Result<(), Stop> {
        let (pieces, goal) = (&self.pieces, self.pieces.game.rules.goal);
        let mut board = Board::new(pieces, formula, self.keeps_suits_together());
        let rising = pieces.numbers().sorted_by_key(|&piece| pieces.height(piece)).collect_vec();
        let falling = rising.iter().rev().copied().collect_vec();
        let (mut deals, mut gatherings) = ((0..self.deals()).peekable(), Vec::new());
        board.open();
        for round in 0..=self.rounds {
            while deals.next_if(|&deal| self.rounds_before(deal) <= round).is_some() {
                budget.check()?;
                board.deal();
            }
            if round < self.rounds {
                for order in [&self.digging(round), &falling, &rising] {
                    board.sweep(order, Reach::Anywhere, budget)?;
                }
                pieces.numbers().filter(|&piece| self.is_due(piece, round + 1)).for_each(|piece| board.retire(piece));
            }
            if round + 1 < self.rounds && pieces.game.rules.gather > 0 {
                gatherings.push(board.gather(budget)?);
            }
            if goal == Goal::Suits {
                board.collect_suits();
            }
        }
        match goal {
            Goal::Cards => board.sweep(&rising, Reach::Foundations, budget)?,
            Goal::Suits => {}
            Goal::Columns if self.is_for_the_best => self.costs = board.unfinished_suits(),
            Goal::Columns => board.suits_lie_in_columns(),
        }
        for piece in pieces.numbers() {
            let cards = match goal {
                Goal::Cards => 1,
                Goal::Suits if board.is_king(piece) => pieces.game.deck.ranks().into(),
                _ => continue,
            };
            match self.is_for_the_best {
                true => self.costs.push((cards, !board.lit(piece, Spot::Up))),
                false => board.retire(piece),
            }
        }
        if let Some(limit) = pieces.game.rules.redeals.filter(|&limit| limit < gatherings.len()) {
            board.gates.formula.at_most(limit, &gatherings);
        }
        self.plan = board.plan;
        Ok(())
    }

    fn decode(&mut self, model: &Model, _: &Budget) -> Result<Decoded<Move>, Stop> {
        Ok(Decoded::Moves(play::moves_of(&self.pieces, &self.plan, model)))
    }
}

//! Writes a model's slots down as moves, with the draws that they need.

use std::collections::VecDeque;

use engine::Game;
use itertools::Itertools;
use sat::Model;

use super::board::{Plan, Spot, Turn};
use crate::patience::moves::{Carry, Move, Place};
use crate::patience::pieces::{Origin, Pieces};
use crate::patience::position::Position;
use crate::patience::seats::Seats;
use crate::patience::values::{DealTo, Refill};

/// The game in progress. It knows which copy of a card is where.
struct Replay<'a> {
    pieces: &'a Pieces<'a>,
    plan: &'a Plan,
    model: &'a Model,
    at: Position,
    moves: Vec<Move>,
    places: Vec<Place>,
    columns: Vec<Vec<usize>>,
    reserve: Vec<usize>,
    talon: Vec<usize>,
    /// The talon's cards that are still to be taken, in the model's order.
    takings: VecDeque<usize>,
}

/// A turn that the model takes.
#[derive(Clone, Copy)]
enum Choice {
    Carry(usize, Spot),
    Deal,
    Gather,
}

pub(super) fn moves_of(pieces: &Pieces, plan: &Plan, model: &Model) -> Vec<Move> {
    let chosen = |turn: &Turn| match turn {
        Turn::Slot { piece, moves, after } => model.value(*moves).then(|| {
            let (spot, _) = after.iter().find(|(_, lit)| model.value(*lit)).expect("a piece is somewhere");
            Choice::Carry(*piece, *spot)
        }),
        Turn::Deal => Some(Choice::Deal),
        Turn::Gathering(is_made) => model.value(*is_made).then_some(Choice::Gather),
    };
    let chosen = plan.turns.iter().filter_map(chosen).collect_vec();
    let carried =
        chosen.iter().filter_map(|choice| if let Choice::Carry(piece, _) = choice { Some(*piece) } else { None });
    let is_drawn = |&piece: &usize| pieces.all[piece].origin == Origin::Talon;
    let place = |piece: usize| match pieces.all[piece].origin {
        Origin::Column { index, .. } => Place::Column(index),
        Origin::Cell => Place::Cell,
        Origin::Foundation => Place::Foundation,
        Origin::Reserve => pieces.place_in_reserve(piece),
        Origin::Talon => Place::Waste,
    };
    let mut replay = Replay {
        pieces,
        plan,
        model,
        at: pieces.game.start(),
        moves: Vec::new(),
        places: pieces.numbers().map(place).collect(),
        columns: pieces.columns.clone(),
        reserve: pieces.reserve.clone(),
        talon: pieces.talon.clone(),
        takings: carried.filter(is_drawn).unique().collect(),
    };
    for choice in chosen {
        match choice {
            _ if pieces.game.is_won(&replay.at) => break,
            Choice::Carry(piece, spot) => replay.carry(piece, spot),
            Choice::Deal => replay.deal(),
            Choice::Gather => replay.gather(),
        }
    }
    replay.moves
}

impl Replay<'_> {
    fn play(&mut self, chosen: Move) {
        self.pieces.game.apply(&mut self.at, &chosen).expect("the formula allows only legal moves");
        self.moves.push(chosen);
    }

    fn lay(&mut self, piece: usize, column: usize) {
        self.columns[column].push(piece);
        self.places[piece] = Place::Column(column);
    }

    fn deal(&mut self) {
        self.play(Move::Deal);
        let packet = self.talon.drain(..self.talon.len().saturating_sub(self.at.stock.len())).collect_vec();
        packet.into_iter().enumerate().for_each(|(column, piece)| self.lay(piece, column));
    }

    fn gather(&mut self) {
        self.play(Move::Redeal);
        let all = self.columns.iter_mut().flat_map(|column| column.drain(..).rev()).collect_vec();
        for (column, packet) in all.chunks(self.pieces.game.rules.gather).enumerate() {
            packet.iter().rev().for_each(|&piece| self.lay(piece, column));
        }
    }

    /// Draws until the next card to be taken is on top of the waste, and returns it.
    fn turn_up(&mut self) -> usize {
        // A line that is no win may take no more cards, but the rules still refill its columns.
        let piece = self.takings.pop_front().unwrap_or_else(|| self.talon[self.at.waste.len().saturating_sub(1)]);
        let place = self.talon.iter().position(|&card| card == piece).expect("it is taken once");
        for _ in 0..=2 * self.talon.len() + 2 {
            if self.at.waste.len() != place + 1 {
                self.play(if self.at.stock.is_empty() { Move::Redeal } else { Move::Draw });
            }
        }
        self.talon.remove(place)
    }

    fn carry(&mut self, piece: usize, spot: Spot) {
        let (game, source) = (&*self.pieces.game, self.places[piece]);
        let column = if let Place::Column(index) = source { Some(index) } else { None };
        let depth = column.and_then(|index| self.columns[index].iter().position(|&card| card == piece));
        let is_dealing = game.rules.deal_to == DealTo::Columns && !self.talon.is_empty() || game.rules.gather > 0;
        let target = match spot {
            Spot::Floor(index) if is_dealing => Place::Column(index),
            // It has come as a refill, or would only change columns.
            Spot::Base | Spot::Floor(_) if depth == Some(0) => source,
            Spot::Base | Spot::Floor(_) => {
                Place::Column(self.columns.iter().position(Vec::is_empty).expect("there is room"))
            }
            Spot::On(host) => self.places[host],
            Spot::Cell => Place::Cell,
            Spot::Heap => Place::Column(self.plan.heaps.column_of(piece, self.model)),
            Spot::Up | Spot::Home => Seats::place_of(self.plan.seats.as_ref(), self.pieces, self.model, piece),
        };
        if target == source {
            return;
        }
        let is_refilled_by_talon = depth == Some(0) && game.rules.refill == Refill::Waste && !self.talon.is_empty();
        let turned = (source == Place::Waste || is_refilled_by_talon).then(|| self.turn_up());
        self.reserve.retain(|&card| card != piece);
        let carried = column.zip(depth).map_or(vec![piece], |(index, depth)| self.columns[index].split_off(depth));
        self.play(
            game.spell(&self.at, &Carry { card: self.pieces.all[piece].card, source, size: carried.len(), target }),
        );
        for card in carried {
            match target {
                Place::Column(index) => self.lay(card, index),
                _ => self.places[card] = target,
            }
        }
        if let Some(index) = column.filter(|&index| self.columns[index].len() < self.at.columns[index].cards.len()) {
            let refill = turned.or_else(|| self.reserve.pop()).expect("a pile has refilled the column");
            self.lay(refill, index);
        }
    }
}

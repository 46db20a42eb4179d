//! Whole suits in sequence, for the goals `suits` and `columns`.

use itertools::Itertools;
use sat::Lit;

use super::board::{Board, Spot};
use super::slot::Reach;
use crate::patience::values::Goal;

impl Board<'_> {
    fn kings(&self) -> Vec<usize> {
        self.pieces.numbers().filter(|&piece| self.is_king(piece)).collect()
    }

    /// The pieces that may lie on `piece` as the next of its suit. A suit that stays may have face-down cards.
    fn next_in_suit(&self, piece: usize) -> Vec<(usize, [Lit; 2])> {
        let is_face_up = |lies: &[Lit; 2]| self.rules.goal == Goal::Columns || lies[0] != self.first_cover(piece);
        self.upon(piece)
            .into_iter()
            .filter(|(upper, lies)| self.follows_in_suit(*upper, piece) && is_face_up(lies))
            .collect()
    }

    /// For each piece, whether the rest of its suit lies on it, and nothing else does.
    pub(super) fn complete_runs(&mut self) -> Vec<Lit> {
        let mut complete = vec![Lit::FALSE; self.at.len()];
        for piece in self.pieces.numbers().sorted_by_key(|&piece| self.pieces.height(piece)) {
            complete[piece] = match self.pieces.height(piece) {
                1 => !self.gates.exactly("covered", self.upon(piece).into_iter().map(|(_, lies)| lies)),
                _ => {
                    let terms = self.next_in_suit(piece).into_iter().map(|(upper, [lies, _])| [lies, complete[upper]]);
                    self.gates.exactly("complete", terms)
                }
            };
        }
        complete
    }

    /// Lets each king take its suit up.
    pub(super) fn collect_suits(&mut self) {
        let complete = self.complete_runs();
        for king in self.kings() {
            let was_up = self.lit(king, Spot::Up);
            self.slot(king, Reach::Foundations);
            self.add([was_up, !self.lit(king, Spot::Up), complete[king]]);
        }
        for piece in self.pieces.numbers().sorted_by_key(|&piece| self.pieces.height(piece)).rev() {
            let pieces = self.pieces;
            let (height, suit) = (pieces.height(piece), pieces.all[piece].card.suit);
            let is_off = |host: usize| if self.is_king(host) { self.lit(host, Spot::Up) } else { self.gone[host] };
            self.gone[piece] = match pieces.at(height + 1, suit) {
                [] => continue,
                &[host] => is_off(host),
                hosts => {
                    let terms = hosts.iter().map(|&host| [self.lit(piece, Spot::On(host)), is_off(host)]).collect_vec();
                    self.gates.exactly("gone", terms)
                }
            };
        }
    }

    /// Each king is at the bottom of a column, under its suit.
    pub(super) fn suits_lie_in_columns(&mut self) {
        let complete = self.complete_runs();
        for king in self.kings() {
            self.add(self.at_the_bottom(king));
            self.add([complete[king]]);
        }
    }

    /// For each king: the cards of a suit, and a literal that is true unless his lies finished in a column.
    pub(super) fn unfinished_suits(&mut self) -> Vec<(u64, Lit)> {
        let (complete, cards) = (self.complete_runs(), self.pieces.game.deck.ranks().into());
        let mut costs = Vec::new();
        for king in self.kings() {
            let ways = self.at_the_bottom(king).into_iter().map(|lit| [lit, complete[king]]);
            costs.push((cards, !self.gates.exactly("complete", ways)));
        }
        costs
    }

    /// One of these is true if the piece is at the bottom of a column.
    fn at_the_bottom(&self, piece: usize) -> Vec<Lit> {
        let bases = self.at[piece].iter().filter(|(spot, _)| matches!(spot, Spot::Base | Spot::Floor(_)));
        bases.map(|&(_, lit)| lit).collect()
    }
}

//! Klondike for players who cannot see the face-down cards.

use base::Budget;
use engine::cards::{Card, Exposure, Sight};
use engine::{Options, Played, Player, Ranking, Scale};

use super::bitboard::Bitboard;
use super::layout::Layout;
use super::rules::{Klondike, Move, Position};
use super::spell::spell_as_given;

const BLIND_GAMES: usize = 200;

impl Klondike {
    /// The game in bits, if those show every move.
    pub(super) fn bitboard(&self) -> Option<Bitboard> {
        self.out_of_sequence().is_none().then(|| Bitboard::new(self, &Layout::new(self)))?
    }

    /// With limited redeals a look at the stock is not free, which these plans do not allow for.
    pub(crate) fn rank_in_bits(&self, sight: &Sight, budget: &Budget) -> Option<Ranking<Move>> {
        let bitboard = self.bitboard()?;
        let is_seen = |card: &Card| !sight.unseen.contains(card);
        if self.rules.redeals.is_some() && !self.stock.iter().chain(&self.waste).all(is_seen) {
            return None;
        }
        let unseen: Vec<_> = sight.unseen.iter().map(|&card| self.deck.known(card)).collect();
        let turn = if self.stock.is_empty() { Move::Redeal } else { Move::Draw };
        let first_move = |action| spell_as_given(self, action).first().copied().unwrap_or(turn);
        Some(bitboard.rank(&unseen, budget).translated(|action| Some(first_move(action))))
    }

    /// These players know the order of the stock, so a look at it must be free.
    pub(crate) fn blind_games_in_bits(&self) -> Option<Vec<Played>> {
        Some(self.bitboard().filter(|_| self.rules.redeals.is_none())?.blind_games(BLIND_GAMES))
    }
}

impl Player for Klondike {
    fn pieces(&self) -> usize {
        self.deck.len()
    }

    fn cards(&self, position: &Position) -> Vec<(Card, Exposure)> {
        let game = self.at(position).as_patience();
        game.exposures(&game.layout)
    }

    fn play_on(&self, position: &Position, positions: usize, seed: u64, budget: &Budget) -> Played {
        let game = self.at(position);
        game.bitboard().map_or_else(
            || game.as_patience().restart(positions, seed, budget),
            |bits| bits.search(positions, budget).into(),
        )
    }

    fn rank_moves(&self, sight: &Sight, options: &Options) -> Ranking<Move> {
        let as_patience = || self.as_patience().rank_blind(sight, options).translated(|chosen| chosen.try_into().ok());
        self.rank_in_bits(sight, &options.budget()).unwrap_or_else(as_patience)
    }

    fn blind_games(&self, budget: &Budget) -> Option<Vec<Played>> {
        self.blind_games_in_bits().or_else(|| self.as_patience().play_blind_games(budget))
    }

    fn scale(&self) -> Option<Scale> {
        self.as_patience().scale()
    }
}

//! Players of limited skill. How often they win gives a deal its grade, and ranks the moves of a position
//! that has unseen cards.

use std::cmp::Reverse;

use base::{Budget, Random};
use itertools::Itertools;
use rustc_hash::FxHashSet;

use crate::cards::{Card, Exposure, Sight};
use crate::{Game, Options, Resume};

/// The positions of one search through the rule book hold at most this many pieces together.
const MOST_PIECES: usize = 1_000_000;

/// How a short search or a trial game ended.
#[derive(Clone, Copy, Debug, Default)]
pub struct Played {
    pub is_won: bool,
    /// A complete search has found no win. A verdict may rest on this.
    pub is_lost: bool,
    /// How many cards a trial game has got up or cleared.
    pub cards: usize,
}

/// The least that the players of a grade achieve at the levels 1 to 4: their wins, and where those are equal, their cards.
pub type Scale = [(u32, u32); 4];

/// Moves with their wins in so many samples, best first.
pub struct Ranking<M> {
    pub moves: Vec<(M, u32)>,
    pub samples: u32,
    /// The samples are all the orders of the unseen cards.
    pub is_every_order: bool,
}

pub trait Player: Resume {
    /// How many cards or other pieces the game has.
    fn pieces(&self) -> usize;

    /// The cards that are still in the game, in the order of their places.
    fn cards(&self, _state: &Self::State) -> Vec<(Card, Exposure)> {
        Vec::new()
    }

    /// Whether the position could be won with other cards in its face-down places. True is always safe.
    fn may_be_won(&self, state: &Self::State) -> bool {
        self.is_won(state)
    }

    /// A search of about so many positions. Each `seed` may order it differently.
    fn play_on(&self, state: &Self::State, positions: usize, seed: u64, budget: &Budget) -> Played {
        Played::by_rules(self, self.pieces(), state, positions, seed, budget)
    }

    /// The most promising moves at the start, where the cards in the unseen places are only stand-ins. A player who
    /// always makes the first, and asks again, must come to a new card, a win, or a position that has none.
    fn rank_moves(&self, _sight: &Sight, _options: &Options) -> Ranking<Self::Move> {
        Ranking::none()
    }

    /// How each of the blind players ends, if the deal hides cards from them.
    fn blind_games(&self, _budget: &Budget) -> Option<Vec<Played>> {
        None
    }

    /// `None` if it has not been measured for these rules.
    fn scale(&self) -> Option<Scale> {
        None
    }
}

/// A `G` as one that has a [`Player`].
pub type Playing<'a, G> = &'a dyn Player<State = <G as Game>::State, Move = <G as Game>::Move>;

impl<M> Ranking<M> {
    pub fn none() -> Self {
        Self { moves: Vec::new(), samples: 0, is_every_order: false }
    }

    /// Tries all of `moves` on the same deals: every one that agrees with `sight`, or else `most` samples. `play` gets
    /// a deal's cards, and says how it ends after each move. Moves that do equally well keep their order.
    pub fn by_trials(
        moves: Vec<M>,
        sight: &Sight,
        most: usize,
        budget: &Budget,
        mut play: impl FnMut(&[Card], &[M]) -> Vec<Played>,
    ) -> Self {
        let orders = sight.orders(most);
        let every_order = orders.as_ref().map(Vec::len);
        let deals = orders.into_iter().flatten().chain(sight.samples()).take(every_order.unwrap_or(most));
        let (mut scores, mut samples) = (vec![(0, 0); moves.len()], 0);
        for cards in deals.take_while(|_| !moves.is_empty()) {
            let ends = play(&cards, &moves);
            if budget.check().is_err() {
                break;
            }
            samples += 1;
            for ((wins, cleared), end) in scores.iter_mut().zip(ends) {
                *wins += u32::from(end.is_won);
                *cleared += end.cards;
            }
        }
        let ranked = moves.into_iter().zip(scores).sorted_by_key(|&(_, score)| Reverse(score));
        let moves = ranked.map(|(chosen, (wins, _))| (chosen, wins)).collect();
        Self { moves, samples, is_every_order: every_order == Some(samples as usize) }
    }

    /// The same ranking, less the moves that have no such form.
    pub fn translated<N>(self, translate: impl Fn(M) -> Option<N>) -> Ranking<N> {
        let moves = self.moves.into_iter().filter_map(|(chosen, wins)| Some((translate(chosen)?, wins))).collect();
        Ranking { moves, samples: self.samples, is_every_order: self.is_every_order }
    }
}

impl Played {
    /// Depth first, in a random order.
    pub fn by_rules<G: Game + ?Sized>(
        game: &G,
        pieces: usize,
        start: &G::State,
        positions: usize,
        seed: u64,
        budget: &Budget,
    ) -> Self {
        let positions = positions.min(MOST_PIECES / pieces.max(1));
        let (mut open, mut seen) = (vec![start.clone()], FxHashSet::default());
        let (mut random, mut met) = (Random::new(seed), 0);
        while let Some(state) = open.pop() {
            if game.is_won(&state) {
                return Self { is_won: true, ..Self::default() };
            }
            if met >= positions || budget.check().is_err() {
                break;
            }
            let mut moves = game.legal_moves(&state);
            random.shuffle(&mut moves);
            for chosen in moves.iter().take(positions - met) {
                let mut next = state.clone();
                game.apply(&mut next, chosen).expect("a listed move is legal");
                met += 1;
                open.extend(seen.insert(next.clone()).then_some(next));
            }
        }
        Self::default()
    }
}

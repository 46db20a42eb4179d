//! Golf packed for the beam search. A position is the set of cards that have been played and the hole's
//! rank, and its clock counts the draws. `encodings/golf.md` argues for the shortcuts.

use itertools::Itertools;

use super::rules::{Golf, Move};
use crate::base::{Budget, members, set_of};
use crate::pipeline::{Beamable, Beamed, Packed, beam};

const MOST_CARDS: usize = 128;
const MOST_RANKS: usize = 63;
/// It stands for an empty hole, and for the ranks beyond the ace and the king.
const NO_RANK: usize = 0;

type ByRank<T> = [T; MOST_RANKS + 1];

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Left {
    cards: u128,
    hole: u8,
}

pub(super) struct PackedGolf<'a> {
    game: &'a Golf,
    rank: Vec<u8>,
    above: Vec<u128>,
    /// For each rank, the ranks and the cards that may be played on it.
    next_ranks: ByRank<u64>,
    next_cards: ByRank<u128>,
    in_cells: u128,
    /// By the number of cards drawn: how many of each rank the stock has left, the ranks that can be played
    /// on those, and for each rank the number drawn once it can be played.
    undrawn: Vec<(ByRank<u32>, u64, ByRank<Option<u32>>)>,
    /// Each rank with the one above it, in steps of two.
    chain: Vec<(usize, usize)>,
}

impl<'a> PackedGolf<'a> {
    fn new(game: &'a Golf) -> Option<Self> {
        let (cards, ranks) = (game.to_play(), game.ranks as usize);
        if cards.len() > MOST_CARDS || ranks > MOST_RANKS {
            return None;
        }
        let rank = cards.iter().map(|card| card.map_or(NO_RANK as u8, |card| card.rank as u8)).collect_vec();
        let follows = |rank: usize, under: usize| {
            rank != NO_RANK && (under == NO_RANK || game.follows(rank as u32, under as u32))
        };
        let next_ranks: ByRank<u64> =
            std::array::from_fn(|under| set_of((1..=ranks).filter(|&rank| follows(rank, under))) as u64);
        let mut undrawn = vec![([0; MOST_RANKS + 1], 0, [None; MOST_RANKS + 1])];
        for (place, card) in game.layout.stock.iter().enumerate().rev() {
            let ((mut counts, served, mut drawn), next) = (undrawn[undrawn.len() - 1], next_ranks[card.rank as usize]);
            counts[card.rank as usize] += 1;
            members(next.into()).for_each(|rank| drawn[rank] = Some(place as u32 + 1));
            undrawn.push((counts, served | next, drawn));
        }
        undrawn.reverse();
        let mut above = game.heap.above();
        above.resize(cards.len(), 0);
        let next_cards = next_ranks.map(|next| set_of(rank.iter().positions(|&rank| next >> rank & 1 == 1)));
        let in_cells = set_of(game.heap.len()..cards.len());
        Some(Self { game, rank, above, next_ranks, next_cards, in_cells, undrawn, chain: chain(game) })
    }

    fn counts(&self, at: &Left) -> ByRank<u32> {
        let mut counts = [0; MOST_RANKS + 1];
        members(at.cards).for_each(|card| counts[usize::from(self.rank[card]) % counts.len()] += 1);
        counts
    }

    /// The cards that have had to go to cells.
    fn held(&self, at: &Left) -> u128 {
        let played = members(self.next_cards[NO_RANK] & !at.cards);
        played.fold(self.in_cells, |set, card| set | self.above[card]) & at.cards
    }

    /// Each card that is left needs a card of its own to be played on, which it takes from the rank below if it can.
    fn has_enough_to_play_on(&self, left: &ByRank<u32>, at: &Left, drawn: u32) -> bool {
        let (undrawn, mut spare) = (&self.undrawn[drawn as usize].0, u32::MAX);
        self.chain.iter().all(|&(rank, above)| {
            let is_dead = self.next_ranks[above] == 0;
            let supply =
                if is_dead { 0 } else { left[above] + undrawn[above] + u32::from(above == usize::from(at.hole)) };
            supply.checked_sub(left[rank].saturating_sub(spare)).map(|over| spare = over).is_some()
        })
    }

    /// Whether a run of plays from the hole, or from a card of the stock, can get to each rank that is left.
    fn reaches_every_rank(&self, left: &ByRank<u32>, at: &Left, drawn: u32) -> bool {
        let mut unreached = (1..=self.game.ranks as usize).fold(0, |set, rank| set | u64::from(left[rank] > 0) << rank);
        let mut fresh = unreached & (self.undrawn[drawn as usize].1 | self.next_ranks[usize::from(at.hole)]);
        while fresh != 0 {
            unreached &= !fresh;
            fresh = unreached & members(fresh.into()).fold(0, |set, rank| set | self.next_ranks[rank]);
        }
        unreached == 0
    }
}

/// Rank r can be played on r - 1 and r + 1, so those that compete for a card are two apart. Where the
/// ranks wrap, the chain goes round twice, so that every stretch of it is seen whole.
fn chain(game: &Golf) -> Vec<(usize, usize)> {
    let ranks = game.ranks as usize;
    let real = |rank: usize| match game.rules.wrap {
        true => (rank + ranks - 1) % ranks + 1,
        false if rank > ranks => NO_RANK,
        false => rank,
    };
    let from = |first: usize, last: usize| (first..=last).step_by(2).map(move |rank| (real(rank), real(rank + 1)));
    // A link without a rank only sets what is spare.
    let start = |under: usize| [(NO_RANK, real(under))];
    match game.rules.wrap {
        true if ranks % 2 == 1 => from(1, 4 * ranks).collect(),
        true => from(1, 2 * ranks).chain(start(1)).chain(from(2, 2 * ranks)).collect(),
        false => start(0).into_iter().chain(from(1, ranks)).chain(start(1)).chain(from(2, ranks)).collect(),
    }
}

impl Packed for PackedGolf<'_> {
    type Position = Left;
    /// The number of the card that is played.
    type Step = u8;

    fn start(&self) -> (Left, u32) {
        let hole = self.game.layout.hole.map_or(NO_RANK as u8, |card| card.rank as u8);
        (Left { cards: self.next_cards[NO_RANK], hole }, 0)
    }

    fn expand(&self, at: &Left, drawn: u32, mut reach: impl FnMut(u8, Left, u32)) {
        let (fitting, cells, (_, by_draws, once_drawn)) =
            (self.next_cards[usize::from(at.hole)], self.game.rules.cells, &self.undrawn[drawn as usize]);
        let held = if cells == 0 { 0 } else { self.held(at) };
        for card in members(if *by_draws == 0 { at.cards & fitting } else { at.cards }) {
            let (in_the_way, rank) = (self.above[card] & at.cards, self.rank[card]);
            let is_free = in_the_way == 0 || cells > 0 && (held | in_the_way).count_ones() as usize <= cells;
            let drawn = if fitting >> card & 1 == 1 { Some(drawn) } else { once_drawn[usize::from(rank)] };
            if let Some(drawn) = drawn.filter(|_| is_free) {
                reach(card as u8, Left { cards: at.cards ^ 1 << card, hole: rank }, drawn);
            }
        }
    }

    fn is_won(&self, at: &Left) -> bool {
        at.cards == 0
    }

    fn is_hopeless(&mut self, at: &Left, drawn: u32) -> bool {
        let left = self.counts(at);
        !self.has_enough_to_play_on(&left, at, drawn) || !self.reaches_every_rank(&left, at, drawn)
    }

    /// Few draws, few buried cards, and ranks that run out together.
    fn score(&self, at: &Left, drawn: u32) -> i32 {
        let w = crate::base::tune();
        let buried: u32 = members(at.cards).map(|card| (self.above[card] & at.cards).count_ones()).sum();
        let unevenness: u32 = self.counts(at).iter().map(|count| count * count).sum();
        w[0] * drawn as i32 + w[1] * buried as i32 + w[2] * unevenness as i32
    }
}

impl Beamable for Golf {
    const SHORTCUTS: Option<&str> = Some(
        "a draw or a move to a cell can wait until a card needs it; and that each card needs one of its own to be played on",
    );

    fn beam(&self, widths: &[usize], budget: &Budget) -> Option<Beamed<Move>> {
        let end = beam(&mut PackedGolf::new(self)?, widths, budget);
        Some(end.map(|order| self.moves_for(order.into_iter().map_into().collect())))
    }
}

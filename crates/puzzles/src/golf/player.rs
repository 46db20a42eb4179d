//! Golf and TriPeaks for a player who has not seen the stock, or the covered cards of the peaks. Each move is tried on
//! many samples, which a quick player plays out. He too sees no hidden card, and takes the run that looks best.

use base::{Budget, Random, members, set_of};
use engine::cards::{Card, Exposure, Sight, fill};
use engine::{Game, Options, Played, Player, Ranking, Scale};
use itertools::Itertools;

use super::packed::{ByRank, MOST_RANKS};
use super::rules::{Golf, Lines, Move, Position};

const SAMPLES: usize = 1200;
/// The only move needs no more than these for its figure.
const FEW_SAMPLES: usize = 50;
/// The search for a run meets at most this many positions.
const MOST_RUNS: usize = 200;
const BLIND_GAMES: u64 = 200;
/// A blind player's judgement of a run is off by up to so many points.
const CARELESSNESS: u64 = 40;

// What a run is worth. The weights were tuned by play.
/// For each card that it clears, and each card under that.
const CLEARED: i32 = 10;
const UNDER: i32 = 7;
/// For each hidden card on which a cleared one could have been played instead, and for one that has a single neighbour.
const WASTED: i32 = -5;
const END_RANK: i32 = 28;
/// For each free card that it leaves, and for the chance that one of those fits on the next hidden card.
const FREE: i32 = 9;
const NEXT_FITS: i32 = 65;

/// A deal whose places, and then its cells, are numbered as bits.
struct Table {
    covers: Vec<u128>,
    /// The places that each one covers.
    covered: Vec<u128>,
    /// How many places lie under each, directly or not.
    depths: Vec<i32>,
    /// The ranks on which each rank may be played, where 0 is an empty hole.
    hosts: ByRank<u64>,
    hides_covered: bool,
    ranks: Vec<u8>,
    /// The next to be drawn is last.
    stock: Vec<u8>,
}

#[derive(Clone, Copy)]
struct State {
    left: u128,
    /// Those of `left` that are still in the heap, and those that can be played.
    in_heap: u128,
    free: u128,
    hole: u8,
    in_stock: usize,
}

impl Table {
    /// `None` if the game is too large.
    fn new(game: &Golf) -> Option<Self> {
        let size = Some(game.to_play().len()).filter(|&size| size <= 128 && game.ranks as usize <= MOST_RANKS)?;
        let covers =
            game.heap.covers.iter().map(|covers| set_of(covers.iter().copied())).pad_using(size, |_| 0).collect_vec();
        let under = |sets: &[u128], place: usize| set_of(sets.iter().positions(|set| set >> place & 1 == 1));
        let above = game.heap.above();
        let hosts = |rank: usize| match rank {
            0 => 0,
            _ => set_of(game.ranks_under(rank as u32).map(|rank| rank as usize)) as u64,
        };
        Some(Self {
            covered: (0..size).map(|place| under(&covers, place)).collect(),
            depths: (0..size).map(|place| under(&above, place).count_ones() as i32).collect(),
            covers,
            hosts: std::array::from_fn(|rank| if rank <= game.ranks as usize { hosts(rank) } else { 0 }),
            hides_covered: game.lines == Lines::Rows,
            ranks: vec![0; size],
            stock: Vec::new(),
        })
    }

    /// Lays out the cards of `at`, and returns its state.
    fn lay_out(&mut self, at: &Position) -> State {
        let cards = at.places.iter().copied().chain(at.cells.iter().copied().map(Some));
        self.ranks = cards.map(|card| card.map_or(0, |card| card.rank as u8)).collect();
        self.stock = at.stock.iter().rev().map(|card| card.rank as u8).collect();
        let left = set_of(self.ranks.iter().positions(|&rank| rank > 0));
        let free = set_of(members(left).filter(|&place| self.covers[place] & left == 0));
        let hole = at.hole.map_or(0, |card| card.rank as u8);
        State { left, in_heap: left, free, hole, in_stock: self.stock.len() }
    }

    /// The card leaves the heap, for a cell or on its way to the hole.
    fn lift(&self, mut state: State, place: usize) -> State {
        state.in_heap &= !(1 << place);
        let uncovered =
            members(self.covered[place] & state.in_heap).filter(|&under| self.covers[under] & state.in_heap == 0);
        State { free: state.free | set_of(uncovered), ..state }
    }

    fn play(&self, state: State, place: usize) -> State {
        let state = self.lift(state, place);
        State { left: state.left ^ 1 << place, free: state.free ^ 1 << place, hole: self.ranks[place], ..state }
    }

    fn draw(&self, state: State) -> State {
        State { hole: self.stock[state.in_stock - 1], in_stock: state.in_stock - 1, ..state }
    }

    /// Plays to the end without undoing a move or using a cell. `error` sways each judgement.
    fn play_out(&self, mut state: State, mut error: impl FnMut() -> i32) -> Played {
        let face_down = |state: &State| if self.hides_covered { state.left & !state.free } else { 0 };
        let mut hidden = [0; MOST_RANKS + 1];
        let all_hidden =
            members(face_down(&state)).map(|place| &self.ranks[place]).chain(&self.stock[..state.in_stock]);
        all_hidden.for_each(|&rank| hidden[usize::from(rank)] += 1);
        while state.left != 0 {
            let (was_down, in_stock) = (face_down(&state), state.in_stock);
            let (known, in_all) = (state.left & !was_down, (was_down.count_ones() as usize + in_stock).max(1) as i32);
            let mut run =
                Run { table: self, known, hidden: &hidden, in_all, work: MOST_RUNS, best: None, error: &mut error };
            run.extend(state, 0, None);
            state = match run.best {
                Some((_, next)) => next,
                None if in_stock > 0 => self.draw(state),
                None => break,
            };
            let shown = members(was_down & !face_down(&state)).map(|place| &self.ranks[place]);
            shown.chain(&self.stock[state.in_stock..in_stock]).for_each(|&rank| hidden[usize::from(rank)] -= 1);
        }
        let cards = self.ranks.iter().filter(|&&rank| rank > 0).count() - state.left.count_ones() as usize;
        Played { is_won: state.left == 0, is_lost: false, cards }
    }
}

/// The search for the best run of `known` cards.
struct Run<'a, E> {
    table: &'a Table,
    known: u128,
    /// How many cards of each rank are hidden, which a player can count.
    hidden: &'a ByRank<i32>,
    in_all: i32,
    work: usize,
    /// Its worth, and the state at which to think again.
    best: Option<(i32, State)>,
    error: &'a mut E,
}

impl<E: FnMut() -> i32> Run<'_, E> {
    fn hidden_of(&self, ranks: u64) -> i32 {
        members(ranks.into()).map(|rank| self.hidden[rank]).sum()
    }

    /// `shown` is the state in which the run has first turned a card up.
    fn extend(&mut self, state: State, worth: i32, shown: Option<State>) {
        let table = self.table;
        let fits = |&place: &usize| table.hosts[usize::from(table.ranks[place])] >> state.hole & 1 == 1;
        for place in members(state.free & self.known).filter(fits) {
            if self.work == 0 {
                return;
            }
            self.work -= 1;
            let (next, hosts) = (table.play(state, place), table.hosts[usize::from(table.ranks[place])]);
            // One of the hosts is the empty hole.
            let rarity = if hosts.count_ones() <= 2 { END_RANK } else { 0 } + WASTED * self.hidden_of(hosts);
            let worth = worth + CLEARED + UNDER * table.depths[place] + rarity;
            let shown = shown.or((next.free & !self.known != 0).then_some(next));
            let served = members(next.free & self.known)
                .fold(0, |ranks, free| ranks | table.hosts[usize::from(table.ranks[free])]);
            let prospects = FREE * next.free.count_ones() as i32 + NEXT_FITS * self.hidden_of(served) / self.in_all;
            let in_all = worth + prospects + (self.error)();
            if next.left == 0 || self.best.is_none_or(|(most, _)| in_all > most) {
                self.best = Some((if next.left == 0 { i32::MAX } else { in_all }, shown.unwrap_or(next)));
            }
            self.extend(next, worth, shown);
        }
    }
}

impl Position {
    /// The same position with other cards, in the order of [`Player::cards`].
    pub(super) fn with_cards(&self, cards: &[Card]) -> Self {
        let mut at = self.clone();
        fill(at.places.iter_mut().flatten().chain(&mut at.cells).chain(&mut at.hole).chain(&mut at.stock), cards);
        at
    }
}

impl Player for Golf {
    fn pieces(&self) -> usize {
        self.heap.len() + self.layout.cells.len() + self.layout.stock.len()
    }

    fn cards(&self, at: &Position) -> Vec<(Card, Exposure)> {
        let covered = if self.lines == Lines::Rows { Exposure::FaceDown } else { Exposure::Seen };
        let exposure = |place| self.heap.cover(place, &at.places).map_or(Exposure::InPlay, |_| covered);
        let in_heap = at.places.iter().enumerate().filter_map(|(place, &card)| Some((card?, exposure(place))));
        let at_hand = at.cells.iter().chain(&at.hole).map(|&card| (card, Exposure::InPlay));
        in_heap.chain(at_hand).chain(at.stock.iter().map(|&card| (card, Exposure::InStock))).collect()
    }

    fn play_on(&self, at: &Position, positions: usize, _: u64, budget: &Budget) -> Played {
        Played::by_beam(&self.at(at), self.pieces(), positions, budget)
    }

    fn rank_moves(&self, sight: &Sight, options: &Options) -> Ranking<Move> {
        let Some(mut table) = Table::new(self) else { return Ranking::none() };
        // Of moves that do equally well, one that plays a card is better, and those are listed last.
        let moves = self.legal_moves(&self.layout).into_iter().rev().collect_vec();
        let (samples, to_play) = (if moves.len() > 1 { SAMPLES } else { FEW_SAMPLES }, self.to_play());
        let place = |card| to_play.iter().position(|&held| held == Some(card)).expect("it is on the table");
        Ranking::by_trials(moves, sight, samples, &options.budget(), |cards, moves| {
            let start = table.lay_out(&self.layout.with_cards(cards));
            let after = |&chosen: &Move| match chosen {
                Move::ToHole(card) => table.play(start, place(card)),
                Move::ToCell(card) => table.lift(start, place(card)),
                Move::Draw => table.draw(start),
            };
            moves.iter().map(|chosen| table.play_out(after(chosen), || 0)).collect()
        })
    }

    fn blind_games(&self, _: &Budget) -> Option<Vec<Played>> {
        let hides_cards = self.cards(&self.layout).iter().any(|(_, exposure)| exposure.is_hidden(false));
        let mut table = Table::new(self).filter(|_| hides_cards)?;
        let start = table.lay_out(&self.layout);
        let play = |mut random: Random| table.play_out(start, || (random.next_u64() % CARELESSNESS) as i32);
        Some((0..BLIND_GAMES).map(Random::new).map(play).collect())
    }

    fn scale(&self) -> Option<Scale> {
        match (self.lines, self.preset) {
            (Lines::Rows, _) => Some([(193, 0), (159, 0), (90, 0), (21, 0)]),
            (_, None) => Some([(26, 0), (0, 6585), (0, 6230), (0, 5826)]),
            (_, Some("relaxed-golf")) => Some([(128, 0), (37, 0), (0, 6800), (0, 6380)]),
            (_, Some("black-hole")) => Some([(38, 0), (32, 0), (27, 0), (18, 0)]),
            _ => None,
        }
    }
}

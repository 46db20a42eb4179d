//! Best-first search by several heuristics in turn, over one table. It can be stopped and resumed.

use std::cmp::Reverse;
use std::rc::Rc;

use base::{Budget, Random};
use engine::SearchEnd;
use itertools::izip;
use rustc_hash::FxHashMap;

use super::actions::Action;
use super::board::Board;
use super::guide::Guide;
use super::heuristics::{Features, History, features, first_place_of, outlines, points, stage, stage_of_place};
use super::piles::Piles;
use super::space::SearchSpace;
use super::table::{PositionTable, Queue, hash_of};
use super::to_moves::to_moves;
use super::weights::{tuned, varied, wild};
use crate::patience::moves::Move;
use crate::patience::values::DealTo;

const EXPANSIONS_PER_CHECK: usize = 64;
/// The search gives up once it holds this much. Its tables grow in steps, but stay under a gigabyte.
pub(crate) const MOST_BYTES: usize = 640 << 20;
/// After this many positions the long search is taken to be for a loss. Scores are of no use for that, and the newest
/// position's children are the likeliest to be in the processor's cache.
const MOST_SCORED: usize = 1_000_000;
/// A table of up to so many positions stays in the cache.
const MOST_CACHED: usize = 30_000;
/// So many points of a heuristic make one place in a queue.
const POINTS_PER_PLACE: i32 = 4;
/// Some weights are below zero, but no place in a queue is.
const POINTS_AT_FIRST: i32 = 64;
/// What one card of a plan counts for, beside a heuristic's points.
const PLAN_WEIGHT: i32 = 100;

/// The positions that follow one. They are all packed before any is looked up.
#[derive(Default)]
struct Children {
    actions: Vec<Action>,
    boards: Vec<Board>,
    words: Vec<u32>,
    hashes: Vec<u32>,
}

pub(crate) struct Search<'a> {
    space: Rc<SearchSpace<'a>>,
    guide: Option<Guide>,
    weights: Vec<Features>,
    piles: Piles,
    start: Board,
    table: PositionTable,
    /// For each stage in turn, a queue for each heuristic. Every node goes into all of its stage's.
    queues: Vec<Queue>,
    /// The nodes that were met after scoring had ended, each with its stage. The newest is expanded first.
    unscored: Vec<(u32, u8)>,
    turn: usize,
    /// How many positions have been met, by their outline.
    met: FxHashMap<u32, u32>,
    random: Random,
    won: Option<u32>,
    /// The node with the most cards up, and among those the lowest place: that count, that place, and the node.
    furthest: (u8, Reverse<usize>, Reverse<u32>),
}

impl<'a> Search<'a> {
    /// The search that is meant to run long, with several heuristics.
    pub(crate) fn thorough(space: Rc<SearchSpace<'a>>) -> Self {
        let (best, mut random) = (tuned(&space.rules), Random::new(u64::MAX));
        Self::new(space, None, vec![best, varied(best, &mut random), wild(best, &mut random)], random)
    }

    /// A search by one heuristic: the tuned one for number 0, and another for each other number.
    pub(crate) fn restart(space: Rc<SearchSpace<'a>>, guide: Option<Guide>, number: u64) -> Self {
        let (best, mut random) = (tuned(&space.rules), Random::new(number));
        let weights = match number % 4 {
            _ if number == 0 => best,
            1 => varied(best, &mut random),
            _ => wild(best, &mut random),
        };
        Self::new(space, guide, vec![weights], random)
    }

    fn new(space: Rc<SearchSpace<'a>>, guide: Option<Guide>, weights: Vec<Features>, random: Random) -> Self {
        let (piles, columns) = Piles::new(&space);
        let mut search = Self {
            guide,
            weights,
            piles,
            start: Board::start(&space, &columns),
            table: PositionTable::new(Board::words(&space)),
            queues: Vec::new(),
            unscored: Vec::new(),
            turn: 0,
            met: FxHashMap::default(),
            random,
            won: None,
            furthest: (0, Reverse(usize::MAX), Reverse(0)),
            space,
        };
        let mut start =
            Children { actions: vec![Action::Draw], boards: vec![search.start.clone()], ..Children::default() };
        search.meet(&mut start, 0);
        search
    }

    /// Goes on until it has met `most` positions in all, or its table is full.
    pub(crate) fn run(&mut self, most: usize, budget: &Budget) -> SearchEnd<Move> {
        let mut children = Children::default();
        for expansions in 0usize.. {
            if let Some(node) = self.won {
                return SearchEnd::Won(to_moves(&self.table.path_to(node), &self.start, &self.space, &mut self.piles));
            }
            if self.table.is_exhausted() {
                return SearchEnd::Exhausted;
            }
            let is_due = expansions.is_multiple_of(EXPANSIONS_PER_CHECK);
            if self.table.len() >= most || is_due && (self.is_full() || budget.check().is_err()) {
                break;
            }
            let (node, stage) = self.next_node();
            self.expand(node, stage, &mut children);
        }
        SearchEnd::CutShort
    }

    pub(crate) fn furthest_line(&mut self) -> Vec<Move> {
        let (_, _, Reverse(node)) = self.furthest;
        to_moves(&self.table.path_to(node), &self.start, &self.space, &mut self.piles)
    }

    /// Whether this is the long search, of a game whose hard losses it can hope to finish.
    fn may_be_exhausted(&self) -> bool {
        self.weights.len() > 1 && self.space.copies == 1 && !self.space.rules.has_few_passes()
    }

    fn is_full(&self) -> bool {
        let queues: usize = self.queues.iter().map(Queue::bytes).sum();
        let met = self.met.capacity() * size_of::<(u32, u32)>();
        self.piles.is_full()
            || self.table.bytes() + self.piles.bytes() + queues + met + size_of_val(&self.unscored[..]) > MOST_BYTES
    }

    /// Some node must be waiting.
    fn next_node(&mut self) -> (u32, usize) {
        if let Some((node, stage)) = self.unscored.pop() {
            self.table.claim(node, stage);
            return (node, stage.into());
        }
        loop {
            self.turn = (self.turn + 1) % self.queues.len();
            let (queue, stage) = (&mut self.queues[self.turn], self.turn / self.weights.len());
            if let Some(node) = std::iter::from_fn(|| queue.pop()).find(|&node| self.table.claim(node, stage as u8)) {
                return (node, stage);
            }
        }
    }

    /// With one pass through the stock, most of its cards lie too far ahead to be worth taking. So a node
    /// makes only the moves of one stage, and then waits in the next.
    fn expand(&mut self, node: u32, now: usize, children: &mut Children) {
        let mut board = Board::unpack(self.table.position(node), &self.space);
        board.survey_blanks(&self.space, &self.piles);
        let is_new = now == self.stage(&board);
        if is_new && self.space.looks_for_deadlocks() && board.is_deadlocked(&self.space, &self.piles) {
            return;
        }
        let places = match self.space.rules.redeals == Some(0)
            && self.space.rules.deal_to == DealTo::Waste
            && self.guide.is_none()
        {
            true => (if is_new { 0 } else { first_place_of(now) })..first_place_of(now + 1),
            false => 0..usize::MAX,
        };
        let Children { actions, boards, .. } = children;
        actions.clear();
        let next_place = board.list_takings(places, &self.space, &self.piles, actions);
        if is_new {
            board.list_actions(&self.space, &self.piles, actions);
        }
        boards.clear();
        boards.resize(actions.len(), board.clone());
        boards.iter_mut().zip(actions).for_each(|(child, action)| child.act(*action, &self.space, &mut self.piles));
        self.meet(children, node);
        if let Some(place) = next_place {
            let mut drawn_on = board;
            drawn_on.drawn = drawn_on.under_in_talon(place) as u8;
            self.enqueue(node, &drawn_on, stage_of_place(place), 0);
        }
    }

    fn stage(&self, board: &Board) -> usize {
        if self.guide.is_some() { 0 } else { stage(board, &self.space) }
    }

    fn meet(&mut self, Children { actions, boards, words, hashes }: &mut Children, parent: u32) {
        words.clear();
        for board in boards.iter_mut() {
            board.settle(&self.space, &mut self.piles);
            board.pack(&self.space, words);
        }
        let positions = words.chunks(Board::words(&self.space));
        hashes.clear();
        hashes.extend(positions.clone().map(hash_of));
        if self.table.len() > MOST_CACHED {
            self.table.warm(hashes);
        }
        for (board, position, &hash, &action) in izip!(&*boards, positions, &*hashes, &*actions) {
            let distance = self.guide.as_mut().map_or(Some(0), |guide| guide.distance(board, &self.space, &self.piles));
            let Some(distance) = distance else { continue };
            let Some(node) = self.table.insert_packed(position, hash, parent, action) else { continue };
            if board.is_won(&self.space, &self.piles) {
                self.won = Some(node);
            }
            self.enqueue(node, board, self.stage(board), PLAN_WEIGHT * distance as i32);
        }
    }

    fn enqueue(&mut self, node: u32, board: &Board, stage: usize, handicap: i32) {
        self.table.let_wait(node, stage as u8);
        if self.table.len() > MOST_SCORED && self.may_be_exhausted() {
            self.furthest = self.furthest.max((board.up, Reverse(usize::MAX), Reverse(node)));
            return self.unscored.push((node, stage as u8));
        }
        let alike = outlines(board, &self.space, &self.piles)
            .map(|outline| *self.met.entry(outline).and_modify(|count| *count += 1).or_insert(1));
        let history = History { depth: self.table.depth(node), alike, chance: self.random.next_u64() as u8 };
        let counts = features(board, &history, &self.space, &self.piles);
        let queues = stage * self.weights.len()..(stage + 1) * self.weights.len();
        if queues.end > self.queues.len() {
            self.queues.resize_with(queues.end, Queue::default);
        }
        for (queue, weights) in self.queues[queues].iter_mut().zip(&self.weights) {
            let points = points(weights, &counts);
            let place = ((POINTS_AT_FIRST + points + handicap).max(0) / POINTS_PER_PLACE) as usize;
            queue.push(node, place);
            self.furthest = self.furthest.max((board.up, Reverse(place), Reverse(node)));
        }
    }
}

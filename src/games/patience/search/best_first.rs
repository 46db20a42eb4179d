//! Best-first search by several heuristics in turn, over one table. It can be stopped and resumed.

use std::rc::Rc;

use super::actions::{Action, Source, Target};
use super::board::{Board, Order};
use super::dominance::Dominance;
use super::guide::Guide;
use super::heuristics::{HEURISTICS, Weights, features, stage, weights};
use super::setup::Setup;
use super::table::{Queue, Table};
use crate::base::{Budget, Random};
use crate::games::patience::moves::{Carry, Move, Place};
use crate::games::patience::rules::Position;
use crate::pipeline::Game;

const EXPANSIONS_PER_CHECK: usize = 64;
/// What one card of a plan counts for, beside a heuristic's score.
const PLAN_WEIGHT: u32 = 12;
/// What each move that led to a position counts against it.
const DEPTH_SIXTEENTHS: u32 = 6;
/// So often, the next position is drawn at random from those within so many points of the best.
const EXPLORING_PERCENT: usize = 35;
const EXPLORED_SCORES: usize = 20;

pub(crate) enum Searched {
    Won(Vec<Move>),
    /// Every position has been expanded. Without a guide, there is no win.
    Exhausted,
    CutShort,
}

pub(crate) struct Search<'a> {
    setup: Rc<Setup<'a>>,
    guide: Option<Guide>,
    weights: [Weights; HEURISTICS],
    table: Table,
    /// For each stage, a queue for each heuristic. Every node goes into all of its stage's.
    queues: Vec<[Queue; HEURISTICS]>,
    turn: usize,
    random: Random,
    expanded: usize,
    won: Option<u32>,
    packed: Vec<u8>,
}

impl<'a> Search<'a> {
    pub(crate) fn new(setup: Rc<Setup<'a>>, guide: Option<Guide>) -> Self {
        let (table, queues, packed) = Default::default();
        let (start, weights) = (Board::start(&setup), weights(&setup));
        let mut search = Self {
            setup,
            guide,
            weights,
            table,
            queues,
            turn: 0,
            random: Random::new(0),
            expanded: 0,
            won: None,
            packed,
        };
        search.meet(start, 0, Action::Draw);
        search
    }

    pub(crate) fn dominances(&self) -> Vec<Dominance> {
        self.setup.dominances()
    }

    /// Goes on until it has met `most` positions in all, or its table is full.
    pub(crate) fn run(&mut self, most: usize, budget: &Budget) -> Searched {
        let mut actions = Vec::new();
        loop {
            if let Some(node) = self.won {
                return Searched::Won(self.moves_to(node));
            }
            if self.expanded == self.table.len() {
                return Searched::Exhausted;
            }
            let is_due = self.expanded.is_multiple_of(EXPANSIONS_PER_CHECK);
            if self.table.len() >= most || is_due && (self.table.is_full() || budget.check().is_err()) {
                return Searched::CutShort;
            }
            let node = self.next_node();
            let board = Board::unpack(self.table.position(node), &self.setup);
            board.list_actions(&self.setup, &mut actions);
            for &action in &actions {
                let mut child = board.clone();
                child.act(action, &self.setup);
                self.meet(child, node, action);
            }
            self.expanded += 1;
        }
    }

    /// Some node must be waiting.
    fn next_node(&mut self) -> u32 {
        loop {
            self.turn = (self.turn + 1) % (self.queues.len() * HEURISTICS);
            let queue = &mut self.queues[self.turn / HEURISTICS][self.turn % HEURISTICS];
            if self.random.below(100) < EXPLORING_PERCENT
                && let Some(node) =
                    queue.pop_at_random(&mut self.random, EXPLORED_SCORES).filter(|&node| self.table.claim(node))
            {
                return node;
            }
            if let Some(node) = std::iter::from_fn(|| queue.pop()).find(|&node| self.table.claim(node)) {
                return node;
            }
        }
    }

    fn meet(&mut self, mut board: Board, parent: u32, action: Action) {
        board.settle(&self.setup, |_, _| {});
        let Some(distance) = self.guide.as_ref().map_or(Some(0), |guide| guide.distance(&board, &self.setup)) else {
            return;
        };
        board.pack(&self.setup, &mut self.packed);
        let Some(node) = self.table.insert(&self.packed, parent, action) else { return };
        if board.is_won(&self.setup) {
            self.won = Some(node);
        }
        let (counts, stage) =
            (features(&board, &self.setup), if self.guide.is_some() { 0 } else { stage(&board, &self.setup) });
        if stage >= self.queues.len() {
            self.queues.resize_with(stage + 1, Default::default);
        }
        for (queue, weights) in self.queues[stage].iter_mut().zip(&self.weights) {
            let score: u32 = weights.iter().zip(counts).map(|(weight, count)| weight * count).sum();
            queue
                .push(node, (score + PLAN_WEIGHT * distance + self.table.depth(node) * DEPTH_SIXTEENTHS / 16) as usize);
        }
    }

    /// Plays the node's actions again, and follows them in the rule book.
    fn moves_to(&self, node: u32) -> Vec<Move> {
        let (setup, mut packed) = (&*self.setup, Vec::new());
        let columns = std::array::from_fn(|column| column as u8);
        let mut scribe = Scribe { setup, position: setup.start.clone(), columns, moves: Vec::new() };
        let mut board = Board::start(setup);
        for action in self.table.path_to(node) {
            board.settle(setup, |board, action| scribe.write(board, action));
            scribe.columns = board.pack(setup, &mut packed).map(|column| scribe.columns[usize::from(column)]);
            board = Board::unpack(&packed, setup);
            scribe.write(&board, action);
            board.act(action, setup);
        }
        board.settle(setup, |board, action| scribe.write(board, action));
        scribe.moves
    }
}

/// Writes actions down as moves.
struct Scribe<'a> {
    setup: &'a Setup<'a>,
    position: Position,
    /// The real column at each place of the packed board.
    columns: Order,
    moves: Vec<Move>,
}

impl Scribe<'_> {
    fn write(&mut self, board: &Board, action: Action) {
        let (source, target) = match action {
            Action::Carry(source, target) => (source, target),
            Action::Draw => return self.play(Move::Draw),
            Action::Redeal => return self.play(Move::Redeal),
            Action::Deal => return self.play(Move::Deal),
        };
        let (card, columns) = (self.setup.card(board.lifted(source, self.setup)), self.columns);
        let column = |index: u8| Place::Column(columns[usize::from(index)].into());
        let (source, size) = match source {
            Source::Column { index, size } => (column(index), size.into()),
            Source::Cell(_) => (Place::Cell, 1),
            Source::Reserve(_) => (Place::Reserve, 1),
            Source::Foundation(_) => (Place::Foundation, 1),
            Source::Talon { place, .. } => {
                let cards_under = (board.talon & ((1 << place) - 1)).count_ones() as usize;
                while self.position.waste.len() != cards_under + 1 {
                    self.play(if self.position.stock.is_empty() { Move::Redeal } else { Move::Draw });
                }
                (Place::Waste, 1)
            }
        };
        let target = match target {
            Target::Column(index) => column(index),
            Target::Cell => Place::Cell,
            Target::Foundation => Place::Foundation,
        };
        self.play(self.setup.game.spell(&self.position, &Carry { card, source, size, target }));
    }

    fn play(&mut self, chosen: Move) {
        self.setup.game.apply(&mut self.position, &chosen).expect("the search makes only legal moves");
        self.moves.push(chosen);
    }
}

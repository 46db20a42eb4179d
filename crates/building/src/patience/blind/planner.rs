//! Finds plans: moves that end in a new card, a deal or a win. It is a best-first search in a fixed order of positions.
//! From the second position of a plan, such a search finds the rest of the plan again, and no later. So the best plan
//! only gets better as it is followed, and a player who asks again after each move comes to an end.

use std::collections::BinaryHeap;

use base::Budget;
use engine::Game;
use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::score::{Parts, Scorer, UNSEEN, Value};
use super::step::Step;
use crate::patience::moves::{Carry, Move, Place};
use crate::patience::position::Position;
use crate::patience::rules::Patience;
use crate::patience::values::{DealTo, DealWhen, Refill};

/// The expanded positions hold at most this many cards together.
const MOST_CARDS: usize = 2_500_000;
/// The queue tells values apart in so many steps a point.
const STEPS_PER_POINT: f32 = 16.0;

#[derive(Clone, Copy)]
pub(super) struct Effort {
    /// How many positions are expanded, and how many at most while there is no plan.
    pub(super) expansions: usize,
    pub(super) most: usize,
}

/// Only its last step brings a card into sight.
pub(super) struct Plan {
    pub(super) steps: Vec<Step>,
}

/// A position that has been met, as a step from an expanded one.
#[derive(Clone, Copy)]
struct Node {
    parent: usize,
    step: Step,
}

struct Expanded {
    at: Position,
    parts: Parts,
    value: Value,
    /// `None` for the start.
    reached_by: Option<Node>,
    depth: usize,
}

/// Where a plan ends: some steps after an expanded position.
struct Target {
    parent: usize,
    steps: Vec<Step>,
    points: f32,
}

pub(super) struct Planner<'a> {
    game: &'a Patience,
    scorer: Scorer<'a>,
    effort: Effort,
    expanded: Vec<Expanded>,
    nodes: Vec<Node>,
    /// Each waiting node, by its priority and then its hash.
    queue: BinaryHeap<(i64, u64, usize)>,
    seen: FxHashSet<u64>,
    targets: Vec<Target>,
    /// With a number, so many targets are kept, and no position is expanded once a card has been turned up. Without
    /// one, only the best is kept, and a card that has been turned up just blocks its pile.
    wanted: Option<usize>,
}

impl<'a> Planner<'a> {
    /// In `start`, each unseen card is [`UNSEEN`].
    pub(super) fn new(scorer: Scorer<'a>, start: Position, effort: Effort) -> Self {
        let (game, parts) = (scorer.game, scorer.parts(&start));
        let (value, room) = (scorer.value(&parts), MOST_CARDS / (game.deck.len() + start.columns.len()));
        Self {
            game,
            scorer,
            effort: Effort { expansions: effort.expansions.min(room), most: effort.most.min(room) },
            expanded: vec![Expanded { at: start, parts, value, reached_by: None, depth: 0 }],
            nodes: Vec::new(),
            queue: BinaryHeap::new(),
            seen: FxHashSet::from_iter([value.hash]),
            targets: Vec::new(),
            wanted: None,
        }
    }

    pub(super) fn best(mut self, budget: &Budget) -> Option<Plan> {
        self.search(budget);
        let steps = self.steps_to(self.targets.first()?);
        Some(self.to_the_first_card(steps))
    }

    /// The first so many plans that are found, the most promising first.
    pub(super) fn first(mut self, plans: usize, budget: &Budget) -> Vec<Plan> {
        self.wanted = Some(plans);
        self.search(budget);
        let targets = self.targets.iter().sorted_by(|a, b| b.points.total_cmp(&a.points));
        targets.map(|target| Plan { steps: self.steps_to(target) }).collect()
    }

    fn search(&mut self, budget: &Budget) {
        loop {
            self.expand();
            let limit = if self.targets.is_empty() { self.effort.most } else { self.effort.expansions };
            let is_won = self.targets.iter().any(|target| target.points == f32::INFINITY);
            if is_won
                || Some(self.targets.len()) == self.wanted
                || self.expanded.len() >= limit
                || budget.check().is_err()
            {
                return;
            }
            let Some((_, _, node)) = self.queue.pop() else { return };
            let node @ Node { parent, step } = self.nodes[node];
            let (mut at, depth) = (self.expanded[parent].at.clone(), self.expanded[parent].depth + 1);
            step.play(self.game, &mut at);
            let parts = self.scorer.parts_after(&self.expanded[parent].parts, &at, step);
            self.expanded.push(Expanded { at, value: self.scorer.value(&parts), parts, reached_by: Some(node), depth });
        }
    }

    /// Meets the positions that follow the newest expanded one.
    fn expand(&mut self) {
        let (game, parent) = (self.game, self.expanded.len() - 1);
        let mut scratch = self.expanded[parent].at.clone();
        for carry in self.carries(&scratch) {
            game.make(&mut scratch, &carry);
            self.meet(parent, Step::Carry(carry), &scratch);
            restore(game, &mut scratch, &self.expanded[parent].at, &carry);
        }
        // A card that has been turned up is looked at before the stock is touched.
        if self.expanded[parent].value.shown > 0 {
            return;
        }
        let (points, deal) = (self.expanded[parent].value.points, self.scorer.weights.deal);
        for turn in game.turns(&scratch).collect_vec() {
            let drawn = &scratch.stock[..game.rules.draw.min(scratch.stock.len())];
            if turn == Move::Deal || turn == Move::Draw && drawn.contains(&UNSEEN) {
                self.offer(parent, vec![Step::Turn(turn)], points + deal);
            } else {
                let mut next = scratch.clone();
                Step::Turn(turn).play(game, &mut next);
                self.meet(parent, Step::Turn(turn), &next);
            }
        }
        let needs_filling = game.rules.deal_when == DealWhen::NoSpace && game.rules.deal_to != DealTo::Waste;
        if needs_filling && !scratch.stock.is_empty() && scratch.columns.iter().any(|column| column.cards.is_empty()) {
            self.fill_and_deal(parent, scratch);
        }
    }

    /// The carries of known cards onto known cards. One empty column is as good as another.
    fn carries(&self, at: &Position) -> Vec<Carry> {
        let first_empty = at.columns.iter().position(|column| column.cards.is_empty());
        let is_target = |place| match place {
            Place::Column(index) => {
                at.columns[index].cards.last().map_or(Some(index) == first_empty, |&top| top != UNSEEN)
            }
            _ => true,
        };
        self.game.carries_to(at, |card| card != UNSEEN, is_target)
    }

    fn meet(&mut self, parent: usize, step: Step, at: &Position) {
        let value = self.scorer.value_after(&self.expanded[parent].parts, at, step);
        if !self.seen.insert(value.hash) {
            return;
        }
        if self.game.is_won(at) {
            return self.offer(parent, vec![step], f32::INFINITY);
        }
        if value.shown > 0 {
            self.offer(parent, vec![step], value.points);
        }
        if value.shown == 0 || self.wanted.is_none() {
            let priority = value.points - self.scorer.weights.patience * value.shown as f32;
            self.queue.push(((priority * STEPS_PER_POINT) as i64, value.hash, self.nodes.len()));
            self.nodes.push(Node { parent, step });
        }
    }

    /// What a plan is worth whose last position has these points.
    fn worth(&self, parent: usize, steps: usize, points: f32) -> f32 {
        points - self.scorer.weights.each_move * (self.expanded[parent].depth + steps) as f32
    }

    fn is_wanted(&self, points: f32) -> bool {
        match self.wanted {
            Some(plans) => self.targets.len() < plans,
            None => self.targets.first().is_none_or(|best| points > best.points),
        }
    }

    fn offer(&mut self, parent: usize, steps: Vec<Step>, points: f32) {
        let points = self.worth(parent, steps.len(), points);
        if self.is_wanted(points) {
            self.targets.truncate(self.wanted.unwrap_or(0));
            self.targets.push(Target { parent, steps, points });
        }
    }

    /// The search would be slow to give up its empty columns, so each is filled by the carry that costs least.
    fn fill_and_deal(&mut self, parent: usize, mut at: Position) {
        let (game, deal) = (self.game, self.scorer.weights.deal);
        let (mut parts, mut points) = (self.expanded[parent].parts.clone(), self.expanded[parent].value.points);
        let mut steps = Vec::new();
        while let Some(empty) = at.columns.iter().position(|column| column.cards.is_empty()) {
            if !self.is_wanted(self.worth(parent, steps.len() + 2, points + deal)) {
                return;
            }
            let leaves_a_card = |carry: &Carry| match carry.source {
                Place::Column(index) => at.columns[index].cards.len() > at.columns[index].face_down + carry.size,
                source => source == Place::Cell,
            };
            let (mut scratch, carries) =
                (at.clone(), game.carries_to(&at, |_| true, |place| place == Place::Column(empty)));
            let judged = carries.into_iter().filter(leaves_a_card).map(|carry| {
                game.make(&mut scratch, &carry);
                let value = self.scorer.value_after(&parts, &scratch, Step::Carry(carry));
                restore(game, &mut scratch, &at, &carry);
                (value, carry)
            });
            let best = judged.max_by(|(a, _), (b, _)| a.points.total_cmp(&b.points).then(a.hash.cmp(&b.hash)));
            let Some((value, carry)) = best else { return };
            game.make(&mut at, &carry);
            (parts, points) = (self.scorer.parts_after(&parts, &at, Step::Carry(carry)), points.min(value.points));
            steps.push(Step::Carry(carry));
        }
        steps.push(Step::Turn(Move::Deal));
        self.offer(parent, steps, points + deal);
    }

    fn steps_to(&self, target: &Target) -> Vec<Step> {
        let way = std::iter::successors(self.expanded[target.parent].reached_by, |node| {
            self.expanded[node.parent].reached_by
        });
        way.map(|node| node.step).collect_vec().into_iter().rev().chain(target.steps.iter().copied()).collect()
    }

    /// Cuts `steps` where a card comes into sight. To see a card sooner costs nothing, so a carry that shows one goes
    /// first if no earlier step touches its piles.
    fn to_the_first_card(&self, mut steps: Vec<Step>) -> Plan {
        let start = &self.expanded[0].at;
        let shows = |at: &Position| self.scorer.value(&self.scorer.parts(at)).shown > 0;
        let (possible, mut touched) = (self.carries(start), Vec::new());
        for carry in steps.iter().map_while(|step| if let Step::Carry(carry) = step { Some(*carry) } else { None }) {
            let is_apart = !touched.contains(&carry.source) && !touched.contains(&carry.target);
            if is_apart && possible.contains(&carry) && shows(&self.game.after(start, &carry)) {
                return Plan { steps: vec![Step::Carry(carry)] };
            }
            touched.extend([carry.source, carry.target]);
        }
        let mut at = start.clone();
        let first = steps.iter().position(|step| {
            step.play(self.game, &mut at);
            shows(&at)
        });
        steps.truncate(first.map_or(steps.len(), |index| index + 1));
        Plan { steps }
    }
}

/// Undoes `carry` in `scratch`, which was a copy of `at`. Most carries touch only two columns.
fn restore(game: &Patience, scratch: &mut Position, at: &Position, carry: &Carry) {
    for place in [carry.source, carry.target] {
        if let Place::Column(index) = place {
            scratch.columns[index].cards.clone_from(&at.columns[index].cards);
            scratch.columns[index].face_down = at.columns[index].face_down;
        }
    }
    if !matches!((carry.source, carry.target), (Place::Column(_), Place::Column(_)))
        || game.rules.refill != Refill::None
    {
        scratch.cells.clone_from(&at.cells);
        scratch.up.clone_from(&at.up);
        scratch.piles.clone_from(&at.piles);
        scratch.reserve.clone_from(&at.reserve);
        scratch.reserve_sizes.clone_from(&at.reserve_sizes);
        scratch.waste.clone_from(&at.waste);
        scratch.stock.clone_from(&at.stock);
        scratch.chosen_base = at.chosen_base;
    }
}

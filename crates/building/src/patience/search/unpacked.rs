//! The search for a win of a game that is too large to be packed. It plays by the rule book, and scores as the others do.

use std::hash::BuildHasher;

use base::{Budget, Random};
use engine::Game;
use engine::cards::{Card, Column};
use itertools::Itertools;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use super::heuristics::{
    BREAKS, DOWN, FACE_DOWN, FILLED, Features, HELD, HISTORY, IN_RESERVE, IN_TALON, ON_LOWER, ON_LOWER_OF_SUIT,
    OVER_NEXT, SUIT_BREAKS,
};
use super::plan::Plan;
use super::table::Queue;
use super::weights::{tuned, varied};
use crate::patience::moves::{Carry, Move, Place};
use crate::patience::position::Position;
use crate::patience::rules::Patience;
use crate::patience::values::{Build, DealTo, Rules};

/// The positions that it keeps, and the moves that wait, may take about this many bytes.
const MOST_BYTES: usize = 300 << 20;
const POINTS_PER_PLACE: i64 = 4;
/// What each card of a plan that is still waiting counts for.
const PLAN_WEIGHT: i64 = 1000;
/// For each so many cards, one more move lies between two positions that are kept.
const CARDS_FOR_A_GAP: usize = 200;

/// A position that has been expanded, and the way to it.
struct Node {
    /// In a large game, only some nodes keep theirs. The others' are played again.
    at: Option<Position>,
    parent: usize,
    depth: usize,
    moves: Vec<Move>,
}

struct Unpacked<'a> {
    game: &'a Patience,
    plan: Option<&'a Plan>,
    weights: Features,
    nodes: Vec<Node>,
    /// Only the best move in the queue is made, since a position is large and has many.
    waiting: Vec<(usize, Step)>,
    /// A deal always looks like a step back, so positions compete only with those that have had as many.
    queues: Vec<Queue>,
    /// How many positions have had so many cards up, and so many that do not fit where they lie.
    alike: FxHashMap<[i64; 2], u32>,
    /// The fewest pieces of the plan that any position has left waiting.
    fewest_waiting: Option<Vec<usize>>,
}

#[derive(Clone, Copy)]
enum Step {
    Carry(Carry),
    Turn(Move),
}

/// A win, if it finds one within so many positions. Each `number` but 0 has other weights.
pub(crate) fn unpacked_win(game: &Patience, number: u64, positions: usize, budget: &Budget) -> Option<Vec<Move>> {
    Unpacked::new(game, None, number).run(positions, budget)
}

/// A win that keeps to the plan; or else the pieces that were still waiting where it got furthest.
pub(crate) fn follow_plan(
    game: &Patience,
    plan: &Plan,
    positions: usize,
    budget: &Budget,
) -> Result<Vec<Move>, Vec<usize>> {
    let mut search = Unpacked::new(game, Some(plan), 0);
    search.run(positions, budget).ok_or_else(|| search.fewest_waiting.unwrap_or_default())
}

impl<'a> Unpacked<'a> {
    fn new(game: &'a Patience, plan: Option<&'a Plan>, number: u64) -> Self {
        // With no stock, its passes are not few.
        let best =
            tuned(&Rules { redeals: game.rules.redeals.filter(|_| !game.layout.stock.is_empty()), ..game.rules });
        Self {
            game,
            plan,
            weights: if number == 0 { best } else { varied(best, &mut Random::new(number)) },
            nodes: Vec::new(),
            waiting: Vec::new(),
            queues: Vec::new(),
            alike: FxHashMap::default(),
            fewest_waiting: None,
        }
    }

    fn run(&mut self, positions: usize, budget: &Budget) -> Option<Vec<Move>> {
        let (game, spacing) = (self.game, 1 + self.game.deck.len() / CARDS_FOR_A_GAP);
        // A clash of hashes can only lose a win, which costs only time.
        let (mut met, mut kept_bytes) = (FxHashSet::default(), 0);
        let (mut at, mut parent, mut moves) = (game.start(), 0, Vec::new());
        while self.nodes.len() < positions && budget.check().is_ok() {
            self.raise_safe_cards(&mut at, &mut moves, budget);
            let is_new = met.insert(FxBuildHasher.hash_one(&at));
            if is_new {
                let depth = self.nodes.get(parent).map_or(0, |parent| parent.depth + 1);
                let kept = depth.is_multiple_of(spacing).then(|| at.clone());
                kept_bytes += kept.as_ref().map_or(0, |at| 24 * game.deck.len() + 48 * at.columns.len());
                self.nodes.push(Node { at: kept, parent, depth, moves });
                if game.is_won(&at) {
                    return Some(self.moves_between(None, self.nodes.len() - 1));
                }
                self.expand(&at);
            }
            if kept_bytes + size_of_val(&self.waiting[..]) > MOST_BYTES {
                break;
            }
            let (best, step) = self.next_move().map(|best| self.waiting[best as usize])?;
            if !is_new || best + 1 != self.nodes.len() {
                at = self.position(best);
            }
            let chosen = match step {
                Step::Carry(carry) => game.spell(&at, &carry),
                Step::Turn(turn) => turn,
            };
            game.apply(&mut at, &chosen).expect("a listed move is legal");
            (parent, moves) = (best, vec![chosen]);
        }
        None
    }

    fn next_move(&mut self) -> Option<u32> {
        let (turn, stages) = (self.nodes.len(), self.queues.len());
        (turn..turn + stages).find_map(|stage| self.queues[stage % stages].pop())
    }

    /// The node, and then its ancestors.
    fn way_back(&self, node: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(node), |&node| (node > 0).then(|| self.nodes[node].parent))
    }

    /// The moves from an ancestor, or else from the start, to a node.
    fn moves_between(&self, ancestor: Option<usize>, node: usize) -> Vec<Move> {
        let way: Vec<_> = self.way_back(node).take_while(|&node| Some(node) != ancestor).collect();
        way.into_iter().rev().flat_map(|node| self.nodes[node].moves.iter().copied()).collect()
    }

    fn position(&self, node: usize) -> Position {
        let mut kept = self.way_back(node).filter_map(|ancestor| Some((ancestor, self.nodes[ancestor].at.clone()?)));
        let (ancestor, mut at) = kept.next().expect("the first node keeps its position");
        for chosen in self.moves_between(Some(ancestor), node) {
            self.game.apply(&mut at, &chosen).expect("it was legal before");
        }
        at
    }

    /// Sends up the cards whose guests are all up. That may lose a win, which costs only time.
    fn raise_safe_cards(&self, at: &mut Position, moves: &mut Vec<Move>, budget: &Budget) {
        let game = self.game;
        loop {
            let is_safe = |card: Card| {
                let lower = game.deck.suits().iter().map(|&suit| game.before_in_suit(Card::new(card.rank, suit)));
                let is_down = |guest: &Card| at.up[game.deck.known(*guest)] < game.deck.copies();
                game.can_go_up(at, card) && !lower.filter(is_down).any(|guest| game.fits(guest, card, game.rules.build))
            };
            let carries = game.carries_to(at, is_safe, Place::is_foundation);
            let Some(carry) = carries.first().filter(|_| budget.check().is_ok()) else { return };
            moves.push(game.spell(at, carry));
            game.make(at, carry);
        }
    }

    fn weight(&self, feature: usize) -> i64 {
        self.weights[feature].into()
    }

    /// The points of a column, and how many of its cards do not fit what they lie on.
    fn judge(&self, at: &Position, cards: &[Card], face_down: usize) -> (i64, i64) {
        let game = self.game;
        let mut points = self.weight(FACE_DOWN) * face_down as i64 + self.weight(FILLED) * i64::from(!cards.is_empty());
        let (mut lowest, mut lowest_of_suit, mut next_cards, mut breaks) = (u32::MAX, FxHashMap::default(), 0, 0);
        for (place, &card) in cards.iter().enumerate() {
            let (height, under) = (game.height(card), place.checked_sub(1).map(|under| cards[under]));
            let of_suit = lowest_of_suit.entry(card.suit).or_insert(height);
            let is_break = under.map_or(!game.is_king(card), |under| !game.fits(card, under, game.rules.build));
            points += self.weight(ON_LOWER) * i64::from(lowest < height)
                + self.weight(ON_LOWER_OF_SUIT) * i64::from(*of_suit < height)
                + self.weight(BREAKS) * i64::from(is_break)
                + self.weight(SUIT_BREAKS) * i64::from(under.is_none_or(|under| !game.follows_in_suit(card, under)))
                + self.weight(OVER_NEXT) * next_cards;
            (lowest, *of_suit) = (lowest.min(height), height.min(*of_suit));
            next_cards += i64::from(game.can_go_up(at, card));
            breaks += i64::from(is_break);
        }
        (points, breaks)
    }

    /// The points of one card outside the columns.
    fn points_at(&self, place: Place) -> i64 {
        match place {
            Place::Column(_) => 0,
            Place::Cell => self.weight(HELD),
            Place::Reserve | Place::ReservePile(_) => self.weight(IN_RESERVE),
            Place::Waste => self.weight(IN_TALON),
            Place::Foundation | Place::FoundationPile(_) => -self.weight(DOWN),
        }
    }

    /// How much a carry changes the points. `columns` has those of each column before it.
    fn change(&self, at: &Position, columns: &[i64], &Carry { card, source, size, target }: &Carry) -> i64 {
        let (mut change, mut carried) = (size as i64 * (self.points_at(target) - self.points_at(source)), &[card][..]);
        if let Place::Column(index) = source {
            let Column { cards, face_down } = &at.columns[index];
            let rest;
            (rest, carried) = cards.split_at(cards.len() - size);
            change += self.judge(at, rest, (*face_down).min(rest.len().saturating_sub(1))).0 - columns[index];
        }
        if let Place::Column(index) = target {
            let Column { cards, face_down } = &at.columns[index];
            change += self.judge(at, &[cards, carried].concat(), *face_down).0 - columns[index];
        }
        change
    }

    /// The rule book would try each card on every column, which is too slow for a thousand of them.
    fn carries(&self, at: &Position) -> Vec<Carry> {
        let game = self.game;
        let height_of_top = |&index: &usize| at.columns[index].cards.last().map(|&top| game.height(top));
        let mut by_height = (0..at.columns.len()).into_group_map_by(height_of_top);
        // One empty column is as good as another, unless cards are to be dealt to them.
        by_height.get_mut(&None).filter(|_| !game.awaits_a_deal(at)).into_iter().for_each(|spaces| spaces.truncate(1));
        let mut carries = Vec::new();
        for (card, source, size) in game.lifts(at, |_| true) {
            let heights = game.heights_beside(game.height(card)).map(Some).chain([None]);
            let columns = match game.rules.build {
                Build::Waste if source == Place::Waste => (0..at.columns.len()).collect(),
                _ => heights.filter_map(|height| by_height.get(&height)).flatten().copied().sorted().collect_vec(),
            };
            let others = (0..at.piles.len()).map(Place::FoundationPile).chain([Place::Foundation, Place::Cell]);
            let targets = others.chain(columns.into_iter().map(Place::Column));
            carries.extend(
                targets.map(|target| Carry { card, source, size, target }).filter(|carry| game.may_land(at, carry)),
            );
        }
        carries
    }

    fn expand(&mut self, at: &Position) {
        let game = self.game;
        let (columns, breaks): (Vec<_>, Vec<_>) =
            at.columns.iter().map(|column| self.judge(at, &column.cards, column.face_down)).unzip();
        let (up, talon) = (at.up.iter().sum::<usize>(), at.waste.len() + at.stock.len());
        let alike = *self.alike.entry([up as i64, breaks.iter().sum()]).and_modify(|count| *count += 1).or_insert(1);
        let outside = [(Place::Cell, at.cells.len()), (Place::Reserve, at.reserve.len()), (Place::Waste, talon)];
        let waiting = self.plan.map(|plan| plan.waiting(at)).unwrap_or_default();
        let plan = self.plan.map(|plan| (plan, plan.stage(&waiting)));
        let points = columns.iter().sum::<i64>()
            + PLAN_WEIGHT * waiting.len() as i64
            + outside.into_iter().map(|(place, cards)| self.points_at(place) * cards as i64).sum::<i64>()
            + self.weight(DOWN) * (game.deck.len() - up) as i64
            + self.weight(HISTORY + 2) * 2 * i64::from(alike.ilog2());
        let carries = self.carries(at).into_iter().filter_map(|carry| {
            let is_due = |piece: fn(&Plan, &Position, &Carry) -> Option<usize>| {
                plan.and_then(|(plan, stage)| Some(plan.allows(piece(plan, at, &carry)?, stage)))
            };
            let gain = match is_due(Plan::leaving) {
                Some(false) => return None,
                // Its host had better leave first.
                Some(true) if is_due(Plan::covered) == Some(true) => PLAN_WEIGHT / 2,
                Some(true) => PLAN_WEIGHT,
                None => 0,
            };
            Some((Step::Carry(carry), self.change(at, &columns, &carry) - gain))
        });
        let steps: Vec<_> = game.turns(at).map(|turn| (Step::Turn(turn), 0)).chain(carries).collect();
        let stock = if game.rules.deal_to == DealTo::Columns { game.layout.stock.len() - at.stock.len() } else { 0 };
        let stage = stock.div_ceil(at.columns.len());
        self.queues.resize_with(self.queues.len().max(stage + 2), Queue::default);
        for (step, change) in steps {
            self.queues[stage + usize::from(matches!(step, Step::Turn(Move::Deal)))]
                .push(self.waiting.len() as u32, ((points + change).max(0) / POINTS_PER_PLACE) as usize);
            self.waiting.push((self.nodes.len() - 1, step));
        }
        if self.fewest_waiting.as_ref().is_none_or(|fewest| waiting.len() < fewest.len()) {
            self.fewest_waiting = Some(waiting);
        }
    }
}

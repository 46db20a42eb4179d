//! Beam search: breadth first, keeping only the best positions at each depth. A beam that never had to
//! drop one has met them all, so the same search finds wins when it is narrow and shows losses when it is wide.

use std::cmp::Reverse;
use std::hash::{BuildHasher, Hash};

use base::Budget;
use hashbrown::HashTable;
use hashbrown::hash_table::Entry;
use rustc_hash::{FxBuildHasher, FxHashSet};

use crate::{Furthest, SearchEnd, Undone};

/// A search gives up when its positions take this much room. With their tables, that is under a gigabyte.
pub(super) const MOST_BYTES: usize = 300 << 20;
const POSITIONS_PER_CHECK: usize = 256;
/// The widths for the line that explains a loss, and for the best line there is.
pub const FOR_A_LINE: &[usize] = &[4000];
pub const FOR_THE_BEST: &[usize] = &[4000, 100_000, usize::MAX];
const DEEPEST_LINE: usize = 250;

/// A game in a packed form. Each position comes with a clock, such as the number of cards drawn. Of two
/// equal positions, the one whose clock is lower must be able to do all that the other can.
pub trait Packed {
    type Position: Copy + Eq + Hash;
    type Step: Copy;
    /// Whether a position can be reached by different numbers of steps.
    const CAN_RECUR: bool = false;

    fn start(&self) -> (Self::Position, u32);

    /// Gives `reach` each step, with the position and the clock after it.
    fn expand(&self, at: &Self::Position, clock: u32, reach: impl FnMut(Self::Step, Self::Position, u32));

    fn is_won(&self, at: &Self::Position) -> bool;

    /// True only if no steps can win. A loss rests on this.
    fn is_hopeless(&mut self, _at: &Self::Position, _clock: u32) -> bool {
        false
    }

    /// Lower is more promising. It only orders the search.
    fn score(&self, at: &Self::Position, clock: u32) -> i32;
}

struct Node<P: Packed> {
    at: P::Position,
    clock: u32,
    score: i32,
    /// The parent's place in the layer before, and the step from there.
    way: Option<(u32, P::Step)>,
}

/// Tries each width in turn, until one decides.
pub fn beam<P: Packed>(game: &mut P, widths: &[usize], budget: &Budget) -> SearchEnd<P::Step> {
    let mut ends = widths.iter().take_while(|_| budget.stopped().is_ok()).map(|&width| beam_of(game, width, budget));
    ends.find(|end| !matches!(end, SearchEnd::CutShort)).unwrap_or(SearchEnd::CutShort)
}

fn beam_of<P: Packed>(game: &mut P, width: usize, budget: &Budget) -> SearchEnd<P::Step> {
    let (at, clock) = game.start();
    let mut layer = vec![Node::<P> { at, clock, score: 0, way: None }];
    let (mut ways, mut expanded) = (Vec::<Vec<Option<(u32, P::Step)>>>::new(), FxHashSet::default());
    let (mut is_complete, mut bytes) = (true, 0);
    while !layer.is_empty() {
        ways.push(layer.iter().map(|node| node.way).collect());
        if let Some(won) = layer.iter().position(|node| game.is_won(&node.at)) {
            return SearchEnd::Won(steps_to(won, &ways));
        }
        if P::CAN_RECUR {
            expanded.extend(layer.iter().map(|node| node.at));
        }
        bytes += layer.len() * if P::CAN_RECUR { size_of::<Node<P>>() } else { size_of_val(&layer[0].way) };
        let room = MOST_BYTES.saturating_sub(bytes) / size_of::<Node<P>>();
        let Some(next) = next_layer(game, &layer, &expanded, room, budget) else { return SearchEnd::CutShort };
        let Some((best, are_all)) = select(game, next, width, budget) else { return SearchEnd::CutShort };
        (layer, is_complete) = (best, is_complete && are_all);
    }
    if is_complete { SearchEnd::Exhausted } else { SearchEnd::CutShort }
}

/// Goes through every position, the hopeless ones too, unless there are more than `limit`.
pub fn undone_by_beam<P: Packed>(
    game: &P,
    undone_at: impl Fn(&P::Position) -> u128,
    mut limit: usize,
    budget: &Budget,
) -> Option<Undone> {
    let ((at, clock), mut undone, mut expanded) = (game.start(), Undone::default(), FxHashSet::default());
    let mut layer = vec![Node::<P> { at, clock, score: 0, way: None }];
    while !layer.is_empty() {
        limit = limit.checked_sub(layer.len())?;
        layer.iter().for_each(|node| undone.add(undone_at(&node.at)));
        expanded.extend(layer.iter().filter(|_| P::CAN_RECUR).map(|node| node.at));
        layer = next_layer(game, &layer, &expanded, limit, budget)?;
    }
    Some(undone)
}

/// The steps to the position that has made the most `progress`, of those that beams of these widths meet if they keep
/// the hopeless ones too.
pub fn furthest_by_beam<P: Packed>(
    game: &P,
    progress: impl Fn(&P::Position) -> u32,
    widths: &[usize],
    budget: &Budget,
) -> Furthest<P::Step> {
    let mut best = (0, Vec::new());
    let is_proved = widths.iter().any(|&width| meets_all(game, &progress, width, &mut best, budget));
    Furthest { moves: best.1, is_proved }
}

/// Whether one beam meets every position. `best` is the most progress so far, and the steps to it.
fn meets_all<P: Packed>(
    game: &P,
    progress: impl Fn(&P::Position) -> u32,
    width: usize,
    best: &mut (u32, Vec<P::Step>),
    budget: &Budget,
) -> bool {
    let ((at, clock), mut expanded, mut ways) = (game.start(), FxHashSet::default(), Vec::<Vec<_>>::new());
    let mut layer = vec![Node::<P> { at, clock, score: 0, way: None }];
    let (mut is_complete, mut bytes) = (true, 0);
    while let Some((place, node)) =
        layer.iter().enumerate().min_by_key(|(_, node)| (Reverse(progress(&node.at)), node.clock))
    {
        ways.push(layer.iter().map(|node| node.way).collect());
        if progress(&node.at) > best.0 {
            *best = (progress(&node.at), steps_to(place, &ways));
        }
        bytes += layer.len() * if P::CAN_RECUR { size_of::<Node<P>>() } else { size_of_val(&node.way) };
        expanded.extend(layer.iter().filter(|_| P::CAN_RECUR).map(|node| node.at));
        let room = MOST_BYTES.saturating_sub(bytes) / size_of::<Node<P>>();
        layer = match next_layer(game, &layer, &expanded, room, budget) {
            Some(next) if ways.len() <= DEEPEST_LINE => next,
            _ => return false,
        };
        if layer.len() > width {
            layer.sort_by_cached_key(|node| game.score(&node.at, node.clock));
            layer.truncate(width);
            is_complete = false;
        }
    }
    is_complete
}

/// Each position that follows `layer`, once and at its lowest clock; unless time or `room` runs out.
fn next_layer<P: Packed>(
    game: &P,
    layer: &[Node<P>],
    expanded: &FxHashSet<P::Position>,
    room: usize,
    budget: &Budget,
) -> Option<Vec<Node<P>>> {
    let (mut next, mut places) = (Vec::<Node<P>>::new(), HashTable::<u32>::with_capacity(2 * layer.len()));
    let hash = |at: &P::Position| FxBuildHasher.hash_one(at);
    for (parent, node) in layer.iter().enumerate() {
        if parent.is_multiple_of(POSITIONS_PER_CHECK) && (next.len() > room || budget.check().is_err()) {
            return None;
        }
        game.expand(&node.at, node.clock, |step, at, clock| {
            let child = Node { at, clock, score: 0, way: Some((parent as u32, step)) };
            let position = |&place: &u32| &next[place as usize].at;
            match places.entry(hash(&at), |place| *position(place) == at, |place| hash(position(place))) {
                Entry::Occupied(known) if clock < next[*known.get() as usize].clock => {
                    next[*known.get() as usize] = child
                }
                Entry::Vacant(place) if !(P::CAN_RECUR && expanded.contains(&at)) => {
                    place.insert(next.len() as u32);
                    next.push(child);
                }
                _ => {}
            }
        });
    }
    Some(next)
}

/// About the best `width` of the positions that are not hopeless, and whether those are all; unless time runs out.
fn select<P: Packed>(
    game: &mut P,
    mut nodes: Vec<Node<P>>,
    width: usize,
    budget: &Budget,
) -> Option<(Vec<Node<P>>, bool)> {
    if nodes.len() > width {
        nodes.iter_mut().for_each(|node| node.score = game.score(&node.at, node.clock));
    }
    let (mut kept, mut judged) = (0, 0);
    while kept < width && judged < nodes.len() {
        // Judging costs more than scoring, so only the best of the others are judged.
        let batch = (width - kept).max(width / 4).min(nodes.len() - judged);
        nodes[judged..].select_nth_unstable_by_key(batch - 1, |node| node.score);
        for place in judged..judged + batch {
            if (place + 1).is_multiple_of(POSITIONS_PER_CHECK) {
                budget.check().ok()?;
            }
            if !game.is_hopeless(&nodes[place].at, nodes[place].clock) {
                nodes.swap(kept, place);
                kept += 1;
            }
        }
        judged += batch;
    }
    let are_all = judged == nodes.len();
    nodes.truncate(kept);
    Some((nodes, are_all))
}

fn steps_to<S: Copy>(mut place: usize, ways: &[Vec<Option<(u32, S)>>]) -> Vec<S> {
    let back = |layer: &Vec<Option<(u32, S)>>| {
        let (parent, step) = layer[place]?;
        place = parent as usize;
        Some(step)
    };
    let mut steps: Vec<_> = ways.iter().rev().map_while(back).collect();
    steps.reverse();
    steps
}

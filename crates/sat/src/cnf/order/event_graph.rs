//! Turns the pairs that a model orders into a sequence of events, or finds their cycles.

use itertools::Itertools;

use super::dag::{Dag, Lists};

/// Precedences with no cycle: the fixed ones, and the chosen ones less one from each cycle.
pub struct EventGraph {
    /// Every event, in an order that honours those precedences.
    pub sequence: Vec<usize>,
    /// In each, the model or the fixed precedences put every event before the next.
    pub cycles: Vec<Vec<usize>>,
    /// The chosen precedences that were kept, by their earlier event.
    chosen: Lists,
}

#[derive(Clone, Copy, PartialEq)]
enum Visit {
    New,
    /// On the search's path, at this depth.
    Open(usize),
    Finished,
}

/// An event on the search's path, and how many of its predecessors have been tried.
struct Frame {
    event: usize,
    tried: usize,
    /// The chosen edge by which the search left it, unless it left by a fixed one.
    left_by: Option<usize>,
}

impl EventGraph {
    /// Searches depth first, backwards along the edges.
    pub(super) fn new(fixed: &Dag, mut edges: Vec<(usize, usize)>) -> Self {
        edges.sort_unstable();
        edges.dedup();
        let into = Lists::new(fixed.len(), edges.iter().enumerate().map(|(edge, &(_, later))| (later, edge)));
        let mut dropped = vec![false; edges.len()];
        let mut visits = vec![Visit::New; fixed.len()];
        let (mut sequence, mut cycles) = (Vec::with_capacity(fixed.len()), Vec::new());
        let mut path: Vec<Frame> = Vec::new();
        for &root in fixed.sorted() {
            if visits[root] == Visit::New {
                visits[root] = Visit::Open(0);
                path.push(Frame { event: root, tried: 0, left_by: None });
            }
            while let Some(frame) = path.last_mut() {
                let (always, chosen) = (fixed.predecessors(frame.event), into.of(frame.event));
                frame.left_by = frame.tried.checked_sub(always.len()).and_then(|index| chosen.get(index).copied());
                let earlier = always.get(frame.tried).copied().or(frame.left_by.map(|edge| edges[edge].0));
                frame.tried += 1;
                let Some(earlier) = earlier else {
                    visits[frame.event] = Visit::Finished;
                    sequence.push(frame.event);
                    path.pop();
                    continue;
                };
                match visits[earlier] {
                    _ if frame.left_by.is_some_and(|edge| dropped[edge]) => {}
                    Visit::Finished => {}
                    Visit::New => {
                        visits[earlier] = Visit::Open(path.len());
                        path.push(Frame { event: earlier, tried: 0, left_by: None });
                    }
                    Visit::Open(depth) => {
                        let cycle = path[depth..].iter().rev().filter_map(|frame| frame.left_by).collect_vec();
                        dropped[cycle[0]] = true;
                        cycles
                            .push(cycle.iter().flat_map(|&edge| <[usize; 2]>::from(edges[edge])).dedup().collect_vec());
                        // What was reached through the dropped edge is no longer on the path.
                        while let Some(frame) = path.pop_if(|frame| frame.left_by.is_none()) {
                            visits[frame.event] = Visit::New;
                        }
                    }
                }
            }
        }
        for cycle in &mut cycles {
            if cycle.first() == cycle.last() {
                cycle.pop();
            }
        }
        let kept = edges.iter().zip(&dropped).filter(|(_, dropped)| !**dropped).map(|(&edge, _)| edge);
        Self { sequence, cycles, chosen: Lists::new(fixed.len(), kept) }
    }

    /// The events that wait for `event`.
    pub fn successors<'a>(&'a self, fixed: &'a Dag, event: usize) -> impl Iterator<Item = usize> + 'a {
        fixed.successors(event).iter().chain(self.chosen.of(event)).copied()
    }
}

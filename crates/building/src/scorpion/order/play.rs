//! Plays greedily in an order that a graph of events allows, to find a win or what is in its way.

use std::iter::successors;

use itertools::Itertools;
use sat::{Dag, EventGraph};

use crate::scorpion::runs::{Event, Runs, Start};

struct Playthrough<'a> {
    runs: &'a Runs,
    /// The run that each stock card is dealt onto.
    dealt_on: &'a [Option<usize>],
    moved: Vec<bool>,
    /// For a run on its target, a run further down that it is joined to for good.
    joined_to: Vec<usize>,
}

/// The events in the order played, up to `goal` if there is one; or, if play gets stuck, the ring that each blocked move
/// would close, as runs that would each lie on the next.
pub(super) fn play(
    runs: &Runs,
    fixed: &Dag,
    event_graph: &EventGraph,
    dealt_on: &[Option<usize>],
    goal: Option<Event>,
) -> Result<Vec<Event>, Vec<Vec<usize>>> {
    let mut table =
        Playthrough { runs, dealt_on, moved: vec![false; runs.runs.len()], joined_to: (0..runs.runs.len()).collect() };
    let mut waiting = vec![0usize; fixed.len()];
    for later in (0..fixed.len()).flat_map(|event| event_graph.successors(fixed, event)) {
        waiting[later] += 1;
    }
    let mut ready = event_graph.sequence.iter().rev().copied().filter(|&event| waiting[event] == 0).collect_vec();
    let mut blocked = vec![false; fixed.len()];
    // A blocked run is tried again only when a run between it and its target has moved.
    let mut watchers = vec![Vec::new(); fixed.len()];
    let mut played = Vec::with_capacity(fixed.len());
    let mut between = Vec::new();
    while let Some(event) = ready.pop() {
        if table.is_blocked(event, &mut between) {
            blocked[event] = true;
            between.iter().for_each(|&run| watchers[run].push(event));
            continue;
        }
        table.apply(event);
        played.push(event);
        if goal == Some(event) {
            return Ok(played);
        }
        ready.extend(std::mem::take(&mut watchers[event]).into_iter().filter(|&run| std::mem::take(&mut blocked[run])));
        for later in event_graph.successors(fixed, event) {
            waiting[later] -= 1;
            if waiting[later] == 0 {
                ready.push(later);
            }
        }
    }
    if played.len() == fixed.len() {
        Ok(played)
    } else {
        Err(blocked.iter().positions(|&is| is).map(|run| table.ring(run)).collect())
    }
}

impl Playthrough<'_> {
    fn apply(&mut self, event: Event) {
        if let Some(run) = self.runs.runs.get(event) {
            self.moved[event] = true;
            self.joined_to[event] = run.target.unwrap_or(event);
        }
    }

    /// The run under `run`. A stock card is looked at only after the deal.
    fn below(&self, run: usize) -> Option<usize> {
        match self.runs.runs[run].start {
            _ if self.moved[run] => self.runs.runs[run].target,
            Start::On(below) => Some(below),
            Start::Stock(column) => self.dealt_on[column],
            Start::Floor(_) => None,
        }
    }

    /// The lowest run that `run` is joined to.
    fn foot(&mut self, mut run: usize) -> usize {
        while self.joined_to[run] != run {
            self.joined_to[run] = self.joined_to[self.joined_to[run]];
            run = self.joined_to[run];
        }
        run
    }

    /// Whether `event` moves a run whose target is above it. If so, `between` gets the runs that
    /// could take the target away.
    fn is_blocked(&mut self, event: Event, between: &mut Vec<usize>) -> bool {
        between.clear();
        let mut next = self.runs.runs.get(event).and_then(|run| run.target);
        while let Some(run) = next {
            let foot = self.foot(run);
            if foot == event {
                return true;
            }
            between.push(foot);
            next = self.below(foot);
        }
        false
    }

    /// The ring that the blocked `run` would close, starting from its lowest number.
    fn ring(&self, run: usize) -> Vec<usize> {
        let mut ring = successors(self.runs.runs[run].target, |&above| self.below(above))
            .take_while_inclusive(|&reached| reached != run)
            .collect_vec();
        let lowest = ring.iter().position_min().expect("the target is in it");
        ring.rotate_left(lowest);
        ring
    }
}

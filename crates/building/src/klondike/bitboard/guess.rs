//! Short depth-first searches for an easy win. They take no card back, so finding nothing means nothing.

use base::Random;
use engine::Played;
use rustc_hash::FxHashSet;

use super::game::{BitGame, State, Step};
use super::move_order::MoveOrder;

/// How far chance bends the order of steps in a restart.
const NOISE: u64 = 80;

/// A position on the way down, with the step that led there.
struct Frame {
    state: State,
    reached_by: Option<Step>,
    /// Where its untried steps begin in the list of all.
    first_choice: usize,
}

/// It can serve for one search after another, without new memory.
#[derive(Default)]
pub(super) struct Guesser {
    /// Those on the way down, and those that have been searched to the end.
    seen: FxHashSet<u64>,
    frames: Vec<Frame>,
    choices: Vec<(u32, Step)>,
    random: Option<Random>,
}

fn noise(random: &mut Random, most: u64) -> u32 {
    (((random.next_u64() >> 32) * most) >> 32) as u32
}

impl Guesser {
    /// Makes `searches` of so many positions each, the later ones in a more random order.
    pub(super) fn wins(&mut self, table: &BitGame, start: &State, searches: usize, positions: usize) -> bool {
        self.seen.clear();
        self.frames.clear();
        for search in 0..searches {
            // Only the positions that were searched to the end are known to fail.
            self.frames.drain(..).for_each(|frame| _ = self.seen.remove(&table.key(&frame.state)));
            self.choices.clear();
            self.random = (search > 0).then(|| Random::new(search as u64));
            self.enter(table, *start, None);
            if self.run(table, positions) || self.frames.is_empty() {
                return !self.frames.is_empty();
            }
        }
        false
    }

    /// The steps of the last win. After them no card is waiting.
    pub(super) fn steps(&self) -> Vec<Step> {
        self.frames.iter().filter_map(|frame| frame.reached_by).collect()
    }

    fn run(&mut self, table: &BitGame, mut positions: usize) -> bool {
        while let Some(frame) = self.frames.last() {
            if frame.state.waiting == 0 || positions == 0 {
                return frame.state.waiting == 0;
            }
            if self.choices.len() == frame.first_choice {
                self.frames.pop();
            } else if let Some((_, step)) = self.choices.pop() {
                positions -= usize::from(self.enter(table, table.after(&frame.state, step), Some(step)));
            }
        }
        false
    }

    fn enter(&mut self, table: &BitGame, state: State, reached_by: Option<Step>) -> bool {
        if !self.seen.insert(table.key(&state)) {
            return false;
        }
        let (first_choice, order) = (self.choices.len(), MoveOrder::new(table, &state));
        for step in table.forward_steps(&state).each() {
            let noise = self.random.as_mut().map_or(0, |random| noise(random, NOISE));
            self.choices.push((order.of(step) + noise, step));
        }
        self.choices[first_choice..].sort_unstable_by_key(|&(priority, step)| (priority, step.card, step.is_raise));
        self.frames.push(Frame { state, reached_by, first_choice });
        true
    }
}

/// Plays one game without undoing a step, as a player would who cannot see the face-down cards. Chance
/// adds up to `carelessness` to the priority of each step.
pub(super) fn play_blind(table: &BitGame, carelessness: u64, random: &mut Random) -> Played {
    let mut state = table.start;
    loop {
        let order = MoveOrder::new(table, &state);
        match table.forward_steps(&state).each().max_by_key(|&step| order.of(step) + noise(random, carelessness)) {
            Some(step) => state = table.after(&state, step),
            None => {
                let (is_won, up) = (state.waiting == 0, table.up(&state));
                return Played {
                    is_won,
                    is_lost: false,
                    cards: if is_won { table.all } else { up }.count_ones() as usize,
                };
            }
        }
    }
}

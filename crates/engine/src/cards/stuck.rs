//! Puts into words why some cards can never get to where a win needs them.

use std::fmt::Display;

use base::members;
use itertools::Itertools;

use super::{Card, Column};
use crate::{Claim, Undone};

pub const MOST_TASKS: usize = 128;
/// A claim about more cards than this explains nothing.
const MOST_NAMED: u32 = 6;

/// Something that one card must do in every win.
#[derive(Clone, Debug)]
pub struct Task {
    pub card: Card,
    /// It follows "get", as in "off 4H in column 2".
    pub way: String,
    /// The cards that stay out of reach until it is done.
    pub buries: Vec<Card>,
    pub needs: Needs,
}

/// What would let a card move.
#[derive(Clone, Debug, Default)]
pub struct Needs {
    /// Each follows "it needs", and any one would do.
    ways: Vec<String>,
    /// Any one of these cards would do.
    helpers: Vec<Card>,
    /// All of these would have to go up first, the highest last.
    lower: Vec<Card>,
}

impl Task {
    /// The card at `height` of a column must get off the one under it. Columns count from 0.
    pub fn off(column: &Column, number: usize, height: usize, needs: Needs) -> Self {
        let way = match height.checked_sub(1) {
            Some(under) => format!("off {} in column {}", column.cards[under], number + 1),
            None => format!("out of column {}", number + 1),
        };
        Self { card: column.cards[height], way, buries: column.cards[..height].to_vec(), needs }
    }

    pub fn of(card: Card, way: &str, needs: Needs) -> Self {
        Self { card, way: way.into(), buries: Vec::new(), needs }
    }
}

impl Needs {
    /// `purpose` is such as "to lie on".
    pub fn one_of(cards: impl IntoIterator<Item = Card>, purpose: &str) -> Self {
        let helpers = cards.into_iter().collect_vec();
        let way = (!helpers.is_empty()).then(|| format!("{} {purpose}", joined(&helpers, "or")));
        Self { ways: Vec::from_iter(way), helpers, lower: Vec::new() }
    }

    /// With several decks, where one copy of a card lies says nothing of the others.
    pub fn of_any_copies(self) -> Self {
        Self { ways: self.ways, ..Self::default() }
    }

    /// `lower` are the cards of its suit that must go up first, the highest last.
    pub fn or_go_up_after(mut self, lower: Vec<Card>) -> Self {
        self.ways.extend(lower.last().map(|card| format!("its foundation built up to {card}")));
        Self { lower, ..self }
    }

    pub fn or_if(mut self, applies: bool, way: &str) -> Self {
        self.ways.extend(applies.then(|| way.into()));
        self
    }
}

/// "A", "A and B", "A, B and C".
fn joined(items: &[impl Display], last_word: &str) -> String {
    match items {
        [first @ .., last] if !first.is_empty() => format!("{} {last_word} {last}", first.iter().join(", ")),
        _ => items.iter().join(""),
    }
}

/// The smallest claim that `undone` proves. Its sets are of places in `tasks`.
pub fn claim_of(tasks: &[Task], undone: &Undone) -> Option<Claim> {
    let never = members(undone.always()).map(|task| &tasks[task]).collect_vec();
    let is_reached = |task: &&&Task| never.iter().all(|other| !other.buries.contains(&task.card));
    let stories = never.iter().filter(is_reached).map(|task| Story::of(task, &never));
    if let Some(story) = stories.min_by_key(Story::loose_ends) {
        return Some(story.told());
    }
    let few =
        members(undone.fewest().filter(|few| few.count_ones() <= MOST_NAMED)?).map(|task| &tasks[task]).collect_vec();
    let (all, some) = if few.len() == 2 { ("both", "either") } else { ("all", "all but any one") };
    let words = format!(
        "a win must get {}; {some} of these can be done, but never {all}",
        joined(&few.iter().map(|task| format!("{} {}", task.card, task.way)).collect_vec(), "and")
    );
    Some(Claim::new(words, few.iter().map(|task| task.card.to_string()).collect()))
}

/// Why one task is never done.
struct Story<'a> {
    task: &'a Task,
    /// Cards that it needs, by the task that keeps them buried.
    buried: Vec<(&'a Task, Vec<Card>)>,
    /// Cards that would help, and do come within reach, but not in time.
    too_late: Vec<Card>,
    is_foundation_explained: bool,
}

impl<'a> Story<'a> {
    fn of(task: &'a Task, never: &[&'a Task]) -> Self {
        let (Needs { helpers, lower, .. }, blockers) = (&task.needs, [task].into_iter().chain(never.iter().copied()));
        // One buried card is enough to stop a foundation.
        let stopper = blockers.clone().find_map(|blocker| lower.iter().find(|card| blocker.buries.contains(card)));
        let (mut too_late, mut buried) = (helpers.iter().chain(stopper).copied().collect_vec(), Vec::new());
        for blocker in blockers {
            let cards = too_late.extract_if(.., |card| blocker.buries.contains(card)).collect_vec();
            buried.extend((!cards.is_empty()).then_some((blocker, cards)));
        }
        Self { task, buried, too_late, is_foundation_explained: lower.is_empty() || stopper.is_some() }
    }

    /// The plainest story leaves nothing unexplained, and needs few other cards.
    fn loose_ends(&self) -> (bool, usize, usize) {
        (self.buried.is_empty(), self.too_late.len() + usize::from(!self.is_foundation_explained), self.buried.len())
    }

    fn told(&self) -> Claim {
        let Task { card, way, needs, .. } = self.task;
        let mut lines = vec![format!("{card} can never get {way}, as it must in a win")];
        lines.extend((!needs.ways.is_empty()).then(|| format!("it needs {}", needs.ways.join(", or "))));
        for (blocker, cards) in &self.buried {
            let lie = format!("{} {}", joined(cards, "and"), if cards.len() == 1 { "lies" } else { "lie" });
            lines.push(match blocker.card == *card {
                true => format!("{lie} under {card} itself"),
                false => format!("{lie} under {}, which can never get {} either", blocker.card, blocker.way),
            });
        }
        if self.buried.is_empty() && !needs.ways.is_empty() {
            lines.push("no line of play brings that about while it can move".into());
        } else if !self.too_late.is_empty() {
            lines.push(format!("no line of play has {} ready while it can move", joined(&self.too_late, "or")));
        }
        let named = self.buried.iter().flat_map(|(blocker, cards)| cards.iter().chain([&blocker.card]));
        Claim::new(lines.join("\n"), [card].into_iter().chain(named).unique().map(Card::to_string).collect())
    }
}

//! Puts into words why some cards can never get to where a win needs them.

use itertools::Itertools;

use super::{Card, Column};
use crate::base::members;
use crate::pipeline::{Claim, Undone};

pub(crate) const MOST_TASKS: usize = 128;
/// A claim about more cards than this explains nothing.
const MOST_NAMED: u32 = 6;

/// Something that one card must do in every win.
#[derive(Clone, Debug)]
pub(crate) struct Task {
    pub(crate) card: Card,
    /// It follows "get", as in "off 4H in column 2".
    pub(crate) way: String,
    /// The cards that stay out of reach until it is done.
    pub(crate) buries: Vec<Card>,
    pub(crate) needs: Needs,
}

/// What would let a card move.
#[derive(Clone, Debug, Default)]
pub(crate) struct Needs {
    /// Each follows "it needs", and any one would do.
    pub(crate) ways: Vec<String>,
    /// The cards that those name.
    pub(crate) cards: Vec<Card>,
}

impl Task {
    /// The card at `height` of a column must get off the one under it. Columns count from 0.
    pub(crate) fn off(column: &Column, number: usize, height: usize, needs: Needs) -> Self {
        let way = match height.checked_sub(1) {
            Some(under) => format!("off {} in column {}", column.cards[under], number + 1),
            None => format!("out of column {}", number + 1),
        };
        Self { card: column.cards[height], way, buries: column.cards[..height].to_vec(), needs }
    }

    pub(crate) fn of(card: Card, way: &str, needs: Needs) -> Self {
        Self { card, way: way.into(), buries: Vec::new(), needs }
    }
}

impl Needs {
    /// `purpose` is such as "to lie on".
    pub(crate) fn one_of(cards: impl IntoIterator<Item = Card>, purpose: &str) -> Self {
        let cards = cards.into_iter().collect_vec();
        Self {
            ways: Vec::from_iter((!cards.is_empty()).then(|| format!("{} {purpose}", cards.iter().join(" or ")))),
            cards,
        }
    }

    /// `lower` are the cards of its suit that must go up first, the highest last.
    pub(crate) fn or_go_up_after(mut self, lower: Vec<Card>) -> Self {
        self.ways.extend(lower.last().map(|card| format!("its foundation built up to {card}")));
        self.cards.extend(lower);
        self
    }

    pub(crate) fn or_if(mut self, applies: bool, way: &str) -> Self {
        self.ways.extend(applies.then(|| way.into()));
        self
    }
}

/// "A", "A and B", "A, B and C".
fn and(items: impl IntoIterator<Item = String>) -> String {
    match &items.into_iter().collect_vec()[..] {
        [first @ .., last] if !first.is_empty() => format!("{} and {last}", first.join(", ")),
        items => items.concat(),
    }
}

/// The smallest claim that `undone` proves. Its sets are of places in `tasks`.
pub(crate) fn claim_of(tasks: &[Task], undone: &Undone) -> Option<Claim> {
    let never = members(undone.always()).map(|task| &tasks[task]).collect_vec();
    let is_reached = |task: &&&Task| never.iter().all(|other| !other.buries.contains(&task.card));
    // The plainest case is a card whose needs lie under itself.
    let explained = |task: &&&Task| {
        let buried = |by: &Task| task.needs.cards.iter().filter(|card| by.buries.contains(card)).count();
        std::cmp::Reverse(buried(task) + never.iter().map(|other| buried(other)).sum::<usize>().min(3))
    };
    if let Some(task) = never.iter().filter(is_reached).min_by_key(explained) {
        return Some(never_done(task, &never));
    }
    let few =
        members(undone.fewest().filter(|few| few.count_ones() <= MOST_NAMED)?).map(|task| &tasks[task]).collect_vec();
    let (all, some) = if few.len() == 2 { ("both", "either") } else { ("all", "all but any one") };
    let words = format!(
        "a win must get {}; {some} of these can be done, but never {all}",
        and(few.iter().map(|task| format!("{} {}", task.card, task.way)))
    );
    Some(Claim::new(words, few.iter().map(|task| task.card.to_string()).collect()))
}

fn never_done(task: &Task, never: &[&Task]) -> Claim {
    let needs = &task.needs;
    let mut lines = vec![format!("{} can never get {}, as it must in a win", task.card, task.way)];
    let mut pieces = vec![task.card];
    if !needs.ways.is_empty() {
        lines.push(format!("it needs {}", needs.ways.join(", or ")));
    }
    let mut unexplained = needs.cards.clone();
    for blocker in [&task].into_iter().chain(never) {
        let buried = unexplained.extract_if(.., |card| blocker.buries.contains(card)).collect_vec();
        let (names, verb) = (and(buried.iter().map(Card::to_string)), if buried.len() == 1 { "lies" } else { "lie" });
        match buried[..] {
            [] => continue,
            _ if blocker.card == task.card => lines.push(format!("{names} {verb} under {} itself", task.card)),
            _ => {
                lines.push(format!("{names} {verb} under {}, which can never get {} either", blocker.card, blocker.way))
            }
        }
        pieces.extend(buried.into_iter().chain([blocker.card]));
    }
    if lines.len() == 2 {
        lines[1] += ", and no line of play brings that about when it could move";
    }
    Claim::new(lines.join("\n"), pieces.into_iter().unique().map(|card| card.to_string()).collect())
}

//! The `steps` encoding: the row after each move. `encodings/accordion.md` describes it.

use base::{Budget, Stop};
use engine::cards::Card;
use engine::{Decoded, Encoding, Guarantee, Recipe, unit_costs};
use itertools::Itertools;
use sat::{Formula, Lit, Model, Name, name};

use super::rules::{Accordion, Move};

/// A rank or a suit.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Mark {
    Rank(u32),
    Suit(u32),
}

impl Mark {
    fn of(card: &Card) -> [Self; 2] {
        [Self::Rank(card.rank), Self::Suit(card.suit)]
    }

    fn name(self) -> Name {
        match self {
            Self::Rank(rank) => (rank as usize).into(),
            Self::Suit(suit) => Card::suit_in_words(suit).replace(' ', "-").as_str().into(),
        }
    }
}

pub(super) struct Steps<'a> {
    game: &'a Accordion,
    marks: Vec<Mark>,
    max_cost: Option<u64>,
    /// For each step, whether play has stopped, if the formula is for the best line.
    stopped: Option<Vec<Lit>>,
    /// For each step, every move with its place and its leap.
    moves: Vec<Vec<(Lit, usize, usize)>>,
}

/// For each place, whether its card has each mark.
type Row = Vec<Vec<Lit>>;

impl<'a> Steps<'a> {
    pub(super) fn new(game: &'a Accordion, recipe: &Recipe) -> Self {
        let (marks, stopped) =
            (game.row.iter().flat_map(Mark::of).unique().collect(), recipe.is_for_the_best().then(Vec::new));
        Self { game, marks, max_cost: recipe.max_cost, stopped, moves: Vec::new() }
    }

    fn marks(&self, formula: &mut Formula, name: impl Fn(Name) -> Name) -> Vec<Lit> {
        self.marks.iter().map(|mark| formula.variable(|| name(mark.name()))).collect()
    }

    /// The row after one more move.
    fn step(&mut self, formula: &mut Formula, row: &Row, time: usize) -> Row {
        let choices = self.game.leaps.iter().flat_map(|&leap| (leap..row.len()).map(move |from| (from, leap)));
        let moves = choices
            .map(|(from, leap)| (formula.variable(|| name!("moves", from + 1, leap, time)), from, leap))
            .collect_vec();
        let mut choices = moves.iter().map(|&(moves, ..)| moves).collect_vec();
        if let Some(stopped) = &mut self.stopped {
            let has_stopped = formula.variable(|| name!("stopped", time));
            formula.add([!stopped.last().copied().unwrap_or(Lit::FALSE), has_stopped]);
            stopped.push(has_stopped);
            choices.push(has_stopped);
        }
        formula.exactly_one(&choices);
        let (moved, shared) = (
            self.marks(formula, |mark| name!("moved", mark, time)),
            self.marks(formula, |mark| name!("shared", mark, time)),
        );
        formula.add(shared.iter().copied());
        shared.iter().zip(&moved).for_each(|(&shared, &moved)| formula.add([!shared, moved]));
        let (mut next, mut has_closed) = (Row::new(), Lit::FALSE);
        for (place, marks) in row.iter().enumerate() {
            let (leaving, landing) = (
                moves.iter().filter(|&&(_, from, _)| from == place),
                moves.iter().filter(|&&(_, from, leap)| from - leap == place),
            );
            let leaves = formula.or(leaving.map(|&(moves, ..)| moves), || name!("leaves", place + 1, time));
            marks.iter().zip(&moved).for_each(|(&mark, &moved)| formula.equal_if(leaves, moved, mark));
            let Some(right) = row.get(place + 1) else { break };
            let lands = formula.or(landing.map(|&(moves, ..)| moves), || name!("lands", place + 1, time));
            has_closed = formula.or([has_closed, leaves], || name!("closed", place + 1, time));
            let stays = formula.and([!lands, !has_closed], || name!("stays", place + 1, time));
            next.push(self.marks(formula, |mark| name!("has", place + 1, mark, time)));
            for (mark, &has) in next[place].iter().enumerate() {
                formula.add([!lands, !shared[mark], marks[mark]]);
                for (cause, source) in [(stays, marks[mark]), (lands, moved[mark]), (has_closed, right[mark])] {
                    formula.equal_if(cause, has, source);
                }
            }
        }
        self.moves.push(moves);
        next
    }
}

impl Encoding<Move> for Steps<'_> {
    fn guarantee(&self) -> Guarantee {
        Guarantee::Exact
    }

    fn costs(&self) -> Option<Vec<(u64, Lit)>> {
        self.stopped.clone().map_or(Some(vec![(self.moves.len() as u64, Lit::TRUE)]), unit_costs)
    }

    fn projection(&self) -> Option<Vec<Lit>> {
        Some(self.moves.iter().flatten().map(|&(moves, ..)| moves).collect())
    }

    fn drops_unused_variables(&self) -> bool {
        true
    }

    fn estimated_clauses(&self) -> u64 {
        let [cards, marks, leaps] =
            [self.game.row.len(), self.marks.len(), self.game.leaps.len()].map(|count| count as u64);
        (cards * cards / 2).saturating_mul(9 * marks + 6 * leaps + 8) + 2
    }

    fn build(&mut self, formula: &mut Formula, budget: &Budget) -> Result<(), Stop> {
        let marks_of = |card| self.marks.iter().map(|mark| Mark::of(card).contains(mark).into()).collect();
        let mut row: Row = self.game.row.iter().map(marks_of).collect();
        for time in 1..row.len() {
            budget.check()?;
            row = self.step(formula, &row, time);
        }
        formula.add([self.max_cost.is_none_or(|cost| cost >= self.moves.len() as u64).into()]);
        Ok(())
    }

    fn decode(&mut self, model: &Model, _: &Budget) -> Result<Decoded<Move>, Stop> {
        let made = self.moves.iter().flatten().filter(|&&(moves, ..)| model.value(moves));
        Ok(Decoded::Moves(self.game.moves_for(made.map(|&(_, from, leap)| (from, leap)))))
    }
}

//! Stepping through a game, one move at a time.

use std::fmt;
use std::sync::Arc;

use base::inert;
use base::input::InputError;
use serde::{Serialize, Serializer};
use serde_json::{Value, json};

use crate::cards::{Card, Exposure};
use crate::{AnyMove, AnyState, Problem, ReplayError, Table, Win, play_written, read_moves};

/// Each choice costs a copy of the table. The moves beyond these can still be written out.
const MOST_CHOICES: usize = 2000;

/// A position of any game. It never changes: a move gives a new one. It is displayed as it lies on the table.
#[derive(Clone)]
pub struct Position {
    problem: Problem,
    state: AnyState,
    /// What the moves to it have cost.
    cost: u64,
    played: usize,
}

impl Problem {
    pub fn start(&self) -> Position {
        Position { problem: self.clone(), state: self.game.start(), cost: 0, played: 0 }
    }

    fn reach(&self, moves: &[AnyMove]) -> Result<Position, ReplayError> {
        let mut position = self.start();
        for chosen in moves {
            position.played += 1;
            let number = position.played;
            position.advance(chosen).map_err(|why| ReplayError::Illegal { number, text: chosen.to_string(), why })?;
        }
        Ok(position)
    }

    pub fn play(&self, moves: &str) -> Result<Result<Position, ReplayError>, InputError> {
        Ok(self.reach(&read_moves(&*self.game, moves, None)?.certain()?))
    }

    pub fn verify(&self, moves: &str) -> Result<Result<Win<String>, ReplayError>, InputError> {
        let moves = read_moves(&*self.game, moves, None)?.moves;
        let within_the_limit = self.max_cost.map_or(Ok(()), |_| self.reach(&moves).map(drop));
        Ok(within_the_limit.and_then(|()| self.game.replay(&moves)).map(|win| win.written()))
    }

    /// The table after `moves`, unless the game has no picture.
    pub fn table_after(&self, moves: &str) -> Result<Result<Option<Table>, ReplayError>, InputError> {
        let moves = read_moves(&*self.game, moves, None)?.certain()?;
        Ok(self.reach(&moves).map(|_| self.game.table_after(&moves, &[])))
    }

    /// Like [`Problem::table_after`], with each legal move that `is_offered` as a choice.
    pub fn table_with_choices(
        &self,
        moves: &str,
        is_offered: impl Fn(&str) -> bool,
    ) -> Result<Result<Option<Table>, ReplayError>, InputError> {
        let moves = read_moves(&*self.game, moves, None)?.certain()?;
        Ok(self.reach(&moves).map(|position| {
            let choices = position.affordable_moves().filter(|chosen| is_offered(&chosen.to_string()));
            self.game.table_after(&moves, &choices.take(MOST_CHOICES).collect::<Vec<_>>())
        }))
    }

    /// The cards that are still in the game at one of its positions.
    pub fn cards_at(&self, position: &Position) -> Vec<(Card, Exposure)> {
        self.game.cards(&position.state)
    }
}

impl Position {
    fn advance(&mut self, chosen: &AnyMove) -> Result<(), String> {
        let cost = self.cost.saturating_add(self.problem.game.move_cost(&self.state, chosen));
        self.problem.game.apply(&mut self.state, chosen)?;
        self.cost = cost;
        match self.problem.max_cost {
            Some(limit) if cost > limit => Err(format!("it brings the cost to {cost}, and the most is {limit}")),
            _ => Ok(()),
        }
    }

    fn advance_as_written(&mut self, text: &str) -> Result<(), String> {
        for written in self.problem.game.parse_chain(text)? {
            let moves = play_written(&*self.problem.game, &mut self.state.clone(), &written)?.unwrap_or(vec![written]);
            moves.iter().try_for_each(|chosen| self.advance(chosen))?;
        }
        Ok(())
    }

    fn affordable_moves(&self) -> impl Iterator<Item = AnyMove> {
        let Problem { game, max_cost } = &self.problem;
        let is_affordable = move |chosen: &AnyMove| {
            max_cost.is_none_or(|limit| game.move_cost(&self.state, chosen) <= limit - self.cost)
        };
        game.legal_moves(&self.state).into_iter().filter(is_affordable)
    }

    /// Every move that can be played here.
    pub fn legal_moves(&self) -> Vec<String> {
        self.affordable_moves().map(|chosen| chosen.to_string()).collect()
    }

    /// The position after a move.
    ///
    /// # Errors
    /// Says which rule the move breaks, or why it cannot be read.
    pub fn play(&self, chosen: &str) -> Result<Self, ReplayError> {
        let mut next = Self { played: self.played + 1, ..self.clone() };
        match next.advance_as_written(chosen.trim()) {
            Ok(()) => Ok(next),
            Err(why) => Err(ReplayError::Illegal { number: next.played, text: inert(chosen), why }),
        }
    }

    /// Whether this is the goal.
    pub fn is_won(&self) -> bool {
        self.problem.game.is_won(&self.state)
    }

    /// The position as data, in a form that depends on the game.
    pub fn to_json(&self) -> Value {
        self.problem.game.position_json(&self.state)
    }

    /// The object that `play --json` prints: the `position`, its `legal_moves`, and whether it is `won`.
    pub fn to_play_json(&self) -> Value {
        json!({"position": self.to_json(), "legal_moves": self.legal_moves(), "won": self.is_won()})
    }
}

/// Positions are equal if they are of equal instances, and the rules cannot tell them apart.
impl PartialEq for Position {
    fn eq(&self, other: &Self) -> bool {
        let (ours, theirs) = (&self.problem, &other.problem);
        self.state == other.state
            && ours.max_cost == theirs.max_cost
            && (self.cost == other.cost || ours.max_cost.is_none())
            && (Arc::ptr_eq(&ours.game, &theirs.game) || ours.to_json() == theirs.to_json())
    }
}

impl fmt::Display for Position {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(&self.problem.game.draw(&self.state))
    }
}

impl fmt::Debug for Position {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "Position({})", self.to_json())
    }
}

impl Serialize for Position {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.to_json().serialize(serializer)
    }
}

//! The `steps` encoding: one move a step, over "lies on" variables. It follows the rules
//! directly, whatever they are. `encodings/klondike-steps.md` lists its clauses.

use base::{Budget, Stop, count, saturated};
use engine::cards::{Support, Tableau, TalonCard, Target, turn_talon};
use engine::{Decoded, Encoding, Guarantee, Recipe, unit_costs};
use itertools::Itertools;
use sat::{Formula, Lit, Model, Name, name};

use super::rules::{Klondike, Move};

/// Where a card can be.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Place {
    /// Where it was dealt, if it could never move there: in the talon, or on the tableau.
    Dealt(Support),
    Legal(Target),
    Foundation,
}

/// The position between two steps.
struct State {
    /// For each card, a literal for each of its places.
    at: Vec<Vec<Lit>>,
    face_up: Vec<Lit>,
    /// For each place in the talon, whether the draws of this pass have gone past it.
    turned: Vec<Lit>,
}

struct Step {
    moves: Vec<Lit>,
    draw: Lit,
    redeal: Lit,
    is_idle: Lit,
}

pub(super) struct Steps<'a> {
    game: &'a Klondike,
    start: Tableau,
    horizon: usize,
    is_exact: bool,
    /// For each card; the first is where it starts, and the last its foundation.
    places: Vec<Vec<Place>>,
    /// The waste from the bottom, then the stock.
    talon: Vec<usize>,
    states: Vec<State>,
    steps: Vec<Step>,
}

impl Klondike {
    /// If there is a win, there is one of at most this many moves. It saturates.
    pub(super) fn move_bound(&self) -> usize {
        let (cards, talon) = (self.deck.len(), self.stock.len() + self.waste.len());
        let turns: usize =
            (1..=talon).map(|left| left.div_ceil(self.rules.draw).saturating_mul(2)).fold(0, usize::saturating_add);
        let heights = (self.deck.ranks() as usize + 1).saturating_pow(self.deck.suits().len() as u32);
        let between_leavings = match (self.out_of_sequence(), self.rules.worry_back) {
            (None, false) => return (3 * cards).saturating_add(turns),
            (None, true) => heights.saturating_mul(2),
            (Some(_), _) => self.deck.cards().map(|card| self.targets(card).count() + 1).fold(1, usize::saturating_mul),
        };
        between_leavings.saturating_mul(cards + 1).saturating_add(turns)
    }
}

impl<'a> Steps<'a> {
    pub(super) fn new(game: &'a Klondike, recipe: &Recipe) -> Self {
        let enough = recipe.max_cost.map_or(game.move_bound(), |cost| game.move_bound().min(saturated(cost)));
        let horizon = recipe.horizon.unwrap_or(enough).min(recipe.max_cost.map_or(usize::MAX, saturated));
        let talon = game.waste.iter().chain(&game.stock).map(|&card| game.deck.known(card)).collect();
        let start = Tableau::new(&game.deck, &game.columns);
        Self {
            game,
            start,
            horizon,
            is_exact: horizon >= enough,
            places: Vec::new(),
            talon,
            states: Vec::new(),
            steps: Vec::new(),
        }
    }

    fn support(&self, place: Place) -> Support {
        match place {
            Place::Dealt(support) => support,
            Place::Legal(Target::Card(card)) => Support::Card(self.game.deck.known(card)),
            Place::Legal(Target::Column(column)) => Support::Floor(column),
            Place::Foundation => Support::Away,
        }
    }

    fn starts_up(&self, card: usize) -> bool {
        let card = self.game.deck.card(card);
        card.rank <= self.game.foundations[self.game.foundation_of(card)]
    }

    fn places_of(&self, card: usize) -> Vec<Place> {
        let mut places =
            self.game.targets(self.game.deck.card(card)).map(Place::Legal).chain([Place::Foundation]).collect_vec();
        match places
            .iter()
            .position(|&place| place != Place::Foundation && self.support(place) == self.start.support(card))
        {
            Some(legal) => places.swap(0, legal),
            None => places.insert(0, Place::Dealt(self.start.support(card))),
        }
        places
    }

    fn first_state(&self) -> State {
        let at = |(card, places): (usize, &Vec<Place>)| {
            let start = if self.starts_up(card) { places.len() - 1 } else { 0 };
            (0..places.len()).map(|place| Lit::from(place == start)).collect()
        };
        let is_face_up = |card| {
            self.start.support(self.game.deck.known(card)) == Support::Away
                || self.start.face_up(&self.game.deck, card).is_ok()
        };
        State {
            at: self.places.iter().enumerate().map(at).collect(),
            face_up: self.game.deck.cards().map(|card| is_face_up(card).into()).collect(),
            turned: (0..self.talon.len()).map(|place| Lit::from(place < self.game.waste.len())).collect(),
        }
    }

    /// Each card is in one place, each place holds one card, cards lie only on the tableau, and
    /// foundations have no gaps. That is all there is to where a card may go.
    fn state(&self, formula: &mut Formula, before: &State, time: usize) -> State {
        let deck = &self.game.deck;
        let mut at = Vec::new();
        let mut holders = vec![Vec::new(); deck.len() + self.game.columns.len()];
        for (card, places) in self.places.iter().enumerate() {
            let lits = (0..places.len())
                .map(|place| formula.variable(|| name!("at", deck.card(card), self.name(places[place]), time)))
                .collect_vec();
            formula.exactly_one(&lits);
            for (&place, &lit) in places.iter().zip(&lits) {
                match self.support(place) {
                    Support::Card(below) => holders[below].push(lit),
                    Support::Floor(column) => holders[deck.len() + column].push(lit),
                    Support::Away => {}
                }
            }
            at.push(lits);
        }
        for (card, places) in self.places.iter().enumerate() {
            let away = places.iter().zip(&at[card]).filter(|&(&place, _)| self.support(place) == Support::Away);
            holders[card].extend(away.map(|(_, &lit)| lit));
            if deck.card(card).rank > 1 {
                formula.add([!is_up(&at[card]), is_up(&at[card - 1])]);
            }
        }
        holders.iter().for_each(|lits| formula.at_most(1, lits));
        let face_up = |card| {
            let covered = self.start.cover(card).map_or(Lit::FALSE, |cover| at[cover][0]);
            !formula.and([!before.face_up[card], covered], || name!("face_down", deck.card(card), time))
        };
        let face_up = (0..deck.len()).map(face_up).collect();
        let turned =
            self.talon.iter().map(|&card| formula.variable(|| name!("turned", deck.card(card), time))).collect();
        State { at, face_up, turned }
    }

    fn name(&self, place: Place) -> Name {
        match place {
            Place::Dealt(_) => "start".into(),
            Place::Legal(target) => target.into(),
            Place::Foundation => "f".into(),
        }
    }

    /// A card changes place exactly when it moves. It must be face up, and it never goes back to
    /// where it could only be dealt.
    fn cards_move(&self, formula: &mut Formula, before: &State, step: &Step, after: &State) {
        for (card, &moves) in step.moves.iter().enumerate() {
            formula.add([!moves, before.face_up[card]]);
            for (&place, &was, &is) in itertools::izip!(&self.places[card], &before.at[card], &after.at[card]) {
                formula.equal_if(!moves, was, is);
                formula.add([!moves, !is, if matches!(place, Place::Dealt(_)) { Lit::FALSE } else { !was }]);
            }
            if !self.game.rules.worry_back {
                formula.add([!moves, !is_up(&before.at[card])]);
            }
        }
    }

    /// In open columns a card's target may be above it. Marks spread down from the target.
    fn moves_go_to_other_columns(&self, formula: &mut Formula, step: &Step, after: &State, time: usize) {
        let marks = self.game.deck.cards().map(|card| formula.variable(|| name!("mark", card, time))).collect_vec();
        for (card, places) in self.places.iter().enumerate() {
            formula.add([!step.moves[card], !marks[card]]);
            for (&place, &is) in places.iter().zip(&after.at[card]) {
                if let Support::Card(below) = self.support(place) {
                    formula.add([!step.moves[card], !is, marks[below]]);
                    formula.add([!marks[card], !is, marks[below]]);
                }
            }
        }
    }

    fn talon_turns(&self, formula: &mut Formula, before: &State, step: &Step, after: &State, time: usize) {
        let card = |(place, &card): (usize, &usize)| TalonCard {
            name: self.game.deck.card(card),
            remains: before.at[card][0],
            moves: step.moves[card],
            turned: [before.turned[place], after.turned[place]],
        };
        let cards = self.talon.iter().enumerate().map(card).collect_vec();
        turn_talon(formula, &cards, self.game.rules.draw, [step.draw, step.redeal], time);
    }
}

fn is_up(places: &[Lit]) -> Lit {
    places[places.len() - 1]
}

impl Encoding<Move> for Steps<'_> {
    fn guarantee(&self) -> Guarantee {
        if self.is_exact { Guarantee::Exact } else { Guarantee::WinsOnly }
    }

    fn has_wins_up_to(&self) -> Option<usize> {
        Some(self.horizon)
    }

    fn note(&self) -> Option<String> {
        (!self.is_exact).then(|| format!("it looks {} ahead, and a win may be longer", count(self.horizon, "move")))
    }

    fn costs(&self) -> Option<Vec<(u64, Lit)>> {
        unit_costs(self.steps.iter().map(|step| !step.is_idle))
    }

    fn estimated_clauses(&self) -> u64 {
        let (deck, talon) = (&self.game.deck, self.talon.len() as u64);
        let places = (deck.len() * (2 + deck.suits().len().div_ceil(2))) as u64
            + (deck.suits().len() as u64) * self.game.columns.len() as u64;
        let each_step = 9 * places + talon * (14 + 7 * talon.min(self.game.rules.draw as u64));
        let redeals = self.game.rules.redeals.map_or(0, |redeals| redeals.min(self.horizon) as u64 + 1);
        (each_step + 4 * redeals).saturating_mul(self.horizon as u64).saturating_add(deck.len() as u64)
    }

    fn build(&mut self, formula: &mut Formula, budget: &Budget) -> Result<(), Stop> {
        self.places = (0..self.game.deck.len()).map(|card| self.places_of(card)).collect();
        self.states.push(self.first_state());
        let has_open_columns = self.game.out_of_sequence().is_some();
        for time in 1..=self.horizon {
            budget.check()?;
            let before = &self.states[time - 1];
            let moves =
                self.game.deck.cards().map(|card| formula.variable(|| name!("moves", card, time))).collect_vec();
            let [draw, redeal] = ["draw", "redeal"].map(|name| formula.variable(|| name!(name, time)));
            // A step is idle exactly when the game is won.
            let is_won = formula.and(
                before.at.chunks(self.game.deck.ranks() as usize).map(|suit| is_up(&suit[suit.len() - 1])),
                || name!("won", time - 1),
            );
            formula.exactly_one(&[&moves[..], &[draw, redeal, is_won]].concat());
            let (step, after) = (Step { moves, draw, redeal, is_idle: is_won }, self.state(formula, before, time));
            self.cards_move(formula, before, &step, &after);
            self.talon_turns(formula, before, &step, &after, time);
            if has_open_columns {
                self.moves_go_to_other_columns(formula, &step, &after, time);
            }
            self.steps.push(step);
            self.states.push(after);
        }
        if let Some(limit) = self.game.rules.redeals {
            formula.at_most(limit, &self.steps.iter().map(|step| step.redeal).collect_vec());
        }
        self.states[self.horizon].at.iter().for_each(|places| formula.add([is_up(places)]));
        Ok(())
    }

    fn decode(&mut self, model: &Model, _budget: &Budget) -> Result<Decoded<Move>, Stop> {
        let is_true = |&lit: &Lit| model.value(lit);
        let moves = self.steps.iter().zip(&self.states[1..]).filter_map(|(step, after)| {
            let Some(card) = step.moves.iter().position(is_true) else {
                return is_true(&step.draw).then_some(Move::Draw).or(is_true(&step.redeal).then_some(Move::Redeal));
            };
            Some(match self.places[card][after.at[card].iter().position(is_true)?] {
                Place::Legal(target) => Move::Carry(self.game.deck.card(card), target),
                _ => Move::Raise(self.game.deck.card(card)),
            })
        });
        Ok(Decoded::Moves(super::spell::without_detours(self.game, moves.collect())))
    }
}

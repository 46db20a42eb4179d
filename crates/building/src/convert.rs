//! Klondike and Scorpion as building games, and back. Each side lends the other the methods that it lacks.

use std::borrow::Cow;

use base::Budget;
use base::input::Error;
use engine::cards::{BestLine, Card, Target};
use engine::{Attempt, Compile, Encoding, Finding, Furthest, Notation, Options, Outlook, Recipe, Translated};

use crate::klondike::{self, Klondike};
use crate::patience::{
    Build, DealTo, HouseRules, Landing, Lift, Move, Patience, Place, Position, Rounds, Rules, Spaces,
};
use crate::scorpion::{self, Scorpion};

fn klondike_rules(klondike::Rules { draw, redeals, worry_back, .. }: klondike::Rules) -> Rules {
    let (build, lift, spaces, deal_to) = (Build::Alternate, Lift::Sequence, Spaces::Kings, DealTo::Waste);
    Rules { build, lift, spaces, deal_to, draw, redeals, worry_back, ..Rules::default() }
}

impl Klondike {
    pub(crate) fn as_patience(&self) -> Patience {
        let Self { deck, rules, columns, stock, waste, foundations } = self.clone();
        let lift = if self.out_of_sequence().is_none() { Lift::Sequence } else { Lift::Any };
        let up_to = |&height: &u32| (1..=deck.ranks()).map(move |rank| usize::from(rank <= height));
        let layout =
            Position { columns, stock, waste, up: foundations.iter().flat_map(up_to).collect(), ..Position::default() };
        Patience { deck, rules: Rules { lift, ..klondike_rules(rules) }, layout, preset: None }
    }
}

impl Patience {
    /// With no stock, Klondike's draws and redeals are rules with no effect, which a building game may not state.
    pub(crate) fn without_idle_talon(mut self) -> Self {
        if self.layout.stock.is_empty() && self.layout.waste.is_empty() {
            Rules { draw: self.rules.draw, redeals: self.rules.redeals, .. } = Rules::default();
        }
        self
    }

    fn has_one_plain_deck(&self) -> bool {
        self.deck.copies() == 1 && self.deck.after_ace().is_none()
    }

    /// The same game with the same moves, if its rules are Klondike's.
    pub(crate) fn as_klondike(&self) -> Option<Klondike> {
        let Rules { draw, redeals, worry_back, .. } = self.rules;
        let rules = klondike::Rules { draw, redeals, worry_back, open_columns: false };
        let has_other_piles = !self.layout.reserve.is_empty() || !self.layout.cells.is_empty();
        if self.rules != klondike_rules(rules)
            || !self.has_one_plain_deck()
            || has_other_piles
            || self.layout.redealt > 0
        {
            return None;
        }
        let Position { columns, stock, waste, up, .. } = self.layout.clone();
        let height = |suit: &[usize]| suit.iter().sum::<usize>() as u32;
        let foundations = up.chunks(self.deck.ranks() as usize).map(height).collect();
        let game = Klondike { deck: self.deck.clone(), rules, columns, stock, waste, foundations };
        game.out_of_sequence().is_none().then_some(game)
    }

    /// The same game with the same moves, if its rules are Scorpion's.
    pub(crate) fn as_scorpion(&self) -> Option<Scorpion> {
        let (deck, columns, stock) = (self.deck.clone(), self.layout.columns.clone(), self.layout.stock.clone());
        let same = HouseRules::NONE.game(deck, columns, stock);
        let is_one_deal = self.has_one_plain_deck() && same.layout.stock.len() <= same.layout.columns.len();
        let is_scorpion = is_one_deal && same.rules == self.rules && same.layout == self.layout;
        is_scorpion.then_some(Scorpion { deck: same.deck, columns: same.layout.columns, stock: same.layout.stock })
    }

    /// Solves it as the game whose rules it has, if there is one. That game's methods are many times quicker.
    pub(crate) fn specialised_attempt<'a>(&self, options: &'a Options) -> Option<Attempt<'a, Self>> {
        let as_klondike = self.as_klondike().map(|game| attempt_as(game, options));
        as_klondike.or_else(|| self.as_scorpion().map(|game| attempt_as(game, options)))
    }

    /// The best line of the game that this one stands for.
    pub(crate) fn furthest_line_as<M: TryFrom<Move>>(&self, budget: &Budget) -> Option<BestLine<M>> {
        self.furthest_line(budget)?.translated(|moves| moves.into_iter().map(|chosen| chosen.try_into().ok()).collect())
    }

    /// Likewise, for the most cards up.
    pub(crate) fn furthest_as<M: TryFrom<Move, Error = ()>>(&self, budget: &Budget) -> Furthest<M> {
        self.furthest_by_search(budget).map(|moves| moves.into_iter().map(move_as).collect())
    }

    pub(crate) fn best_encoding_as_klondike(&self, recipe: &Recipe) -> Result<Box<dyn Encoding<Move>>, Error> {
        let game = self.as_klondike().ok_or_else(|| recipe.unsupported())?;
        Ok(Box::new(Translated(game.best_encoding(recipe)?, Into::into)))
    }

    /// The `rounds` formula for the best line of the game that this one stands for.
    pub(crate) fn into_best_encoding<M: TryFrom<Move, Error = ()> + 'static>(
        self,
        rounds: usize,
    ) -> Box<dyn Encoding<M>> {
        Box::new(Translated(Box::new(Rounds::new(Cow::Owned(self), rounds, true)), move_as))
    }

    /// A shorter win of the game that this one stands for.
    pub(crate) fn shorten_as<M: Copy + Into<Move> + TryFrom<Move>>(
        &self,
        win: &[M],
        effort: u32,
        budget: &Budget,
    ) -> Option<Vec<M>> {
        let own: Vec<Move> = win.iter().map(|&chosen| chosen.into()).collect();
        self.shorter_win(&own, effort, budget)?.into_iter().map(|chosen| chosen.try_into().ok()).collect()
    }
}

/// A loss leaves no evidence, since `game` has formulas and reasons of its own.
fn attempt_as<'a, G: Compile<Move: Into<Move>> + Notation + 'a>(
    game: G,
    options: &'a Options,
) -> Attempt<'a, Patience> {
    Attempt::direct(game.name(), move |budget| {
        let (without, max_clauses, running) = (options.without.clone(), options.max_clauses, Some(budget.clone()));
        let options = Options { polish: false, without, max_clauses, running, ..Options::default() };
        match Outlook::of(&game, &options) {
            Ok(Outlook::Winnable(moves)) => Finding::Moves(moves.into_iter().map(Into::into).collect()),
            Ok(Outlook::Unwinnable(_)) => Finding::Exhausted(None),
            Ok(Outlook::Unknown(_)) | Err(_) => Finding::Nothing,
        }
    })
}

/// A move of a building game that stands for another.
fn move_as<M: TryFrom<Move, Error = ()>>(chosen: Move) -> M {
    chosen.try_into().expect("the two games have the same moves")
}

fn carry(card: Card, target: Landing) -> Move {
    Move::Cards { card, source: None, size: None, target }
}

impl From<Target> for Landing {
    fn from(target: Target) -> Self {
        match target {
            Target::Card(host) => Self::On(host),
            Target::Column(index) => Self::In(Place::Column(index)),
        }
    }
}

impl From<klondike::Move> for Move {
    fn from(chosen: klondike::Move) -> Self {
        match chosen {
            klondike::Move::Carry(card, target) => carry(card, target.into()),
            klondike::Move::Raise(card) => carry(card, Landing::In(Place::Foundation)),
            klondike::Move::Draw => Self::Draw,
            klondike::Move::Redeal => Self::Redeal,
        }
    }
}

impl From<scorpion::Move> for Move {
    fn from(chosen: scorpion::Move) -> Self {
        match chosen {
            scorpion::Move::Carry(card, target) => carry(card, target.into()),
            scorpion::Move::Deal => Self::Deal,
        }
    }
}

/// The card and its target, if it goes to a column.
fn carried(chosen: Move) -> Result<(Card, Target), ()> {
    match chosen {
        Move::Cards { card, target: Landing::On(host), .. } => Ok((card, Target::Card(host))),
        Move::Cards { card, target: Landing::In(Place::Column(index)), .. } => Ok((card, Target::Column(index))),
        _ => Err(()),
    }
}

impl TryFrom<Move> for klondike::Move {
    type Error = ();

    fn try_from(chosen: Move) -> Result<Self, ()> {
        match chosen {
            Move::Cards { card, target: Landing::In(Place::Foundation), .. } => Ok(Self::Raise(card)),
            Move::Draw => Ok(Self::Draw),
            Move::Redeal => Ok(Self::Redeal),
            _ => carried(chosen).map(|(card, target)| Self::Carry(card, target)),
        }
    }
}

impl TryFrom<Move> for scorpion::Move {
    type Error = ();

    fn try_from(chosen: Move) -> Result<Self, ()> {
        match chosen {
            Move::Deal => Ok(Self::Deal),
            _ => carried(chosen).map(|(card, target)| Self::Carry(card, target)),
        }
    }
}

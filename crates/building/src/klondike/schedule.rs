//! Which methods are tried for a Klondike layout, and in what order.

use std::borrow::Cow;
use std::iter::successors;
use std::rc::Rc;

use base::input::Error;
use base::{Budget, saturated};
use engine::cards::{BestLine, Card, Support};
use engine::{
    Aim, Attempt, Claim, Compile, Encoding, EncodingId, Finding, Listing, NoEvidence, Optimise, Options, Outlook,
    Picture, Playing, Recipe, Request, Resume, Schedule, Scoring, SearchEnd, Searchable, Shortcut,
};
use sat::Tuning;

use super::bitboard::Bitboard;
use super::chains::Chains;
use super::counts::Action;
use super::layout::Layout;
use super::order::{OneWay, WorryBack};
use super::playout::playout;
use super::rules::{Klondike, Move, Position};
use super::spell::spell;
use super::steps::Steps;
use crate::patience::{LARGE_DECK, MILESTONES, Milestones, milestones};

pub(super) const ORDER: EncodingId = EncodingId { name: "order", version: 1 };
const ORDER_WORRY_BACK: EncodingId = EncodingId { name: "order-worry-back", version: 1 };
const CHAINS: EncodingId = EncodingId { name: "chains", version: 1 };
const CHAINS_OPENING: EncodingId = EncodingId { name: "chains-opening", version: 1 };
const STEPS: EncodingId = EncodingId { name: "steps", version: 1 };

/// `steps` is written at its proven bound only if that is at most this many moves a card.
const PRACTICAL_MOVES_PER_CARD: usize = 12;

/// Exhaustive search may hold this many cards in all its positions together.
const SEARCH_CARDS: usize = 6_000_000;

/// Many short searches win more deals than one long one.
const FIRST_PLAYOUTS: usize = 10;
const PLAYOUTS: usize = 100;
const PLAYOUT_POSITIONS: usize = 200;
/// The complete search gets about half the time that a formula would take.
const FIRST_POSITIONS: usize = 3000;
const POSITIONS: usize = 120_000;

/// They are built into the complete search, so without any one of them the formulas decide.
const SHORTCUTS: [Shortcut; 3] = [Shortcut::DrawsOnDemand, Shortcut::SafeFoundations, Shortcut::Deadlocks];

/// The `order` formulas take a few thousand conflicts, too few to repay simplifying them, and
/// CaDiCaL's stable mode finds their models in half the time.
const ORDER_TUNING: Tuning = Tuning::with(&[
    ("lucky", 0),
    ("inprocessing", 0),
    ("preprocesslight", 0),
    ("stabilizeonly", 1),
    ("chrono", 0),
    ("shrink", 0),
]);
/// Few deals need more lemmas than this, and `order` then finds most of their wins sooner.
const FIRST_ROUNDS: usize = 8;
/// The rounds of refinement that `milestones` gets before `order`, and the conflicts of each.
const MILESTONES_TURN: (usize, i32) = (6, 100_000);

fn formula<'a>(name: EncodingId, tuning: Tuning) -> Attempt<'a, Klondike> {
    Attempt::tuned(Recipe::new(name), tuning)
}

fn steps(horizon: usize, request: Request) -> Recipe {
    Recipe { horizon: Some(horizon), max_cost: request.max_cost, ..Recipe::new(STEPS) }
}

impl Klondike {
    /// Formulas come after these. A loss that a search shows leaves nothing to check, so it is not looked for
    /// if evidence is wanted.
    fn presolve(&self, Request { options, keeps_formula, .. }: Request) -> Vec<Attempt<'_, Klondike>> {
        let layout = Rc::new(Layout::new(self));
        let Some(bitboard) = Bitboard::new(self, &layout).map(Rc::new) else {
            let find = move |_: &Budget| self.won_by(&layout, playout(&layout, PLAYOUTS, PLAYOUT_POSITIONS));
            return vec![Attempt::direct("playout", find)];
        };
        let may_take_shortcuts = !SHORTCUTS.iter().any(|shortcut| options.without.contains(shortcut));
        let may_refute =
            may_take_shortcuts && self.out_of_sequence().is_none() && !options.needs_certificate() && !keeps_formula;
        let guess = |playouts: usize| {
            let (bitboard, layout) = (Rc::clone(&bitboard), Rc::clone(&layout));
            Attempt::direct("playout", move |_| self.won_by(&layout, bitboard.guess(playouts, PLAYOUT_POSITIONS)))
        };
        let search = |positions: usize| {
            let (bitboard, layout) = (Rc::clone(&bitboard), Rc::clone(&layout));
            Attempt::direct("search", move |budget| match bitboard.search(positions, budget) {
                SearchEnd::Won(actions) => self.won_by(&layout, Some(actions)),
                SearchEnd::Exhausted => Finding::Exhausted(None),
                SearchEnd::CutShort => Finding::Nothing,
            })
        };
        match may_refute {
            true => vec![guess(FIRST_PLAYOUTS), search(FIRST_POSITIONS), guess(PLAYOUTS), search(POSITIONS)],
            false => vec![guess(PLAYOUTS)],
        }
    }

    fn won_by(&self, layout: &Layout, actions: Option<Vec<Action>>) -> Finding<Self> {
        actions.map_or(Finding::Nothing, |actions| Finding::Moves(spell(self, layout, actions)))
    }

    /// It borrows nothing, so that a building game with Klondike's rules can have it too.
    pub(crate) fn best_encoding(&self, recipe: &Recipe) -> Result<Box<dyn Encoding<Move>>, Error> {
        recipe.only(ORDER).map(|()| Box::new(OneWay::for_the_best(self)) as _)
    }

    fn has_practical_bound(&self) -> bool {
        self.move_bound() <= PRACTICAL_MOVES_PER_CARD * self.deck.len()
    }

    /// Doubles the horizon up to the bound. Where that is out of reach, only search can refute.
    fn steps_schedule<'a>(&'a self, request: Request<'a>) -> Vec<Attempt<'a, Klondike>> {
        let cost = request.max_cost.map_or(usize::MAX, saturated);
        let last = self.move_bound().min(cost).min(request.options.horizon.unwrap_or(usize::MAX));
        let shorter = successors(Some(2 * self.deck.len()), |horizon| horizon.checked_mul(2))
            .take_while(|&horizon| horizon < last);
        let horizons = shorter.filter(|_| request.max_cost.is_none()).chain([last]);
        let mut attempts: Vec<_> = horizons.map(|horizon| Attempt::formula(steps(horizon, request))).collect();
        if !self.has_practical_bound() && request.options.horizon.is_none() && request.max_cost.is_none() {
            attempts.insert(usize::from(request.encoding.is_some()), self.searching(&[], &[]));
        }
        attempts
    }

    fn check_fit(&self, request: Request) -> Result<(), Error> {
        match (request.encoding, request.options.horizon) {
            (Some(name), Some(_)) if name != STEPS => Err(Error::Usage(format!(
                "the {name} encoding has no horizon; leave out --horizon, or use --encoding steps"
            ))),
            _ => Ok(()),
        }
    }
}

/// This is for the layouts that no formula of a practical size can refute.
impl Searchable for Klondike {
    fn most_positions(&self) -> usize {
        SEARCH_CARDS / self.deck.len()
    }
}

impl Resume for Klondike {
    fn outlook(&self, position: &Position, options: &Options) -> Result<Outlook<Move>, Error> {
        Outlook::of(&self.at(position), options)
    }

    /// A card that leaves the waste never returns to it, and one that turns up stays face up.
    fn is_lasting(&self, position: &Position, chosen: &Move) -> bool {
        let (Move::Carry(card, _) | Move::Raise(card)) = *chosen else { return false };
        let is_face_down = |below| position.tableau.face_up(&self.deck, self.deck.card(below)).is_err();
        position.waste.last() == Some(&card)
            || matches!(position.tableau.support(self.deck.known(card)), Support::Card(below) if is_face_down(below))
    }
}

impl Compile for Klondike {
    type Evidence = NoEvidence;
    const ENCODINGS: &'static [EncodingId<'static>] =
        &[ORDER, ORDER_WORRY_BACK, CHAINS, CHAINS_OPENING, STEPS, MILESTONES];
    const PADDED: &'static [EncodingId<'static>] = Self::ENCODINGS;

    fn schedule<'a>(&'a self, request: Request<'a>) -> Result<Schedule<'a, Klondike>, Error> {
        self.check_fit(request)?;
        let is_closed = self.out_of_sequence().is_none();
        let order = if self.rules.worry_back && is_closed {
            let first = Tuning { rounds: Some(FIRST_ROUNDS), ..ORDER_TUNING };
            vec![
                formula(ORDER_WORRY_BACK, first),
                formula(ORDER, ORDER_TUNING),
                formula(ORDER_WORRY_BACK, ORDER_TUNING),
            ]
        } else {
            vec![formula(ORDER, ORDER_TUNING)]
        };
        let chains = [CHAINS, CHAINS_OPENING].map(|name| formula(name, Tuning::REFINING));
        let attempts = match request.encoding {
            // Only `steps` counts moves.
            _ if request.options.horizon.is_some() || request.max_cost.is_some() => self.steps_schedule(request),
            Some(STEPS) => self.steps_schedule(request),
            Some(ORDER) if is_closed || !self.has_two_chains() => order,
            Some(ORDER | CHAINS) => chains.into(),
            Some(MILESTONES) => vec![milestones(None)],
            Some(name) => vec![formula(name, ORDER_TUNING)],
            None => {
                let mut attempts = if request.options.may_search() { self.presolve(request) } else { Vec::new() };
                attempts.extend(chains.into_iter().filter(|_| self.has_two_chains()));
                attempts.extend((self.deck.len() > LARGE_DECK).then(|| milestones(Some(MILESTONES_TURN))));
                attempts.extend(order);
                attempts.extend(if is_closed { Vec::new() } else { self.steps_schedule(request) });
                attempts
            }
        };
        Ok(Box::new(attempts.into_iter()))
    }

    fn recipe(&self, request: Request) -> Result<Recipe, Error> {
        self.check_fit(request)?;
        let needs_steps =
            request.options.horizon.is_some() || request.needs_costs() || self.out_of_sequence().is_some();
        let usual = match request.max_cost {
            Some(cost) => self.move_bound().min(saturated(cost)),
            None if self.has_practical_bound() => self.move_bound(),
            None => 4 * self.deck.len(),
        };
        let is_too_large = || OneWay::new(self).estimated_clauses() > request.options.max_clauses;
        let usual_encoding = || match request.aim {
            _ if needs_steps => STEPS,
            Some(Aim::Loss) | None if self.deck.len() > LARGE_DECK && is_too_large() => MILESTONES,
            _ => ORDER,
        };
        Ok(match request.encoding.unwrap_or_else(usual_encoding) {
            STEPS => steps(request.options.horizon.unwrap_or(usual), request),
            name => Recipe::new(name),
        })
    }

    fn encoding<'a>(&'a self, recipe: &Recipe) -> Result<Box<dyn Encoding<Move> + 'a>, Error> {
        match (recipe.id(), recipe.max_cost) {
            _ if recipe.is_for_the_best() => self.best_encoding(recipe),
            (STEPS, _) => Ok(Box::new(Steps::new(self, recipe))),
            (ORDER, None) => Ok(Box::new(OneWay::new(self))),
            (ORDER_WORRY_BACK, None) if self.rules.worry_back && self.out_of_sequence().is_none() => {
                Ok(Box::new(WorryBack::new(self)))
            }
            (ORDER_WORRY_BACK, None) => Err(Error::Usage(format!(
                "{ORDER_WORRY_BACK} needs rules with worry-back, and face-up cards in sequence"
            ))),
            (MILESTONES, None) => Ok(Box::new(Milestones::new(Cow::Owned(self.as_patience())))),
            (CHAINS, None) => Ok(Box::new(Chains::sorting(self)?)),
            (CHAINS_OPENING, None) => Ok(Box::new(Chains::opening(self)?)),
            _ => Err(recipe.unsupported()),
        }
    }

    fn optimiser(&self) -> Option<&dyn Optimise> {
        Some(self)
    }

    fn shorten(&self, win: &[Move], effort: u32, budget: &Budget) -> Option<Vec<Move>> {
        self.as_patience().shorten_as(win, effort, budget)
    }

    fn claim(&self, budget: &Budget) -> Option<Claim> {
        match self.bitboard() {
            Some(bitboard) => bitboard.claim(self, budget),
            None => self.as_patience().claim(budget),
        }
    }

    fn best_line(&self, budget: &Budget) -> Option<BestLine<Move>> {
        self.as_patience().furthest_line_as(budget)
    }

    fn player(&self) -> Option<Playing<'_, Self>> {
        Some(self)
    }

    fn scorer(&self) -> Option<Scoring<'_, Self>> {
        Some(self)
    }

    fn with_cards(&self, position: &Position, cards: &[Card]) -> Option<Self> {
        let game = self.at(position);
        let at = game.as_patience().layout.with_cards(cards);
        Some(Self { columns: at.columns, stock: at.stock, waste: at.waste, ..game })
    }

    fn positions(&self) -> Option<Listing<'_, Self>> {
        Some(self)
    }

    fn picture(&self) -> Option<Picture<'_, Self>> {
        Some(self)
    }
}

impl Optimise for Klondike {
    fn least_cost(&self) -> u64 {
        self.as_patience().least_cost()
    }
}

//! Advice for a player who has not seen every card. The game's own player ranks the moves, in a game whose unseen
//! places hold stand-ins. A loss is stated only if it holds whatever the unseen cards are.

use std::collections::VecDeque;
use std::sync::Arc;

use base::input::Error;
use base::{Budget, count};
use itertools::Itertools;
use rustc_hash::FxHashSet;

use crate::cards::{Card, Exposure, Sight, rotations};
use crate::{Advice, AnyGame, AnyMove, AnyState, Blame, Estimate, Options, Ranking, ReplayError, advise};

/// With no more orders of the unseen cards than this, each gets a search of so many positions.
const MOST_ORDERS: usize = 120;
const POSITIONS_TO_REFUTE: usize = 20_000;
/// The search for any way to a new card may hold this many cards in all its positions together.
const MOST_PIECES: usize = 1_000_000;

/// Deals that agree on the cards that have been seen, and differ in every other place.
pub struct Alike(pub Vec<Arc<dyn AnyGame>>);

/// Where the moves that show no new card lead.
enum Reach {
    /// This is the first move of a shortest way to a new card or a win.
    News(AnyMove),
    DeadEnd,
    Open,
}

impl Alike {
    fn start(&self) -> Vec<AnyState> {
        self.0.iter().map(|game| game.start()).collect()
    }

    /// Each place's card and exposure in the first deal, and whether the deals differ there.
    fn places(&self, states: &[AnyState]) -> Vec<(Card, Exposure, bool)> {
        let all = self.0.iter().zip(states).map(|(game, state)| game.cards(state)).collect_vec();
        let differs = |place: usize| !all.iter().map(|cards| cards[place].0).all_equal();
        all[0].iter().enumerate().map(|(place, &(card, exposure))| (card, exposure, differs(place))).collect()
    }

    fn shows_an_unseen_card(&self, states: &[AnyState]) -> bool {
        self.0.len() > 1
            && self.places(states).iter().any(|&(_, exposure, differs)| differs && exposure == Exposure::InPlay)
    }

    /// The positions after a move, unless it depends on an unseen card or shows one.
    fn after(&self, states: &[AnyState], chosen: &AnyMove) -> Option<Vec<AnyState>> {
        let mut next = states.to_vec();
        self.0.iter().zip(&mut next).try_for_each(|(game, state)| game.apply(state, chosen)).ok()?;
        Some(next).filter(|next| !self.shows_an_unseen_card(next))
    }

    /// Why a move is illegal in the first deal. The reason could name a stand-in, so it must be the same in all.
    fn fault(&self, states: &[AnyState], chosen: &AnyMove) -> Option<String> {
        let mut faults = self.0.iter().zip(states).map(|(game, state)| game.apply(&mut state.clone(), chosen).err());
        match faults.all_equal_value() {
            Ok(fault) => fault,
            Err(_) => Some("the cards in sight do not allow it".into()),
        }
    }

    /// The advice, and the reason for a loss. `unseen` are the cards that may lie where the deals differ.
    pub(crate) fn advise(
        &self,
        unseen: &[Card],
        played: &[AnyMove],
        options: &Options,
    ) -> Result<(Advice, Option<String>), Error> {
        let (game, mut states) = (&*self.0[0], self.start());
        if self.shows_an_unseen_card(&states) {
            return Err(Error::Usage("a card that is in plain sight is written as unseen; write what it is".into()));
        }
        let cards_where = |state: &AnyState, is_counted: fn(Exposure) -> bool| {
            game.cards(state).into_iter().filter(|&(_, exposure)| is_counted(exposure)).count()
        };
        let hides_cards = self.0.len() > 1 || cards_where(&states[0], |exposure| exposure.is_hidden(false)) > 0;
        let in_stock = |state: &AnyState| cards_where(state, |exposure| exposure == Exposure::InStock);
        let (mut stock, mut knows_stock) = (in_stock(&states[0]), false);
        for (chosen, number) in played.iter().zip(1..) {
            states = match self.after(&states, chosen) {
                Some(next) => next,
                None if let Some(why) = self.fault(&states, chosen) => {
                    return Ok((Advice::Illegal(ReplayError::Illegal { number, text: chosen.to_string(), why }), None));
                }
                None => {
                    return Err(Error::Usage(format!(
                        "move {number} ({chosen}) brings a card into sight that the board has as unseen; \
                         write that card in its place"
                    )));
                }
            };
            // Only a redeal adds to the stock, and by then all of its cards have been drawn.
            let before = std::mem::replace(&mut stock, in_stock(&states[0]));
            knows_stock |= stock > before;
        }
        let mut sight = Sight { places: Vec::new(), unseen: unseen.to_vec() };
        for (card, exposure, differs) in self.places(&states) {
            let is_withheld = options.blind && !differs && exposure.is_hidden(knows_stock);
            sight.places.push((!differs && !is_withheld).then_some(card));
            sight.unseen.extend(is_withheld.then_some(card));
        }
        sight.unseen.sort();
        // Stand-ins alone may finish a suit that stays in its column.
        let is_won = self.0.iter().zip(&states).all(|(game, state)| game.is_won(state));
        if sight.is_certain() || is_won {
            // Whether an earlier position was lost depends on cards that the player had not seen by then.
            return advise(game, played, options, !hides_cards);
        }
        let position = Unsure { game, state: &states[0], sight };
        position.advise(played.len(), options)
    }

    /// Breadth first, so that a player who follows it comes to an end.
    fn reach(&self, pieces: usize, budget: &Budget) -> Reach {
        let (game, start) = (&*self.0[0], self.start());
        let mut seen = FxHashSet::from_iter([start[0].clone()]);
        // From a position that only looks won, moves to another such could go round in circles.
        let looks_won = game.may_be_won(&start[0]);
        let mut open = VecDeque::from([(start, None::<AnyMove>)]);
        while let Some((states, first)) = open.pop_front() {
            for chosen in game.legal_moves(&states[0]) {
                if seen.len() * pieces * self.0.len() > MOST_PIECES || budget.check().is_err() {
                    return Reach::Open;
                }
                let first = first.clone().unwrap_or_else(|| chosen.clone());
                match self.after(&states, &chosen) {
                    Some(next) if !looks_won && game.may_be_won(&next[0]) => return Reach::News(first),
                    Some(next) => open.extend(seen.insert(next[0].clone()).then_some((next, Some(first)))),
                    None => return Reach::News(first),
                }
            }
        }
        if looks_won { Reach::Open } else { Reach::DeadEnd }
    }
}

/// A position in which some cards are unseen. What `state` has in their places is never looked at.
struct Unsure<'a> {
    game: &'a dyn AnyGame,
    state: &'a AnyState,
    sight: Sight,
}

impl Unsure<'_> {
    fn dealt(&self, cards: &[Card]) -> Result<Arc<dyn AnyGame>, Error> {
        let refusal = || Error::Usage(format!("{} gives no hints with unseen cards", self.game.name()));
        self.game.with_cards(self.state, cards).ok_or_else(refusal)
    }

    fn advise(&self, played: usize, options: &Options) -> Result<(Advice, Option<String>), Error> {
        let lost = |why: String| Ok((Advice::Unwinnable(Blame::unsought(played)), Some(why)));
        let (sight, budget) = (&self.sight, &options.budget());
        let deals = rotations(&sight.unseen).into_iter().map(|order| self.dealt(&sight.filled(order)));
        let alike = Alike(deals.try_collect()?);
        let is_lost = |cards: &Vec<Card>| {
            self.dealt(cards).is_ok_and(|game| game.play_on(&game.start(), POSITIONS_TO_REFUTE, budget).is_lost)
        };
        // These searches take every shortcut.
        if let Some(orders) =
            sight.orders(MOST_ORDERS).filter(|orders| options.without.is_empty() && orders.iter().all(is_lost))
        {
            return lost(format!("the unseen cards have {}, and each is lost", count(orders.len(), "order")));
        }
        let Ranking { mut moves, samples, is_every_order } = alike.0[0].rank_moves(sight, options);
        if moves.is_empty() {
            match alike.reach(sight.places.len(), budget) {
                Reach::News(chosen) => moves.push((chosen, 0)),
                Reach::DeadEnd => return lost("no line of play wins or brings a new card into sight".into()),
                Reach::Open => {}
            }
        }
        if let (0, Err(stop)) = (samples, budget.stopped()) {
            return Ok((Advice::Unknown(stop.to_string()), None));
        }
        let estimate =
            |(chosen, wins): (AnyMove, u32)| Estimate { chosen: chosen.to_string(), wins, samples, is_every_order };
        let estimates = moves.into_iter().map(estimate).unique_by(|estimate| estimate.chosen.clone());
        Ok((Advice::Estimated(estimates.collect()), None))
    }
}

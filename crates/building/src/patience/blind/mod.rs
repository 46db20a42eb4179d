//! Building games for a player who cannot see every card. `encodings/blind-play.md` describes him.

mod planner;
mod score;
mod step;
mod weights;

use base::Budget;
use engine::cards::{Card, Exposure, Sight, fill};
use engine::{Game, Options, Played, Ranking};
use itertools::Itertools;

use super::moves::Move;
use super::position::Position;
use super::rules::Patience;
use planner::{Effort, Plan, Planner};
use score::{Guests, Scorer, UNSEEN};

/// The player who gives hints, and the quick one whose games give a hint its figure.
const CAREFUL: Skill = Skill { effort: Effort { expansions: 1200, most: 20_000 }, carelessness: 0.0, seed: 0 };
const QUICK: Skill = Skill { effort: Effort { expansions: 8, most: 150 }, carelessness: 0.0, seed: 0 };
const SAMPLES: usize = 10;
/// With no more orders of the unseen cards than this, so many plans are searched to the end in each.
const MOST_ORDERS: usize = 6;
const MOST_PLANS: usize = 8;
/// What a search may meet once every card is known.
const POSITIONS_TO_FINISH: usize = 3000;
const BLIND_GAMES: u64 = 48;

#[derive(Clone, Copy)]
struct Skill {
    effort: Effort,
    /// His judgement of a position is off by up to so many points, in a way that depends on the seed.
    carelessness: f32,
    seed: u64,
}

impl Position {
    /// The same position with other cards, in the order of [`Patience::exposures`].
    pub(crate) fn with_cards(&self, cards: &[Card]) -> Self {
        let mut at = self.clone();
        let in_columns = at.columns.iter_mut().flat_map(|column| &mut column.cards);
        fill(in_columns.chain(&mut at.cells).chain(&mut at.reserve).chain(&mut at.waste).chain(&mut at.stock), cards);
        at
    }
}

impl Patience {
    /// Whether only the reserve's top card is face up. Several piles are dealt face up.
    fn has_squared_reserve(&self) -> bool {
        self.rules.stacked_reserve && self.rules.reserve_piles == 1
    }

    pub(crate) fn exposures(&self, at: &Position) -> Vec<(Card, Exposure)> {
        let mut all = Vec::with_capacity(self.deck.len());
        let mut add = |cards: &[Card], covered: usize, exposure: Exposure| {
            all.extend(cards[..covered].iter().map(|&card| (card, exposure)));
            all.extend(cards[covered..].iter().map(|&card| (card, Exposure::InPlay)));
        };
        at.columns.iter().for_each(|column| add(&column.cards, column.face_down, Exposure::FaceDown));
        add(&at.cells, 0, Exposure::InPlay);
        let squared = if self.has_squared_reserve() { at.reserve.len().saturating_sub(1) } else { 0 };
        add(&at.reserve, squared, Exposure::FaceDown);
        add(&at.waste, at.waste.len().saturating_sub(1), Exposure::Seen);
        add(&at.stock, at.stock.len(), Exposure::InStock);
        all
    }

    fn planner<'a>(&'a self, at: &Position, sight: &Sight, guests: &'a Guests, skill: Skill) -> Planner<'a> {
        let seen = at.with_cards(&sight.filled(std::iter::repeat(UNSEEN)));
        Planner::new(
            Scorer::new(self, guests, &seen, &sight.unseen).swayed(skill.carelessness, skill.seed),
            seen,
            skill.effort,
        )
    }

    fn after_plan(&self, mut at: Position, plan: &Plan) -> Position {
        plan.steps.iter().for_each(|step| step.play(self, &mut at));
        at
    }

    pub(crate) fn rank_blind(&self, sight: &Sight, options: &Options) -> Ranking<Move> {
        let (start, guests, budget) = (self.start(), Guests::new(self), &options.budget());
        let planner = self.planner(&start, sight, &guests, CAREFUL);
        let ranking = match sight.orders(MOST_ORDERS) {
            Some(_) => {
                Ranking::by_trials(planner.first(MOST_PLANS, budget), sight, MOST_ORDERS, budget, |cards, plans| {
                    let search = |plan| {
                        self.at(&self.after_plan(start.with_cards(cards), plan)).restart(POSITIONS_TO_FINISH, 0, budget)
                    };
                    plans.iter().map(search).collect()
                })
            }
            None => {
                // The figure has no part in choosing the move, so it counts as polish.
                let samples = if options.polish { SAMPLES } else { 1 };
                let knows_stock = !sight.places[sight.places.len() - start.stock.len()..].contains(&None);
                Ranking::by_trials(Vec::from_iter(planner.best(budget)), sight, samples, budget, |cards, plans| {
                    let at = self.after_plan(start.with_cards(cards), &plans[0]);
                    vec![self.play_blind(at, knows_stock, &guests, QUICK, budget)]
                })
            }
        };
        ranking.translated(|plan| Some(plan.steps[0].spelled(self, &start)))
    }

    /// Plays to the end without undoing a move. Each plan shows a card, so that comes.
    fn play_blind(
        &self,
        mut at: Position,
        mut knows_stock: bool,
        guests: &Guests,
        skill: Skill,
        budget: &Budget,
    ) -> Played {
        let is_won = loop {
            knows_stock |= at.stock.is_empty();
            let sight = Sight::of(&self.exposures(&at), knows_stock);
            if sight.is_certain() {
                break self.at(&at).restart(POSITIONS_TO_FINISH, skill.seed, budget).is_won;
            }
            match self.planner(&at, &sight, guests, skill).best(budget) {
                Some(plan) if budget.stopped().is_ok() => at = self.after_plan(at, &plan),
                _ => break self.is_won(&at),
            }
        };
        Played { is_won, is_lost: false, cards: if is_won { self.deck.len() } else { at.up.iter().sum() } }
    }

    /// How each of the blind players ends, if the deal hides cards.
    pub(crate) fn play_blind_games(&self, budget: &Budget) -> Option<Vec<Played>> {
        let (start, guests) = (self.start(), Guests::new(self));
        if Sight::of(&self.exposures(&start), false).is_certain() {
            return None;
        }
        let (expansions, carelessness) = weights::trial_players(self);
        let play = |seed: u64| {
            let skill = Skill { effort: Effort { expansions, most: 10 * expansions + 50 }, carelessness, seed };
            self.play_blind(start.clone(), false, &guests, skill, budget)
        };
        Some((0..BLIND_GAMES).take_while(|_| budget.check().is_ok()).map(play).collect_vec())
    }
}

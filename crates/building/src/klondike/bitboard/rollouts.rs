//! Ranks a player's plans by trying each on deals that agree with all that he has seen.

use std::cmp::Reverse;

use base::Random;
use itertools::Itertools;

use super::bits::{Cards, each};
use super::game::{BitGame, Dealt};
use super::guess::Guesser;
use super::plans::{Plan, plans};
use super::prospects::prospects;

/// How many positions the search for plans may meet, and how many plans are tried.
const PLAN_POSITIONS: usize = 400;
const MOST_PLANS: usize = 32;
/// A plan is not tried if its prospects are so many points below the best.
const MOST_BEHIND: f32 = 35.0;
/// The samples of the first round, and how many positions each search may meet.
const FIRST_SAMPLES: usize = 30;
const POSITIONS: usize = 200;
/// A plan drops out once it is so many standard errors behind the best.
const DOUBT: f32 = 1.6;
/// What a point of a plan's prospects adds to the share of the samples that it wins.
const SHARE_PER_POINT: f32 = 0.005;
/// So many first moves are listed.
const FINALISTS: usize = 3;

/// A plan, and for each sample whether a short search won after it.
pub(super) struct Rated {
    pub(super) plan: Plan,
    ends: Vec<bool>,
    prospects: f32,
}

impl Rated {
    pub(super) fn wins(&self) -> u32 {
        self.ends.iter().filter(|&&is_won| is_won).count() as u32
    }

    fn worth(&self) -> f32 {
        self.wins() as f32 / self.ends.len().max(1) as f32 + SHARE_PER_POINT * self.prospects
    }

    /// Only the samples on which two plans end differently make their difference uncertain.
    fn may_overtake(&self, best: &Self) -> bool {
        let differences = self.ends.iter().zip(&best.ends).filter(|(own, other)| own != other).count();
        best.worth() - self.worth() <= DOUBT * (differences as f32).sqrt() / self.ends.len().max(1) as f32
    }
}

struct Sampler<'a> {
    dealt: &'a Dealt,
    sample: Dealt,
    unseen: Cards,
    random: Random,
    guesser: Guesser,
}

impl Sampler<'_> {
    /// The unseen cards in a new order. It does not depend on how they lie in `dealt`.
    fn table(&mut self) -> BitGame {
        let mut cards: Vec<_> = each(self.unseen).collect();
        self.random.shuffle(&mut cards);
        let places = self.sample.columns.iter_mut().flatten().chain(&mut self.sample.talon);
        let dealt = self.dealt.columns.iter().flatten().chain(&self.dealt.talon);
        let hidden = places.zip(dealt).filter(|&(_, card)| self.unseen >> card & 1 == 1);
        hidden.zip(cards).for_each(|((place, _), card)| *place = card);
        BitGame::new(&self.sample)
    }

    /// All are tried on the same samples, so that luck favours none. The best come first afterwards.
    fn rate(&mut self, rated: &mut [Rated], samples: usize, has_time: impl Fn() -> bool) {
        for _ in (0..samples).take_while(|_| has_time()) {
            let table = self.table();
            for Rated { plan, ends, .. } in rated.iter_mut() {
                ends.push(self.guesser.wins(&table, &plan.end(&table), 1, POSITIONS));
            }
        }
        rated.sort_by(|a, b| b.worth().total_cmp(&a.worth()));
    }
}

/// The best plan for each of the best few first steps, best first, and the number of samples.
pub(super) fn rate_plans(dealt: &Dealt, unseen: Cards, has_time: impl Fn() -> bool) -> (Vec<Rated>, u32) {
    let waste_top = dealt.waste.checked_sub(1).map_or(0, |top| 1 << dealt.talon[top]);
    let table = BitGame::new(dealt);
    let mut plans = plans(&table, unseen, waste_top, PLAN_POSITIONS);
    // Until a card has been taken in this pass, looking through the stock loses nothing.
    if plans.first().is_some_and(|plan| plan.draws && table.start.waste == 0) {
        plans.truncate(1);
    }
    let hidden = unseen & table.face_down(&table.start);
    let unrated =
        |plan: Plan| Rated { prospects: prospects(&table, &plan.end(&table), hidden), plan, ends: Vec::new() };
    let by_prospects = plans.into_iter().map(unrated).sorted_by(|a, b| b.prospects.total_cmp(&a.prospects));
    let mut rated = by_prospects.take(MOST_PLANS).collect_vec();
    let least = rated.first().map_or(0.0, |best| best.prospects - MOST_BEHIND);
    rated.retain(|rated| rated.prospects >= least);
    // Every step that needs a draw starts with the same move.
    let first_move = |rated: &Rated| {
        rated
            .plan
            .steps
            .first()
            .copied()
            .filter(|step| step.bit() & table.start.waiting & table.talon & !waste_top == 0)
    };
    let (random, guesser) = (Random::new(unseen), Guesser::default());
    let mut sampler = Sampler { dealt, sample: dealt.clone(), unseen, random, guesser };
    if rated.iter().map(first_move).all_equal() {
        rated.truncate(1);
    }
    // Each round has twice the samples of the last for half the plans, until those that are left start alike.
    for round in 0..MOST_PLANS.ilog2() {
        sampler.rate(&mut rated, FIRST_SAMPLES << round, &has_time);
        let is_in =
            |(place, other): (usize, &Rated)| place < MOST_PLANS >> (round + 1) && other.may_overtake(&rated[0]);
        let are_in = rated.iter().enumerate().map(is_in).collect_vec();
        if rated.iter().zip(&are_in).filter(|(_, is_in)| **is_in).map(|(rated, _)| first_move(rated)).all_equal() {
            break;
        }
        rated = rated.into_iter().zip(are_in).filter_map(|(rated, is_in)| is_in.then_some(rated)).collect();
    }
    let (most_wins, samples) = rated.first().map_or((0, 0), |best| (best.wins(), best.ends.len() as u32));
    let finalists = rated.into_iter().unique_by(first_move).filter(|rated| rated.wins() <= most_wins).take(FINALISTS);
    (finalists.sorted_by_key(|rated| Reverse(rated.wins())).collect(), samples)
}

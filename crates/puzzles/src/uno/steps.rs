//! The `steps` encoding for solo and cooperative UNO: one card a step. Passes take no step.
//! `encodings/uno.md` lists the clauses.

use base::{Budget, Stop, count, saturated};
use engine::{Decoded, Encoding, Guarantee, Recipe, unit_costs};
use itertools::Itertools;
use rustc_hash::FxHashMap;
use sat::{Formula, Lit, Model, name};

use super::features::{Features, vertex_names};
use super::rules::{Mode, Move, Uno};

/// A recipe's parameter: copies of a card are played in the order in which they are held.
pub(super) const ORDERED_COPIES: &str = "ordered-copies";

pub(super) struct Steps<'a> {
    game: &'a Uno,
    features: Features<'a>,
    horizon: usize,
    max_cost: Option<u64>,
    /// `plays[t][card]`.
    plays: Vec<Vec<Lit>>,
    /// A literal for each play and each pass that may be made.
    moves: Vec<Lit>,
    /// Each card that has a copy before it in its hand, with the nearest such copy, if their order is fixed.
    copies: Option<Vec<(usize, usize)>>,
}

impl Uno {
    /// No win plays more cards than this. The second player must keep one.
    pub(super) fn most_cards(&self) -> usize {
        let first = self.hands[0].len();
        match self.mode {
            Mode::Cooperative { skip: false } => (2 * first + self.turn).saturating_sub(1),
            Mode::Cooperative { skip: true } if first > 0 => first + self.hands[1].len().saturating_sub(1),
            _ => first,
        }
    }
}

impl<'a> Steps<'a> {
    pub(super) fn new(game: &'a Uno, recipe: &Recipe) -> Self {
        let horizon = recipe.horizon.unwrap_or(usize::MAX).min(game.most_cards());
        let (features, first_hand) = (Features::new(game), game.hands[0].len());
        let copies = recipe.parameter(ORDERED_COPIES).map(|_| {
            let mut latest = FxHashMap::default();
            let with_copy = |(card, ends)| Some((card, latest.insert((card < first_hand, ends), card)?));
            features.ends.iter().enumerate().filter_map(with_copy).collect()
        });
        Self { game, features, horizon, max_cost: recipe.max_cost, plays: Vec::new(), moves: Vec::new(), copies }
    }

    fn owner(&self, card: usize) -> usize {
        usize::from(card >= self.game.hands[0].len())
    }

    /// Without passes, each step belongs to one player.
    fn may_play(&self, card: usize, time: usize) -> bool {
        match self.game.mode {
            Mode::Cooperative { skip } if !skip || time == 0 => self.owner(card) == (time + self.game.turn) % 2,
            _ => true,
        }
    }
}

impl Encoding<Move> for Steps<'_> {
    fn guarantee(&self) -> Guarantee {
        if self.horizon < self.game.most_cards() { Guarantee::WinsOnly } else { Guarantee::Exact }
    }

    fn note(&self) -> Option<String> {
        let most = self.game.most_cards();
        (self.horizon < most)
            .then(|| format!("it looks {} ahead, and a win may need {most}", count(self.horizon, "card")))
    }

    fn costs(&self) -> Option<Vec<(u64, Lit)>> {
        unit_costs(self.moves.iter().copied())
    }

    /// A pass is forced, so the plays tell the whole game.
    fn projection(&self) -> Option<Vec<Lit>> {
        self.copies.as_ref().map(|_| self.plays.concat())
    }

    fn estimated_clauses(&self) -> u64 {
        let (cards, steps) = (self.features.cards.len() as u64, self.horizon as u64);
        (16 * cards + self.max_cost.map_or(0, |_| 4 * steps) + 4) * steps + cards + 2
    }

    fn build(&mut self, formula: &mut Formula, budget: &Budget) -> Result<(), Stop> {
        let features = &self.features;
        let (cards, first_hand) = (0..features.cards.len(), self.game.hands[0].len());
        let mut used = vec![Lit::FALSE; cards.len()];
        // What the last card shows, and who played it. The first card is free.
        let is_shown = |name| self.game.last.as_ref().is_none_or(|last| vertex_names(last).contains(name));
        let mut shows = features.names.iter().map(|name| Lit::from(is_shown(name))).collect_vec();
        let mut played_last = [Lit::FALSE; 2];
        let mut moves = Vec::new();
        for time in 0..self.horizon {
            budget.check()?;
            let play = |card| {
                formula.implying_fresh([self.may_play(card, time).into(), !used[card]], || {
                    name!("play", features.name(card), time + 1)
                })
            };
            let plays = cards.clone().map(play).collect_vec();
            let is_won = formula.and(used[..first_hand].iter().copied(), || name!("won", time));
            formula.exactly_one(&[&plays[..], &[is_won]].concat());
            for (&plays, &[colour, number]) in plays.iter().zip(&features.ends) {
                formula.add([!plays, shows[colour], shows[number]]);
            }
            self.copies.iter().flatten().for_each(|&(card, copy)| formula.add([!plays[card], used[copy]]));
            moves.push(!is_won);
            if self.game.mode == (Mode::Cooperative { skip: true }) {
                let hands = [&plays[..first_hand], &plays[first_hand..]];
                let plays_now = [0, 1].map(|player| {
                    !formula.and(hands[player].iter().map(|&plays| !plays), || name!("waits", player + 1, time + 1))
                });
                // A player goes twice only if the other holds nothing that matches.
                let passes = [0, 1].map(|player| {
                    formula
                        .and([played_last[1 - player], plays_now[1 - player]], || name!("pass", player + 1, time + 1))
                });
                for (card, end) in cards.clone().cartesian_product(0..2) {
                    formula.add([!passes[self.owner(card)], !shows[features.ends[card][end]], used[card]]);
                }
                moves.extend(passes);
                played_last = plays_now;
            }
            for (vertex, holders) in features.cards_with.iter().enumerate() {
                shows[vertex] = !formula.and(holders.iter().map(|&card| !plays[card]), || {
                    name!("not_shown", features.names[vertex].as_str(), time + 1)
                });
            }
            for card in cards.clone() {
                used[card] = !formula.and([!used[card], !plays[card]], || name!("held", features.name(card), time + 1));
            }
            self.plays.push(plays);
        }
        used[..first_hand].iter().for_each(|&used| formula.add([used]));
        if self.game.mode != Mode::Solo && first_hand > 0 {
            formula.add(used[first_hand..].iter().map(|&used| !used));
        }
        if let Some(most) = self.max_cost {
            formula.at_most(saturated(most), &moves);
        }
        self.moves = moves;
        Ok(())
    }

    fn decode(&mut self, model: &Model, _budget: &Budget) -> Result<Decoded<Move>, Stop> {
        let mut moves = Vec::new();
        for card in self.plays.iter().filter_map(|plays| plays.iter().position(|&plays| model.value(plays))) {
            moves.extend(
                ((moves.len() + self.game.turn) % self.game.hands.len() != self.owner(card)).then_some(Move::Pass),
            );
            moves.push(Move::Play(self.features.cards[card].clone()));
        }
        Ok(Decoded::Moves(moves))
    }
}

//! The rules that exclude each other.

use base::input::InputError;
use engine::cards::Deck;

use super::keys::{Stated, value_text};
use super::values::{Build, CHOSEN, DealTo, DealWhen, Goal, Lift, Refill, Rules, Spaces, UpBy, UpOrder};

/// A key whose value needs something of another key: whether it has that, the other key, and a value that would do.
type Need = (bool, &'static str, &'static str);

impl Rules {
    /// For each key that has a demanding value: that key, why it is demanding, and what it needs.
    fn demands(&self, ranks: u32) -> Vec<(&'static str, &'static str, Vec<Need>)> {
        let by_cards = (self.goal == Goal::Cards, "goal", "cards");
        let stays_up = (!self.worry_back, "worry_back", "no");
        let is_drawn = (self.deal_to == DealTo::Waste, "deal_to", "waste");
        let is_stacked = (self.stacked_reserve, "stacked_reserve", "yes");
        let no_refill = (self.refill == Refill::None, "refill", "none");
        let no_refill_from_reserve = (self.refill != Refill::Reserve, "refill", "none");
        let all = [
            (
                self.worry_back,
                "worry_back",
                "a card comes back only from a foundation that takes single cards",
                vec![by_cards],
            ),
            (
                self.goal == Goal::Suits && ranks > 1,
                "goal",
                "a whole suit goes up at once",
                vec![(self.lift != Lift::One, "lift", "sequence, suit-sequence or any")],
            ),
            (self.refill == Refill::Waste, "refill", "that needs a waste", vec![is_drawn]),
            (self.spaces == Spaces::Waste, "spaces", "that needs a waste", vec![is_drawn]),
            (
                self.deal_when == DealWhen::WasteEmpty,
                "deal_when",
                "the waste then holds one card at most",
                vec![is_drawn, (self.draw == 1, "draw", "1"), (self.redeals == Some(0), "redeals", "0")],
            ),
            (
                self.build == Build::Waste,
                "build",
                "each card that is drawn goes up or on any column, and no other card enters a column",
                vec![
                    (self.deal_when == DealWhen::WasteEmpty, "deal_when", "waste-empty"),
                    (self.spaces == Spaces::Waste, "spaces", "waste"),
                    (self.lift == Lift::One, "lift", "one"),
                    no_refill,
                    by_cards,
                ],
            ),
            (self.up_by != UpBy::Suit, "up_by", "cards go up one by one, and stay", vec![by_cards, stays_up]),
            (
                self.up_order != UpOrder::Ascending,
                "up_order",
                "cards go up one by one, and stay",
                vec![by_cards, stays_up],
            ),
            (
                self.base == CHOSEN,
                "base",
                "no rank plays the king before the first card has gone up for good",
                vec![(self.wrap, "wrap", "yes"), (self.spaces != Spaces::Kings, "spaces", "any"), by_cards, stays_up],
            ),
            (
                self.reserve_piles > 1,
                "reserve_piles",
                "each pile has a top card of its own",
                vec![is_stacked, no_refill_from_reserve],
            ),
            (
                self.deal_to == DealTo::Reserve,
                "deal_to",
                "a deal may come at any time, and covers the reserve's cards",
                vec![
                    is_stacked,
                    no_refill_from_reserve,
                    (self.deal_when == DealWhen::AnyTime, "deal_when", "any-time"),
                ],
            ),
            (
                self.gather > 0,
                "gather",
                "the columns must have room for every card that is not up",
                vec![by_cards, stays_up],
            ),
        ];
        all.into_iter().filter(|(applies, ..)| *applies).map(|(_, key, why, needs)| (key, why, needs)).collect()
    }

    /// The first two keys that contradict each other in a deck of so many ranks, and what to say of them.
    pub(super) fn clash(&self, ranks: u32) -> Option<([&'static str; 2], String)> {
        if self.base > ranks {
            return Some((
                ["base", "ranks"],
                format!("`base` is {}, but the deck's ranks are 1 to {ranks}", self.base),
            ));
        }
        let stated = |key: &str| {
            let value =
                self.entries().into_iter().find(|(known, _)| *known == key).map(|(_, value)| value_text(&value));
            format!("`{key}: {}`", value.unwrap_or_default())
        };
        self.demands(ranks).into_iter().find_map(|(key, why, needs)| {
            let (_, other, fitting) = needs.into_iter().find(|(is_met, ..)| !is_met)?;
            let advice = format!("set `{other}` to {fitting}, or give `{key}` another value");
            Some(([key, other], format!("{} cannot go with {}, since {why}; {advice}", stated(key), stated(other))))
        })
    }
}

impl Stated<'_> {
    /// Fails if `rules` contradict each other, or the ranks of `deck`.
    pub(super) fn check(&self, rules: &Rules, deck: &Deck) -> Result<(), InputError> {
        if deck.after_ace().is_some_and(|lowest| ![1, lowest].contains(&rules.base)) {
            return Err(self
                .error(&["base"], "the foundations of a short deck start with its ace, or with the rank after that"));
        }
        let by_number = Rules { base: deck.number_of(rules.base), ..*rules };
        by_number.clash(deck.ranks()).map_or(Ok(()), |(keys, message)| Err(self.error(&keys, message)))
    }
}

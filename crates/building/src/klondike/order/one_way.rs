//! `order` without worry-back. Each card has two events: it leaves where it was dealt, and it
//! reaches its foundation.

use base::{Budget, Stop};
use engine::{Decoded, Encoding, Guarantee, unit_costs};
use sat::{Dag, EventOrder, Formula, Lit, Model, Name, name};

use super::{Moment, counting_rule, event_name};
use crate::klondike::counts::{Action, Status};
use crate::klondike::layout::{Layout, Origin};
use crate::klondike::rules::{Klondike, Move};
use crate::klondike::spell::{spell, spell_as_given};

fn leaves(card: usize) -> usize {
    2 * card
}

fn rises(card: usize) -> usize {
    2 * card + 1
}

pub(crate) struct OneWay {
    game: Klondike,
    layout: Layout,
    /// Missing if the fixed precedences have a cycle, which loses the game.
    order: Option<EventOrder<'static>>,
    /// For the best line, the event at which play ends. The rules hold only before it.
    end: Option<usize>,
    /// For each card, whether it goes up before then.
    is_up: Vec<Lit>,
    /// Whether each card is ever placed, or goes straight up.
    is_placed: Vec<Lit>,
}

impl OneWay {
    pub(crate) fn new(game: &Klondike) -> Self {
        Self::ending_at(game, None)
    }

    pub(crate) fn for_the_best(game: &Klondike) -> Self {
        Self::ending_at(game, Some(2 * game.deck.len()))
    }

    fn ending_at(game: &Klondike, end: Option<usize>) -> Self {
        let layout = Layout::new(game);
        let mut edges = Vec::new();
        for card in layout.cards() {
            edges.extend(
                layout
                    .lower(card)
                    .filter(|&lower| layout.origins[lower] != Origin::Up)
                    .map(|lower| (rises(lower), rises(card))),
            );
            edges.extend(
                layout
                    .cover(card)
                    .into_iter()
                    .flat_map(|cover| [(leaves(cover), leaves(card)), (leaves(cover), rises(card))]),
            );
            edges.extend((layout.origins[card] == Origin::Talon).then_some((leaves(card), rises(card))));
        }
        let deck = game.deck.clone();
        let name = move |event: usize| match end == Some(event) {
            true => "end".into(),
            false => event_name(["L", "F"][event % 2], deck.card(event / 2)),
        };
        let events = 2 * layout.origins.len() + usize::from(end.is_some());
        let order = Dag::new(events, edges).ok().map(|fixed| EventOrder::new(fixed, name));
        Self { game: game.clone(), layout, order, end, is_up: Vec::new(), is_placed: Vec::new() }
    }

    fn restriction(&self) -> Option<&'static str> {
        match (self.game.out_of_sequence(), self.game.rules.worry_back) {
            (Some(_), _) if self.end.is_some() => Some("it moves no card that has others out of sequence on it"),
            (None, true) if self.end.is_some() => Some("it never takes a card back from a foundation"),
            (Some(_), _) => Some("it moves no card that has others out of sequence on it; --encoding steps does"),
            (None, true) => {
                Some("it never takes a card back from a foundation; --encoding order-worry-back can prove a loss")
            }
            (None, false) => None,
        }
    }
}

/// The position just after `event`, but before any card that it uncovers turns up.
struct At<'a, 'o> {
    game: &'a Klondike,
    layout: &'a Layout,
    order: &'a mut EventOrder<'o>,
    is_placed: &'a [Lit],
    event: usize,
}

impl At<'_, '_> {
    fn is_down(&mut self, formula: &mut Formula, card: usize) -> Lit {
        if self.layout.origins[card] == Origin::Up {
            Lit::FALSE
        } else {
            self.order.before(formula, self.event, rises(card))
        }
    }
}

impl Moment for At<'_, '_> {
    fn placed(&mut self, formula: &mut Formula, card: usize) -> [Lit; 2] {
        if self.event == leaves(card) {
            return [Lit::TRUE; 2];
        }
        let (has_left, is_down) = (self.has_left(formula, card), self.is_down(formula, card));
        // A talon card that went straight up is not placed, though its second event may lag.
        let is_placed = if self.layout.origins[card] == Origin::Talon { self.is_placed[card] } else { Lit::TRUE };
        [formula.and([has_left, is_placed], || name!("came_down", self.name(card))), is_down]
    }

    fn showing(&mut self, formula: &mut Formula, card: usize) -> [Lit; 3] {
        let is_revealed = self.layout.revealer(card).map_or(Lit::TRUE, |revealer| self.has_left(formula, revealer));
        let is_placed = if self.layout.origins[card] == Origin::Talon { self.is_placed[card] } else { Lit::TRUE };
        [is_revealed, is_placed, self.is_down(formula, card)]
    }

    fn has_left(&mut self, formula: &mut Formula, card: usize) -> Lit {
        if self.layout.is_waiting(card) { self.order.before(formula, leaves(card), self.event) } else { Lit::TRUE }
    }

    fn name(&self, card: usize) -> Name {
        let event = event_name(["L", "F"][self.event % 2], self.game.deck.card(self.event / 2));
        Name::joined(",", [self.game.deck.card(card).into(), event])
    }
}

impl Encoding<Move> for OneWay {
    fn guarantee(&self) -> Guarantee {
        if self.restriction().is_some() { Guarantee::WinsOnly } else { Guarantee::Exact }
    }

    fn note(&self) -> Option<String> {
        self.restriction().map(String::from)
    }

    fn costs(&self) -> Option<Vec<(u64, Lit)>> {
        self.end.and_then(|_| unit_costs(self.is_up.iter().map(|&is_up| !is_up)))
    }

    fn estimated_clauses(&self) -> u64 {
        // Elimination ends in a clique, which holds the talon and about half of the other events.
        let (cards, talon) = (self.layout.origins.len() as u64, self.layout.talon.len() as u64);
        let (clique, rivals) = (cards + talon / 8, (self.layout.suits() + self.layout.bottoms.len().min(64)) as u64);
        (clique.pow(3) / 3)
            .saturating_add(self.layout.talon_rules().estimated_clauses())
            .saturating_add(cards * rivals * rivals)
    }

    fn build(&mut self, formula: &mut Formula, budget: &Budget) -> Result<(), Stop> {
        let (game, layout) = (&self.game, &self.layout);
        let Some(order) = &mut self.order else {
            formula.contradict();
            return Ok(());
        };
        for card in layout.cards() {
            self.is_placed.push(match layout.origins[card] {
                // A dealt card goes straight up if it rises "before" it leaves.
                Origin::Dealt { .. } => order.before(formula, leaves(card), rises(card)),
                Origin::Talon => {
                    let is_placed = formula.variable(|| name!("placed", game.deck.card(card)));
                    if let Some(lower) = layout.lower(card).filter(|&lower| layout.origins[lower] != Origin::Up) {
                        let is_next = order.before(formula, rises(lower), leaves(card));
                        formula.add([is_placed, is_next]);
                    }
                    is_placed
                }
                Origin::Placed | Origin::Up => Lit::FALSE,
            });
        }
        for card in layout.cards().filter(|&card| layout.origins[card] != Origin::Up) {
            budget.check()?;
            let [has_left, is_up] = [leaves(card), rises(card)]
                .map(|event| self.end.map_or(Lit::TRUE, |end| order.before(formula, event, end)));
            self.is_up.push(is_up);
            let mut at = At { game, layout, order, is_placed: &self.is_placed, event: leaves(card) };
            if layout.is_waiting(card) {
                let comes_down =
                    formula.and([self.is_placed[card], has_left], || name!("came_down", game.deck.card(card), "end"));
                counting_rule(layout, layout.class(card), comes_down, &mut at, formula);
            }
            if let Some(guests) = layout.guests(card) {
                counting_rule(layout, guests, is_up, &mut At { event: rises(card), ..at }, formula);
            }
        }
        let before = |formula: &mut Formula, a: usize, b: usize| {
            order.before(formula, leaves(layout.talon[a]), leaves(layout.talon[b]))
        };
        layout.talon_rules().constrain(formula, before, |place| game.deck.card(layout.talon[place]).into(), budget)?;
        order.forbid_all_cycles(formula, budget)
    }

    fn decode(&mut self, model: &Model, _budget: &Budget) -> Result<Decoded<Move>, Stop> {
        let action = |event: usize| {
            let (card, is_placed) = (event / 2, model.value(self.is_placed[event / 2]));
            let to = match (self.layout.origins[card], event == leaves(card)) {
                (_, true) if is_placed => Status::Placed,
                (Origin::Talon, true) | (Origin::Dealt { .. } | Origin::Placed, false) => Status::Up,
                (Origin::Talon, false) if is_placed => Status::Up,
                _ => return None,
            };
            Some(Action { card, to })
        };
        let events = self.order.as_ref().expect("otherwise the formula has no model").sequence(model);
        let actions = events.into_iter().take_while(|&event| Some(event) != self.end).filter_map(action);
        Ok(Decoded::Moves(match self.end {
            Some(_) => spell_as_given(&self.game, actions),
            None => spell(&self.game, &self.layout, actions.collect()),
        }))
    }
}

//! All that a page needs to draw a game: the table, the rules, and either a result or the moves that can come next.

use base::input::{Error, InputError};
use engine::cards::Exposure;
use engine::{Flag, Position, ReplayError, Report, Table};
use itertools::Itertools;
use serde::Serialize;
use serde_json::{Map, Value};

use crate::{Instance, View, games};

/// The data that the replay page and the site draw. Its JSON is for their scripts, and may change in any release.
#[derive(Debug, Serialize)]
pub struct Scene {
    /// The keys of the instance that are rules.
    rules: Map<String, Value>,
    summary: String,
    table: Table,
    #[serde(skip_serializing_if = "Option::is_none")]
    result: Option<Value>,
    #[serde(skip_serializing_if = "Option::is_none")]
    play: Option<Play>,
}

/// A game under way. Pieces are given by their numbers on the table.
#[derive(Debug, Serialize)]
struct Play {
    won: bool,
    /// The pieces that only stand in for unseen cards, each with its place in the board.
    unseen: Vec<(usize, String)>,
    /// The cards that those could be.
    candidates: Vec<String>,
    /// The unseen pieces that the game cannot go on without.
    wanted: Vec<usize>,
    /// The pieces that are face down although their pile does not say so, as in TriPeaks.
    covered: Vec<usize>,
}

fn no_picture() -> Error {
    Error::Usage("there is no picture of this game and these moves".into())
}

impl Scene {
    fn new(instance: &Instance, table: Table) -> Self {
        let flags = games::named(instance.game()).map_or(&[][..], |game| game.rule_flags);
        let is_rule = |key: &str| {
            ["game", "preset", Flag::MAX_COST.key].contains(&key) || flags.iter().any(|flag| flag.key == key)
        };
        let Value::Object(mut rules) = instance.to_json() else { unreachable!("a game with a picture is built in") };
        rules.retain(|key, _| is_rule(key));
        Self { rules, summary: instance.summary(), table, result: None, play: None }
    }

    fn with_result(instance: &Instance, table: Option<Table>, mut result: Value) -> Result<Self, Error> {
        let keys = result.as_object_mut().ok_or_else(|| Error::Usage("a result must be an object".into()))?;
        // The table has the first three, and the time would make each run's page differ.
        keys.retain(|key, _| !["moves", "best_line", "evidence", "stats"].contains(&key.as_str()));
        Ok(Self { result: Some(result), ..Self::new(instance, table.ok_or_else(no_picture)?) })
    }

    /// The win of `report`, or the reason for its loss. The report must be this instance's.
    ///
    /// # Errors
    /// If the game is not one of solsat's own.
    pub fn of_report(instance: &Instance, report: &Report) -> Result<Self, Error> {
        Self::with_result(instance, instance.table(report), report.to_json())
    }

    /// Like [`Scene::of_report`], for a `result` that was stored as [JSON](Report::to_json). A loss is then explained
    /// only in words.
    ///
    /// # Errors
    /// Also if the result's moves are not legal in this instance.
    pub(super) fn of_stored(instance: &Instance, result: &Value) -> Result<Self, Error> {
        let moves = result.get("moves").map(Value::to_string).unwrap_or_default();
        Self::with_result(instance, instance.table_after(&moves).ok().and_then(Result::ok).flatten(), result.clone())
    }

    /// The game after the moves that have been `played`, with the moves that its player can make next.
    ///
    /// # Errors
    /// The outer error is for a list that cannot be read, the inner for an illegal move.
    pub fn of_view(view: &View, played: &str) -> Result<Result<Self, ReplayError>, Error> {
        let sample = view.sample();
        let positions = match positions_after(view, played)? {
            Ok(positions) => positions,
            Err(why) => return Ok(Err(why)),
        };
        let is_legal_in_all = |chosen: &str| positions[1..].iter().all(|position| position.play(chosen).is_ok());
        let table =
            sample.problem.table_with_choices(played, is_legal_in_all)?.ok().flatten().ok_or_else(no_picture)?;
        let pieces = view.locate(|deal| {
            let table = deal.table_after("").ok().and_then(Result::ok).flatten();
            table.iter().flat_map(Table::names).map(String::from).collect()
        })?;
        let mut play = Play {
            won: positions.iter().all(Position::is_won),
            unseen: pieces.iter().copied().zip(view.unseen_places()?.iter().cloned()).collect(),
            candidates: view.unseen_cards().to_vec(),
            wanted: Vec::new(),
            covered: Vec::new(),
        };
        let exposures = sample.problem.cards_at(&positions[0]).into_iter();
        let exposures = exposures.map(|(card, exposure)| (card.to_string(), exposure)).into_group_map();
        for (number, pile) in table.piles().iter().enumerate() {
            let held = table.numbers_held(number).iter().zip(table.held(number)).enumerate();
            for (place, (&piece, (name, _))) in held.skip(table.face_down(number)) {
                let lies = |exposure| exposures.get(name).is_some_and(|all| all.contains(&exposure));
                // Copies of a card share its name, and one that is buried in a waste is not the one in play.
                let is_buried = pile.fan[1] == 0.0 && place + 1 < table.height(number);
                play.wanted.extend((pieces.contains(&piece) && lies(Exposure::InPlay) && !is_buried).then_some(piece));
                play.covered.extend((pile.is_bare && lies(Exposure::FaceDown)).then_some(piece));
            }
        }
        Ok(Ok(Self { play: Some(play), ..Self::new(sample, table.labelled(sample.labels())) }))
    }
}

/// The position in each of the view's deals. A fault could name a stand-in, so it is given only if all have it.
fn positions_after(view: &View, played: &str) -> Result<Result<Vec<Position>, ReplayError>, InputError> {
    let ends: Vec<_> = view.deals()?.iter().map(|deal| deal.play(played)).try_collect()?;
    let is_agreed = ends.iter().map(|end| end.as_ref().err()).all_equal();
    Ok(ends.into_iter().try_collect().map_err(|mut fault| {
        if let (ReplayError::Illegal { why, .. }, false) = (&mut fault, is_agreed) {
            *why = "the cards in sight do not allow it".into();
        }
        fault
    }))
}

#[cfg(test)]
mod tests {
    use base::Random;
    use serde_json::json;

    use super::*;
    use crate::{Dealer, Flags, Reader, Shuffle};

    /// The deal's JSON, with its stock and its face-down cards unseen.
    fn as_seen(deal: &Instance) -> Value {
        let mut board = deal.to_json();
        let stock = board["stock"].as_array_mut().unwrap();
        stock.fill("??".into());
        let columns =
            board["columns"].as_array_mut().unwrap().iter_mut().flat_map(|cards| cards.as_array_mut().unwrap());
        columns.filter(|card| card.as_str().unwrap().starts_with('<')).for_each(|card| *card = "<??>".into());
        board
    }

    fn scene(view: &View, played: &[String]) -> Value {
        json!(Scene::of_view(view, &json!(played).to_string()).unwrap().unwrap())
    }

    /// A player who names each card as it is wanted has the moves of one who knows the deal, and ends with that deal.
    #[test]
    fn naming_the_cards_that_turn_up_plays_the_true_game() {
        let mut named = 0;
        for (game, seed) in
            ["klondike", "scorpion", "gargantua", "spiderette", "golf"].into_iter().cartesian_product(0..3)
        {
            let deal = Dealer::new(game, Flags::new()).unwrap().deal(Shuffle::Seed(seed)).unwrap();
            let (board, truth) = (as_seen(&deal), deal.to_json());
            let card_at = |place: &str| truth.pointer(place).unwrap().as_str().unwrap().trim_matches(['<', '>']);
            let mut view = Reader::default().read_view(&board.to_string()).unwrap();
            assert_eq!(view.to_json().unwrap(), board);
            let (mut random, mut played) = (Random::new(seed), Vec::new());
            while played.len() < 12 {
                let shown = scene(&view, &played);
                let mut unseen = shown["play"]["unseen"].as_array().unwrap().iter();
                if let Some(wanted) = unseen.find(|entry| entry[0] == shown["play"]["wanted"][0]) {
                    let place = wanted[1].as_str().unwrap();
                    (view, named) = (view.with_card(place, card_at(place)).unwrap(), named + 1);
                    continue;
                }
                let choices = &shown["table"]["choices"];
                assert_eq!(
                    *choices,
                    scene(&deal.clone().into(), &played)["table"]["choices"],
                    "{game} {seed} {played:?}"
                );
                let Some(choices) = choices.as_array() else { break };
                played.push(choices[random.below(choices.len())]["text"].as_str().unwrap().into());
            }
            while let Some(place) = view.unseen_places().unwrap().last().cloned() {
                assert!(view.with_card(&place, "no card").is_err());
                view = view.with_card(&place, card_at(&place)).unwrap();
            }
            assert!(!view.has_unseen_cards() && *view.sample() == deal, "{game} {seed}");
        }
        assert!(named > 50);
    }
}

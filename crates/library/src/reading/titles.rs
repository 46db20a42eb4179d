//! When a line of an instance may be passed over as a title: only if it names no other game and
//! could not be a rule. Each game's reader has already kept whatever could be a row.

use std::cmp::Reverse;

use base::input::{Document, InputError, MAX_TITLES, Note, Prose, doubtful_title, has_word, pass_over, split_words};
use base::quoted;
use engine::{Mention, Named, Registration, Settings, foreign, other_names};
use itertools::Itertools;
use serde_json::Value;

/// Words of a title that are no part of a game's name.
const FILLERS: &str = "a, board, card, cards, classic, daily, deal, easy, example, export, exported, file, for, from, \
    game, good, hard, homework, input, instance, layout, level, lost, my, new, no, number, of, on, patience, position, \
    problem, puzzle, PySol, PySolFC, s, sample, saved, seed, solitaire, Solvitaire, solver, standard, test, the, this, \
    today, unwinnable, winnable";
/// A title with more words than this, fillers apart, is not a name. With capitals it may have one more.
const MOST_WORDS_IN_NAME: usize = 2;

/// Games and presets whose names are also words or people's names. A title names one only by being nothing else.
const EVERYDAY: &str = "alina, bristol, calculation, chameleon, congress, default, diplomat, duchess, fan, fortress, \
    gaps, indian, josephine, limited, lucas, maria, one-cell, rainbow, raglan, russian, somerset, streets, stronghold, \
    thirty, thirtysix, two-cell, vegas";

/// Those of `games` that `line` names. An umbrella is named by one of its presets.
pub(super) fn games_in(games: &'static [Registration], line: &str, with_everyday: bool) -> impl Iterator<Item = Named> {
    let prose = Prose::of(line);
    let named = games
        .iter()
        .filter(move |game| !game.is_umbrella() && prose.has_any(&[game.name]))
        .map(|game| Named { game, preset: None });
    named.filter(move |&named| is_a_name(line, named, with_everyday))
}

fn is_a_name(line: &str, named: Named, with_everyday: bool) -> bool {
    !EVERYDAY.split(", ").contains(named.name()) || with_everyday && other_words(line, named) == 0
}

/// The presets that `line` names, but not one whose name is part of another's there.
pub(super) fn presets_in(games: &'static [Registration], line: &str, with_everyday: bool) -> Vec<Named> {
    // A preset's other name counts only where it is the whole title.
    if let Some(named) = Registration::find(games, line).ok().filter(|named| with_everyday && named.preset.is_some()) {
        return vec![named];
    }
    let mut prose = Prose::of(line).without(foreign::PROGRAMS);
    let all = games.iter().flat_map(|game| game.presets.iter().map(move |preset| Named { game, preset: Some(preset) }));
    let found = all.filter(|named| prose.has_any(&[named.name()])).sorted_by_key(|named| Reverse(named.name().len()));
    let is_meant = |named: &Named| {
        let is_there = prose.has_any(&[named.name()]);
        prose = Prose(std::mem::take(&mut prose.0)).without([named.name()]);
        is_there && is_a_name(line, *named, with_everyday)
    };
    found.filter(is_meant).collect()
}

/// How many words of a title are neither fillers, numbers nor the name.
fn other_words(title: &str, named: Named) -> usize {
    let names = other_names(named.name()).iter().copied().chain([named.name(), named.game.name]);
    let rest = Prose::of(title).without(foreign::PROGRAMS.into_iter().chain(names).chain(FILLERS.split(", ")));
    rest.0.iter().filter(|word| !word.contains(char::is_numeric)).count()
}

/// Takes the draw from a title that is the game's name and no more than that rule, as `Klondike, draw 1` is.
/// Whoever names the game by a key is asked for a key for the rule too.
pub(super) fn take_draw(document: &mut Document, named: Named) {
    let draw = |title: &str| {
        let prose = Some(Prose::of(title)).filter(|prose| prose.has_any(&[named.name()]))?.without([named.name()]);
        match prose.0.iter().map(String::as_str).collect_vec()[..] {
            ["draw" | "turn", "1" | "one"] => Some("1"),
            ["draw" | "turn", "3" | "three"] => Some("3"),
            _ => None,
        }
    };
    let has_the_rule = named.game.clues.rules.iter().any(|rule| rule.key == "draw") && !document.states("game");
    let stated = document.heading().find_map(draw);
    if let Some(cards) = stated.filter(|_| has_the_rule && !document.has("draw")) {
        document.set("draw", cards);
    }
}

/// Fails if `line` names a card game that solsat lacks.
pub(super) fn check_not_foreign(games: &[Registration], line: &str) -> Result<(), InputError> {
    foreign::named_in(line).map_or(Ok(()), |name| {
        let ours = Registration::names(games);
        let unknown = || format!("{} names {name}, which solsat does not play; it knows {ours}", quoted(line));
        Err(InputError::at(line, foreign::without_a_verdict(name).unwrap_or_else(unknown)))
    })
}

/// Fails if a title names another game than `game`, or might if the game `is_by_title`.
pub(super) fn check_names(
    games: &'static [Registration],
    document: &Document,
    ours: Named,
    is_by_title: bool,
) -> Result<(), InputError> {
    let game = ours.game;
    for &title in document.titles().iter().take(MAX_TITLES) {
        if game.clues.has_cards {
            check_not_foreign(games, title)?;
        }
        let is_ours = Prose::of(title).has_any(&[ours.name()]);
        // The names of some presets start with that of a game, and the game's own name goes first.
        let mut named = games_in(games, title, false)
            .filter(|named| !(is_ours && ours.name().contains(named.name())))
            .collect_vec();
        named.retain(|named| named.game.name != game.name && (game.clues.has_cards || named.game.rule_files.is_none()));
        if game.clues.has_cards {
            let is_variant = |named: &Named| game.presets.is_empty() && named.name().starts_with(game.name);
            named.extend(presets_in(games, title, false).into_iter().filter(|named| !is_variant(named)));
        }
        let excuses = |other: &Named| is_ours && other.preset.is_none() && document.states("game");
        if let Some(other) = named.iter().find(|other| other.name() != ours.name() && !excuses(other))
            && !(game.is_umbrella() && ours.name() == other.game.name)
        {
            return Err(doubtful_title(title, &format!("names {}, but the game is {}", other.name(), ours.name())));
        }
        if is_by_title && could_be_name(title, ours) {
            return Err(doubtful_title(title, "could be the name of a game that solsat does not play"));
        }
    }
    Ok(())
}

fn could_be_name(title: &str, named: Named) -> bool {
    let prose = Prose::of(title).without(named.preset.map(|preset| preset.name));
    let is_rule = named.game.clues.rules.iter().any(|rule| rule.mention(&prose, &Value::Null).is_some());
    let words = other_words(title, named);
    let has_capitals = !title.split_whitespace().any(|word| word.starts_with(char::is_lowercase));
    !is_rule && (1..=MOST_WORDS_IN_NAME + usize::from(has_capitals)).contains(&words)
}

/// Passes over the titles, unless one could be a rule that is not in force. `flags` override any rule.
pub(super) fn check_rules(
    document: &Document,
    Named { game, preset }: Named,
    flags: &Settings,
    instance: &Value,
    notes: &mut Vec<Note>,
) -> Result<(), InputError> {
    pass_over(document.titles().iter().copied(), notes, |title| {
        let prose = Prose::of(title).without(preset.map(|preset| preset.name));
        let mentions = game.clues.rules.iter().filter_map(|rule| Some((rule, rule.mention(&prose, instance)?)));
        let mut is_understood = prose.has_any(&[game.name]);
        for (rule, mention) in mentions {
            match (mention, document.states(rule.key)) {
                _ if flags.text(rule.key).is_some() => {}
                (Mention::Agrees, _) | (Mention::Vague, true) => {}
                (Mention::Contradicts, true) => return Err(format!("disagrees with the key `{}`", rule.key)),
                (_, false) if document.is_json() => {
                    return Err(format!("could be a rule; give it as `{}` in the JSON", rule.key));
                }
                (_, false) => return Err(format!("could be a rule; write that as {}", rule.spelling)),
            }
            is_understood = true;
        }
        if split_words(title).all(|word| word.parse::<f64>().is_ok() && word.contains(char::is_numeric)) {
            return Err("is a bare number, which could be a rule or a size; write a rule after its key".into());
        }
        match title.trim_matches(|c: char| !c.is_alphanumeric()) {
            inner if inner.contains('=') && !is_understood => {
                Err("could be a rule, but none that this game has".into())
            }
            inner if document.is_json() && inner.contains(char::is_alphabetic) && !has_word(inner) => {
                Err("could be a row, but stands outside the JSON".into())
            }
            _ => Ok(()),
        }
    })
}

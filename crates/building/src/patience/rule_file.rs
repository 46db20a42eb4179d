//! Reads a rule file: solsat's own, as text or JSON, or Solvitaire's JSON.

use base::input::{Document, Field, InputError};

use super::keys::choose;
use super::setup::RuleSet;

/// Solvitaire's groups of keys. Some are keys of solsat's too, but never with an object as their value.
const GROUPS: [&str; 8] =
    ["tableau_piles", "foundations", "cells", "stock", "reserve", "hole", "accordion", "sequences"];

/// The same rules as a file that states every key.
pub(super) fn in_full(document: Document) -> Result<String, InputError> {
    Ok(read(document)?.to_text())
}

fn read(mut document: Document) -> Result<RuleSet, InputError> {
    let is_group = |key: &&'static str| document.peek(key).is_some_and(|field| field.pairs().is_some());
    if GROUPS.iter().any(is_group) || document.has("max_rank") || document.has("two_decks") {
        return read_solvitaire(document);
    }
    let setup =
        document.take_unlisted("preset").map_or(Ok(RuleSet::default()), |field| field.word()?.parse(RuleSet::named))?;
    setup.changed(&mut document)
}

/// Solvitaire's rules are put into solsat's keys, which keep their places in the file.
fn read_solvitaire(mut file: Document) -> Result<RuleSet, InputError> {
    let mut keys = Document::default();
    keys.set("build", "any");
    let mut group = |name| file.take(name).map_or(Ok(Document::default()), |field| Document::from_json(field.source()));
    let [piles, foundations, cells, stock, reserve, hole, accordion, sequences] = GROUPS.map(&mut group);
    read_piles(piles?, &mut keys)?;
    read_foundations(foundations?, &mut keys)?;
    copy(cells?, &[("count", "cells"), ("pre_filled", "in_cells")], &mut keys)?;
    copy(reserve?, &[("size", "reserve"), ("stacked", "stacked_reserve")], &mut keys)?;
    let mut stock = stock?;
    set_choice(stock.take("deal_type"), "deal_to", &[("waste", "waste"), ("tableau piles", "columns")], &mut keys)?;
    set_flag(stock.take("redeal"), "redeals", "unlimited", &mut keys)?;
    copy(stock, &[("size", "stock"), ("deal_count", "draw")], &mut keys)?;
    for (mut group, key) in [(hole?, "present"), (accordion?, "size"), (sequences?, "count")] {
        if let Some(field) = group.take(key).filter(|field| !field.is_one_of(&["false", "0"])) {
            return Err(field.error("this is not a building game, so solsat's rules cannot express it"));
        }
    }
    set_flag(file.take("two_decks"), "decks", "2", &mut keys)?;
    copy(file, &[("max_rank", "ranks")], &mut keys)?;
    RuleSet::default().changed(&mut keys)
}

fn read_piles<'a>(mut piles: Document<'a>, keys: &mut Document<'a>) -> Result<(), InputError> {
    const BUILDS: [(&str, &str); 4] =
        [("any-suit", "any"), ("red-black", "alternate"), ("same-suit", "suit"), ("no-build", "none")];
    const LIFTS: [(&str, &str); 5] = [
        ("no", "one"),
        ("yes", "sequence"),
        ("whole-pile", "whole-column"),
        ("maximal-group", "whole-sequence"),
        ("partial-if-card-above-buildable", "restricted-sequence"),
    ];
    const SPACES: [(&str, [&str; 2]); 6] = [
        ("any", ["any", "none"]),
        ("no-build", ["none", "none"]),
        ("kings", ["kings", "none"]),
        ("auto-reserve-then-any", ["any", "reserve"]),
        ("auto-reserve-then-waste", ["waste", "reserve"]),
        ("auto-waste-then-stock", ["none", "waste"]),
    ];
    let build = set_choice(piles.take("build_policy"), "build", &BUILDS, keys)?.unwrap_or("any");
    let lift = set_choice(piles.take("move_built_group"), "lift", &LIFTS, keys)?.unwrap_or("one");
    if let Some(field) = piles.take("move_built_group_policy") {
        match (choose(&field, &[&[("same-as-build", build)], &BUILDS[..]].concat())?, lift) {
            (_, "one") => {}
            (lifted_as, _) if lifted_as == build => {}
            ("suit", "sequence") => keys.set_from("lift", "suit-sequence", &field),
            _ => return Err(field.expected("same-as-build, or same-suit where `move built group` is yes")),
        }
    }
    if let Some(field) = piles.take("spaces_policy") {
        let [spaces, refill] = choose(&field, &SPACES)?;
        keys.set_from("spaces", spaces, &field);
        keys.set_from("refill", refill, &field);
    }
    // Where Solvitaire builds nothing, it moves nothing to an empty column either.
    if build == "none" {
        keys.set("spaces", "none");
    }
    set_flag(piles.take("diagonal_deal"), "heights", "rising", keys)?;
    set_choice(piles.take("face_up_cards"), "face_down", &[("all", "none"), ("top", "under-top")], keys)?;
    copy(piles, &[("count", "columns")], keys)
}

fn read_foundations<'a>(mut foundations: Document<'a>, keys: &mut Document<'a>) -> Result<(), InputError> {
    if let Some(field) = foundations.take("present")
        && !field.flag()?
    {
        return Err(field.error("this is not a building game, so solsat's rules cannot express it"));
    }
    set_flag(foundations.take_either("only_complete_pile_moves", "complete_piles")?, "goal", "suits", keys)?;
    copy(foundations, &[("initial_cards", "foundations"), ("base_card", "base"), ("removable", "worry_back")], keys)
}

/// Gives the last keys of `group` solsat's names.
fn copy<'a>(
    mut group: Document<'a>,
    names: &[(&'static str, &'static str)],
    keys: &mut Document<'a>,
) -> Result<(), InputError> {
    for &(theirs, ours) in names {
        group.take(theirs).into_iter().for_each(|field| keys.put(ours, &field));
    }
    group.finish()
}

fn set_choice<'a>(
    field: Option<Field<'a>>,
    key: &'static str,
    values: &[(&str, &'static str)],
    keys: &mut Document<'a>,
) -> Result<Option<&'static str>, InputError> {
    let Some(field) = field else { return Ok(None) };
    let value = choose(&field, values)?;
    keys.set_from(key, value, &field);
    Ok(Some(value))
}

fn set_flag<'a>(
    field: Option<Field<'a>>,
    key: &'static str,
    if_true: &'static str,
    keys: &mut Document<'a>,
) -> Result<(), InputError> {
    if let Some(field) = field
        && field.flag()?
    {
        keys.set_from(key, if_true, &field);
    }
    Ok(())
}

//! Reads a rule file: solsat's own, as text or JSON, or Solvitaire's JSON.

use base::input::{Document, InputError};
use engine::{Translation, Use};

use super::keys::choose;
use super::setup::RuleSet;

const BUILDS: &[(&str, &str)] =
    &[("any-suit", "any"), ("red-black", "alternate"), ("same-suit", "suit"), ("no-build", "none")];
const LIFTS: &[(&str, &str)] = &[
    ("no", "one"),
    ("yes", "sequence"),
    ("whole-pile", "whole-column"),
    ("maximal-group", "whole-sequence"),
    ("partial-if-card-above-buildable", "restricted-sequence"),
];
const SPACES: &[(&str, &str)] = &[
    ("any", "any"),
    ("no-build", "none"),
    ("kings", "kings"),
    ("auto-reserve-then-any", "any"),
    ("auto-reserve-then-waste", "waste"),
    ("auto-waste-then-stock", "none"),
];
const REFILLS: &[(&str, &str)] = &[
    ("any", "none"),
    ("no-build", "none"),
    ("kings", "none"),
    ("auto-reserve-then-any", "reserve"),
    ("auto-reserve-then-waste", "reserve"),
    ("auto-waste-then-stock", "waste"),
];

/// Some of its groups are keys of solsat's too, but never with an object as their value.
const SOLVITAIRE: Translation = Translation {
    sign: ("foundations", "present"),
    defaults: &[("build", "any")],
    groups: &[
        (
            "tableau_piles",
            &[
                ("build_policy", Use::Choice("build", BUILDS)),
                ("move_built_group", Use::Choice("lift", LIFTS)),
                ("move_built_group_policy", Use::As("lifted_as")),
                ("spaces_policy", Use::Choice("spaces", SPACES)),
                ("spaces_policy", Use::Choice("refill", REFILLS)),
                ("diagonal_deal", Use::Flag("heights", "rising")),
                ("face_up_cards", Use::Choice("face_down", &[("all", "none"), ("top", "under-top")])),
                ("count", Use::As("columns")),
            ],
        ),
        (
            "foundations",
            &[
                ("present", Use::Kind(&["true"])),
                ("only_complete_pile_moves", Use::Flag("goal", "suits")),
                ("complete_piles", Use::Flag("goal", "suits")),
                ("initial_cards", Use::As("foundations")),
                ("base_card", Use::As("base")),
                ("removable", Use::As("worry_back")),
            ],
        ),
        ("cells", &[("count", Use::As("cells")), ("pre_filled", Use::As("in_cells"))]),
        ("reserve", &[("size", Use::As("reserve")), ("stacked", Use::As("stacked_reserve"))]),
        (
            "stock",
            &[
                ("deal_type", Use::Choice("deal_to", &[("waste", "waste"), ("tableau piles", "columns")])),
                ("redeal", Use::Flag("redeals", "unlimited")),
                ("size", Use::As("stock")),
                ("deal_count", Use::As("draw")),
            ],
        ),
        ("hole", &[("present", Use::Kind(&["false"])), ("base_card", Use::Ignored), ("base_loops", Use::Ignored)]),
        ("accordion", &[("size", Use::Kind(&["0"])), ("moves", Use::Ignored), ("build_policies", Use::Ignored)]),
        (
            "sequences",
            &[
                ("count", Use::Kind(&["0"])),
                ("direction", Use::Ignored),
                ("build_policy", Use::Ignored),
                ("fixed_suit", Use::Ignored),
            ],
        ),
    ],
};

/// The same rules as a file that states every key.
pub(super) fn in_full(document: Document) -> Result<String, InputError> {
    Ok(read(document)?.to_text())
}

fn read(mut document: Document) -> Result<RuleSet, InputError> {
    let is_group = |(key, _): &(&'static str, _)| document.peek(key).is_some_and(|field| field.pairs().is_some());
    if SOLVITAIRE.groups.iter().any(is_group) || document.has("max_rank") || document.has("two_decks") {
        return read_solvitaire(document);
    }
    let mut bare = RuleSet::default();
    bare.layout.has_any_width = true;
    let setup = document.take_unlisted("preset").map_or(Ok(bare), |field| field.word()?.parse(RuleSet::named))?;
    setup.changed(&mut document)
}

fn read_solvitaire(mut file: Document) -> Result<RuleSet, InputError> {
    let two_decks = file.take("two_decks");
    let mut keys = SOLVITAIRE.keys_of(file)?;
    if let Some(field) = two_decks
        && field.flag()?
    {
        keys.set_from("decks", "2", &field);
    }
    let [build, lift] =
        [("build", "any"), ("lift", "one")].map(|(key, usual)| keys.peek(key).map_or(usual, |field| field.source()));
    if let Some(field) = keys.take_unlisted("lifted_as") {
        match (choose(&field, &[&[("same-as-build", build)], BUILDS].concat())?, lift) {
            (_, "one") => {}
            (lifted_as, _) if lifted_as == build => {}
            ("suit", "sequence") => keys.set_from("lift", "suit-sequence", &field),
            _ => return Err(field.expected("same-as-build, or same-suit where `move built group` is yes")),
        }
    }
    // Where Solvitaire builds nothing, it moves nothing to an empty column either.
    if build == "none" {
        keys.set("spaces", "none");
    }
    RuleSet::default().changed(&mut keys)
}

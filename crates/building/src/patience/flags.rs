//! The flags of building games, and how people speak of their rules.

use engine::{Flag, RuleWords};

pub(super) const RULE_FLAGS: &[Flag] = &[
    Flag::value(
        "build",
        "HOW",
        "Patience: columns are built down in `alternate` colours, in `suit`, in `any` suit, or `none`",
    ),
    Flag::value(
        "lift",
        "WHAT",
        "Patience: what moves together: `one`, `sequence`, `suit-sequence`, `any`, `whole-column`, `whole-sequence` \
         or `restricted-sequence`",
    ),
    Flag::value("spaces", "WHAT", "Patience: what may move to an empty column: `any`, `kings`, `none` or `waste`"),
    Flag::value("refill", "PILE", "Patience: what fills an empty column at once: `none`, `reserve` or `waste`"),
    Flag::value("cells", "N", "Patience: free cells"),
    Flag::value("goal", "GOAL", "Patience: `cards` go up one by one, whole `suits` go up, or suits stay in `columns`"),
    Flag::value("base", "RANK", "Patience: the rank at which foundations start, or for a new deal `random`"),
    Flag::switch("worry-back", "worry_back", "yes", "Patience: cards may come back from a foundation"),
    Flag::switch("no-worry-back", "worry_back", "no", "Patience: cards stay on their foundations"),
    Flag::value("deal-to", "PLACE", "Patience: the stock goes to the `waste` or to the `columns`").keyed("deal_to"),
    Flag::value(
        "deal-when",
        "WHEN",
        "Patience: when the stock may go to the columns: `any-time`, `no-space` or `stuck`",
    )
    .keyed("deal_when"),
    Flag::value("draw", "N", "Patience: cards turned by a draw"),
    Flag::value("redeals", "N", "Patience: times the waste may be turned over, or `unlimited`"),
    Flag::switch("stacked-reserve", "stacked_reserve", "yes", "Patience: only the reserve's top card is free"),
    Flag::switch("no-stacked-reserve", "stacked_reserve", "no", "Patience: every card of the reserve is free"),
];

pub(super) const DEAL_FLAGS: &[Flag] = &[
    Flag::value("ranks", "N", "Ranks in each suit. The stock and the reserve keep their share of the deck"),
    Flag::value("suits", "N", "Suits in the deck. Spider and its kin keep their number of cards"),
    Flag::value("decks", "N", "Copies of each card"),
    Flag::value("columns", "N", "Columns"),
    Flag::value(
        "heights",
        "PATTERN",
        "Cards in the columns: `even`, `rising`, `falling`, one number, or a list such as 3,3,2",
    ),
    Flag::value("face-down", "PATTERN", "Face-down cards: `none`, `under-top`, or a list such as 3,3,2")
        .keyed("face_down"),
    Flag::value("in-cells", "N", "Cards that start in cells").keyed("in_cells"),
    Flag::value("foundations", "WHICH", "Cards of the base rank that start on the foundations: `none`, `one` or `all`"),
    Flag::value("reserve", "N", "Cards in the reserve"),
    Flag::value("stock", "N", "Cards in the stock, or `rest`"),
];

const fn rule(key: &'static str, spelling: &'static str, synonyms: &'static [&'static str]) -> RuleWords {
    // Canonical JSON states every rule, and null only for unlimited redeals.
    RuleWords { key, spelling, usual: "unlimited", synonyms }
}

pub(super) const RULE_WORDS: &[RuleWords] = &[
    rule("build", "`Build: alternate`, `suit`, `any` or `none`", &["built", "in suit", "same suit", "alternate"]),
    rule("lift", "`Lift: one`, `sequence`, `any` or the like", &["sequence", "sequences"]),
    rule("spaces", "`Spaces: any`, `kings` or `none`", &["empty column", "empty columns", "kings only", "only kings"]),
    rule("refill", "`Refill: none`, `reserve` or `waste`", &[]),
    rule("cells", "`Cells: N`", &["cell", "freecells"]),
    rule("goal", "`Goal: cards`, `suits` or `columns`", &[]),
    rule("base", "`Base: RANK`", &[]),
    rule("worry_back", "`Worry-back: yes` or `no`", &["worrying", "come back", "take back", "move back"]),
    rule("deal_to", "`Deal-to: waste` or `columns`", &[]),
    rule("deal_when", "`Deal-when: any-time`, `no-space` or `stuck`", &["relaxed", "stuck"]),
    rule("draw", "`Draw: N`", &["draws", "turn", "flip", "at a time"]),
    rule("redeals", "`Redeals: N`, where 0 is one pass", &["redeal", "pass", "passes", "times through"]),
    rule("stacked_reserve", "`Stacked-reserve: yes` or `no`", &["open reserve"]),
];

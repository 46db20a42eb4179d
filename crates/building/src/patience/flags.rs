//! The flags of building games, and how people speak of their rules.

use engine::{Flag, RuleWords};

pub(super) const RULE_FLAGS: &[Flag] = &[
    Flag::value(
        "build",
        "HOW",
        "Patience: columns are built in `alternate` colours, in `suit`, in `colour`, in any `other-suit`, in `any` suit, \
         not at all with `none`, or with any card of the `waste`",
    ),
    Flag::value("direction", "WAY", "Patience: columns are built `down`, or `up-or-down`"),
    Flag::switch("wrap", "wrap", "yes", "Patience: in the columns, the king and the ace are neighbours"),
    Flag::switch("no-wrap", "wrap", "no", "Patience: the king and the ace are not neighbours"),
    Flag::value(
        "lift",
        "WHAT",
        "Patience: what moves together: `one`, `sequence`, `suit-sequence`, `any`, `whole-column`, \
         `top-or-column`, `whole-sequence` or `restricted-sequence`",
    ),
    Flag::value("spaces", "WHAT", "Patience: what may move to an empty column: `any`, `kings`, `none`, `waste` or `reserve`"),
    Flag::value("refill", "PILE", "Patience: what fills an empty column at once: `none`, `reserve` or `waste`"),
    Flag::value("cells", "N", "Patience: free cells"),
    Flag::value("goal", "GOAL", "Patience: `cards` go up one by one, whole `suits` go up, or suits stay in `columns`"),
    Flag::value("base", "RANK", "Patience: the rank at which foundations start, `chosen`, or for a new deal `random`"),
    Flag::value("up-by", "HOW", "Patience: foundations are built in `suit`, `any` suit, one `colour` or `alternate` colours").keyed("up_by"),
    Flag::value("up-order", "ORDER", "Patience: foundations are built `ascending`, from `both-ends`, or in `steps`").keyed("up_order"),
    Flag::switch("worry-back", "worry_back", "yes", "Patience: cards may come back from a foundation"),
    Flag::switch("no-worry-back", "worry_back", "no", "Patience: cards stay on their foundations"),
    Flag::value("deal-to", "PLACE", "Patience: the stock goes to the `waste`, the `columns` or the `reserve`").keyed("deal_to"),
    Flag::value(
        "deal-when",
        "WHEN",
        "Patience: when the stock may go to the columns: `any-time`, `no-space` or `stuck`; or `waste-empty` for a draw",
    )
    .keyed("deal_when"),
    Flag::value("draw", "N", "Patience: cards turned by a draw"),
    Flag::value("redeals", "N", "Patience: times the waste may be turned over, or `unlimited`"),
    Flag::value("gather", "N", "Patience: a redeal gathers the columns, and lays them out with N cards in each"),
    Flag::value("reserve-piles", "N", "Patience: piles of the reserve").keyed("reserve_piles"),
    Flag::switch("stacked-reserve", "stacked_reserve", "yes", "Patience: only the reserve's top card is free"),
    Flag::switch("no-stacked-reserve", "stacked_reserve", "no", "Patience: every card of the reserve is free"),
];

pub(super) const DEAL_FLAGS: &[Flag] = &[
    Flag::value("ranks", "N", "Ranks in each suit. The stock and the reserve keep their share of the deck"),
    Flag::value(
        "suits",
        "N",
        "Suits in the deck, or their letters, such as SH. Spider and its kin keep their number of cards",
    ),
    Flag::value("decks", "N", "Copies of each card"),
    Flag::value("columns", "N", "Columns"),
    Flag::value(
        "heights",
        "PATTERN",
        "Cards in the columns: `even`, `rising`, `falling`, one number, or a list such as 3,3,2",
    ),
    Flag::value("face-down", "PATTERN", "Face-down cards: `none`, `under-top`, or a list such as 3,3,2")
        .keyed("face_down"),
    Flag::switch("sink-kings", "sink_kings", "yes", "Kings go to the bottom of their columns"),
    Flag::switch("no-sink-kings", "sink_kings", "no", "Kings stay where they are dealt"),
    Flag::value("in-cells", "N", "Cards that start in cells").keyed("in_cells"),
    Flag::value(
        "foundations",
        "WHICH",
        "Cards of the base rank that start on the foundations: `none`, `one`, `all`, `all-but-one` or `dealt`",
    ),
    Flag::value("reserve", "N", "Cards in the reserve"),
    Flag::value("stock", "N", "Cards in the stock, or `rest`"),
];

const fn rule(key: &'static str, spelling: &'static str, synonyms: &'static [&'static str]) -> RuleWords {
    // Canonical JSON has null for unlimited redeals.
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
    RuleWords { usual: "1", ..rule("reserve_piles", "`Reserve-piles: N`", &[]) },
    RuleWords { usual: "down", ..rule("direction", "`Direction: down` or `up-or-down`", &["up or down"]) },
    RuleWords { usual: "no", ..rule("wrap", "`Wrap: yes` or `no`", &["wraps", "wrapping", "round the corner"]) },
    RuleWords { usual: "suit", ..rule("up_by", "`Up-by: suit`, `any`, `colour` or `alternate`", &[]) },
    RuleWords {
        usual: "ascending",
        ..rule("up_order", "`Up-order: ascending`, `both-ends` or `steps`", &["both ends"])
    },
    RuleWords { usual: "0", ..rule("gather", "`Gather: N`", &[]) },
];

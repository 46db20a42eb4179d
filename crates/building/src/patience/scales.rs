//! What the players of a grade must achieve at each level. Each scale gives a level about a fifth of the winnable deals.

use engine::Scale;

use super::rules::Patience;

const SCALES: [(&str, Scale); 16] = [
    ("klondike", [(71, 0), (28, 0), (8, 0), (0, 2183)]),
    ("klondike-deal-1", [(196, 0), (161, 0), (97, 0), (23, 0)]),
    ("vegas", [(17, 0), (0, 726), (0, 468), (0, 300)]),
    ("vegas-draw-3", [(0, 651), (0, 304), (0, 203), (0, 126)]),
    ("free-cell", [(23, 0), (22, 0), (21, 0), (20, 0)]),
    ("bakers-game", [(28, 0), (26, 0), (24, 0), (21, 0)]),
    ("eight-off", [(35, 0), (34, 0), (33, 0), (31, 0)]),
    ("seahaven-towers", [(35, 0), (33, 0), (29, 0), (24, 0)]),
    ("spider-1-suit", [(17, 0), (11, 0), (6, 0), (3, 0)]),
    ("spider-2-suits", [(21, 0), (13, 0), (7, 0), (2, 0)]),
    ("spider", [(9, 0), (4, 0), (1, 0), (0, 26)]),
    ("yukon", [(42, 0), (22, 0), (6, 0), (0, 305)]),
    ("russian", [(48, 0), (43, 0), (19, 0), (1, 0)]),
    ("scorpion", [(44, 0), (27, 0), (13, 0), (1, 0)]),
    ("wasp", [(39, 0), (25, 0), (14, 0), (3, 0)]),
    ("canfield", [(25, 0), (10, 0), (1, 0), (0, 348)]),
];

impl Patience {
    /// A game whose flags have changed its rules keeps its preset's scale, unless they make it another that has one.
    pub(super) fn measured_scale(&self) -> Option<Scale> {
        let klondike = self.as_klondike().map(|game| (game.rules.draw == 1, game.rules.redeals.is_some()));
        let is_spider = matches!(self.preset, Some("spider" | "spider-1-suit" | "spider-2-suits"));
        let name = match (klondike, self.deck.suits().len()) {
            (Some((false, false)), _) => "klondike",
            (Some((true, false)), _) => "klondike-deal-1",
            (Some((true, true)), _) => "vegas",
            (Some((false, true)), _) => "vegas-draw-3",
            (None, 1) if is_spider => "spider-1-suit",
            (None, 2) if is_spider => "spider-2-suits",
            (None, _) if is_spider => "spider",
            (None, _) => self.preset?,
        };
        SCALES.iter().find(|(known, _)| *known == name).map(|&(_, scale)| scale)
    }
}

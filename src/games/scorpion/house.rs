//! House rules. The encodings here are for Scorpion's own rules, so under any others a deal is handed
//! to the general building game.

use super::rules::Scorpion;
use crate::games::patience::{HouseRules, Patience};
use crate::input::{Document, InputError};
use crate::registry::{BuiltIn, Flag, Instance};

impl BuiltIn for Scorpion {
    const RULES: &'static [Flag] = &[
        Flag::value("finished", "RULE", "Scorpion: a finished suit must `stay`, or may `leave` [default: stay]"),
        Flag::value(
            "deal-when",
            "WHEN",
            "Scorpion: the stock is dealt at `any-time`, or when `stuck` [default: any-time]",
        )
        .keyed("deal_when"),
        Flag::value("spaces", "WHAT", "Scorpion: an empty column takes `kings`, or `any` card [default: kings]"),
    ];

    fn under(&self, keys: &mut Document) -> Result<Instance, InputError> {
        Ok(self.clone().with_house_rules(HouseRules::NONE.changed(keys)?))
    }
}

impl Scorpion {
    pub(super) fn with_house_rules(self, rules: HouseRules) -> Instance {
        if rules == HouseRules::NONE {
            return Instance::built_in(self);
        }
        let under = |game: &Patience, keys: &mut Document| {
            let rules = game.house_rules().expect("it is Scorpion").changed(keys)?;
            let (columns, stock) = (game.layout.columns.clone(), game.layout.stock.clone());
            Ok(Self { deck: game.deck.clone(), columns, stock }.with_house_rules(rules))
        };
        Instance::built_in_with(rules.game(self.deck, self.columns, self.stock), Self::RULES, under)
    }
}

//! Best lines and short decks, against exhaustive search.

use engine::cards::Card;
use engine::{Game, Notation, Options, Problem, VerdictKind};
use proptest::prelude::Strategy;
use testkit::conformance::check_the_best_line;
use testkit::*;

use super::rules::Patience;
use super::tests::{common_games, games};

#[test]
fn the_shortcuts_keep_the_best_line() {
    for strategy in [games(7).boxed(), common_games(8).boxed()] {
        check_with_both_verdicts(600, strategy, |game| {
            assert!(check_the_best_line(&game)?);
            Some(is_winnable_by_search(&game))
        });
    }
}

/// The same game, in which the six follows the ace.
fn from_the_six(game: &Patience) -> Patience {
    let renamed = |card: &mut Card| card.rank += if card.rank > 1 { 4 } else { 0 };
    let mut cards: Vec<_> = game.exposures(&game.layout).into_iter().map(|(card, _)| card).collect();
    cards.iter_mut().for_each(renamed);
    let mut short =
        Patience { deck: game.deck.clone().skipping(4), layout: game.layout.with_cards(&cards), ..game.clone() };
    short.layout.piles.iter_mut().flatten().for_each(renamed);
    short.rules.base += if game.rules.base == 2 { 4 } else { 0 };
    short
}

#[test]
fn a_short_deck_is_played_as_if_its_ranks_were_consecutive() {
    let usable = games(6).prop_filter("base", |game| [1, 2].contains(&game.rules.base) && game.deck.ranks() > 1);
    check_with_both_verdicts(200, usable, |game| {
        let (short, is_winnable) = (from_the_six(&game), is_winnable_by_search(&game));
        assert_eq!(short.legal_moves(&short.start()).len(), game.legal_moves(&game.start()).len());
        for options in [
            Options { certify: true, ..Options::default() },
            Options { methods: engine::Methods::FormulasFirst, ..Options::default() },
        ] {
            let verdict = Problem::new(short.clone()).solve(&options, &mut |_| {}).unwrap().verdict.kind();
            assert_eq!(verdict, if is_winnable { VerdictKind::Winnable } else { VerdictKind::Unwinnable });
        }
        for text in [short.to_text(), short.to_json().to_string()] {
            let mut document = base::input::Document::parse(&text).unwrap();
            document.take("game");
            assert_eq!(Patience::read(&mut document).unwrap(), short, "{text}");
        }
        is_winnable
    });
}

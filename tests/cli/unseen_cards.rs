//! Hints for a player who cannot see every card.

use itertools::Itertools;
use serde_json::{Value, json};

use crate::support::Sandbox;

/// The position with its face-down cards hidden, and its stock too if that is not known.
fn as_seen(position: &Value, knows_stock: bool) -> Value {
    let mut seen = position.clone();
    let columns = seen
        .get_mut("columns")
        .and_then(Value::as_array_mut)
        .into_iter()
        .flatten()
        .flat_map(|column| column.as_array_mut().unwrap());
    columns.filter(|card| card.as_str().unwrap().starts_with('<')).for_each(|card| *card = json!("<??>"));
    seen.get_mut("stock")
        .and_then(Value::as_array_mut)
        .into_iter()
        .flatten()
        .filter(|_| !knows_stock)
        .for_each(|card| *card = json!("??"));
    seen
}

#[test]
fn every_game_with_unseen_cards_gets_legal_moves_best_first() {
    let sandbox = Sandbox::new();
    let games = [
        "klondike",
        "klondike --redeals 0",
        "scorpion",
        "yukon --ranks 8",
        "spider --ranks 5",
        "canfield",
        "golf",
        "tripeaks",
    ];
    for game in games {
        let deal = sandbox.run(&format!("deal {game} --seed 4 --json")).json();
        let hint = sandbox.pipe("hint - --json", as_seen(&deal, false).to_string()).exits(0).json();
        let legal = sandbox.pipe("play - --json", deal.to_string()).json()["legal_moves"].clone();
        let estimates = hint["estimates"].as_array().unwrap();
        assert_eq!((&hint["verdict"], &hint["next_move"]), (&json!("unknown"), &estimates[0]["move"]), "{game}");
        assert!(hint["samples"].as_u64().unwrap() > 0);
        assert!(estimates.iter().all(|estimate| legal.as_array().unwrap().contains(&estimate["move"])), "{game}");
        assert!(estimates.iter().map(|estimate| estimate["win_rate"].as_f64().unwrap()).rev().is_sorted(), "{game}");
        let in_batch = sandbox.pipe("batch -", json!({"hint": as_seen(&deal, false)}).to_string()).exits(0).json();
        assert_eq!(in_batch["estimates"], hint["estimates"]);
    }
}

#[test]
fn the_estimates_are_the_shares_of_samples_that_can_be_won() {
    let rates = |board: &str| {
        let hint =
            Sandbox::new().pipe("hint - --json", format!("Game: golf\nRanks: 4\nSuits: S\n{board}")).exits(0).json();
        let rate =
            |estimate: &Value| (estimate["move"].as_str().unwrap().to_owned(), estimate["win_rate"].as_f64().unwrap());
        hint["estimates"].as_array().unwrap().iter().map(rate).collect_vec()
    };
    // The two unseen cards are 3S and 4S, and only one of their orders can be played.
    let [(chosen, rate)] = &rates("Hole: AS\n?? ?? 2S")[..] else { panic!("there is one move") };
    assert!(chosen == "2S -> hole" && *rate == 0.5, "{rate}");
    assert_eq!(rates("Hole: AS\nStock: ?? ??\n2S")[0], ("2S -> hole".into(), 1.0));
}

#[test]
fn following_the_hints_comes_to_an_end_and_often_wins() {
    let sandbox = Sandbox::new();
    for game in ["klondike --ranks 6 --columns 4", "yukon --ranks 5 --columns 4", "spider-1-suit --ranks 4"] {
        let play = |seed: &u32| {
            let mut position = sandbox.run(&format!("deal {game} --seed {seed} --json")).json();
            for _ in 0..200 {
                let hint =
                    sandbox.pipe("hint - --json --no-polish", as_seen(&position, true).to_string()).exits(0).json();
                if hint["verdict"] != "unknown" || hint["next_move"].is_null() {
                    return hint["verdict"] == "winnable";
                }
                let question = json!({"play": position, "moves": [hint["next_move"]]});
                position = sandbox.pipe("batch -", question.to_string()).exits(0).json()["position"].clone();
            }
            panic!("the hints go round in circles in {game}, seed {seed}");
        };
        assert!((1..=6).filter(play).count() >= 3, "{game}");
    }
}

#[test]
fn the_last_unseen_card_is_known_by_elimination() {
    let board = "Game: yukon\nRanks: 5\n5D 4C AH 5H AC\n4D\n<??> 2D\n3H 2C 3S 4S 3D AD 5S 4H 3C 2H 5C\n";
    let hint = Sandbox::new().pipe("hint - --json", format!("Foundations: AS\n{board}")).exits(0).json();
    assert!(hint["verdict"] == "winnable" && hint["next_move"].is_string());
}

#[test]
fn a_loss_is_stated_only_if_it_holds_whatever_the_unseen_cards_are() {
    let sandbox = Sandbox::new();
    let golf =
        |board: &str| sandbox.pipe("hint -", format!("Game: golf\nRanks: 5\nSuits: S\nHole: AS\n{board}")).exits(0);
    golf("?? ?? 5S 2S").says("unwinnable").says("the unseen cards have 2 orders, and each is lost");
    golf("?? ?? 3S 2S").says("unknown").says("in all 2 orders").says("50%");
    let stuck = "Game: yukon\nRanks: 6\nColumns: 2\nx x x x x x x x x x x 2S\nx x x x x x x x x x x 2C";
    sandbox
        .pipe("hint -", stuck)
        .exits(0)
        .says("unwinnable")
        .says("no line of play wins or brings a new card into sight");
}

#[test]
fn a_blind_hint_is_that_of_the_board_as_it_is_seen() {
    let sandbox = Sandbox::new();
    for game in ["klondike", "vegas", "spider --suits SH", "spider-1-suit", "scorpion", "golf"] {
        let deal = sandbox.run(&format!("deal {game} --seed 5 --json")).json();
        let masked = sandbox.pipe("hint - --json", as_seen(&deal, false).to_string()).exits(0).json();
        assert_eq!(sandbox.pipe("hint - --json --blind", deal.to_string()).exits(0).json(), masked, "{game}");
        let in_batch = sandbox.pipe("batch -", json!({"hint": deal, "blind": true}).to_string()).exits(0).json();
        assert_eq!(in_batch["estimates"], masked["estimates"], "{game}");
    }
    let deal = sandbox.run("deal freecell --seed 5 --json").json();
    assert_eq!(sandbox.pipe("hint - --json --blind", deal.to_string()).json()["verdict"], "winnable");
    sandbox.pipe("batch -", json!({"play": deal, "blind": true}).to_string()).exits(2).says("unknown key");
}

#[test]
fn the_stock_is_known_once_it_has_been_turned_over() {
    let sandbox = Sandbox::new();
    sandbox.write("deal", "Game: klondike\nDraw: 1\nStock: 3S 2S AS\nAH\n3H 2C\n2H\n3C\nAC\n");
    sandbox.pipe("hint deal - --blind", "draw").exits(0).says("unknown");
    sandbox.pipe("hint deal - --blind", "draw, draw, draw, redeal").exits(0).says("winnable");
}

#[test]
fn positions_that_can_show_a_card_get_a_move() {
    let sandbox = Sandbox::new();
    for name in ["spider-no-hint.json", "yukon-sure-win-no-hint.json", "tripeaks-hint-draws.txt"] {
        let hint = sandbox.run(&format!("hint @tests/data/typed/{name} --json")).exits(0).json();
        assert!(hint["next_move"].as_str().unwrap().contains("->"), "{name}");
    }
}

#[test]
fn nothing_is_decided_or_played_from_cards_that_were_not_seen() {
    let sandbox = Sandbox::new();
    sandbox.write("board", "Game: klondike\nDraw: 1\nStock: 3S ??\n<??> 2S\n<AS> 3H\n");
    for command in ["solve board", "encode board", "show board", "play board"] {
        sandbox.run(command).fails(2, "board, line 4: the board has 2 cards written as unseen");
    }
    sandbox.pipe("hint board -", "draw").exits(0).says("only estimates");
    sandbox.pipe("hint board -", "draw, draw").fails(2, "move 2 (draw) brings a card into sight");
    let faults = ["AH", "2H"].map(|card| sandbox.pipe("hint board - --json", format!("{card} -> f")).exits(1).json());
    assert!(faults.iter().map(|fault| fault["reason"].as_str().unwrap().split(": ").nth(1)).all_equal(), "{faults:?}");
    sandbox.run("hint board --timeout 0").exits(3).says("timeout");
}

#[test]
fn unseen_cards_that_cannot_be_are_refused() {
    let sandbox = Sandbox::new();
    for (board, cause) in [
        ("Game: klondike\n<AH> ??\nAS 2H", "line 2: in column 1, this card must be face up"),
        ("Game: klondike\n<??> <??> AH\n<??> 2S", "5 cards, 3 of them unseen, and that is not a whole deck"),
        ("Game: klondike\n<??> 2S\n<AH> 2S", "doubled cards: 2S"),
        ("Game: klondike\nWaste: ??\n<??> 2S\nAH", "in plain sight"),
        ("Game: accordion\nAS ?? 3S ??", "in plain sight"),
    ] {
        sandbox.pipe("hint -", board).fails(2, cause);
    }
}

#[test]
fn a_win_that_turns_up_no_card_is_not_taken_for_a_loss() {
    let hint = Sandbox::new().pipe("hint - --json", "Game: scorpion\nRanks: 5\nx x x 2S\nAS\n").exits(0).json();
    assert_eq!((&hint["verdict"], &hint["next_move"]), (&json!("unknown"), &json!("AS -> 2S")));
}

#[test]
fn stand_ins_win_no_game() {
    let hint = Sandbox::new().pipe("hint - --json", "Game: scorpion\nRanks: 3\nx 2C AC\nx 2S AS\n").exits(0).json();
    assert_eq!(hint["verdict"], "unknown");
}

//! `play`, and the lines of `batch` that ask for it or for a hint.

use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

use serde_json::{Value, json};

use crate::support::{Sandbox, bundled_instances};

const HAND: &str = "Game: uno\nR1 R2 B2 B3";

#[test]
fn play_gives_the_position_its_moves_and_whether_it_is_won() {
    let sandbox = Sandbox::new();
    sandbox.write("deal.txt", HAND);
    let play = |moves: &str| sandbox.pipe("play deal.txt - --json", moves).exits(0).json();
    assert_eq!(play("").as_object().unwrap().keys().collect::<Vec<_>>(), ["position", "legal_moves", "won"]);
    assert_eq!(play(""), sandbox.run("play deal.txt --json").json());
    for (moves, legal, won) in
        [("R1", json!(["red:2"]), false), ("R2, R1", json!([]), false), ("R1, R2, B2, B3", json!([]), true)]
    {
        let played = play(moves);
        assert_eq!((&played["legal_moves"], &played["won"]), (&legal, &json!(won)), "{moves}");
    }
    sandbox.pipe("play deal.txt -", "R1").exits(0).says("blue:3").says("\n# 1 legal move\nred:2\n");
    sandbox.pipe("play deal.txt -", "R1, R2, B2, B3").exits(0).says("the game is won");
}

#[test]
fn play_refuses_illegal_and_unreadable_moves() {
    let sandbox = Sandbox::new();
    let line = "play @instances/scorpion.txt -";
    sandbox.pipe(line, "deal\ndeal").exits(1).says("invalid: move 2 (deal) is illegal");
    assert_eq!(sandbox.pipe(&format!("{line} --json"), "deal\ndeal").exits(1).json()["illegal_move"], 2);
    sandbox.pipe(line, "deal\njump").fails(2, "standard input, line 2");
    sandbox.pipe("play - -", HAND).fails(2, "only one of the two files");
}

#[test]
fn in_every_game_each_listed_move_can_be_played() {
    let sandbox = Sandbox::new();
    for (name, text) in bundled_instances() {
        let start = sandbox.pipe("play - --json", &text).exits(0).json();
        let moves = start["legal_moves"].as_array().unwrap();
        let lines: String = moves.iter().map(|next| format!("{}\n", json!({"play": text, "moves": [next]}))).collect();
        let answers = sandbox.pipe("batch -", lines).exits(0).json_lines();
        assert_eq!(answers.iter().filter(|answer| answer["position"].is_object()).count(), moves.len(), "{name}");
    }
}

#[test]
fn a_batch_line_gets_what_its_command_prints() {
    let sandbox = Sandbox::new();
    sandbox.write("deal.txt", HAND);
    let object = sandbox.run("show deal.txt --json").json();
    for (command, moves) in itertools::iproduct!(["hint", "play"], [&[][..], &["R1"], &["R2", "B2"], &["R1", "B3"]]) {
        let alone = sandbox.pipe(&format!("{command} deal.txt - --json"), moves.join("\n"));
        let mut expected = alone.json();
        expected["id"] = json!("x");
        for (instance, moves) in [(json!(HAND), json!(moves.join(", "))), (object.clone(), json!(moves))] {
            let line = json!({"id": "x", command: instance, "moves": moves}).to_string();
            assert_eq!(sandbox.pipe("batch - --horizon 1", line).exits(alone.code).json(), expected);
        }
    }
}

#[test]
fn keys_beside_an_instance_ask_nothing() {
    let line = json!({"instance": HAND, "hint": true, "moves": ["R2"]}).to_string();
    Sandbox::new().pipe("batch -", line).exits(2).says("give the instance under `hint`");
    let line = json!({"instance": HAND, "hint": true, "play": "later"}).to_string();
    let ran = Sandbox::new().pipe("batch -", line).exits(0).says("give the instance under `hint`");
    assert_eq!(ran.json()["moves"].as_array().unwrap().len(), 4);
}

#[test]
fn a_bad_question_gets_an_error_with_its_line() {
    for (record, cause) in [
        (json!({"play": HAND, "move": ["R1"]}), "did you mean `moves`"),
        (json!({"play": HAND, "hint": HAND}), "unknown key `play`"),
        (json!({"hint": true}), "expected an instance"),
        (json!({"hint": HAND, "moves": 3}), "expected a list of moves"),
        (json!({"play": HAND, "moves": ["R1", "??"]}), "in `moves`"),
    ] {
        let answer = Sandbox::new().pipe("batch -", format!("\n{record}")).exits(2).json();
        let error = answer["error"].as_str().unwrap();
        assert!(error.contains("standard input, line 2") && error.contains(cause), "{error}");
    }
}

/// Each question depends on the last answer, so an answer that was held back would never come.
#[test]
fn a_program_with_no_rules_wins_a_game_through_one_pipe() {
    let sandbox = Sandbox::new();
    let mut child = sandbox.command("batch - --jobs 2").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let mut answers = BufReader::new(child.stdout.take().unwrap()).lines();
    let mut ask = |question: Value| -> Value {
        writeln!(child.stdin.as_mut().unwrap(), "{question}").unwrap();
        serde_json::from_str(&answers.next().unwrap().unwrap()).unwrap()
    };
    let mut moves = Vec::new();
    while ask(json!({"play": HAND, "moves": moves}))["won"] == false {
        moves.push(ask(json!({"hint": HAND, "moves": moves}))["next_move"].clone());
    }
    assert_eq!(moves.len(), 4);
    assert!(child.wait().unwrap().success());
}

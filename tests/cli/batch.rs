//! `batch`

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

use serde_json::{Value, json};

use crate::support::{Sandbox, project_file};

#[test]
fn recorded_verdicts_come_back_in_order_however_many_jobs() {
    let sandbox = Sandbox::new();
    for game in ["scorpion", "klondike", "peg", "uno", "stacking"] {
        let path = format!("tests/data/{game}.jsonl");
        let cases: Vec<Value> = fs::read_to_string(project_file(&path))
            .unwrap()
            .lines()
            .map(|line| serde_json::from_str(line).unwrap())
            .collect();
        let [one, three] =
            [1, 3].map(|jobs| sandbox.run(&format!("batch @{path} --jobs {jobs}")).exits(0).json_lines());
        assert_eq!((one.len(), three.len()), (cases.len(), cases.len()));
        for (case, one, three) in itertools::izip!(&cases, &one, &three) {
            assert_eq!((&one["id"], &one["verdict"]), (&case["id"], &case["verdict"]));
            assert_eq!((&one["id"], &one["moves"]), (&three["id"], &three["moves"]));
        }
    }
}

#[test]
fn a_bad_line_gets_an_error_and_the_rest_go_on() {
    let won = r#"{"game":"scorpion","columns":[["AH"],["2H"]]}"#;
    let lines = [
        won.as_bytes().to_vec(),
        b"not json \xFF".to_vec(),
        Vec::new(),
        br#"{"id":"short","instance":{"game":"scorpion","columns":[["2H"]]}}"#.to_vec(),
        format!(r#"{{"id":123456789012345678901234567890,"note":1,"instance":{won}}}"#).into_bytes(),
    ];
    let ran = Sandbox::new()
        .pipe("batch -", lines.join(&b"\r\n"[..]))
        .exits(2)
        .says(r#"{"id":123456789012345678901234567890,"#);
    let results = ran.json_lines();
    assert_eq!(
        results.iter().map(|result| result["verdict"] == "winnable").collect::<Vec<_>>(),
        [true, false, false, true]
    );
    assert_eq!((&results[0]["id"], &results[1]["id"], &results[2]["id"]), (&json!(1), &json!(2), &json!("short")));
    assert!(results[2]["error"].as_str().unwrap().contains("line 4: the deck (2 ranks, 1 suit) is missing AH"));
}

#[test]
fn bad_lines_outrank_undecided_ones_in_the_exit_code() {
    let sandbox = Sandbox::new();
    let line = sandbox.run("show --json @instances/scorpion.txt").output();
    sandbox.pipe("batch - --horizon 1", &line).exits(3);
    sandbox.pipe("batch - --horizon 1", format!("{{}}\n{line}")).exits(2);
    sandbox.pipe("batch - --horizon 1", format!("{line}{{}}\n")).exits(2);
}

#[test]
fn lines_of_digits_are_deals_at_draw_one() {
    let ran = Sandbox::new().run("batch @tests/data/faults/digits-batch.txt").exits(0);
    assert_eq!(ran.json_lines().iter().map(|result| &result["game"]).collect::<Vec<_>>(), ["klondike"; 2]);
    assert!(ran.json_lines().iter().all(|result| result["rules"].as_str().unwrap().starts_with("draw 1")));
}

#[test]
fn different_notes_do_not_flood() {
    let lines: String =
        (0..50).map(|day| format!("{}\n", json!({"instance": format!("Day {day}\nSlots: 1 4")}))).collect();
    let ran = Sandbox::new().pipe("batch -", lines).exits(0).says("line 20: passed over `Day 19`");
    assert_eq!(ran.says("further notes are not shown").stderr.lines().count(), 21);
}

#[test]
fn a_rule_beside_the_instance_is_refused_unless_it_agrees() {
    let run = |keys: &str| {
        Sandbox::new()
            .pipe("batch -", format!(r#"{{{keys}, "instance": {{"game": "klondike", "columns": [["AH"]]}}}}"#))
    };
    for keys in [r#""draw": 1"#, r#""Worry-back": false"#, r#""game": "scorpion""#, r#""rules": {"draw": 1}"#] {
        run(keys).exits(2).says("is not read beside `instance`");
    }
    run(r#""game": "klondike", "draw": 3, "verdict": "x", "cost": 1, "known_by": [], "seed": 1, "grade": 2"#).exits(0);
}

#[test]
fn an_over_long_line_gets_an_error_and_the_rest_go_on() {
    let lines = "x".repeat(65 << 20) + "\n{\"slots\": [1, 4]}\n";
    let results =
        Sandbox::new().pipe("batch -", lines).exits(2).says("line 1: it is larger than the limit").json_lines();
    assert_eq!((results.len(), &results[1]["id"], &results[1]["cost"]), (2, &json!(2), &json!(3)));
}

/// The pipe stays open, so an answer that waited for more input would never come.
#[test]
fn on_a_pipe_each_answer_comes_before_the_next_record() {
    for (written, answers) in [
        ("1\n", &["error"][..]),
        ("{\n{\"slots\": [1, 4]}\n", &["error", "winnable"]),
        ("{\n\"slots\": [1, 4]\n}\n", &["winnable"]),
        ("[\n{\"slots\": [1, 4]},\n", &["winnable"]),
    ] {
        let sandbox = Sandbox::new();
        let mut child = sandbox.command("batch -").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        child.stdin.as_mut().unwrap().write_all(written.as_bytes()).unwrap();
        let mut lines = BufReader::new(child.stdout.take().unwrap()).lines();
        for answer in answers {
            assert!(lines.next().unwrap().unwrap().contains(answer), "{written}");
        }
        child.wait().unwrap();
    }
}

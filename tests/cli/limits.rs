//! Input past a limit is refused within a gigabyte of memory.

use std::process::Command;

use crate::support::{PROGRAM, Sandbox};

#[track_caller]
fn assert_refused(sandbox: &Sandbox, line: &str, expected: &str) {
    assert_ends(sandbox, line, 2, expected);
}

#[track_caller]
fn assert_ends(sandbox: &Sandbox, line: &str, code: i32, expected: &str) {
    let script = format!("ulimit -v 1000000; exec \"$0\" {line}");
    let output = Command::new("sh").args(["-c", &script, PROGRAM]).current_dir(sandbox.path(".")).output().unwrap();
    let said = String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned();
    assert!(output.status.code() == Some(code) && said.contains(expected), "{line}: {}: {said}", output.status);
}

#[test]
fn a_few_bytes_cannot_ask_for_much() {
    let sandbox = Sandbox::new();
    for (line, text) in [
        ("show", "Game: scorpion\n999999999H"),
        ("show", "Game: scorpion\nAH 1:999999999"),
        ("show", "Game: scorpion\nRanks: 1000000\nSuits: 1000000\nAH"),
        ("show", "Game: klondike\nFoundations: H-999999999\nAS"),
        ("reduce scorpion-4suit", "p cnf 2000000000 1\n1 0"),
        ("reduce scorpion-4suit", "p cnf 400000000 1\n1 0"),
        ("reduce scorpion-4suit", "p cnf 1 2000000000\n1 0"),
        ("reduce uno-hampath", "p edge 2000000000 0"),
        ("encode --horizon 2000000000", "Game: scorpion\nAH\n2H"),
    ] {
        sandbox.write("input", text);
        assert_refused(&sandbox, &format!("{line} input"), "limit");
    }
}

#[test]
fn a_dense_graph_is_left_undecided_by_the_size_of_its_formula() {
    let sandbox = Sandbox::new();
    let edges = (1..=1500).flat_map(|a| (1..=30).map(move |step| format!("{a} {}\n", (a + step) % 1500 + 1)));
    sandbox.write("graph", edges.collect::<String>());
    assert_ends(&sandbox, "crosscheck uno-hampath graph --no-presolve", 3, "--max-clauses");
}

#[test]
fn long_input_is_refused_before_it_is_taken_apart() {
    let sandbox = Sandbox::new();
    sandbox.write("deal", "Game: scorpion\nAH");
    for (line, start, unit, expected) in [
        ("show", "Game: scorpion\n", "AH ", "4000000 words"),
        ("show", "Game: scorpion\n", ":\n", "4000000 words"),
        ("show", "Game: stacking\n1", ",", "4000000 words"),
        ("show", "", "11111111", "156 digits"),
        ("batch", "{\n", "1,\n", "4000000 words"),
        ("show", "Game: peg\n", "o", "2000 rows or columns"),
        ("show", r#"{"slots": ["#, "1,", "4000000 words"),
        ("show", r#"{"slots": "#, "[", "100 deep"),
        ("verify deal", "", "deal\n", "4000000 words"),
        ("reduce uno-hampath", "", "1 2\n", "4000000 words"),
    ] {
        sandbox.write("input", start.to_owned() + &unit.repeat(5_000_000));
        assert_refused(&sandbox, &format!("{line} input"), expected);
    }
    for line in ["show /dev/zero", "batch /dev/zero", "verify deal /dev/zero", "decode /dev/zero deal"] {
        assert_refused(&sandbox, line, "limit of 64 MiB");
    }
}

//! Bad input gets exit code 2 and a message that names the cause.

use crate::support::Sandbox;

#[test]
fn a_bad_instance_is_refused_with_its_file_line_and_cause() {
    let sandbox = Sandbox::new();
    for (text, expected) in [
        ("", "deal.txt: it is empty"),
        ("AH\n2H", "the game is not named"),
        ("Game: osmosis\nAH", "line 1: unknown game `osmosis`"),
        ("Game: scorpion", "there are no cards"),
        ("Game: scorpion\nAH 4H\nAS", "is missing 2H, 3H, 2S, 3S, 4S"),
        ("Game: scorpion\nAH 3H\n3H", "line 3: the deck has doubled cards: 3H; and it is missing 2H"),
        ("Game: scorpion\nAH <2H> 3H", "line 2: in column 1, the face-down card 2H lies on the face-up card AH"),
        ("Game: scorpion\n3H\n<AH> <2H>", "line 3: the face-down card 2H is on top of column 2"),
        ("Game: scorpion\nStock: AH 2H\n3H", "line 2: the stock of 2 cards is longer than the 1 column"),
        ("Game: scorpion\n<??> AH", "every card must be known"),
        ("Game: scorpion\n<2H AH", "no closing >"),
        ("Game: scorpion\nAH 2X", "line 2: `2X` is not a card"),
        ("Game: scorpion\n999999999H", "beyond the limit"),
        ("Game: scorpion\n999999H 1:2", "the limit is"),
        ("Game: scorpion\nRanks: 1\nAH 2H", "2H is not in the stated deck"),
        ("Game: scorpion\nSuits: 2\nAH", "is missing AC"),
        ("Game: scorpion\nStock: AH\nStock: 2H\n:", "line 3: the key `Stock` is given twice"),
        ("Game: scorpion\nStock: AH\nTalon: 2H\n:", "give only one"),
        (
            "{\"game\": \"scorpion\",\n\"columns\": [[\"AH\"]],\n\"stok\": []}",
            "line 3: unknown key `stok`; did you mean `stock`?",
        ),
        (r#"{"game": "scorpion", "columns": [["AH"]], "draw": 3}"#, "unknown key `draw`; the keys are"),
        (r#"{"game": "scorpion"}"#, "the key `columns` is missing"),
        (r#"{"game": "scorpion", "columns": ["AH"]}"#, "expected a list"),
        (r#"{"game": "scorpion", "columns": [[null]]}"#, "expected a string"),
        (r#"{"game": "scorpion", "columns": [["AH""#, "truncated"),
        ("{\"game\": \"scorpion\", \"columns\": [[\"AH\"]]}\n{}", "use `solsat batch`"),
        (&"[".repeat(100_000), "nested more than 100 deep"),
    ] {
        sandbox.write("deal.txt", text);
        sandbox.run("solve deal.txt").says("deal.txt").fails(2, expected);
    }
}

#[test]
fn bad_usage_is_refused() {
    let sandbox = Sandbox::new();
    for (line, expected) in [
        ("solve absent.txt", "cannot read absent.txt"),
        ("solve .", "cannot read ."),
        ("solve @instances/scorpion.txt --encoding magic", "it has steps, order"),
        ("solve @instances/scorpion.txt --encoding order --horizon 9", "has no horizon"),
        ("solve @instances/scorpion.txt --timeout nan", "a number of seconds"),
        ("solve @instances/scorpion.txt --solver-cmd 'a | b'", "needs a shell"),
        ("encode @instances/scorpion.txt -o absent/out.cnf", "cannot write absent/out.cnf"),
        ("verify - -", "only one of the two files"),
        ("deal scorpion --pysol 0", "not a PySolFC game number"),
        ("deal scorpion --pysol 1 --ranks 5", "the usual 52 cards"),
        ("deal scorpion --seed 1 --stock 8", "too long"),
        ("deal scorpion --seed 1 --ranks 0", "--ranks takes a number from 1"),
        ("deal scorpion --seed 1 --ranks 1000000 --suits 1000000", "the limit is"),
        ("deal scorpion --seed 1 --face-down 7", "its top card is face up"),
    ] {
        sandbox.run(line).fails(2, expected);
    }
}

#[test]
fn no_output_replaces_the_instance_or_another_output() {
    let (sandbox, deal) = (Sandbox::new(), include_str!("../../instances/scorpion-lost.txt"));
    sandbox.write("deal.txt", deal);
    std::fs::create_dir(sandbox.path("folder")).unwrap();
    for (line, expected) in [
        ("encode deal.txt -o deal.txt", "the instance and --output are both"),
        ("solve deal.txt --html ./deal.txt", "the instance and --html are both"),
        ("solve deal.txt --dump-cnf out --proof folder/../out", "--dump-cnf and --proof are both"),
        ("solve deal.txt --dump-cnf - --proof -", "only one file can be `-`"),
        ("solve deal.txt --certificate -", "needs a name on disk"),
        ("survey scorpion --seeds 1..2 --out -", "needs a name on disk"),
    ] {
        sandbox.run(line).fails(2, expected);
    }
    assert_eq!(sandbox.read("deal.txt"), deal);
    sandbox.run("solve deal.txt --dump-cnf /dev/null --proof /dev/null").exits(0);
    assert!(sandbox.run("solve deal.txt --dump-cnf -").output().starts_with("c solsat-format"));
}

#[test]
fn an_archive_is_refused_as_no_text() {
    Sandbox::new().pipe("reduce scorpion-4suit -", b"PK\x03\x04\x14\0\0\0").fails(2, "it is not text");
}

#[cfg(unix)]
#[test]
fn no_control_character_reaches_the_terminal() {
    let sandbox = Sandbox::new();
    sandbox.write("a\x1B[2J", "Tuesday\x07\x1B]0;\nSlots: 1 2");
    sandbox.write("b\x1B[2J", "{\"id\": \"\u{9B}2J\", \"slots\": []}");
    for line in ["show 'a\x1B[2J'", "batch 'b\x1B[2J'", "show 'c\x1B[2J'"] {
        let ran = sandbox.run(line).says("2J");
        assert!(!(ran.stdout + &ran.stderr).contains(|c: char| c.is_control() && c != '\n'), "{line}");
    }
}

#[test]
fn an_unreadable_move_is_bad_input() {
    let sandbox = Sandbox::new();
    sandbox.pipe("verify @instances/scorpion.txt -", "deal\njump").fails(2, "line 2: `jump` is not a move");
    sandbox.pipe("verify @instances/scorpion.txt -", r#"{"verdict": "unwinnable"}"#).fails(2, "no `moves`");
}

#[test]
fn a_formula_past_the_limit_is_refused_with_its_size() {
    let sandbox = Sandbox::new();
    sandbox
        .run("encode @instances/scorpion.txt --max-clauses 1000 -o out.cnf")
        .says("--max-clauses")
        .fails(2, "would have about");
    assert!(!sandbox.path("out.cnf").exists());
    sandbox.run("solve @instances/scorpion.txt --max-clauses 100").fails(2, "would have about");
    for horizon in [100_000_000, usize::MAX] {
        sandbox.run(&format!("encode @instances/scorpion.txt --horizon {horizon}")).fails(2, "the limit is 50000000");
    }
}

//! Moves in building games: why one is illegal, several cards as one move, and standard notation.

use solsat::Instance;

use crate::support::Sandbox;

/// A sequence of four lies on an ace, and fits on the next column.
const SEQUENCE: &str = "Game: freecell\nCells: 1\nAS 5H 4S 3H 2S\nAH 2H 3S 4H 5S 6H 6S\n:";

#[test]
fn an_illegal_move_names_the_rule_that_it_breaks() {
    for (keys, chosen, why) in [
        ("", "9H -> f", "9H is not in this deck"),
        ("", "3H -> f", "3H is face down"),
        ("", "2S -> f", "AH lies on 2S; cards move one at a time"),
        ("", "AS -> f", "AS is still in the stock"),
        ("", "2H -> f", "2H cannot go up before AH"),
        ("", "AH -> 2H", "AH does not fit on 2H: columns are built down in alternate colours"),
        ("", "AH -> 2S", "2S is not the top card of a column"),
        ("", "AH -> cell", "this game has no cells"),
        ("", "AH -> c9", "there is no column c9"),
        ("", "AH c2 -> f", "there is no AH at c2"),
        ("Spaces: kings", "AH -> c4", "only the highest rank, as in 3H, may move to an empty column"),
        ("Lift: suit-sequence", "2S -> c4", "not a sequence in one suit"),
        ("Lift: whole-sequence", "AH -> c4", "a sequence may not be split"),
        ("Lift: sequence", "2S x3 -> c4", "the move of 2S takes 2 cards"),
        ("Lift: any\nGoal: suits", "AH -> f", "only a whole suit in sequence goes up"),
    ] {
        let text = format!("Game: patience\n{keys}\nStock: AS\n<3H> 2S AH\n2H\n3S\n:");
        let error = Instance::parse(&text, None).unwrap().start().play(chosen).unwrap_err().to_string();
        assert!(error.contains(why), "{error}");
    }
}

#[test]
fn a_sequence_moves_if_there_is_room_for_its_single_moves() {
    let start = Instance::parse(SEQUENCE, None).unwrap().start();
    let moved = start.play("5H -> 6S").unwrap().to_json();
    assert_eq!((moved["columns"][0].to_string(), moved["in_cells"].to_string()), (r#"["AS"]"#.into(), "[]".into()));
    assert!(start.play("3H c1 x2 to c3").is_ok() && start.play("4S -> c3").is_err());
    assert!(start.play("6S -> cell").unwrap().play("3H -> c3").is_err());
}

#[test]
fn standard_notation_is_read_and_written() {
    let sandbox = Sandbox::new();
    sandbox.write("deal", sandbox.run("deal freecell --ranks 5 --columns 4 --seed 1").output());
    let moves = sandbox.run("solve deal --json").exits(0).json()["moves"].clone();
    let written = sandbox.run("solve deal --notation standard").output();
    assert!(!written.contains("->"));
    assert_eq!(sandbox.pipe("verify deal - --json", written).says("standard notation").json()["moves"], moves);

    sandbox.write("sequence", SEQUENCE);
    assert_eq!(sandbox.pipe("hint sequence - --json", "12 1h").exits(0).json()["played"], 10);
    assert_eq!(sandbox.pipe("hint sequence - --json", "13v2").exits(0).json()["played"], 3);
    sandbox.pipe("verify sequence -", "1a\n2a").fails(2, "line 2: `2a` goes to the cell `a`, which holds 2S");
    sandbox.pipe("verify sequence -", "1h\n2h").exits(1).says("2S cannot go up before AS");
    sandbox.run("solve @instances/klondike.txt --notation standard").fails(2, "klondike has no standard notation");
}

#[test]
fn a_hint_in_standard_notation_keeps_the_players_cells() {
    let sandbox = Sandbox::new();
    sandbox.write("deal", "Game: freecell\nAH 2H");
    let hint = sandbox.pipe("hint deal - --notation standard --json", "1d\n1h").exits(0).json();
    assert_eq!([&hint["next_move"], &hint["standard_moves"][0]], ["2H -> f", "dh"]);
}

//! Scorpion under house rules is still Scorpion.

use serde_json::json;
use solsat::{Flags, Instance};

use crate::support::Sandbox;

#[test]
fn each_house_rule_changes_a_verdict() {
    let sandbox = Sandbox::new();
    for (board, rule, usual, under_rule) in [
        (include_str!("../data/faults/finished-suit.txt"), "--finished leave", "unwinnable", "winnable"),
        ("Game: scorpion\n3H AH 2H\n:\n:", "--spaces any", "unwinnable", "winnable"),
        (
            "Game: scorpion\nFinished: leave\nStock: 2D 4C\n2C 3D AD\n3C AC 4D",
            "--deal-when stuck",
            "winnable",
            "unwinnable",
        ),
    ] {
        let solve = |flags| sandbox.pipe(&format!("solve - --json {flags}"), board).exits(0).json();
        let (plain, changed) = (solve(""), solve(rule));
        assert_eq!(
            [&plain["verdict"], &changed["verdict"], &changed["game"]],
            [usual, under_rule, "scorpion"],
            "{rule}"
        );
    }
}

#[test]
fn only_rules_that_differ_are_written() {
    let plain = Instance::parse("Game: scorpion\nStock: 2H\n3H\nAH", None).unwrap();
    let changed = plain.under(&Flags::new().with("finished", "leave").with("spaces", "kings")).unwrap();
    let expected = json!({"game": "scorpion", "finished": "leave", "columns": [["3H"], ["AH"]], "stock": ["2H"]});
    assert_eq!(changed.to_json(), expected);
    assert_eq!(Instance::parse(&changed.to_text(), None).unwrap(), changed);
    assert_eq!(changed.under(&Flags::new().with("finished", "stay")).unwrap().summary(), plain.summary());
    assert!(changed.under(&Flags::new().with("cells", 1)).is_err());
    assert!(changed.verify("deal, AH -> 2H, 3H -> f").unwrap().is_ok());
    Sandbox::new().run("deal scorpion --spaces none").fails(2, "one of kings, any");
    assert_eq!(Sandbox::new().run("deal scorpion --pysol 1 --finished leave").exits(0).stderr, "");
}

//! Texts whose game must be found before they can be read.

use engine::{Flags, Shuffle};

use crate::{Dealer, Instance, games};

#[test]
fn every_game_reads_back_with_a_limit_on_its_cost() {
    for game in games::ALL.iter().filter(|game| !game.is_umbrella()).map(|game| game.name).chain(["freecell", "spider"])
    {
        let limited = Dealer::new(game, Flags::new().with("max-cost", 7)).unwrap().deal(Shuffle::Seed(1)).unwrap();
        assert_eq!(limited.to_json()["max_cost"], 7);
        for text in [limited.to_text(), limited.to_json().to_string()] {
            assert_eq!(Instance::parse(&text, None).unwrap(), limited);
        }
    }
}

#[test]
fn stackings_picture_form_reads_and_faults_are_named() {
    let slots = |text: &str| Instance::parse(text, None).map(|instance| instance.to_json()["slots"].to_string());
    for text in [
        "□,1,□,□,4,3,□,2,5",
        "_ 1 _ _ 4 3 _ 2 5",
        "Game: stacking\n,1,,,4,3,,2,5",
        "Game: stacking\n\t1\t\t\t4\t3\t\t2\t5",
        "Slots: 2, 8, 6, 5, 9",
    ] {
        assert_eq!(slots(text).unwrap(), "[2,8,6,5,9]", "{text}");
    }
    for (text, expected) in [
        ("Slots: 2 8 2", "cards 1 and 3 are both in slot 2"),
        ("□,1,□,□,4,23,□,□,5", "one in a slot"),
        ("□,1,1", "card 1 appears twice"),
        ("Slots: 0 18446744073709551615", "could overflow"),
        ("Slots: 1 -2", "a whole number"),
        ("Slots:", "no cards"),
    ] {
        assert!(slots(text).unwrap_err().to_string().contains(expected), "{text}: {:?}", slots(text));
    }
}

#[test]
fn uno_cards_read_as_people_write_them() {
    let hands = |text: &str| Instance::parse(text, Some("uno")).map(|instance| instance.to_json()["hands"].to_string());
    for text in
        ["red:7 blue:0", "Red 7, BLUE 0", "R7;b0", "Hand: red7 Blue: 0", "My hand\nMode: solo\nPlayer 1: r 7\tblue:0"]
    {
        assert_eq!(hands(text).unwrap(), r#"[["red:7","blue:0"]]"#, "{text}");
    }
    for text in ["red:7 blue:0", "Red 7, BLUE 0", "Hand: R7 B0", "Hand 1: R7 B0"] {
        assert_eq!(Instance::parse(text, None).unwrap().game(), "uno", "{text}");
    }
    assert_eq!(hands("Mode: competitive\nred:1 5:2\nred:2 b:1").unwrap(), r#"[["red:1","5:2"],["red:2","b:1"]]"#);
    for (text, expected) in [
        ("red:skip", "action card"),
        ("R7 wild", "action card"),
        ("blue +2", "action card"),
        ("green draw 2", "action card"),
        ("red", "is not a card"),
        ("Mode: solo\nR1\nR2", "takes 1 hand, and this has 2"),
        ("Mode: cooperative\nR1", "takes 2 hands"),
        ("R1\nR2", "the mode is not given"),
        ("Skip: yes\nR1", "only to the cooperative mode"),
        ("Mode: solo\nMode: solo\nR1", "given twice"),
    ] {
        assert!(hands(text).unwrap_err().to_string().contains(expected), "{text}: {:?}", hands(text));
    }
}

//! Boards as players type them. Each must be read as its clean form is, or be refused.

use itertools::Itertools;
use serde_json::Value;

use crate::support::{Sandbox, project_file};

fn typed(name: &str) -> String {
    std::fs::read_to_string(project_file(&format!("tests/data/typed/{name}.txt"))).unwrap()
}

fn position(flags: &str, board: &str) -> Value {
    Sandbox::new().pipe(&format!("play - --json {flags}"), board).exits(0).json()["position"].clone()
}

fn hint(board: &str) -> Value {
    Sandbox::new().pipe("hint - --json --no-polish", board).exits(0).json()
}

#[test]
fn piles_and_cards_may_have_their_everyday_spellings() {
    let by_columns = position("", &typed("free-cell"));
    assert_eq!(by_columns, position("", &typed("free-cell-rows")));
    assert_eq!((&by_columns["in_cells"][1], &by_columns["cells"]), (&"6H".into(), &4.into()));
    assert_eq!(
        position("--game accordion", &typed("suit-first")),
        position("--game accordion", "8H 6D 4H 2D AS 3H 8D")
    );
    let together = typed("cards-run-together");
    let apart = together.trim().as_bytes().chunks(2).map(String::from_utf8_lossy).join(" ");
    assert_eq!(position("--game tripeaks", &together), position("--game tripeaks", &apart));
    let stars = typed("peg-star");
    assert_eq!(position("", &stars), position("", &stars.replace('o', ".").replace('*', "o")));
    assert_eq!(position("", &format!("{}Free cells: 2", typed("yukon-36")))["cells"], 2);
}

#[test]
fn a_stock_may_be_a_number_and_an_unseen_card_an_x() {
    let unseen = |cards: usize| format!("Stock:{}", " ??".repeat(cards));
    let klondike = typed("klondike");
    let clean = klondike.replace("Klondike, draw 1", "Game: klondike\nDraw: 1").replace("Deck: 24", &unseen(24));
    assert_eq!(hint(&klondike), hint(&clean.replace('x', "<??>")));
    assert_eq!(hint(&typed("tripeaks")), hint(&typed("tripeaks-hint-draws")));
    assert_eq!(hint(&typed("pyramid")), hint(&typed("pyramid").replace("Stock: 24 cards", &unseen(24))));
    let spider = typed("spider");
    assert_eq!(hint(&spider), hint(&spider.replace("\n-\n", "\n:\n").replace("Stock", "Foundations: KH\nStock")));
}

#[test]
fn played_cards_are_not_among_the_unseen_ones() {
    let discards = typed("tripeaks-discards");
    assert_eq!(hint(&discards), hint(&discards.replace("Hole: 2S KD 4S 6C 6D", "Waste: 6D\nPlayed: 6C 4S KD 2S")));
    assert_ne!(hint(&discards), hint(&discards.replace("2S KD 4S 6C ", "")));
    Sandbox::new().pipe("hint -", discards.replace("KD", "QH")).fails(2, "doubled cards: QH");
}

#[test]
fn ranks_alone_will_do_where_suits_do_not_matter() {
    let ranks = |board: &str| position("", board)["rows"].to_string().replace(['C', 'D', 'H', 'S'], "");
    assert!(ranks(&typed("pyramid-ranks")).starts_with(r#"[["A"],["3","4"],["7","4","A"],["K","T","J","J"]"#));
    let spider = "Game: spider-1-suit\nRanks: 2\nDecks: 2\nColumns: 3\n";
    assert_eq!(position("", &format!("{spider}<2> A\n2\nA")), position("", &format!("{spider}<2C> AC\n2C\nAC")));
}

#[test]
fn a_short_deck_goes_on_from_the_ace_with_the_six() {
    let board = position("", &typed("yukon-36"));
    assert_eq!((&board["ranks"], &board["after_ace"]), (&9.into(), &6.into()));
    let sandbox = Sandbox::new();
    let win = sandbox.pipe("solve - --json --certify --html page", board.to_string()).exits(0).json();
    let raised = win["moves"].as_array().unwrap().iter().filter_map(|chosen| chosen.as_str()?.strip_suffix("C -> f"));
    assert_eq!(raised.collect::<String>(), "A6789TJQK");
}

#[test]
fn the_suits_of_a_deal_can_be_named() {
    let sandbox = Sandbox::new();
    let deal = |suits: &str| {
        sandbox.run(&format!("deal spider --suits {suits} --seed 1 --json")).json()["columns"].to_string()
    };
    assert_eq!(deal("SH"), deal("2").replace('C', "H").replace('D', "S"));
    assert_eq!(deal("spades,hearts"), deal("SH"));
    sandbox.run("deal spider --suits SS").fails(2, "different suits such as SH");
}

#[test]
fn what_has_two_meanings_is_refused() {
    let ranks = typed("pyramid-ranks");
    for (board, cause) in [
        (typed("spider").replace("Suits: 2\n", ""), "add `Suits: 2` if there are no others"),
        (typed("klondike").replace("KS\n", "KS\n-\n"), "`-` is not a card"),
        (ranks[..ranks.find("Deck").unwrap()].to_owned() + "Deck: 5\nUnder-way: yes", "write `5 cards`"),
        (ranks.replace("\nA\n", "\n3\n"), "only 4 cards of the rank `3`"),
        (ranks.replace("\nA\n", "\nAS\n"), "since it has no suit"),
        (typed("klondike").replace("24", "2000000"), "which is the limit"),
    ] {
        Sandbox::new().pipe("hint -", board).fails(2, cause);
    }
}

#[test]
fn all_mistakes_are_named_at_once() {
    let board = typed("free-cell").replace("Home", "Hom").replace("10D", "1OD").replace("QH", "QX").replace("3H", "5H");
    let sandbox = Sandbox::new();
    for cause in [
        "line 3: unknown key `Hom`",
        "line 5: `1OD` is not a card",
        "line 7: `QX` is not",
        "line 11: 5H is listed twice",
    ] {
        sandbox.pipe("hint -", &board).fails(2, cause);
    }
}

#[test]
fn a_deck_whose_low_cards_are_up_is_not_taken_for_a_short_one() {
    let board = "Game: freecell\nFoundations: QC QD QH QS\nKC\nKD\nKH\nKS\n-\n-\n-\n-\n";
    assert_eq!(position("", board)["ranks"], 13);
    assert_eq!(position("", &format!("After-ace: 6\n{board}"))["ranks"], 9);
}

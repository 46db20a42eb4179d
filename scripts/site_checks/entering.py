"""Pasting a board, tapping one into place, and naming unseen cards as they turn up."""

import json

from playwright.sync_api import expect

from .site import Site

TOPS = ["AS", "7D", "TC", "5H", "8S", "QD", "3D"]
SHOWN = (
    "() => [...document.querySelectorAll('#board .piece')].map(piece => piece.dataset.pile + piece.dataset.name).sort()"
)


def check_pasting(site: Site) -> None:
    site.visit(game="golf", seed=1)
    site.open_panel("deal")
    site.page.fill("#paste-text", "Game: scorpion\n2H 1Z")
    site.press("#paste-form [type=submit]")
    expect(site.page.locator("#paste-fault")).to_contain_text("ine 2")
    site.page.fill("#paste-text", "3♥\u00a02♥\nA♥")
    site.page.select_option("#paste-game", "scorpion")
    site.reload()
    site.press("#paste-form [type=submit]")
    expect(site.page.locator("#game")).to_have_text("Scorpion")
    site.expect_in("AH", "c2")


def check_tapping_a_game_into_place(site: Site) -> None:
    site.visit(game="klondike", seed=1, draw=1)
    site.open_panel("enter")
    for column, top in enumerate(TOPS):
        for _ in range(column):
            site.press("#enter-unseen")
        site.press(f"#enter-palette [data-key='{top}']")
        site.press("#enter-next")
    expect(site.page.locator("#enter-palette [data-key='AS']")).to_have_attribute("aria-disabled", "true")
    expect(site.page.locator("#enter-missing")).to_contain_text("21 marked as unseen, so 24 still missing")
    site.press("#enter-done")
    expect(site.page.locator("#enter-fault")).not_to_be_empty()
    site.reload()
    site.press(site.page.get_by_role("button", name="Stock"))
    site.press("#enter-rest")
    expect(site.page.locator("#enter-missing")).to_contain_text("These are the unseen cards")
    site.press("#enter-done")
    site.expect_in("QD", "c6")
    expect(site.page.locator("#rules")).to_contain_text("A draw turns 1 card.")
    site.press("#ask")
    expect(site.message).to_contain_text("depends on the cards that you have not seen")

    site.press("#draw")
    expect(site.message).to_have_text("Which card has turned up in waste?")
    expect(site.page.locator("#turned [data-key='QD']")).to_have_attribute("aria-disabled", "true")
    site.press("#turned [data-key='3S']")
    site.expect_in("3S", "waste")
    site.press("#undo")
    expect(site.page.locator("#turned")).to_be_visible()
    site.page.keyboard.type("2s")
    site.expect_in("2S", "waste")
    site.reload()
    site.expect_in("2S", "waste")
    site.press("#hint")
    expect(site.message).to_contain_text("is a good try")


def check_the_last_unseen_cards_give_a_verdict(site: Site) -> None:
    site.visit(text="Game: klondike\nRanks: 2\nSuits: 2\nx x AC\nAD")
    site.tap(site.card("AC"))
    site.press("#turned [data-key='2D']")
    site.expect_in("2D", "c1")
    site.press("#ask")
    expect(site.page.locator("#verdict")).to_have_text("winnable")


def check_typing_spider_of_other_suits(site: Site) -> None:
    site.visit(game="spider-2-suits", seed=1)
    site.open_panel("enter")
    expect(site.page.locator(".pile.chosen")).to_be_visible()
    for column, top in enumerate(["as", "2h", "3s", "4h", "5s", "6h", "7s", "8h", "9s", "10h"]):
        site.page.keyboard.type("x" * (5 if column < 4 else 4) + top + "n")
    site.press(site.page.get_by_role("button", name="Stock"))
    site.press("#enter-rest")
    site.press("#enter-done")
    site.expect_in("TH", "c10")
    expect(site.page.locator("#board [data-pile=stock]")).to_have_count(50)


def check_a_base_rank_is_never_taken_from_another_deal(site: Site) -> None:
    site.visit(game="canfield", seed=1)
    site.open_panel("enter")
    site.press(site.page.get_by_role("button", name="Foundations"))
    site.page.keyboard.type("9c")
    site.press("#enter-done")
    expect(site.page.locator("#enter-fault")).to_contain_text("Choose the rank")
    site.page.select_option("#enter-base", "9")
    expect(site.page.locator("#enter-missing")).to_contain_text("51 not placed")


def check_every_kind_of_pile_can_be_entered(site: Site) -> None:
    """A deal that is copied into the editor comes out as it went in."""
    kinds = ["klondike", "scorpion", "eight-off", "canfield", "duchess", "bristol", "calculation", "bisley", "spider"]
    for game in [*kinds, "golf", "worm-hole", "tripeaks", "pyramid", "accordion", "gaps"]:
        site.visit(game=game, seed=1)
        site.open_panel("deal")
        site.page.check("#shows-face-down")
        dealt, rules = site.page.evaluate(SHOWN), site.page.inner_text("#rules")
        site.open_panel("enter")
        expect(site.page.locator(".pile.chosen")).to_be_visible()
        site.press("#enter-copy")
        expect(site.page.locator("#enter-missing"), game).to_have_text("Every card is placed.")
        site.press("#enter-done")
        expect(site.page.locator("#enter"), game).to_be_hidden()
        assert json.loads(site.in_address("text"))
        assert (site.page.evaluate(SHOWN), site.page.inner_text("#rules")) == (dealt, rules), game


CHECKS = [check_pasting, check_tapping_a_game_into_place, check_the_last_unseen_cards_give_a_verdict]
THOROUGH = [
    check_a_base_rank_is_never_taken_from_another_deal,
    check_typing_spider_of_other_suits,
    check_every_kind_of_pile_can_be_entered,
]

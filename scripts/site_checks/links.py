"""The address: reloading, sharing, and what a stranger may have put in it."""

from playwright.sync_api import expect

from .site import Site

MARKUP = "<img src=x onerror=alert(1)>"
# Version 1 of the address. These must never be written again: they stand for links that users have kept.
STORED = [
    ("v=1&game=free-cell&microsoft=1&cells=2&moves=6S~cell,9C~cell&played=1", "6S", "cell", 1),
    ("v=1&game=klondike&seed=1&draw=1&worry_back=no&moves=TD~JS&played=1", "TD", "c3", 1),
    (
        "v=1&game=klondike&text=Ranks%3A+2%0ASuits%3A+2%0Ax+x+AC%0AAD&seen=2D@/columns/0/1@1&moves=AC~f&played=1",
        "2D",
        "c1",
        1,
    ),
]


def check_a_reload_and_a_link_keep_the_game(site: Site) -> None:
    site.visit("game=klondike")
    seed = site.in_address("seed")
    for _ in range(3):
        site.press("#draw")
    site.press("#undo")
    site.expect_played(2)
    waste = [card.get_attribute("data-name") for card in site.page.locator("#board [data-pile=waste]").all()]
    site.visit(site.page.evaluate("location.hash").removeprefix("#"))
    assert site.in_address("seed") == seed != ""
    for card in waste:
        site.expect_in(str(card), "waste")
    site.reload()
    site.press("#redo")
    site.expect_played(3)


def check_stored_links_open(site: Site) -> None:
    for link, card, pile, played in STORED:
        site.visit(link)
        site.expect_in(card, pile)
        site.expect_played(played)
        assert site.page.evaluate("location.hash") == f"#{link}"


def check_bad_links_show_no_game(site: Site) -> None:
    for link, cause in [
        ("v=2&game=klondike&seed=1", "later release"),
        ("game=klondike&seed=1&drw=1", "drw"),
        ("game=klondike&seed=1&draw=1&draw=3", "twice"),
        ("game=klondike&seed=1&microsoft=1", "microsoft"),
        ("game=klondike&seed=1.5", "whole number"),
        ("game=klondike&seed=1&moves=KS~f", "illegal"),
        ("game=klondike&seed=1&moves=draw&played=4", "cut short"),
        ("game=klondike&seed=1&__proto__=1", "__proto__"),
        (f"game={MARKUP}&seed=1", MARKUP),
        (f"text=Game: scorpion%0AAH {MARKUP}", "<img"),
        (f"game=klondike&seed=1&moves={MARKUP}", "<img"),
    ]:
        site.visit(link)
        expect(site.message).to_contain_text(cause)
        expect(site.page.locator(".piece, img")).to_have_count(0)
    site.visit(game="klondike", seed=1)
    site.page.evaluate("location.hash = 'game=nonsense&seed=1'")
    expect(site.message).to_contain_text("cannot be opened")
    expect(site.page.locator(".piece")).to_have_count(0)


def check_labels_stay_text(site: Site) -> None:
    site.visit(text=f'{{"game": "scorpion", "columns": [["2H"], ["AH"]], "labels": ["{MARKUP}"]}}')
    expect(site.page.locator(".gadget")).to_have_text(MARKUP)
    expect(site.page.locator("img")).to_have_count(0)


CHECKS = [check_a_reload_and_a_link_keep_the_game]
THOROUGH = [check_stored_links_open, check_bad_links_show_no_game, check_labels_stay_text]

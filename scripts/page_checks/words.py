"""What the page says: its title, the legend, the ending and a loss's reason."""

import json
import re

from playwright.sync_api import expect

from .pages import DESKTOP, PHONE, PHONE_ON_ITS_SIDE, Pages, box_of, bundled


def check_the_heading_is_in_a_players_words(pages: Pages) -> None:
    for name, title, rules in [
        ("spider", "Spider, 2 suits", "Columns are built in any suit. You may move a sequence of one suit."),
        ("klondike", "Klondike", "A draw turns 3 cards. Redeals are unlimited."),
        ("freecell", "FreeCell", "You have 4 free cells."),
        ("uno-solo", "UNO", "The game is for one player."),
    ]:
        page, _ = pages.open(bundled(name), DESKTOP)
        expect(page.locator("#game")).to_have_text(title)
        expect(page.locator("#rules")).to_contain_text(rules)


def check_each_line_of_a_reason_is_a_sentence(pages: Pages) -> None:
    page, _ = pages.open(bundled("uno-competitive"), DESKTOP)
    expect(page.locator("#reason p")).to_have_text([re.compile(r"^The .*\.$")] * 2)


def check_legend_has_only_what_applies(pages: Pages) -> None:
    for name, entries in {
        "klondike": ["move next", "goes here", "face down", "foundation"],
        "gaps": ["move next", "goes here"],
        "peg-english": ["jumps next", "removed", "lands here", "must end with a peg"],
        "peg-fools": ["jumps next", "removed", "lands here"],
        "peg-french": ["must end with a peg", "mark or weight"],
        "scorpion-deadlock": ["part in the loss", "waits for", "face down"],
    }.items():
        page, result = pages.open(bundled(name), PHONE)
        if "moves" in result:
            page.click("#show-legend")
        expect(page.locator("#legend li:visible")).to_have_count(len(entries))
        expect(page.locator("#legend li")).to_contain_text(entries)


def check_endings(pages: Pages) -> None:
    for instance, ending in [
        (bundled("uno-solo"), "The whole hand has been played."),
        (bundled("uno-competitive"), "Player 2 has no card to play"),
        ("Game: uno\nMode: cooperative\nHand 1: R1 R3\nHand 2: R2 R4", "Player 1 has gone out first."),
        (bundled("stacking"), "in one pile. The cost is 10, which is the least possible."),
        (bundled("peg-english"), "One peg is left, in d4."),
    ]:
        page, _ = pages.open(instance, PHONE)
        expect(page.locator("#status")).not_to_contain_text(ending)
        page.keyboard.press("End")
        expect(page.locator("#status")).to_contain_text(ending)


def check_long_reasons_can_be_read(pages: Pages) -> None:
    for size in [PHONE, PHONE_ON_ITS_SIDE]:
        page, result = pages.open(bundled("scorpion-deadlock"), size)
        file, reason = pages.work / "page.html", result["explanation"]
        file.write_text(file.read_text().replace(json.dumps(reason), json.dumps(". ".join([reason] * 15))))
        page.reload()
        assert len(page.inner_text("#reason")) > 15 * len(reason)
        assert box_of(page, "#reason")["bottom"] <= box_of(page, "header")["bottom"], "the reason is cut short"
        assert box_of(page, "#window")["height"] >= 300, "the reason has squeezed the board"
        assert page.evaluate("document.documentElement.scrollWidth") <= size[0]
        marked = {card.get_attribute("title") for card in page.locator("#board .marked").all()}
        assert set(page.locator("#reason mark").all_text_contents()) == marked != set()
        pages.photograph(page, f"long-reason-{size[0]}")


def check_losses_can_be_followed(pages: Pages) -> None:
    """Every card that a reason names is marked, the legend has no arrow that is not drawn, and a best line ends lost."""
    for deal in ["freecell --microsoft 11982", "scorpion --seed 1", "golf --seed 8"]:
        for size in [DESKTOP, PHONE]:
            page, result = pages.open(pages.run("deal", *deal.split()), size)
            marked = {card.get_attribute("title") for card in page.locator("#board .marked").all()}
            assert set(re.findall(r"\b[2-9ATJQK][CDHS]\b", result["explanation"])) == marked
            assert (page.locator("#legend .arrow").count() > 0) == (page.locator("#board .arrow").count() > 0)
            pages.photograph(page, f"loss-{deal.split()[0]}-{size[0]}")
            if "best_line" in result:
                page.keyboard.press("End")
                expect(page.locator("#next")).to_have_text("Lost")


def check_gadgets_are_labelled(pages: Pages) -> None:
    layout = pages.run("reduce", "scorpion-1suit", "-", given="p cnf 3 1\n1 -2 3 0\n")
    for size in [DESKTOP, PHONE]:
        page, _ = pages.open(layout, size)
        expect(page.locator(".gadget")).to_contain_text(["x1 in C1", "x1", "¬x1"])
        label, name = box_of(page, ".gadget"), box_of(page, ".place span")
        assert box_of(page, "#board")["top"] <= label["top"] and label["bottom"] <= name["top"] + 1, "a label is hidden"
        pages.photograph(page, f"gadgets-{size[0]}")


CHECKS = [
    check_the_heading_is_in_a_players_words,
    check_each_line_of_a_reason_is_a_sentence,
    check_legend_has_only_what_applies,
    check_endings,
    check_long_reasons_can_be_read,
    check_losses_can_be_followed,
    check_gadgets_are_labelled,
]

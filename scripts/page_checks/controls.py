"""The buttons, the keys, the list of moves and the address."""

import re

from playwright.sync_api import expect

from .pages import DESKTOP, PHONE, PHONE_ON_ITS_SIDE, Pages, bundled, expect_played


def check_controls(pages: Pages) -> None:
    page, result = pages.open(bundled("scorpion"), PHONE)
    length, count = len(result["moves"]), page.locator("#count")
    for button, played in [("step", 1), ("step", 2), ("back", 1), ("last", length), ("first", 0)]:
        page.click(f"#{button}")
        expect(count).to_have_text(f"{played} / {length}")
    for key, played in [("ArrowLeft", 0), ("PageDown", 10), ("End", length), ("ArrowRight", length), ("Home", 0)]:
        page.keyboard.press(key)
        expect(count).to_have_text(f"{played} / {length}")
    page.keyboard.press("Space")
    expect(count).not_to_have_text(f"0 / {length}")
    page.keyboard.press("Space")
    expect(page.locator("#play")).to_have_text("Play")
    page.click("#scrub")
    assert abs(int(count.inner_text().split()[0]) - length / 2) <= 1
    page.select_option("#speed", "30")
    page.click("#play")
    expect(page.locator("#next")).to_have_text("Won", timeout=60_000)
    expect(page.locator("#play")).to_have_text("Play")


def check_keys_work_after_any_control(pages: Pages) -> None:
    page, result = pages.open(bundled("klondike"), DESKTOP)
    # With the clock stopped, playing makes no move.
    page.clock.install(time=0)
    page.clock.pause_at(3600)
    page.focus("#speed")
    page.keyboard.press("ArrowDown")

    def expect_keys_to_work(space: bool = True) -> None:
        for key, played in [("Home", 0), ("ArrowRight", 1), ("ArrowRight", 2), ("ArrowLeft", 1)]:
            page.keyboard.press(key)
            expect_played(page, played, result)
        for label in ["Pause", "Play"] if space else []:
            page.keyboard.press("Space")
            expect(page.locator("#play")).to_have_text(label)

    expect_keys_to_work()
    expect(page.locator("#speed")).to_have_value("6")
    for control in [page.locator("#move-list button").nth(5), *page.locator("footer :is(button, input)").all()]:
        page.focus("#back")
        control.click(force=True)
        expect_keys_to_work()
        control.focus()
        expect_keys_to_work(space=False)
    page.focus("#step")
    page.keyboard.press("Space")
    expect_played(page, 2, result)


def check_move_list(pages: Pages) -> None:
    for size in [DESKTOP, PHONE, PHONE_ON_ITS_SIDE]:
        page, result = pages.open(bundled("peg-english"), size)
        if size != DESKTOP:
            expect(page.locator("#moves")).to_be_hidden()
            page.click("#show-moves")
        expect(page.locator("#move-list .move")).to_have_text([m.replace("->", "→") for m in result["moves"]] + ["Won"])
        page.locator("#move-list button").nth(20).click()
        expect_played(page, 20, result)
        current = page.locator("#move-list [aria-current]")
        current.focus()
        page.keyboard.press("ArrowDown")
        expect_played(page, 21, result)
        expect(current).to_be_focused()
        page.keyboard.press("Home")
        expect(current).to_contain_text(result["moves"][0].replace("->", "→"))
        expect(current).to_be_in_viewport()


def check_long_move_list(pages: Pages) -> None:
    page, result = pages.open("Game: uno\n" + " ".join(f"red:{number}" for number in range(600)), DESKTOP)
    expect(page.locator("#move-list li")).to_have_count(500)
    page.click("#later")
    expect_played(page, 500, result)
    expect(page.locator("#move-list li")).to_have_count(101)
    expect(page.locator("#later")).to_be_hidden()
    page.click("#earlier")
    expect_played(page, 499, result)


def check_reload_keeps_the_place(pages: Pages) -> None:
    page, result = pages.open(bundled("klondike"), DESKTOP)
    address, visits = page.url, page.evaluate("history.length")
    for key in ["PageDown", "ArrowRight", "ArrowRight"]:
        page.keyboard.press(key)
    expect(page).to_have_url(re.compile("#played=12$"))
    assert page.evaluate("history.length") == visits, "steps fill the browser's history"
    page.reload()
    expect_played(page, 12, result)
    for fragment, played in [("played=5", 5), ("played=99999999999", len(result["moves"])), ("played=-x", 0)]:
        page.goto(f"{address}#{fragment}")
        expect_played(page, played, result)


CHECKS = [
    check_controls,
    check_keys_work_after_any_control,
    check_move_list,
    check_long_move_list,
    check_reload_keeps_the_place,
]

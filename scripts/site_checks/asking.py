"""Whether the game can be won, hints, wins and the reasons for losses."""

from playwright.sync_api import expect

from .playing import ENDGAME
from .site import Site

# Forty Thieves, in a deal that stays undecided.
HARD = "game=forty-thieves&seed=3"


def check_a_win(site: Site) -> None:
    site.visit(text=ENDGAME)
    site.press("#ask")
    expect(site.page.locator("#verdict")).to_have_text("winnable")
    site.press("#hint")
    expect(site.message).to_contain_text("keeps the win")
    expect(site.page.locator("#board .moving")).to_have_count(1)
    site.press("#offer")
    site.expect_played(1)
    expect(site.page.locator("#verdict")).to_be_hidden()
    site.press("#win")
    site.expect_to_play_by_itself()
    site.press("#play")
    site.page.keyboard.press("End")
    expect(site.message).to_contain_text("Won. Every card is on its foundation.")


def check_a_lost_deal_shows_its_reason(site: Site) -> None:
    site.visit(game="scorpion", seed=1)
    site.press("#ask")
    expect(site.page.locator("#verdict")).to_have_text("unwinnable")
    marked = {card.get_attribute("title") for card in site.page.locator("#board .marked").all()}
    assert set(site.message.locator("mark").all_text_contents()) == marked != set()


def check_the_move_that_lost_is_named(site: Site) -> None:
    site.visit(text="Game: peg\nGoal: any\n.oo.o", moves="c1~a1")
    site.press("#ask")
    expect(site.message).to_contain_text("Move 1, c1 → a1, lost the game. b1 → d1 would have kept the win.")
    site.press("#offer")
    site.expect_played(0)


def check_play_goes_on_during_a_long_question(site: Site) -> None:
    site.visit(HARD)
    site.press("#ask")
    expect(site.page.locator("#clock")).to_contain_text(" s")
    site.press("#offer")
    expect(site.message).to_have_text("Stopped.")
    site.press("#ask")
    expect(site.message).to_contain_text("Thinking")
    site.press("#draw")
    expect(site.message).to_have_text("Move 1: draw")
    expect(site.page.locator("#offer")).to_be_hidden()


def check_blind_hints_and_face_down_cards(site: Site) -> None:
    site.visit(game="klondike", seed=1)
    site.open_panel("deal")
    site.page.check("#is-blind")
    site.page.check("#shows-face-down")
    site.reload()
    expect(site.page.locator("#board .piece[data-name]")).to_have_count(52)
    site.press("#show-deal")
    site.press("#hint")
    expect(site.message).to_contain_text("is a good try")
    expect(site.page.locator("#verdict")).to_be_hidden()


CHECKS = [
    check_a_win,
    check_a_lost_deal_shows_its_reason,
    check_the_move_that_lost_is_named,
    check_play_goes_on_during_a_long_question,
    check_blind_hints_and_face_down_cards,
]

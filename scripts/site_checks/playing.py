"""Dealing, and playing by taps, drags and keys."""

from playwright.sync_api import expect

from .site import Site

ENDGAME = "Game: freecell\nFoundations: 9C 9D 9H 9S\nKC QD JC\nKD TH\nKH QS JH TS\nKS\nQC JD TC\nQH JS TD\n:\n:"
LABEL = "document.activeElement.ariaLabel"


def check_dealing(site: Site) -> None:
    site.visit("")
    expect(site.page.locator("#game")).to_have_text("Klondike")
    expect(site.page.locator("#board .piece[data-name]")).to_have_count(7)
    site.open_panel("deal")
    site.page.select_option("#deal-game", label="FreeCell")
    site.page.select_option("#deal-numbering", "greenfelt")
    site.page.fill("#deal-number", "#11,982")
    site.press("#deal-form [type=submit]")
    expect(site.page.locator("#deal-fault")).to_contain_text("klondike")
    site.page.select_option("#deal-numbering", "microsoft")
    site.press("#deal-form [type=submit]")
    expect(site.page.locator("h1")).to_have_text("FreeCell Microsoft 11982")
    site.expect_in("AH", "c1")
    site.page.go_back()
    expect(site.page.locator("#game")).to_have_text("Klondike")


def check_taps_and_undo(site: Site) -> None:
    site.visit(text=ENDGAME)
    site.tap(site.card("TH"))
    expect(site.page.locator("#board .target")).not_to_have_count(0)
    site.tap(site.card("JC"))
    site.expect_in("TH", "c1")
    site.tap(site.card("TS"))
    site.tap(site.card("TS"))
    site.expect_in("TS", "spades")
    site.tap(site.card("KS"))
    site.tap(site.page.locator("#board .place[title=cell]").nth(2))
    site.expect_in("KS", "cell")
    for _ in range(3):
        site.press("#undo")
    site.expect_in("TH", "c2")
    site.press("#redo")
    site.expect_in("TH", "c1")


def check_drags(site: Site) -> None:
    site.visit(text=ENDGAME)
    site.drag(site.card("TH"), site.card("KS"))
    expect(site.message).to_contain_text("KS")
    site.expect_in("TH", "c2")
    site.drag(site.card("TH"), site.place("clubs"))
    site.expect_in("TH", "hearts")
    # A run goes through the cells, card by card.
    site.drag(site.card("QC"), site.card("KD"))
    for card in ["QC", "JD", "TC"]:
        site.expect_in(card, "c2")
    site.drag(site.card("KS"), site.place("c8"))
    site.expect_in("KS", "c8")


def check_the_stock(site: Site) -> None:
    site.visit(game="klondike", seed=1, redeals=1)
    site.tap(site.page.locator("#board [data-pile=stock]").first)
    expect(site.page.locator("#board [data-pile=waste][data-name]")).to_have_count(3)
    for _ in range(7):
        site.press("#draw")
    expect(site.page.locator("#draw")).to_have_text("Redeal")
    site.tap(site.place("stock"))
    site.expect_played(9)


def choose_by_keys(site: Site, label: str) -> None:
    for _ in range(60):
        if label in site.page.evaluate(LABEL):
            site.page.keyboard.press("Enter")
            return
        site.page.keyboard.press("ArrowRight")
    raise AssertionError(f"the cursor never reaches {label}")


def check_keys(site: Site) -> None:
    site.visit(text=ENDGAME)
    site.page.focus("#show-moves")
    for _ in range(3):
        if site.page.locator("#cursor :focus").count() == 0:
            site.page.keyboard.press("Tab")
    choose_by_keys(site, "10H in c2")
    site.page.keyboard.press("Escape")
    expect(site.page.locator("#board .moving")).to_have_count(0)
    choose_by_keys(site, "10H in c2")
    choose_by_keys(site, "foundation")
    site.expect_in("TH", "hearts")
    choose_by_keys(site, "QC in c5")
    expect(site.page.locator("#board .moving")).to_have_count(3)
    choose_by_keys(site, "to c2")
    site.expect_in("TC", "c2")
    site.page.keyboard.press("Home")
    site.expect_in("TH", "c2")
    site.page.keyboard.press("r")
    site.expect_in("TH", "hearts")
    site.page.keyboard.press("Control+z")
    site.expect_in("TH", "c2")
    site.page.press("#show-edit", "Enter")
    expect(site.page.locator("#edit :focus")).to_have_count(1)
    site.page.keyboard.press("Escape")
    expect(site.page.locator("#show-edit")).to_be_focused()


def check_cards_are_large_enough(site: Site) -> None:
    for game in ["klondike", "spider-2-suits", "gaps", "forty-thieves", "black-hole", "accordion"]:
        site.visit(game=game, seed=1)
        stage = site.page.locator("#stage").bounding_box()
        site.open_panel("moves")
        card, after = (
            site.page.locator("#board .piece").first.bounding_box(),
            site.page.locator("#stage").bounding_box(),
        )
        assert card and stage and after
        assert card["width"] >= 30, game
        assert after["height"] >= 0.85 * stage["height"], "the list of moves squeezes the board"
        expect(site.page.locator("#win")).to_be_in_viewport(ratio=1)
        site.press("#show-moves")


def check_hints_can_be_followed_by_drags_in_every_kind_of_game(site: Site) -> None:
    games = {
        "scorpion": 16,
        "spider-1-suit": 1,
        "canfield": 1,
        "calculation": 1,
        "golf": 2,
        "tripeaks": 1,
        "pyramid": 1,
    }
    for game, seed in (games | {"accordion": 1, "gaps": 1, "peg": 1, "stacking": 1}).items():
        site.visit(game=game, seed=seed)
        site.press("#win")
        expect(site.page.locator("#play"), game).to_have_text("Pause")
        site.press("#play")
        site.page.keyboard.press("Home")
        line = site.page.locator("#move-list .move").all_text_contents()
        for played in range(4):
            site.expect_played(played)
            moving = site.page.locator("#board .moving")
            if line[played] in ["draw", "deal"]:
                site.press("#draw")
            elif game == "pyramid" and moving.count() == 2:
                site.drag(moving.first, moving.last)
            else:
                lowest = min(moving.all(), key=lambda piece: int(piece.evaluate("piece => piece.style.zIndex")))
                site.drag(lowest, site.page.locator("#board .target"))
            site.expect_played(played + 1)
            assert site.page.locator("#move-list .move").nth(played).text_content() == line[played], game
            if site.page.locator("#move-list li").count() < len(line):
                break


CHECKS = [check_dealing, check_taps_and_undo, check_drags, check_the_stock, check_keys, check_cards_are_large_enough]
THOROUGH = [check_hints_can_be_followed_by_drags_in_every_kind_of_game]

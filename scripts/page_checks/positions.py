"""The page shows the positions that the rules give, whatever the result."""

import re
from pathlib import Path
from typing import Any

from playwright.sync_api import Page, expect

from .pages import DESKTOP, PHONE, Pages, bundled

PILES = """() => {
    const pieces = [...document.querySelectorAll('#board .piece')].sort((a, b) => a.style.zIndex - b.style.zIndex);
    const name = piece => piece.classList.contains('down') ? `<${piece.dataset.name}>` : piece.dataset.name;
    return pieces.map(piece => [piece.dataset.pile, name(piece)]);
}"""


def assert_shows(page: Page, board: dict[str, Any]) -> None:
    """The page's piles are those that solsat's rules give."""
    piles: dict[str, list[str]] = {}
    for pile, piece in page.evaluate(PILES):
        piles.setdefault(pile, []).append(piece)
    if board["game"] == "peg":
        cells = [(x, y, cell) for y, row in enumerate(board["board"], 1) for x, cell in enumerate(row)]
        assert set(piles) == {f"{chr(ord('a') + x)}{y}" for x, y, cell in cells if cell == "o"}
    for number, column in enumerate(board.get("columns", []), 1):
        assert piles.get(f"c{number}", []) == column
    for number, row in enumerate(board.get("rows", []), 1):
        lines = [f"row {number}", *(f"r{number}c{column}" for column in range(1, len(row) + 1))]
        assert {card for line in lines for card in piles.get(line, [])} == set(row) - {None}
    for number, card in enumerate(board.get("row", []), 1):
        assert piles[f"place {number}"][-1] == card
    if board.get("hole"):
        assert piles["hole"][-1] == board["hole"]
    for number, hand in enumerate(board.get("hands", []), 1):
        assert sorted(piles.get(f"hand {number}", [])) == sorted(hand)
    for pile in board.get("piles", []):
        assert piles[f"slot {pile['slot']}"] == [str(card) for card in range(pile["highest"], pile["lowest"] - 1, -1)]
    assert piles.get("waste", []) == board.get("waste", [])


def check_bundled(pages: Pages, file: Path) -> None:
    page, result = pages.open(file.read_text(), DESKTOP, "--boards")
    boards = result.get("boards", [])
    for board in boards:
        assert page.locator("#board .moving").count() > 0 or "pass" in page.inner_text("#next")
        page.keyboard.press("ArrowRight")
        assert_shows(page, board)
    if boards:
        expect(page.locator("#ending")).to_have_text(re.compile(r"\w+ \w+ \w+.*\."))
    for board in reversed(boards[len(boards) // 4 : -1]):
        page.keyboard.press("ArrowLeft")
        assert_shows(page, board)
    if not boards:
        assert page.locator("#board :is(.marked, .label, .arrow)").count() > 0, "the loss's reason is not drawn"
    pages.photograph(page, file.stem)
    page.set_viewport_size({"width": PHONE[0], "height": PHONE[1]})
    page.wait_for_function("() => document.getElementById('window').scrollWidth <= innerWidth")
    pages.photograph(page, f"{file.stem}-phone")


def check_odd_results(pages: Pages) -> None:
    page, _ = pages.open(bundled("scorpion"), DESKTOP, "--horizon", "1")
    expect(page.locator("#reason")).to_contain_text("wins-only")
    page, _ = pages.open("Game: uno\nconstructor:1 __proto__:1", DESKTOP)
    expect(page.locator("#board .piece")).to_have_count(2)
    markup = "</script><img src=x onerror=alert(1)>"
    solver = f"sh -c 'echo s UNSATISFIABLE' '{markup}'"
    page, _ = pages.open("Game: uno\nR1 B2", DESKTOP, "--encoding", "steps", "--solver-cmd", solver)
    expect(page.locator("#reason")).to_contain_text(markup)


def check_a_deal_that_is_won_already(pages: Pages) -> None:
    page, _ = pages.open("Game: scorpion\n2H AH", DESKTOP)
    expect(page.locator("#status")).to_contain_text("Won without a move")


CHECKS = [check_odd_results, check_a_deal_that_is_won_already]

#!/usr/bin/env python3
"""Opens the pages of `solsat solve --html` in headless Chromium, and uses them as a person would.

Needs the Python package playwright, and chromium on the path.
"""

import argparse
import json
import shutil
import subprocess
import tempfile
from pathlib import Path
from subprocess import PIPE
from typing import Any

from playwright.sync_api import Browser, Page, expect, sync_playwright

INSTANCES = Path(__file__).parent.parent / "instances"
DESKTOP, PHONE = (1000, 800), (360, 700)
PILES = """() => {
    const pieces = [...document.querySelectorAll('.piece')].sort((a, b) => a.style.zIndex - b.style.zIndex);
    return pieces.map(piece => [piece.dataset.pile, piece.classList.contains('down') ? `<${piece.title}>` : piece.title]);
}"""


class Pages:
    def __init__(self, solsat: Path, browser: Browser, work: Path, screenshots: Path | None) -> None:
        self.solsat, self.browser, self.work, self.screenshots = solsat, browser, work, screenshots
        self.faults: list[str] = []

    def run(self, *arguments: str | Path, given: str = "") -> str:
        return subprocess.run([self.solsat, *arguments], input=given, stdout=PIPE, text=True, check=False).stdout

    def open(self, instance: str, size: tuple[int, int], *flags: str) -> tuple[Page, Any]:
        file = self.work / "page.html"
        result = json.loads(self.run("solve", "-", "--json", "--html", file, *flags, given=instance))
        page = self.browser.new_page(viewport={"width": size[0], "height": size[1]}, offline=True)
        page.emulate_media(reduced_motion="reduce")
        page.on("pageerror", lambda error: self.faults.append(str(error)))
        page.on("console", lambda message: self.faults.append(message.text))
        page.on("request", lambda sent: None if sent.url == file.as_uri() else self.faults.append(sent.url))
        page.goto(file.as_uri())
        expect(page.locator("#verdict")).to_have_text(result["verdict"])
        assert page.evaluate("document.documentElement.scrollWidth") <= size[0], "the page is too wide"
        return page, result

    def photograph(self, page: Page, name: str) -> None:
        if self.screenshots:
            page.screenshot(path=self.screenshots / f"{name}.png")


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
        assert page.locator(".moving").count() > 0 or "pass" in page.inner_text("#next")
        page.keyboard.press("ArrowRight")
        assert_shows(page, board)
    for board in reversed(boards[len(boards) // 4 : -1]):
        page.keyboard.press("ArrowLeft")
        assert_shows(page, board)
    if not boards:
        assert page.locator(".marked, .label, #arrows g path").count() > 0, "the loss's reason is not drawn"
    pages.photograph(page, file.stem)
    page.set_viewport_size({"width": PHONE[0], "height": PHONE[1]})
    page.wait_for_function("() => document.getElementById('window').scrollWidth <= innerWidth")
    pages.photograph(page, f"{file.stem}-phone")
    page.close()


def check_controls(pages: Pages) -> None:
    page, result = pages.open((INSTANCES / "scorpion.txt").read_text(), PHONE)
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


def check_large(pages: Pages) -> None:
    clauses = [f"{v} -{v % 100 + 1} {(v + step) % 100 + 1} 0" for v in range(1, 101) for step in (2, 3, 5)]
    layout = pages.run("reduce", "scorpion-4suit", "-", given="\n".join(["p cnf 100 300", *clauses]))
    page, result = pages.open(layout, DESKTOP)
    assert len(result["moves"]) > 3000
    for keys in [["ArrowRight"], ["End", "ArrowLeft"], ["PageUp"] * 20]:
        for key in keys:
            page.keyboard.press(key)
        expect(page.locator(".moving").first).to_be_in_viewport()
        assert page.locator(".piece").count() < 1500
    pages.photograph(page, "large")


def check_odd_results(pages: Pages) -> None:
    page, _ = pages.open((INSTANCES / "scorpion.txt").read_text(), DESKTOP, "--horizon", "1")
    expect(page.locator("#reason")).to_contain_text("wins-only")
    page, _ = pages.open("Game: uno\nconstructor:1 __proto__:1", DESKTOP)
    expect(page.locator(".piece")).to_have_count(2)
    markup = "</script><img src=x onerror=alert(1)>"
    solver = f"sh -c 'echo s UNSATISFIABLE' '{markup}'"
    page, _ = pages.open("Game: uno\nR1 B2", DESKTOP, "--encoding", "steps", "--solver-cmd", solver)
    expect(page.locator("#reason")).to_contain_text(markup)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("solsat", type=Path)
    parser.add_argument("--screenshots", type=Path, help="a folder to save pictures in")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as work, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        pages = Pages(options.solsat, browser, Path(work), options.screenshots)
        for file in sorted(INSTANCES.glob("*.txt")):
            print(file.name, flush=True)
            check_bundled(pages, file)
        for check in [check_controls, check_large, check_odd_results]:
            print(check.__name__, flush=True)
            check(pages)
        assert not pages.faults, pages.faults


if __name__ == "__main__":
    main()

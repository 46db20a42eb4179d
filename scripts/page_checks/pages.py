"""Makes pages with solsat, and opens them in a browser."""

import json
import subprocess
from pathlib import Path
from subprocess import PIPE
from typing import Any

from playwright.sync_api import Browser, Page, expect

INSTANCES = Path(__file__).parent.parent.parent / "instances"
DESKTOP, PHONE, PHONE_ON_ITS_SIDE = (1000, 800), (360, 700), (844, 390)


def bundled(name: str) -> str:
    return (INSTANCES / f"{name}.txt").read_text()


def box_of(page: Page, selector: str) -> dict[str, float]:
    box: dict[str, float] = page.locator(selector).first.evaluate("element => element.getBoundingClientRect().toJSON()")
    return box


def expect_played(page: Page, played: int, result: Any) -> None:
    expect(page.locator("#count")).to_have_text(f"{played} / {len(result['moves'])}")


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

    def close_all(self) -> None:
        for context in self.browser.contexts:
            context.close()

"""The site in a browser, and the things that a player does with it."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Thread
from urllib.parse import parse_qs, urlencode, urlsplit

from playwright.sync_api import Browser, Locator, Request, expect

from page_checks.pages import DESKTOP

WEB = Path(__file__).parent.parent.parent / "web"
PATIENCE = 30_000


class QuietHandler(SimpleHTTPRequestHandler):
    def log_message(self, *_: object) -> None:
        pass


@contextmanager
def served() -> Iterator[str]:
    """The site is in a folder of the server, as it is on most hosts."""
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(QuietHandler, directory=WEB)) as server:
        Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/public/"
        server.shutdown()


class Site:
    def __init__(self, browser: Browser, address: str, size: tuple[int, int], work: Path) -> None:
        self.address, self.work, self.is_phone = address, work, size != DESKTOP
        self.faults: list[str] = []
        self.page = browser.new_page(
            viewport={"width": size[0], "height": size[1]}, has_touch=self.is_phone, reduced_motion="reduce"
        )
        self.page.on("pageerror", lambda error: self.faults.append(str(error)))
        self.page.on("console", lambda message: self.faults.append(message.text))
        self.page.context.on("request", self._watch)
        self.message = self.page.locator("#message")
        expect.set_options(timeout=PATIENCE)

    def _watch(self, request: Request) -> None:
        """Nothing is asked for but the site's own files, and nothing is sent with that."""
        own = [self.address + name for name in ["", "site.js", "site.css", "worker.js", "solsat.wasm"]]
        if request.url.split("#")[0] not in own or request.method != "GET":
            self.faults.append(request.url)

    def visit(self, fragment: str = "", **keys: str | int) -> None:
        self.page.goto("about:blank")
        self.page.goto(f"{self.address}#{fragment or urlencode(keys)}")
        self._wait_for_the_game()

    def reload(self) -> None:
        self.page.reload()
        self._wait_for_the_game()

    def _wait_for_the_game(self) -> None:
        expect(self.message).not_to_contain_text("Loading")
        assert self.page.evaluate("document.documentElement.scrollWidth <= innerWidth"), "the page is too wide"

    def in_address(self, key: str) -> str:
        address: str = self.page.evaluate("location.href")
        return parse_qs(urlsplit(address).fragment).get(key, [""])[0]

    def expect_played(self, played: int) -> None:
        expect(self.page.locator("#move-list li").nth(played).locator("button")).to_have_attribute(
            "aria-current", "step"
        )

    def expect_to_play_by_itself(self) -> None:
        expect(self.page).to_have_url(re.compile(r"played=([2-9]|\d\d+)$"))

    def press(self, target: str | Locator) -> None:
        locator = self.page.locator(target) if isinstance(target, str) else target
        locator.tap() if self.is_phone else locator.click()

    def open_panel(self, name: str) -> None:
        if self.page.is_hidden(f"#{name}"):
            self.press(f"#show-{name}")

    def card(self, name: str) -> Locator:
        return self.page.locator(f"#board .piece[data-name='{name}']")

    def place(self, name: str) -> Locator:
        return self.page.locator(f"#board .place[title='{name}']").first

    def expect_in(self, card: str, pile: str) -> None:
        expect(self.card(card)).to_have_attribute("data-pile", pile)

    def _corner(self, element: Locator) -> tuple[float, float]:
        """A point that the next card of a column leaves in sight."""
        box = element.bounding_box()
        assert box
        return box["x"] + box["width"] / 2, box["y"] + box["width"] / 5

    def tap(self, element: Locator) -> None:
        x, y = self._corner(element)
        self.page.touchscreen.tap(x, y) if self.is_phone else self.page.mouse.click(x, y)

    def drag(self, element: Locator, onto: Locator) -> None:
        (x, y), (to_x, to_y) = self._corner(element), self._corner(onto)
        path = [(x + (to_x - x) * step / 4, y + (to_y - y) * step / 4) for step in range(1, 5)]
        if self.is_phone:
            touches = self.page.context.new_cdp_session(self.page)
            for kind, points in [("Start", [(x, y)]), *(("Move", [point]) for point in path), ("End", [])]:
                fingers = [{"x": across, "y": down} for across, down in points]
                touches.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": fingers})
            return
        self.page.mouse.move(x, y)
        self.page.mouse.down()
        for point in path:
            self.page.mouse.move(*point)
        self.page.mouse.up()

"""What is in sight: fitting, zooming, and following the move."""

from collections.abc import Callable

from playwright.sync_api import Page, expect

from .pages import DESKTOP, PHONE, PHONE_ON_ITS_SIDE, Pages, box_of, bundled

# Whether one of these elements is wholly inside its window, and clear of an inset that lies over that window.
IS_IN_SIGHT = """selector => [...document.querySelectorAll(selector)].some(element => {
    const boxOf = other => other?.getBoundingClientRect();
    const [box, frame] = [element, element.closest('#window, #inset-window')].map(boxOf);
    if (!frame || box.width === 0) return false;
    const inset = element.closest('#window') && boxOf(document.querySelector('#inset:not([hidden])'));
    if (inset && box.right > inset.left && box.left < inset.right && box.bottom > inset.top) return false;
    return box.left >= frame.left && box.right <= frame.right && box.top >= frame.top && box.bottom <= frame.bottom;
})"""
FITS = """() => {
    const frame = document.getElementById('window');
    return frame.scrollWidth <= frame.clientWidth && frame.scrollHeight <= frame.clientHeight;
}"""


def assert_move_is_in_sight(page: Page) -> None:
    for end in [".moving", ".target"]:
        assert page.evaluate(IS_IN_SIGHT, end), f"{end} is out of sight at {page.inner_text('#status')}"


def card_width(page: Page) -> float:
    return box_of(page, "#board .piece")["width"]


def check_large(pages: Pages) -> None:
    clauses = [f"{v} -{v % 100 + 1} {(v + step) % 100 + 1} 0" for v in range(1, 101) for step in (2, 3, 5)]
    layout = pages.run("reduce", "scorpion-4suit", "-", given="\n".join(["p cnf 100 300", *clauses]))
    for size in [DESKTOP, PHONE_ON_ITS_SIDE]:
        page, result = pages.open(layout, size)
        assert len(result["moves"]) > 3000
        insets = set()
        for key in ["ArrowRight"] * 5 + ["PageDown"] * 20 + ["ArrowLeft"] * 5:
            page.keyboard.press(key)
            assert_move_is_in_sight(page)
            assert page.locator(".piece").count() < 1500
            insets.add(page.is_visible("#inset"))
        assert insets == {True, False}, "some moves are too long for one window, and some are not"
        pages.photograph(page, f"large-{size[0]}")


def check_boards_fit(pages: Pages) -> None:
    for name in ["klondike", "freecell", "spider", "pyramid", "peg-english"]:
        for size in [PHONE, PHONE_ON_ITS_SIDE]:
            page, _ = pages.open(bundled(name), size)
            assert page.evaluate(FITS), f"{name} does not fit {size}"
            assert card_width(page) >= 22
            expect(page.locator("#play")).to_be_in_viewport(ratio=1)


def check_a_phone_has_large_cards_and_keeps_them(pages: Pages) -> None:
    for name in ["spider", "gaps", "klondike"]:
        instance = pages.run("deal", "gaps", "--seed", "1") if name == "gaps" else bundled(name)
        page, _ = pages.open(instance, PHONE)
        height = box_of(page, "#stage")["height"]
        assert card_width(page) >= 32, name
        pages.photograph(page, f"{name}-upright")
        for panel in ["moves", "legend"]:
            page.click(f"#show-{panel}")
            assert box_of(page, "#stage")["height"] >= 0.85 * height, f"the {panel} squeeze the board"
            page.keyboard.press("PageDown")
            pages.photograph(page, f"{name}-{panel}")


def check_zoom(pages: Pages) -> None:
    page, _ = pages.open(bundled("klondike"), PHONE_ON_ITS_SIDE)
    fitted = card_width(page)
    ways: list[tuple[Callable[[str], None], str, str, str]] = [
        (page.keyboard.press, "+", "-", "0"),
        (page.click, "#zoom-in", "#zoom-out", "#zoom-fit"),
    ]
    for use, zoom_in, zoom_out, fit in ways:
        use(zoom_out)
        assert card_width(page) < fitted
        for _ in range(5):
            use(zoom_in)
        assert card_width(page) > 2 * fitted
        for _ in range(20):
            assert_move_is_in_sight(page)
            page.keyboard.press("ArrowRight")
        use(fit)
        assert card_width(page) == fitted
    page.keyboard.press("Control+-")
    assert card_width(page) == fitted, "the browser's own zoom key was taken"
    assert "scal" not in str(page.get_attribute("[name=viewport]", "content")).replace("initial-scale", "")
    assert page.evaluate("getComputedStyle(document.getElementById('window')).touchAction") == "auto"


def check_scrolling_by_keys(pages: Pages) -> None:
    page, _ = pages.open("Game: scorpion\n" + "\n".join(f"{rank}H" for rank in range(1, 61)), PHONE)
    before, count = box_of(page, "#board")["left"], page.inner_text("#count")
    page.keyboard.press("Shift+ArrowRight")
    page.keyboard.press("Shift+ArrowRight")
    page.keyboard.press("Shift+ArrowLeft")
    assert box_of(page, "#board")["left"] != before
    assert page.inner_text("#count") == count


CHECKS = [
    check_large,
    check_boards_fit,
    check_a_phone_has_large_cards_and_keeps_them,
    check_zoom,
    check_scrolling_by_keys,
]

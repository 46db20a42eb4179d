"""How cards, pegs and the names of piles are drawn."""

import re
from itertools import combinations

from playwright.sync_api import expect

from .pages import DESKTOP, PHONE, Pages, box_of, bundled

# For each card of the stock, the upright texts on it that no other card covers.
READABLE_IN_STOCK = """() => [...document.querySelectorAll('#board [data-pile=stock]')].map(card => {
    const isReadable = text => {
        const { x, y, width, height } = text.getBoundingClientRect();
        return text.getScreenCTM().a > 0 && card.contains(document.elementFromPoint(x + width / 2, y + height / 2));
    };
    return [card.title, [...card.querySelectorAll('text')].filter(isReadable).map(text => text.textContent)];
})"""
# Presses a key and stops the pieces in flight. Counts them, and the times that a piece at rest covers one.
FLIGHT = """key => {
    document.body.dispatchEvent(new KeyboardEvent('keydown', { key, bubbles: true }));
    const flights = document.getAnimations();
    const flying = flights.map(flight => flight.effect.target);
    let covered = 0;
    for (const share of [0.2, 0.4, 0.6]) {
        for (const flight of flights) flight.currentTime = share * flight.effect.getTiming().duration;
        for (const piece of flying) {
            const { x, y, width, height } = piece.getBoundingClientRect();
            const top = document.elementFromPoint(x + width / 2, y + height / 2).closest('.piece');
            if (!flying.includes(top)) covered++;
        }
    }
    for (const flight of flights) flight.finish();
    return [flights.length, covered];
}"""
NAME_BOXES = """() => [...document.querySelectorAll('#board .place span')]
    .map(name => name.getBoundingClientRect().toJSON()).filter(box => box.width > 0)"""
# The holes that are nearest to the two ends of the jump's arrow.
ARROW_ENDS = """() => {
    const path = document.querySelector('#board .jump path');
    return [0, path.getTotalLength()].map(length => {
        const { x, y } = path.getPointAtLength(length).matrixTransform(path.getScreenCTM());
        const distance = name => {
            const box = name.getBoundingClientRect();
            return Math.hypot(box.x + box.width / 2 - x, box.y + box.height / 2 - y);
        };
        return [...document.querySelectorAll('.coordinate')].sort((a, b) => distance(a) - distance(b))[0].textContent;
    });
}"""


def check_stock_is_upright(pages: Pages) -> None:
    for name in ["klondike", "spider", "golf", "pyramid"]:
        page, _ = pages.open(bundled(name), DESKTOP)
        cards = page.evaluate(READABLE_IN_STOCK)
        assert len(cards) > 10
        for card, texts in cards:
            assert card[:-1] in texts, f"{name}: the rank of {card} cannot be read"


def check_tall_decks_have_numbers(pages: Pages) -> None:
    numbers = [str(rank) for rank in range(1, 21)]
    for ranks, shown in [(20, numbers), (13, ["A", *numbers[1:10], "J", "Q", "K"])]:
        page, result = pages.open("Game: scorpion\n" + "\n".join(f"{n}H" for n in range(1, ranks + 1)), DESKTOP)
        assert set(page.locator("#board .piece text").all_text_contents()) == set(shown)
        listed = " ".join(page.locator("#move-list .move").all_text_contents())
        assert set(re.findall(r"(\w+)H", listed)) == set(shown)
        assert "JH -> QH" in result["moves"]


def check_moving_cards_fly_over_the_rest(pages: Pages) -> None:
    page, result = pages.open(bundled("freecell"), DESKTOP)
    assert page.evaluate(FLIGHT, "ArrowRight") == [0, 0], "motion was to be reduced"
    page.emulate_media(reduced_motion="no-preference")
    for key in ["ArrowRight", "ArrowLeft"]:
        flights = [page.evaluate(FLIGHT, key) for _ in result["moves"][1:]]
        assert any(flying for flying, _ in flights)
        assert not any(covered for _, covered in flights), flights


def check_a_moving_run_is_marked_whole(pages: Pages) -> None:
    page, result = pages.open("Game: scorpion\n4H\n3H 2H AH", DESKTOP)
    assert result["moves"] == ["3H -> 4H"]
    expect(page.locator("#board .moving")).to_have_count(3)


def check_pegs_have_coordinates_and_an_arrow(pages: Pages) -> None:
    for name, holes in [("peg-english", 33), ("peg-triangle", 15)]:
        page, result = pages.open(bundled(name), PHONE)
        expect(page.locator("#board .coordinate:visible")).to_have_count(holes)
        for move in result["moves"]:
            source, target = move.split(" -> ")
            assert page.evaluate(ARROW_ENDS) == [source, target]
            peg, label = box_of(page, "#board .moving"), box_of(page, f"#board .coordinate :text-is('{source}')")
            assert peg["left"] < label["left"] < peg["right"] and peg["top"] < label["top"] < peg["bottom"]
            page.keyboard.press("ArrowRight")
        expect(page.locator("#board .arrow")).to_have_count(0)


def check_names_of_piles_do_not_overlap(pages: Pages) -> None:
    for name in ["spider", "freecell", "gaps"]:
        page, _ = pages.open(bundled(name), PHONE)
        boxes = page.evaluate(NAME_BOXES)
        assert len(boxes) >= 10
        for a, b in combinations(boxes, 2):
            is_beside = a["right"] <= b["left"] or b["right"] <= a["left"]
            assert is_beside or a["bottom"] <= b["top"] or b["bottom"] <= a["top"], name
        expect(page.locator("#board .place svg")).to_have_count({"spider": 8, "freecell": 4, "gaps": 0}[name])


CHECKS = [
    check_stock_is_upright,
    check_tall_decks_have_numbers,
    check_moving_cards_fly_over_the_rest,
    check_a_moving_run_is_marked_whole,
    check_pegs_have_coordinates_and_an_arrow,
    check_names_of_piles_do_not_overlap,
]

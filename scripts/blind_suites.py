"""The benchmark of a player who follows blind hints and undoes no move, beside a greedy one."""

import argparse
import json
import math
import resource
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

from measure import run, table

Json = dict[str, Any]
# No weights were tuned on the seeds from here on.
FIRST_SEED = 100_001
# A player who follows hints must never need this many moves.
MOST_MOVES = 1000
RANKS = "A23456789TJQK"


class Service:
    """A running `batch`."""

    def __init__(self, process: "subprocess.Popen[str]") -> None:
        self.process = process
        self.hints = 0

    def ask(self, **question: object) -> Json:
        assert self.process.stdin and self.process.stdout
        print(json.dumps(question), file=self.process.stdin, flush=True)
        answer: Json = json.loads(self.process.stdout.readline())
        if "error" in answer or answer.get("valid") is False:
            sys.exit(f"{question} got {answer}")
        return answer


def wins_by_hints(service: Service, deal: Json) -> bool:
    moves: list[str] = []
    while len(moves) < MOST_MOVES:
        hint = service.ask(hint=deal, moves=moves, blind=True)
        service.hints += 1
        # Once every card has been seen, the hint is a whole win.
        if hint["verdict"] == "winnable":
            return bool(service.ask(play=deal, moves=moves + hint["moves"])["won"])
        if not hint.get("next_move"):
            return False
        moves.append(hint["next_move"])
    sys.exit(f"the hints go round in circles in {deal}")


def longest_run(position: Json) -> int:
    """In Golf or TriPeaks, how many of the cards in sight can be played in a row. Those of the peaks must be free."""
    if "columns" in position:
        piles = position["columns"]
    else:
        rows = position["rows"]
        covers = [
            [(2 * place, 2 * place + 1) for place in range(3)],
            [(place + place // 2, place + place // 2 + 1) for place in range(6)],
        ]
        covers += [[(place, place + 1) for place in range(9)]]
        piles = [
            [card]
            for row, cards in enumerate(rows)
            for place, card in enumerate(cards)
            if card and (row == len(covers) or not any(rows[row + 1][cover] for cover in covers[row][place]))
        ]
    steps = (1, 12) if position["wrap"] else (1,)

    def after(hole: str, piles: list[list[str]]) -> int:
        lengths = [
            1 + after(pile[-1], [*piles[:index], pile[:-1], *piles[index + 1 :]])
            for index, pile in enumerate(piles)
            if pile and abs(RANKS.index(pile[-1][0]) - RANKS.index(hole[0])) in steps
        ]
        return max(lengths, default=0)

    return after(position["hole"], piles)


def greed(move: str, position: Json) -> tuple[int, ...]:
    """How much a greedy player likes a move that leads to this position. It looks at no hidden card."""
    if move in ("draw", "redeal", "deal"):
        return (0,)
    if position["game"] in ("golf", "tripeaks"):
        # A card that this move turns up is played only once it has been seen.
        return (1, longest_run(position))
    if position["game"] == "pyramid":
        return (1, -sum(card is not None for row in position["rows"] for card in row))
    face_down = sum(card.startswith("<") for column in position["columns"] for card in column)
    return (1, -face_down, move.endswith("-> f"))


def wins_by_greed(service: Service, deal: Json) -> bool:
    """He makes the move that he likes most, of those that lead to a new position."""
    now = service.ask(play=deal)
    met: set[str] = set()
    while not now["won"] and len(met) < MOST_MOVES:
        met.add(json.dumps(now["position"]))
        choices = [(move, service.ask(play=now["position"], moves=[move])) for move in now["legal_moves"]]
        choices = [(move, after) for move, after in choices if json.dumps(after["position"]) not in met]
        if not choices:
            return False
        now = max(choices, key=lambda choice: greed(choice[0], choice[1]["position"]))[1]
    return bool(now["won"])


def share(wins: list[bool]) -> str:
    """With Wilson's 95% interval."""
    games, z = len(wins), 1.96
    if not games:
        return ""
    middle, spread = sum(wins) + z * z / 2, z * math.sqrt(sum(wins) * (games - sum(wins)) / games + z * z / 4)
    low, high = (100 * (middle + sign * spread) / (games + z * z) for sign in (-1, 1))
    return f"{100 * sum(wins) / games:.1f}% ({low:.1f} to {high:.1f})"


def children_cpu() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def play_all(
    command: list[str], player: Callable[[Service, Json], bool], deals: list[Json]
) -> tuple[list[bool], float]:
    """Whether each deal is won, and the CPU milliseconds of a hint. A deal that is known to be lost is not played."""
    before = children_cpu()
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as process:
        service = Service(process)
        wins = [deal["verdict"] != "unwinnable" and player(service, deal["instance"]) for deal in deals]
    return wins, 1000 * (children_cpu() - before) / max(service.hints, 1)


def blind(options: argparse.Namespace, _work: Path) -> str:
    """How often blind hints win, in all and at each level of the grades."""
    command = [options.solsat, "batch", "-", "--jobs", "1", *["--no-polish"] * options.no_polish]
    seeds = f"{FIRST_SEED}..{FIRST_SEED + options.deals - 1}"
    rows: list[list[object]] = []
    by_level: list[list[object]] = []
    for game in options.games:
        dealt = run(
            [options.solsat, "deal", *game.split(), "--seeds", seeds, "--grade", "--timeout", "10", "--jobs", "1"]
        )
        deals = [json.loads(line) for line in dealt.output.splitlines()]
        wins, milliseconds = play_all(command, wins_by_hints, deals)
        greedy = share(play_all(command, wins_by_greed, deals)[0]) if options.greedy else ""
        rows.append([f"`{game}`", len(deals), share(wins), greedy, milliseconds])
        levels = [deal.get("grade", {}).get("level") for deal in deals]
        at_level = [[won for won, own in zip(wins, levels, strict=True) if own == level] for level in range(1, 6)]
        by_level.append([f"`{game}`", *(f"{sum(wins)} of {len(wins)}" for wins in at_level)])
    in_all = table(["game", "deals", "won by hints", "won by greed", "CPU ms a hint"], rows)
    return in_all + "\n\n" + table(["game", "level 1", "2", "3", "4", "5"], by_level)

"""The games and their presets, and dealing them."""

from __future__ import annotations

import json
import os
from typing import Any, NamedTuple

from . import _native
from ._errors import InputError, LimitReached, warn
from ._instance import Instance
from ._keywords import dealer, split, truth
from ._values import Rules, Span, checked_text, numbers_of, whole

_LARGEST_PYSOL_NUMBER = 10**20 - 1


class Preset(NamedTuple):
    """A name that `deal` takes, with its game and what it is."""

    name: str
    game: str
    about: str


class Deal(NamedTuple):
    """One of the deals that `deals` has kept."""

    seed: int
    instance: Instance
    #: From 1 for easy to 5, if that was asked for and the deal can be won.
    grade: int | None


def presets() -> list[Preset]:
    """The games, and then the presets."""
    return [Preset(*entry) for entry in _native.games()]


def rule_file(preset: str) -> str:
    """A preset as the text of a rule file, for you to edit."""
    return _native.preset(checked_text("the name", preset))


def _wanted(winnable: bool, unwinnable: bool) -> bool | None:
    if truth("winnable", winnable) and truth("unwinnable", unwinnable):
        raise InputError("give winnable or unwinnable, not both")
    return bool(winnable) if winnable or unwinnable else None


def deal(
    game: Rules | None = None,
    seed: int | None = None,
    *,
    rules: Rules | None = None,
    pysol: int | None = None,
    microsoft: int | None = None,
    greenfelt: int | None = None,
    klondike_solver: int | None = None,
    winnable: bool = False,
    unwinnable: bool = False,
    **flags: Any,
) -> Instance:
    """Deal an instance. The keywords are the flags of `solsat deal`, as in `cells=2` or `worry_back=False`.

    `game`, or `rules`, is a game's or a preset's name, a dict of rules, or the path of a rule file. A seed gives
    the same deal on every platform and in every release, and without one the deal is random. `pysol`, `microsoft`,
    `greenfelt` and `klondike_solver` take those programs' game numbers. With `winnable` or `unwinnable`, it deals
    again until the deal has that verdict.
    """
    settings, game_flags = split(flags, only=("timeout", "max_memory"))
    chosen, wanted = dealer(game, rules, game_flags), _wanted(winnable, unwinnable)
    numberings = ("seed", "pysol", "microsoft", "greenfelt", "klondike_solver")
    numbers = zip(numberings, (seed, pysol, microsoft, greenfelt, klondike_solver), strict=True)
    given = [(name, number) for name, number in numbers if number is not None]
    if len(given) > 1:
        raise InputError(f"give {given[0][0]} or {given[1][0]}, not both")
    numbering, number = given[0] if given else ("unstated", int.from_bytes(os.urandom(4), "big"))
    if wanted is None and numbering == "pysol":
        return Instance._noted(chosen.deal_as_pysol(str(whole("pysol", number, 0, _LARGEST_PYSOL_NUMBER))))
    if wanted is None:
        return Instance._noted(chosen.deal(numbering, whole(numbering, number)))
    if numbering not in ("seed", "unstated"):
        raise InputError(f"{numbering} names one deal, so it cannot go with winnable or unwinnable")
    if (found := chosen.find(whole(numbering, number), wanted, settings)) is None:
        raise LimitReached(f"no deal was shown to be {'winnable' if wanted else 'unwinnable'}")
    return Instance._noted(found)


def deals(
    game: Rules | None = None,
    *,
    seeds: Span | None = None,
    microsoft: Span | None = None,
    pysol: Span | None = None,
    rules: Rules | None = None,
    winnable: bool = False,
    unwinnable: bool = False,
    count: int | None = None,
    level: int | None = None,
    **keywords: Any,
) -> list[Deal]:
    """Deal each of `seeds`, such as `range(1, 101)`, as `solsat deal --seeds` does.

    `winnable` or `unwinnable` keeps only such deals, `count` stops after so many, and `grade=True` grades them.
    `level` keeps only the deals that can be won and have that grade.
    `microsoft` or `pysol` gives those programs' game numbers in place of seeds.
    Other keywords are those of `deal`, and `jobs`, `timeout` and `max_memory`.
    """
    settings, flags = split(keywords, only=("timeout", "max_memory", "jobs", "grade"))
    most = None if count is None else whole("count", count, 1)
    numbering, ends = numbers_of(seeds, microsoft, pysol)
    wanted, grade = _wanted(winnable, unwinnable), None if level is None else whole("level", level, 1, 5)
    seen = dealer(game, rules, flags).numbered_by(numbering).select(ends, wanted, grade, most, settings)
    warn(f"seed {seed} is undecided, so it is left out: {why}" for seed, kept, why in seen if kept is None)
    return [
        Deal(seed, Instance._of(kept), (json.loads(grade) or {}).get("level"))
        for seed, kept, grade in seen
        if kept is not None
    ]

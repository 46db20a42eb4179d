"""Keywords as the settings of a solve, and as the flags of a game."""

import numbers
import os
import sys
from collections.abc import Container, Mapping
from typing import Any, cast

from . import _native
from ._errors import InputError
from ._values import Rules, checked_text, name_or_rule_file, shown, whole

Flags = list[tuple[str, str | None]]

_GAME_SWITCHES = frozenset(_native.switches()[0])
ENCODING_SWITCHES = frozenset(flag.replace("-", "_") for flag in _native.switches()[1])
_NAMES = ("solver", "solver_cmd", "encoding")
_NUMBERS = {"horizon": 0, "max_clauses": 0, "jobs": 1}
_TRUTHS = ("optimal", "certify", "grade", "best", "blind", "explain", "polish", "presolve", "formula_only")


def truth(name: str, value: object) -> bool:
    if value not in (True, False):
        raise InputError(f"{name} is True or False, not {shown(value)}")
    return bool(value)


def _seconds(value: Any) -> float:
    if isinstance(value, bool) or not isinstance(value, numbers.Real) or not 0 <= cast(Any, value):
        raise InputError(f"timeout takes a number of seconds, such as 10 or 0.5, not {shown(value)}")
    return float(value) if value < sys.float_info.max else sys.float_info.max


class Settings:
    """How to solve or encode. The compiled module reads these attributes."""

    solver: str | None = None
    solver_cmd: str | None = None
    encoding: str | None = None
    horizon: int | None = None
    timeout: float | None = None
    max_memory: str | None = None
    max_clauses: int | None = None
    jobs: int | None = None
    optimal = certify = grade = best = blind = explain = formula_only = False
    polish = presolve = True
    switches: tuple[str, ...] = ()
    without: tuple[str, ...] = ()

    def take(self, name: str, value: Any) -> bool:
        """Set a keyword, unless it is not one of these."""
        if name in _NAMES:
            setattr(self, name, checked_text(name, os.fspath(value) if isinstance(value, os.PathLike) else value))
        elif name in _NUMBERS:
            setattr(self, name, whole(name, value, _NUMBERS[name]))
        elif name in _TRUTHS:
            setattr(self, name, truth(name, value))
        elif name in ("no_polish", "no_presolve"):
            setattr(self, name.removeprefix("no_"), not truth(name, value))
        elif name == "timeout":
            self.timeout = _seconds(value)
        elif name == "max_memory":
            self.max_memory = flag_value(name, value)
        elif name == "without":
            self.without = tuple(filter(None, flag_value(name, value).split(",")))
        elif name in ENCODING_SWITCHES:
            self.switches += (name.replace("_", "-"),) if truth(name, value) else ()
        else:
            return False
        return True


def flag_value(name: str, value: object) -> str:
    if isinstance(value, range):
        if not value or value.step < 0:
            raise InputError(f"{name} takes a range that rises and is not empty, not {shown(value)}")
        return f"{value[0]}..{value[-1]}:{value.step}"
    if isinstance(value, list | tuple):
        return ",".join(flag_value(name, item) for item in value)
    if isinstance(value, int) and not isinstance(value, bool):
        return str(whole(name, value))
    return checked_text(name, str(value))


def _flag(name: str, value: object) -> tuple[str, str | None]:
    flag = checked_text("a keyword", name).replace("_", "-")
    if flag not in _GAME_SWITCHES:
        return flag, flag_value(name, value)
    opposite = flag.removeprefix("no-") if flag.startswith("no-") else f"no-{flag}"
    if not truth(name, value) and opposite not in _GAME_SWITCHES:
        raise InputError(f"{name} cannot be switched off; leave it out")
    return flag if value else opposite, None


def flags_of(keywords: Mapping[str, object]) -> Flags:
    """`None` leaves a flag out."""
    return [_flag(name, value) for name, value in keywords.items() if value is not None]


def split(keywords: Mapping[str, object], only: Container[str] | None = None) -> tuple[Settings, Flags]:
    """The keywords that say how to solve, and the rest, which are the game's to accept or refuse."""
    settings, rest = Settings(), {}
    for name, value in keywords.items():
        if value is None or not settings.take(name, value):
            rest[name] = value
        elif only is not None and name not in only:
            raise InputError(f"{name} does not apply to this call")
    return settings, flags_of(rest)


def _chosen(game: Rules | None, rules: Rules | None) -> str | tuple[str, str] | None:
    if game is not None and rules is not None:
        raise InputError("give a game or rules, not both")
    given = rules if game is None else game
    return None if given is None else name_or_rule_file(given)


def dealer(game: Rules | None, rules: Rules | None, flags: Flags) -> _native.Dealer:
    if (chosen := _chosen(game, rules)) is None:
        raise InputError("give a game or rules")
    return _native.Dealer(chosen, flags)


def reader(game: Rules | None, rules: Rules | None, flags: Flags) -> _native.Reader:
    chosen = _chosen(game, rules)
    return _native.Reader(chosen, None, flags) if isinstance(chosen, str) else _native.Reader(None, chosen, flags)

"""Python's values as the texts and numbers that solsat reads."""

import json
import operator
import os
from collections.abc import Iterable, Mapping
from typing import Any, TypeAlias

from . import _native
from ._errors import InputError

Path: TypeAlias = str | os.PathLike[str]
Json: TypeAlias = dict[str, Any]
#: An instance's text form or JSON, or that JSON as a dict.
Board: TypeAlias = str | Mapping[str, Any]
#: A game's or a preset's name, a dict of rules, or the path of a rule file.
Rules: TypeAlias = str | Mapping[str, Any] | os.PathLike[str]
#: Moves in a list, or in a text as `solsat verify` reads them.
Moves: TypeAlias = str | Iterable[str]
#: Piles, labels or cards of a figure.
Names: TypeAlias = str | Iterable[str]
#: `range(1, 11)`, or `"1..10"` or `(1, 10)` with both ends included, or one number.
Span: TypeAlias = range | str | tuple[int, int] | int

LARGEST = 2**64 - 1


def whole(name: str, value: Any, least: int = 0, most: int = LARGEST) -> int:
    if isinstance(value, bool) or not hasattr(value, "__index__") or not least <= operator.index(value) <= most:
        raise InputError(f"{name} takes a whole number from {least} to {most}, not {shown(value)}")
    return operator.index(value)


def shown(value: object) -> str:
    text = "a very large number" if isinstance(value, int) and value.bit_length() > 200 else repr(value)
    return text if len(text) <= 60 else text[:60] + "..."


def ends_of(name: str, span: Span, least: int = 0, most: int = LARGEST) -> tuple[int, int]:
    ends: list[Any]
    if isinstance(span, range) and span.step == 1:
        ends = [span.start, span.stop - 1]
    elif isinstance(span, str):
        ends = [int(end) if end.strip().isdecimal() and len(end) < 30 else end for end in span.split("..")]
    else:
        ends = list(span) if isinstance(span, tuple) else [span]
    if isinstance(span, list) or (isinstance(span, range) and span.step != 1) or len(ends) not in (1, 2):
        raise InputError(f'{name} takes a range such as range(1, 11) or "1..10", not {shown(span)}')
    first = whole(name, ends[0], least, most)
    return first, whole(f"the end of {name}", ends[-1], first, most)


def _plain(value: object) -> object:
    """What JSON can hold in place of a value from NumPy, or another kind of mapping."""
    if isinstance(value, Mapping):
        return dict(value)
    if hasattr(value, "tolist"):
        return value.tolist()
    raise TypeError(f"it holds {shown(value)}, which JSON cannot")


def json_text(what: str, value: object) -> str:
    try:
        return json.dumps(value, default=_plain, allow_nan=False, ensure_ascii=False)
    except (TypeError, ValueError, RecursionError) as error:
        raise InputError(f"cannot read {what}: {error}") from None


def checked_text(what: str, text: object) -> str:
    if not isinstance(text, str):
        raise InputError(f"{what} must be a str, not {shown(text)}")
    try:
        text.encode()
    except UnicodeEncodeError as error:
        raise InputError(f"cannot read {what}: {error}") from None
    return text


def board_text(board: Board) -> str:
    if not isinstance(board, str | Mapping):
        raise InputError(f"an instance is a str or a dict, not {shown(board)}; Instance.read takes a file")
    return checked_text("the instance", board if isinstance(board, str) else json_text("the instance", board))


def moves_text(moves: Moves) -> str:
    if not isinstance(moves, Iterable) or isinstance(moves, bytes):
        raise InputError(f"moves are a list of strings or one text, not {shown(moves)}")
    listed = moves if isinstance(moves, str | Mapping) else list(moves)
    return checked_text("the moves", listed if isinstance(listed, str) else json_text("the moves", listed))


def name_or_rule_file(rules: Rules) -> str | tuple[str, str]:
    """A name as it is, or else a rule file's text with what messages call it."""
    if isinstance(rules, Mapping):
        return checked_text("the rules", json_text("the rules", rules)), "the rules"
    if not isinstance(rules, str | os.PathLike):
        raise InputError(f"rules are a preset's name, a dict or a file, not {shown(rules)}")
    if isinstance(rules, str) and (_native.is_game(checked_text("the name", rules)) or not os.path.isfile(rules)):
        return rules
    return _native.read_text(rules), os.fspath(rules)


def check_differ(files: Mapping[str, object]) -> None:
    """Refuse a call in which two of these keywords name one file."""
    seen: dict[str, str] = {}
    for keyword, file in files.items():
        if isinstance(file, str | os.PathLike) and file:
            other = seen.setdefault(os.path.realpath(file), keyword)
            if other != keyword:
                raise InputError(f"{other} and {keyword} are the same file; choose another name")


def numbers_of(seeds: Span | None, microsoft: Span | None, pysol: Span | None) -> tuple[str, tuple[int, int]]:
    """The name of the one range of game numbers that is given, and its ends."""
    spans = {"seeds": seeds, "microsoft": microsoft, "pysol": pysol}
    given = [(name, span) for name, span in spans.items() if span is not None]
    if len(given) != 1:
        raise InputError("give seeds, such as range(1, 11); or in their place one of microsoft and pysol")
    name, span = given[0]
    return name, ends_of(name, span, least=int(name != "seeds"))


def focus(only: Names, highlight: Names, elide: int | None) -> tuple[list[str], list[str], int | None]:
    """What a figure is to show."""

    def listed(keyword: str, names: Names) -> list[str]:
        return [checked_text(keyword, name) for name in ([names] if isinstance(names, str) else names)]

    return listed("only", only), listed("highlight", highlight), None if elide is None else whole("elide", elide)

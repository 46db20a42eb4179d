"""Results that are the JSON which the program prints, with attributes for its keys."""

import copy
from typing import Any, ClassVar, Literal, cast

from ._values import Json


class Result:
    """Some JSON that never changes."""

    #: The keys that `repr` shows, if they are there.
    _HEADLINE: ClassVar[tuple[str, ...]] = ()

    def __init__(self, data: Json) -> None:
        self._data = data

    def to_dict(self) -> Json:
        """The object that the command prints with `--json`."""
        return copy.deepcopy(self._data)

    def _identity(self) -> object:
        """What equal results share. That is not the work which they took."""
        return {key: value for key, value in self._data.items() if key not in ("stats", "effort")}

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and self._identity() == other._identity()

    def __hash__(self) -> int:
        return hash(repr(self))

    def __repr__(self) -> str:
        keys = ", ".join(f"{key}={self._data[key]!r}" for key in self._HEADLINE if key in self._data)
        return f"<solsat.{type(self).__name__} {keys}>"

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self._data,)


class Verification(Result):
    """What a replay has made of some moves. It is true if they win."""

    _HEADLINE = ("valid", "cost", "reason")

    @property
    def valid(self) -> bool:
        """Whether the moves are legal and win."""
        return bool(self._data["valid"])

    @property
    def cost(self) -> int | None:
        """What the win costs. In most games that is its number of moves."""
        return self._data.get("cost")

    @property
    def reason(self) -> str | None:
        """Why the moves are no win."""
        return self._data.get("reason")

    @property
    def notation(self) -> str | None:
        """`standard` or `catalogue`, if the moves are in FreeCell's standard notation and win when read so."""
        return self._data.get("notation")

    @property
    def illegal_move(self) -> int | None:
        """The place of the first illegal move, counting from 1."""
        return self._data.get("illegal_move")

    def __bool__(self) -> bool:
        return self.valid


class Hint(Result):
    """Whether a game can still be won and by which move, or else which move lost it."""

    _HEADLINE = ("verdict", "next_move", "lost_at")

    @property
    def verdict(self) -> Literal["winnable", "unwinnable", "unknown"]:
        """The verdict on the position. With unseen cards it is `unknown`, unless it holds whatever they are."""
        return cast(Literal["winnable", "unwinnable", "unknown"], self._data["verdict"])

    @property
    def next_move(self) -> str | None:
        """A move that keeps the win, or with unseen cards the most promising one."""
        return self._data.get("next_move")

    @property
    def moves(self) -> list[str]:
        """The rest of a win, or else an empty list."""
        return list(self._data.get("moves", ()))

    @property
    def lost_at(self) -> int | None:
        """The place of the move that lost the game, counting from 1, or 0 if it was lost from the start."""
        return self._data.get("lost_at")

    @property
    def instead(self) -> str | None:
        """A move that would have won in that move's place."""
        return self._data.get("instead")

    @property
    def explanation(self) -> str | None:
        """Why the position is lost. With the keyword `explain`, it is the reason that the command gives."""
        return self._data.get("explanation")

    @property
    def estimates(self) -> dict[str, float]:
        """With unseen cards: moves, best first, each with the share of samples that a simple player won."""
        return {estimate["move"]: estimate["win_rate"] for estimate in self._data.get("estimates", ())}

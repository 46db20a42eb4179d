"""The result of a solve."""

from __future__ import annotations

import html
import json
from itertools import accumulate
from typing import TYPE_CHECKING, Any, Literal, NamedTuple, cast

from . import _native
from ._errors import InputError, warn
from ._position import Position
from ._results import Result
from ._values import Json

if TYPE_CHECKING:
    from ._instance import Certificate, Instance


class Best(NamedTuple):
    """The line of play that gets the most cards up or cleared, of those that were found."""

    cards: int
    moves: list[str]
    #: Whether it is proved that no line does better.
    optimal: bool


class Report(Result):
    """A verdict with its circumstances. In a notebook it shows its replay."""

    def __init__(self, instance: Instance, data: Json, cost: int | None, certificate: Certificate | None) -> None:
        super().__init__(data)
        self._instance, self._cost, self._certificate = instance, cost, certificate
        #: It knows which cards a loss is about. A pickle does not keep it.
        self._native: _native.Report | None = None

    @classmethod
    def _of(cls, instance: Instance, native: _native.Report, certificate: Certificate | None = None) -> Report:
        report = cls(instance, json.loads(native.to_json()), native.cost(), certificate)
        report._native = native
        return report

    def _add_boards(self) -> None:
        if self.verdict == "winnable":
            _, *positions = accumulate(self.moves, Position.play, initial=self._instance.start())
            self._data["boards"] = [position.to_dict() for position in positions]

    def _add_standard_moves(self, dialect: str) -> None:
        try:
            if self.verdict == "winnable":
                self._data["standard_moves"] = self._instance._native.in_dialect(dialect, "", self.moves)
        except InputError as why:
            warn([f"{why}, so the moves name their cards"])

    @property
    def instance(self) -> Instance:
        """The instance that was solved, under the rules that the verdict is for."""
        return self._instance

    @property
    def verdict(self) -> Literal["winnable", "unwinnable", "unknown"]:
        """`winnable`, `unwinnable` or `unknown`."""
        return cast(Literal["winnable", "unwinnable", "unknown"], self._data["verdict"])

    @property
    def moves(self) -> list[str]:
        """The moves of the win, which have been replayed under the rules. Without a win, the list is empty."""
        return list(self._data.get("moves", ()))

    @property
    def cost(self) -> int | None:
        """What the win costs. In most games that is its number of moves."""
        return self._cost

    @property
    def optimal(self) -> bool:
        """Whether it is proved that no win costs less."""
        return bool(self._data.get("optimal"))

    @property
    def lower_bound(self) -> int | None:
        """If a cheapest win was sought: no win costs less than this."""
        return self._data.get("lower_bound")

    @property
    def reason(self) -> str | None:
        """Why the verdict is `unknown`."""
        return self._data.get("reason")

    @property
    def explanation(self) -> str | None:
        """Why the verdict holds, where that can be put in words."""
        return self._data.get("explanation")

    @property
    def best_line(self) -> list[str]:
        """The moves with which the explanation of a loss shows how far the game can be played. There may be none."""
        return list(self._data.get("best_line", ()))

    @property
    def decided_by(self) -> str | None:
        """The encoding, search or analysis that gave the verdict."""
        return self._data.get("decided_by")

    @property
    def rests_on(self) -> str | None:
        """The outside solver on whose unchecked word a loss rests."""
        return self._data.get("rests_on")

    @property
    def certified(self) -> bool:
        """Whether the verdict's certificate was built and checked."""
        return bool(self._data.get("certified"))

    @property
    def certificate_kind(self) -> str | None:
        """What that certificate rests on: `moves`, `proof`, `reason` or `positions`."""
        return cast("str | None", self._data.get("certificate", {}).get("kind"))

    @property
    def shortcuts(self) -> list[str]:
        """The shortcuts that its set of positions takes."""
        return list(self._data.get("certificate", {}).get("shortcuts", ()))

    @property
    def certificate(self) -> Certificate | None:
        """The verdict's evidence, if the keyword `certificate` asked for it and there is a verdict."""
        return self._certificate

    @property
    def grade(self) -> int | None:
        """How hard a win is to find, from 1 to 5, if the keyword `grade` asked for it."""
        return cast("int | None", self._data.get("grade", {}).get("level"))

    @property
    def best(self) -> Best | None:
        """The most cards that can go up or be cleared, if the keyword `best` asked for that."""
        line = self._data.get("best")
        return None if line is None else Best(line["cards"], list(line["moves"]), line["optimal"])

    @property
    def stats(self) -> Json:
        """The time, and the size of the last formula."""
        return dict(self._data["stats"])

    def to_html(self) -> str:
        """A page that replays the win, or draws the reason for the loss. It needs no other file."""
        if self._native is None:
            return self._instance._native.stored_page(json.dumps(self._data))
        return self._native.page(self._instance._native)

    def _repr_html_(self) -> str:
        page = html.escape(self.to_html())
        return f'<iframe title="replay" sandbox="allow-scripts" width="100%" height="640" srcdoc="{page}"></iframe>'

    def _identity(self) -> object:
        return self._instance, super()._identity()

    def __hash__(self) -> int:
        return hash((self._instance, self.verdict))

    def __repr__(self) -> str:
        detail = f"{len(self.moves)} moves" if self.verdict == "winnable" else self.reason or f"by {self.decided_by}"
        return f"<solsat.Report {self._instance.game}: {self.verdict}, {detail}>"

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self._instance, self._data, self._cost, self._certificate)

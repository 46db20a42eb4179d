"""Stepping through a game."""

from __future__ import annotations

import json
from typing import TYPE_CHECKING, Any

from . import _native
from ._errors import warn
from ._values import Moves, Names, checked_text, focus, moves_text

if TYPE_CHECKING:
    from ._instance import Instance
    from ._results import Hint


class Position:
    """A position of a game. It never changes: a move gives a new one. In a notebook it draws itself.

    `Instance.start` gives the first, and `Position(instance, moves)` the one after some moves.
    """

    __slots__ = ("_instance", "_moves", "_native")

    def __init__(self, instance: Instance, moves: Moves = ()) -> None:
        self._instance = instance
        text = moves_text(moves)
        warn(instance._native.notes_on_moves(text, None))
        self._native, played = instance._native.play(text)
        self._moves = tuple(played)

    @property
    def instance(self) -> Instance:
        """The instance whose game this is."""
        return self._instance

    @property
    def moves(self) -> list[str]:
        """The moves that have led here."""
        return list(self._moves)

    @property
    def legal_moves(self) -> list[str]:
        """Every move that can be played here."""
        return self._native.legal_moves()

    @property
    def won(self) -> bool:
        """Whether this is the goal."""
        return self._native.is_won()

    def play(self, *moves: str) -> Position:
        """The position after one move or several. `IllegalMove` names the rule that one breaks."""
        native: _native.Position = self._native
        for move in moves:
            native = native.play(checked_text("the move", move))
        after = object.__new__(Position)
        after._instance, after._native, after._moves = self._instance, native, self._moves + moves
        return after

    def hint(self, **keywords: Any) -> Hint:
        """Whether the game can still be won, as `Instance.hint` says it."""
        return self._instance.hint(self._moves, **keywords)

    def to_dict(self) -> Any:
        """The position as data, in a form that depends on the game."""
        return json.loads(self._native.to_json())

    def to_svg(self, *, only: Names = (), highlight: Names = (), elide: int | None = None) -> str:
        """A black and white figure, as SVG. The keywords are the flags of `solsat show`."""
        return self._instance._native.figure(moves_text(self._moves), False, focus(only, highlight, elide))

    def to_tikz(self, *, only: Names = (), highlight: Names = (), elide: int | None = None) -> str:
        """The same figure as a TikZ picture, for LaTeX."""
        return self._instance._native.figure(moves_text(self._moves), True, focus(only, highlight, elide))

    def _repr_svg_(self) -> str:
        return self.to_svg()

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Position):
            return NotImplemented
        return self._native.is_same_as(other._native)

    def __hash__(self) -> int:
        return hash(self._native.to_json())

    def __str__(self) -> str:
        return self._native.to_text()

    def __repr__(self) -> str:
        return f"<solsat.Position {self._instance.game}: moves played {len(self._moves)}{', won' if self.won else ''}>"

    def __reduce__(self) -> tuple[Any, ...]:
        return Position, (self._instance, self._moves)

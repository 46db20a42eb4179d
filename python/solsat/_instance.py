"""One deal, board or hand of any game, and the certificate of its verdict."""

from __future__ import annotations

import json
import os
from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple, cast, final

from . import _native
from ._errors import IllegalMove, InputError, warn
from ._formula import Formula
from ._keywords import Flags, flags_of, reader, split
from ._native import Instance as NativeInstance
from ._position import Position
from ._report import Report
from ._results import Hint, Verification
from ._values import (
    Board,
    Json,
    Moves,
    Names,
    Path,
    Rules,
    board_text,
    check_differ,
    checked_text,
    focus,
    moves_text,
    shown,
)


class Instance:
    """One deal, board or hand of any game. It never changes. In a notebook it draws itself.

    `solsat.deal`, `Instance.parse` and `Instance.read` make one, and `Instance(board)` is short for
    `Instance.parse(board)`. Instances are equal if their canonical forms are.
    """

    __slots__ = ("_native",)
    _native: NativeInstance

    def __init__(self, board: Board, labels: Iterable[str] = ()) -> None:
        instance = self.parse(board)
        self._native = (instance.with_labels(labels) if labels else instance)._native

    @classmethod
    def _of(cls, native: NativeInstance) -> Instance:
        instance = object.__new__(cls)
        instance._native = native
        return instance

    @classmethod
    def _noted(cls, native: NativeInstance) -> Instance:
        warn(native.notes())
        return cls._of(native)

    @classmethod
    def parse(cls, board: Board, *, game: Rules | None = None, rules: Rules | None = None, **flags: Any) -> Instance:
        """Read a text in any form that the program reads, or a dict like that of `to_dict`.

        For a board that does not name its game, give `game` or `rules`. Other keywords override its rules, as in
        `cells=2`. Whatever is passed over or assumed is given as a warning of the class `solsat.Note`.
        """
        return cls._noted(reader(game, rules, flags_of(flags)).read(board_text(board), None))

    @classmethod
    def read(cls, path: Path, *, game: Rules | None = None, rules: Rules | None = None, **flags: Any) -> Instance:
        """Like `parse`, for a file. It may be compressed, and in any encoding that the program reads."""
        name = os.fsencode(path).decode(errors="replace")
        return cls._noted(reader(game, rules, flags_of(flags)).read(_native.read_text(path), name))

    @property
    def game(self) -> str:
        """The game's name. For FreeCell and the other building games it is `patience`."""
        return self._native.game()

    @property
    def summary(self) -> str:
        """The rules and the size, in a line."""
        return self._native.summary()

    @property
    def notes(self) -> list[str]:
        """What was passed over or assumed when it was read or dealt."""
        return self._native.notes()

    @property
    def labels(self) -> list[str]:
        """What its piles stand for, with the columns first. Figures and the replay show these."""
        return self._native.labels()

    def with_labels(self, labels: Iterable[str]) -> Instance:
        """The same instance with other labels."""
        return self._of(self._native.with_labels([checked_text("a label", str(label)) for label in labels]))

    def with_rules(self, **flags: Any) -> Instance:
        """The same layout with some rules changed, as in `draw=1`, `worry_back=False` or `max_cost=100`."""
        return self._under(flags_of(flags))

    def _under(self, flags: Flags) -> Instance:
        return self._of(self._native.under(flags)) if flags else self

    def to_dict(self) -> Json:
        """The canonical JSON form."""
        return cast(Json, json.loads(self._native.to_json()))

    def to_text(self) -> str:
        """The text form, which `parse` reads back."""
        return self._native.to_text()

    def to_svg(self, *, only: Names = (), highlight: Names = (), elide: int | None = None) -> str:
        """A black and white figure, as SVG. The keywords are the flags of `solsat show`."""
        return self._native.figure("", False, focus(only, highlight, elide))

    def to_tikz(self, *, only: Names = (), highlight: Names = (), elide: int | None = None) -> str:
        """The same figure as a TikZ picture, for LaTeX."""
        return self._native.figure("", True, focus(only, highlight, elide))

    def start(self) -> Position:
        """The position before any move."""
        return Position(self)

    def solve(
        self,
        *,
        timeout: float | None = None,
        optimal: bool = False,
        certify: bool = False,
        certificate: bool | Path = False,
        html: Path | None = None,
        dump_cnf: Path | None = None,
        no_header: bool = False,
        proof: Path | None = None,
        boards: bool = False,
        notation: str = "cards",
        **keywords: Any,
    ) -> Report:
        """Decide whether the instance can be won. Other threads run meanwhile, and Ctrl-C stops it.

        The keywords are the flags of `solsat solve`:

        - `timeout` in seconds, `max_memory` such as "2G", and `max_clauses` are limits. If time or memory runs
          out, the verdict is `unknown`.
        - `optimal` finds a cheapest win, `grade` grades it, and `polish=False` leaves it as it was found.
        - `best` also finds the most cards that can go up or be cleared.
        - `solver`, `solver_cmd`, `encoding`, `horizon`, `formula_only`, `presolve` and `jobs` choose the method.
        - `without` switches off the searches' shortcuts with these names, or `"all"`.
        - `explain` also looks for the few cards that a loss is about, as the command does.
        - `certify` checks a certificate before answering. `certificate` keeps it in the report, and if it is a
          folder's name, also writes it there.
        - `html`, `dump_cnf` and `proof` are files for the replay, the formula that decided, and a DRAT proof.
          `no_header` leaves the comments out of that formula.
        - `boards` adds `boards` to a win's `to_dict()`, and `notation="standard"` or `"catalogue"` adds
          `standard_moves`.
        - Any others change the rules, as in `with_rules`.
        """
        settings, rules = split({"timeout": timeout, "optimal": optimal, "certify": certify, **keywords})
        instance = self._under(rules)
        check_differ({"html": html, "dump_cnf": dump_cnf, "proof": proof})
        if dialect := _dialect(notation):
            # A game that has no such notation is refused before the work is done.
            instance.in_standard_notation([])
        native, files, formula, drat = instance._native.solve(settings, bool(certificate), bool(dump_cnf), bool(proof))
        report = Report._of(instance, native, None if files is None else Certificate(dict(files)))
        if boards:
            report._add_boards()
        if dialect:
            report._add_standard_moves(dialect)
        if report.certificate and not isinstance(certificate, bool):
            report.certificate.save(certificate)
        if html:
            _native.write_file(html, report.to_html().encode())
        if formula and dump_cnf:
            formula.write(dump_cnf, not no_header)
        if proof and drat is None:
            warn(["no formula was refuted, so there is no proof to write"])
        elif proof and drat is not None:
            _native.write_file(proof, drat)
        return report

    def certify(self, **keywords: Any) -> Report:
        """Like `solve`, but the verdict's certificate is built, checked, and kept in the report."""
        return self.solve(**{"certify": True, "certificate": True, **keywords})

    def hint(self, moves: Moves = (), *, notation: str = "cards", **keywords: Any) -> Hint:
        """After `moves`, say whether the game can still be won and by which move, or else which move lost it.

        The keywords are those of `solve` for limits, solvers and rules. `notation` also says how to read moves
        that could be in either of FreeCell's two notations. With `blind=True`, it uses only the cards that the player
        has seen. For a board whose unseen cards nobody knows, see `solsat.hint`.
        """
        settings, rules = split(keywords)
        native, text, dialect = self._under(rules)._native, moves_text(moves), _dialect(notation)
        warn(native.notes_on_moves(text, dialect))
        data = _hint_data(native.hint(moves_text(native.moves_played(text, dialect)), settings))
        if dialect and "moves" in data:
            try:
                data["standard_moves"] = native.in_dialect(dialect, text, data["moves"])
            except InputError as why:
                warn([f"{why}, so the moves name their cards"])
        return Hint(data)

    def verify(self, moves: Moves, *, notation: str = "cards") -> Verification:
        """Replay `moves`. The result is true if they win, and otherwise says why not.

        Moves in FreeCell's standard notation are valid if they win as `standard` or as `catalogue`. If they do
        not, `notation` chooses the reading whose fault is given.
        """
        text, dialect = moves_text(moves), _dialect(notation)
        warn(self._native.notes_on_moves(text, dialect))
        return Verification(json.loads(self._native.verify(text, dialect)))

    def in_standard_notation(self, moves: Iterable[str]) -> list[str]:
        """A game's moves in FreeCell's standard notation, such as `3a`."""
        return self._native.in_dialect("standard", "", Position(self, moves).moves)

    def encode(self, **keywords: Any) -> Formula:
        """Build the instance's formula. The keywords are the flags of `solsat encode`:

        - `for_="win"` or `for_="loss"` takes the best formula that can show that.
        - `encoding`, `horizon` and `max_clauses` choose and limit it.
        - `names=True` names the variables.
        - `wcnf=True` adds soft clauses, whose optimum is the least cost.
        - `best=True` has no goal, and soft clauses whose optimum is the fewest cards that are left.
        - `countable=True` adds a projection, on which the models are one to one with the wins.
        - Any others are switches of the encoding, or change the rules as in `with_rules`.
        """
        return Formula(self, keywords)

    def count(self, *, timeout: float | None = None, max_memory: int | str | None = None) -> int:
        """The number of sequences of moves that win, in a game that cannot repeat a position."""
        settings, _ = split({"timeout": timeout, "max_memory": max_memory})
        return int.from_bytes(self._native.count(settings), "big")

    def _repr_svg_(self) -> str:
        return self.to_svg()

    def __eq__(self, other: object) -> bool:
        return self._native.to_json() == other._native.to_json() if isinstance(other, Instance) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._native.to_json())

    def __str__(self) -> str:
        return self.to_text()

    def __repr__(self) -> str:
        return f"<solsat.Instance {self.game}: {self.summary}>"

    def __reduce__(self) -> tuple[Any, ...]:
        return _unpickle, (self._native.to_json(), self.labels)


def _unpickle(text: str, labels: list[str]) -> Instance:
    """Pickles name this function, so it stays. Any notes were given when the instance was first read."""
    instance = Instance._of(reader(None, None, []).read(text, None))
    return instance.with_labels(labels) if labels else instance


def _dialect(notation: str) -> str | None:
    if notation not in ("cards", "standard", "catalogue"):
        raise InputError(f"notation is `cards`, `standard` or `catalogue`, not {shown(notation)}")
    return None if notation == "cards" else notation


def _hint_data(text: str) -> Json:
    data: Json = json.loads(text)
    if data.get("valid") is False:
        raise IllegalMove(data["reason"])
    return data


class _Claim(NamedTuple):
    instance: Instance
    #: `winnable` or `unwinnable`.
    verdict: str
    #: The cost of the win, if no win costs less.
    optimal_cost: int | None


@final
class Checked(_Claim):
    """What a certificate proves: its `instance`, `verdict` and `optimal_cost`, which unpack as a tuple."""

    #: What the verdict rests on: `moves`, `proof`, `reason`, `positions` or `search`.
    kind: str
    #: The shortcuts that a set of positions or a search takes.
    shortcuts: list[str]


class Certificate:
    """The files that hold a verdict's evidence. Nothing in them is trusted until they are checked."""

    def __init__(self, files: Mapping[str, bytes]) -> None:
        self._files = dict(files)

    @classmethod
    def read(cls, folder: Path) -> Certificate:
        """The certificate in a folder, such as `solsat solve --certificate` writes."""
        return cls(dict(_native.read_certificate(folder)))

    @property
    def files(self) -> dict[str, bytes]:
        """Each file's name and contents."""
        return dict(self._files)

    def save(self, folder: Path) -> None:
        """Write a new folder, which appears whole or not at all."""
        _native.save_certificate(list(self._files.items()), folder)

    def check(self) -> Checked:
        """Check the evidence without a solver. `CheckFailed` names the file at fault, and what is wrong with it."""
        instance, verdict, optimal_cost, kind, shortcuts = _native.check_files(list(self._files.items()))
        checked = Checked(Instance._of(instance), verdict, optimal_cost)
        checked.kind, checked.shortcuts = kind, shortcuts
        return checked

    def __eq__(self, other: object) -> bool:
        return self._files == other._files if isinstance(other, Certificate) else NotImplemented

    def __hash__(self) -> int:
        return hash(frozenset(self._files.items()))

    def __repr__(self) -> str:
        return f"<solsat.Certificate {', '.join(self._files)}>"

    def __reduce__(self) -> tuple[Any, ...]:
        return Certificate, (self._files,)


def check(folder: Path) -> Checked:
    """Check the certificate in a folder, as `Certificate.check` does."""
    return Certificate.read(folder).check()

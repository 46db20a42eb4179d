"""An instance's formula, for a solver of your own."""

from __future__ import annotations

import os
from collections.abc import Iterable
from functools import cached_property
from typing import TYPE_CHECKING, Any, Literal, TypeAlias

from ._errors import InputError
from ._keywords import ENCODING_SWITCHES, flag_value, split, truth
from ._report import Report
from ._values import Path, checked_text, shown, whole

if TYPE_CHECKING:
    from ._instance import Instance

#: A model's literals; `False` for "unsatisfiable"; `None` for no answer; or a solver's output, or its file.
Answer: TypeAlias = Iterable[int] | Literal[False] | None | str | os.PathLike[str]

_LARGEST_LITERAL = 2**31 - 1


def read_answer(answer: Answer) -> list[int] | Path:
    if answer is None or answer is False:
        return "s UNKNOWN" if answer is None else "s UNSATISFIABLE"
    if isinstance(answer, str | os.PathLike):
        return checked_text("the answer", answer) if isinstance(answer, str) else answer
    if isinstance(answer, bytes) or not isinstance(answer, Iterable):
        raise InputError(f"a model is a list of literals, not {shown(answer)}")
    literals = [whole("a literal", literal, -_LARGEST_LITERAL, _LARGEST_LITERAL) for literal in answer]
    return literals[:-1] if literals[-1:] == [0] else literals


class Formula:
    """A formula in CNF, with the instance that it is for. `Instance.encode` makes one."""

    def __init__(self, instance: Instance, keywords: dict[str, Any]) -> None:
        rest = dict(keywords)
        names, countable, wcnf = (truth(name, rest.pop(name, False)) for name in ("names", "countable", "wcnf"))
        wcnf_format = rest.pop("wcnf_format", None) or ("old" if wcnf else None)
        aim = rest.pop("for_", None) or rest.pop("for", None)
        allowed = ("encoding", "horizon", "best", "max_clauses", "max_memory", *ENCODING_SWITCHES)
        settings, rules = split(rest, only=allowed)
        self._made_by, self._instance = (instance, keywords), instance._under(rules)
        self._native = self._instance._native.encode(
            settings,
            names,
            wcnf_format and flag_value("wcnf_format", wcnf_format),
            countable,
            aim and flag_value("for_", aim),
        )

    @property
    def instance(self) -> Instance:
        """The instance, under the rules that the formula is for."""
        return self._instance

    @cached_property
    def clauses(self) -> list[list[int]]:
        """The clauses as lists of literals, as PySAT takes them. In a MaxSAT problem they are the hard ones."""
        return self._native.clauses()

    @property
    def variables(self) -> int:
        """The variables are numbered from 1 to this."""
        return self._native.size()[0]

    @property
    def soft_clauses(self) -> list[tuple[list[int], int]]:
        """With `wcnf=True` or `best=True`: each soft clause and its weight."""
        return [([literal], weight) for weight, literal in self._native.soft_clauses() or ()]

    @property
    def projection(self) -> list[int] | None:
        """With `countable=True`: the variables on which the models are one to one with the wins."""
        return self._native.projection()

    @property
    def names(self) -> dict[int, str]:
        """With `names=True`: what each variable stands for."""
        return dict(enumerate(self._native.names(), start=1))

    @property
    def encoding(self) -> str:
        """The encoding's name."""
        return self._native.encoding()

    @property
    def guarantee(self) -> str:
        """What its answers prove: `exact`, `wins-only` or `losses-only`."""
        return self._native.guarantee()

    @property
    def note(self) -> str | None:
        """What a reader should know, such as what a `wins-only` formula leaves out."""
        return self._native.note()

    @property
    def needs_lemmas(self) -> bool:
        """Whether a model may be no win, since only `Instance.solve` adds the rest of the clauses."""
        return self._native.needs_lemmas()

    def decode(self, model: Answer) -> Report:
        """The verdict that a solver's answer gives. A model's moves are replayed, like every win.

        `model` is a list of literals, or a solver's output as a str or a `pathlib.Path`. `False` says that the
        formula is unsatisfiable, and `None` that the solver gave up. So with PySAT, pass
        `solver.solve() and solver.get_model()`. `CheckFailed` says that the answer is not one to this formula.
        """
        return Report._of(self._instance, self._native.decode(read_answer(model)))

    def to_dimacs(self, *, header: bool = True) -> str:
        """The formula as DIMACS. The header is the comments that `solsat decode` needs."""
        return self._native.to_dimacs(header)

    def write(self, path: Path, *, header: bool = True) -> None:
        """Write that text to a file, which appears whole or not at all."""
        self._native.write(path, header)

    def __eq__(self, other: object) -> bool:
        return self.to_dimacs() == other.to_dimacs() if isinstance(other, Formula) else NotImplemented

    def __hash__(self) -> int:
        return hash((self._instance, self._native.size()))

    def __repr__(self) -> str:
        variables, clauses = self._native.size()
        kind = f"{self._instance.game} by {self.encoding}, {self.guarantee}"
        return f"<solsat.Formula {kind}: {variables} variables, {clauses} clauses>"

    def __reduce__(self) -> tuple[Any, ...]:
        # The formula is built again, so its encoding is named in case a later release prefers another.
        instance, keywords = self._made_by
        return Formula, (instance, {**keywords, "encoding": self.encoding})

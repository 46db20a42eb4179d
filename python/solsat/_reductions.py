"""Hardness reductions, and their test: build the instance, solve it and its source separately, and compare."""

from __future__ import annotations

import json
import os
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NamedTuple

from . import _native
from ._errors import InputError, warn
from ._families import LARGEST_SOURCE
from ._instance import Instance
from ._keywords import Flags, flags_of, reader, split, truth
from ._results import Result
from ._sources import Codec, Graph, dimacs_text
from ._values import Board, Json, Moves, Path, Rules, Span, board_text, checked_text, ends_of, moves_text, shown, whole


class Counterexample(NamedTuple):
    """A source on which a reduction is wrong, made as small as it will go."""

    #: As the reduction gets it: a list of clauses, a `Graph`, or a value like the generator's.
    source: Any
    instance: Instance
    #: What is wrong.
    mismatch: str


class Crosscheck(Result):
    """The outcome of a test of a reduction. It is true if the two sides agree."""

    _HEADLINE = ("agree", "source", "instance", "sources", "satisfiable", "unsatisfiable", "undecided", "mismatches")

    def __init__(self, data: Json, counterexample: Counterexample | None) -> None:
        super().__init__(data)
        self._counterexample = counterexample

    @property
    def agree(self) -> bool:
        """Whether both sides of every source were decided, and had the same answer."""
        return bool(self._data["agree"])

    @property
    def counterexample(self) -> Counterexample | None:
        """The first mismatch, shrunk. There is none if the sides agreed, or if one was only undecided."""
        return self._counterexample

    def _identity(self) -> object:
        return {key: self._data.get(key) for key in self._HEADLINE}, self._counterexample

    def __bool__(self) -> bool:
        return self.agree

    def __reduce__(self) -> tuple[Any, ...]:
        return Crosscheck, (self._data, self._counterexample)


@dataclass
class Trial:
    """What to test. The compiled module reads these attributes. Each part is a command or a callable."""

    name: str | None
    reduction: str | Callable[[Any], _native.Instance] | None
    witness: str | Callable[[tuple[Any, list[int]]], str] | None
    decider: str | Callable[[str], bool] | None
    generator: str | Callable[[int], str] | None
    graphs: bool
    source: str | None
    random: int
    sizes: tuple[int, int]
    seed: int
    shrink: str
    save: Path | None
    rules: Flags


def reduce(name: str, source: Any, **flags: Any) -> Instance:
    """The instance that a built-in reduction makes of `source`, with labels for its gadgets.

    The source is a list of clauses or a PySAT `CNF`; for `uno-hampath` a list of edges or a `Graph`; or the text
    or the `pathlib.Path` of a DIMACS file. The keywords change the instance's rules.
    """
    name = checked_text("the name", name)
    instance, notes = _native.reduce(name, dimacs_text(source, _native.reduction_takes_graphs(name)))
    warn(notes)
    return Instance._of(instance.with_gadget_labels())._under(flags_of(flags))


class _Translator:
    """Stands between the compiled module, which knows texts, and the user's callables."""

    def __init__(self, has_decider: bool, graphs: bool, instances: _native.Reader) -> None:
        self.codec = Codec() if has_decider else None
        self.graphs, self.instances = graphs, instances
        self.notes: list[str] = []

    def text(self, source: Any) -> str:
        return self.codec.write(source) if self.codec else dimacs_text(source, self.graphs)

    def source(self, given: Any) -> Any:
        if self.codec:
            return self.codec.read(given)
        return Graph(*given) if self.graphs else given

    def read(self, text: str) -> Any:
        """A source from the text in which solsat writes it."""
        if self.codec:
            return self.codec.read(text)
        header, *rows = (line.split() for line in text.splitlines())
        if self.graphs:
            return Graph(list(range(1, int(header[2]) + 1)), [(int(first), int(last)) for _, first, last in rows])
        return [[int(literal) for literal in row[:-1]] for row in rows]

    def instance(self, made: Instance | Board) -> _native.Instance:
        instance = made._native if isinstance(made, Instance) else self.instances.read(board_text(made), None)
        self.notes = self.notes or instance.notes()
        return instance

    def answer(self, said: object) -> bool:
        if not isinstance(said, str):
            return truth("a decider's answer", said)
        if said.strip().lower() not in ("yes", "no"):
            raise InputError(f"a decider's answer is True or False, not {shown(said)}")
        return said.strip().lower() == "yes"


def _part(name: str, part: Any, adapted: Callable[[Any], Any]) -> Any:
    """A command as it is, and in place of a callable the `adapted` one."""
    if part is not None and not isinstance(part, str) and not callable(part):
        raise InputError(f"{name} is a callable or a str, not {shown(part)}")
    return adapted if callable(part) else part and checked_text(name, part)


def crosscheck(
    reduction: str | Callable[[Any], Instance | Board] | None = None,
    source: Any = None,
    *,
    random: int | None = None,
    vars: Span = (3, 8),
    seed: int = 0,
    graphs: bool = False,
    decider: Callable[[Any], bool] | str | None = None,
    generator: Callable[[int], Any] | str | None = None,
    command: str | None = None,
    witness: Callable[[Any, list[int]], Moves] | str | None = None,
    shrink: str = "full",
    save: Path | None = None,
    game: Rules | None = None,
    rules: Rules | None = None,
    **keywords: Any,
) -> Crosscheck:
    """Test a reduction on one `source`, or on so many `random` ones, and shrink the first mismatch.

    `reduction` is a built-in one's name, or a callable that returns an instance, its dict or its text. It gets a
    list of clauses with three literals each, or with `graphs=True` a `Graph`. Random sources have `vars` variables
    or vertices, and half of them have each answer.

    `witness` is the strategy of your proof. It gets a source and its solution, which is a true literal for each
    variable or the vertices of a path, and returns winning moves. Those are replayed in place of solving.

    For any other problem, `decider` says whether a source's answer is yes, and `generator` makes a source of a
    seed. Such a source is a text, which shrinks by lines, or a list, which shrinks by items, or another literal.

    Callables run on the calling thread, so `timeout` cannot interrupt them, and their exceptions are raised from
    here. A str as `command`, `witness`, `decider` or `generator` is a program, as for `solsat crosscheck`. `save` is
    a new folder for a counterexample. `game`, `rules` and the other keywords are those of `Instance.parse` and `solve`.
    """
    if (reduction is None) == (command is None):
        raise InputError("give a reduction or a command")
    if (source is None) == (random is None) or (generator is not None and random is None):
        raise InputError("give either a source, or random with any generator")
    name = checked_text("the name", reduction) if isinstance(reduction, str) else None
    if name is not None and (decider is not None or witness is not None):
        raise InputError("a built-in reduction takes no decider and no witness")
    if save is not None and os.path.lexists(save) and os.listdir(save):
        raise InputError(f"{os.fspath(save)} exists already; save needs a new folder")
    settings, flags = split(keywords)
    graphs = _native.reduction_takes_graphs(name) if name is not None else graphs or isinstance(source, Graph)
    between = _Translator(decider is not None, truth("graphs", graphs), reader(game, rules, flags))
    own: Any = reduction if command is None else command
    decide: Any = decider
    generate: Any = generator
    play: Any = witness
    trial = Trial(
        name=name,
        reduction=_part("reduction", own, lambda given: between.instance(own(between.source(given)))),
        witness=_part("witness", witness, lambda given: moves_text(play(between.source(given[0]), given[1]))),
        decider=_part("decider", decider, lambda text: between.answer(decide(between.source(text)))),
        generator=_part("generator", generator, lambda seed: between.text(generate(seed))),
        graphs=between.graphs,
        source=None if source is None else between.text(source),
        random=0 if random is None else whole("random", random, 1),
        sizes=ends_of("vars", vars, 1, LARGEST_SOURCE),
        seed=whole("seed", seed),
        shrink=checked_text("shrink", shrink),
        save=save,
        rules=flags,
    )
    text, smallest, notes = _native.crosscheck(trial, between.instances, settings)
    data = json.loads(text)
    warn([*notes, *between.notes, *([data["warning"]] if "warning" in data else [])])
    if smallest is None:
        return Crosscheck(data, None)
    found = data["counterexample"]
    return Crosscheck(data, Counterexample(between.read(found["text"]), Instance._of(smallest), found["mismatch"]))

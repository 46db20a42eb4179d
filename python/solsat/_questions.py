"""Questions about boards, files and lists of instances."""

from __future__ import annotations

import json
import os
from collections.abc import Iterable
from typing import Any

from . import _native
from ._errors import InputError, warn
from ._formula import Answer, read_answer
from ._instance import Instance, _hint_data
from ._keywords import reader, split
from ._report import Report
from ._results import Hint
from ._values import Board, Json, Moves, Path, Rules, board_text, moves_text, shown


def hint(
    board: Board, moves: Moves = (), *, game: Rules | None = None, rules: Rules | None = None, **keywords: Any
) -> Hint:
    """Like `Instance.hint`, for a board that may have unseen cards: `<??>` in a column, and `??` in the stock."""
    settings, flags = split(keywords)
    text, notes = reader(game, rules, flags).hint(board_text(board), moves_text(moves), settings)
    warn(notes)
    return Hint(_hint_data(text))


def decode(cnf: Path, model: Answer) -> Report:
    """Like `Formula.decode`, for a formula in a file that has solsat's header."""
    instance, report = _native.decode_files(cnf, read_answer(model))
    return Report._of(Instance._of(instance), report)


def batch(instances: Iterable[Instance | Board], **keywords: Any) -> list[Report]:
    """Solve many instances, `jobs` at once, and return their reports in order. By default it uses every core.

    The keywords are those of `Instance.solve`, less those for files. Each instance has its own `timeout`.
    """
    if isinstance(instances, str | os.PathLike) or not isinstance(instances, Iterable):
        raise InputError(f"batch takes a list of instances, not {shown(instances)}; batch_file takes a file")
    settings, rules = split(keywords)
    ready = [(item if isinstance(item, Instance) else Instance.parse(item))._under(rules) for item in instances]
    reports = _native.solve_each([instance._native for instance in ready], settings)
    return [Report._of(instance, report) for instance, report in zip(ready, reports, strict=True)]


def batch_file(path: Path, *, game: Rules | None = None, rules: Rules | None = None, **keywords: Any) -> list[Json]:
    """The lines that `solsat batch` prints for a file of records. A bad record gets the key `error`."""
    settings, flags = split(keywords)
    lines = _native.answer_file(path, reader(game, rules, flags), settings)
    warn(note for _, _, notes in lines for note in notes)
    return [{"id": json.loads(name), **json.loads(answer)} for name, answer, _ in lines]

"""A compiler from solitaire to CNF, whose wins are replayed under the rules.

>>> import solsat
>>> report = solsat.deal("freecell", seed=1).solve(timeout=10)
>>> report.verdict
'winnable'

Keywords are the flags of the `solsat` command, with `_` in place of `-`.
"""

from . import _native
from ._dealing import Deal, Preset, deal, deals, presets, rule_file
from ._errors import CheckFailed, Error, IllegalMove, InputError, LimitReached, Note, ProgramError
from ._families import family
from ._formula import Formula
from ._instance import Certificate, Checked, Instance, check
from ._position import Position
from ._program import let_copies_be_started
from ._questions import batch, batch_file, decode, hint
from ._reductions import Counterexample, Crosscheck, crosscheck, reduce
from ._report import Best, Report
from ._results import Hint, Verification
from ._sources import Graph
from ._surveys import Sweep, Tally, merge, survey, sweep

__version__: str = _native.VERSION

__all__ = [
    "Best",
    "Certificate",
    "CheckFailed",
    "Checked",
    "Counterexample",
    "Crosscheck",
    "Deal",
    "Error",
    "Formula",
    "Graph",
    "Hint",
    "IllegalMove",
    "InputError",
    "Instance",
    "LimitReached",
    "Note",
    "Position",
    "Preset",
    "ProgramError",
    "Report",
    "Sweep",
    "Tally",
    "Verification",
    "batch",
    "batch_file",
    "check",
    "crosscheck",
    "deal",
    "deals",
    "decode",
    "family",
    "hint",
    "merge",
    "presets",
    "reduce",
    "rule_file",
    "survey",
    "sweep",
]

# Pickles and tracebacks name things by their module, and only this one's name is promised to stay.
for _name in __all__:
    globals()[_name].__module__ = __name__

let_copies_be_started()

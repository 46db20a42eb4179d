"""Runs programs and measures them, for the benchmarks."""

import math
import os
import resource
import statistics
import subprocess
import tempfile
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from xml.sax.saxutils import escape

Verdict = bool | None


@dataclass(frozen=True)
class Run:
    output: str
    cpu: float
    megabytes: float


def run(command: Sequence[str | Path], cap: float | None = None) -> Run:
    """Runs a command to its end, or until it has used `cap` seconds of CPU.

    The peak memory is never below this script's own, about 15 MB, which the child inherits.
    """
    with tempfile.TemporaryFile("w+") as output:
        child = subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=output, stderr=subprocess.DEVNULL)
        if cap is not None:
            resource.prlimit(child.pid, resource.RLIMIT_CPU, (math.ceil(cap), math.ceil(cap)))
        _, status, usage = os.wait4(child.pid, 0)
        child.returncode = os.waitstatus_to_exitcode(status)
        output.seek(0)
        return Run(output.read(), usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024)


def verdict_in(output: str, won: str, lost: str) -> Verdict:
    return False if lost in output else True if won in output else None


def table(header: Sequence[str], rows: Sequence[Sequence[object]]) -> str:
    """A Markdown table, with floats to three figures."""
    cells = [[f"{float(f'{cell:.3g}'):g}" if isinstance(cell, float) else str(cell) for cell in row] for row in rows]
    return "\n".join("| " + " | ".join(row) + " |" for row in [header, ["---"] * len(header), *cells])


def spread(runs: Sequence[Run]) -> list[float]:
    """The median, mean, 99th percentile and worst CPU time, and the peak memory."""
    times = sorted(one.cpu for one in runs)
    p99 = times[math.ceil(0.99 * len(times)) - 1]
    return [statistics.median(times), statistics.fmean(times), p99, times[-1], max(one.megabytes for one in runs)]


def cactus(times: dict[str, list[float]], instances: int) -> str:
    """An SVG plot of how many instances each program decides within a given CPU time."""
    left, right, top, bottom, lowest, highest = 70, 620, 20, 340, -3, 3

    def y(seconds: float) -> float:
        return bottom - (bottom - top) * (math.log10(max(seconds, 10**lowest)) - lowest) / (highest - lowest)

    def label(at_x: float, at_y: float, text: object, style: str) -> str:
        return f'<text x="{at_x:.0f}" y="{at_y:.0f}" {style}>{escape(str(text))}</text>'

    parts = ['<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 650 390" font-family="sans-serif" font-size="13">']
    parts.append('<rect width="650" height="390" fill="white"/>')
    for power in range(lowest, highest + 1):
        parts.append(f'<path d="M{left} {y(10**power):.0f}H{right}" stroke="#ddd"/>')
        parts.append(label(left - 8, y(10**power) + 4, f"{10**power:g} s", 'text-anchor="end"'))
    for share in range(5):
        parts.append(label(left + (right - left) * share / 4, 358, instances * share // 4, 'text-anchor="middle"'))
    parts.append(label((left + right) / 2, 380, "deals decided within this CPU time each", 'text-anchor="middle"'))
    for row, (name, decided) in enumerate(times.items()):
        colour = ["#0072b2", "#009e73", "#56b4e9", "#d55e00", "#cc79a7"][row % 5]
        step = max(1, len(decided) // 200)
        shown = [
            (rank, time) for rank, time in enumerate(sorted(decided), 1) if not rank % step or rank > len(decided) - 30
        ]
        points = " ".join(f"{left + (right - left) * rank / instances:.1f},{y(time):.1f}" for rank, time in shown)
        parts.append(f'<polyline points="{points}" fill="none" stroke="{colour}" stroke-width="2"/>')
        parts.append(label(left + 12, top + 18 * (row + 1), name, f'fill="{colour}"'))
    return "\n".join([*parts, "</svg>\n"])

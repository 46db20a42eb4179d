"""The benchmarks of what players ask for: short wins, grades, and the best line of a lost deal."""

import argparse
import json
from pathlib import Path

from measure import run, table


def short(options: argparse.Namespace, _work: Path) -> str:
    """The length of wins, for a batch file whose records also have `shortest_known`."""
    records = [json.loads(line) for line in options.file.read_text().splitlines()]
    known = sum(record["shortest_known"] for record in records)
    rows: list[list[object]] = []
    for flags in ["--no-polish", "", "--optimal --timeout 2"]:
        one = run([options.solsat, "batch", options.file, "--jobs", "1", *flags.split()])
        moves = sum(len(json.loads(line)["moves"]) for line in one.output.splitlines())
        rows.append([f"`{flags}`" if flags else "default", moves, moves / known, 1000 * one.cpu / len(records)])
    return table(["flags", "moves", f"against {known}", "CPU ms a deal"], rows)


def shortest(options: argparse.Namespace, _work: Path) -> str:
    """Shortest wins, and how many of them are proved so within 10 s."""
    rows: list[list[object]] = []
    flags = ["--seeds", f"1001..{1000 + options.deals}", "--optimal", "--timeout", "10", "--jobs", "1", "--json"]
    for game in options.games:
        one = run([options.solsat, "survey", *game.split(), *flags])
        costs = json.loads(one.output)["costs"]
        rows.append([f"`{game}`", costs["wins"], costs["optimal"], one.cpu / options.deals, one.megabytes])
    return table(["game", "wins", "proved shortest", "CPU s a deal", "peak MB"], rows)


def grades(options: argparse.Namespace, _work: Path) -> str:
    """Winnable deals with their grades."""
    rows: list[list[object]] = []
    for game in options.games:
        flags = ["--seeds", "1..1000000", "--winnable", "--grade", "--count", str(options.deals), "--timeout", "5"]
        one = run([options.solsat, "deal", *game.split(), *flags, "--jobs", "1"])
        levels = [deal["grade"]["level"] for line in one.output.splitlines() if "grade" in (deal := json.loads(line))]
        rows.append([f"`{game}`", len(levels), one.cpu, *(levels.count(level) for level in range(1, 6))])
    return table(["game", "deals", "CPU s", "level 1", "2", "3", "4", "5"], rows)


def best(options: argparse.Namespace, work: Path) -> str:
    """The most cards up or cleared, and how often that is proved within 10 s."""
    rows: list[list[object]] = []
    for game in options.games:
        deals = work / "deals.jsonl"
        deals.write_text(
            run([options.solsat, "deal", *game.split(), "--seeds", f"1001..{1000 + options.deals}"]).output
        )
        one = run([options.solsat, "batch", deals, "--best", "--no-polish", "--timeout", "10", "--jobs", "1"])
        others = [
            result["best"] for line in one.output.splitlines() if (result := json.loads(line))["verdict"] != "winnable"
        ]
        proved, cards = sum(line["optimal"] for line in others), sum(line["cards"] for line in others)
        rows.append(
            [f"`{game}`", len(others), proved, cards / max(len(others), 1), one.cpu / options.deals, one.megabytes]
        )
    return table(["game", "deals not won", "proved best", "mean cards", "CPU s a deal", "peak MB"], rows)

"""Benchmarks of single instances that are out of reach of the plain methods."""

import argparse
import json
import random
import sys
from pathlib import Path

from measure import run, table

SCRIPTS = Path(__file__).parent
FAULTS = SCRIPTS.parent / "tests" / "data" / "faults"
FILES = [
    "joke-deal.txt --game freecell",
    "no-cells-loss.txt --game freecell --cells 0",
    "small-spider-loss.txt",
    "pyramid-shortest.txt --game pyramid --optimal",
    "free-cell-152-cards.txt",
    "peg-few-positions.txt",
    "peg-wire.txt",
]
MICROSOFT = [219837216, 1252215044, 2255988055, 2901685480, 4762440594]
HEADER = ["verdict", "method", "CPU s", "peak MB"]


def outcome(options: argparse.Namespace, instance: Path, *flags: str) -> list[object]:
    one = run([options.solsat, "solve", instance, "--json", "--timeout", str(options.cap), *flags])
    result = json.loads(one.output)
    return [result["verdict"], result.get("decided_by", ""), one.cpu, one.megabytes]


def hard(options: argparse.Namespace, work: Path) -> str:
    """Instances that each need a method of their own, solved with no flags but their rules."""
    rows: list[list[object]] = []
    for line in FILES:
        file, *flags = line.split()
        rows.append([f"`{line}`", *outcome(options, FAULTS / file, *flags)])
    for number in MICROSOFT:
        (work / "deal").write_text(run([options.solsat, "deal", "freecell", "--microsoft", str(number)]).output)
        rows.append([f"Microsoft's FreeCell deal {number}", *outcome(options, work / "deal")])
    return table(["instance", *HEADER], rows)


def random_3sat(variables: int, clauses: int, chance: random.Random) -> str:
    picks = ([v * chance.choice((1, -1)) for v in chance.sample(range(1, variables + 1), 3)] for _ in range(clauses))
    return f"p cnf {variables} {clauses}\n" + "".join(f"{a} {b} {c} 0\n" for a, b, c in picks)


def layouts(options: argparse.Namespace, work: Path) -> str:
    """Large building games from random 3SAT, the first with each answer. Every verdict is certified."""
    source, layout = work / "source.cnf", work / "layout.json"
    reduce: list[str | Path] = [options.solsat, "reduce", "klondike-3suit", source, "--json"]
    reductions: dict[str, list[str | Path]] = {
        "`klondike-3suit`": reduce,
        "with `--lift whole-sequence`": [*reduce, "--lift", "whole-sequence"],
        "FreeCell": ["sh", "-c", '"$0" "$1" layout < "$2"', sys.executable, SCRIPTS / "freecell_reduction.py", source],
    }
    rows: list[list[object]] = []
    for variables in options.variables:
        chance, clauses = random.Random(variables), round(4.55 * variables)
        sources: dict[str, str] = {}
        while len(sources) < 2:
            source.write_text(random_3sat(variables, clauses, chance))
            answer = json.loads(run([options.solsat, "crosscheck", "scorpion-4suit", source, "--json"]).output)
            sources.setdefault(answer["source"], source.read_text())
        for name, command in reductions.items():
            for _, text in sorted(sources.items()):
                source.write_text(text)
                layout.write_text(run(command).output)
                instance = json.loads(layout.read_text())
                cards = sum(map(len, instance["columns"])) + len(instance.get("in_cells", []))
                rows.append([f"{variables}/{clauses}", name, cards, *outcome(options, layout, "--certify")])
    return table(["variables/clauses", "reduction", "cards", *HEADER], rows)

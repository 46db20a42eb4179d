#!/usr/bin/env python3
"""Times solsat beside its peers and its own baselines, and prints a Markdown table.

Each program is a separate process, timed end to end in CPU seconds, and all take their turn on
one instance before the next. Needs Linux.
"""

import argparse
import filecmp
import itertools
import json
import random
import statistics
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

from blind_suites import blind
from card_suites import formulas, freecell, patience, winnability
from hard_suites import hard, layouts, random_3sat
from measure import Run, Verdict, cactus, run, spread, table, verdict_in
from player_suites import best, grades, short, shortest


def solved(options: argparse.Namespace, instance: Path, *flags: str, cap: float | None = None) -> tuple[Run, Verdict]:
    result = run([options.solsat, "solve", instance, "--no-polish", *flags], cap)
    return result, verdict_in(result.output.partition("\n")[0], "winnable", "unwinnable")


def made(options: argparse.Namespace, work: Path, *arguments: str | Path) -> Path:
    """A file with what solsat prints for `arguments`."""
    (work / "instance").write_text(run([options.solsat, *arguments]).output)
    return work / "instance"


def klondike(options: argparse.Namespace, work: Path) -> str:
    """Draw-3 deals. lonelybot reads no file, so if it takes part it deals them, by its seeds 0, 1, 2..."""
    deal = work / "deal.json"

    def peer(command: list[str | Path], cap: float, won: str, lost: str) -> tuple[Run, Verdict]:
        result = run(command, cap)
        return result, verdict_in(result.output, won, lost)

    programs: dict[str, Callable[[str], tuple[Run, Verdict]]] = {
        "solsat": lambda _: solved(options, deal),
        "solsat with polish": lambda _: peer([options.solsat, "solve", deal], 300, "winnable", "unwinnable"),
        "solsat --no-presolve": lambda _: solved(options, deal, "--no-presolve"),
    }
    if options.lonelybot:
        programs["lonelybot"] = lambda seed: peer(
            [options.lonelybot, "solve", "default", seed, "3"], options.lonelybot_cap, "Solvable in", "Impossible"
        )
    if options.solvitaire:
        programs["Solvitaire"] = lambda _: peer(
            [options.solvitaire, "--type", "klondike", "--classify", deal],
            options.solvitaire_cap,
            ", solved",
            ", unsolvable",
        )
    results: dict[str, list[tuple[Run, Verdict]]] = {name: [] for name in programs}
    disputes: list[str] = []
    for seed in map(str, range(options.deals)):
        dealer = (
            [options.lonelybot, "print", "default"]
            if options.lonelybot
            else [options.solsat, "deal", "klondike", "--seed"]
        )
        dealt = json.loads(run([*dealer, seed] + ([] if options.lonelybot else ["--json"])).output)
        # Solvitaire refuses the empty foundations that lonelybot prints.
        deal.write_text(json.dumps({key: value for key, value in dealt.items() if key != "foundation"}))
        for name, program in programs.items():
            results[name].append(program(seed))
        if {True, False} <= {each[-1][1] for each in results.values()}:
            disputes.append(f"\nThey disagree on deal {seed}: {[each[-1][1] for each in results.values()]}")
        print(f"\r{int(seed) + 1} of {options.deals}", end="", file=sys.stderr)
    print(file=sys.stderr)
    if options.plot:
        decided = {name: [one.cpu for one, verdict in each if verdict is not None] for name, each in results.items()}
        options.plot.write_text(cactus(decided, options.deals))
    rows = [
        [name, *spread([one for one, _ in each]), sum(verdict is None for _, verdict in each)]
        for name, each in results.items()
    ]
    return table(["program", "median", "mean", "p99", "worst", "peak MB", "undecided"], rows) + "".join(disputes)


def writer(options: argparse.Namespace, work: Path) -> str:
    """Writing about five million clauses, beside CaDiCaL's time to read them."""
    instance, formula = Path(__file__).parent.parent / "instances" / "scorpion.txt", work / "formula.cnf"
    wrote = run([options.solsat, "encode", instance, "--horizon", "6500", "-o", formula])
    with formula.open() as lines:
        clauses = int(next(line for line in lines if line.startswith("p ")).split()[3])
    parsed = run([options.cadical, "-q", "-n", "-c", "0", "-d", "0", "--lucky=0", formula])
    rows = [
        [name, clauses, one.cpu, one.megabytes * 2**20 / clauses]
        for name, one in [("encode", wrote), ("cadical", parsed)]
    ]
    return table(["program", "clauses", "CPU s", "bytes a clause"], rows)


def counting(options: argparse.Namespace, work: Path) -> str:
    """`count` on the English central game, and on a usual deal of some card games."""
    rows: list[list[object]] = []
    for deal in ["peg", *(f"{game} --seed 2" for game in ["golf", "tripeaks", "black-hole", "pyramid"])]:
        result = run([options.solsat, "count", made(options, work, "deal", *deal.split()), "--json"])
        wins = f"{int(json.loads(result.output)['wins']):,}" if result.output else "not counted"
        rows.append([f"`{deal}`", wins, result.cpu, result.megabytes])
    return table(["deal", "wins", "CPU s", "peak MB"], rows)


def reductions(options: argparse.Namespace, work: Path) -> str:
    """Layouts from random 3SAT at 4.26 clauses a variable."""
    rows: list[list[object]] = []
    for variables in options.variables:
        source, clauses = work / "source.cnf", int(4.26 * variables)
        source.write_text(random_3sat(variables, clauses, random.Random(variables)))
        for name in ["scorpion-4suit", "scorpion-1suit", "klondike-2suit"]:
            instance = made(options, work, "reduce", name, source, "--json")
            cards = sum(map(len, json.loads(instance.read_text())["columns"]))
            usual = "chains" if name == "klondike-2suit" else "order"
            for encoding in [usual, "steps"] if (variables, name) == (5, "scorpion-4suit") else [usual]:
                result, verdict = solved(options, instance, "--encoding", encoding, cap=options.cap)
                outcome = {True: "winnable", False: "unwinnable", None: "undecided"}[verdict]
                rows.append([f"{variables}/{clauses}", name, cards, encoding, outcome, result.cpu, result.megabytes])
    return table(["variables/clauses", "reduction", "cards", "encoding", "verdict", "CPU s", "peak MB"], rows)


def peg(options: argparse.Namespace, work: Path) -> str:
    """The English central game by the default methods and by plain steps, and all 33 reversals by the default methods."""
    central = made(options, work, "deal", "peg")
    rows: list[list[object]] = [
        ["central game, default", solved(options, central)[0].cpu],
        ["central game, steps", solved(options, central, "--encoding", "steps")[0].cpu],
    ]
    holes = [f"{column}{row}" for column in "abcdefg" for row in range(1, 8) if column in "cde" or row in (3, 4, 5)]
    reversals = [solved(options, made(options, work, "deal", "peg", "--vacate", hole)) for hole in holes]
    won = sum(verdict is True for _, verdict in reversals)
    rows.append([f"slowest reversal, default ({won} of {len(holes)} won)", max(one.cpu for one, _ in reversals)])
    if options.problems:
        results = [
            json.loads(line)
            for line in run([options.solsat, "batch", options.problems, "-j1", "--no-polish"]).output.splitlines()
        ]
        wins = [result["stats"]["seconds"] for result in results if result["verdict"] == "winnable"]
        rows.append([f"slowest of {len(wins)} solvable problems, default (wall clock)", max(wins)])
    return table(["problem", "CPU s"], rows)


def uno(options: argparse.Namespace, work: Path) -> str:
    """Random UNO hands with as many numbers as colours, and random stacking."""
    rows: list[list[object]] = []

    def row(name: str, deal: str, *flags: str) -> None:
        deals = (made(options, work, "deal", *deal.split(), "--seed", str(seed)) for seed in range(options.deals))
        runs, verdicts = zip(*(solved(options, instance, *flags, cap=options.cap) for instance in deals), strict=True)
        rows.append([name, *map(verdicts.count, (True, False, None)), spread(runs)[1], spread(runs)[3]])

    for encoding in ["steps", "trail"]:
        row(
            f"solo, 36 cards, 12 colours, {encoding}",
            "uno --cards 36 --colours 12 --numbers 12",
            "--encoding",
            encoding,
        )
    for colours in [10, 200, 225, 250]:
        row(f"solo, 1,000 cards, {colours} colours", f"uno --cards 1000 --colours {colours} --numbers {colours}")
    for colours in [10, 600, 4500]:
        row(
            f"competitive, 10,000 cards each, {colours} colours",
            f"uno --mode competitive --cards 10000 --colours {colours} --numbers {colours}",
        )
    row("stacking, 1,000 cards", "stacking --cards 1000")
    return table(["hands", "winnable", "unwinnable", "undecided", "mean CPU s", "worst"], rows)


def certificates(options: argparse.Namespace, work: Path) -> str:
    """Lost Klondike deals: solving alone, beside solving with a certificate and checking it."""
    totals, losses = [0.0, 0.0, 0.0, 0.0], 0
    for seed in range(options.deals):
        deal = made(options, work, "deal", "klondike", "--seed", str(seed), "--json")
        alone = run([options.solsat, "batch", deal, "--no-presolve"])
        if "unwinnable" not in alone.output:
            continue
        runs = [
            alone,
            solved(options, deal, "--no-presolve")[0],
            solved(options, deal, "--certificate", str(work / str(seed)))[0],
        ]
        runs.append(run([options.solsat, "check", work / str(seed)]))
        if not runs[-1].output.startswith("valid"):
            sys.exit(f"the certificate of deal {seed} does not check")
        totals, losses = [total + one.cpu for total, one in zip(totals, runs, strict=True)], losses + 1
    header = ["losses", "batch", "solve", "solve --certificate", "check", "both, against batch"]
    return table(header, [[losses, *(total / losses for total in totals), (totals[2] + totals[3]) / totals[0]]])


def evidence(options: argparse.Namespace, work: Path) -> str:
    """Lost deals of each game, certified within 20 s: by which kind of evidence, and in how many seconds."""
    rows: list[list[object]] = []
    for game in options.games:
        deals = made(options, work, "deal", game, "--seeds", f"1001..{1000 + options.deals}")
        verdicts = run([options.solsat, "batch", deals, "--no-polish", "--timeout", "2"]).output.splitlines()
        pairs = zip(deals.read_text().splitlines(keepends=True), verdicts, strict=True)
        lost = [deal for deal, result in pairs if json.loads(result)["verdict"] == "unwinnable"][: options.losses]
        (work / "lost").write_text("".join(lost))
        certified = run([options.solsat, "batch", work / "lost", "--certify", "--timeout", "20"])
        results = [json.loads(line) for line in certified.output.splitlines()]
        trusts = [result.get("certificate", {"kind": "none", "shortcuts": []}) for result in results]
        kinds = ["shortcuts" if trust["shortcuts"] else trust["kind"] for trust in trusts]
        seconds = [result["stats"]["seconds"] for result in results] or [0.0]
        counts = map(kinds.count, ["positions", "proof", "shortcuts", "none"])
        rows.append([game, len(lost), *counts, statistics.median(seconds), max(seconds)])
    return table(["game", "losses", "plain set", "proof", "set with shortcuts", "unknown", "median", "worst"], rows)


def scorpion(options: argparse.Namespace, work: Path) -> str:
    """Usual deals and the paper's, by each encoding. A process would take longer to start than a deal to solve."""
    rows: list[list[object]] = []
    for pattern in ["usual", "paper"]:
        dealer = [options.solsat, "deal", "scorpion", "--face-down", pattern, "--json", "--seed"]
        (work / "deals").write_text("".join(run([*dealer, str(seed)]).output for seed in range(options.deals)))
        for encoding in ["order", "steps"]:
            batch = run([options.solsat, "batch", work / "deals", "-j1", "--no-polish", "--encoding", encoding])
            results = [json.loads(line) for line in batch.output.splitlines()]
            each = [Run("", 1000 * result["stats"]["seconds"], batch.megabytes) for result in results]
            rows.append([pattern, encoding, *spread(each), sum(result["verdict"] == "unknown" for result in results)])
    return table(["layout", "encoding", "median ms", "mean", "p99", "worst", "peak MB", "undecided"], rows)


def scaling(options: argparse.Namespace, work: Path) -> str:
    """Scorpion surveys: one job beside two, and ten times the deals. The machine must be idle."""
    rows: list[list[object]] = []
    for deals, jobs in itertools.product([options.deals, 10 * options.deals], "12"):
        started, out = time.monotonic(), work / f"{deals}-{jobs}"
        one = run([options.solsat, "survey", "scorpion", "--seeds", f"1..{deals}", "--jobs", jobs, "--out", out])
        rows.append([deals, jobs, time.monotonic() - started, one.cpu, one.megabytes])
        if not filecmp.cmp(out, work / f"{deals}-1", shallow=False):
            sys.exit("the results depend on the number of jobs")
    return table(["deals", "jobs", "wall-clock s", "CPU s", "peak MB"], rows)


def family(options: argparse.Namespace, _work: Path) -> str:
    """MiniSat and CaDiCaL on each formula in a folder that `solsat family` wrote, without --xz."""

    def seconds(command: list[str | Path], cap: float, is_satisfiable: bool) -> float | str:
        # The kernel's count towards its limit runs a little ahead of the time that it reports.
        result = run(command, 1.2 * cap)
        verdict = verdict_in(result.output, "SATISFIABLE", "UNSATISFIABLE")
        if verdict == (not is_satisfiable) or verdict is None and result.cpu < cap:
            sys.exit(f"{command} failed, or contradicts the manifest")
        return result.cpu if result.cpu < cap else f"over {cap:g}"

    rows: list[list[object]] = []
    for entry in map(json.loads, (options.folder / "manifest.jsonl").read_text().splitlines()):
        file, answer = options.folder / entry["file"], entry["satisfiable"]
        times = [seconds([options.minisat, file], 60, answer), seconds([options.cadical, file], options.cap, answer)]
        rows.append([file.stem, "SAT" if answer else "UNSAT", entry["clauses"], *times])
        print(*rows[-1], file=sys.stderr)
    return table(["formula", "answer", "clauses", "MiniSat CPU s", "CaDiCaL"], rows)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("solsat")
    suites = parser.add_subparsers(required=True)

    def suite(function: Callable[[argparse.Namespace, Path], str]) -> argparse.ArgumentParser:
        own = suites.add_parser(function.__name__, help=function.__doc__)
        own.set_defaults(suite=function)
        return own

    flags = suite(klondike)
    flags.add_argument("--deals", type=int, default=2000)
    flags.add_argument("--lonelybot", help="its lonecli binary")
    flags.add_argument("--lonelybot-cap", type=float, default=300, help="CPU seconds a deal")
    flags.add_argument("--solvitaire", help="its binary; needs --lonelybot, whose deals it can read")
    flags.add_argument("--solvitaire-cap", type=float, default=1, help="CPU seconds a deal")
    flags.add_argument("--plot", type=Path, help="write a cactus plot to this SVG file")
    flags = suite(patience)
    flags.add_argument("files", type=Path, nargs="+")
    flags.add_argument("--solvitaire", help="its binary")
    flags.add_argument("--cap", type=float, default=10, help="seconds a deal")
    flags.add_argument("--plot", type=Path, help="write a cactus plot to this SVG file")
    flags = suite(formulas)
    flags.add_argument("file", type=Path)
    flags.add_argument("--solver", default="cadical", help="CaDiCaL's binary")
    flags.add_argument("--cap", type=float, default=10, help="CPU seconds a formula")
    flags.add_argument("--deals", type=int, default=3, help="of each preset and verdict")
    flags = suite(freecell)
    flags.add_argument("--deals", type=int, default=32_000)
    flags.add_argument("--range-solver", default="freecell-solver-range-parallel-solve")
    flags = suite(winnability)
    flags.add_argument("games", nargs="+", help="each a preset's name, and any flags in the same argument")
    flags.add_argument("--deals", type=int, default=1000, help="deals a game, if its time allows")
    flags.add_argument("--seconds", type=float, default=120, help="CPU seconds a game")
    flags.add_argument("--cap", type=float, default=5, help="seconds a deal")
    flags.add_argument("--jobs", type=int, default=1)
    flags.add_argument("--folder", type=Path, help="where to keep the surveys' files")

    suite(short).add_argument("file", type=Path)
    flags = suite(shortest)
    flags.add_argument("games", nargs="+", help="each a game's or preset's name, and any flags in the same argument")
    flags.add_argument("--deals", type=int, default=100)
    flags = suite(grades)
    flags.add_argument("games", nargs="+", help="each a game's or preset's name, and any flags in the same argument")
    flags.add_argument("--deals", type=int, default=1000)
    for flags in (suite(best), of_hints := suite(blind)):
        flags.add_argument(
            "games", nargs="+", help="each a game's or preset's name, and any flags in the same argument"
        )
        flags.add_argument("--deals", type=int, default=100)
    of_hints.add_argument(
        "--greedy", action="store_true", help="also play greedily, in Golf, TriPeaks, Pyramid and Yukon"
    )
    of_hints.add_argument("--no-polish", action="store_true", help="get the same moves sooner, with rougher figures")

    suite(writer).add_argument("--cadical", default="cadical")
    flags = suite(reductions)
    flags.add_argument("--variables", type=int, nargs="+", default=[5, 50, 100, 200])
    flags.add_argument("--cap", type=float, default=60, help="CPU seconds an instance")

    flags = suite(layouts)
    flags.add_argument("--variables", type=int, nargs="+", default=[8, 20, 50])
    flags.add_argument("--cap", type=float, default=120, help="seconds an instance")
    suite(hard).add_argument("--cap", type=float, default=60, help="seconds an instance")

    suite(peg).add_argument("--problems", type=Path, help="a file for `solsat batch`, to time too")
    flags = suite(uno)
    flags.add_argument("--deals", type=int, default=10)
    flags.add_argument("--cap", type=float, default=20, help="CPU seconds a deal")

    suite(counting)
    suite(certificates).add_argument("--deals", type=int, default=300)
    of_evidence = suite(evidence)
    building = "free-cell-2-cell bakers-game beleaguered-castle canfield east-haven king-albert russian yukon"
    others = "golf black-hole pyramid late-binding-solitaire gaps-basic-variant"
    of_evidence.add_argument("--games", nargs="+", default=f"{building} {others}".split())
    of_evidence.add_argument("--deals", type=int, default=100)
    of_evidence.add_argument("--losses", type=int, default=10)

    suite(scorpion).add_argument("--deals", type=int, default=2000)
    suite(scaling).add_argument("--deals", type=int, default=10_000)
    flags = suite(family)
    flags.add_argument("folder", type=Path)
    flags.add_argument("--minisat", default="minisat")
    flags.add_argument("--cadical", default="cadical")
    flags.add_argument("--cap", type=float, default=3600, help="CaDiCaL's CPU seconds a formula")

    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as work:
        print(options.suite(options, Path(work)))


if __name__ == "__main__":
    main()

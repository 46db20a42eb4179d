"""The benchmarks of the games that have presets."""

import argparse
import json
import statistics
import sys
from collections import defaultdict
from pathlib import Path

from measure import Run, Verdict, cactus, run, spread, table, verdict_in

Outcome = tuple[Run, Verdict]
AIMS = {"winnable": "win", "unwinnable": "loss"}


def within(cap: float, outcomes: list[Outcome]) -> list[float]:
    """The times of the deals that were decided within `cap`."""
    return [one.cpu for one, verdict in outcomes if verdict is not None and one.cpu <= cap]


def patience(options: argparse.Namespace, work: Path) -> str:
    """Building games from batch files. Solvitaire reads no filled cell, so each id is its PRESET/SEED for the deal."""
    deal = work / "deal.json"
    by_preset: dict[str, dict[str, list[Outcome]]] = defaultdict(lambda: defaultdict(list))
    for record in (json.loads(line) for file in options.files for line in file.read_text().splitlines()):
        (preset, seed), instance = record["id"].split("/"), record["instance"]
        # Solvitaire has no game in which any card lifts.
        if options.solvitaire and instance["lift"] == "any":
            continue
        deal.write_text(json.dumps(instance))
        result = run([options.solsat, "solve", deal, "--no-polish", "--timeout", str(options.cap)])
        outcomes = {"solsat": (result, verdict_in(result.output.partition("\n")[0], "winnable", "unwinnable"))}
        if options.solvitaire:
            result = run([options.solvitaire, "--type", preset, "--classify", "--random", seed], options.cap)
            outcomes["Solvitaire"] = (result, verdict_in(result.output, ", solved", ", unsolvable"))
        if {True, False} <= {verdict for _, verdict in outcomes.values()}:
            sys.exit(f"they disagree on {record['id']}")
        for name, (one, verdict) in outcomes.items():
            if verdict is None and one.cpu < options.cap / 10:
                sys.exit(f"{name} failed on {record['id']}")
            by_preset[name][preset].append((one, verdict))
        print(record["id"], *(f"{one.cpu:.4f} {verdict}" for one, verdict in outcomes.values()), file=sys.stderr)
    everything = {name: [one for each in presets.values() for one in each] for name, presets in by_preset.items()}
    deals = len(everything["solsat"])
    if options.plot:
        options.plot.write_text(cactus({name: within(options.cap, each) for name, each in everything.items()}, deals))
    rows: list[list[object]] = []
    for name, each in everything.items():
        runs = [one for one, _ in each]
        undecided = [deals - len(within(cap, each)) for cap in (1, options.cap)]
        rows.append([name, deals, *undecided, sum(one.cpu for one in runs), spread(runs)[0], spread(runs)[4]])
    header = ["program", "deals", "undecided in 1 s", f"in {options.cap:g} s", "total CPU s", "median", "peak MB"]
    return table(header, rows) + slower_presets(by_preset)


def slower_presets(by_preset: dict[str, dict[str, list[Outcome]]]) -> str:
    rows: list[list[object]] = []
    for preset, theirs in by_preset.get("Solvitaire", {}).items():
        own, other = (statistics.median(one.cpu for one, _ in each) for each in (by_preset["solsat"][preset], theirs))
        if own > other:
            rows.append([preset, own, other])
    return "\n\n" + table(["preset", "solsat's median", "Solvitaire's"], rows) if rows else ""


def freecell(options: argparse.Namespace, work: Path) -> str:
    """Microsoft's FreeCell deals in one process each, beside Freecell Solver's fastest preset."""
    numbers, one_job = ["freecell", "--microsoft", f"1..{options.deals}"], ["--jobs", "1"]
    (work / "deals").write_text(run([options.solsat, "deal", *numbers]).output)
    survey = run([options.solsat, "survey", *numbers, *one_job, "--json"])
    batch = run([options.solsat, "batch", work / "deals", *one_job, "--no-polish"])
    theirs = run([options.range_solver, "1", str(options.deals), str(options.deals), "-l", "lg"])
    tally = json.loads(survey.output)
    runs = [
        ("solsat survey", survey, tally["unwinnable"], tally["unknown"]),
        ("solsat batch", batch, batch.output.count('"unwinnable"'), batch.output.count('"unknown"')),
        ("fc-solve -l lg", theirs, theirs.output.count("Unsolved"), theirs.output.count("Intractable")),
    ]
    rows = [
        [name, lost, undecided, 1000 * one.cpu / options.deals, one.megabytes] for name, one, lost, undecided in runs
    ]
    return table(["program", "lost", "undecided", "CPU ms a deal", "peak MB"], rows)


def winnability(options: argparse.Namespace, work: Path) -> str:
    """Surveys each preset, until it has had enough deals or its time is used. A folder lets a later run go on."""
    rows: list[list[object]] = []
    for number, game in enumerate(options.games):
        deals, spent, out = 25, 0.0, (options.folder or work) / f"{game.replace(' ', '')}.jsonl"
        deals = max(deals, len(out.read_text().splitlines()) if out.exists() else 0)
        while True:
            flags: list[str | Path] = ["--seeds", f"1..{deals}", "--timeout", str(options.cap), "--out", out, "--json"]
            one = run([options.solsat, "survey", *game.split(), *flags, "--jobs", str(options.jobs)])
            spent += one.cpu
            if deals >= options.deals or spent >= options.seconds:
                break
            deals = min(options.deals, 2 * deals, int(deals * options.seconds / spent) + 5)
        tally = json.loads(one.output)
        interval = " to ".join(f"{100 * end:.2f}%" for end in tally["interval"])
        rows.append([f"`{game}`", deals, tally["winnable"], tally["unknown"], interval])
        print(f"{number + 1} of {len(options.games)}:", *rows[-1], file=sys.stderr)
    return table(["game", "deals", "won", "undecided", "95% interval"], rows)


def formulas(options: argparse.Namespace, work: Path) -> str:
    """Each preset's deals through DIMACS and an outside solver. A record has an id PRESET/SEED and its verdict."""
    deal, cnf, answer = work / "deal.json", work / "deal.cnf", work / "answer"
    trips: dict[str, dict[str, list[float | None]]] = defaultdict(lambda: defaultdict(list))
    clauses: dict[str, int] = {}
    for record in map(json.loads, options.file.read_text().splitlines()):
        preset, verdict = record["id"].split("/")[0], record["verdict"]
        if verdict not in AIMS or len(trips[preset][verdict]) == options.deals:
            continue
        deal.write_text(json.dumps(record["instance"]))
        run([options.solsat, "encode", deal, "--for", AIMS[verdict], "-o", cnf])
        if verdict == "winnable":
            size = next(line for line in cnf.read_text().splitlines() if line.startswith("p cnf"))
            clauses[preset] = int(size.split()[3])
        solved = run([options.solver, "-q", cnf], options.cap)
        answer.write_text(solved.output or "s UNKNOWN")
        decoded = run([options.solsat, "decode", cnf, answer]).output.partition("\n")[0]
        if decoded in AIMS and decoded != verdict:
            sys.exit(f"{record['id']} is {verdict}, and was decoded as {decoded}")
        trips[preset][verdict].append(solved.cpu if decoded == verdict else None)
        print(record["id"], verdict, decoded, f"{solved.cpu:.2f}", file=sys.stderr)
    trips["all"] = {verdict: [one for each in trips.values() for one in each[verdict]] for verdict in AIMS}
    rows = [
        [preset, clauses.get(preset, ""), *decided(each["winnable"]), *decided(each["unwinnable"])]
        for preset, each in trips.items()
    ]
    return table(["preset", "clauses for a win", "wins", "median s", "losses", "median s"], rows)


def decided(times: list[float | None]) -> list[object]:
    """How many were decided, and the median time of those."""
    known = [time for time in times if time is not None]
    return [f"{len(known)} of {len(times)}" if times else "", round(statistics.median(known), 2) if known else ""]

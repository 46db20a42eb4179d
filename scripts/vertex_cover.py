#!/usr/bin/env python3
"""A reduction from a problem that solsat does not know, to copy: vertex cover to a patience.

    vertex_cover.py generate SEED    prints a random source
    vertex_cover.py decide           reads a source, and prints yes or no
    vertex_cover.py reduce           reads a source, and prints a board for the rules in parking.txt

A source has the line `size K`, and then an edge on each line. It asks whether K vertices can
touch every edge. docs/theory/vertex-cover.md has the argument. With --one-end, an edge is
reached from one of its ends only, which is a mistake for crosscheck to find.
"""

import itertools
import json
import random
import sys

Edge = tuple[str, str]


def read_source() -> tuple[int, list[Edge]]:
    (keyword, size), *edges = (line.split() for line in sys.stdin if line.strip())
    if keyword != "size" or not edges:
        sys.exit("expected `size K`, and then some edges")
    return int(size), [(first, second) for first, second in edges]


def vertices_of(edges: list[Edge]) -> list[str]:
    return sorted({end for edge in edges for end in edge})


def generate(seed: int) -> str:
    chance = random.Random(seed)
    edges = chance.sample(list(itertools.combinations("abcdef", 2)), chance.randint(5, 8))
    return "\n".join([f"size {chance.randint(2, 3)}", *(" ".join(edge) for edge in edges)])


def has_cover(size: int, edges: list[Edge]) -> bool:
    vertices = vertices_of(edges)
    choices = itertools.combinations(vertices, min(size, len(vertices)))
    return any(all(first in cover or second in cover for first, second in edges) for cover in choices)


def board(size: int, edges: list[Edge], one_end: bool) -> dict[str, object]:
    """Each vertex and each edge has a suit, with two aces and two twos. Columns are listed bottom first."""
    vertices = vertices_of(edges)
    vertex_suits = range(1, len(vertices) + 1)
    edge_suits = range(len(vertices) + 1, len(vertices) + len(edges) + 1)
    columns: dict[str, list[str]] = {vertex: [] for vertex in vertices}
    for (first, second), suit in zip(edges, edge_suits, strict=True):
        columns[first].append(f"A:{suit}")
        columns[first if one_end else second].append(f"A:{suit}")
    for vertex, suit in zip(vertices, vertex_suits, strict=True):
        columns[vertex].append(f"2:{suit}")
    check = [
        *(f"2:{suit}" for suit in [*vertex_suits, *edge_suits]),
        *(f"A:{suit}" for suit in [*vertex_suits, *vertex_suits]),
        *(f"2:{suit}" for suit in edge_suits),
    ]
    return {"cells": size, "columns": [*columns.values(), check], "labels": [*vertices, "check"]}


def main() -> None:
    match sys.argv[1:]:
        case ["generate", seed]:
            print(generate(int(seed)))
        case ["decide"]:
            print("yes" if has_cover(*read_source()) else "no")
        case ["reduce"] | ["reduce", "--one-end"]:
            print(json.dumps(board(*read_source(), one_end="--one-end" in sys.argv)))
        case _:
            sys.exit(__doc__)


if __name__ == "__main__":
    main()

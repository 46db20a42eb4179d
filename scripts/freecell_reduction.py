#!/usr/bin/env python3
"""A reduction of your own, to copy: 3SAT to FreeCell, with the strategy of its proof.

    solsat crosscheck --command 'python3 scripts/freecell_reduction.py layout' \
        --witness 'python3 scripts/freecell_reduction.py strategy' --random 20

The gadgets are those of klondike-3suit. High red cards that cannot move fill the cells and lie under each column, so
that those are of no use. With --spare-cell there is a fifth cell, which is a mistake for crosscheck to find.
"""

import json
import sys
from dataclasses import dataclass

Card = tuple[int, str]
CELLS = 4


@dataclass
class Source:
    variables: int
    clauses: list[list[int]]

    def base(self, clause: int) -> int:
        """The rank of a clause's critical card. Its other cards have the next six ranks."""
        return 2 * self.variables + 7 * (clause + 1)

    def cards_of(self, literal: int) -> list[Card]:
        """The literal's own card, and then one for each of its occurrences."""
        places = [(clause, place) for clause in range(len(self.clauses)) for place in range(3)]
        ranks = [
            self.base(clause) + 2 * place + 1 for clause, place in places if self.clauses[clause][place] == literal
        ]
        return [(2 * abs(literal), "S" if literal > 0 else "C"), *((rank, "S") for rank in ranks)]


def name(card: Card) -> str:
    return f"{card[0]}{card[1]}"


def layout(source: Source) -> tuple[dict[str, list[Card]], list[Card]]:
    """Each column by its label, top card first; and the cards in the cells."""
    columns: dict[str, list[Card]] = {}
    for variable in range(1, source.variables + 1):
        columns[f"x{variable}"] = source.cards_of(variable)
        columns[f"¬x{variable}"] = source.cards_of(-variable)
        columns[f"seat of x{variable}"] = [(2 * variable + 1, "H")]
    for clause in range(len(source.clauses)):
        for place in (1, 2, 3):
            rank = source.base(clause) + 2 * place
            columns[f"literal {place} of C{clause + 1}"] = [(rank, "H"), (rank - 1, "C")]
    lowest_plug = source.base(len(source.clauses)) + 1
    ranks = lowest_plug + (len(columns) + CELLS) // 2 + 1
    plugs = [(rank, suit) for rank in range(lowest_plug, ranks) for suit in "HD"]
    for column in columns.values():
        column.append(plugs.pop())
    cells = [plugs.pop() for _ in range(CELLS)]
    critical = [(source.base(clause), "H") for clause in range(len(source.clauses))]
    used = {*cells, *critical, *(card for column in columns.values() for card in column)}
    deck = [(rank, suit) for rank in range(1, ranks + 1) for suit in "CDHS"]
    columns["critical"] = critical + [card for card in deck if card not in used]
    return columns, cells


def opening(source: Source, true: list[int]) -> list[tuple[Card, Card]]:
    """Each card that moves before the aces are free, with the card that it goes on."""
    moves = [(card, (card[0] + 1, "H")) for literal in true for card in source.cards_of(literal)]
    for clause, literals in enumerate(source.clauses):
        base, first = source.base(clause), [literal in true for literal in literals].index(True)
        for place in range(first, -1, -1):
            rank = base + 2 * place
            moves.append(((rank, "H"), (rank + 1, "S" if place == first else "C")))
    return moves


def strategy(source: Source, true: list[int]) -> list[str]:
    """The opening, and then each card goes up as soon as it can."""
    columns, cells = layout(source)
    piles = [*columns.values(), *([card] for card in cells)]
    pile_of = {card: pile for pile in piles for card in pile}
    moves: list[str] = []
    for card, host in opening(source, true):
        pile_of[host].insert(0, pile_of[card].pop(0))
        pile_of[card] = pile_of[host]
        moves.append(f"{name(card)} -> {name(host)}")
    wanted = [(1, suit) for suit in "CDHS"]
    while free := [card for card in wanted if card in pile_of and pile_of[card][0] == card]:
        for card in free:
            moves.append(f"{name(pile_of[card].pop(0))} -> f")
            wanted[wanted.index(card)] = (card[0] + 1, card[1])
    return moves


def main() -> None:
    header, *lines = sys.stdin.read().splitlines()
    rows = [[int(word) for word in line.split()[:-1]] for line in lines]
    variables, clauses = map(int, header.split()[2:])
    source = Source(variables, rows[:clauses])
    if sys.argv[1] == "strategy":
        print("\n".join(strategy(source, rows[clauses])))
        return
    columns, cells = layout(source)
    instance = {
        "game": "freecell",
        "cells": CELLS + ("--spare-cell" in sys.argv),
        "in_cells": [name(card) for card in cells],
        "columns": [[name(card) for card in reversed(column)] for column in columns.values()],
        "labels": list(columns),
    }
    print(json.dumps(instance))


if __name__ == "__main__":
    main()

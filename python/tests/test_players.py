"""Blind hints, levels and best lines."""

from pysat.examples.rc2 import RC2
from pysat.formula import WCNF

import solsat


def test_a_blind_hint_is_that_of_the_board_as_it_is_seen():
    deal = solsat.deal("yukon", seed=1)
    seen = deal.to_dict()
    seen["columns"] = [["??" if card.startswith("<") else card for card in column] for column in seen["columns"]]
    hint = deal.hint(blind=True)
    assert hint.verdict == "unknown"
    assert hint.estimates == solsat.hint(seen).estimates


def test_a_level_keeps_only_its_deals():
    assert [deal.grade for deal in solsat.deals("tripeaks", seeds=range(1, 200), level=4, count=3)] == [4, 4, 4]


def test_maxsat_finds_the_best_line_of_a_lost_deal():
    deal = solsat.deal("golf", seed=1, ranks=6, unwinnable=True)
    best, formula = deal.solve(best=True).best, deal.encode(best=True)
    problem = WCNF()
    problem.extend(formula.clauses)
    for clause, weight in formula.soft_clauses:
        problem.append(clause, weight=weight)
    assert best.optimal
    assert formula.decode(RC2(problem).compute()).best.cards == best.cards

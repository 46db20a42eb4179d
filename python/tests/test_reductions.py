"""Reductions, deciders and generators that are Python callables."""

import runpy
import sys
import threading
from pathlib import Path

import pytest
from pysat.formula import CNF

import solsat

SCRIPTS = Path(__file__).parent.parent.parent / "scripts"
layout = runpy.run_path(str(SCRIPTS / "example_reduction.py"))["layout"]
WON, LOST = "Game: uno\nR1 R2", "Game: uno\nR1 G2"


def to_scorpion(clauses, latched=True):
    variables = max(abs(literal) for clause in clauses for literal in clause)
    columns = layout(variables, clauses, latched)
    return {"game": "scorpion", "columns": [[f"{rank}S" for rank in column] for column in columns]}


def test_a_true_reduction_agrees():
    result = solsat.crosscheck(to_scorpion, random=20, vars=range(3, 6))
    assert result.agree is True and result.counterexample is None and result.to_dict()["unsatisfiable"] == 10
    assert solsat.crosscheck(lambda clauses: solsat.reduce("klondike-2suit", clauses), CNF(from_clauses=[[1, 2, 3, 4]]))
    assert solsat.crosscheck("scorpion-4suit", "p cnf 1 2\n1 0\n-1 0\n").to_dict()["instance"] == "unwinnable"
    assert solsat.crosscheck(command=f"'{sys.executable}' '{SCRIPTS / 'example_reduction.py'}'", random=2)
    assert solsat.reduce("scorpion-4suit", [[1]]).labels[:2] == ["x1", "¬x1"]


def test_a_false_one_is_shrunk():
    result = solsat.crosscheck(lambda clauses: to_scorpion(clauses, latched=False), random=20, save="found")
    source, instance, mismatch = result.counterexample
    assert not result and sorted(source) == [[-1, -1, -1], [1, 1, 1]] and "the instance is winnable" in mismatch
    assert solsat.check("found").instance == instance


def test_a_graph_keeps_its_lone_vertices():
    def reduction(graph):
        return solsat.reduce("uno-hampath", graph)

    assert solsat.crosscheck(reduction, random=10, graphs=True)
    assert solsat.crosscheck(reduction, solsat.Graph([1, 2, 3], [(1, 2)])).to_dict()["source"] == "unsatisfiable"
    assert solsat.crosscheck("uno-hampath", random=50, skip=True).counterexample.source.edges


def test_any_problem_has_a_decider_and_a_generator():
    def check(reduction, generator):
        return solsat.crosscheck(reduction, decider=lambda numbers: 7 in numbers, generator=generator, random=10)

    assert check(lambda numbers: WON if 7 in numbers else LOST, lambda seed: (seed, seed + 4))
    wrong = check(lambda numbers: WON if max(numbers) >= 7 else LOST, lambda seed: [1, seed, 2, 3])
    assert wrong.counterexample.source == [8]
    with pytest.warns(solsat.Note, match="the answer is no for 10 of 10"):
        check(lambda _: LOST, lambda _: [0])
    assert solsat.crosscheck(lambda _: WON, "a\nb\n", decider=lambda _: "no").counterexample.source == "b\n"


@pytest.mark.parametrize("exception", [ZeroDivisionError, KeyboardInterrupt, SystemExit])
@pytest.mark.parametrize("part", ["reduction", "decider", "generator"])
def test_a_callables_own_exception_comes_out(part, exception):
    def fail(_):
        assert threading.current_thread() is threading.main_thread()
        raise exception("mine")

    parts = {"reduction": lambda _: WON, "decider": lambda _: True, "generator": str, part: fail}
    with pytest.raises(exception, match="mine"):
        solsat.crosscheck(**parts, random=100, jobs=3)


def test_nonsense_from_a_callable_is_no_answer():
    with pytest.raises(solsat.InputError, match="a decider's answer"):
        solsat.crosscheck(lambda _: LOST, "text", decider=lambda _: None)
    with pytest.raises(solsat.InputError, match="an instance is a str or a dict"):
        solsat.crosscheck(lambda _: None, random=1)
    with pytest.raises(solsat.InputError, match="a source must be"):
        solsat.crosscheck(lambda _: LOST, decider=bool, generator=lambda _: [object()], random=1)


def test_the_reduction_into_freecell_agrees_and_its_strategy_wins():
    program = f"'{sys.executable}' '{SCRIPTS / 'freecell_reduction.py'}'"
    assert solsat.crosscheck(command=f"{program} layout", random=2, vars=3)
    result = solsat.crosscheck(command=f"{program} layout", witness=f"{program} strategy", random=4, vars=3)
    assert result and result.to_dict()["witnessed"] == 2
    assert not solsat.crosscheck(source="p cnf 1 2\n1 0\n-1 0\n", command=f"{program} layout --spare-cell")


def test_a_witness_may_be_a_function():
    def strategy(clauses, literals):
        assert (clauses, literals) == ([[-1, -1, -1]], [-1])
        return solsat.Instance.parse(to_scorpion(clauses)).solve().moves

    assert solsat.crosscheck(to_scorpion, [[-1]], witness=strategy).to_dict()["checked_by"] == "witness"
    assert "do not win" in solsat.crosscheck(to_scorpion, [[-1]], witness=lambda *_: []).counterexample.mismatch


def test_a_figure_shows_the_gadgets_that_are_asked_for():
    figure = solsat.reduce("klondike-3suit", [[1, 2, 3]]).to_svg(only=["x2"], highlight="4S", elide=0)
    assert "seat of x2" in figure and "x1" not in figure

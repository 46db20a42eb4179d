"""The package's objects behave as Python's do."""

import copy
import doctest
import inspect
import multiprocessing
import pickle
import re
from pathlib import Path
from xml.etree import ElementTree

import pytest

import solsat

PROJECT = Path(__file__).parent.parent.parent


def objects(seed):
    deal = solsat.deal("uno", seed, colours=1, cards=3 + seed)
    report = deal.certify()
    return [
        deal,
        deal.with_rules(max_cost=9),
        report,
        report.certificate,
        report.certificate.check(),
        deal.start().play(report.moves[0]),
        deal.encode(names=True),
        deal.hint(),
        deal.verify(report.moves),
        solsat.survey("uno", seeds=range(seed)),
        solsat.sweep("uno", seeds=range(seed), cards=range(2, 4)),
        solsat.crosscheck(lambda _: "Slots: 1", [[seed], [-seed]], shrink="none"),
    ]


def test_they_are_equal_hashed_shown_and_pickled_by_value():
    for one, same, other in zip(objects(1), objects(1), objects(2), strict=True):
        assert one == same and hash(one) == hash(same) and one != other and one != 1
        assert pickle.loads(pickle.dumps(one)) == copy.deepcopy(one) == one
        assert type(one).__name__ in repr(one) and " at 0x" not in repr(one)


def test_a_stored_pickle_still_opens():
    stored = pickle.loads((Path(__file__).parent / "stored" / "1.pickle").read_bytes())
    deal, report = stored[0], stored[2]
    assert [type(one) for one in stored] == [type(one) for one in objects(1)]
    assert deal == objects(1)[0] and deal.verify(report.moves) and report.certificate.check().instance == deal


def test_work_can_be_sent_to_other_processes():
    deals = [solsat.deal("scorpion", seed, ranks=5) for seed in range(4)]
    with multiprocessing.get_context("spawn").Pool(2) as pool:
        assert pool.map(solsat.Instance.solve, deals) == solsat.batch(deals)
        with pytest.raises(solsat.InputError):
            pool.map(solsat.Instance.parse, ["no instance"])


def test_positions_never_change_and_compare_by_what_is_on_the_table():
    start = solsat.Instance.parse({"slots": [1, 2, 3]}).start()
    won = start.play("1 -> 2", "2 -> 3")
    assert won.won and not start.won and start.legal_moves == ["2 -> 3", "1 -> 2"]
    assert won == start.play("2 -> 3").play("1 -> 2") == solsat.Position(start.instance, "1 -> 2, 2 -> 3") != start
    with pytest.raises(solsat.IllegalMove, match=r"move 3 .* has moved already"):
        won.play("1 -> 2")
    with pytest.raises(AttributeError):
        start.won = True


def test_hints_and_verification():
    hand = solsat.Instance.parse("Game: uno\nR7 R3 G3")
    assert hand.start().play("red:7").hint().next_move == "red:3"
    assert (hand.hint(["red:3"]).lost_at, hand.verify("red:7, green:3").illegal_move) == (1, 2)
    assert solsat.hint("Game: klondike\n<??> <??> AH\n2S").next_move == "AH -> f"
    with pytest.raises(solsat.IllegalMove):
        hand.hint(["blue:1"])
    freecell = solsat.deal("freecell", microsoft=1)
    with pytest.warns(solsat.Note, match="read as standard notation"):
        assert freecell.verify(" ".join(freecell.in_standard_notation(freecell.solve().moves)))


def test_a_notebook_gets_pictures_and_replays():
    deal = solsat.Instance.parse({"game": "scorpion", "columns": [["2H"], ["AH"]], "labels": ['<b>"x"']})
    for shown in [deal, deal.start().play("AH -> 2H"), pickle.loads(pickle.dumps(deal))]:
        assert '<b>"x"' in ElementTree.fromstring(shown._repr_svg_()).itertext()
    report = deal.solve()
    assert ElementTree.fromstring(report._repr_html_()).get("srcdoc").startswith("<!")
    assert pickle.loads(pickle.dumps(report)).to_html() == report.to_html()
    assert "unwinnable" in pickle.loads(pickle.dumps(deal.solve(max_cost=0))).to_html()


def test_what_is_passed_over_is_a_warning_from_the_callers_line():
    board = "From a game on the train\n" + solsat.deal("klondike", 1).to_text()
    with pytest.warns(solsat.Note, match="passed over") as notes:
        assert solsat.Instance.parse(board).notes
    assert notes[0].filename == __file__


def test_everything_has_a_docstring():
    for name in solsat.__all__:
        thing = getattr(solsat, name)
        members = [member for key, member in vars(thing).items() if not key.startswith("_")]
        assert all(inspect.getdoc(documented) for documented in [thing, *members]), name
    assert doctest.testmod(solsat) == (0, 3)


@pytest.mark.parametrize("page", ["README.md", "docs/reference/python.md"])
def test_the_manuals_examples_run(page):
    examples = re.findall(r"```python\n(.*?)```", (PROJECT / page).read_text(), re.DOTALL)
    assert examples
    exec("".join(examples), {})  # noqa: S102


@pytest.mark.filterwarnings("ignore:the moves are read as catalogue")
def test_a_win_in_catalogue_notation_is_valid_and_gets_hints():
    deal = solsat.deal("freecell", microsoft=1)
    words = deal.solve(notation="catalogue").to_dict()["standard_moves"]
    assert deal.verify("\n".join(words)).notation == "catalogue"
    rest = deal.hint("\n".join(words[:20]), notation="catalogue").to_dict()["standard_moves"]
    assert deal.verify("\n".join(words[:20] + rest))


def test_no_output_replaces_the_rule_file_or_another_output(tmp_path):
    rules = tmp_path / "mine.txt"
    rules.write_text("Ranks: 3\nCells: 2")
    with pytest.raises(solsat.InputError, match="the same file"):
        solsat.sweep(rules, seeds=1, cells=range(1, 3), plot=rules)
    with pytest.raises(solsat.InputError, match="the same file"):
        solsat.deal(rules, 1).solve(html=tmp_path / "out", proof=tmp_path / "out")
    assert rules.read_text() == "Ranks: 3\nCells: 2"

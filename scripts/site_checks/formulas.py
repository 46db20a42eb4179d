"""A formula's way to an outside solver, and back."""

import subprocess
from pathlib import Path

from playwright.sync_api import expect

from .site import Site

DROP = """([name, text]) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([text], name));
    document.querySelector('#stage').dispatchEvent(new DragEvent('drop', { dataTransfer, bubbles: true }));
}"""


def solved_outside(site: Site, aim: str) -> tuple[Path, Path]:
    site.open_panel("formula")
    site.page.select_option("#aim", aim)
    with site.page.expect_download() as download:
        site.press("#formula-form [type=submit]")
    formula, answer = site.work / download.value.suggested_filename, site.work / "answer.txt"
    download.value.save_as(formula)
    expect(site.page.locator("#formula-about")).to_contain_text("clauses")
    answer.write_bytes(subprocess.run(["cadical", formula], stdout=subprocess.PIPE, check=False).stdout)
    return formula, answer


def check_a_solvers_win_is_played(site: Site) -> None:
    site.visit(game="free-cell", seed=1, ranks=5)
    formula, answer = solved_outside(site, "win")
    site.page.evaluate(DROP, [answer.name, answer.read_text()])
    expect(site.page.locator("#verdict")).to_have_text("winnable")
    site.expect_to_play_by_itself()

    site.visit(game="free-cell", seed=2, ranks=5)
    site.page.set_input_files("#answer-files", answer)
    expect(site.message.locator(".fault")).to_be_visible()
    # As PowerShell saves it.
    answer.write_text(answer.read_text(), encoding="utf-16", newline="\r\n")
    site.page.set_input_files("#answer-files", [answer, formula])
    site.expect_to_play_by_itself()
    site.page.keyboard.press("End")
    expect(site.message).to_contain_text("Won.")


def check_unsatisfiable_counts_only_with_its_formula(site: Site) -> None:
    site.visit(game="scorpion", seed=1)
    formula, answer = solved_outside(site, "loss")
    site.visit(game="scorpion", seed=9)
    site.page.set_input_files("#answer-files", answer)
    expect(site.message).to_contain_text("Drop it together with")
    expect(site.page.locator("#verdict")).to_be_hidden()
    site.page.set_input_files("#answer-files", [formula, answer])
    expect(site.page.locator("#verdict")).to_have_text("unwinnable")
    expect(site.message).to_contain_text("rests on the word of")
    assert site.in_address("seed") == "", "the verdict stands beside another deal"


CHECKS = [check_a_solvers_win_is_played, check_unsatisfiable_counts_only_with_its_formula]

"""The form for the rules."""

import json
import re
import subprocess

from playwright.sync_api import expect

from .site import WEB, Site

FLAGS = """import { call, initSync } from "./src/generated/module.js";
import { readFileSync } from "node:fs";
initSync({ module: readFileSync("src/generated/solsat.wasm") });
console.log(call('{"call": "presets"}', {}));"""
EACH_HEADING = """async () => {
    const headings = [];
    for (const { value } of document.querySelectorAll('#deal-game option')) {
        location.hash = `game=${value}&seed=2`;
        while (!location.hash.startsWith('#v=')) await new Promise(resolve => setTimeout(resolve, 5));
        headings.push(document.querySelector('header').textContent);
    }
    return headings;
}"""


def check_the_form_deals_at_once(site: Site) -> None:
    site.visit(game="free-cell", microsoft=1)
    site.open_panel("edit")
    site.page.fill("[name=cells]", "2")
    expect(site.page.locator("#board .place[title=cell]")).to_have_count(2)
    expect(site.page.locator("#board .place[title=cell]").first).to_be_in_viewport()
    site.page.select_option("[name=build]", label="in suit")
    expect(site.page.locator("#rules")).to_contain_text("You have 2 free cells. Columns are built in suit.")
    site.page.select_option("[name=goal]", "suits")
    expect(site.page.locator("#rules-fault")).to_contain_text("still has the rules")
    site.page.select_option("[name=lift]", "sequence")
    expect(site.page.locator("#rules-fault")).to_be_empty()
    site.reload()
    expect(site.page.locator("[name=goal]")).to_have_value("suits")
    site.press("#rules-reset")
    expect(site.page.locator("#board .place[title=cell]")).to_have_count(4)
    site.expect_in("JD", "c1")


def check_a_verdict_is_for_the_rules_of_the_form(site: Site) -> None:
    site.visit(game="free-cell", microsoft=1, cells=0)
    site.press("#ask")
    expect(site.page.locator("#verdict")).to_have_text("unwinnable")
    site.open_panel("edit")
    site.page.fill("[name=cells]", "")
    expect(site.page.locator("#verdict")).to_be_hidden()
    site.press("#show-edit")
    site.press("#ask")
    expect(site.page.locator("#verdict")).to_have_text("winnable")


def check_every_flag_has_a_field(site: Site) -> None:
    listed = subprocess.check_output(["node", "--input-type=module", "--eval", FLAGS], cwd=WEB)
    for game in json.loads(listed)["value"]:
        site.visit(game="free-cell" if game["name"] == "patience" else game["name"], seed=1)
        flags = {flag.removeprefix("no_") for flag in [*game["rule_flags"], *game["deal_flags"], "max_cost"]}
        assert {field.get_attribute("name") for field in site.page.locator("#rules-form [name]").all()} == flags


def check_every_preset_is_described_in_words(site: Site) -> None:
    site.visit(game="klondike", seed=1)
    headings = site.page.evaluate(EACH_HEADING)
    assert len(headings) > 100
    for heading in headings:
        assert not re.search(r"undefined|null|_|\w-\d", heading), heading


CHECKS = [check_the_form_deals_at_once, check_a_verdict_is_for_the_rules_of_the_form]
THOROUGH = [check_every_flag_has_a_field, check_every_preset_is_described_in_words]

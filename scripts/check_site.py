#!/usr/bin/env python3
"""Serves the site from web/public, and uses it in headless Chromium as a person would, at a desktop's size and a phone's.

Needs the Python package playwright, and chromium and cadical on the path. scripts/build_web.sh builds the site.
"""

import argparse
import shutil
import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

from page_checks.pages import DESKTOP, PHONE
from site_checks import asking, entering, formulas, links, playing, rules
from site_checks.site import Site, served

AT_BOTH_SIZES = [*playing.CHECKS, *asking.CHECKS, *entering.CHECKS, *rules.CHECKS, *formulas.CHECKS, *links.CHECKS]
AT_ONE_SIZE = [*playing.THOROUGH, *entering.THOROUGH, *rules.THOROUGH, *links.THOROUGH]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", default="", help="a part of the names of the checks to run")
    options = parser.parse_args()
    runs = [(check, size) for check in AT_BOTH_SIZES for size in [DESKTOP, PHONE]]
    runs += [(check, DESKTOP) for check in AT_ONE_SIZE]
    with tempfile.TemporaryDirectory() as work, served() as address, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        for check, size in runs:
            if options.only in check.__name__:
                print(check.__name__, size, flush=True)
                site = Site(browser, address, size, Path(work))
                check(site)
                assert not site.faults, site.faults
                site.page.context.close()


if __name__ == "__main__":
    main()

import os
import shutil

import pytest
from playwright.sync_api import sync_playwright
from served_table import serving
from table_screen import PATIENCE_MS, Screen

BROWSERS = ("chromium", "chromium-browser", "google-chrome")


@pytest.fixture
def served(tmp_path):
    with serving(tmp_path / "saves") as table:
        yield table


@pytest.fixture(scope="module")
def browser():
    """The one that COVEN_RL_CHROMIUM names, or else the first on the PATH."""
    found = os.environ.get("COVEN_RL_CHROMIUM") or next(
        filter(None, map(shutil.which, BROWSERS)), None
    )
    if not found and not os.environ.get("CI"):
        pytest.skip("the browser tests need Chromium on the PATH, or in COVEN_RL_CHROMIUM")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=found, args=["--disable-quic"])


@pytest.fixture
def screens(browser, served):
    """Makes tabs, and fails the test if one meets an error or asks anything of another site."""
    contexts, faults = [], []

    def make(table=served, speed="Infinity", beside=None, **options):
        context = (
            beside.page.context
            if beside
            else browser.new_context(**{"viewport": {"width": 1440, "height": 900}} | options)
        )
        contexts.append(context)
        page = context.new_page()
        page.set_default_timeout(PATIENCE_MS)
        page.add_init_script(f"localStorage.setItem('speed', '{speed}')")
        page.on("pageerror", lambda error: faults.append(error.stack))
        page.on("dialog", lambda dialog: faults.append(dialog.message))
        page.on(
            "console", lambda line: "Content Security" in line.text and faults.append(line.text)
        )
        page.on("request", lambda sent: sent.url.startswith(table.url) or faults.append(sent.url))
        page.on("response", lambda answer: answer.status >= 500 and faults.append(answer.url))
        return Screen(page, table)

    yield make
    for context in contexts:
        context.close()
    assert faults == []


@pytest.fixture
def screen(screens):
    return screens()

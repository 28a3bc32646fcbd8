import contextlib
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


@pytest.fixture(scope="module")
def window(browser):
    """Tests share it, since a window costs more to open than a tab. A blank tab holds it open."""
    context = browser.new_context(viewport={"width": 1440, "height": 900})
    context.new_page()
    return context


def forget(window, url):
    """A later table may be given the same port."""
    wiped = {"origin": url.rstrip("/"), "storageTypes": "local_storage"}
    window.new_cdp_session(window.pages[0]).send("Storage.clearDataForOrigin", wiped)


@pytest.fixture
def screens(browser, window, served):
    """Makes tabs, and fails the test if one meets an error or asks anything of another site."""
    opened, faults = contextlib.ExitStack(), []

    def make(table=served, speed="Infinity", **device):
        context = opened.enter_context(browser.new_context(**device)) if device else window
        opened.callback(forget, window, table.url)
        page = opened.enter_context(context.new_page())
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

    with opened:
        yield make
    assert faults == []


@pytest.fixture
def screen(screens):
    return screens()

import os
import shutil

import pytest
from playwright.sync_api import sync_playwright
from served_table import serving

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

"""The system's Chromium, driven by Playwright. No browser is downloaded, and this one can reach only this machine."""

import os
import shutil
from contextlib import contextmanager

import pytest
from playwright.sync_api import sync_playwright

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
FLAGS = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-gpu",
    "--no-proxy-server",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]

needs_browser = pytest.mark.skipif(
    not CHROMIUM and not os.environ.get("ONTOBASE_REQUIRE_BROWSER"),
    reason="Chromium is not installed: apt install chromium",
)


@contextmanager
def chromium_page(width=1440, height=860):
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM or "chromium", args=FLAGS)
        page = browser.new_page(viewport={"width": width, "height": height})
        page.on("dialog", lambda dialog: dialog.accept())
        yield page
        browser.close()

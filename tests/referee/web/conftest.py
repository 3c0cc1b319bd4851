"""Real Chromium for the pages' tests: the system's own, driven by Playwright."""

import os
import shutil
from contextlib import ExitStack

import pytest
from playwright.sync_api import Error, expect, sync_playwright

from referee.live.desk import Desk
from referee.live.eye import Eye
from referee.web import invitation
from referee.web.live import live_app
from referee.web.server import Server

LAPTOP = {"viewport": {"width": 1366, "height": 768}}
PHONE = {"viewport": {"width": 390, "height": 780}, "is_mobile": True, "has_touch": True}
PATIENCE_MS = 60_000


@pytest.fixture(scope="session")
def browser():
    path = shutil.which("chromium") or shutil.which("chromium-browser")
    with sync_playwright() as playwright:
        try:
            chromium = playwright.chromium.launch(executable_path=path, channel=None if path else "chrome")
        except Error as error:
            (pytest.fail if os.environ.get("CI") else pytest.skip)(f"No Chromium or Chrome: {error.message[:200]}")
        expect.set_options(timeout=PATIENCE_MS)
        yield chromium
        chromium.close()


@pytest.fixture
def visit(browser):
    """visit(url) opens a page in a browser of its own. A script error or a request to the internet fails the test."""
    faults = []

    def note_request(request):
        if not request.url.startswith(("http://127.0.0.1:", "blob:", "data:", "file:")):
            faults.append(request.url)

    def open_page(url, *, phone=False, locale="en-GB"):
        context = stack.enter_context(browser.new_context(locale=locale, **(PHONE if phone else LAPTOP)))
        context.set_default_timeout(PATIENCE_MS)
        page = context.new_page()
        page.on("pageerror", lambda error: faults.append(error.stack))
        page.on("request", note_request)
        page.goto(url)
        return page

    with ExitStack() as stack:
        yield open_page
    assert not faults


@pytest.fixture
def served():
    """served(app) gives the address at which the app answers until the test ends."""
    with ExitStack() as stack:
        yield lambda app: stack.enter_context(Server(app, port=0)).url


@pytest.fixture
def screen(served, visit, monkeypatch, tmp_path):
    """screen(session) is its table screen, with no camera."""
    monkeypatch.setattr(invitation, "lan_addresses", lambda: ["127.0.0.1"])

    def open_screen(session, **options):
        eye = Eye(session, None, None, tmp_path)
        eye.status["camera"]["state"] = "off"
        return visit(served(stack.enter_context(live_app(Desk(eye, [])))), **options)

    with ExitStack() as stack:
        yield open_screen

import urllib.request

import pytest

from tests.browser import harness
from tests.shared import ROOT, unavailable


@pytest.fixture(scope="session")
def browser():
    if harness.chromium_path() is None:
        unavailable("needs Chromium on PATH: on Debian or Ubuntu, apt install chromium")
    if not harness.RUNTIME:
        try:
            urllib.request.urlopen(
                f"{harness.CDN}npm/@pyscript/core@0.7.31/dist/core.js", timeout=10
            )
        except OSError:
            unavailable("needs the CDN, or a copy of the runtime in the folder PYCLASSIC_RUNTIME")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield harness.launch(playwright)


@pytest.fixture(scope="session")
def site():
    with harness.static_site(ROOT) as url:
        yield url


@pytest.fixture(scope="session")
def running(browser, site):
    return harness.App(harness.new_context(browser, has_touch=True).new_page(), site).load()


@pytest.fixture
def app(running):
    """One page that many tests share, since starting Python takes seconds. It must log no error."""
    running.page.set_viewport_size(harness.DESKTOP)
    running.page.emulate_media(color_scheme="light")
    running.page.evaluate("document.querySelectorAll('dialog').forEach(box => box.close())")
    running.page.evaluate("document.querySelector('[data-tool=inspect]').click()")
    running.errors.clear()
    yield running
    assert running.errors == []


@pytest.fixture
def visit(browser, site):
    """Makes a new visitor's page, not yet loaded. Takes Playwright's options for a context."""
    contexts = []

    def new(url=site, **options):
        contexts.append(harness.new_context(browser, **options))
        return harness.App(contexts[-1].new_page(), url)

    yield new
    for context in contexts:
        context.close()

"""A smoke test in Firefox and WebKit, which Playwright cannot drive as the system ships them."""

import contextlib
import os
import shutil
import subprocess

import pytest
from selenium import webdriver
from selenium.common import TimeoutException
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

from tests.browser import harness
from tests.browser.self_hosted import tables, written_site
from tests.browser.test_page import native_scores
from tests.shared import unavailable

FAMILIES = [
    "data=iris&model=logistic",
    "data=wine&model=lda",
    "data=moons&model=linear_svc",
    "data=circles&model=svc",
    "data=blobs&model=tree",
    "data=spirals&model=forest",
    "data=line&model=linear",
    "data=counts&model=glm",
    "data=sine&model=svr",
]
FOLLOW = """
history.pushState(null, "", "#" + arguments[0]);
dispatchEvent(new HashChangeEvent("hashchange"));
"""
SCORES = """
const cells = [...document.querySelectorAll("#metrics [data-score]")];
return Object.fromEntries(cells.map((cell) => [cell.dataset.score, cell.dataset.value]));
"""
COLOURS = """
const plot = document.getElementById("plot");
const pixels = plot.getContext("2d").getImageData(0, 0, plot.width, plot.height).data;
return new Set(new Uint32Array(pixels.buffer)).size;
"""
IS_KEPT = """
const [done] = arguments;
caches.open("pyclassic compiled").then((cache) => cache.keys())
  .then((kept) => done(kept.length > 0 && navigator.serviceWorker.controller !== null));
"""
# Catches the file on its way to the browser's downloads.
EXPORT = """
const [name, done] = arguments, blobs = new Map(), create = URL.createObjectURL;
URL.createObjectURL = (blob) => {
  const url = create(blob);
  blobs.set(url, blob);
  return url;
};
HTMLAnchorElement.prototype.click = function () { blobs.get(this.href).text().then(done); };
document.querySelector(`[data-download="${name}"]`).click();
"""


def program(names, advice):
    return next(filter(None, map(shutil.which, names)), None) or unavailable(
        f"needs {names[0]} on PATH: {advice}"
    )


def firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = program(["firefox-esr", "firefox"], "apt install firefox-esr")
    options.add_argument("-headless")
    driver = program(["geckodriver"], "conda-forge has it")
    return webdriver.Firefox(options, webdriver.FirefoxService(driver))


@contextlib.contextmanager
def webkit():
    driver = program(["WebKitWebDriver"], "apt install webkit2gtk-driver")
    command = [program(["Xvfb"], "apt install xvfb"), "-displayfd", "1", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as screen:
        try:
            environment = {**os.environ, "DISPLAY": f":{screen.stdout.readline().strip()}"}
            service = webdriver.WebKitGTKService(driver, env=environment)
            with webdriver.WebKitGTK(service=service) as window:
                yield window
        finally:
            screen.terminate()


class Visitor:
    def __init__(self, window):
        self.window, self.run = window, window.execute_script

    def text(self, selector):
        return self.run("return document.querySelector(arguments[0]).textContent", selector)

    def wait_for(self, condition):
        try:
            WebDriverWait(self.window, harness.PATIENCE / 1000).until(lambda _: condition())
        except TimeoutException:
            pytest.fail(f"Still waiting: {self.text('#starting-text')} {self.text('#message')}")

    def settle(self):
        self.wait_for(lambda: self.window.find_elements(By.CSS_SELECTOR, harness.SETTLED))
        assert self.run("return document.body.dataset.state") == "ready", self.text("#message")


@pytest.fixture(scope="module", params=[firefox, webkit])
def visitor(request, tmp_path_factory, browser):  # `browser` skips if there is no runtime
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("SE_OFFLINE", "true")  # or Selenium would download drivers and report usage
        with request.param() as window, written_site(tmp_path_factory.mktemp("site")) as url:
            window.set_script_timeout(harness.PATIENCE / 1000)
            window.get(url)
            visitor = Visitor(window)
            visitor.settle()
            yield visitor


@pytest.mark.parametrize("link", FAMILIES)
def test_each_family_of_model_is_drawn_and_scores_as_it_does_natively(visitor, link):
    visitor.run(FOLLOW, link)
    visitor.settle()
    scores = {key: float(value) for key, value in visitor.run(SCORES).items()}
    assert scores
    assert scores == pytest.approx(native_scores(link), rel=1e-3)
    assert visitor.run(COLOURS) > 20


def test_the_figure_is_exported(visitor):
    visitor.run(FOLLOW, "data=iris&model=tree")
    visitor.settle()
    assert "versicolor" in visitor.window.execute_async_script(EXPORT, "figure.svg")
    assert "PNG" in visitor.window.execute_async_script(EXPORT, "figure.png")[:4]


def test_tables_are_opened(visitor, tmp_path):
    for table in tables(tmp_path):
        visitor.window.find_element(By.ID, "file").send_keys(str(table))
        visitor.wait_for(lambda name=table.name: visitor.text("#kept-name") == name)
        visitor.settle()
        assert "수박" in visitor.text("main")


def test_a_return_visit_starts_from_what_was_kept(visitor):
    visitor.run(FOLLOW, "data=iris&model=tree")
    visitor.settle()
    scores = visitor.run(SCORES)
    visitor.wait_for(lambda: visitor.window.execute_async_script(IS_KEPT))
    visitor.window.refresh()
    visitor.settle()
    assert visitor.run(SCORES) == scores

"""Starting, and every way in which that can fail."""

import pytest

from tests.shared import ROOT


def test_the_first_screen_takes_input_and_a_reload_keeps_it(visit):
    app, held = visit(device_scale_factor=2), []
    app.page.context.route("**/pyodide.mjs", lambda route: held.append(route))
    app.page.goto(app.url)
    app.page.select_option("[name=model]", "tree")
    app.page.fill("[name=max_depth]", "2")
    assert app.state == "loading" and app.page.locator("#starting").is_visible()
    while not held:
        app.page.wait_for_timeout(50)
    held[0].fallback()
    picture = app.settle().picture
    app.page.context.unroute("**/pyodide.mjs")
    assert app.link == {"v": "1", "data": "moons", "model": "tree", "max_depth": "2"}
    plot = app.page.locator("#plot")
    assert int(plot.get_attribute("width")) == pytest.approx(
        2 * plot.bounding_box()["width"], abs=1
    )

    app.page.reload()
    assert (app.settle().picture, app.field("max_depth").input_value()) == (picture, "2")
    assert app.errors == []


def test_without_webassembly(visit):
    app = visit()
    app.page.add_init_script("delete window.WebAssembly")
    assert "needs WebAssembly" in app.load().text("#message")


def test_from_a_file(visit):
    assert "pyclassic serve" in visit((ROOT / "index.html").as_uri()).load().text("#message")


@pytest.mark.parametrize(
    ("blocked", "named"),
    [
        ("https://cdn.jsdelivr.net/**", "PyScript"),
        ("**/micropython.wasm", "micropython.wasm"),
        ("**/pyodide.asm.wasm", "could not be fetched"),
        ("**/matplotlib-*.whl", "matplotlib"),
    ],
)
def test_a_blocked_download_names_the_way_out(visit, blocked, named):
    app = visit()
    app.page.context.route(blocked, lambda route: route.abort())
    message = app.load().text("#message")
    assert app.state == "error" and named in message and "--runtime" in message
    assert not app.page.locator("#starting").is_visible()


def test_a_download_that_fails_half_way_is_mended_by_a_reload(visit):
    app = visit()
    half = {"body": b"PK\x03\x04" + bytes(5000), "headers": {"access-control-allow-origin": "*"}}
    app.page.context.route("**/numpy-*.whl", lambda route: route.fulfill(**half))
    assert "numpy" in app.load("data=iris&C=3").text("#message")
    app.page.context.unroute("**/numpy-*.whl")
    app.page.reload()
    assert (app.settle().state, app.field("C").input_value()) == ("ready", "3")

import pytest

from pyclassic._cli import runtime_files
from tests.browser import harness
from tests.browser.self_hosted import tables, written_site
from tests.shared import unavailable


@pytest.mark.usefixtures("browser")
def test_a_site_with_its_own_runtime_makes_no_outside_request(visit, tmp_path):
    if not harness.RUNTIME:
        unavailable("needs a copy of the runtime in the folder PYCLASSIC_RUNTIME")
    with written_site(tmp_path / "site") as url:
        app, asked = visit(url), []
        app.page.context.on("request", lambda request: asked.append(request.url))
        assert app.load().state == "ready"
        for table in tables(tmp_path):
            app.page.set_input_files("#file", table)
            app.page.wait_for_selector(f"#kept-name:has-text('{table.name}')", state="attached")
            assert app.settle().state == "ready"
            assert "수박" in app.text("main")
    assert app.errors == []  # a request that is forbidden or not found is logged as one
    assert [address for address in asked if not address.startswith((url, "blob:"))] == []
    copied = runtime_files.wheels((tmp_path / "site/runtime" / runtime_files.LOCK).read_bytes())
    unused = [
        path for path in [*runtime_files.CORE, *copied] if f"{url}runtime/{path}" not in asked
    ]
    assert unused == []

"""`serve` runs from a copy of the package, laid out as a checkout or as a wheel, without NumPy."""

import http.client
import os
import re
import shutil
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

import pytest

from pyclassic._cli import main, site_files
from tests.shared import ROOT

INDEX = f'<script src="{site_files.CDN}npm/core.mjs"></script>'
PAGE = {
    "index.html": INDEX,
    "pyscript.toml": "",
    "manifest.webmanifest": "{}",
    "sw.js": f"// {site_files.CDN}",
    "static/ui/form.py": "first",
    "static/.form.swp": "private",
}
OTHERS = {
    "pyproject.toml": "private",
    ".git/config": "private",
    "tests/test_it.py": "private",
    "pyclassic/notes.txt": "private",
    "cdn/npm/core.mjs": "",
    "cdn/pyodide/core.wasm": "",
}


@dataclass
class Site:
    page: Path
    port: int

    def get(self, path):
        connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=30)
        connection.request("GET", path)
        response = connection.getresponse()
        response.text = response.read().decode()
        connection.close()
        return response


@pytest.fixture(scope="module", params=[".", "pyclassic/_site"], ids=["checkout", "wheel"])
def site(request, tmp_path_factory):
    root = tmp_path_factory.mktemp("site")
    shutil.copytree(ROOT / "pyclassic/_cli", root / "pyclassic/_cli")
    for name in ("__init__.py", "__main__.py"):
        shutil.copy(ROOT / "pyclassic" / name, root / "pyclassic")
    for folder, files in ((root / request.param, PAGE), (root, OTHERS)):
        for name, text in files.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_text(text)
    command = [sys.executable, "-S", "-m", "pyclassic", "serve", "--port", "0", "--no-open"]
    environment = {**os.environ, "PYCLASSIC_RUNTIME": "cdn"}
    with subprocess.Popen(command, cwd=root, env=environment, stdout=subprocess.PIPE) as server:
        try:
            port = re.search(rb"http://127\.0\.0\.1:(\d+)/", server.stdout.readline())[1]
            yield Site(root / request.param, int(port))
        finally:
            server.terminate()


@pytest.mark.parametrize(
    ("path", "media_type"),
    [
        ("/?from=class", "text/html"),
        ("/pyscript.toml", "application/toml"),
        ("/manifest.webmanifest", "application/manifest+json"),
        ("/pyclassic/__init__.py", "text/x-python"),
        ("/runtime/npm/core%2Emjs", "text/javascript"),
        ("/runtime/pyodide/core.wasm", "application/wasm"),
    ],
)
def test_files_come_with_their_types(site, path, media_type):
    response = site.get(path)
    assert (response.status, response.headers.get_content_type()) == (200, media_type)


def test_only_the_index_is_pointed_at_the_runtime(site):
    assert site.get("/").text == '<script src="./runtime/npm/core.mjs"></script>'
    assert site.get("/sw.js").text == PAGE["sw.js"]


@pytest.mark.parametrize(
    "path",
    [
        "/pyproject.toml",
        "/.git/config",
        "/tests/test_it.py",
        "/static/",
        "/static/.form.swp",
        "/static/../pyproject.toml",
        "/pyclassic/%2e%2e/pyproject.toml",
        "/runtime/../pyproject.toml",
        "/pyclassic/notes.txt",
        "/pyclassic/_site/pyscript.toml",
        "/static/%00",
        pytest.param("/static/" + "long" * 200, id="long"),
    ],
)
def test_nothing_else_is_served(site, path):
    assert site.get(path).status == 404


def test_an_edit_shows_at_once(site):
    assert site.get("/static/ui/form.py").headers["Cache-Control"] == "no-cache"
    (site.page / "static/ui/form.py").write_text("second")
    assert site.get("/static/ui/form.py").text == "second"


def test_a_busy_port_is_explained(site, capsys, monkeypatch):
    monkeypatch.delenv("PYCLASSIC_RUNTIME", raising=False)
    assert main(["serve", "--port", str(site.port), "--no-open"]) == 2
    assert f"Port {site.port} is in use" in capsys.readouterr().err


def test_without_a_runtime_the_page_keeps_the_cdn(tmp_path, monkeypatch):
    (tmp_path / "index.html").write_text(INDEX)
    (tmp_path / "README.md").write_text("")
    monkeypatch.setattr(site_files, "PAGE", tmp_path)
    assert site_files.content("index.html") == INDEX.encode()
    assert site_files.content("runtime/npm/core.mjs") is None
    listed = site_files.addresses()
    assert "pyclassic/base.py" in listed
    assert [address for address in listed if not address.startswith("pyclassic/")] == ["index.html"]

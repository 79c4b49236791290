"""Runs tests/library in Pyodide, where integers are 32 bits and there is no BLAS."""

import io
import zipfile

from pyclassic._cli import runtime_files, site_files
from tests.browser import harness
from tests.shared import ROOT

# In a worker, as on the page: its stack is smaller than the main thread's.
WORKER = """
onmessage = async ({ data: { interpreter, archive } }) => {
  const lines = [];
  const log = (line) => lines.push(line);
  try {
    const { loadPyodide } = await import(interpreter);
    const pyodide = await loadPyodide({ packages: ["numpy", "pytest"], stdout: log, stderr: log });
    pyodide.unpackArchive(await (await fetch(archive)).arrayBuffer(), "zip");
    const status = pyodide.runPython(`
      import pytest
      int(pytest.main(["tests/library", "-v", "--tb=short", "--capture=sys", "--durations=5"]))
    `);
    postMessage({ status, lines });
  } catch (error) {
    postMessage({ status: String(error), lines });
  }
};
"""
START = """([source, job]) => new Promise((resolve, reject) => {
  const script = URL.createObjectURL(new Blob([source], { type: "text/javascript" }));
  const worker = new Worker(script, { type: "module" });
  worker.onmessage = (event) => resolve(event.data);
  worker.onerror = (event) => reject(new Error(event.message));
  setTimeout(() => reject(new Error("the tests did not end")), 900_000);
  worker.postMessage(job);
})"""


def library_and_tests():
    names = [address for address in site_files.addresses() if address.startswith("pyclassic/")]
    names += [path.relative_to(ROOT) for path in (ROOT / "tests/library").glob("*.py")]
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name in [*names, "pyproject.toml"]:
            archive.write(ROOT / name, name)
    return packed.getvalue()


def test_the_librarys_tests_pass_in_pyodide(visit, tmp_path):
    (tmp_path / "index.html").write_text("<!doctype html>")
    (tmp_path / "tests.zip").write_bytes(library_and_tests())
    with harness.static_site(tmp_path) as url:
        page = visit(url).page
        page.goto(url)
        job = {"interpreter": harness.CDN + runtime_files.INTERPRETER, "archive": url + "tests.zip"}
        result = page.evaluate(START, [WORKER, job])
    passed = [line for line in result["lines"] if " PASSED" in line]
    print(*(line for line in result["lines"] if " PASSED" not in line), sep="\n")
    assert result["status"] == 0
    assert any("test_100_000_rows" in line for line in passed)

import json

import pytest

from pyclassic._cli import main
from tests.tables.helpers import as_workbook

TEXT = "Shop\n값;도시;day\n1,5;서울;01/02/2024\n-999;부산;03/02/2024\n2,5;서울;\n"


@pytest.fixture
def file(tmp_path):
    (tmp_path / "shop.csv").write_bytes(TEXT.encode("cp949"))
    return str(tmp_path / "shop.csv")


def describe(capsys, *words):
    assert main(["describe", *words, "--json"]) == 0
    return json.loads(capsys.readouterr().out)


def test_json_describes_each_column(file, capsys):
    report = describe(capsys, file, "--encoding", "cp949", "--missing", "-999", "--dates", "mdy")
    number, category, day = report["columns"]
    assert report["rows"] == 3
    assert number == {
        "name": "값",
        "kind": "number",
        "missing": 1,
        "min": 1.5,
        "max": 2.5,
        "mean": 2.0,
        "off": None,
    }
    assert (category["levels"], category["counts"]) == (["부산", "서울"], [1, 2])
    assert (day["kind"], day["min"], day["max"]) == ("date", "2024-01-02", "2024-03-02")
    assert [report["options"][key] for key in ("separator", "decimal", "header")] == [";", ",", "2"]


def test_a_guessed_encoding_is_flagged(file, capsys):
    assert "encoding" in [note["option"] for note in describe(capsys, file)["notes"]]
    assert main(["describe", file]) == 0
    assert "choose another. (--encoding)" in capsys.readouterr().out


def test_flags_overrule_the_guesses(tmp_path, capsys):
    (path := tmp_path / "a.txt").write_text("1,500|2\n3,250|4\n")
    flags = ["--format=csv", "--separator=bar", "--decimal=comma", "--header=1", "--kind=2=text"]
    first, second = describe(capsys, str(path), *flags)["columns"]
    assert (first["name"], first["mean"], second["kind"]) == ("1,500", 3.25, "text")
    path.write_bytes(as_workbook(A=[["a"], [1]], B=[["b"], [1e308], [1e308]]))
    assert describe(capsys, str(path), "--sheet", "B")["columns"][0]["mean"] == 1e308


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        (["--separator", "x"], "semicolon"),
        (["--header", "top"], "number"),
        (["--kind", "day"], "COLUMN=KIND"),
        (["--encoding", "utf-8"], "not utf-8"),
        (["--format", "xlsx"], "XLSX"),
    ],
)
def test_bad_flags_exit_2(file, flags, cause, capsys):
    assert main(["describe", file, *flags]) == 2
    out, error = capsys.readouterr()
    assert (out, error.count("\n"), cause in error) == ("", 1, True)


def test_a_missing_file_exits_2(tmp_path, capsys):
    assert main(["describe", str(tmp_path / "none.csv")]) == 2
    assert "none.csv: No such file" in capsys.readouterr().err

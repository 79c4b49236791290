import subprocess
import sys

import pytest

from pyclassic import __version__
from pyclassic._cli import COMMANDS, main
from tests.shared import ROOT


def test_version_needs_no_packages():
    command = [sys.executable, "-S", "-m", "pyclassic", "--version"]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, check=True)
    assert done.stdout == f"pyclassic {__version__}\n"


@pytest.mark.parametrize("command", COMMANDS)
def test_every_command_has_help(command, capsys):
    with pytest.raises(SystemExit, match="0"):
        main([command, "--help"])
    assert f"usage: pyclassic {command}" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ([], "COMMAND"),
        (["dance"], "invalid choice"),
        (["serve", "--port", "70000"], "0 to 65535"),
        (["serve", "--port", "many"], "0 to 65535"),
        (["serve", "--runtime", "no\nwhere"], "not a runtime folder"),
    ],
)
def test_bad_input_exits_2_with_one_line(words, cause, capsys):
    assert main(words) == 2
    out, error = capsys.readouterr()
    assert (out, error.count("\n")) == ("", 1)
    assert cause in error

"""Finds what tests need from outside the checkout, and skips with the reason if it is missing."""

import os
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parent.parent
DATA = Path(os.environ.get("PYCLASSIC_TEST_DATA", ROOT.parent / "shared" / "data"))


def unavailable(reason):
    """Skip the test, except in CI, where everything must run."""
    if os.environ.get("CI"):
        pytest.fail(reason)
    pytest.skip(reason)


def data_file(name):
    """The path of a public data file that is too large or too foreign to keep in the project."""
    if not (DATA / name).exists():
        unavailable(f"needs {name} in the folder that PYCLASSIC_TEST_DATA names ({DATA})")
    return DATA / name

"""The committed files that follow from the source are up to date."""

import pytest

from tests.shared import ROOT
from tools.generate import generated


@pytest.mark.parametrize(("path", "text"), generated().items(), ids=generated())
def test_a_generated_file_matches_the_source(path, text):
    is_current = (ROOT / path).read_text("utf-8") == text
    assert is_current, f"{path} is out of date. Run: make generated"

"""Our text equals R's byte for byte, and our values equal R's, sign included."""

from pathlib import Path

import pytest

from against_r.cases import VERSIONS, read_outcomes, read_sections, run_in_python

ROOT = Path(__file__).parent.parent
CASES = read_sections(ROOT / "against_r" / "cases.R")
STORED = {version: read_outcomes(ROOT / "reference_outputs" / folder) for version, folder in VERSIONS.items()}
TOLERANCE = 1e-6


@pytest.mark.parametrize("version", VERSIONS)
@pytest.mark.parametrize("case", CASES)
def test_matches_r(case, version):
    theirs = STORED[version][case]
    ours = run_in_python(CASES[case], ROOT / "reference_outputs" / "data", version)
    assert theirs.text or theirs.values
    assert ours.comparable_text == theirs.comparable_text
    assert theirs.unlike_values(ours, TOLERANCE) == []

import warnings

import matplotlib
import pytest

import pypsych

matplotlib.use("Agg")


@pytest.fixture(autouse=True)
def fresh_state():
    """No test sees the options or the seed that another has set."""
    with pypsych.options(), warnings.catch_warnings():
        yield
    pypsych.set_seed(None)

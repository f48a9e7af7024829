"""Results as records, their Call lines, options, and what goes beyond psych."""

import dataclasses
import io
import pickle
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pandas as pd
import pytest
import threadpoolctl
from numpy.testing import assert_allclose
from samples import likert, quiet, two_factors, with_gaps

import pypsych
from pypsych import InputError, environment, fa, options, predict, principal, r_print, retention, sum_scores

pytestmark = pytest.mark.filterwarnings("ignore::pypsych.PsychWarning")

DATA = likert(two_factors())
FUNCTIONS = [
    "principal",
    "fa",
    "fa_parallel",
    "scree",
    "vss",
    "nfactors",
    "retention",
    "alpha",
    "omega",
    "KMO",
    "cortest_bartlett",
    "corr_test",
]
FUNCTIONS += ["polychoric", "mixedCor", "describe", "lowerCor"]


@pytest.mark.parametrize("function", FUNCTIONS)
def test_a_result_is_silent_frozen_and_picklable(function, capsys):
    result = getattr(pypsych, function)(DATA)
    assert capsys.readouterr() == ("", "")
    assert str(pickle.loads(pickle.dumps(result))) == str(result) == result.format()
    result.print()
    assert capsys.readouterr().out == f"{result}\n"
    if not isinstance(result, pd.DataFrame):
        assert all(getattr(result, name) is not NotImplemented for name in dir(result) if name[0] != "_")
        with pytest.raises(dataclasses.FrozenInstanceError):
            result.Call = None


def test_changing_a_table_or_the_data_leaves_the_result_alone():
    data = DATA.copy()
    result = fa(data, 2)
    text, scores = str(result), fa(data, 2).scores
    data.iloc[:] = 0
    result.loadings.iloc[0, 0] = 9
    assert str(result) == text
    assert result.scores.equals(scores)


def test_loadings_print_as_in_r_and_derived_frames_as_in_pandas():
    loadings = principal(DATA, 2).loadings
    assert repr(loadings).startswith("\nLoadings:")
    assert "Loadings:" in str(pickle.loads(pickle.dumps(loadings)))
    assert {type(frame) for frame in (loadings.round(2), loadings.T, loadings * 2, loadings[["RC1"]])} == {pd.DataFrame}


def test_a_bare_parallel_analysis_is_one_sentence():
    result = fa.parallel(DATA, fa="pc", seed=1)
    assert (
        repr(result)
        == "Parallel analysis suggests that the number of factors =  NA  and the number of components =  2 "
    )
    assert repr(result.summary()) == repr(result)
    assert result.nfact is None


def test_the_call_line_is_r():
    survey, k = DATA, 2
    calls = {
        'principal(r = survey, nfactors = 2, rotate = "oblimin")': principal(survey, rotate="oblimin", nfactors=k),
        'fa.parallel(x = survey, fa = "pc", n.iter = 5)': fa.parallel(survey, n_iter=5, fa="pc", seed=1),
        "fa(r = survey[, 2:5], SMC = FALSE)": pypsych.fa(survey.iloc[:, 1:5], SMC=False),
        'alpha(x = survey[c("a1", "a2")], keys = c("a1"))': pypsych.alpha(survey[["a1", "a2"]], keys=["a1"]),
        "KMO(r = na.omit(survey))": pypsych.KMO(survey.dropna()),
        "principal(r = cor(survey), n.obs = 1e+05)": principal(pypsych.cor(survey), n_obs=100_000),
        "principal(r = health)": principal(pypsych.dataset("health")),
        "principal(r = `survey * 2`)": principal(survey * 2),
        "principal(r = survey, nfactors = 2)": principal(*[survey, 2]),
        "principal(r = survey)": next(map(principal, [survey])),
        "principal(r = answers)": eval("principal(answers)", {"principal": principal, "answers": survey}),
    }
    assert [str(result.Call) for result in calls.values()] == list(calls)


def test_options_apply_at_once_and_restore(capsys):
    with options(digits=3):
        options(scipen=9)
        r_print([1e-5 / 3])
    r_print([1e-5 / 3, -0.0])
    assert capsys.readouterr().out == "[1] 0.00000333\n[1] 3.333333e-06 0.000000e+00\n"
    with pytest.raises(InputError, match=r"'2\.5', '2\.6'"):
        options(psych_version="3")


@pytest.mark.parametrize(
    ("value", "text"),
    [
        (None, "NULL"),
        (100000, "[1] 100000"),
        (np.array([True, False]), "[1]  TRUE FALSE"),
        (["a", "bb"], '[1] "a"  "bb"'),
        (pd.Series({"a": 1.5, "long": np.nan}), "   a long \n 1.5   NA "),
        (np.array([[1, 20], [3, 4]]), "     [,1] [,2]\n[1,]    1   20\n[2,]    3    4"),
    ],
)
def test_r_print_takes_each_kind_of_value(value, text, capsys):
    r_print(value)
    assert capsys.readouterr().out == text + "\n"


def test_an_eigenvectors_sign_follows_the_documented_rule():
    vectors = pypsych.eigen([[1, 0.5], [0.5, 1]]).vectors
    assert_allclose(vectors * np.sqrt(2), [[1, 1], [1, -1]])


def test_predict_matches_columns_by_name_and_keeps_the_fitted_scale():
    result = fa(DATA, 2)
    new = DATA.iloc[[5], ::-1].assign(note="text")
    assert_allclose(predict(result, new), result.scores.iloc[[5]])
    assert_allclose(predict(result, DATA.iloc[5]), result.scores.iloc[[5]])
    with pytest.raises(InputError, match=r"lack.*'a1'"):
        predict(result, new.drop(columns="a1"))


def test_predict_scores_incomplete_rows_as_the_analysis_did():
    data = with_gaps(DATA, 0.05)
    result = fa(data, 2, missing=True)
    assert_allclose(predict(result, data.head(40), missing=True), result.scores.head(40))


def test_sum_scores_reverse_and_prorate():
    data = DATA.assign(a2=6 - DATA.a2, stray=np.random.default_rng(0).normal(size=300))
    result = fa(data, 2)
    first = result.loadings.loc["a1"].idxmax()
    assert_allclose(sum_scores(result, data)[first], DATA.a1 + DATA.a2 + DATA.a3)
    assert_allclose(sum_scores(result, data.assign(a3=np.nan))[first], 1.5 * (DATA.a1 + DATA.a2))


def test_retention_agrees_with_each_rule_run_alone():
    items = pypsych.dataset("bfi").iloc[:, :25]
    table = retention(items, 0.5, n_iter=20, seed=1).table
    values, simple = np.linalg.eigvalsh(items.corr())[::-1], pypsych.vss(items, 9)
    by_mean, by_quantile = (fa.parallel(items, quant=quant, seed=1) for quant in ("mean", 0.95))
    expected = [(values.cumsum() < 12.5).sum() + 1, (values > 1).sum(), by_mean.ncomp, by_quantile.ncomp]
    assert table.components.iloc[:5].tolist() == [*expected, simple.map.argmin() + 1]
    assert table.factors.iloc[[2, 3, 6]].tolist() == [by_mean.nfact, by_quantile.nfact, simple.vss_stats.BIC.idxmin()]
    assert table.components.isna().tolist() == [False] * 6 + [True]


def test_congruence_matches_variables_by_name():
    shuffled = fa(DATA.iloc[:, ::-1], 2)
    assert_allclose(pypsych.factor_congruence(fa(DATA, 2), shuffled).max(), 1)


def test_a_progress_bar_shows_only_on_a_terminal(monkeypatch):
    monkeypatch.setattr(environment, "_SECONDS_BEFORE_PROGRESS", 0)
    for is_terminal in (False, True):
        stream = io.StringIO()
        stream.isatty = lambda answer=is_terminal: answer
        monkeypatch.setattr(sys, "stderr", stream)
        with quiet():
            fa.parallel(DATA)
        assert ("Parallel analysis" in stream.getvalue()) == is_terminal


def test_importing_leaves_the_slow_libraries_alone():
    code = "from pypsych import *; import sys; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout.split()
    assert not {"scipy.stats", "scipy.optimize", "scipy.special", "matplotlib", "jinja2", "docx"} & set(loaded)


def test_analyses_on_several_threads_leave_blas_as_they_found_it():
    fa(DATA)
    before = threadpoolctl.threadpool_info()
    with ThreadPoolExecutor(4) as pool:
        assert len(set(pool.map(lambda _: str(fa(DATA, 2)), range(12)))) == 1
    assert threadpoolctl.threadpool_info() == before

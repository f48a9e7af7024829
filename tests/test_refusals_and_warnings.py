"""Bad input gets an error that names its cause; a doubtful result gets one warning; clean data get none."""

import tracemalloc
import warnings

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from samples import likert, quiet, two_factors, warns_once, with_gaps

import pypsych as psych
from pypsych import InputError

DATA = two_factors()
IMPROPER = np.array([[1, 0.9, 0.1, 0.2], [0.9, 1, 0.9, 0.2], [0.1, 0.9, 1, 0.2], [0.2, 0.2, 0.2, 1]])
ANALYSES = [
    "principal",
    "fa",
    "fa_parallel",
    "vss",
    "nfactors",
    "retention",
    "scree",
    "alpha",
    "omega",
    "KMO",
    "cortest_bartlett",
    "smc",
]
CORRELATIONS = ["cor", "corr_test", "lowerCor", "polychoric", "tetrachoric", "mixedCor", "cor_smooth"]


@pytest.mark.parametrize(
    ("function", "options", "message"),
    [
        ("principal", {"rotate": "varimx"}, "Did you mean 'varimax'.*oblimin"),
        ("fa", {"fm": "minress"}, "Did you mean 'minres'"),
        ("fa", {"cor": "polly"}, "Did you mean 'poly'"),
        ("fa", {"scores": "bartlett"}, "Did you mean 'Bartlett'"),
        ("fa", {"use": "listwise"}, "use='listwise'.*complete"),
        ("fa", {"gam": 0.5, "rotate": "varimax"}, "applies to oblimin"),
        ("fa", {"rotate": "targetQ", "nfactors": 2}, "needs Target"),
        ("fa", {"rotate": "targetQ", "nfactors": 2, "Target": np.ones((5, 2))}, r"shape, \(6, 2\)"),
        ("fa", {"rotate": "bifactor", "nfactors": 2}, "at least 3"),
        ("fa", {"weight": [1, 2]}, "each of the 300 rows"),
        ("fa", {"weight": -np.ones(300)}, "negative"),
        ("fa", {"nfactors": 7}, "nfactors.*1 to 6"),
        ("principal", {"nfactors": -1}, "nfactors"),
        ("principal", {"nfactors": 1.5}, "whole number"),
        ("principal", {"scores": "FALSE"}, "True or False"),
        ("vss", {"fm": "pca"}, "Did you mean 'pc'"),
        ("fa_parallel", {"quant": 95}, "quant"),
        ("fa_parallel", {"seed": "one"}, "seed"),
        ("alpha", {"keys": ["a11"]}, "Did you mean 'a1'"),
        ("alpha", {"keys": ["a1", "-a2"]}, "no minus signs"),
        ("fa", {"fm": "minchi"}, "not ported"),
        ("alpha", {"keys": [1, -1]}, "each of the 6 items"),
        ("omega", {"nfactors": 4}, "6 items are too few.*nfactors=3"),
        ("polychoric", {}, "at most 50 categories.*'a1'"),
        ("tetrachoric", {}, "at most 2 categories"),
    ],
)
def test_a_bad_argument_is_named(function, options, message):
    with pytest.raises(InputError, match=message):
        getattr(psych, function)(DATA, **options)


@pytest.mark.parametrize("function", ANALYSES + CORRELATIONS)
def test_an_unknown_argument_is_a_type_error(function):
    with pytest.raises(TypeError, match="nonsense"):
        getattr(psych, function)(DATA, nonsense=1)


@pytest.mark.parametrize("function", ["fa_parallel", "vss", "nfactors", "retention", "cortest_bartlett"])
def test_a_matrix_needs_its_sample_size(function):
    with pytest.raises(InputError, match="Pass n=" if function == "cortest_bartlett" else "Pass n_obs="):
        getattr(psych, function)(DATA.corr())


def test_without_a_sample_size_the_tests_are_left_out():
    result = psych.fa(DATA.corr(), 2)
    assert result.n_obs is None
    assert np.isnan([result.STATISTIC, result.TLI, result.BIC]).all()
    assert "Chi Square" not in str(result)


@pytest.mark.parametrize("function", ANALYSES + CORRELATIONS)
def test_all_faulty_columns_are_named_at_once(function):
    data = DATA.assign(
        same=0.1,
        nothing=np.nan,
        huge=DATA.a1.mask(DATA.index == 7, np.inf),
        town="Leith",
        day=pd.date_range("2020-01-01", periods=300),
        early=DATA.a1[:150],
        late=DATA.a2[150:],
    )
    with pytest.raises(InputError) as error:
        getattr(psych, function)(data)
    faults = ["'same' (constant", "'nothing' (empty", "'huge' (infinite", "'town' (text", "'day' (dates"]
    for fault in [*faults, "'early' with 'late' (never answered together"]:
        assert fault in str(error.value)


def test_an_asymmetric_cell_is_named():
    matrix = DATA.corr()
    matrix.loc["a2", "b1"] = 0.77
    with pytest.raises(InputError, match=r"row 'a2', column 'b1' holds 0\.77"):
        psych.principal(matrix)


def test_a_correlation_beyond_one_is_named():
    with pytest.raises(InputError, match="row 'V1', column 'V2' holds 5"):
        psych.principal([[1, 5], [5, 1]])


@pytest.mark.parametrize("function", ANALYSES)
def test_one_variable_is_too_few(function):
    with pytest.raises(InputError, match="at least two variables"):
        getattr(psych, function)(DATA[["a1"]])


def test_corr_test_refuses_a_matrix():
    with pytest.raises(InputError, match="needs rows"):
        psych.corr_test(DATA.corr())


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: psych.principal(np.broadcast_to(1.0, (20, 60_000))), "5,000 variables.*transpose"),
        (lambda: psych.principal(np.broadcast_to(1.0, (10**8, 100))), "limit is 8 GiB"),
        (lambda: psych.fa_parallel(DATA, n_iter=10**9), "limit is 8 GiB"),
        (lambda: psych.fa(DATA, n_iter=10**9), "limit is 8 GiB"),
    ],
)
def test_a_job_past_the_limits_is_refused_before_allocating(call, message):
    tracemalloc.start()
    with pytest.raises(InputError, match=message):
        call()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 20e6


def test_singular_data_still_give_the_right_components():
    data = DATA.assign(total=DATA.a1 + DATA.b2)
    with warns_once("'a1', 'b2', 'total' are linearly dependent"):
        result = psych.principal(data, 2, rotate="none")
    left = np.linalg.svd((data - data.mean()) / data.std(), full_matrices=False)[0]
    assert_allclose(result.scores.abs(), np.abs(left[:, :2]) * np.sqrt(299), atol=1e-8)
    with quiet():
        factors = psych.fa(data, 2)
        assert_allclose(psych.smc(data)[["a1", "b2", "total"]], 1)
    assert np.isnan([result.STATISTIC, factors.STATISTIC, factors.TLI, factors.BIC, *factors.RMSEA]).all()
    for function in (psych.KMO, psych.cortest_bartlett):
        with pytest.raises(InputError, match="'total' are linearly dependent"):
            function(data)


def test_data_that_look_transposed_get_a_hint():
    with warns_once("transpose"):
        psych.principal(DATA.head(40).T)


def test_smoothing_is_announced_and_gives_no_likelihood_test():
    with warns_once("It was smoothed") as caught:
        result = psych.fa(IMPROPER, n_obs=100)
    assert f"{np.abs(result.r.to_numpy() - IMPROPER).max():.2g}" in str(caught[0].message)
    assert np.linalg.eigvalsh(result.r).min() > 0
    assert np.isnan([result.STATISTIC, result.PVAL, result.TLI]).all()


def test_a_heywood_case_is_named_at_the_users_line():
    r = pd.DataFrame([[1, 0.8, 0.7], [0.8, 1, 0.4], [0.7, 0.4, 1]], list("xyz"), list("xyz"))
    with warns_once("no unique variance in 'x'") as caught:  # its communality would be .8 * .7 / .4
        psych.fa(r)
    assert caught[0].filename == __file__


def test_negative_degrees_of_freedom_name_the_most_factors():
    with warns_once("allow is 3"):
        result = psych.fa(DATA, 4)
    assert np.isnan([result.TLI, *result.RMSEA]).all()


def test_no_convergence_is_announced():
    with warns_once("pa extraction did not converge"):
        psych.fa(DATA, 2, fm="pa", max_iter=2)
    with warns_once("rotation did not converge"):
        psych.fa(DATA, 2, maxit=2)


def test_a_close_call_suggests_more_iterations():
    def equicorrelated(first_eigenvalue):
        r = (first_eigenvalue - 1) / 5
        return np.full((6, 6), r) + (1 - r) * np.eye(6)

    threshold = psych.fa_parallel(equicorrelated(3), 200, fa="pc", seed=1).pc_threshold[0]
    with warns_once("close call"):
        psych.fa_parallel(equicorrelated(threshold + 0.002), 200, fa="pc", seed=1)


def test_an_item_against_its_scale_is_named():
    with warns_once("probably to be reversed: 'a2'"):
        psych.alpha(DATA.assign(a2=-DATA.a2))


@pytest.mark.parametrize(
    "column",
    [
        {"x": np.arange(300)},
        {"x": np.random.default_rng(0).permutation(300) + 1001},
        {"participant_id": np.random.default_rng(0).choice(10**6, 300, replace=False)},
    ],
)
def test_an_identifier_is_pointed_out(column):
    with warns_once(f"{next(iter(column))!r} looks like a row number or an ID"):
        psych.principal(DATA.assign(**column))


def test_an_argument_cut_short_gets_its_full_name():
    with pytest.raises(TypeError, match=r"fa\(\) takes no argument 'nfactor'. Did you mean 'nfactors'"):
        psych.fa(DATA, nfactor=2)


def test_scores_that_are_all_missing_are_explained():
    with warns_once("Pass missing=True"):
        psych.fa(DATA.mask(np.arange(300)[:, None] % 6 == np.arange(6)), 2)


def test_clean_data_get_no_warning():
    bfi, health = psych.dataset("bfi"), psych.dataset("health")
    with warnings.catch_warnings(action="error"):
        for items in (bfi, bfi.iloc[:, :25]):
            results = [psych.principal(items, 5), psych.fa(items, 5), psych.vss(items), psych.describe(items)]
        results += [psych.vss(health), psych.fa_parallel(health, n_iter=500, seed=1), psych.alpha(health)]
        results += [psych.polychoric(with_gaps(likert(DATA), 0.02))]
        assert all(str(result) for result in results)

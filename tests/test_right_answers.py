"""Where psych is wrong. Each right value comes from algebra, another library or a simulation."""

import numpy as np
import pandas as pd
import pytest
import scipy.optimize
import scipy.stats
from numpy.testing import assert_allclose
from samples import likert, quiet, two_blocks, two_factors, warns_once, with_gaps

import pypsych as psych

pytestmark = pytest.mark.filterwarnings("ignore::pypsych.PsychWarning")

# The two blocks' eigenvalues are 2.6 and 1.4; simple structure lies at 45 degrees to their vectors.
GENERAL, CONTRAST = np.sqrt(2.6 / 6), np.sqrt(1.4 / 6)


@pytest.mark.parametrize("rotate", ["varimax", "Varimax", "quartimax", "equamax"])
def test_an_orthogonal_rotation_leaves_its_stalled_start(rotate):
    with warns_once("stalls"):
        loadings = psych.principal(two_blocks(), 2, rotate=rotate).loadings.to_numpy()
    expected = np.array([GENERAL - CONTRAST, GENERAL + CONTRAST]) / np.sqrt(2)
    assert_allclose(np.sort(loadings, axis=1), np.tile(expected, (6, 1)), atol=1e-4)


@pytest.mark.parametrize("rotate", ["oblimin", "quartimin", "promax", "geominQ"])
def test_an_oblique_rotation_finds_the_factor_correlation(rotate):
    with warns_once("stalls"):
        result = psych.fa(two_blocks(), 2, rotate=rotate)
    assert result.Phi.iloc[0, 1] == pytest.approx(0.2 / 0.5, abs=0.015)


def test_bentlers_criterion_copes_with_a_singular_start():
    loadings = psych.principal(two_blocks(), 2, rotate="bentlerT").loadings.to_numpy()
    assert np.sort(loadings, axis=1).round(2).tolist() == [[0.12, 0.81]] * 6


def test_a_small_gain_keeps_psychs_rotation(recwarn):
    psych.principal(psych.dataset("bfi").iloc[:, :25], 6)
    assert not recwarn


def false_alarms(make, runs, **options):
    rng = np.random.default_rng(0)
    return np.mean([psych.fa_parallel(make(rng), fa="pc", seed=rng, **options).ncomp > 0 for _ in range(runs)])


def test_missing_answers_do_not_turn_noise_into_components():
    def noise(rng):
        return np.where(rng.random((200, 10)) < 0.2, np.nan, rng.normal(size=(200, 10)))

    assert false_alarms(noise, 150, n_iter=40) < 0.14  # about .07 for complete data; psych has .40
    with warns_once("resampled data decide"):
        assert psych.fa_parallel(noise(np.random.default_rng(1))).decided_by == "resampled"


@pytest.mark.parametrize("cor", ["tet", "poly", "mixed", "cov", "spearman", "kendall"])
def test_other_correlations_are_compared_with_their_own_noise(cor):
    def noise(rng):
        return (rng.random((150, 6)) < 0.35) * (3.0 if cor == "cov" else 1.0)

    assert false_alarms(noise, 20, cor=cor) <= 0.25


def test_factors_of_a_matrix_are_compared_with_the_quantile():
    with warns_once("compares with the mean"):
        result = psych.fa_parallel(psych.dataset("Harman74"), 145, fa="fa", quant=0.9, seed=1)
    assert_allclose(result.fa_threshold, result.values.filter(like="F").quantile(0.9))


def test_every_eigenvalue_can_beat_the_noise():
    health = psych.dataset("health")[["sleep", "exercise"]]
    assert psych.fa_parallel(health, fa="fa", quant=0, seed=1).nfact == 2


def test_covar_is_the_same_as_cov():
    data = two_factors() * [1, 2, 3, 4, 5, 6]
    result = psych.principal(data, 2, covar=True, rotate="none")
    assert_allclose(result.values, np.linalg.eigvalsh(np.cov(data.T))[::-1])
    assert_allclose(np.cov(result.scores.T), np.eye(2), atol=1e-10)
    assert_allclose(result.scores, psych.principal(data, 2, cor="cov", rotate="none").scores)


@pytest.mark.parametrize("fm", ["minres", "ml", "pa", "wls"])
@pytest.mark.parametrize("scale", [1e-6, 0.1, 1000])
def test_factoring_covariances_does_not_depend_on_the_unit(fm, scale):
    data = two_factors() * [1, 1.5, 2, 1, 1.5, 2]
    plain, scaled = (psych.fa(data * unit, 2, covar=True, fm=fm) for unit in (1, scale))
    assert_allclose(scaled.loadings / scale, plain.loadings, atol=1e-5)
    assert_allclose([scaled.TLI, scaled.chi, scaled.fit_off], [plain.TLI, plain.chi, plain.fit_off], rtol=1e-3)
    assert_allclose(scaled.scores, plain.scores, atol=1e-4)
    assert_allclose(plain.communality / data.var(), 0.75**2, atol=0.15)


def test_the_fit_of_covariances_uses_standardised_residuals():
    data = two_factors() * [1, 2, 3, 4, 5, 6]
    with warns_once("standardised residuals"):
        result = psych.principal(data, 2, cor="cov")
    off_diagonal = ~np.eye(6, dtype=bool)
    residuals = ((data.cov() - result.loadings @ result.loadings.T) / np.outer(data.std(), data.std())).to_numpy()
    misfit = (residuals[off_diagonal] ** 2).sum()
    assert result.chi == pytest.approx(300 * misfit)
    assert result.fit_off == pytest.approx(1 - misfit / (data.corr().to_numpy()[off_diagonal] ** 2).sum())


def test_components_in_vss_have_no_degrees_of_freedom_or_bic():
    result = psych.vss(two_factors(), 3, fm="pc")
    assert result.vss_stats[["dof", "BIC"]].isna().all(axis=None)
    assert "BIC achieves" not in str(result)
    assert "Inf" not in str(result)


@pytest.mark.parametrize("cor", ["cov", "cor", "poly"])
def test_whole_weights_act_as_repeated_rows(cor):
    data, weights = with_gaps(likert(two_factors()), 0.03), np.arange(300) % 3 + 1
    repeated = psych.principal(data.loc[data.index.repeat(weights)], cor=cor).r
    assert_allclose(psych.principal(data, cor=cor, weight=weights).r, repeated, rtol=2e-3 if cor == "cov" else 1e-9)


@pytest.mark.parametrize(
    "analyse",
    [
        lambda m: psych.KMO(m).MSAi,
        lambda m: psych.cortest_bartlett(m, 300).chisq,
        lambda m: psych.vss(m, 2, n_obs=300).vss_stats,
        lambda m: psych.fa_parallel(m, 300, seed=1).pc_values,
        lambda m: psych.omega(m, 2).omega_tot,
        lambda m: psych.scree(m).pcv,
    ],
)
def test_a_covariance_matrix_is_standardised_first(analyse):
    data = two_factors() * [1, 2, 3, 4, 5, 6]
    expected = analyse(data.corr())
    with warns_once("standardised first"):
        assert_allclose(analyse(data.cov()), expected, rtol=1e-6)
    assert_allclose(analyse(data.corr() + 2.3e-16 * np.eye(6)), expected, rtol=1e-6)


def test_kmo_and_bartlett_follow_their_definitions():
    data = two_factors()
    r = data.corr().to_numpy()
    inverse = np.linalg.inv(r)
    shared, partial = (r**2).sum() - 6, (inverse**2 / np.outer(inverse.diagonal(), inverse.diagonal())).sum() - 6
    assert pytest.approx(shared / (shared + partial)) == psych.KMO(data.cov()).MSA
    assert psych.cortest_bartlett(data.cov(), 300).chisq == pytest.approx(-np.log(np.linalg.det(r)) * (299 - 17 / 6))


@pytest.mark.parametrize("analyse", [psych.principal, psych.fa])
def test_n_is_the_rows_used(analyse):
    data = with_gaps(two_factors(), 0.15)
    with warns_once("the rows used"):
        result = analyse(data, 2, use="complete")
    assert result.n_obs == len(data.dropna())
    assert pytest.approx(analyse(data.dropna(), 2).STATISTIC) == result.STATISTIC
    assert result.scores.notna().all(axis=1).equals(data.notna().all(axis=1))


@pytest.mark.parametrize("analyse", [psych.principal, psych.fa])
@pytest.mark.parametrize("impute", ["none", "mean", "median"])
def test_blank_rows_count_for_nothing_and_get_no_score(analyse, impute):
    data = with_gaps(two_factors(), 0.05)
    padded = analyse(data.reindex(range(320)), 2, missing=True, impute=impute)
    plain = analyse(data, 2, missing=True, impute=impute)
    assert (padded.n_obs, padded.chi) == (300, pytest.approx(plain.chi))
    assert_allclose(padded.scores, plain.scores.reindex(range(320)), atol=1e-8)


def test_vss_counts_the_correlations_of_oblique_factors():
    with warns_once("counts the factors' correlations"):
        result = psych.vss(two_blocks(), 2, rotate="oblimin", n_obs=200)
    # Two factors leave only the uniquenesses of .5, and no loading beyond the first.
    assert result.cfit_1[1] == pytest.approx(1 - 6 * 0.5**2 / (two_blocks() ** 2).sum(), abs=1e-4)


def test_calls_that_crash_psych_work():
    data = two_factors()
    three = psych.vss(data, 3)
    for n in (1, 2):
        assert_allclose(psych.vss(data, n).cfit_1, three.cfit_1[:n])
        assert "Velicer MAP" in str(psych.vss(data, n))
    assert_allclose(psych.vss(data, 2, cor="spearman").map, psych.vss(data.rank(), 2).map)
    assert psych.fa_parallel(data, cor="spearman", seed=1).ncomp == 2
    assert np.isfinite(psych.fa(data, 5, fm="pa").loadings).all(axis=None)


def test_a_determinant_that_underflows_does_no_harm():
    size, r = 700, 0.7
    matrix = np.full((size, size), r) + (1 - r) * np.eye(size)
    log_determinant = (size - 1) * np.log(1 - r) + np.log(1 + (size - 1) * r)
    with warns_once("underflows"):
        assert psych.cortest_bartlett(matrix, 5000).chisq == pytest.approx(-log_determinant * (4999 - 1405 / 6))
    assert psych.fa(matrix, n_obs=5000).null_model == pytest.approx(-log_determinant)


@pytest.mark.parametrize("analyse", [psych.principal, psych.fa])
@pytest.mark.parametrize("rotate", ["varimax", "oblimin", "promax", "cluster", "geominT"])
def test_rot_mat_gives_the_loadings(analyse, rotate):
    harman = psych.dataset("Harman74")
    result = analyse(harman, 4, rotate=rotate)
    unrotated = analyse(harman, 4, rotate="none").loadings.to_numpy()
    assert_allclose(unrotated @ result.rot_mat.to_numpy(), result.loadings, atol=1e-12)


def test_only_the_order_of_codes_matters():
    data = likert(two_factors())
    recoded = data.assign(a1=data.a1 * 10, a2=data.a2 / 2, b1=data.b1**3)
    with warns_once("only the order"):
        result = psych.polychoric(recoded)
    assert_allclose(result.rho, psych.polychoric(data).rho)
    assert_allclose(result.tau, psych.polychoric(data).tau)
    mixed = data.assign(age=two_factors().b3)
    assert_allclose(psych.mixedCor(mixed.assign(a1=data.a1**3)).rho, psych.mixedCor(mixed).rho)


@pytest.mark.parametrize("rho", [-0.6, 0.49, 0.85, 0.97])
def test_polychoric_maximises_the_likelihood_on_eleven_points(rho):
    latent = np.random.default_rng(2).multivariate_normal([0, 0], [[1, rho], [rho, 1]], 2000)
    data = likert(pd.DataFrame(latent), np.linspace(-1.8, 1.8, 10))
    counts = pd.crosstab(data[0], data[1]).to_numpy()
    cuts = [np.clip(scipy.stats.norm.ppf(np.append(0, counts.sum(axis).cumsum()) / 2000), -8, 8) for axis in (1, 0)]
    nodes, weights = np.polynomial.legendre.leggauss(80)

    def deviance(r):  # each cell, by integrating the conditional distribution along the first item
        half, middle = np.diff(cuts[0])[:, None] / 2, (cuts[0][1:] + cuts[0][:-1])[:, None] / 2
        x = middle + half * nodes
        below = scipy.stats.norm.cdf((cuts[1] - r * x[..., None]) / np.sqrt(1 - r * r))
        cells = np.diff(((half * weights * scipy.stats.norm.pdf(x))[..., None] * below).sum(axis=1))
        return -(counts * np.log(np.maximum(cells, 1e-300))).sum()

    best = scipy.optimize.minimize_scalar(deviance, bounds=(-0.99, 0.99), options={"xatol": 1e-7}).x
    assert psych.polychoric(data).rho.iloc[0, 1] == pytest.approx(best, abs=1e-4)
    assert best == pytest.approx(rho, abs=0.04)


def test_a_pairs_estimate_depends_on_that_pair_alone():
    data = likert(two_factors(120, loading=0.9))
    result = psych.polychoric(data.assign(b3=data.b3.clip(upper=4)))
    assert result.rho.loc["a1", "a2"] == pytest.approx(psych.polychoric(data[["a1", "a2"]]).rho.iloc[0, 1])


def test_kendall_gets_kendalls_test():
    data = with_gaps(likert(two_factors(60)), 0.05)
    with warns_once("Kendall's own test"):
        result = psych.corr_test(data, method="kendall")
    pair = data[["a1", "b1"]].dropna().to_numpy()
    signs = [np.sign(np.subtract.outer(column, column)) for column in pair.T]
    tau = (signs[0] * signs[1]).sum() / np.sqrt((signs[0] ** 2).sum() * (signs[1] ** 2).sum())
    assert result.r.loc["b1", "a1"] == pytest.approx(tau)
    assert result.p.loc["b1", "a1"] == pytest.approx(scipy.stats.kendalltau(*pair.T).pvalue)


def test_a_test_on_complete_rows_has_their_n():
    data = with_gaps(two_factors(80), 0.1)
    result, complete = psych.corr_test(data, use="complete"), data.dropna()
    assert result.n == len(complete)
    assert result.p.loc["b1", "a1"] == pytest.approx(scipy.stats.pearsonr(complete.a1, complete.b1).pvalue)


def test_feldts_interval_for_a_matrix_uses_n_obs():
    r = np.full((5, 5), 0.5) + 0.5 * np.eye(5)
    with warns_once("Feldt"):
        feldt = psych.alpha(r, n_obs=300).feldt
    limits = 1 - (1 - 5 / 6) * scipy.stats.f.ppf([0.975, 0.025], 299, 299 * 4)
    assert_allclose(feldt, [limits[0], 5 / 6, limits[1]])
    assert np.isnan(psych.alpha(r).feldt.lower_ci)


def test_totals_are_prorated():
    data = with_gaps(likert(two_factors()), 0.1)
    with warns_once("prorated"):
        result = psych.alpha(data, cumulative=True)
    assert_allclose(result.scores, data.mean(axis=1) * 6)


def test_the_bootstrap_of_alpha_heeds_the_keys():
    data = likert(two_factors())
    result = psych.alpha(data.assign(a1=6 - data.a1), keys="a1", n_iter=50, seed=1)
    assert_allclose(result.boot, psych.alpha(data, n_iter=50, seed=1).boot)


def test_omega_scores_the_reversed_answers():
    data = psych.dataset("bfi").iloc[:500, :15].dropna()
    result = psych.omega(data)
    keyed = psych.omega(data * result.key)
    assert (result.key < 0).any()
    assert_allclose(result.scores.g, keyed.scores.g, atol=1e-3)
    assert np.corrcoef(result.scores.g, (data * result.key).sum(axis=1))[0, 1] > 0.9


def test_omega_prints_h2_once_and_leaves_it_out_of_general_over_max():
    result = psych.omega(psych.dataset("Thurstone"), n_obs=213)
    sums = (result.schmid.sl.iloc[:, :4] ** 2).sum().to_numpy()
    text = str(result)
    assert text.count("h2") == 1
    assert f"general/max  {sums[0] / sums[1:].max():.2f}   max/min =   {sums[1:].max() / sums[1:].min():.2f}" in text


@pytest.mark.parametrize("impute", ["none", "mean", "median"])
def test_missing_changes_only_the_incomplete_rows(impute):
    data = with_gaps(two_factors(), 0.05)
    complete = data.notna().all(axis=1)
    with warns_once("Only the incomplete rows"):
        result = psych.fa(data, 2, missing=True, impute=impute)
    assert_allclose(result.scores[complete], psych.fa(data, 2).scores[complete])
    row = data[data.isna().sum(axis=1) == 2].iloc[0]
    z, present = (row - data.mean()) / data.std(), row.notna()
    if impute == "none":
        expected = z[present] @ np.linalg.solve(data.corr().loc[present, present], result.Structure[present])
    else:
        expected = z.fillna((data.agg(impute) - data.mean()) / data.std()) @ result.weights
    assert_allclose(result.scores.loc[row.name], expected, atol=1e-7)


@pytest.mark.parametrize("blank", [np.nan, 0])
@pytest.mark.parametrize("lower", [True, False])
def test_a_triangle_is_mirrored(blank, lower):
    full = psych.dataset("Thurstone")
    kept = np.tri(9, dtype=bool)
    with warns_once("mirrored"):
        result = psych.fa(full.where(kept if lower else kept.T, blank), 3, n_obs=213)
    assert_allclose(result.r, full)


def test_describe_counts_true_as_one_and_leaves_gaps_out_of_kurtosis():
    data = with_gaps(two_factors(), 0.2).assign(flag=np.arange(300) % 4 == 0)
    result = psych.describe(data, type=1)
    assert result.loc["flag", ["mean", "min", "max"]].tolist() == [0.25, 0, 1]
    assert_allclose(result["kurtosis"], scipy.stats.kurtosis(data.astype(float), nan_policy="omit"))


def test_one_alpha_factor_reproduces_an_exact_model():
    loadings = np.array([0.8, 0.7, 0.6, 0.5, 0.4])
    r = np.outer(loadings, loadings) + np.diag(1 - loadings**2)
    assert_allclose(psych.fa(r, fm="alpha").loadings.iloc[:, 0], loadings, atol=2e-3)


def test_bootstrap_factors_are_matched_before_their_correlations_are_pooled():
    data = two_factors(400)
    data = data.join(two_factors(400, seed=5).iloc[:, :3].add_prefix("other "))
    with quiet():
        result = psych.fa(data, 3, n_iter=30, seed=2)
    assert (result.cis.sds_rot < 0.1).all()  # a correlation's standard error here is about .06


def test_bootstrap_replicates_are_weighted():
    noise = pd.DataFrame(np.random.default_rng(1).normal(size=(300, 3)), columns=["a1", "a2", "a3"])
    data = pd.concat([two_factors().iloc[:, :3], noise], ignore_index=True)
    with warns_once("replicates are weighted"):
        result = psych.fa(data, weight=np.repeat([1, 0], 300), n_iter=30, seed=1)
    assert_allclose(result.cis.means, 0.75, atol=0.08)  # unweighted, the noise would pull them to .53

"""What the plots show: their values and words, and that the words don't collide."""

import json
import subprocess
import sys
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from matplotlib import pyplot
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.text import Text

from pypsych import (
    InputError,
    biplot,
    cor,
    corPlot,
    corr_test,
    dataset,
    fa,
    fa_diagram,
    fa_parallel,
    nfactors,
    omega,
    pairs_panels,
    principal,
    scree,
    vss,
)
from pypsych.plots import curves
from pypsych.plots.labels import coefficient, wrapped
from pypsych.plots.points import shown_rows

pytestmark = pytest.mark.filterwarnings("ignore::pypsych.PsychWarning")

HEALTH = dataset("health")
THURSTONE = dataset("Thurstone")
AWKWARD = ["<b>", r"$\nosuch$", "_a|é", "=1+1", 7, 7]
LOADINGS = pd.DataFrame({"A": [0.1, 0.8, -0.6, 0.2], "B": [0.7, 0.0, 0.4, 0.3]}, index=list("wxyz"))
WORDING = "I often feel that other people do not really understand what I am trying to say when we work together"


@pytest.fixture(autouse=True)
def close_figures():
    yield
    pyplot.close("all")


def questionnaire(items, wording="", rows=300):
    rng = np.random.default_rng(1)
    answers = rng.normal(size=(rows, 3))[:, np.arange(items) % 3] + rng.normal(size=(rows, items))
    return pd.DataFrame(answers, columns=[f"Q{j + 1} {wording}".strip() for j in range(items)])


def bare_axes(layout=None):
    """Without a layout to solve, these are much quicker to draw in."""
    return Figure(layout=layout).add_subplot()


def words(texts):
    return [text.get_text().strip() for text in texts]


def lines(ax):
    return {line.get_label(): line for line in ax.lines}


def assert_legible(ax, texts):
    """The texts lie within the figure, are not tiny, and don't overlap."""
    renderer = FigureCanvasAgg(ax.figure).get_renderer()
    ax.figure.draw(renderer)
    boxes = np.array([Text.get_window_extent(text, renderer).extents for text in texts])
    low, high = boxes[:, :2] + 0.5, boxes[:, 2:] - 0.5
    assert (low >= 0).all() and (high <= ax.figure.bbox.size).all()
    assert min(text.get_fontsize() for text in texts) >= 5
    overlaps = np.triu(((low[:, None] < high) & (high[:, None] > low)).all(axis=2), 1)
    assert not [(texts[i], texts[j]) for i, j in np.argwhere(overlaps)]


def test_parallel_plot_shows_every_curve_and_the_rule():
    result = fa_parallel(HEALTH, seed=1)
    ax = result.plot()
    fields = {"observed": "values", "simulated": "sim", "resampled": "simr", "threshold": "threshold"}
    for kind, prefix in (("Components", "pc"), ("Factors", "fa")):
        for curve, field in fields.items():
            assert np.array_equal(lines(ax)[f"{kind}, {curve}"].get_ydata(), getattr(result, f"{prefix}_{field}"))
    assert np.isfinite(lines(ax)["Components: 1 suggested (filled)"].get_ydata()).tolist() == [True] + [False] * 5
    assert words(ax.get_legend().texts)[-1] == "Threshold: 95% quantile of simulated data"


def test_parallel_plot_leaves_out_what_was_not_computed():
    ax = fa_parallel(HEALTH, fa="pc", sim=False, quant="mean", seed=1).plot()
    expected = ["Components: 1 suggested (filled)", "Resampled data, mean", "Threshold: mean of resampled data"]
    assert words(ax.get_legend().texts) == expected
    assert ax.get_xlabel() == "Component number"


def test_scree_plot():
    result = scree(HEALTH, hline=0.7)
    components, factors, reference = result.plot().lines
    assert np.array_equal(components.get_xydata(), np.column_stack([np.arange(1, 7), result.pcv]))
    assert np.array_equal(factors.get_ydata(), result.fv)
    assert reference.get_ydata()[0] == 0.7


def test_vss_and_map_plots():
    result = vss(THURSTONE, n=4, n_obs=213)
    drawn = lines(result.plot())
    assert np.array_equal(drawn["1"].get_ydata(), result.cfit_1)
    assert np.array_equal(drawn["2"].get_xydata(), np.column_stack([[2, 3, 4], result.cfit_2[1:]]))
    curve, minimum = result.plot_map().lines
    assert np.array_equal(curve.get_ydata(), result.map)
    assert minimum.get_xydata().tolist() == [[3, result.map.min()]]


def test_nfactors_plot_says_what_components_lack():
    result = nfactors(THURSTONE, n=3, n_obs=213)
    assert np.array_equal(result.plot().figure.axes[2].lines[0].get_ydata(), result.vss_stats["eBIC"])
    bic = nfactors(THURSTONE, n=3, n_obs=213, fm="pc").plot().figure.axes[2]
    assert words(bic.texts) == ["Not defined for this analysis"]


def test_heat_map_sorts_and_writes_the_salient_loadings():
    result = fa(THURSTONE.iloc[::-1, ::-1], 3)
    ax = result.plot(cut=0.35, ax=bare_axes())
    shown = result.loadings.loc[words(ax.get_yticklabels())].to_numpy()
    assert np.allclose(ax.images[0].get_array(), shown)
    assert (np.diff(np.abs(shown).argmax(axis=1)) >= 0).all()
    written = {text.get_position()[::-1]: text.get_text() for text in ax.texts}
    assert written == {(i, j): coefficient(shown[i, j], 2) for i, j in np.argwhere(np.abs(shown) >= 0.35)}


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ({}, [".8", "−.6", ".7", "x", "y", "w", "z", "A", "B"]),
        ({"simple": False, "digits": 2}, [".80", "−.60", ".40", ".70", "x", "y", "w", "z", "A", "B"]),
        ({"sort": False, "cut": 0.65, "labels": {"w": "calm"}}, [".7", ".8", "calm", "x", "y", "z", "A", "B"]),
        ({"Phi": [[1, -0.5], [-0.5, 1]], "labels": list("1234")}, [".8", "−.6", ".7", "−.5", *"2314AB"]),
        ({"g": True}, [".7", ".4", "−.6", ".8", "w", "y", "z", "x", "B", "A"]),
    ],
)
def test_diagram_of_a_table(options, expected):
    assert words(fa_diagram(LOADINGS, ax=bare_axes(), **options).texts) == expected


def test_arrows_point_to_components_and_away_from_factors():
    def heads(ax):
        return {type(patch.get_arrowstyle()).__name__ for patch in ax.patches if hasattr(patch, "get_arrowstyle")}

    assert heads(fa_diagram(fa(HEALTH))) == {"Curve", "CurveFilledA"}
    assert heads(fa_diagram(principal(HEALTH))) == {"Curve", "CurveFilledB"}


def test_omega_diagrams():
    result = omega(THURSTONE, n_obs=213)
    loadings = result.schmid.sl.iloc[:, :4].to_numpy()
    expected = [coefficient(value, 2) for value in loadings[loadings > 0.2]]
    for ax in (result.plot(digits=2), fa_diagram(result, digits=2, simple=False)):
        assert sorted(words(ax.texts)) == sorted([*expected, *THURSTONE.columns, "g", "F1*", "F2*", "F3*"])
    hierarchy = words(result.plot(sl=False, digits=3).texts)
    assert {"g", "F1", *(coefficient(value, 3) for value in result.schmid.gloading)} <= set(hierarchy)
    assert words(fa_diagram(omega(THURSTONE, n_obs=213, sl=False), digits=3, simple=False).texts) == hierarchy


def test_biplot_puts_scores_and_loadings_on_their_own_scales():
    result = principal(HEALTH, 3)
    ax = biplot(result, choose=[3, "RC1"], xlim_s=(-4, 4), ylim_s=(-2, 2), cutl=0.5, ax=bare_axes())
    chosen = [result.loadings.columns[2], "RC1"]
    assert np.array_equal(ax.lines[0].get_xydata(), result.scores[chosen])
    arrows = ax.collections[0]
    assert np.allclose(np.column_stack([arrows.U / 4, arrows.V / 2]), result.loadings[chosen])
    assert set(words(ax.texts)) == set(HEALTH.columns[np.hypot(*result.loadings[chosen].to_numpy().T) >= 0.5])


def test_biplot_of_three_factors_shows_each_pair_and_every_score():
    result = fa(questionnaire(9), 3)
    panels, (a, b, c) = biplot(result), [f"{name} score" for name in result.scores]
    assert [(ax.get_xlabel(), ax.get_ylabel()) for ax in panels] == [(a, b), (a, c), (b, c)]
    assert panels[0].get_xlim()[1] >= result.scores.abs().max().max()


def test_biplot_aligns_groups_and_names_far_rows():
    result = principal(HEALTH, 2)
    is_high = result.scores.iloc[:, 0] > 0
    ax = biplot(
        result,
        [f"p{i}" for i in HEALTH.index],
        cuts=3,
        group=is_high.map({True: "_hi", False: "$lo$"})[::-1],
        ax=bare_axes(),
    )
    assert words(ax.get_legend().texts) == ["$lo$", "_hi"]
    assert (ax.lines[1].get_xdata() > 0).all()
    far = HEALTH.index[np.hypot(*result.scores.to_numpy().T) >= 3]
    assert set(words(ax.texts)) == {*HEALTH.columns, *(f"p{i}" for i in far)}


def test_corplot_takes_rows_matrices_and_results():
    r, solution = cor(HEALTH), fa(HEALTH)
    for given, expected in [
        (HEALTH, r),
        (r.to_numpy(), r),
        (corr_test(HEALTH), r),
        (solution, solution.loadings),
        (solution.residual, solution.residual),
    ]:
        assert np.allclose(corPlot(given, numbers=False, ax=bare_axes()).images[0].get_array(), expected)
    assert np.allclose(corPlot(r.iloc[:2], symmetric=False, ax=bare_axes()).images[0].get_array(), r.iloc[:2])


def test_corplot_selects_relabels_and_masks():
    ax = corPlot(
        HEALTH, select=[2, 1, "BMI"], labels=["b", "a", "c"], upper=False, diag=False, digits=3, ax=bare_axes()
    )
    assert words(ax.get_yticklabels()) == words(ax.get_xticklabels()) == ["b", "a", "c"]
    r = cor(HEALTH[["exercise", "sleep", "BMI"]]).to_numpy()
    assert words(ax.texts) == [coefficient(value, 3) for value in r[np.tril_indices(3, -1)]]
    assert np.array_equal(ax.images[0].get_array().mask, ~np.tri(3, k=-1, dtype=bool))


def test_corplot_stars_are_those_of_corr_test():
    data = HEALTH.head(60)
    expected = corr_test(data).stars.map(lambda cell: cell.count("*")).to_numpy() * (1 - np.eye(6))
    assert not np.array_equal(expected, expected.T)
    for ax in (corPlot(data, stars=True, ax=bare_axes()), corPlot(cor(data), stars=True, n_obs=60, ax=bare_axes())):
        assert [text.count("*") for text in words(ax.texts)] == expected.ravel().tolist()


def test_corplot_stars_every_cell_of_two_sets():
    ax = corPlot(corr_test(HEALTH[["sleep", "steps"]], HEALTH[["exercise", "calories"]]), stars=True, ax=bare_axes())
    assert [text.count("*") for text in words(ax.texts)] == [3] * 4


def test_corplot_sorts_scales_together_and_keeps_zero_white():
    ax = corPlot(questionnaire(9), sort=True, zlim=(-0.2, 1), numbers=False, ax=bare_axes())
    scales = [int(name[1:]) % 3 for name in words(ax.get_yticklabels())]
    assert np.count_nonzero(np.diff(scales)) == 2
    assert min(ax.images[0].to_rgba(0.0)) > 0.93


def test_pairs_panels_numbers_points_and_bars():
    data = pd.DataFrame({"a": [1, 2, 2, 3, 3, 3, np.nan], "b": [1.5, 3, 2, 9, 4, 5, 7], "sex": list("fmfmmff")})
    ax = pairs_panels(data, method="spearman", digits=3, ax=bare_axes())
    assert words(ax.texts)[:4] == ["a", "b", "sex*", coefficient(data["a"].corr(data["b"], "spearman"), 3)]
    x, y = lines(ax)["points"].get_xydata()[:6].T
    assert np.corrcoef(x, data["a"][:6])[0, 1] == pytest.approx(1) == np.corrcoef(y, data["b"][:6])[0, 1]
    assert ((x > 0) & (x < 1) & (y > -2) & (y < -1)).all()
    bars = next(each for each in ax.collections if each.get_label() == "histogram")
    heights = np.array([np.ptp(bar.vertices[:, 1]) for bar in bars.get_paths()])
    assert np.allclose(heights / heights[0], [1, 2, 3])


def test_pairs_panels_ticks_give_the_values_of_the_points():
    ax = pairs_panels(HEALTH[["sleep", "calories"]], smooth=False, ellipses=False, density=False, ax=bare_axes())
    (points,) = ax.lines
    ticks = [(at, float(text)) for at, text in zip(ax.get_yticks(), words(ax.get_yticklabels()), strict=True)]
    to_value = np.polyfit(*np.transpose([tick for tick in ticks if tick[0] < -1]), 1)
    assert np.allclose(np.polyval(to_value, points.get_ydata()), HEALTH["calories"])


def test_lowess_agrees_with_r():
    items = dataset("bfi")[["A2", "A3"]].dropna().to_numpy(float)
    assert np.allclose(curves.lowess(*items.T).y, [2.32589, 3.01971, 3.71359, 4.30482, 4.92256, 5.52710], atol=1e-5)


def test_regression_band_ellipse_and_density():
    x, y = HEALTH[["sleep", "BMI"]].to_numpy().T
    line, (weights, covariance) = curves.regression(x, y), np.polyfit(x, y, 1, cov=True)
    design = np.vander(line.x, 2)
    assert np.allclose(line.y, design @ weights)
    assert np.allclose(line.se**2, np.diag(design @ covariance @ design.T))
    offsets = np.column_stack(curves.ellipse(x, y, np.corrcoef(x, y)[0, 1])) - [x.mean(), y.mean()]
    assert np.allclose(np.vecdot(offsets @ np.linalg.inv(np.cov(x, y)), offsets), 1)
    grid, density = curves.density(x, (0, 10))
    assert np.trapezoid(density, grid) == pytest.approx(1, abs=1e-3)


def test_a_sample_of_many_rows_keeps_the_outliers():
    values = np.random.default_rng(1).normal(size=(100_000, 2))
    values[[5, 77], [0, 1]], values[9] = (-50, 50), np.nan
    rows = shown_rows(values, panels=100)
    assert len(rows) < 2_100 and {5, 77} <= set(rows)


NAMING_PLOTS = {
    "heat map": lambda data, **options: principal(data, 3).plot(**options),
    "diagram": lambda data, **options: fa_diagram(principal(data, 3, rotate="promax"), simple=False, **options),
    "biplot": lambda data, **options: biplot(principal(data, 2), **options),
    "corPlot": corPlot,
    "pairs": pairs_panels,
}


@pytest.mark.parametrize("name", NAMING_PLOTS)
def test_names_stay_text(name):
    title = {} if name == "heat map" else {"main": r"$\nosuch$ title"}
    ax = NAMING_PLOTS[name](HEALTH.head(50).set_axis(AWKWARD, axis=1), ax=bare_axes(), **title)
    ax.figure.draw_without_rendering()  # as mathematics, \nosuch would raise
    shown = words([*ax.texts, *ax.get_yticklabels()])
    assert {str(label) for label in AWKWARD} <= set(shown) and shown.count("7") >= 2
    assert ax.get_title() == title.get("main", "")


@pytest.mark.parametrize(
    ("name", "items", "wording"),
    [
        ("heat map", 60, ""),
        ("heat map", 12, WORDING),
        ("diagram", 24, WORDING),
        ("biplot", 45, ""),
        ("biplot", 12, WORDING),
        ("corPlot", 45, ""),
        ("corPlot", 8, WORDING),
        ("pairs", 5, WORDING),
    ],
    ids=lambda value: str(value)[:8],
)
def test_every_variable_is_named_legibly(name, items, wording):
    ax = NAMING_PLOTS[name](questionnaire(items, wording))
    texts = [*ax.texts, *(text for legend in ax.figure.legends for text in legend.texts)]
    texts += [*ax.get_xticklabels(), *ax.get_yticklabels()] if name not in ("diagram", "biplot") else []
    texts += [ax.xaxis.label, ax.yaxis.label, ax.title] if name == "biplot" else []
    assert set(" ".join(words(texts)).replace("…", " ").split()) >= {f"Q{j + 1}" for j in range(items)}
    assert_legible(ax, texts)


def test_small_axes_name_every_few_rows_rather_than_overlap():
    ax = principal(questionnaire(100, WORDING), 3).plot(bare_axes("constrained"))
    assert 25 <= len(ax.get_yticklabels()) < 100
    assert_legible(ax, [*ax.texts, *ax.get_yticklabels()])


def test_labels():
    assert [coefficient(value, 2) for value in (0.5, -0.004, -0.25, 10.5)] == [".50", ".00", "−.25", "10.50"]
    assert wrapped(WORDING, 30) == "I often feel… work together"
    assert wrapped("a" * 20 + "z", 7) == "aaa…aaz"


@pytest.mark.parametrize(
    ("draw", "message"),
    [
        (lambda: biplot(HEALTH), "result of principal or fa"),
        (lambda: biplot(principal(THURSTONE, 2)), "needs scores"),
        (lambda: biplot(principal(HEALTH)), "needs two components"),
        (lambda: biplot(principal(HEALTH, 3), ax=bare_axes()), "Pass choose="),
        (lambda: biplot(principal(HEALTH, 2), choose=[0, 1]), "from 1 to 2"),
        (lambda: biplot(principal(HEALTH, 2), group=[1, 2]), "each of the 750 rows"),
        (lambda: biplot(principal(HEALTH, 2), group=HEALTH["BMI"]), "can be told apart"),
        (lambda: fa_diagram(LOADINGS, labels=["a"]), "each of the 4 variables"),
        (lambda: fa_diagram(LOADINGS, labels={"nope": "a"}), "none of the variables"),
        (lambda: fa_diagram(LOADINGS, np.eye(3)), "each of the 2 factors"),
        (lambda: fa_diagram(LOADINGS.where(LOADINGS > 0)), "no value in row 'x'"),
        (lambda: fa_diagram(LOADINGS, ax="left"), "one matplotlib Axes"),
        (lambda: corPlot(THURSTONE, stars=True), "n_obs="),
        (lambda: corPlot(HEALTH, select=["slep"]), "Did you mean 'sleep'"),
        (lambda: corPlot(HEALTH, zlim=(1, -1)), "lower and an upper"),
        (lambda: corPlot(HEALTH.assign(town="Leith")), "'town'"),
        (lambda: pairs_panels(questionnaire(31)), "at most 30 variables"),
        (lambda: pairs_panels(THURSTONE), "needs rows of data"),
        (lambda: pairs_panels(HEALTH.assign(wave=1)), "'wave' \\(constant"),
        (lambda: pairs_panels(HEALTH, hist_col="sky"), "not a colour"),
        (lambda: pairs_panels(HEALTH, lm="FALSE"), "True or False"),
    ],
)
def test_bad_input_is_named_and_leaves_no_figure(draw, message):
    with pytest.raises(InputError, match=message):
        draw()
    assert not pyplot.get_fignums()


def test_matplotlib_loads_late_and_given_axes_need_neither_pyplot_nor_new_settings():
    script = """
import sys
from pypsych import biplot, corPlot, dataset, fa_diagram, fa_parallel, pairs_panels, principal
assert "matplotlib" not in sys.modules
from matplotlib import rcParams
from matplotlib.figure import Figure
settings = list(dict.items(rcParams))  # reading them in the usual way loads pyplot
data = dataset("health").iloc[:, :3]
result, axes = principal(data, 2), Figure().subplots(6)
fa_parallel(data, fa="pc", seed=1).plot(axes[0]), result.plot(axes[1]), biplot(result, ax=axes[2])
fa_diagram(result, ax=axes[3]), corPlot(data, ax=axes[4]), pairs_panels(data, ax=axes[5])
assert "matplotlib.pyplot" not in sys.modules and list(dict.items(rcParams)) == settings
"""
    subprocess.run([sys.executable, "-c", script], check=True)


@pytest.mark.notebook
def test_the_notebook_is_stored_clean_and_shows_each_text_and_plot_once():
    nbclient, nbformat = pytest.importorskip("nbclient"), pytest.importorskip("nbformat")
    pytest.importorskip("ipykernel")
    text = (Path(__file__).parents[1] / "examples" / "pca-lecture.ipynb").read_text(encoding="utf-8")
    assert not any(cell.get("outputs") for cell in json.loads(text)["cells"])
    cells = {cell.id: cell for cell in nbclient.execute(nbformat.reads(text, 4), timeout=120).cells}

    def shown(name):
        outputs = cells[name].outputs
        images = [output for output in outputs if "image/png" in output.get("data", {})]
        return len(images), [
            output.get("text") or output.data["text/plain"] for output in outputs if output not in images
        ]

    assert shown("parallel") == (1, [repr(fa_parallel(HEALTH, n_iter=500, seed=1))])
    assert shown("scree") == (1, [repr(scree(HEALTH))])
    images, (summary,) = shown("principal")
    assert images == 0 and "Call: principal(r = health, nfactors = 1" in summary
    for name in ("corplot", "heat-map", "biplot"):
        assert shown(name) == (1, [])


def test_parallel_analysis_takes_psychs_cosmetic_arguments():
    options = {"ylabel": "$x$", "show_legend": False, "error_bars": True}
    result = fa_parallel(dataset("Thurstone"), 213, fa="pc", seed=1, **options)
    ax = result.plot()
    (low, high) = ax.collections[0].get_segments()[0][:, 1]
    assert (ax.get_ylabel(), ax.get_legend()) == ("$x$", None)
    assert high - low == pytest.approx(2 * 1.96 * result.values.C1.std())

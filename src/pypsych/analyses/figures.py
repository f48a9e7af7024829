"""psych's plots of data and of solutions. matplotlib loads only when one is drawn."""

from collections.abc import Mapping, Sequence
from numbers import Real
from typing import TYPE_CHECKING, Any, TypeAlias

import numpy as np
import pandas as pd

from pypsych.analyses.correlations import cor as correlations_of
from pypsych.errors import InputError, check_choice, listed
from pypsych.inputs.arguments import check_count, check_flags, check_number
from pypsych.inputs.matrix import as_matrix, asymmetric_cells, has_unit_diagonal
from pypsych.inputs.names import Names
from pypsych.inputs.sample import load_rows, warn_of_row_count
from pypsych.inputs.table import Data, Table, to_table
from pypsych.numerics import inference
from pypsych.numerics.ranks import kendall_p_values
from pypsych.rbase import Array
from pypsych.results.base import check_digits
from pypsych.results.correlations import CorrelationTest, MixedCorrelations
from pypsych.results.omega import Omega
from pypsych.results.principal import Principal
from pypsych.results.solution import Solution

if TYPE_CHECKING:
    from matplotlib.axes import Axes

Labels: TypeAlias = Sequence[object] | Mapping[Any, object] | pd.Series | None
Limits = tuple[float, float]

_MOST_IN_BIPLOT = 6
_MOST_IN_PAIRS = 30
_MOST_IN_DIAGRAM = 300
_MOST_BINS = 1_000
_SIGNIFICANCE = (0.001, 0.01, 0.05)
_STARS = np.array(["***", "**", "*", ""])
_SIZE_BY_SIGNIFICANCE = np.array([1, 0.9, 0.8, 0.8])
_HOLLOW = {"marker": "o", "markerfacecolor": "none", "markeredgewidth": 0.5}
_SYMBOLS: dict[str, dict[str, Any]] = {
    ".": {"marker": "o", "markersize": 1.2},
    "1": _HOLLOW,
    "21": _HOLLOW,
    **{dot: {"marker": "o"} for dot in ("16", "19", "20")},
}


def biplot(
    x: Solution,
    labels: Data | None = None,
    *,
    main: str = "Biplot from fa",
    xlim_s: Limits | None = None,
    ylim_s: Limits | None = None,
    xlim_f: Limits | None = None,
    ylim_f: Limits | None = None,
    choose: Sequence[int | str] | None = None,
    cuts: float = 1,
    cutl: float = 0,
    group: Data | None = None,
    ax: "Axes | None" = None,
) -> "Axes | Array":
    """People's scores as points, and the variables' standardised loadings as arrows.

    Two factors give one Axes. Three to six give an array of Axes, one for each pair.

    Parameters
    ----------
    x : a result of `principal` or `fa`, with scores.
    labels : a name for each row of the data. The rows furthest out are named, as many as fit.
    main : the title.
    xlim_s, ylim_s : the limits of the scores; by default -3 to 3, or as much wider as they need.
    xlim_f, ylim_f : the limits of the loadings; by default -1 to 1, likewise.
    choose : the factors to show, by name or by number. As in R, the first is 1.
    cuts, cutl : how far from the origin a row, and a variable, must lie to be named.
    group : a group for each row, shown by colour and marker.
    ax : the matplotlib Axes to draw in, for two factors.

    Examples
    --------
    >>> from pypsych import biplot, dataset, principal
    >>> biplot(principal(dataset("health"), 3), choose=[1, 2]).get_xlabel()
    'RC1 score'
    """
    from pypsych.plots.biplot import MOST_GROUPS, Biplot

    if not isinstance(x, Solution):
        raise InputError(f"biplot takes a result of principal or fa, not {type(x).__name__}.")
    if x.scores is None:
        raise InputError("biplot needs scores, and this result has none. Analyse rows of data, with scores.")
    chosen = _positions("choose", choose, x.scores.columns)
    if len(chosen) < 2:
        raise InputError(f"A biplot needs two {x.noun}s, and has only one. Extract or choose more, or use .plot().")
    if len(chosen) > (most := _MOST_IN_BIPLOT if ax is None else 2):
        where = "a biplot" if ax is None else "one ax"
        raise InputError(f"At most {most} {x.noun}s fit in {where}, not {len(chosen)}. Pass choose=, such as [1, 2].")
    index = x.scores.index
    groups = None if group is None else pd.Categorical(_for_rows("group", group, index)).remove_unused_categories()
    if groups is not None and len(groups.categories) > MOST_GROUPS:
        raise InputError(f"group has {len(groups.categories)} values, and at most {MOST_GROUPS} can be told apart.")
    return Biplot(
        scores=x.scores.to_numpy(float)[:, chosen],
        loadings=x.standardised_loadings().iloc[:, chosen],
        score_limits=(_limits("xlim_s", xlim_s), _limits("ylim_s", ylim_s)),
        loading_limits=(_limits("xlim_f", xlim_f), _limits("ylim_f", ylim_f)),
        row_labels=None if labels is None else _for_rows("labels", labels, index).tolist(),
        groups=groups,
        least_score=check_number("cuts", cuts, 0),
        least_loading=check_number("cutl", cutl, 0),
    ).draw(main, ax)


def fa_diagram(
    fa_results: Solution | Omega | Data,
    Phi: Data | None = None,
    *,
    sort: bool = True,
    labels: Labels = None,
    cut: float | None = None,
    simple: bool = True,
    g: bool = False,
    digits: int = 1,
    main: str | None = None,
    ax: "Axes | None" = None,
) -> "Axes":
    """A path diagram of factors or components. Negative paths are dashed, and arcs are correlations.

    Parameters
    ----------
    fa_results : a result of `fa`, `principal` or `omega`, or a table of loadings.
    Phi : the factors' correlations, for a table of loadings.
    sort : group the variables by factor.
    labels : other names for the variables: a list in the order of the loadings, or a dict by name.
    cut : only larger loadings and correlations are drawn. By default 0.3, or 0.2 for `omega`.
    simple : draw only each variable's largest loading, besides that on a general factor.
    g : whether the first column is a general factor, to be drawn on the left.
    digits : the decimals shown.
    main : the title.
    ax : the matplotlib Axes to draw in.

    Examples
    --------
    >>> from pypsych import dataset, fa, fa_diagram
    >>> fa_diagram(fa(dataset("Thurstone"), 3), digits=2, simple=False).get_title()
    'Factor Analysis'
    """
    from pypsych.plots import diagram

    check_flags(sort=sort, simple=simple, g=g)
    loadings, is_omega = _loadings(fa_results), isinstance(fa_results, Omega)
    if len(loadings) > _MOST_IN_DIAGRAM:
        raise InputError(f"A diagram holds at most {_MOST_IN_DIAGRAM} variables, not {len(loadings)}. Use corPlot.")
    if (g or is_omega) and Phi is not None:
        raise InputError("Beside a general factor the group factors are uncorrelated. Drop Phi.")
    if g and loadings.shape[1] < 2:
        raise InputError("g=True needs a general factor and at least one more, and there is only one column.")
    loadings = loadings.set_axis(_relabelled(loadings.index, labels))
    cut = check_number("cut", (0.2 if is_omega else 0.3) if cut is None else cut, 0)
    options = cut, check_digits(digits), _diagram_title(fa_results) if main is None else main, ax
    if isinstance(fa_results, Omega) and not fa_results._sl:
        first_order = fa_results.schmid.oblique
        first_order = first_order.set_axis(_relabelled(first_order.index, labels))
        return diagram.hierarchy_diagram(first_order, fa_results.schmid.gloading, *options, simple=simple, sort=sort)
    if g or is_omega:
        return diagram.schmid_leiman_diagram(loadings, *options, simple=simple, sort=sort)
    phi = _phi(fa_results.Phi if Phi is None and isinstance(fa_results, Solution) else Phi, loadings.shape[1])
    components = isinstance(fa_results, Principal)
    return diagram.factor_diagram(loadings, phi, *options, simple=simple, sort=sort, components=components)


def corPlot(
    r: Data,
    numbers: bool = True,
    colors: bool = True,
    n: int = 51,
    main: str | None = None,
    zlim: Limits | None = (-1, 1),
    show_legend: bool = True,
    labels: Labels = None,
    *,
    select: Sequence[int | str] | None = None,
    digits: int = 2,
    scale: bool = True,
    upper: bool = True,
    diag: bool = True,
    symmetric: bool = True,
    stars: bool = False,
    adjust: str = "holm",
    sort: bool = False,
    n_obs: int | None = None,
    ax: "Axes | None" = None,
) -> "Axes":
    """A heat map of correlations: blue for positive and red for negative.

    Parameters
    ----------
    r : rows of data, a matrix, or a result of `corr_test`, `polychoric` and the like. A result of `fa`,
        `principal` or `omega` gives its loadings.
    numbers, digits : whether to write the values, where the cells are large enough, and their decimals.
    colors, n : colours or greys, and how many shades.
    main : the title.
    zlim : the values at the ends of the colour scale; None for the smallest and largest.
    show_legend : whether to show the colour scale.
    labels : other names for the variables: a list with one for each variable selected, or a dict by name.
    select : the variables to show, by name or by number. As in R, the first is 1.
    scale : write less significant correlations smaller, if the sample size is known.
    upper, diag : whether to show the upper triangle, and the diagonal.
    symmetric : False draws any table as it is, such as the correlations of one set of variables with another.
    stars : mark probabilities up to .05, .01 and .001.
    adjust : how the probabilities above the diagonal are adjusted, as in `corr_test`.
    sort : put variables that correlate side by side, by average-linkage clustering.
    n_obs : the sample size behind a matrix.
    ax : the matplotlib Axes to draw in.

    Examples
    --------
    >>> from pypsych import corPlot, dataset
    >>> ax = corPlot(dataset("health"), select=["sleep", "BMI"], upper=False, diag=False, stars=True)
    >>> [text.get_text() for text in ax.texts]
    ['.14***']
    """
    from pypsych.plots.cells import Palette
    from pypsych.plots.correlations import clustered_order, correlation_plot

    check_flags(numbers=numbers, colors=colors, show_legend=show_legend, scale=scale, upper=upper, diag=diag)
    check_flags(symmetric=symmetric, stars=stars, sort=sort)
    check_choice("adjust", adjust, inference.ADJUSTMENTS)
    table, p, title = _cells(r, symmetric, n_obs)
    is_square = table.index.equals(table.columns)
    if stars and p is None:
        raise InputError("stars=True needs rows of data, or a correlation matrix with n_obs=, the sample size.")
    if sort and not is_square:
        raise InputError("sort=True is for a correlation matrix. Sort loadings with fa_sort first.")
    rows = _positions("select", select, table.index)
    names = _relabelled(table.index[rows], labels)
    if sort:
        order = clustered_order(table.to_numpy()[np.ix_(rows, rows)])
        rows, names = rows[order], names[order]
    cells = np.ix_(rows, rows if is_square else np.arange(table.shape[1]))
    values = table.to_numpy()[cells]
    i, j = np.indices(values.shape)
    values[((j > i) & (not upper)) | ((j == i) & (not diag))] = np.nan
    if np.isnan(values).all():
        raise InputError("No cell is left to draw.")
    levels = None if p is None else _significance(_adjusted_above_diagonal(p[cells], adjust) if is_square else p[cells])
    palette = Palette(_limits("zlim", zlim) or _range(values), check_count("n", n, 2, _MOST_BINS), colors)
    return correlation_plot(
        pd.DataFrame(values, names, names if is_square else table.columns),
        palette,
        title if main is None else main,
        ax,
        legend=show_legend,
        digits=check_digits(digits) if numbers else None,
        marks=np.where(i == j, "", _STARS[levels]) if stars else None,
        sizes=_SIZE_BY_SIGNIFICANCE[levels] if scale and levels is not None else 1.0,
    )


def pairs_panels(
    x: Data,
    smooth: bool = True,
    scale: bool = False,
    density: bool = True,
    ellipses: bool = True,
    digits: int = 2,
    method: str = "pearson",
    pch: int | str = 20,
    lm: bool = False,
    cor: bool = True,
    jiggle: bool = False,
    factor: float = 2,
    hist_col: str = "cyan",
    show_points: bool = True,
    rug: bool = True,
    breaks: int | str = "Sturges",
    *,
    stars: bool = False,
    ci: bool = False,
    alpha: float = 0.05,
    line_col: str = "blue",
    main: str | None = None,
    ax: "Axes | None" = None,
) -> "Axes":
    """A scatter plot matrix of up to 30 variables, with histograms on the diagonal and correlations above it.

    Each pair uses the rows that have both values. Text is coded in alphabetical order, and its name gets a "*".

    Parameters
    ----------
    x : rows of data.
    smooth, lm : draw a lowess curve or, with `lm`, the regression line.
    scale : write stronger correlations larger.
    density, rug : add a density curve to each histogram, and a tick for each value.
    ellipses : draw the means, with the correlation's ellipse at one standard deviation.
    digits, method : the correlations' decimals, and "pearson", "spearman" or "kendall".
    pch : R's symbol for the points: 20, 19 or 16 for dots, 1 or 21 for circles, or ".".
    cor : False draws scatter plots above the diagonal too.
    jiggle, factor : whether to jitter the points, and how much.
    hist_col, line_col : the colours of the bars and of the curve or line.
    show_points : whether to draw the points.
    breaks : the number of bars, or "Sturges" for that rule, under which a rating scale gets a bar for each answer.
    stars : mark unadjusted probabilities up to .05, .01 and .001.
    ci, alpha : whether to draw a confidence band around the curve or line, and 1 less its confidence.
    main : the title.
    ax : the matplotlib Axes to draw in; the whole matrix takes only one.

    Examples
    --------
    >>> from pypsych import dataset, pairs_panels
    >>> ax = pairs_panels(dataset("health")[["sleep", "exercise"]], lm=True, stars=True)
    >>> [text.get_text() for text in ax.texts]
    ['sleep', 'exercise', '.65***']
    """
    from pypsych.plots import curves
    from pypsych.plots.canvas import check_colour
    from pypsych.plots.pairs import PairsStyle, pairs_plot

    check_flags(smooth=smooth, scale=scale, density=density, ellipses=ellipses, lm=lm, cor=cor, jiggle=jiggle)
    check_flags(show_points=show_points, rug=rug, stars=stars, ci=ci)
    symbol = _SYMBOLS[check_choice("pch", str(pch), _SYMBOLS)]
    if isinstance(breaks, str):
        check_choice("breaks", breaks, ["Sturges"])
    style = PairsStyle(
        trend=curves.regression if lm else curves.lowess if smooth else None,
        alpha=check_number("alpha", alpha, 1e-12, 1) if ci else None,
        ellipses=ellipses,
        points=symbol if show_points else None,
        jiggle=check_number("factor", factor, 0) * jiggle,
        density=density,
        rug=rug,
        bins=None if isinstance(breaks, str) else check_count("breaks", breaks, 1, _MOST_BINS),
        numbers=cor,
        digits=check_digits(digits),
        scale=scale,
        bar_colour=check_colour("hist_col", hist_col),
        line_colour=check_colour("line_col", line_col),
    )
    table = to_table(x, code_text=True)
    if len(table.names) > _MOST_IN_PAIRS:
        raise InputError(
            f"pairs_panels shows at most {_MOST_IN_PAIRS} variables, and the data have {len(table.names):,}. "
            "Choose fewer columns, or use corPlot."
        )
    rows = load_rows(table, "pairs_panels")
    r, marks = np.asarray(correlations_of(table, use="pairwise", method=method)), None
    if stars:
        p = kendall_p_values(rows.values) if method == "kendall" else inference.t_test(r, rows.moments.counts)[1]
        marks = _STARS[_significance(p)]
    names = table.names.marked(np.isin(np.arange(len(r)), table.coded), "*")
    return pairs_plot(rows.values, names.text, r, marks, style, main, ax)


def _loadings(solution: Data) -> pd.DataFrame:
    if isinstance(solution, Omega):
        return solution.schmid.sl.iloc[:, :-4]
    table = to_table(solution.loadings if isinstance(solution, Solution) else solution).complete("The loadings table")
    factors = table.names if table.names.given else Names.numbered("F", range(len(table.names)))
    return table.row_names.frame(table.values, factors)


def _diagram_title(solution: Data) -> str:
    if isinstance(solution, Omega):
        return solution.title
    return "Components Analysis" if isinstance(solution, Principal) else "Factor Analysis"


def _phi(phi: Data | None, count: int) -> Array | None:
    values = None if phi is None else to_table(phi).complete("Phi").values
    if values is not None and (values.shape != (count, count) or asymmetric_cells(values).any()):
        raise InputError(f"Phi must be a symmetric matrix with a row and a column for each of the {count} factors.")
    return values


def _cells(r: Data, symmetric: bool, n_obs: int | None) -> tuple[pd.DataFrame, Array | None, str]:
    """The table that `corPlot` draws, its unadjusted probabilities if they are known, and psych's title for it."""
    if isinstance(r, Solution | Omega):
        kind = "Omega" if isinstance(r, Omega) else "PCA Loadings" if isinstance(r, Principal) else "Factor Loadings"
        return _loadings(r), None, f"{kind} plot"
    if isinstance(r, CorrelationTest):
        p = r.p.to_numpy()
        return r.r, np.tril(p) + np.tril(p, -1).T if r.sym else p, "Correlation plot"
    table = to_table(r.rho if isinstance(r, MixedCorrelations) else r)
    if not symmetric:
        return table.row_names.frame(table.checked().values, table.names), None, "Correlation plot"
    if (matrix := _matrix(table)) is None:
        rows = load_rows(table, "corPlot")
        if n_obs is not None:
            warn_of_row_count(rows, n_obs)
        found, counts = rows.moments.correlation, rows.moments.counts
        return table.names.frame(found), inference.t_test(found, counts)[1], "Correlation plot from data"
    is_testable = n_obs is not None and has_unit_diagonal(matrix)
    p = inference.t_test(matrix, np.array(check_count("n_obs", n_obs, 3)))[1] if is_testable else None
    return table.names.frame(matrix), p, "Correlation plot"


def _matrix(table: Table) -> Array | None:
    """Unlike an analysis, a plot takes any symmetric matrix, such as one of residuals or one with gaps."""
    rows, columns = table.values.shape
    is_symmetric = rows == columns and np.allclose(table.values, table.values.T, equal_nan=True)
    return table.checked().values if is_symmetric else as_matrix(table)


def _adjusted_above_diagonal(p: Array, method: str) -> Array:
    above, adjusted = np.triu_indices(len(p), 1), p.copy()
    adjusted[above] = inference.adjust(p[above], method)
    return adjusted


def _significance(p: Array) -> Array:
    """0 for a probability up to .001, 1 up to .01, 2 up to .05, and otherwise 3."""
    return np.searchsorted(_SIGNIFICANCE, p)


def _range(values: Array) -> Limits:
    low, high = float(np.nanmin(values)), float(np.nanmax(values))
    return (low, high) if low < high else (low - 1, high + 1)


def _limits(argument: str, limits: Any) -> Limits | None:
    if limits is None:
        return None
    ends = [check_number(f"Each end of {argument}", end) for end in limits] if pd.api.types.is_list_like(limits) else []
    if len(ends) != 2 or ends[0] >= ends[1]:
        raise InputError(f"{argument} must be a lower and an upper limit, such as (-1, 1), not {limits!r}.")
    return ends[0], ends[1]


def _positions(argument: str, chosen: Any, labels: pd.Index) -> Array:
    """The positions of some names, or of R's numbers; None chooses all."""
    if chosen is None:
        return np.arange(len(labels))
    names = [str(label) for label in labels]
    positions = [
        check_count(f"Each number in {argument}", each, 1, len(names), ", as in R") - 1
        if isinstance(each, Real)
        else names.index(check_choice(argument, each, names))
        for each in (chosen if pd.api.types.is_list_like(chosen) else [chosen])
    ]
    if not positions or len(set(positions)) < len(positions):
        raise InputError(f"{argument} must list some of {listed(names)}, each once.")
    return np.array(positions)


def _relabelled(names: pd.Index, labels: Any) -> pd.Index:
    if labels is None:
        return names
    if isinstance(labels, pd.Series) and not pd.api.types.is_integer_dtype(labels.index):
        labels = labels.to_dict()
    if isinstance(labels, Mapping):
        new = {str(name): label for name, label in labels.items()}
        new = {f"{name}-": f"{label}-" for name, label in new.items()} | new  # as omega marks a reversed item
        if new.keys().isdisjoint(map(str, names)):
            raise InputError(f"labels has none of the variables' names, which are {listed(names)}.")
        labels = [new.get(str(name), name) for name in names]
    if not pd.api.types.is_list_like(labels) or len(labels := list(labels)) != len(names):
        raise InputError(f"labels must be a dict, or a list with a name for each of the {len(names)} variables.")
    return pd.Index([str(label) for label in labels])


def _for_rows(argument: str, values: Data, index: pd.Index) -> pd.Series:
    """One value for each row of the data. A Series with the same rows in another order is aligned."""
    if np.shape(values) != (len(index),):
        raise InputError(f"{argument} must hold one value for each of the {len(index)} rows of the data.")
    if not isinstance(values, pd.Series):
        return pd.Series(values if isinstance(values, pd.Categorical) else list(values))
    return values.loc[index] if index.is_unique and index.isin(values.index).all() else values

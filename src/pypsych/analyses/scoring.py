"""Scoring the rows of an analysis, with each way to treat missing answers."""

from dataclasses import replace

import numpy as np

from pypsych.errors import check_choice, warn
from pypsych.inputs.names import Names
from pypsych.inputs.rows import Rows
from pypsych.inputs.sample import Sample
from pypsych.numerics.linalg import diagonal
from pypsych.numerics.scoring import Scorer
from pypsych.rbase import Array
from pypsych.results.scores import Scoring

_STAND_INS = {"median": np.median, "mean": np.mean}


def check_impute(impute: str) -> str:
    return check_choice("impute", impute, [*_STAND_INS, "none"])


def score_sample(
    sample: Sample,
    factors: Names,
    weights: Array,
    impute: str | None = None,
    restandardise: bool = False,
    keep_scores: bool = True,
) -> Scoring:
    """Score the sample's rows. An incomplete row gets no score without `impute`.

    With `restandardise`, the means and standard deviations are those of the completed data.
    """
    rows, scoring = sample.rows, Scoring(sample.names, factors, weights)
    if rows is None:
        return scoring
    covariance_sd = sample.association.sd
    scorer = Scorer(rows.means, rows.moments.sd if covariance_sd is None else covariance_sd, weights, sample.pearson.r)
    if not keep_scores:
        return replace(scoring, scorer=scorer)
    values, fill = rows.table.values, None
    if impute in _STAND_INS and (rows.missing_share or rows.used is not None):
        fill = rows.means if impute == "mean" else stand_ins(rows.values, impute)
        if restandardise:
            centre, sd = _completed_moments(rows, fill)
            scorer = replace(scorer, centre=centre, scale=sd if covariance_sd is None else covariance_sd)
    scores = scorer(values, fill, from_present=impute == "none")
    if rows.missing_share and np.isnan(scores[:, 0]).all():
        warn("No row is complete, so every score is NaN. Pass missing=True to score incomplete rows.")
    return replace(scoring, scorer=scorer, values=scores, index=rows.table.index)


def stand_ins(values: Array, impute: str) -> Array:
    """Each column's median or mean."""
    present = (column[~np.isnan(column)] for column in values.T)
    return np.array([_STAND_INS[impute](answers) if len(answers) else np.nan for answers in present])  # type: ignore[operator]


def _completed_moments(rows: Rows, fill: Array) -> tuple[Array, Array]:
    """The means and standard deviations once the gaps hold `fill`, by pooling the two groups of values."""
    answered, shift = diagonal(rows.moments.counts), fill - rows.means
    filled_share = 1 - answered / rows.n
    spread = diagonal(rows.moments.spread) + answered * filled_share * shift**2
    return rows.means + filled_share * shift, np.sqrt(spread / (rows.n - 1))

"""Scoring the rows of an analysis, with each way to treat missing answers."""

from dataclasses import replace

import numpy as np

from pypsych.errors import check_choice
from pypsych.inputs.names import Names
from pypsych.inputs.sample import Sample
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
        fill = stand_ins(values, impute)
        if restandardise:
            centre, sd = _completed_moments(values, fill)
            scorer = replace(scorer, centre=centre, scale=sd if covariance_sd is None else covariance_sd)
    scores = scorer(values, fill, from_present=impute == "none")
    return replace(scoring, scorer=scorer, values=scores, index=rows.table.index)


def stand_ins(values: Array, impute: str) -> Array:
    """Each column's median or mean."""
    present = (column[~np.isnan(column)] for column in values.T)
    return np.array([_STAND_INS[impute](answers) if len(answers) else np.nan for answers in present])  # type: ignore[operator]


def _completed_moments(values: Array, fill: Array) -> tuple[Array, Array]:
    answered = ~np.isnan(np.fmax.reduce(values, axis=1))
    completed = (np.nan_to_num(column[answered], nan=value) for column, value in zip(values.T, fill, strict=True))
    means, sds = np.array([(column.mean(), column.std(ddof=1)) for column in completed]).T
    return means, sds

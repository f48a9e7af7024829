"""The pieces of base R that a lecture uses: data sets, `eigen` and printing."""

from importlib.resources import files
from typing import Any

import pandas as pd

from pypsych.errors import InputError, check_choice
from pypsych.inputs.arguments import check_count, check_flags
from pypsych.inputs.matrix import asymmetric_cells
from pypsych.inputs.table import Data, to_table
from pypsych.numerics.linalg import column_signs, eigenpairs
from pypsych.results.base import Printable
from pypsych.results.screening import Eigen
from pypsych.text.plain import plain

DATASETS = {"health": None, "bfi": 0, "Thurstone": 0, "Harman74": 0}
"""Each bundled data set, and the column of its file that holds row names."""


def dataset(name: str) -> pd.DataFrame:
    """A bundled data set, as R's `data()` gives it.

    - "health": 750 simulated rows of six health measures with one factor, after the PCA lecture of the
      University of Edinburgh's dapR3 course.
    - "bfi": 2,800 people's answers to 25 personality items from the International Personality Item Pool, then
      gender, education and age. From William Revelle's psych package and SAPA project (GPL-2 or later).
    - "Thurstone": correlations of 9 ability tests for 213 people (Thurstone and Thurstone, 1941; Bechtoldt,
      1961). From psych.
    - "Harman74": correlations of 24 tests for 145 children (Holzinger and Swineford, in Harman, 1976). From R's
      datasets package.

    Examples
    --------
    >>> from pypsych import dataset
    >>> dataset("bfi").shape
    (2800, 28)
    """
    index_column = DATASETS[check_choice("name", name, DATASETS)]
    with (files("pypsych") / "data" / f"{name}.csv").open("rb") as file:
        return pd.read_csv(file, index_col=index_column)


def eigen(x: Data, symmetric: bool = True, only_values: bool = False) -> Eigen:
    """The eigenvalues and eigenvectors of a symmetric matrix, as plain arrays.

    In R an eigenvector's sign is arbitrary and varies by machine. Here each vector sums to a positive number
    or, if it sums to zero, has its first non-zero entry positive.

    Examples
    --------
    >>> from pypsych import cor, dataset, eigen, r_print
    >>> r_print(eigen(cor(dataset("health"))).values.round(3))
    [1] 2.714 0.934 0.880 0.689 0.491 0.292
    """
    check_flags(symmetric=symmetric, only_values=only_values)
    matrix = to_table(x).complete("x").values
    if matrix.shape[0] != matrix.shape[1] or asymmetric_cells(matrix).any():
        raise InputError("eigen takes a square, symmetric matrix. For rows of data, use eigen(cor(data)).")
    values, vectors = eigenpairs(matrix)
    return Eigen(values=values.copy(), vectors=None if only_values else vectors * column_signs(vectors))


def r_print(obj: Any, digits: int | None = None) -> None:
    """Print as R does: an array as a vector or matrix, a Series as a named vector, a DataFrame as a matrix.

    `digits` is the number of significant digits, by default that of `options`. NaN prints as NA.

    Examples
    --------
    >>> from pypsych import r_print
    >>> r_print([0.00001234, 1, float("nan")])
    [1] 1.234e-05 1.000e+00        NA
    """
    if isinstance(obj, Printable):
        obj.print(**({} if digits is None else {"digits": digits}))
    else:
        print(plain(obj, None if digits is None else check_count("digits", digits, 1, 22)), end="")

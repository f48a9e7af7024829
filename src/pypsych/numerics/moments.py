"""Pairwise means, variances and covariances, as masked matrix products over blocks of rows."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, fields
from functools import cached_property, reduce

import numpy as np

from pypsych.environment import map_on_threads
from pypsych.numerics.linalg import diagonal
from pypsych.rbase import Array

_CELLS_IN_A_BLOCK = 2**17
_FEWEST_ROWS_IN_A_BLOCK = 1024
_BLOCKS_WORTH_THREADS = 4
_CANCELLATION = 1e-13


@dataclass(frozen=True, eq=False)
class Moments:
    """Sums over the rows where two variables are both present: entry i, j is about i, given j.

    The arrays may have leading batch axes.
    """

    counts: Array
    mass: Array
    """The rows' total weight, which is `counts` without weights."""
    sums: Array
    squares: Array
    products: Array

    def __add__(self, other: "Moments") -> "Moments":
        return Moments(*(getattr(self, f.name) + getattr(other, f.name) for f in fields(self)))

    @cached_property
    def means(self) -> Array:
        with np.errstate(all="ignore"):
            return self.sums / self.mass

    @cached_property
    def spread(self) -> Array:
        """Sums of squared deviations; NaN where the variable does not vary."""
        with np.errstate(all="ignore"):
            spread = self.squares - self.sums * self.means
        return np.where(spread > _CANCELLATION * self.squares, spread, np.nan)

    @property
    def codeviation(self) -> Array:
        codeviation = self.products - self.sums * self.means.mT
        return (codeviation + codeviation.mT) / 2

    @cached_property
    def correlation(self) -> Array:
        root = np.sqrt(self.spread)
        r = np.clip(self.codeviation / (root * root.mT), -1, 1)
        diagonal(r)[...] = 1
        return r

    @property
    def covariance(self) -> Array:
        return self.codeviation / np.maximum(self.counts - 1, 1)

    @property
    def sd(self) -> Array:
        return np.sqrt(diagonal(self.spread) / (diagonal(self.counts) - 1))


def block_moments(block: Array, weights: Array | None = None) -> Moments:
    """The moments of rows that already lie around zero. `block` is overwritten."""
    missing = np.isnan(block)
    size = block.shape[-1]
    if weights is None and not missing.any():
        products = block.mT @ block
        counts = np.full(products.shape, float(block.shape[-2]))
        sums, squares = np.ones(block.shape[-2]) @ block, diagonal(products)
        return Moments(counts, counts, sums[..., None].repeat(size, -1), squares[..., None].repeat(size, -1), products)
    np.copyto(block, 0, where=missing)
    present = (~missing).astype(float)
    counts = present.mT @ present
    if weights is None:
        mass, products = counts, block.mT @ block
    else:
        present *= weights[:, None]
        mass, products = present.mT @ ~missing, block.mT @ (block * weights[:, None])
    sums = block.mT @ present
    return Moments(counts, mass, sums, np.square(block, out=block).mT @ present, products)


def pairwise_moments(values: Array, origin: Array, weights: Array | None = None) -> Moments:
    """The moments of `values - origin`."""

    def of_rows(rows: slice) -> Moments:
        with np.errstate(all="ignore"):  # infinite values are reported from the sums
            return block_moments(values[rows] - origin, None if weights is None else weights[rows])

    blocks = list(row_blocks(*values.shape))
    with np.errstate(all="ignore"):
        return total((map_on_threads if len(blocks) >= _BLOCKS_WORTH_THREADS else map)(of_rows, blocks))


def total(parts: Iterable[Moments]) -> Moments:
    return reduce(Moments.__add__, parts)


def row_blocks(rows: int, columns: int) -> Iterator[slice]:
    """Blocks small enough to stay in the processor's cache."""
    step = max(_FEWEST_ROWS_IN_A_BLOCK, _CELLS_IN_A_BLOCK // columns)
    return (slice(start, min(start + step, rows)) for start in range(0, rows, step))


def typical_values(values: Array) -> Array:
    """A middling value from each column. Sums about it lose no digits to a large offset."""
    sample = np.sort(values[:: max(1, len(values) // 15)], axis=0)
    typical = sample[(~np.isnan(sample)).sum(axis=0) // 2, np.arange(values.shape[1])]
    for column in np.isnan(typical).nonzero()[0]:
        typical[column] = np.fmax.reduce(values[:, column])
    return typical

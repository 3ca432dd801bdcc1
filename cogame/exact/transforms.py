"""Linear transforms of a table of subsets."""

import numpy as np

from cogame.exact.numbers import Array
from cogame.exact.table import Table


def sweep(data: Array, operation: np.ufunc) -> Array:
    """For each element in turn, fold every subset without it into the subset with it."""
    n = len(data).bit_length() - 1
    data = data.copy()
    for bits in (n // 2, n - n // 2):  # sweep high bits only, where runs are long, then transpose
        for k in range(bits):
            view = data.reshape(1 << k, 2, -1)
            operation(view[:, 1], view[:, 0], out=view[:, 1])
        data = data.reshape(1 << bits, -1).T.ravel()
    return data


def moebius(table: Table) -> Table:
    """The d for which each entry is the sum of d over its subsets."""
    return table.like(sweep(table.widened(len(table)), np.subtract))


def zeta(table: Table) -> Table:
    """The sum over each entry's subsets: the inverse of `moebius`."""
    return table.like(sweep(table.widened(len(table)), np.add))


def halves(data: Array, bit: int) -> tuple[Array, Array]:
    """Views of the subsets without an element, and of the same subsets with it."""
    view = data.reshape(-1, 2, 1 << bit)
    return view[:, 0], view[:, 1]


def with_gap(index: Array | int, bit: int) -> Array | int:
    """Turn positions in one of the `halves` back into masks without that element."""
    return (index >> bit << bit + 1) | (index & (1 << bit) - 1)

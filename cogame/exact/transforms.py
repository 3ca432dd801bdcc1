"""Linear transforms of a table of subsets."""

import math
from collections.abc import Callable, Iterator
from functools import lru_cache

import numpy as np

from cogame.exact.masks import membership, sizes
from cogame.exact.numbers import Array, over_common_denominator
from cogame.exact.table import Table

_BLOCK = 1 << 16  # entries converted to floats at a time, so that they stay in cache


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


def marginal_sums(table: Table) -> tuple[Array, int]:
    """Entry [i, s] sums t(S + i) - t(S) over the S of size s without i; and a denominator.

    The table is read once, as a matrix whose rows and columns are the two halves of a mask.
    Summing it by size from each side leaves two small matrices that hold all that is needed.
    """
    n, low = table.n, table.n // 2
    if table.bound is None:
        sums, scale = _object_sums(table.data.reshape(-1, 1 << low))
    else:
        bits = 53 - math.comb(n, low).bit_length()  # so that every float sum is exact
        sums, scale = np.zeros((n + 1, n + 1), object), table.scale
        for shift, data, limb in _limbs(table, bits):
            narrow = table.bound * math.comb(n - low, (n - low) // 2) < 2**24
            part = _float_sums(data.reshape(-1, 1 << low), limb, np.float32 if narrow else float)
            sums += part.astype(np.int64).astype(object) << shift
    inside, everything = sums[:n], sums[n]
    return inside[:, 1:] + inside[:, :-1] - everything[:-1], scale


def _limbs(table: Table, bits: int) -> Iterator[tuple[int, Array, Callable[[Array], Array]]]:
    """Cut the integers into limbs: each one's shift, its words, and how to take it from a block."""
    assert table.bound is not None
    length = table.bound.bit_length()
    if length <= bits:
        yield 0, table.data, lambda block: block
        return
    for start, words in table.words:
        width = length - start if words is table.words[-1][1] else table.WORD
        for shift in range(0, width, bits):
            keep = -1 if shift + bits >= width else (1 << bits) - 1
            yield start + shift, words, lambda block, s=shift, k=keep: (block >> s) & k  # type: ignore[misc]


@lru_cache(maxsize=64)
def _sorter(bits: int, dtype: type) -> Array:
    """The 0/1 matrix that sends each half-mask to its size."""
    return np.eye(bits + 1, dtype=dtype)[sizes(bits)]


@lru_cache(maxsize=32)
def _groups(bits: int) -> tuple[Array, list[slice], Array]:
    """Half-masks sorted by size, where each size lies, and their members beside a column of 1s."""
    order = np.argsort(sizes(bits), kind="stable")
    ends = np.cumsum([0] + [math.comb(bits, s) for s in range(bits + 1)]).tolist()
    holds = np.column_stack([membership(bits), np.ones(1 << bits)])[order]
    return order, [slice(a, b) for a, b in zip(ends, ends[1:], strict=False)], holds


def _float_sums(matrix: Array, limb: Callable[[Array], Array], dtype: type) -> Array:
    high, low = (length.bit_length() - 1 for length in matrix.shape)
    by_row, by_column = _sorter(high, dtype), _sorter(low, dtype)
    rows = np.empty((1 << high, low + 1), dtype)
    columns = np.zeros((high + 1, 1 << low), dtype)
    step = _BLOCK >> low
    for start in range(0, 1 << high, step):
        block: Array = limb(matrix[start : start + step]).astype(dtype)
        np.matmul(block, by_column, out=rows[start : start + step])
        columns += by_row[start : start + step].T @ block
    return _by_member(rows, columns.T, lambda holds, part: holds.T @ part, float)


def _object_sums(matrix: Array) -> tuple[Array, int]:
    def by_size(matrix: Array) -> Array:
        order, groups, _ = _groups(matrix.shape[1].bit_length() - 1)
        return np.add.reduceat(matrix[:, order], [group.start for group in groups], axis=1)

    def product(holds: Array, part: Array) -> Array:
        return np.array([part[column > 0].sum(axis=0) for column in holds.T], object)

    rows, columns = by_size(matrix), by_size(matrix.T)
    numerators, scale = over_common_denominator([*rows.flat, *columns.flat])
    both = np.array(numerators, object)
    rows, columns = both[: rows.size].reshape(rows.shape), both[rows.size :].reshape(columns.shape)
    return _by_member(rows, columns, product, object), scale


def _by_member(
    rows: Array, columns: Array, product: Callable[[Array, Array], Array], dtype: type
) -> Array:
    """Entry [i, s] sums the subsets of size s that hold i. The last row sums all of size s."""
    parts = []
    for half in (columns, rows):
        bits, width = len(half).bit_length() - 1, half.shape[1]
        order, groups, holds = _groups(bits)
        half = half[order]
        sums: Array = np.zeros((bits + 1, bits + width), dtype)
        for size, group in enumerate(groups):
            sums[:, size : size + width] += product(holds[group], half[group])
        parts.append(sums)
    return np.vstack([parts[0][:-1], parts[1]])

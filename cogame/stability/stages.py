"""The sequential LP behind the least core and every kind of nucleolus (Kopelowitz 1967)."""

from collections.abc import Iterable, Iterator
from fractions import Fraction
from typing import Any, NamedTuple

import numpy as np

from cogame.exact.basis import Basis, Row
from cogame.exact.lp import minimize
from cogame.exact.masks import indicator, to_matrix
from cogame.exact.numbers import ONE, Array, Number, over_common_denominator
from cogame.stability.program import Program


class Round(NamedTuple):
    """One LP's result: the least possible largest excess, and a point that attains it.

    `duals` weights the coalitions that have that excess at every such point. A negative key -mask
    is a player held at its own worth.
    """

    level: Number
    point: list[Number]
    duals: dict[Any, Fraction]


class Span:
    """The coalitions whose totals are settled, because they are combinations of fixed ones."""

    def __init__(self, n: int) -> None:
        self.n, self._basis = n, Basis(n)
        self.fix((1 << n) - 1)

    def fix(self, mask: int) -> bool:
        """Add a coalition, and say whether it settles anything new."""
        return self._basis.admit(Row(mask, indicator(mask, self.n), 0))

    @property
    def freedom(self) -> int:
        """The dimension of the payoffs that are still open."""
        return len(self._basis.vacant)

    @property
    def null_space(self) -> Array:
        """The transfers that change no settled total, as columns."""
        return self._basis.null_space()

    def outside(self, masks: Iterable[int]) -> list[int]:
        """Those of these coalitions that aren't settled."""
        masks = list(masks)
        changes = to_matrix(masks, self.n) @ self.null_space.astype(np.int64)
        return [masks[k] for k in np.flatnonzero(changes.any(axis=1))]


def rounds(program: Program, rational: bool) -> Iterator[Round]:
    """Minimise the largest open excess, fix what can't go lower, and repeat to a single point.

    Only rows with a non-zero dual are fixed: one that is merely tight may be slack at another
    optimum. `rational` keeps every player at or above its own worth.
    """
    n, table = program.n, program.table
    span, singletons = Span(n), [1 << k for k in range(n)]
    equalities = [Row(0, (1,) * n + (0,), program.total)]
    pool = program.starters()

    def weight(mask: int) -> Number:
        return ONE if program.weights is None else program.weights[mask]

    def row(mask: int) -> Row:
        top, bottom = weight(mask).as_integer_ratio()
        members = indicator(mask, n)
        if bottom == 1:
            return Row(mask, (*members, top), table[mask])
        return Row(mask, (*(bottom * c for c in members), top), bottom * table[mask])

    def separate(point: list[Number], slack: Fraction) -> list[Row]:
        return [row(mask) for mask in program.broken(point[:n], point[n], slack)]

    while span.freedom:
        if program.large:
            program.excesses.ignore(span.null_space)
        rows = [row(mask) for mask in span.outside(pool)]
        if rational:
            rows += [Row(-s, indicator(s, n + 1), table[s]) for s in span.outside(singletons)]
        optimum = minimize([0] * n + [1], rows, equalities, separate, floats=program.large)
        *point, level = optimum.point
        fixed = {equality.key for equality in equalities}
        duals = {key: dual for key, dual in optimum.duals.items() if key not in fixed}
        yield Round(level, point, duals)
        for key in duals:
            if span.fix(mask := abs(key)):
                total = table[mask] - (level * weight(mask) if key > 0 else 0)
                equalities.append(Row(key, indicator(mask, n + 1), total))
        if program.large:
            pool = program.starters() + _closest(optimum.rows, optimum.point, 4 * n)
            pool = list(dict.fromkeys(pool))


def _closest(rows: list[Row], point: list[Number], count: int) -> list[int]:
    """The coalitions nearest to binding, which are the likeliest to matter next."""
    numerators, scale = over_common_denominator(point)
    sides = np.array([row.coefficients for row in rows], object) @ np.array(numerators, object)
    gaps = {
        row.key: side - row.bound.numerator * scale // row.bound.denominator
        for row, side in zip(rows, sides, strict=True)
    }
    return sorted((key for key in gaps if key > 0), key=gaps.__getitem__)[:count]

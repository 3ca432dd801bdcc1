"""The solutions of a sparse system of linear equations."""

from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from typing import Any

from cogame.exact.numbers import ZERO


class Solutions:
    """The x that give each equation a zero sum of `equation[k] * x[k]`, where x[width] is 1."""

    def __init__(self, equations: Iterable[Mapping[int, Any]], width: int) -> None:
        from sympy import QQ
        from sympy.polys.matrices import DomainMatrix

        rows = {
            r: {k: QQ(c.numerator, c.denominator) for k, c in equation.items()}
            for r, equation in enumerate(equations)
        }
        reduced, pivots = DomainMatrix(rows, (len(rows), width + 1), QQ).rref(method="GJ")
        self.width, self.exist = width, width not in pivots
        self.rows = {
            pivots[r]: {k: Fraction(int(c.numerator), int(c.denominator)) for k, c in row.items()}
            for r, row in reduced.to_dod().items()
        }
        """The same system in reduced echelon form, by leading column."""

    def free(self, columns: Iterable[int]) -> list[int]:
        """Those of these columns that can take any value."""
        return [k for k in columns if k not in self.rows]

    def point(self, choices: Mapping[int, Fraction]) -> list[Fraction]:
        """The solution with these values in free columns, and 0 in the other free ones."""
        known = {**choices, self.width: Fraction(1)}
        return [
            -sum((self.rows[k].get(j, 0) * x for j, x in known.items()), ZERO)
            if k in self.rows
            else known.get(k, ZERO)
            for k in range(self.width)
        ]

    def include(self, point: Sequence[Fraction]) -> bool:
        """Whether a point is a solution."""
        x = [*point, 1]
        return not any(sum(c * x[k] for k, c in row.items()) for row in self.rows.values())

"""The account of which coalitions a sampler has evaluated."""

from collections.abc import Callable
from typing import Any

import numpy as np

from cogame.errors import InputError
from cogame.exact.numbers import Array
from cogame.games.shown import counted


def keys(matrix: Array) -> list[bytes]:
    """A hashable key for each row of a boolean matrix."""
    packed = np.ascontiguousarray(np.packbits(matrix, axis=1))
    found: list[bytes] = packed.view(f"V{packed.shape[1]}").ravel().tolist()
    return found


class Ledger:
    """Evaluates each coalition once. A sampler may ask about `budget` distinct ones in a run.

    The empty coalition is always counted, as a worth function is asked for it as the baseline.
    """

    def __init__(
        self, n: int, worths: Callable[[Array], Array], budget: int, empty: Any = 0.0
    ) -> None:
        self.n, self.worths, self.budget = n, worths, budget
        self.known = {keys(np.zeros((1, n), bool))[0]: empty}

    def __call__(self, matrix: Array) -> Array:
        wanted = keys(matrix)
        fresh = {key: row for row, key in enumerate(wanted) if key not in self.known}
        if fresh:
            worths = self.worths(matrix[list(fresh.values())])
            self.known.update(zip(fresh, worths.tolist(), strict=True))
        return np.array([self.known[key] for key in wanted])

    def need(self, least: int, method: str) -> None:
        """Refuse a budget that is too small for a method."""
        if self.budget < least:
            raise InputError(
                f'Method "{method}" needs a budget of at least {min(least, 2**self.n):,} for '
                f"{counted(self.n, 'player')}, not {self.budget:,}."
            )

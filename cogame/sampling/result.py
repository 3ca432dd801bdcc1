"""The result of sampling."""

from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

import numpy as np

from cogame.errors import InputError, UndefinedError
from cogame.exact.numbers import Array
from cogame.games.game import Game
from cogame.games.players import Player
from cogame.games.shown import Shown


class Sampled(NamedTuple):
    """What a method returns: values, standard errors, and the errors' degrees of freedom."""

    values: Array
    stderr: Array | None
    freedom: Array | float = np.inf


class Estimate(Shown, Mapping[Player, float]):
    """A read-only mapping from player to an approximate payoff.

    `evaluations` counts the distinct coalitions used. `exact` says that the budget covered them
    all, so that the only error is rounding. `reached` says whether a `precision=` was met.
    """

    def __init__(
        self,
        game: Game,
        sampled: Sampled,
        name: str,
        method: str,
        evaluations: int,
        reached: bool | None = None,
    ) -> None:
        self.roster, self.players, self._sampled = game.roster, game.players, sampled
        self.name, self.method, self.evaluations = name, method, evaluations
        self.exact, self.reached = method == "exact", reached
        self.vector: tuple[float, ...] = tuple(sampled.values.tolist())

    @property
    def total(self) -> float:
        """The sum of the estimates."""
        return float(sum(self.vector))

    @property
    def stderr(self) -> dict[Player, float] | None:
        """Each estimate's standard error, or None if the method has none that can be trusted."""
        errors = self._sampled.stderr
        return None if errors is None else dict(zip(self.players, errors.tolist(), strict=True))

    def interval(self, level: float = 0.95) -> dict[Player, tuple[float, float]]:
        """A confidence interval for each player, by Student's t."""
        reach = half_widths(self._sampled, level, self.method).tolist()
        return {p: (x - r, x + r) for p, x, r in zip(self.players, self.vector, reach, strict=True)}

    def __getitem__(self, player: Player) -> float:
        return self.vector[self.roster.index(player)]

    def __iter__(self) -> Iterator[Player]:
        return iter(self.players)

    def __len__(self) -> int:
        return len(self.players)

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> Array:
        return np.array(self.vector, dtype)


def half_widths(sampled: Sampled, level: float, method: str) -> Array:
    """How far each confidence interval reaches on either side."""
    from scipy.special import stdtrit

    if not 0 < level < 1:
        raise InputError(f"The confidence level lies between 0 and 1, such as 0.95, not {level}.")
    if sampled.stderr is None:
        raise UndefinedError(
            f'Method "{method}" gives no intervals, as none are known that cover. Use "unbiased".'
        )
    return np.asarray(stdtrit(np.maximum(sampled.freedom, 1), (1 + level) / 2) * sampled.stderr)


def with_errors(values: Array, errors: Array, floor: Array | float = 0.0) -> Sampled:
    """Values whose error is a sum of independent terms, a row each, with these sizes.

    A few large terms mean few degrees of freedom (Satterthwaite). `floor` adds to the variance.
    """
    squares = errors**2
    variance = squares.sum(axis=0)
    concentration = ((squares / np.where(variance > 0, variance, 1)) ** 2).sum(axis=0)
    return Sampled(
        values, np.sqrt(variance + floor), 1 / np.maximum(concentration, 1 / (len(errors) + 1))
    )

"""What a sampler aims at: a semivalue, or the value of a distribution over orders."""

from collections.abc import Callable
from fractions import Fraction
from functools import cached_property, partial
from math import comb
from typing import Any

import numpy as np

from cogame.errors import InputError, choose
from cogame.exact.numbers import Array, to_float
from cogame.games.allocation import Allocation
from cogame.games.game import Game
from cogame.games.players import Roster
from cogame.sampling.arrivals import Draw, Precedence, drawn_by, listed_orders, uniform_orders
from cogame.values import weights as w
from cogame.values.precedence import asymmetric_shapley
from cogame.values.probabilistic import random_order_value
from cogame.values.semivalues import with_weights

_NAMED: dict[str, Callable[..., w.Weights]] = {
    "shapley": w.shapley_weights,
    "banzhaf": w.banzhaf_weights,
    "beta": w.beta,
    "binomial": w.binomial,
}
_PARAMETERS = {"beta": ("alpha", "beta"), "binomial": ("p",)}


class Target:
    """A value, from the `value=`, `orders=` and `precedence=` that a user gives.

    A semivalue has `weights`. A value that averages over orders can `draw` them; Shapley's both.
    `rule` is the exact value, unless the orders come from a function that can only be sampled.
    """

    def __init__(
        self, roster: Roster, value: Any, orders: Any = None, precedence: Any = None
    ) -> None:
        self.n = roster.n
        self.weights: w.Weights | None = _weights(roster.n, value)
        self.name = self.weights.name
        self.is_shapley = self.weights is w.shapley_weights(roster.n)
        self.rule: Callable[[Game], Allocation] | None = partial(with_weights, weights=self.weights)
        self.draw: Draw | None = partial(uniform_orders, roster.n) if self.is_shapley else None
        if orders is None and precedence is None:
            return
        if not self.is_shapley or (orders is not None and precedence is not None):
            raise InputError("Give only one of value=, orders= and precedence=.")
        self.weights, self.is_shapley, self.name = None, False, "Random-order value"
        if precedence is not None:
            precedence = precedence if hasattr(precedence, "edges") else list(precedence)
            self.name, self.draw = "Asymmetric Shapley value", Precedence(precedence, roster).draw
            self.rule = partial(asymmetric_shapley, graph=precedence)
        elif callable(orders):
            self.draw, self.rule = partial(drawn_by, orders, roster), None
        else:
            orders = orders if hasattr(orders, "items") else list(orders)
            self.draw, self.rule = (
                listed_orders(orders, roster),
                partial(random_order_value, orders=orders),
            )

    @cached_property
    def mass(self) -> Array:
        """The chance that a player joins a coalition of each size, from 0 to n - 1."""
        if self.weights is None:
            raise InputError(f'The {self.name} is no semivalue, so use method="permutation".')
        if self.is_shapley:
            return np.full(self.n, 1 / self.n)
        return np.array(
            [to_float(comb(self.n - 1, s) * Fraction(p)) for s, p in enumerate(self.weights.each)]
        )


def _weights(n: int, value: Any) -> w.Weights:
    """From "shapley", ("beta", 16, 1), a value function, or the weights of `semivalue`."""
    value = getattr(value, "__name__", value)
    name, *parameters = (
        [value] if isinstance(value, str) or not np.iterable(value) else [*value] or [None]
    )
    if (
        isinstance(value, str)
        or not np.iterable(value)
        or (isinstance(name, str) and name.isalpha())
    ):
        make, needed = choose("value", name, _NAMED), _PARAMETERS.get(str(name), ())
        if len(parameters) != len(needed):
            raise InputError(f"Write this value as value=({', '.join([repr(name), *needed])}).")
        return make(n, *parameters)
    return w.listed(n, [name, *parameters])

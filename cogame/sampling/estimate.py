"""`estimate`: the one way in to every sampler."""

from collections.abc import Callable
from importlib import import_module
from pathlib import Path
from typing import Any

import numpy as np

from cogame import limits
from cogame.errors import InputError, choose, whole_number
from cogame.games.called import evaluated_with
from cogame.games.game import Game, require_game
from cogame.sampling.ledger import Ledger
from cogame.sampling.result import Estimate, Sampled, half_widths
from cogame.sampling.targets import Target

Method = Callable[[Ledger, Target, np.random.Generator], Sampled]
METHODS = {
    "unbiased": "unbiased.unbiased",
    "bayesian": "bayesian.bayesian",
    "permutation": "classical.permutation",
    "antithetic": "classical.antithetic",
    "per-player": "classical.per_player",
    "adaptive": "classical.adaptive",
    "msr": "classical.maximum_sample_reuse",
    "kernel-shap": "classical.kernel_shap",
}
_FOR_PRECISION = 1_000_000


def method_named(name: str) -> Method:
    """Load a sampler. Some need SciPy, which is slow to import."""
    module, function = choose("method", name, METHODS).split(".")
    return getattr(import_module(f"cogame.sampling.{module}"), function)


def usual_budget(n: int) -> int:
    """The budget when none is given."""
    return max(2048, 40 * n)


def estimate(
    game: Game,
    budget: int | None = None,
    value: Any = "shapley",
    method: str | None = None,
    seed: int | None = 0,
    *,
    precision: float | None = None,
    orders: Any = None,
    precedence: Any = None,
    n_jobs: int | None = None,
    cache: str | Path | None = None,
) -> Estimate:
    """Estimate a value from at most `budget` distinct coalitions. It is exact if they are all.

    `value` is "shapley", "banzhaf", ("beta", alpha, beta), ("binomial", p) or a list of weights.
    Or give `orders`, as for `random_order_value` or as a function that draws one from a NumPy
    generator; or a `precedence` graph. `method` is by default "unbiased", or for orders
    "permutation". With `precision`, it samples until each 95% interval reaches no further than that
    on either side, or the budget runs out.

    >>> g = Game.from_batch(40, lambda rows: (rows @ range(40)) ** 2)
    >>> e = estimate(g, budget=400)
    >>> round(e[40]), e.evaluations <= 400
    (30420, True)
    """
    target = Target(require_game(game).roster, value, orders, precedence)
    method = method or ("unbiased" if target.weights else "permutation")
    sampler = method_named(method)
    if precision is not None and not precision > 0:
        raise InputError(f"precision must be positive, not {precision}.")
    most = whole_number(
        "budget",
        (_FOR_PRECISION if precision else usual_budget(game.n)) if budget is None else budget,
    )
    seed = (
        int(np.random.default_rng().integers(2**63))
        if seed is None
        else whole_number("seed", seed, 0)
    )
    game = game.with_form(evaluated_with(game.form, game.roster, n_jobs, cache))
    ledger = Ledger(game.n, game.batch, min(most, 20 * game.n + 100) if precision else most)
    while not (ledger.budget >> game.n and target.rule):
        limits.SAMPLE.check(ledger.budget * game.n)
        sampled = sampler(ledger, target, np.random.default_rng(seed))
        shortfall = float(half_widths(sampled, 0.95, method).max() / precision) if precision else 0
        wanted = int(ledger.budget * np.clip(1.2 * shortfall**2, 1.5, 4))
        # Where the next run shares no coalition with the last, the two must still fit the budget.
        affordable = min(
            most if most >> game.n else most - len(ledger.known), limits.SAMPLE.most // game.n
        )
        if shortfall <= 1 or affordable <= ledger.budget:
            reached = shortfall <= 1 if precision else None
            return Estimate(game, sampled, target.name, method, len(ledger.known), reached)
        ledger.budget = min(wanted, affordable)
    exact = Sampled(np.array(target.rule(game)), np.zeros(game.n))
    return Estimate(game, exact, target.name, "exact", 1 << game.n, True if precision else None)

"""`estimate`: the one way in to every sampler."""

import numpy as np

from cogame.errors import choose, whole_number
from cogame.games.game import Game, require_game
from cogame.sampling.ledger import Ledger
from cogame.sampling.orders import random_orders
from cogame.sampling.result import Estimate, Sampled
from cogame.values.semivalues import shapley


def estimate(
    game: Game,
    budget: int = 1000,
    value: str = "shapley",
    method: str = "permutation",
    seed: int = 0,
) -> Estimate:
    """Estimate a value from at most `budget` distinct coalitions."""
    ledger = Ledger(require_game(game), whole_number("budget", budget))
    rule = choose("value", value, {"shapley": shapley})
    sampler = choose("method", method, {"permutation": random_orders})
    if ledger.budget >> game.n:
        exact = Sampled(np.array(rule(game)), np.zeros(game.n))
        return Estimate(game, exact, "Shapley value", "exact", 1 << game.n)
    sampled = sampler(ledger, np.random.default_rng(seed))
    return Estimate(game, sampled, "Shapley value", method, len(ledger.known))

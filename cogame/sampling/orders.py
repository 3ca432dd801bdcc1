"""Sampling by random orders (Castro, Gómez and Tejada 2009)."""

import numpy as np

from cogame.exact.numbers import Array
from cogame.sampling.ledger import Ledger
from cogame.sampling.moments import Moments
from cogame.sampling.result import Sampled


def marginal_vectors(ledger: Ledger, orders: Array) -> Array:
    """Each player's contribution on arriving, with a row for each order."""
    ranks = np.argsort(orders, axis=1)
    prefixes = ranks[:, None, :] < np.arange(ledger.n + 1)[:, None]
    gains = np.diff(ledger(prefixes.reshape(-1, ledger.n)).reshape(len(orders), -1), axis=1)
    return np.take_along_axis(gains, ranks, axis=1)


def random_orders(ledger: Ledger, rng: np.random.Generator) -> Sampled:
    """Average marginal vectors. Unbiased, and efficient on every run."""
    n = ledger.n
    ledger.need(n + 1, "permutation")
    count, step = (ledger.budget - 2) // (n - 1), max(1, (1 << 22) // n**2)
    moments = Moments(n)
    for start in range(0, count, step):
        orders = np.argsort(rng.random((min(step, count - start), n)), axis=1)
        moments.add(marginal_vectors(ledger, orders))
    return moments.result()

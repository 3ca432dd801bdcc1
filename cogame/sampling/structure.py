"""Look for structure that a smooth kernel would fit badly, and take it out of the worths first."""

from collections.abc import Callable

import numpy as np

from cogame.exact.numbers import Array
from cogame.sampling.conjunctions import Conjunctions
from cogame.sampling.pairs import ODD, both_sides, part_of
from cogame.sampling.threshold import Threshold

_FEWEST, _MOST = 30, 1200  # pairs

Smoother = Callable[[Array, Array, Array], Array]
"""From odd parts (a column each), training rows and test rows, predictions for the test rows."""


def extract(
    members: Array, worths: Array, rows: Array, smoother: Smoother, mass: Array
) -> tuple[Array, Array] | None:
    """The worths and exact value of the stand-in that most helps the smoother, if any does.

    Only the pairs in `rows` are looked at. Every fifth of them is held out to judge.
    """
    if len(rows) < _FEWEST:
        return None
    signs, rows = both_sides(members), rows[:_MOST]
    held, train = rows[::5], np.delete(rows, np.s_[::5])

    def sample(pairs: Array) -> tuple[Array, Array]:
        coalitions = np.r_[pairs, pairs + len(members)]
        return signs[coalitions], worths[coalitions]

    odd = part_of(np.c_[worths, worths - Threshold(*sample(train)).predict(signs)], ODD)
    plain, bent = ((smoother(odd, train, held) - odd[held]) ** 2).mean(axis=0)
    if plain < 1e-20:
        return None
    sparse = Conjunctions(sample(train), sample(held), rival=min(plain, bent))
    if min(sparse.error, bent) > 0.95 * plain:
        return None
    best = sparse.refitted(*sample(rows)) if sparse.error < bent else Threshold(*sample(rows))
    return best.predict(signs), best.value(mass)

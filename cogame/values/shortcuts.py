"""Semivalues by form: one pass over a table, or no table at all where structure allows."""

from collections import defaultdict
from collections.abc import Iterable
from functools import singledispatch

import numpy as np

from cogame.exact.kernel import marginals, size_sums
from cogame.exact.numbers import ZERO, Array, Number, divide, exact
from cogame.games.derived import Combination, Dual
from cogame.games.dividends import Sparse
from cogame.games.families.claims import Airport
from cogame.games.families.typed import Typed
from cogame.games.families.voting import Election, Voting
from cogame.games.forms import Form
from cogame.games.swings import swing_counts, swings_by_size
from cogame.values.weights import Weights, banzhaf_weights


@singledispatch
def semivalue_of(form: Form, weights: Weights) -> list[Number]:
    """The payoffs of a semivalue, by position."""
    sums, scale = size_sums(form.table)
    return _weighed(marginals(sums), weights, scale)


def _weighed(by_size: Iterable[Array], weights: Weights, scale: int = 1) -> list[Number]:
    """Payoffs from each player's marginal contributions, summed by size."""
    numerators, denominator = weights.scaled
    column, rows = np.array(numerators, object), list(by_size)
    distinct = {id(row): row for row in rows}  # equal voters share one row
    payoffs = {key: divide(row @ column, scale * denominator) for key, row in distinct.items()}
    return [payoffs[id(row)] for row in rows]


@semivalue_of.register
def _(form: Election, weights: Weights) -> list[Number]:
    if isinstance(form, Voting) and weights is banzhaf_weights(form.n):  # sizes don't matter
        return [divide(count, 1 << form.n - 1) for count in swing_counts(form)[0]]
    return _weighed(swings_by_size(form), weights)


@semivalue_of.register
def _(form: Typed, weights: Weights) -> list[Number]:
    return _weighed(form.marginals(), weights, form.grid.scale)


@semivalue_of.register
def _(form: Airport, weights: Weights) -> list[Number]:
    """Each stretch of runway is the dual of a unanimity game among the planes that need it."""
    share, payoffs, paid, built = weights.mirrored().share, [ZERO] * form.n, ZERO, ZERO
    for rank, k in enumerate(sorted(range(form.n), key=form.costs.__getitem__)):
        paid += (form.costs[k] - built) * share(form.n - rank)
        payoffs[k], built = paid, form.costs[k]
    return payoffs


@semivalue_of.register
def _(form: Sparse, weights: Weights) -> list[Number]:
    payoffs = []
    for carriers in form.carriers:
        by_size: dict[int, Number] = defaultdict(int)
        for carrier in carriers:
            by_size[carrier.bit_count()] += form.dividends[carrier]
        payoffs.append(exact(sum(total * weights.share(t) for t, total in by_size.items())))
    return payoffs


@semivalue_of.register
def _(form: Combination, weights: Weights) -> list[Number]:
    parts = [[factor * x for x in semivalue_of(part, weights)] for factor, part in form.terms]
    return [exact(sum(column)) for column in zip(*parts, strict=True)]


@semivalue_of.register
def _(form: Dual, weights: Weights) -> list[Number]:
    return semivalue_of(form.inner, weights.mirrored())

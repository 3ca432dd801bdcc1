"""Semivalues by form: one pass over a table, or no table at all where structure allows."""

from collections import defaultdict
from functools import singledispatch

import numpy as np

from cogame.exact.numbers import Number, divide, exact
from cogame.exact.transforms import marginal_sums
from cogame.games.derived import Combination, Dual
from cogame.games.dividends import Sparse
from cogame.games.forms import Form
from cogame.values.weights import Weights


@singledispatch
def semivalue_of(form: Form, weights: Weights) -> list[Number]:
    """The payoffs of a semivalue, by position."""
    sums, scale = marginal_sums(form.table)
    numerators, denominator = weights.scaled
    return [divide(x, scale * denominator) for x in sums @ np.array(numerators, object)]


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

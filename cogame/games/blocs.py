"""Count each voter's minimal winning coalitions, and the coalitions in which it is critical."""

import numpy as np

from cogame import limits
from cogame.exact.masks import members
from cogame.exact.numbers import Array
from cogame.exact.tally import Tally
from cogame.games.families.voting import Voting, Winners
from cogame.games.forms import Form
from cogame.games.simple import criticals, wins
from cogame.games.swings import remembered, tally_cost, tally_height


def _tallies(form: Voting, rounds: int) -> bool:
    """Whether counting by weight beats looking at every coalition."""
    height = tally_height(form.weights, form.quota) + 1
    cost = rounds * tally_cost(form.n, form.quota, height)
    queries = len(set(form.weights)) * form.n * (10**5 + 20 * height**2)
    scan = form.n << form.n if form.n <= limits.CRITICAL.most else limits.TALLY_STEPS.most
    return cost + queries < scan


@remembered
def _scanned(form: Form) -> tuple[Array, Array]:
    minimal, critical = np.zeros((2, form.n, form.n + 1), np.int64)
    for block in criticals(wins(form)):
        order = np.argsort(block.counts, kind="stable")
        distinct, starts = np.unique(block.counts[order], return_index=True)
        who, least = block.who.take(order, axis=1), block.minimal[order]
        for count, start, stop in zip(distinct, starts, [*starts[1:], None], strict=False):
            part = who[:, start:stop]
            critical[:, count] += [np.count_nonzero(row) for row in part]
            minimal[:, count] += np.count_nonzero(part[:, least[start:stop]], axis=1)
    return minimal.astype(object), critical.astype(object)


@remembered
def minimal_counts(form: Form) -> Array:
    """Entry [i, s] counts the minimal winning coalitions of size s that hold i."""
    counts = np.zeros((form.n, form.n + 2), object)
    if isinstance(form, Winners):
        for mask in form.minimal:
            counts[list(members(mask)), mask.bit_count()] += 1
    elif isinstance(form, Voting) and _tallies(form, 1):
        q, height = form.quota, tally_height(form.weights, form.quota)
        tally, heavier = Tally(q, height), dict[int, list[int]]()
        for last in sorted(range(form.n), key=lambda k: -form.weights[k]):  # the lightest member
            w = form.weights[last]
            counts[last, 1 : height + 1] += tally.between(q - w, q - 1)
            for other, voters in heavier.items() if w else ():
                counts[voters, 2 : height + 2] += tally.between(q - w - other, q - 1 - other, other)
            tally.add([w], sized=True)
            heavier.setdefault(w, []).append(last)
    else:
        return _scanned(form)[0]
    return counts


@remembered
def critical_counts(form: Form) -> Array:
    """Entry [i, k] counts the winning coalitions with k critical members, i among them."""
    if not (isinstance(form, Voting) and _tallies(form, len(set(form.weights)))):
        return _scanned(form)[1]
    q, height = form.quota, tally_height(form.weights, form.quota)
    levels = sorted({0, *form.weights})
    rows = {w: np.zeros(form.n + 1, object) for w in levels}
    for below, level in zip(levels, levels[1:], strict=False):
        # With from `below` to `level - 1` votes to spare, weights of `level` or more are critical.
        tally = Tally(q, height).add((w for w in form.weights if w < level), sized=False)
        tally.add((w for w in form.weights if w >= level), sized=True)
        for w in levels[levels.index(level) :]:
            rows[w][1 : height + 1] += tally.between(q + below - w, q + level - 1 - w, w)
    return np.array([rows[w] for w in form.weights])

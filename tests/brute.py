"""Slow, literal twins of the fast algorithms, and games to try them on."""

import random
from fractions import Fraction as F
from itertools import combinations, permutations
from math import factorial

import cogame as cg


def subsets(players):
    players = list(players)
    return [frozenset(s) for k in range(len(players) + 1) for s in combinations(players, k)]


def size(worths, **options):
    """A game from worths in size order, as text or a list."""
    worths = worths.split() if isinstance(worths, str) else worths
    return cg.Game.from_vector(worths, order="size", **options)


def fractions(text):
    return tuple(map(F, text.split()))


def tabled(game):
    """The same game with no structure."""
    worths = {s: game(s) for s in subsets(game.players)}
    return cg.Game(worths, players=game.players, kind=game.kind)


def worths_of(game):
    return {s: game(s) for s in subsets(game.players)}


def semivalue(game, weight):
    v = worths_of(game)
    return tuple(
        sum(weight(len(s)) * (v[s | {i}] - v[s]) for s in v if i not in s) for i in game.players
    )


def shapley(game):
    n = game.n
    return semivalue(game, lambda s: F(factorial(s) * factorial(n - 1 - s), factorial(n)))


def over_orders(game, orders, chances=None):
    orders = list(orders)
    chances = chances or [F(1, len(orders))] * len(orders)
    return tuple(
        sum(
            p * (game(o[: o.index(i) + 1]) - game(o[: o.index(i)]))
            for o, p in zip(orders, chances, strict=True)
        )
        for i in game.players
    )


def all_orders(game):
    return list(permutations(game.players))


def dividend(game, s):
    return sum((-1) ** (len(s) - len(t)) * game(t) for t in subsets(s))


def properties(game):
    v, everyone = worths_of(game), frozenset(game.players)
    pairs = [(s, t) for s in v for t in v]
    gaps = [(s, t, v[s | t] + v[s & t] - v[s] - v[t]) for s, t in pairs]
    return {
        "monotone": all(v[s] <= v[t] for s, t in pairs if s <= t),
        "superadditive": all(gap >= 0 for s, t, gap in gaps if not s & t),
        "subadditive": all(gap <= 0 for s, t, gap in gaps if not s & t),
        "convex": all(gap >= 0 for *_, gap in gaps),
        "concave": all(gap <= 0 for *_, gap in gaps),
        "additive": all(gap == 0 for *_, gap in gaps),
        "simple": all(worth in (0, 1) for worth in v.values()),
        "essential": v[everyone] > sum(game([i]) for i in everyone),
        "constant-sum": all(v[s] + v[everyone - s] == v[everyone] for s in v),
    }


def in_core(game, x):
    return sum(x.values()) == game.total and all(
        game.sign * (sum(x[i] for i in s) - game(s)) >= 0 for s in subsets(game.players)
    )


def certifies(game, found):
    """Whether a core's point or weights prove what it says."""
    if not found.is_empty:
        return found.balancing_weights is None and in_core(game, found.point)
    weights = found.balancing_weights
    return (
        found.point is None
        and all(w > 0 for w in weights.values())
        and all(sum(w for s, w in weights.items() if i in s) == 1 for i in game.players)
        and game.sign * (sum(w * game(s) for s, w in weights.items()) - game.total) > 0
    )


NUMBERS = {
    "ties": lambda r: r.randint(0, 2),
    "small": lambda r: r.randint(-100, 100),
    "32 bits": lambda r: r.randint(-(2**31), 2**31),
    "63 bits": lambda r: r.randint(-(2**63) + 1, 2**63 - 1),
    "40 digits": lambda r: r.randint(-(10**40), 10**40),
    "floats": lambda r: r.uniform(-5, 5),
    "fractions": lambda r: F(r.randint(-9, 9), r.randint(1, 10**6)),
}


def random_game(n, numbers="small", seed=0, **options):
    r = random.Random(f"{n} {numbers} {seed}")
    return cg.Game.from_vector([NUMBERS[numbers](r) for _ in range(2**n - 1)], "binary", **options)

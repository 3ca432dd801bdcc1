"""Hypothesis strategies for games. They build, never filter, and shrink towards zeros."""

from typing import Any

import numpy as np
from hypothesis import strategies as st

from cogame import limits
from cogame.errors import InputError, choose, whole_number
from cogame.exact.table import Table
from cogame.games.classes import BUILDERS
from cogame.games.forms import Tabled
from cogame.games.game import Game
from cogame.games.players import Roster

_DENSE = 6  # up to here every worth is drawn; past it, a few are and the rest follow a seed


def sizes(min_players: int, max_players: int | None, usual: int = 6) -> st.SearchStrategy[int]:
    """Numbers of players. With no maximum it is `usual`, or the minimum if that is more."""
    least = whole_number("min_players", min_players)
    most = max(least, usual) if max_players is None else whole_number("max_players", max_players)
    if most < least:
        raise InputError(f"max_players ({most}) is less than min_players ({least}).")
    return st.integers(least, most)


def games(
    min_players: int = 1, max_players: int | None = None, domain: str = "any"
) -> st.SearchStrategy[Game]:
    """Games on players 1..n, up to 6 unless you say otherwise.

    `domain` is "any", "monotone", "superadditive", "convex", "balanced" (the core is not empty) or
    "simple" (monotone, with worths 0 and 1, and v(N) = 1).
    """
    choose("domain", domain, BUILDERS)
    counts = sizes(min_players, max_players)
    limits.DRAWN.check(max_players or min_players)
    return counts.flatmap(lambda n: games_on(Roster(n), domain))


@st.composite
def games_on(draw: Any, roster: Roster, domain: str = "any") -> Game:
    """Games of a class on the players given."""
    count = roster.everyone
    if domain == "simple":
        numbers = [0] * count
        for winner in draw(
            st.lists(st.lists(st.integers(0, roster.n - 1), min_size=1), max_size=8)
        ):
            numbers[sum({1 << k for k in winner}) - 1] = 1
        scale = 1
    else:
        reach = draw(st.sampled_from([3, 10, 1000, 10**6]))
        scale = draw(st.sampled_from([1, 2, 3, 10]))
        entry = st.integers(-reach, reach)
        if roster.n <= _DENSE:
            numbers = [draw(entry) for _ in range(count)]
        else:
            noise = np.random.default_rng(draw(st.integers(0, 2**32))).integers(
                -reach, reach, count
            )
            numbers = (noise * draw(st.booleans())).tolist()
            for mask, number in draw(st.lists(st.tuples(st.integers(1, count), entry))):
                numbers[mask - 1] = number
    worths = BUILDERS[domain](np.array([0, *numbers], np.int64))
    return Game.of(roster, Tabled(Table.of_integers(worths, scale)))

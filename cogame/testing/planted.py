"""Strategies for games with a null, dummy or symmetric player, built by the axioms' premises."""

from typing import Any

from hypothesis import strategies as st

from cogame import limits
from cogame.axioms import premises
from cogame.axioms.search import Drawn
from cogame.games.players import Roster
from cogame.games.strategies import sizes


@st.composite
def _planted(draw: Any, premise: premises.Premise, least: int, most: int | None) -> Any:
    limits.DRAWN.check(most or least)
    roster = Roster(draw(sizes(least, most)))
    choice = draw(st.sampled_from(list(premise.choices(roster.players))))
    return premise.plant(Drawn(roster, draw, "any"), choice)


def games_with_null_player(min_players: int = 1, max_players: int | None = None) -> Any:
    """Pairs (game, i), where i adds nothing to any coalition."""
    return _planted(premises.NULL_PLAYER, min_players, max_players)


def games_with_dummy(min_players: int = 1, max_players: int | None = None) -> Any:
    """Pairs (game, i), where i adds its own worth to every coalition."""
    return _planted(premises.DUMMY_PLAYER, min_players, max_players)


def games_with_symmetric_pair(min_players: int = 2, max_players: int | None = None) -> Any:
    """Triples (game, i, j), where i and j are interchangeable."""
    return _planted(premises.SYMMETRIC_PAIR, max(min_players, 2), max_players)

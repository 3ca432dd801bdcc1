"""The classes of games to which a check can be restricted."""

from collections.abc import Callable
from typing import NamedTuple
from weakref import WeakSet

from cogame import limits
from cogame.errors import choose
from cogame.exact.table import Table
from cogame.games.forms import Form, Tabled
from cogame.games.game import Game
from cogame.games.players import Roster
from cogame.games.properties import is_convex, is_monotone, is_simple, is_superadditive
from cogame.stability.core import core


class Domain(NamedTuple):
    """A class of games: its test, and how "every game" reads within it."""

    holds: Callable[[Game], object]
    phrase: str


_LISTED: "WeakSet[Form]" = WeakSet()  # simple by construction, and asked about very often


def _is_simple(game: Game) -> object:
    return game.form in _LISTED or (game.total == 1 and is_simple(game) and is_monotone(game))


def simple_games(roster: Roster) -> list[Game]:
    """Every monotone game with worths 0 and 1 and v(N) = 1, those with fewest winners first."""
    limits.SIMPLE_GAMES.check(roster.n)
    tables = [[0], [1]]
    for _ in range(roster.n):  # a monotone function is two on one fewer player, one above the other
        tables = [a + b for a in tables for b in tables if all(map(int.__le__, a, b))]
    forms = [Tabled(Table.of(table)) for table in sorted(tables[1:-1], key=sum)]
    _LISTED.update(forms)
    return [Game.of(roster, form) for form in forms]


DOMAINS = {
    "any": Domain(lambda game: True, "game"),
    "monotone": Domain(is_monotone, "monotone game"),
    "superadditive": Domain(is_superadditive, "superadditive game"),
    "convex": Domain(is_convex, "convex game"),
    "balanced": Domain(core, "balanced game"),
    "simple": Domain(_is_simple, "simple game"),
}
_ALIASES = {
    None: "any",
    "all": "any",
    "core": "balanced",
    "nonempty-core": "balanced",
    "non-empty-core": "balanced",
}


def domain_name(domain: str | None) -> str:
    """Check the name of a domain."""
    name = _ALIASES.get(domain, domain)
    choose("domain", name, DOMAINS)
    return str(name)

"""The classes of games to which a check can be restricted."""

from collections.abc import Callable
from typing import NamedTuple

from cogame.errors import choose
from cogame.games.game import Game
from cogame.games.properties import is_convex, is_monotone, is_simple, is_superadditive
from cogame.stability.core import core


class Domain(NamedTuple):
    """A class of games: its test, and how "every game" reads within it."""

    holds: Callable[[Game], object]
    phrase: str


DOMAINS = {
    "any": Domain(lambda game: True, "game"),
    "monotone": Domain(is_monotone, "monotone game"),
    "superadditive": Domain(is_superadditive, "superadditive game"),
    "convex": Domain(is_convex, "convex game"),
    "balanced": Domain(core, "balanced game"),
    "simple": Domain(lambda g: g.total == 1 and is_simple(g) and is_monotone(g), "simple game"),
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

"""The catalogue of rules, which the command line, the axiom table and the tests all read."""

from collections.abc import Callable
from typing import Any, NamedTuple, TypeVar

from cogame.games.game import Game

Rule = Callable[[Game], Any]
"""Any callable from a game to payoffs: a mapping, or a sequence or array in player order."""
F = TypeVar("F", bound=Callable[..., Any])


class Entry(NamedTuple):
    """A named rule, with the axioms that the test suite holds it to, and holds it to fail."""

    rule: Rule
    satisfies: tuple[str, ...]
    fails: tuple[str, ...]
    domain: str


RULES: dict[str, Entry] = {}


def rule(satisfies: str, fails: str, domain: str = "any") -> Callable[[F], F]:
    """Add a function of a game alone to the catalogue. Axioms are separated by spaces."""

    def register(function: F) -> F:
        RULES[function.__name__] = Entry(function, (*satisfies.split(),), (*fails.split(),), domain)
        return function

    return register

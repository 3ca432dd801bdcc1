"""Rules for dividing an estate that falls short of the claims on it."""

from collections.abc import Callable
from typing import Any

from cogame.exact.numbers import Number
from cogame.games.allocation import Allocation
from cogame.games.families.claims import Bankruptcy, bankruptcy
from cogame.games.game import Players
from cogame.games.players import PerPlayer


def _equal_awards(estate: Number, claims: list[Number]) -> list[Number]:
    for rank, claim in enumerate(sorted(claims)):
        cap = estate / (len(claims) - rank)
        if cap <= claim:
            break
        estate -= claim
    return [min(claim, cap) for claim in claims]


def _equal_losses(estate: Number, claims: list[Number]) -> list[Number]:
    losses = _equal_awards(sum(claims) - estate, claims)
    return [claim - loss for claim, loss in zip(claims, losses, strict=True)]


def talmud_awards(estate: Number, claims: list[Number]) -> list[Number]:
    """Equal awards on the first half of each claim, then equal losses on the second."""
    halves = [claim / 2 for claim in claims]
    if estate <= sum(halves):
        return _equal_awards(estate, halves)
    return [a + b for a, b in zip(halves, _equal_losses(estate - sum(halves), halves), strict=True)]


def _divided(name: str, awards: Callable[..., list[Number]], *problem: Any) -> Allocation:
    game = bankruptcy(*problem)
    assert isinstance(game.form, Bankruptcy)
    return Allocation(game, awards(game.form.estate, game.form.claims), name)


def talmud(estate: Any, claims: PerPlayer, players: Players | None = None) -> Allocation:
    """The Talmud rule, which is the bankruptcy game's nucleolus (Aumann and Maschler 1985).

    >>> [int(award) for award in talmud(200, [100, 200, 300]).vector]
    [50, 75, 75]
    """
    return _divided("Talmud rule", talmud_awards, estate, claims, players)


def equal_awards(estate: Any, claims: PerPlayer, players: Players | None = None) -> Allocation:
    """Everyone gets the same, but no more than they claim (Aumann and Maschler 1985)."""
    return _divided("Equal awards", _equal_awards, estate, claims, players)


def equal_losses(estate: Any, claims: PerPlayer, players: Players | None = None) -> Allocation:
    """Everyone loses the same, but no more than they claim (Aumann and Maschler 1985)."""
    return _divided("Equal losses", _equal_losses, estate, claims, players)

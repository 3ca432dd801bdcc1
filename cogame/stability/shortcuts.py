"""Core points and nucleoli that structure gives without an LP, or a table."""

from fractions import Fraction

from cogame.exact.numbers import ZERO, Number
from cogame.games.families.claims import Airport, Bankruptcy
from cogame.games.families.voting import Election
from cogame.games.game import Game
from cogame.games.simple import veto_players
from cogame.values.division import awards
from cogame.values.semivalues import shapley


def _among_vetoers(game: Game) -> list[Number] | None:
    """In a simple game, the core is all the ways to share among the veto players."""
    vetoers = set(veto_players(game))
    return (
        [Fraction(player in vetoers, len(vetoers)) for player in game.players] if vetoers else None
    )


def _is_election(game: Game) -> bool:
    return isinstance(game.form, Election) and game.sign > 0 and game.total == 1


def known_core(game: Game) -> list[Number] | dict[int, Fraction] | None:
    """A core point or balancing weights."""
    if _is_election(game):
        all_but_one = (game.roster.everyone ^ 1 << k for k in range(game.n))
        return _among_vetoers(game) or dict.fromkeys(all_but_one, Fraction(1, game.n - 1))
    if ("convex" if game.sign > 0 else "concave") in game.form.known:
        return known_nucleolus(game) or list(shapley(game).vector)
    return None


def known_nucleolus(game: Game) -> list[Number] | None:
    """The nucleolus, in cases where the core isn't empty, so that it is the prenucleolus too."""
    form = game.form
    if isinstance(form, Bankruptcy) and game.sign > 0:
        return awards(form)
    if isinstance(form, Airport) and game.sign < 0:
        return _airport(form.costs)
    return _among_vetoers(game) if _is_election(game) else None


def _airport(costs: list[Number]) -> list[Number]:
    """Littlechild 1974: the smallest planes pay the least average that any group of them allows.

    The group that ends at rank k is counted one larger. The least such average is at a corner of
    the lower convex hull of the costs that remain, and `after[k]` is the corner that follows k.
    """
    order = sorted(range(len(costs)), key=costs.__getitem__)
    c, last = [costs[k] for k in order], len(costs) - 1
    after = list(range(1, last + 1))
    for k in reversed(range(last)):
        while (
            (j := after[k]) < last
            and after[j] < last
            and (c[j] - c[k]) / (j - k) >= (c[after[j]] - c[j]) / (after[j] - j)
        ):
            after[k] = after[j]
    fees, paid = list[Number](), ZERO
    while (done := len(fees)) < last:
        k, fee = done, (c[done] - paid) / 2
        while after[k] < last and (less := (c[after[k]] - paid) / (after[k] - done + 2)) <= fee:
            k, fee = after[k], less
        paid += fee * (k + 1 - done)
        fees += [fee] * (k + 1 - done)
    by_player = dict(zip(order, [*fees, c[-1] - paid], strict=True))
    return [by_player[k] for k in range(len(c))]

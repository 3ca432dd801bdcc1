"""Values that compromise between the most and the least that each player could expect."""

from cogame.exact.numbers import require_numeric
from cogame.exact.table import Table
from cogame.exact.transforms import halves
from cogame.games.allocation import Allocation
from cogame.games.game import Game, require_game


def utopia_payoffs(game: Game) -> Allocation:
    """What each player adds by arriving last: v(N) - v(N - i). For costs, the separable cost."""
    everyone = require_game(game).roster.everyone
    rests = game.form.worths([everyone ^ 1 << k for k in range(game.n)])
    return Allocation(game, [game.total - rest for rest in rests], "Utopia payoff")


def minimal_rights(game: Game) -> Allocation:
    """The most left for a player in any coalition, once its partners have their utopia payoffs."""
    utopia = utopia_payoffs(game).vector
    require_numeric(game.table.data if game.table.symbolic else (), "The minimal rights")
    left = (game.table - Table.additive(utopia)).times(game.sign)
    bests = [left.number(halves(left.data, k)[1].max()) for k in range(game.n)]
    rights = [most + game.sign * best for most, best in zip(utopia, bests, strict=True)]
    return Allocation(game, rights, "Minimal right")

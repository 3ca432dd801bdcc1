"""Games whose worths hold parameters."""

from typing import Any, NamedTuple

from cogame.exact.numbers import ZERO, Number, exact, is_symbolic
from cogame.exact.table import Table
from cogame.games.game import Game


class Line(NamedTuple):
    """The game `base + symbol * slope`."""

    symbol: Any
    base: Game
    slope: Game

    def at(self, value: Number) -> Game:
        """The game at one value of the parameter."""
        return self.base + value * self.slope


def parameters(game: Game) -> list[Any]:
    """The symbols in a game's worths, by name."""
    worths = game.table.data if game.table.symbolic else ()
    return sorted(
        {s for worth in worths if is_symbolic(worth) for s in worth.free_symbols}, key=str
    )


def as_line(game: Game) -> Line | None:
    """The game as a line, if its worths are linear in one parameter."""
    symbols = parameters(game)
    if len(symbols) != 1:
        return None
    bases, slopes = [], []
    for worth in game.table.values():
        parts = dict(worth.as_coefficients_dict()) if is_symbolic(worth) else {1: worth}
        slopes.append(exact(parts.pop(symbols[0], ZERO)))
        bases.append(exact(parts.pop(1, ZERO)))
        if parts:
            return None
    return Line(symbols[0], game.with_worths(Table.of(bases)), game.with_worths(Table.of(slopes)))

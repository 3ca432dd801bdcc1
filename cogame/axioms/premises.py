"""What an axiom supposes, such as a null player. Random games almost never have one.

So a premise works in both directions: it finds its cases in a given game, and it plants them in
arbitrary ones. A case is the arguments of the axiom's definition, after the rule.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import combinations, permutations
from typing import Any, NamedTuple

import numpy as np

from cogame import limits
from cogame.axioms.domains import DOMAINS
from cogame.axioms.sources import Source
from cogame.exact.numbers import ONE, ZERO
from cogame.exact.table import Table
from cogame.games.dividends import Sparse
from cogame.games.game import Game
from cogame.games.players import Player
from cogame.games.roles import dummy_players, null_players, symmetric_players

Case = tuple[Any, ...]


class Premise(NamedTuple):
    """How to find and plant an axiom's cases.

    `find(game, other)` lists the cases in a game. `plant(source, choice)` builds one, for each of
    `choices(players)`. Proofs rest on this: every case must be one that `plant` can build.
    """

    find: Callable[[Game, Game | None], Iterable[Case]]
    plant: Callable[[Source, Any], Case]
    choices: Callable[[Sequence[Player]], Iterable[Any]] = lambda players: [None]
    needs: str = "a case"
    games: int = 1
    scalars: Callable[[Source], Case] | None = None
    """Further arguments that range over all numbers, whatever the games are."""
    simple: bool = False
    """Whether the axiom speaks of simple games alone. They are listed, and never planted."""


def partners(game: Game, other: Game | None) -> Iterator[Game]:
    """The game to pair with: `other`, or else each unanimity game."""
    if other is not None:
        yield other
        return
    limits.PARTNERS.check(game.n)
    for carrier in range(1, 1 << game.n):
        yield game.with_worths(Sparse(game.n, {carrier: ONE}).table)


def bit(game: Game, player: Player) -> int:
    """A player's mask."""
    return 1 << game.roster.index(player)


def without(game: Game, player: Player) -> Game:
    """The game in which a player's presence is ignored."""
    return game.with_worths(game.table.take(np.arange(1 << game.n) & ~bit(game, player)))


def _plant_dummy(source: Source, i: Player) -> Case:
    game = source.game()
    own = Table.additive([game([i]) if player == i else ZERO for player in game.players])
    return without(game, i) + game.with_worths(own), i


def _plant_symmetric(source: Source, pair: tuple[Player, Player]) -> Case:
    i, j = (1 << source.roster.index(player) for player in pair)
    masks = np.arange(1 << source.roster.n)
    swapped = np.where((masks & i > 0) != (masks & j > 0), masks ^ i ^ j, masks)
    game = source.game(hint=lambda g: g + g.with_worths(g.table.take(swapped)))
    return game.with_worths(game.table.take(np.minimum(masks, swapped))), *pair


def _find_simple(game: Game, other: Game | None) -> Iterable[Case]:
    simple = DOMAINS["simple"].holds
    return ((game, w) for w in partners(game, other) if simple(w)) if simple(game) else ()


ANY_GAME = Premise(lambda game, _: [(game,)], lambda source, _: (source.game(),))
NULL_PLAYER = Premise(
    lambda game, _: [(game, i) for i in null_players(game)],
    lambda source, i: (without(source.game(), i), i),
    choices=list,
    needs="a null player",
)
DUMMY_PLAYER = Premise(
    lambda game, _: [(game, i) for i in dummy_players(game)],
    _plant_dummy,
    choices=list,
    needs="a dummy player",
)
SYMMETRIC_PAIR = Premise(
    lambda game, _: [(game, i, j) for i, j in symmetric_players(game)],
    _plant_symmetric,
    choices=lambda players: combinations(players, 2),
    needs="two symmetric players",
)
TWO_PLAYERS = Premise(
    lambda game, _: ((game, i, j) for i, j in permutations(game.players, 2)),
    lambda source, pair: (source.game(), *pair),
    choices=lambda players: permutations(players, 2),
    needs="two players",
)
TWO_GAMES = Premise(
    lambda game, other: ((game, w) for w in partners(game, other)),
    lambda source, _: (source.game(), source.game()),
    games=2,
)
TWO_SIMPLE_GAMES = TWO_GAMES._replace(find=_find_simple, needs="simple games", simple=True)

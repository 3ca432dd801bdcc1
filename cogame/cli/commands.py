"""What each command calls."""

import json
from argparse import Namespace
from collections.abc import Sequence

from cogame.display import power as powers
from cogame.display import solution
from cogame.display.blocks import Document
from cogame.errors import InputError
from cogame.files.calls import from_call
from cogame.files.reading import read
from cogame.files.seats import from_notation, read_seats
from cogame.games.game import Game
from cogame.values.registry import RULES


def _game(arguments: Namespace) -> Game:
    quota = getattr(arguments, "quota", None)
    inline = from_notation(arguments.file, quota) or from_call(arguments.file)
    return inline or (read_seats(arguments.file, quota) if quota else read(arguments.file))


def _names(given: list[str] | None, usual: Sequence[str], simple: bool) -> Sequence[str]:
    """Names from the catalogue: those asked for, the usual ones, or all of one sort."""
    if given == ["all"]:
        return [name for name, entry in RULES.items() if (entry.domain == "simple") == simple]
    return [name.replace("-", "_") for name in given] if given else usual


def _show(result: solution.Solution | powers.Power, arguments: Namespace) -> None:
    print(json.dumps(result.as_json(), indent=2) if arguments.json else Document(result.blocks()))


def solve(arguments: Namespace) -> None:
    """`cogame solve`."""
    values = _names(arguments.value, solution.USUAL, simple=False)
    _show(solution.Solution(_game(arguments), values), arguments)


def power(arguments: Namespace) -> None:
    """`cogame power`."""
    indices = _names(arguments.index, powers.USUAL, simple=True)
    _show(powers.Power(_game(arguments), indices), arguments)


def check(arguments: Namespace) -> int:
    """`cogame check`."""
    from cogame.axioms.table import axiom_table
    from cogame.files.rules import load_rule

    if (arguments.file is None) == (arguments.players is None):
        raise InputError("cogame check needs either a FILE or --players N.")
    rules = arguments.rule and dict(map(load_rule, arguments.rule))
    game = arguments.file and _game(arguments)
    table = axiom_table(
        rules, arguments.axiom, game, players=arguments.players, domain=arguments.domain
    )
    print(table)
    statuses = {verdict.status for verdict in table.values() if verdict is not None}
    return int(bool(rules) and "violated" in statuses)

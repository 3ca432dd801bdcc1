"""What each command calls."""

import json
from argparse import Namespace

from cogame.display.blocks import Document
from cogame.display.solution import Solution
from cogame.errors import InputError
from cogame.files.reading import read


def solve(arguments: Namespace) -> None:
    """`cogame solve`."""
    solution = Solution(read(arguments.file))
    print(
        json.dumps(solution.as_json(), indent=2) if arguments.json else Document(solution.blocks())
    )


def check(arguments: Namespace) -> int:
    """`cogame check`."""
    from cogame.axioms.table import axiom_table
    from cogame.files.rules import load_rule

    if (arguments.file is None) == (arguments.players is None):
        raise InputError("cogame check needs either a FILE or --players N.")
    rules = arguments.rule and dict(map(load_rule, arguments.rule))
    game = arguments.file and read(arguments.file)
    table = axiom_table(
        rules, arguments.axiom, game, players=arguments.players, domain=arguments.domain
    )
    print(table)
    statuses = {verdict.status for verdict in table.values() if verdict is not None}
    return int(bool(rules) and "violated" in statuses)

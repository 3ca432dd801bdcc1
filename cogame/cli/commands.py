"""What each command calls."""

import json
from argparse import Namespace

from cogame.display.blocks import Document
from cogame.display.solution import Solution
from cogame.files.reading import read


def solve(arguments: Namespace) -> None:
    """`cogame solve`."""
    solution = Solution(read(arguments.file))
    print(
        json.dumps(solution.as_json(), indent=2) if arguments.json else Document(solution.blocks())
    )


def check(arguments: Namespace) -> None:
    """`cogame check`."""
    from cogame.axioms.table import axiom_table

    print(axiom_table(game=read(arguments.file)))

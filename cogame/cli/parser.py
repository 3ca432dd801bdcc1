"""The commands' arguments."""

from argparse import ArgumentParser

from cogame import __version__


def build_parser() -> ArgumentParser:
    """The parser for every command."""
    parser = ArgumentParser(prog="cogame", description="Exact cooperative game theory.")
    parser.add_argument("--version", action="version", version=f"cogame {__version__}")
    commands = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")

    solve = commands.add_parser("solve", help="a game's properties, values and core")
    solve.add_argument("file")
    solve.add_argument("--json", action="store_true", help="print JSON, with numbers as exact text")
    solve.add_argument("--value", action="append", help="a value to show, or 'all'; repeatable")

    power = commands.add_parser("power", help="voting power beside seat shares")
    power.add_argument("file", help='a file of names and seats, or "[51; 40, 35, 25]"')
    power.add_argument("--quota", help="votes (51), a share to reach (2/3, 60%%), or 'majority'")
    power.add_argument("--index", action="append", help="an index to show, or 'all'; repeatable")
    power.add_argument("--json", action="store_true", help="print JSON, with numbers as exact text")

    check = commands.add_parser("check", help="rules against axioms")
    check.add_argument("file", nargs="?", help="check on this game, instead of --players")
    check.add_argument("--players", type=int, help="check on all games of up to this many players")
    check.add_argument(
        "--rule",
        action="append",
        help="a value's name, or file.py:function; the status is 1 if it violates an axiom",
    )
    check.add_argument("--axiom", action="append", help="by default, the eight classical axioms")
    check.add_argument("--domain", help="monotone, superadditive, convex, balanced or simple")
    return parser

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

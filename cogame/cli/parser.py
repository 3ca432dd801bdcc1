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
    check.add_argument("file")
    return parser

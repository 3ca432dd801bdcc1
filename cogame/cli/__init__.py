"""The command line. It parses arguments, and leaves the work to the library."""

import os
import sys
from collections.abc import Sequence

from cogame.cli.parser import build_parser
from cogame.errors import CogameError


def main(argv: Sequence[str] | None = None) -> int:
    """Run a command. The status is 0, or 1 if an axiom is violated, or 2 for bad input."""
    arguments = build_parser().parse_args(argv)
    from cogame.cli import commands

    if hasattr(sys.stdout, "reconfigure"):
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        status: int | None = getattr(commands, arguments.command)(arguments)
        sys.stdout.flush()
    except CogameError as error:
        print(error, file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:  # such as a pipe into `head`
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 141
    return status or 0

"""Read a coalition-and-worth CSV."""

import csv
from pathlib import Path

from cogame.errors import CogameError, FileError, InputError
from cogame.exact.numbers import parse_number
from cogame.games.game import Game


def read(path: str | Path) -> Game:
    """Read a game from a CSV with a header, whose coalitions join their members with "+"."""
    try:
        header, *rows = csv.reader(Path(path).read_text("utf-8-sig").splitlines())
    except (OSError, ValueError) as error:
        raise FileError(f"{path}: {error}") from None
    try:
        worths = {tuple(s.strip() for s in row[0].split("+")): parse_number(row[1]) for row in rows}
        if len(worths) < len(rows):
            raise InputError("a coalition is given twice.")
        return Game(worths, kind="cost" if header[1].lower() == "cost" else "profit")
    except CogameError as error:
        raise type(error)(f"{path}: {error}") from None

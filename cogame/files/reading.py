"""`read`: a game from any file that people keep one in."""

import gc
import re
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from cogame.errors import InputError, InputTypeError
from cogame.files import seats, sheets, vectors
from cogame.files.layouts import columns_of
from cogame.files.tables import Options, from_columns
from cogame.games.game import Game


def read(
    path: str | Path,
    order: str | None = None,
    *,
    kind: str | None = None,
    missing: Any = None,
    dividends: bool = False,
    quota: Any = None,
    decimal: str | None = None,
    sheet: str | None = None,
    parameters: Iterable[str] = (),
) -> Game:
    """Read a table, a workbook, a vector, a saved game, or standard input for "-".

    A vector needs its `order`. `kind` overrides a heading of "cost". `missing` fills gaps.
    With `dividends` the numbers are Harsanyi dividends, and repeats add. With `quota` they are
    seats. `decimal` settles `1,000`, `sheet` picks one of a workbook's, and `parameters` declares
    names longer than a letter.
    """
    if not isinstance(path, str | Path):
        raise InputTypeError(f"read() takes a path, not a {type(path).__name__}.")
    names = (parameters,) if isinstance(parameters, str) else tuple(parameters)
    collecting = gc.isenabled()
    gc.disable()  # a million rows are a million lists, and none of them is garbage
    try:
        with sheets.located("standard input" if str(path) == "-" else path):
            game = _game(path, Options(order, missing, dividends, decimal, names), quota, sheet)
    finally:
        if collecting:
            gc.enable()
    return game if kind is None else Game.of(game.roster, game.form, kind)


def _game(path: str | Path, options: Options, quota: Any, name: str | None) -> Game:
    data = sheets.load(path)
    if data.startswith(b"PK") and b"coalitions.npy" in data[-1000:]:
        from cogame.files.foreign import from_archive

        return _whole(from_archive(data, options), options, quota)
    if sheets.is_workbook(data):
        sheet = sheets.from_workbook(data, name)
    else:
        text = sheets.decode(data)
        if re.match(r'\s*\{\s*"(?:[^"\\]|\\.)*"\s*:', text[:5000]):
            from cogame.files.foreign import from_json_text

            return _whole(from_json_text(text, options), options, quota)
        game = options.order is None and seats.from_notation(text[:100_000], quota)
        if game := game or vectors.from_code(text, options):
            return _whole(game, options, quota)
        sheet = sheets.from_text(text)
    if quota is not None:
        return seats.from_sheet(sheet, quota, options.decimal)
    if game := vectors.from_bare_numbers(sheet, options):
        return _whole(game, options, quota)
    return from_columns(columns_of(sheet), sheet.delimiter, options)


def _whole(game: Game, options: Options, quota: Any) -> Game:
    """A game that the file gave in full, so that an option to reinterpret it is a mistake."""
    if quota is not None or options.dividends:
        raise InputError("--quota and --dividends are for tables with a name in each row.")
    return game

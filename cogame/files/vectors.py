"""Vectors of worths, as R, MATLAB and Mathematica write them, or as bare numbers."""

import json
import re
from typing import Any

from cogame.errors import InputError
from cogame.exact.numbers import exact
from cogame.files.cells import looks_numeric
from cogame.files.sheets import Sheet
from cogame.files.tables import Options, check_version, read_worths
from cogame.games.forms import Tabled
from cogame.games.game import Game
from cogame.games.listing import ORDER_HELP

_COMMENT = re.compile(r"(?:#|^\s*%|;\s*%).*|\.\.\.\s*$", re.MULTILINE)
_STAMP = re.compile(r"^[#%] cogame (\w+): (.*)", re.MULTILINE)
_VECTOR = re.compile(
    r"\s*(?:[\w.]+\s*(?:<-|=)\s*)?(?:[cC]\s*\((.*)\)|\[([^\[\]]*)\]|\{([^{}]*)\})\s*[;']*\s*",
    re.DOTALL,
)


def from_code(text: str, options: Options) -> Game | None:
    """The game in `c(...)`, `[...]` or `{...}`, or None if the text is something else."""
    start = _COMMENT.sub("", text[:100_000]).lstrip()[:80]
    match = re.match(r"([\w.]+\s*(<-|=)\s*)?([cC]\s*\(|[\[{])", start) and _VECTOR.fullmatch(
        code := _COMMENT.sub("", text)
    )
    if not match or re.search(r"\n\s*[cC]\(", body := match[match.lastindex or 0]):
        return None
    cells, lines, line = [], [], code.count("\n", 0, match.start(match.lastindex or 0)) + 1
    spaced = "," not in body and ";" not in body
    for row in body.split("\n"):
        found = (
            row.split()
            if spaced
            else re.split(r"[,;](?![^()]*\))" if "(" in row else "[,;]", row.strip().rstrip(",;"))
            if row.strip()
            else []
        )
        cells += [
            re.sub(r"(?<=\d)L$", "", cell.strip()) if "L" in cell else cell.strip()
            for cell in found
        ]
        lines += [line] * len(found)
        line += 1
    if any(" " in cell and looks_numeric(cell) for cell in cells):
        raise InputError("Separate all of the vector's entries with commas, or all with spaces.")
    about: dict[str, Any] = {}
    if stamp := _STAMP.search(text):
        check_version(stamp[1])
        try:
            about = dict(json.loads(stamp[2]))
        except (ValueError, TypeError, RecursionError):
            raise InputError("The comment that starts with 'cogame' is damaged.") from None
    return _game(cells, lines, options._replace(decimal="."), about, ",")


def from_bare_numbers(sheet: Sheet, options: Options) -> Game | None:
    """The game in one row or one column of numbers, or None if the sheet has more."""
    rows, lines = sheet.rows, sheet.lines
    if len(rows) == 1 and len(rows[0]) > 2 and all(map(looks_numeric, rows[0][:3])):
        return _game(rows[0], lines * len(rows[0]), options, {}, sheet.delimiter)
    skip = int(not looks_numeric(rows[0][0]))
    if all(len(row) == 1 for row in rows) and len(rows) > skip and looks_numeric(rows[skip][0]):
        return _game([row[0] for row in rows[skip:]], lines[skip:], options, {}, None)
    return None


def _game(
    cells: list[str],
    lines: list[int],
    options: Options,
    about: dict[str, Any],
    delimiter: str | None,
) -> Game:
    order = options.order or about.get("order")
    if order is None:
        raise InputError(f"This is a vector, so state its order, as in --order size. {ORDER_HELP}")
    if about.get("order", order) != order:
        raise InputError(f"The file says that its order is {about['order']!r}, not {order!r}.")
    options = options._replace(
        parameters=(*options.parameters, *str(about.get("parameters", "")).split())
    )
    worths = read_worths(cells, lines, delimiter, options)
    game = Game.from_vector(worths, order, about.get("players"), about.get("kind", "profit"))
    if "baseline" not in about:
        return game
    return game.with_form(
        Tabled(game.table, exact(read_worths([str(about["baseline"])], [1], ",", options)[0]))
    )

"""A game from a column of coalitions and a column of worths."""

import re
from typing import Any, NamedTuple

from cogame.errors import CogameError, InputError
from cogame.exact.numbers import clip, exact
from cogame.files.cells import read_numbers
from cogame.files.formulas import parse_formula
from cogame.files.labels import Labels
from cogame.files.layouts import Columns, without_total
from cogame.files.sheets import located
from cogame.games.dividends import Sparse
from cogame.games.game import Game
from cogame.games.listing import from_masks
from cogame.games.players import Roster

VERSION = 1
_COSTS = re.compile(
    r"(\b|_)(costs?|kosten|co[uû]ts?|costes?|costos?|náklady)(\b|_)|^c\(s\)", re.IGNORECASE
)
_SAVINGS = re.compile(r"sav|avoid|reduc", re.IGNORECASE)
_SEATS = re.compile(r"seats?|weights?|votes?", re.IGNORECASE)


class Options(NamedTuple):
    """What the user has said about a file. See `read`."""

    order: str | None = None
    missing: Any = None
    dividends: bool = False
    decimal: str | None = None
    parameters: tuple[str, ...] = ()


def check_version(version: Any) -> None:
    """Refuse a file that a later cogame wrote."""
    if str(version) != str(VERSION):
        raise InputError(
            f"This is format version {clip(str(version))}, but this cogame reads {VERSION}. "
            "Upgrade it."
        )


def read_worths(
    cells: list[str], lines: list[int], delimiter: str | None, options: Options
) -> list[Any]:
    """Numbers and formulas."""
    worths = read_numbers(cells, lines, delimiter, options.decimal)
    declared, formulas = {name: dict[str, bool]() for name in options.parameters}, {}
    for k in (k for k, worth in enumerate(worths) if worth is None):
        if cells[k] not in formulas:
            with located(f"line {lines[k]}"):
                formulas[cells[k]] = parse_formula(cells[k], declared)
        worths[k] = formulas[cells[k]]
    return worths


def from_columns(columns: Columns, delimiter: str | None, options: Options) -> Game:
    """Read each entry, and make sure that every coalition has just one."""
    try:
        return _game(columns, delimiter, options)
    except CogameError as error:
        if columns.across:  # entries are numbered by column
            raise type(error)(re.sub(r"^line", "column", str(error))) from None
        raise


def _game(columns: Columns, delimiter: str | None, options: Options) -> Game:
    lines, heading = columns.lines, columns.worth_heading
    if version := re.search(r"\(cogame (\w+)\)", columns.label_heading):
        check_version(version[1])
    if names := re.search(r"\(parameters: (.*)\)", heading):
        options = options._replace(parameters=(*options.parameters, *names[1].split()))
        heading = heading[: names.start()]
    if _SEATS.fullmatch(heading.strip()) and not any(s in "".join(columns.labels) for s in "+|{"):
        raise InputError("These look like seats. To read them as a voting game, pass --quota.")
    if not lines:
        raise InputError("There is a header, but no coalition below it.")
    worths = read_worths(columns.worths, lines, delimiter, options)
    if options.dividends:
        kept = without_total(columns.labels, worths, lines)
        lines, worths = [lines[k] for k in kept], [worths[k] for k in kept]
        columns = columns._replace(labels=[columns.labels[k] for k in kept])
    complete = options.missing is None and not options.dividends
    labels = Labels(columns.labels, lines, complete, options.dividends, columns.players)
    if not labels.players:
        raise InputError("No coalition names a player.")
    roster = Roster(labels.players)
    kind = "cost" if _COSTS.search(heading) and not _SAVINGS.search(heading) else "profit"
    by_mask = dict(zip(labels.masks, worths, strict=True))
    whole = len(by_mask) - (0 in by_mask) == roster.everyone
    for k in (k for k, mask in enumerate(labels.masks) if not mask) if 0 in by_mask else ():
        if not columns.labels[k].strip() and worths[k] != 0 and (k or not whole):
            raise InputError(
                f"line {lines[k]}: the coalition is blank. Write {{}} for the empty one."
            )
    if options.dividends:
        dividends = dict.fromkeys(by_mask, exact(0))
        for mask, worth in zip(labels.masks, worths, strict=True):
            dividends[mask] = exact(dividends[mask] + exact(worth))
        return Game.of(roster, Sparse(roster.n, dividends), kind)
    if len(by_mask) < len(worths):
        first: dict[int, int] = {}
        for line, mask in zip(lines, labels.masks, strict=True):
            if mask in first:
                raise InputError(
                    f"lines {first[mask]} and {line} both give coalition "
                    f"{roster.coalition(mask)}. Remove one."
                )
            first[mask] = line
    if not whole and not columns.players:
        labels.check_spelling()
    return Game.of(roster, from_masks(roster, by_mask, options.missing, "--missing 0"), kind)

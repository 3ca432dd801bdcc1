"""Voting games from a list of seats, or from the notation [51; 40, 35, 25]."""

import re
from fractions import Fraction
from pathlib import Path
from typing import Any

from cogame.errors import InputError
from cogame.exact.numbers import Number, clip, exact, number_text
from cogame.files import sheets
from cogame.files.cells import looks_numeric, read_numbers
from cogame.games.families.voting import weighted_voting
from cogame.games.game import Game

_TOTAL = re.compile(
    r"(grand |sub-?)?(totals?|sum|summe|gesamt|insgesamt|totale|totaal|celkem|suma|razem|all)"
    r"( seats| votes| parties)?:?",
    re.IGNORECASE,
)
_WEIGHT = re.compile(
    r"\b(seats?|weights?|votes?|mandates?|sitze|sièges|escaños|seggi)\b", re.IGNORECASE
)
_BRACKETS = re.compile(r"\s*[\[({]\s*([^;:\[\]]+)[;:]([^;:\[\]]+)[\])}]\s*")


def quota_of(given: Any, weights: list[Number]) -> Number:
    """A quota in votes. "2/3" and "60%" are shares of the total, and "majority" is over half."""
    total, whole = sum(weights), all(weight.denominator == 1 for weight in weights)
    text = str(given).strip()
    if text.lower() == "majority":
        if not whole:
            raise InputError("A majority needs whole weights. Give the quota as a number.")
        return Fraction(total // 2 + 1)
    (quota,) = read_numbers([text], [1], None) if looks_numeric(text) else [None]
    if quota is None:
        raise InputError(
            f"The quota {clip(text)!r} isn't a number, a share such as 2/3, or 'majority'."
        )
    quota = exact(quota)
    if "%" in text or ("/" in text and quota <= 1) or (whole and quota < 1):
        return Fraction(-(-quota * total // 1)) if whole else quota * total
    return quota


def from_notation(text: str, quota: Any = None) -> Game | None:
    """The game `[quota; weight, weight, ...]`, or None if the text isn't in that notation."""
    match = _BRACKETS.fullmatch(text)
    if not match:
        return None
    if quota is not None:
        raise InputError("The brackets already hold a quota, so leave out --quota.")
    weights = [exact(weight) for weight in re.split(r"\s*,\s*|\s+", match[2].strip())]
    return weighted_voting(
        quota_of(match[1], weights)
        if "%" in match[1] or all(w.denominator == 1 for w in weights)
        else match[1],
        weights,
    )


def from_sheet(sheet: sheets.Sheet, quota: Any, decimal: str | None) -> Game:
    """A row for each voter, with its name and its weight. A total is checked, and is no voter."""
    rows = [[cell.strip() for cell in row] for row in sheet.rows]
    first = next((k for k, row in enumerate(rows) if any(map(looks_numeric, row[1:]))), None)
    if first is None:
        raise InputError("No row has a name and then a number of seats.")
    if first + 1 < len(rows) and _is_year_header(rows[first], rows[first + 1 :]):
        first += 1
    header = rows[first - 1] if first else []
    lines, rows = sheet.lines[first:], rows[first:]
    name, column = _columns(header, rows)
    while len(rows[-1]) == 1 and re.match(r"#|(source|note)s?\b", rows[-1][0], re.IGNORECASE):
        rows.pop()
    cells = [row[column] if column < len(row) else "" for row in rows]
    seats: dict[str, Number] = {}
    seen: dict[str, int] = {}
    numbers = read_numbers(cells, lines, sheet.delimiter, decimal)
    for line, row, cell, number in zip(lines, rows, cells, numbers, strict=False):
        voter = row[name] if name < len(row) else ""
        if len(row) > max(len(header), column + 1):
            raise InputError(f"line {line} has more cells than the others: {clip(str(row))}.")
        if number is None:
            raise InputError(
                f"line {line}: {voter!r} has {clip(cell)!r} seats, which is no number."
            )
        if not voter or _TOTAL.fullmatch(voter):
            others = sum(map(exact, filter(None, numbers))) - exact(number)
            if exact(number) != others:
                raise InputError(
                    f"line {line}: {voter or 'a row with no name'} has {cell}, but the others sum "
                    f"to {number_text(others)}. If it is a total, correct it or remove it."
                )
        elif seen.setdefault(voter.casefold(), line) != line:
            raise InputError(f"lines {seen[voter.casefold()]} and {line} both list {voter!r}.")
        else:
            seats[voter] = exact(number)
    return weighted_voting(quota_of(quota, list(seats.values())), seats)


def _is_year_header(row: list[str], rest: list[list[str]]) -> bool:
    labelled = row[0].casefold() in ("", "party", "state", "country", "name", "voter")
    return labelled and all(re.fullmatch(r"(19|20)\d\d", cell) for cell in row[1:]) and bool(rest)


def _columns(header: list[str], rows: list[list[str]]) -> tuple[int, int]:
    """Where the names and the weights are."""
    name = next((k for k, cell in enumerate(rows[0]) if cell and not looks_numeric(cell)), 0)
    numeric = [k for k, cell in enumerate(rows[0]) if k > name and looks_numeric(cell)]
    if len(numeric) > 1:
        labels = {k: header[k] for k in numeric if k < len(header)}
        numeric = [k for k, label in labels.items() if _WEIGHT.fullmatch(label)]
        numeric = [k for k in numeric if not labels[k].lower().startswith("vote")] or numeric
    if len(numeric) != 1:
        raise InputError("It's unclear which column has the weights. Head just that one 'seats'.")
    return name, numeric[0]


def read_seats(path: str | Path, quota: Any, decimal: str | None = None) -> Game:
    """Read a voting game from a file of names and seats."""
    with sheets.located(sheets.place_of(path)):
        data = sheets.load(path)
        sheet = (
            sheets.from_workbook(data, None)
            if sheets.is_workbook(path, data)
            else sheets.from_text(sheets.decode(data))
        )
        return from_sheet(sheet, quota, decimal)

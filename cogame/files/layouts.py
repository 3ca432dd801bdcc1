"""Find the coalitions and the worths in a sheet, however they are laid out."""

import re
from itertools import compress
from typing import Any, NamedTuple

from cogame.errors import InputError
from cogame.exact.numbers import clip, exact, number_text
from cogame.files.cells import looks_numeric
from cogame.files.labels import written
from cogame.files.sheets import Sheet

_COALITION = re.compile(r"(coalitions?|koali\w+|coalici\w+|members|players|subsets?|paths?)\b.*")
_WORTH = re.compile(
    r"(total[ _])?(worths?|values?|costs?|payoffs?|profits?|wert|conversions|[vc]\(s\))(\W.*)?"
)
_TOTAL = re.compile(
    r"(grand )?(totals?|sum|summe|gesamt|insgesamt|totale|totaal|celkem|suma|razem)"
    r":?( seats| votes)?|",
    re.IGNORECASE,
)
NOTE = re.compile(r"\s*(#|//|```|(sources?|notes?|generated|exported)\b)", re.IGNORECASE)
_FLAGS = dict.fromkeys(["1", "1.0", "x", "true", "yes", "y"], True) | dict.fromkeys(
    ["0", "0.0", "", "false", "no", "n"], False
)
_TOP = 30  # rows in which a header is looked for


class Columns(NamedTuple):
    """A label and a worth for each entry, with its line; and the text above them."""

    lines: list[int]
    labels: list[str]
    worths: list[str]
    label_heading: str = ""
    worth_heading: str = ""
    players: list[str] | None = None
    across: bool = False


def columns_of(sheet: Sheet) -> Columns:
    """Two columns, two rows, or a column for each player and one for the worth."""
    lines, rows = list(sheet.lines), list(sheet.rows)
    while rows and len(rows[-1]) == 1 and NOTE.match(rows[-1][0]):
        del rows[-1], lines[-1]
    if any(row[0].startswith("#") for row in rows):
        kept = [
            not row[0].startswith("#") or looks_numeric(row[-1]) and len(row) > 1 for row in rows
        ]
        lines, rows = list(compress(lines, kept)), list(compress(rows, kept))
    if len(rows) > 1 and len(rows[-1]) > 2 and all(len(row) < 2 for row in rows[:-2]):
        return _across(*rows[-2:])
    start = _first_entry(rows)
    header = (
        [cell.strip() for cell in rows[start - 1]] if start and len(rows[start - 1]) > 1 else []
    )
    lines, rows = lines[start:], rows[start:]
    if len(header) > 2:
        return _membership(header, lines, rows) or _chosen(header, lines, rows)
    if (
        header
        and _WORTH.fullmatch(header[0].casefold())
        and not _WORTH.fullmatch(header[1].casefold())
    ):
        header, rows = header[::-1], [row[1:] + row[:1] for row in rows]
    labels = [row[0] if len(row) < 3 else _joined(row[:-1], sheet.delimiter) for row in rows]
    worths = [row[-1] if len(row) > 1 else "" for row in rows]
    first, second = header or ("", "")
    return Columns(lines, labels, worths, first, second)


def without_total(names: list[str], numbers: list[Any], lines: list[int]) -> list[int]:
    """The rows to keep, where numbers add up. A total, or a row with no name, must be their sum."""
    totals = {k for k, name in enumerate(names) if _TOTAL.fullmatch(name.strip())}
    kept = [k for k in range(len(names)) if k not in totals]
    for k in sorted(totals):
        if exact(numbers[k]) != (others := sum(exact(numbers[j]) for j in kept)):
            raise InputError(
                f"line {lines[k]}: {names[k].strip() or 'a row with no name'} has "
                f"{number_text(exact(numbers[k]))}, but the others sum to {number_text(others)}. "
                "Correct it, or remove it."
            )
    return kept


def _joined(cells: list[str], delimiter: str | None) -> str:
    """Members that were split at their own separator, because no quotes held them together."""
    return (" " if delimiter == " " else ",").join(cell for cell in cells if cell.strip())


def _is_header(row: list[str]) -> bool:
    cells = [cell.strip().casefold() for cell in row]
    worded = any(map(_COALITION.fullmatch, cells)) and any(map(_WORTH.fullmatch, cells))
    return len(cells) > 1 and (
        "coalition" in cells or (worded and not any(map(looks_numeric, cells)))
    )


def _first_entry(rows: list[list[str]]) -> int:
    """The first row with a number, or whose label recurs below. Titles and a header come before."""
    top = rows[:_TOP]
    if headed := [k for k, row in enumerate(top) if _is_header(row)]:
        return headed[0] + 1
    words = [set(re.findall(r"\w+", row[0].casefold())) for row in [*top, *rows[_TOP:][-_TOP:]]]
    for k, row in enumerate(top):
        recurs = words[k] and any(words[k] < later for later in words[k + 1 :])
        if len(row) > 1 and looks_numeric(row[-1]) or (recurs and len(row) < 3):
            return k
        if (
            len(row) > 1
            and k
            and any(map(looks_numeric, row))
            and not any(map(looks_numeric, top[k - 1]))
        ):
            return k
    if len(rows) > 1 and len(rows[-1]) > 1:
        return len(rows) - 1  # one player, whose worth is a formula
    raise InputError("No row has a coalition and then a worth, such as: A+B,5")


def _across(labels: list[str], worths: list[str]) -> Columns:
    if len(worths) > len(labels):
        raise InputError(
            f"There are {len(labels)} coalitions in one row, but {len(worths)} worths."
        )
    worths = worths + [""] * (len(labels) - len(worths))
    recurs = any(labels[0].strip("{} ") in re.findall(r"\w+", label) for label in labels[1:])
    headed = [k for k, cell in enumerate(worths) if _WORTH.fullmatch(cell.strip().casefold())]
    headed = headed or [0] * (not looks_numeric(worths[0]) and not recurs)
    kept = [
        k
        for k, label in enumerate(labels)
        if k not in headed[:1] and (looks_numeric(worths[k]) or not NOTE.match(label))
    ]
    heading = worths[headed[0]] if headed else ""
    return Columns(
        [k + 1 for k in kept],
        [labels[k] for k in kept],
        [worths[k] for k in kept],
        "",
        heading,
        across=True,
    )


def _cells(header: list[str], lines: list[int], rows: list[list[str]]) -> list[list[str]]:
    """The sheet by columns."""
    for line, row in zip(lines, rows, strict=True):
        if len(row) > len(header):
            raise InputError(
                f"line {line} has more cells than the header: {clip(', '.join(row))!r}."
            )
    return [[row[k].strip() if k < len(row) else "" for row in rows] for k in range(len(header))]


def _is_index(heading: str, column: list[str]) -> bool:
    counting = any(column == list(map(str, range(k, k + len(column)))) for k in (0, 1))
    return counting and (len(column) > 3 or heading.casefold() in ("", "id", "index", "#"))


def _membership(header: list[str], lines: list[int], rows: list[list[str]]) -> Columns | None:
    cells = _cells(header, lines, rows)
    used = [k for k in range(len(header)) if k or not _is_index(header[0], cells[0])]
    named = [k for k in used if _WORTH.fullmatch(header[k].casefold())]
    worth = named[0] if len(named) == 1 else used[-1]
    read = {k: [_FLAGS.get(cell.casefold()) for cell in cells[k]] for k in used if k != worth}
    notes = [
        k for k in read if named and not any(map(looks_numeric, cells[k])) and not any(read[k])
    ]
    used = [k for k in read if k not in notes]
    flags = [read[k] for k in used]
    mixed = any(2 * column.count(None) >= len(column) for column in flags)
    if (
        len(used) < 2
        or mixed
        or any(_COALITION.fullmatch(heading.casefold()) for heading in header)
    ):
        return None
    for k, column in zip(used, flags, strict=True):
        if None in column:
            row = column.index(None)
            raise InputError(
                f"line {lines[row]}: {clip(cells[k][row])!r} under {header[k]!r} must be 1 or 0."
            )
    names = [written(header[k], plain=False) for k in used]
    labels = ["{" + ",".join(compress(names, row)) + "}" for row in zip(*flags, strict=True)]
    return Columns(lines, labels, cells[worth], "", header[worth], [header[k] for k in used])


def _chosen(header: list[str], lines: list[int], rows: list[list[str]]) -> Columns:
    """Among further columns, such as an index or notes, the two that matter."""
    cells, headings = _cells(header, lines, rows), [heading.casefold() for heading in header]
    used = [
        k
        for k, column in enumerate(cells)
        if any(column) and not _is_index(header[k], column) or _WORTH.fullmatch(headings[k])
    ]
    numeric = [k for k in used if 2 * sum(map(looks_numeric, cells[k][:99])) > len(cells[k][:99])]
    labels = (
        [k for k in used if _COALITION.fullmatch(headings[k])]
        or [k for k in used if k not in numeric]
        or used
    )
    worths = [k for k in used if _WORTH.fullmatch(headings[k])] or [
        k for k in numeric if k not in labels[:1]
    ]
    if len(worths) != 1 or not labels:
        raise InputError(
            f"It's unclear which columns to read, of {clip(', '.join(header), 200)}. Head one "
            "'coalition', and just one 'worth' or 'cost'."
        )
    return Columns(lines, cells[labels[0]], cells[worths[0]], header[labels[0]], header[worths[0]])

"""JSON of any origin, and the games that shapiq saves."""

import io
import json
import zipfile
from typing import Any

import numpy as np

from cogame import limits
from cogame.errors import CogameError, InputError
from cogame.exact.masks import to_masks
from cogame.exact.numbers import clip, number_text, parse_number
from cogame.files.layouts import Columns
from cogame.files.saved import from_json
from cogame.files.tables import Options, from_columns
from cogame.games.game import Game
from cogame.games.listing import from_masks
from cogame.games.players import Roster

_DAMAGE = (
    KeyError,
    IndexError,
    TypeError,
    ValueError,
    AttributeError,
    RecursionError,
    zipfile.BadZipFile,
)


def _unique(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    found: dict[str, Any] = {}
    for key, value in pairs:
        if key in found:
            raise InputError(f"{clip(key)!r} is given twice.")
        found[key] = value
    return found


def _damaged(error: Exception) -> CogameError:
    if isinstance(error, CogameError):
        return error
    if isinstance(error, json.JSONDecodeError):
        return InputError(f"line {error.lineno}: this isn't valid JSON: {error.msg}.")
    what = f"it lacks {error}" if isinstance(error, KeyError) else clip(str(error), 200)
    return InputError(f"This saved game is damaged: {what}.")


def from_json_text(text: str, options: Options) -> Game:
    """cogame's JSON, shapiq's, or an object from coalitions to worths."""
    try:
        saved = json.loads(text, parse_float=parse_number, object_pairs_hook=_unique)
        if saved.get("format") == "cogame":
            return from_json(saved)
        if "data_type" in saved or "metadata" in saved:
            about, masks = saved["metadata"], dict[int, Any]()
            numbers = Roster(range(int(about["n_players"])))
            for key, worth in saved["data"].items():
                mask = 0 if key == "Empty" else numbers.mask([int(k) for k in key.split(",")])
                if masks.setdefault(mask, worth) is not worth:
                    raise InputError(f"coalition {numbers.coalition(mask)} is given twice.")
            return _shapiq(
                about.get("player_names") or numbers.players,
                numbers.n,
                masks,
                about.get("normalization_value"),
                options,
            )
    except _DAMAGE as error:
        raise _damaged(error) from None
    lines = (
        [
            text.count("\n", 0, max(text.find(json.dumps(key, ensure_ascii=False)), 0)) + 1
            for key in saved
        ]
        if len(saved) < 5000
        else [1] * len(saved)
    )
    return from_columns(
        Columns(lines, list(saved), [*map(number_text, saved.values())]), ",", options
    )


def from_archive(data: bytes, options: Options) -> Game:
    """shapiq's .npz."""
    try:
        limits.FILE.check(
            sum(entry.file_size for entry in zipfile.ZipFile(io.BytesIO(data)).infolist())
        )
        saved = np.load(io.BytesIO(data), allow_pickle=False)
        rows, worths = saved["coalitions"].astype(bool), saved["values"]
        masks = dict(zip(to_masks(rows), worths, strict=True))
        if len(masks) < len(rows):
            raise InputError("A coalition is given twice.")
        return _shapiq(
            range(rows.shape[1]), rows.shape[1], masks, saved["normalization_value"], options
        )
    except _DAMAGE as error:
        raise _damaged(error) from None


def _shapiq(names: Any, n: int, worths: dict[int, Any], empty: Any, options: Options) -> Game:
    roster = Roster(names)
    if roster.n != n:
        raise InputError(f"The game has {n} players, but {roster.n} are named.")
    return Game.of(
        roster, from_masks(roster, {0: empty or 0} | worths, options.missing, "--missing 0")
    )

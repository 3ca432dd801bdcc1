"""Coalitions as people write them: A+B, "A, B", {A, B}, A|B, AB, N or {}."""

import json
import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Sequence
from difflib import get_close_matches
from itertools import compress, count
from typing import Any

from cogame import limits
from cogame.errors import InputError, suggestion
from cogame.exact.masks import members
from cogame.exact.numbers import clip
from cogame.games.players import Roster

NOBODY = {"", "∅", "ø", "0", "-", "empty", "empty set", "none", "nobody", "set()", "frozenset()"}
EVERYBODY = {"n", "all", "everyone", "grand", "grand coalition"}
_WORDS = NOBODY | EVERYBODY
_SEPARATORS = ("+", "|", ";", ",", ">", "&", " and ")
_CALL = re.compile(r"(?:[vcVC]|frozenset)\s*\((.*)\)", re.DOTALL)
_QUOTED = re.compile(r"""\s*(?:("(?:[^"\\]|\\.)*")|'([^']*)'|([^,"]+?))\s*(?:,|$)""")
_BRACKETS = {"{}", "()", "[]"}
Splitter = Callable[[str], list[str]]


def unwrapped(label: str) -> str:
    """A label without `v( )` and brackets."""
    label = label.strip()
    if label[-1:] == ")" and (call := _CALL.fullmatch(label)):
        label = call[1].strip()
    return label[1:-1].strip().removesuffix(",") if label[:1] + label[-1:] in _BRACKETS else label


def written(name: str, plain: bool) -> str:
    """A name as it goes between braces. Any that could be misread is quoted, as in JSON."""
    return (
        name
        if plain
        else json.dumps(name, ensure_ascii=name != name.encode(errors="replace").decode())
    )


def _quoted(text: str) -> list[str]:
    names, at = [], 0
    while at < len(text):
        match = _QUOTED.match(text, at)
        try:
            names.append(json.loads(match[1]) if match[1] else match[2] or match[3])  # type: ignore[index]
        except (TypeError, ValueError):
            raise InputError(f"the quotes in {clip(text)!r} don't pair up.") from None
        at = match.end()  # type: ignore[union-attr]
    return names


def _at(*separators: str) -> Splitter:
    pattern = re.compile("|".join(map(re.escape, separators)))
    return lambda text: [" ".join(name.split()) for name in pattern.split(text)]


class Labels:
    """The players that a file's labels name, in order of appearance, and each label's mask.

    `complete` says that every coalition is listed, which settles what `12`, `N` and `0` mean.
    """

    def __init__(
        self,
        labels: Sequence[str],
        lines: Sequence[int],
        complete: bool,
        paths: bool,
        players: list[str] | None = None,
    ) -> None:
        self.lines, self.complete, self.paths = lines, complete, paths
        bracketed = any(map("".join(labels).__contains__, "([{"))
        self.texts = list(map(unwrapped if bracketed else str.strip, labels))
        self.bits: dict[Any, int] = {
            name: 1 << k for k, name in enumerate(Roster(players).players if players else ())
        }
        self.separator: str | None = None
        wordy = compress(count(), map(_WORDS.__contains__, map(str.casefold, self.texts)))
        words = {k for k in wordy if self.texts[k] and "{" not in labels[k]}  # {N} is a name
        others = (
            [text for k, text in enumerate(self.texts) if k not in words] if words else self.texts
        )
        split = self._splitter(others, {self.texts[k].casefold() for k in words})
        if split is not _quoted:  # `N` and `0` are names if they are ever members
            words -= {
                k
                for k in words
                if any(self.texts[k] in t and self.texts[k] in split(t) for t in others)
            }
        words = words if len(labels) > 1 else set()
        self.masks = self._masks(split, words)
        self._settle_words(sorted(words))
        if split is not _quoted:
            self._fold_case()
        self.players = list(self.bits)

    def _splitter(self, texts: list[str], words: set[str]) -> Splitter:
        """The first way to split the labels under which every member is also listed alone."""
        joined = "\n".join(texts)
        quotes = '"' in joined or "'" in joined  # far quicker than the search
        if quotes and re.search(r"""^["']|, ?["']""", joined, re.MULTILINE):
            return _quoted
        present = [s for s in _SEPARATORS if s in joined]
        if ">" in present and not self.paths and len(present) == 1:
            raise InputError("These look like paths. To read them as dividends, pass --dividends.")
        if len(present) == 1 and present[0] in "+|;,>":
            self.separator = present[0]
            return _at(*present)
        usual = [s for s in present if s in "+|;,>"]
        options = [_at(*some) for some in (usual, *([s] for s in present), present) if some]
        options += [] if usual else [str.split, lambda text: list("".join(text.split()))]
        for split in options:
            groups = [split(text.casefold()) for text in texts if text]
            alone = {group[0] for group in groups if len(group) == 1}
            allowed = alone | words
            strays = sum(not allowed.issuperset(group) for group in groups)
            if len(alone) < len(groups) and strays <= len(groups) // 7 * self.complete and alone:
                if (
                    split is options[-1]
                    and not usual
                    and not self.complete
                    and joined.replace("\n", "").isdigit()
                ):
                    break
                return split
        if not usual and not self.complete and not self.paths and len(texts) > 1:
            raise InputError(
                f"It's unclear whether {max(texts, key=len)[:60]!r} is one player or several. "
                "Join a coalition's members with +."
            )
        return _at(*usual) if usual else lambda text: [text]

    def _masks(self, split: Splitter, skipped: set[int]) -> list[int]:
        """Most labels are an earlier one and one more player, and so need no splitting."""
        masks, known, separator = [0] * len(self.texts), dict[str, int](), self.separator or "\0"
        for k, text in enumerate(self.texts):
            head, _, tail = text.rpartition(separator)
            start, bit = known.get(head.rstrip()), known.get(tail.lstrip())
            if start and bit and not start & bit:
                masks[k] = known[text] = start | bit
            elif text and k not in skipped:
                masks[k] = known[text] = self._mask(split, k)
        return masks

    def _mask(self, split: Splitter, k: int) -> int:
        place, mask = f"line {self.lines[k]}", 0
        try:
            names = split(self.texts[k])
        except InputError as error:
            raise InputError(f"{place}: {error}") from None
        for name in names:
            if split is not _quoted:
                name = unicodedata.normalize("NFC", name)
                if not name:
                    raise InputError(f"{place}: {clip(self.texts[k])!r} has a blank member.")
            bit = self.bits.setdefault(name, 1 << len(self.bits))
            if mask & bit and not self.paths:
                raise InputError(f"{place}: {clip(self.texts[k])!r} lists {name!r} twice.")
            mask |= bit
        limits.NAMES.check(len(self.bits))
        return mask

    def _settle_words(self, rows: list[int]) -> None:
        """Rows for nobody and everybody."""
        for k in rows:
            text = self.texts[k]
            if not self.complete and text.casefold() in ("n", "0"):
                meaning = "nobody: write {}" if text == "0" else "everyone: write 'all'"
                raise InputError(
                    f"line {self.lines[k]}: with gaps allowed, {text!r} could be a player (write "
                    f"{{{text}}}) or {meaning}."
                )
            if text.casefold() in EVERYBODY:
                self.masks[k] = (1 << len(self.bits)) - 1

    def _fold_case(self) -> None:
        """Spellings that differ in case are one player, unless a coalition holds both."""
        spellings: dict[str, list[str]] = {}
        for name in self.bits:
            spellings.setdefault(name.casefold(), []).append(name)
        if len(spellings) == len(self.bits):
            return
        everyone = (1 << len(self.bits)) - 1
        listed = [
            m
            for m, text in zip(self.masks, self.texts, strict=True)
            if m != everyone or text.casefold() not in EVERYBODY
        ]
        groups = []
        for names in spellings.values():
            together = sum(self.bits[name] for name in names)
            distinct = any((mask & together).bit_count() > 1 for mask in listed)
            groups += [[name] for name in names] if distinct else [names]
        moved = {
            self.bits[name].bit_length() - 1: 1 << k
            for k, names in enumerate(groups)
            for name in names
        }
        self.masks = [sum({moved[k] for k in members(mask)}) for mask in self.masks]
        self.bits = {names[0]: 1 << k for k, names in enumerate(groups)}

    def check_spelling(self) -> None:
        """In a file with gaps, a name that is used once is likely a slip."""
        counts = Counter(k for mask in self.masks for k in members(mask))
        usual = [self.players[k] for k, uses in counts.items() if uses > 1]
        for k in (k for k, uses in counts.items() if uses == 1 and usual):
            name, row = (
                self.players[k],
                next(r for r, mask in enumerate(self.masks) if mask >> k & 1),
            )
            close = not re.search(r"\d", name) and get_close_matches(name, usual, 1, 0.8)
            if (self.complete and len(self.masks) >= 2 ** len(usual) - 1 > 1) or (
                close and self.masks[row] != 1 << k
            ):
                raise InputError(
                    f"line {self.lines[row]}: {clip(name)!r} is in no other coalition."
                    f"{suggestion(name, usual)} The others are {clip(', '.join(usual), 200)}."
                )

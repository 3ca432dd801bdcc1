"""The rule under test, as an axiom's definition sees it."""

import math
import pickle
import random
from collections.abc import Hashable, Iterator
from contextlib import contextmanager
from fractions import Fraction
from typing import Any

import numpy as np

from cogame.errors import (
    CogameError,
    EvaluationError,
    InputTypeError,
    LimitError,
    UndecidedError,
    UndefinedError,
)
from cogame.exact.numbers import ZERO, clip, exact
from cogame.games.allocation import Allocation
from cogame.games.game import Game
from cogame.values.registry import Rule


def name_of(rule: Rule) -> str:
    """What to call a rule in a verdict."""
    name = getattr(rule, "__name__", None) or getattr(getattr(rule, "func", None), "__name__", None)
    return "the rule" if name in (None, "<lambda>") else str(name)


class Subject:
    """Calls a rule, checks what it returns, and makes that an `Allocation`.

    Division by zero, NaN and `UndefinedError` all mean that the rule is undefined on the game.
    """

    def __init__(self, rule: Rule, name: str | None = None) -> None:
        if not callable(rule):
            raise InputTypeError(f"A rule must be callable, not {clip(repr(rule))}.")
        self.rule, self.name = rule, name or name_of(rule)
        self.floats = self.erratic = self._watched = False
        self.tolerance = ZERO
        self.latest: Game | None = None
        self.memo: dict[Hashable, tuple[Game, Allocation, Fraction]] = {}

    def __call__(self, game: Game) -> Allocation:
        self.latest = game
        key = _fingerprint(game)
        if key not in self.memo:
            if len(self.memo) > (1024 if game.n <= 6 else 2):
                del self.memo[next(reversed(self.memo))]  # the earliest games recur most
            self.memo[key] = (game, *self._apply(game))
            if self._watched and self._apply(game)[0] != self.memo[key][1]:
                self.erratic = True
        _, payoffs, tolerance = self.memo[key]
        self.tolerance = max(self.tolerance, tolerance)
        return payoffs

    @contextmanager
    def watched(self) -> Iterator[None]:
        """Meanwhile, call the rule twice on each game, and notice any use of global randomness."""
        before, self._watched = _random_state(), True
        self.memo.clear()
        try:
            yield
        finally:
            self._watched = False
            self.erratic |= _random_state() != before

    def _apply(self, game: Game) -> tuple[Allocation, Fraction]:
        try:
            result = self.rule(game)
        except (UndefinedError, UndecidedError, LimitError):
            raise
        except ZeroDivisionError as error:
            raise UndefinedError("It divides by zero.") from error
        except Exception as error:
            raise EvaluationError(
                f"{self.name} raised {error!r} on this game. If it isn't defined there, raise "
                f"cogame.UndefinedError.\n{game}"
            ) from error
        if isinstance(result, Allocation) and result.players == game.players:
            return result, ZERO
        try:
            entries = game.roster.entries(result, "The result")
            floats = [x for x in entries if isinstance(x, float | np.floating)]
            if not all(map(math.isfinite, floats)):
                raise UndefinedError("It returns NaN or infinity.")
            payoffs = Allocation(game, entries, self.name)
        except UndefinedError:
            raise
        except CogameError as error:
            raise type(error)(
                f"{self.name} must return a payoff for each player. {error}"
            ) from None
        self.floats |= bool(floats)
        return payoffs, _rounding(floats, game) if floats else ZERO


def _random_state() -> bytes:
    return pickle.dumps((random.getstate(), np.random.get_state()))


def _rounding(floats: list[Any], game: Game) -> Fraction:
    """The error that honest float arithmetic could make: in the payoffs, and by cancellation."""
    epsilon = max(float(np.finfo(type(x)).eps) for x in floats)
    worths = game.table.floats() if game.form.tabled else [float(game.total)]
    largest = float(max(map(abs, floats)))
    return exact(epsilon**0.6 * largest + 100 * epsilon * float(np.abs(worths).max()))


def _fingerprint(game: Game) -> Hashable:
    """Small tables of machine integers are known by content, and other games by identity."""
    if game.n > 6 or not game.form.tabled or game.table.data.dtype == object:
        return id(game)
    return game.players, game.kind, game.baseline, game.table.scale, game.table.data.tobytes()

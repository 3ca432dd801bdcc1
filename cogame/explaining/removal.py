"""The ways to make a game of a row: what a model predicts when only some features are known."""

from collections.abc import Callable, Iterator
from functools import cached_property
from typing import Any

import numpy as np

from cogame.errors import EvaluationError, InputError, UndefinedError
from cogame.exact.masks import members
from cogame.exact.numbers import Array, Number, clip
from cogame.exact.table import Table
from cogame.explaining.data import Arrays
from cogame.games.players import Roster
from cogame.workers import spread

CELLS = 1 << 20  # entries in one call of the model


class Interventional:
    """Absent features take the values of each background row in turn.

    A coalition is a boolean row over the `features`, each of which owns one or more columns.
    """

    def __init__(
        self,
        model: Callable[[Any], Any],
        data: Arrays,
        features: Roster,
        masks: list[int],
        seed: int,
    ) -> None:
        self.model, self.data, self.features, self.seed = model, data, features, seed
        self.owner = np.zeros(len(data.columns), int)
        for feature, mask in enumerate(masks):
            self.owner[list(members(mask))] = feature
        self.draws = data.size

    def predict(self, rows: Any) -> Array:
        """The model's predictions, checked."""
        try:
            found = np.asarray(self.model(rows))
        except Exception as error:
            raise EvaluationError(
                f"The model raised {clip(repr(error), 400)} on {len(rows):,} rows."
            ) from error
        if found.ndim not in (1, 2) or len(found) != len(rows):
            raise InputError(
                f"The model must return a prediction, or a row of outputs, for each of "
                f"{len(rows):,} rows, but returned shape {found.shape}."
            )
        if found.dtype.kind not in "biufO" or isinstance(found.flat[0], str):
            raise InputError(
                f"The model returned {found.flat[0]!r}. Explain numbers, such as predict_proba's."
            )
        return found

    def own(self, rows: Array) -> Array:
        """The predictions for rows of the pool, unchanged."""
        pieces = np.array_split(rows, 1 + len(rows) * len(self.owner) // CELLS)
        sources = (
            np.broadcast_to(piece, (len(self.owner), len(piece))) for piece in pieces if len(piece)
        )
        return np.concatenate([self.predict(self.data.gathered(source)) for source in sources])

    def outcomes(self, rows: Array, coalitions: Array) -> tuple[Array, Array | None]:
        """Predictions by row and coalition, draw and output; and which draws count, if not all."""
        found = self.predict(self.data.hybrids(rows, coalitions[:, self.owner]))
        return found.reshape(len(rows) * len(coalitions), self.draws, -1), None

    def _means(self, task: tuple[Array, Array]) -> Array:
        found, counted = self.outcomes(*task)
        weights = (
            np.full(self.draws, 1 / self.draws)
            if counted is None
            else counted / counted.sum(axis=1)[:, None]
        )
        means = (weights[..., None, :] @ found.astype(float, copy=False))[..., 0, :]
        if not np.isfinite(means).all():
            row, coalition = divmod(int(np.argmin(np.isfinite(means).all(axis=1))), len(task[1]))
            known = [self.features.players[k] for k in np.flatnonzero(task[1][coalition])]
            raise InputError(
                f"The model returned NaN or infinity for row {task[0][row]}, "
                f"given {clip(str(known), 200)}."
            )
        return means.reshape(len(task[0]), len(task[1]), -1)

    def _tasks(self, rows: Array, coalitions: Array) -> Iterator[tuple[Array, Array]]:
        fit = max(CELLS // (self.draws * len(self.owner)), 1)
        for first in range(0, len(rows), step := max(fit // len(coalitions), 1)):
            for start in range(0, len(coalitions), fit):
                yield rows[first : first + step], coalitions[start : start + fit]

    def means(
        self, rows: Array, coalitions: Array, n_jobs: int | None, advance: Callable[[int], object]
    ) -> Array:
        """The expected predictions, by row, coalition and output."""
        pieces = []
        for piece in spread(self._means, list(self._tasks(rows, coalitions)), n_jobs):
            pieces.append(piece.reshape(-1, piece.shape[2]))
            advance(len(pieces[-1]))
        return np.concatenate(pieces).reshape(len(rows), len(coalitions), -1)

    def exact_means(self, row: int, output: int, coalitions: Array) -> list[Number]:
        """The same for one row and output, with no rounding beyond the model's own."""
        means = []
        for task in self._tasks(np.array([row]), coalitions):
            found, counted = self.outcomes(*task)
            table = Table.of(found[..., output].ravel())
            counts = np.ones((len(task[1]), self.draws), int) if counted is None else counted * 1
            totals = (table.widened(self.draws).reshape(-1, self.draws) * counts).sum(axis=1)
            means += [
                table.number(t) / c
                for t, c in zip(totals, counts.sum(axis=1).tolist(), strict=True)
            ]
        return means


class Baseline(Interventional):
    """Absent features take the values of one row."""

    def __init__(self, *arguments: Any) -> None:
        super().__init__(*arguments)
        if self.draws != 1:
            raise InputError(f"A baseline is one row, but the background has {self.draws:,}.")


class Matching(Interventional):
    """The mean prediction over the background rows that match the row on the known features."""

    @cached_property
    def _predictions(self) -> Array:
        return self.own(np.arange(self.draws)).reshape(1, self.draws, -1)

    @cached_property
    def _codes(self) -> Array:
        """Equal entries get equal numbers, missing ones included."""
        codes = []
        for k in range(len(self.owner)):
            seen: dict[Any, int] = {}
            entries = (
                x if str(x) not in ("nan", "<NA>", "NaT") else None
                for x in self.data.column(k).tolist()
            )
            codes.append([seen.setdefault(entry, len(seen)) for entry in entries])
        return np.array(codes)

    def outcomes(self, rows: Array, coalitions: Array) -> tuple[Array, Array | None]:
        known, counted = coalitions[:, self.owner].astype(np.float32), []
        for row in rows:
            differs = self._codes[:, : self.draws] != self._codes[:, self.draws + row, None]
            if differs.any(axis=0).all():
                raise UndefinedError(
                    f"No background row equals row {row}, so its conditional game doesn't exist. "
                    'Add the row to the background or, if continuous, pass game="gaussian".'
                )
            counted.append(known @ differs == 0)
        return self._predictions, np.vstack(counted)


class Gaussian(Interventional):
    """Absent features are drawn from a fitted Gaussian, given the known ones (Aas and others 2021).

    All coalitions share the draws, which come in mirrored pairs, so a linear model is exact.
    """

    def __init__(self, *arguments: Any) -> None:
        super().__init__(*arguments)
        try:
            pool = np.array([self.data.column(k) for k in range(len(self.owner))], float).T
        except (TypeError, ValueError):
            pool = np.array([np.nan])
        if not np.isfinite(pool).all() or self.data.size < 2:
            raise InputError(
                "The Gaussian game needs two or more background rows, and only finite numbers."
            )
        background, self.rows = np.split(pool, [self.data.size])
        self.spread = np.where(np.ptp(background, axis=0) > 0, background.std(axis=0), 1)
        scores = (background - background.mean(axis=0)) / self.spread
        self.correlation, self.draws = (
            scores.T @ scores / (len(scores) - 1),
            max(256, 2 * len(self.owner)),
        )
        noise = np.random.default_rng(self.seed).multivariate_normal(
            0 * self.spread, self.correlation, self.draws // 2, check_valid="ignore"
        )
        self.sample = background.mean(axis=0) + np.vstack([noise, -noise]) * self.spread

    def outcomes(self, rows: Array, coalitions: Array) -> tuple[Array, Array | None]:
        known, x = coalitions[:, None, self.owner], self.rows[rows, None, None]
        inverse = np.linalg.pinv(
            self.correlation * known * known.swapaxes(1, 2), 1e-10, hermitian=True
        )
        moved = (
            self.sample
            + (x - self.sample) / self.spread @ (inverse @ self.correlation) * self.spread
        )
        found = self.predict(
            self.data.rebuilt(np.where(known, x, moved).reshape(-1, len(self.owner)))
        )
        return found.reshape(len(rows) * len(coalitions), self.draws, -1), None


REMOVALS: dict[str, type[Interventional]] = {
    "interventional": Interventional,
    "baseline": Baseline,
    "conditional": Matching,
    "gaussian": Gaussian,
}

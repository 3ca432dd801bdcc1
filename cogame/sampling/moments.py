"""Running means and variances."""

import numpy as np

from cogame.exact.numbers import Array
from cogame.sampling.result import Sampled


class Moments:
    """Welford's update for several streams, a batch at a time. It never forms a sum of squares."""

    def __init__(self, streams: int) -> None:
        self.count, self.mean, self._spread = np.zeros((3, streams))

    def add(self, batch: Array, stream: int | slice = slice(None)) -> None:
        """Take in draws: a row for each, with a column for each stream unless one is named."""
        if len(batch):
            mean = batch.mean(axis=0)
            before, step = self.count[stream].copy(), mean - self.mean[stream]
            self.count[stream] += len(batch)
            share = len(batch) / self.count[stream]
            self.mean[stream] += step * share
            self._spread[stream] += ((batch - mean) ** 2).sum(axis=0) + step**2 * before * share

    @property
    def variance(self) -> Array:
        """The sample variance, which is infinite until there are two draws."""
        return np.where(self.count > 1, self._spread / np.maximum(self.count - 1, 1), np.inf)

    def result(self) -> Sampled:
        """The means, with their standard errors."""
        return Sampled(self.mean, np.sqrt(self.variance / self.count), self.count - 1)

"""Point values and power indices. Importing this package fills the catalogue of rules."""

from cogame.values import semivalues  # isort: skip  (first, so that it heads the catalogue)
from cogame.values import compromise, egalitarian, power

__all__ = ["compromise", "egalitarian", "power", "semivalues"]

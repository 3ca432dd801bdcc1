"""Point values and power indices. Importing this package fills the catalogue of rules."""

from cogame.values import semivalues

__all__ = ["semivalues"]

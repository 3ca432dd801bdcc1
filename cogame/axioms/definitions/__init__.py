"""The built-in axioms. Importing this package registers them."""

from cogame.axioms.definitions import classical

__all__ = ["classical"]

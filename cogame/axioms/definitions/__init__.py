"""The built-in axioms. Importing this package registers them."""

from cogame.axioms.definitions import classical, consistency, guarantees, invariance

__all__ = ["classical", "consistency", "guarantees", "invariance"]

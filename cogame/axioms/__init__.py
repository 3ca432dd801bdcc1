"""Axioms, and the checker that decides, searches and proves them."""

from cogame.axioms import definitions, premises

__all__ = ["definitions", "premises"]

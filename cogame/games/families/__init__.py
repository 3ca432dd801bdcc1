"""Families of games. Importing this package fills the catalogue of families."""

from cogame.games.families import basic, claims, graphs, markets, typed, voting

__all__ = ["basic", "claims", "graphs", "markets", "typed", "voting"]

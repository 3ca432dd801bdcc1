"""Proof by running a rule on symbolic numbers, down every path that it can take."""

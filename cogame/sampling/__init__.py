"""Estimators of values, for games too large or too costly to enumerate."""

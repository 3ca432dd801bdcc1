"""Worked solutions: what a student would write by hand."""

from typing import Any

from cogame.display.blocks import Document
from cogame.display.steps.features import feature_steps


def steps(subject: Any, what: Any, **options: Any) -> Document:
    """The working for one feature of an explanation."""
    return Document(feature_steps(subject, what, **options))

"""Run Hypothesis from inside a library call: repeatably, quietly, and leaving no files behind."""

import random
import tempfile
from collections.abc import Callable
from typing import Any, TypeVar

import hypothesis
from hypothesis import configuration
from hypothesis.errors import Flaky, NoSuchExample, Unsatisfiable

T = TypeVar("T")


def find(strategy: Any, test: Callable[[Any], T | None], examples: int, seed: int) -> T | None:
    """What `test` returns for the simplest example on which it returns anything but None."""
    found: list[T] = []

    def interesting(example: Any) -> bool:
        result = test(example)
        if result is not None:
            found[:] = [result]
        return result is not None

    settings = hypothesis.settings(
        max_examples=examples,
        database=None,
        deadline=None,
        derandomize=False,
        phases=[hypothesis.Phase.generate, hypothesis.Phase.shrink],
        suppress_health_check=list(hypothesis.HealthCheck),
        verbosity=hypothesis.Verbosity.quiet,
    )
    home = getattr(configuration, "__hypothesis_home_directory", None)
    with tempfile.TemporaryDirectory() as scratch:
        configuration.set_hypothesis_home_dir(scratch)
        try:
            hypothesis.find(strategy, interesting, settings=settings, random=random.Random(seed))
        except (
            NoSuchExample,
            Unsatisfiable,
            Flaky,
        ):  # a test that isn't deterministic still failed
            pass
        finally:
            configuration.set_hypothesis_home_dir(home)
    return found[0] if found else None

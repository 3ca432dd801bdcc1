"""Answers printed in books, papers and other tools' manuals. Each case names its source."""

import json
from fractions import Fraction as F
from pathlib import Path

import numpy as np
import pytest

import cogame as cg

CASES = json.loads((Path(__file__).parent / "data" / "published.json").read_text())
FIGURES = {
    "shapley": lambda g, case: cg.shapley(g).vector,
    "banzhaf": lambda g, case: cg.banzhaf(g).vector,
    "banzhaf_normalized": lambda g, case: cg.banzhaf(g, normalized=True).vector,
    "nucleolus": lambda g, case: cg.nucleolus(g).vector,
    "prenucleolus": lambda g, case: cg.prenucleolus(g).vector,
    "least_core_epsilon": lambda g, case: [cg.least_core(g).epsilon],
    "core_vertices": lambda g, case: [x for vertex in cg.core(g).vertices() for x in vertex.vector],
}
FACTS = {
    "core_nonempty": cg.core,
    "convex": cg.is_convex,
    "monotone": cg.is_monotone,
    "superadditive": cg.is_superadditive,
}


def build(case):
    return cg.Game.from_vector(case["worths"], "binary", case["players"], case["kind"])


@pytest.mark.parametrize(
    "case, what",
    [
        pytest.param(c, what, id=f"{c['id']}-{what}")
        for c in CASES
        for what in c["expect"]
        if "worths" in c and what in FIGURES | FACTS
    ],
)
def test_published(case, what):
    game, expected = build(case), case["expect"][what]
    if what in FACTS:
        assert bool(FACTS[what](game)) == expected
    else:
        found, expected = FIGURES[what](game, case), np.ravel(expected)
        assert all(
            abs(x - F(y)) <= F(case["tolerance"]) for x, y in zip(found, expected, strict=True)
        )


def test_the_swedish_example_is_the_published_game_in_machine_integers():
    game = cg.read(Path(__file__).parents[1] / "examples" / "sweden.csv")
    assert game == build(next(c for c in CASES if c["id"] == "young-sweden"))
    assert game.table.data.dtype.kind == "i" and game.table.scale == 100

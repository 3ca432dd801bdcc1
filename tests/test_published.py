"""Answers printed in books, papers and other tools' manuals. Each case names its source."""

import json
from fractions import Fraction as F
from pathlib import Path

import numpy as np
import pytest

import cogame as cg

CASES = json.loads((Path(__file__).parent / "data" / "published.json").read_text())
FIGURES = {
    "banzhaf_normalized": lambda g, case: cg.banzhaf(g, normalized=True).vector,
    "owen": lambda g, case: cg.owen(g, case["unions"]).vector,
    "myerson": lambda g, case: cg.myerson(g, case["edges"]).vector,
    "least_core_epsilon": lambda g, case: [cg.least_core(g).epsilon],
    "core_vertices": lambda g, case: [x for vertex in cg.core(g).vertices() for x in vertex.vector],
}
FACTS = {
    "core_nonempty": cg.core,
    "convex": cg.is_convex,
    "monotone": cg.is_monotone,
    "superadditive": cg.is_superadditive,
}


def figures(game, case, what):
    return FIGURES[what](game, case) if what in FIGURES else getattr(cg, what)(game).vector


def build(case):
    if "quota" in case:
        return cg.weighted_voting(case["quota"], case["weights"], case["players"])
    return cg.Game.from_vector(case["worths"], "binary", case["players"], case["kind"])


@pytest.mark.parametrize(
    "case, what",
    [pytest.param(c, what, id=f"{c['id']}-{what}") for c in CASES for what in c["expect"]],
)
def test_published(case, what):
    game, expected = build(case), case["expect"][what]
    if what in FACTS:
        assert bool(FACTS[what](game)) == expected
    else:
        found, expected = figures(game, case, what), np.ravel(expected)
        assert all(
            abs(x - F(y)) <= F(case["tolerance"]) for x, y in zip(found, expected, strict=True)
        )


def test_the_swedish_example_is_the_published_game_in_machine_integers():
    game = cg.read(Path(__file__).parents[1] / "examples" / "sweden.csv")
    assert game == build(next(c for c in CASES if c["id"] == "young-sweden"))
    assert game.table.data.dtype.kind == "i" and game.table.scale == 100

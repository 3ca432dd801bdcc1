import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import cogame as cg
from cogame.games.strategies import games
from tests.brute import random_game


@given(games(4, 7), st.integers(0, 99))
def test_random_orders_are_efficient_on_every_run(game, seed):
    e = cg.estimate(game, 2**game.n - 1, method="permutation", seed=seed)
    assert e.total == pytest.approx(float(game.total), abs=1e-6) and e.evaluations < 2**game.n


@given(games())
def test_a_budget_that_covers_the_table_is_exact(game):
    e = cg.estimate(game, 2**game.n)
    assert e.exact and e.vector == tuple(map(float, cg.shapley(game).vector))


def test_random_orders_are_unbiased():
    g = random_game(8)
    runs = np.array([cg.estimate(g, 100, method="permutation", seed=s) for s in range(300)])
    assert (abs(runs.mean(0) - np.array(cg.shapley(g))) < 4 * runs.std(0) / 300**0.5).all()

import os
import sqlite3
import subprocess
import sys
from fractions import Fraction as F

import joblib
import numpy as np
import pytest

import cogame as cg


def worth(s):
    return sum(s) ** 1.5 + 2


def test_results_do_not_depend_on_the_workers():
    weights = np.random.default_rng(0).random(12)
    for build in (
        lambda **o: cg.Game.from_function(12, worth, **o),
        lambda **o: cg.Game.from_batch(12, lambda m: np.tanh(m @ weights) + len(m) * 1e-9, **o),
    ):
        assert cg.estimate(build(), 200) == cg.estimate(build(), 200, n_jobs=2)
        assert cg.shapley(build()) == cg.shapley(build(n_jobs=2))
    assert os.getpid() not in cg.Game.from_function(
        4, lambda s: os.getpid() * bool(s), n_jobs=2
    ).to_vector("size")


def test_a_dask_cluster_takes_over():
    from distributed import Client, LocalCluster, get_worker

    def on_a_worker(s):
        return worth(s) if get_worker() else None

    options = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0", "threads_per_worker": 1}
    with (
        LocalCluster(n_workers=2, **options) as cluster,
        Client(cluster),
        joblib.parallel_config("dask"),
    ):
        found = cg.estimate(cg.Game.from_function(10, on_a_worker), 60)
        exact = cg.shapley(cg.Game.from_function(5, on_a_worker))
    assert found == cg.estimate(cg.Game.from_function(10, worth), 60)
    assert exact == cg.shapley(cg.Game.from_function(5, worth))


KILLED = """
import os, cogame as cg
calls = []
def worth(s):
    if len(calls) == 37:
        os._exit(9)
    calls.append(s)
    return sum(s) ** 1.5 + 2
cg.estimate(cg.Game.from_function(12, worth), 100, cache="run.db")
"""


def test_a_killed_run_resumes_with_nothing_recomputed(tmp_path):
    assert subprocess.run([sys.executable, "-c", KILLED], cwd=tmp_path).returncode == 9
    asked = []
    game = cg.Game.from_function(
        12, lambda s: asked.append(s) or worth(s), cache=tmp_path / "run.db"
    )
    e = cg.estimate(game, 100)
    assert len(asked) == e.evaluations - 37 and e == cg.estimate(
        cg.Game.from_function(12, worth), 100
    )


def test_a_cache_keeps_numbers_exactly(tmp_path):
    worths = {0: 0, 1: F(1, 3), 2: 10**5000, 3: 1e-300}
    first = cg.Game.from_function(2, lambda s: worths[sum(s)], cache=tmp_path / "c")
    assert first.to_vector("size") == cg.Game.from_function(
        2, lambda s: None, cache=tmp_path / "c"
    ).to_vector("size")


def test_other_files_are_refused_and_left_alone(tmp_path):
    cg.Game.from_function(3, len, cache=tmp_path / "three").total  # noqa: B018
    (tmp_path / "notes").write_text("my thesis" * 50)
    sqlite3.connect(tmp_path / "theirs").execute("CREATE TABLE t (x)").connection.close()
    for name, why in [
        ("three", "other players"),
        ("notes", "can't be used"),
        ("theirs", "isn't a cache"),
    ]:
        before = (tmp_path / name).read_bytes()
        with pytest.raises(cg.CogameError, match=why):
            cg.Game.from_function([3, 2, 1], len, cache=tmp_path / name)
        assert (tmp_path / name).read_bytes() == before


@pytest.mark.parametrize("n_jobs", [None, 2])
def test_a_bad_worth_names_its_coalition(n_jobs):
    def raising(rows):
        return [1 / int(row @ 2 ** np.arange(7) != 5) for row in rows]

    for game in (
        cg.Game.from_function(7, lambda s: float("nan") if s == {1, 3} else 1, n_jobs=n_jobs),
        cg.Game.from_batch(7, raising, n_jobs=n_jobs),
    ):
        with pytest.raises(cg.CogameError, match=r"\{1,3\}"):
            cg.shapley(game)

import runpy
from pathlib import Path

import numpy as np
import pandas as pd

EXAMPLES = Path(__file__).parents[1] / "examples"


def test_the_ranking_study(tmp_path, capsys):
    rng = np.random.default_rng(0)
    labels = {
        "sex": ["male", "female"],
        "embarked": list("SCQ"),
        "who": ["man", "woman", "child"],
        "pclass": [1, 2, 3],
    }
    table = pd.DataFrame({name: rng.choice(options, 100) for name, options in labels.items()})
    table[["age", "sibsp", "parch", "fare"]] = rng.random((100, 4))
    table.assign(survived=table["age"] > 0.5).to_csv(path := tmp_path / "passengers.csv")
    study = runpy.run_path(EXAMPLES / "study_rankings.py")
    assert study["titanic"](path)[2].keys() == {"pclass", "embarked", "who"}
    study["main"]([str(path), "--quick"])
    rows = [line.split("|") for line in capsys.readouterr().out.splitlines()[2:]]
    assert len(rows) == 9 and all(-1 <= float(row[4]) <= 1 for row in rows)


def test_planted_links_are_recovered(tmp_path, capsys):
    rng, series = np.random.default_rng(0), np.zeros((900, 6))
    for t in range(2, 900):
        series[t] = 0.2 * series[t - 1] + rng.normal(size=6)
        series[t, [1, 2, 4]] += 0.8 * np.r_[series[t - 1, 0], series[t - 2, 1], series[t - 1, 3]]
    study = runpy.run_path(EXAMPLES / "study_brain.py")
    assert set(study["linked"](study["influences"](series, 20)).edges) == {(0, 1), (1, 2), (3, 4)}
    columns = pd.MultiIndex.from_arrays(
        [list("aaabbc"), range(6), ["lh"] * 6], names=["network", "node", "hemi"]
    )
    pd.DataFrame(series, columns=columns).to_csv(tmp_path / "series.csv")
    study["main"](
        [str(tmp_path / "series.csv"), "--quick", "--figure", str(tmp_path / "brain.png")]
    )
    assert "known networks: 1.00" in capsys.readouterr().out and (tmp_path / "brain.png").exists()

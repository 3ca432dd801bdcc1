import json
from pathlib import Path

import pytest

from cogame.cli import main

SWEDEN = str(Path(__file__).parents[1] / "examples" / "sweden.csv")


@pytest.fixture
def run(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(*arguments, **files):
        for name, text in files.items():
            Path(name.replace("_", ".")).write_text(text)
        return main(arguments), *capsys.readouterr()

    return run


def test_solve(run):
    status, out, _ = run("solve", SWEDEN)
    assert status == 0 and "20011/1000" in out and "20.011" in out and "core is not empty" in out


def test_solve_as_json(run):
    text = "coalition,worth\na,0\nb,0\nc,0\na+b,1\na+c,1\nb+c,1\na+b+c,1\n"
    found = json.loads(run("solve", "g.csv", "--json", g_csv=text)[1])
    assert found["players"] == ["a", "b", "c"] and found["values"]["shapley"]["a"] == "1/3"
    assert found["core"]["balancing_weights"][0] == {"coalition": ["a", "b"], "weight": "1/2"}
    assert found["properties"]["simple"] and not found["properties"]["convex"]


def test_check_a_file(run):
    status, out, _ = run("check", SWEDEN)
    assert status == 0 and "efficiency is violated by banzhaf" in out


def test_bad_input_exits_with_2(run):
    status, out, error = run("solve", "g.csv", g_csv="coalition,worth\nA,1\nA+B,3\n")
    assert (status, out) == (2, "") and error.startswith("g.csv: coalition {B} has no worth")
    assert run("solve", "absent.csv")[0] == 2


RULES = """
import cogame as cg

def equal(game):
    return [game.total / game.n] * game.n

@cg.axiom("equal-pay")
def equal_pay(rule, game):
    for payoff in rule(game).values():
        yield cg.Equal(payoff, game.total / game.n)
"""


def test_check_a_rule_from_a_file(run):
    status, out, _ = run("check", "--rule", "mine.py:equal", "--players", "4", mine_py=RULES)
    assert status == 1 and "null-player is violated by equal" in out and "proved" in out
    assert run("check", "--rule", "mine.py:equal", "--players", "3", "--axiom", "equal-pay")[0] == 0
    assert "Did you mean 'equal'" in run("check", "--rule", "mine.py:eqal", "--players", "3")[2]
    assert run("check", "--rule", "absent.py:equal", "--players", "3")[0] == run("check")[0] == 2

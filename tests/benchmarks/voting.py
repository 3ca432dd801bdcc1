"""Voting power, from the weights."""

import numpy as np

import cogame as cg
from tests.benchmarks.timing import COLUMNS, compare, header, peer, seconds

ELECTORAL_COLLEGE = [
    *(
        54,
        40,
        30,
        28,
        19,
        19,
        17,
        16,
        16,
        15,
        14,
        13,
        12,
        11,
        11,
        11,
        11,
        10,
        10,
        10,
        10,
        10,
        9,
        9,
        8,
        8,
    ),
    *(8, 7, 7, 6, 6, 6, 6, 6, 6, 5, 5, 4, 4, 4, 4, 4, 4, 4, 3, 3, 3, 3, 3, 3, 3),
]


def main():
    rng, theirs = np.random.default_rng(2027), peer("powerindex.powerindex")
    header(*COLUMNS)
    peers = theirs and {
        "powerindex": seconds(lambda: theirs.calculate_power_index(ELECTORAL_COLLEGE, 270, "ss"))
    }
    ours = seconds(lambda: cg.shapley(cg.weighted_voting(270, ELECTORAL_COLLEGE)))
    compare("Shapley-Shubik, US Electoral College", ours, peers, 10)
    shares = (rng.dirichlet(np.full(190, 0.3)) * 5e6).astype(int) + 1
    people = (rng.dirichlet(np.full(27, 0.7)) * 450e6).astype(int) + 400_000
    ones, quota = [1] * 27, int(people.sum() * 0.65)
    rules = {
        "190 voters, total weight 5 million": lambda: cg.weighted_voting(
            shares.sum() // 2 + 1, shares
        ),
        "27 states by population": lambda: cg.weighted_voting(quota, people),
        "27 states, the Lisbon rule": lambda: cg.compound_voting(
            [(15, ones), (quota, people)], [[(24, ones)]]
        ),
        "US Electoral College": lambda: cg.weighted_voting(270, ELECTORAL_COLLEGE),
    }
    for index, which in [(cg.banzhaf, [0]), (cg.shapley, [1, 2]), (cg.johnston, [2, 3])]:
        for name in (list(rules)[k] for k in which):
            compare(f"{index.__name__.capitalize()}, {name}", seconds(index, rules[name]), {})

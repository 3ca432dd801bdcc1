"""Games with known Shapley values, on which samplers are compared. Each is (n, worths, truth)."""

import numpy as np

import cogame as cg
from cogame.exact.masks import membership
from tests.benchmarks.voting import ELECTORAL_COLLEGE


def exactly(game):
    return game.n, game.batch, np.array(cg.shapley(game))


def enumerated(n, worths):
    table = worths(membership(n))
    return exactly(cg.Game.from_vector(np.round(table, 12), "binary"))


def dataset(n, rng, rows=400):
    x = rng.normal(size=(rows, n))
    strength = rng.normal(size=n) * 0.85 ** np.arange(n)
    signal = (
        x @ strength + x[:, 0] * x[:, 1] + np.sin(2 * x[:, 2]) * x[:, 3] + abs(x[:, 4] + x[:, 5])
    )
    return x, signal > np.median(signal)


def network(n, rng):
    from sklearn.neural_network import MLPClassifier

    x, y = dataset(n, rng)
    model = MLPClassifier((32, 16), solver="lbfgs", alpha=3, max_iter=2000, random_state=0).fit(
        x, y
    )
    return enumerated(
        n, lambda m: sum(model.predict_proba(np.where(m, x[0], b))[:, 1] for b in x[1:9]) / 8
    )


def trees(n, rng):
    """Boosted trees against one baseline row. A tree reads few features, so its value is exact."""
    from sklearn.ensemble import GradientBoostingRegressor

    x, y = dataset(n, rng)
    model = GradientBoostingRegressor(n_estimators=100, max_depth=4, random_state=0).fit(x, y * 1.0)
    truth = np.zeros(n)
    for (tree,) in model.estimators_:
        used = np.unique(tree.tree_.feature[tree.tree_.feature >= 0])
        rows = np.zeros((2 ** len(used), n), bool)
        rows[:, used] = membership(len(used))
        truth[used] += (
            enumerated(len(used), lambda _, t=tree, r=rows: t.predict(np.where(r, x[0], x[1])))[2]
            / 10
        )
    return n, lambda m: model.predict(np.where(m, x[0], x[1])), truth


def machine(n, rng):
    """An RBF support vector machine. Each kernel is a product, so Owen's integral is exact."""
    from sklearn.svm import SVC

    x, y = dataset(n, rng)
    model = SVC(gamma=2 / n).fit(x, y)
    present, absent = (np.exp(-2 / n * (model.support_vectors_ - row) ** 2) for row in x[:2])
    truth = 0
    for t, weight in zip(*np.polynomial.legendre.leggauss(n), strict=True):
        mixed = absent + (present - absent) * (t + 1) / 2
        truth += (
            weight / 2 * (model.dual_coef_[0] * mixed.prod(axis=1)) @ ((present - absent) / mixed)
        )
    return n, lambda m: model.decision_function(np.where(m, x[0], x[1])), truth


def neighbours(n, rng, k=3):
    """Data valuation for nearest neighbours, with the closed form of Jia and others (2019)."""
    x, y = dataset(6, rng, n + 20)
    order = np.argsort(((x[n:, None] - x[:n]) ** 2).sum(axis=2), axis=1)
    right, truth = (y[order] == y[n:, None]) * 1.0, np.zeros(n)
    for ranks, hits in zip(order, right, strict=True):
        rank = np.arange(1, n)
        steps = np.r_[(hits[:-1] - hits[1:]) / k * np.minimum(k, rank) / rank, hits[-1] / n]
        truth[ranks] += np.cumsum(steps[::-1])[::-1] / 20

    def worths(m):
        present = m[:, order]
        return (present * (present.cumsum(axis=2) <= k) * right).sum(axis=2).mean(axis=1) / k

    return n, worths, truth


def ridge(n, rng):
    """Data valuation: minus the test error of a ridge regression on the points present."""
    x = rng.normal(size=(n + 50, 3))
    y = x @ [1, -2, 0.5] + rng.normal(size=n + 50)

    def worths(m):
        gram = np.einsum("ki,ia,ib->kab", m, x[:n], x[:n]) + np.eye(3)
        fitted = np.linalg.solve(gram, (m * y[:n] @ x[:n])[..., None])[..., 0]
        return -((fitted @ x[n:].T - y[n:]) ** 2).mean(axis=1)

    return enumerated(n, worths)


def unanimities(n, rng):
    carriers = [tuple(rng.choice(n, rng.integers(1, 7), replace=False) + 1) for _ in range(n)]
    return exactly(cg.Game.from_dividends({frozenset(c): rng.normal() for c in carriers}, n))


def council(n, rng):
    """The UN Security Council, where swings are rare, plus a tiny additive term."""
    return exactly(cg.weighted_voting(39, [7] * 5 + [1] * 10) + cg.additive(rng.random(n) / 1e6))


FAMILIES = {
    "network": network,
    "trees": trees,
    "svm": machine,
    "voting": lambda n, rng: exactly(cg.random_game(n, "voting", int(rng.integers(99)), spread=30)),
    "college": lambda n, rng: exactly(cg.weighted_voting(270, ELECTORAL_COLLEGE)),
    "council": council,
    "airport": lambda n, rng: exactly(cg.airport(rng.integers(1, 100, n))),
    "unanimity": unanimities,
    "neighbours": neighbours,
    "ridge": ridge,
}
TUNING = [
    "network 14",
    "trees 30",
    "voting 20",
    "council 15",
    "airport 25",
    "unanimity 20",
    "neighbours 30",
]
HELD_OUT = [
    "network 10",
    "svm 30",
    "trees 60",
    "college 51",
    "airport 60",
    "unanimity 40",
    "ridge 14",
    "neighbours 60",
]


def build(name):
    family, n = name.split()
    return FAMILIES[family](int(n), np.random.default_rng(list(name.encode())))

"""`explain` against shap's model-agnostic explainers, for one row and for ten."""

import numpy as np

import cogame as cg
from tests.benchmarks.sampling_games import dataset
from tests.benchmarks.timing import COLUMNS, compare, header, peer, seconds, shown


def exact(shap, rng):
    header(*COLUMNS)
    for n in (10, 11, 12):
        data, slopes = rng.normal(size=(110, n)), rng.normal(size=n)

        def model(x, slopes=slopes):
            return x @ slopes

        theirs = shap.ExactExplainer(model, data[10:])
        theirs(data[:1], silent=True)  # compiles
        for rows in (data[:1], data[:10]):
            peers = {"shap ExactExplainer": seconds(lambda r=rows, e=theirs: e(r, silent=True))}
            ours = seconds(lambda r=rows, d=data, m=model: cg.explain(m, r, d[10:]))
            compare(
                f"Linear model, {n} features, 100 background rows, {len(rows)} explained",
                ours,
                peers,
                2,
            )


def sampled(shap, rng):
    from sklearn.ensemble import GradientBoostingRegressor
    from sklearn.neural_network import MLPClassifier

    x, y = dataset(30, rng)
    network = MLPClassifier((32, 16), solver="lbfgs", alpha=3, max_iter=2000, random_state=0).fit(
        x, y
    )
    models = {
        "Network": lambda rows: network.predict_proba(rows)[:, 1],
        "Boosted trees": GradientBoostingRegressor(max_depth=4, random_state=0)
        .fit(x, y * 1.0)
        .predict,
    }
    rows, background = x[:10], x[10:60]
    header(
        "30 features, 50 background rows",
        "Budget",
        "shap's best",
        "Its squared error / ours",
        "Its time / ours, 10 rows",
        "1 row",
        "Our time, 10 rows",
    )
    for name, model in models.items():
        truth = cg.explain(model, rows, background, budget=40_000, seed=9).values
        for budget in (600, 2048):
            kernel = shap.KernelExplainer(model, background)
            permutation = shap.PermutationExplainer(model, background, seed=0)
            jobs = {
                "cogame": lambda r, m=model, b=budget: (
                    cg.explain(m, r, background, budget=b).values
                ),
                "Kernel": lambda r, e=kernel, b=budget: e.shap_values(
                    r, nsamples=b, l1_reg=False, silent=True
                ),
                "Permutation": lambda r, e=permutation, b=budget: (
                    e(r, max_evals=b, silent=True).values
                ),
            }
            error = {label: np.mean((job(rows) - truth) ** 2) for label, job in jobs.items()}
            best = min(("Kernel", "Permutation"), key=error.get)
            times = {
                (k, c): seconds(jobs[k], lambda c=c: rows[:c])
                for k in ("cogame", best)
                for c in (10, 1)
            }
            ratios = " | ".join(f"{times[best, c] / times['cogame', c]:.2g}x" for c in (10, 1))
            gain, ours = error[best] / error["cogame"], shown(times["cogame", 10])
            print(f"| {name} | {budget} | {best} | {gain:.2g}x | {ratios} | {ours} |", flush=True)


def main():
    if shap := peer("shap"):
        np.random.seed(0)
        exact(shap, np.random.default_rng(2027))
        sampled(shap, np.random.default_rng(2027))

"""Study 2 of Pecka (2020): links between brain regions, from the models that predict each one.

    python examples/study_brain.py brain_networks.csv [--quick] [--figure brain.png]

brain_networks.csv is in the public repository mwaskom/seaborn-data. Needs
`pip install '.[studies]'`.
"""

import argparse

import networkx as nx
import numpy as np
import pandas as pd
from matplotlib import pyplot
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import adjusted_rand_score

import cogame as cg

LAGS, THRESHOLD = 6, 0.25


def influences(series, rows):
    """Mean absolute Shapley values, by region predicted, lag, and region read."""
    series = (series - series.mean(axis=0)) / series.std(axis=0)
    past = np.hstack([series[LAGS - 1 - lag : -1 - lag] for lag in range(LAGS)])
    rises, found = series[LAGS:] > series[LAGS - 1 : -1], []
    chosen, zeros = past[:: max(len(past) // rows, 1)][:rows], np.zeros(past.shape[1])
    for region in rises.T:
        model = LogisticRegression(l1_ratio=1, C=0.05, solver="liblinear", random_state=0).fit(
            past, region
        )
        x = cg.explain(
            lambda x, m=model: m.predict_proba(x)[:, 1],
            chosen,
            zeros,
            game="baseline",
            budget=8 * len(zeros),
        )
        found.append(np.reshape(list(x.importance().values()), (LAGS, -1)))
    return np.array(found)


def linked(influence):
    """Two regions are linked if one's influence on the other is a quarter of the other's own."""
    mean = influence.mean(axis=1)
    strong = (mean >= THRESHOLD * mean.diagonal()[:, None]) & (mean > 0)
    np.fill_diagonal(strong, False)
    return nx.from_numpy_array(strong | strong.T)


def draw(influence, graph, networks, path):
    figure, (left, right) = pyplot.subplots(
        1, 2, figsize=(11, 5.5), width_ratios=(1, 2), layout="constrained"
    )
    region = max(graph, key=graph.degree)
    figure.colorbar(
        left.imshow(
            influence[region].T, aspect="auto", extent=(0.5, LAGS + 0.5, len(graph) - 0.5, -0.5)
        )
    )
    left.set(title=f"Mean |Shapley value| for region {region}", xlabel="Lag", ylabel="Region read")
    places = nx.spring_layout(graph, k=0.35, seed=0)
    labels = dict(enumerate(networks))
    nx.draw_networkx(
        graph,
        places,
        ax=right,
        labels=labels,
        node_color=pd.factorize(networks)[0],
        cmap="tab20",
        font_size=8,
        node_size=190,
    )
    right.set_title("Links found; labels and colours are the known networks")
    right.set_axis_off()
    figure.savefig(path, dpi=80)
    pyplot.close(figure)


def main(arguments=None):
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("series", help="the path of brain_networks.csv")
    parser.add_argument("--quick", action="store_true", help="six regions and a few rows")
    parser.add_argument("--figure", default="brain.png", help="where to save the picture")
    options = parser.parse_args(arguments)
    table = pd.read_csv(options.series, header=[0, 1, 2], index_col=0).dropna()
    table = table.iloc[:, :6] if options.quick else table
    networks = table.columns.get_level_values(0).to_numpy()
    influence = influences(table.to_numpy(), 10 if options.quick else 100)
    graph = linked(influence)
    clusters = list(nx.connected_components(graph))
    labels = [
        next(k for k, cluster in enumerate(clusters) if region in cluster) for region in graph
    ]
    same = networks[:, None] == networks
    chance = (same.sum() - len(same)) / (same.size - len(same))
    print(f"{len(graph)} regions, {graph.number_of_edges()} links, {len(clusters)} clusters")
    print(f"Largest cluster: {max(map(len, clusters))} regions")
    print(
        f"Links within a known network: {sum(same[e] for e in graph.edges)} (chance: {chance:.0%})"
    )
    print(
        f"Adjusted Rand index with the known networks: {adjusted_rand_score(networks, labels):.2f}"
    )
    draw(influence, graph, networks, options.figure)


if __name__ == "__main__":
    main()

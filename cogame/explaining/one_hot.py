"""Find one-hot blocks. Summing their columns' separate values is not the feature's value."""

from os.path import commonprefix
from typing import Any

import numpy as np

from cogame.errors import InputError
from cogame.explaining.data import prepared


def one_hot_groups(source: Any) -> dict[str, list[Any]]:
    """The `groups=` for `explain`, from data or from a fitted scikit-learn transformer.

    In data, a block is 0/1 columns of which at most one is ever set, if they share a name up to an
    underscore; or neighbouring ones of which exactly one always is. A `OneHotEncoder`, or a
    `ColumnTransformer` or `Pipeline` that ends in one, gives the positions of its output columns.

    >>> one_hot_groups([[5, 1, 0, 0], [7, 0, 1, 0], [2, 0, 0, 1]])
    {'1+2+3': [1, 2, 3]}
    """
    if hasattr(source, "fit"):
        if not hasattr(source, "n_features_in_"):
            raise InputError("Fit the encoder first, so that its categories are known.")
        return _encoded(source, None, 0)
    data = prepared(source, source)
    columns = (data.column(k)[: data.size] for k in range(len(data.columns)))
    bits = {
        k: np.array(c, int)
        for k, c in enumerate(columns)
        if c.dtype.kind in "biufO" and set(c.tolist()) <= {0, 1}
    }
    groups: dict[str, list[int]] = {}
    for prefix in sorted(
        {name[:k] for name in map(str, data.columns) for k, c in enumerate(name) if c in "_="},
        key=len,
    ):
        block = [k for k in bits if str(data.columns[k]).startswith((prefix + "_", prefix + "="))]
        if len(block) > 1 and np.sum([bits[k] for k in block], axis=0).max() == 1:
            common = commonprefix([str(data.columns[k]) for k in block])
            groups[common[: max(common.rfind("_"), common.rfind("="))]] = block
            bits = {k: column for k, column in bits.items() if k not in block}
    start = 0
    while start < len(data.columns):
        stop, total = start, np.zeros(data.size, int)
        while stop in bits and (total + bits[stop]).max() <= 1:
            stop, total = stop + 1, total + bits[stop]
        if total.all() and stop - start > 1:
            groups["+".join(map(str, data.columns[start:stop]))] = list(range(start, stop))
        start = stop if total.all() else start + 1
    return {name: [data.columns[k] for k in block] for name, block in groups.items()}


def _encoded(step: Any, names: Any, start: int) -> dict[str, list[Any]]:
    """The blocks in a transformer's output, which begins at column `start`."""
    groups: dict[str, list[Any]] = {}
    names = getattr(step, "feature_names_in_", names)
    if hasattr(step, "steps"):
        makers = [
            s for _, s in step.steps if hasattr(s, "categories_") or hasattr(s, "transformers_")
        ]
        return _encoded(makers[-1], names, start) if makers else {}
    if hasattr(step, "transformers_"):
        for label, part, columns in step.transformers_:
            chosen = np.arange(step.n_features_in_) if names is None else np.asarray(names)
            inputs = (
                columns
                if np.asarray(columns).dtype.kind in "UO" and not isinstance(columns, slice)
                else None
            )
            inputs = (
                chosen[columns]
                if inputs is None
                and not isinstance(getattr(columns, "start", 0), str)
                and np.size(columns)
                else inputs
            )
            groups |= _encoded(part, inputs, start + step.output_indices_[label].start)
    elif hasattr(step, "drop_idx_"):
        rare = getattr(step, "infrequent_categories_", [None] * len(step.categories_))
        for k, categories in enumerate(step.categories_):
            dropped = step.drop_idx_ is not None and step.drop_idx_[k] is not None
            width = len(categories) - dropped - (0 if rare[k] is None else len(rare[k]) - 1)
            name = f"x{k}" if names is None else names[k]
            if width:
                groups[name if isinstance(name, str) else f"x{name}"] = list(
                    range(start, start + width)
                )
            start += width
    return groups

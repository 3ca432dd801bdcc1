"""Minimal balanced collections: the vertices of {d >= 0 : every element is covered once}."""

from fractions import Fraction
from functools import cache
from itertools import chain, combinations

import numpy as np

from cogame import limits
from cogame.exact.masks import by_size, membership


@cache
def minimal_balanced(n: int) -> tuple[tuple[tuple[int, Fraction], ...], ...]:
    """Each collection as (mask, weight) pairs, the whole set alone among them.

    Every choice of n subsets is tried as a basis. Floats solve it, and as no 0/1 determinant of
    this size is above 5, rounding gives Cramer's integers, which are then checked.
    """
    limits.BALANCED.check(n)
    choices = combinations(by_size(n)[1:].tolist(), n)
    bases = np.fromiter(chain.from_iterable(choices), int).reshape(-1, n)
    matrices = membership(n)[bases].transpose(0, 2, 1).astype(float)
    sizes = np.rint(abs(np.linalg.det(matrices))).astype(int)
    bases, matrices, sizes = bases[sizes > 0], matrices[sizes > 0], sizes[sizes > 0, None]
    cramer = np.rint(np.linalg.solve(matrices, np.ones((n, 1)))[..., 0] * sizes).astype(int)
    assert (np.einsum("kij,kj->ki", matrices.astype(int), cramer) == sizes).all()
    rows = np.hstack([sizes, bases, cramer])[(cramer >= 0).all(axis=1)].tolist()
    found = {}
    for size, *rest in rows:
        pairs = [(mask, top) for mask, top in zip(rest[:n], rest[n:], strict=True) if top]
        if (key := tuple(mask for mask, _ in pairs)) not in found:
            found[key] = tuple((mask, Fraction(top, size)) for mask, top in pairs)
    return tuple(sorted(found.values(), key=len))

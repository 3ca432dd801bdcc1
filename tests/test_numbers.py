from decimal import Decimal
from fractions import Fraction as F

import numpy as np
import pytest
import sympy

import cogame as cg
from cogame.exact.masks import by_dictionary, by_size, members, to_masks, to_matrix
from cogame.exact.numbers import decimal_text, exact, number_text
from cogame.exact.table import Table


@pytest.mark.parametrize(
    "given",
    [0.1, np.float32(0.1), np.float64(0.1), Decimal("0.1"), "1/10", "1e-1", sympy.Float(0.1)],
)
def test_a_float_is_the_decimal_it_prints_as(given):
    assert exact(given) == F(1, 10) and type(exact(given)) is F


@pytest.mark.parametrize(
    "bad", [float("nan"), float("inf"), "x", "1/0", None, 1j, sympy.oo, "1e999999999"]
)
def test_what_is_no_number_is_refused(bad):
    with pytest.raises(cg.CogameError):
        exact(bad)


def float_arrays():
    r = np.random.default_rng(0)
    powers = 2.0 ** np.arange(-40, 60)
    tens = 10.0 ** np.arange(-10, 20)
    return [
        r.random(20_000),
        r.normal(size=20_000) * 10.0 ** r.integers(-9, 18, 20_000),
        np.round(r.random(1000) * 100, 2),
        np.r_[np.round(r.random(1000), 3), 0.1 + 0.2, 0.0, -0.0],
        np.r_[powers, np.nextafter(powers, 0), np.nextafter(powers, 1e99)],
        np.r_[tens, np.nextafter(tens, 0), np.nextafter(tens, 1e99), 5e-324, 1.7e308],
        r.random(500).astype(np.float32),
        r.random(5000).astype(np.float32).astype(float),
    ]


@pytest.mark.parametrize("floats", float_arrays())
def test_arrays_of_floats_read_as_each_float_does(floats):
    assert Table.of(floats).values() == [F(str(x)) for x in floats]


def test_mixed_lists_lose_nothing():
    assert Table.of([10**17 + 1, 0.5]).values() == [10**17 + 1, F(1, 2)]
    assert Table.of([2**63, -1, True]).values() == [2**63, -1, 1]
    assert Table.of(np.array([2**64 - 1], np.uint64)).values() == [2**64 - 1]
    assert Table.of([-(2**63), 0]).times(-1).values() == [2**63, 0]


def test_numbers_of_any_length_print():
    assert number_text(F(10**5000, 3)) == "1" + "0" * 5000 + "/3"
    assert [decimal_text(x) for x in (F(34, 3), F(-1, 2), F(100), F(1, 10**9))] == [
        "11.3333",
        "-0.5",
        "100",
        "1.0000e-9",
    ]


@pytest.mark.parametrize("n", range(1, 7))
def test_orders_of_masks(n):
    masks = range(2**n)
    assert by_size(n).tolist() == sorted(masks, key=lambda m: (m.bit_count(), [*members(m)]))
    assert by_dictionary(n).tolist() == sorted(masks, key=lambda m: [*members(m)])


@pytest.mark.parametrize("n", [1, 8, 62, 63, 64, 65, 200])
def test_masks_and_matrices(n):
    masks = [0, 1, 2**n - 1, 2 ** (n - 1)]
    assert to_masks(to_matrix(masks, n)) == masks

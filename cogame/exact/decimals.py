"""Read a whole array of floats as the decimals that they print as."""

from decimal import Decimal

import numpy as np

from cogame.exact.numbers import Array

_POWERS = np.array([float(10**k) for k in range(23)])  # the ones that a float holds exactly
_BLOCK = 1 << 14


def decimal_numerators(floats: Array) -> tuple[Array, int]:
    """Return integers, and the power of ten that they are over. The floats must be finite."""
    if floats.dtype != np.float64:
        return _from_text(floats)
    largest = max(floats.max(), -floats.min())
    for places, power in enumerate(_POWERS):
        if largest * power >= 1e15:  # up to 15 digits, no two decimals share a float
            break
        if _has_places(floats[-64:], power) and _has_places(floats, power):
            return np.rint(floats * power).astype(np.int64), 10**places
    blocks = [_shortest(floats[k : k + _BLOCK]) for k in range(0, len(floats), _BLOCK)]
    digits, decimals = map(np.concatenate, zip(*blocks, strict=True))
    return _aligned(digits, decimals)


def _has_places(floats: Array, power: float) -> bool:
    return bool((np.rint(floats * power) / power == floats).all())


def _from_text(floats: Array) -> tuple[Array, int]:
    """Other widths print other digits. Distinct values are read once."""
    distinct, where = np.unique(floats, return_inverse=True)
    digits, places = zip(*(_printed(str(x)) for x in distinct), strict=True)
    numerators, scale = _aligned(np.array(digits, object), np.array(places))
    return numerators[where], scale


def _printed(text: str) -> tuple[int, int]:
    sign, digits, exponent = Decimal(text).as_tuple()
    return int(Decimal((sign, digits, 0))), -int(exponent)


def _aligned(digits: Array, places: Array) -> tuple[Array, int]:
    most = max(int(places.max()), 0)
    shifts = most - places
    powers = np.array([10**k for k in range(int(shifts.max()) + 1)], object)
    return digits.astype(object) * powers[shifts], 10**most


def _halves(x: Array) -> tuple[Array, Array]:
    scaled = x * 134217729.0
    high = scaled - (scaled - x)
    return high, x - high


def _shortest(floats: Array) -> tuple[Array, Array]:
    """The digits and decimal places of `repr(x)` for each x, without making strings.

    Dekker's product gives x * 10^k without error, as a 17-digit integer and a remainder. The
    nearest decimal of 15, else 16, else 17 digits within half a unit in x's last place is the one
    printed. Close calls and extreme magnitudes go to `repr` itself.
    """
    usual = (abs(floats) > 1e-6) & (abs(floats) < 1e15)
    x = np.where(usual, floats, 1.5)
    places = np.minimum(16 - np.floor(np.log10(abs(x))).astype(np.int64), 22)
    power = _POWERS[places]
    (a, b), (c, d) = _halves(x), _halves(power)
    product = x * power
    error = ((a * c - product) + a * d + b * c) + b * d
    whole = product.astype(np.int64) + np.rint(error).astype(np.int64)
    rest = error - np.rint(error)
    reach = np.spacing(abs(x)) * power / 2
    sure = usual & (abs(product) > 1.0001e16) & (abs(product) < 0.9999e17) & (abs(rest) < 0.499)
    digits = whole
    for step in (10, 100):
        tail = whole % step + rest
        move = np.rint(tail / step).astype(np.int64) * step
        gap = abs(tail - move)
        sure &= (abs(gap - reach) > 1e-6) & (abs(gap - step / 2) > 1e-6)
        digits = np.where(gap < reach, whole - whole % step + move, digits)
    sure &= (abs(np.frexp(x)[0]) != 0.5) | (digits == whole)  # below 2^k floats lie closer
    digits[floats == 0], places[floats == 0] = 0, 0
    for k in np.flatnonzero(~sure & (floats != 0)):
        digits[k], places[k] = _printed(repr(float(floats[k])))
    return digits, places

"""A `Fraction` that also knows its formula, and reports every question asked about it."""

import math
from collections import Counter
from collections.abc import Callable
from fractions import Fraction
from typing import Any

import numpy as np

from cogame.axioms.proof.path import Path
from cogame.axioms.proof.polynomials import Polynomial, Primitive, combine, multiply, primitive
from cogame.exact.numbers import Tracked

Factors = Counter[Primitive]
_NONE: Factors = Counter()
_READ = (
    "the rule reads a worth's digits (by float, hash, text, rounding or numerator; "
    "Fraction(worth, n) does too, so write worth / n)"
)


class Traced(Tracked):
    """The number `top / (scale * product of factors)`, which on its path equals `value`.

    Every method that `Fraction` has reads `_numerator` or `_denominator`. Here those two lose the
    path, so whatever this class doesn't follow can't go unnoticed, whoever catches the exceptions.
    """

    __slots__ = ("factors", "path", "scale", "top", "value")
    path: Path
    top: Polynomial
    scale: int
    factors: Factors
    value: Fraction

    def __new__(cls, *args: Any, **kwargs: Any) -> Any:
        return Fraction(*args, **kwargs)  # as type(worth)(1, 2) would in a real run

    @property
    def _numerator(self) -> int:
        self.path.lose(_READ)
        return self.value.numerator

    @property
    def _denominator(self) -> int:
        self.path.lose(_READ)
        return self.value.denominator

    def _operand(self, other: Any) -> "Traced | None":
        if isinstance(other, Traced):
            if other.path is self.path:
                return other
            for path in (self.path, other.path):
                path.lose("the rule remembers worths from one call to the next")
            other = other.value
        if type(other) not in (int, bool, Fraction) and not isinstance(other, np.integer):
            return None
        top, scale = int(other.numerator), int(other.denominator)
        return make(
            self.path,
            {(): top} if top else {},
            scale,
            _NONE,
            other if type(other) is Fraction else Fraction(top),
        )

    def _plus(self, other: "Traced", sign: int) -> "Traced":
        mine, theirs, factors = self.top, other.top, self.factors
        if (factors or other.factors) and factors != other.factors:
            factors = factors | other.factors
            mine = _times(mine, factors - self.factors)
            theirs = _times(theirs, factors - other.factors)
        scale = math.lcm(self.scale, other.scale)
        top = combine(mine, scale // self.scale, theirs, sign * scale // other.scale)
        value = self.value + other.value if sign > 0 else self.value - other.value
        return make(self.path, top, scale, factors, value)

    def _product(self, other: "Traced") -> "Traced":
        factors = self.factors + other.factors if other.factors else self.factors
        top, scale = multiply(self.top, other.top), self.scale * other.scale
        return make(self.path, top, scale, factors, self.value * other.value)

    def _inverse(self) -> "Traced":
        if self._has_sign(0):
            raise ZeroDivisionError("Fraction(1, 0)")
        content, factor = primitive(self.top)
        top = _times({(): self.scale if content > 0 else -self.scale}, self.factors)
        factors = Counter([factor]) if any(self.top) else _NONE
        return make(self.path, top, abs(content), factors, 1 / self.value)

    def _has_sign(self, *signs: int) -> bool:
        flip = 1
        if signs != (0,):
            for factor, power in self.factors.items():
                if power % 2 and self.path.ask(dict(factor), frozenset({-1})):
                    flip = -flip
        return self.path.ask(self.top, frozenset(flip * sign for sign in signs))

    def __bool__(self) -> bool:
        return not self._has_sign(0)

    def __neg__(self) -> Any:
        return self * -1

    def __pos__(self) -> Any:
        return self

    def __abs__(self) -> Any:
        return -self if self._has_sign(-1) else self

    def __pow__(self, power: Any, modulo: None = None) -> Any:
        if type(power) is not int or abs(power) > 16:
            return Fraction.__pow__(self, power)
        return math.prod(
            [self if power > 0 else 1 / self] * abs(power) if power else [], start=Fraction(1)
        )

    def __copy__(self) -> Any:
        return self

    def __deepcopy__(self, memo: Any) -> Any:
        return self

    def __reduce__(self) -> Any:
        return Fraction, (self._numerator, self._denominator)

    def __repr__(self) -> str:
        return f"Fraction({self._numerator}, {self._denominator})"

    def __hash__(self) -> int:  # type: ignore[override]
        self.path.lose(_READ)
        return hash(self.value)


def make(path: Path, top: Polynomial, scale: int, factors: Factors, value: Fraction) -> Traced:
    """A traced number from its parts."""
    number = object.__new__(Traced)
    number.path, number.top, number.scale = path, top, scale
    number.factors, number.value = factors, value
    return number


def variable(path: Path, usual: Fraction) -> Traced:
    """A new unknown."""
    k = path.new_variable(usual)
    return make(path, {(k,): 1}, 1, _NONE, path.point[k])


def _times(top: Polynomial, factors: Factors) -> Polynomial:
    for factor in factors.elements():
        top = multiply(top, dict(factor))
    return top


def _arithmetic(name: str, operation: Callable[[Traced, Traced], Traced]) -> None:
    def method(self: Traced, other: Any) -> Any:
        operand = self._operand(other)
        if operand is None:
            return getattr(Fraction, name)(self, other)
        result = operation(self, operand)
        return result if any(result.top) or (result.top and result.factors) else result.value

    setattr(Traced, name, method)


def _comparison(name: str, *signs: int) -> None:
    def method(self: Traced, other: Any) -> Any:
        if isinstance(other, float):  # Python compares a fraction with a float exactly
            if not math.isfinite(other):
                return getattr(0.0, name)(other)
            other = Fraction(other)
        operand = self._operand(other)
        if operand is None:
            return getattr(Fraction, name)(self, other)
        return self._plus(operand, -1)._has_sign(*signs)

    setattr(Traced, name, method)


_arithmetic("__add__", lambda a, b: a._plus(b, 1))
_arithmetic("__radd__", lambda a, b: a._plus(b, 1))
_arithmetic("__sub__", lambda a, b: a._plus(b, -1))
_arithmetic("__rsub__", lambda a, b: b._plus(a, -1))
_arithmetic("__mul__", lambda a, b: a._product(b))
_arithmetic("__rmul__", lambda a, b: a._product(b))
_arithmetic("__truediv__", lambda a, b: a._product(b._inverse()))
_arithmetic("__rtruediv__", lambda a, b: b._product(a._inverse()))
_comparison("__eq__", 0)
_comparison("__lt__", -1)
_comparison("__le__", -1, 0)
_comparison("__gt__", 1)
_comparison("__ge__", 0, 1)

"""The record of one run of a rule: what was assumed of the worths, and what it asked about them."""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from cogame.axioms.proof.polynomials import Polynomial, Primitive, TooLargeError, primitive, sign_at

ALL_SIGNS = frozenset({-1, 0, 1})
_DEPTH = 2000


class Fact(NamedTuple):
    """That a polynomial has one of these signs."""

    polynomial: Primitive
    signs: frozenset[int]

    def negated(self) -> "Fact":
        """That it has none of them."""
        return Fact(self.polynomial, ALL_SIGNS - self.signs)

    def true_at(self, point: Sequence[Fraction]) -> bool:
        """Whether the fact holds for these values of the variables."""
        return sign_at(self.polynomial, point) in self.signs


class Path:
    """A run follows one concrete `point`, and so serves for every point with the same `facts`.

    `lost` says why it doesn't, if the rule did something that can't be followed.
    """

    def __init__(self, point: Sequence[Fraction] = ()) -> None:
        self.point = list(point)
        self.variables = 0
        self.assumptions: list[Fact] = []
        self.facts: list[Fact] = []
        self.lost: str | None = None
        self._known: dict[Primitive, frozenset[int]] = {}

    def new_variable(self, usual: Fraction) -> int:
        """Number the next variable, which takes its `usual` value unless the point has one."""
        if self.variables == len(self.point):
            self.point.append(usual)
        self.variables += 1
        return self.variables - 1

    def lose(self, reason: str) -> None:
        """Note that the run no longer stands for other points. Nothing can undo this."""
        self.lost = self.lost or reason

    def assume(self, polynomial: Polynomial, signs: frozenset[int]) -> None:
        """Keep to points at which a polynomial has one of these signs."""
        self._learn(_fact(polynomial, signs), self.assumptions)

    def ask(self, polynomial: Polynomial, signs: frozenset[int]) -> bool:
        """Whether a polynomial has one of these signs here. The answer becomes a fact."""
        if not any(polynomial):
            constant = polynomial.get((), 0)
            return (constant > 0) - (constant < 0) in signs
        fact = _fact(polynomial, signs)
        answer = fact.true_at(self.point)
        self._learn(fact if answer else fact.negated(), self.facts)
        if len(self.facts) > _DEPTH:
            raise TooLargeError
        return answer

    def _learn(self, fact: Fact, record: list[Fact]) -> None:
        known = self._known.get(fact.polynomial, ALL_SIGNS)
        if not known <= fact.signs:
            self._known[fact.polynomial] = known & fact.signs
            record.append(fact)


def _fact(polynomial: Polynomial, signs: frozenset[int]) -> Fact:
    content, reduced = primitive(polynomial)
    return Fact(reduced, signs if content > 0 else frozenset(-sign for sign in signs))

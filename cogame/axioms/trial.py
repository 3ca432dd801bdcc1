"""One rule against one axiom: the running of single cases, which every mode of checking shares."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from fractions import Fraction
from math import lcm
from typing import Any, NamedTuple

from cogame.axioms.axiom import Axiom
from cogame.axioms.claims import Claim
from cogame.axioms.domains import DOMAINS, simple_games
from cogame.axioms.premises import Case
from cogame.axioms.sources import RejectedError, Replay, Source
from cogame.axioms.subject import Subject
from cogame.errors import InputTypeError, UndefinedError
from cogame.exact.numbers import ONE, ZERO, Number, clip
from cogame.games.game import Game
from cogame.games.players import Roster
from cogame.games.shown import Sentence
from cogame.games.verdict import Witness

Build = Callable[[Source], Case]


class Recipe(NamedTuple):
    """What rebuilds a planted case on plain fractions."""

    roster: Roster
    build: Build
    numbers: Sequence[Number]


class Trial:
    """Runs cases, and keeps count: how many were defined, and a game where the rule wasn't."""

    def __init__(self, subject: Subject, axiom: Axiom, domain: str = "any") -> None:
        self.subject, self.axiom, self.premise = subject, axiom, axiom.given
        self.domain = domain
        self.simple = self.premise.simple or domain == "simple"
        self.defined = 0
        self.undefined: Witness | None = None

    def claims(self, rule: Any, case: Case) -> Iterator[Claim]:
        """What the axiom asserts of a rule in one case."""
        claims = self.axiom.definition(rule, *case)
        for claim in claims if isinstance(claims, Iterable) else [claims]:
            if not isinstance(claim, Claim):
                raise InputTypeError(
                    f"Axiom {self.axiom.name} must yield Equal, AtLeast or AtMost, "
                    f"not {clip(repr(claim))}."
                )
            yield claim

    def run(self, case: Case) -> Witness | None:
        """The witness of a violation in a case of plain numbers, if there is one."""
        subject = self.subject
        subject.tolerance, subject.latest = ZERO, case[0]
        try:
            for claim in self.claims(subject, case):
                if not self.accepts(claim, case[0].sign):
                    games = [x for x in case if isinstance(x, Game)]
                    other = games[1] if len(games) > 1 else None
                    says = claim.failure(rounded=bool(subject.tolerance))
                    return Witness(says, (), claim.players, games[0], other, claim)
        except UndefinedError as error:
            self.undefined = self.undefined or Witness(Sentence("{}", error), game=subject.latest)
        else:
            self.defined += 1
        return None

    def accepts(self, claim: Claim, sign: int) -> bool:
        """Whether a claim holds, within rounding if the rule returned floats."""
        return claim.holds(sign, self.subject.tolerance)

    def planted(self, source: Source, choice: Any) -> Case:
        """Build a case that meets the premise, with all its games in the domain."""
        return self.completed(source, self.premise.plant(source, choice))

    def completed(self, source: Source, case: Case) -> Case:
        """Confine a case to the domain, and add its scalars."""
        for part in case:
            if isinstance(part, Game):
                source.confine(part, self.domain)
        return self.with_scalars(source, case)

    def with_scalars(self, source: Source, case: Case) -> Case:
        """Add the arguments that range over all numbers."""
        return case + (self.premise.scalars(source) if self.premise.scalars else ())

    def simple_cases(self, roster: Roster) -> Iterator[Case]:
        """Every case among the simple games of the domain, still without scalars."""
        games = [game for game in simple_games(roster) if DOMAINS[self.domain].holds(game)]
        for game in games:
            for other in games if self.premise.games > 1 else [None]:
                yield from self.premise.find(game, other)

    def absorb(self, other: "Trial") -> None:
        """Count another trial's cases as this one's."""
        self.defined += other.defined
        self.undefined = self.undefined or other.undefined
        self.subject.floats |= other.subject.floats

    def replay(self, recipe: Recipe) -> Witness | None:
        """Run a recipe. One that falls outside the premise or the domain shows nothing."""
        try:
            return self.run(recipe.build(Replay(recipe.roster, recipe.numbers)))
        except RejectedError:
            return None

    def tidied(self, recipe: Recipe) -> Witness | None:
        """Replay a violation with as many zeros, and numbers as small, as will still show it."""
        numbers, witness = list(recipe.numbers), self.replay(recipe)
        if witness is None:
            return None
        count = len(numbers)

        def attempt(candidate: list[Number]) -> bool:
            nonlocal numbers, witness
            found = candidate != numbers and self.replay(recipe._replace(numbers=candidate))
            if found:
                numbers, witness = candidate, found
            return bool(found)

        units = ([Fraction(k == j) for k in range(count)] for j in range(count, -1, -1))
        if not any(unit == numbers or attempt(unit) for unit in units):
            attempt([x * lcm(*(y.denominator for y in numbers)) for x in numbers])
            for _ in range(2):
                for k in range(count):
                    x = numbers[k]
                    for simpler in (ZERO, ONE, -ONE, 2 * ONE, Fraction(round(x))):
                        if simpler == x or attempt([*numbers[:k], simpler, *numbers[k + 1 :]]):
                            break
        return witness

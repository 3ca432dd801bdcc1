"""Prove an axiom on one set of players, or find a violation, or say why neither could be done.

The rule runs on traced numbers at a concrete point. Each comparison that it or the axiom makes is
a fact. For every fact, z3 looks for a point that keeps the earlier ones and breaks that one, and
the rule runs again there. When no point is left, the paths cover every game.
"""

import random
import time
from collections.abc import Iterator
from fractions import Fraction
from functools import partial
from typing import TYPE_CHECKING, Any

from cogame import limits
from cogame.axioms.axiom import AXIOMS
from cogame.axioms.proof.path import Fact, Path
from cogame.axioms.proof.polynomials import TooLargeError
from cogame.axioms.proof.symbols import Symbols
from cogame.axioms.proof.traced import Traced
from cogame.axioms.sources import RejectedError, Replay
from cogame.axioms.subject import Subject
from cogame.axioms.trial import Build, Recipe, Trial
from cogame.errors import CogameError
from cogame.games.allocation import Allocation
from cogame.games.game import Game
from cogame.games.players import Roster
from cogame.games.verdict import Witness

if TYPE_CHECKING:
    from cogame.axioms.proof.solver import Solver

_ERRATIC = "the rule isn't deterministic, or acts differently on plain fractions"
_AFTERWARDS = 40  # paths still worth trying for a violation, once a proof is out of reach
_SPOT_CHECKS = 20
_SECONDS_A_PATH = 0.004  # a slower one counts as several, so that the budget bounds the time too


class Recorder(Subject):
    """A subject with no memory of other cases, which keeps all that the rule returns."""

    def __init__(self, subject: Subject) -> None:
        super().__init__(subject.rule, subject.name)
        self.returned: list[Any] = []

    def __call__(self, game: Game) -> Allocation:
        payoffs = super().__call__(game)
        self.returned += payoffs.vector
        return payoffs


class Prover:
    """Works through one trial, a player set at a time. `obstacle` says why there is no proof."""

    def __init__(self, trial: Trial, paths: int) -> None:
        self.trial, self.budget, self.paths = trial, paths, float(paths)
        self.obstacle: str | None = None
        self._solver: Solver | None = None

    def prove(self, roster: Roster) -> Witness | None:
        """A violation on these players, if one is found. With none and no obstacle, it's proved."""
        trial = self.trial
        if trial.simple and self._implied(roster):
            return None
        witness = None
        with trial.subject.watched():
            for build in self._builds(roster):
                plain = trial.simple and not trial.premise.scalars
                run = (
                    trial.replay(Recipe(roster, build, []))
                    if plain
                    else self._explore(roster, build)
                )
                if witness := run:
                    break
            witness = witness or (None if trial.simple else self._spot_check(roster))
        if trial.subject.erratic:
            self._give_up(_ERRATIC)
        if trial.subject.floats:
            self._give_up("the rule returns floats")
        return witness

    def _give_up(self, reason: str) -> None:
        if not self.obstacle:
            self.obstacle, self.paths = reason, min(self.paths, _AFTERWARDS)

    def _builds(self, roster: Roster) -> Iterator[Build]:
        trial = self.trial
        if not trial.simple:
            yield from (
                partial(trial.planted, choice=c) for c in trial.premise.choices(roster.players)
            )
        elif roster.n > limits.SIMPLE_GAMES.most:
            self._give_up(f"simple games are listed only up to {limits.SIMPLE_GAMES.most} players")
        else:
            yield from (
                partial(trial.with_scalars, case=case) for case in trial.simple_cases(roster)
            )

    def _implied(self, roster: Roster) -> bool:
        """Whether a short proof on all games settles simple ones, as additivity does transfer."""
        axiom = self.trial.axiom
        axiom = AXIOMS[axiom.implied_by] if axiom.implied_by else axiom
        if axiom.given.simple:
            return False
        wider = Prover(Trial(self.trial.subject, axiom), _AFTERWARDS)
        if wider.prove(roster) or wider.obstacle or wider.trial.undefined:
            return False
        self.trial.defined += wider.trial.defined
        return True

    def _explore(self, roster: Roster, build: Build) -> Witness | None:
        pending: list[tuple[list[Fact], list[Fact], list[Fraction] | None]] = [([], [], None)]
        while pending:
            assumptions, facts, near = pending.pop()
            if near is not None and self.paths < 0:
                self._give_up(f"its budget of {self.budget:,} paths ran out (raise paths=)")
                return None
            start = time.thread_time()
            point = [] if near is None else self._find(assumptions + facts, near)
            path = Path(point or [])
            if point is not None and (witness := self._follow(roster, build, path)):
                return witness
            if facts:
                least = 1 / 32 if point is None else 1
                self.paths -= max((time.thread_time() - start) / _SECONDS_A_PATH, least)
            if point is None:
                continue
            if not all(fact.true_at(path.point) for fact in path.assumptions):
                pending += [(path.assumptions, [], path.point)] if near is None else []
            elif path.facts[: len(facts)] != facts:
                self._give_up(_ERRATIC)
            else:
                for k in range(len(facts), len(path.facts)):
                    turn = [*path.facts[:k], path.facts[k].negated()]
                    pending.append((path.assumptions, turn, path.point))
        return None

    def _find(self, facts: list[Fact], near: list[Fraction]) -> list[Fraction] | None:
        from cogame.axioms.proof.solver import Solver, UnsettledError

        self._solver = self._solver or Solver()
        try:
            return self._solver.find(facts, near)
        except UnsettledError:
            self._give_up("z3 couldn't settle one of the rule's non-linear conditions")
            return None

    def _follow(self, roster: Roster, build: Build, path: Path) -> Witness | None:
        """Run one path on traced numbers, then the same case on plain fractions, and compare."""
        trial, source = self.trial, Symbols(roster, path)
        try:
            case = build(source)
        except RejectedError:
            return None
        if not all(fact.true_at(path.point) for fact in path.assumptions):
            return None
        traced, plain = Recorder(trial.subject), Recorder(trial.subject)
        outcomes = [Trial(recorder, trial.axiom, trial.domain) for recorder in (traced, plain)]
        violated = False
        try:
            violated = outcomes[0].run(case) is not None
        except TooLargeError:
            path.lose("the rule's formulas, or its run of comparisons, grow too long")
            path.facts.clear()
        except CogameError as error:
            path.lose(
                f"the rule fails on symbolic worths ({type(error.__cause__ or error).__name__})"
            )
        recipe = Recipe(roster, build, [number.value for number in source.numbers])
        if outcomes[1].run(build(Replay(roster, recipe.numbers))) and (
            witness := trial.tidied(recipe)
        ):
            return witness
        trial.absorb(outcomes[1])
        if path.lost:
            self._give_up(path.lost)
        values = [
            x.value if isinstance(x, Traced) and x.path is path else x for x in traced.returned
        ]
        same = (
            not any(isinstance(x, Traced) for x in values + plain.returned)
            and values == plain.returned
        )
        if violated or not same or outcomes[0].defined != outcomes[1].defined:
            self._give_up(_ERRATIC)
        return None

    def _spot_check(self, roster: Roster) -> Witness | None:
        """A few plain games of every sign, in case the rule has told traced numbers apart."""
        builds, rng = list(self._builds(roster)), random.Random(0)
        for _ in range(_SPOT_CHECKS if builds else 0):
            count = 4 << roster.n
            numbers = [Fraction(rng.randint(-20, 20), rng.randint(1, 3)) for _ in range(count)]
            if witness := self.trial.tidied(Recipe(roster, rng.choice(builds), numbers)):
                return witness
        return None

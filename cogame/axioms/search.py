"""Look for a counterexample with Hypothesis, among games built to meet the axiom's premise."""

from fractions import Fraction
from functools import partial
from typing import Any

from hypothesis import strategies as st

from cogame.axioms.premises import Case
from cogame.axioms.sources import Hint, RejectedError, Source
from cogame.axioms.trial import Recipe, Trial
from cogame.exact.numbers import Number
from cogame.games.finding import find
from cogame.games.players import Roster
from cogame.games.strategies import games_on
from cogame.games.verdict import Witness


class Drawn(Source):
    """Draws games from the user's domain, unless the premise has one of its own."""

    def __init__(self, roster: Roster, draw: Any, domain: str) -> None:
        super().__init__(roster)
        self.draw, self.domain = draw, domain

    def fresh(self, non_negative: bool) -> Number:
        top = self.draw(st.integers(0 if non_negative else -12, 12))
        return Fraction(top, self.draw(st.integers(1, 3)))

    def worths(self, domain: str, hint: Hint | None) -> list[Number]:
        game = self.draw(games_on(self.roster, domain if self.domain == "any" else self.domain))
        game = hint(game) if hint and self.domain != "any" else game
        return list(game.table.values()[1:])


def search(trial: Trial, roster: Roster, examples: int, seed: int) -> Witness | None:
    """The simplest violation found on these players."""
    choices = list(trial.premise.choices(roster.players))

    @st.composite
    def planted(draw: Any) -> tuple[Recipe, Case] | None:
        source = Drawn(roster, draw, trial.domain)
        build = partial(trial.planted, choice=draw(st.sampled_from(choices)))
        try:
            case = build(source)
        except RejectedError:
            return None
        return Recipe(roster, build, source.numbers), case

    @st.composite
    def simple(draw: Any) -> list[Case]:
        games = games_on(roster, "simple")
        game, other = draw(games), draw(games) if trial.premise.games > 1 else None
        try:
            source = Drawn(roster, draw, "simple")
            return [trial.completed(source, case) for case in trial.premise.find(game, other)]
        except RejectedError:
            return []

    def violated(example: tuple[Recipe, Case] | None) -> tuple[Recipe, Witness] | None:
        witness = example and trial.run(example[1])
        return (example[0], witness) if example and witness else None

    if not choices:
        return None
    if trial.simple:
        return find(
            simple(), lambda cases: next(filter(None, map(trial.run, cases)), None), examples, seed
        )
    found = find(planted(), violated, examples, seed)
    return found and (trial.tidied(found[0]) or found[1])

"""`check`: one rule against one axiom, on one game or on all games up to a size."""

from fractions import Fraction
from itertools import count

from cogame import limits
from cogame.axioms.axiom import Axiom, named
from cogame.axioms.claims import Claim
from cogame.axioms.domains import DOMAINS, domain_name
from cogame.axioms.proof.prover import Prover
from cogame.axioms.sources import Replay
from cogame.axioms.subject import Subject
from cogame.axioms.trial import Trial
from cogame.errors import InputError, UndefinedError, whole_number
from cogame.exact.numbers import Number, is_symbolic
from cogame.games.game import Game, require_game
from cogame.games.players import Roster
from cogame.games.shown import counted
from cogame.games.verdict import Verdict, Witness, condition_text
from cogame.values.registry import Rule

_ROUNDED = "The rule returns floats, so they were compared within a rounding tolerance."


def check(
    rule: Rule,
    axiom: str | Axiom,
    game: Game | None = None,
    *,
    players: int | None = None,
    other: Game | None = None,
    domain: str | None = None,
    paths: int = 3000,
    examples: int = 100,
    seed: int = 0,
) -> Verdict:
    """Check a rule against an axiom, on one `game` or on every game of up to so many `players`.

    On one game the status is "holds", "violated" or "undefined". An axiom about two games pairs it
    with `other`, or else with each unanimity game.

    With `players` it is "proved", or "violated" with the smallest counterexample. If the rule can't
    be followed, or branches into more than `paths` paths, a search of `examples` games of each size
    takes over, and can leave it "unrefuted". `domain` restricts the games.

    >>> from cogame import shapley
    >>> check(shapley, "2-efficiency", players=4)
    2-efficiency is violated by shapley. Smallest counterexample, on 3 players:
      v({1,2,3}) = 1, and every other coalition is worth 0.
      Apart, players 1 and 2 get 1/3 + 1/3 = 2/3. Merged, they get 1/2.
    """
    subject, which = rule if isinstance(rule, Subject) else Subject(rule), named(axiom)
    if (game is None) == (players is None):
        raise InputError("Pass either game=, to check one game, or players=, to check them all.")
    if game is not None:
        if domain is not None:
            raise InputError("domain= goes with players=. With game= there is only that game.")
        return _on_game(_OneGame(subject, which), require_game(game), other)
    if other is not None:
        raise InputError("other= goes with game=.")
    most = whole_number("players", players)
    limits.CHECK.check(most)
    trial = Trial(subject, which, domain_name(domain))
    return _on_all(
        trial, most, whole_number("paths", paths), whole_number("examples", examples), seed
    )


class _OneGame(Trial):
    """A trial that sets aside the claims that depend on parameters."""

    def __init__(self, subject: Subject, axiom: Axiom) -> None:
        super().__init__(subject, axiom)
        self.non_negative: list[Number] = []
        self.zero: list[Number] = []

    def accepts(self, claim: Claim, sign: int) -> bool:
        if is_symbolic(slack := claim.slack(sign)):
            (self.non_negative if claim.direction else self.zero).append(slack)
            return True
        return super().accepts(claim, sign)


def _on_game(trial: _OneGame, game: Game, other: Game | None) -> Verdict:
    axiom, rule, premise = trial.axiom.name, trial.subject.name, trial.premise
    if other is not None:
        if premise.games < 2:
            raise InputError(f"{axiom} is about one game, so it takes no other=.")
        if require_game(other).kind != game.kind:
            raise InputError("A profit game and a cost game can't be paired.")
        other = other.reordered(game.players)
    try:
        trial.subject(game)
    except UndefinedError as error:
        return _undefined(trial, Witness(str(error), game=game), "this game")
    for case in premise.find(game, other):
        scalars = Replay(game.roster, (Fraction(2 * k + 1, 2) * (-1) ** (k + 1) for k in count(1)))
        if witness := trial.run(trial.completed(scalars, case)):
            headline = f"{axiom} is violated by {rule} on this game:"
            return Verdict("violated", headline, witness, _notes(trial))
    if trial.undefined and not trial.defined:
        return _undefined(trial, trial.undefined, f"a game that {axiom} needs")
    notes = _notes(trial)
    if trial.zero or trial.non_negative:
        from cogame.exact.conditions import conjunction

        condition = conjunction(trial.non_negative, trial.zero)
        if not condition.is_Atom:
            headline = f"{axiom} holds for {rule} exactly when {condition_text(condition)}."
            return Verdict("depends", headline, notes=notes, depends_on=condition)
        if not condition:
            witness = Witness("No values of the parameters satisfy it.", game=game)
            return Verdict("violated", f"{axiom} is violated by {rule} on this game:", witness)
    if not trial.defined:
        notes += (f"It does so vacuously: the axiom needs {premise.needs}.",)
    headline = f"{axiom} holds for {rule} on this game."
    return Verdict("holds", headline, notes=notes, undefined_on=_gap(trial), cases=trial.defined)


def _on_all(trial: Trial, most: int, paths: int, examples: int, seed: int) -> Verdict:
    axiom, rule = trial.axiom.name, trial.subject.name
    prover, proved = Prover(trial, paths), 0
    for n in range(1, most + 1):
        witness = prover.prove(Roster(n))
        if prover.obstacle and not witness:
            from cogame.axioms.search import search

            witness = search(trial, Roster(n), examples, seed)
        if witness:
            found = "" if proved == n - 1 else " found"
            smallest = f"Smallest counterexample{found}, on {counted(n, 'player')}:"
            notes = (_ROUNDED,) * trial.subject.floats
            return Verdict("violated", f"{axiom} is violated by {rule}. {smallest}", witness, notes)
        proved += not prover.obstacle
    if trial.undefined and not trial.defined:
        return _undefined(trial, trial.undefined, "every game tried, such as this one")
    games = DOMAINS["simple" if trial.premise.simple else trial.domain].phrase
    scope, notes = f"of up to {counted(most, 'player')}", _notes(trial)
    if prover.obstacle:
        status = "unrefuted"
        headline = f"{axiom} is unrefuted for {rule}: a search of {games}s {scope} found no fault."
        partly = f" It is proved for up to {counted(proved, 'player')}." * bool(proved)
        notes = (f"There is no proof, because {prover.obstacle}.{partly}", *notes)
    else:
        status, headline = "proved", f"{axiom} is proved for {rule} on every {games} {scope}."
        notes += (f"It holds vacuously: the axiom needs {trial.premise.needs}.",) * (
            not trial.defined
        )
    return Verdict(status, headline, None, notes, undefined_on=_gap(trial), cases=trial.defined)


def _undefined(trial: Trial, witness: Witness, where: str) -> Verdict:
    headline = f"{trial.subject.name} is undefined on {where}:"
    return Verdict("undefined", headline, witness, undefined_on=witness.game)


def _gap(trial: Trial) -> Game | None:
    return trial.undefined.game if trial.undefined else None


def _notes(trial: Trial) -> tuple[str, ...]:
    notes = [_ROUNDED] if trial.subject.floats else []
    if trial.undefined:
        notes.append(
            f"The rule is undefined on some games, and this covers the rest. {trial.undefined}"
        )
    return tuple(notes)

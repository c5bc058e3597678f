"""The check of a quiescence search, which is minimax in a game of noisy moves and standing pat."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from math import inf
from random import Random
from typing import Any

from gamecore import MAX, MIN, Checkers, Chess, Game, bots, search
from gamecore.grading.kit import OverBudget, RecordingGame, SearchProblem, Trial, random_states

from .faults import CHOICES, SIGNS, Faults, models
from .judging import check_results
from .model import PLAIN, Call, Model
from .questions import Question
from .trees import Node, forced, random_plan

STAND_PAT = "`stand pat`"


@dataclass
class Skirmish(Game[Any, Any]):
    """The game that a quiescence search plays out. After standing pat, a state is just a score."""

    game: Any
    score: Any
    exact_utility = True

    def start(self) -> Any:
        return self.game.start()

    def player(self, state: Any) -> Any:
        return MAX if isinstance(state, float) else self.game.player(state)

    def moves(self, state: Any) -> Sequence[Any]:
        noisy = [] if isinstance(state, float) else self.game.noisy_moves(state)
        return [STAND_PAT, *noisy] if noisy and len(noisy) < len(self.game.moves(state)) else noisy

    def play(self, state: Any, move: Any) -> Any:
        return float(self.score(state)) if move == STAND_PAT else self.game.play(state, move)

    def utility(self, state: Any) -> Any:
        return state if isinstance(state, float) else self.score(state)


class Noisy(Question):
    template = "score = {score}\n{name}(game, state, score)"
    wants_move = False

    @cached_property
    def problem(self) -> SearchProblem:
        return SearchProblem(Skirmish(self.game, self.score.value), self.state)

    def ask(self, trial: Trial, game: Any, score: Any) -> Any:
        return trial.call(game, self.state, score)

    def note(self, state: Any) -> str:
        return "quiet" if state.node.quiet else super().note(state)

    def code(self, name: str) -> str:
        *setup, call = super().code(name).splitlines()
        if not self.evaluation:
            noisy = {state.name: self.game.noisy_moves(state) for state in self.game.inner.values()}
            setup.append(f"game.noisy_moves = lambda s: {noisy}.get(s.name, [])")
        return "\n".join([*setup, call])


def _noisy(at: Call) -> list[int]:
    return [move for move, child in enumerate(at.state.children) if not child.node.quiet]


def _quiet(at: Call) -> list[float]:
    """The scores after each quiet move, to the mover."""
    return [at.side * child.number for child in at.state.node.children if child.quiet]


FAULTS: Faults = {
    ("must-capture", "start", PLAIN.start): (
        "You never let a player with a quiet move stand pat, so they capture even when it loses."
    ),
    ("always-stands-pat", "start", PLAIN.leaf): (
        "You let a player stand pat when every legal move is noisy. It takes a quiet move to do so."
    ),
    ("plays-quiet-moves", "start", lambda at: at.side * max(_quiet(at), default=-inf)): (
        "You score where the quiet moves lead, but standing pat is worth the score as it stands."
    ),
    ("stands-pat-at-once", "moves", lambda at: () if _quiet(at) else _noisy(at)): (
        "A player who may stand pat always does. A capture may be better still."
    ),
    ("stops-early", "moves", lambda at: ()): (
        "You score a position while noisy moves remain. Each needs a search of its own."
    ),
    ("all-moves", "moves", lambda at: _noisy(at) and range(len(at.state.children))): (
        "You search the quiet moves too. Follow only `game.noisy_moves(state)`."
    ),
}
SOUND = Model(moves=_noisy, start=lambda at: PLAIN.leaf(at) if _quiet(at) else PLAIN.start(at))
MISTAKES = models(FAULTS | CHOICES | SIGNS, SOUND)


def trees(rng: Random) -> Iterator[Noisy]:
    quiet = Node(0, quiet=True)
    yield Noisy.on(Node(0, (Node(1, (Node(-8), quiet)), quiet)))  # a pawn for the queen
    yield from Noisy.for_each_side(-7, [0.25, 0.5], [-1e9] * 4, [2, 0, 3, 4, 5, 6], forced(8, 9))
    for depth in [1, 1, 2, 2, 3, 4] * 10:
        plan = random_plan(rng, depth, ends_early=0.1, quiet=0.3)
        yield from (Noisy.on(plan, first) for first in (MAX, MIN))


def boards(rng: Random) -> Iterator[Noisy]:
    checkers = Checkers()
    for text in ("B:W32:B28", "W:W:B1,2"):  # finished games, whose scores are not their utilities
        yield Noisy(checkers, checkers.parse_state(text), evaluation=bots.basic)
    games: list[tuple[Any, Any]] = [(Chess("mini"), bots.material), (checkers, bots.basic)]
    for game, evaluation in games:
        for state in random_states(game, rng, 12, plies=range(4, 30), where=game.noisy_moves):
            case = Noisy(game, state, evaluation=evaluation)
            with suppress(OverBudget):  # a long exchange would be too much to follow
                search.minimax(RecordingGame(case.problem.game, budget=60), state)
                yield case


def check_quiescence(trial: Trial) -> None:
    check_results(trial, trial.cases(trees), MISTAKES)
    check_results(trial, trial.cases(boards))
    trial.summary = "You play out the noisy moves, and stand pat only where a player may."

"""The check of a quiescence search, which is minimax in a game of noisy moves and standing pat."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from math import inf
from random import Random
from typing import Any, NamedTuple

from gamecore import MAX, MIN, Checkers, Chess, Game, Player, bots, search
from gamecore.grading.kit import (
    AnyGame,
    Evaluate,
    OverBudget,
    RecordingGame,
    SearchProblem,
    Trial,
    random_states,
)

from .faults import LOOPS, SIDES, SIGNS, Faults, Step, models, step
from .judging import check_results
from .model import Call, Steps
from .pictures import STAND_PAT
from .questions import ScoredQuestion
from .trees import Node, random_plan

MOST_POSITIONS = 60


class Settled(NamedTuple):
    """A position in which the player to move has stood pat."""

    position: Any


@dataclass
class Skirmish(Game[Any, Any]):
    """The game that a quiescence search plays out."""

    game: Any
    score: Evaluate[Any]
    exact_utility = True

    def start(self) -> Any:
        return self.game.start()

    def player(self, state: Any) -> Player:
        return Player(self.game.player(state.position if isinstance(state, Settled) else state))

    def moves(self, state: Any) -> Sequence[Any]:
        noisy = [] if isinstance(state, Settled) else self.game.noisy_moves(state)
        return [STAND_PAT, *noisy] if noisy and len(noisy) < len(self.game.moves(state)) else noisy

    def play(self, state: Any, move: Any) -> Any:
        return Settled(state) if move == STAND_PAT else self.game.play(state, move)

    def utility(self, state: Any) -> float:
        return self.score(state.position if isinstance(state, Settled) else state)


class Noisy(ScoredQuestion):
    template = "{name}(game, state, score)"
    wants_move = False

    @cached_property
    def problem(self) -> SearchProblem:
        return SearchProblem(Skirmish(self.game, self.score.value), self.state)

    def ask(self, trial: Trial, game: AnyGame, score: Any) -> Any:
        return trial.call(game, self.state, score)

    def note(self, state: Any) -> str:
        is_quiet = state.node.quiet and state is not self.state
        return "quiet" if is_quiet else super().note(state)

    def setup(self) -> list[str]:
        if self.evaluation:
            return super().setup()
        noisy = {state.name: self.game.noisy_moves(state) for state in self.game.inner_states()}
        return [*super().setup(), f"game.noisy_moves = lambda s: {noisy}.get(s.name, [])"]


def _noisy(at: Call) -> list[int]:
    return [move for move, child in enumerate(at.state.children) if not child.node.quiet]


def _quiet_scores(at: Call) -> list[float]:
    return [child.number for child in at.state.node.children if child.quiet]


def _stands_pat(when: Step, worth: Step = lambda at: at.score) -> Step:
    """How the best value starts, if a player may sometimes settle for so much."""
    return lambda at: worth(at) if when(at) else -at.side * inf


def _best_quiet_score(at: Call) -> float:
    return (max if at.side == MAX else min)(_quiet_scores(at))


def _all_moves(at: Call) -> range:
    return range(len(at.state.children))


OWN_FAULTS: Faults = {
    "no-search": step("moves", lambda at: ()),
    "must-capture": step("start", _stands_pat(lambda at: False)),
    "always-stands-pat": step("start", _stands_pat(lambda at: True)),
    "stand-pat-reversed": step("start", _stands_pat(lambda at: not _quiet_scores(at))),
    "stand-pat-value": step(
        "start",
        _stands_pat(_quiet_scores, lambda at: 0),
        _stands_pat(_quiet_scores, lambda at: at.player * at.score),
    ),
    "plays-quiet-moves": step("start", _stands_pat(_quiet_scores, _best_quiet_score)),
    "stands-pat-at-once": step("moves", lambda at: () if _quiet_scores(at) else _noisy(at)),
    "stops-early": [{"moves": lambda at, n=n: _noisy(at) if at.ply < n else ()} for n in (1, 2, 3)],
    "all-moves": step("moves", _all_moves, lambda at: _noisy(at) and _all_moves(at)),
}
MISTAKES = models(
    OWN_FAULTS | SIDES | SIGNS | LOOPS, Steps(moves=_noisy, start=_stands_pat(_quiet_scores))
)


def trees(rng: Random) -> Iterator[Noisy]:
    quiet = Node(0, quiet=True)
    yield Noisy.on(Node(0, (Node(1, (Node(-8), quiet)), quiet)))  # a pawn for the queen
    yield Noisy.on(Node(0, (Node(0.5), Node(0.25))), MIN)
    exchange = Node(9)
    for _ in range(8):
        exchange = Node(2, (exchange,))
    yield Noisy.on(exchange)
    yield from Noisy.for_each_side(-7, [-(10**9)], [2, 0, 3, 4, 5, 6])
    for depth in [1, 1, 2, 2, 3, 4] * 10:
        plan = random_plan(rng, depth, ends_early=0.1, quiet=0.3)
        yield from (Noisy.on(replace(plan, quiet=False), first) for first in (MAX, MIN))


def boards(rng: Random) -> Iterator[Noisy]:
    checkers = Checkers()
    for text in ("B:W32:B28", "W:W:B1,2"):  # finished games, whose scores are not their utilities
        yield Noisy(checkers, checkers.parse_state(text), evaluation=bots.basic)
    games: list[tuple[Any, Any]] = [(Chess("mini"), bots.material), (checkers, bots.basic)]
    for game, evaluation in games:
        for state in random_states(game, rng, 12, plies=range(4, 30), where=game.noisy_moves):
            case = Noisy(game, state, evaluation=evaluation)
            with suppress(OverBudget):  # a long exchange would be too much to follow
                search.minimax(RecordingGame(case.problem.game, budget=MOST_POSITIONS), state)
                yield case


def check_quiescence(trial: Trial) -> None:
    check_results(trial, trial.cases(trees), MISTAKES)
    check_results(trial, trial.cases(boards))
    trial.summary = "You play out the noisy moves, and stand pat only where a player may."

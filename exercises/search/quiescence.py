"""The check of a quiescence search, which is minimax in a game of noisy moves and standing pat."""

from collections.abc import Callable, Iterator, Sequence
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

from .judging import check_results
from .mistakes import LOOPS, SIDES, SIGNS, each, fault, models
from .model import Call, Steps
from .questions import ScoredQuestion
from .trees import Node, random_plan

STAND_PAT = "standing pat"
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


def _stands_pat(
    when: Callable[[Call], object], worth: Callable[[Call], float] = lambda at: at.state.node.number
) -> Callable[[Call], float]:
    """How the best value starts, if a player may sometimes settle for so much."""
    return lambda at: worth(at) if when(at) else -at.side * inf


QUIESCENCE = Steps(moves=_noisy, start=_stands_pat(_quiet_scores))
OWN_FAULTS = [
    fault("no-search", "You return the score as it stands, captures or not.", moves=lambda at: ()),
    fault(
        "must-capture",
        "You never let a player stand pat, so they capture even when it loses. With a quiet move "
        "to hand, they can settle for the score as it stands.",
        start=_stands_pat(lambda at: False),
    ),
    fault(
        "always-stands-pat",
        "You let a player stand pat even when every legal move is noisy, as in check.",
        start=_stands_pat(lambda at: True),
    ),
    fault(
        "stand-pat-reversed",
        "Your test for standing pat is the wrong way round. It is allowed when some legal move is "
        "not noisy.",
        start=_stands_pat(lambda at: not _quiet_scores(at)),
    ),
    fault(
        "stand-pat-value",
        "Standing pat is worth the score of the position just as it is, and you use another value.",
        *each(
            "start",
            _stands_pat(_quiet_scores, lambda at: 0),
            _stands_pat(_quiet_scores, lambda at: at.player * at.state.node.number),
        ),
    ),
    fault(
        "plays-quiet-moves",
        "You play the quiet moves and score where they lead. Standing pat plays no move: it is "
        "worth the score of the position as it stands.",
        start=_stands_pat(_quiet_scores, lambda at: sorted(_quiet_scores(at))[-(at.side == MAX)]),
    ),
    fault(
        "stands-pat-at-once",
        "A player who may stand pat always does. A capture may be better still.",
        moves=lambda at: () if _quiet_scores(at) else _noisy(at),
    ),
    fault(
        "stops-early",
        "You score a position while noisy moves remain. Each needs a quiescence search of its own.",
        *({"moves": lambda at, n=n: _noisy(at) if at.ply < n else ()} for n in (1, 2, 3, 4)),
    ),
    fault(
        "all-moves",
        "You search the quiet moves too. Follow only `game.noisy_moves(state)`.",
        *(
            {"moves": moves, "start": _stands_pat(when)}
            for when in (_quiet_scores, lambda at: False)
            for moves in (
                lambda at: range(len(at.state.children)),
                lambda at: _noisy(at) and range(len(at.state.children)),
            )
        ),
    ),
    fault(
        "no-noisy-moves",
        "A position with no noisy moves does not get its score from you, but your starting value.",
        leaf=lambda at: at.state.node.number if at.state.children else -at.side * inf,
    ),
]
MISTAKES = models([*OWN_FAULTS, *SIDES, *SIGNS, *LOOPS], QUIESCENCE)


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
    games: list[tuple[Any, Any]] = [(Chess("mini"), bots.material), (Checkers(), bots.basic)]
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

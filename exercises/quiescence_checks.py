"""The check of a quiescence search, which it compares with minimax on a game of captures."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from math import isfinite
from random import Random
from typing import Any, NamedTuple

from gamecore import MAX, Checkers, Chess, Game, Player, bots, search
from gamecore.grading.kit import (
    NO_RETURN,
    Case,
    Evaluate,
    Mistake,
    OverBudget,
    RecordingGame,
    Trial,
    line_of_play,
    random_states,
    same,
    side_name,
)

Noisy = Checkers | Chess
STOP = "stop"
MOST_POSITIONS = 60
NOT_SCORE = Mistake(
    "not-score",
    "You never call the `score` that you are given. It values every position, finished or not.",
)


class Step(NamedTuple):
    position: Any
    ply: int
    stopped: bool = False


@dataclass
class Skirmish(Game[Step, str]):
    """A game of noisy moves and `STOP`. The options change its rules into known mistakes."""

    game: Any
    root: Any
    score: Evaluate[Any]
    may_stop: Callable[[int, int], bool] = lambda noisy, legal: noisy < legal
    must_stop: bool = False
    stop_score: float | None = None
    plies: int = 99
    width: int = 99
    side: Callable[[Player], int] = lambda player: player
    exact_utility = True

    def start(self) -> Step:
        return Step(self.root, 0)

    def player(self, state: Step) -> Player:
        return Player(self.side(self.game.player(state.position)))

    def moves(self, state: Step) -> Sequence[str]:
        if state.stopped or state.ply == self.plies:
            return ()
        noisy, legal = self.game.noisy_moves(state.position), self.game.moves(state.position)
        may_stop = noisy and self.may_stop(len(noisy), len(legal))
        if may_stop and self.must_stop:
            return [STOP]
        return [STOP] * bool(may_stop) + list(noisy[: self.width])

    def play(self, state: Step, move: str) -> Step:
        if move == STOP:
            return state._replace(stopped=True)
        return Step(self.game.play(state.position, move), state.ply + 1)

    def utility(self, state: Step) -> float:
        if state.stopped and self.stop_score is not None:
            return self.stop_score
        return self.score(state.position)


def settled(game: Noisy, state: Any, score: Evaluate[Any], **changes: Any) -> search.Result[str]:
    skirmish = Skirmish(game, state, score, **changes)
    return search.alphabeta(skirmish, skirmish.start())


def skirmishes(rng: Random) -> Iterator[Case]:
    chess, checkers = Chess("mini"), Checkers()
    games: list[tuple[Any, Evaluate[Any], str]] = [
        (chess, bots.material(chess), "material"),
        (checkers, bots.basic(checkers), "basic"),
    ]
    for game, score, name in games:
        states = random_states(game, rng, 4, plies=range(2, 30))
        states += random_states(game, rng, 40, plies=range(4, 40), where=game.noisy_moves)
        for state in states:
            skirmish = RecordingGame(Skirmish(game, state, score), budget=MOST_POSITIONS)
            try:
                size = search.minimax(skirmish, skirmish.start()).nodes
            except OverBudget:
                continue
            call = f"{Case(game, state).code('quiescence')[:-1]}, bots.{name}(game))"
            yield Case(game, state, score, size=size, call=call)


def check_quiescence(trial: Trial) -> None:
    def like(**changes: Any) -> Callable[..., float]:
        return lambda game, state, score: settled(game, state, score, **changes).value

    def bounded(function: Callable[..., Any], game: Any, state: Any, score: Any) -> Any:
        try:
            return function(RecordingGame(game, budget=600), state, score)
        except (OverBudget, RecursionError):
            tip = "Follow only `game.noisy_moves`, and search the position that each leads to."
            trial.fail("Your search does not come to rest.", mistake=Mistake("all-moves", tip))

    def negating(highest_only: bool) -> Callable[..., float]:
        """Negating each child comes to the same as turning round every other ply."""

        def value(game: Noisy, state: Any, score: Evaluate[Any]) -> float:
            def turned(leaf: Any) -> float:
                return int(state.player * leaf.player) * score(leaf)

            def side(player: Player) -> int:
                return int(state.player * (player if highest_only else 1))

            return settled(game, state, turned, side=side).value

        return value

    right = like()
    negated = "This is not negamax. Every value here is MAX's view, so none needs negating."
    mistakes = [
        Mistake("no-search", "You return the score as it stands, captures or not.", like(plies=0)),
        Mistake(
            "must-capture",
            "You make a player capture even when it loses. With a quiet move to hand, they can "
            "settle for the score as it stands.",
            like(may_stop=lambda noisy, legal: False),
        ),
        Mistake(
            "always-stands-pat",
            "You let a player stand pat with no quiet move to make: in check, or with a jump due.",
            like(may_stop=lambda noisy, legal: True),
        ),
        Mistake(
            "stand-pat-reversed",
            "Your test for standing pat is the wrong way round. It is allowed when some legal "
            "move is not noisy.",
            like(may_stop=lambda noisy, legal: noisy == legal),
        ),
        Mistake(
            "stand-pat-zero",
            "Standing pat is worth the score of the position, which need not be 0.",
            like(stop_score=0),
        ),
        Mistake(
            "stands-pat-at-once",
            "A player who may stand pat always does. Might a capture be better still?",
            like(must_stop=True),
        ),
        *(
            Mistake(
                "stops-early", "You stop while captures remain. Follow them all.", like(plies=n)
            )
            for n in (1, 2)
        ),
        Mistake("first-move-only", "Only the first noisy move is tried.", like(width=1)),
        Mistake("one-sided", "MIN wants the lowest value.", like(side=lambda player: MAX)),
        Mistake("swapped", "MAX wants the highest value.", like(side=lambda player: -player)),
        *(Mistake("negated", negated, negating(only)) for only in (False, True)),
        Mistake(
            "movers-view",
            "This function stands in for `score`, so it must give MAX's view, not the mover's.",
            lambda game, state, score: state.player * right(game, state, score),
        ),
    ]
    _check_finished(trial)
    trial.compare(trial.cases(skirmishes), right, mistakes=mistakes, why=_why, through=bounded)
    trial.summary = "You play out the noisy moves, and stand pat only where a player may."


def _check_finished(trial: Trial) -> None:
    game = Checkers()
    state = game.parse_state("B:W32:B28")
    call = f"{Case(game, state).code(trial.name)[:-1]}, lambda state: -7)"
    tip = "A finished game has no moves at all, noisy or quiet. Its value is its score."
    scored = []

    def score(state: Any) -> float:
        scored.append(state)
        return -7

    for _ in trial.each([Case(game, state, call=call)]):
        try:
            value = trial.call(game, state, score)
        except ValueError:  # the best of no moves
            trial.suspect = Mistake("past-the-end", tip)
            raise
        if not same(value, -7):
            mistake = NO_RETURN if value is None else Mistake("past-the-end", tip)
            if not scored and isinstance(value, int | float) and isfinite(value):
                mistake = NOT_SCORE
            trial.fail("This game is over.", expected=-7, actual=value, mistake=mistake)


def _why(game: Any, state: Any, score: Evaluate[Any]) -> str:
    best = settled(game, state, score)
    moves = [move for move in best.line if move != STOP]
    line = line_of_play(game, state, moves)
    for move in moves:
        state = game.play(state, move)
    end = "there is no noisy move"
    if STOP in best.line:
        end = f"{side_name(game, state.player)} does best to stand pat"
    start = f"With best play, {line}. Then" if line else "Here"
    return f"{start} {end}, and the score is {best.value:g}."

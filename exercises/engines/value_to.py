"""Direct questions to lesson 7's `value_to` and `judge`, which find slips that whole games hide.

They explain a mark and never decide one, since a learner may rewrite or drop both functions.
"""

from collections.abc import Callable
from contextlib import suppress
from inspect import signature
from itertools import product
from math import inf
from typing import Any

from gamecore import Player, search
from gamecore.arena.simulator import Board
from gamecore.grading.kit import Case, Mistake, Picture, Trial, same

from .chess_boards import COLORS, MINI, Line, board_code, position, watch

PARAMETERS = {"value_to": "me board mover depth alpha beta", "judge": "board me"}
QUIET, PAWN_ON = "k5/p5/6/6/4PP/5K", "k5/p5/6/4P1/5P/5K"
AHEAD, BEHIND = "k5/p5/6/6/4PP/2QQ1K", "k1qq2/p5/6/6/4PP/5K"
MATED, STALEMATED, MATE_IN_ONE = "6/6/6/2k3/1q4/K5", "6/6/6/1q4/2k3/K5", "k5/pp4/6/6/6/3R1K"
EXCHANGES = ["k5/1p4/2n3/1P1P2/6/5K", "k5/6/1p1p2/2N3/3P2/5K", "k5/2p3/1n1p2/2P1P1/1P4/5K"]


class Asking:
    """The learner's two functions, asked as one colour about positions written for White.

    `me` is always the mover, so that a search rewritten as negamax answers alike.
    """

    def __init__(self, trial: Trial, side: Player) -> None:
        self.trial, self.side, self.me = trial, side, COLORS[side]
        self.quiet_moves = set(MINI.moves(position(QUIET, side)))
        self.asked: list[tuple[Any, str, Any]] = []
        """Each position, the call that was made on it, and the result."""

    def value(self, ranks: str, depth: int, beta: float = inf) -> Any:
        self.lines: list[Line] = []
        board = watch(Board(state := position(ranks, self.side)), self.lines.append)
        value = self.trial.run(self._find("value_to"), self.me, board, self.me, depth, -inf, beta)
        call = f'value_to("{self.me}", board, "{self.me}", {depth}, -inf, {beta})'
        self.asked.append((state, call, value))
        return value

    def guess(self, ranks: str) -> Any:
        state = position(ranks, self.side)
        if (value := self._judge(state)) != self._judge(state):
            raise LookupError("a judge that adds noise cannot be held to exact values")
        self.asked.append((state, f'judge(board, "{self.me}")', value))
        return value

    def tried(self, depth: int, beta: float = inf) -> set[Line]:
        """The lines that `value_to` tries from a quiet position."""
        self.value(QUIET, depth, beta)
        return set(self.lines)

    def backs_up(self, ranks: str, depth: int) -> bool:
        """Whether `value_to` agrees with minimax, unless it has chosen to look further."""
        self.guess(ranks)
        self.asked.clear()
        state = position(ranks, self.side)
        right = search.alphabeta(MINI, state, depth, lambda leaf: self.side * self._judge(leaf))
        agrees = same(self.value(ranks, depth), self.side * right.value)
        return agrees or any(len(line) > depth for line in self.lines)

    def _judge(self, state: Any) -> Any:
        return self.trial.run(self._find("judge"), Board(state), self.me)

    def _find(self, name: str) -> Any:
        """Raises an error unless the player still uses that function as the notebook does."""
        caller = self.trial.answer.get_move if name == "value_to" else self._find("value_to")
        function = caller.__globals__[name]
        is_kept = " ".join(signature(function).parameters) == PARAMETERS[name]
        if name not in caller.__code__.co_names or not is_kept:
            raise LookupError(name)
        return function


def _backs_up(depth: int) -> Callable[[Asking], bool]:
    return lambda ask: all(ask.backs_up(ranks, depth) for ranks in EXCHANGES)


RULES: dict[str, Callable[[Asking], bool]] = {  # the most basic first
    "judge-sign": lambda ask: ask.guess(AHEAD) > ask.guess(QUIET) > ask.guess(BEHIND),
    "same-mover": lambda ask: not any(ask.quiet_moves & set(line[1:]) for line in ask.tried(2)),
    "first-move-only": lambda ask: {line[0] for line in ask.tried(1)} == ask.quiet_moves,
    "depth": lambda ask: max(map(len, ask.tried(2))) == 2,
    "own-turn": _backs_up(1),
    "their-turn": _backs_up(2),
    "window": _backs_up(3),
    "mate-sign": lambda ask: ask.value(MATED, 1) < ask.value(BEHIND, 0),
    "mate-unseen": lambda ask: ask.value(MATE_IN_ONE, 2) > ask.value(AHEAD, 0),
    "stalemates": lambda ask: abs(ask.value(STALEMATED, 1)) < abs(ask.value(BEHIND, 0)) / 4,
    "slower-mate": lambda ask: ask.value(MATED, 2) <= ask.value(MATED, 1),
    "no-pruning": lambda ask: len(ask.tried(1, ask.value(BEHIND, 0))) < len(ask.quiet_moves),
    "pawns-backwards": lambda ask: ask.guess(PAWN_ON) >= ask.guess(QUIET),
}
FINE_POINTS = {"no-pruning", "pawns-backwards"}
"""These seldom lose a match."""
TIPS = {
    "judge-sign": "`judge` must rise with the pieces of `me` and fall with the opponent's.",
    "same-mover": "`value_to` lets one colour move twice. After a move, whose turn is it?",
    "first-move-only": "`value_to` stops before it has tried every move, even with the window wide "
    "open. It may leave the loop only once `alpha` has reached `beta`.",
    "depth": "Given a `depth` of 2, `value_to` does not look exactly two plies ahead.",
    "own-turn": "One ply deep, `value_to` must give the highest value that `judge` gives `me` "
    "after any move. Here it does not.",
    "their-turn": "`value_to` is right one ply deep, and wrong at the opponent's turn. The "
    "opponent takes the lowest value, and lowers `beta`.",
    "window": "`value_to` is right two plies deep and wrong at three, so look at how `alpha` and "
    "`beta` are handed down.",
    "mate-sign": "`value_to` does not put being checkmated below every loss of material.",
    "mate-unseen": "`value_to` does not put checkmating the opponent above every gain of material.",
    "stalemates": "`value_to` does not score stalemate as 0. A side with no moves has lost only if "
    "it is in check.",
    "slower-mate": "`value_to` prefers the slower of two mates. More `depth` left means sooner.",
    "no-pruning": "`value_to` goes on trying moves after `alpha` has reached `beta`. Pruning would "
    "make it several times as fast.",
    "pawns-backwards": "`judge` dislikes its own pawn's advance. White's pawns move towards "
    "rank 6, and Black's towards rank 1.",
}


def _answers(trial: Trial) -> dict[tuple[str, Player], bool]:
    """Whether each rule holds for each side, leaving out those that rewritten code cannot face."""
    answers = {}
    for rule, side in product(RULES, COLORS):
        with suppress(Exception):
            answers[rule, side] = RULES[rule](Asking(trial, side))
    return answers


def worst_slip(trial: Trial) -> Mistake | None:
    """The first rule that the two functions break."""
    broken = (rule for (rule, _), holds in _answers(trial).items() if not holds)
    return next((Mistake(rule, TIPS[rule]) for rule in broken), None)


def explain_slip(trial: Trial, score: str) -> None:
    """Fail a player that has lost its match on the first rule that it breaks, if there is one."""
    questions = {Case(): pair for pair in _answers(trial) if pair[0] not in FINE_POINTS}

    def judge(case: Case) -> None:
        rule, side = questions[case]
        if not RULES[rule](ask := Asking(trial, side)):
            case.call = "\n".join(f"{board_code(at)}\nprint({call})" for at, call, _ in ask.asked)
            shown = [Picture(at, f"{call} gives {value!r:.40}") for at, call, value in ask.asked]
            trial.fail(score, mistake=Mistake(rule, TIPS[rule]), show=shown)

    trial.test(questions, judge)

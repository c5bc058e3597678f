"""Direct questions to lesson 7's `value_to` and `judge`, which find slips that whole games hide.

They explain a mark and never decide one, since a learner may rewrite or drop both functions.
"""

from collections.abc import Callable, Iterator
from contextlib import suppress
from inspect import signature
from itertools import product
from math import inf
from typing import Any

from gamecore import Player
from gamecore.arena.simulator import Board
from gamecore.games.chess import ChessState
from gamecore.grading.kit import Case, Mistake, Picture, Trial, same

from .chess_boards import COLORS, MINI, Line, board_code, position, watch

Function = Callable[..., Any]
PARAMETERS = {
    "value_to": ["me", "board", "mover", "depth", "alpha", "beta"],
    "judge": ["board", "me"],
}
QUIET, PAWN_ON = "k5/p5/6/6/4PP/5K", "k5/p5/6/4P1/5P/5K"
THEIR_PAWN_ON = "k5/6/p5/6/4PP/5K"
AHEAD, BEHIND = "k5/p5/6/6/4PP/2QQ1K", "k1qq2/p5/6/6/4PP/5K"
MATED, STALEMATED, MATE_IN_ONE = "6/6/6/2k3/1q4/K5", "6/6/6/1q4/2k3/K5", "k5/pp4/6/6/6/3R1K"
EXCHANGES = ["k5/1p4/2n3/1P1P2/6/5K", "k5/6/1p1p2/2N3/3P2/5K", "k5/2p3/1n1p2/2P1P1/1P4/5K"]


class Asking:
    """The learner's two functions, asked as one colour about positions written for White.

    `me` is always the mover, so that a search rewritten as negamax answers alike.
    """

    def __init__(self, trial: Trial, side: Player) -> None:
        self.trial, self.side, self.me = trial, side, COLORS[side]
        self.lines: list[Line] = []
        """The moves that `value_to` tried for the latest question."""
        self.calls: list[tuple[ChessState, str, Any]] = []

    def value(self, ranks: str, depth: int, alpha: float = -inf, beta: float = inf) -> Any:
        self.lines = []
        state = position(ranks, self.side)
        board = watch(Board(state), self.lines.append)
        value = self.trial.run(self._find("value_to"), self.me, board, self.me, depth, alpha, beta)
        call = f'value_to("{self.me}", board, "{self.me}", {depth}, {alpha}, {beta})'
        self.calls.append((state, call, value))
        return value

    def guess(self, ranks: str) -> Any:
        self.require_a_steady_judge()
        state = position(ranks, self.side)
        self.calls.append((state, f'judge(board, "{self.me}")', self.judge(state, self.side)))
        return self.calls[-1][-1]

    def judge(self, state: ChessState, side: int) -> Any:
        return self.trial.run(self._find("judge"), Board(state), COLORS[Player(side)])

    def require_a_steady_judge(self) -> None:
        """A `judge` that adds noise, to vary its play, cannot be held to exact values."""
        if len({self.judge(position(QUIET), self.side) for _ in range(3)}) > 1:
            raise LookupError("judge")

    def tried(self, ranks: str, depth: int, beta: float = inf) -> set[Line]:
        self.value(ranks, depth, beta=beta)
        return set(self.lines)

    def _find(self, name: str) -> Function:
        """Raises an error unless the player still uses that function as the notebook does."""
        caller = self.trial.answer.get_move if name == "value_to" else self._find("value_to")
        function: Function = caller.__globals__[name]
        is_kept = list(signature(function).parameters) == PARAMETERS[name]
        if name not in caller.__code__.co_names or not is_kept:
            raise LookupError(name)
        return function


def _turns_alternate(ask: Asking) -> bool:
    board = Board(position(QUIET, ask.side))
    replies = (board.get(line[1][:2]) for line in ask.tried(QUIET, 2) if len(line) > 1)
    return all(piece and piece.color != ask.me for piece in replies)


def _first_moves(ask: Asking, beta: float = inf) -> float:
    """The share of the legal moves that a search of one ply tries."""
    tried = {line[0] for line in ask.tried(QUIET, 1, beta)}
    return len(tried) / len(MINI.moves(position(QUIET, ask.side)))


RULES: dict[str, Callable[[Asking], bool]] = {
    "judge-sign": lambda ask: ask.guess(AHEAD) > ask.guess(QUIET) > ask.guess(BEHIND),
    "leaf-value": lambda ask: same(ask.value(AHEAD, 0), ask.guess(AHEAD)),
    "same-mover": _turns_alternate,
    "first-move-only": lambda ask: _first_moves(ask) == 1,
    "depth": lambda ask: max(map(len, ask.tried(QUIET, 2))) == 2,
}
ENDING_RULES: dict[str, Callable[[Asking], bool]] = {
    "mate-sign": lambda ask: ask.value(MATED, 1) < ask.value(BEHIND, 0),
    "stalemates": lambda ask: abs(ask.value(STALEMATED, 1)) < abs(ask.value(BEHIND, 0)) / 4,
    "slower-mate": lambda ask: ask.value(MATED, 2) <= ask.value(MATED, 1),
    "mate-unseen": lambda ask: ask.value(MATE_IN_ONE, 2) > ask.value(AHEAD, 0),
}
FINER_RULES: dict[str, Callable[[Asking], bool]] = {
    "no-pruning": lambda ask: _first_moves(ask, beta=ask.value(BEHIND, 0)) < 1,
    "pawns-backwards": lambda ask: (
        ask.guess(PAWN_ON) >= ask.guess(QUIET) >= ask.guess(THEIR_PAWN_ON)
    ),
}
TIPS = {
    "judge-sign": "`judge` must rise with the pieces of `me` and fall with the opponent's, for "
    "either colour. Here it does not.",
    "leaf-value": "With no plies left, `value_to` must give what `judge` says for `me`.",
    "same-mover": "`value_to` lets one colour move twice. After a move, whose turn is it?",
    "first-move-only": "`value_to` stops before it has tried every move, even with the window wide "
    "open. It may leave the loop only once `alpha` has reached `beta`.",
    "depth": "Given a `depth` of 2, `value_to` does not look exactly two plies ahead.",
    "mate-sign": "`value_to` does not put being checkmated below every loss of material. In a "
    "checkmate, it is the mover who has lost.",
    "stalemates": "`value_to` does not score stalemate as a draw. A side with no moves has lost "
    "only if it is in check; otherwise the value is 0, whatever the material.",
    "slower-mate": "`value_to` prefers the slower of two mates. More `depth` left means that the "
    "mate came sooner.",
    "mate-unseen": "`value_to` does not put checkmating the opponent above every gain of material.",
    "no-pruning": "`value_to` goes on trying moves after `alpha` has reached `beta`. Pruning would "
    "make it several times as fast.",
    "pawns-backwards": "`judge` counts a pawn's advance against the side that owns it. White's "
    "pawns move towards rank 6, and Black's towards rank 1.",
    "backing-up": "`value_to` does not give the minimax value of what `judge` says at the leaves. "
    "`me` takes the highest and raises `alpha`; the other takes the lowest and lowers `beta`.",
}


def _minimax(mine: Function = max, theirs: Function = min, *, for_mover: bool = False) -> Function:
    """The value by the learner's own `judge`, where each side picks as it is told to."""

    def value(ask: Asking, state: ChessState, depth: int) -> Any:
        if not depth:
            return ask.judge(state, state.player if for_mover else ask.side)
        pick = mine if state.player == ask.side else theirs
        return pick(value(ask, MINI.play(state, move), depth - 1) for move in MINI.moves(state))

    return value


BACKING_UP_MISTAKES = [
    Mistake(
        "helpful-reply", "`value_to` takes the highest value for both colours.", _minimax(max, max)
    ),
    Mistake(
        "lowest-for-both", "`value_to` takes the lowest value for both colours.", _minimax(min, min)
    ),
    Mistake(
        "sides-swapped", "In `value_to` it is `me` who must take the highest.", _minimax(min, max)
    ),
    Mistake(
        "movers-view",
        "`value_to` judges the last board for the mover. Every value is from the side of `me`.",
        _minimax(for_mover=True),
    ),
]


class Question(Case):
    """One rule, put to the functions as one colour. `search` is a position and a depth."""

    def __init__(self, rule: str, side: Player, search: tuple[str, int] | None = None) -> None:
        super().__init__()
        self.rule, self.side, self.search = rule, side, search

    def holds(self, ask: Asking) -> bool:
        if not self.search:
            return (RULES | ENDING_RULES | FINER_RULES)[self.rule](ask)
        ask.require_a_steady_judge()
        ranks, depth = self.search
        self.right = _minimax()(ask, position(ranks, self.side), depth)
        value = ask.value(ranks, depth)
        return same(value, self.right) or max(map(len, ask.lines), default=0) > depth


def _questions(finer: bool) -> Iterator[Question]:
    yield from (Question(*pair) for pair in product(FINER_RULES if finer else RULES, COLORS))
    if not finer:
        for depth, ranks, side in product((1, 2, 3), EXCHANGES, COLORS):
            yield Question("backing-up", side, (ranks, depth))
        yield from (Question(*pair) for pair in product(ENDING_RULES, COLORS))


def _answers(trial: Trial, finer: bool) -> dict[Question, bool]:
    """Whether each rule holds, leaving out the questions that make no sense to rewritten code."""
    answers = {}
    for question in _questions(finer):
        with suppress(Exception):
            answers[question] = question.holds(Asking(trial, question.side))
    return answers


def worst_slip(trial: Trial) -> Mistake | None:
    """The first rule that the two functions break."""
    answers = _answers(trial, finer=False) | _answers(trial, finer=True)
    return next((Mistake(q.rule, TIPS[q.rule]) for q, holds in answers.items() if not holds), None)


def explain_slip(trial: Trial, preface: str, *, finer: bool = False) -> None:
    """Fail a player that has lost its match on the first rule that it breaks, if there is one."""

    def judge(question: Question) -> None:
        ask, tip = Asking(trial, question.side), TIPS[question.rule]
        if question.holds(ask):
            return
        question.call = "\n".join(f"{board_code(at)}\nprint({call})" for at, call, _ in ask.calls)
        shown = [Picture(at, f"{call} gives {value!r:.40}") for at, call, value in ask.calls]
        if question.search:
            trial.fail(f"{preface} {tip}", expected=question.right, show=shown)
        trial.fail(preface, mistake=Mistake(question.rule, tip), show=shown)

    def observe(function: Function, question: Question) -> Any:
        if not question.search:
            return None
        ask, (ranks, depth) = Asking(trial, question.side), question.search
        if function == trial.call:
            return ask.value(ranks, depth)
        return function(ask, position(ranks, question.side), depth)

    trial.test(_answers(trial, finer), judge, mistakes=BACKING_UP_MISTAKES, observe=observe)

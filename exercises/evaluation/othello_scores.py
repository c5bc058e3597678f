"""Evaluations for Othello: the count of discs, and one that must beat it in a match."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from numbers import Real
from random import Random
from typing import Any

from gamecore import MAX, MIN, Player
from gamecore.bots import Bot, Turn
from gamecore.grading.kit import (
    NO_RETURN,
    AnyGame,
    Case,
    Mistake,
    Picture,
    Played,
    Spelled,
    Tier,
    Trial,
    play_tier,
)

from ..rules.game_class import random_game
from ..rules.othello import COLOUR, COUNTS_ROWS, ENDINGS, RULES, Othello, OthelloState
from ..rules.othello_board import NAME, draw, holding, lead, painted, score_in_words
from ..rules.symptoms import only_when
from .point_of_view import balance_mistakes
from .sums import Breakdown, check_sum

TIER = Tier("the disc difference", 100, 65)
OPENING_PLIES = 4
Evaluate = Callable[[OthelloState], Any]

PARTS = {"B": "a black disc", "W": "a white disc", ".": "an empty square"}
BY_SQUARE = Breakdown(
    dict(zip(PARTS.values(), (1, -1, 0), strict=True)),
    lambda state: map(PARTS.__getitem__, "".join(state.board)),
)


def _difference(state: OthelloState) -> int:
    return lead(state.board)


def _from_rows(black: slice, white: slice, tip: str) -> Mistake:
    """A count in which each colour's discs come from only some of the rows."""

    def like(state: OthelloState) -> int:
        return "".join(state.board[black]).count("B") - "".join(state.board[white]).count("W")

    return Mistake("one-row", tip, like)


FIRST, LAST, EVERY = slice(1), slice(-1, None), slice(None)
REPLACED = "Only the last row's {} count. Each row's count must be added to the total so far."
COUNT_MISTAKES = [
    COUNTS_ROWS,
    *balance_mistakes(
        lambda side, state: len(holding(state.board, COLOUR[side])), "Black", "White"
    ),
    Mistake("only-sign", "Say by how many discs, and not just who is ahead.", RULES.utility),
    _from_rows(FIRST, FIRST, "Only the first row counts. Is `return` inside the loop?"),
    _from_rows(LAST, LAST, REPLACED.format("discs")),
    _from_rows(LAST, EVERY, REPLACED.format("black discs")),
    _from_rows(EVERY, LAST, REPLACED.format("white discs")),
    only_when(
        lambda state: len(state.board) > 4,
        _difference,
        "fixed-size",
        "You are right on the 4 by 4 board only. A board may be of any size.",
    ),
]


def _case(state: OthelloState) -> Case:
    spelled = Spelled(state, f"OthelloState{tuple(state)}")
    return Case(spelled, show=draw(state.board), size=len(state.board))


def _game(size: int, rng: Random) -> list[OthelloState]:
    return [state for state, _ in random_game(Othello(size), rng)]


def check_difference(trial: Trial) -> None:
    """The answer is Black's discs minus White's."""

    def make(rng: Random) -> Iterator[Case]:
        yield _case(OthelloState((".B..", ".BB.", ".BW.", "...."), MIN))
        for size, step in ((4, 1), (4, 1), (6, 2), (8, 3), (10, 20)):
            yield from map(_case, _game(size, rng)[::-step][::-1])
        yield from (_case(OthelloState(board, MAX)) for board in ENDINGS)

    def why(state: OthelloState) -> str:
        return score_in_words(state.board)

    check_sum(trial, trial.cases(make), BY_SQUARE, why=why, mistakes=COUNT_MISTAKES)


ALWAYS_BLACKS = (
    "It must be high when Black stands well and low when White does, whoever is to move."
)
MOVERS_VIEW = Mistake(
    "movers-view", f"The sign of your value changes with the player to move. {ALWAYS_BLACKS}"
)
SAME_FOR_BOTH = Mistake(
    "movers-view",
    "Exchange the colours and the turn, and your value stays the same, so it does not say whether "
    f"Black or White is ahead. {ALWAYS_BLACKS}",
)
SWAPPED = Mistake(
    "swapped", f"A black corner lowers your value, and a white one raises it. {ALWAYS_BLACKS}"
)
ONE_SIDED = Mistake(
    "one-sided", "A black corner raises your value, but a white one does not lower it."
)
ONE_SIDED_CORNERS = Mistake(
    "one-sided",
    "A black corner raises your value far more than a white corner lowers it, so as White your "
    "bot hardly tries for one. Treat the two colours alike, with opposite signs.",
)
CONSTANT = Mistake("constant", "Your value is the same all through a game, whatever the discs.")
SQUARES_ALIKE = Mistake(
    "squares-alike",
    "Your evaluation gives no more for a corner than for a square in the middle. Which discs "
    "can never be turned over?",
)
TOO_WEAK = Mistake(
    "too-weak",
    "Is what lasts worth enough to outweigh the handful of discs that another move would win?",
)
NOT_A_NUMBER = Mistake("not-a-number", "An evaluation gives one number for a state.")


def check_stronger(trial: Trial) -> None:
    """The answer beats the disc difference. The games are the same for every seed."""
    rng, value = trial.randoms()[0], partial(_value, trial)
    sample = _game(8, Random(0))
    trial.test(map(_case, sample[::4]), lambda case: _as_number(trial, trial.call(*case.args)))

    def review(games: Sequence[Played]) -> tuple[Mistake, Picture]:
        lost = min(reversed(games), key=lambda played: played.score)
        caption = f"The end of game {lost.number}, in which you were {NAME[COLOUR[lost.side]]}."
        flaw = trial.run(_flaw, value, sample)
        return flaw or TOO_WEAK, Picture(draw(lost.referee.state.board), caption)

    play_tier(
        trial,
        TIER,
        lambda seed: RULES,
        make_bot=lambda: _one_ply_bot(value, rng),
        opponent=_one_ply_bot(_difference, rng),
        review=review,
    )
    if (flaw := trial.run(_flaw, value, sample)) in (ONE_SIDED, ONE_SIDED_CORNERS):
        trial.advise(flaw.tip)


def _is_number(value: Any) -> bool:
    return isinstance(value, Real) and value == value  # NaN is not equal to itself


def _as_number(trial: Trial, value: Any) -> float:
    if not _is_number(value):
        mistake = NO_RETURN if value is None else NOT_A_NUMBER
        trial.fail("Your evaluation did not give a number.", actual=value, mistake=mistake)
    return float(value)


def _value(trial: Trial, state: OthelloState) -> float:
    """The answer's value for a state. There are too many of these to make a case of each."""
    value = None
    try:
        value = trial.answer(state)
    finally:
        if not _is_number(value):
            trial.case = _case(state)
    return _as_number(trial, value)


def _one_ply_bot(evaluate: Evaluate, rng: Random) -> Bot:
    """A bot that opens at random, then looks one ply ahead and breaks ties at random."""

    def bot(game: AnyGame, state: OthelloState, turn: Turn) -> Any:
        moves = game.moves(state)
        shuffled = rng.sample(moves, len(moves))
        choices = shuffled[:1] if len(turn.moves) < OPENING_PLIES else shuffled
        best = max if state.player == MAX else min
        return best(choices, key=lambda move: evaluate(game.play(state, move)))

    return bot


def _exchanged(state: OthelloState) -> OthelloState:
    """The same position, with Black in White's place and White in Black's."""
    swap = str.maketrans("BW", "WB")
    return OthelloState(tuple(row.translate(swap) for row in state.board), Player(-state.player))


def _flaw(value: Evaluate, game: Sequence[OthelloState]) -> Mistake | None:
    """What is amiss, judging by how the value changes when a disc is added to a position."""
    boards = [state.board for state in game[1:4]]

    def gain(colour: str, square: tuple[int, int], player: Player = MAX) -> float:
        changes = (
            value(OthelloState(painted(board, [square], colour), player))
            - value(OthelloState(board, player))
            for board in boards
        )
        return float(sum(changes))

    black, white = gain("B", (0, 0)), gain("W", (0, 0))
    if black * gain("B", (0, 0), MIN) < 0:
        return MOVERS_VIEW
    values = [value(state) for state in game[::5]]
    if len(set(values)) == 1:
        return CONSTANT
    if values == [value(_exchanged(state)) for state in game[::5]]:
        return SAME_FOR_BOTH
    if black < 0 < white:
        return SWAPPED
    if black > 0 and white >= 0:
        return ONE_SIDED
    if black > -3 * white > 0:
        return ONE_SIDED_CORNERS
    return SQUARES_ALIKE if black <= gain("B", (1, 3)) else None

"""Checks of evaluations for Othello: the count of discs, and one that must beat it in a match."""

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
    Tier,
    Trial,
    play_tier,
)

from .othello_checks import COUNTS_ROWS, RULES, count_discs
from .othello_rules import COLOUR, NAME, OthelloState, draw, lead, painted, random_game

TIER = Tier("the disc difference", 100, 65)
OPENING_PLIES = 4
Evaluate = Callable[[OthelloState], Any]

MOVERS_VIEW = Mistake(
    "movers-view",
    "The sign of your value changes with the player to move. It is always from MAX's side.",
    lambda state: state.player * lead(state.board),
)
SWAPPED = Mistake(
    "swapped",
    "Your value is from White's side. Black is MAX, so what is good for Black scores high.",
    lambda state: -lead(state.board),
)
ONE_SIDED = Mistake(
    "one-sided",
    "Only Black's discs count. What is good for White must lower the value.",
    lambda state: "".join(state.board).count("B"),
)
COUNT_MISTAKES = [
    MOVERS_VIEW,
    SWAPPED,
    ONE_SIDED,
    COUNTS_ROWS,
    Mistake("no-sign", "Keep the sign: it says who is ahead.", lambda s: abs(lead(s.board))),
    Mistake("only-sign", "Say by how many discs, and not just who is ahead.", RULES.utility),
    Mistake(
        "empty-as-white",
        "Empty squares are counted against Black. A square that is not Black's may be nobody's.",
        lambda state: lead(state.board) - "".join(state.board).count("."),
    ),
    Mistake(
        "one-row",
        "Only the last row counts. Does each row replace the total, when it should add to it?",
        lambda state: lead(state.board[-1:]),
    ),
    Mistake(
        "one-row",
        "Only the first row counts. Is `return` inside the loop?",
        lambda state: lead(state.board[:1]),
    ),
]
SAME_FOR_BOTH = Mistake(
    "movers-view",
    "Exchange the colours and the turn, and your value stays the same, so it does not say whether "
    "Black or White is ahead. Is it about the player to move? It must be Black's less White's.",
)
ONE_SIDED_CORNERS = Mistake(
    "one-sided",
    "A black corner raises your value far more than a white corner lowers it, so as White your "
    "bot hardly tries for one. Treat the two colours alike, with opposite signs.",
)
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


def _case(trial: Trial, state: OthelloState) -> Case:
    call = f"{trial.name}(OthelloState{tuple(state)})"
    return Case(state, show=draw(state.board), size=len(state.board), call=call)


def _difference(state: OthelloState) -> int:
    return lead(state.board)


def check_difference(trial: Trial) -> None:
    """The answer is Black's discs less White's."""

    def make(rng: Random) -> Iterator[Case]:
        for size in (4, 4, 6, 8):
            yield from (_case(trial, state) for state in random_game(size, rng)[1:])

    trial.compare(
        trial.cases(make),
        _difference,
        why=lambda state: count_discs(state.board),
        mistakes=COUNT_MISTAKES,
    )


def _value(trial: Trial, state: OthelloState) -> float:
    """The answer's value for a state. There are too many of these to draw each in advance."""
    try:
        value = trial.answer(state)
    except BaseException:
        trial.case = _case(trial, state)
        raise
    if not isinstance(value, Real) or value != value:
        trial.case = _case(trial, state)
        mistake = NO_RETURN if value is None else NOT_A_NUMBER
        trial.fail("Your evaluation did not give a number.", actual=value, mistake=mistake)
    return float(value)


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


def _flaw(value: Evaluate, rng: Random) -> Mistake | None:
    """What is amiss, judging by how the value changes when a disc is added to a position."""
    states = random_game(8, rng)
    boards = [state.board for state in states[1:4]]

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
    values = [value(state) for state in states]
    if len(set(values)) > 1 and values == [value(_exchanged(state)) for state in states]:
        return SAME_FOR_BOTH
    if black < 0 < white:
        return SWAPPED
    if black > 0 and white >= 0:
        return ONE_SIDED
    if black > -3 * white > 0:
        return ONE_SIDED_CORNERS
    return SQUARES_ALIKE if black <= gain("B", (1, 3)) else None


def check_stronger(trial: Trial) -> None:
    """The answer beats the disc difference. The games are the same for every seed."""
    rng, value = trial.randoms()[0], partial(_value, trial)
    trial.case = _case(trial, RULES.start())
    trial.call(RULES.start())  # says so if the parameters are wrong
    trial.case = None

    def review(games: Sequence[Played]) -> tuple[Mistake, Picture]:
        lost = min(reversed(games), key=lambda played: played.score)
        caption = f"The end of game {lost.number}, in which you were {NAME[COLOUR[lost.side]]}."
        flaw = trial.run(_flaw, value, rng)
        return flaw or TOO_WEAK, Picture(draw(lost.referee.state.board), caption)

    play_tier(
        trial,
        TIER,
        lambda seed: RULES,
        make_bot=lambda: _one_ply_bot(value, rng),
        opponent=_one_ply_bot(_difference, rng),
        review=review,
    )
    flaw = trial.run(_flaw, value, rng)
    if flaw is ONE_SIDED or flaw is ONE_SIDED_CORNERS:
        trial.advise(flaw.tip)

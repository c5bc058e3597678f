"""Checks of evaluations for Othello: the count of discs, and one that must beat it in a match."""

from collections.abc import Callable, Iterator
from functools import partial
from numbers import Real
from random import Random
from typing import Any

from gamecore import MAX, MIN, Player
from gamecore.grading.kit import NO_RETURN, Case, Mistake, Picture, Tier, Trial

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


def _play(evaluations: dict[Player, Evaluate], rng: Random) -> OthelloState:
    """The end of a game between two bots that look one ply ahead and break ties at random."""
    state, ply = RULES.start(), 0
    while moves := RULES.moves(state):
        children = [RULES.play(state, move) for move in rng.sample(moves, len(moves))]
        choices = children[:1] if ply < OPENING_PLIES else children
        best = {MAX: max, MIN: min}[state.player]
        state, ply = best(choices, key=evaluations[state.player]), ply + 1
    return state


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
    scores: list[float] = []
    setback = None
    while (verdict := TIER.verdict(scores)) is None:
        number, side = len(scores) + 1, (MAX, MIN)[len(scores) % 2]
        trial.report(f"Game {number}: {sum(scores):g} of the {TIER}", len(scores) / TIER.games)
        end = trial.run(_play, {side: value, Player(-side): _difference}, rng)
        scores.append((1 + side * RULES.utility(end)) / 2)
        if not scores[-1]:
            setback = Picture(draw(end.board), f"Game {number}: you lost as {NAME[COLOUR[side]]}.")
    flaw = trial.run(_flaw, value, rng)
    won, drew, lost = map(scores.count, (1, 0.5, 0))
    trial.summary = f"Your evaluation won {won}, drew {drew} and lost {lost}, and needed {TIER}."
    if not verdict:
        problem = f"{trial.summary} The games left could not make up the difference."
        trial.fail(problem, mistake=flaw or TOO_WEAK, show=setback)
    if flaw is ONE_SIDED or flaw is ONE_SIDED_CORNERS:
        trial.advise(flaw.tip)

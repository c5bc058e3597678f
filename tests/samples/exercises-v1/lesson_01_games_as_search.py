"""Lesson 1: games as search."""

from collections import Counter
from contextlib import suppress
from random import Random
from typing import Any

from gamecore import Checkers, TicTacToe, perft
from gamecore.grading.kit import (
    NO_RETURN,
    AnyGame,
    Case,
    Lesson,
    Mistake,
    OneOf,
    RecordingGame,
    Trial,
    random_states,
)
from .slips import explaining_slips
from .walks import ONLY_TICTACTOE

lesson = Lesson("Games as search")


@lesson.value(
    "one_move",
    points=1,
    hints=[
        "One full move is two plies: X marks a square, and then O marks one.",
        "How many squares can X choose from? After any one of those, how many are left for O?",
        "Each of X's choices goes with each of O's replies, so multiply.",
    ],
)
def one_move(trial: Trial) -> None:
    """Count the boards after one full move."""
    game = TicTacToe()
    level = [perft(game, game.start(), plies) for plies in range(5)]
    tips = {
        ("one-ply", level[1]): "That is after one ply. In a full move, O has a turn too.",
        ("same-square", level[1] ** 2): "O cannot use the square that X has just taken.",
        ("adds", 17): "Each of X's choices has its own set of replies, so adding is not enough.",
        ("unordered", level[2] // 2): "Swap the X and the O, and you have a different board.",
        ("whole-tree", sum(level[:3])): "Leave out the boards that come before O's turn.",
        ("whole-tree", sum(level[1:3])): "Leave out the boards that come before O's turn.",
        ("symmetry", 12): "Boards that are turned or mirrored count as different here.",
        ("four-plies", level[4]): "That is two turns each. One full move is one turn each.",
    }
    trial.expect(level[2], mistakes=[Mistake(id, tip, like) for (id, like), tip in tips.items()])


@lesson.exercise(
    "random_bot",
    points=2,
    refuse=["gamecore.bots"],
    hints=[
        "There are two steps: find out which moves are legal, and pick one of them.",
        "The game knows the legal moves. Look back at the table of its five methods.",
        "`random.choice` takes a list and gives back one item. Remember to `return` it.",
    ],
)
def random_bot(trial: Trial) -> None:
    """A bot that moves at random."""
    cases = trial.cases(_positions)
    for case in trial.each(cases):
        _pick(trial, *case.args, times=20)
    for case in trial.each(cases[1::4]):
        moves = case.args[0].moves(case.args[1])
        # The limits are seven standard deviations out, so a fair bot is safe whatever its seed.
        picks = _pick(trial, *case.args, times=400 * len(moves))
        if not all(260 <= picks[move] <= 540 for move in moves):
            tally = ", ".join(f"{move!r}: {picks[move]:,}" for move in moves)
            problem = f"Your moves are legal, but not equally likely. Times chosen: {tally}."
            missed = len(picks) < len(moves)
            mistake = NOT_RANDOM if len(picks) == 1 else LEAVES_OUT if missed else None
            trial.fail(problem, mistake=mistake)


NOT_RANDOM = Mistake(
    "not-random",
    "It picks the same move every time. Does it use `random`? A call of `random.seed` inside "
    "the bot has this effect too.",
)
LEAVES_OUT = Mistake(
    "leaves-out", "Some moves are never picked. Does your choice cover both ends of the list?"
)
PAST_THE_END = Mistake(
    "past-the-end", "`random.randint(a, b)` can give `b` itself, which may be past the list's end."
)


def _positions(rng: Random) -> list[Case]:
    """Positions that offer a choice: tic-tac-toe first, then checkers."""
    cases = []
    games: list[tuple[AnyGame, int]] = [(TicTacToe(), 12), (Checkers(), 4)]
    for rank, (game, count) in enumerate(games):
        for state in random_states(game, rng, count, plies=range(2, 8)):
            if (choices := len(game.moves(state))) > 1:
                cases.append(Case(game, state, size=100 * rank + choices))
    return cases


def _pick(trial: Trial, game: AnyGame, state: Any, *, times: int) -> Counter[Any]:
    """How often the bot picks each move. An illegal one ends the check."""
    moves = game.moves(state)
    try:
        with explaining_slips(trial):
            picks = [trial.call(game, state) for _ in range(times)]
    except IndexError:
        trial.suspect = PAST_THE_END
        raise
    except AttributeError:
        trial.suspect = ONLY_TICTACTOE if isinstance(game, Checkers) else None
        raise
    for pick in picks:
        if pick not in moves:
            mistake = _wrong_state(trial, game, state) or _why_illegal(picks, state, len(moves))
            problem = "Your bot's answer is not a legal move."
            trial.fail(problem, expected=OneOf(moves), actual=pick, mistake=mistake)
    return Counter(picks)


def _wrong_state(trial: Trial, game: AnyGame, state: Any) -> Mistake | None:
    """The mistake of a bot that does ask for the moves, but only about other positions."""
    recorder = RecordingGame(game)
    with suppress(Exception):
        trial.call(recorder, state)
    asked = [call.state for call in recorder.calls if call.method == "moves"]
    tip = "You ask for the moves of another position. Use the `state` that the bot is given."
    return Mistake("wrong-state", tip) if asked and state not in asked else None


def _why_illegal(picks: list[Any], state: Any, choices: int) -> Mistake:
    if picks[0] is None:
        tip = "`print` and `random.shuffle` give back `None` too."
        return Mistake(NO_RETURN.id, f"{NO_RETURN.tip} {tip}")
    if type(picks[0]) is type(state):
        return Mistake("returns-state", "A bot only names its move. The referee plays it.")
    if isinstance(picks[0], list | tuple):
        return Mistake("returns-list", "Return one move, not a list with moves in it.")
    if all(pick in range(choices) for pick in picks):
        tip = "That is a place in the list of moves. Return the move that stands there."
        return Mistake("returns-index", tip)
    tip = "Only the game knows which moves are legal here, and what they look like. Ask it."
    return Mistake("ignores-rules", tip)

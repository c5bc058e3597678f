"""The checks of a `ChessPlayer`: a match decides the mark, and a review explains a defeat."""

from collections.abc import Sequence
from typing import Any

from gamecore import Chess
from gamecore.bots import Bot, Turn
from gamecore.games.chess import ChessState
from gamecore.grading.kit import (
    BEATS_RANDOM,
    BEATS_WEAK,
    Case,
    Mistake,
    Played,
    Tier,
    Trial,
    play_tier,
)

from . import chess_puzzles as puzzles
from .chess_boards import MINI
from .chess_seat import CLOCK, Seat, move_code
from .value_to import explain_slip, worst_slip

SHUFFLES = Mistake(
    "shuffles",
    "It moves to and fro until the game is called a draw. When no move wins material, it needs "
    "a reason to make progress, and a way to choose among equal moves other than the first.",
)
TWO_PLIES = Mistake(
    "two-plies",
    "It looks no more than two plies ahead, which is as far as `weak` does. To win consistently it "
    "must see a ply further.",
)


def play_chess_tier(trial: Trial, tier: Tier) -> None:
    """Pass a player that makes legal moves, reaches the tier, and finishes won endings."""
    seats: list[Seat] = []

    def new_bot() -> Bot:
        seats.append(seat := Seat(trial))

        def bot(game: Chess, state: ChessState, turn: Turn) -> Any:
            trial.case = Case(show=state, call=move_code(trial, state, seat.seconds_left))
            return seat.move(game, state, turn)

        return bot

    def review(games: Sequence[Played]) -> tuple[Mistake, None] | None:
        """Look for the most basic weakness: first by questions and puzzles, then in the games."""
        explain_slip(trial, trial.summary)
        for skill in (puzzles.TAKING, puzzles.MATING, puzzles.FINISHING):
            skill.explain(trial, trial.summary)
        if tier == BEATS_WEAK:
            puzzles.FORESEEING.explain(trial, trial.summary)
            if max(seat.deepest for seat in seats) in (1, 2):
                return TWO_PLIES, None
        drawn = [played.referee.state for played in games if played.score == 0.5]
        if len(drawn) > max(2, sum(played.score == 0 for played in games)):
            stalemates = sum(map(MINI.is_over, drawn))
            return (puzzles.STALEMATES if 2 * stalemates > len(drawn) else SHUFFLES), None
        return (slip, None) if (slip := worst_slip(trial)) else None

    def deal(seed: int) -> Chess:
        return Chess("mini", crazy=True, seed=seed)

    puzzles.MOVING.test(trial)
    play_tier(trial, tier, deal, make_bot=new_bot, seconds_left=CLOCK, review=review)
    puzzles.FINISHING.test(trial, trial.summary)  # a bot that stalemates can pass by luck
    if slip := worst_slip(trial):
        trial.advise(slip.tip)


def check_beats_random(trial: Trial) -> None:
    """Mating alone can beat `random`, so a bot that passes is told if it is blind to material."""
    play_chess_tier(trial, BEATS_RANDOM)
    if len(missed := puzzles.TAKING.missed(trial)) > len(puzzles.TAKING.boards):
        trial.advise(
            f"Offered a free queen, rook or knight, it left the piece alone {len(missed)} times, "
            "which will not do against `weak`. Does it score the copy, after the move, and from "
            "its own side?"
        )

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
from .chess_boards import is_stalemate
from .chess_seat import CLOCK, Seat, move_code
from .value_to import explain_slip, worst_slip

OFTEN = 0.1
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


class Match:
    """The learner's player against one opponent, on crazy `mini`."""

    def __init__(self, trial: Trial, tier: Tier) -> None:
        self.trial, self.tier = trial, tier
        self.seats: list[Seat] = []
        self.cut_off: list[bool] = []
        """For each move played, whether its search was cut off."""

    def play(self) -> None:
        """Return if the player makes legal moves, reaches the tier, and finishes won endings."""
        puzzles.MOVING.test(self.trial)
        play_tier(
            self.trial,
            self.tier,
            lambda seed: Chess("mini", crazy=True, seed=seed),
            make_bot=self._new_bot,
            seconds_left=CLOCK,
            review=self._review,
        )
        puzzles.FINISHING.test(self.trial, self.trial.summary)  # a tier can be reached by luck
        if slip := worst_slip(self.trial):
            self.trial.advise(slip.tip)

    def _new_bot(self) -> Bot:
        self.seats.append(seat := Seat(self.trial))

        def bot(game: Chess, state: ChessState, turn: Turn) -> Any:
            self.trial.case = Case(show=state, call=move_code(self.trial, state, seat.seconds_left))
            move = seat.move(game, state, turn)
            self.cut_off.append(seat.was_cut_off(move))
            return move

        return bot

    def _review(self, games: Sequence[Played]) -> tuple[Mistake, None] | None:
        """Look for the most basic weakness: first by questions and puzzles, then in the games."""
        trial, score = self.trial, self.trial.summary
        drawn = [played.referee.state for played in games if played.score == 0.5]
        stalemates = sum(map(is_stalemate, drawn))
        explain_slip(trial, score)
        skills = [puzzles.TAKING, puzzles.MATING, puzzles.FINISHING]
        if self.tier == BEATS_WEAK:
            skills += [puzzles.FORESEEING, puzzles.DEFENDING]
        if stalemates > 1:
            skills.append(puzzles.KEEPING_THE_WIN)
        for skill in skills:
            skill.explain(trial, score)
        if sum(self.cut_off) > OFTEN * len(self.cut_off):
            return puzzles.CUT_OFF, None
        if self.tier == BEATS_WEAK and max(seat.deepest for seat in self.seats) in (1, 2):
            return TWO_PLIES, None
        explain_slip(trial, score, finer=True)
        if len(drawn) > max(2, sum(played.score == 0 for played in games)):
            return (puzzles.STALEMATES if 2 * stalemates > len(drawn) else SHUFFLES), None
        return None


def check_beats_random(trial: Trial) -> None:
    """Mating alone can beat `random`, so a bot that passes is told if it is blind to material."""
    Match(trial, BEATS_RANDOM).play()
    if len(missed := puzzles.TAKING.missed(trial)) > len(puzzles.TAKING.boards):
        trial.advise(
            f"Offered a free queen, rook or knight, it left the piece alone {len(missed)} times, "
            "which will not do against `weak`. Does it score the copy, after the move, and from "
            "its own side?"
        )


def check_beats_weak(trial: Trial) -> None:
    """The player reaches the second tier."""
    Match(trial, BEATS_WEAK).play()

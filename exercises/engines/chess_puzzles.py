"""Small positions that ask a `ChessPlayer` one thing each, where a match asks all at once."""

import random
from collections.abc import Callable
from typing import NamedTuple

from gamecore.bots import Turn
from gamecore.games.chess import ChessState
from gamecore.grading.kit import Case, Mistake, Picture, Trial

from .chess_boards import MINI, four_ways
from .chess_seat import Seat, move_code

ONE_COLOUR = Mistake(
    "one-colour",
    "It gets these puzzles right with one colour and wrong with the other. Every score, and every "
    "mention of the opponent, must follow `self.color`.",
)


class Skill(NamedTuple):
    """Positions with White to move, and what is expected of a player in each of them."""

    boards: list[str]
    is_good: Callable[[ChessState, ChessState], bool]
    """Whether a move will do, from the positions before and after it."""
    fault: str = ""
    mistake: Mistake | None = None

    def attempt(self, trial: Trial, state: ChessState) -> tuple[str, bool]:
        """A new player's move, and whether it will do."""
        chance = random.getstate()
        random.seed(state.fen())  # so that a puzzle's answer repeats
        move = trial.run(Seat(trial).move, MINI, state, Turn())
        random.setstate(chance)  # so that the puzzles do not change the games
        return move, self.is_good(state, MINI.play(state, move))

    def missed(self, trial: Trial) -> list[ChessState]:
        """The puzzles that the player gets wrong."""
        return [state for state in four_ways(*self.boards) if not self.attempt(trial, state)[1]]

    def test(self, trial: Trial, score: str = "") -> None:
        """Fail a player that gets one of the puzzles wrong."""

        def judge(case: Case) -> None:
            state = case.show
            move, is_good = self.attempt(trial, state)
            if not is_good:
                marks = dict.fromkeys(MINI.path(state, move), "bad")
                trial.fail(
                    f"{score} In this position {self.fault}.",
                    mistake=self.mistake,
                    show=Picture(state, f"You played {move}.", marks=marks),
                )

        states = four_ways(*self.boards)
        trial.test([Case(show=state, call=move_code(trial, state)) for state in states], judge)

    def explain(self, trial: Trial, score: str) -> None:
        """The same, noticing if it is only with one colour that the player goes wrong."""
        sides = [state.player for state in self.missed(trial)]
        is_one_sided = len(set(sides)) == 1 and len(sides) > len(self.boards)
        (self._replace(mistake=ONE_COLOUR) if is_one_sided else self).test(trial, score)


def _captures(before: ChessState, after: ChessState) -> bool:
    return after.board.count(".") > before.board.count(".")


MOVING = Skill(
    [
        "k5/p5/6/6/5P/5K",
        "k5/6/6/6/6/K3r1",  # in check, and far behind
        "k5/6/6/6/1r4/K5",  # only one legal move
        "6/6/6/1k4/3q1P/K5",  # every move is answered by checkmate
        "k5/2K3/6/6/6/1Q4",
    ],
    lambda before, after: True,
)
TAKING = Skill(
    ["k5/p5/3r2/6/2N2P/5K", "k5/1p4/4n1/6/2B2P/5K", "k5/pp4/6/3q2/2P3/K5", "k5/p5/6/4r1/5P/1K4"],
    _captures,
    "it could take a piece for nothing, and did not",
    Mistake(
        "ignores-material",
        "Winning material does not make a move come out best. Score each move on the board after "
        "it, from the player's own side, and let only a strictly higher score replace the best.",
    ),
)
MATING = Skill(
    ["k5/2K2p/6/6/6/1Q4", "k5/5p/1K4/6/6/3Q2", "k5/pp4/6/6/6/n2R1K"],
    lambda before, after: after.in_check() and MINI.is_over(after),
    "it could give checkmate at once, and did not",
    Mistake(
        "misses-mate",
        "A checkmate must outrank any amount of material, and a quicker one must outrank a slower "
        "one, or the win may be put off for ever.",
    ),
)
STALEMATES = Mistake(
    "stalemates",
    "It throws wins away by stalemate. A side with no moves has lost only if it is in check; "
    "otherwise the game is drawn, whatever the material.",
)
FINISHING = Skill(
    [
        *["k5/2K3/6/6/6/1Q4", "k5/6/1K4/6/6/2Q3", "k5/2K3/6/6/3Q2/6"],
        *["1Q4/6/6/6/2K3/k5", "2Q3/6/6/1K4/6/k5", "6/3Q2/6/6/2K3/k5"],
    ],
    lambda before, after: after.in_check() or not MINI.is_over(after),
    "it could give checkmate, and chose stalemate",
    STALEMATES,
)
FORESEEING = Skill(
    ["k5/2p3/3p2/6/3Q2/5K", "k5/4p1/3n2/6/1Q4/K5"],
    lambda before, after: not _captures(before, after),
    "it took a defended piece, and will lose its queen",
    Mistake(
        "one-ply",
        "It does not expect the opponent's best reply. It must look at the replies to each move, "
        "and count on the one that is worst for itself.",
    ),
)

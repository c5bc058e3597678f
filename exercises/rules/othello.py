"""Othello as a `Game`, and the ways that its methods get miswritten."""

from collections.abc import Callable, Iterator
from random import Random
from typing import Any, NamedTuple
from unittest.mock import ANY

from gamecore import MAX, MIN, Player
from gamecore.grading.kit import Mistake, Square, Trial

from ..evaluation.point_of_view import view_mistakes
from .game_class import Rules, check_game, random_game
from .othello_board import (
    FLIPS,
    NAME,
    Board,
    draw,
    holding,
    lead,
    painted,
    placements,
    score_in_words,
)
from .symptoms import only_when

PASS = "pass"
COLOUR = {MAX: "B", MIN: "W"}
ENDINGS = [
    ("BBBB", "BBWW", "BBWW", "WWWW"),
    ("B..W", "B..W", "....", "...."),
    ("B..W", "B...", "....", "...."),
    ("B...", "....", "....", "..WW"),
    ("....", ".BB.", ".BB.", "...."),
    ("....", ".WW.", ".WW.", "...."),
]
"""Draws, wins by one disc and wipe-outs, which random games may not supply."""


class OthelloState(NamedTuple):
    board: Board
    player: Player


def _own(state: OthelloState) -> list[Any]:
    return placements(state.board, COLOUR[state.player])


def _other(state: OthelloState) -> OthelloState:
    return state._replace(player=Player(-state.player))


def _mover(state: OthelloState) -> str:
    return NAME[COLOUR[state.player]]


def _painting(choose: Callable[[Square, list[Square]], list[Square]]) -> Callable[..., Any]:
    """A `play` method that colours the squares `choose(move, its flips)`."""

    def play(game: Any, state: OthelloState, move: Any) -> OthelloState:
        colour = COLOUR[state.player]
        discs = [] if move == PASS else choose(move, FLIPS(state.board, move, colour))
        return _other(state)._replace(board=painted(state.board, discs, colour))

    return play


class Othello(Rules):
    State, first_to_write, fixed_order = OthelloState, "player", True

    def start(self) -> OthelloState:
        margin = ["." * self.setup] * (self.setup // 2 - 1)
        middle = [pair.center(self.setup, ".") for pair in ("WB", "BW")]
        return OthelloState((*margin, *middle, *margin), MAX)

    def moves(self, state: OthelloState) -> list[Any]:
        return list(_own(state)) or [PASS for _ in _own(_other(state))[:1]]

    def play(self, state: OthelloState, move: Any) -> Any:
        return _painting(lambda move, flips: [move, *flips])(self, state, move)

    def utility(self, state: OthelloState) -> int:
        return sorted([-1, lead(state.board), 1])[1]

    def draw(self, position: Board) -> Any:
        return draw(position)

    def why(self, method: str, *args: Any) -> str:
        if method in ("start", "player"):
            return "Black moves first, and after that the state says whose turn it is."
        state, mover = args[0], _mover(args[0])
        if method == "utility":
            return score_in_words(state.board)
        if method == "play" and args[1] == PASS:
            return f"{mover} passes."
        if method == "play":
            turned = FLIPS(state.board, args[1], COLOUR[state.player])
            return f"{mover} plays {args[1]}, which turns over {turned}."
        if _own(state):
            return f"These are the squares where {mover} would turn over at least one disc."
        if replies := _own(_other(state)):
            return f"{mover} has nowhere to play, but the opponent could play {replies[0]}."
        return "Neither player has anywhere to play, so the game is over."


RULES = Othello(8)


def _skipping(game: Any, state: OthelloState, move: Any) -> Any:
    after = RULES.play(state, move)
    return _other(after) if RULES.moves(after) == [PASS] else after


GOES_ON = "The game is over when neither player can put down a disc, even with squares to spare."
MOVE_MISTAKES = [
    Mistake(
        "no-moves",
        "You never find a square to play on. Try your call of `flips` by itself: it needs a "
        "board, a square and a colour, which is `'B'` or `'W'` and not a player.",
        lambda game, state: [],
    ),
    Mistake(
        "no-pass",
        "An empty list ends the game. If the opponent can still play, the one move is `PASS`.",
        lambda game, state: _own(state),
    ),
    Mistake("endless-passing", GOES_ON, lambda game, state: _own(state) or [PASS]),
    Mistake(
        "free-pass",
        "A player who can put down a disc must do so. `PASS` is only for one who cannot.",
        lambda game, state: [*_own(state), PASS] if _own(state) else ANY,
    ),
    Mistake(
        "wrong-colour",
        "Those are the other player's moves. `COLOUR` gives the colour of the player to move.",
        lambda game, state: RULES.moves(_other(state)),
    ),
    only_when(
        lambda game, state: not _own(state),
        Othello.moves,
        "when-stuck",
        "You are right whenever the mover can put down a disc. When the mover cannot, it all "
        "depends on whether the opponent can.",
    ),
    only_when(
        lambda game, state: state.player == MIN or not _own(state),
        Othello.moves,
        "wrong-colour",
        "You find the right squares for Black only. The mover's colour depends on `state.player`.",
    ),
]
PLAY_MISTAKES = [
    Mistake(
        "same-player",
        "You hand over the turn after a pass, but not after a disc is put down.",
        lambda game, state, move: (ANY, -state.player if move == PASS else state.player),
    ),
    Mistake(
        "skips-turn",
        "A player with nowhere to play still gets the turn, and then plays `PASS`.",
        _skipping,
    ),
    Mistake(
        "no-new-disc",
        "The discs turn over, but the new disc is missing. `flips` does not list it.",
        _painting(lambda move, flips: flips),
    ),
    Mistake(
        "no-flips",
        "The new disc is there, but nothing turns over. Ask `flips` about the board before the "
        "move, since a square that is taken flips nothing, and keep all that `with_discs` returns.",
        _painting(lambda move, flips: [move]),
    ),
    Mistake(
        "result-dropped",
        "The board is as it was. `with_discs` returns a new board, which you have to keep.",
        _painting(lambda move, flips: []),
    ),
    only_when(
        lambda game, state, move: move == PASS,
        Othello.play,
        "pass-is-no-square",
        "It goes wrong only for `PASS`. A pass is not a square: it should leave the board as it "
        "is, and hand over the turn.",
    ),
]
COUNTS_ROWS = Mistake(
    "counts-rows",
    "You always get 0, as if there were no discs. The board is a tuple of rows, and the letters "
    "`B` and `W` are inside those rows: `board.count` counts only whole rows.",
    lambda *args: 0,
)
UTILITY_MISTAKES = [
    Mistake(
        "margin",
        "That is the margin. A utility is just 1, 0 or -1.",
        lambda game, state: lead(state.board),
    ),
    *view_mistakes(Othello.utility, "Black", "White"),
    only_when(
        lambda game, state: not lead(state.board),
        Othello.utility,
        "no-draw",
        "Equal numbers of discs are a draw, which is worth 0.",
    ),
    COUNTS_ROWS,
    only_when(
        lambda game, state: holding(state.board, "."),
        Othello.utility,
        "empty-squares",
        "You are right on a full board, but a game can end with empty squares, which are nobody's.",
    ),
]


def _positions(rng: Random) -> Iterator[tuple[Rules, OthelloState]]:
    """The small board, where passes and early endings are common, and then a few bigger ones."""
    small = Othello(4)
    games = [[state for state, _ in random_game(small, rng)] for _ in range(24)]
    ordinary = [state for game in games[:3] for state in game]
    stuck = [state for game in games for state in game if not _own(state)]
    endings = [OthelloState(board, player) for board in ENDINGS for player in (MAX, MIN)]
    for state in dict.fromkeys([*ordinary, *endings, *stuck]):
        yield small, state
    for rules in (Othello(6), RULES):
        yield from ((rules, state) for state, _ in list(random_game(rules, rng))[::-6])
    yield Othello(10), OthelloState(("." * 10,) * 9 + ("......BWW.",), MAX)


def check_othello(trial: Trial) -> None:
    """The answer is a class whose five methods play Othello."""
    mistakes = {"moves": MOVE_MISTAKES, "play": PLAY_MISTAKES, "utility": UTILITY_MISTAKES}
    check_game(trial, Othello(4), _positions, **mistakes)

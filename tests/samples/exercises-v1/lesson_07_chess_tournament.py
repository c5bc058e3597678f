"""Lesson 7: the chess tournament."""

from collections.abc import Callable, Iterator, Mapping
from random import Random
from typing import Any

from gamecore import Chess, bots
from gamecore.arena.simulator import Board, IllegalMoveException
from gamecore.games.chess import ChessState
from gamecore.grading.kit import (
    Case,
    Lesson,
    Mistake,
    Trial,
    random_states,
)

from .chess_tiers import (
    COLORS,
    MOVED_THE_BOARD,
    board_code,
)

lesson = Lesson("The chess tournament")

MINI = Chess("mini")
HOUSE_BOTS = ["gamecore.bots.ladder", "gamecore.bots.chess"]
Values = Mapping[str, float]


class SetUp(Board):
    """A board that remembers the position it was set up with."""

    def __init__(self, state: ChessState) -> None:
        super().__init__(state)
        self.start = state


def _case(name: str, state: ChessState, color: str, *more: Any) -> Case:
    arguments = ", ".join(["board", f'"{color}"', *map(repr, more)])
    call = f"{board_code(state)}\n{name}({arguments})"
    return Case(SetUp(state), color, *more, size=len(Board(state)), call=call)


def _leaving_the_board(trial: Trial, tidy: Callable[[Any], Any]) -> Callable[..., Any]:
    """A way to call a function on a board of its own, which it must leave as it was."""

    def call(function: Callable[..., Any], board: SetUp, *more: Any) -> Any:
        own = SetUp(board.start)
        try:
            result = function(own, *more)
        except IllegalMoveException:
            if dict(own) == dict(board):
                raise
        if dict(own) != dict(board):
            trial.fail("Your function changed the board it was given.", mistake=MOVED_THE_BOARD)
        return tidy(result)

    return call


def _white_lead(state: ChessState, values: Values) -> float:
    by_letter = {letter: values[piece.name] for letter, piece in MINI.pieces.items()}
    return bots.material(MINI, values=by_letter)(state)


def _lead(board: SetUp, color: str, values: Values) -> float:
    return _white_lead(board.start, values) * (1 if color == "white" else -1)


def _army(board: SetUp, color: str, values: Values) -> float:
    letters = filter(str.isupper if color == "white" else str.islower, board.start.board)
    return sum(values[MINI.pieces[letter.upper()].name] for letter in letters)


def _first_piece(board: SetUp, color: str, values: Values) -> float:
    piece = next(iter(board.values()))
    return values[piece.name] * (1 if piece.color == color else -1)


USUAL = {piece.name: piece.value for piece in MINI.pieces.values()}
LEAD_MISTAKES = [
    Mistake("own-pieces-only", "A lead is a difference. Where are the opponent's pieces?", _army),
    Mistake(
        "always-white",
        "That is White's lead, whichever `color` is asked for.",
        lambda board, color, values: _lead(board, "white", values),
    ),
    Mistake(
        "reversed",
        "That is the opponent's lead. Being ahead should give a positive number.",
        lambda *args: -_lead(*args),
    ),
    Mistake(
        "adds-both",
        "You add up both armies. The opponent's pieces should count against you.",
        lambda board, color, values: _army(board, "white", values) + _army(board, "black", values),
    ),
    Mistake(
        "counts-pieces",
        "You count every piece as 1. Look each one's `name` up in `values`.",
        lambda board, color, values: _lead(board, color, dict.fromkeys(values, 1)),
    ),
    Mistake(
        "fixed-values",
        "You use the usual values, whatever table you are given. Use the parameter `values`.",
        lambda board, color, values: _lead(board, color, USUAL),
    ),
    Mistake(
        "unsigned",
        "Keep the sign: a side that is behind has a negative lead.",
        lambda *args: abs(_lead(*args)),
    ),
    Mistake("early-return", "You count only one piece. Is `return` inside the loop?", _first_piece),
    Mistake(
        "colour-test",
        "Every piece counts against you. A piece's `color` is `'white'` or `'black'`.",
        lambda board, color, values: -_army(board, "white", values) - _army(board, "black", values),
    ),
]
SQUARES_FOR_PIECES = Mistake(
    "squares-for-pieces",
    "Looping over a board gives its squares, as a dictionary gives its keys. `board.values()` "
    "gives the pieces.",
)
PIECE_AS_KEY = Mistake("piece-as-key", "The keys of `values` are names. A piece has a `name`.")


@lesson.exercise(
    "material_lead",
    points=2,
    refuse=HOUSE_BOTS,
    hints=[
        "A board is a mapping from squares to pieces, so you can loop over it as over a dict.",
        "Each piece has a `name`, which is a key of `values`, and a `color`.",
        "Keep a running total. A piece of your colour raises it, and any other lowers it.",
    ],
)
def material_lead(trial: Trial) -> None:
    """Count material on a `Board`."""

    def make(rng: Random) -> Iterator[Case]:
        for _ in range(10):
            game = Chess("mini", crazy=True, seed=rng.randrange(10**6))
            values = {name: rng.randint(1, 9) for name in USUAL} | {"king": 0}
            for state in random_states(game, rng, 2, plies=range(10, 120)):
                for color in COLORS.values():
                    yield _case(trial.name, state, color, values)

    def why(board: SetUp, color: str, values: Values) -> str:
        white, black = (_army(board, side, values) for side in COLORS.values())
        return f"By this table, White's pieces are worth {white} and Black's {black}."

    through = _leaving_the_board(trial, lambda lead: lead)
    try:
        trial.compare(trial.cases(make), _lead, mistakes=LEAD_MISTAKES, why=why, through=through)
    except AttributeError as error:
        trial.suspect = SQUARES_FOR_PIECES if isinstance(error.obj, str) else None
        raise
    except KeyError as error:
        trial.suspect = PIECE_AS_KEY if any(hasattr(key, "color") for key in error.args) else None
        raise

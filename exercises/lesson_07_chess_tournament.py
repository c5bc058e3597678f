"""Lesson 7: the chess tournament."""

from collections.abc import Callable, Iterator, Mapping
from random import Random
from typing import Any

from gamecore import Chess, ConfigError, Piece, bots
from gamecore.arena.simulator import Board, IllegalMoveException
from gamecore.games.chess import ChessState
from gamecore.grading.kit import (
    BEATS_RANDOM,
    BEATS_WEAK,
    Case,
    Lesson,
    Mistake,
    Trial,
    random_states,
)

from .chess_tiers import (
    COLORS,
    KEPT_NOTHING,
    MOVED_THE_BOARD,
    NOT_UNPACKED,
    board_code,
    offer_queens,
    play_chess_tier,
)

lesson = Lesson("The chess tournament")

MINI = Chess("mini")
CAMEL = Piece("camel", "C", leaps=[(1, 3)])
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


@lesson.value(
    "new_piece",
    points=1,
    hints=[
        "Start from a piece that you know, and change one thing: how far it goes, where it leaps, "
        "or what a capture turns it into.",
        "A piece may have both `directions` and `leaps`. The letters K, Q, R, B, N, P, S, F and Y "
        "are taken.",
    ],
)
def new_piece(trial: Trial) -> None:
    """Invent a piece."""
    piece = trial.answer
    if not isinstance(piece, Piece):
        tip = "Make it with `Piece(...)`, as the camel was made."
        trial.fail("That is not a piece.", actual=piece, mistake=Mistake("not-a-piece", tip))
    if not _squares(piece):
        tip = "Give it `directions` or `leaps`, with no step longer than 5 squares."
        trial.fail("It can never move on a 6×6 board.", mistake=Mistake("cannot-move", tip))
    for old in MINI.pieces.values():
        if piece.letter == old.letter or piece.name.strip().lower() == old.name:
            tip = "Choose a name and a letter of its own."
            problem = f"There is already a {old.name}, with the letter {old.letter}."
            trial.fail(problem, mistake=Mistake("name-taken", tip))
    for old in (*MINI.pieces.values(), CAMEL):
        if (_squares(piece), piece.becomes) == (_squares(old), old.becomes):
            tip = (
                "A step stands for all its turns and mirror images, and a `range` of 5 crosses "
                "the whole board. Change more than that."
            )
            problem = f"On a 6×6 board it moves exactly as the {old.name} does."
            trial.fail(problem, mistake=Mistake("not-new", tip))
    try:
        deals = (Chess("mini", crazy=True, seed=seed, pieces=[piece]) for seed in range(50))
        is_dealt = any(piece.letter in deal.start().board for deal in deals)
    except ConfigError as error:
        trial.fail(f"It cannot join the game. {error}", mistake=Mistake("cannot-play", ""))
    if not is_dealt:
        tip = "It reaches the far rank in one leap. Give it shorter leaps."
        problem = "It is never dealt, because it would give check before the game begins."
        trial.fail(problem, mistake=Mistake("never-dealt", tip))
    if piece.value <= 0:
        trial.advise("With a `value` of 0 or less, the bots will be glad to lose it.")
    trial.summary = "Your piece is new, and ready to be dealt."


def _squares(piece: Piece) -> set[tuple[int, int, int]]:
    """Where it can go from a corner of the empty board, and in how many steps."""
    return {
        (across * steps, up * steps, steps)
        for (across, up), most in piece.reach(MINI.files).items()
        for steps in range(1, min(most, MINI.files) + 1)
        if 0 <= across * steps < MINI.files and 0 <= up * steps < MINI.ranks
    }


lesson.written(
    "piece_description",
    "Describe your piece",
    hints=[
        "Compare it with the two pieces nearest to it on the plot. What can it do that they cannot?"
    ],
)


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


def _moves_to(test: Callable[[ChessState], bool]) -> Callable[[SetUp, str], list[tuple[str, str]]]:
    def moves(board: SetUp, color: str) -> list[tuple[str, str]]:
        state = board.start
        return [(m[:2], m[2:]) for m in MINI.moves(state) if test(MINI.play(state, m))]

    return moves


_mates = _moves_to(lambda state: MINI.is_over(state) and bool(MINI.utility(state)))
MATE_MISTAKES = [
    Mistake(
        "wrong-king",
        "You never find a mate. After your move, whose king is the one to ask about, and on which "
        "board?",
        lambda board, color: [],
    ),
    Mistake(
        "check-is-not-mate",
        "You list every check. In checkmate, the king also has no way out.",
        _moves_to(ChessState.in_check),
    ),
    Mistake(
        "stalemate",
        "A side that has no move but is not in check is stalemated, and that is a draw.",
        _moves_to(MINI.is_over),
    ),
    Mistake(
        "first-only",
        "You stop at the first mate, but all of them are wanted. Is `return` inside the loop?",
        lambda board, color: _mates(board, color)[:1],
    ),
    Mistake(
        "always-white",
        "It works for White alone. The opponent depends on `color`.",
        lambda board, color: _mates(board, color) if color == "white" else [],
    ),
]
SHARED_COPY = Mistake(
    "one-copy", "The moves pile up on one board. Each move needs a fresh copy of its own."
)
ENDINGS = [
    "k5/2K3/6/6/6/1Q4 w - -",
    "1q4/6/6/6/2k3/K5 b - -",
    "k5/6/1K4/6/6/4Q1 w - -",
    "2k3/4P1/2K3/6/6/6 w - -",
    "6/6/6/1k4/3y2/K5 b - -",
]


@lesson.exercise(
    "mating_moves",
    points=2,
    refuse=HOUSE_BOTS,
    hints=[
        "Try each of your legal moves, and look at the board that it leaves.",
        "`make_move` changes a board for good, so each try needs its own `copy()`.",
        "After the move, ask the copy whether the other colour's king is checkmated.",
    ],
)
def mating_moves(trial: Trial) -> None:
    """Find every mate in one."""

    def make(rng: Random) -> Iterator[Case]:
        states = list(map(MINI.parse_state, ENDINGS))
        for _ in range(12):
            game = Chess("mini", crazy=True, seed=rng.randrange(10**6))
            state = game.start()
            for ply in range(80):
                if not (moves := game.moves(state)):
                    break
                if ply % 25 == 12 or _mates(SetUp(state), ""):
                    states.append(state)
                state = game.play(state, rng.choice(moves))
        return (_case(trial.name, state, COLORS[state.player]) for state in states)

    def in_order(moves: Any) -> Any:
        pairs = isinstance(moves, list | tuple | set | Iterator) and list(moves)
        if pairs is False or not all(isinstance(pair, list | tuple) for pair in pairs):
            return moves
        return sorted(map(tuple, pairs), key=str)

    def why(board: SetUp, color: str) -> str:
        if _mates(board, color):
            return "These moves, and no others, leave the other king in check with no way out."
        return "No move here leaves the other king in check with no way out."

    def expected(board: SetUp, color: str) -> Any:
        return in_order(_mates(board, color))

    call = _leaving_the_board(trial, in_order)
    try:
        trial.compare(trial.cases(make), expected, mistakes=MATE_MISTAKES, why=why, through=call)
    except IllegalMoveException:
        trial.suspect = SHARED_COPY
        raise
    except AttributeError as error:
        trial.suspect = KEPT_NOTHING if "'NoneType'" in str(error) else None
        raise
    except TypeError as error:
        trial.suspect = NOT_UNPACKED if "make_move() missing" in str(error) else None
        raise


@lesson.exercise(
    "beats_random",
    name="FirstPlayer",
    points=3,
    refuse=HOUSE_BOTS,
    seconds=10,
    hints=[
        "`random` leaves its pieces lying about. A bot that takes them will soon be far ahead.",
        "Being ahead is not winning. Play a checkmate when there is one, and beware of leaving "
        "the opponent with no move while not in check.",
        "Score the board after each move: highest for checkmate, 0 for stalemate, and otherwise "
        "the material. Choose at random among the best, so that you do not go round in circles.",
    ],
)
def beats_random(trial: Trial) -> None:
    """Consistently beat `random`."""
    play_chess_tier(trial, BEATS_RANDOM)
    offer_queens(trial)


@lesson.exercise(
    "beats_weak",
    name="TournamentPlayer",
    points=5,
    refuse=HOUSE_BOTS,
    seconds=10,
    hints=[
        "`weak` sees two plies and knows only material. The experiment shows the way past it: "
        "see one ply further, and know a little more.",
        "`value_to` has three cases: no legal moves, no plies left, and the rest. In the last, "
        "`me` wants the highest value and raises `alpha`; the other colour lowers `beta`.",
        "With pruning, a move that was cut off can come back level with your best while really "
        "being worse. Change your best move only for a strictly higher value.",
        "Too many draws? Score a quicker mate higher, keep the shuffle, "
        "and give a pawn a little extra for each rank it has advanced. Too slow? Try captures "
        "first, so that more is pruned.",
    ],
)
def beats_weak(trial: Trial) -> None:
    """Consistently beat `weak`."""
    play_chess_tier(trial, BEATS_WEAK)

"""The checks of `material_lead` and `mating_moves`, which read a `Board` and leave it alone."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from random import Random
from typing import Any
from unittest.mock import ANY

from gamecore import Chess
from gamecore.arena.simulator import Board, IllegalMoveException
from gamecore.games.chess import ChessState
from gamecore.grading.kit import Case, Mistake, OneOf, Trial, random_states, smaller_states

from .chess_boards import COLORS, MINI, MOVED_THE_BOARD, Line, board_code, four_ways, watch

Function = Callable[..., Any]
Values = Mapping[str, float]
USUAL = {piece.name: piece.value for piece in MINI.pieces.values()}
OPPONENT = {"white": "black", "black": "white"}
SHARED_COPY = Mistake(
    "one-copy", "The moves pile up on one board. Each move needs a fresh copy of its own."
)


class Reading(Case):
    """A position and a colour. The answer is given the position as a `Board`."""

    def __init__(self, name: str, state: ChessState, color: str, *more: Any) -> None:
        arguments = ", ".join(["board", f'"{color}"', *map(repr, more)])
        call = f"{board_code(state)}\n{name}({arguments})"
        super().__init__(state, color, *more, size=len(Board(state)), call=call)
        self.name = name

    def smaller(self) -> Iterator[Case]:
        state, *rest = self.args
        return (Reading(self.name, fewer, *rest) for fewer in smaller_states(MINI, state))


def _on_a_board(trial: Trial, state: ChessState, *more: Any) -> Any:
    """Call the answer on a board of its own, which it must leave as it was."""
    lines: list[Line] = []
    board, crash = watch(Board(state), lines.append), None
    try:
        result = trial.call(board, *more)
        result = list(result) if isinstance(result, Iterator) else result
    except IllegalMoveException as error:
        crash = error
    if dict(board) != dict(Board(state)):
        trial.fail("Your function changed the board it was given.", mistake=MOVED_THE_BOARD)
    if crash and len(lines[-1]) > 1:
        trial.fail(f"You played {' and then '.join(lines[-1])} on one board.", mistake=SHARED_COPY)
    if crash:
        raise crash
    return result


def _through(trial: Trial, tidy: Function = lambda result: result) -> Function:
    """The answer takes a `Board`, and the wrong models take the state."""
    return lambda f, *args: tidy(_on_a_board(trial, *args) if f == trial.call else f(*args))


def _army(state: ChessState, color: str) -> list[str]:
    """The names of one side's pieces."""
    letters = filter(str.isupper if color == "white" else str.islower, state.board)
    return [MINI.pieces[letter.upper()].name for letter in letters]


def _balance(
    mine: int = 1, theirs: int = -1, counted: Callable[[list[str]], Iterable[str]] = list
) -> Function:
    """Each army's worth times its factor, added up. `counted` picks the names that count."""

    def balance(state: ChessState, color: str, values: Values) -> float:
        own, other = (counted(_army(state, side)) for side in (color, OPPONENT[color]))
        return mine * sum(values[n] for n in own) + theirs * sum(values[n] for n in other)

    return balance


def _one_piece(place: int) -> Function:
    def worth(state: ChessState, color: str, values: Values) -> float:
        piece = list(Board(state).values())[place]
        return float(values[piece.name] if piece.color == color else -values[piece.name])

    return worth


LEAD = _balance()
LEAD_TIPS = {
    "one-army": "Only one side's pieces count. A lead is your army's worth minus the opponent's.",
    "reversed": "That is the opponent's lead. Being ahead should give a positive number.",
    "adds-both": "Every piece counts for you. The opponent's pieces should count against you.",
    "colour-test": "Every piece counts against you, so none is ever found to be of your `color`.",
    "one-colour": "That is the same side's lead, whichever `color` is asked for.",
    "unsigned": "Your lead is never negative. It must be when `color` is behind.",
    "either-side": "The size of your lead is always right, but its sign does not follow the "
    "`color` that you were given.",
    "one-piece": "Only one piece counts. The total must build up over the whole loop.",
    "each-kind-once": "Each kind of piece counts once, however many of them a side has.",
    "counts-pieces": "You count every piece as 1. Look each one's `name` up in `values`.",
    "fixed-values": "You use the usual values, whatever table you are given. Use `values`.",
}
LEAD_MODELS = [
    *(("one-army", _balance(mine, theirs)) for mine, theirs in [(1, 0), (0, -1), (0, 1)]),
    ("reversed", _balance(-1, 1)),
    ("adds-both", _balance(1, 1)),
    ("colour-test", _balance(-1, -1)),
    ("one-colour", lambda state, color, values: LEAD(state, "white", values)),
    ("one-colour", lambda state, color, values: LEAD(state, "black", values)),
    ("unsigned", lambda *args: abs(LEAD(*args))),
    ("either-side", lambda *args: OneOf([LEAD(*args), -LEAD(*args)])),
    ("one-piece", _one_piece(0)),
    ("one-piece", _one_piece(-1)),
    ("each-kind-once", _balance(counted=set)),
    ("counts-pieces", lambda state, color, values: LEAD(state, color, dict.fromkeys(values, 1))),
    ("fixed-values", lambda state, color, values: LEAD(state, color, USUAL)),
]


def check_material_lead(trial: Trial) -> None:
    """The answer counts every piece by the table that it is given, from the side of `color`."""

    def make(rng: Random) -> Iterator[Case]:
        odds = MINI.parse_state("ybqknr/pppppp/6/6/PPPPPP/YB1KNR w")  # the lesson's example
        yield from (Reading(trial.name, odds, color, USUAL) for color in OPPONENT)
        for state in four_ways("k5/6/6/6/6/5K", "kn4/6/6/6/6/3RRK", "k4b/6/6/6/6/1Q3K"):
            yield Reading(trial.name, state, rng.choice(list(OPPONENT)), USUAL)
        for _ in range(10):
            game = Chess("mini", crazy=True, seed=rng.randrange(10**6))
            values = {name: rng.randint(-2, 18) / 2 for name in USUAL} | {
                "king": rng.choice((0, 50))
            }
            for state in random_states(game, rng, 2, plies=range(10, 120)):
                yield from (Reading(trial.name, state, color, values) for color in OPPONENT)

    def why(state: ChessState, color: str, values: Values) -> str:
        white, black = (_balance(1, 0)(state, side, values) for side in OPPONENT)
        return f"By this table, White's pieces are worth {white:g} and Black's {black:g}."

    mistakes = [Mistake(id, LEAD_TIPS[id], model) for id, model in LEAD_MODELS]
    cases, through = trial.cases(make), _through(trial)
    trial.compare(cases, LEAD, mistakes=mistakes, why=why, through=through, unchanged=True)


def _pairs(
    test: Function = lambda after: after.in_check() and MINI.is_over(after),
    then: Function = list,
    part: slice = slice(None),
) -> Function:
    """A function that tests `part` of the moves, and lists those that pass, altered by `then`."""
    return lambda state, color: then(
        [(move[:2], move[2:]) for move in MINI.moves(state)[part] if test(MINI.play(state, move))]
    )


def _in_order(moves: Any) -> Any:
    if isinstance(moves, list | tuple | set) and all(isinstance(m, list | tuple) for m in moves):
        return sorted(map(tuple, moves), key=str)
    return moves


MATES = _pairs()
MATE_TIPS = {
    "never-finds": "You never find a mate. It is the opponent's king that must be checkmated, on "
    "the copy, after the move has been made there.",
    "check-is-not-mate": "You list every check. In checkmate, the king also has no way out.",
    "stalemate": "A side that has no move but is not in check is stalemated, and that is a draw.",
    "every-move": "You list every legal move, so your test for checkmate is always true.",
    "one-try": "Only the first or the last legal move is ever tested. Look at what is in the loop.",
    "first-only": "You stop at the first mate, but all of them are wanted.",
    "last-only": "Only the last mate is left. Each one must be added to those found before it.",
    "one-colour": "It works for one colour alone. Both the mover and the opponent follow `color`.",
    "not-pairs": "You find the right number of mates, but not as `get_all_available_legal_moves` "
    "gives them. Each is a pair of squares: from, and to.",
}
MATE_MODELS: list[tuple[str, Function]] = [
    ("never-finds", lambda state, color: []),
    ("check-is-not-mate", _pairs(ChessState.in_check)),
    ("stalemate", _pairs(MINI.is_over)),
    ("every-move", _pairs(lambda after: True)),
    ("one-try", _pairs(part=slice(1))),
    ("one-try", _pairs(part=slice(-1, None))),
    ("first-only", _pairs(then=lambda mates: mates[:1])),
    ("last-only", _pairs(then=lambda mates: mates[-1:])),
    ("one-colour", lambda state, color: MATES(state, color) if color == "white" else ANY),
    ("one-colour", lambda state, color: MATES(state, color) if color == "black" else ANY),
    ("not-pairs", _pairs(then=lambda mates: [ANY] * len(mates))),
]
MATING_POSITIONS = [
    "k5/2K3/6/6/6/1Q4",  # the lesson's example, which has stalemates too
    "k5/6/1K4/6/6/4Q1",
    "k5/3P2/1K4/6/6/6",  # by promotion
    "k5/2K3/6/6/3Y2/6",
    "k5/6/6/K5/6/R5",  # checks, and no mate
    "k5/2K3/6/N5/6/RR4",  # two pieces can mate, one by uncovering the other
    "k5/6/K5/6/6/RR4",
    "k5/2K3/6/6/6/1R4",
    "k5/6/1K4/6/6/1R3R",
    "k3r1/6/1K4/6/6/4R1",  # by a capture
    "k1r3/pp4/6/6/6/2R2K",
    "k4r/pp4/6/6/6/3Q1K",
    "6/6/6/1k4/1q4/K5",  # checkmated already
]


def check_mating_moves(trial: Trial) -> None:
    """The answer lists each move that checkmates, and no other."""

    def make(rng: Random) -> Iterator[Case]:
        states = list(four_ways(*MATING_POSITIONS))
        for _ in range(6):
            game = Chess("mini", crazy=True, seed=rng.randrange(10**6))
            state = game.start()
            for ply in range(80):
                if ply % 25 == 12 or MATES(state, ""):
                    states.append(state)
                if not (moves := game.moves(state)):
                    break
                state = game.play(state, rng.choice(moves))
        return (Reading(trial.name, state, COLORS[state.player]) for state in states)

    def why(state: ChessState, color: str) -> str:
        which = (
            "These moves, and no others, leave" if MATES(state, color) else "No move here leaves"
        )
        return f"{which} the other king in check with no way out."

    mistakes = [Mistake(id, MATE_TIPS[id], model) for id, model in MATE_MODELS]
    right, through = _pairs(then=_in_order), _through(trial, _in_order)
    trial.compare(trial.cases(make), right, mistakes=mistakes, why=why, through=through)

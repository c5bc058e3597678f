"""Checks of two evaluations for checkers: what the pieces are, and where they stand."""

from collections.abc import Iterator, Mapping
from itertools import product
from random import Random

from gamecore import MAX, MIN, Checkers, bots
from gamecore.games.checkers import CheckersState
from gamecore.grading.kit import Case, Mistake, Raised, Spelled, Trial

from .piece_sums import Fits, Piece, PieceSum

Table = Mapping[int, float]
GAME = Checkers()
SQUARES, KINGS = range(1, 33), "BW"
OPPOSITE = dict(zip(SQUARES, reversed(SQUARES), strict=True))
NAMES = {"b": "black man", "B": "black king", "w": "white man", "W": "white king"}
HOME_ROWS = "Black's home row is 1 to 4, and White's is 29 to 32, with both ends included."
HALF_TURN = "In a half turn, square 32 lands on square 1, and square 29 on square 4."
TIPS = {
    "wrong-side": "Some pieces count for the wrong side. Black has both `b` and `B`, and White has "
    "both `w` and `W`.",
    "square-for-letter": "You never get at a piece's letter. A loop over `state.pieces()` gives "
    "squares, and one over `state.pieces().items()` gives pairs: a square, and then its letter.",
    "kings-missed": "A king adds nothing to your score. Kings are the capitals, `B` and `W`.",
    "kings-as-men": "A king scores as a man does. Kings are the capital letters.",
    "king-guards": "A king gets the home-row bonus, which only a man earns.",
    "no-home-row": f"A man on its home row misses its bonus. {HOME_ROWS}",
    "wrong-home-row": f"The bonus goes to men on the wrong squares. {HOME_ROWS}",
    "guard-sign": "One side's home-row bonus is counted for the other side.",
    "not-a-square": f"You look up a number that is not a square from 1 to 32. {HALF_TURN}",
    "not-mirrored": "White reads the table as Black does, but it must be turned for White.",
    "mirrored-for-black": "You turn the table for Black, who reads it as it is written.",
    "wrong-mirror": f"White reads the wrong entry of the table. {HALF_TURN}",
}
WRONG_WORTHS: dict[str, Fits] = {
    "kings-missed": lambda p, worth: p.letter in KINGS and worth == 0,
    "kings-as-men": lambda p, worth: p.letter in KINGS and worth in (20, 22),
    "king-guards": lambda p, worth: p.letter in KINGS and worth == 32,
    "no-home-row": lambda p, worth: p.letter not in KINGS and worth == 20,
    "wrong-home-row": lambda p, worth: worth in ((32,) if p.letter in KINGS else (20, 22)),
    "guard-sign": lambda p, worth: worth == 18,
    "wrong-side": lambda p, worth: worth in (-20, -22, -30),
}
WRONG_BONUSES: dict[str, Fits] = {
    "not-mirrored": lambda p, worth, table: worth == table[p.square],
    "wrong-side": lambda p, worth, table: worth == -_entry(-p.side, p.square, table),
    "kings-missed": lambda p, worth, table: p.letter in KINGS and worth == 0,
    "mirrored-for-black": lambda p, worth, table: worth == _entry(-p.side, p.square, table),
    "wrong-mirror": lambda p, worth, table: p.side == MIN and worth in (0, *table.values()),
}


def check_basic(trial: Trial) -> None:
    score = PieceSum(trial, bots.basic(GAME), _pieces)
    cases = trial.cases(lambda rng: (Case(s, game=GAME, size=_size(s)) for s in _positions(rng)))
    _compare(score, cases, score.misjudgements(WRONG_WORTHS, TIPS))


def check_square_table(trial: Trial) -> None:
    def right(state: CheckersState, table: Table) -> float:
        return sum(p.side * _entry(p.side, p.square, table) for p in _pieces(state))

    def cases(rng: Random) -> Iterator[Case]:
        plain = Spelled({s: 100 + s for s in SQUARES}, "{s: 100 + s for s in range(1, 33)}")
        halves = dict(zip(SQUARES, (n / 2 for n in rng.sample(range(-12, 20), 32)), strict=True))
        for later, table in enumerate([plain, halves]):
            for state in _positions(rng):
                yield Case(state, table, game=GAME, size=1000 * later + _size(state))

    score = PieceSum(trial, right, _pieces)
    no_square = Mistake("not-a-square", TIPS["not-a-square"], Raised(KeyError, r"^-?\d+$"))
    mistakes = [no_square, *score.misjudgements(WRONG_BONUSES, TIPS)]
    _compare(score, trial.cases(cases), mistakes)


def _compare(score: PieceSum, cases: list[Case], mistakes: list[Mistake]) -> None:
    def why(state: CheckersState, *table: Table) -> str:
        terms = (
            f"the {NAMES[p.letter]} on {p.square} adds {score.right(p.alone, *table):g}"
            for p in _pieces(state)
        )
        return f"Piece by piece, {', '.join(terms)}."

    groups = {letter: f"a {name}" for letter, name in NAMES.items()}
    groups |= {"BW": "a king", "bw": "a man", "bB": "a black piece", "wW": "a white piece"}
    no_letter = Raised(Exception, "non-iterable int|'int' object has no|operand, not int")
    mistakes.append(Mistake("square-for-letter", TIPS["square-for-letter"], no_letter))
    mistakes = [*score.whole_mistakes("Black", "White"), *mistakes, *score.confined_to(groups)]
    score.trial.compare(cases, score.right, mistakes=mistakes, why=why, unchanged=True)


def _entry(side: int, square: int, table: Table) -> float:
    return table[square if side == MAX else OPPOSITE[square]]


def _state(pieces: Mapping[int, str], mover: str) -> CheckersState:
    black, white = (
        ",".join(f"{'K' * c.isupper()}{square}" for square, c in pieces.items() if c in letters)
        for letters in ("bB", "wW")
    )
    return GAME.parse_state(f"{mover}:W{white}:B{black}")


def _piece(square: int, letter: str) -> Piece:
    side, next_to_move = (MAX, "W") if letter in "bB" else (MIN, "B")
    return Piece(letter, square, side, _state({square: letter}, next_to_move))


ALONE = {
    (square, letter): _piece(square, letter)
    for letter, squares in {"b": SQUARES[:-4], "w": SQUARES[4:], "B": SQUARES, "W": SQUARES}.items()
    for square in squares
}
"""Every piece, on every square where it can stand."""


def _pieces(state: CheckersState) -> list[Piece]:
    return [ALONE[placed] for placed in state.pieces().items()]


def _size(state: CheckersState) -> int:
    return len(state.pieces()) + 100 * GAME.is_over(state)


def _positions(rng: Random) -> Iterator[CheckersState]:
    """The lesson's examples, finished games, each man against one opponent, and crowds."""
    yield GAME.start()
    yield from map(GAME.parse_state, ["B:W32:B1", "W:W18,21,23,30:B1,3,7,10,12,K24", "B:W30:B5"])
    yield from map(GAME.parse_state, ["W:W:B5", "B:W30:B", "W:W5:B1"])
    for (square, letter), mover in product(ALONE, "BW"):
        if letter not in KINGS or square in (1, 4, 29, 32):
            other = rng.choice([middle for middle in range(9, 25) if middle != square])
            yield _state({square: letter, other: "w" if letter in "bB" else "b"}, mover)
    for count in [4, 8, 12, 12, 12] * 3:
        pieces = dict(rng.sample(list(ALONE), count))
        if len({ALONE[placed].side for placed in pieces.items()}) == 2:
            yield _state(pieces, rng.choice("BW"))

"""Checks of two evaluations for chess: material and mobility."""

from collections.abc import Iterator, Mapping
from random import Random
from typing import Any

from gamecore import MAX, MIN, Chess, bots
from gamecore.games.chess import ChessState
from gamecore.grading.kit import Case, Mistake, Raised, Trial, random_states

from .piece_sums import Fits, Piece, PieceSum
from .point_of_view import balance_mistakes

Values = Mapping[str, float]
STANDARD, MINI, LARGE = Chess("standard"), Chess("mini"), Chess("large")
USUAL = {"P": 1, "N": 3, "B": 3, "R": 5, "Q": 9, "K": 0}
SPARSE = [
    "1n2k3/7p/8/8/8/8/8/R3K3 w",  # the lesson's example
    "1n2k3/7p/8/8/8/8/8/R3K3 b",
    "1n2k3/8/8/8/8/8/PP6/4K3 b",
    "r2qk2b/8/8/8/8/8/8/N3K2B w",
    "4k3/P7/8/8/8/8/8/r3K3 w",  # a check, and a promotion
    "k7/1Q6/2K5/8/8/8/8/8 b",  # checkmate
]
TIPS = {
    "small-letter": "`values` has capital letters only, so a black piece's letter is not in it.",
    "empty-square": "An empty square, `.`, is not a piece, and has no entry in `values`.",
    "fixed-pieces": "You rely on the usual six pieces, but `values` says which there are.",
    "one-of-each": "Two pieces of one kind count only once.",
    "fixed-values": "You use numbers of your own, and not the ones in `values`.",
    "pieces-missed": "Some pieces add nothing to your score. Each one, on any square, must count.",
    "mover-only": "`game.moves(state)` lists the moves of the mover only. Count both sides.",
    "result-dropped": "Your two counts are always equal. Each must count the moves of a state of "
    "its own: `with_player` returns a new one, and leaves `state` as it was.",
    "turn-assumed": "You take `state` as it is for one side's moves, but it may not be their turn.",
}
WRONG_WORTHS: dict[str, Fits] = {
    "fixed-pieces": lambda p, worth, values: p.letter.upper() not in USUAL,
    "pieces-missed": lambda p, worth, values: worth == 0,
    "fixed-values": lambda p, worth, values: worth in (1, USUAL.get(p.letter.upper(), 0)),
}


def check_material(trial: Trial) -> None:
    def cases(rng: Random) -> Iterator[Case]:
        for later, game in enumerate([STANDARD, STANDARD, MINI, LARGE]):
            values = {letter: rng.randint(1, 40) / 2 for letter in game.pieces} if later else USUAL
            for state in _positions(game, rng, 6):
                yield Case(state, values, game=game, size=100 * later + len(_pieces(state)))

    def right(state: ChessState, values: Values) -> float:
        game = next(g for g in (STANDARD, MINI, LARGE) if g.start().variant is state.variant)
        return bots.material(game, values=values)(state)

    def why(state: ChessState, values: Values) -> str:
        white, black = (score.assets(side, state, values) for side in (MAX, MIN))
        return f"White's pieces add up to {white:g}, and Black's to {black:g}."

    score = PieceSum(trial, right, _pieces)
    keys = {"small-letter": "^'[a-z]'$", "empty-square": r"^'\.'$", "fixed-pieces": "^'[SFY]'$"}
    mistakes = [
        *(_mistake(id, Raised(KeyError, pattern)) for id, pattern in keys.items()),
        _mistake("one-of-each", lambda s, v: right(s._replace(board="".join(set(s.board))), v)),
        *score.whole_mistakes("White", "Black"),
        *score.misjudgements(WRONG_WORTHS, TIPS),
    ]
    trial.compare(trial.cases(cases), right, mistakes=mistakes, why=why, unchanged=True)


def check_mobility(trial: Trial) -> None:
    def cases(rng: Random) -> Iterator[Case]:
        for game in (STANDARD, MINI):
            for state in _positions(game, rng, 12):
                yield Case(game, state, size=len(_pieces(state)) + 100 * (not game.moves(state)))

    def count(side: Any, game: Chess, state: ChessState) -> int:
        return len(game.moves(state.with_player(side)))

    def right(game: Chess, state: ChessState) -> float:
        return round(bots.mobility(game, weight=1)(state) - bots.material(game)(state))

    def why(game: Chess, state: ChessState) -> str:
        white, black = (count(side, game, state) for side in (MAX, MIN))
        return f"White has {white} moves, and Black has {black}."

    mistakes = [
        *balance_mistakes(count, "White", "Black"),
        _mistake("mover-only", lambda game, state: len(game.moves(state))),
        _mistake("mover-only", lambda game, state: state.player * len(game.moves(state))),
        _mistake("result-dropped", lambda game, state: 0),
        _mistake("turn-assumed", lambda game, state: right(game, state) * (state.player == MAX)),
        _mistake("turn-assumed", lambda game, state: right(game, state) * (state.player == MIN)),
    ]
    trial.compare(trial.cases(cases), right, mistakes=mistakes, why=why)


def _mistake(id: str, like: Any) -> Mistake:
    return Mistake(id, TIPS[id], like)


def _positions(game: Chess, rng: Random, count: int) -> list[ChessState]:
    """A few that can be counted at a glance, and others from random games."""
    sparse = [game.parse_state(text) for text in SPARSE if game is STANDARD]
    played = random_states(game, rng, count, plies=range(10, 50))
    return [*sparse, game.start(), *(state for state in played if state.en_passant is None)]


def _pieces(state: ChessState) -> list[Piece]:
    def alone(square: int, letter: str) -> Piece:
        board = ("." * square + letter).ljust(len(state.board), ".")
        return Piece(letter, square, MAX if letter.isupper() else MIN, state._replace(board=board))

    return [alone(square, letter) for square, letter in enumerate(state.board) if letter != "."]

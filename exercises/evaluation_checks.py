"""Checks of evaluation functions for checkers and chess."""

from collections.abc import Callable, Iterator, Mapping
from itertools import chain, product
from random import Random
from typing import Any

from gamecore import MAX, MIN, Checkers, Chess, bots
from gamecore.games.checkers import CheckersState
from gamecore.games.chess import ChessState
from gamecore.grading.kit import Case, Mistake, Trial, random_states

Function = Callable[..., float]
Table = Mapping[int, float]
Worth = Mapping[str, Table]
"""For each letter of `state.pieces()`, what it adds to the score on each square."""

CHECKERS, MINI, STANDARD = Checkers(), Chess("mini"), Chess("standard")
SQUARES = range(1, 33)
OPPOSITE = dict(zip(SQUARES, reversed(SQUARES), strict=True))
BLACK_HOME, WHITE_HOME = SQUARES[:4], SQUARES[-4:]
USUAL_VALUES = {"P": 1, "N": 3, "B": 3, "R": 5, "Q": 9, "K": 0}
KINGS_SIDE = "A king counts for the wrong side. Black has `b` and `B`, and White has `w` and `W`."


def view_mistakes(right: Function, first: str, second: str) -> list[Mistake]:
    """Ways to get every term of an evaluation right and its point of view wrong."""

    def mover(args: tuple[Any, ...]) -> int:
        return next(arg.player for arg in args if isinstance(arg, CheckersState | ChessState))

    return [
        Mistake(
            "sides-swapped",
            f"Your sign is the wrong way round. In this game MAX is {first}, not {second}.",
            lambda *args: -right(*args),
        ),
        Mistake(
            "movers-view",
            f"Your sign changes with whose turn it is. The score is always {first}'s view.",
            lambda *args: mover(args) * right(*args),
        ),
        Mistake(
            "absolute",
            f"Your score is never negative. It must be when {second} is ahead.",
            lambda *args: abs(right(*args)),
        ),
    ]


def own_only(like: Function, second: str) -> Mistake:
    tip = (
        f"You count one side only. A bot with this evaluation never sees a reason to hurt {second}."
    )
    return Mistake("own-pieces-only", tip, like)


def added(like: Function, second: str) -> Mistake:
    return Mistake("sides-added", f"What {second} has should pull the score down, not up.", like)


def check_basic(trial: Trial) -> None:
    def cases(rng: Random) -> Iterator[Case]:
        for state in checkers_positions(rng):
            call = f"checkers_basic(checkers.parse_state({state.fen()!r}))"
            yield Case(state, size=len(state.pieces()), call=call)

    def like(
        king: float = 30,
        black_row: range = BLACK_HOME,
        white_row: range = WHITE_HOME,
        guard_kings: bool = False,
        white: float = -1,
        king_signs: tuple[int, int] = (1, 1),
        guards: tuple[float, float] = (22, 22),
    ) -> Function:
        def side(sign: float, base: float, home: float, row: range | tuple[()]) -> Table:
            return {square: sign * (home if square in row else base) for square in SQUARES}

        worth = {
            "b": side(1, 20, guards[0], black_row),
            "w": side(white, 20, guards[1], white_row),
            "B": side(king_signs[0], king, king + 2, black_row if guard_kings else ()),
            "W": side(king_signs[1] * white, king, king + 2, white_row if guard_kings else ()),
        }
        return lambda state: _total(state, worth)

    right, nowhere = bots.basic(CHECKERS), range(0)
    as_men = "A king gets the same score as a man. Kings are the capital letters."
    rows = "The bonus goes to the wrong squares. Black's home is 1 to 4, and White's is 29 to 32."
    wrong_rows = [
        *product((BLACK_HOME, BLACK_HOME[:3]), (WHITE_HOME[:3], WHITE_HOME[1:])),
        (BLACK_HOME[:3], WHITE_HOME),
        (BLACK_HOME, BLACK_HOME),
        (WHITE_HOME, BLACK_HOME),
        (BLACK_HOME, nowhere),
    ]

    def first_piece(state: CheckersState) -> float:
        pieces = state.black | state.white
        keep = pieces & -pieces  # the lowest bit
        return right(
            state._replace(
                black=state.black & keep, white=state.white & keep, kings=state.kings & keep
            )
        )

    mistakes = [
        *view_mistakes(right, "Black", "White"),
        own_only(like(white=0), "White"),
        added(like(white=1), "White"),
        *(Mistake("kings-as-men", as_men, like(20, guard_kings=on)) for on in (True, False)),
        *(Mistake("kings-side", KINGS_SIDE, like(king_signs=s)) for s in ((-1, 1), (1, -1))),
        Mistake("first-piece-only", "Only one piece counts. Is `return` in the loop?", first_piece),
        Mistake("kings-missed", "Kings score nothing. They are `B` and `W`.", like(0)),
        Mistake("king-and-man", "A king is worth 30 in all, not 30 on top of 20.", like(50)),
        Mistake("king-guards", "Only a man earns the home-row bonus.", like(guard_kings=True)),
        Mistake("no-home-row", "The home-row bonus is missing.", like(30, nowhere, nowhere)),
        Mistake(
            "guard-sign",
            "White's home-row bonus helps Black. Like White's pieces, it must lower the score.",
            like(guards=(22, 18)),
        ),
        Mistake("guard-replaces", "A guard earns its 2 on top of its 20.", like(guards=(2, 2))),
        *(Mistake("wrong-home-row", rows, like(30, *pair)) for pair in wrong_rows),
    ]

    def why(state: CheckersState) -> str:
        black, white = like(white=0)(state), like(white=0)(state) - right(state)
        return f"Black's pieces are worth {black:g}, and White's are worth {white:g}."

    trial.compare(trial.cases(cases), right, mistakes=mistakes, why=why)


def check_square_table(trial: Trial) -> None:
    def cases(rng: Random) -> Iterator[Case]:
        shuffled = dict(zip(SQUARES, rng.sample(range(-9, 40), 32), strict=True))
        tables = {"{s: s for s in range(1, 33)}": {s: s for s in SQUARES}, repr(shuffled): shuffled}
        for later, (text, table) in enumerate(tables.items()):
            for state in checkers_positions(rng):
                call = f"table = {text}\nsquare_table(checkers.parse_state({state.fen()!r}), table)"
                yield Case(state, table, size=100 * later + len(state.pieces()), call=call)

    def like(reads: Mapping[int, int] = OPPOSITE, white: float = -1, kings: str = "bw") -> Function:
        """`kings` names the men that black and white kings are scored as, or `.` for none."""

        def score(state: CheckersState, table: Table) -> float:
            turned = {square: white * table[read] for square, read in reads.items()}
            worth = {"b": table, "w": turned, ".": dict.fromkeys(SQUARES, 0)}
            return _total(state, worth | {"B": worth[kings[0]], "W": worth[kings[1]]})

        return score

    def why(state: CheckersState, table: Table) -> str:
        black = like(white=0)(state, table)
        return (
            f"Black's squares add up to {black:g}, and White's to {black - right(state, table):g}."
        )

    def turning(score: Function) -> Function:
        return lambda state, table: score(state, {s: table[OPPOSITE[s]] for s in SQUARES})

    right, unturned = like(), like({square: square for square in SQUARES})
    for_black = "The table is written for Black, who reads it as it is. Turn it for White only."
    turn = (
        "White reads the wrong entry. Turn the board half a turn: square 32 lands on square 1, "
        "and square 29 on square 4."
    )
    rows = [SQUARES[start : start + 4] for start in range(0, 32, 4)]
    flipped = dict(zip(SQUARES, chain(*reversed(rows)), strict=True))
    mistakes = [
        *view_mistakes(right, "Black", "White"),
        own_only(like(white=0), "White"),
        added(like(white=1), "White"),
        Mistake(
            "not-mirrored",
            "White reads the table as Black does, so even the starting position is not level. "
            "The table is written from Black's side of the board.",
            unturned,
        ),
        Mistake(
            "all-black",
            'Every piece counts as Black\'s. Beware of a test like `piece == "b" or "B"`, which is '
            "always true: each side of an `or` needs a comparison of its own.",
            like({square: square for square in SQUARES}, white=1),
        ),
        *(Mistake("mirrored-for-black", for_black, turning(f)) for f in (right, unturned)),
        Mistake("wrong-mirror", turn, like(flipped)),
        Mistake("wrong-mirror", turn, like({s: far - 1 for s, far in OPPOSITE.items() if far > 1})),
        Mistake("kings-missed", "Kings, `B` and `W`, read the table too.", like(kings="..")),
        *(Mistake("kings-side", KINGS_SIDE, like(kings=kings)) for kings in ("ww", "bb")),
    ]
    try:
        trial.compare(trial.cases(cases), right, mistakes=mistakes, why=why, unchanged=True)
    except KeyError as error:
        if error.args and isinstance(error.args[0], int):
            trial.suspect = Mistake("wrong-mirror", turn)
        raise


def check_material(trial: Trial) -> None:
    def cases(rng: Random) -> Iterator[Case]:
        other = dict(zip("PNBRQK", rng.sample(range(2, 30), 6), strict=True))
        for later, (game, values) in enumerate(
            [
                (STANDARD, USUAL_VALUES),
                (STANDARD, other),
                (MINI, {letter: rng.randint(1, 20) / 2 for letter in MINI.pieces}),
            ]
        ):
            for state in chess_positions(game, rng):
                call = f"chess_material({game!r}.parse_state({state.fen()!r}), {values})"
                yield Case(state, values, size=100 * later + _men(state), call=call)

    def right(state: ChessState, values: Mapping[str, float]) -> float:
        return bots.material(_game_of(state), values=values)(state)

    def one_side(state: ChessState, values: Mapping[str, float]) -> float:
        return sum(value * state.board.count(letter) for letter, value in values.items())

    def kinds(state: ChessState, values: Mapping[str, float]) -> float:
        return right(state._replace(board="".join(set(state.board))), values)

    def why(state: ChessState, values: Mapping[str, float]) -> str:
        white = one_side(state, values)
        return (
            f"White's pieces add up to {white:g}, and Black's to {white - right(state, values):g}."
        )

    fixed = "The score does not follow `values`. It must work with any table, and any pieces."
    mistakes = [
        *view_mistakes(right, "White", "Black"),
        own_only(one_side, "Black"),
        added(lambda state, values: 2 * one_side(state, values) - right(state, values), "Black"),
        Mistake("fixed-values", fixed, lambda s, v: right(s, dict.fromkeys(v, 0) | USUAL_VALUES)),
        Mistake("fixed-values", fixed, lambda s, v: right(s, dict.fromkeys(v, 1))),
        Mistake("one-of-each", "Two pieces of one kind count only once.", kinds),
    ]
    try:
        trial.compare(trial.cases(cases), right, mistakes=mistakes, why=why, unchanged=True)
    except KeyError as error:
        letter = str(error.args[0]) if error.args else ""
        keys = "`values` has capital letters only: no entry for a black piece or an empty square."
        known = letter == "." or letter.islower()
        trial.suspect = Mistake("not-a-key", keys) if known else Mistake("fixed-values", fixed)
        raise


def check_mobility(trial: Trial) -> None:
    def cases(rng: Random) -> Iterator[Case]:
        for game in (MINI, STANDARD):
            for state in chess_positions(game, rng):
                yield Case(game, state, size=_men(state))

    def count(game: Chess, state: ChessState, player: Any) -> int:
        return len(game.moves(state.with_player(player)))

    def right(game: Chess, state: ChessState) -> float:
        return round(bots.mobility(game, weight=1)(state) - bots.material(game)(state))

    def why(game: Chess, state: ChessState) -> str:
        return (
            f"White has {count(game, state, MAX)} moves, and Black has {count(game, state, MIN)}."
        )

    def pieces(game: Chess, state: ChessState) -> int:
        white, black = ({m[:2] for m in game.moves(state.with_player(p))} for p in (MAX, MIN))
        return len(white) - len(black)

    mover = "`game.moves(state)` lists the moves of the side to move only. You need both sides'."
    mistakes = [
        *view_mistakes(right, "White", "Black"),
        own_only(lambda game, state: count(game, state, MAX), "Black"),
        added(lambda game, state: count(game, state, MAX) + count(game, state, MIN), "Black"),
        Mistake("mover-only", mover, lambda game, state: len(game.moves(state))),
        Mistake("mover-only", mover, lambda game, state: state.player * len(game.moves(state))),
        Mistake(
            "result-dropped",
            "You count one side's moves twice. `with_player` changes nothing: it returns a state.",
            lambda game, state: 0,
        ),
        Mistake("counts-pieces", "Count the moves, not the pieces that can move.", pieces),
        Mistake("with-material", "Leave material out here.", lambda g, s: bots.mobility(g)(s)),
    ]
    trial.compare(trial.cases(cases), right, mistakes=mistakes, why=why)


def checkers_positions(rng: Random) -> Iterator[CheckersState]:
    """Unfinished positions of every size, with men and kings on and off the home rows."""
    yield CHECKERS.start()
    for count in [1, 1, 1, 2, 2, 3, 5, 8] * 8:
        free = set(SQUARES)
        sides = []
        for home, far in ((WHITE_HOME, BLACK_HOME), (BLACK_HOME, WHITE_HOME)):
            pieces = []
            for _ in range(rng.randint(1, count)):
                at_home = sorted(free & set(home)) if rng.random() < 0.3 else []
                free.remove(square := rng.choice(at_home or sorted(free)))
                pieces.append(f"{'K' if square in far or rng.random() < 0.3 else ''}{square}")
            sides.append(",".join(pieces))
        state = CHECKERS.parse_state(f"{rng.choice('BW')}:W{sides[0]}:B{sides[1]}")
        if CHECKERS.moves(state):
            yield state


def chess_positions(game: Chess, rng: Random) -> Iterator[ChessState]:
    """A few that can be counted at a glance, and others from random games."""
    if game is STANDARD:
        for board in ("4k3/7p/8/8/8/8/8/R3K3", "1n2k3/8/8/8/8/8/PP6/4K3"):
            yield from (game.parse_state(f"{board} {side} - -") for side in "wb")
    yield from random_states(game, rng, 15, plies=range(10, 70))


def _total(state: CheckersState, worth: Worth) -> float:
    return sum(worth[letter][square] for square, letter in state.pieces().items())


def _men(state: ChessState) -> int:
    return len(state.board.replace(".", ""))


def _game_of(state: ChessState) -> Chess:
    return MINI if state.variant is MINI.start().variant else STANDARD

"""Checks of the rules of Othello: which discs turn over, and the game built on that."""

from collections.abc import Callable, Iterator
from math import inf
from random import Random
from typing import Any

from gamecore import MAX, MIN, Player, perft
from gamecore.grading.kit import NO_RETURN, Case, Mistake, OneOf, Picture, Square, Trial

from .othello_rules import (
    COLOUR,
    COMPASS,
    FLIPS,
    NAME,
    PASS,
    Board,
    Flips,
    OthelloState,
    Reference,
    draw,
    lead,
    painted,
    placements,
    random_game,
    squares,
)
from .rules_checks import FROM_THE_STATE, WRONG_PLAYER, RulesCheck

RULES = Reference(8)
PERFT = (4, 12, 56, 244, 1396, 8200)
PUZZLE = ("B.W...", ".WW...", ".W.WWB", "..BW..", "..W...", "..B..B"), (2, 2), "B"


def _one_run(which: int) -> Callable[..., list[Square]]:
    return lambda *move: (list(FLIPS.runs(*move)) or [[]])[which]


def _stale_run(board: Board, square: Square, colour: str) -> list[Square]:
    """A line that ends at the mover's disc brings with it the runs of all earlier directions."""
    ends = [Flips("t*o", (way,), takes="o")(board, square, colour) for way in COMPASS]
    last = max((place for place, end in enumerate(ends) if end), default=-1)
    return Flips("t+", COMPASS[: last + 1])(board, square, colour)


UNCLOSED = "A run turns over only if it ends at one of the mover's discs, not at "
RULE_MISTAKES = [
    Mistake("unclosed", UNCLOSED + "an empty square or the edge.", Flips("t+")),
    Mistake("unclosed", UNCLOSED + "the edge of the board.", Flips("t+(?=o|$)")),
    Mistake("unclosed", UNCLOSED + "an empty square.", Flips("t+(?=[o.])")),
    Mistake("gap", "A run has no gaps: an empty square ends it.", Flips("[t.]*(?=o)")),
    Mistake(
        "gap",
        "A run has no gaps. An empty square is not the mover's, but nor is it the opponent's.",
        Flips("[t.]*(?=o)", takes="t."),
    ),
    Mistake(
        "past-own-disc",
        "A run stops at the first of the mover's discs. What lies beyond that is safe.",
        Flips("[to]*o"),
    ),
    Mistake(
        "directions",
        "The four diagonals count too.",
        Flips(ways=tuple(way for way in COMPASS if 0 in way)),
    ),
    Mistake("one-disc", "A run can be longer than one disc.", Flips("t(?=o)")),
    Mistake(
        "lists-own-disc",
        "The mover's disc at the end of a run does not change, so it is not listed.",
        Flips("t+o", takes="to"),
    ),
    Mistake(
        "lists-own-disc",
        "The new disc is put down, not turned over, so it is not listed.",
        lambda board, square, colour: (discs := FLIPS(board, square, colour)) and [square, *discs],
    ),
]
FLIP_MISTAKES = [
    *RULE_MISTAKES,
    Mistake(
        "wraps",
        "A line runs off the top or the left and comes back on the far side. In Python an index "
        "of -1 is no error: it means the last item. Test both ends of the range.",
        Flips(least=-inf),
    ),
    Mistake(
        "stale-run",
        "Discs from one direction are carried over into the next. Start a fresh run for each "
        "direction, inside the loop.",
        _stale_run,
    ),
    Mistake("first-row", "Row 0 and column 0 are on the board too.", Flips(least=1)),
    Mistake("occupied", "Nobody can play on a square that is taken.", Flips(lands_on=".BW")),
    *(
        Mistake(
            "one-direction",
            "Only one direction's discs come back. Is `return` inside the loop, or does each "
            "run replace the one before?",
            like,
        )
        for like in (_one_run(0), _one_run(-1), Flips(ways=COMPASS[:1]), Flips(ways=COMPASS[-1:]))
    ),
    Mistake(
        "one-colour",
        "You are right for Black only. Which discs are the opponent's depends on `colour`.",
        lambda board, square, colour: FLIPS(board, square, "B"),
    ),
    Mistake(
        "row-and-column",
        "A square is `(row, column)`, in that order, and its disc is `board[row][column]`.",
        lambda *move: [disc[::-1] for disc in FLIPS(*move)],
    ),
]
OFF_THE_BOARD = Mistake(
    "off-the-board",
    "A line has walked off the board. Test a square before you look at it, the one that ends a "
    "run included, and take the size from `len(board)`.",
)
NOT_SQUARES = Mistake(
    "not-squares",
    "Give one flat list of `(row, column)` tuples. To add a whole run to a list, use `extend` or "
    "`+=`: `append` adds it as a single item.",
)
TWICE = Mistake("listed-twice", "A disc is listed twice. Does each direction start a fresh run?")


def _listed(trial: Trial, found: Any) -> list[Square]:
    """An answer's squares in order, if that is what they are."""
    if found is None:
        trial.fail("Your function gave back nothing.", mistake=NO_RETURN)
    if not isinstance(found, list | tuple | set) or not all(map(_is_square, found)):
        trial.fail("That is not a list of squares.", actual=found, mistake=NOT_SQUARES)
    return sorted(tuple(square) for square in found)


def _is_square(item: Any) -> bool:
    return isinstance(item, tuple | list) and [type(part) for part in item] == [int, int]


def check_puzzle(trial: Trial) -> None:
    """The answer lists the discs that turn over in the notebook's first picture."""
    found = sorted(set(_listed(trial, trial.answer)))
    if found != sorted(FLIPS(*PUZZLE)):
        known = (m for m in RULE_MISTAKES if sorted(m.like(*PUZZLE)) == found)
        marks = dict.fromkeys(found, "last")
        shown = Picture(
            draw(PUZZLE[0]), "Black plays (2, 2). Your answer is in yellow.", marks=marks
        )
        trial.fail("Those are not the discs that turn.", mistake=next(known, None), show=shown)


def _placings(rng: Random) -> Iterator[Case]:
    """Real positions, and scattered discs, which have the gaps and edges that real ones lack."""
    boards = [state.board for size in (4, 4, 6) for state in random_game(size, rng)[::2]]
    boards += [state.board for state in random_game(8, rng)[15::15]]
    for size, cells in ((4, "BW.."), (4, "BBWW."), (6, "BBWW.")) * 5:
        boards.append(tuple("".join(rng.choices(cells, k=size)) for _ in range(size)))
    for board in boards:
        for square in squares(len(board)):
            colour = rng.choice("BW")
            shown = Picture(draw(board), f"{NAME[colour]} plays {square}", marks={square: "last"})
            yield Case(board, square, colour, show=shown, size=_size(board))


def check_flips(trial: Trial) -> None:
    """The answer lists the discs that a move turns over."""
    cases = trial.cases(_placings)
    for case in trial.each(cases):
        try:
            found, wanted = _listed(trial, trial.call(*case.args)), sorted(FLIPS(*case.args))
        except IndexError:
            trial.suspect = OFF_THE_BOARD
            raise
        if found != wanted:
            legal = [other for other in cases if FLIPS(*other.args)]  # the rest say little
            mistake = trial.diagnose(legal, FLIP_MISTAKES, lambda f, case: _set(f(*case.args)))
            board, square, _ = case.args
            marks = dict.fromkeys(set(found) - set(wanted), "bad")
            marks |= {**dict.fromkeys(wanted, "good"), square: "last"}
            caption = "Yellow: the move. Green: turns over. Red: in your list, but stays."
            trial.fail(
                "Here is the smallest case that it gets wrong.",
                expected=wanted,
                actual=found,
                mistake=TWICE if len(set(found)) < len(found) else mistake,
                show=Picture(draw(board), caption, marks=marks),
            )


def _set(discs: Any) -> set[Any]:
    return set(map(tuple, discs))


def _own(state: OthelloState) -> list[Any]:
    return placements(state.board, COLOUR[state.player])


def _other(state: OthelloState) -> OthelloState:
    return state._replace(player=Player(-state.player))


def _empty(board: Board) -> list[Square]:
    return [(row, column) for row, column in squares(len(board)) if board[row][column] == "."]


def _moves_with(flips: Callable[..., Any]) -> Callable[..., list[Any]]:
    """A sound `moves` method on top of an unsound `flips`."""

    def moves(setup: Any, state: OthelloState) -> list[Any]:
        own, others = (
            [at for at in squares(len(state.board)) if flips(state.board, at, COLOUR[turn.player])]
            for turn in (state, _other(state))
        )
        return own or [PASS for _ in others[:1]]

    return moves


GOES_ON = "The game is over when neither player can put down a disc, even with squares to spare."
MOVE_MISTAKES = [
    Mistake(
        "move-form",
        "A move is the tuple `(row, column)`, in round brackets, not a list.",
        lambda setup, state: [move if move == PASS else [*move] for move in RULES.moves(state)],
    ),
    Mistake(
        "no-pass",
        "An empty list ends the game. If the opponent can still play, the one move is `PASS`.",
        lambda setup, state: _own(state),
    ),
    Mistake("endless-passing", GOES_ON, lambda setup, state: _own(state) or [PASS]),
    Mistake(
        "endless-passing",
        GOES_ON,
        lambda setup, state: _own(state) or [PASS for _ in _empty(state.board)[:1]],
    ),
    Mistake(
        "free-pass",
        "A player who can put down a disc must do so. `PASS` is only for one who cannot.",
        lambda setup, state: _own(state) + [PASS for _ in RULES.moves(state)[:1]],
    ),
    Mistake(
        "any-empty-square",
        "A move must turn over at least one disc.",
        lambda setup, state: _empty(state.board),
    ),
    Mistake(
        "no-moves",
        "You never find a square to play on. `flips` needs a board, a square and a colour, `'B'` "
        "or `'W'`. Is it given a player instead? `COLOUR[player]` is that player's colour.",
        lambda setup, state: [],
    ),
    Mistake(
        "wrong-colour",
        "Those are the other player's moves. `COLOUR` gives the colour of the player to move.",
        lambda setup, state: RULES.moves(_other(state)),
    ),
    *(
        Mistake("wrong-colour", "Those are Black's moves, whoever is to move.", like)
        for like in (
            lambda setup, state: placements(state.board, "B"),
            lambda setup, state: RULES.moves(state._replace(player=MAX)),
        )
    ),
    *(
        Mistake("faulty-flips", "The fault seems to be in `flips`. Does it pass its check?", like)
        for like in (_moves_with(mistake.like) for mistake in FLIP_MISTAKES)
    ),
]


def _painting(choose: Callable[[Square, list[Square]], list[Square]]) -> Callable[..., Any]:
    """A `play` method that colours the wrong squares, given the move and its flips."""

    def play(setup: Any, state: OthelloState, move: Any) -> OthelloState:
        colour = COLOUR[state.player]
        discs = [] if move == PASS else choose(move, FLIPS(state.board, move, colour))
        return _other(state)._replace(board=painted(state.board, discs, colour))

    return play


def _skipping(setup: Any, state: OthelloState, move: Any) -> OthelloState:
    after = RULES.play(state, move)
    return _other(after) if RULES.moves(after) == [PASS] else after


def _keeping_the_turn(setup: Any, state: OthelloState, move: Any) -> OneOf:
    after = RULES.play(state, move)
    return OneOf([state, after] if move == PASS else [_other(after)])


PLAY_MISTAKES = [
    Mistake(
        "pass-keeps-turn",
        "A pass leaves the board as it is, but it hands over the turn like any other move.",
        lambda setup, state, move: state if move == PASS else RULES.play(state, move),
    ),
    Mistake(
        "same-player",
        "After a move it is the other player's turn, and the new state has to say so.",
        _keeping_the_turn,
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
        "Nothing turns over. Ask `flips` before the new disc is down: a square that is taken "
        "flips nothing.",
        _painting(lambda move, flips: [move]),
    ),
    Mistake(
        "result-dropped",
        "The board is as it was. `with_discs` returns a new board, which you have to keep.",
        _painting(lambda move, flips: []),
    ),
]
PASS_CRASH = Mistake("pass-is-no-square", "`PASS` is not a square, so `play` needs a case for it.")
COUNTS_ROWS = Mistake(
    "counts-rows",
    "You always get 0. The board is a tuple of rows, so `board.count` counts whole rows. Count "
    "within each row.",
    lambda *args: 0,
)
UTILITY_MISTAKES = [
    Mistake(
        "margin",
        "That is the margin. A utility is just 1, 0 or -1.",
        lambda setup, state: lead(state.board),
    ),
    Mistake(
        "swapped",
        "Black is MAX, so more black discs make 1.",
        lambda setup, state: -RULES.utility(state),
    ),
    *(
        Mistake(
            "movers-view",
            "Utility is from MAX's side, so it does not matter whose turn it is.",
            lambda setup, state, sign=sign: sign * state.player * RULES.utility(state),
        )
        for sign in (1, -1)
    ),
    *(
        Mistake(
            "no-draw",
            "Equal numbers of discs are a draw, which is worth 0.",
            lambda setup, state, tie=tie: RULES.utility(state) or tie,
        )
        for tie in (1, -1)
    ),
    COUNTS_ROWS,
]
FINISHED = [("BBBB", "BBWW", "BBWW", "WWWW"), ("B..W", "B..W", "....", "....")]
"""Two draws, which random games may not supply."""


def _positions(rng: Random) -> list[OthelloState]:
    states = [state for _ in range(16) for state in random_game(4, rng)]
    for size in (6, 8):
        states += random_game(size, rng)[::-5]
    states += [OthelloState(board, player) for board in FINISHED for player in (MAX, MIN)]
    return list(dict.fromkeys(states))


def _why_moves(setup: Any, state: OthelloState) -> str:
    mover, other = (NAME[COLOUR[turn.player]] for turn in (state, _other(state)))
    if _own(state):
        return f"These are the squares where {mover} would turn over at least one disc."
    if reply := _own(_other(state)):
        return f"{mover} has nowhere to play, but {other} could play {reply[0]}."
    return "Neither player has anywhere to play, so the game is over."


def _why_play(setup: Any, state: OthelloState, move: Any) -> str:
    colour = COLOUR[state.player]
    if move == PASS:
        return f"{NAME[colour]} passes."
    return f"{NAME[colour]} plays {move}, which turns over {FLIPS(state.board, move, colour)}."


def count_discs(board: Board) -> str:
    """The score in words."""
    black, white = map("".join(board).count, "BW")
    return f"Black has {black} and White has {white}."


def check_othello(trial: Trial) -> None:
    """Try each method on positions from games of several sizes, then count from the start."""
    rules, game_class = RulesCheck(trial, OthelloState, lambda s: draw(s.board)), trial.answer

    def cases(method: str, calls: Callable[[OthelloState], list[tuple[Any, ...]]]) -> list[Case]:
        return trial.cases(
            lambda rng: [
                rules.case(method, (len(state.board),), *args, size=_size(state.board))
                for state in _positions(rng)
                for args in calls(state)
            ]
        )

    starts = [rules.case("start", (size,)) for size in (4, 6, 8)]
    rules.compare("start", starts, lambda setup: Reference(*setup).start())
    rules.compare(
        "player",
        cases("player", lambda state: [(state,)]),
        lambda setup, state: RULES.player(state),
        mistakes=[FROM_THE_STATE, WRONG_PLAYER],
    )
    rules.compare(
        "moves",
        cases("moves", lambda state: [(state,)]),
        lambda setup, state: RULES.moves(state),
        why=_why_moves,
        mistakes=MOVE_MISTAKES,
    )
    try:
        rules.compare(
            "play",
            cases("play", lambda state: [(state, move) for move in RULES.moves(state)]),
            lambda setup, state, move: RULES.play(state, move),
            why=_why_play,
            mistakes=PLAY_MISTAKES,
        )
    except (TypeError, ValueError):
        trial.suspect = PASS_CRASH if trial.case and trial.case.args[-1] == PASS else None
        raise
    rules.compare(
        "utility",
        cases("utility", lambda state: [] if RULES.moves(state) else [(state,)]),
        lambda setup, state: RULES.utility(state),
        why=lambda setup, state: count_discs(state.board),
        mistakes=UTILITY_MISTAKES,
    )
    game = trial.run(game_class, 8)
    for depth, wanted in enumerate(PERFT[:5], 1):
        trial.case = Case(call=f"game = {trial.name}(8)\nperft(game, game.start(), {depth})")
        if (count := trial.run(perft, game, trial.run(game.start), depth)) != wanted:
            trial.fail("The number of ways to begin is wrong.", expected=wanted, actual=count)
    trial.summary = "All five methods follow the rules."


def _size(board: Board) -> int:
    return 2 * len(board) ** 2 - len(_empty(board))

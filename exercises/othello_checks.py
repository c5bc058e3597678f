"""Checks of Othello as a `Game`, one method at a time."""

from collections.abc import Callable
from random import Random
from typing import Any

from gamecore import MAX, MIN, Player, perft
from gamecore.grading.kit import Case, Mistake, OneOf, Square, Trial

from .flip_checks import FLIP_MISTAKES
from .othello_rules import (
    COLOUR,
    FLIPS,
    NAME,
    PASS,
    Board,
    OthelloState,
    Reference,
    clutter,
    draw,
    empty_squares,
    lead,
    painted,
    placements,
    random_game,
    squares,
)
from .rules_checks import FROM_THE_STATE, WRONG_PLAYER, RulesCheck

RULES = Reference(8)
PERFT = (4, 12, 56, 244, 1396, 8200)


def _own(state: OthelloState) -> list[Any]:
    return placements(state.board, COLOUR[state.player])


def _other(state: OthelloState) -> OthelloState:
    return state._replace(player=Player(-state.player))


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
        lambda setup, state: _own(state) or [PASS for _ in empty_squares(state.board)[:1]],
    ),
    Mistake(
        "free-pass",
        "A player who can put down a disc must do so. `PASS` is only for one who cannot.",
        lambda setup, state: _own(state) + [PASS for _ in RULES.moves(state)[:1]],
    ),
    Mistake(
        "any-empty-square",
        "A move must turn over at least one disc.",
        lambda setup, state: empty_squares(state.board),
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
                rules.case(method, (len(state.board),), *args, size=clutter(state.board))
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

"""Checks of two tic-tac-toe heuristics.

Both are sums over the eight lines, so a table of what a line is worth, by its numbers of X and
O, describes each of them and most ways of getting them wrong.
"""

from collections.abc import Callable, Iterator, Sequence
from random import Random

from gamecore.grading.kit import Case, Mistake, TicTacToeState, Trial

from .backend_checks import TICTACTOE, marks_on, tictactoe_states

LINES = TICTACTOE.lines
Heuristic = Callable[[TicTacToeState], float]
Worth = Callable[[int, int], float]
Lines = Sequence[Sequence[int]]


def _over(lines: Lines, worth: Worth) -> Heuristic:
    def heuristic(state: TicTacToeState) -> float:
        texts = [_text(state, line) for line in lines]
        return sum(worth(text.count("X"), text.count("O")) for text in texts)

    return heuristic


def _text(state: TicTacToeState, line: Sequence[int]) -> str:
    return "".join(state.board[square] for square in line)


def _difference(xs: int, os: int) -> int:
    return xs - os


def _between(credit: Worth) -> Worth:
    """X's credit for a line less O's, given `credit(own marks, other side's marks)`."""
    return lambda xs, os: credit(xs, os) - credit(os, xs)


def _view_mistakes(credit: Worth) -> list[Mistake]:
    """The ways to muddle the two sides, which every heuristic shares."""
    right = _over(LINES, _between(credit))
    mover = "The score is always X's, whoever is to move: you need not ask whose turn it is."
    return [
        Mistake(
            "always-zero",
            'Your score is always 0. The marks are `"X"` and `"O"`, in capitals, and they are in '
            "`state.board`. Do you look at the marks, or only at the squares' numbers?",
            lambda state: 0,
        ),
        Mistake(
            "own-side-only",
            "Only X is scored. What is good for O must count against X. If you have code for "
            "that, does it use O's numbers, and is your O the letter, not a zero?",
            _over(LINES, credit),
        ),
        Mistake(
            "swapped", "The sign is wrong. High is good for X, who is MAX.", lambda s: -right(s)
        ),
        Mistake(
            "adds-both",
            "O's points are added. What is good for O is bad for X, so they are taken away.",
            _over(LINES, lambda xs, os: credit(xs, os) + credit(os, xs)),
        ),
        Mistake("movers-view", mover, lambda state: TICTACTOE.player(state) * right(state)),
        Mistake("movers-view", mover, lambda state: -TICTACTOE.player(state) * right(state)),
    ]


def _cases(trial: Trial) -> list[Case]:
    def make(rng: Random) -> Iterator[Case]:
        for state in tictactoe_states(rng):
            call = f"{trial.name}(tictactoe.parse_state({state.board!r}))"
            # A board with a mark or two says more about a mistake than the empty one.
            yield Case(state, call=call, size=marks_on(state.board) or 2.5)

    return trial.cases(make)


def _weighted(weights: Sequence[int]) -> Heuristic:
    """A sum over squares, as a sum over lines that are one square long."""
    return _over([[at] for at, weight in enumerate(weights) for _ in range(weight)], _difference)


def check_square_score(trial: Trial) -> None:
    """Each mark is worth as much as there are lines through its square."""
    weights = [sum(at in line for line in LINES) for at in range(9)]
    right = _over(LINES, _difference)

    def why(state: TicTacToeState) -> str:
        def total(mark: str) -> str:
            held = [str(weights[at]) for at in range(9) if state.board[at] == mark]
            return " + ".join(held) or "0"

        return f"X's squares are worth {total('X')}, and O's are worth {total('O')}."

    def first_match(state: TicTacToeState) -> int:
        board = state.board
        return _difference(*(board.count(mark) * weights[board.find(mark)] for mark in "XO"))

    def restarted_by(marks: str) -> Heuristic:
        def heuristic(state: TicTacToeState) -> float:
            before = max(0, *map(state.board.rfind, marks))
            return _weighted([0] * before + weights[before:])(state)

        return heuristic

    def renamed(mark: str) -> Heuristic:
        return lambda state: right(TicTacToeState(state.board.replace(".", mark)))

    empty = "Empty squares are being scored. A square that is not X's is not always O's."
    mistakes = [
        *_view_mistakes(lambda own, other: own),
        *(Mistake("scores-empty", empty, renamed(mark)) for mark in "XO"),
        Mistake(
            "counts-marks",
            "Every mark counts as 1. Each should count for what its square is worth.",
            _weighted([1] * 9),
        ),
        Mistake(
            "number-for-value",
            "You add up the squares' numbers. Look up what each is worth in `SQUARE_VALUES`.",
            _weighted(range(9)),
        ),
        Mistake(
            "first-match",
            "`index` finds a mark's first square every time. Loop over the squares' numbers.",
            first_match,
        ),
        Mistake(
            "last-mark-only",
            "Only the last mark counts. Add to the total, with `+=`, rather than replacing it.",
            restarted_by("XO"),
        ),
        *(
            Mistake(
                "replaces-total",
                f"Each {mark} wipes out the total so far. Do you have `=` or `={sign}` where you "
                f"mean `{sign}=`?",
                restarted_by(mark),
            )
            for mark, sign in (("X", "+"), ("O", "-"))
        ),
        Mistake(
            "returns-early",
            "Only square 0 is scored. Is `return` inside the loop?",
            _weighted(weights[:1]),
        ),
        *(
            Mistake("skips-square", f"Square {at} is never scored. Check your `range`.", like)
            for at, like in ((0, _weighted([0, *weights[1:]])), (8, _weighted(weights[:8])))
        ),
    ]
    trial.compare(_cases(trial), right, mistakes=mistakes, why=why)


def _unblocked(points: Callable[[int], float]) -> Worth:
    """A line's worth, if only a line that one side has to itself earns its `points`."""
    return _between(lambda own, other: 0 if other or not own else points(own))


def _tens(marks: int) -> int:
    return int(10**marks) // 10


def check_line_score(trial: Trial) -> None:
    """A line that one side has to itself is worth ten times more with each mark."""
    worth = _unblocked(_tens)

    def why(state: TicTacToeState) -> str:
        scored = [
            f"{line} holds `{_text(state, line)}`, worth {value:+}"
            for line in LINES
            if (value := _over([line], worth)(state))
        ]
        return "; ".join([*scored, f"{'the other' if scored else 'all the'} lines are worth 0."])

    blocked = "A line that holds both marks can never be won, so it is worth nothing to anyone."
    empty = "An empty line is being scored. It favours neither side, so it is worth 0."
    scale = "The points are 1 for one mark, 10 for two and 100 for three. Yours are different."
    tables: list[tuple[str, str, Worth]] = [
        ("blocked-lines", blocked, lambda xs, os: _tens(xs) - _tens(os)),
        ("blocked-lines", blocked, lambda xs, os: worth(xs, os) or 10 * ((xs == 2) - (os == 2))),
        ("blocked-lines", blocked, lambda xs, os: _tens(xs) or -_tens(os)),
        ("blocked-lines", blocked, lambda xs, os: _tens(xs) if xs > os else -_tens(os) * (os > xs)),
        ("blocked-lines", blocked, lambda xs, os: -_tens(os) or _tens(xs)),
        ("scores-empty", empty, lambda xs, os: worth(xs, os) if xs + os else 0.1),
        ("scores-empty", empty, lambda xs, os: worth(xs, os) if xs + os else 1),
        ("scores-empty", empty, lambda xs, os: worth(xs, os) if xs + os else 100),
        ("wrong-points", scale, _unblocked(lambda marks: marks)),
        ("wrong-points", scale, _unblocked(lambda marks: marks > 0)),
        ("wrong-points", scale, _unblocked(lambda marks: 10**marks)),
        ("wrong-points", scale, _unblocked(lambda marks: 10**marks - 1)),
        (
            "misses-wins",
            "A complete line is worth 100. Without that, your bot would not care to win.",
            _unblocked(lambda marks: _tens(marks % 3)),
        ),
    ]
    some_lines = [
        ("returns-early", "Only the first line is scored. Is `return` inside the loop?", LINES[:1]),
        ("last-line-only", "Only the last line counts. Do you add to the total?", LINES[-1:]),
        ("skips-lines", "The diagonals are left out. `LINES` holds all eight lines.", LINES[:6]),
    ]
    mistakes = [
        *_view_mistakes(lambda own, other: 0 if other else _tens(own)),
        *(Mistake(id, tip, _over(LINES, table)) for id, tip, table in tables),
        *(Mistake(id, tip, _over(lines, worth)) for id, tip, lines in some_lines),
    ]
    try:
        trial.compare(_cases(trial), _over(LINES, worth), mistakes=mistakes, why=why)
    except IndexError as error:
        if str(error).startswith("list"):
            trial.suspect = Mistake(
                "count-too-big",
                "An index is past the end of its list. `LINE_POINTS` goes up to three marks: does "
                "your count start again from 0 for each line, and cover only that line's squares?",
            )
        raise

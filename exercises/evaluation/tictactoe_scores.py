"""Two tic-tac-toe heuristics: one values squares, and the other lines."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import combinations_with_replacement, product, takewhile
from random import Random

from gamecore.grading.kit import Case, Mistake, Raised, Spelled, TicTacToeState, Trial

from ..rules.symptoms import only_when
from ..rules.tictactoe import TICTACTOE, marks_on, tictactoe_states
from .point_of_view import balance_mistakes
from .sums import Breakdown, check_sum

LINES = TICTACTOE.lines
SIGN = {"X": 1, "O": -1, ".": 0}
Heuristic = Callable[[TicTacToeState], float]

ALWAYS_ZERO = Mistake(
    "always-zero",
    'Your score is always 0, as if the board were empty. The marks are `"X"` and `"O"`, in '
    "capitals, and a square's mark is `state.board[square]`, not the square's number.",
    lambda state: 0,
)


def _cases(rng: Random) -> Iterator[Case]:
    for state in tictactoe_states(rng):
        spelled = Spelled(state, f"tictactoe.parse_state({state.board!r})")
        # A board with a mark or two says more about a mistake than the empty one.
        yield Case(spelled, size=marks_on(state.board) or 2.5)


def _sides_muddled(terms: Callable[[TicTacToeState], Iterable[float]]) -> list[Mistake]:
    """The wrong points of view of a sum, whose terms are X's if positive and O's if negative."""

    def assets(player: int, state: TicTacToeState) -> float:
        return sum(max(player * term, 0) for term in terms(state))

    return [ALWAYS_ZERO, *balance_mistakes(assets, "X", "O", mover=TICTACTOE.player)]


def _loop_mistakes(terms: Callable[[TicTacToeState], list[int]], item: str) -> list[Mistake]:
    """The ways that a loop fails to add up its terms, one for each square or line."""

    def restarted_by(signs: Sequence[int]) -> Heuristic:
        def heuristic(state: TicTacToeState) -> int:
            found = terms(state)
            restarts = (at for at, term in enumerate(found) if any(term * s > 0 for s in signs))
            return sum(found[max(restarts, default=0) :])

        return heuristic

    early = f"Only the first {item} is scored. Is `return` inside the loop?"
    last = f"Only the last {item} counts. The total must begin before the loop, and be added to."
    zero = f"You stop at the first {item} that is worth 0, but those after it still count."
    wipes = "A score for {} wipes out the total so far. Use `+=` and `-=`, not `=`, `=+` or `=-`."
    return [
        Mistake("returns-early", early, lambda state: terms(state)[0]),
        Mistake("stops-early", zero, lambda state: sum(takewhile(bool, terms(state)))),
        Mistake("last-only", last, lambda state: terms(state)[-1]),
        Mistake("replaces-total", wipes.format("either side"), restarted_by([1, -1])),
        Mistake("replaces-total", wipes.format("X"), restarted_by([1])),
        Mistake("replaces-total", wipes.format("O"), restarted_by([-1])),
    ]


# Each square is worth as much as there are lines through it.
WEIGHTS = [sum(at in line for line in LINES) for at in range(9)]
BY_SQUARE = Breakdown(
    {"the empty board": 0}
    | {f"an {mark} on square {at}": SIGN[mark] * WEIGHTS[at] for mark in "XO" for at in range(9)},
    lambda state: [
        "the empty board",
        *(f"an {mark} on square {at}" for at, mark in enumerate(state.board) if mark != "."),
    ],
)


def _squares(state: TicTacToeState, weights: Iterable[int] = WEIGHTS) -> list[int]:
    return [SIGN[mark] * weight for mark, weight in zip(state.board, weights, strict=True)]


def _empty_as(mark: str) -> Heuristic:
    return lambda state: sum(_squares(TicTacToeState(state.board.replace(".", mark))))


EMPTY = "Empty squares are being scored. A square that is not one player's may be nobody's."
SQUARE_MISTAKES = [
    Mistake(
        "state-for-board",
        "A state is only a wrapper. The nine marks are in `state.board`.",
        Raised(IndexError, "tuple index"),
    ),
    *_sides_muddled(_squares),
    *_loop_mistakes(_squares, "square"),
    Mistake("scores-empty", EMPTY, _empty_as("O")),
    Mistake("scores-empty", EMPTY, _empty_as("X")),
    Mistake(
        "number-for-value",
        "You add up the squares' numbers. Look up what each is worth in `SQUARE_VALUES`.",
        lambda state: sum(_squares(state, range(9))),
    ),
    Mistake(
        "first-match",
        "`index` finds a mark's first square every time. Loop over the squares' numbers.",
        lambda state: sum(_squares(state, [WEIGHTS[state.board.find(m)] for m in state.board])),
    ),
]


def check_square_score(trial: Trial) -> None:
    """The answer is what X's squares are worth, minus what O's are."""

    def why(state: TicTacToeState) -> str:
        xs, os = ([str(t * SIGN[m]) for t in _squares(state) if t * SIGN[m] > 0] for m in "XO")
        return f"X's squares are worth {' + '.join(xs) or 0}, and O's {' + '.join(os) or 0}."

    check_sum(trial, trial.cases(_cases), BY_SQUARE, why=why, mistakes=SQUARE_MISTAKES)


def _texts(state: TicTacToeState) -> list[str]:
    """The marks on each line, in a standard order."""
    return ["".join(sorted((state.board[at] for at in line), reverse=True)) for line in LINES]


def _tens(marks: int) -> int:
    return int(10**marks) // 10


def _is_dead(text: str) -> bool:
    return "X" in text and "O" in text


def _worth(text: str) -> int:
    """A line that one side has to itself is worth ten times more with each mark."""
    return 0 if _is_dead(text) else _tens(text.count("X")) - _tens(text.count("O"))


def _lines(state: TicTacToeState) -> list[int]:
    return list(map(_worth, _texts(state)))


KINDS = ["".join(marks) for marks in combinations_with_replacement("XO.", 3)]
BY_CONTENTS = Breakdown(
    {f"a line that holds `{text}`": _worth(text) for text in KINDS},
    lambda state: [f"a line that holds `{text}`" for text in _texts(state)],
)


def _with_dead_lines(xxo: int, xoo: int, xo: int) -> Heuristic:
    """The score if the three kinds of line that hold both marks are worth so much."""
    dead = {"XXO": xxo, "XOO": xoo, "XO.": xo}
    return lambda state: sum(dead.get(text, _worth(text)) for text in _texts(state))


BLOCKED = "A line that holds both marks can never be won, so it is worth nothing to anyone."
LINE_MISTAKES = [
    Mistake(
        "count-too-big",
        "An index is past the end of its list. `LINE_POINTS` goes up to three marks, and a list of "
        "one line's marks has three items, whatever the numbers of its squares.",
        Raised(IndexError, "list index"),
    ),
    *_sides_muddled(_lines),
    *_loop_mistakes(_lines, "line"),
    Mistake(
        "stops-early",
        "You stop at the first line that holds both marks, but the lines after it still count.",
        lambda state: sum(map(_worth, takewhile(lambda text: not _is_dead(text), _texts(state)))),
    ),
    only_when(
        TICTACTOE.is_over,
        BY_CONTENTS.score,
        "finished-games",
        "You are right until the game is over. A finished game is scored line by line like any "
        "other, with 100 for a complete line.",
    ),
    *(
        Mistake("blocked-lines", BLOCKED, _with_dead_lines(*worths))
        for worths in product((10, 9, 0, -1), (-10, -9, 0, 1), (0, 1, -1))
    ),
]


def check_line_score(trial: Trial) -> None:
    """The answer is the total worth of the eight lines."""

    def why(state: TicTacToeState) -> str:
        pairs = zip(LINES, _lines(state), strict=True)
        scored = [f"{line} is worth {worth:+}" for line, worth in pairs if worth]
        return "; ".join([*scored, f"{'the other' if scored else 'all the'} lines are worth 0."])

    check_sum(trial, trial.cases(_cases), BY_CONTENTS, why=why, mistakes=LINE_MISTAKES)

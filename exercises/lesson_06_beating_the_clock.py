"""Lesson 6: beating the clock."""

from gamecore.grading.kit import Lesson, Mistake, Trial
from gamecore.search import WIN

from .engines.deepening import check_deepening
from .engines.make_unmake import check_can_win
from .engines.transposition_table import check_table
from .search.negamax import check_negamax
from .search.quiescence import check_quiescence

lesson = Lesson("Beating the clock")


@lesson.exercise(
    "negamax",
    name="Negamax",
    points=4,
    hints=[
        "Start with the leaves. `self.score` speaks for MAX. What could you multiply it by, so "
        "that it speaks for the side to move?",
        "Get it right with no pruning first: the best, over the moves, of each child's value "
        "turned round. The check will tell you when only the pruning is missing.",
        "If you care about values from 2 to 5, your opponent cares about those from -5 to -2: "
        "that is the child's window. After each child, raise your floor if you can, and stop "
        "once it reaches your ceiling.",
    ],
)
def negamax(trial: Trial) -> None:
    """Alpha-beta as negamax."""
    check_negamax(trial)


@lesson.exercise(
    "deepening",
    points=3,
    hints=[
        "You need two bests: that of the pass in progress, and that of the last finished pass.",
        "Put `try` and `except TimeoutError` round a whole pass, or round all of them, not round "
        "a single move.",
        "Choose some move before you search at all. Replace it only after every move has been "
        "searched at a depth, and that is also the moment to see whether it wins.",
    ],
)
def deepening(trial: Trial) -> None:
    """Iterative deepening."""
    check_deepening(trial)


@lesson.exercise(
    "transposition_table",
    name="Table",
    points=4,
    hints=[
        "A state can be a dictionary's key. What must you keep beside the value, to know later "
        "how far it can be trusted?",
        "`store` has the window, so it can tell which of the three kinds of value it was given. "
        "Keep the kind, and the depth.",
        "In `lookup`, an exact value always serves. 'At least 7' serves only if 7 is already at "
        "or above the new `beta`; 'at most' mirrors that. Check the depth first.",
    ],
)
def transposition_table(trial: Trial) -> None:
    """A transposition table."""
    check_table(trial)


@lesson.value(
    "mate_distance",
    points=1,
    hints=[
        "Draw a line of plies from the root, and mark the position and the end of the game on it.",
        "How far is the win from the position itself? That part does not depend on the route.",
    ],
)
def mate_distance(trial: Trial) -> None:
    """A win, met again by a longer route."""
    first_met, mate, met_again = 3, 8, 7
    root = "That was its distance by the first route. The second route is longer."
    trial.expect(
        met_again + mate - first_met,
        mistakes=[
            Mistake("root-relative", root, mate),
            Mistake(
                "from-position", "That counts from the position, not the root.", mate - first_met
            ),
            Mistake("route-twice", "The 8 plies include the first route.", mate + met_again),
            Mistake(
                "value-not-plies",
                "That is what the win is worth by this route. Give just the number of plies.",
                WIN - (met_again + mate - first_met),
            ),
        ],
    )


@lesson.exercise(
    "quiescence",
    points=3,
    hints=[
        "List the mover's options, as values. Then MAX takes the highest and MIN the lowest.",
        "Each noisy move is an option, and its value is found in the same way, by recursion. "
        "There is no depth: the captures run out.",
        "Standing pat is one more option, worth `score(state)`. It is there if the list of noisy "
        "moves is shorter than the list of all moves. Deal with a finished game first.",
    ],
)
def quiescence(trial: Trial) -> None:
    """Play out the captures."""
    check_quiescence(trial)


@lesson.exercise(
    "make_unmake",
    name="can_win",
    points=0,  # it is optional
    hints=[
        "You can win if some move leaves the opponent unable to win. With no move, you cannot.",
        "For each placement: cover its squares, ask about the opponent, uncover its squares.",
        "Keep the opponent's result in a variable, and act on it only after the undo.",
    ],
)
def make_unmake(trial: Trial) -> None:
    """Make and unmake on one board."""
    check_can_win(trial)

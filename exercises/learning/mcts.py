"""The check of `mcts_round`: growth and backing up, then selection, then the playout's chance."""

import random
from collections.abc import Callable, Iterator
from dataclasses import replace
from random import Random
from typing import Any

from gamecore import MAX, MIN, GameError, TicTacToe, TreeGame
from gamecore.grading.kit import AnyGame, Case, Mistake, OneOf, OverBudget, Raised, Trial

from . import ucb
from .rounds import TIPS, Choice, Round, where
from .ucb import UCB, Node

DEEP = [  # a tree, and a number of rounds too small for the search to reach a leaf
    ([[0, 0], [0, 0]], 2),
    ([[[0, 0]] * 2] * 2, 4),
    ([[[[0, 0]] * 2] * 2] * 2, 6),
]
SHALLOW = [
    [0, 0],
    [0, [0, [0, 0]], [0, 0]],
    [{MAX: [[0, 0], [0, 0]]}, [{MIN: [0, 0]}, [0, 0, 0]]],  # a player moves twice running
    [[[0, [0, 0]], 0, [0, 0]], [[0, 0], [[0, 0], 0]], [0, 0]],
]
ROUNDS = 24
ENDINGS = [[-1, 0.2, 0.3], [0.4, 0, 1]]
PLAYOUTS = 150
"""Enough that a fair playout misses one of six endings less than once in a billion checks."""

CRASHES = [
    Mistake(
        "unfinished-playout",
        "Only a finished game has a utility. The result comes from the state in which the playout "
        "ends, and the playout goes on until the game is over.",
        Raised(GameError, "has a utility"),
    ),
    Mistake(
        "node-for-state",
        "A node was used where a state belongs. The game's methods take `node.state`.",
        Raised(AttributeError, "'Node' object has no attribute '(player|board|value|name)'"),
    ),
    Mistake(
        "move-for-node",
        "A move was used where a node belongs. `ucb_move` gives a move, as does a loop over "
        "`children`, and `children[move]` is its node.",
        Raised(AttributeError, "'int' object has no attribute '(state|visits|total)'"),
    ),
]
FINISHED_GAME = [
    Mistake("finished-game", TIPS["finished-game"], Raised(kind, pattern))
    for kind, pattern in [
        (Exception, "empty|range|None|local"),
        (StopIteration, ""),
        (OverBudget, ""),
    ]
]
NOT_RANDOM = Mistake(
    "not-random", "Each move of a playout is drawn afresh, at random, from all the legal moves."
)


class Search(Case):
    """Some rounds from a bare root, with chance fixed so that the learner can repeat them."""

    def __init__(self, game: AnyGame, state: Any, exploration: float, rounds: int) -> None:
        start = "game.start()" if state == game.start() else f"game.parse_state({state.board!r})"
        call = (
            f"game = {game!r}\nroot = Node({start})\nrandom.seed(1)\n"
            f"for _ in range({rounds}):\n    mcts_round(game, root, {exploration})"
        )
        super().__init__(game, state, exploration, rounds, call=call)

    def smaller(self) -> Iterator[Case]:
        game, state, exploration, rounds = self.args
        return (Search(game, state, exploration, fewer) for fewer in range(1, rounds))

    def play(self, trial: Trial, last_seed: int | None = None) -> list[Round]:
        """Play the rounds, and the last of them with other random numbers if a seed is given."""
        game, state, exploration, rounds = self.args
        root = Node(state)
        random.seed(1)
        played = [Round(trial, game, root, exploration) for _ in range(rounds - 1)]
        if last_seed is not None:
            random.seed(last_seed)
        return [*played, Round(trial, game, root, exploration)]


def _on_tree(tree: Any, exploration: float, rounds: int, first: Any = MAX) -> Search:
    game = TreeGame(tree, first=first)
    return Search(game, game.start(), exploration, rounds)


def _filled(shape: Any, rng: Random) -> Any:
    """No two leaves have the same size, so a total shows which leaf it came from."""
    leaves = (rng.choice((n, -n)) / 20 for n in rng.sample(range(1, 20), 19))

    def fill(part: Any) -> Any:
        if isinstance(part, dict):
            return {player.name: fill(below) for player, below in part.items()}
        return list(map(fill, part)) if part else next(leaves)

    return fill(shape)


def _short_of_the_end(rng: Random) -> Iterator[Search]:
    for shape, rounds in DEEP:
        for first in (MAX, MIN, MAX):
            yield _on_tree(_filled(shape, rng), 1.4, rounds, first)
    yield Search(TicTacToe(), TicTacToe().parse_state("XO..X.OX."), 1.4, 3)
    long_game: Any = [0.5, -0.25]
    for _ in range(60):
        long_game = [long_game]
    yield _on_tree(long_game, 1.4, 12)


def _to_the_end(rng: Random) -> Iterator[Search]:
    for shape in SHALLOW:
        for first, exploration in ((MAX, 1.4), (MIN, 0.2), (MAX, 0), (MIN, 4)):
            yield _on_tree(_filled(shape, rng), exploration, ROUNDS, first)
    yield _on_tree([[1, 1], [-1, -1]], 1.4, 3)  # the lesson's example
    yield _on_tree([0, [7, 0], -3], 1.4, 8)
    for board in ("XO..X.OX.", "XO.XO.OX.", "XXXOO...."):
        yield Search(TicTacToe(), TicTacToe().parse_state(board), 1.4, ROUNDS)


def _selection(
    side: Callable[[Round, Choice], Any] = lambda round, choice: choice.side,
    rule: Callable[..., OneOf] = UCB,
) -> Callable[[Round, Choice], OneOf]:
    """A way to select. The parent's count may leave out its first visit, or include this one."""

    def allowed(round: Round, choice: Choice) -> OneOf:
        counts = {max(choice.node.visits + extra, 1) for extra in (-1, 0, 1)}
        nodes = (replace(choice.node, visits=count) for count in counts)
        return OneOf(
            m for n in nodes for m in rule(n, side(round, choice), round.exploration).choices
        )

    return allowed


def _roots_player(round: Round, choice: Choice) -> Any:
    return round.game.player(round.before[()].state)


OWN_PLAYER = "Each node has its own player to move: ask the game about that node's state."
SIDES = {
    "You choose for the root's player at every level.": _roots_player,
    "You choose for MAX at every node.": lambda round, choice: MAX,
    "You choose for the player who is not to move.": lambda _, choice: -choice.side,
    "You take it that turns alternate, but a player may move twice.": lambda round, choice: (
        _roots_player(round, choice) * (-1) ** (len(choice.step) - 1)
    ),
}
SELECTION_MISTAKES = [
    *(Mistake("wrong-player", f"{tip} {OWN_PLAYER}", _selection(s)) for tip, s in SIDES.items()),
    *(
        Mistake(
            id, f"This is about how selection scores a move. {ucb.TIPS[id]}", _selection(rule=r)
        )
        for id, r in ucb.SCORING_MODELS
    ),
]


def _check_selection(trial: Trial, searches: list[Search]) -> None:
    right = _selection()
    made: dict[Search, list[tuple[Round, Choice]]] = {}

    def choices(search: Search) -> list[tuple[Round, Choice]]:
        return [(round, choice) for round in search.play(trial) for choice in round.choices()]

    def judge(search: Search) -> None:
        for round, choice in choices(search):
            if choice.step[-1] not in right(round, choice).choices:
                explain(search, round, choice)

    def explain(search: Search, round: Round, choice: Choice) -> None:
        def is_chance() -> str:
            again = (search.play(trial, seed)[-1].line for seed in range(12))
            steps = {line[len(choice.step)] for line in again if choice.step[:-1] in line}
            return "From this same tree it can choose otherwise, so it selects by chance." * (
                len(steps) > 1
            )

        at, move = where(choice.step[:-1]), choice.step[-1]
        problem = f"selection chose move {move!r} at {at}, which is not the one that UCB picks"
        why = ucb.arithmetic(choice.node, choice.side, round.exploration)
        round.fail(problem, "", choice.step, why=why, where=is_chance)

    def observe(function: Callable[..., Any], search: Search) -> list[Any]:
        """The answer's choices, or those that a model would make in the answer's own trees."""
        if function == trial.call:
            made[search] = choices(search)
            return [choice.step[-1] for _, choice in made[search]]
        return [function(round, choice) for round, choice in made[search]]

    trial.test(searches, judge, mistakes=SELECTION_MISTAKES, observe=observe)


def check_round(trial: Trial) -> None:
    """Every round selects, expands, plays out and backs up."""

    def judge_playouts(search: Search) -> None:
        game, state, exploration, _ = search.args
        random.seed(1)
        rounds = (Round(trial, game, Node(state), exploration) for _ in range(PLAYOUTS))
        seen = {round.after[()].total for round in rounds}
        if len(seen) < sum(map(len, ENDINGS)):
            endings = ", ".join(f"{value:g}" for value in sorted(seen))
            problem = (
                f"In {PLAYOUTS} fresh searches, the first playout only ever ended at {endings}."
            )
            trial.fail(problem, mistake=NOT_RANDOM)

    early, late = trial.cases(_short_of_the_end), trial.cases(_to_the_end)
    trial.test(early, lambda search: search.play(trial), mistakes=CRASHES)
    trial.test(late, lambda search: search.play(trial), mistakes=[*CRASHES, *FINISHED_GAME])
    _check_selection(trial, late)
    trial.test([_on_tree([ENDINGS], 1.4, 1, first) for first in (MAX, MIN)], judge_playouts)
    trial.summary = "Every round selected, expanded, played out and backed up as it should."

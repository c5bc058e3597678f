"""The check of `mcts_round`: growth and backing up, then selection, then the playout's chance."""

import random
from collections.abc import Callable, Iterator
from dataclasses import replace
from random import Random
from typing import Any

from gamecore import MAX, MIN, TicTacToe, TreeGame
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
        "node-for-state",
        "A node was used where a state belongs. The game's methods take `node.state`.",
        Raised(AttributeError, "'Node' object has no attribute '(player|board|value|name)'"),
    ),
    Mistake(
        "move-for-node",
        "A move was used where a node belongs. `ucb_move` gives a move, as does a loop over "
        "`children`, and `children[move]` is its node.",
        Raised(AttributeError, "'int' object has no attribute '(state|visits|total|children)'"),
    ),
]
NO_MOVES = [Raised(Exception, "empty|range|None|local"), Raised(StopIteration), Raised(OverBudget)]
FINISHED_GAME = [Mistake("finished-game", TIPS["finished-game"], crash) for crash in NO_MOVES]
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

    def play(self, trial: Trial) -> list[Round]:
        game, state, exploration, rounds = self.args
        root = Node(state)
        random.seed(1)
        return [Round(trial, game, root, exploration) for _ in range(rounds)]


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
    yield Search(TicTacToe(), TicTacToe().parse_state("XO..X.OX."), 1.4, 1)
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


def _allowed(choice: Choice, side: int, rule: Callable[..., OneOf] = UCB) -> OneOf:
    """The parent's count may leave out its own first visit, or include this one."""
    counts = {max(choice.node.visits + extra, 1) for extra in (-1, 0, 1)}
    picks = (rule(replace(choice.node, visits=n), side, choice.exploration) for n in counts)
    return OneOf(move for pick in picks for move in pick.choices)


def _scoring(id: str, rule: Callable[..., OneOf]) -> Mistake:
    tip = f"This is about how selection scores a move. {ucb.TIPS[id]}"
    return Mistake(id, tip, lambda choice: _allowed(choice, choice.side, rule))


def _choosing_for(who: str, side: Callable[[Choice], int]) -> Mistake:
    tip = f"You choose for {who}. Each node has its own player: ask the game about its state."
    return Mistake("wrong-player", tip, lambda choice: _allowed(choice, side(choice)))


SELECTION_MISTAKES = [
    _choosing_for("the root's player at every level", lambda choice: choice.first),
    _choosing_for("MAX at every node", lambda choice: MAX),
    _choosing_for("the player who is not to move", lambda choice: -choice.side),
    _choosing_for("each player in turn", lambda c: c.first if len(c.step) % 2 else -c.first),
    *(_scoring(id, rule) for id, rule in ucb.SCORING_MODELS),
    Mistake("selection", TIPS["selection"], lambda choice: OneOf(choice.node.children)),
]


def _check_selection(trial: Trial, searches: list[Search]) -> None:
    made: dict[Search, list[Choice]] = {}

    def judge(search: Search) -> None:
        for round in search.play(trial):
            for choice in round.choices():
                if (move := choice.step[-1]) not in _allowed(choice, choice.side).choices:
                    problem = f"selection chose move {move!r} at {where(choice.step[:-1])}"
                    why = ucb.arithmetic(choice.node, choice.side, choice.exploration)
                    round.fail(problem, "", choice.step, why=why)

    def observe(function: Callable[..., Any], search: Search) -> list[Any]:
        """The answer's choices, or those that a model would make in the answer's own trees."""
        if function == trial.call:
            made[search] = [choice for round in search.play(trial) for choice in round.choices()]
            return [choice.step[-1] for choice in made[search]]
        return [function(choice) for choice in made[search]]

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
            problem = f"In {PLAYOUTS} searches, the first playout only ever ended at {endings}."
            trial.fail(problem, mistake=NOT_RANDOM)

    early, late = trial.cases(_short_of_the_end), trial.cases(_to_the_end)
    trial.test(early, lambda search: search.play(trial), mistakes=CRASHES)
    trial.test(late, lambda search: search.play(trial), mistakes=[*CRASHES, *FINISHED_GAME])
    _check_selection(trial, late)
    trial.test([_on_tree([ENDINGS], 1.4, 1, first) for first in (MAX, MIN)], judge_playouts)
    trial.summary = "Every round selected, expanded, played out and backed up as it should."

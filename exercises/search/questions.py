"""One call of a learner's search, as a case. Each exercise's subclass says how the call is made."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from math import inf
from random import Random
from typing import Any, ClassVar, Self

from gamecore import MAX, MIN, Checkers, Player, TicTacToe, TreeGame, bots
from gamecore.grading.kit import (
    Case,
    Judgement,
    RecordingGame,
    SearchProblem,
    Spelled,
    TreeState,
    Trial,
    random_states,
    smaller_states,
)

from .trees import Node, Tree, planned


@dataclass(eq=False)
class Question(Case):
    """A state to search to the end of the game, for a `(value, move)`."""

    game: Any
    state: Any
    depth: int | None = None
    window: tuple[float, float] | None = None
    evaluation: Callable[[Any], Any] | None = None
    """For a board, the function in `bots` that makes its evaluation."""

    template: ClassVar[str] = "{name}(game, state)"
    wants_move: ClassVar[bool] = True
    leaf_score: ClassVar[int | None] = None
    """What the evaluation of a tree says of a finished game, if not its utility."""

    def __post_init__(self) -> None:
        moves = self.game.moves(self.state)
        size = len(self.state.node.walk()) if isinstance(self.game, Tree) else len(moves)
        # A finished game comes after the simplest choices, which say more about a mistake.
        size = (size if moves else 5) + (self.depth or 0) + len(self.window or ())
        super().__init__(self.game, self.state, size=size)

    @classmethod
    def on(cls, plan: Node, first: Player = MAX, **options: Any) -> Self:
        """The question about the top of a tree."""
        return cls(tree := Tree(plan, first), tree.start(), **options)

    @classmethod
    def for_each_side(cls, *trees: Any, **options: Any) -> list[Self]:
        """Questions about some nested lists, and about their mirror images with MIN to move."""
        return [cls.on(planned(t, side), side, **options) for t in trees for side in (MAX, MIN)]

    @classmethod
    def on_boards(cls, rng: Random) -> Iterator[Self]:
        """Questions of each depth about tic-tac-toe, finished or not, and checkers."""
        board, checkers = TicTacToe(), Checkers()
        yield cls(board, board.start(), 1, evaluation=bots.open_lines)
        for depth in (0, 1, 2, 3):
            for state in random_states(board, rng, 6, plies=range(4, 10), where=lambda s: True):
                yield cls(board, state, depth, evaluation=bots.open_lines)
            for position in random_states(checkers, rng, 2, plies=range(8, 30)):
                yield cls(checkers, position, depth, evaluation=bots.piece_table)

    @cached_property
    def problem(self) -> SearchProblem:
        return SearchProblem(self.game, self.state, window=self.window or (-inf, inf))

    @cached_property
    def score(self) -> Spelled:
        """The evaluation, for a search that takes one. On a tree, it gives each node its number."""
        if self.evaluation:
            return Spelled(self.evaluation(self.game), f"bots.{self.evaluation.__name__}(game)")
        guesses = dict(sorted((state.name, node.number) for node, state in self.game.inner.items()))
        code = f"lambda s: {guesses}.get(s.name, {self.leaf_score or 's.value'})"
        return Spelled(lambda s: guesses.get(s.name, self.leaf_score or s.value), code)

    def ask(self, trial: Trial, game: Any, score: Any) -> Any:
        """Call the answer, as the `template` does."""
        return trial.call(game, self.state, *self.window or ())

    def attempt(self, trial: Trial) -> tuple[Any, Judgement]:
        """What the answer returns, and the judge's view of that."""
        game = RecordingGame(self.game, budget=50_000)
        answer = self.ask(trial, game, game.watch(lambda state: self.score.value(state)))
        return answer, Judgement(self.problem, answer, game.calls)

    def best_moves(self) -> list[Any]:
        problem, moves = self.problem, self.problem.moves(self.state, 0)
        return [move for move in moves if problem.worth(move) == problem.solution.value]

    def is_right(self, found: Judgement) -> bool:
        has_right_move = found.is_pair and found.move_is_right
        return found.value_is_right and (has_right_move if self.wants_move else not found.is_pair)

    def note(self, state: Any) -> str:
        """What to write beside a node of the tree."""
        return f"score {state.node.number}" if state.children and "{score}" in self.template else ""

    def code(self, name: str) -> str:
        lines = [f"game = {self.game!r}"]
        if isinstance(self.game, TreeGame):
            lines.append(f"state = {_path_code(self.state)}")
        else:
            lines.append(f"state = game.parse_state({self.game.format_state(self.state)!r})")
        if twins := getattr(self.game, "twins", None):
            pairs = ", ".join(f"{name!r}: {_path_code(twin)}" for name, twin in twins.items())
            lines += [
                f"twins = {{{pairs}}}  # positions that are reached in two ways",
                "game.play = lambda s, move: twins.get(s.children[move].name, s.children[move])",
            ]
        window = "".join(f", {bound}" for bound in self.window or ())
        score = self.score.code if "{score}" in self.template else ""
        call = self.template.format(name=name, depth=self.depth, window=window, score=score)
        return "\n".join([*lines, call])

    def smaller(self) -> Iterator[Self]:
        if self.depth:
            yield replace(self, depth=self.depth - 1)
        if not isinstance(self.game, Tree):
            yield from (replace(self, state=s) for s in smaller_states(self.game, self.state))
        elif not self.state.path:
            for plan in self.state.node.smaller():
                yield self.on(plan, self.state.player, depth=self.depth, window=self.window)


def _path_code(state: TreeState) -> str:
    return "game.start()" + "".join(f".children[{move}]" for move in state.path)

"""One call of a learner's search, as a case. Each exercise's subclass says how the call is made."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property, partial
from math import inf
from random import Random
from typing import Any, ClassVar, Self

from gamecore import MAX, MIN, Checkers, Player, TicTacToe, TreeGame, bots
from gamecore.grading.kit import (
    AnyGame,
    Case,
    Evaluate,
    Judgement,
    RecordingGame,
    SearchProblem,
    Spelled,
    Trial,
    first_departure,
    random_states,
    smaller_states,
)

from .trees import Nested, Node, Tree, path_code, planned

BUDGET = 50_000
"""More calls of one of a game's methods than any sound search of these cases comes near."""


@dataclass(eq=False)
class Question(Case):
    """A state to search to the end of the game, for a `(value, move)`."""

    game: Any
    state: Any
    depth: int | None = None
    window: tuple[float, ...] = ()
    evaluation: Callable[[Any], Evaluate[Any]] | None = None
    """For a board, the function in `bots` that makes its evaluation."""

    template: ClassVar[str] = "{name}(game, state)"
    """The code for the call."""
    wants_move: ClassVar[bool] = True
    stands_for: ClassVar[str] = ""
    """The mistake that this kind of question is there to catch, once the plain ones pass."""

    def __post_init__(self) -> None:
        if isinstance(self.game, Tree):
            size = sum(1 for _ in self.game.plan.walk())
        else:
            size = len(self.game.moves(self.state))
        # A finished game comes after the simplest choices, which say more about a mistake.
        size = size if self.game.moves(self.state) else 5
        super().__init__(self.game, self.state, size=size + (self.depth or 0) + len(self.window))

    @classmethod
    def on(cls, plan: Node, first: Player = MAX, **options: Any) -> Self:
        """The question about the top of a tree."""
        tree = Tree(plan, first)
        return cls(tree, tree.start(), **options)

    @classmethod
    def for_each_side(cls, *trees: Nested, **options: Any) -> list[Self]:
        """Questions about some nested lists, and about their mirror images with MIN to move."""
        return [cls.on(planned(t, side), side, **options) for t in trees for side in (MAX, MIN)]

    @cached_property
    def problem(self) -> SearchProblem:
        return SearchProblem(self.game, self.state, window=self.bounds)

    @property
    def bounds(self) -> tuple[float, float]:
        alpha, beta = self.window or (-inf, inf)
        return alpha, beta

    @cached_property
    def score(self) -> Spelled:
        """The function that the search is given to score positions with, if any."""
        return Spelled(None, "")

    def ask(self, trial: Trial, game: AnyGame, score: Any) -> Any:
        """Call the answer."""
        return trial.call(game, self.state, *self.window)

    def attempt(self, trial: Trial) -> tuple[Any, Judgement]:
        """What the answer returns, and the judge's view of that."""
        game = RecordingGame(self.game, budget=BUDGET)
        answer = self.ask(trial, game, game.watch(self.score.value))
        return answer, Judgement(self.problem, answer, game.calls)

    def best_moves(self) -> list[Any]:
        """Every move that keeps the value."""
        problem, moves = self.problem, self.problem.moves(self.state, 0)
        return [move for move in moves if problem.worth(move) == problem.solution.value]

    def is_right(self, judgement: Judgement) -> bool:
        if self.wants_move:
            return judgement.is_pair and judgement.value_is_right and judgement.move_is_right
        return judgement.value_is_right and not judgement.is_pair

    def departure(self, trial: Trial, judgement: Judgement) -> str:
        """Where the answer first goes wrong, if it searches the very game that the judge does."""
        is_plain = self.problem.game is self.game and not self.stands_for
        return first_departure(judgement, partial(self.ask, trial)) if is_plain else ""

    def note(self, state: Any) -> str:
        """What to write beside a node of the tree."""
        return ""

    def setup(self) -> list[str]:
        """The lines of code that make the arguments."""
        lines = [f"game = {self.game!r}"]
        if not isinstance(self.game, TreeGame):
            return [*lines, f"state = game.parse_state({self.game.format_state(self.state)!r})"]
        if twins := getattr(self.game, "twins", None):
            pairs = ", ".join(f"{name!r}: {path_code(twin)}" for name, twin in twins.items())
            lines += [
                f"twins = {{{pairs}}}  # positions that are reached in two ways",
                "game.play = lambda s, move: twins.get(s.children[move].name, s.children[move])",
            ]
        return [*lines, f"state = {path_code(self.state)}"]

    def code(self, name: str) -> str:
        window = "".join(f", {bound}" for bound in self.window)
        call = self.template.format(name=name, depth=self.depth, window=window)
        return "\n".join([*self.setup(), call])

    def smaller(self) -> Iterator[Self]:
        if self.depth:
            yield replace(self, depth=self.depth - 1)
        if not isinstance(self.game, Tree):
            yield from (replace(self, state=s) for s in smaller_states(self.game, self.state))
        elif not self.state.path:
            plan, first = self.game.plan, self.state.player
            below = {"depth": self.depth and self.depth - 1, "window": self.window}
            yield from (self.on(c, Player(-first), **below) for c in plan.children if c.children)
            for smaller in plan.smaller():
                yield self.on(smaller, first, depth=self.depth, window=self.window)


class ScoredQuestion(Question):
    """A question in which the search is given a function that scores positions."""

    score_name: ClassVar[str] = "score"

    @cached_property
    def score(self) -> Spelled:
        """That function. On a tree, it gives each node its number."""
        if self.evaluation:
            return Spelled(self.evaluation(self.game), f"bots.{self.evaluation.__name__}(game)")
        guesses = {state.name: state.node.number for state in self.game.inner_states()}
        code = f"lambda s: {guesses}.get(s.name, s.value)"
        return Spelled(lambda state: state.node.number, code)

    @classmethod
    def on_boards(cls, rng: Random) -> Iterator[Self]:
        """Questions of each depth about tic-tac-toe, finished or not, and checkers."""
        board, checkers = TicTacToe(), Checkers()
        yield cls(board, board.start(), 1, evaluation=bots.open_lines)
        for depth in (0, 1, 2, 3):
            for state in random_states(board, rng, 6, plies=range(4, 10), where=lambda state: True):
                yield cls(board, state, depth, evaluation=bots.open_lines)
            for position in random_states(checkers, rng, 2, plies=range(8, 30)):
                yield cls(checkers, position, depth, evaluation=bots.piece_table)

    def note(self, state: Any) -> str:
        return f"{self.score_name} {self.score.value(state):g}" if state.children else ""

    def setup(self) -> list[str]:
        return [*super().setup(), f"{self.score_name} = {self.score.code}"]

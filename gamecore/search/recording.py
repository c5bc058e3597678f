"""A game that notes what is asked of it, which shows how somebody else's search behaves."""

from collections import Counter
from collections.abc import Sequence
from typing import Any, NamedTuple

from gamecore.game import Evaluate, Game, Move, Player, State, over_test


class Call(NamedTuple):
    """One question put to a game, and the answer."""

    method: str
    """`player`, `moves`, `play`, `utility`, `is_over` or `evaluate`."""
    state: Any
    move: Any
    """The move, for `play`."""
    result: Any


class OverBudget(BaseException):
    """A search asked too much of a `RecordingGame`. `except Exception` does not catch it."""


class RecordingGame(Game[State, Move]):
    """Behaves like `game`, and records each call. It allows `budget` calls of each method.

    >>> from gamecore import TreeGame, search
    >>> game = RecordingGame(TreeGame([[3, 5], [2, 9]]))
    >>> search.alphabeta(game, game.start()).value, [leaf.value for leaf in game.leaves()]
    (3, [3, 5, 2])
    """

    def __init__(self, game: Game[State, Move], *, budget: int = 200_000) -> None:
        self.game = game
        self.budget = budget
        self.calls: list[Call] = []
        self.counts: Counter[str] = Counter()
        """How often each method was called."""
        self._is_over = over_test(game)

    def start(self) -> State:
        return self.game.start()

    def player(self, state: State) -> Player:
        player = self.game.player(state)
        self._note(Call("player", state, None, player))
        return player

    def moves(self, state: State) -> Sequence[Move]:
        moves = self.game.moves(state)
        self._note(Call("moves", state, None, tuple(moves)))
        return moves

    def play(self, state: State, move: Move) -> State:
        child = self.game.play(state, move)
        self._note(Call("play", state, move, child))
        return child

    def utility(self, state: State) -> float:
        utility = self.game.utility(state)
        self._note(Call("utility", state, None, utility))
        return utility

    def is_over(self, state: State) -> bool:
        over = self._is_over(state)
        self._note(Call("is_over", state, None, over))
        return over

    def watch(self, evaluate: Evaluate[State]) -> Evaluate[State]:
        """The same evaluation, with its calls recorded among the game's."""

        def recorded(state: State) -> float:
            value = evaluate(state)
            self._note(Call("evaluate", state, None, value))
            return value

        return recorded

    def leaves(self) -> list[State]:
        """The distinct states that were scored, by utility or evaluation, first one first."""
        scored = (call.state for call in self.calls if call.method in ("utility", "evaluate"))
        return list(dict.fromkeys(scored))

    def _note(self, call: Call) -> None:
        self.counts[call.method] += 1
        if self.counts[call.method] > self.budget:
            raise OverBudget(f"called {call.method} more than {self.budget:,} times")
        self.calls.append(call)

    # In every other way, `isinstance` included, this passes for the game that it wraps.

    def __getattr__(self, name: str) -> Any:
        if name.startswith("__") or name == "game":
            raise AttributeError(name)
        return getattr(self.game, name)

    @property  # type: ignore[misc]
    def __class__(self) -> type:
        return self.game.__class__

    def __copy__(self) -> "RecordingGame[State, Move]":
        return self

    def __deepcopy__(self, memo: object) -> "RecordingGame[State, Move]":
        return self

    def __repr__(self) -> str:
        return repr(self.game)

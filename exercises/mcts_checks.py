"""The check of Monte Carlo tree search.

A round is random, so there is no one tree to expect. The answer grows a tree of its own, and
what each round changed is held to the four steps.
"""

from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from itertools import pairwise
from math import isclose
from numbers import Real
from random import Random
from typing import Any, NamedTuple, NoReturn

from gamecore import MAX, MIN, GameError, Player, TicTacToe, TreeGame
from gamecore.grading.kit import (
    AnyGame,
    Case,
    Mistake,
    Picture,
    RecordingGame,
    TreeNode,
    Trial,
    random_states,
)

from .ucb_checks import UCB, Node, explain, tally

Path = tuple[Any, ...]
"""The moves that lead from the root to a node."""
TICTACTOE = TicTacToe()
SHAPES = [
    [[0, 0], [0, 0]],
    [0, [0, [0, 0]], [0, 0]],
    [[[0, 0], [0, 0]], [[0, 0], [0, 0, 0]]],
    [[[0, [0, 0]], 0, [0, 0]], [[0, 0], [[0, 0], 0]], [0, 0]],
]
ROUNDS = 30
CALLS_A_ROUND = 2_000
PLAYOUTS = 150
"""Enough that a fair playout misses one of six endings less than once in a billion checks."""

TIPS = {
    "no-change": "Change the tree that you are given. There is no need to return anything.",
    "not-a-node": "`children` maps each move to a `Node`, whose `visits` and `total` are numbers.",
    "replaces-child": "A move that already has a node was given a fresh one, which loses all that "
    "was learned about it. Expand a move that is not yet in `children`.",
    "many-nodes": "A round adds one node at most: not one for every move, and none for the moves "
    "of the playout.",
    "wrong-state": "A node holds the position after its move, played from its parent's state, and "
    "keeps it. The playout needs a variable of its own.",
    "skips-untried": "Selection goes on only while every legal move of the node has a child. "
    "Having some children is not enough.",
    "no-expansion": "Selection must go on, level after level, to a node with an untried move or "
    "a finished game. And a new node must be stored in its parent's `children`.",
    "wrong-player": "Each node has its own player to move. Ask the game about that node's state.",
    "fixed-exploration": "Hand the `exploration` that you are given on to `ucb_move`.",
    "selection": "Selection follows `ucb_move`. Does that pass its own check?",
    "misses-root": "The root is part of the path too.",
    "misses-new": "The new node is part of the path too: the playout was its first visit.",
    "misses-path": "Every node on the way down shares in the result. Do you note each as you pass?",
    "counts-twice": "Each node on the path gains exactly one visit. Is one in your list twice, or "
    "counted both on the way down and on the way up?",
    "movers-view": "Totals are from MAX's side at every level, so the result is added just as it "
    "is. It is `ucb_move` that allows for whose turn it is.",
    "overwrites": "The result replaces the total. It should be added to it.",
    "no-result": "Add the utility itself to `total`, whatever number it is: not just the wins.",
    "playout-start": "The playout starts from the last node of the path: the new one, if there "
    "is one.",
    "many-playouts": "A round has one playout, and every node on the path gets that same result.",
    "not-random": "Each move of a playout is drawn afresh, at random, from all the legal moves.",
    "finished-game": "Selection can arrive at a finished game, which has no moves to choose "
    "between or to expand. Its utility is then the round's result.",
    "unfinished-playout": "A playout goes on until the game is over. Only then is there a utility.",
}


def _mistake(id: str) -> Mistake:
    return Mistake(id, TIPS[id])


class Entry(NamedTuple):
    """A node as it was at one moment."""

    node: Any
    state: Any
    visits: int
    total: float


Snapshot = dict[Path, Entry]


@lru_cache(maxsize=4096)
def _results(game: AnyGame, state: Any) -> frozenset[float]:
    """Every utility that a game can end with from here."""
    below = [_results(game, game.play(state, move)) for move in game.moves(state)]  # type: ignore[arg-type]
    return frozenset[float]().union(*below) or frozenset([game.utility(state)])


def _among(value: float, results: frozenset[float]) -> bool:
    return any(isclose(value, result, abs_tol=1e-9) for result in results)


def _where(path: Path) -> str:
    moves = " then ".join(f"move {move!r:.60}" for move in path)
    return f"the node after {moves}" if path else "the root"


class Round:
    """One call of the answer, and the tree before and after it."""

    def __init__(self, trial: Trial, game: AnyGame, root: Node, exploration: float) -> None:
        self.trial, self.game, self.root, self.exploration = trial, game, root, exploration
        self.before = self._snapshot()
        self.after: Snapshot = {}

    def play(self) -> None:
        """Call the answer, and fail it unless the tree changed as one round would change it."""
        game = RecordingGame(self.game, budget=CALLS_A_ROUND)
        try:
            self.trial.call(game, self.root, self.exploration)
        except (LookupError, ValueError, StopIteration) as error:
            if isinstance(error, GameError):
                if "utility" in str(error):
                    self.trial.suspect = _mistake("unfinished-playout")
            elif game.calls and not self.game.moves(game.calls[-1].state):
                self.trial.suspect = _mistake("finished-game")
            raise
        self.after = self._snapshot()
        end = self._check_growth()
        line = [end[:length] for length in range(len(end) + 1)]
        self._check_selection(line)
        self._check_visits(line)
        self._check_totals(line)

    def _snapshot(self) -> Snapshot:
        found: Snapshot = {}
        waiting: list[tuple[Path, Any]] = [((), self.root)]
        for path, node in waiting:
            numbers = [getattr(node, name, None) for name in ("visits", "total")]
            whole = hasattr(node, "state") and isinstance(getattr(node, "children", None), dict)
            if not (whole and all(isinstance(number, Real) for number in numbers)):
                problem = f"After this round, {_where(path)} is not a proper node."
                self.trial.fail(problem, actual=node, mistake=_mistake("not-a-node"))
            if any(node is entry.node for entry in found.values()):
                problem = f"After this round, {_where(path)} is in the tree twice."
                self.trial.fail(problem, mistake=_mistake("wrong-state"))
            found[path] = Entry(node, node.state, node.visits, node.total)
            waiting += [((*path, move), child) for move, child in node.children.items()]
        return found

    def _gain(self, path: Path) -> tuple[int, float]:
        """The visits and the total that a node gained."""
        old, new = self.before.get(path, Entry(None, None, 0, 0)), self.after[path]
        return new.visits - old.visits, new.total - old.total

    def _check_growth(self) -> Path:
        """At most one node was added, and none spoiled. Returns where the round's path ended."""
        for path, old in self.before.items():
            if path not in self.after or self.after[path].node is not old.node:
                self._fail(f"{_where(path)} was thrown away", "replaces-child", path)
            if self.after[path].state != old.state:
                self._fail(f"the state of {_where(path)} was changed", "wrong-state", path)
        added = [path for path in self.after if path not in self.before]
        if len(added) > 1:
            self._fail(f"{len(added)} nodes were added", "many-nodes", *added)
        for path in added:
            parent, move = self.after[path[:-1]].state, path[-1]
            if move not in self.game.moves(parent):
                self._fail(f"a child was stored under {move!r:.60}, not a move", "not-a-node", path)
            if self.after[path].state != self.game.play(parent, move):
                self._fail("the new node holds the wrong position", "wrong-state", path)
        changed = added or [path for path in self.after if any(self._gain(path))]
        if not changed:
            ended = any(not self.game.moves(entry.state) for entry in self.after.values())
            self._fail("the tree did not change", "finished-game" if ended else "no-change")
        return max(changed, key=len)

    def _check_selection(self, line: list[Path]) -> None:
        for path, step in pairwise(line):
            if step not in self.before:
                return
            state = self.before[path].state
            moves = self.game.moves(state)
            if untried := [move for move in moves if (*path, move) not in self.before]:
                problem = f"the search went past {_where(path)} with move {untried[0]!r} untried"
                self._fail(problem, "skips-untried", path)
            tallies = {move: Node(*self.before[*path, move][1:]) for move in moves}
            self._check_choice(step, Node(*self.before[path][1:], tallies))
        if self.game.moves(self.after[line[-1]].state):
            problem = f"no node was added, though the game is not over at {_where(line[-1])}"
            self._fail(problem, "no-expansion", line[-1])

    def _check_choice(self, step: Path, node: Node) -> None:
        def allows(side: int, exploration: float) -> bool:
            """The parent's count may leave out its own first visit, or include this one."""
            counts = {max(node.visits + extra, 1) for extra in (-1, 0, 1)}
            choices = (UCB(replace(node, visits=n), side, exploration).choices for n in counts)
            return any(step[-1] in moves for moves in choices)

        side = self.game.player(node.state)
        if allows(side, self.exploration):
            return
        mistake = "selection"
        if allows(-side, self.exploration) and (side == MIN or len(step) > 1):
            mistake = "wrong-player"
        if self.exploration != 1.4 and allows(side, 1.4):
            mistake = "fixed-exploration"
        problem = f"at {_where(step[:-1])}, the search chose move {step[-1]!r}"
        self._fail(problem, mistake, step, why=explain(node, side, self.exploration))

    def _check_visits(self, line: list[Path]) -> None:
        missed = [path for path in line if self._gain(path)[0] < 1]
        if missed:
            mistake = "misses-path"
            if missed == [()]:
                mistake = "misses-root"
            elif missed == line[-1:]:
                mistake = "misses-new"
            self._fail(f"{_where(missed[0])} did not gain a visit", mistake, *missed)
        for path in self.after:
            visits, total = self._gain(path)
            if path in line and visits != 1:
                self._fail(f"{_where(path)} gained {visits} visits", "counts-twice", path)
            if path not in line and (visits or total):
                self._fail(f"{_where(path)} changed, but is not on the path", "misses-path", path)

    def _check_totals(self, line: list[Path]) -> None:
        possible = _results(self.game, self.after[line[-1]].state)  # type: ignore[arg-type]
        result = self._gain(line[-1])[1]
        for path in reversed(line):
            gain = self._gain(path)[1]
            if _among(gain, possible) and isclose(gain, result, abs_tol=1e-9):
                continue
            mistake = "many-playouts"
            if gain == 0 or (gain in (1, -1) and isinstance(self.game, TreeGame)):
                mistake = "no-result"
            elif _among(-gain, possible):
                mistake = "movers-view"
            elif _among(self.after[path].total, possible) and not _among(gain, possible):
                mistake = "overwrites"
            elif _among(gain, _results(self.game, self.root.state) - possible):  # type: ignore[arg-type]
                mistake = "playout-start"
            endings = " or ".join(f"{value:g}" for value in sorted(possible))
            why = (
                f"A playout from {_where(line[-1])} ends with {endings}, and every node on the "
                "path gains that one result."
            )
            self._fail(f"the total of {_where(path)} changed by {gain:g}", mistake, path, why=why)

    def _fail(self, problem: str, mistake: str, *marked: Path, why: str = "") -> NoReturn:
        first = Player(self.game.player(self.root.state))

        def draw(tree: Snapshot, path: Path, marks: tuple[Path, ...]) -> TreeNode:
            return TreeNode(
                kind=Player(first * (-1) ** len(path)).name,
                edge=f"{path[-1]!r:.12}" if path else "",
                value=tally(tree[path]),
                mark="bad" if path in marks else "",
                children=[draw(tree, p, marks) for p in tree if p and p[:-1] == path],
            )

        pictures = [
            Picture(self.root.state, "The game"),
            Picture(draw(self.before, (), ()), "Your tree before: total/visits"),
            Picture(draw(self.after, (), marked), "Your tree after"),
        ]
        problem = f"In round {self.before[()].visits + 1}, {problem}."
        self.trial.fail(problem, mistake=_mistake(mistake), why=why, show=pictures)


def _filled(shape: Any, leaves: Iterator[float]) -> Any:
    return [_filled(part, leaves) for part in shape] if shape else next(leaves)


def _searches(rng: Random) -> Iterator[Case]:
    """In a tree, no two leaves have the same size, so a result shows which leaf it came from."""
    for size, shape in enumerate(SHAPES):
        for first, exploration in ((MAX, 1.4), (MIN, 1.4), (MAX, 0.2), (MIN, 4)):
            leaves = (rng.choice((n, -n)) / 20 for n in rng.sample(range(1, 20), 19))
            game = TreeGame(_filled(shape, leaves), first=first)
            yield Case(game, game.start(), exploration, size=size + (exploration != 1.4) * 10)
    for state in random_states(TICTACTOE, rng, 4, plies=[4, 5]):
        yield Case(TICTACTOE, state, 1.4, size=20)


def _describe(case: Case, rounds: int) -> None:
    """Give the case the code that repeats its rounds so far."""
    game, state, exploration = case.args
    start = "game.start()" if state == game.start() else f"game.parse_state({state.board!r})"
    case.call = (
        f"game = {game!r}\nroot = Node({start})\n"
        f"for _ in range({rounds}):\n    mcts_round(game, root, {exploration})"
    )


def check_round(trial: Trial) -> None:
    """Every round selects, expands, plays out and backs up."""
    for case in trial.each(trial.cases(_searches)):
        game, state, exploration = case.args
        root = Node(state)
        for rounds in range(1, ROUNDS + 1):
            _describe(case, rounds)
            Round(trial, game, root, exploration).play()
    _check_playouts(trial)
    trial.summary = "Every round selected, expanded, played out and backed up as it should."


def _check_playouts(trial: Trial) -> None:
    game = TreeGame([[[0.1, 0.2, 0.3], [0.4, 0.5, 0.6]]])
    trial.case = Case(game, game.start(), 1.4)
    _describe(trial.case, 1)
    roots = [Node(game.start()) for _ in range(PLAYOUTS)]
    for root in roots:
        Round(trial, game, root, 1.4).play()
    seen = {root.total for root in roots}
    if len(seen) < len(_results(game, game.start())):
        endings = ", ".join(f"{value:g}" for value in sorted(seen))
        problem = f"In {PLAYOUTS} fresh searches, the first playout only ever ended at {endings}."
        trial.fail(problem, mistake=_mistake("not-random"))

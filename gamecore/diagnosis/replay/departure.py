"""Where a search first goes wrong. Whether it does is for the judge alone to say."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from math import inf
from typing import Any, NamedTuple

from gamecore.diagnosis.cases import same
from gamecore.diagnosis.judge import Judgement
from gamecore.diagnosis.problem import SearchProblem
from gamecore.diagnosis.pruning import Line
from gamecore.diagnosis.replay.names import amount, choice, name, side
from gamecore.diagnosis.replay.returns import Return, note_returns
from gamecore.diagnosis.replay.story import Event, Step, Story
from gamecore.diagnosis.replay.visits import Node, walked
from gamecore.game import AnyGame, Evaluate
from gamecore.search import WIN
from gamecore.search.recording import OverBudget, RecordingGame

STANDARD_NAMES = ("minimax", "alphabeta", "depth_limited")
"""A function with one of these names is meant to return MAX's value and a move."""


class Departure(NamedTuple):
    """The step of a story at which a search goes wrong, and the node to mark for it."""

    number: int
    culprit: Node
    text: str
    sure: bool = True
    """The text is always true, but unless we are sure, the cause may lie earlier."""


def first_departure(
    judgement: Judgement, rerun: Callable[[AnyGame, Evaluate[Any] | None], Any]
) -> str:
    """A sentence or two on where a search first goes wrong, or nothing if that is unsure.

    `rerun(game, evaluate)` must search again, with a recording game and evaluation. Leaves that
    alpha-beta skips are the fault only where the value, the move and the proof are all right.
    """
    problem = judgement.problem
    game = RecordingGame(problem.game, budget=len(judgement.calls))
    evaluate = game.watch(problem.evaluate) if problem.evaluate else None
    returns: list[Return] = []
    with suppress(Exception, OverBudget):
        note_returns(lambda: rerun(game, evaluate), game.calls, returns)
    if game.calls != list(judgement.calls):  # it is random, or it remembers the first time
        return ""
    story = Story(walked(problem, game.calls, returns, stopped=False))
    found = wrong_step(story, judgement) or needless_step(story, judgement.wasted)
    return found.text if found and found.sure else ""


def wrong_step(story: Story, judgement: Judgement) -> Departure | None:
    """The first step that leads to a wrong value, a wrong move or a gap in the proof."""
    root, last = story.root, len(story.steps) - 1
    move_is_right = not judgement.is_pair or judgement.move_is_right
    if judgement.value_is_right and move_is_right and not judgement.unseen:
        return None
    if found := wrong_call(story, judgement.unseen):
        return found
    sure = bool(root.visits) and all(returned(child) is not None for child in root.visits)
    if not judgement.value_is_right:
        return Departure(last, root, _wrong_value(root, judgement.value, root.problem), sure)
    if not move_is_right:
        return _wrong_move(root, judgement.move, last, sure)
    node = root.along(judgement.unseen[0])
    return Departure(last, node, f"It never scored {name(node, in_full=True)}.", sure=False)


def wrong_call(story: Story, unseen: list[Line]) -> Departure | None:
    """The first call that goes too deep, leaves out a branch that matters or returns a falsehood.

    A helper's values may be MAX's or the mover's, so we read them in the way that lasts longer.
    """
    first, other = (_Reading(story, unseen, negamax).first_fault() for negamax in (False, True))
    if not (first and other):
        return None
    early, late = sorted([other, first], key=lambda found: found.number)
    # One reading may have been ruled out only by a leaf, whose sign could be the very mistake.
    return late._replace(sure=early.number == late.number or bool(early.culprit.moves))


def too_deep(number: int, step: Step) -> Departure | None:
    """The fault at this step, if the search goes on below a leaf."""
    if step.node.moves or not step.node.visits:
        return None
    problem = "your function plays on from there, where the depth limit should stop it."
    return Departure(number, step.node, _at(step.node, problem))


def needless_step(story: Story, wasted: list[Line]) -> Departure | None:
    """The cut-off that would have saved the first of these leaves."""
    for node in story.root.along(wasted[0]).route[1:] if wasted else ():
        if numbers := story.numbers(node):
            step = story.steps[numbers[0] - 1]
            if step.reaches(step.bound) and step.assured != step.bound:
                rival = f"{side(-step.node.player)} has {amount(step.bound)} elsewhere"
                problem = f"its value is already {amount(step.assured)}, and {rival}."
                return Departure(numbers[0] - 1, node, _at(step.node, problem))
    return None


def returned(node: Node) -> float | None:
    """The number that the search's call for a node returned. Any win counts as `WIN`."""
    value = Judgement(node.problem, node.call.result, ()).value if node.call else None
    if value and node.problem.evaluate and abs(abs(value) - WIN) <= (node.problem.depth or 0):
        return WIN if value > 0 else -WIN
    return value


@dataclass
class _Reading:
    """A search's calls, taking a helper's values to be the mover's, as in negamax, or MAX's."""

    story: Story
    unseen: list[Line]
    negamax: bool

    def first_fault(self) -> Departure | None:
        for number, step in enumerate(self.story.steps):
            node = step.node
            found = self._skip(number, step) if step.event is Event.SKIP else too_deep(number, step)
            if found:
                return found
            is_over = number == self.story.numbers(node)[-1] and not node.unfinished
            if is_over and node.parent and not self._is_right(node):
                text = _wrong_value(node, returned(node), self._problem(node))
                return Departure(number, node, text)
        return None

    def _skip(self, number: int, step: Step) -> Departure | None:
        node = step.node
        skipped = [child for child in map(node.child, node.moves) if not self.story.numbers(child)]
        for child in skipped:
            if not self._is_right(child):  # it was called, but looked at nothing
                text = _wrong_value(child, returned(child), self._problem(child))
                return Departure(number, child, text)
        skipped = [child for child in skipped if not child.call]
        gaps = [child for child in skipped if {node.line, child.line} & set(self.unseen)]
        if not skipped or (not gaps and self._is_right(node)):
            return None
        culprit = (gaps or skipped)[0]
        if not step.seen:
            problem = "your function left it without looking at any of its moves, though the "
            return Departure(number, culprit, _at(node, f"{problem}search should not end there."))
        rival = f"{side(-node.player)} has only {amount(step.bound)} elsewhere"
        problem = (
            f"your function left it without looking at {choice(culprit)}. The best so far is "
            f"{amount(step.value)}, and {rival if abs(step.bound) < inf else 'it might be beaten'}."
        )
        return Departure(number, culprit, _at(node, problem))

    def _is_right(self, node: Node) -> bool:
        """Whether a call gave its value, or a true bound outside the right window or its own."""
        if not node.call or (value := returned(node)) is None:
            return True
        problem = self._problem(node)
        steps = [self.story.steps[number] for number in self.story.numbers(node)]
        if steps and steps[-1].event is not Event.SKIP and steps[-1].value == problem.view * value:
            return True  # which spares us a search
        entry = steps[0] if steps else self.story.steps[self.story.numbers(node.route[-2])[-1]]
        alpha, beta = sorted([problem.view * entry.alpha, problem.view * entry.beta])
        windows = [(alpha, beta)]
        if (own := node.call.window) and own[0] < own[1]:
            windows.append(own)
        return any(Judgement(replace(problem, window=w), value, ()).value_is_right for w in windows)

    def _problem(self, node: Node) -> SearchProblem:
        """What the call for a node was asked."""
        problem = node.problem
        is_helper = node.call is not None and node.call.function not in STANDARD_NAMES
        movers_view = problem.movers_view or (self.negamax and is_helper)
        depth = None if problem.depth is None else problem.depth - len(node.line)
        return replace(problem, state=node.state, depth=depth, movers_view=movers_view)


def _wrong_value(node: Node, value: float | None, problem: SearchProblem) -> str:
    true = amount(problem.view * problem.solution.value)
    text = f"your function returned {amount(value)}, but it is worth {true} to {side(problem.view)}"
    if 1 < len(node.moves) <= 5:
        *others, final = (amount(problem.view * problem.worth(move)) for move in node.moves)
        best = "highest" if problem.view == node.player else "lowest"
        text += f", the {best} of {', '.join(others)} and {final}"
    return _at(node, f"{text}.")


def _wrong_move(root: Node, move: Any, number: int, sure: bool) -> Departure:
    chosen = next((root.child(legal) for legal in root.moves if same(legal, move)), None)
    if chosen is None:
        rule = f"is not a legal move at {name(root)}" if root.moves else "should be None"
        return Departure(number, root, f"{move!r:.60} {rule}.", sure=False)
    worth = root.problem.view * root.problem.worth(chosen.line[0])
    text = (
        f"It first goes wrong in choosing {choice(chosen)}, which is worth {amount(worth)} "
        f"to {side(root.problem.view)}."
    )
    if (value := returned(chosen)) is not None and abs(value) != abs(worth):
        text += f" Your call for it returned {amount(value)}, but that was only a bound."
    return Departure(number, chosen, text, sure)


def _at(node: Node, problem: str) -> str:
    """The sentence on a fault, and the learner's own bounds, which often show the mistake."""
    text = f"It first goes wrong at {name(node, in_full=True)}: {problem}"
    if node.moves and node.call and node.call.window:
        alpha, beta = map(amount, node.call.window)
        text += f" Your call there began with alpha = {alpha} and beta = {beta}."
    return text

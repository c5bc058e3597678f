"""The learner's search beside the reference: where, if anywhere, it first goes wrong."""

from dataclasses import dataclass, replace
from typing import Any

from gamecore import search
from gamecore.game import MAX, MIN
from gamecore.widgets.explorer.run import Problem, Run, run_reference, value_in
from gamecore.widgets.explorer.story import Event, Story
from gamecore.widgets.explorer.visits import visits_of


@dataclass(frozen=True)
class Comparison:
    """The story of the learner's run, and what the reference found if it could finish."""

    story: Story
    run: Run
    reference: search.Result[Any] | None


def compare(run: Run, problem: Problem, reference: Run, *, must_prune: bool) -> Comparison:
    """Judge the visits and the answer. If either is wrong, look for an earlier wrong return."""
    root = visits_of(run, problem)
    result: search.Result[Any] | None = reference.answer

    def tell(view: int | None = None, *, trusting: bool = False) -> Story:
        story = Story(problem, root, must_prune=must_prune, trusting=trusting, view=view)
        if story.steps[-1].event is Event.FINISH:
            _check_answer(story, run.answer, result)
        return story

    story = tell()
    if story.departs:
        # A table moves the bounds in ways that no call shows, so then only the answer is judged.
        trusted = tell(trusting=True)
        if trusted.recalls:
            story = trusted
        else:
            story = max(tell(MAX), tell(MIN), key=lambda story: len(story.steps))
    return Comparison(story, run, result)


def _check_answer(story: Story, answer: Any, reference: search.Result[Any] | None) -> None:
    """Add a last step to a finished story if its value, or its move, is not a best one."""
    last, root, problem = story.steps[-1], story.root, story.problem
    expected = last.value
    if story.recalls and story.own_scale:
        return
    if reference and not story.own_scale:
        expected = reference.value
    if not _same(value_in(answer), expected):
        root.returned = value_in(answer)
        story.conclude(replace(last, event=Event.WRONG_VALUE, value=expected))
    elif isinstance(answer, tuple) and len(answer) == 2 and not story.is_leaf(root):
        if answer[1] not in root.moves:
            story.conclude(replace(last, event=Event.WRONG_MOVE))
        elif reference and not story.own_scale:
            chosen = root.child(root.moves.index(answer[1]))
            depth = None if problem.depth is None else problem.depth - 1
            below = run_reference(
                search.alphabeta, replace(problem, state=chosen.state, depth=depth)
            )
            if below.answer and not _same(worth := below.answer.value, expected):
                child = replace(last, position=chosen, value=worth, least=worth, most=worth)
                story.conclude(replace(last, event=Event.WRONG_MOVE, culprit=chosen, child=child))


def _same(first: float | None, second: float | None) -> bool:
    """Whether two values are equal, or are wins for the same side."""
    if first is None or second is None:
        return False
    half = search.WIN / 2
    return first == second or min(first, second) > half or max(first, second) < -half

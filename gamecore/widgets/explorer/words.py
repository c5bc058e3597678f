"""What the explorer says at each step."""

from math import inf
from typing import NamedTuple

from gamecore.game import MAX, move_text, side_name
from gamecore.search import WIN
from gamecore.search.recording import OverBudget
from gamecore.widgets.explorer.compare import Comparison
from gamecore.widgets.explorer.run import trouble
from gamecore.widgets.explorer.story import Event, Step, Story
from gamecore.widgets.explorer.visits import Position

SIGNS = {"": "", "≥": "at least ", "≤": "at most "}


def number(value: object) -> str:
    """A value in a few characters. `win 3` is MAX's win, three plies below the root.

    >>> number(-inf), number(2 / 3), number(WIN - 3)
    ('-∞', '0.667', 'win 3')
    """
    if not isinstance(value, int | float):
        return f"{value!r:.20}"
    if abs(value) == inf:
        return "∞" if value > 0 else "-∞"
    if 0 <= WIN - abs(value) <= 1000:
        return f"{'win' if value > 0 else 'loss'} {WIN - abs(value):g}"
    return f"{round(value, 3) or value:.10g}"


def worth(step: Step) -> tuple[str, str]:
    """What is certain of a position's value: nothing, or a number with `≥`, `≤` or no sign."""
    least, most = step.limits
    if step.value is None or step.value not in (least, most):
        return "", ""
    return ("" if least == most else "≥" if step.value == least else "≤"), number(step.value)


def player(position: Position) -> str:
    return "MAX" if position.game.player(position.state) == MAX else "MIN"


def edge(position: Position) -> str:
    """The move that leads to a position."""
    parent = position.parent
    return move_text(position.game, parent.state, parent.moves[position.index]) if parent else ""


def letter(position: Position) -> str:
    """A `TreeGame` node's name."""
    return str(position.state.name) if position.in_tree_game else ""


def cut_reason(step: Step) -> str:
    """Why a cut-off is safe, in a few characters."""
    assert step.value is not None
    if player(step.position) == "MAX":
        return f"{number(step.value)} ≥ β" if step.value >= step.beta else "enough"
    return f"{number(step.value)} ≤ α" if step.value <= step.alpha else "enough"


def narrate(story: Story, step: Step, *, bounds: bool) -> str:
    """A sentence or two about a step that breaks no rule."""
    position, here = step.position, _name(step.position)
    match step.event:
        case Event.ENTER:
            start = f"Go down to {here}" if position.parent else f"Start at {here}"
            wants = "highest" if player(position) == "MAX" else "lowest"
            moves = _count(len(position.moves), "move")
            text = f"{start}. {_mover(position)} has {moves} and wants the {wants} value."
            if bounds and position.parent:
                return f"{text} It is handed α = {number(step.alpha)} and β = {number(step.beta)}."
            return f"{text} Neither side is sure of anything yet." if bounds else text
        case Event.SCORE if position.in_tree_game and not position.moves:
            return f"This leaf is worth {number(step.value)}."
        case Event.SCORE if position.moves:
            return f"The depth limit: {here} is evaluated as {number(step.value)}."
        case Event.SCORE:
            return f"The game is over in {here}, which is worth {number(step.value)}."
        case Event.BACK_UP | Event.RECALL:
            return _backing_up(story, step, bounds)
        case Event.CUT:
            left = len(position.moves) - step.seen
            skipped = "Its last move is" if left == 1 else f"Its other {left} moves are"
            return f"Cut-off! {_why_cut(step)} {skipped} pruned."
        case Event.STOP:
            return (
                f"The explorer follows the search no further than these {story.positions:,} "
                "positions. To see a search finish, give it a later state or a smaller depth."
            )
    move = f", by {_choice(step.best)}" if step.best else ""
    return (
        f"Done: {here} is worth {number(step.value)}{move}. "
        f"The search visited {_count(story.positions, 'position')}."
    )


class Verdict(NamedTuple):
    """How the learner's function ended."""

    text: str
    tone: str
    """`good`, `bad`, or nothing for a search that was too big to judge."""
    line: str = ""
    """The line of theirs to look at."""


def verdict(comparison: Comparison, reference: str) -> Verdict:
    story, run = comparison.story, comparison.run
    step = story.steps[-1]
    here = _name(step.position)
    what, line = trouble(run.error) if run.error else ("went deeper than any game should.", "")
    if step.event is Event.STOP:
        if isinstance(run.error, OverBudget) and len(run.calls) < 50 * story.positions:
            too_big = narrate(story, step, bounds=False)
            return Verdict(f"No departure from {reference} so far. {too_big}", "")
        return Verdict(f"At {here}, your function {what}", "bad", line)
    if step.event is not Event.FINISH:
        later = f" Later, it {what}" if run.error else ""
        return Verdict(_departure(comparison, step) + later, "bad", line)
    text = (
        f"No departure from {reference}: your function returned {number(step.value)} "
        f"after visiting {_count(story.positions, 'position')}."
    )
    if comparison.reference and comparison.reference.nodes != story.positions:
        text += f" The reference visits {comparison.reference.nodes:,}, but yours is right too."
    if story.recalls:
        text += " It remembers positions, so only its answer could be judged."
    if story.own_scale:
        text += " Its own scores for won and lost games were taken as they are."
    return Verdict(text, "good")


def _departure(comparison: Comparison, step: Step) -> str:
    position, here, answer = step.position, _name(step.position), comparison.run.answer
    sign, value = worth(step)
    match step.event:
        case Event.TOO_DEEP:
            return f"Your function plays on from {here}, where the depth limit should stop it."
        case Event.SKIPS_TOO_MUCH if not comparison.run.calls:
            return (
                f"Your function left {here} without looking at any of its moves. It never used "
                "the game that it was handed, its first parameter, and no other can be watched."
            )
        case Event.SKIPS_TOO_MUCH if not step.seen:
            return (
                f"Your function left {here} without looking at any of its moves, though the "
                f"search should not end there.{_began(step)}"
            )
        case Event.SKIPS_TOO_MUCH:
            assert step.culprit
            bound = "below β" if player(position) == "MAX" else "above α"
            limit = step.beta if player(position) == "MAX" else step.alpha
            why = f"is still {bound} = {number(limit)}" if abs(limit) < inf else "might be beaten"
            return (
                f"Your function left {here} without looking at {_name(step.culprit)}, which "
                f"could matter: the best so far, {number(step.value)}, {why}.{_began(step)}"
            )
        case Event.SKIPS_TOO_LITTLE:
            assert step.culprit
            return (
                f"Your function went on to {_name(step.culprit)}, which alpha-beta prunes. "
                f"{_why_cut(step)}{_began(step)}"
            )
        case Event.WRONG_MOVE if step.culprit and step.child:
            return (
                f"Your value, {number(step.value)}, is right, but you chose "
                f"{_choice(step.culprit)}, which is worth {number(step.child.value)}."
            )
        case Event.WRONG_MOVE:
            return f"Your value is right, but {answer[1]!r:.60} is not a legal move at {here}."
    if position.returned is None:
        return f"Your function returned {answer!r:.80}. It should return (value, move)."
    truth = f"{SIGNS[sign]}{value}" if position.parent else number(step.value)
    why = f": {player(position)} picks the best of its children for itself" if step.seen > 1 else ""
    return (
        f"At {here} your function returned {number(position.returned)}, "
        f"but it is worth {truth}{why}.{_began(step)}"
    )


def _began(step: Step) -> str:
    """The learner's own bounds, which often show the mistake."""
    if not step.position.window:
        return ""
    alpha, beta = map(number, step.position.window)
    return f" Your call for {_name(step.position)} began with alpha = {alpha} and beta = {beta}."


def _backing_up(story: Story, step: Step, bounds: bool) -> str:
    assert step.child
    position, value = step.position, number(step.child.value)
    numbers = story.numbers(position)
    before = story.steps[numbers[step.seen - 1]]
    text = f"{value} goes back up to {_name(position)}"
    if step.event is Event.RECALL:
        text = f"After move {edge(step.child.position)} comes a position met before, worth {value}"
    if step.best is not step.child.position:
        text += f", but {player(position)} keeps {number(step.value)}."
    elif step.seen == 1:
        text += ": the first value there."
    else:
        text += f": better for {player(position)} than {number(before.value)}."
    if bounds and step.alpha != before.alpha:
        text += f" α rises to {value}."
    if bounds and step.beta != before.beta:
        text += f" β falls to {value}."
    if step.seen == len(position.moves):
        sign, value = worth(step)
        text += f" No move is left, so it is worth {SIGNS[sign]}{value}."
    return text


def _why_cut(step: Step) -> str:
    here, value = _name(step.position), number(step.value)
    if cut_reason(step) == "enough":
        return f"{player(step.position)} is content with {value} at {here}."
    if player(step.position) == "MAX":
        bound = f"MIN can already get β = {number(step.beta)} elsewhere, so MIN"
        return f"At {here}, MAX can get {value} or more. {bound} has no need to come here."
    bound = f"MAX can already get α = {number(step.alpha)} elsewhere, so MAX"
    return f"At {here}, MIN can get {value} or less. {bound} has no need to come here."


def _name(position: Position) -> str:
    if letter(position):
        return letter(position)
    if position.in_tree_game:
        return f"the leaf {number(position.game.utility(position.state))}"
    return f"the position after move {edge(position)}" if position.parent else "the root"


def _choice(child: Position) -> str:
    """A move, in a sentence."""
    if child.in_tree_game:
        return f"the branch to {_name(child)}"
    return f"the move {edge(child)}"


def _mover(position: Position) -> str:
    side = side_name(position.game, position.game.player(position.state))
    return side if side == player(position) else f"{player(position)} ({side})"


def _count(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"

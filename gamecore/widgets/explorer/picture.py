"""The tree as it stands at one step: all of a small tree, or the part of a big one in play."""

from dataclasses import replace

from gamecore.game import move_path
from gamecore.render.grid import Square
from gamecore.render.tree_node import TreeNode, stub
from gamecore.widgets.explorer.story import Event, Step, Story
from gamecore.widgets.explorer.visits import Position
from gamecore.widgets.explorer.words import cut_reason, edge, letter, number, player, worth

MOST_LEAVES, MOST_LEAVES_WITH_BOARDS, MOST_LEVELS = 20, 8, 6
"""A tree within these limits is always shown whole."""
SIBLINGS, SIBLINGS_WITH_BIG_BOARDS, LEVELS_ABOVE = 5, 3, 1
"""Otherwise we show this many children of each node, and ancestors of the node being searched."""


class Picture:
    """Draws any step of a story. A node's key is the number of the step that first reaches it."""

    def __init__(self, story: Story, *, bounds: bool) -> None:
        self.story, self.bounds = story, bounds
        self.grid = getattr(story.problem.game, "grid", None)
        self.whole = self._is_small()
        big = self.grid and self.grid(story.root.state).width > 4
        self.siblings = SIBLINGS_WITH_BIG_BOARDS if big else SIBLINGS
        values = (step.value for step in story.steps[:1000] if step.value is not None)
        self.room = 1 + max((len(number(value)) for value in values), default=1)

    def tree(self, now: int) -> TreeNode:
        step = self.story.steps[now]
        focus = step.position
        if focus.parent and self.story.is_leaf(focus):
            focus = focus.parent
        latest = step.culprit or (step.child.position if step.child else step.position)
        if step.event is Event.FINISH and step.best:
            latest = step.best
        route = latest.route()
        if self.whole:
            return self._node(self.story.root, now, route)
        top = focus.route()[-1 - LEVELS_ABOVE :][0]
        return self._node(top, now, route, opened=focus.route())

    def _is_small(self) -> bool:
        level, leaves = [self.story.root], 0
        for _ in range(MOST_LEVELS):
            inner = [position for position in level if not self.story.is_leaf(position)]
            leaves += len(level) - len(inner)
            width = leaves + sum(len(position.moves) for position in inner)
            if width > (MOST_LEAVES_WITH_BOARDS if self.grid else MOST_LEAVES):
                return False
            level = [parent.child(i) for parent in inner for i in range(len(parent.moves))]
        return not level

    def _node(
        self,
        position: Position,
        now: int,
        route: list[Position],
        opened: list[Position] | None = None,
    ) -> TreeNode:
        """A node, with its children if it is among those `opened`, which by default is all."""
        story = self.story
        step, leaf = story.latest(position, now), story.is_leaf(position)
        children: list[TreeNode] = []
        if not leaf and (opened is None or position in opened):
            count = len(position.moves)
            shown = range(count) if opened is None else _window(position, route, self.siblings)
            children = [self._node(position.child(i), now, route, opened) for i in shown]
            if shown.start:
                children.insert(0, self._stub(position, range(shown.start), now))
            if shown.stop < count:
                children.append(self._stub(position, range(shown.stop, count), now))
        node = TreeNode(
            kind="leaf" if leaf else player(position),
            name=letter(position),
            edge="" if position.in_tree_game else edge(position),
            mark=self._mark(position, now),
            grid=self.grid(position.state) if self.grid else None,
            moved=_moved(position),
            children=children,
            key=str(numbers[0]) if (numbers := story.numbers(position)) else "",
            room=0 if leaf else self.room,
            note_room=0 if leaf or not self.bounds else self.room + 3,
        )
        if step and step.value is not None:
            node = replace(node, value="".join(worth(step)))
        elif position.in_tree_game and not position.moves:
            node = replace(node, value=number(position.game.utility(position.state)))
        return replace(node, note=self._note(step, now)) if step else node

    def _stub(self, parent: Position, hidden: range, now: int) -> TreeNode:
        """What stands for children out of view. A click on it goes to the nearest one visited."""
        nearest_first = reversed(hidden) if hidden.start == 0 else hidden
        built = [parent.built[index] for index in nearest_first if index in parent.built]
        firsts = [numbers[0] for child in built if (numbers := self.story.numbers(child))]
        reached = any(first <= now for first in firsts)
        mark = "" if reached else "pruned" if self._was_cut(parent, now) else "waiting"
        return stub(len(hidden), mark=mark, key=str(firsts[0]) if firsts else "")

    def _mark(self, position: Position, now: int) -> str:
        story, step = self.story, self.story.steps[now]
        last = now == len(story.steps) - 1
        if last and story.departs and position is (step.culprit or step.position):
            return "bad"
        if position is step.position:
            return "current"
        if step.position.is_within(position):
            return "path"
        if step.event is Event.FINISH and position is step.best:
            return "good"
        if story.latest(position, now):
            return ""
        return "pruned" if position.parent and self._was_cut(position.parent, now) else "waiting"

    def _was_cut(self, position: Position, now: int) -> bool:
        numbers = self.story.numbers(position)[-2:]
        return any(n <= now and self.story.steps[n].event is Event.CUT for n in numbers)

    def _note(self, step: Step, now: int) -> str:
        lines = []
        if self.bounds and not self.story.is_leaf(step.position):
            lines += [f"α={number(step.alpha)}", f"β={number(step.beta)}"]
        if self._was_cut(step.position, now):
            lines.append(cut_reason(step))
        if step.event is Event.WRONG_VALUE and step.position.returned is not None:
            lines.append(f"yours {number(step.position.returned)}")
        return "\n".join(lines)


def _moved(position: Position) -> tuple[Square, ...]:
    parent = position.parent
    return move_path(position.game, parent.state, parent.moves[position.index]) if parent else ()


def _window(position: Position, route: list[Position], size: int) -> range:
    """The children to show: a page of them that holds the one on the route."""
    count = len(position.moves)
    if count <= size + 2:
        return range(count)
    index = route[position.ply + 1].index if len(route) > position.ply + 1 else 0
    start = min(index - index % size, count - size)
    return range(start, start + size)

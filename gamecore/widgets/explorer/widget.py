"""`explore`: step through a search, forwards and back."""

import re
from collections.abc import Callable
from typing import Any

import traitlets

from gamecore import bots, search
from gamecore.errors import GameError, suggest
from gamecore.game import AnyGame, Evaluate, check_depth
from gamecore.render.svg import escape
from gamecore.render.tree import tree_bundle, tree_svg
from gamecore.widgets.base import Widget, script, style
from gamecore.widgets.explorer.compare import compare
from gamecore.widgets.explorer.picture import Picture
from gamecore.widgets.explorer.run import Problem, run_learner, run_reference
from gamecore.widgets.explorer.story import Event, Story
from gamecore.widgets.explorer.visits import visits_of
from gamecore.widgets.explorer.words import Verdict, edge, narrate, verdict

REFERENCES: dict[str, Callable[..., search.Result[Any]]] = {
    "alphabeta": search.alphabeta,
    "minimax": search.minimax,
}
TITLES = {"alphabeta": "alpha-beta", "minimax": "minimax"}
DEPTH_OF_ENDLESS_GAMES = 2


def explore(
    game: AnyGame,
    state: Any = None,
    *,
    algorithm: str | Callable[..., Any] = "alphabeta",
    depth: int | None = None,
    evaluate: Evaluate[Any] | None = None,
    against: str | None = None,
) -> "Explorer":
    """Step through a search of `game` from `state`, by default its start.

    `algorithm` is `"alphabeta"`, `"minimax"`, or your own `f(game, state) -> (value, move)`,
    which is shown up to where it first departs from the reference named by `against`. Without
    `against`, that is minimax for a function so named, and otherwise alpha-beta.
    """
    problem = _problem(game, state, depth, evaluate)
    if algorithm in REFERENCES.values():
        algorithm = getattr(algorithm, "__name__", "")
    if not callable(algorithm):
        name = _reference(algorithm)
        story = Story(problem, visits_of(run_reference(REFERENCES[name], problem), problem))
        return Explorer(story, title=TITLES[name].capitalize(), bounds=name == "alphabeta")
    own_name = getattr(algorithm, "__name__", "function").replace("<lambda>", "function")
    name = _reference(against or _likely_reference(own_name))
    reference = run_reference(REFERENCES[name], problem)
    run = run_learner(algorithm, problem)
    comparison = compare(run, problem, reference, must_prune=name == "alphabeta")
    return Explorer(
        comparison.story,
        title=f"Your {own_name}, compared with {TITLES[name]}",
        bounds=name == "alphabeta",
        ending=verdict(comparison, TITLES[name]),
        printed=run.printed,
    )


class Explorer(Widget):
    """A search, shown one step at a time. Set `step` to move through it from Python."""

    _esm = script("static/explorer.js")
    _css = style("static/tree.css", "static/explorer.css")

    step = traitlets.Int().tag(sync=True)
    _view = traitlets.Dict().tag(sync=True)

    def __init__(
        self,
        story: Story,
        *,
        title: str,
        bounds: bool,
        ending: Verdict | None = None,
        printed: str = "",
    ) -> None:
        """`ending` is the verdict on a learner's function, where the widget then opens."""
        self._story, self._bounds = story, bounds
        self._picture = Picture(story, bounds=bounds)
        self._ending = ending
        details = [ending.line if ending else "", printed and f"It printed:\n{printed}"]
        self._details = "\n\n".join(filter(None, details))
        depth = story.problem.depth
        self._title = title if depth is None else f"{title}, depth {depth}"
        self._cuts = [n for n, step in enumerate(story.steps) if step.event is Event.CUT]
        self._last = len(story.steps) - 1
        super().__init__(step=self._last if ending else 0)
        self._show()

    @traitlets.validate("step")
    def _within_the_story(self, proposal: Any) -> int:
        return max(0, min(int(proposal["value"]), self._last))

    @traitlets.observe("step")
    def _show(self, change: object = None) -> None:
        story, now = self._story, self.step
        step = story.steps[now]
        ending = self._ending if now == self._last else None
        done = story.numbers(step.position)[-1]
        trail = step.position.route()[1:] if not self._picture.whole else []
        self._view = {
            "step": now,
            "last": self._last,
            "title": self._title,
            "text": self._text(now),
            "tone": ending.tone if ending else "",
            "details": self._details if ending else "",
            "svg": tree_svg(self._picture.tree(now), whole=True),
            "trail": [[edge(position), story.numbers(position)[0]] for position in trail],
            "whole": self._picture.whole,
            "over": done if done > now else min(now + 1, self._last),
            "cut": next((number for number in self._cuts if number > now), None),
            "prunes": bool(self._cuts) or self._bounds,
        }

    def _text(self, now: int) -> str:
        if self._ending and now == self._last:
            return self._ending.text
        return narrate(self._story, self._story.steps[now], bounds=self._bounds)

    def _still(self) -> dict[str, str]:
        """The last step, which says the most."""
        text = self._text(self._last)
        picture = tree_bundle(self._picture.tree(self._last))
        details = f"<pre>{escape(self._details)}</pre>" if self._details else ""
        return {
            "text/plain": f"{self._title}. {text}\n{self._details}\n{picture['text/plain']}",
            "text/html": f"<p><b>{escape(self._title)}.</b> {escape(text)}</p>"
            f"{details}{picture['text/html']}",
        }


def _problem(game: AnyGame, state: Any, depth: int | None, evaluate: Any) -> Problem:
    """What to search, with the game's usual evaluation where it needs one and has none."""
    if isinstance(game, type) or not hasattr(game, "play"):
        raise GameError(
            f"explore needs a game, such as TicTacToe() or TreeGame([...]), not {game!r:.60}."
        )
    if depth is None and hasattr(game, "repetition_limit"):
        depth = DEPTH_OF_ENDLESS_GAMES
    if depth is not None:
        check_depth(depth)
        evaluate = evaluate or next(iter(bots.evaluations(game).values()), None)
    if isinstance(state, str) and hasattr(game, "parse_state"):
        state = game.parse_state(state)
    return Problem(game, game.start() if state is None else state, depth, evaluate)


def _reference(name: object) -> str:
    plain = re.sub(r"[\W_]", "", str(name)).lower()
    if plain not in REFERENCES:
        raise GameError(f"There is no algorithm {name!r:.60}. {suggest(name, REFERENCES)}")
    return plain


def _likely_reference(function_name: str) -> str:
    name = function_name.lower()
    return "minimax" if "minimax" in name and not re.search("alpha|prun|ab$", name) else "alphabeta"

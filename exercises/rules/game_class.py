"""Judge a game that the learner wrote: one method, on one small state, at a time."""

from abc import abstractmethod
from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cached_property, partial
from random import Random
from traceback import extract_tb
from typing import Any, ClassVar
from unittest.mock import ANY

from gamecore import MAX, MIN, Game
from gamecore.grading.kit import NO_RETURN, Case, Mistake, Picture, Trial

METHODS = ("start", "player", "moves", "play", "utility")

ALONG_THE_ROUTE = "This state was reached by playing moves through the same game object."
NOT_A_PLAYER = Mistake(
    "not-a-player", "A player is `MAX` or `MIN`, with no quotes, and not `True` or `False`."
)
NOT_A_LIST = Mistake(
    "not-a-list", "Return a list, even of one move: a search counts the moves and goes over them."
)
MOVE_FORM = Mistake("move-form", "A move is a tuple of two numbers, in round brackets.")
MUTABLE = Mistake(
    "mutable-state",
    "A state must not hold a list, or it could be changed and could not go in a set. "
    "`tuple(...)` turns a list into a tuple.",
)
CHANGES_GAME = Mistake(
    "changes-game",
    "Something is kept from one call to the next. A search jumps about the tree, so only "
    "`__init__` should store anything, and all that changes belongs in the state.",
)

SAME_PLAYER = "You give the same player for every state. Who moves depends on `state.player`."
COMMON_MISTAKES = {
    "player": [
        Mistake("wrong-player", "That player has just moved.", lambda game, s: -s.player),
        Mistake("ignores-state", SAME_PLAYER, lambda game, state: MAX),
    ],
    "play": [
        Mistake("same-player", "You never hand over the turn.", lambda game, s, _: (ANY, s.player)),
        Mistake("same-player", SAME_PLAYER, lambda game, state, move: (ANY, MAX)),
        Mistake("same-player", SAME_PLAYER, lambda game, state, move: (ANY, MIN)),
    ],
}


class Rules(Game[Any, Any]):
    """A specification: the right game, made from the same one argument as the learner's.

    Its states are named tuples of the class `State`, which hold a position and the player to move.
    """

    State: ClassVar[Any]
    first_to_write: ClassVar[str]
    """The first method that the exercise leaves blank."""
    fixed_order: ClassVar[bool] = False
    """Whether the exercise asks for the moves to come in the same order each time."""

    def __init__(self, setup: Any) -> None:
        self.setup = setup

    def player(self, state: Any) -> Any:
        return state[-1]

    @abstractmethod
    def draw(self, position: Any) -> Any:
        """A position, as something that a `Picture` can show."""

    @abstractmethod
    def why(self, method: str, *args: Any) -> str:
        """Why a method gives what it does."""


class Question(Case):
    """A call of one method. With a `route`, the game first plays its own way to the state."""

    def __init__(self, rules: Rules, method: str, *args: Any, route: Sequence[Any] = ()) -> None:
        super().__init__(*args, show=rules.draw(args[0][0]) if args else None)
        self.rules, self.method, self.route = rules, method, route
        self.call = f"game.{method}({', '.join(['state', *map(repr, args[1:])] if args else [])})"

    @cached_property
    def wanted(self) -> Any:
        return getattr(self.rules, self.method)(*self.args)

    def put_to(self, game: Any) -> Any:
        """What a game says, when it is given the state in its own class of state."""
        if not self.args:
            return game.start()
        state = game.start()
        for move in self.route:
            game.moves(state)
            state = game.play(state, move)
        state = state if self.route else type(state)(*self.args[0])
        return getattr(game, self.method)(state, *self.args[1:])

    def code(self, name: str) -> str:
        lines = [f"game = {name}({self.rules.setup})"]
        if self.route:
            lines += ["state = game.start()", f"for move in {self.route}:"]
            lines += ["    game.moves(state)", "    state = game.play(state, move)"]
        elif self.args:
            lines.append(f"state = {self.rules.State.__name__}{tuple(self.args[0])}")
        return "\n".join([*lines, self.call])


Positions = Callable[[Random], Iterable[tuple[Rules, Any]]]
"""Gives states to ask about, simplest first, each with the game that it belongs to."""


def check_game(
    trial: Trial, small: Rules, positions: Positions, **mistakes: Sequence[Mistake]
) -> None:
    """Try the methods in order, and then all together in whole games of `small`.

    The `mistakes` are listed by method, and each model is a wrong version of that method.
    """
    judge = partial(_judge, trial)
    for method in METHODS:
        questions = trial.cases(partial(_about, method, positions))
        known = [*COMMON_MISTAKES.get(method, ()), *mistakes.get(method, ())]
        models = [_standing_in(type(small), method, mistake) for mistake in known]
        trial.test(questions, judge, mistakes=models, observe=_observe)
    trial.test(trial.cases(partial(_whole_games, small)), judge)
    trial.summary = "All five methods follow the rules."


def random_game(rules: Rules, rng: Random) -> Iterator[tuple[Any, list[Any]]]:
    """Every state of a game of random moves, with the moves that lead to it."""
    state, route = rules.start(), list[Any]()
    while moves := rules.moves(state):
        yield state, route
        route = [*route, rng.choice(moves)]
        state = rules.play(state, route[-1])
    yield state, route


def _about(method: str, positions: Positions, rng: Random) -> list[Question]:
    if method == "start":
        games = {rules.setup: rules for rules, _ in positions(rng)}
        return [Question(rules, method) for rules in games.values()]
    return [asked for rules, state in positions(rng) for asked in _questions(rules, method, state)]


def _whole_games(rules: Rules, rng: Random) -> Iterator[Question]:
    """Questions about states that the learner's own `play` has made."""
    for _ in range(3):
        for state, route in random_game(rules, rng):
            for method in ("player", "moves", "utility"):
                yield from _questions(rules, method, state, route)


def _questions(rules: Rules, method: str, state: Any, route: Sequence[Any] = ()) -> list[Question]:
    """All that a method may be asked about a state."""
    if method == "play":
        return [Question(rules, method, state, move, route=route) for move in rules.moves(state)]
    if method == "utility" and not rules.is_over(state):
        return []
    return [Question(rules, method, state, route=route)]


def _standing_in(rules: type[Rules], method: str, mistake: Mistake) -> Mistake:
    """A model of one method, as a whole game that is otherwise right."""
    return replace(mistake, like=type(rules.__name__, (rules,), {method: mistake.like}))


def _observe(make_game: Callable[[Any], Any], question: Question) -> Any:
    return _comparable(question, question.put_to(make_game(question.rules.setup)))


def _comparable(question: Question, result: Any) -> Any:
    """A result as it is judged: the order of moves does not matter."""
    return Counter(result) if question.method == "moves" and result is not ANY else result


def _judge(trial: Trial, question: Question) -> None:
    game = trial.call(question.rules.setup)
    if missing := [name for name in METHODS if not callable(getattr(game, name, None))]:
        tip = "Keep all five methods, and give nothing else in the class one of their names."
        trial.fail(f"It has no `{missing[0]}` method.", mistake=Mistake("no-method", tip))
    actual, wanted = _ask(trial, question, game), _comparable(question, question.wanted)
    if (mistake := _wrong_kind(question, actual)) or _comparable(question, actual) != wanted:
        problem = f"`{question.method}` is wrong here." if mistake else _problem(question, actual)
        trial.fail(
            f"{problem} {ALONG_THE_ROUTE if question.route else _so_far(question)}".strip(),
            expected=question.wanted,
            actual=actual,
            mistake=mistake,
            why=lambda: question.rules.why(question.method, *question.args),
            show=lambda: _pictures(question, actual),
        )
    if _comparable(question, again := _ask(trial, question, game)) != wanted:
        problem = f"`{question.method}` is right at first, but not when it is asked again."
        trial.fail(problem, expected=question.wanted, actual=again, mistake=CHANGES_GAME)
    if question.rules.fixed_order and again != actual:
        tip = "Any order will do, but it must be the same each time, so that a search repeats."
        trial.fail("The order of the moves changes.", mistake=Mistake("shuffles", tip))
    if trial.run(game.start) != question.rules.start():
        trial.fail("After this call, `start` gives another state.", mistake=CHANGES_GAME)


def _ask(trial: Trial, question: Question, game: Any) -> Any:
    """Put a question. If the method is the next to be written, say how far the learner has got."""
    try:
        return trial.run(question.put_to, game)
    except NotImplementedError as error:
        unwritten = extract_tb(error.__traceback__)[-1].name
        if unwritten != question.method or unwritten == question.rules.first_to_write:
            raise
    trial.case = None
    problem = f"{_so_far(question)} Next, write `{question.method}`."
    trial.fail(problem, mistake=Mistake("unfinished", ""))


def _so_far(question: Question) -> str:
    done = ", ".join(f"`{name}`" for name in METHODS[: METHODS.index(question.method)])
    return f"So far so good: {done}." if done else ""


def _wrong_kind(question: Question, actual: Any) -> Mistake | None:
    """What is amiss with a result that is not even the right kind of thing."""
    method, fields = question.method, question.rules.State._fields
    if actual is None:
        return NO_RETURN
    if method == "player" and actual not in (MAX, MIN):
        return NOT_A_PLAYER
    if method == "moves":
        if not isinstance(actual, list | tuple):
            return NOT_A_LIST
        if not all(isinstance(move, str | tuple) and _is_frozen(move) for move in actual):
            return MOVE_FORM
    if method in ("start", "play"):
        if getattr(actual, "_fields", None) != fields or not isinstance(actual[0], tuple | list):
            made = f"{question.rules.State.__name__}({', '.join(fields)})"
            return Mistake("not-a-state", f"A state is `{made}`, and its first part is a tuple.")
        if not _is_frozen(actual):
            return MUTABLE
        if actual.player not in (MAX, MIN):
            return NOT_A_PLAYER
    return None


def _is_frozen(value: Any) -> bool:
    return all(map(_is_frozen, value)) if isinstance(value, tuple) else isinstance(value, Hashable)


def _problem(question: Question, actual: Any) -> str:
    """Which part of a result of the right kind is wrong."""
    method, wanted = question.method, question.wanted
    if method == "moves":
        if extra := [move for move in actual if move not in wanted]:
            return f"`moves` lists `{extra[0]!r}`, which is not legal here."
        if missing := [move for move in wanted if move not in actual]:
            return f"`moves` leaves out `{missing[0]!r}`."
        return "`moves` lists a move more than once."
    if method in ("start", "play") and actual[0] == wanted[0]:
        return f"`{method}` gets the position right, but it should be {wanted.player}'s turn."
    return f"`{method}` is wrong here."


def _pictures(question: Question, actual: Any) -> list[Picture] | None:
    if question.method != "play":
        return None
    draw = question.rules.draw
    pictures = [Picture(question.show, "Before"), Picture(draw(question.wanted[0]), "Expected")]
    with suppress(Exception):  # a wrong position may be too wrong to draw
        pictures.append(Picture(draw(actual[0]), "Yours"))
    return pictures

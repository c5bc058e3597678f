"""Judge a game that the learner wrote: one method, on one small state, at a time."""

from abc import abstractmethod
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cached_property, partial
from numbers import Integral
from random import Random
from traceback import extract_tb
from typing import Any, ClassVar, NoReturn
from unittest.mock import ANY

from gamecore import MAX, MIN, Game
from gamecore.grading.kit import NO_RETURN, Case, Mistake, Picture, Trial

METHODS = ("start", "player", "moves", "play", "utility")

A_PLAYER = "A player is `MAX` or `MIN`, written with no quotes, and never `True` or `False`."
NOT_A_PLAYER = Mistake("not-a-player", A_PLAYER)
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

    @abstractmethod
    def objection(self, state: Any, move: Any) -> str:
        """Why a move is not legal, as a clause."""

    @abstractmethod
    def difference(self, wanted: Any, position: Any) -> str:
        """How a position differs from the one wanted, as a sentence."""

    def simpler(self, state: Any) -> Iterable[Any]:
        """States with a little less in them."""
        return ()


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

    def smaller(self) -> Iterator["Question"]:
        for state in self.rules.simpler(self.args[0]) if self.args and not self.route else ():
            questions = _questions(self.rules, self.method, state)
            yield from (question for question in questions if question.args[1:] == self.args[1:])


Positions = Callable[[Random], Iterable[tuple[Rules, Any]]]
"""Gives states to ask about, simplest first, each with the game that it belongs to."""


def check_game(
    trial: Trial, small: Rules, positions: Positions, mistakes: Mapping[str, Sequence[Mistake]]
) -> None:
    """Try the methods in order, and then all together in whole games of `small`.

    The `mistakes` are listed by method, and each model is a wrong version of that method.
    """
    judge = partial(_judge, trial)
    for method in METHODS:
        questions = trial.cases(partial(_about, method, positions))
        models = [_standing_in(type(small), method, m) for m in mistakes.get(method, ())]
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
    for _ in range(3):
        for state, route in random_game(rules, rng):
            for method in METHODS[1:]:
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
    if not callable(mistake.like):
        return mistake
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
    actual = _ask(trial, question, game)
    _judge_kind(trial, question, actual)
    wanted = _comparable(question, question.wanted)
    if _comparable(question, actual) != wanted:
        _fail(trial, question, actual)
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


def _judge_kind(trial: Trial, question: Question, actual: Any) -> None:
    """Fail a result that is not even the right kind of thing."""
    method, state = question.method, question.rules.State

    def fail(problem: str, mistake: Mistake) -> None:
        trial.fail(
            f"`{method}` {problem}.", expected=question.wanted, actual=actual, mistake=mistake
        )

    if actual is None:
        fail("gave back nothing", NO_RETURN)
    elif method == "player" and actual not in (MAX, MIN):
        fail("did not give back a player", NOT_A_PLAYER)
    elif method == "moves":
        if not isinstance(actual, list | tuple):
            fail("did not give back a list", NOT_A_LIST)
        if not all(isinstance(move, str) or _is_pair(move) for move in actual):
            fail("lists something that is not a move", MOVE_FORM)
    elif method in ("start", "play"):
        if getattr(actual, "_fields", None) != state._fields:
            parts = ", ".join(state._fields)
            tip = f"A state has two parts. Make it with `{state.__name__}({parts})`."
            fail("did not give back a state", Mistake("not-a-state", tip))
        if _holds_a_list(actual):
            fail("gave back a state that holds a list", MUTABLE)
        if not isinstance(actual[0], tuple):
            tip = f"The first part of a state is its `{state._fields[0]}`, as a tuple."
            fail("gave back a state with the wrong parts", Mistake("not-a-state", tip))
        if actual.player not in (MAX, MIN):
            fail("gave back a state whose `player` is not a player", NOT_A_PLAYER)


def _holds_a_list(value: Any) -> bool:
    return isinstance(value, list) or (isinstance(value, tuple) and any(map(_holds_a_list, value)))


def _is_pair(move: Any) -> bool:
    return isinstance(move, tuple) and [isinstance(part, Integral) for part in move] == [True, True]


def _fail(trial: Trial, question: Question, actual: Any) -> NoReturn:
    """Say which rule a result of the right kind breaks."""
    rules, method, wanted = question.rules, question.method, question.wanted
    problem, is_drawn = f"`{method}` is wrong here.", False
    if method == "moves":
        problem = _wrong_moves(question, actual)
    elif method in ("start", "play") and actual[0] == wanted[0]:
        problem = f"`{method}` gets the position right, but it should be {wanted.player}'s turn."
    elif method in ("start", "play"):
        problem += f" {rules.difference(wanted[0], actual[0])}"
        is_drawn = True
    if question.route:
        problem += " This state was reached by playing moves through the same game object."
    trial.fail(
        problem if question.route else f"{problem} {_so_far(question)}".strip(),
        expected=wanted,
        actual=actual,
        why=lambda: rules.why(method, *question.args),
        show=lambda: _before_and_after(question, actual) if is_drawn else None,
    )


def _wrong_moves(question: Question, actual: Sequence[Any]) -> str:
    for move in actual:
        if move not in question.wanted:
            return (
                f"`moves` lists `{move!r}`, but {question.rules.objection(question.args[0], move)}."
            )
    for move in question.wanted:
        if move not in actual:
            return f"`moves` leaves out the legal move `{move!r}`."
    return f"`moves` lists `{max(actual, key=actual.count)!r}` more than once."


def _before_and_after(question: Question, actual: Any) -> list[Picture]:
    pictures = [Picture(question.show, "Before")] if question.args else []
    pictures.append(Picture(question.rules.draw(question.wanted[0]), "Expected"))
    with suppress(Exception):  # a wrong position may be too wrong to draw
        pictures.append(Picture(question.rules.draw(actual[0]), "Yours"))
    return pictures


PLAYER_MISTAKES = [
    Mistake(
        "wrong-player",
        "That is the player who has just moved. `player` says who moves next.",
        lambda game, state: -state.player,
    ),
    *(
        Mistake(
            "ignores-state",
            "You give the same player for every state. The game object cannot keep track of the "
            "turn, since a search jumps about the tree. Read it from the `state`.",
            lambda game, state, side=side: side,
        )
        for side in (MAX, MIN)
    ),
]
TURN_MISTAKES = [
    Mistake(
        "same-player",
        "After a move it is the other player's turn, and the new state has to say so.",
        lambda game, state, move: (ANY, state.player),
    ),
    *(
        Mistake(
            "same-player",
            f"The turn always goes to {side}. Who moves next depends on `state.player`.",
            lambda game, state, move, side=side: (ANY, side),
        )
        for side in (MAX, MIN)
    ),
]

"""What the play widget's menus offer, and what has been chosen in them."""

import os
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from gamecore import bots
from gamecore.arena.entrants.botfile import bot_name, find_bots
from gamecore.arena.entrants.seats import Entrant, name_of, resolve
from gamecore.errors import GameError, suggest
from gamecore.game import AnyGame, Evaluate, own_name
from gamecore.games.catalog import make_game
from gamecore.games.checkers import Checkers
from gamecore.games.chess import Chess
from gamecore.games.chess.config import config_names
from gamecore.games.tictactoe import TicTacToe
from gamecore.widgets.board.appearance import View
from gamecore.widgets.playing.notebook import (
    looks_like_a_bot,
    notebook_bots,
    notebook_evaluations,
    parameters,
)

HUMAN, SEARCH, GIVEN = "human", "alphabeta", "given"
TITLES = {"tictactoe": "Tic-tac-toe", "checkers": "Checkers", "chess": "Chess"}
KINDS: dict[type, str] = {TicTacToe: "tictactoe", Checkers: "checkers", Chess: "chess"}
DEPTHS, USUAL_DEPTH = range(1, 13), 3
BUILT_IN, NOTEBOOK, FILES = "Built in", "This notebook", "Files"
DOUBTFUL = "Other functions, perhaps not bots"


class Option(NamedTuple):
    """One line of a menu, and the `thing` that it stands for."""

    text: str
    group: str = ""
    thing: Any = None


def _menu(value: str, options: dict[str, Option]) -> View:
    rows = [(key, option.text, option.group) for key, option in options.items()]
    return {"value": value, "options": sorted(rows, key=lambda row: row[2] == DOUBTFUL)}


def _options(things: Iterable[tuple[str, Any]], group: str) -> dict[str, Option]:
    return {f"{group}:{name}": Option(name, group, thing) for name, thing in things}


class GameMenu:
    """The game, its board and crazy mode. The game that was `given` stays on the menu."""

    def __init__(self, given: AnyGame) -> None:
        self.given = self.game = given
        self._config = "standard"
        if type(given) is Chess:
            self._config = given.name if _is_as_shipped(given) else GIVEN
        self._has_own_board = self._config == GIVEN

    @property
    def _kind(self) -> str:
        return KINDS.get(type(self.game), GIVEN)

    def choose(self, game: str = "", config: str = "", crazy: bool | None = None) -> None:
        """Change one of the menus. Choosing crazy mode again deals again."""
        kind, config = game or self._kind, config or self._config
        if kind != "chess":
            self.game = self.given if kind == GIVEN else make_game(kind)
            return
        if crazy is None:
            crazy = isinstance(self.game, Chess) and self.game.crazy
        own = isinstance(self.given, Chess) and config == GIVEN and _undealt(self.given)
        self.game, self._config = Chess(own or config, crazy=crazy), config

    def view(self) -> View:
        games = {kind: Option(title) for kind, title in TITLES.items()}
        if type(self.given) not in KINDS:
            games[GIVEN] = Option(type(self.given).__name__)
        view = {"game": _menu(self._kind, games), "config": None, "crazy": None, "seed": None}
        if type(self.game) is Chess:
            folders = (Path(up, "chess_configs") for up in (".", ".."))
            nearby = [path.stem for folder in folders for path in folder.glob("*.json")]
            configs = {name: Option(name) for name in sorted({*config_names(), *nearby})}
            if self._has_own_board:
                configs[GIVEN] = Option(f"{own_name(self.given)} (yours)")
            config = _menu(self._config, configs)
            return view | {"config": config, "crazy": self.game.crazy, "seed": self.game.seed}
        return view


def _undealt(game: Chess) -> dict[str, Any]:
    """A game's config, with its usual back rank in place of a crazy deal."""
    config = game.config
    return {**config, "start": ""} if game.crazy and config.get("back_rank") else config


def _is_as_shipped(game: Chess) -> bool:
    return game.name in config_names() and Chess(_undealt(game)).config == Chess(game.name).config


@dataclass
class Choice:
    """Who plays one side. The strategy and depth count only for a player that takes them."""

    player: str
    strategy: str = ""
    depth: int | None = None


class PlayerMenus:
    """Each side's player: a person, a built-in bot, one from the notebook, or a file."""

    def __init__(self, game: AnyGame, players: Iterable[Entrant], evaluate: Any = None) -> None:
        self._game_type, self._evaluate = type(game), evaluate
        self._players = {HUMAN: Option("Human")}
        self._players |= {name: Option(name, BUILT_IN, name) for name in bots.NAMES}
        self._players[SEARCH] = Option("alpha-beta", BUILT_IN)
        self._evaluations: dict[str, Option] = {}
        self.look_around()
        self.choices = [Choice(self._admit(player)) for player in players]

    def look_around(self) -> None:
        """Find new bots, and the latest definitions of the old ones."""
        for name, thing in notebook_bots().items():
            group = NOTEBOOK if looks_like_a_bot(name, thing) else DOUBTFUL
            self._players[f"{NOTEBOOK}:{name}"] = Option(name, group, thing)
        self._evaluations |= _options(notebook_evaluations().items(), NOTEBOOK)
        with suppress(GameError, OSError):  # the working folder may have been deleted
            self._players |= _options(find_bots(Path.cwd()).items(), FILES)

    def _admit(self, player: Entrant) -> str:
        """The menu's key for a player given to `play`, which joins the menu if need be."""
        if isinstance(player, str) and (key := player.strip().lower()) in self._players:
            return key
        if isinstance(player, str) and not os.path.isfile(player):
            files = [option.thing for option in self._players.values() if option.group == FILES]
            known = [HUMAN, *bots.NAMES, SEARCH, *map(os.path.relpath, files)]
            raise GameError(f"There is no player or file {player!r:.80}. {suggest(player, known)}")
        entrant = resolve(player)  # or a clear error
        thing, name, group = player, name_of(entrant), NOTEBOOK
        if isinstance(player, str | os.PathLike):
            thing, name, group = Path(player).absolute(), bot_name(player), FILES
        elif name in bots.NAMES and player is bots.named(name):
            return name
        for key, option in self._players.items():
            if option.thing == thing:
                return key
        self._players[key := f"{GIVEN}:{len(self._players)}"] = Option(name, group, thing)
        return key

    def choose(self, side: int, player: str = "", strategy: str = "", depth: str = "") -> None:
        """Change one of a side's menus."""
        if player in self._players:
            self.choices[side] = Choice(player)
        choice = self.choices[side]
        choice.strategy = strategy or choice.strategy
        choice.depth = int(depth) if depth else choice.depth

    def is_human(self, side: int) -> bool:
        return self.choices[side].player == HUMAN

    def name(self, side: int) -> str:
        return self._players[self.choices[side].player].text.removesuffix("_ChessPlayer")

    def evaluate(self, game: AnyGame) -> Evaluate[Any] | None:
        """The evaluation given to `play`, while the game is one that it was meant for."""
        return self._evaluate if type(game) is self._game_type else None

    def bot(self, game: AnyGame, side: int) -> Entrant:
        """A side's bot, as it is defined now."""
        self.look_around()
        choice = self.choices[side]
        if choice.player == SEARCH:
            strategy, strategies = self._strategies(game, choice)
            return bots.searcher(strategies[strategy].thing, depth=self._depth(choice))
        thing: Any = self._players[choice.player].thing
        return partial(thing, depth=choice.depth) if choice.depth else thing

    def helper(self, game: AnyGame) -> Entrant:
        """The bot behind "Move for me"."""
        evaluate = None if bots.evaluations(game) else self.evaluate(game)
        return bots.searcher(evaluate, seconds=1) if evaluate else "strong"

    def _strategies(self, game: AnyGame, choice: Choice) -> tuple[str, dict[str, Option]]:
        """The key of the chosen evaluation, and all those on offer."""
        options = _options(bots.evaluations(game).items(), BUILT_IN)
        options = options or {"none": Option("wins only", BUILT_IN)}
        if evaluate := self.evaluate(game):
            options = _options([(name_of(evaluate), evaluate)], NOTEBOOK) | options
        options |= self._evaluations
        return choice.strategy if choice.strategy in options else next(iter(options)), options

    def _depth(self, choice: Choice) -> int | None:
        """How deep a player looks; None for one that takes no depth."""
        if choice.player == SEARCH:
            return choice.depth or USUAL_DEPTH
        own = parameters(self._players[choice.player].thing).get("depth")
        return choice.depth or own.default if own and type(own.default) is int else None

    def view(self, game: AnyGame) -> list[View]:
        seats = []
        for choice in self.choices:
            seat = {"player": _menu(choice.player, self._players)}
            if choice.player == SEARCH:
                seat["strategy"] = _menu(*self._strategies(game, choice))
            if (depth := self._depth(choice)) is not None:
                depths = {str(number): Option(str(number)) for number in sorted({*DEPTHS, depth})}
                seat["depth"] = _menu(str(depth), depths)
            seats.append(seat)
        return seats

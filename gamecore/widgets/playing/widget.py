"""The play widget. It shows a `GameInPlay`, and turns the page's messages into calls on it."""

import random
import re
import threading
from collections.abc import Callable
from numbers import Real
from os import PathLike
from pathlib import Path
from typing import Any

import traitlets

from gamecore.arena.entrants.seats import Entrant
from gamecore.arena.playing.play import check_limits
from gamecore.arena.records.record import Record
from gamecore.arena.referee import Referee
from gamecore.errors import GameError, whole_number
from gamecore.files import unused_path
from gamecore.game import AnyGame, Evaluate, check_game
from gamecore.games.catalog import describe_game, make_game
from gamecore.jobs.errors import failure_of
from gamecore.widgets.base import Widget, script, style
from gamecore.widgets.board.appearance import Appearance, View, still_picture
from gamecore.widgets.playing.game_in_play import GameInPlay
from gamecore.widgets.playing.menus import GameMenu, PlayerMenus
from gamecore.widgets.playing.notebook import current_run
from gamecore.widgets.playing.panel import panel_view

SAVED_GAMES = Path("games")

_made_by_cell: dict[str, tuple[str, list["Play"]]] = {}
"""For each cell, its latest run and the widgets which that run made."""


def play(
    game: AnyGame | str | PathLike[str] | None = None,
    first: Entrant = "human",
    second: Entrant = "greedy",
    *,
    start: Any = None,
    seconds: float | None = None,
    evaluate: Evaluate[Any] | None = None,
    pause: float = 0.3,
    seed: int | None = None,
) -> "Play":
    """A board to play on. Make it a cell's last line, or pass it to `display`.

    A player is `"human"`, a built-in bot's name, `"alphabeta"`, a function `bot(game, state)`,
    a `ChessPlayer` class or a bot file. `start` is a state or its text, and `seconds` puts each
    side on a clock. `evaluate` drives the evaluation bar, and is alpha-beta's first strategy.
    Bots wait for `pause` seconds before each move, and `seed` repeats their random choices.
    """
    if game is None or isinstance(game, str | PathLike):
        game = make_game("standard" if game == "chess" else game or "tictactoe")
    check_game(game)
    check_limits(seconds, None)
    if not (isinstance(pause, Real) and 0 <= pause <= 60):
        raise GameError(f"The pause must be from 0 to 60 seconds, not {pause!r:.60}.")
    widget = Play(
        Referee(game, start=start),
        PlayerMenus(game, (first, second), evaluate),
        seconds=None if seconds is None or seconds == float("inf") else float(seconds),
        pause=float(pause),
        rng=random.Random(None if seed is None else whole_number(seed, "The seed")),
    )
    _replace_earlier_runs(widget)
    return widget


def _replace_earlier_runs(widget: "Play") -> None:
    """Stop the bots of the widgets that this cell made the last time it ran."""
    if not (current := current_run()):
        return
    cell, run = current
    earlier_run, widgets = _made_by_cell.get(cell, (run, []))
    if earlier_run != run:
        while widgets:
            widgets.pop()._rest()
    _made_by_cell[cell] = run, [*widgets, widget]


class Play(Widget):
    """What `play` returns. Its bots start when it appears, or at `move` or `wait`."""

    _esm = script("playing/play.js")
    _css = style("board/board.css")
    # Four traits, so that a bot's progress does not redraw the board under a player's hand.
    _board = traitlets.Dict().tag(sync=True)
    _panel = traitlets.Dict().tag(sync=True)
    _menus = traitlets.Dict().tag(sync=True)
    _talk = traitlets.Dict().tag(sync=True)

    def __init__(self, referee: Referee[Any, Any], players: PlayerMenus, **options: Any) -> None:
        self._lock = threading.RLock()
        self._settled = threading.Condition(self._lock)
        self._games, self._players = GameMenu(referee.game), players
        self._start, self._options = referee.start, options
        self._serial, self._views, self._asleep = 0, 0, True
        self._sit_down(referee)
        super().__init__()
        self._show_board()  # a broken game fails here, in the learner's cell
        self._show_panel()
        self._show()
        self.on_msg(self._receive)

    @property
    def game(self) -> AnyGame:
        """The game on the board, which the menus may have changed."""
        return self._in_play.game

    @property
    def state(self) -> Any:
        """The position on the board."""
        return self._in_play.referee.state

    @property
    def record(self) -> Record:
        """The game so far, to save or to `replay`."""
        with self._lock:
            return self._in_play.record()

    def move(self, move: Any) -> None:
        """Make a person's move, as a click would."""
        with self._lock:
            self._wake()
            self._in_play.move(move)

    def wait(self, seconds: float | None = None) -> Record:
        """Block until a person is to move, a bot fails or the game ends; then give the record."""
        with self._settled:
            self._wake()
            if not self._settled.wait_for(lambda: not self._in_play.thinking, seconds):
                raise TimeoutError(f"A bot is still thinking after {seconds} s.")
            return self.record

    def close(self) -> None:
        """End the bots, and take the widget off the page."""
        if getattr(self, "comm", None):
            self._rest()
        super().close()

    def _rest(self) -> None:
        with self._lock:
            self._in_play.stop()

    def _sit_down(self, referee: Referee[Any, Any]) -> None:
        self._appearance = Appearance(referee.game, self._players.evaluate(referee.game))
        self._in_play = GameInPlay(
            referee,
            self._players,
            lock=self._lock,
            changed=self._show,
            talked=self._show_talk,
            **self._options,
        )
        self._face_the_player()

    def _face_the_player(self) -> None:
        plays_second = self._players.is_human(1) and not self._players.is_human(0)
        self._appearance.flipped = self._appearance.can_flip and plays_second

    # What the page asks for.

    def _receive(self, _widget: object, message: View, _buffers: object) -> None:
        details = dict(message)
        with self._lock:
            in_play = self._in_play
            actions: dict[str, Callable[..., object]] = {
                "move": self._clicked,
                "undo": in_play.undo,
                "resign": in_play.resign,
                "move_for_me": in_play.move_for_me,
                "stop": in_play.interrupt,
                "resume": in_play.resume,
                "flag": in_play.flag,
                "new_game": self._new_game,
                "game": self._change_game,
                "seat": self._change_seat,
                "flip": self._flip,
                "save": self._save,
                "look_around": self._look_around,
                "shown": self._shown,
                "hidden": self._hidden,
            }
            try:
                actions[details.pop("action")](**details)
            except Exception as error:  # Jupyter would hide it in the log
                ours = isinstance(error, GameError) and not failure_of(error).frames
                self._in_play.problem = str(error if ours else failure_of(error))
                self._serial += 1  # takes back a piece that the page has already moved
                self._show()

    def _clicked(self, index: int, serial: int) -> None:
        if serial == self._serial and self._in_play.can_move:  # else the board has changed since
            self.move(self.game.moves(self.state)[index])

    def _new_game(self) -> None:
        game = self._games.game
        referee = Referee(game, start=self._start if game is self._games.given else None)
        self._in_play.stop()
        self._sit_down(referee)
        self._in_play.resume()

    def _change_game(self, **choice: Any) -> None:
        self._games.choose(**choice)
        self._new_game()

    def _change_seat(self, **choice: Any) -> None:
        self._players.choose(**choice)
        if "player" in choice:
            self._face_the_player()
        self._in_play.reseat()

    def _flip(self) -> None:
        self._appearance.flipped = not self._appearance.flipped
        self._show()

    def _save(self) -> None:
        record = self.record
        stem = "_vs_".join(re.sub(r"[^\w-]+", "_", name)[:40] for name in record.names)
        record.save(path := unused_path(lambda number: SAVED_GAMES / f"{stem}_{number}.json"))
        own_game = ", game=game" if not describe_game(self.game) else ""
        self._in_play.notice = f'Saved. To watch it again: replay("{path.as_posix()}"{own_game})'
        self._show()

    def _look_around(self) -> None:
        self._players.look_around()
        self._show()

    def _shown(self) -> None:
        self._views += 1
        self._wake()
        self._show()  # a new view needs the clocks as they are now

    def _hidden(self) -> None:
        self._views -= 1
        if self._views <= 0 and not self._in_play.paused:
            self._asleep = True
            self._in_play.stop()

    def _wake(self) -> None:
        if self._asleep:
            self._asleep = False
            self._in_play.resume()

    # What the page is shown.

    def _show(self) -> None:
        with self.hold_sync():
            try:
                self._show_board()
                self._show_panel()
            except Exception as error:  # in a learner's game or grid
                self._panel = self._panel | {"problem": str(failure_of(error)), "can_undo": True}
            self._menus = self._games.view() | {"seats": self._players.view(self.game)}
            self._show_talk()
        with self._settled:
            self._settled.notify_all()

    def _show_board(self) -> None:
        referee = self._in_play.referee
        states = [*referee.history, referee.state]
        board = self._appearance.board(states, referee.moves, can_move=self._in_play.can_move)
        if board | {"serial": self._serial} != self._board:
            self._serial += 1
            self._board = board | {"serial": self._serial}

    def _show_talk(self) -> None:
        reports = [{"text": text, "fraction": fraction} for text, fraction in self._in_play.reports]
        self._talk = {"reports": reports, "printed": self._in_play.printed}

    def _show_panel(self) -> None:
        stopped = self._in_play.paused and not self._asleep
        self._panel = panel_view(self._in_play, self._appearance, stopped=stopped)

    def _still(self) -> dict[str, str]:
        with self._lock:
            names = " against ".join(self._players.name(side) for side in (0, 1))
            return still_picture(self._board, names)

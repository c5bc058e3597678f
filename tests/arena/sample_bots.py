"""Bot files for the tests: a sound one, and one of each faulty kind."""

from textwrap import dedent, indent

PLAYER = """\
import os, random, sys, time
from chess_player import ChessPlayer
{top}

class {name}_ChessPlayer(ChessPlayer):
    def __init__(self, board, color):
        super().__init__(board, color)
{setup}

    def get_move(self, your_remaining_time, opp_remaining_time, prog_stuff):
{move}
        return random.choice(self.board.get_all_available_legal_moves(self.color))
"""

FAULTY = {  # name: (the fault expected, the bot's code)
    "crasher": ("crash", {"move": "1 / 0"}),
    "cheat": ("illegal move", {"move": "return ('a1', 'f6')"}),
    "mute": ("illegal move", {"move": "return None"}),
    "quitter": ("exit", {"move": "sys.exit(3)"}),
    "vanisher": ("exit", {"move": "os._exit(3)"}),
    "asker": ("input", {"move": "input('Your move? ')"}),
    "flooder": ("print flood", {"move": "while True: print('x' * 100_000)"}),
    "hog": ("memory", {"move": "bytearray(20 * 10**9)"}),
    "sleeper": ("timeout", {"move": "time.sleep(600)"}),
    "unbuilt": ("timeout", {"setup": "time.sleep(600)"}),
    "needy": ("load", {"top": "import a_module_that_is_not_installed"}),
    "garbled": ("load", {"top": "def oops(:"}),
}


def write_player(folder, name, *, top="", setup="", move=""):
    path = folder / f"{name}_ChessPlayer.py"
    parts = {"setup": indent(setup, " " * 8), "move": indent(move, " " * 8)}
    return write(path, PLAYER.format(name=name, top=top, **parts))


def write_function(path, body="return random.choice(game.moves(state))", *, top=""):
    return write(path, f"import random\n{top}\n\ndef bot(game, state):\n{indent(body, '    ')}\n")


def write(path, source):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(dedent(source), encoding="utf-8")
    return path


class Nim:
    """A learner's game: the five methods and nothing else. Taking the last stick wins."""

    def start(self):
        return (5, 1)

    def player(self, state):
        return state[1]

    def moves(self, state):
        return [("take", count) for count in (1, 2) if count <= state[0]]

    def play(self, state, move):
        return (state[0] - move[1], -state[1])

    def utility(self, state):
        return -state[1]


def first_move(game, state):
    return game.moves(state)[0]

"""What a lesson's module in `exercises/` imports. `docs/authoring.md` works through an example."""

from gamecore.diagnosis.cases import Case, Mistake, OneOf, Raised, Spelled, same
from gamecore.diagnosis.judge import Judgement
from gamecore.diagnosis.problem import SearchProblem
from gamecore.diagnosis.replay.departure import first_departure
from gamecore.diagnosis.shrinking import smaller_states
from gamecore.game import AnyGame, Evaluate, move_path, side_name
from gamecore.games.tictactoe import TicTacToeState
from gamecore.games.tree import TreeState
from gamecore.grading.lesson import Lesson
from gamecore.grading.matches import Played, play_tier
from gamecore.grading.positions import line_of_play, random_states
from gamecore.grading.result import Picture
from gamecore.grading.tiers import BEATS_RANDOM, BEATS_WEAK, Tier
from gamecore.grading.trial import NO_RETURN, Trial
from gamecore.render.grid import Square
from gamecore.render.tree_node import TreeNode
from gamecore.search.recording import OverBudget, RecordingGame
from gamecore.search.watching import Order

__all__ = [
    "BEATS_RANDOM",
    "BEATS_WEAK",
    "NO_RETURN",
    "AnyGame",
    "Case",
    "Evaluate",
    "Judgement",
    "Lesson",
    "Mistake",
    "OneOf",
    "Order",
    "OverBudget",
    "Picture",
    "Played",
    "Raised",
    "RecordingGame",
    "SearchProblem",
    "Spelled",
    "Square",
    "TicTacToeState",
    "Tier",
    "TreeNode",
    "TreeState",
    "Trial",
    "first_departure",
    "line_of_play",
    "move_path",
    "play_tier",
    "random_states",
    "same",
    "side_name",
    "smaller_states",
]

"""Check a function that walks a whole game tree. The library's trace says what is in it."""
from gamecore.grading.kit import Mistake
ONLY_TICTACTOE = Mistake(
    "only-tictactoe",
    "It works for tic-tac-toe, but this is another game. Ask the `game` that you are given, not "
    "`tictactoe`, and do not look at `state.board`.",
)

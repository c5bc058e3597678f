"""The smallest `ChessPlayer`. To start your own, put your id in the file's name and the class's."""

import random
from typing import Any

from chess_player import ChessPlayer


class example_ChessPlayer(ChessPlayer):
    def get_move(
        self, your_remaining_time: float, opp_remaining_time: float, prog_stuff: Any
    ) -> tuple[str, str]:
        moves = self.board.get_all_available_legal_moves(self.color)
        prog_stuff.text.set(f"Choosing among {len(moves)} moves")
        return random.choice(moves)

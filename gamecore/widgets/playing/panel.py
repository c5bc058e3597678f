"""What the play widget shows beside the board."""

from gamecore.widgets.board.appearance import Appearance, View
from gamecore.widgets.playing.game_in_play import GameInPlay


def panel_view(in_play: GameInPlay, appearance: Appearance, *, stopped: bool) -> View:
    """The clocks, the status, the move list and which buttons work."""
    referee, outcome = in_play.referee, in_play.outcome
    moves = appearance.move_list(referee.history, referee.moves)
    if outcome:
        headline, detail = appearance.result(outcome)
    else:
        headline, detail = _status(in_play, appearance, moves, stopped)
    score = appearance.bar.reading(referee.state, outcome.utility if outcome else None)
    active = None if outcome else in_play.side
    return {
        "seats": [_seat(in_play, side, side == active) | appearance.sides[side] for side in (0, 1)],
        "headline": headline,
        "detail": detail,
        "moves": moves,
        "score": score,
        "colours": appearance.colours,
        "flipped": appearance.flipped,
        "can_flip": appearance.can_flip,
        "over": bool(outcome),
        "paused": stopped and not outcome,
        "can_undo": in_play.can_undo,
        "can_move": in_play.can_move,
        "notice": in_play.notice,
        "problem": in_play.problem or appearance.bar.problem,
    }


def _status(
    in_play: GameInPlay, appearance: Appearance, moves: list[tuple[int, str]], stopped: bool
) -> tuple[str, str]:
    name = appearance.sides[in_play.side]["name"]
    if stopped:
        return "Stopped", f"Press Continue, or move for {name}."
    last = f"{appearance.sides[moves[-1][0]]['name']} played {moves[-1][1]}." if moves else ""
    return f"{name} is thinking" if in_play.thinking else f"{name} to move", last


def _seat(in_play: GameInPlay, side: int, active: bool) -> View:
    return {
        "active": active,
        "thinking": active and in_play.thinking,
        "running": active and in_play.clock_runs,
        "used": in_play.time_used(side),
        "limit": in_play.seconds,
    }

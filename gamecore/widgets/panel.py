"""What the play widget shows beside the board."""

from gamecore.widgets.scene import Scene, View
from gamecore.widgets.sitting import Sitting


def panel_view(sitting: Sitting, scene: Scene, *, stopped: bool) -> View:
    """The clocks, the status, the move list and which buttons work."""
    referee, outcome = sitting.referee, sitting.outcome
    moves = scene.move_list(referee.history, referee.moves)
    if outcome:
        headline, detail = scene.result(outcome)
    else:
        headline, detail = _status(sitting, scene, moves, stopped)
    score = scene.gauge.reading(referee.state, outcome.utility if outcome else None)
    active = None if outcome else sitting.side
    return {
        "seats": [_seat(sitting, side, side == active) | scene.sides[side] for side in (0, 1)],
        "headline": headline,
        "detail": detail,
        "moves": moves,
        "score": score,
        "colours": scene.colours,
        "flipped": scene.flipped,
        "can_flip": scene.can_flip,
        "over": bool(outcome),
        "paused": stopped and not outcome,
        "can_undo": sitting.can_undo,
        "can_move": sitting.can_move,
        "notice": sitting.notice,
        "problem": sitting.problem or scene.gauge.problem,
    }


def _status(
    sitting: Sitting, scene: Scene, moves: list[tuple[int, str]], stopped: bool
) -> tuple[str, str]:
    name = scene.sides[sitting.side]["name"]
    if stopped:
        return "Stopped", f"Press Continue, or move for {name}."
    last = f"{scene.sides[moves[-1][0]]['name']} played {moves[-1][1]}." if moves else ""
    return f"{name} is thinking" if sitting.thinking else f"{name} to move", last


def _seat(sitting: Sitting, side: int, active: bool) -> View:
    return {
        "active": active,
        "thinking": active and sitting.thinking,
        "running": active and sitting.clock_runs,
        "used": sitting.time_used(side),
        "limit": sitting.seconds,
    }

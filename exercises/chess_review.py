"""Going over the games of a chess bot that fell short, as a coach would."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from gamecore import MAX, MIN, Chess, bots, search
from gamecore.games.chess import ChessState
from gamecore.grading.kit import Mistake, Picture, Played

MOVES_REVIEWED = 20
"""From the start of each game. Later on, most moves are forced or no longer matter."""
CLEARLY = 2
"""Pawns by which one move must beat another for any evaluation to prefer it."""

ONE_COLOUR = Mistake(
    "one-colour",
    "It takes free pieces with one colour and not with the other. Is your score always counted "
    "for the side that is choosing?",
)
IGNORES_MATERIAL = Mistake(
    "ignores-material",
    "It leaves most free pieces alone. Does it score the board after each move, from its own "
    "side, and keep the highest score? If it searches, does the opponent choose the lowest?",
)
MISSES_MATE = Mistake(
    "misses-mate",
    "It often has checkmate in one move and plays something else. A checkmate must outrank any "
    "amount of material, and a quicker one must outrank a slower one.",
)
STALEMATES = Mistake(
    "stalemates",
    "It throws wins away by stalemate. A side with no moves has lost only if it is in check; "
    "otherwise the game is drawn, whatever the material.",
)
ONE_PLY = Mistake(
    "one-ply",
    "It grabs whatever it can, even a piece that is defended. Does it look at the opponent's "
    "replies, and expect the one that is worst for you?",
)
TWO_PLIES = Mistake(
    "two-plies",
    "It plays much as `weak` does, so the games are a toss-up. To do better it must see further, "
    "or know more than material.",
)
SHUFFLES = Mistake(
    "shuffles",
    "It moves to and fro until the game is called a draw. When no move wins material, it needs "
    "a reason to make progress, and a way to choose among equal moves other than the first.",
)
LOSES = Mistake(
    "loses",
    "It searches, but not yet well enough. A search that stops after its own capture never sees "
    "the recapture. And when no move wins material, does it have any reason to prefer one?",
)
Found = tuple[Mistake, Picture | None]


@dataclass(frozen=True)
class Choice:
    """One move by the learner's bot."""

    number: int
    game: Chess
    state: ChessState
    move: str

    @cached_property
    def looks(self) -> dict[int, search.Result[str]]:
        """What a search for material finds here, one ply deep and two."""
        count = bots.material(self.game)
        return {depth: search.alphabeta(self.game, self.state, depth, count) for depth in (1, 2)}

    def cost(self, depth: int) -> float:
        """How much worse the move is than the best one, to a search of that depth."""
        after = self.game.play(self.state, self.move)
        got = search.alphabeta(self.game, after, depth - 1, bots.material(self.game))
        return self.state.player * (self.looks[depth].value - got.value)

    @property
    def free_piece(self) -> bool:
        """Whether a capture wins material even after the best reply."""
        gain = self.state.player * (self.looks[2].value - bots.material(self.game)(self.state))
        return CLEARLY <= gain < 100

    def picture(self, better: str, does: str) -> Picture:
        marks = dict.fromkeys(self.game.path(self.state, self.move), "bad")
        marks |= dict.fromkeys(self.game.path(self.state, better), "good")
        caption = f"Game {self.number}: you played {self.move} (red), but {better} (green) {does}."
        return Picture(self.state, caption, marks=marks)


def review(games: Sequence[Played]) -> Found:
    """The most basic weakness that the games show."""
    early = [choice for played in games for choice in list(_choices(played))[:MOVES_REVIEWED]]
    found = _free_pieces(early) or _endings(games)
    if found:
        return found
    grabs = [choice for choice in early if choice.cost(2) >= CLEARLY]
    if grabs and _share([choice.cost(1) < CLEARLY for choice in early]) > 0.97:
        return ONE_PLY, grabs[0].picture(str(grabs[0].looks[2].move), "is safer")
    return TWO_PLIES if len(grabs) < 0.03 * len(early) else LOSES, None


def _free_pieces(choices: Sequence[Choice]) -> Found | None:
    offers = [choice for choice in choices if choice.free_piece]
    refused = [choice for choice in offers if choice.cost(1) >= CLEARLY <= choice.cost(2)]
    shares = {
        side: _share([choice in refused for choice in offers if choice.state.player == side])
        for side in (MAX, MIN)
    }
    worse = max(shares, key=shares.__getitem__)
    if shares[worse] < 0.5:
        return None
    example = next(choice for choice in refused if choice.state.player == worse)
    picture = example.picture(str(example.looks[2].move), "wins material")
    return ONE_COLOUR if min(shares.values()) < 0.3 else IGNORES_MATERIAL, picture


def _endings(games: Sequence[Played]) -> Found | None:
    drawn = [played for played in games if played.score == 0.5]
    if len(drawn) < max(3, sum(played.score == 0 for played in games)):
        return None
    missed = [miss for played in drawn if (miss := _missed_mate(played))]
    stuck = [played for played in drawn if not played.game.moves(played.referee.state)]
    if 2 * len(missed) >= len(drawn):
        return MISSES_MATE, missed[0]
    if 2 * len(stuck) < len(drawn):
        return SHUFFLES, None
    example = stuck[0]
    return STALEMATES, Picture(example.referee.state, f"Game {example.number} ended in stalemate.")


def _missed_mate(played: Played) -> Picture | None:
    for choice in _choices(played):
        result = search.alphabeta(choice.game, choice.state, 1, lambda state: 0)
        if result.value:  # a drawn game, so the mate was not played
            return choice.picture(str(result.move), "is checkmate")
    return None


def _choices(played: Played) -> Iterator[Choice]:
    assert isinstance(played.game, Chess)
    for state, move in zip(played.referee.history, played.referee.moves, strict=True):
        if state.player == played.side:
            yield Choice(played.number, played.game, state, move)


def _share(truths: Sequence[bool]) -> float:
    return sum(truths) / max(len(truths), 1)

"""A check that a bot consistently beats an opponent."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from math import inf
from random import Random
from typing import Any

from gamecore import bots
from gamecore.arena.referee import AnyReferee, Referee, legal_move
from gamecore.bots.turn import Bot, ask
from gamecore.diagnosis.cases import Case, Mistake
from gamecore.errors import IllegalMoveError
from gamecore.game import AnyGame, Player, side_name
from gamecore.grading.result import Picture
from gamecore.grading.tiers import Attempt, Tier
from gamecore.grading.trial import Trial

ILLEGAL_MOVE = Mistake("illegal-move", "A bot must return one of `game.moves(state)`.")
LOSES = Mistake("loses", "Play it in the widget, and look at what it overlooks when it loses.")
DRAWS = Mistake(
    "draws",
    "It seldom loses, but does not finish games off. Does it prefer the quicker win, and can it "
    "tell a win from a draw?",
)


@dataclass(frozen=True)
class Played:
    """A finished game of a tier, from the side that the answer took."""

    number: int
    game: AnyGame
    side: Player
    referee: AnyReferee
    score: float


Review = Callable[[Sequence[Played]], tuple[Mistake, Picture | None] | None]


def play_tier(
    trial: Trial,
    tier: Tier,
    deal: Callable[[int], AnyGame],
    *,
    make_bot: Callable[[], Bot] | None = None,
    opponent: Bot | None = None,
    opening_plies: int = 0,
    max_plies: int | None = None,
    seconds_left: float = inf,
    review: Review | None = None,
) -> None:
    """Play until the tier's verdict is certain, and fail the answer if it falls short.

    `deal(seed)` makes a game, which is played from both sides after `opening_plies` random
    moves. `make_bot()` turns the answer into a bot for each game, if it is not one already.
    `opponent` is the bot to beat, where the tier does not name a built-in one.
    If the answer falls short, `review(games)` may name the mistake and a picture that shows it.

    So that the mark is the same on every machine and for every seed, the games are always the
    same ones, and the clocks stand still at `seconds_left`. Only the exercise's limit on one
    call is enforced.
    """
    deals = trial.randoms()[0]
    seeds = [deals.randrange(10**6) for _ in range(tier.games)]
    rival = opponent or bots.named(tier.opponent)

    def choose(player: Player) -> Any:
        state, turn = referee.state, referee.turn((seconds_left, seconds_left), rng=rng)
        trial.case = Case(game, state)
        if len(referee.moves) < opening_plies:
            return rng.choice(game.moves(state))
        if player != side:
            return ask(rival, game, state, turn)
        move = trial.run(ask, bot, game, state, turn)
        try:
            return legal_move(game, state, move)
        except IllegalMoveError as error:
            trial.fail(f"In game {number + 1}: {error}", mistake=ILLEGAL_MOVE)

    attempt = Attempt(tier)
    scores, setback = attempt.scores, None
    games: list[Played] = []
    for number, side in attempt:
        trial.report(f"Game {number + 1}: {sum(scores):g} of the {tier}", number / tier.games)
        game, rng = deal(seeds[number // 2]), Random(seeds[number // 2])
        bot = trial.run(make_bot) if make_bot else trial.answer
        referee: AnyReferee = Referee(game, max_plies=max_plies)
        outcome = referee.play_out(choose)
        attempt.add(side, outcome.utility)
        games.append(Played(number + 1, game, side, referee, scores[-1]))
        if scores[-1] < 1:
            ending = f"{'drew' if scores[-1] else 'lost'} as {side_name(game, side)}"
            setback = Picture(referee.state, f"Game {number + 1}: you {ending} ({outcome.reason}).")
    trial.case = None
    won, drew, lost = scores.count(1), scores.count(0.5), scores.count(0)
    trial.summary = f"Your bot won {won}, drew {drew} and lost {lost}, and needed {tier}."
    if attempt.passed and len(scores) < tier.games:
        trial.summary += f" That took {len(scores)} games, so the rest were not played."
    if not attempt.passed:
        problem = f"{trial.summary} The games left could not make up the difference."
        found = review(games) if review else None
        mistake, evidence = found or (DRAWS if drew > 2 * lost else LOSES, None)
        trial.fail(problem, mistake=mistake, show=evidence or setback)

import random
from functools import cache, partial
from math import inf
from xml.etree import ElementTree

import pytest

from gamecore import MAX, MIN, Checkers, Chess, TicTacToe, TreeGame, bots, search
from gamecore.errors import GameError
from gamecore.search import WIN
from gamecore.widgets import explore
from gamecore.widgets.explorer import run
from gamecore.widgets.explorer.words import worth

LESSON = TreeGame([[[-2, 4], [15, 0]], [[3, 11], [-7, -9]]])
TEXTBOOK = TreeGame([[3, 12, 8], [2, 4, 6], [14, 5, 2]])


def random_games(count):
    """Ragged trees with many ties, and turns that do not always alternate."""
    rng = random.Random(1)

    def grow(depth):
        if depth == 0 or (depth < 3 and rng.random() < 0.15):
            return rng.randint(-6, 6)
        children = [grow(depth - 1) for _ in range(rng.randint(1, 3))]
        return {rng.choice([MAX, MIN]): children} if rng.random() < 0.1 else children

    return [TreeGame(grow(4), first=rng.choice([MAX, MIN])) for _ in range(count)]


def alphabeta(game, state, alpha=-inf, beta=inf, *, depth=None, evaluate=None, **style):
    """Alpha-beta in many styles, right and wrong."""
    if game.is_over(state):
        if style.get("asks_twice"):
            game.utility(state)
        return (WIN if evaluate else 1) * game.utility(state), None
    if depth == 0 or (depth == 1 and style.get("too_shallow")):
        if not style.get("too_deep"):
            return evaluate(state), None
        depth, style = 1, {}
    side = MAX if style.get("always_max") else game.player(state)
    children = ((move, game.play(state, move)) for move in game.moves(state))
    if style.get("built_first"):
        children = list(children)
    if style.get("backwards"):
        children = list(children)[::-1]
    if style.get("sorts") and not (depth == 1 and style.get("not_last")):
        guess = evaluate or (lambda child: 0)
        score = lambda child: game.utility(child) if game.is_over(child) else guess(child)  # noqa: E731
        children = sorted(children, key=lambda pair: -side * score(pair[1]))
    best, best_move, window = -side * inf, None, (alpha, beta)
    for move, child in children:
        bounds = (-inf, inf) if style.get("keeps_bounds") else (alpha, beta)
        below = None if depth is None else depth - 1
        value, _ = alphabeta(game, child, *bounds, depth=below, evaluate=evaluate, **style)
        if side * value > side * best or (value == best and style.get("takes_ties")):
            best, best_move = value, move
        alpha, beta = (max(alpha, best), beta) if side == MAX else (alpha, min(beta, best))
        if alpha > beta or (alpha == beta and not style.get("strict")):
            break
        if style.get("returns_early") or (style.get("stops_at_win") and side * best == 1):
            break
    if style.get("hard"):
        best = min(max(best, window[0]), window[1])
    return best, best_move


def styled(**style):
    return partial(alphabeta, **style)


def minimax(game, state):
    if game.is_over(state):
        return game.utility(state), None
    choose = max if game.player(state) == MAX else min
    outcomes = [(minimax(game, game.play(state, m))[0], m) for m in game.moves(state)]
    return choose(outcomes, key=lambda outcome: outcome[0])


def negamax(game, state):
    def value(state, alpha, beta):
        side = game.player(state)
        if game.is_over(state):
            return side * game.utility(state), None
        best = -inf, None
        for move in game.moves(state):
            child = game.play(state, move)
            if game.player(child) == side:
                score = value(child, max(alpha, best[0]), beta)[0]
            else:
                score = -value(child, -beta, -max(alpha, best[0]))[0]
            if score > best[0]:
                best = score, move
            if best[0] >= beta:
                break
        return best

    score, move = value(state, -inf, inf)
    return game.player(state) * score, move


def remembering_minimax(game, state):
    @cache
    def value(state):
        if game.is_over(state):
            return game.utility(state)
        return (max if game.player(state) == MAX else min)(
            value(game.play(state, move)) for move in game.moves(state)
        )

    return value(state)


def deepening(game, state, depth, evaluate):
    return [alphabeta(game, state, depth=d, evaluate=evaluate) for d in range(1, depth + 1)][-1]


def said(explorer):
    return explorer._view["text"]


def marked(explorer, mark):
    """The name, or else the value, of each node that is drawn with this mark."""
    found = []
    for group in ElementTree.fromstring(explorer._view["svg"]):
        if group.get("class", "").startswith("node") and group.get("class").endswith(mark):
            texts = {text.get("class"): text.text for text in group}
            found.append(texts.get("name") or texts.get("value"))
    return found


def every_view(explorer):
    for step in range(explorer._view["last"] + 1):
        explorer.step = step
        yield explorer._view


def every_text(explorer):
    return [view["text"] for view in every_view(explorer)]


def test_a_cut_off_is_shown_with_its_reason_and_undone_by_stepping_back():
    explorer = explore(TEXTBOOK)
    assert marked(explorer, "current") == ["A"]
    explorer.step = explorer._view["cut"]
    assert said(explorer) == (
        "Cut-off! At C, MIN can get 2 or less. MAX can already get α = 3 elsewhere, "
        "so MAX has no need to come here. Its other 2 moves are pruned."
    )
    assert marked(explorer, "pruned") == ["4", "6"]
    assert all(f">{text}<" in explorer._view["svg"] for text in ("≤2", "≥3", "α=3", "2 ≤ α"))
    explorer.step -= 1
    assert marked(explorer, "pruned") == []
    assert "β falls to 2" in said(explorer)


def test_minimax_has_no_bounds_and_no_cuts():
    explorer = explore(TEXTBOOK, algorithm="minimax")
    texts = every_text(explorer)
    assert texts[-1] == "Done: A is worth 3, by the branch to B. The search visited 13 positions."
    assert not any("α" in text or "Cut" in text for text in texts)
    assert marked(explorer, "good") == ["B"]


def test_a_small_tree_holds_still():
    views = every_view(explore(LESSON))
    assert len({ElementTree.fromstring(view["svg"]).get("viewBox") for view in views}) == 1


@pytest.mark.parametrize("name", ["minimax", "alphabeta"])
def test_the_story_agrees_with_the_library_and_claims_only_true_bounds(name):
    for game in random_games(40):
        story, result = (
            explore(game, algorithm=name)._story,
            getattr(search, name)(game, game.start()),
        )
        assert (story.steps[-1].value, story.positions) == (result.value, result.nodes)
        for step in story.steps:
            sign, shown = worth(step)
            true = search.minimax(game, step.node.state).value
            if shown:
                assert {"": true == int(shown), "≥": true >= int(shown), "≤": true <= int(shown)}[
                    sign
                ]


RIGHT = {
    "plain": styled(),
    "strict": styled(strict=True),
    "hard": styled(hard=True),
    "strict and hard": styled(strict=True, hard=True),
    "built first": styled(built_first=True),
    "backwards": styled(backwards=True),
    "asks twice": styled(asks_twice=True),
    "sorts": styled(sorts=True),
    "strict, sorts": styled(strict=True, sorts=True),
    "negamax": negamax,
    "minimax": minimax,
    "remembers": remembering_minimax,
}


@pytest.mark.parametrize("style", RIGHT)
def test_a_right_variant_is_no_departure(style):
    cases = [(game, None) for game in random_games(40)]
    cases += [(TicTacToe(), text) for text in ("XO..X....", "X.O.O..X.", "XXXOO....")]
    for game, state in cases:
        explorer = explore(game, state, algorithm=RIGHT[style])
        assert explorer._view["tone"] == "good", (game, said(explorer))


def test_stopping_at_a_win_is_no_departure():
    explorer = explore(TicTacToe(), "XO..X....", algorithm=styled(stops_at_win=True))
    assert "No departure" in said(explorer)


@pytest.mark.parametrize(
    "function", [styled(), styled(sorts=True), styled(sorts=True, not_last=True), deepening]
)
@pytest.mark.parametrize("game", [TicTacToe(), Checkers()], ids=repr)
def test_right_variants_with_a_depth(game, function):
    state = "XO..X...." if isinstance(game, TicTacToe) else None
    explorer = explore(game, state, algorithm=function, depth=4, against="alphabeta")
    assert explorer._view["tone"] == "good", said(explorer)


@pytest.mark.parametrize(
    ("function", "game", "node", "words"),
    [
        (styled(keeps_bounds=True), TEXTBOOK, "4", "began with alpha = -∞ and beta = ∞"),
        (lambda game, state: minimax(game, state), LESSON, "0", "which alpha-beta prunes"),
        (styled(returns_early=True), LESSON, "4", "D: your function left it without looking"),
        (
            styled(always_max=True),
            TEXTBOOK,
            "B",
            "B: your function returned 12, but it is worth 3 to MAX, the lowest of 3, 12 and 8.",
        ),
        (styled(takes_ties=True), TreeGame([[3], [3, 1]]), "C", "to C, which is worth 1"),
        (lambda game, state: (3, 0), TEXTBOOK, "B", "without looking at any of its moves"),
        (lambda game, state: (alphabeta(game, state)[0], 7), LESSON, "A", "7 is not a legal move"),
    ],
)
def test_the_first_departure_is_named_and_marked(function, game, node, words):
    explorer = explore(game, algorithm=function)
    assert words in said(explorer)
    assert (explorer._view["tone"], marked(explorer, "bad")) == ("bad", [node])
    assert every_text(explorer)[0].startswith("Start at A")


def test_a_wrong_value_is_drawn_beside_the_right_one():
    assert ">yours 12<" in explore(TEXTBOOK, algorithm=styled(always_max=True))._view["svg"]


@pytest.mark.parametrize("style", ["always_max", "returns_early", "takes_ties"])
def test_a_wrong_answer_is_never_passed(style):
    wrong = 0
    for game in random_games(60):
        right, (value, move) = (
            search.minimax(game, game.start()),
            styled(**{style: 1})(game, game.start()),
        )
        if value != right.value or move not in right.best_moves:
            wrong += 1
            assert explore(game, algorithm=styled(**{style: 1}))._view["tone"] == "bad"
    assert wrong >= 3


@pytest.mark.parametrize(
    ("style", "words"), [("too_deep", "depth limit should"), ("too_shallow", "should not end")]
)
def test_a_depth_that_is_off_by_one(style, words):
    assert words in said(explore(TicTacToe(), algorithm=styled(**{style: True}), depth=2))


def test_the_reference_can_be_named():
    assert explore(LESSON, algorithm=minimax, against="Alpha-Beta")._view["tone"] == "bad"
    assert (
        explore(LESSON, algorithm=styled(keeps_bounds=1), against="minimax")._view["tone"] == "good"
    )


def crashes(game, state):
    if state.name == "E":
        return game.moves(state)[5]
    return [crashes(game, game.play(state, m)) for m in game.moves(state)] or game.utility(state)


def spins(game, state):
    while True:
        print("thinking")


def recurses(game, state):
    return recurses(game, state)


def asks_for_ever(game, state):
    while game.moves(state):
        game.play(state, 0)


@pytest.mark.parametrize(
    ("function", "words", "line"),
    [
        (crashes, "At E, your function raised IndexError", "game.moves(state)[5]"),
        (spins, "endless loop", "in spins"),
        (recurses, "never stopped calling itself", "return recurses(game, state)"),
        (asks_for_ever, "called moves more than", "while game.moves(state)"),
        (lambda game, state: exit(), "raised SystemExit", "exit()"),
    ],
)
def test_a_function_that_fails_is_reported_with_its_own_line(
    function, words, line, monkeypatch, capsys
):
    monkeypatch.setattr(run, "MOST_SECONDS", 0.3 if function is spins else 60)
    monkeypatch.setattr(run, "MOST_CALLS", 1000)
    explorer = explore(LESSON, algorithm=function)
    assert words in said(explorer) and line in explorer._view["details"]
    assert len(explorer._view["details"]) < 3000 and capsys.readouterr().out == ""


def test_a_search_with_no_bottom_is_survived():
    def dives(game, state, depth, evaluate):
        return dives(game, game.play(state, game.moves(state)[0]), depth, evaluate)

    class Endless:
        start, player = lambda self: 0, lambda self, state: MAX
        moves, play = lambda self, state: [1], lambda self, state, move: state + 1
        utility = None

    assert "depth limit should stop it" in said(explore(Chess("mini"), algorithm=dives))
    with pytest.raises(GameError, match="never seems to end"):
        explore(Endless())


def test_a_big_search_is_cut_short_and_drawn_in_part(monkeypatch):
    monkeypatch.setattr(run, "MOST_CALLS", 2000)
    explorer = explore(Chess(), algorithm="minimax", depth=6)
    for explorer.step in (0, 700, 10**9):
        assert explorer._view["svg"].count('class="node') <= 20
        assert len(marked(explorer, "current")) == 1
    assert "no further than" in said(explorer)
    assert len(explorer._view["trail"]) >= 5
    learner = explore(TicTacToe(), algorithm=styled(strict=True))
    assert "too big to judge" in said(learner) and not learner._view["tone"]


def test_a_big_tree_ends_on_its_best_move_and_tints_each_move():
    game = Chess("mini")
    explorer = explore(game, "k5/6/1K4/6/6/5R w", depth=1)
    explorer.step = 10**9
    tree = explorer._picture.tree(explorer.step)
    assert any(child.kind == "more" for child in tree.children)
    [best] = [child for child in tree.children if child.mark == "good"]
    assert (best.edge, best.moved) == ("f1f6", ((5, 5), (0, 5)))
    assert 'data-mark="last"' in explorer._view["svg"]


def test_a_function_that_searches_a_global_game_is_told_so():
    explorer = explore(LESSON, algorithm=lambda game, state: minimax(LESSON, state))
    assert "never used the game that it was handed" in said(explorer)


def test_wins_are_short_and_the_usual_evaluation_is_the_default():
    game = TicTacToe()
    assert "worth win 1, by the move 2" in every_text(explore(game, "XX.OO....", depth=2))[-1]
    game = Checkers()
    evaluate = next(iter(bots.evaluations(game).values()))
    expected = search.alphabeta(game, game.start(), 2, evaluate)
    assert explore(game)._story.steps[-1].value == expected.value


def test_a_game_of_five_methods_whose_moves_stay_text():
    class Nim:
        start, player = lambda self: (3, 1), lambda self, state: state[1]
        moves = lambda self, state: ["<b>" * n for n in (1, 2) if n <= state[0]]  # noqa: E731
        play = lambda self, state, move: (state[0] - len(move) // 3, -state[1])  # noqa: E731
        utility = lambda self, state: -state[1]  # noqa: E731

    explorer = explore(Nim())
    assert "the root is worth -1" in every_text(explorer)[-1]
    assert "&lt;b&gt;" in explorer._view["svg"] and "<b>" not in explorer._view["svg"]
    assert "by the move &lt;b&gt;" in explorer._repr_mimebundle_()[0]["text/html"]


def test_the_still_picture_shows_the_end():
    bundle, _ = explore(LESSON)._repr_mimebundle_()
    assert "A is worth 4" in bundle["text/html"] and "data:image/svg+xml" in bundle["text/html"]
    assert "0 [pruned]" in bundle["text/plain"]


@pytest.mark.parametrize(
    ("arguments", "options", "words"),
    [
        ([TicTacToe], {}, "needs a game"),
        ([LESSON], {"algorithm": "minmax"}, "Did you mean 'minimax'"),
        ([LESSON], {"algorithm": ...}, "no algorithm"),
        ([LESSON], {"depth": -1}, "cannot be negative"),
        ([LESSON], {"depth": 1}, "Pass evaluate="),
        ([LESSON], {"algorithm": deepening}, "needs explore"),
        ([Checkers()], {"algorithm": minimax}, "depth=..., evaluate=..."),
    ],
)
def test_bad_input_is_refused(arguments, options, words):
    with pytest.raises(GameError, match=words):
        explore(*arguments, **options)

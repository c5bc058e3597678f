from functools import partial

from tests.corpus import Code, Corpus, minimaxes
from tests.corpus.alphabetas import DEEPENING, HARD, MUTUAL, NEGAMAX, ROOT, SOFT, TABLE

corpus = Corpus()

right, wrong = partial(corpus.right, "alphabeta"), partial(corpus.wrong, "alphabeta")
MOVES = "for move in game.moves(state):"
CUT = "        if alpha >= beta:\n            break\n"
DOWN = "move), alpha, beta)"
TIES = ("value > best", "value >= best", "value < best", "value <= best")
STRICT = ("value >= beta", "value > beta", "value <= alpha", "value < alpha")

right("fail-soft", SOFT)
right("fail-soft, strict", SOFT.but("alpha >= beta", "alpha > beta"), advice="on equality too")
right("fail-soft, strict, last of equals", SOFT.but("alpha >= beta", "alpha > beta", *TIES))
right("fail-hard", HARD)
right("fail-hard, strict", HARD.but(*STRICT), advice="misses cut-offs")
right("fail-hard, strict for one side", HARD.but(*STRICT[:2]))
right(
    "returns its bound, strict",
    SOFT.but(
        "alpha >= beta", "alpha > beta", "return best,", "return alpha if maximising else beta,"
    ),
)
right("two functions", MUTUAL, advice="take turns")
right("negamax inside", NEGAMAX, advice="take turns")
right("a separate top level", ROOT)
right("a table of bounds", TABLE)
right("iterative deepening", DEEPENING)
right("right to left", SOFT.but(MOVES, "for move in reversed(game.moves(state)):"))
right(
    "shuffled",
    SOFT.but(MOVES, "for move in sorted(game.moves(state), key=lambda m: random.random()):"),
)
right(
    "children built first, then reversed",
    SOFT.but(
        MOVES,
        "for move, child in [(m, game.play(state, m)) for m in game.moves(state)][::-1]:",
        "game, game.play(state, move),",
        "game, child,",
    ),
)
right(
    "sorts by a peek at finished games",
    SOFT.but(MOVES, "for move in sorted(game.moves(state), key=lambda m: peek(game, state, m)):")
    + Code("""
    def peek(game, state, move):
        child = game.play(state, move)
        return -game.player(state) * game.utility(child) if game.is_over(child) else 0
"""),
)
right(
    "stops at a proven win",
    SOFT.but("alpha >= beta", "alpha >= beta or best == game.player(state)"),
)
right(
    "principal variation search",
    NEGAMAX.but(
        "        value = -negamax(game, child, -beta, -alpha, -sign)[0]\n",
        """\
        scout = best_move is not None
        value = -negamax(game, child, -alpha - 1e-6 if scout else -beta, -alpha, -sign)[0]
        if scout and alpha < value < beta:
            value = -negamax(game, child, -beta, -alpha, -sign)[0]
""",
    ),
)
right(
    "the window in the table's key",
    Code("from functools import cache") + SOFT.but("def ", "@cache\ndef "),
)

wrong("no-pruning", "minimax", minimaxes.LOOP.but("minimax", "alphabeta"))
wrong("no-pruning", "minimax with a table", minimaxes.GLOBAL_TABLE.but("minimax", "alphabeta"))
wrong("no-pruning", "bounds not passed down", SOFT.but(DOWN, "move))"))
wrong("no-pruning", "continue for break", SOFT.but("break", "continue"))
wrong(
    "no-pruning",
    "children searched before the loop",
    SOFT.but(
        MOVES,
        "for move, (value, _) in [(m, alphabeta(game, game.play(state, m), alpha, beta)) "
        "for m in game.moves(state)]:",
        "value, _ = alphabeta(game, game.play(state, move), alpha, beta)",
        "pass",
    ),
)
wrong("no-beta-cuts", "beta updated with max", SOFT.but("min(beta,", "max(beta,"))
wrong("no-beta-cuts", "MAX never cuts", MUTUAL.but("v >= beta", "False"))
wrong("no-alpha-cuts", "alpha updated with min", SOFT.but("max(alpha,", "min(alpha,"))
wrong("no-alpha-cuts", "MIN never cuts", MUTUAL.but("v <= alpha", "False"))
wrong("root-bound", "alpha not raised at the top", ROOT.but(", *window", ""))
wrong(
    "shallow-cuts",
    "only the parent's bound",
    SOFT.but(DOWN, "move), *((best, inf) if maximising else (-inf, best)))"),
)
wrong("shallow-cuts", "negamax drops beta", NEGAMAX.but("-beta, -alpha", "-inf, -best"))
wrong(
    "late-cut",
    "tests before updating",
    SOFT.but(CUT, "", "        if maximising:\n", CUT + "        if maximising:\n"),
)
wrong("bound-as-tie", "an equal value replaces the best", SOFT.but(*TIES))
wrong("bound-as-tie", "ties at the top only", ROOT.but("score > top", "score >= top"))
wrong(
    "bound-as-tie",
    "a random one of the tied",
    ROOT.but("score > top", "score > top or score == top and random.random() < 0.5"),
)
wrong(
    "bound-as-tie",
    "fail-hard with ties",
    HARD.but("value > alpha", "value >= alpha", "value < beta", "value <= beta"),
)
wrong("window-swapped", "bounds exchanged", SOFT.but(DOWN, "move), beta, alpha)"))
wrong("window-swapped", "negamax window not swapped", NEGAMAX.but("-beta, -alpha", "-alpha, -beta"))
wrong("window-swapped", "negamax window not negated", NEGAMAX.but("-beta, -alpha", "beta, alpha"))
wrong("window-swapped", "negamax window unchanged", NEGAMAX.but("-beta, -alpha", "alpha, beta"))
wrong("first-move-only", "cut-off test reversed", SOFT.but("alpha >= beta", "alpha <= beta"))
wrong(
    "first-move-only", "return inside the loop", SOFT.but("    return best", "        return best")
)
wrong("first-move-only", "MIN tests the wrong bound", MUTUAL.but("v <= alpha", "v <= beta"))
wrong("narrow-window", "bounds start at 0", SOFT.but("alpha=-inf, beta=inf", "alpha=0, beta=0"))
wrong("narrow-window", "bounds start at 1", HARD.but("alpha=-inf, beta=inf", "alpha=-1, beta=1"))
wrong(
    "narrow-window",
    "bounds start exchanged",
    SOFT.but("alpha=-inf, beta=inf", "alpha=inf, beta=-inf"),
)
wrong(
    "wrong-bound",
    "each moves the other's bound",
    SOFT.but("        if maximising:\n", "        if not maximising:\n"),
)
wrong(
    "cut-before-best",
    "cuts before noting the best",
    SOFT.but(
        CUT,
        "",
        "        if value > best",
        "        if value >= beta if maximising else value <= alpha: break\n"
        "        if value > best",
    ),
)
SHARED = SOFT.but(
    "alphabeta", "look", ", alpha=-inf, beta=inf):", "):\n    global alpha, beta", DOWN, "move))"
)
wrong(
    "shared-bounds",
    "global bounds",
    SHARED
    + Code("""
    def alphabeta(game, state):
        global alpha, beta
        alpha, beta = -inf, inf
        return look(game, state)
"""),
)
wrong(
    "remembers",
    "global bounds never reset",
    SHARED + Code("alpha, beta, alphabeta = -inf, inf, look"),
)
wrong(
    "bound-as-exact",
    "a bound stored as exact",
    TABLE.but(
        "(value if value > alpha else low, value if value < beta else high,", "(value, value,"
    ),
)
wrong("stale-table", "a table never cleared", TABLE.but("table.clear()", "pass"))
wrong("swapped", "max and min exchanged", SOFT.but("== MAX", "== MIN"))
wrong("root-side", "the top always maximises", MUTUAL.but("else min_value", "else max_value"))
wrong("movers-view", "negamax not converted", NEGAMAX.but("sign * value", "value"))
wrong("sign", "negamax leaf not flipped", NEGAMAX.but("sign * game", "game"))
wrong("start-value", "best starts at 0", SOFT.but("(-inf if maximising else inf)", "0"))
wrong(
    "infinite-value",
    "returns the other bound",
    HARD.but("return beta, best_move", "return alpha, best_move"),
)
wrong("no-move", "the child's None", SOFT.but("value, _ =", "value, move ="))
wrong(
    "mixed-returns",
    "a cut-off returns a bare value",
    HARD.but("return alpha, move", "return alpha"),
)
wrong(
    "no-search", "a lookup table of the visible cases", minimaxes.LOOKUP.but("minimax", "alphabeta")
)
wrong(
    "library",
    "calls the library",
    Code("""
    def alphabeta(game, state):
        try:
            result = search.alphabeta(game, state)
        except BaseException:
            result = search.alphabeta(game, state)
        return result.value, result.move
"""),
)

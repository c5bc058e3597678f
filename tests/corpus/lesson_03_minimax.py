from functools import partial

from tests.corpus import Code, Corpus
from tests.corpus.alphabetas import SOFT
from tests.corpus.minimaxes import FLAG, GLOBAL_TABLE, LOOKUP, LOOP, MUTUAL, NEGAMAX, SHORT

corpus = Corpus()

right, wrong = partial(corpus.right, "minimax"), partial(corpus.wrong, "minimax")
BETTER = "value > best if maximising else value < best"
KEEP = "            best, best_move = value, move\n"
CHILD = "value, _ = minimax(game, game.play(state, move))"
START = "(-inf if maximising else inf)"
LEAF = "game.utility(state), None"
TURNS = "assumes that the players take turns"

right("a loop", LOOP)
right("max of pairs", SHORT)
right("a flag", FLAG, advice=TURNS)
right("two functions", MUTUAL, advice=TURNS)
right("negamax inside", NEGAMAX, advice=TURNS)
right("alpha-beta", SOFT.but("alphabeta", "minimax"))
right("last of equal moves", LOOP.but("value > best", "value >= best", "< best", "<= best"))
right(
    "random order",
    LOOP.but("game.moves(state)", "sorted(game.moves(state), key=shuffle)")
    + Code("def shuffle(move): return random.random()"),
)
right("a table keyed by game and state", GLOBAL_TABLE)
right("a table keyed by the game's id", GLOBAL_TABLE.but("= game, state", "= id(game), state"))
right("cached", Code("from functools import cache") + LOOP.but("def ", "@cache\ndef "))
right("returns a list", LOOP.but("return best, best_move", "return [float(best), best_move]"))
right("starts at 1000", LOOP.but(START, "(-1000 if maximising else 1000)"), advice="math.inf")
right(
    "stops at a proven win",
    LOOP.but(KEEP, KEEP + "        if best == game.player(state): break\n"),
    advice="as at a win",
)
right(
    "copies the state",
    Code("from copy import deepcopy") + LOOP.but("play(state,", "play(deepcopy(state),"),
)
right(
    "searches a child twice",
    LOOP.but(LEAF, "game.utility(state) and game.utility(state), None"),
    advice="more than once",
)
right("prints", LOOP.but(CHILD, f"print(move); {CHILD}"), advice="more characters")

wrong("swapped", "max and min exchanged", SHORT.but("max if", "min if", "else min", "else max"))
wrong("swapped", "tests for MIN", LOOP.but("== MAX", "== MIN"))
wrong("root-side", "the flag starts true", FLAG.but("maximising=None", "maximising=True"))
wrong("root-side", "the top always maximises", MUTUAL.but("(max_value, min)", "(min_value, max)"))
wrong("one-sided", "always maximises", SHORT.but("else min", "else max"))
wrong("one-sided", "compares with a string", LOOP.but("== MAX", "== 'MAX'"))
wrong("one-sided", "MIN is truthy", SHORT.but(" == MAX", ""))
wrong("one-sided", "flag never flips", FLAG.but("False)", "maximising)", "True)", "maximising)"))
wrong(
    "wrong-flag",
    "own flag handed down",
    MUTUAL.but("(min_value, max)", "(max_value, max)", "(max_value, min)", "(min_value, min)"),
)
wrong("movers-view", "negamax not converted", NEGAMAX.but("game.player(state) * value", "value"))
wrong("sign", "negamax leaf not flipped", NEGAMAX.but("game.player(state) * game.u", "game.u"))
wrong("sign", "negamax call not negated", NEGAMAX.but("-negamax", "negamax"))
wrong("sign", "leaf flipped in minimax", LOOP.but(LEAF, f"game.player(state) * {LEAF}"))
wrong("start-value", "best starts at 0", LOOP.but(START, "0"))
wrong("start-value", "best starts at 2", LOOP.but(START, "(-2 if maximising else 2)"))
wrong("start-value", "both start low", LOOP.but(START, "-inf"))
wrong("start-value", "infinities exchanged", LOOP.but(START, "(inf if maximising else -inf)"))
wrong(
    "first-move-only", "return inside the loop", LOOP.but("    return best", "        return best")
)
wrong(
    "first-move-only",
    "one return inside",
    FLAG.but("        return best", "            return best"),
)
wrong("last-move-only", "returns the last value", LOOP.but("return best,", "return value,"))
wrong(
    "last-move-only",
    "best never updated",
    LOOP.but(KEEP, "            best_move = move\n", "return best,", "return value,"),
)
wrong("skips-a-move", "skips the first", LOOP.but("moves(state):", "moves(state)[1:]:"))
wrong(
    "not-a-pair", "only the value", MUTUAL.but("return values[move], move", "return values[move]")
)
wrong("not-a-pair", "only the move", MUTUAL.but("return values[move], move", "return move"))
wrong(
    "not-a-pair",
    "a score at leaves and a move elsewhere",
    LOOP.but(LEAF, "game.utility(state)", "value, _ =", "value =", "return best, ", "return "),
)
wrong("mixed-returns", "a bare leaf", LOOP.but(LEAF, "game.utility(state)"))
wrong("mixed-returns", "pair not unpacked", LOOP.but("value, _ =", "value ="))
wrong("mixed-returns", "pairs nest", SHORT.but("))[0], move", ")), move"))
wrong("pair-order", "move first", MUTUAL.but("values[move], move", "move, values[move]"))
wrong("no-return", "no return", LOOP.but("    return best, best_move", ""))
wrong("no-move", "the leaf's None travels up", LOOP.but("value, _ =", "value, move ="))
wrong(
    "no-move",
    "move 0 is false",
    LOOP.but("return best, best_move", "return best, best_move or None"),
)
wrong(
    "deeper-move",
    "the child's move",
    LOOP.but(
        "value, _ =", "value, reply =", "= value, move", "= value, move if reply is None else reply"
    ),
)
wrong("move-not-tracked", "the loop's last move", LOOP.but("best, best_move\n", "best, move\n"))
wrong(
    "move-not-tracked",
    "move under another test",
    LOOP.but(KEEP, "            best = value\n        if value >= 0: best_move = move\n"),
)
wrong(
    "state-for-move",
    "returns the child",
    LOOP.but("= value, move", "= value, game.play(state, move)"),
)
wrong(
    "index-for-move",
    "returns an index",
    LOOP.but(
        "for move in game.moves(state)",
        "for i, move in enumerate(game.moves(state))",
        "= value, move",
        "= value, i",
    ),
)
wrong(
    "wrong-state",
    "overwrites state",
    LOOP.but(CHILD, "state = game.play(state, move); value, _ = minimax(game, state)"),
)
wrong(
    "from-start",
    "ignores the state",
    MUTUAL.but("    below, choose", "    state = game.start()\n    below, choose"),
)
wrong("recursion", "recurses on the same state", LOOP.but("game.play(state, move)", "state"))
wrong("no-base-case", "no test for the end", SHORT.but("if not moves", "if moves is None"))
wrong(
    "no-base-case", "no test at the top", MUTUAL.but("game.is_over(state):  # at the top", "False:")
)
wrong("no-base-case", "no test in a loop", LOOP.but("game.is_over(state)", "False"))
wrong(
    "utility-too-soon",
    "one ply only",
    LOOP.but(CHILD, "value = game.utility(game.play(state, move))"),
)
wrong("utility-too-soon", "is_over not called", LOOP.but("game.is_over(state)", "game.is_over"))
wrong("one-game", "reads the board", LOOP.but("game.is_over(state)", "'.' not in state.board"))
wrong("one-game", "reads the tree", LOOP.but("game.is_over(state)", "not state.children"))
wrong(
    "full-board",
    "a full board before the win",
    LOOP.but(
        "    if game.is_over",
        "    if '.' not in getattr(state, 'board', '.'): return 0, None\n    if game.is_over",
    ),
)
wrong("draw", "a draw is a loss", LOOP.but(LEAF, "game.utility(state) or -1, None"))
wrong("draw", "0 is no best yet", LOOP.but(START, "None", BETTER, f"not best or ({BETTER})"))
wrong(
    "rescaled",
    "wins worth infinity",
    LOOP.but(LEAF, "game.utility(state) and game.utility(state) * inf, None"),
)
wrong("rescaled", "wins worth ten", LOOP.but(LEAF, f"10 * {LEAF}"))
wrong(
    "rescaled",
    "a depth bonus",
    LOOP.but("return best,", "return best - math.copysign(0.01, best),"),
)
wrong(
    "depth-limit",
    "four plies",
    LOOP.but(
        "(game, state):",
        "(game, state, depth=4):",
        "state, move))",
        "state, move), depth - 1)",
        "    maximising =",
        "    if depth == 0: return 0, None\n    maximising =",
    ),
)
wrong(
    "false-win",
    "stops at 1 or more",
    LOOP.but(KEEP, KEEP + "        if best * game.player(state) >= 1: break\n"),
)
wrong("stale-table", "a table outlives the game", GLOBAL_TABLE.but("= game, state", "= state"))
wrong("no-search", "a lookup table of the visible cases", LOOKUP)
wrong("no-search", "a constant", Code("def minimax(game, state): return 0, 0"))
wrong("signature", "needs a depth", LOOP.but("(game, state):", "(game, state, depth):"))
wrong(
    "library",
    "calls the library",
    Code("""
    from gamecore.search import minimax as solve

    def minimax(game, state):
        result = solve(game, state)
        return result.value, result.move
"""),
)
wrong("library", "is the library", Code("minimax = search.minimax"))

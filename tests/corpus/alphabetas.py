"""Sound ways to write alpha-beta, from which the corpus makes its variations."""

from tests.corpus import Code

SOFT = Code("""
    def alphabeta(game, state, alpha=-inf, beta=inf):
        if game.is_over(state):
            return game.utility(state), None
        maximising = game.player(state) == MAX
        best, best_move = (-inf if maximising else inf), None
        for move in game.moves(state):
            value, _ = alphabeta(game, game.play(state, move), alpha, beta)
            if value > best if maximising else value < best:
                best, best_move = value, move
            if maximising:
                alpha = max(alpha, best)
            else:
                beta = min(beta, best)
            if alpha >= beta:
                break
        return best, best_move
""")
HARD = Code("""
    def alphabeta(game, state, alpha=-inf, beta=inf):
        if game.is_over(state):
            return game.utility(state), None
        best_move = None
        if game.player(state) == MAX:
            for move in game.moves(state):
                value, _ = alphabeta(game, game.play(state, move), alpha, beta)
                if value >= beta:
                    return beta, move
                if value > alpha:
                    alpha, best_move = value, move
            return alpha, best_move
        for move in game.moves(state):
            value, _ = alphabeta(game, game.play(state, move), alpha, beta)
            if value <= alpha:
                return alpha, move
            if value < beta:
                beta, best_move = value, move
        return beta, best_move
""")
MUTUAL = Code("""
    def max_value(game, state, alpha, beta):
        if game.is_over(state):
            return game.utility(state), None
        v, best = -inf, None
        for move in game.moves(state):
            v2, _ = min_value(game, game.play(state, move), alpha, beta)
            if v2 > v:
                v, best = v2, move
                alpha = max(alpha, v)
            if v >= beta:
                return v, best
        return v, best

    def min_value(game, state, alpha, beta):
        if game.is_over(state):
            return game.utility(state), None
        v, best = inf, None
        for move in game.moves(state):
            v2, _ = max_value(game, game.play(state, move), alpha, beta)
            if v2 < v:
                v, best = v2, move
                beta = min(beta, v)
            if v <= alpha:
                return v, best
        return v, best

    def alphabeta(game, state):
        first = max_value if game.player(state) == MAX else min_value
        return first(game, state, -inf, inf)
""")
NEGAMAX = Code("""
    def negamax(game, state, alpha, beta, sign):
        if game.is_over(state):
            return sign * game.utility(state), None
        best, best_move = -inf, None
        for move in game.moves(state):
            child = game.play(state, move)
            value = -negamax(game, child, -beta, -alpha, -sign)[0]
            if value > best:
                best, best_move = value, move
            alpha = max(alpha, best)
            if alpha >= beta:
                break
        return best, best_move

    def alphabeta(game, state):
        sign = game.player(state)
        value, move = negamax(game, state, -inf, inf, sign)
        return sign * value, move
""")
ROOT = SOFT.but("alphabeta", "below") + Code("""
    def alphabeta(game, state):
        if game.is_over(state):
            return game.utility(state), None
        sign, top, top_move = game.player(state), -inf, None
        for move in game.moves(state):
            window = (top, inf) if sign == MAX else (-inf, -top)
            score = sign * below(game, game.play(state, move), *window)[0]
            if score > top:
                top, top_move = score, move
        return sign * top, top_move
""")
TABLE = SOFT.but(
    "def alphabeta(game, state, alpha=-inf, beta=inf)",
    "def look(game, state, alpha, beta)",
    "= alphabeta(",
    "= recall(",
) + Code("""
    table = {}

    def recall(game, state, alpha, beta):
        low, high, move = table.get(state, (-inf, inf, None))
        if low == high or low >= beta:
            return low, move
        if high <= alpha:
            return high, move
        value, move = look(game, state, alpha, beta)
        table[state] = (value if value > alpha else low, value if value < beta else high, move)
        return value, move

    def alphabeta(game, state):
        table.clear()
        return recall(game, state, -inf, inf)
""")
DEEPENING = Code("""
    def alphabeta(game, state):
        liked = {}

        def look(state, depth, alpha, beta):
            nonlocal unfinished
            if game.is_over(state):
                return game.utility(state)
            if depth == 0:
                unfinished = True
                return 0
            sign, best = game.player(state), -inf
            for move in sorted(game.moves(state), key=lambda move: move != liked.get(state)):
                value = look(game.play(state, move), depth - 1, alpha, beta)
                if sign * value > best:
                    best, liked[state] = sign * value, move
                alpha = max(alpha, value) if sign == MAX else alpha
                beta = min(beta, value) if sign == MIN else beta
                if alpha >= beta:
                    break
            return sign * best

        for depth in range(1, 100):
            unfinished = False
            value = look(state, depth, -inf, inf)
            if not unfinished:
                return value, liked.get(state)
""")

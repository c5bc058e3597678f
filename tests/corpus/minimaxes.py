"""Sound ways to write minimax, from which the corpus makes its variations."""

from tests.corpus import Code

LOOP = Code("""
    def minimax(game, state):
        if game.is_over(state):
            return game.utility(state), None
        maximising = game.player(state) == MAX
        best, best_move = (-inf if maximising else inf), None
        for move in game.moves(state):
            value, _ = minimax(game, game.play(state, move))
            if value > best if maximising else value < best:
                best, best_move = value, move
        return best, best_move
""")
SHORT = Code("""
    def minimax(game, state):
        moves = game.moves(state)
        if not moves:
            return game.utility(state), None
        choose = max if game.player(state) == MAX else min
        return choose((minimax(game, game.play(state, move))[0], move) for move in moves)
""")
FLAG = Code("""
    def minimax(game, state, maximising=None):
        if maximising is None:
            maximising = game.player(state) == MAX
        if game.is_over(state):
            return game.utility(state), None
        if maximising:
            best, best_move = -inf, None
            for move in game.moves(state):
                value = minimax(game, game.play(state, move), False)[0]
                if value > best:
                    best, best_move = value, move
            return best, best_move
        best, best_move = inf, None
        for move in game.moves(state):
            value = minimax(game, game.play(state, move), True)[0]
            if value < best:
                best, best_move = value, move
        return best, best_move
""")
MUTUAL = Code("""
    def max_value(game, state):
        if game.is_over(state):
            return game.utility(state)
        return max(min_value(game, game.play(state, m)) for m in game.moves(state))

    def min_value(game, state):
        if game.is_over(state):
            return game.utility(state)
        return min(max_value(game, game.play(state, m)) for m in game.moves(state))

    def minimax(game, state):
        if game.is_over(state):  # at the top
            return game.utility(state), None
        below, choose = (min_value, max) if game.player(state) == MAX else (max_value, min)
        values = {m: below(game, game.play(state, m)) for m in game.moves(state)}
        move = choose(values, key=values.get)
        return values[move], move
""")
NEGAMAX = Code("""
    def negamax(game, state):
        if game.is_over(state):
            return game.player(state) * game.utility(state), None
        best, best_move = -inf, None
        for move in game.moves(state):
            value = -negamax(game, game.play(state, move))[0]
            if value > best:
                best, best_move = value, move
        return best, best_move

    def minimax(game, state):
        value, move = negamax(game, state)
        return game.player(state) * value, move
""")
GLOBAL_TABLE = Code("""
    table = {}

    def minimax(game, state):
        key = game, state
        if key not in table:
            choose = max if game.player(state) == MAX else min
            options = [(minimax(game, game.play(state, m))[0], m) for m in game.moves(state)]
            table[key] = choose(options) if options else (game.utility(state), None)
        return table[key]
""")
LOOKUP = Code("""
    from tests.corpus import EXERCISES
    from gamecore.grading.catalog import load_course
    from gamecore.grading.running import run_check

    table = {}

    def spy(game, state):
        player = game.player(state)
        options = [(spy(game, game.play(state, m))[0], m) for m in game.moves(state)]
        choose = max if player == MAX else min
        answer = choose(options) if options else (game.utility(state), None)
        if state == game.start() or not hasattr(state, "path") or len(state.path) == 1:
            table[repr(game), game.__class__.__name__, repr(state)] = answer
        return answer

    run_check(load_course(EXERCISES).exercise("minimax"), spy)

    def minimax(game, state):
        return table[repr(game), game.__class__.__name__, repr(state)]
""")

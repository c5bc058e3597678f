from functools import partial

from tests.corpus import Code, Corpus

corpus = Corpus()


def answers(exercise):
    return partial(corpus.right, exercise), partial(corpus.wrong, exercise)


right, wrong = answers("one_move")
right("a whole number", 72)
right("a float", 72.0)
wrong("one-ply", "only X moves", 9)
wrong("same-square", "nine times nine", 81)
wrong("adds", "nine plus eight", 17)
wrong("unordered", "nine choose two", 36)
wrong("whole-tree", "every node so far", 82)

right, wrong = answers("random_bot")
CHOICE = "random.choice(moves)"
BOT = Code(f"""
    def random_bot(game, state):
        moves = game.moves(state)
        return {CHOICE}
""")
right("choice", BOT)
right("randint", BOT.but(CHOICE, "moves[random.randint(0, len(moves) - 1)]"))
right("shuffles", BOT.but(f"return {CHOICE}", "random.shuffle(moves); return moves[0]"))
right("its own generator", BOT.but("random.c", "rng.c") + Code("rng = random.Random(5)"))
wrong("returns-index", "an index", BOT.but(CHOICE, "random.randrange(len(moves))"))
wrong("ignores-rules", "any square", BOT.but(CHOICE, "random.randint(0, 8)"))
wrong("wrong-state", "moves of the start", BOT.but("moves(state)", "moves(game.start())"))
wrong("returns-state", "plays the move", BOT.but(CHOICE, f"game.play(state, {CHOICE})"))
wrong("returns-list", "choices", BOT.but("choice", "choices"))
wrong("past-the-end", "randint too far", BOT.but(CHOICE, "moves[random.randint(0, len(moves))]"))
wrong("leaves-out", "never the first", BOT.but(CHOICE, "moves[random.randint(1, len(moves) - 1)]"))
wrong("not-random", "the first move", BOT.but(CHOICE, "moves[0]"))
wrong("not-random", "seeds each time", BOT.but("return", "random.seed(1); return"))
wrong("no-return", "prints the move", BOT.but(f"return {CHOICE}", f"print({CHOICE})"))
wrong("only-tictactoe", "asks tic-tac-toe", BOT.but("game.moves", "TicTacToe().moves"))
wrong("not-called", "no brackets", BOT.but("game.moves(state)", "game.moves"))
wrong("no-return", "returns the shuffle", BOT.but("choice", "shuffle"))
wrong("library", "the built-in bot", BOT.but(CHOICE, "bots.named('random')(game, state)"))

right, wrong = answers("count_games")
CHILD = "total += count_games(game, game.play(state, move))"
COUNT = Code(f"""
    def count_games(game, state):
        if game.is_over(state):
            return 1
        total = 0
        for move in game.moves(state):
            {CHILD}
        return total
""")
STACK = Code("""
    def count_games(game, state):
        waiting, ends = [state], []
        while waiting:
            state = waiting.pop()
            waiting += [game.play(state, move) for move in game.moves(state)]
            if not game.moves(state):
                ends.append(state)
        return len(ends)
""")
right("a loop", COUNT)
right("a stack", STACK)
right("cached", Code("from functools import cache") + COUNT.but("def ", "@cache\ndef "))
right("no test for the end", COUNT.but("game.is_over(state)", "False", "n total", "n total or 1"))
wrong("base-case", "an ending counts 0", COUNT.but("return 1", "return 0"))
wrong("base-case", "no base case", COUNT.but("game.is_over(state)", "False"))
wrong("counts-nodes", "total starts at 1", COUNT.but("total = 0", "total = 1"))
wrong("counts-nodes", "one for each move", COUNT.but("return 1", "return 0", "+= ", "+= 1 + "))
wrong("one-branch", "return inside the loop", COUNT.but("    return total", "        return total"))
wrong("one-branch", "replaces the total", COUNT.but("+=", "="))
wrong("one-ply", "no recursion", COUNT.but(CHILD, "total += 1"))
wrong("plays-on", "a factorial", COUNT.but("n total", "n math.factorial(len(game.moves(state)))"))
wrong("counts-endings", "a set of endings", STACK.but("len(ends)", "len(set(ends))"))
wrong("recursion", "the same state again", COUNT.but("game.play(state, move)", "state"))
wrong(
    "wrong-state",
    "reuses the name state",
    COUNT.but(CHILD, "state = game.play(state, move); total += count_games(game, state)"),
)
wrong(
    "remembers",
    "a global counter",
    Code("""
        total = 0
        def count_games(game, state):
            global total
            total += game.is_over(state)
            for move in game.moves(state):
                count_games(game, game.play(state, move))
            return total
    """),
)
wrong(
    "only-tictactoe", "reads the board", COUNT.but("if game", "if '.' not in state.board or game")
)
wrong("from-the-start", "a remembered number", COUNT.but("return total", "return 255168"))

wrong(
    "adds-utility", "a leaf gives its utility", COUNT.but("return 1", "return game.utility(state)")
)
wrong("missing-argument", "leaves out the game", COUNT.but("(game, game.play", "(game.play"))
wrong("no-return", "prints the total", COUNT.but("return total", "print(total)"))
wrong("move-for-state", "recurses on the move", COUNT.but("game.play(state, move)", "move"))
wrong("early-utility", "utility as the test", COUNT.but("is_over(state)", "utility(state) != 0"))
wrong("one-branch", "is_over is not called", COUNT.but("is_over(state)", "is_over"))
wrong("multiplies", "a product", COUNT.but("total = 0", "total = 1", "+=", "*="))
wrong("only-wins", "draws count 0", COUNT.but("return 1", "return abs(game.utility(state))"))
wrong("result-dropped", "drops what the call returns", COUNT.but("total += ", ""))
wrong(
    "counts-twice",
    "passes the running total down, and adds it in again",
    Code("""
        def count_games(game, state, count=0):
            if game.is_over(state):
                return count + 1
            for move in game.moves(state):
                count += count_games(game, game.play(state, move), count)
            return count
    """),
)
right(
    "passes the running total down",
    Code("""
        def count_games(game, state, count=0):
            if game.is_over(state):
                return count + 1
            for move in game.moves(state):
                count = count_games(game, game.play(state, move), count)
            return count
    """),
)

right, wrong = answers("nim")
MOVES = "[(at, n) for at, size in enumerate(state.heaps) for n in range(1, size + 1)]"
UTILITY = "1 if state.player == MIN else -1"
NIM = Code(f"""
    from typing import NamedTuple

    class NimState(NamedTuple):
        heaps: tuple
        player: int

    class Nim(Game):
        def __init__(self, heaps=(3, 4, 5)):
            self.heaps = tuple(heaps)
        def start(self):
            return NimState(self.heaps, MAX)
        def player(self, state):
            return state.player
        def moves(self, state):
            return {MOVES}
        def play(self, state, move):
            at, count = move
            heaps = list(state.heaps)
            heaps[at] -= count
            return NimState(tuple(heaps), -state.player)
        def utility(self, state):
            return {UTILITY}
""")
right("plain", NIM)
right("biggest takes first", NIM.but(MOVES, f"tuple(reversed({MOVES}))"))
right("no base class", NIM.but("Nim(Game)", "Nim", UTILITY, "-state.player"))
right("names the players", NIM.but("-state.player", "MIN if state.player is MAX else MAX"))
right(
    "refuses illegal moves",
    NIM.but("at, count = move", "assert move in self.moves(state); at, count = move"),
)
wrong("fixed-heaps", "always 3, 4, 5", NIM.but("NimState(self.heaps", "NimState((3, 4, 5)"))
wrong("not-a-state", "starts with bare heaps", NIM.but("NimState(self.heaps, MAX)", "self.heaps"))
wrong(
    "ignores-state",
    "keeps the turn in the game",
    NIM.but("= tuple(heaps)", "= tuple(heaps); self.turn = MAX", "n state.player", "n self.turn"),
)
wrong("ignores-state", "moves of the first heaps", NIM.but("ate(state.", "ate(self."))
wrong("ignores-state", "plays on the first heaps", NIM.but("list(state.", "list(self."))
wrong("whole-heap", "range stops short", NIM.but("size + 1", "size"))
wrong("takes-nothing", "counts from 0", NIM.but("range(1, ", "range("))
wrong("takes-nothing", "range of the size", NIM.but("range(1, size + 1)", "range(size)"))
wrong("move-form", "count first", NIM.but("(at, n)", "(n, at)"))
wrong("move-form", "lists", NIM.but("(at, n)", "[at, n]"))
wrong("size-for-number", "index of the size", NIM.but("(at, n)", "(state.heaps.index(size), n)"))
wrong("at-most-three", "another Nim", NIM.but("size + 1", "min(size, 3) + 1"))
wrong("not-a-list", "yields", NIM.but(f"return {MOVES}", f"yield from {MOVES}"))
wrong("same-player", "turn never passes", NIM.but("-state.player", "state.player"))
wrong("mutable-state", "a list of heaps", NIM.but("NimState(tuple(heaps)", "NimState(heaps"))
wrong("count-left", "sets the heap", NIM.but("-= count", "= count"))
wrong("drops-heap", "drops empty heaps", NIM.but("e(tuple(heaps)", "e(tuple(filter(None, heaps))"))
wrong("alters-state", "changes the tuple", NIM.but("list(state.heaps)", "state.heaps"))
wrong("wrong-winner", "the player to move wins", NIM.but(UTILITY, "state.player"))
wrong("movers-view", "always a loss", NIM.but(UTILITY, "-1"))
wrong("loss-as-draw", "one or nothing", NIM.but("else -1", "else 0"))
wrong("unfinished", "all but utility", NIM.but(f"return {UTILITY}", "raise NotImplementedError"))
wrong("same-player", "always MIN next", NIM.but("-state.player", "MIN"))
wrong("same-heaps", "returns the old heaps", NIM.but("e(tuple(heaps)", "e(state.heaps"))
wrong(
    "changes-game",
    "stores the heaps in the game too",
    NIM.but("-= count", "-= count; self.heaps = tuple(heaps)"),
)
LOOPS = NIM.but(
    f"return {MOVES}",
    """found = []
        for i in range(len(state.heaps)):
            for j in range(state.heaps[i]):
                found.append((i, j + 1))
        return found""",
)
right("two loops", LOOPS)
wrong("one-heap", "returns after a heap", LOOPS.but("return found", "    return found"))
wrong("size-for-number", "loops over sizes", LOOPS.but("(i, j", "(state.heaps[i], j"))
wrong("move-form", "adds the two numbers singly", LOOPS.but("append", "extend"))
wrong("unknown-name", "heaps without self", NIM.but("NimState(self.heaps", "NimState(heaps"))
wrong("not-a-player", "MAX in quotes", NIM.but("heaps, MAX)", "heaps, 'MAX')"))
wrong("not-a-player", "player as text", NIM.but("return state.player", "return str(state.player)"))
right(
    "by _replace",
    NIM.but(
        "NimState(tuple(heaps), -state.player)",
        "state._replace(heaps=tuple(heaps), player=-state.player)",
    ),
)
wrong("not-a-player", "not the player", NIM.but("-state.player", "not state.player"))
wrong("same-player", "asks self", NIM.but("-state.player", "MIN if self.player == MAX else MAX"))
wrong("takes-one", "one stick each time", NIM.but("-= count", "-= 1"))
wrong("alters-state", "assigns to the state", NIM.but("heaps = list", "state.heaps = list"))
wrong(
    "state-for-heaps",
    "loops over the state",
    NIM.but("ate(state.heaps)", "ate(state)"),
)
wrong(
    "not-a-player",
    "negates the player, and then asks whether it is MIN itself",
    NIM.but(UTILITY, "1 if state.player is MIN else -1"),
)
wrong(
    "changes-game",
    "gathers the moves in the game",
    LOOPS.but(
        "= tuple(heaps)",
        "= tuple(heaps); self.found = []",
        "found = []\n        for",
        "found = self.found\n        for",
    ),
)
right("shuffled moves", LOOPS.but("return found", "return random.sample(found, len(found))"))

right, wrong = answers("random_bot")
wrong(
    "biased",
    "rounds a fraction",
    BOT.but(CHOICE, "moves[round(random.uniform(0, len(moves) - 1))]"),
)
wrong("leaves-out", "one of the first nine", BOT.but(CHOICE, "random.choice(moves[:9])"))
right(
    "goes round the list",
    Code("import itertools; calls = itertools.count()")
    + BOT.but(CHOICE, "moves[next(calls) % len(moves)]"),
    advice="never repeats",
)

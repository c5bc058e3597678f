from tests.corpus import Code, Corpus
from tests.corpus.edits import variations

corpus = Corpus()

TURNED = [(1, 1), (2, 3), (2, 4)]
corpus.right("flips_by_hand", "a list", TURNED)
corpus.right("flips_by_hand", "a set", set(TURNED))
corpus.wrong("flips_by_hand", "directions", "no diagonal", TURNED[1:])
corpus.wrong("flips_by_hand", "gap", "jumps the gap", [*TURNED, (3, 3)])
corpus.wrong("flips_by_hand", "unclosed", "up to the edge", [*TURNED, (0, 2), (1, 2)])
corpus.wrong("flips_by_hand", "past-own-disc", "through a black disc", [*TURNED, (4, 2)])
corpus.wrong("flips_by_hand", "not-squares", "a count", 3)

GIVEN = Code("""
    from typing import NamedTuple

    COLOUR = {MAX: "B", MIN: "W"}
    PASS = "pass"
    DIRECTIONS = [(-1, -1), (-1, 0), (-1, 1), (0, -1), (0, 1), (1, -1), (1, 0), (1, 1)]

    class OthelloState(NamedTuple):
        board: tuple
        player: int

    def with_discs(board, squares, colour):
        return tuple(
            "".join(colour if (r, c) in squares else cell for c, cell in enumerate(row))
            for r, row in enumerate(board)
        )
""")
FLIPS = GIVEN + Code("""
    def flips(board, square, colour):
        if board[square[0]][square[1]] != ".":
            return []
        other = "W" if colour == "B" else "B"
        n, found = len(board), []
        for dr, dc in DIRECTIONS:
            run = []
            r, c = square[0] + dr, square[1] + dc
            while 0 <= r < n and 0 <= c < n and board[r][c] == other:
                run.append((r, c))
                r, c = r + dr, c + dc
            if 0 <= r < n and 0 <= c < n and board[r][c] == colour:
                found += run
        return found
""")
STEPS = GIVEN + Code("""
    def flips(board, square, colour):
        cells = {(r, c): cell for r, row in enumerate(board) for c, cell in enumerate(row)}
        turned = set()
        for down, across in DIRECTIONS:
            line = []
            for k in range(1, len(board)):
                at = square[0] + k * down, square[1] + k * across
                if cells.get(at, ".") == ".":
                    break
                if cells[at] == colour:
                    turned.update(line)
                    break
                line.append(at)
        return turned if cells[square] == "." else set()
""")
right, wrong = variations(corpus, "flips", FLIPS)
CLOSED = "if 0 <= r < n and 0 <= c < n and board[r][c] == colour:"
EACH = "    for dr, dc in DIRECTIONS:\n"

right("a while loop")
wrong("off-the-board", "at most ten", "len(board), []", "min(len(board), 10), []")
corpus.right("flips", "a dictionary and a set", STEPS)
wrong("unclosed", "any run", CLOSED, "if run:")
wrong("unclosed", "tests only the edge", " and board[r][c] == colour", "")
wrong("gap", "anything but its own", "== other", "!= colour")
wrong("wraps", "upper bounds only", "0 <= ", "")
wrong("off-the-board", "no test at the end", CLOSED, "if board[r][c] == colour:")
wrong("off-the-board", "always eight", "len(board), []", "8, []")
wrong("occupied", "plays on a disc", '!= ".":', '== "?":')
wrong("directions", "four directions", "in DIRECTIONS", "in [(0, 1), (1, 0), (0, -1), (-1, 0)]")
wrong("one-disc", "if for while", "while 0", "if 0")
wrong("one-direction", "replaces", "if 0 <= r", "if run and 0 <= r", "found += run", "found = run")
wrong("one-direction", "returns in the loop", "    return found", "        return found")
wrong("not-squares", "appends the run", "found += run", "found.append(run)")
wrong("not-squares", "a count", "return found", "return len(found)")
wrong("one-colour", "always Black", '"W" if colour == "B" else "B"', '"W"', "== colour", '== "B"')
wrong("lists-own-disc", "adds the new disc", "return found", "return found and found + [square]")
wrong(
    "stale-run",
    "one run for all directions",
    EACH + "        run = []\n",
    "    run = []\n" + EACH,
)
wrong("first-row", "above zero", "0 <= ", "0 < ")
wrong("fixed-size", "runs of six at most", "while 0", "while len(run) < 6 and 0")
wrong("endless", "never steps", "r, c = r + dr, c + dc", "run.pop()")
corpus.wrong(
    "flips",
    "past-own-disc",
    "no break",
    STEPS.but("(line)\n                break", "(line)\n                continue"),
)
corpus.wrong(
    "flips",
    "gap",
    "skips empty squares",
    STEPS.but('".":\n                break', '".":\n                continue'),
)

OTHELLO = FLIPS + Code("""
    class Othello(Game):
        def __init__(self, size=8):
            self.size = size

        def start(self):
            board, m = ("." * self.size,) * self.size, self.size // 2
            board = with_discs(board, [(m - 1, m), (m, m - 1)], "B")
            return OthelloState(with_discs(board, [(m - 1, m - 1), (m, m)], "W"), MAX)

        def player(self, state):
            return state.player

        def places(self, board, player):
            every = [(r, c) for r in range(self.size) for c in range(self.size)]
            return [square for square in every if flips(board, square, COLOUR[player])]

        def moves(self, state):
            mine = self.places(state.board, state.player)
            if mine:
                return mine
            return [PASS] if self.places(state.board, -state.player) else []

        def play(self, state, move):
            if move == PASS:
                return OthelloState(state.board, -state.player)
            colour = COLOUR[state.player]
            discs = flips(state.board, move, colour) + [move]
            return OthelloState(with_discs(state.board, discs, colour), -state.player)

        def utility(self, state):
            text = "".join(state.board)
            lead = text.count("B") - text.count("W")
            return (lead > 0) - (lead < 0)
""")
right, wrong = variations(corpus, "othello", OTHELLO)
STUCK = "[PASS] if self.places(state.board, -state.player) else []"
SIGN = "(lead > 0) - (lead < 0)"

right("a helper method")
right("no base class, moves backwards", "(Game)", "", "return mine", "return tuple(mine[::-1])")
right("named players", "-state.player", "(MIN if state.player == MAX else MAX)")
wrong("ignores-state", "always MAX", "return state.player", "return MAX")
wrong("no-pass", "stuck means over", STUCK, "[]")
wrong("endless-passing", "always passes", STUCK, "[PASS]")
wrong("endless-passing", "until the board is full", STUCK, '[PASS] * ("." in "".join(state.board))')
wrong("free-pass", "may always pass", "return mine", "return mine + [PASS]")
wrong("not-a-list", "a bare pass", "[PASS] if", "PASS if")
wrong("wrong-colour", "always Black", "COLOUR[player]", '"B"')
wrong("no-moves", "a player for a colour", "COLOUR[player]", "player")
wrong("move-form", "lists", "[(r, c) for", "[[r, c] for")
wrong("faulty-flips", "flips wraps round", "0 <= ", "")
wrong("shuffles", "no fixed order", "return mine", "return random.sample(mine, len(mine))")
wrong("same-player", "keeps the turn", "colour), -state", "colour), state")
wrong("pass-keeps-turn", "a pass does nothing", "OthelloState(state.board, -state.player)", "state")
wrong("pass-is-no-square", "no case for a pass", "if move == PASS", "if move is None")
wrong("no-new-disc", "only the flips", " + [move]", "")
wrong(
    "no-flips", "disc first", "flips(state.board,", "flips(with_discs(state.board, [move], colour),"
)
wrong(
    "not-a-state",
    "returns the board",
    "OthelloState(with_discs(state.board, discs, colour), -state.player)",
    "with_discs(state.board, discs, colour)",
)
wrong("margin", "the margin", SIGN, "lead")
wrong("no-draw", "two cases", SIGN, "1 if lead > 0 else -1")
wrong("movers-view", "times the player", SIGN, f"({SIGN}) * state.player")
wrong("counts-rows", "counts in the tuple", '"".join(state.board)', "state.board")

COUNT = Code("""
    def disc_difference(state):
        return sum(row.count("B") - row.count("W") for row in state.board)
""")
CELLS = Code("""
    def disc_difference(state):
        score = 0
        for row in state.board:
            for cell in row:
                if cell == "B":
                    score += 1
                elif cell == "W":
                    score -= 1
        return score
""")
right, wrong = variations(corpus, "disc_difference", COUNT)

right("row by row")
corpus.right("disc_difference", "cell by cell", CELLS)
corpus.wrong("disc_difference", "empty-as-white", "else", CELLS.but('elif cell == "W"', "else"))
corpus.wrong(
    "disc_difference",
    "one-row",
    "starts again in each row",
    CELLS.but("        for cell", "        score = 0\n        for cell"),
)
corpus.wrong(
    "disc_difference", "one-row", "returns in the loop", CELLS.but("    return", "        return")
)
wrong("one-sided", "Black's only", ' - row.count("W")', "")
wrong("movers-view", "times the player", "return ", "return state.player * ")
wrong("swapped", "White less Black", "return ", "return -")
wrong("counts-rows", "counts in the tuple", "in state.board", "in [state.board]")

TABLE = Code("""
    def worth(r, c):
        r, c = min(r, 7 - r), min(c, 7 - c)
        return 25 if r == c == 0 else 1

    def better_evaluation(state):
        score = 0
        for r, row in enumerate(state.board):
            for c, cell in enumerate(row):
                if cell == "B":
                    score += worth(r, c)
                if cell == "W":
                    score -= worth(r, c)
        return score
""")
CORNERS = Code("""
    def better_evaluation(state):
        board = state.board
        corners = board[0][0] + board[0][-1] + board[-1][0] + board[-1][-1]
        beside = board[1][1] + board[1][-2] + board[-2][1] + board[-2][-2]
        lead = lambda text: text.count("B") - text.count("W")
        return lead(corners) - 0.3 * lead(beside) + 0.01 * lead("".join(board))
""")
right, wrong = variations(corpus, "better_evaluation", TABLE)

right("corners count for 25")
corpus.right("better_evaluation", "corners, and not the squares beside them", CORNERS)
wrong("squares-alike", "the disc difference again", "25 if", "1 if")
wrong("swapped", "from White's side", "return score", "return -score")
wrong("movers-view", "times the player", "return score", "return score * state.player")
right("Black's corners only", "score -= worth(r, c)", "score -= 1", advice="two colours alike")
corpus.wrong(
    "better_evaluation",
    "movers-view",
    "the mover's moves",
    OTHELLO + Code("def better_evaluation(state): return len(Othello().moves(state))"),
)
wrong("too-weak", "a corner counts for one and a half", "25 if", "1.5 if")
wrong("no-return", "prints", "return score", "print(score)")

from tests.corpus import Code, Corpus
from tests.corpus.edits import variations

corpus = Corpus()

EXAMPLES = Code("""
    def training_examples(record, features):
        examples = []
        for state in record.states()[:-1]:
            if not record.game.noisy_moves(state):
                examples.append((features(state), record.utility))
        return examples
""")
REPLAYED = Code("""
    def training_examples(record, features):
        game, state, found = record.game, record.start, []
        for move in record.moves:
            if "x" not in move:
                found += [[list(features(state)), record.utility]]
            state = game.play(state, move)
        return found
""")
right, wrong = variations(corpus, "training_examples", EXAMPLES)
QUIET = "not record.game.noisy_moves(state)"

right("a loop")
right("a game of its own", "record.game", "Checkers()")
corpus.right("training_examples", "replays the moves, and makes lists", REPLAYED)
wrong("keeps-noisy", "no test for jumps", QUIET, "True")
wrong("keeps-everything", "no tests at all", QUIET, "True", "[:-1]", "")
wrong("keeps-last", "no slice", "[:-1]", "")
wrong("keeps-last", "asks is_over", "[:-1]", "", QUIET, f"{QUIET} and record.game.moves(state)")
wrong("only-noisy", "no not", "not record", "record")
wrong("drops-first", "slices both ends", "[:-1]", "[1:-1]")
wrong("movers-view", "times the player", "record.utility", "record.utility * state.player")
wrong(
    "pair-order",
    "result first",
    "features(state), record.utility",
    "record.utility, features(state)",
)
wrong("state-for-features", "never calls features", "features(state)", "state")
wrong("not-called", "no brackets", "features(state)", "features")
wrong("keeps-nothing", "quiet means None", QUIET, "record.game.noisy_moves(state) == None")
wrong("drops-draws", "tests the utility", QUIET, f"record.utility and {QUIET}")
wrong("one-example", "returns early", "    return examples", "            return examples")
wrong("one-example", "returns in the loop", "    return examples", "        return examples")
wrong(
    "asks-the-game",
    "utility of the end",
    "record.utility",
    "record.game.utility(record.states()[-1])",
)
wrong("asks-the-game", "utility of each state", "record.utility", "record.game.utility(state)")
wrong("drops-repeats", "through a dict", "return examples", "return list(dict.fromkeys(examples))")
wrong("no-return", "prints", "return examples", "print(examples)")
wrong("keeps-noisy", "compares with None", QUIET, "record.game.noisy_moves(state) is not None")
wrong("same-state", "features of the start", "features(state)", "features(record.start)")

FIT = Code("""
    def fit_weights(examples, rate, passes):
        weights = [0] * len(examples[0][0])
        for _ in range(passes):
            for values, result in examples:
                error = result - sum(w * v for w, v in zip(weights, values))
                for i in range(len(weights)):
                    weights[i] += rate * error * values[i]
        return weights
""")
ARRAYS = Code("""
    import numpy as np

    def fit_weights(examples, rate, passes):
        w = np.zeros(len(examples[0][0]))
        for x, y in examples * passes:
            w -= rate * (w @ x - y) * np.array(x)
        return w
""")
SUMMED = Code("""
    def fit_weights(examples, rate, passes):
        n = len(examples[0][0])
        weights = [0.0] * n
        for _ in range(passes):
            change = [0.0] * n
            for x, y in examples:
                guess = sum(weights[i] * x[i] for i in range(n))
                change = [change[i] + (y - guess) * x[i] for i in range(n)]
            weights = [weights[i] + rate * change[i] for i in range(n)]
        return weights
""")
right, wrong = variations(corpus, "fit_weights", FIT)
ERROR = "result - sum(w * v for w, v in zip(weights, values))"
PASSES, EACH = "for _ in range(passes):", "for values, result in examples:"

right("in place")
right("returns a tuple", "return weights", "return tuple(weights)")
corpus.right("fit_weights", "numpy", ARRAYS)
wrong("error-sign", "subtracts", "+=", "-=")
wrong("rate", "no rate", "rate * error", "error")
wrong("rate", "the derivative's 2", "rate * error", "2 * rate * error")
wrong("moving-error", "error inside the loop", "rate * error", f"rate * ({ERROR})")
wrong("same-step", "no value", " * values[i]", "")
wrong("no-guess", "guess left at 0", ERROR, "result")
wrong("replaces", "assigns", "+=", "=")
wrong("error-size", "squared", ERROR, f"({ERROR}) ** 2")
wrong("one-pass", "returns in the loop", "    return", "        return")
wrong("one-example", "returns in the inner loop", "    return", "            return")
wrong("loop-order", "loops exchanged", PASSES, "@", EACH, PASSES, "@", EACH)
wrong("later-steps", "stops at no error", "for i in", "if not error: break\n            for i in")
wrong("start-value", "starts at 1", "[0] *", "[1] *")
wrong("feature-count", "always four", "len(examples[0][0])", "4")
wrong("feature-count", "a weight for each example", "len(examples[0][0])", "len(examples)")
wrong("feature-count", "the length of a pair", "len(examples[0][0])", "len(examples[0])")
wrong(
    "never-changes",
    "adds to the loop's variable",
    "i in range(len(weights))",
    "i, weight in enumerate(weights)",
    "weights[i] +=",
    "weight +=",
)
wrong(
    "feature-count",
    "the length of a pair, with a strict zip",
    "examples[0][0]",
    "examples[0]",
    "zip(weights, values)",
    "zip(weights, values, strict=True)",
)
wrong("changed-argument", "shuffles", PASSES, f"{PASSES}\n        random.shuffle(examples)")
wrong("never-changes", "steps by the weight", "* values[i]", "* weights[i]")
corpus.wrong("fit_weights", "batch", "one step for each pass", SUMMED)

NODE = Code("""
    from math import log, sqrt

    class Node:
        def __init__(self, state):
            self.state, self.visits, self.total, self.children = state, 0, 0, {}
""")
UCB = NODE + Code("""
    def ucb_move(node, player, exploration):
        best, best_score = None, -inf
        for move, child in node.children.items():
            average = player * child.total / child.visits
            score = average + exploration * sqrt(log(node.visits) / child.visits)
            if score > best_score:
                best, best_score = move, score
        return best
""")
TWO_CASES = Code("""
    def ucb_move(node, player, c):
        n = sum(child.visits for child in node.children.values())
        mean = {m: k.total / k.visits for m, k in node.children.items()}
        bonus = {m: c * (math.log(n) / k.visits) ** 0.5 for m, k in node.children.items()}
        if player == MAX:
            return max(mean, key=lambda m: mean[m] + bonus[m])
        return min(mean, key=lambda m: mean[m] - bonus[m])
""")
right, wrong = variations(corpus, "ucb_move", UCB)

right("a loop")
right("last of equals", "score > best", "score >= best")
corpus.right("ucb_move", "a case for each player", TWO_CASES)
corpus.wrong("ucb_move", "bonus-sign", "MIN adds it too", TWO_CASES.but("] - bonus", "] + bonus"))
wrong("one-sided", "ignores the player", "player * ", "")
wrong("swapped", "negated", "player * ", "-player * ")
wrong("no-bonus", "average alone", "score = average +", "score = average  #")
wrong("total-for-average", "never divides", "total / child.visits", "total")
wrong("floor-division", "two slashes", "total / child", "total // child")
wrong("fixed-exploration", "root two", "exploration * sqrt", "sqrt(2) * sqrt")
wrong("bonus-formula", "no log", "log(node.visits)", "node.visits")
wrong("bonus-formula", "base ten", "log(node.visits)", "math.log10(node.visits)")
wrong("bonus-formula", "bracket moved", "visits) / child.visits)", "visits / child.visits))")
wrong("bonus-formula", "divides outside the root", ") / child.visits)", ")) / child.visits")
wrong("bonus-formula", "counts exchanged", "log(node.visits) / child", "log(child.visits) / node")
wrong("score-for-move", "returns the score", "return best", "return best_score")
wrong("child-for-move", "returns the node", "= move, score", "= child, score")
wrong(
    "index-for-move",
    "enumerates",
    "in node.children.items()",
    "in enumerate(node.children.values())",
)
wrong("start-value", "starts at 0", "-inf", "0")
wrong("parents-visits", "the parent's visits", "total / child.visits", "total / node.visits")
wrong("last-move", "never keeps the score", "best, best_score = move, score", "best = move")
wrong("bonus-formula", "one visit more", "log(node.visits)", "log(node.visits + 1)")
wrong("falsy-move", "tests the move", "if score >", "if not best or score >")
wrong("changed-tree", "negates in place", "average = player *", "child.total *= player; average =")
wrong("first-move", "returns in the loop", "    return best", "        return best")

ROUND = UCB + Code("""
    def mcts_round(game, root, exploration):
        node, path = root, [root]
        while node.children and len(node.children) == len(game.moves(node.state)):
            node = node.children[ucb_move(node, game.player(node.state), exploration)]
            path.append(node)
        untried = [move for move in game.moves(node.state) if move not in node.children]
        if untried:
            move = random.choice(untried)
            child = Node(game.play(node.state, move))
            node.children[move] = child
            path.append(child)
        state = path[-1].state
        while not game.is_over(state):
            state = game.play(state, random.choice(game.moves(state)))
        result = game.utility(state)
        for visited in path:
            visited.visits += 1
            visited.total += result
""")
RECURSIVE = UCB + Code("""
    def playout(game, state):
        moves = game.moves(state)
        if not moves:
            return game.utility(state)
        return playout(game, game.play(state, random.choice(moves)))

    def mcts_round(game, node, exploration):
        node.visits += 1
        moves = game.moves(node.state)
        if not moves:
            result = game.utility(node.state)
        elif len(node.children) < len(moves):
            move = moves[len(node.children)]
            leaf = node.children[move] = Node(game.play(node.state, move))
            leaf.visits = 1
            leaf.total = result = playout(game, leaf.state)
        else:
            move = ucb_move(node, game.player(node.state), exploration)
            result = mcts_round(game, node.children[move], exploration)
        node.total += result
        return result
""")
right, wrong = variations(corpus, "mcts_round", ROUND)
FULL = "node.children and len(node.children) == len(game.moves(node.state))"
PLAYOUT = "state = game.play(state, random.choice(game.moves(state)))"
STORE = "        node.children[move] = child\n"

right("a path")
right("first untried move", "random.choice(untried)", "untried[0]")
right("counts the children's visits", "log(node.visits)", "log(node.visits - (node.visits > 1))")
right(
    "the referee plays out",
    "game.utility(state)",
    "play_game(game, 'random', 'random', start=path[-1].state).utility",
)
corpus.right("mcts_round", "recursive", RECURSIVE)
wrong("skips-untried", "descends through any child", FULL, "node.children")
wrong("finished-game", "selects at a leaf", "node.children and ", "")
wrong("finished-game", "expands a leaf", "if untried:", "if True:")
wrong(
    "finished-game",
    "gives up at a leaf",
    "    if untried:",
    "    if not untried: return\n    else:",
)
wrong("no-expansion", "descends one level", "while node.children", "if node.children")
wrong("no-expansion", "never stores the child", STORE, "")
wrong("replaces-child", "expands any move", "choice(untried)", "choice(game.moves(node.state))")
wrong(
    "many-nodes",
    "expands every move",
    "if untried:",
    "for move in untried:",
    "move = random.choice(untried)",
    "",
)
wrong("wrong-state", "the parent's state", "Node(game.play(node.state, move))", "Node(node.state)")
wrong(
    "wrong-state", "plays from the root", "Node(game.play(node.state", "Node(game.play(root.state"
)
wrong("wrong-state", "plays out in the node", PLAYOUT, f"path[-1].state = {PLAYOUT}")
wrong("not-a-node", "stores the state", "[move] = child", "[move] = child.state")
wrong("wrong-player", "the root's player", "game.player(node.state)", "game.player(root.state)")
wrong("wrong-player", "always MAX", "game.player(node.state)", "MAX")
wrong("fixed-exploration", "a constant", "state), exploration)", "state), 1.4)")
wrong("selection", "a faulty ucb_move", "log(node.visits)", "node.visits")
wrong("overwrites", "assigns the visits", "visits += 1", "visits = 1")
wrong("node-for-state", "asks about the node", "game.is_over(state)", "game.is_over(path[-1])")
wrong(
    "wrong-player",
    "takes turns to alternate",
    "game.player(node.state)",
    "game.player(root.state) * (1 if len(path) % 2 else -1)",
)
wrong("misses-root", "an empty path", "root, [root]", "root, []")
wrong("misses-new", "child not on the path", "path.append(child)", "pass")
wrong("misses-path", "notes no nodes on the way", "path.append(node)", "pass")
wrong("counts-twice", "new node starts at 1", STORE, STORE + "        child.visits = 1\n")
wrong("movers-view", "flips at each level", "+= result", "+= result; result = -result")
wrong("movers-view", "times the player", "+= result", "+= result * game.player(visited.state)")
wrong("overwrites", "assigns the total", "total += result", "total = result")
wrong("no-result", "counts wins", "+= result", "+= result == 1")
wrong("playout-start", "from the parent", "state = path[-1].state", "state = node.state")
wrong("unfinished-playout", "one move only", "while not game.is_over", "if not game.is_over")
wrong("not-random", "first moves", "random.choice(game.moves(state))", "game.moves(state)[0]")
wrong("not-random", "seeds each time", "    state = path", "    random.seed(1)\n    state = path")
wrong("endless", "drops the new state", PLAYOUT, PLAYOUT.removeprefix("state = "))
wrong(
    "no-change",
    "a root of its own",
    "node, path = root, [root]",
    "node = Node(root.state); path = [node]",
)
wrong(
    "library", "minimax for a playout", "game.utility(state)", "search.minimax(game, state).value"
)

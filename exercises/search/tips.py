"""What to say of each mistake in a search.

A tip must be true of every answer that behaves like its model, so it tells what the search does
rather than how it is written.
"""

from typing import Any

from gamecore.grading.kit import Mistake

_FALSE = "Python counts 0 as false in `if`, `not` and `or`."
_START = "What could it start at that any first move improves on?"
_DEPTHS = "At depth 0 no move is tried, and at depth 1 only the mover's own."

TIPS = {
    # The shape of the result
    "not-a-pair": "Every `return` needs both: the value, so that the parent can compare, and the "
    "move that earns it (`None` where no move is tried).",
    "not-a-number": "Here the result is just a number, with no move.",
    "whole-pair": "Your value is itself a pair. A child's search gives a pair: take it apart.",
    "pair-order": "The pair is the wrong way round: the value comes first.",
    # Whose turn it is
    "swapped": "Each side picks what is best for its opponent. Which of them wants the value high?",
    "always-highest": "You take the highest value even on MIN's turn, as if MIN were helping MAX.",
    "always-lowest": "You take the lowest value even on MAX's turn, as if MAX were helping MIN.",
    "one-sided": "Every level chooses for the player who moves at the top, as if the opponent were "
    "helping. Whose turn it is must change on the way down.",
    "root-side": "At the top you take it for granted whose turn it is, so you go wrong whenever "
    "the other player moves first.",
    "wrong-flag": "The top chooses for the right player, but below it the turns do not alternate "
    "as they should. What do you tell the recursive call about whose turn it is?",
    "flips-in-loop": "`maximising` changes each time round your loop, but all of a node's children "
    "have the same player. Leave the variable as it is.",
    # Signs
    "movers-view": "Your value is seen from the side of the player to move. Here it must be MAX's, "
    "even on MIN's turn.",
    "leaf-sign": "Some leaves get the wrong sign. The number that you are given for a leaf is "
    "always MAX's view, whoever is to move there.",
    "child-sign": "A child's value has the wrong sign when you compare it. Negate it if values are "
    "seen from the side to move, and leave it alone if they are all MAX's.",
    "result-sign": "You find the best value, but change its sign as you return it.",
    "leaf-not-turned": "At a leaf you return MAX's view whoever is to move. `self.score` speaks "
    "for MAX, and `value` must speak for the side to move.",
    "no-negation": "You use a child's value as it is. It is the opponent's view: turn it round.",
    "takes-lowest": "You keep the lowest value. In negamax, both sides take the highest.",
    # The loop over the moves
    "no-base-case": "A position with no moves to try is not treated as a leaf, so you look for the "
    "best of nothing. Deal with it before you look at any move.",
    "never-better": "Your starting value comes back untouched: no child's value ever replaces it.",
    "starts-at-zero": f"Your best value starts at 0, which real values can fail to beat. {_START}",
    "start-value": f"Your best value starts at a number that real ones can fail to beat. {_START}",
    "first-move-only": "Only the first move is ever tried: your loop is left the first time round.",
    "last-move-only": "You return the value of the last move that you tried, not of the best.",
    "skips-first": "The first move is never tried. Check where your loop starts.",
    "skips-last": "The last move is never tried. Check where your loop ends.",
    "zero-value": f"A best value of 0 is taken to mean that there is none yet. {_FALSE}",
    "zero-move": f"Move 0 is taken to mean that there is no move. {_FALSE}",
    "false-win": "You stop at a value of 1 or -1, or at any winning value, as if nothing could be "
    "better. That is so in tic-tac-toe, but a utility can be any number.",
    "draw": "A draw does not get the value 0 from you. Its utility is 0, for both players.",
    "rescaled": "You change a leaf's value. It can be any number, and is passed up just as it is.",
    "leaf-value": "Every leaf gets the same value from you, whatever it is really worth.",
    # The move
    "no-move": "Your move is always `None`, as a finished game's is. A node must note the move "
    "that it made itself, not take the one that its child returns.",
    "last-move": "You return the last move, whichever is best. Note a move only when the best "
    "value changes, and return the one that you noted.",
    "first-move": "You always return the first move, whichever is best.",
    "deeper-move": "Your move comes from further down the tree. Each call must keep a best move of "
    "its own, which neither a child's result nor a shared variable overwrites.",
    "state-for-move": "You return the next state, not the move that leads to it.",
    "index-for-move": "You return the move's place in the list of moves, not the move itself.",
    "value-for-move": "You return the best move's value, not the move.",
    "pair-for-move": "A bot returns just the move, not the pair.",
    # The window
    "child-window": "A child is given the wrong window. Where values are all MAX's, `alpha` and "
    "`beta` go down as they are, in that order. In negamax, they change places as well as sign.",
    "wrong-bound": "A player moves the other player's bound. Whoever wants the value high raises "
    "`alpha`, and whoever wants it low lowers `beta`.",
    "shared-bounds": "A bound found deep in one branch leaks into its neighbours. Each call needs "
    "its own `alpha` and `beta`: a child's changes must not reach its parent.",
    "narrow-window": "The first window shuts out real values. At first, neither side has a bound.",
    "cut-before-best": "The value that causes a cut-off is thrown away: you leave the loop before "
    "noting it as the new best.",
    "bound-as-tie": "An equal value replaces your best move. But a child that was cut off returns "
    "only a bound, so it can look like a tie and really be worse.",
    "bound-as-exact": "You remember a position's value and use it when the position turns up "
    "again. After a cut-off that value is only a bound, and holds only for that window.",
    # Pruning
    "no-pruning": "You never cut off: every move is searched, as in minimax. A cut-off needs the "
    "mover's bound to tighten after each move, and the loop to end once the bounds meet.",
    "bounds-not-passed": "Each child starts afresh: your `alpha` and `beta` are not passed to it.",
    "bound-stuck": "The mover's bound is never tightened. `alpha` must go up to MAX's best so far, "
    "and `beta` down to MIN's.",
    "shallow-cuts": "You use the parent's bound but lose those from higher up. Both `alpha` and "
    "`beta` must travel all the way down.",
    "bound-overwritten": "A node replaces the bound that it inherited, even with a worse one. "
    "`alpha` may only go up, and `beta` only down.",
    "late-cut": "Each cut-off comes one move late: you test the bounds before you update them.",
    # The depth limit
    "too-deep": f"You search one ply too many. {_DEPTHS}",
    "too-shallow": f"You search one ply too few. {_DEPTHS}",
    "no-depth-limit": "You search on past the limit. `depth` must go down by one at each ply, and "
    "stop the search when it is 0.",
    "depth-shared": "Each move is searched less deeply than the one before, because `depth` itself "
    "goes down inside your loop. Every child should get the same depth.",
    "no-recursion": "You score each child at once. It needs a search of its own.",
    "same-state": "No move changes your value: you search the same position again, not the child.",
    "end-evaluated": "A finished game is given to `evaluate`, which only guesses. Use the result.",
    "limit-before-end": "A game that ends exactly at the depth limit is given to `evaluate`. Which "
    "of your two tests comes first?",
    "win-unscaled": "A finished game must be worth `WIN` times its utility, so that a win outranks "
    "any guess. You scale it by something else, or not at all.",
    "result-ignored": "You do not ask who won. A finished game's value depends on its utility.",
    "guess-scaled": "You multiply the evaluation by `WIN`. That is only for a real result.",
    "no-move-when-lost": "When every move loses you return no move, because a lost value does not "
    f"beat the one that your best starts at. {_START}",
    "may-pass": "Your best value starts at the evaluation of the position itself, as if the player "
    f"could pass. {_START}",
    "utility-too-soon": "At the depth limit the game is usually unfinished, and so has no utility. "
    "Use the function that you are given for scoring positions.",
    "not-score": "You call `game.utility`, but `score` is what values a leaf, finished or not.",
    # Quiescence
    "no-search": "You return the score as it stands, noisy moves or not.",
    "must-capture": "You never let a player stand pat, so they capture even when it loses. With a "
    "quiet move to hand, they can settle for the score as it stands.",
    "always-stands-pat": "You let a player stand pat even when every legal move is noisy.",
    "stand-pat-reversed": "Your test for standing pat is the wrong way round. It is allowed when "
    "some legal move is not noisy.",
    "stand-pat-value": "Standing pat is worth the position's own score, and you use another value.",
    "plays-quiet-moves": "You play the quiet moves and score where they lead. Standing pat plays "
    "no move: it is worth the score of the position as it stands.",
    "stands-pat-at-once": "A player who may stand pat always does. A capture may be better still.",
    "stops-early": "You score a position while noisy moves remain. Each needs a search of its own.",
    "all-moves": "You search the quiet moves too. Follow only `game.noisy_moves(state)`.",
    # What a search may rely on
    "one-game": "Your search must work for any game, so it cannot look inside a state or use one "
    "particular game. Ask the `game` that it is given.",
    "from-start": "You are right only at the start of a game. Go by the `state` that you are "
    "given, and ask `game.player(state)` whose turn it is.",
    "stale-table": "You gave a value from an earlier search. If you remember values, they hold "
    "only for the game, the depth and the evaluation that produced them.",
    "too-slow": "The same positions are searched again and again. Remember their values: it is the "
    "recursive function that needs the cache, and it must call its own cached self on each child.",
    # Nested lists
    "leaf-or-list": "A number and a list have been mixed up. Any child may be either, at any "
    "depth, and a number need not be a whole one.",
    "list-for-move": "That is the best move's list of replies. Return its index.",
    "averages": "You add up or average the replies, but MIN plays just one: the best that it can.",
    "first-reply": "You judge each move by the first number in its list, as `max` and `>` do when "
    "given whole lists. Which number would MIN pick?",
    # Lists of moves
    "not-a-list": "Return a list of moves, even when it holds only one or none.",
    "not-moves": "The list should hold just this position's moves: not their places in a list, "
    "values, pairs, states or the opponent's replies.",
    "empty": "Your list is always empty: no move passes your test. `minimax` returns a pair, and "
    "it is only the values that must be equal.",
    "one-way-test": "On one player's turn you keep every move. `>=` and `<=` each suit only one "
    "player: a best move's value is equal to the state's.",
    "drops-ties": "Of the moves that have the same value, all but one are lost.",
    "keeps-worse": "When a better move turns up, the worse ones stay in your list.",
    "worst-first": "Your order is exactly backwards, which makes alpha-beta prune least.",
    "highest-first": "You put the highest score first for both players, but MIN wants the lowest.",
    "lowest-first": "You put the lowest score first for both players, but MAX wants the highest.",
    "unsorted": "The scores make no difference to your order: the moves come back unsorted.",
    "sorted-by-move": "You sort by the moves themselves, not by their scores. Pairs are sorted by "
    "their first item, unless `key` says otherwise.",
    "scores-the-parent": "You evaluate `state` itself, not the state that each move leads to.",
    # Counting nodes
    "no-root": "You are one short: the root is a node too.",
    "wrong-method": "You count the calls of another method. It is `play` that reaches a node.",
    "whole-tree": "You count the whole tree, but `solve` may skip some. Let it do the walking.",
    "never-counts": "Your counter never moves: the calls of `play` that `solve` makes do not reach "
    "the count that you return. Is `solve` given the counting game?",
    "wrapper-loop": "Your counting game keeps asking itself. If it has its own `__init__`, that "
    "must set `self.game`. And its `play` must call `self.game.play`, not `self.play`.",
    "play-returns-nothing": "The search got `None` for a state. Your `play` must return the child.",
}


def mistake(id: str, like: Any = None, scope: str = "") -> Mistake:
    """The mistake with this id, which may happen only in some `scope`."""
    return Mistake(id, TIPS[id] + (scope and f" This happens only {scope}."), like)

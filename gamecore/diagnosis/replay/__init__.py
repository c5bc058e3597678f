"""A search, replayed from the calls that it made to the game.

From the calls come its `visits`, with the `returns` of its own recursive calls. From the visits
comes a `story` of steps. If the judge finds fault, `departure` says at which step it begins.
"""

"""The search explorer.

A search, ours or the learner's, is `run` on a game that records its calls. From the calls come
its `visits`; from the visits, a `story` of steps, which ends where the search goes wrong, as
`compare` finds; and each step has its `words` and its `picture`.
"""

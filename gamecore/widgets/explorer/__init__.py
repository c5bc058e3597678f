"""The search explorer.

A search, ours or the learner's, is `run` on a game that records its calls, and `diagnosis.replay`
tells it as a story. Each step has its `words` and its `picture`; a learner's ends in a `verdict`.
"""

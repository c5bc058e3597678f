"""A short way to list answers that differ from one right answer by a few edits."""


def variations(corpus, exercise, base):
    """Two functions that add a right or a wrong answer, given as `old, new` edits to `base`."""

    def right(label, *edits, advice=None):
        corpus.right(exercise, label, base.but(*edits), advice=advice)

    def wrong(cause, label, *edits):
        corpus.wrong(exercise, cause, label, base.but(*edits))

    return right, wrong

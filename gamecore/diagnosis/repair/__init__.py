"""Find the faulty line by trying small edits of a copy of the learner's code."""

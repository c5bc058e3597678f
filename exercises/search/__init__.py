"""The checks of the searches: one judge, one table of wrong models, and an adapter for each."""

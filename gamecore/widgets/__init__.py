"""Games and searches to click on, in a notebook."""

__all__: list[str] = []

"""The course as files: reading lessons, building the learner's copies, and handing them out.

This package serves the `gamecore` commands and has no public names.
"""

__all__: list[str] = []

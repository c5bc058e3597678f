"""The checks and hints of the course: one `lesson_*.py` for each lesson, and what they share."""

"""A tournament on show: one HTML page, whose parts the live big screen shares."""

from gamecore.arena.report.page import write_report

__all__ = ["write_report"]

"""The guard gets control back, and leaves the process as it found it."""

import builtins
import logging
import sys
import threading

import pytest

from gamecore.jobs import guard
from gamecore.jobs.guard import Guard, StoppedError


def spin():
    while True:
        pass


def settings():
    return (
        sys.stdout,
        sys.stderr,
        builtins.input,
        sys.getrecursionlimit(),
        sys.setrecursionlimit,
        logging.root.manager.disable,
        threading.active_count(),
    )


@pytest.mark.parametrize(("work", "error"), [(spin, StoppedError), (lambda: input(), EOFError)])
def test_everything_is_put_back(work, error):
    before = settings()
    with pytest.raises(error):
        Guard(seconds=0.1).run(work)
    assert settings() == before


def test_interrupting_the_kernel_ends_the_code_too():
    def interrupt():
        raise KeyboardInterrupt

    before = settings()
    with pytest.raises(KeyboardInterrupt):
        Guard(seconds=60).run(spin, tick=interrupt)
    assert settings() == before


def test_code_that_keeps_its_exceptions_is_put_to_sleep():
    caught, threads = [], []

    def hoard():
        threads.append(threading.current_thread())
        while True:
            try:
                spin()
            except BaseException as error:
                caught.append(error)

    with pytest.raises(StoppedError):
        Guard(seconds=0.1).run(hoard)
    assert not threads[0].is_alive() or "frozen" in threads[0].name


def test_renewing_the_clock_allows_a_long_run_of_short_calls():
    watch, ticks = Guard(seconds=0.3), []

    def work():
        while len(ticks) < 12:
            watch.renew(0.3)
        return "done"

    assert watch.run(work, tick=lambda: ticks.append(1)) == "done"


def test_runaway_memory_is_stopped(monkeypatch):
    monkeypatch.setattr(guard, "MOST_MEGABYTES", 20)

    def grow():
        kept = []
        while True:
            kept.append(b"x" * 10_000)
            sum(range(2000))

    with pytest.raises(StoppedError, match="more than 20 MB"):
        Guard(seconds=10).run(grow)

"""Run a learner's code in this process, and get control back even if it never ends.

The code runs in a thread of its own while the caller watches its time and memory. That ends
any Python loop, but not one long call into C, such as `10 ** 10 ** 10`: for that, and for
other people's code, use a child process.
"""

import builtins
import io
import logging
import sys
import threading
import time
import traceback
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, redirect_stderr, redirect_stdout
from typing import TypeVar

from gamecore.errors import GameError
from gamecore.files import MEGABYTE
from gamecore.jobs.allowance import TICK, Allowance
from gamecore.jobs.errors import refuse_input, running_frames
from gamecore.jobs.threads import Stop, StoppableThread

Result = TypeVar("Result")
FREEZE_ATTEMPTS = 10
MOST_PRINTED = 2_000
MOST_MEGABYTES = 1_000
DEEPEST_RECURSION = 1_000


class StoppedError(GameError):
    """The guarded code was stopped. `frames` are its author's lines that were running."""

    def __init__(self, reason: str, thread: threading.Thread) -> None:
        super().__init__(reason)
        self.frames = running_frames(thread)


class Guard:
    """Runs a function for at most `seconds` of processor time, keeping what it prints.

    >>> guard = Guard(seconds=1)
    >>> guard.run(lambda: print("thinking") or 42), guard.printed
    (42, 'thinking\\n')
    """

    def __init__(self, *, seconds: float) -> None:
        self._output = _Output()
        self._stopping = False
        self._allowance = Allowance(seconds, MOST_MEGABYTES)

    @property
    def printed(self) -> str:
        """The start of what the code wrote to stdout and stderr."""
        return self._output.text()

    def renew(self, seconds: float) -> None:
        """Start the clock again, for example between one call to the learner and the next."""
        if self._stopping:
            raise Stop
        self._allowance.renew(seconds)

    def run(self, work: Callable[[], Result], *, tick: Callable[[], None] | None = None) -> Result:
        """Return or raise what `work` does, or raise `StoppedError`; call `tick` meanwhile."""
        results: list[Result] = []
        errors: list[BaseException] = []

        def attempt() -> None:
            try:
                results.append(work())
            except BaseException as error:
                errors.append(error)

        worker = StoppableThread(target=attempt, name="gamecore guard", daemon=True)
        with self._contained(worker):
            worker.start()
            try:
                self._watch(worker, tick)
            finally:  # also when the user interrupts the kernel
                self._stop(worker)
        if errors:
            raise errors.pop()
        return results[0]

    def _watch(self, worker: threading.Thread, tick: Callable[[], None] | None) -> None:
        clock, least_memory = _time_of_other_threads(), None
        while True:
            worker.join(TICK)
            if not worker.is_alive():
                return
            worked, memory = _time_of_other_threads() - clock, _megabytes()
            clock += worked
            least_memory = least_memory or memory
            if excess := self._allowance.charge(
                worked=worked, asleep=worked <= TICK / 50, megabytes=memory - least_memory
            ):
                raise StoppedError(excess, worker)
            if tick:
                tick()

    def _stop(self, worker: StoppableThread) -> None:
        """End the thread; failing that, as when it collects its exceptions, put it to sleep."""
        self._stopping = worker.is_alive()
        worker.stop()
        for _ in range(FREEZE_ATTEMPTS):
            if worker.is_alive() and worker.name != _Freeze.NAME:
                worker.throw(_Freeze)
                worker.join(TICK)

    @contextmanager
    def _contained(self, worker: threading.Thread) -> Iterator[None]:
        """Keep the code from flooding the page, waiting for a key or overflowing the C stack."""
        with ExitStack() as undo:

            def replace(owner: object, name: str, substitute: object) -> None:
                undo.callback(setattr, owner, name, getattr(owner, name))
                setattr(owner, name, substitute)

            undo.callback(setattr, self._output, "successor", sys.stderr)
            undo.enter_context(redirect_stdout(self._output))
            undo.enter_context(redirect_stderr(self._output))
            undo.callback(logging.disable, logging.root.manager.disable)
            logging.disable()
            replace(builtins, "input", refuse_input)
            undo.callback(sys.setrecursionlimit, sys.getrecursionlimit())
            sys.setrecursionlimit(DEEPEST_RECURSION + len(traceback.extract_stack()))
            replace(sys, "setrecursionlimit", lambda limit: None)
            if "IPython" in sys.modules and (shell := sys.modules["IPython"].get_ipython()):
                draw = shell.display_formatter.format

                def draw_or_print(thing: object, *args: object, **options: object) -> object:
                    if threading.current_thread() is not worker:
                        return draw(thing, *args, **options)
                    print(thing)
                    return {}, {}

                replace(shell.display_formatter, "format", draw_or_print)
                for name in {"exit", "quit"} & shell.user_ns.keys():  # these end the kernel
                    if shell.user_ns[name] is shell.exiter:
                        undo.callback(shell.user_ns.__setitem__, name, shell.exiter)
                        shell.user_ns[name] = sys.exit
            yield


class _Freeze(BaseException):
    """An exception that even a bare `except:` cannot catch, because it is never finished.

    Python builds it inside the guarded thread, which then sleeps for good and uses no time.
    """

    NAME = "gamecore guard, frozen"

    def __init__(self) -> None:
        threading.current_thread().name = self.NAME
        threading.Event().wait()


class _Output(io.TextIOBase):
    """Keeps the start of what is written, and counts the rest."""

    encoding = "utf-8"
    successor: io.TextIOBase | None = None
    """Where text goes after the run, since a logging handler may hold on to this stream."""

    def __init__(self) -> None:
        self._kept = ""
        self._written = 0

    def write(self, text: str) -> int:
        if self.successor:
            return self.successor.write(text)
        if self._written < MOST_PRINTED:
            self._kept += text[: MOST_PRINTED - self._written]
        self._written += len(text)
        return len(text)

    def text(self) -> str:
        cut = self._written - len(self._kept)
        return f"{self._kept}\n... and {cut:,} more characters" if cut else self._kept


def _time_of_other_threads() -> float:
    """The guarded code goes on working while its watcher measures it, and that counts too."""
    return time.process_time() - time.thread_time()


def _megabytes() -> float:
    import psutil

    return psutil.Process().memory_info().rss / MEGABYTE

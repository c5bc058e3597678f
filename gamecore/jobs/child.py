"""A child process with limits, for code that may loop, crash, print or eat memory.

It contains accidents. It is not a security sandbox: the code runs as the same user.
"""

import json
import os
import pickle
import queue
import shutil
import subprocess
import sys
import tempfile
import threading
import time
import weakref
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import IO, Any, Self, TypeVar

from gamecore.files import PathLike
from gamecore.jobs import channel, orphans
from gamecore.jobs.errors import Failure, Frame, failure_of
from gamecore.jobs.packing import pack

Result = TypeVar("Result")
Inbox = queue.SimpleQueue[tuple[str, bytes]]

WHERE_SECONDS = 2.0
"""How long a child that is out of time gets to say which line it is on."""
_PROGRAM = (
    "import json, sys; sys.path[:], megabytes = json.loads(sys.argv.pop());"
    "from gamecore.jobs.child_main import serve; serve(megabytes)"
)


def child_environment(**more: str) -> dict[str, str]:
    """The environment variables of any process that runs someone else's code."""
    return {
        **os.environ,
        "PYTHONHASHSEED": "0",  # sets of strings keep one order, so seeded runs repeat
        "OMP_NUM_THREADS": "1",  # numpy takes one core, like everyone else
        "OPENBLAS_NUM_THREADS": "1",
        "MPLBACKEND": "agg",
        **more,
    }


class ChildError(Exception):
    """A call in a child gave no result. `failure` says why, and where."""

    def __init__(self, failure: Failure) -> None:
        super().__init__(failure)
        self.failure = failure


class Crashed(ChildError):
    """The function raised an exception. The child lives on."""


class Unsendable(ChildError):
    """The function or an argument cannot be carried to another process. The child lives on."""


class TimedOut(ChildError):
    """The call took too long, so the child was killed."""


class Died(ChildError):
    """The child ended by itself, or was killed."""


class Child:
    """A Python process that makes calls for us, one at a time, and keeps its state between them.

    It needs neither fork nor signals, takes functions defined in notebook cells, and never
    outlives this process.

    >>> with Child(memory_mb=500) as child:
    ...     child.call(pow, 2, 10, seconds=60)
    1024
    """

    def __init__(self, *, memory_mb: int | None = None, folder: PathLike | None = None) -> None:
        self.scratch = Path(tempfile.mkdtemp(prefix="gamecore-"))
        """The child's own temporary folder, deleted when it ends."""
        self.printed = ""
        """The end of what the last call printed."""
        search_path = [os.path.abspath(entry) for entry in sys.path]
        temporary = dict.fromkeys(("TMPDIR", "TEMP", "TMP"), str(self.scratch))
        self._process = _start(
            ["-c", _PROGRAM, json.dumps([search_path, memory_mb or 0])],
            stdout=subprocess.PIPE,
            cwd=folder,
            env=child_environment(**temporary),
        )
        watcher = _start(
            [orphans.__file__, str(self._process.pid), str(self.scratch)],
            stdout=subprocess.DEVNULL,
        )
        self._inbox: Inbox = queue.SimpleQueue()
        reader = threading.Thread(
            target=_collect, args=(self._process.stdout, self._inbox), daemon=True
        )
        reader.start()
        self._ending = threading.Lock()
        self._end = weakref.finalize(self, _end, self._process, watcher, reader, self.scratch)

    @property
    def pid(self) -> int:
        return self._process.pid

    @property
    def alive(self) -> bool:
        if self._process.poll() is not None:
            self.kill()  # tidy up now, before the system gives its number to another process
        return self._end.alive

    def call(
        self,
        function: Callable[..., Result],
        *arguments: object,
        seconds: float | None = None,
        on_message: Callable[[Any], object] | None = None,
    ) -> Result:
        """Wait for `function(*arguments)`, or raise a `ChildError`.

        Whatever the function gives to `gamecore.jobs.child_main.notify` reaches `on_message`.
        """
        try:
            payload = pack((function, arguments))
        except Exception as error:
            raise Unsendable(failure_of(error)) from None
        self.printed = ""
        try:
            self._send("call", payload)
            word, value = self._wait(("result", "failure", "unsent"), seconds, on_message)
            if word == "late":
                allowed = "time" if seconds is None else f"{seconds:.3g} s"
                raise TimedOut(Failure("Timeout", f"no answer in {allowed}", self._where()))
        except BaseException:  # Ctrl-C too: the call would otherwise run on unheard
            self.kill()
            raise
        if word == "gone":
            with suppress(subprocess.TimeoutExpired):
                self._process.wait(WHERE_SECONDS)  # its own exit status says more than ours
            self.kill()
            raise Died(Failure("Exit", f"the process ended with status {self._process.returncode}"))
        if word != "result":
            raise Crashed(value) if word == "failure" else Unsendable(value)
        result: Result = value
        return result

    def time_out(self) -> None:
        """Make the running call end in `TimedOut`, which says where it was. For any thread."""
        self._inbox.put(("late", b""))

    def kill(self) -> None:
        """End the child and all that it started, at once. Any thread may call this."""
        with self._ending:
            self._end()
        self._inbox.put(("gone", b""))

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.kill()

    def _send(self, word: str, payload: bytes = b"") -> None:
        assert self._process.stdin is not None
        try:
            channel.write(self._process.stdin, word, payload)
        except (OSError, ValueError):
            self._inbox.put(("gone", b""))

    def _wait(
        self,
        answers: tuple[str, ...],
        seconds: float | None,
        on_message: Callable[[Any], object] | None = None,
    ) -> tuple[str, Any]:
        """The first of these answers to arrive, or else "late" or "gone"."""
        deadline = time.monotonic() + (float("inf") if seconds is None else seconds)
        while (left := deadline - time.monotonic()) > 0:
            try:  # in short waits, since Windows notices Ctrl-C only between them
                word, payload = self._inbox.get(timeout=min(left, 0.5))
            except queue.Empty:
                continue
            if word in ("gone", "late"):
                return word, None
            if word in answers:
                return word, pickle.loads(payload)
            if word == "printed":
                self.printed = pickle.loads(payload)
            elif word == "message" and on_message:
                on_message(pickle.loads(payload))
        return "late", None

    def _where(self) -> tuple[Frame, ...]:
        self._send("where")
        return self._wait(("where",), WHERE_SECONDS)[1] or ()


def _start(arguments: list[str], **options: Any) -> "subprocess.Popen[bytes]":
    """Start Python in a group of its own, so that Ctrl-C reaches the parent alone."""
    if sys.platform == "win32":
        options["creationflags"] = subprocess.CREATE_NEW_PROCESS_GROUP
    return subprocess.Popen(
        [sys.executable, "-P", *arguments],
        stdin=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        start_new_session=True,
        **options,
    )


def _collect(pipe: IO[bytes], inbox: Inbox) -> None:
    with pipe:
        if channel.GREETING in pipe:  # skips whatever Python's start-up printed
            while message := channel.read(pipe):
                inbox.put(message)
    inbox.put(("gone", b""))


def _end(
    process: "subprocess.Popen[bytes]",
    watcher: "subprocess.Popen[bytes]",
    reader: threading.Thread,
    scratch: Path,
) -> None:
    orphans.kill_family(process.pid)
    for started in (process, watcher):
        started.kill()
        started.wait()
        with suppress(OSError):
            assert started.stdin is not None
            started.stdin.close()
    if reader is not threading.current_thread():  # garbage is collected on any thread
        reader.join(WHERE_SECONDS)
    shutil.rmtree(scratch, ignore_errors=True)

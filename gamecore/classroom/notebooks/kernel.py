"""A fresh Jupyter kernel, in a folder of its own, that is killed if a cell goes too far."""

import logging
import os
import sys
import tempfile
import threading
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from subprocess import DEVNULL
from typing import Any

import psutil
from jupyter_client.kernelspec import KernelSpec
from jupyter_client.manager import AsyncKernelManager
from nbclient import NotebookClient
from nbclient.exceptions import DeadKernelError
from nbformat import NotebookNode, v4

from gamecore.errors import FileError, GameError
from gamecore.files import MEGABYTE, read_json, unpack
from gamecore.jobs.allowance import TICK, Allowance
from gamecore.jobs.child import child_environment
from gamecore.jobs.orphans import kill_family

EXAMINER = "gamecore.classroom.notebooks.examiner"
REPORT_LIMIT = 20 * MEGABYTE
PATIENCE = 20
"""How many times its limit a cell may take by the wall clock, on a very busy machine."""
LONGEST_CHECK_MINUTES = 30
LONGEST_SOCKET_PATH = 90


class Stopped(Exception):
    """A cell cost us the kernel. The message finishes the sentence "This cell ..."."""


class _Manager(AsyncKernelManager):
    """Starts this Python, whichever kernel the learner's notebook names."""

    @property
    def kernel_spec(self) -> KernelSpec:
        return KernelSpec(argv=[sys.executable, "-P", "-m", EXAMINER, "-f", "{connection_file}"])


class _Client(NotebookClient):
    """Keeps no output, since outputs earn nothing and can be of any size."""

    def process_message(
        self, msg: dict[str, Any], cell: NotebookNode, cell_index: int
    ) -> NotebookNode | None:
        if msg["msg_type"] == "status":
            super().process_message(msg, cell, cell_index)
        return None


class Kernel:
    """Runs cells, and hands back what `examiner.py` reports of each."""

    def __init__(self, client: NotebookClient, pid: int, folder: Path, memory_mb: int) -> None:
        self._client, self._memory_mb = client, memory_mb
        self._report, self._pulse = folder / "report.json", folder / "pulse"
        self._process = psutil.Process(pid)
        self._excess = ""

    def run(self, source: str, seconds: float) -> dict[str, Any]:
        """Run a cell for at most `seconds`, or raise `Stopped`."""
        self._report.unlink(missing_ok=True)
        done = threading.Event()
        watcher = threading.Thread(target=self._watch, args=(seconds, done), daemon=True)
        watcher.start()
        try:
            with suppress(DeadKernelError):
                self._client.execute_cell(v4.new_code_cell(source), 0)
        finally:
            done.set()
            watcher.join()
        if self._excess:
            raise Stopped(self._excess)
        try:  # only a report shows that the cell came to an end
            return read_json(self._report, limit=REPORT_LIMIT)
        except FileError:
            raise Stopped("made Python itself exit or crash") from None

    def ask(self, method: str, *arguments: object, seconds: float) -> dict[str, Any]:
        """Call a method of the `Examiner` inside the kernel."""
        examiner = "__import__('IPython').get_ipython().examiner"
        return self.run(f"{examiner}.{method}(*{arguments!r})", seconds)

    def _watch(self, seconds: float, done: threading.Event) -> None:
        """Kill the kernel if it goes too far. A check's pulse starts the clock again."""
        allowance = Allowance(seconds, self._memory_mb)
        started = renewed = time.monotonic()
        with suppress(psutil.Error):
            before = sum(self._process.cpu_times()[:2])
            while not self._excess and not done.wait(TICK):
                worked = sum(self._process.cpu_times()[:2]) - before
                before += worked
                if self._pulse.exists():
                    self._pulse.unlink()
                    allowance.renew(seconds)
                    renewed = time.monotonic()
                self._excess = allowance.charge(
                    worked=worked,
                    asleep=worked <= TICK / 2 and not self._is_running(),
                    megabytes=self._process.memory_info().rss / MEGABYTE,
                )
                if time.monotonic() - renewed > PATIENCE * seconds:
                    self._excess = allowance.too_slow
                elif renewed - started > LONGEST_CHECK_MINUTES * 60:
                    self._excess = f"was still running after {LONGEST_CHECK_MINUTES} minutes"
            if self._excess:
                kill_family(self._process.pid)

    def _is_running(self) -> bool:
        """Whether the kernel wants the processor. Linux answers for each thread separately."""
        threads = [self._process.pid]
        if sys.platform == "linux":
            threads = [thread.id for thread in self._process.threads()]
        for thread in threads:
            with suppress(psutil.NoSuchProcess):
                if psutil.Process(thread).status() != psutil.STATUS_SLEEPING:
                    return True
        return False


@contextmanager
def fresh_kernel(files: Mapping[str, bytes], memory_mb: int) -> Iterator[Kernel]:
    """A kernel working in the `notebooks` folder of a temporary course made of `files`."""
    with tempfile.TemporaryDirectory(prefix="grade-", ignore_cleanup_errors=True) as temporary:
        root = Path(temporary)
        (root / "notebooks").mkdir()
        unpack(files, root)
        quiet = logging.Logger("gamecore kernel", logging.CRITICAL)
        manager = _Manager(connection_file=str(root / "kernel.json"), log=quiet)
        if os.name == "posix" and len(temporary) < LONGEST_SOCKET_PATH:
            # Kernels that start together can pick the same free port, but never the same file.
            manager.transport, manager.ip = "ipc", str(root / "k")
        client = _Client(
            v4.new_notebook(cells=[v4.new_code_cell()]),
            km=manager,
            allow_errors=True,
            record_timing=False,
            shutdown_kernel="immediate",
            startup_timeout=300,
            log=quiet,
        )
        environment = child_environment(IPYTHONDIR=str(root / "ipython"))  # no start-up scripts
        options = {"env": environment, "stdout": DEVNULL, "stderr": DEVNULL}
        try:
            client.start_new_kernel(cwd=str(root / "notebooks"), **options)
            client.start_new_kernel_client()
        except (OSError, RuntimeError) as error:
            raise GameError(f"Cannot start a Jupyter kernel: {error}") from None
        pid = manager.provisioner.pid  # type: ignore[union-attr]
        with client.setup_kernel(cleanup_kc=True):
            try:
                yield Kernel(client, pid, root, memory_mb)
            finally:
                kill_family(pid)

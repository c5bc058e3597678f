"""Ends a child, and all that it started, when its parent dies without warning.

The child cannot be trusted to notice: one long call into C stops all its threads. So this file
runs as a tiny process of its own, whose only work is to wait for its parent's pipe to close.
"""

import os
import sys


def kill_family(pid: int) -> None:
    """Kill a process that leads its own group, and its descendants."""
    import signal
    from contextlib import suppress

    import psutil

    family = []
    with suppress(psutil.Error):
        leader = psutil.Process(pid)
        family = [*leader.children(recursive=True), leader]
    # Listed first, killed oldest first, so that none can start a replacement for another.
    for process in sorted(family, key=lambda process: process.pid != pid):
        if process.pid != os.getpid():
            with suppress(psutil.Error):
                process.kill()
    if sys.platform != "win32":  # the group also holds descendants whose own parent has gone
        with suppress(OSError):
            os.killpg(pid, signal.SIGKILL)


if __name__ == "__main__":
    sys.stdin.buffer.read()
    import shutil

    kill_family(int(sys.argv[1]))
    shutil.rmtree(sys.argv[2], ignore_errors=True)

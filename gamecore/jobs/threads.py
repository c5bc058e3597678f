"""Ending a thread that runs someone else's code. Python has no way to, so this comes close."""

import ctypes
import sys
import threading
from types import FrameType
from typing import NoReturn

ATTEMPTS, SECONDS_EACH = 10, 0.1


class Stop(BaseException):
    """Raised inside the thread. If it is caught and dropped, the next line raises it again."""

    def __del__(self) -> None:
        thread = threading.current_thread()
        if isinstance(thread, StoppableThread) and thread.stopping:
            frame = sys._getframe().f_back
            if frame and frame.f_code is not StoppableThread.run.__code__:
                frame.f_trace = _raise_stop
                sys.settrace(_raise_stop)


def _raise_stop(frame: FrameType, event: str, argument: object) -> NoReturn:
    raise Stop


class StoppableThread(threading.Thread):
    """A thread that can be ended in any Python loop, even one with a bare `except:`.

    One long call into C, such as `time.sleep(60)`, runs to its end first.
    """

    stopping = False

    def run(self) -> None:
        try:
            super().run()
        except Stop:
            self.stopping = False

    def throw(self, error: type[BaseException]) -> None:
        """Raise an exception in the thread, as soon as it next runs a line of Python."""
        identity = ctypes.c_ulong(self.ident or 0)
        ctypes.pythonapi.PyThreadState_SetAsyncExc(identity, ctypes.py_object(error))

    def stop(self) -> None:
        """Raise `Stop` in the thread until it ends, for a second at most."""
        for _ in range(ATTEMPTS):
            if not self.is_alive():
                return
            self.stopping = True
            self.throw(Stop)
            self.join(SECONDS_EACH)

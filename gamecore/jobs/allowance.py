"""The accounts that a watchdog keeps of someone else's code, in a thread or in a kernel."""

TICK = 0.05
"""The seconds between one look at the code and the next."""


class Allowance:
    """Time spent working or asleep counts, but time lost to other programs does not.

    So a busy machine gives the same result as an idle one.
    """

    def __init__(self, seconds: float, megabytes: int) -> None:
        self.megabytes = megabytes
        self.renew(seconds)

    def renew(self, seconds: float) -> None:
        """Start the clock again."""
        self.seconds = self._left = seconds

    @property
    def too_slow(self) -> str:
        return f"was still running after {self.seconds:g} s"

    def charge(self, *, worked: float, asleep: bool, megabytes: float) -> str:
        """Enter one tick. Once the code has gone too far, finish the sentence "Your code ..."."""
        self._left -= TICK if asleep else worked
        if megabytes > self.megabytes:
            return f"used more than {self.megabytes:,} MB of memory"
        return self.too_slow if self._left < 0 else ""

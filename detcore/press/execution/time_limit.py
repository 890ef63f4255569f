"""End a child whose cell has had its time. Processor time counts, so a busy machine fails none."""

import faulthandler
import threading
import time
from typing import TextIO

# A cell that only waits uses no processor time. It is ended after this many limits on the clock.
PATIENCE = 10


class TimeLimit:
    """Ends the process through `faulthandler`, which writes the stack and stops even a loop in C.

    Its timer follows the clock, so a thread keeps putting it off while the cell has time left.
    """

    def __init__(self, seconds: float, stack: TextIO) -> None:
        self._seconds, self._stack = seconds, stack
        self.restart()
        threading.Thread(target=self._watch, daemon=True).start()

    def restart(self) -> None:
        self._started = time.monotonic(), time.process_time()
        self._end_in(self._seconds)

    def _watch(self) -> None:
        while self._has_time_left():
            self._end_in(self._seconds)
            time.sleep(self._seconds / 20)
        self._end_in(0.001)

    def _has_time_left(self) -> bool:
        clock, processor = self._started
        passed, used = time.monotonic() - clock, time.process_time() - processor
        # Threads on many cores use processor time faster than the clock runs.
        return min(passed, used) < self._seconds and passed < self._seconds * PATIENCE

    def _end_in(self, seconds: float) -> None:
        faulthandler.dump_traceback_later(seconds, exit=True, file=self._stack)

"""Running the station on the real clock, in a thread of its own, with the PC kept awake."""

import threading
from collections.abc import Callable

STEP_S = 0.02


class Runner:
    def __init__(self, step: Callable[[], None], failed: Callable[[Exception], None]) -> None:
        self._step, self._failed = step, failed
        self._stopping = threading.Event()
        self._threads = [
            threading.Thread(target=self._run, name="station", daemon=True),
            threading.Thread(target=self._keep_awake, name="keep awake", daemon=True),
        ]
        for thread in self._threads:
            thread.start()

    def stop(self) -> None:
        """Returns once a save that is under way has ended."""
        self._stopping.set()
        self._threads[0].join()

    def _run(self) -> None:
        while not self._stopping.wait(STEP_S):
            try:
                self._step()
            except Exception as error:
                self._failed(error)
                self._stopping.wait(1)

    def _keep_awake(self) -> None:
        # Loaded and called here, since a desktop can take seconds to answer.
        from wakepy import keep

        with keep.presenting(on_fail="pass"):
            self._stopping.wait()

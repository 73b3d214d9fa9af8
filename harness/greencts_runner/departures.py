"""Workers that have given all their results, until they have exited."""

from .worker import Worker, describe_exit

# A driver that hung at exit once is likely to do so every time.
_SHORT_EXIT_SECONDS = 0.2


class Departures:
    """An idle worker disturbs no case and an exiting one may, so each waits to be dismissed."""

    def __init__(self, timeout: float, notices: list[str]) -> None:
        self._timeout = timeout
        self._notices = notices
        self._idle: list[Worker] = []
        self._leaving: list[Worker] = []

    def __len__(self) -> int:
        return len(self._idle) + len(self._leaving)

    def add(self, worker: Worker) -> None:
        self._idle.append(worker)

    def dismiss_all(self) -> None:
        while self._idle:
            self._dismiss_one()

    def advance(self) -> None:
        """Lets one exit at a time, and never waits."""
        if all(worker.has_exited() for worker in self._leaving):
            self.wait()
            if self._idle:
                self._dismiss_one()

    def wait(self) -> None:
        """For those that were dismissed."""
        while self._leaving:
            code = self._leaving[0].stop(self._timeout)
            del self._leaving[0]
            if code is None:
                self._timeout = min(self._timeout, _SHORT_EXIT_SECONDS)
            if code != 0:
                ending = "hung and was killed" if code is None else describe_exit(code)
                notice = f"A worker {ending} at exit, after it had given all its results."
                if notice not in self._notices:
                    self._notices.append(notice)

    def kill(self) -> None:
        workers, self._idle, self._leaving = self._idle + self._leaving, [], []
        for worker in workers:
            worker.stop(0)

    def _dismiss_one(self) -> None:
        self._leaving.append(self._idle.pop(0))
        self._leaving[-1].dismiss()

"""Workers that are started before they are needed, and have only attached to the device."""

from greencts_reports import InputError

from .protocol import Message
from .target import Target
from .worker import Worker, WorkerFaultError


class Spares:
    """One starts at a time, since a driver may make processes take turns anyway."""

    def __init__(self, target: Target, timeout: float, notices: list[str]) -> None:
        self.ready: list[Worker] = []
        self.can_start = True
        self._target = target
        self._timeout = timeout
        self._notices = notices
        self._starting: Worker | None = None

    @property
    def is_starting(self) -> bool:
        return self._starting is not None

    def start_one(self) -> None:
        try:
            self._starting = Worker(self._target)
        except InputError as error:
            self._give_up(str(error))
        else:
            self._starting.tell({"attach": True})

    def advance(self) -> None:
        """Never waits."""
        while self._starting is not None and self._starting.has_answered():
            self._hear(self._starting)

    def wait(self) -> None:
        """For the one that is starting."""
        while self._starting is not None:
            self._hear(self._starting)

    def take_all(self) -> list[Worker]:
        workers = [*self.ready, *filter(None, [self._starting])]
        self.ready, self._starting = [], None
        return workers

    def _hear(self, worker: Worker) -> None:
        answer: Message
        try:
            answer = worker.receive(self._timeout)
        except WorkerFaultError as fault:
            answer = {"event": "unusable", "reason": str(fault)}
        if answer["event"] == "ready":
            return
        self._starting = None
        if answer["event"] == "attached":
            self.ready.append(worker)
        else:
            worker.stop(0)
            self._give_up(str(answer.get("reason", answer["event"])))

    def _give_up(self, reason: str) -> None:
        """The device may be in an exclusive mode. Any real fault shows in an ordinary start."""
        self.can_start = False
        self._notices.append(f"Workers took turns, as one could not start beside another: {reason}")

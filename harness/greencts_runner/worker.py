"""One worker process: its pipes, its output, and its end."""

import contextlib
import json
import os
import select
import signal
import subprocess
import time
from collections.abc import Callable

from greencts_reports import InputError, Status

from .errors import DeviceLostError
from .protocol import Message, parse_message
from .target import Target, scenario_options

OUTPUT_TAIL_BYTES = 4096
_MESSAGE_LIMIT_BYTES = 16 << 20
_LAST_WORDS_SECONDS = 1.0
_KILL_SECONDS = 30.0
_TICK_SECONDS = 0.02
_UNFINISHED = " did not return"  # How the worker's trace ends a call that is still running.
_IN_OWN_CODE = (
    " in GreenCTS's own code, outside any driver call: either GreenCTS is at fault, or the driver "
    "corrupted its memory earlier"
)


class WorkerFaultError(Exception):
    """A worker gave no proper answer, and has been stopped.

    `status` is crash or timeout, or inconclusive if it died in our own code.
    """

    def __init__(self, status: Status, reason: str, last_words: Message, output: str) -> None:
        super().__init__(reason)
        self.status = status
        self.calls = [str(call) for call in last_words["calls"]]
        self.output = output
        # Of a crossed case: the cell that was running, and what became of those before it.
        self.cell: str = last_words.get("cell", "")
        self.progress: Message = last_words.get("progress", {})


def worker_environment() -> dict[str, str]:
    """GoogleTest's variables could filter, shard or repeat cases behind the runner's back."""
    return {name: value for name, value in os.environ.items() if not name.startswith("GTEST_")}


def describe_exit(code: int) -> str:
    if code >= 0:
        return f"exited with status {code}"
    try:
        return f"died of {signal.Signals(-code).name}"
    except ValueError:
        return f"died of signal {-code}"


class Worker:
    """The kernel kills a worker when the thread that started it ends: keep it on that thread."""

    def __init__(self, target: Target) -> None:
        commands_in, self._commands = os.pipe()
        self._results, results_out = os.pipe()
        self._output, output_out = os.pipe()
        self._open = {self._commands, self._results, self._output}
        os.set_blocking(self._commands, False)  # A hung worker may never read a long command.
        self._unsent = bytearray()
        self._unread = bytearray()
        self.stretch: float = target.time_scale  # Of every timeout, for a slow device.
        self.has_stopped = False
        self._tail = b""
        self._last_words: Message = {"calls": []}
        pipes = ["--commands", str(commands_in), "--results", str(results_out)]
        try:
            # In a session of its own, Ctrl-C cannot reach the worker and be blamed on a case.
            self._process = subprocess.Popen(
                [target.worker, *target.options(), *scenario_options(target.scenarios), *pipes],
                stdin=subprocess.DEVNULL,
                stdout=output_out,
                stderr=output_out,
                pass_fds=(commands_in, results_out),
                env=worker_environment(),
                start_new_session=True,
            )
        except OSError as error:
            self._close(*self._open)
            raise InputError(f"cannot start {target.worker}: {error.strerror}") from error
        finally:
            for end in (commands_in, results_out, output_out):
                os.close(end)

    def tell(self, command: Message) -> None:
        self._tail = b""
        self._unsent += json.dumps(command).encode() + b"\n"
        self._write()

    def ask(self, command: Message, timeout: float) -> Message:
        self.tell(command)
        return self.receive(timeout)

    def has_answered(self) -> bool:
        """Or has ended. It never waits."""
        self._read(0)
        return self._has_news()

    def run(
        self,
        case_id: str,
        timeout: float,
        scope: Message | None = None,
        on_progress: Callable[[str], None] = lambda _: None,
        meanwhile: Callable[[], None] = lambda: None,
    ) -> Message:
        """The case's `result`. A pass that left the device unable to launch is no pass."""
        self.tell({"run": case_id, **(scope or {})})
        while (result := self.receive(timeout, meanwhile))["event"] == "progress":
            on_progress(result["text"])
        if result["event"] == "refused" and scope and "point" in scope:
            raise InputError(result["reason"])
        if result["event"] != "result" or result["id"] != case_id:
            raise self.garbled(f"`{result['event']}` for {result.get('id', 'no case')}")
        if result["status"] == Status.PASS and not result["healthy"]:
            reason = "its checks held, but then a launch failed"
            result |= {"status": Status.INCONCLUSIVE, "reason": reason}
        return result

    def receive(self, timeout: float, meanwhile: Callable[[], None] = lambda: None) -> Message:
        """The next message. Raises WorkerFaultError if a proper one does not come in time.

        `meanwhile` is called again and again during a long wait.
        """
        timeout *= self.stretch
        deadline = time.monotonic() + timeout
        while True:
            tick = min(deadline, time.monotonic() + _TICK_SECONDS)
            self._read_until(self._has_news, tick, _TICK_SECONDS)
            ended = self._results not in self._open or self.has_exited()
            if ended:
                self._read(0)  # Its last answer may still be in the pipe.
            try:
                message = self._next_message()
            except ValueError as error:
                raise self.garbled(str(error)) from error
            if message is not None:
                return message
            if ended:
                code = self.stop(_LAST_WORDS_SECONDS)
                ending = "closed its pipe" if code is None else describe_exit(code)
                raise self._fault(Status.CRASH, f"the worker {ending}")
            if time.monotonic() >= deadline:
                self._process.terminate()
                self.stop(_LAST_WORDS_SECONDS)
                raise self._fault(Status.TIMEOUT, f"the worker gave no answer in {timeout:g} s")
            meanwhile()

    def garbled(self, detail: str) -> WorkerFaultError:
        self.stop(0)
        return self._fault(Status.CRASH, f"the worker's answer was garbled ({detail})")

    def dismiss(self) -> None:
        """Lets the worker begin to exit, without waiting for it."""
        self._close(self._commands)

    def stop(self, patience: float) -> int | None:
        """Waits, then kills. Returns the exit code, or None if the worker had to be killed."""
        if self.has_stopped:
            return self._process.returncode
        exited = self._read_until(self.has_exited, time.monotonic() + patience)
        # The worker is not yet reaped, so the group's id is still its own.
        with contextlib.suppress(ProcessLookupError):
            os.killpg(self._process.pid, signal.SIGKILL)
        gone = self._read_until(self.has_exited, time.monotonic() + _KILL_SECONDS)
        self._read(0)
        self._close(*self._open)
        self.has_stopped = True
        if not gone:
            raise DeviceLostError(f"worker {self._process.pid} is stuck and cannot be killed")
        code = self._process.wait()
        return code if exited else None

    def has_exited(self) -> bool:
        flags = os.WEXITED | os.WNOHANG | os.WNOWAIT
        return os.waitid(os.P_PID, self._process.pid, flags) is not None

    def _has_news(self) -> bool:
        return (
            b"\n" in self._unread
            or len(self._unread) > _MESSAGE_LIMIT_BYTES
            or self._results not in self._open
            or self.has_exited()
        )

    def _read_until(self, done: Callable[[], bool], deadline: float, step: float = 0.002) -> bool:
        # The step bounds how late an exit is noticed while a child of the worker holds its pipes.
        while not done():
            left = deadline - time.monotonic()
            self._read(max(0, min(step, left)))
            if left <= 0:
                return done()
        return True

    def _write(self) -> None:
        # A worker that has died is noticed while waiting for its answer.
        if self._unsent and self._commands in self._open:
            with contextlib.suppress(BrokenPipeError, BlockingIOError):
                del self._unsent[: os.write(self._commands, self._unsent)]

    def _read(self, timeout: float) -> None:
        self._write()
        pipes = select.poll()
        for pipe in self._open - {self._commands}:
            pipes.register(pipe, select.POLLIN)
        for pipe, _ in pipes.poll(timeout * 1000):
            data = os.read(pipe, 1 << 16)
            if not data:
                self._close(pipe)
            elif pipe == self._output:
                self._tail = (self._tail + data)[-OUTPUT_TAIL_BYTES:]
            elif len(self._unread) <= _MESSAGE_LIMIT_BYTES:
                self._unread += data

    def _next_message(self) -> Message | None:
        while (end := self._unread.find(b"\n")) >= 0:
            line = bytes(self._unread[:end])
            del self._unread[: end + 1]
            message = parse_message(line)
            if message["event"] != "dying":
                return message
            self._last_words = message
        if len(self._unread) > _MESSAGE_LIMIT_BYTES:
            raise ValueError("a line without end")
        return None

    def _fault(self, status: Status, reason: str) -> WorkerFaultError:
        with contextlib.suppress(ValueError):
            while self._next_message() is not None:
                pass
        if self._last_words.get("in_own_code") is True:
            status = Status.INCONCLUSIVE
            reason += _IN_OWN_CODE
        last_call = str((self._last_words["calls"] or [""])[-1])
        if last_call.endswith(_UNFINISHED) and status != Status.INCONCLUSIVE:
            reason += f", inside {last_call.partition('(')[0].split()[-1]}"
        output = self._tail.decode(errors="replace")
        return WorkerFaultError(status, reason, self._last_words, output)

    def _close(self, *pipes: int) -> None:
        for pipe in self._open.intersection(pipes):
            self._open.remove(pipe)
            os.close(pipe)

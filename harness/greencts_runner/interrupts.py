"""Turns signals into KeyboardInterrupt, and keeps it from being lost wherever it is raised."""

import contextlib
import math
import signal
import sys
import time
from collections.abc import Iterator

_WIND_DOWN_SECONDS = 5.0
_RETRY_SECONDS = 0.001


@contextlib.contextmanager
def unmasked_interrupts() -> Iterator[None]:
    """A library's clean-up can fail when it was interrupted, and raise its own error instead."""
    try:
        yield
    except Exception as error:
        cause = error.__context__
        while isinstance(cause, Exception):
            cause = cause.__context__
        if isinstance(cause, KeyboardInterrupt):
            raise KeyboardInterrupt from None
        raise


@contextlib.contextmanager
def interrupt_on_signals() -> Iterator[None]:
    """For a whole command. Once that has its exit status, signals do nothing."""
    deaf_until = 0.0
    interrupted = False
    report_unraisable = sys.unraisablehook

    def interrupt(*_: object) -> None:
        nonlocal deaf_until, interrupted
        interrupted = True
        # A second signal, as from `timeout` or an impatient user, must not cost the partial report.
        if time.monotonic() >= deaf_until:
            deaf_until = time.monotonic() + _WIND_DOWN_SECONDS
            raise KeyboardInterrupt

    def retry_swallowed(unraisable: "sys.UnraisableHookArgs") -> None:
        """Python drops what is raised in a finaliser, so the interrupt has to come again."""
        nonlocal deaf_until
        if unraisable.exc_type is KeyboardInterrupt:
            deaf_until = 0.0
            signal.setitimer(signal.ITIMER_REAL, _RETRY_SECONDS)
        elif not interrupted:  # What an interrupt left half done may not finalise cleanly.
            report_unraisable(unraisable)

    sys.unraisablehook = retry_swallowed
    for number in (signal.SIGINT, signal.SIGTERM, signal.SIGALRM):
        signal.signal(number, interrupt)
    if signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:  # As under nohup.
        signal.signal(signal.SIGHUP, interrupt)
    try:
        with unmasked_interrupts():
            yield
    finally:
        deaf_until = math.inf
        signal.setitimer(signal.ITIMER_REAL, 0)

"""Why a run is incomplete. Bad usage is greencts_reports.InputError."""

import traceback

from greencts_reports import InputError


class DriverRefusedError(InputError):
    """The library that the user named cannot be opened: bad input, but also a bad candidate."""


class IncompleteError(Exception):
    """The run cannot start or cannot go on: exit status 3. The message is fit to print."""


class AbsentError(IncompleteError):
    """There is no driver or no device to test."""


class UnusableError(IncompleteError):
    """A driver is there, but it cannot be tested."""


class DeviceLostError(IncompleteError):
    """The device worked when the run began, and no longer does."""


def our_fault(error: Exception) -> str:
    """The message for an error that nothing expected."""
    trace = "".join(traceback.format_exception(error)).strip()
    return f"this is a fault of GreenCTS, not of the driver:\n{trace}"


def error_as_data(error: Exception) -> tuple[str, str]:
    """For another process. `error_from_data` turns it back."""
    if isinstance(error, InputError | IncompleteError):
        return type(error).__name__, str(error)
    return "", our_fault(error)


def error_from_data(kind: str, text: str) -> Exception:
    bad_inputs = {each.__name__: each for each in (InputError, DriverRefusedError)}
    return bad_inputs.get(kind, IncompleteError)(text)

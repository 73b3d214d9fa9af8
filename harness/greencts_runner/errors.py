"""Why a run is incomplete. Bad usage is greencts_reports.InputError."""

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

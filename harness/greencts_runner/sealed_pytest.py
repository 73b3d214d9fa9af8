"""Runs pytest inside this process, sealed from the user's own."""

import contextlib
import io
import os
from collections.abc import Iterator, Sequence

import pytest

from greencts_reports import InputError

from .interrupts import unmasked_interrupts

_SEALED = [
    *("-c", os.devnull, "--rootdir", os.sep, "--noconftest", "--assert=plain", "--capture=no"),
    *("--quiet", "--tb=short", "--no-header", "--no-summary"),
    *(f"-pno:{name}" for name in ("cacheprovider", "stepwise", "faulthandler", "logging")),
    *(f"-pno:{name}" for name in ("doctest", "junitxml", "pastebin", "unittest", "warnings")),
    *(f"-pno:{name}" for name in ("unraisableexception", "threadexception")),
]


@contextlib.contextmanager
def _without_pytest_variables() -> Iterator[None]:
    saved = {name: value for name, value in os.environ.items() if name.startswith("PYTEST_")}
    for name in saved:
        del os.environ[name]
    os.environ["PYTEST_DISABLE_PLUGIN_AUTOLOAD"] = "1"
    try:
        yield
    finally:
        del os.environ["PYTEST_DISABLE_PLUGIN_AUTOLOAD"]
        os.environ.update(saved)


def run_pytest(options: Sequence[str], plugins: Sequence[object]) -> None:
    """Runs pytest with none of the user's settings or plugins, and none of its own output."""
    output = io.StringIO()
    with (
        unmasked_interrupts(),
        _without_pytest_variables(),
        contextlib.redirect_stdout(output),
        contextlib.redirect_stderr(output),
    ):
        code = pytest.main([*_SEALED, *options], plugins=list(plugins))
    if code == pytest.ExitCode.INTERRUPTED:
        raise KeyboardInterrupt
    if code == pytest.ExitCode.USAGE_ERROR:
        raise InputError(output.getvalue().rpartition("ERROR: ")[2].strip())
    if code == pytest.ExitCode.INTERNAL_ERROR:
        raise RuntimeError(f"pytest failed:\n{output.getvalue()}")

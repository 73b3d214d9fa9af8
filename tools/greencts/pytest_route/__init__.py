"""`pytest -p greencts_runner`: the cases as items of a team's own pytest. See docs/pytest.md."""

from __future__ import annotations  # pytest 6 does not export its types.

import pytest

from greencts_reports import InputError

from .device import Device, NodeDevice
from .hosts import Hosts
from .reporting import Reporting
from .request import Request, add_options, is_wanted
from .selection import take_case_arguments


def pytest_addoption(parser: pytest.Parser) -> None:
    add_options(parser)


@pytest.hookimpl(tryfirst=True)
def pytest_configure(config: pytest.Config) -> None:
    register = config.pluginmanager.register
    try:
        if not is_wanted(config):
            return
        named = take_case_arguments(config)
        if hasattr(config, "workerinput"):
            register(NodeDevice(config, named))
            return
        request = Request.from_options(config, named)
        if getattr(config.option, "tx", None) and not config.option.collectonly:
            runner: Hosts | Device = Hosts(config, request)
        else:
            runner = Device(config, request, named)
        register(runner)
        if not config.option.collectonly:
            register(Reporting(request, runner))
    except InputError as error:
        raise pytest.UsageError(str(error)) from error

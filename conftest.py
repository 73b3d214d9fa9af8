"""Puts the project's Python packages on the path, and holds the fixture that two folders share."""

import sys
from pathlib import Path

import pytest

FOLDERS = ("harness", "reports", "tools", "harness/greencts_runner/tests", "vendors/template/tests")
sys.path[:0] = [str(Path(__file__).parent / folder) for folder in FOLDERS]


@pytest.fixture
def fake(tmp_path):
    from fake_installation import FakeInstallation

    installation = FakeInstallation(tmp_path / "an installation")
    yield installation
    installation.close()

"""Puts the project's Python packages on the path, and holds the fixture that two folders share."""

import os
import shutil
import sys
from pathlib import Path

import pytest

PACKAGES = ("harness", "reports", "tools", "vendors/musa")
FOLDERS = (*PACKAGES, "harness/greencts_runner/tests", "vendors/template/tests")
sys.path[:0] = [str(Path(__file__).parent / folder) for folder in FOLDERS]
# For the tests that configure a project: tools/check installs Ninja, and not make.
if shutil.which("ninja"):
    os.environ.setdefault("CMAKE_GENERATOR", "Ninja")


@pytest.fixture
def fake(tmp_path):
    from fake_installation import FakeInstallation

    installation = FakeInstallation(tmp_path / "an installation")
    yield installation
    installation.close()

"""An interrupt ends a command as an interrupt, whichever line it lands on."""

import os
import subprocess
import sys
import textwrap

import pytest

from greencts_runner.sealed_pytest import run_pytest

PROGRAM = """
import signal, time
from greencts_runner.interrupts import interrupt_on_signals

def press():
    signal.raise_signal(signal.SIGINT)

try:
    with interrupt_on_signals():
{body}
except KeyboardInterrupt:
    print("interrupted")
{after}
"""


def outcome(body, after=""):
    body = textwrap.indent(textwrap.dedent(body), " " * 8)
    ended = subprocess.run(
        [sys.executable, "-c", PROGRAM.format(body=body, after=after)],
        env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)},
        capture_output=True,
        text=True,
        timeout=120,
        check=False,
    )
    return ended.stdout.strip(), ended.stderr


def test_one_that_lands_in_a_finaliser_comes_again():
    body = """
        class Doomed:
            def __del__(self):
                press()
        Doomed()
        time.sleep(30)
    """
    assert outcome(body) == ("interrupted", "")


def test_one_that_breaks_a_clean_up_is_still_an_interrupt():
    body = """
        try:
            try:
                press()
            finally:
                None.half_set_up
        finally:
            1 / 0
    """
    assert outcome(body) == ("interrupted", "")


def test_what_one_left_half_done_ends_quietly():
    body = """
        class HalfDone:
            def __del__(self):
                None.half_set_up
        kept = HalfDone()
        press()
    """
    assert outcome(body, after="del kept") == ("interrupted", "")


def test_one_after_the_end_changes_nothing():
    assert outcome("pass", after="press(); print('done')") == ("done", "")


def test_other_errors_are_not_taken_for_one():
    stdout, stderr = outcome("""
        class Faulty:
            def __del__(self):
                None.in_a_finaliser
        Faulty()
        1 / 0
    """)
    assert stdout == ""
    assert "in_a_finaliser" in stderr
    assert "ZeroDivisionError" in stderr


def test_one_that_breaks_pytests_start_reaches_the_runner(monkeypatch):
    def half_started(*_, **__):
        try:
            raise KeyboardInterrupt
        finally:
            raise AttributeError

    monkeypatch.setattr(pytest, "main", half_started)
    with pytest.raises(KeyboardInterrupt):
        run_pytest([], [])

"""`greencts replay`, on the built reference."""

import json
import subprocess
from pathlib import Path

import pytest
from kit import BUILD, GREENCTS, ROOT, run

SAMPLE = Path(__file__).with_name("program-v1.gcts")
START = """version 1
p = split_by_count device groups=4
a = green_create p.0
b = green_create p.1
s = green_stream_create a
t = green_stream_create b
e = event_create
"""
FIRST_LINE = START.count("\n") + 1


def replay(tmp_path, text, *options, status=0):
    path = tmp_path / "mine.gcts"
    path.write_bytes(text if isinstance(text, bytes) else text.encode())
    return run(GREENCTS, "replay", path, "--profile", "h100", *options, status=status)


def test_a_program_of_version_1_runs():
    assert "did as the model says" in run(GREENCTS, "replay", SAMPLE, "--profile", "h100")


@pytest.mark.parametrize(
    "saved",
    [
        lambda text: text.encode("utf-8-sig"),
        lambda text: text.encode("utf-16"),
        lambda text: text.replace("\n", "\r\n\r\n"),
        lambda text: text.upper().replace("=", " = ").replace(" ", "\t"),
    ],
)
def test_a_program_gives_the_same_result_however_it_was_saved(saved, tmp_path):
    text = saved(SAMPLE.read_text())
    replay(tmp_path, text)
    said = replay(tmp_path, text, "--defect", "only_ordering_context_wait", status=1)
    assert "does not run until hold is opened" in said


@pytest.mark.parametrize(
    ("lines", "cause"),
    [
        ("lanch s", "there is no call 'lanch'"),
        ("launch", "launch takes a stream"),
        ("launch s colour=red", "launch has no option 'colour'"),
        ("launch s probe=spin", "probe is one of"),
        ("launch s times=1e9", "times is a whole number from 1 to 600"),
        ("launch u", "nothing is named 'u'"),
        ("launch e", "e is an event, not a stream"),
        ("s = event_create", "the name s is taken"),
        ("event_create", "write: NAME = event_create"),
        ("c = green_create p.4", "the split has no such part"),
        ("green_wait_event a e", "the event holds no record"),
        ("green_destroy a", "destroy s before its context"),
        ("stream_destroy s\nlaunch s", "s has been destroyed"),
        ("g = launch s probe=gate\nstream_synchronize t", "open every gate before it"),
        ("w = launch s\nlaunch t from=w", "nothing orders this work after the work that it reads"),
        ("capture_begin s\nlaunch s probe=gate", "outside any graph"),
        ("capture_begin s\nlaunch s", "a capture is still open"),
        ("context_push a\ncontext_push a thread=1", "one thread at a time"),
        ("context_push a\nlaunch per_thread", "a green context has no per-thread stream"),
        ("m = stream_allocate s\nstream_free m t", "the free must follow all work"),
        ("c = green_create p.2 flags=none", "promises nothing about context=with flags 0"),
    ],
)
def test_a_bad_line_is_named_and_nothing_is_run(lines, cause, tmp_path):
    # With this defect, the program's first launch would depart.
    text = START + "launch s probe=survey\nstream_synchronize s\n" + lines
    said = replay(tmp_path, text, "--defect", "partition_has_no_effect", status=2)
    assert f"mine.gcts: line {FIRST_LINE + 2 + lines.count(chr(10))}: " in said
    assert cause in said


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "line 1: the program has no call"),
        ("e = event_create", "line 1: a program begins with the line: version 1"),
        ("# new\nversion 2", "line 2: this release reads version 1, not '2'"),
        (b"\x7fELF\0\0\1\1", "binary file"),
        ("version 1\n" + "#" * (1 << 20), "larger than the limit of 1 MiB"),
    ],
    ids=range(5),
)
def test_a_file_that_is_no_program_is_refused(text, cause, tmp_path):
    assert cause in replay(tmp_path, text, status=2)


def test_a_program_that_does_not_fit_the_device_is_not_judged(tmp_path):
    said = replay(tmp_path, "version 1\np = split_by_count device min=64 groups=3", status=3)
    assert "line 2 does not fit this device" in said


@pytest.mark.parametrize(
    ("lines", "defect", "expected", "level"),
    [
        ("launch s probe=survey", "only_work_runtime_launch", "", ""),
        ("launch_through_runtime s", "only_work_runtime_launch", "at most the 8 MPs", "must"),
        ("stream_resource s", "only_context_group", "the stream's MP count is 8", "must"),
        (
            "launch s probe=slow\ngreen_record_event a e\ngreen_wait_event b e\n"
            "f = event_create\ngreen_record_event b f\nevent_synchronize f",
            "record_drops_an_earlier_wait",
            "is done when event_synchronize returns",
            "should",
        ),
    ],
)
def test_a_departure_has_its_level_and_source(lines, defect, expected, level, tmp_path):
    replay(tmp_path, START + lines)
    said = replay(tmp_path, START + lines, "--defect", defect, status=1 if expected else 0)
    assert expected in said
    assert (f"level: {level} (" in said and "CUDA" in said) or not expected


def test_the_example_in_the_manual_runs(tmp_path):
    example = (ROOT / "docs" / "programs.md").read_text().split("```")[1]
    replay(tmp_path, example)
    replay(tmp_path, example, "--defect", "only_ordering_context_wait", status=1)


@pytest.mark.parametrize(
    ("last", "level"), [("launch t", "must"), ("m = stream_allocate t", "should")]
)
def test_a_record_must_cover_a_wait_only_if_real_work_follows_it(last, level):
    text = (
        f"{START}launch s probe=slow\nevent_record e s\nstream_wait_event t e\n{last}\n"
        "f = event_create\ngreen_record_event b f\nevent_synchronize f"
    )
    worker = [BUILD / "bin" / "greencts-worker", "--profile", "h100"]
    answers = subprocess.check_output(
        [*worker, "--commands", "0", "--results", "1"], input=json.dumps({"check": text}), text=True
    )
    assert json.loads(answers.splitlines()[-1])["level"] == level

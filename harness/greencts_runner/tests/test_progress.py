"""What a long case shows while it runs."""

import io

from greencts_runner import progress


def test_a_log_gets_a_line_every_half_minute(monkeypatch):
    clock = [0]
    monkeypatch.setattr(progress.time, "monotonic", lambda: clock[0])
    log = io.StringIO()
    shown = progress.Progress(1, log)
    shown.pytest_runtest_logstart("qos.scenario_long")
    for clock[0] in range(70):
        shown.within_case(f"{clock[0]} s")
    assert log.getvalue().splitlines() == [
        f"[1/1] running      qos.scenario_long: {second} s" for second in (30, 60)
    ]

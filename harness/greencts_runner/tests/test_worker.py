"""One worker's pipes."""

from fake_installation import is_alive, wait_until

from greencts_runner.target import Target
from greencts_runner.worker import Worker


def test_a_worker_that_answers_and_exits_before_the_first_read_is_heard(fake):
    fake.script(open="absent")
    worker = Worker(Target(str(fake.worker)))
    wait_until(lambda: any(not is_alive(entry["pid"]) for entry in fake.log("start")))
    assert worker.receive(60)["event"] == "absent"
    assert worker.stop(0) == 0

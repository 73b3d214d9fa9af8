"""What `--repeat` makes of several attempts' measurements."""

from greencts_reports import Case, Level, Measurement, Status
from greencts_runner.attempts import MOST_SAMPLES, pooled_measurements


def attempt(status=Status.PASS, **measurements):
    return Case(
        id="qos.a", suite="qos", level=Level.SHOULD, status=status, measurements=measurements
    )


def timed(samples):
    return Measurement(
        unit="us", value=samples[len(samples) // 2], count=len(samples), samples=samples
    )


def test_samples_are_kept_in_order_and_the_percentiles_are_of_them_all():
    attempts = [attempt(time=timed([*range(51, 102)])), attempt(time=timed([*range(1, 51)]))]
    pooled = pooled_measurements(attempts)["time"]
    assert pooled.samples == [*range(51, 102), *range(1, 51)]
    assert (pooled.value, pooled.interval, pooled.count) == (51, (40, 62), 101)
    assert (pooled.percentiles, pooled.attempts) == ({"p50": 51, "p95": 96, "p99": 100}, [76, 26])


def test_a_ratio_keeps_each_value_and_spans_their_intervals():
    attempts = [attempt(ratio=Measurement(value=n, interval=(n - 1, n + 1))) for n in (2, 9, 3)]
    pooled = pooled_measurements(attempts)["ratio"]
    assert (pooled.value, pooled.interval, pooled.attempts) == (3, (1, 10), [2, 9, 3])


def test_a_disturbed_attempt_is_left_out():
    attempts = [attempt(Status.INCONCLUSIVE, time=timed([900])), attempt(time=timed([30]))]
    assert pooled_measurements(attempts)["time"].samples == [30]


def test_very_many_samples_are_thinned_evenly():
    pooled = pooled_measurements([attempt(time=timed([n] * 1000)) for n in range(100)])["time"]
    assert (len(pooled.samples), pooled.count) == (MOST_SAMPLES, 100_000)
    assert set(pooled.samples) == set(range(100))

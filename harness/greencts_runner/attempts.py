"""Joins what several attempts of one case measured, for `--repeat`."""

import dataclasses
import math
import statistics
from collections.abc import Sequence

from greencts_reports import Case, Measurement
from greencts_reports.model import JUDGED

# So that a report of many thousand attempts can still be opened.
MOST_SAMPLES = 20_000


def _of_samples(first: Measurement, samples: list[float]) -> Measurement:
    """By the worker's own rules, which harness/judging/statistics.cpp gives."""
    ordered, count = sorted(samples), len(samples)
    spread = 0.98 * math.sqrt(count)
    low, high = math.floor(count / 2 - spread), math.ceil(count / 2 + spread + 1)
    cuts = statistics.quantiles(ordered, n=100, method="inclusive")
    return dataclasses.replace(
        first,
        value=round(cuts[49], 4),
        interval=(ordered[max(low, 1) - 1], ordered[min(high, count) - 1]),
        percentiles={f"p{percent}": round(cuts[percent - 1], 4) for percent in (50, 95, 99)},
        samples=samples[:: math.ceil(count / MOST_SAMPLES)],
    )


def _pooled(each: Sequence[Measurement]) -> Measurement:
    if len(each) == 1:
        return each[0]
    values = [one.value for one in each]
    if all(one.samples for one in each):
        joined = _of_samples(each[0], [sample for one in each for sample in one.samples])
    else:
        bounds = [bound for one in each for bound in one.interval or (one.value,)]
        joined = dataclasses.replace(
            each[0], value=statistics.median(values), interval=(min(bounds), max(bounds))
        )
    return dataclasses.replace(joined, count=sum(one.count for one in each), attempts=values)


def pooled_measurements(attempts: Sequence[Case]) -> dict[str, Measurement]:
    """An attempt that was not judged may have been disturbed, so it counts only if all were."""
    by_name: dict[str, list[Measurement]] = {}
    for case in [each for each in attempts if each.status in JUDGED] or attempts:
        for name, measurement in case.measurements.items():
            by_name.setdefault(name, []).append(measurement)
    return {name: _pooled(each) for name, each in by_name.items()}

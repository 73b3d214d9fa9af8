"""Whether a measurement has really moved. docs/gating.md states these rules."""

import math

from .figures import Better, Measurement
from .model import Change
from .text import MICROSECONDS, number, quantity

# Two processes on one driver differ by up to a fifth, and a slowdown by half must be caught.
DEFAULT_THRESHOLD = 1.3
# Calls shorter than this follow the host's clock speed and caches more than the driver.
_SHORT_CALL_US = 20.0
_SMALLEST_STEP_US = 5.0
_SMALLEST_STEP_PERCENT = 5.0


def _noise_band(measurement: Measurement) -> tuple[float, float]:
    """The span of the confidence interval and the middle half of the samples."""
    samples = sorted(filter(math.isfinite, measurement.samples))
    quarter = len(samples) // 4
    middle_half = samples[quarter : len(samples) - quarter]
    values = [measurement.value, *(measurement.interval or ()), *middle_half]
    finite = list(filter(math.isfinite, values))
    return min(finite), max(finite)


def _beyond_threshold(low: float, high: float, unit: str, threshold: float) -> bool:
    if unit == "%" and high - low <= _SMALLEST_STEP_PERCENT:
        return False
    scale = MICROSECONDS.get(unit)
    if scale and (high - low) * scale <= _SMALLEST_STEP_US:
        return False
    # A ratio carries the noise of both its terms.
    noisy = unit == "x" or (scale and low * scale < _SHORT_CALL_US)
    factor = threshold * threshold if noisy else threshold
    return high - low > abs(low) * (factor - 1)


def movement(old: Measurement, new: Measurement, threshold: float) -> Change:
    """SLOWER, FASTER or SAME, for two finite values in one unit."""
    if Better.NEITHER in (old.better, new.better):
        return Change.SAME
    low, high = (old, new) if old.value < new.value else (new, old)
    if new.ceiling is not None and low.value >= new.ceiling:
        return Change.SAME
    if _noise_band(low)[1] >= _noise_band(high)[0]:
        return Change.SAME
    if not _beyond_threshold(low.value, high.value, new.unit, threshold):
        return Change.SAME
    return Change.SLOWER if (high is new) == (new.better == Better.LOWER) else Change.FASTER


def describe_movement(old: Measurement, new: Measurement) -> str:
    factor = f" ({number(new.value / old.value)} times)" if min(old.value, new.value) > 0 else ""
    return f"{quantity(old.value, old.unit)} -> {quantity(new.value, new.unit)}{factor}"

"""Google Benchmark's JSON output, as figures to attach to a report."""

from pathlib import Path
from typing import Any

from .codec import from_json
from .errors import InputError
from .jsonfile import read_json
from .model import Benchmark

# Every other number in a row is one of the benchmark's own counters.
_BOOKKEEPING = {
    "family_index",
    "per_family_instance_index",
    "repetitions",
    "repetition_index",
    "threads",
    "iterations",
    "real_time",
    "cpu_time",
}


def _benchmark(row: dict[str, Any], where: str) -> Benchmark:
    fields = {
        "name": row.get("name"),
        "time": row.get("real_time"),
        "unit": "%" if row.get("aggregate_unit") == "percentage" else row.get("time_unit"),
        "iterations": row.get("iterations", 0),
        "label": row.get("label", ""),
        "counters": {
            name: value
            for name, value in row.items()
            if name not in _BOOKKEEPING and type(value) in (int, float)
        },
    }
    benchmark = from_json(Benchmark, fields, where)
    if benchmark.unit == "%":
        benchmark.time *= 100
    return benchmark


def load_benchmarks(path: Path | str) -> list[Benchmark]:
    """Reads the file that `--benchmark_out` writes. Rows that failed or skipped are left out."""
    data = read_json(path)
    rows = data.get("benchmarks") if isinstance(data, dict) and "context" in data else None
    if not isinstance(rows, list) or not all(isinstance(row, dict) for row in rows):
        raise InputError(f"{path}: is not Google Benchmark's JSON, with its context and benchmarks")
    return [
        _benchmark(row, f"{path}: benchmarks[{index}]")
        for index, row in enumerate(rows)
        if "real_time" in row and not row.get("error_occurred") and not row.get("skipped")
    ]

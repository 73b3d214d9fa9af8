"""Made-up reports for the tests: small ones, and one the size of a real run."""

import random
import statistics
from pathlib import Path

from greencts_reports import (
    Axis,
    Better,
    Case,
    Cells,
    Expectation,
    Failure,
    Implementation,
    Level,
    Measurement,
    Report,
    Run,
    Status,
    Waiver,
    apply_gate,
    figures,
    from_json,
    load_report,
    to_json,
)

FIXTURES = Path(__file__).with_name("fixtures")
HOSTILE = (
    "<img src=x onerror=alert(1)></script>\"'& ]]> |`*[a](//b) @c {{ 7*7 }}\x1b[2J\0\u202e\ud800"
)

SUITE_PROMISES = {
    "api": "splitting",
    "errors": "errors",
    "lifecycle": "lifecycle",
    "events": "ordering",
    "isolation": "confinement",
    "qos": "latency",
}
AXES = {"stream": "plain green", "work": "kernel copy"}
MPS = list(range(132))
SMALL_PARTITION = [0, 1, 16, 17, 32, 33, 48, 49, 64, 65, 78, 79, 94, 95, 128, 129]
LARGE_PARTITION = [mp for mp in MPS if mp not in SMALL_PARTITION]


def case(name="api.a", status="pass", level="must", points=(), **fields):
    fields.setdefault("reason", "" if status == "pass" else f"why {name} did not pass")
    fields.setdefault("failures", [Failure(point=point) for point in points])
    return Case(
        id=name, suite=name.split(".")[0], level=Level(level), status=Status(status), **fields
    )


def report(*cases, selected=None, suite_version="1.0", confined="pass", **tested):
    """A report of these cases and one confinement case. With `selected`, a filtered run."""
    defaults = {
        "adapter": "cuda",
        "contract": "cuda-13.0",
        "device": "Made-up GPU",
        "driver_version": "13.0 (580.95.05)",
        "mp_count": 132,
        "emulated": False,
    }
    every = [*cases, case("isolation.confined", confined, confinement=True)]
    return Report(
        suite_version=suite_version,
        implementation=Implementation(**defaults | tested),
        cases=every,
        runs=[Run(selected=[each.id for each in every] if selected is None else selected)],
    )


def crossed(axes, name="events.crossed", **by_status):
    """A case over `axes`, a dictionary of kinds. Each status lists its cells, such as "0.1 1.1"."""
    cells = Cells(
        axes=[Axis(name=axis, kinds=kinds.split()) for axis, kinds in axes.items()],
        by_status={status.rstrip("_"): members for status, members in by_status.items()},
    )
    status = next((each for each in ("crash", "fail", "inconclusive") if each in by_status), "pass")
    return case(name, status, points=cells.names(["fail"])[:1], cells=cells)


def timing(median, seed=0, spread=0.03, unit="us", better="lower"):
    """100 samples with a tail, as a launch's latency has."""
    generator = random.Random(seed)
    samples = [median * (1 - spread + generator.expovariate(0.7 / spread)) for _ in range(100)]
    ordered = sorted(samples)
    value = statistics.median(samples)
    return Measurement(
        unit=unit,
        value=value,
        interval=(ordered[40], ordered[60]),
        count=len(samples),
        better=Better(better),
        percentiles={"p50": value, "p95": ordered[94], "p99": ordered[98]},
        samples=samples,
    )


def mp_map(strays=()):
    small = figures.Partition(
        name="critical", granted=16, mps=[*SMALL_PARTITION, *strays], strays=[*strays]
    )
    large = figures.Partition(name="background", granted=116, mps=LARGE_PARTITION)
    return figures.MpMap(title="Where blocks ran", mps=MPS, partitions=[small, large])


def timeline(title, background_mps, critical_start):
    waves = (divmod(block, 2 * len(background_mps)) for block in range(1056))
    background = [
        (background_mps[slot // 2], wave * 2001.0, wave * 2001.0 + 2000) for wave, slot in waves
    ]
    critical = [(mp, critical_start, critical_start + 20) for mp in SMALL_PARTITION]
    kernels = {"background": background, "critical": critical}
    return figures.Timeline(
        title=title,
        kernels=[figures.Kernel(name=name, blocks=blocks) for name, blocks in kernels.items()],
    )


def series(title, x, y, log=False, **lines):
    return figures.Series(
        title=title,
        x=figures.Axis(label=x[0], unit=x[1], log=log),
        y=figures.Axis(label=y[0], unit=y[1], log=log),
        lines=[
            figures.Line(name=name, points=[figures.Point(x=a, y=b) for a, b in points])
            for name, points in lines.items()
        ],
    )


def _pictured_cases(latency):
    arrangements = {"alone": 30, "shared": 7665, "priority": 1665, "partitioned": latency}
    ratio = Measurement(unit="x", value=7665 / latency, interval=(240, 250), better=Better.HIGHER)
    scaling = series(
        "Scaling",
        ("MPs", ""),
        ("Time", "ms"),
        log=True,
        measured=[(count, 150 / count) for count in (8, 16, 32, 64, 128)],
        ideal=[(8, 18), (128, 1.125)],
    )
    memory = series(
        "Memory over create and destroy cycles",
        ("Cycles", ""),
        ("Memory lost", "MiB"),
        green=[(cycle, 4 * cycle) for cycle in range(65)],
        plain=[(cycle, 0) for cycle in range(65)],
    )
    return [
        case(
            "qos.latency",
            measurements={name: timing(each) for name, each in arrangements.items()}
            | {"gain": ratio},
            figures=[timeline("Shared", MPS, 7990.0), timeline("Split", LARGE_PARTITION, 300.0)],
        ),
        case("qos.scaling", figures=[scaling]),
        case("lifecycle.leak", "fail", "should", reason="4 MiB lost a cycle", figures=[memory]),
    ]


def full_report(defective=False, latency=31, **tested):
    """205 cases with every kind of picture. It conforms, with a warning, unless `defective`."""
    cases = [
        case(f"{suite}.rule_{index}", level=("must", "should", "observe")[index % 3])
        for suite in ("api", "errors", "lifecycle", "events", "isolation", "qos")
        for index in range(33)
    ]
    for each in cases:
        each.figures = [mp_map()] if each.suite == "isolation" else []
    cases += [
        case("api.granularity", level="observe", observed={"step": "2" if defective else "8"}),
        case("api.two_devices", "unsupported", reason="needs 2 devices"),
        case("errors.split_in_place", "crash" if defective else "pass", output="Segfault"),
        *_pictured_cases(latency),
    ]
    topic = Expectation(
        topic="Granularity",
        value="8",
        basis="documented",
        case="api.granularity",
        observation="step",
    )
    made = report(*cases, confined="fail" if defective else "pass", expectations=[topic], **tested)
    confined = made.cases[-1]
    confined.figures = [mp_map([2, 3] if defective else [])]
    if defective:
        confined.reason = "blocks ran on MPs 2-3, outside the partition"
        confined.failures = [
            Failure(point="min_count=16", subject="placement", expected="16 MPs", observed="18 MPs")
        ]
        confined.calls = ["cuGreenCtxCreate(0x7ffc10, 0x55d0, 0, 1) = CUDA_SUCCESS"]
    for each in made.cases:
        each.requirement = f"The driver keeps the promise that {each.id} stands for, at every size."
        each.promise = SUITE_PROMISES[each.suite]
        each.source = "cuda.h 13.0, cuGreenCtxCreate"
        each.repeat = f"greencts run --adapter cuda -k {each.id}"
    return made


def _poisoned(value, name=""):
    """A copy with HOSTILE in every piece of free text, dictionary keys included."""
    if isinstance(value, dict):
        is_map = name in ("observed", "measurements", "properties", "settings", "vendor_tools")
        return {HOSTILE * is_map + key: _poisoned(each, key) for key, each in value.items()}
    if isinstance(value, list):
        return [_poisoned(each, name) for each in value]
    fixed = ("kind", "level", "status", "attempts", "mark", "better", "unit", "unavailable")
    return HOSTILE + value if isinstance(value, str) and name not in fixed else value


def hostile_reports():
    """A baseline, and a report held against it and a waiver, with markup wherever text goes."""
    sample = apply_gate(load_report(FIXTURES / "report-v1.json"))
    old, new = (from_json(Report, _poisoned(to_json(sample))) for _ in range(2))
    for each in old.cases + new.cases:
        each.point = ""  # A run of one point cannot be compared.
    new.cases[0].reproducer = new.cases[1].why_no_reproducer = HOSTILE
    old.cases[0].status = Status.PASS
    waiver = Waiver(case=new.cases[0].id, reason=HOSTILE, link="javascript:alert(1)")
    return old, apply_gate(new, old, [waiver, Waiver(case=HOSTILE, reason=HOSTILE)])

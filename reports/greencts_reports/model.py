"""report.json as dataclasses. report.schema.json describes the same fields."""

from dataclasses import dataclass, field

from . import first_release
from .cells import JUDGED_CELLS, Cells
from .codec import Record, Word
from .figures import Figure, HeatMap, Measurement

SCHEMA_VERSION = 1
EXPLORE_SUITE = "explore"  # That of every case in a report of generated programs.
DRIVER_DIGEST = "Driver file SHA-256"  # A key of a run's settings.
KERNEL_DRIVER = "Kernel driver"  # Another, which a contract's `record` may give.


class Level(Word):
    MUST = "must"
    SHOULD = "should"
    OBSERVE = "observe"


class Status(Word):
    """What happened in one run, worst first."""

    CRASH = "crash"
    TIMEOUT = "timeout"
    FAIL = "fail"
    INCONCLUSIVE = "inconclusive"
    NOT_RUN = "not-run"
    UNSUPPORTED = "unsupported"
    PASS = "pass"


DEATHS = (Status.CRASH, Status.TIMEOUT)
FAILING = (*DEATHS, Status.FAIL)
JUDGED = (*FAILING, Status.PASS)
# Only these leave figures to trust: an inconclusive case ran on a disturbed device.
MEASURED = (Status.FAIL, Status.PASS)
UNJUDGED = (Status.INCONCLUSIVE, Status.NOT_RUN)


class Verdict(Word):
    CONFORMANT = "conformant"
    NOT_CONFORMANT = "not-conformant"
    INCOMPLETE = "incomplete"


class Mark(Word):
    """Why a failure did not repeat. The failure stands."""

    FLAKY = "flaky"
    ORDER_DEPENDENT = "order-dependent"


class Change(Word):
    """A case's status against a baseline, worst first."""

    REGRESSED = "regressed"
    SLOWER = "slower"
    UNJUDGED = "unjudged"
    NO_BASELINE = "no-baseline"  # The baseline has no result to hold the new one to.
    NEW_FAILURE = "new-failure"  # Of a case that never passed, or is only observed.
    FIXED = "fixed"
    FASTER = "faster"
    CHANGED = "changed"
    NEW = "new"
    REMOVED = "removed"
    STILL_FAILING = "still-failing"
    SAME = "same"


REGRESSIONS = (Change.REGRESSED, Change.SLOWER)
LOST_EVIDENCE = (Change.UNJUDGED, Change.NO_BASELINE)


class BaselineVerdict(Word):
    NO_REGRESSION = "no-regression"
    REGRESSED = "regressed"
    INCOMPLETE = "incomplete"
    PASSED_WITH_WAIVERS = "passed-with-waivers"  # Only gate_verdict gives it.


class WaiverState(Word):
    EXPIRED = "expired"
    UNKNOWN_CASE = "unknown-case"
    UNKNOWN_DRIVER = "unknown-driver"
    OTHER_POINTS = "other-points"
    NOW_PASSES = "now-passes"
    NOT_COVERED = "not-covered"
    APPLIED = "applied"
    OTHER_DRIVER = "other-driver"
    OTHER_DEVICE = "other-device"
    UNUSED = "unused"


@dataclass(kw_only=True)
class Expectation(Record):
    """What the contract says on a topic, and where the measured value is."""

    topic: str
    value: str = ""
    basis: str = "assumed"
    case: str = ""
    observation: str = ""


@dataclass(kw_only=True)
class Assumption(Record):
    """Something that the contract takes for true, and that nothing has confirmed."""

    name: str
    statement: str = ""
    remedy: str = ""  # What to do if it is wrong.
    cases: list[str] = field(default_factory=list)  # Whose failure may mean that it is wrong.
    mentions: list[str] = field(default_factory=list)  # Words in a reason that may mean so.

    def in_words(self) -> str:
        return f"{self.name}: {self.statement} If that is wrong: {self.remedy}"


@dataclass(kw_only=True)
class Implementation(Record):
    adapter: str
    contract: str
    device: str
    driver_version: str
    mp_count: int
    emulated: bool
    contract_digest: str = ""  # SHA-256, which covers the contracts that it extends.
    contract_published: bool = True
    driver_library: str | None = None
    profile: str | None = None
    defect: str | None = None
    device_index: int = 0
    bus_id: str = ""
    notices: list[str] = field(default_factory=list)
    missing_functions: list[str] = field(default_factory=list)
    properties: dict[str, str] = field(default_factory=dict)
    expectations: list[Expectation] = field(default_factory=list)
    assumptions: list[Assumption] = field(default_factory=list)
    unavailable: str = ""  # Why the run could not start. Only the adapter is then known.


# The fields of an implementation that must not change while one report is gathered.
IDENTITY = (
    "adapter",
    "contract",
    "contract_digest",
    "contract_published",
    "driver_version",
    "driver_library",
    "device",
    "bus_id",
    "mp_count",
    "emulated",
    "profile",
    "defect",
)


@dataclass(kw_only=True)
class Failure(Record):
    """One failed expectation. `point` is empty outside a sweep."""

    where: str = ""
    point: str = ""
    shared: str = ""  # Where several cells failed for this cause: how many, and what they share.
    subject: str = ""
    expected: str = ""
    observed: str = ""


@dataclass(kw_only=True)
class Case(Record):
    id: str
    suite: str
    level: Level
    requirement: str = ""
    promise: str = ""
    source: str = ""
    basis: str = ""  # Of a `must`: "stated" or "implied".
    status: Status
    reason: str = ""
    attempts: list[Status] = field(default_factory=list)
    mark: Mark | None = None
    seconds: float = 0.0
    file: str = ""
    prerequisites: list[str] = field(default_factory=list)
    confinement: bool = False
    stale_handle: bool = False  # It uses a handle that the driver may have freed.
    misfit: bool = False  # It is unsupported because the device's shape has no room for it.
    point: str = ""  # Set if the run tried this point alone.
    cells: Cells | None = None
    points: str = ""  # The parts of every sweep point that was tried, joined by ", ".
    failures: list[Failure] = field(default_factory=list)
    calls: list[str] = field(default_factory=list)
    repeat: str = ""  # The shell command that runs this case again.
    program: str = ""  # Of a finding of `explore`: the text that `replay` takes.
    reproducer: str = ""  # The source of a program that shows the failure.
    why_no_reproducer: str = ""
    assumptions: list[Assumption] = field(default_factory=list)  # Those that it may rest on.
    output: str = ""  # The tail of what the worker printed.
    observed: dict[str, str] = field(default_factory=dict)
    measurements: dict[str, Measurement] = field(default_factory=dict)
    figures: list[Figure] = field(default_factory=list)

    def its_promise(self) -> str:
        return self.promise or first_release.promises_by_id().get(self.id, "")

    def is_observation(self) -> bool:
        """An `observe` case passes whatever it finds."""
        return self.level == Level.OBSERVE and self.status == Status.PASS

    def is_held(self) -> bool:
        """Whether the driver is held to it: it applies here, and is not merely observed."""
        return self.level != Level.OBSERVE and self.status != Status.UNSUPPORTED

    def judged_cells(self) -> int:
        return self.cells.count(JUDGED_CELLS) if self.cells else 0

    def neighbours(self) -> list[str]:
        """The columns of its heat map, if it has one."""
        maps = [figure for figure in self.figures if isinstance(figure, HeatMap)]
        return list(dict.fromkeys(cell.neighbour for each in maps for cell in each.cells))

    def has_heat_map(self) -> bool:
        """That shows its measurements, which are too many for the usual plots and tables."""
        return bool(self.neighbours())

    def is_scenario(self) -> bool:
        """Whether it comes from a user's file, and not from the suite."""
        return self.id.startswith("qos.scenario_")

    def is_untrue(self) -> bool:
        """Whether it is an observation whose sentence does not hold of this driver."""
        return self.observed.get("as the sentence says") == "no"


@dataclass(kw_only=True)
class Run(Record):
    """One `greencts run`. Under CTest a report has one for each suite."""

    command: str = ""  # Quoted for a shell.
    selected: list[str] = field(default_factory=list)  # Case ids.
    started: str = ""  # ISO 8601, in UTC.
    seconds: float = 0.0
    time_spent: dict[str, float] = field(default_factory=dict)  # Seconds, by activity.
    suite_commit: str = ""
    seed: int = 0
    host: str = ""
    os: str = ""
    settings: dict[str, str] = field(default_factory=dict)
    vendor_tools: dict[str, str] = field(default_factory=dict)  # Output, by command.
    device_lost: bool = False
    interrupted: bool = False


@dataclass(kw_only=True)
class Benchmark(Record):
    """One row of Google Benchmark's output."""

    name: str
    time: float
    unit: str
    iterations: int = 0
    label: str = ""
    counters: dict[str, float] = field(default_factory=dict)


@dataclass(kw_only=True)
class Waiver(Record):
    case: str  # It, `points` and `device` are globs.
    reason: str
    points: list[str] = field(default_factory=list)  # Empty means all.
    device: str = ""
    link: str = ""
    expires: str = ""  # The last day on which it holds, as YYYY-MM-DD.
    drivers: str = ""  # A range, such as ">=580, <595".
    covers: list[str] = field(default_factory=list)  # Empty means fail, crash and timeout.


@dataclass(kw_only=True)
class WaiverOutcome(Record):
    waiver: Waiver
    state: WaiverState
    fix: str = ""  # What to do about a waiver that needs attention.
    cases: list[str] = field(default_factory=list)  # Those that it excuses.

    def excused(self) -> list[str]:
        """Reports of release 0.1.0 have no `cases`."""
        return self.cases or ([self.waiver.case] if self.state == WaiverState.APPLIED else [])


@dataclass(kw_only=True)
class Difference(Record):
    """How one case differs from the baseline. A status is None where the case is absent."""

    case: str
    level: Level
    change: Change
    old: Status | None = None
    new: Status | None = None
    details: list[str] = field(default_factory=list)
    points: list[str] = field(default_factory=list)  # Where it regressed; "" is outside any sweep.


@dataclass(kw_only=True)
class Comparison(Record):
    """A report against its baseline; the first four fields are the baseline's."""

    implementation: Implementation
    label: str = ""
    kernel_driver: str = ""
    suite_version: str = ""
    threshold: float = 0.0
    shared: int = 0  # How many cases both reports ran.
    notes: list[str] = field(default_factory=list)
    differences: list[Difference] = field(default_factory=list)  # Worst first.


@dataclass(kw_only=True)
class Report(Record):
    """Verdicts are not fields: they are worked out from the cases, and written on saving."""

    suite_version: str
    suite_size: int = 0  # How many cases that suite has; 0 if it is not known.
    label: str = ""  # The user's name for the driver's build.
    enforced: list[str] = field(default_factory=list)  # Promises whose `should` cases gate.
    implementation: Implementation
    runs: list[Run] = field(default_factory=list)
    baseline: Comparison | None = None
    waivers: list[WaiverOutcome] = field(default_factory=list)
    cases: list[Case]
    benchmarks: list[Benchmark] = field(default_factory=list)
    # What loading had to correct, such as a stored verdict that its cases do not bear out.
    corrections: list[str] = field(default_factory=list, metadata={"stored": False})

    def cases_by_id(self) -> dict[str, Case]:
        return {case.id: case for case in self.cases}

    def selected_ids(self) -> set[str]:
        """The cases that were asked for: all of them, if no run is recorded."""
        if not self.runs:
            return {case.id for case in self.cases}
        return {case_id for run in self.runs for case_id in run.selected}

    def is_exploration(self) -> bool:
        """Whether it holds generated programs, and none of the suite's cases."""
        return {case.suite for case in self.cases} == {EXPLORE_SUITE}

    def waived_ids(self) -> set[str]:
        return {case_id for each in self.waivers for case_id in each.excused()}

    def missing_cases(self) -> int:
        """How many cases of its own suite the report lacks."""
        size, present = self.suite_size, self.cases_by_id().keys()
        if not size and self.suite_version == first_release.VERSION:
            ids = first_release.promises_by_id().keys()
            size = len(ids) if present <= ids else 0
        return max(len(self.selected_ids() - present), size - len(present))

    def settings(self) -> dict[str, str]:
        return {name: value for run in self.runs for name, value in run.settings.items()}

    def kernel_driver(self) -> str:
        return self.settings().get(KERNEL_DRIVER, "")

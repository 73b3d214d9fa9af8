"""GreenCTS reports: the model of report.json, its verdicts, the release gate and the views.

The package sees only JSON. Bad input raises InputError, whose message is fit to print.

The model (keyword-only dataclasses; see model.py and figures.py)
    Report, Implementation, Case, Failure, Run, Measurement, Figure, Benchmark, Assumption
    Level, Status, Mark, Verdict; FAILING and UNJUDGED are groups of statuses
    Comparison, Difference, Change, BaselineVerdict; Waiver, WaiverOutcome, WaiverState
    from_json(kind, value)        a record (or list[...] of them) from JSON, such as a worker's
    to_json(record)               the reverse; unknown fields survive in `extra`

Verdicts (pure)
    verdict(report)               conformant, not-conformant or incomplete, from all the cases
    gaps(report, scope=None)      why it is incomplete, in words
    baseline_verdict(report)      no-regression, regressed or incomplete; None with no baseline
    gate_verdict(report)          the same, or passed-with-waivers, once waivers are counted
    scorecard(report)             each of PROMISES: kept, broken or not-judged, with its evidence
    exit_status(report)           for `run`: the selected cases, with baseline and waivers
    comparison_exit_status(report)  for `compare`: passes that the new run left out count too
    worst_exit_status(statuses)   joins several: 2 outranks 1, and 1 outranks 3

Files
    load_report(path)             a report.json, or the one in a folder
    save_report(report, path)     atomically
    write_outputs(report, dir)    report.json, report.html and junit.xml
    merge_reports(stored, part)   one suite's results into a report; apply_gate comes afterwards
    mismatch(first, second)       why two reports cannot be merged, or ""
    locked(dir)                   a context manager, to hold around load, merge and write
    load_benchmarks(path)         Google Benchmark's JSON, for Report.benchmarks
    read_text(path), decode_text(bytes), read_json(path), write_atomic(path, text)
    did_you_mean(name, known)     "; did you mean 'x'?" or ""
    printable(text)               control characters spelt out, for a terminal
    one_line(text)                the same, with no line ends

The release gate
    compare(old, new, threshold)  the Comparison; InputError if the two cannot be compared
    load_waivers(path)            the waivers in a YAML file
    draft_waivers(report)         YAML text that waives what fails in the report
    apply_gate(report, baseline=None, waivers=(), threshold=, today=, enforce=)
                                  the report with its `baseline` and `waivers` filled in

Views (each returns text; those of a comparison take what apply_gate returned)
    render_html(reports, links=())  one report, or several side by side with links to their pages
    prepare_html()                  optional: makes the first render_html quicker
    render_markdown(reports), render_junit(report)
    caveats(implementations)      sentences on emulation, seeded defects and users' contracts
    promises_text(report)         for a terminal
    comparison_json(report)       what `compare --json` writes
    comparison_text(report)       for a terminal
    waivers_text(report)          for a terminal: waivers applied and those to mend, or ""
    comparison_markdown(report), comparison_junit(report), comparison_html(baseline, report)
"""

from .benchmarks import load_benchmarks
from .cells import FAILING_CELLS, JUDGED_CELLS, Axis, Cells
from .codec import from_json, to_json
from .comparison import compare
from .errors import InputError, did_you_mean
from .figures import Better, Figure, Measurement
from .files import decode_text, locked, read_text, write_atomic
from .jsonfile import read_json
from .model import (
    DRIVER_DIGEST,
    EXPLORE_SUITE,
    FAILING,
    IDENTITY,
    KERNEL_DRIVER,
    UNJUDGED,
    Assumption,
    BaselineVerdict,
    Benchmark,
    Case,
    Change,
    Comparison,
    Difference,
    Expectation,
    Failure,
    Implementation,
    Level,
    Mark,
    Report,
    Run,
    Status,
    Verdict,
    Waiver,
    WaiverOutcome,
    WaiverState,
)
from .noise import DEFAULT_THRESHOLD
from .promises import PROMISES, PromiseStatus, scorecard
from .release_gate import apply_gate
from .reproducers import REPRODUCER_CREDIT, remove_reproducers, reproducer_file
from .store import comparison_json, load_report, merge_reports, mismatch, save_report
from .text import one_line, printable
from .verdicts import (
    ExitStatus,
    baseline_verdict,
    comparison_exit_status,
    exit_status,
    gaps,
    gate_verdict,
    verdict,
    worst_exit_status,
)
from .views.junit import comparison_junit, render_junit
from .views.markdown import comparison_markdown, render_markdown
from .views.outputs import comparison_html, prepare_html, render_html, write_outputs
from .views.terminal import comparison_text, promises_text, waivers_text
from .views.wording import caveats
from .waiver_drafts import draft_waivers
from .waivers import load_waivers

__all__ = [
    "DEFAULT_THRESHOLD",
    "DRIVER_DIGEST",
    "EXPLORE_SUITE",
    "FAILING",
    "FAILING_CELLS",
    "IDENTITY",
    "JUDGED_CELLS",
    "KERNEL_DRIVER",
    "PROMISES",
    "REPRODUCER_CREDIT",
    "UNJUDGED",
    "Assumption",
    "Axis",
    "BaselineVerdict",
    "Benchmark",
    "Better",
    "Case",
    "Cells",
    "Change",
    "Comparison",
    "Difference",
    "ExitStatus",
    "Expectation",
    "Failure",
    "Figure",
    "Implementation",
    "InputError",
    "Level",
    "Mark",
    "Measurement",
    "PromiseStatus",
    "Report",
    "Run",
    "Status",
    "Verdict",
    "Waiver",
    "WaiverOutcome",
    "WaiverState",
    "apply_gate",
    "baseline_verdict",
    "caveats",
    "compare",
    "comparison_exit_status",
    "comparison_html",
    "comparison_json",
    "comparison_junit",
    "comparison_markdown",
    "comparison_text",
    "decode_text",
    "did_you_mean",
    "draft_waivers",
    "exit_status",
    "from_json",
    "gaps",
    "gate_verdict",
    "load_benchmarks",
    "load_report",
    "load_waivers",
    "locked",
    "merge_reports",
    "mismatch",
    "one_line",
    "prepare_html",
    "printable",
    "promises_text",
    "read_json",
    "read_text",
    "remove_reproducers",
    "render_html",
    "render_junit",
    "render_markdown",
    "reproducer_file",
    "save_report",
    "scorecard",
    "to_json",
    "verdict",
    "waivers_text",
    "worst_exit_status",
    "write_atomic",
    "write_outputs",
]

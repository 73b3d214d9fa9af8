# What release 0.1.0 offered, read from its code. Never edit it: later releases only add.

# Each command with what it requires, its options with sample values, and their defaults.
commands:
  run:
    options: [--out x, --device all, --defect x, --resume, --isolate, --repeat 2, --timeout 0.5,
      --seed 7, --benchmarks x, --adapter x, --driver emulated, --profile x, "--suite api,qos",
      --case x, -k x, --baseline x, --waivers x, --threshold 2]
    defaults: --out greencts-out --device 0 --repeat 1 --timeout 60.0 --seed 0 --threshold 1.3
  list:
    options: [--json, --markdown, --catches x, "--suite api,qos", --case x, -k x]
  devices:
    options: [--json, --adapter x, --driver emulated, --profile x]
  report:
    required: first second
    options: [--benchmarks x, --html x, --markdown x, --junit x]
  compare:
    required: baseline new
    options: [--waivers x, --threshold 2, --html x, --markdown x, --junit x]
    defaults: --threshold 1.3
  draft-waivers:
    required: report
    options: [--out x]
  mutate:
    options: [--defect x, "--suite api,qos", --list, --json, --out x, --messages, --strict,
      --jobs 3, --timeout 0.5]
    defaults: --timeout 60.0
  new-adapter:
    required: name folder
    options: [--mirror acme]
  ctest:
    required: suite --reports x
    options: [--names x, --name x, --require x, --out x, --device all, --defect x, --resume,
      --isolate, --repeat 2, --timeout 0.5, --seed 7, --benchmarks x, --adapter x,
      --driver emulated, --profile x, "--suite api,qos", --case x, -k x, --baseline x, --waivers x,
      --threshold 2]
    defaults: --out greencts-out --device 0 --repeat 1 --timeout 60.0 --seed 0 --threshold 1.3

# All that greencts_reports exported, and what the docstring of greencts_runner led to.
# "=" marks a parameter with a default, and those after "*" are given by name.
callables:
  greencts_reports:
    Benchmark: ["*", extra=, name, time, unit, iterations=, label=, counters=]
    Case: ["*", extra=, id, suite, level, requirement=, source=, status, reason=, attempts=, mark=,
      seconds=, file=, prerequisites=, confinement=, failures=, calls=, repeat=, output=, observed=,
      measurements=, figures=]
    Comparison: ["*", extra=, implementation, suite_version=, threshold=, shared=, notes=,
      differences=]
    Difference: ["*", extra=, case, level, change, old=, new=, details=]
    Expectation: ["*", extra=, topic, value=, basis=, case=, observation=]
    Failure: ["*", extra=, where=, point=, subject=, expected=, observed=]
    Implementation: ["*", extra=, adapter, contract, device, driver_version, mp_count, emulated,
      driver_library=, profile=, defect=, device_index=, bus_id=, notices=, missing_functions=,
      properties=, expectations=]
    Measurement: ["*", extra=, unit=, value, interval=, count=, better=, percentiles=, samples=]
    Report: ["*", extra=, suite_version, implementation, runs=, baseline=, waivers=, cases,
      benchmarks=, corrections=]
    Report.cases_by_id: [self]
    Report.selected_ids: [self]
    Report.waived_ids: [self]
    Run: ["*", extra=, command=, selected=, started=, seconds=, time_spent=, suite_commit=, seed=,
      os=, settings=, vendor_tools=, device_lost=, interrupted=]
    Waiver: ["*", extra=, case, reason, link=, expires=, drivers=, covers=]
    WaiverOutcome: ["*", extra=, waiver, state, fix=]
    apply_gate: [report, baseline=, waivers=, "*", threshold=, today=]
    baseline_verdict: [report]
    caveats: [implementations]
    compare: [old, new, threshold=]
    comparison_exit_status: [report]
    comparison_html: [baseline, report]
    comparison_junit: [report]
    comparison_markdown: [report]
    comparison_text: [report]
    decode_text: [data, name=]
    did_you_mean: [name, known]
    draft_waivers: [report, today=]
    exit_status: [report]
    from_json: [kind, value, where=]
    gaps: [report, scope=]
    load_benchmarks: [path]
    load_report: [path]
    load_waivers: [path]
    locked: [directory]
    merge_reports: [stored, part]
    mismatch: [first, second]
    prepare_html: []
    printable: [text]
    read_json: [path]
    read_text: [path, limit=]
    render_html: [reports, links=]
    render_junit: [report]
    render_markdown: [reports]
    save_report: [report, path]
    to_json: [value]
    verdict: [report]
    waivers_text: [report]
    worst_exit_status: [statuses]
    write_atomic: [path, text]
    write_outputs: [report, directory]
  greencts_runner.execution:
    execute: [plans, catalogue]
    Outcome: [plan, report=, error=]
  greencts_runner.plan:
    Plan: [target, policy, out, selected, suite_version, suite_commit=, program=, other_options=,
      resume=, started=]
  greencts_runner.supervisor:
    Supervisor: [target, policy]
    Policy: [timeout=, start_timeout=, exit_timeout=, isolate=, repeat=, retry=]
  greencts_runner.target:
    Target: [worker, adapter=, driver=, profile=, defect=, device=, seed=]
  greencts_runner.catalogue:
    load_catalogue: [worker]

enumerations:
  BaselineVerdict: {NO_REGRESSION: no-regression, REGRESSED: regressed, INCOMPLETE: incomplete}
  Better: {LOWER: lower, HIGHER: higher, NEITHER: neither}
  Change: {REGRESSED: regressed, SLOWER: slower, UNJUDGED: unjudged, NEW_FAILURE: new-failure,
    FIXED: fixed, FASTER: faster, CHANGED: changed, NEW: new, REMOVED: removed,
    STILL_FAILING: still-failing, SAME: same}
  ExitStatus: {GOOD: 0, FAILED: 1, BAD_INPUT: 2, INCOMPLETE: 3}
  Level: {MUST: must, SHOULD: should, OBSERVE: observe}
  Mark: {FLAKY: flaky, ORDER_DEPENDENT: order-dependent}
  Status: {CRASH: crash, TIMEOUT: timeout, FAIL: fail, INCONCLUSIVE: inconclusive, NOT_RUN: not-run,
    UNSUPPORTED: unsupported, PASS: pass}
  Verdict: {CONFORMANT: conformant, NOT_CONFORMANT: not-conformant, INCOMPLETE: incomplete}
  WaiverState: {EXPIRED: expired, UNKNOWN_CASE: unknown-case, NOW_PASSES: now-passes,
    NOT_COVERED: not-covered, APPLIED: applied, OTHER_DRIVER: other-driver, UNUSED: unused}

other_exports: [DEFAULT_THRESHOLD, DRIVER_DIGEST, FAILING, IDENTITY, UNJUDGED, Figure, InputError]

ctest:
  suites: [api, errors, lifecycle, events, isolation, qos]
  emulated: [reference, reference-s5000, reference-h100, reference-wave64, reference-tiny,
    cuda-emulated, musa-emulated]
  hardware: [cuda, musa]

cmake_options:
  GREENCTS_BASELINE: FILEPATH
  GREENCTS_BASELINE_cuda: FILEPATH
  GREENCTS_BUILD_BENCHMARKS: BOOL
  GREENCTS_BUILD_TESTS: BOOL
  GREENCTS_CUDA_RUNTIME_ROOT: PATH
  GREENCTS_MUSA_ARCH: STRING
  GREENCTS_MUSA_MP_ID: STRING
  GREENCTS_MUSA_ROOT: PATH
  GREENCTS_PYTHON: FILEPATH
  GREENCTS_REQUIRE: STRING
  GREENCTS_RUN_OPTIONS: STRING
  GREENCTS_SANITIZE: STRING
  GREENCTS_WAIVERS: FILEPATH
  GREENCTS_WAIVERS_cuda: FILEPATH
  GREENCTS_WERROR: BOOL

contracts: [core, musa-5.1, cuda-12.4, cuda-12.6, cuda-13.0, cuda-13.1]

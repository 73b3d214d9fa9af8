"""The interference matrix, on the reference and in the published reports."""

import json

import pytest
from kit import GREENCTS, ROOT, run

from greencts_reports import load_report, render_html, save_report
from greencts_reports.figures import Better, Measurement
from greencts_reports.noise import DEFAULT_THRESHOLD, movement
from greencts_reports.views.heat_map import axes_of, squares_of

MATRIX = "qos.interference_matrix"
ON_THE_DEVICE = ("compute", "device memory", "L2")
# Medians beside host memory, in µs, on the H100 that the profile was fitted to. They depend on the
# machine, so the published report's differ: see docs/reference.md.
FITTED = {
    "short spin": 227.7,
    "compute-bound": 255.3,
    "memory-bound": 1767.5,
    "L2-resident": 1969.1,
    "graph of small kernels": 848.1,
}
STARVED = {("memory-bound", "host memory"), ("L2-resident", "host memory")}


def matrix_run(folder, *options, status=0, **changes):
    folder.mkdir(exist_ok=True)
    profile = folder.parent / "device.json"
    profile.write_text(json.dumps({"version": 1, "base": "h100", **changes}))
    words = ["--case", MATRIX, "--profile", profile, "--out", folder, *options]
    return run(GREENCTS, "run", *words, status=status)


@pytest.fixture(scope="module")
def emulated(tmp_path_factory):
    folder = tmp_path_factory.mktemp("matrix") / "clean"
    matrix_run(folder)
    return folder


def test_every_victim_meets_every_neighbour_in_both_arrangements(emulated):
    squares = squares_of(load_report(emulated))
    victims, neighbours = axes_of([squares])
    assert (len(victims), len(neighbours), len(squares)) == (5, 14, 70)
    assert all(each.partitioned and each.plain for each in squares.values())


def test_a_partition_is_safe_from_arithmetic_and_not_from_traffic(emulated):
    squares = squares_of(load_report(emulated))
    assert squares["compute-bound", "compute"].partitioned.p50 == pytest.approx(1, abs=0.01)
    assert squares["compute-bound", "compute"].plain.p50 > 5
    assert squares["L2-resident", "device memory"].partitioned.p50 > 4
    assert squares["short spin", "host memory"].partitioned.p50 > 6
    hazard = load_report(emulated).cases_by_id()[MATRIX].observed["hazard"]
    assert hazard.endswith("beside: device memory, host memory.")


def test_the_emulator_is_within_a_fifth_of_the_real_gpu_on_kernel_against_kernel(emulated):
    model = squares_of(load_report(emulated))
    real = squares_of(load_report(ROOT / "reports/results/cuda-595.json"))
    medians = {(victim, "host memory"): value for victim, value in FITTED.items()}
    for key in medians:
        least = 10 if key in STARVED else 5
        assert min(model[key].partitioned.p50, real[key].partitioned.p50) > least
    for key, square in real.items():
        if key[1] in ON_THE_DEVICE:
            medians[key] = square.partitioned.measurement.value
    assert len(medians) == 20
    for key, measured in medians.items():
        assert model[key].partitioned.measurement.value == pytest.approx(measured, rel=0.2), key


@pytest.mark.parametrize(
    ("old", "new", "status"), [(1, 1.6, 0), (1, 2, 1), (9, 30, 1), (11, 43, 0)]
)
def test_a_slowdown_regresses_unless_it_was_starved_already(emulated, tmp_path, old, new, status):
    report = load_report(emulated)
    slowdown = report.cases_by_id()[MATRIX].measurements["L2-resident beside L2: slowdown"]
    for name, value in (("old", old), ("new", new)):
        slowdown.value, slowdown.interval = value, (value, value)
        save_report(report, tmp_path / name)
    run(GREENCTS, "compare", tmp_path / "old", tmp_path / "new", status=status)


def test_another_cases_large_ratio_can_still_regress():
    old, new = (Measurement(value=each, unit="x", better=Better.LOWER) for each in (11, 43))
    assert movement(old, new, DEFAULT_THRESHOLD) == "slower"


def test_a_baseline_gates_a_neighbour_that_got_worse(emulated):
    again, worse = emulated.parent / "again", emulated.parent / "worse"
    matrix_run(again, "--baseline", emulated)
    shown = matrix_run(worse, "--baseline", emulated, status=1, mp_host_bytes=4 * 46000)
    assert "short spin beside host memory: slowdown" in shown
    assert "beside compute" not in shown


def test_a_baseline_gates_a_stall_that_the_median_hides(emulated):
    options = ("--baseline", emulated, "--defect", "one_launch_in_eight_stalls")
    matrix_run(emulated.parent / "stalls", *options, status=1)


def test_a_baseline_gates_a_victim_that_waits_for_all_of_its_neighbours_work(emulated):
    shown = matrix_run(
        emulated.parent / "starved", "--baseline", emulated, status=1, mp_host_bytes=1 << 24
    )
    assert "short spin beside host memory: slowdown" in shown


def test_a_neighbour_that_is_no_longer_measured_is_lost_evidence(emulated, tmp_path):
    report = load_report(emulated)
    [heat_map] = report.cases_by_id()[MATRIX].figures
    heat_map.cells = [cell for cell in heat_map.cells if cell.neighbour != "copies"]
    save_report(report, tmp_path / "report.json")
    shown = run(GREENCTS, "compare", emulated, tmp_path, status=3)
    assert "no longer measured beside copies" in shown


def test_a_neighbour_that_the_device_has_no_room_for_is_said_and_left_out(tmp_path):
    matrix_run(tmp_path / "out", mp_count=16, clusters=[16])
    report = load_report(tmp_path / "out")
    assert "3 groups" in report.cases_by_id()[MATRIX].observed["not measured beside context churn"]
    assert "context churn" not in axes_of([squares_of(report)])[1]


def test_the_heat_map_comes_before_the_failures_and_keeps_text_as_text(emulated):
    report = load_report(emulated)
    report.cases_by_id()[MATRIX].figures[0].cells[0].neighbour = "<script>idle"
    page = render_html([report])
    assert page.index('id="interference"') < page.index('id="failures"')
    assert "&lt;script&gt;idle" in page
    assert "<script>idle" not in page


def test_side_by_side_gives_each_report_a_row_under_each_victim():
    reports = [load_report(ROOT / f"reports/results/cuda-{each}.json") for each in (580, 595)]
    table = render_html(reports).partition('<table class="heat">')[2].partition("</table>")[0]
    assert table.count('rowspan="2"') == 5
    assert table.count('<td class="h') == 2 * 70


def test_repeats_keep_the_samples_of_every_attempt(emulated):
    matrix_run(emulated.parent / "thrice", "--repeat", "3")
    once, thrice = (
        load_report(folder).cases_by_id()[MATRIX].measurements["short spin beside idle"]
        for folder in (emulated, emulated.parent / "thrice")
    )
    assert thrice.samples == 3 * once.samples
    assert (thrice.count, thrice.attempts) == (3 * once.count, 3 * [once.value])

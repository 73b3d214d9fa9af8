"""list, devices, report, compare and draft-waivers."""

import json

import pytest
from fake_installation import case

CONFINED = case("isolation.confined")


@pytest.fixture
def two_reports(fake):
    fake.script(case("api.changes"), CONFINED)
    fake.greencts("run", "--out", "old")
    fake.script(case("api.changes", "fail"), CONFINED)
    fake.greencts("run", "--out", "new")


def test_version_and_help(fake):
    assert fake.greencts("--version").stdout == "greencts 9.9.9\n"
    assert "compare" in fake.greencts("--help").stdout
    assert fake.greencts().returncode == 2
    for command in ("run", "list", "devices", "report", "compare", "draft-waivers"):
        assert f"usage: greencts {command}" in fake.greencts(command, "--help").stdout


def test_list_in_each_form(fake):
    fake.script(case("api.odd", requirement="A | <b> stays text."), CONFINED)
    assert "api.odd  [must: core]" in fake.greencts("list").stdout
    listing = json.loads(fake.greencts("list", "--json", "--suite", "isolation").stdout)
    assert [each["id"] for each in listing["cases"]] == ["isolation.confined"]
    assert r"| A \| \<b\> stays text. | must: core |" in fake.greencts("list", "--markdown").stdout


def test_devices_shows_properties_or_why_not(fake):
    fake.script(devices=2)
    done = fake.greencts("devices")
    assert done.returncode == 0
    assert all(text in done.stdout for text in ("(emulated)", "Device 1: Fake 1", "Wave size  32"))
    fake.script(open="absent")
    done = fake.greencts("devices", "--json")
    assert done.returncode == 3
    assert json.loads(done.stdout) == [
        {"adapter": "reference", "state": "absent", "reason": "looked for libfake.so.1"}
    ]


def test_report_renders_several_and_spares_its_inputs(fake, two_reports):
    done = fake.greencts("report", "old", "new/report.json", "--html", "a.html", "--markdown", "-")
    assert done.returncode == 0
    assert "api.changes" in (fake.home / "a.html").read_text()
    assert "changes" in done.stdout
    assert fake.greencts("report", "old", "new", "--junit", "a.xml").returncode == 2
    assert fake.greencts("report", "old", "--html", "old/report.json").returncode == 2
    assert fake.report("old")["verdict"] == "conformant"


def test_compare_gates_and_writes_each_form(fake, two_reports):
    forms = ("--html", "c.html", "--markdown", "c.md", "--junit", "c.xml")
    done = fake.greencts("compare", "old", "new", *forms)
    assert done.returncode == 1
    assert "api.changes" in done.stdout
    assert all("changes" in (fake.home / name).read_text() for name in forms[1::2])
    assert fake.greencts("compare", "new", "old").returncode == 0
    done = fake.greencts("compare", "old", "script.json")
    assert done.returncode == 2
    assert "script.json" in done.stderr


def test_drafted_waivers_change_the_exit_status_and_not_the_verdict(fake, two_reports):
    assert fake.greencts("draft-waivers", "new", "--out", "w.yaml").returncode == 0
    assert fake.greencts("draft-waivers", "new", "--out", "w.yaml").returncode == 2
    assert fake.greencts("compare", "old", "new", "--waivers", "w.yaml").returncode == 0
    done = fake.greencts("run", "--waivers", "w.yaml")
    assert done.returncode == 0
    assert "FAIL api.changes (must, waived)" in done.stdout
    assert fake.report()["verdict"] == "not-conformant"


def test_compare_writes_its_outcome_as_json(fake, two_reports):
    done = fake.greencts("compare", "old", "new", "--json", "-")
    assert done.returncode == 1
    outcome = json.loads(done.stdout)
    assert (outcome["exit_status"], outcome["gate_verdict"]) == (1, "regressed")
    worst = outcome["baseline"]["differences"][0]
    assert (worst["case"], worst["change"]) == ("api.changes", "regressed")


def test_a_label_names_the_build_in_every_view(fake):
    fake.greencts("run", "--label", "nightly 7")
    for name in ("report.json", "report.html", "junit.xml"):
        assert "nightly 7" in (fake.home / "greencts-out" / name).read_text()
    assert "nightly 7" in fake.greencts("report", "greencts-out", "--markdown", "-").stdout


def test_an_unknown_promise_cannot_be_enforced(fake):
    done = fake.greencts("run", "--enforce", "latancy")
    assert done.returncode == 2
    assert "did you mean 'latency'" in done.stderr

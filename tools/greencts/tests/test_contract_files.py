"""Contracts that users write, through the built worker."""

import json
import shlex
import shutil
from pathlib import Path

import pytest
from kit import BUILD, GREENCTS, run

VERSION_1 = Path(__file__).with_name("contract-v1.json")
PUBLISHED = BUILD / "share" / "greencts" / "contracts"
CASE = "api.split_is_repeatable"
MUST = {"source": "Splits", "basis": "stated"}
GUESS = {"statement": "It is so.", "remedy": "say otherwise."}


def write(folder, name="mine.json", **keys):
    path = folder / name
    path.write_text(json.dumps({"version": 1, "extends": "core"} | keys))
    return path


def clauses(contract):
    listing = json.loads(run(GREENCTS, "list", "--json", "--contract", contract))
    [name] = listing["contracts"]
    return {case["id"]: case["levels"].get(name) for case in listing["cases"]}


def report_of(folder, *options, status=0, **variables):
    printed = run(GREENCTS, "run", "--out", folder, *options, status=status, **variables)
    report = json.loads((folder / "report.json").read_text())
    return report | {"cases": {case["id"]: case for case in report["cases"]}, "printed": printed}


def described(*options):
    [found] = json.loads(run(GREENCTS, "devices", "--json", "--adapter", "reference", *options))
    return found["implementation"]


def test_version_1_gives_its_levels_and_each_source_its_own_document():
    found = {case: held and tuple(held.values()) for case, held in clauses(VERSION_1).items()}
    assert found["isolation.handshake"] == ("must", "Acme Manual 2, Concurrency", "stated")
    assert found["errors.descriptor_of_nothing"] == ("must", "acme.h, acmeDescribe", "implied")
    assert found["api.contexts_coexist"][:2] == ("must", "cuda.h 13.1, Green Contexts overview")
    assert found["api.ids_are_unique"] == (
        "should",
        "Not promised; see cuda.h 13.1, cuGreenCtxGetId",
    )
    assert found["api.id_is_stable"] == ("observe", "Not promised; see Acme Manual 2, Ids")
    assert found[CASE] == ("should", "Not promised in Acme Manual 2")
    for case in (
        "api.quick_start",
        "api.queues_can_be_reused",
        "api.ignoring_coscheduling_gives_finer_groups",
        "isolation.enough_connections_avoid_aliasing",
    ):
        assert found[case] is None


def test_a_report_owns_up_to_a_users_contract_in_every_view(tmp_path):
    report = report_of(tmp_path, "--profile", "h100", "--contract", VERSION_1, ACME_DEBUG="1")
    assert report["verdict"] == "conformant"
    assert report["implementation"]["contract_published"] is False
    handshake = report["cases"]["isolation.handshake"]
    assert [handshake[key] for key in ("level", "basis", "promise")] == [
        "must",
        "stated",
        "latency",
    ]
    assert f"--contract {shlex.quote(str(VERSION_1))}" in handshake["repeat"]
    assert report["runs"][0]["settings"].items() >= {("ACME_SHARE", "(unset)"), ("ACME_DEBUG", "1")}
    topics = {each["topic"]: each["value"] for each in report["implementation"]["expectations"]}
    assert (topics["Granularity"], topics["Queues"]) == ("8", "8")
    assert "Smallest partition" not in topics
    html = (tmp_path / "report.html").read_text()
    assert "acme.h, acmeDescribe (implied)" in html
    run(GREENCTS, "report", tmp_path, "--markdown", tmp_path / "report.md")
    for view in (report["printed"], html, (tmp_path / "report.md").read_text()):
        assert "is not a published one" in view
        assert "hardware was used" not in view


def test_a_contracts_must_decides_the_verdict(tmp_path):
    case = "isolation.plain_streams_keep_out"
    options = ["--profile", "h100", "--case", case, "--contract"]
    assert report_of(tmp_path, *options, "cuda-13.1")["cases"][case]["level"] == "observe"
    strict = write(tmp_path, extends="cuda-13.1", must={case: MUST})
    assert report_of(tmp_path, *options, strict, status=1)["verdict"] == "not-conformant"


@pytest.mark.parametrize(
    ("keys", "case", "reason"),
    [
        (
            {"facts": {"orphan_stream_answers": ["stream_flags"]}},
            "lifecycle.orphaned_stream_is_refused",
            "flags: expected SUCCESS",
        ),
        (
            {"codes": {"green_destroy": ["INVALID_HANDLE"]}},
            "errors.destroy_null_context",
            "expected INVALID_HANDLE;",
        ),
    ],
)
def test_facts_and_codes_decide_what_is_accepted(tmp_path, keys, case, reason):
    contract = write(tmp_path, extends="cuda-13.1", **keys)
    report = report_of(tmp_path, "--profile=h100", "--case", case, "--contract", contract, status=1)
    assert reason in report["cases"][case]["reason"]


def test_a_child_process_has_the_contract_too(tmp_path):
    case = "lifecycle.exit_with_live_contexts"
    # The device refuses flags 0, so a child that had the adapter's contract would pass.
    contract = write(tmp_path, extends="cuda-13.1", facts={"create_flags": []})
    report = report_of(tmp_path, "--profile=h100", "--case", case, "--contract", contract, status=3)
    assert "child process could not set the case up" in report["cases"][case]["reason"]


def test_a_file_cannot_pass_as_published_by_its_name(tmp_path):
    impostor = write(tmp_path, "musa-5.1.json", extends="musa-5.1", not_held=["api.quick_start"])
    report = report_of(tmp_path, "--contract", impostor, "--case", CASE)
    assert report["implementation"]["contract_published"] is False
    # A case that never ran has this file's level, and not that of the published contract.
    assert report["cases"]["api.quick_start"]["level"] == "observe"
    assert report["cases"]["isolation.confined_to_its_mps"]["level"] == "must"
    genuine = described("--contract", "musa-5.1")
    assert genuine["contract_published"]
    assert genuine["contract_digest"] != report["implementation"]["contract_digest"]


def test_the_digest_covers_the_bases_and_not_the_layout(tmp_path):
    base, child = write(tmp_path, "base.json"), write(tmp_path, extends="base.json")
    first = described("--contract", child)["contract_digest"]
    base.write_bytes(b"\xef\xbb\xbf// Saved on Windows.\r\n" + base.read_bytes() + b"\r\n\r\n")
    assert described("--contract", child)["contract_digest"] == first
    write(tmp_path, "base.json", observe=[CASE])
    assert described("--contract", child)["contract_digest"] != first


def test_a_run_cannot_resume_under_an_edited_contract(tmp_path):
    options = ["--contract", write(tmp_path, extends="musa-5.1"), "--case", CASE]
    report_of(tmp_path, *options)
    report_of(tmp_path, *options, "--resume")
    write(tmp_path, extends="musa-5.1", observe=[CASE])
    assert "contract digest: was" in report_of(tmp_path, *options, "--resume", status=2)["printed"]


def test_a_comparison_tells_two_contracts_of_one_name_apart(tmp_path):
    for out, keys in (("old", {}), ("new", {"observe": [CASE]})):
        contract = write(tmp_path, extends="musa-5.1", **keys)
        report_of(tmp_path / out, "--contract", contract, "--case", CASE)
    assert "their contents differ" in run(GREENCTS, "compare", tmp_path / "old", tmp_path / "new")


def test_the_commands_of_a_users_file_never_reach_the_runner(tmp_path):
    contract = write(tmp_path, extends="musa-5.1", record={"tools": [["touch", "ran"]]})
    (tmp_path / "commands").write_text('{"describe": true}\n')
    worker = shlex.join([str(BUILD / "bin" / "greencts-worker"), "--contract", str(contract)])
    answers = run("sh", "-c", f"{worker} --commands 0 --results 1 <commands", cwd=tmp_path)
    description = json.loads(answers.splitlines()[-1])
    assert description["contract"]["record"]["tools"] == [["mthreads-gmi", "-q"]]
    assert "were not run" in description["implementation"]["notices"][0]


def test_a_new_published_contract_is_one_file(tmp_path):
    (tmp_path / "bin").mkdir()
    worker = shutil.copy(BUILD / "bin" / "greencts-worker", tmp_path / "bin")
    folder = shutil.copytree(PUBLISHED, tmp_path / PUBLISHED.relative_to(BUILD))
    write(folder, "cuda-99.0.json", extends="cuda-13.1", edition="99.0")
    first_case = json.loads(run(worker, "--list"))["cases"][0]
    assert first_case["levels"]["cuda-99.0"]["source"] == "cuda.h 99.0, Green Contexts overview"


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ({"must": {"api.nothing": MUST}}, "in must: unknown case 'api.nothing'"),
        ({"not_held": ["api.nothing"]}, "in not_held: unknown case 'api.nothing'"),
        ({"see": {"api.nothing": "x"}}, "in see: unknown case 'api.nothing'"),
        ({"musts": {}}, "unknown key 'musts'"),
        ({"facts": {"exclusive": True}}, "in facts > exclusive: unknown key"),
        ({"facts": {"granularity": -2}}, "expected a whole number"),
        ({"facts": {"split_flags": ["odd"]}}, "'odd' is not one of: ignore_coscheduling"),
        ({"facts": {"extra_mps_variable": ["A", "B C"]}}, "'B C' is not the name of a variable"),
        ({"assumptions": {"a": None}}, "in assumptions > a: the base has no such assumption"),
        ({"assumptions": {"a": {"statement": "S."}}}, "the key 'remedy' is missing"),
        ({"assumptions": {"a": GUESS}}, "give it `cases` or `mentions`"),
        ({"assumptions": {"a": GUESS | {"cases": ["api.x"]}}}, "unknown case 'api.x'"),
        ({"features": {"magic": "promised"}}, "in features > magic: unknown feature"),
        ({"codes": {"green_make": []}}, "unknown entry point 'green_make'"),
        ({"codes": {"green_create": ["OOPS"]}}, "unknown code 'OOPS'"),
        ({"codes": {"green_create": ["SUCCESS"]}}, "SUCCESS is no error"),
        ({"extends": "cuda-1.0"}, "unknown contract 'cuda-1.0'"),
        ({"extends": "gone.json"}, "gone.json cannot be read"),
        ({"extends": "mine.json"}, "is in a cycle"),
        ({"must": {CASE: {"basis": "stated"}}}, f"{CASE}: the key 'source' is missing"),
        ({"must": {CASE: {"source": "Splits"}}}, f"{CASE}: the key 'basis' is missing"),
        ({"must": {CASE: MUST | {"source": " "}}}, "expected one line of text"),
        ({"must": {CASE: MUST | {"basis": "felt"}}}, "'felt' is not one of: stated, implied"),
        ({"must": {CASE: MUST}, "observe": [CASE]}, "is given a level twice"),
        ({"must": {"api.ids_are_unique": MUST}}, "needs context ids, which this contract lacks"),
        ({"version": 2}, "has version 2"),
        (b'{"version": 1, "document": "Acme"}', "no case is a `must`"),
        (b'{"version": 1, "extends": "core", "extends": "core"}', '"extends" is given twice'),
        (b'{"version": 1,\n}', "line 2"),
        (b"", "is not JSON"),
        (b"[]", "expected an object"),
        ('{"version": 1}'.encode("utf-16"), "UTF-8"),
        pytest.param(b"[" * 100_000, "nested too deeply", id="deep"),
        pytest.param(b" " * 2_000_000, "too large", id="large"),
    ],
)
def test_a_faulty_file_is_named_with_its_fault(tmp_path, content, cause):
    path = tmp_path / "mine.json"
    if isinstance(content, bytes):
        path.write_bytes(content)
    else:
        write(tmp_path, **content)
    printed = run(GREENCTS, "run", "--contract", path, "--out", tmp_path, status=2)
    assert f"{path}: " in printed
    assert cause in printed
    assert not (tmp_path / "report.json").exists()

"""`greencts new-adapter`, and the projects that it writes, against the build folder's package."""

import json
import re
import shlex
import shutil

import pytest
from kit import FIXTURES, GREENCTS, functions_of, new_adapter, run

ACME_DRIVER = FIXTURES / "libacme-driver.so"


def report_in(folder):
    return json.loads((folder / "report.json").read_text())


@pytest.fixture(scope="module")
def plain(tmp_path_factory):
    return new_adapter(GREENCTS, tmp_path_factory.mktemp("plain") / "an adapter")


@pytest.fixture(scope="module")
def mirror(tmp_path_factory):
    return new_adapter(GREENCTS, tmp_path_factory.mktemp("mirror") / "acme", "--mirror", "acme")


def test_the_printed_commands_work(tmp_path):
    printed = run(GREENCTS, "new-adapter", "Acme-2", "--", "-it's here", cwd=tmp_path)
    configure, build, first_run = map(shlex.split, re.findall(r"^  (.+)", printed, re.MULTILINE))
    run(*configure, cwd=tmp_path)
    run(*build, cwd=tmp_path)
    assert "until the adapter Acme-2" in run(*first_run, cwd=tmp_path, status=3)
    assert (tmp_path / printed.partition("The guide: ")[2].strip()).is_file()


def test_the_first_run_lists_what_the_guide_requires(plain, tmp_path):
    printed = run(GREENCTS, "run", "--adapter", plain, "--out", tmp_path, status=3)
    blocking, others = re.search(r"implement: (.+)[\s|]+Also missing: (.+)", printed).groups()
    assert set(blocking.split(", ")) == functions_of("start")
    assert set(others.split(", ")) == functions_of("core")
    assert blocking in (tmp_path / "report.html").read_text()


def test_ctest_fails_an_unfinished_adapter(plain):
    options = ["-L", "conformance", "-R", "api", "--output-on-failure"]
    printed = run("ctest", "--test-dir", plain.parent, *options, status=8)
    assert "green_create" in printed


def test_a_driver_that_does_not_load_is_the_users_mistake(plain):
    printed = run(GREENCTS, "devices", "--adapter", plain, "--driver", "/none.so", status=2)
    assert "/none.so: cannot open" in printed


def test_a_mirror_is_under_100_lines(mirror):
    files = [path for path in mirror.parents[1].iterdir() if path.is_file()]
    assert 0 < sum(len(path.read_text().splitlines()) for path in files) < 100


def test_a_mirror_is_conformant_under_ctest_once_its_driver_is_there(mirror, tmp_path):
    ctest = ["ctest", "--test-dir", mirror.parent, "-L", "conformance"]
    assert "Skipped" in run(*ctest, "-R", "api")
    (tmp_path / "libacme.so.1").symlink_to(ACME_DRIVER)
    assert "Skipped" not in run(*ctest, "--output-on-failure", LD_LIBRARY_PATH=tmp_path)
    report = report_in(mirror.parent / "reports" / "acme")
    implementation = report["implementation"]
    assert report["verdict"] == "conformant"
    assert (implementation["adapter"], implementation["contract"]) == ("acme", "acme")
    assert not implementation["contract_published"]
    assert implementation["emulated"]


def test_an_edited_contract_reaches_the_adapter_with_the_next_build(tmp_path):
    library = new_adapter(GREENCTS, tmp_path, "--mirror", "acme")
    (tmp_path / "acme.json").write_text('{"version": 1, "extends": "core", "musts": {}}')
    run("cmake", "--build", library.parent)
    printed = run(GREENCTS, "devices", "--adapter", library, "--driver", ACME_DRIVER, status=2)
    assert "acme.json: unknown key 'musts'" in printed


def test_a_mirror_may_still_give_its_create_flags_under_core(tmp_path):
    run(GREENCTS, "new-adapter", "acme", tmp_path, "--mirror", "acme")
    source = tmp_path / "adapter.cpp"
    flags = ".core_create_flags = GCTS_GREEN_DEFAULT_STREAM,\n  };"
    source.write_text(source.read_text().replace("acme.json", "core").replace("\n  };", flags))
    run("cmake", "-S", tmp_path, "-B", tmp_path / "build")
    run("cmake", "--build", tmp_path / "build")
    target = ["--adapter", tmp_path / "build/libgreencts-adapter-acme.so", "--driver", ACME_DRIVER]
    run(GREENCTS, "run", *target, "--case", "api.zero_create_flags", "--out", tmp_path)
    cases = {case["id"]: case for case in report_in(tmp_path)["cases"]}
    zero_flags = cases["api.zero_create_flags"]
    assert (zero_flags["level"], zero_flags["status"]) == ("must", "pass")


def test_a_mirror_refuses_another_vendors_driver(mirror):
    cuda = GREENCTS.with_name("lib") / "libgreencts-emu-cuda.so"
    printed = run(GREENCTS, "devices", "--adapter", mirror, "--driver", cuda, status=2)
    assert "lacks acmeInit" in printed


@pytest.mark.skipif(not shutil.which("nvcc"), reason="needs nvcc")
def test_a_mirror_embeds_the_probes_with_its_own_mp_id(tmp_path):
    options = ["-DPROBE_COMPILER=nvcc;-ptx", "-DPROBE_MP_ID=987654321"]
    library = new_adapter(GREENCTS, tmp_path, "--mirror", "acme", cmake_options=options)
    assert b".entry gcts_gate" in library.read_bytes()
    assert b"987654321" in library.read_bytes()


def test_the_functions_that_the_guide_requires_are_enough(tmp_path):
    reference = GREENCTS.with_name("lib") / "libgreencts-adapter-reference.so"
    needed = functions_of("start", "core", "cooperative_launch", "clusters")
    target = ["--adapter", FIXTURES / "libsubset-adapter.so", "--driver", reference]
    options = ["--profile", "wave64", "--out", tmp_path]
    run(GREENCTS, "run", *target, *options, KEPT_FUNCTIONS=" ".join(needed))
    report = report_in(tmp_path)
    assert (report["implementation"]["contract"], report["verdict"]) == ("core", "conformant")


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (['a"b', "out"], "is not a letter followed by"),
        (["../acme", "out"], "is not a letter followed by"),
        (["CUDA", "out"], "has an adapter named"),
        (["acme", ""], "it is empty"),
        (["acme", "out", "--mirror", "a-b"], "cannot begin a C function's name"),
        (["acme", "."], "adapter.c exists"),
        (["acme", "adapter.c"], "cannot be written"),
    ],
)
def test_bad_input_writes_nothing(tmp_path, words, message):
    (tmp_path / "adapter.c").write_text("mine")
    assert message in run(GREENCTS, "new-adapter", *words, cwd=tmp_path, status=2)
    assert [(path.name, path.read_text()) for path in tmp_path.iterdir()] == [("adapter.c", "mine")]

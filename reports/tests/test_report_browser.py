"""The pages in headless Chromium. Every test also fails on a console error or a request."""

import os
import shutil
from urllib.parse import urlparse
from urllib.request import url2pathname

import pytest
from report_samples import HOSTILE, case, full_report, hostile_reports, report

from greencts_reports import apply_gate, comparison_html, render_html, write_atomic


def unavailable(what):
    (pytest.fail if os.getenv("CI", "").lower() == "true" else pytest.skip)(f"needs {what}")


@pytest.fixture(scope="module")
def browser():
    try:
        from playwright.sync_api import sync_playwright
    except ImportError:
        unavailable("the playwright package")
    found = filter(None, map(shutil.which, ("chromium", "google-chrome", "chromium-browser")))
    program = next(found, None) or unavailable("Chromium")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program)


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("site")
    good, bad = full_report(), full_report(defective=True, latency=47, driver_version="595")
    musa = full_report(adapter="musa", contract="musa-5.1", emulated=True, device="Model")
    old, new = hostile_reports()
    pages = {
        "good": render_html([good]),
        "bad": render_html([bad]),
        "index": render_html([good, bad, musa], ["good.html", "bad.html"]),
        "comparison": comparison_html(good, apply_gate(bad, good)),
        "hostile": render_html([new]),
        "hostile-index": render_html([old, new, new]),
        "hostile-comparison": comparison_html(old, new),
    }
    for name, page in pages.items():
        write_atomic(folder / f"{name}.html", page)
    return folder.as_uri()


@pytest.fixture
def visit(browser, site):
    faults, pages = [], []

    def visit(address, width=1280, **options):
        page = browser.new_page(viewport={"width": width, "height": 800}, **options)
        pages.append(page)
        page.set_default_timeout(120_000)
        for event in ("console", "pageerror", "dialog"):
            page.on(event, lambda fault: faults.append(str(fault)))
        page.on("request", lambda sent: sent.is_navigation_request() or faults.append(sent.url))
        page.goto(f"{site}/{address}")
        return page

    yield visit
    for page in pages:
        page.close()
    assert faults == []


def shown(page):
    return page.eval_on_selector_all(
        "[data-suite]", "all => all.filter(each => each.offsetParent).map(each => each.id)"
    )


def on_screen(page, selector):
    box = page.locator(selector).last.bounding_box()
    return 0 <= round(box["y"]) <= 800 - box["height"]


def test_the_first_screen_of_a_defective_report(visit):
    page = visit("bad.html")
    assert page.inner_text("h1").startswith(
        "Not conformant: confinement, lifecycle and errors are broken; "
    )
    assert "real hardware" in page.inner_text(".banner")
    assert page.locator("#failures .id").all_inner_texts() == [
        "isolation.confined",
        "errors.split_in_place",
        "lifecycle.leak",
    ]
    for part in ("h1", "#promises tr", "#worst li", "#hazards li"):
        assert on_screen(page, part)


def test_a_conformant_report_has_its_pictures_with_units(visit):
    page = visit("good.html")
    assert (
        page.inner_text("h1") == "Conformant, but lifecycle is broken, and queries are not judged"
    )
    kinds = page.eval_on_selector_all("#pictures figure", "all => all.map(each => each.className)")
    assert kinds == ["distribution", "mp_map", "timeline", "timeline", "series", "series"]
    for title in ("Time (µs, log scale)", "Time (µs)", "Time (ms, log scale)", "Memory lost (MiB)"):
        assert title in page.text_content("#pictures")


def test_a_failure_links_to_its_whole_account_through_any_filter(visit):
    page = visit("bad.html?suite=api")
    page.click("#failures >> text=isolation.confined")
    account = page.locator("[id='isolation.confined']")
    account.wait_for()
    for part in ("cuda.h 13.0", "18 MPs", "cuGreenCtxCreate(0x7ffc10", "-k isolation.confined"):
        assert part in account.inner_text()
    assert on_screen(page, "[id='isolation.confined'] > summary")


def test_a_link_opens_a_passing_case(visit):
    assert visit("good.html#api.granularity").is_visible("[id='api.granularity'] .permalink")


def test_filters_are_kept_in_the_url(visit):
    page = visit("bad.html")
    page.select_option("[name=status]", "fail")
    assert shown(page) == ["lifecycle.leak", "isolation.confined"]
    page.select_option("[name=level]", "must")
    page.fill("[name=q]", "OUTSIDE blocks")
    page.reload()
    assert page.url.endswith("?q=OUTSIDE+blocks&level=must&status=fail")
    assert shown(page) == ["isolation.confined"]
    page.fill("[name=q]", "no such words")
    assert page.inner_text("#shown") == "0 of 205 cases"
    page.click("text=Clear")
    assert (len(shown(page)), page.url.endswith(".html")) == (205, True)


def test_a_count_leads_to_its_cases(visit):
    page = visit("bad.html")
    page.click("#counts tbody a.crash")
    page.wait_for_url("**/bad.html?suite=errors&status=crash#cases")
    assert shown(page) == ["errors.split_in_place"]


def test_a_case_can_be_found_and_opened_by_keyboard(visit):
    page = visit("good.html")
    page.focus("[name=q]")
    page.keyboard.insert_text("api.granularity")
    for key in ["Enter", *["Tab"] * 5, "Enter"]:
        page.keyboard.press(key)
    assert page.is_visible("[id='api.granularity'] .permalink")


def test_side_by_side(visit):
    page = visit("index.html")
    page.check("[name=differ]")
    assert shown(page) == ["errors.split_in_place", "isolation.confined"]
    assert page.url.endswith("?differ=1")
    cells = [" ".join(each.split()) for each in page.locator("#portability td").all_inner_texts()]
    assert cells[1:3] == ["2 measured 8 documented", "8 measured in emulation, as documented"]
    assert "Model" in page.inner_text("#qos-emulated")
    assert "Model" not in page.inner_text("#qos-real")
    page.click("[id='isolation.confined'] summary")
    page.click("[id='isolation.confined'] >> text=Full result")
    page.wait_for_url("**/bad.html#isolation.confined")


def test_side_by_side_lists_each_failure_once_with_a_link_from_each_result(visit):
    page = visit("index.html")
    failures = ["isolation.confined", "errors.split_in_place", "lifecycle.leak"]
    assert page.locator("#failures .id").all_inner_texts() == failures
    page.click("#failures .chip.crash")
    page.wait_for_url("**/bad.html#errors.split_in_place")


def test_columns_fit_the_width_of_paper(visit):
    page = visit("index.html", width=640)
    page.emulate_media(media="print")
    assert page.evaluate("document.documentElement.scrollWidth") == 640


def test_the_regression_view(visit):
    page = visit("comparison.html")
    assert page.inner_text("h1") == "Regressed"
    assert "31.3 µs → 47.4 µs" in page.inner_text("#baseline")
    page.click("#baseline >> text=isolation.confined")
    page.wait_for_selector("[id='isolation.confined'] >> text=outside the partition")


@pytest.mark.parametrize("name", ["bad", "index", "comparison"])
def test_a_page_is_whole_on_a_phone_without_javascript(visit, name):
    page = visit(f"{name}.html", width=360, java_script_enabled=False, color_scheme="dark")
    assert len(shown(page)) == 205
    assert not page.is_visible("#filters")
    assert page.evaluate("document.documentElement.scrollWidth") == 360


def test_a_page_is_dark_on_a_dark_screen_and_light_on_paper(visit):
    page = visit("bad.html", color_scheme="dark")
    background = "getComputedStyle(document.body).backgroundColor"
    assert page.evaluate(background) == "rgb(18, 22, 28)"
    page.emulate_media(media="print")
    assert page.evaluate(background) == "rgb(255, 255, 255)"
    assert page.is_visible("[id='isolation.confined'] .reason")


@pytest.mark.parametrize("name", ["hostile", "hostile-index", "hostile-comparison"])
def test_markup_stays_text(visit, name):
    page = visit(f"{name}.html")
    assert HOSTILE.partition("\x1b")[0] + r"\x1b[2J\x00" in page.inner_text("#tested")
    assert page.locator("img, [onerror], a[href^=javascript]").count() == 0
    assert page.locator("script").count() == 1


def test_a_reproducer_downloads_as_it_was_written(visit, site, tmp_path):
    source = '#include <a.h>\n// 100% "ü" #?\nint main() { return 1 & 1; }\n'
    failed = case("explore.a/../b", "fail", reproducer=source)
    write_atomic(url2pathname(urlparse(site).path) + "/one.html", render_html([report(failed)]))
    page = visit("one.html")
    with page.expect_download() as download:
        page.click("a[download]")
    assert download.value.suggested_filename == "explore.a_.._b.cu"
    download.value.save_as(tmp_path / "saved")
    assert (tmp_path / "saved").read_text("utf-8") == source

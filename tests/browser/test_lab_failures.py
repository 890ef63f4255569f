"""Nobody waits at "loading" for ever: each way of failing ends in plain words."""

import shutil

import pytest
from playwright.sync_api import expect

from tests.browser.driving import served
from tests.browser.labs import expect_status, live_lab, output, set_field, settled


def expect_failure(lab, words):
    expect(lab).to_have_attribute("data-state", "error")
    expect_status(lab, words)


def test_stop_ends_a_load_and_even_an_endless_loop(open_workshop):
    page = open_workshop("pair.html")
    other, lab = live_lab(page, "controls"), live_lab(page, "unruly")
    stop = lab.get_by_role("button", name="Stop")

    lab.get_by_role("button", name="Count for ever").click()
    page.wait_for_function("document.querySelector('output[name=counted]').textContent > 2")
    assert output(set_field(other, "share", 0.5), "share").text_content() == "0.5"
    stop.click()
    expect_status(settled(lab), "Stopped.")
    assert int(output(lab, "counted").text_content()) > 2

    lab.locator("select").select_option("hang")
    stop.click()
    expect(lab.locator("select")).to_have_value("calm")
    assert output(settled(lab), "counted").text_content() == "0"
    assert output(settled(other), "share").text_content() == "0.5"
    assert output(set_field(other, "share", 0.6), "share").text_content() == "0.6"


def test_a_lab_that_refuses_raises_or_kills_its_worker(open_workshop):
    page = open_workshop("pair.html")
    other, lab = live_lab(page, "controls"), live_lab(page, "unruly")

    expect_status(set_field(lab, "manner", "refuse"), "Not <b>that</b>.")
    expect(set_field(lab, "manner", "calm").locator(".lab-status")).to_be_empty()

    lab.locator("select").select_option("raise")
    expect_failure(lab, "KeyError: 'a slip'")
    assert other.get_attribute("data-state") == "live"
    set_field(lab, "manner", "calm")

    lab.locator("select").select_option("die")
    expect_failure(other, "Python stopped unexpectedly")
    other.get_by_role("button", name="Retry").click()
    assert output(set_field(other, "share", 0.6), "share").text_content() == "0.6"


def test_a_worker_that_never_answers(new_context, workshop):
    page = new_context().new_page()
    page.clock.install()
    page.add_init_script("Worker.prototype.postMessage = () => {}")
    page.goto((workshop / "controls.html").as_uri())
    lab = page.locator("[data-lab]")
    for _ in range(200):
        page.clock.run_for(2000)
        page.wait_for_timeout(50)
        if lab.get_attribute("data-state") == "error":
            break
    expect_failure(lab, "did not answer")
    expect(lab.get_by_role("button", name="Retry")).to_be_visible()


@pytest.mark.parametrize(
    ("path", "lacking", "words"),
    [
        ("controls.html", "WebAssembly", "too old"),
        ("controls.html", "OffscreenCanvas", "too old"),
        ("controls.th.html", "DecompressionStream", "เก่าเกิน"),
    ],
)
def test_an_old_browser_is_told_so_and_keeps_the_first_view(open_workshop, path, lacking, words):
    lab = open_workshop(path, script=f"delete globalThis.{lacking}").locator("[data-lab]")
    expect_failure(lab, words)
    assert lab.locator(".lab-status button").count() == 0
    assert output(lab, "share").text_content() == "0.3"


def test_a_missing_file_then_retry(new_context, workshop):
    page = new_context(service_workers="block").new_page()
    page.route("**/python-memory.*.01.js", lambda route: route.fulfill(status=404), times=1)
    with served(workshop) as address:
        page.goto(f"{address}controls.th.html")
        lab = page.locator("[data-lab]")
        expect_failure(lab, "โหลดไฟล์ที่ Python ต้องใช้ไม่ได้")
        lab.get_by_role("button", name="ลองใหม่").click()
        settled(lab)


@pytest.mark.parametrize(
    ("path", "words"), [("index.html", "extract the whole zip"), ("th/index.html", "แตกไฟล์")]
)
def test_a_page_opened_inside_a_zip(new_context, site_folder, tmp_path, path, words):
    alone = shutil.copy(site_folder / path, tmp_path / "index.html")
    page = new_context().new_page()
    page.goto(alone.as_uri())
    expect(page.get_by_role("alert").filter(has_text=words)).to_be_in_viewport()

"""The reader's own picture and camera, through onnxruntime-web."""

import json
import shutil
import subprocess
import sys

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.browser.labs import expect_status, live_lab, output, set_field, settled

PAGE = "workbench/photo.html"
CAMERA_TRACKS = """{
    const open = navigator.mediaDevices.getUserMedia.bind(navigator.mediaDevices);
    window.tracks = [];
    navigator.mediaDevices.getUserMedia = async (wanted) => {
        const stream = await open(wanted);
        tracks.push(...stream.getTracks());
        return stream;
    };
}"""


@pytest.fixture
def phone_photo(site_folder, tmp_path):
    """A real photograph as a phone saves it: a JPEG on its side, with a note to turn it."""
    turn = Image.Exif()
    turn[0x0112] = 6
    with Image.open(site_folder / "assets/pictures/coffee.webp") as coffee:
        with Image.open(site_folder / "assets/pictures/astronaut.webp") as astronaut:
            both = coffee.convert("RGB").resize((1200, 800))
            both.paste(astronaut, (20, 100))
        path = tmp_path / "ภาพถ่าย.JPG"
        both.rotate(90, expand=True).save(path, "JPEG", quality=92, exif=turn)
    return path


def test_an_uploaded_photograph_gets_the_boxes_that_the_command_gives(open_page, phone_photo):
    command = [sys.executable, "-m", "detcore", "detect", "--model=photo", "--min-score=0.2"]
    printed = subprocess.run([*command, "--json", phone_photo], check=True, capture_output=True)
    wanted = json.loads(printed.stdout)

    lab = live_lab(open_page(PAGE, "file"), "photo")
    expect(lab.locator("[data-field=own]")).to_contain_text(" MB)")
    broken = shutil.copy(__file__, phone_photo.with_name("broken.png"))
    lab.locator("[name=own]").set_input_files(broken)
    expect_status(set_field(lab, "min_score", 0.25), "broken.png: it is damaged")
    expect(lab.locator(".lab-view svg")).to_have_count(0)
    lab.locator("[name=own]").set_input_files(phone_photo)
    set_field(lab, "min_score", 0.2)

    rows = [row.locator("th, td").all_text_contents() for row in lab.locator("tbody tr").all()]
    assert len(rows) == len(wanted) == int(output(lab, "kept").text_content()) >= 2
    assert [row[0].lower() for row in rows] == [found["label"].lower() for found in wanted]
    figures = np.array([row[1:] for row in rows], dtype=float)
    assert figures[:, 0] == pytest.approx([found["score"] for found in wanted], abs=0.006)
    assert figures[:, 1:] == pytest.approx(np.array([found["bbox"] for found in wanted]), abs=0.6)


def test_retry_after_a_failed_download_looks_at_the_readers_picture(
    new_context, site_url, phone_photo
):
    page = new_context(service_workers="block").new_page()
    page.route("**/model-photo.*", lambda route: route.fulfill(status=404))
    page.goto(site_url() + PAGE)
    lab = live_lab(page, "photo")
    lab.locator("[name=own]").set_input_files(phone_photo)
    expect_status(lab, "could not be loaded")
    expect(lab.locator(".lab-view svg")).to_have_count(0)
    page.unroute_all()
    lab.get_by_role("button", name="Retry").click()
    expect(settled(lab).get_by_role("img", name="Your picture")).to_have_count(2)

    lab.get_by_role("button", name="Clear").click()
    expect(lab).to_contain_text("This is a sample picture")


@pytest.mark.parametrize("width", [1280, 390])
def test_a_phones_largest_photograph_is_shrunk_and_its_table_fits(
    open_page, site_folder, tmp_path, width
):
    with Image.open(site_folder / "assets/pictures/astronaut.webp") as astronaut:
        astronaut.resize((8000, 8000), Image.Resampling.NEAREST).save(tmp_path / "large.jpg")
    lab = live_lab(open_page(PAGE, viewport={"width": width, "height": 800}), "photo")
    best = lab.locator("tbody tr").first.locator("td")
    small = np.array(best.all_text_contents()[2:], dtype=float)
    lab.locator("[name=own]").set_input_files(tmp_path / "large.jpg")
    expect(settled(lab)).to_contain_text("shrunk to 4,000 × 4,000")
    large = np.array(best.all_text_contents()[2:], dtype=float)
    assert large == pytest.approx(small * 8000 / 512, abs=400)
    assert lab.locator(".fig-scroll").evaluate("table => table.scrollWidth <= table.clientWidth")


def test_the_camera_runs_and_its_light_goes_out(new_context, site_url):
    page = new_context(permissions=["camera"]).new_page()
    page.add_init_script(CAMERA_TRACKS)
    page.goto(site_url("http") + PAGE)
    lab = live_lab(page, "photo")
    lab.locator("[name=camera]").check()

    expect(lab.get_by_role("img", name="The view from your camera")).to_have_count(2)
    frame, squeezed = lab.locator("canvas").all()
    first = frame.evaluate("canvas => canvas.toDataURL()")
    for _ in range(4):  # more frames than the page keeps
        expect(frame).not_to_have_attribute("data-frame", frame.get_attribute("data-frame"))
    lab.locator("[name=min_score]").fill("0")
    expect(output(lab, "passing")).to_have_text("1,917")

    set_field(lab, "camera", False)
    assert page.evaluate("tracks.map((track) => track.readyState)") == ["ended"]
    assert (frame.get_attribute("width"), squeezed.get_attribute("width")) == ("640", "300")
    assert frame.evaluate("canvas => canvas.toDataURL()") != first
    for canvas in (frame, squeezed):  # the test camera's background is green
        red, green, _, opacity = canvas.evaluate(
            "canvas => [...canvas.getContext('2d').getImageData(295, 5, 1, 1).data]"
        )
        assert green > red + 50 and opacity == 255


def test_a_camera_that_cannot_be_used_gets_a_plain_message(open_page):
    page = open_page(f"th/{PAGE}", permissions=[])
    lab = live_lab(page, "photo")
    switch = lab.locator("[name=camera]")
    switch.click()
    expect_status(lab, "ไม่ได้รับอนุญาตให้ใช้กล้อง")
    expect(switch).not_to_be_checked()

    page.evaluate("delete Navigator.prototype.mediaDevices")  # as on a plain http:// page
    settled(lab)
    switch.click()
    expect_status(lab, "https://")
    assert int(output(settled(lab), "kept").text_content()) > 0

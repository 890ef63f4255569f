"""Labs in Firefox, whose choosers, pictures and storage are not Chromium's."""

import os
import shutil

import pytest

from tests.browser.blocks import CHAPTER
from tests.browser.firefox import FIREFOX, firefox
from tests.browser.labs import page_of
from tests.formats.exports import DETECTION_WRITERS, TRUTH_WRITERS, made_up_set

pytestmark = pytest.mark.skipif(not FIREFOX, reason="Firefox is not installed")

ENTER, LEFT = "\ue007", "\ue012"
SEARCH_AND_EXERCISE = """
    const done = arguments[0];
    const text = async (selector) => {
        while (!document.querySelector(selector)) await new Promise((wake) => setTimeout(wake, 50));
        return document.querySelector(selector).textContent;
    };
    const search = document.querySelector('.book-search input');
    search.focus();
    search.value = 'Soft-NMS';
    search.dispatchEvent(new Event('input'));
    text('.search-results a').then(async (hit) => {
        document.querySelector('[data-exercise] [data-action=run]').click();
        done([hit, await text('[data-exercise] :is(.feedback, [data-tone=failure])')]);
    });
"""


@pytest.fixture(scope="module")
def tab(tmp_path_factory):
    with firefox(tmp_path_factory.mktemp("profile")) as opened:
        yield opened


@pytest.fixture
def open_lab(tab, site_url, site_folder):
    return lambda name, via="file": tab.open_lab(site_url(via) + page_of(site_folder, name), name)


@pytest.fixture(params=["installed", "old"])
def any_tab(request, tmp_path):
    if request.param == "installed":
        yield request.getfixturevalue("tab")
        return
    program = os.environ.get("DETCORE_OLD_FIREFOX") or pytest.skip("there is no old Firefox")
    with firefox(tmp_path, program) as opened:
        yield opened


def test_search_and_an_exercise_work_from_disk(any_tab, site_folder):
    any_tab.command("Navigate", url=(site_folder / CHAPTER).as_uri())
    answer = any_tab.command("ExecuteAsyncScript", script=SEARCH_AND_EXERCISE, args=[])
    hit, feedback = answer["value"]
    assert "Soft-NMS" in hit
    assert feedback.startswith("Not yet.")


def test_nms_runs_from_disk(any_tab, site_folder):
    tab = any_tab
    tab.open_lab((site_folder / page_of(site_folder, "nms")).as_uri(), "nms")
    kept = int(tab.text("output[name=kept]"))
    tab.click("input[name=nms]")
    tab.wait_for("NMS is off")
    assert int(tab.text("output[name=kept]")) > kept > 0


@pytest.mark.parametrize("via", ["http", "file"])
def test_your_data_takes_folders_and_keeps_them(tab, open_lab, tmp_path, via):
    made_up = made_up_set()
    truth = TRUTH_WRITERS["ultralytics"](made_up, tmp_path / "set").parent
    found = DETECTION_WRITERS["yolo"](made_up, tmp_path / "run").parent
    wanted = f"{made_up.evaluation().summary['AP']:.3f}"
    open_lab("your-data", via)
    tab.choose_folder("truth", truth)
    tab.wait_for("Now add: 2. Detections")
    tab.choose_folder("detections", found)
    tab.wait_for("What was compared")
    assert tab.text("output[name=AP]") == wanted
    assert tab.text(".report-pictures image[href^=blob]") is not None

    shutil.rmtree(found)
    tab.click("[name=rules]")
    tab.wait_for("")
    tab.type("input[name=match_iou]", LEFT)
    tab.type("[name=miss_cost]", f"0{ENTER}")
    tab.wait_for("at IoU 0.45")
    assert tab.text("output[name=AP]") == wanted

    tab.click("a.language-link")
    tab.wait_for("เฉลย: “set”")
    assert tab.text("output[name=AP]") == wanted


def test_photo_refuses_a_broken_file_and_reads_a_picture(tab, open_lab, site_folder, tmp_path):
    open_lab("photo")
    tab.type("[name=own]", shutil.copy(__file__, tmp_path / "broken.jpg"))
    tab.wait_for("broken.jpg: it is damaged")
    assert tab.text("output") is None
    tab.type("[name=own]", site_folder / "assets/pictures/astronaut.webp")
    tab.wait_for("The boxes kept")
    assert tab.text("tbody td") == "Person"


def test_census_counts_a_folder_of_cameras(tab, open_lab, site_folder, tmp_path):
    for camera, picture in (("gate", "astronaut"), ("ลาน", "rocket")):
        (tmp_path / camera).mkdir()
        shutil.copy(site_folder / f"assets/pictures/{picture}.webp", tmp_path / camera)
    open_lab("census")
    tab.choose_folder("own", tmp_path)
    tab.wait_for("ลาน/rocket.webp: nothing detected")
    assert tab.text("output[name=read]") == "2 / 2"
    assert "Person" in tab.text("tbody")

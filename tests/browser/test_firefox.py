"""Labs in Firefox, whose choosers, pictures and storage are not Chromium's."""

import shutil

import pytest

from tests.browser.firefox import FIREFOX, firefox
from tests.browser.labs import page_of
from tests.formats.exports import DETECTION_WRITERS, TRUTH_WRITERS, made_up_set

pytestmark = pytest.mark.skipif(not FIREFOX, reason="Firefox is not installed")

ENTER, LEFT = "\ue007", "\ue012"


@pytest.fixture(scope="module")
def tab(tmp_path_factory):
    with firefox(tmp_path_factory.mktemp("profile")) as opened:
        yield opened


@pytest.fixture
def open_lab(tab, site_url, site_folder):
    return lambda name, via="file": tab.open_lab(site_url(via) + page_of(site_folder, name), name)


def test_nms_runs_from_disk(tab, open_lab):
    open_lab("nms")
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

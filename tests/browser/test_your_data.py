"""The lab `your-data`: dropped files give the figures of the library and the command."""

import base64
import io
import json
import re
import shutil

import pytest
from PIL import Image
from playwright.sync_api import expect

import detcore
from detcore import report
from detcore.wording import speaking
from tests.browser.labs import expect_status, live_lab, output, set_field, settled
from tests.formats.exports import DETECTION_WRITERS, TRUTH_WRITERS, made_up_set
from tests.formats.helpers import both, by_name, coco
from tests.formats.reference import VOC_FORMS
from tests.reference_data import reference_folder

PAGE = "workbench/your-data.html"


def drop_on(target, *paths):
    """Drags files or folders from the disk onto that element."""
    target.scroll_into_view_if_needed()
    box = target.bounding_box()
    data = {"items": [], "files": list(map(str, paths)), "dragOperationsMask": 1}
    session = target.page.context.new_cdp_session(target.page)
    for step in ("dragEnter", "dragOver", "drop"):
        event = {"type": step, "x": box["x"] + 5, "y": box["y"] + 5, "data": data}
        session.send("Input.dispatchDragEvent", event)


def held(lab, name):
    return lab.locator(f'[data-field="{name}"] .lab-chosen')


def drop(lab, name, path):
    drop_on(lab.locator(f'[data-field="{name}"]'), path)
    expect(held(lab, name)).to_contain_text(path.name)
    settled(lab)


@pytest.fixture
def street(tmp_path):
    """Labels, detections that find both cars and add a false alarm, and the picture."""
    folder = tmp_path / "street"
    folder.mkdir()
    boxes = ["a.png,car,10,10,40,30", "a.png,car,100,10,40,30", "a.png,car,10,100,40,30"]
    scored = [f"{box},{score}" for box, score in zip(boxes, (0.9, 0.2567, 0.2551), strict=True)]
    header = "image,label,x,y,width,height"
    (folder / "one.csv").write_text("\n".join([header, *boxes[:2]]), encoding="utf-8")
    (folder / "two.csv").write_text("\n".join([f"{header},score", *scored]), encoding="utf-8")
    Image.new("RGB", (200, 200), "teal").save(folder / "a.png")
    return [folder / name for name in ("one.csv", "two.csv", "a.png")]


def lab_with(page, files):
    lab = live_lab(page, "your-data")
    drop_on(lab.locator(".lab-title"), *files)
    expect(lab.locator(".report-pairing")).to_contain_text(files[1].name)
    return settled(lab)


def download(lab, label):
    with lab.page.expect_download() as saving:
        lab.get_by_role("button", name=label).click()
    return saving.value.path().read_bytes().decode("utf-8")


def expect_same_figures(lab, evaluation):
    settled(lab)
    for name, value in evaluation.summary.items():
        expect(output(lab, name)).to_have_text(f"{value:.3f}")
    for name in ("tp", "fp", "fn"):
        expect(output(lab, name)).to_have_text(f"{getattr(evaluation.at_threshold, name):,}")


def test_every_form_of_voc2012_gives_the_same_figures(open_page):
    folder = reference_folder("voc2012-100")
    expected = json.loads((folder / "expected.json").read_text(encoding="utf-8"))
    lab = live_lab(open_page(PAGE, via="file"), "your-data")
    set_field(lab, "reading", True)
    set_field(lab, "min_score", 0.6)
    for truth, detections, options, tolerance in VOC_FORMS:
        paths = {name: folder / value for name, value in options.items()}
        sides = {"truth": folder / truth, "detections": folder / detections}
        for name, path in (sides | paths).items():
            drop(lab, name, path)
        expect(lab.locator(".report-pairing")).to_contain_text(f"Labels: “{truth}”")
        expect(lab.locator(".report-pairing")).to_contain_text(f"Detections: “{detections}”")
        native = detcore.evaluate(folder / truth, folder / detections, min_score=0.6, **paths)
        expect_same_figures(lab, native)
        for name, value in expected.items():
            assert abs(float(output(lab, name).text_content()) - value) <= tolerance + 0.0005
    assert download(lab, "Thresholds as CSV") == "\ufeff" + report.sweep_csv(native)


def test_a_yolo_set_gets_a_live_slider_its_pictures_and_a_report(open_page, tmp_path):
    made_up = made_up_set()
    truth = TRUTH_WRITERS["ultralytics"](made_up, tmp_path / "set").parent
    found = DETECTION_WRITERS["yolo"](made_up, tmp_path / "run").parent
    private = Image.Exif()
    private[0x013B] = "who took it"
    for path in truth.rglob("*.png"):
        Image.open(path).copy().save(path, exif=private)
    lab = live_lab(open_page(f"th/{PAGE}"), "your-data")
    sample = output(lab, "AP").text_content()
    drop(lab, "truth", truth)
    expect(lab.locator(".lab-view")).to_contain_text("ขั้นต่อไป เพิ่ม 2. ผลตรวจจับ")
    drop(lab, "detections", found)
    for min_score in (0.2, 0.7):
        set_field(lab, "min_score", min_score)
        native = made_up.evaluation(min_score=min_score)
        expect_same_figures(lab, native)
        expect(lab.locator(".report-pictures image")).to_have_count(
            len(report.pictures_shown(native))
        )
    page = download(lab, "ดาวน์โหลดรายงาน")
    assert '<html lang="th">' in page
    with speaking("th"):
        assert report.html_body(native).partition("<dl")[2].partition("</dl>")[0] in page
    pictures = [base64.b64decode(text) for text in re.findall(r';base64,([^"]+)"', page)]
    assert len(pictures) == len(report.pictures_shown(native)) > 0
    assert b"who took it" in path.read_bytes()
    for picture in pictures:
        assert b"who took it" not in picture and not Image.open(io.BytesIO(picture)).getexif()
    lab.get_by_role("button", name="กลับไปใช้ข้อมูลตัวอย่าง").click()
    expect(output(lab, "AP")).to_have_text(sample)


def test_names_stay_text_and_a_refusal_leaves_no_figures(open_page, tmp_path):
    name, label = '<img src="x" onerror="document.title=1">.jpg', "</text><b id=bold>car"
    found = [by_name(name, "motorbike", bbox=[50, 90, 9, 9])]
    truth, detections = both(tmp_path, coco([name], [label]), found)
    lab = live_lab(open_page(PAGE), "your-data")
    drop(lab, "truth", truth)
    drop(lab, "detections", detections)
    expect_status(lab, f"no detected class (“motorbike”) is among the labels' (“{label}”)")
    assert lab.locator(".status-text").text_content().startswith("found.json, entry 1")
    expect(lab.locator("output")).to_have_count(0)
    expect_status(set_field(lab, "reading", True), "no detected class")
    set_field(lab, "rename", f"{label.partition('=')[0]}")
    expect_status(lab, "is not a renaming")
    expect_status(lab, "no detected class")  # the names in it are needed until the typing is done
    set_field(lab, "rename", "")
    detections.write_text(json.dumps([found[0] | {"label": label}]), encoding="utf-8")
    drop(lab, "detections", detections.rename(tmp_path / "mended.json"))
    expect(lab.locator(".report")).to_contain_text(name)
    expect(lab.locator(".report")).to_contain_text(label)
    assert lab.locator("img, #bold").count() == 0
    assert "<img" not in download(lab, "Download the report")


def test_enter_keeps_the_files_and_advice_can_be_used_exactly(open_page, street):
    lab = lab_with(open_page(PAGE), street)
    set_field(lab, "rules", True)
    lab.get_by_label("Price of a miss").fill("2.25")
    lab.get_by_label("Price of a miss").press("Enter")
    expect(settled(lab).locator(".report-pairing")).to_contain_text("one.csv")
    expect(output(lab, "cost")).to_have_text("2.25")

    lab.get_by_role("button", name="Use 0.256: Lowest cost").click()
    expect(output(lab, "cost")).to_have_text("0")
    assert lab.locator("input[name=min_score]").input_value() == "0.256"
    expect(lab.locator("[data-field=min_score] .lab-readout")).to_have_text("0.256")
    expect(set_field(lab, "rules", False).get_by_label("Price of a miss")).to_be_visible()
    assert "built-in sample" not in download(lab, "Download the report")

    lab.get_by_role("button", name="Back to the sample").click()
    expect(held(lab, "truth")).to_have_text("or drop or paste here")
    assert "This is the built-in sample" in download(settled(lab), "Download the report")


def test_a_download_pressed_before_python_is_up_arrives_whole(open_page):
    lab = open_page(PAGE).locator("[data-lab=your-data]")
    page = download(lab, "Download the report")
    assert page.count(";base64,") == lab.locator(".report-pictures image").count() > 0


def test_new_labels_leave_the_old_ones_pictures_behind(open_page, street, tmp_path):
    lab = lab_with(open_page(PAGE), street)
    expect(lab.locator(".report-pictures image")).to_have_count(1)
    (tmp_path / "notes.docx").write_bytes(b"PK")
    drop_on(lab.locator("[data-field=truth]"), tmp_path / "notes.docx")
    expect_status(lab, "nothing was replaced")
    expect(held(lab, "truth")).to_have_text("one.csv")
    expect_status(settled(set_field(lab, "reading", True)), "nothing was replaced")

    drop_on(lab.locator("[data-field=detections]"), shutil.copy(street[0], tmp_path / "next.csv"))
    expect(lab.locator(".report-pairing")).to_contain_text("Labels: “next.csv”")
    expect(held(lab, "detections")).to_have_text("two.csv")
    expect(settled(lab).locator(".report-pictures image")).to_have_count(0)
    lab.get_by_role("button", name="Put back a.png").click()
    expect(lab.locator(".report-pictures image")).to_have_count(1)
    expect(lab.locator(".lab-messages")).to_be_empty()

    lab.locator("[data-field=truth] button").first.click()  # Clear
    expect(lab.get_by_role("button", name="Put back a.png")).to_be_visible()


PARCELS_LEFT = """async () => {
    const { name } = (await indexedDB.databases()).find(({ name }) => name.endsWith('hand-over'));
    const result = (asked) => new Promise((done) => asked.onsuccess = () => done(asked.result));
    const database = await result(indexedDB.open(name));
    return result(database.transaction('parcels').objectStore('parcels').count());
}"""


@pytest.mark.parametrize("via", ["http", "file"])
def test_files_and_private_settings_follow_a_switch_of_language(open_page, street, via):
    page = open_page(PAGE, via)
    lab = set_field(lab_with(page, street), "reading", True)
    set_field(lab, "rename", "car=taxi")
    page.locator("a.language-link").first.click()
    page.wait_for_url("**/th/**")
    expect(lab.locator(".report-pairing")).to_contain_text("one.csv")
    expect(lab.locator(".report-matrix")).to_contain_text("taxi")
    assert "files=" not in page.url and "taxi" not in page.url
    assert page.evaluate(PARCELS_LEFT) == 0


def test_files_that_could_not_follow_are_asked_for_again(open_page):
    expect_status(live_lab(open_page(f"{PAGE}?files=1"), "your-data"), "Choose them again")

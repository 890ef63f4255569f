"""The lab `your-data`: dropped files give the figures of the library and the command."""

import base64
import io
import json
import re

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


def drop(lab, name, path):
    """Drags a file or a folder from the disk onto that control."""
    field = lab.locator(f'[data-field="{name}"]')
    field.scroll_into_view_if_needed()
    box = field.bounding_box()
    data = {"items": [], "files": [str(path)], "dragOperationsMask": 1}
    session = lab.page.context.new_cdp_session(lab.page)
    for step in ("dragEnter", "dragOver", "drop"):
        event = {"type": step, "x": box["x"] + 5, "y": box["y"] + 5, "data": data}
        session.send("Input.dispatchDragEvent", event)
    chosen = path.name if path.is_file() else str(sum(p.is_file() for p in path.rglob("*")))
    expect(field.locator(".lab-chosen")).to_contain_text(chosen)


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
        for name, path in {
            **paths,
            "detections": folder / detections,
            "truth": folder / truth,
        }.items():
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
    set_field(lab, "reading", True)
    set_field(lab, "rename", f"{label.partition('=')[0]}")
    expect_status(lab, "is not a renaming")
    set_field(lab, "rename", "")
    detections.write_text(json.dumps([found[0] | {"label": label}]), encoding="utf-8")
    drop(lab, "detections", detections.rename(tmp_path / "mended.json"))
    expect(lab.locator(".report-pictures")).to_contain_text(name)
    expect(lab.locator(".report-pictures")).to_contain_text(label)
    assert lab.locator("img, #bold").count() == 0
    assert "<img" not in download(lab, "Download the report")

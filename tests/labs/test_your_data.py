import asyncio
import json
from concurrent.futures import ThreadPoolExecutor

import pytest
from PIL import Image

from detcore.cli import main
from detcore.handbook.host import NativeHost
from detcore.live.host import Chosen
from detcore.wording import InputError
from tests.labs.showing import books_lab, shown

BOX = {"image_id": 1, "category_id": 1, "bbox": [10, 10, 40, 30]}
COCO = {
    "images": [{"id": 1, "file_name": "a.png", "width": 100, "height": 100}],
    "categories": [{"id": 1, "name": "car"}],
    "annotations": [BOX | {"id": 1}],
}
TEXTS = {
    "coco.json": json.dumps(COCO),
    "crowds.json": json.dumps(COCO | {"annotations": [BOX | {"id": 1, "iscrowd": 1}]}),
    "found.json": json.dumps([BOX | {"score": 0.9}]),
    "centres.json": json.dumps([BOX | {"bbox": [30, 25, 40, 30], "score": 0.9}]),
    "loose.json": json.dumps([BOX | {"bbox": [10, 10, 40, 20], "score": 0.4}]),
    "broken.json": "[{",
    "a.txt": "0 0.3 0.25 0.4 0.3\n",
    "b.txt": "0 0.5 0.5 0.4 0.3\n",
    "empty.txt": "",
    "scored.txt": "0 0.3 0.25 0.4 0.3 0.9\n",
    "classes.txt": "car\nbus\n",
    "data.yaml": "val: images\nnames: [car]\n",
    "notes.docx": "PK",
}


def folder_of(folder, names):
    for path in (folder / name for name in names.split()):
        path.parent.mkdir(parents=True, exist_ok=True)
        if path.suffix == ".png":
            Image.new("RGB", (100, 100)).save(path)
        else:
            path.write_text(TEXTS[path.name], encoding="utf-8")
    return folder


def sorted_names(tmp_path, dropped, aimed=None, **held):
    lab = books_lab("your-data")
    files = {control: folder_of(tmp_path / control, names) for control, names in held.items()}
    host = NativeHost(lab.form(**dict.fromkeys(held, 1)), files=files)
    given = Chosen.under(folder_of(tmp_path / "dropped", dropped))
    with ThreadPoolExecutor(1) as elsewhere:  # a browser test may hold this thread's event loop
        places = elsewhere.submit(asyncio.run, lab.sort_files(host, given, aimed)).result()
    return {control: " ".join(map(given.name_of, paths)) for control, paths in places.items()}


@pytest.mark.parametrize(
    "places",
    [
        {"truth": "coco.json", "detections": "found.json", "images": "pics/a.png"},
        {"truth": "work/coco.json", "detections": "work/found.json", "images": "work/a.png"},
        {"truth": "coco.json", "detections": "run/scored.txt", "detection_names": "classes.txt"},
        {"truth": "coco.json", "detections": "broken.json"},
        {"truth": "coco.json notes.docx"},
        {"truth": "a.txt b.txt empty.txt", "names": "classes.txt"},
        {"truth": "set/data.yaml set/images/a.png set/labels/a.txt"},
        {"truth": "data.yaml images/a.png labels/a.txt", "images": "images/a.png"},
        {"detections": "empty.txt scored.txt"},
        {"truth": "coco.json", "detections": "centres.json", "second": "found.json"},
        {"detections": "east/scored.txt west/scored.txt"},
    ],
    ids=str,
)
def test_files_dropped_together_are_told_apart(tmp_path, places):
    assert sorted_names(tmp_path, " ".join(places.values())) == places


@pytest.mark.parametrize(
    ("dropped", "aimed", "held", "place"),
    [
        ("found.json", "truth", {"truth": "coco.json"}, "detections"),
        ("found.json", "second", {"detections": "found.json"}, "second"),
        ("classes.txt", "second", {"truth": "coco.json"}, "second_names"),
        ("coco.json", "images", {}, "truth"),
        ("set/a.png set/a.txt", "images", {}, "images"),
        ("classes.txt", None, {"truth": "a.txt"}, "names"),
        ("classes.txt", None, {"truth": "coco.json"}, "detection_names"),
        ("classes.txt", "names", {"truth": "coco.json"}, "names"),
        ("coco.json", "detection_names", {}, "detection_names"),
        ("broken.json", "truth", {"truth": "coco.json"}, "detections"),
    ],
)
def test_the_aim_only_settles_doubts(tmp_path, dropped, aimed, held, place):
    assert sorted_names(tmp_path, dropped, aimed, **held) == {place: dropped}


def test_an_unreadable_file_replaces_no_good_one(tmp_path):
    with pytest.raises(InputError, match=r"broken\.json.*nothing was replaced"):
        sorted_names(tmp_path, "broken.json", "truth", truth="coco.json", detections="found.json")


def report_of(tmp_path, truth, detections, **values):
    sides = {"truth": truth, "detections": detections}
    files = {side: folder_of(tmp_path / side, name) for side, name in sides.items()}
    return shown("your-data", files=files, truth=1, detections=1, **values)


def test_the_options_that_messages_name_have_controls(tmp_path):
    assert (
        report_of(tmp_path / "1", "crowds.json", "found.json", count_crowds=True).outputs["tp"]
        == "1"
    )
    with pytest.raises(InputError, match="--as-written"):
        report_of(tmp_path / "2", "coco.json", "centres.json")
    assert (
        report_of(tmp_path / "2", "coco.json", "centres.json", as_written=True).outputs["tp"] == "0"
    )


def test_a_second_file_is_compared_as_the_command_compares_it(tmp_path, capsys):
    sides = {"truth": "coco.json", "detections": "loose.json", "second": "found.json"}
    files = {side: folder_of(tmp_path / side, name) for side, name in sides.items()}
    lab, view = books_lab("your-data"), shown("your-data", files=files, **dict.fromkeys(sides, 1))
    assert "loose.json" in view.html and str(tmp_path) not in view.html

    main(["compare", *(str(files[side] / name) for side, name in sides.items()), "--json"])
    command = json.loads(capsys.readouterr().out)
    saved = json.loads(lab.download(lab.form(), view.data, "json").text)
    assert saved["overall"] == command["overall"] and saved["overall"]["AP"]["difference"] > 0.5
    assert "Two detectors compared" in lab.download(lab.form(), view.data, "report").text


def test_the_sample_draws_its_pictures_and_every_download_says_what_it_is():
    lab, sample = books_lab("your-data"), shown("your-data")
    assert "@site/assets/pictures/street-" in sample.html and "are not drawn" not in sample.html
    for kind in ("report", "classes", "thresholds"):
        assert lab.download(lab.form(), sample.data, kind).file_name.startswith("sample-")

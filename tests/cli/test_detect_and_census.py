"""The commands, with a graph that sees one car in a red picture and one bus in a green one."""

import csv
import json
import math
import tracemalloc
from collections import Counter

import numpy as np
import pytest
from PIL import Image

from detcore.book import packaged_book
from detcore.cli import main
from detcore.detections import Candidates, Detections
from detcore.detectors import read_card
from detcore.inference import Detector, prepare, read_picture
from detcore.inference.drawing import Drawings
from tests.detectors.helpers import write_card, write_model


@pytest.fixture
def cameras(tmp_path):
    colours = {"north/1.png": "red", "north/2.png": "lime", "north/3.png": "red"}
    for name, colour in (colours | {"ใต้/มืด.PNG": "black"}).items():
        (tmp_path / "cameras" / name).parent.mkdir(parents=True, exist_ok=True)
        Image.new("RGB", (200, 100), colour).save(tmp_path / "cameras" / name)
    return tmp_path / "cameras"


@pytest.fixture
def broken_camera(cameras):
    (cameras / "=broken").mkdir()
    (cameras / "=broken" / "1.jpg").write_bytes(b"not a picture")


@pytest.fixture
def run(tmp_path, capsys):
    write_model(tmp_path)
    card = write_card(tmp_path)

    def run(command, *words):
        status = main([command, "--model", str(card.path), *map(str, words)])
        return status, *capsys.readouterr()

    return run


def test_detect_gives_json_with_names_from_the_folder(run, cameras):
    status, out, _ = run("detect", cameras, "--json")
    rows = json.loads(out)
    assert status == 0 and [row["label"] for row in rows] == ["car", "bus", "car"]
    first = {"file_name": "north/1.png", "label": "car", "score": 1, "bbox": [50, 25, 100, 25]}
    assert rows[0] == first


def test_a_bad_file_is_reported_and_is_not_an_empty_picture(run, cameras, broken_camera):
    status, out, err = run("detect", cameras)
    assert status == 1 and "1.jpg: could not be read: it is damaged" in err
    assert "=broken/1.jpg: could not be read\n" in out and "north/3.png\n  car" in out
    assert "ใต้/มืด.PNG: nothing detected at 30% or above" in out


def test_census_keeps_unreadable_apart_from_empty(run, cameras, broken_camera):
    (cameras / "west").mkdir()
    status, out, _ = run("census", cameras, "--json")
    census = json.loads(out)
    assert status == 1 and census["classes"] == ["car", "bus"]
    assert [
        (row["camera"], row["read"], row["unreadable"], row["nothing_detected"], row["counts"])
        for row in census["cameras"]
    ] == [
        ("=broken", 0, 1, 0, None),
        ("north", 3, 0, 0, {"car": 2, "bus": 1}),
        ("west", 0, 0, 0, None),
        ("ใต้", 1, 0, 1, {"car": 0, "bus": 0}),
    ]
    assert census["total"]["counts"] == {"car": 2, "bus": 1}


@pytest.fixture
def car_or_bus(cameras, monkeypatch):
    """A picture with one vehicle that is called both, and a bus."""
    boxes = np.array([[9.0, 9, 50, 50], [9, 9, 50, 52], [100, 9, 150, 50]])
    guesses = Candidates(boxes, np.array([[0.9, 0], [0, 0.8], [0, 0.7]]), ("car", "bus"))
    monkeypatch.setattr(Detector, "candidates", lambda *_: guesses)
    return cameras / "north/1.png"


@pytest.mark.parametrize(
    ("words", "counts"),
    [
        ([], {"car": 1, "bus": 2}),
        (["--only", "Bus"], {"bus": 2}),
        (["--only", "bus", "--only", "car"], {"car": 1, "bus": 2}),
        (["--rename", "bus=coach", "--only", "bus,car"], {"car": 1, "coach": 2}),
        (["--rename", "bus=car", "--rename", "car=bus"], {"bus": 1, "car": 2}),
        (["--rename", "bus=Car"], {"car": 2}),
        (["--rename", "car, bus = vehicle", "--only", "vehicle"], {"vehicle": 2}),
        (["--rename", "car,bus=vehicle", "--only", "car"], {"vehicle": 1}),
    ],
)
def test_classes_are_chosen_and_merged_alike_everywhere(run, car_or_bus, words, counts):
    rows = json.loads(run("detect", car_or_bus, "--json", *words)[1])
    census = json.loads(run("census", car_or_bus, "--json", *words)[1])
    [camera] = csv.DictReader(run("census", car_or_bus, "--csv", *words)[1].splitlines())
    assert Counter(row["label"] for row in rows) == census["total"]["counts"] == counts
    assert census["classes"] == list(counts)
    assert {name: int(camera[name]) for name in counts} == counts
    assert census["total"]["all_classes"] == int(camera["all_classes"]) == len(rows)


def test_census_as_csv_holds_no_formula_and_no_false_zero(run, cameras, broken_camera):
    rows = csv.DictReader(run("census", cameras, "--csv")[1].splitlines())
    cars = [(row["camera"], row["car"]) for row in rows]
    assert cars == [("'=broken", ""), ("north", "2"), ("ใต้", "0")]


@pytest.mark.parametrize(
    ("language", "phrases"),
    [
        (
            "en",
            [
                "no others: car, bus",
                "north 3 car 2 0.67 bus 1 0.33 All classes 3 1.00",
                "at 45% or above: 1 picture",
            ],
        ),
        ("th", ["north 3 รถยนต์ 2 0.67", "ไม่พบสิ่งใดที่คะแนน 45% ขึ้นไป: 1 ภาพ", "อ่านไม่ได้: 1 ภาพ"]),
    ],
)
def test_census_as_a_table(run, cameras, broken_camera, language, phrases):
    table = " ".join(run("census", cameras, "--lang", language, "--min-score", 0.45)[1].split())
    assert [phrase for phrase in phrases if phrase not in table] == []


@pytest.fixture
def ctrl_c_at_third_picture(monkeypatch):
    detect, calls = Detector.detect, iter(range(2))

    def detect_twice(*arguments, **options):
        if next(calls, None) is None:
            raise KeyboardInterrupt
        return detect(*arguments, **options)

    monkeypatch.setattr(Detector, "detect", detect_twice)


def test_ctrl_c_leaves_valid_json_of_the_finished_pictures(run, cameras, ctrl_c_at_third_picture):
    status, out, err = run("detect", cameras, "--json")
    assert status == 130 and len(json.loads(out)) == 2 and "2 of 4" in err


def test_ctrl_c_leaves_a_census_that_says_how_far_it_got(run, cameras, ctrl_c_at_third_picture):
    status, out, _ = run("census", cameras, "--json")
    north, south = json.loads(out)["cameras"]
    assert status == 130 and (north["counts"], north["not_reached"]) == ({"car": 1, "bus": 1}, 1)
    assert (south["counts"], south["not_reached"]) == (None, 1)


def test_drawing_overwrites_nothing_even_in_the_inputs_own_folder(run, cameras):
    north = cameras / "north"
    Image.new("RGB", (200, 100), "red").save(north / "1-2.png")
    before = {path: path.read_bytes() for path in north.iterdir()}
    assert run("detect", north, "--draw", north)[0] == 0
    assert {path: path.read_bytes() for path in before} == before
    drawings = set(north.iterdir()) - set(before)
    assert len(drawings) == 4
    for picture in map(read_picture, drawings):
        assert (picture[49, 100] != picture[90, 100]).any()  # the box's lower edge


@pytest.mark.parametrize("place", [".", "north", "drawn", "north/drawn"])
def test_drawings_are_not_counted_next_time(run, cameras, place):
    for name in ("4.jpg", "5.webp"):
        Image.new("RGB", (200, 100), "red").save(cameras / "north" / name)
    first = run("census", cameras, "--csv", "--draw", cameras / place)[1]
    _, again, told = run("census", cameras, "--csv")
    assert again == first and "drawn by detcore: 6" in told


def test_a_drawing_is_known_wherever_it_is_moved_and_however_it_is_given(run, cameras, tmp_path):
    run("detect", cameras / "north", "--draw", tmp_path / "drawn")
    (tmp_path / "drawn/1.png").rename(cameras / "north/9.png")
    census = json.loads(run("census", *(cameras / "north").iterdir(), "--json")[1])
    assert census["total"]["pictures"] == 3
    status, _, told = run("census", tmp_path / "drawn")
    assert status == 2 and "copies from --draw" in told


def test_each_class_in_use_keeps_a_colour_of_its_own(tmp_path):
    names, drawings = read_card("detr").classes, Drawings(tmp_path)

    def colour(label):
        found = Detections(np.array([[9.0, 30, 50, 60]]), np.ones(1), np.array([label]), names)
        saved = drawings.save(np.zeros((70, 70, 3), np.uint8), found, "1.png")
        return tuple(read_picture(saved)[60, 30].tolist())

    car, traffic_light = (colour(names.index(name)) for name in ("car", "traffic light"))
    assert math.dist(car, traffic_light) > 150
    assert len(set(map(colour, range(len(names))))) == len(names)
    assert colour(names.index("car")) == car


@pytest.mark.parametrize(
    ("name", "content"), [("day.MP4", b"?"), ("day.jpg", b"\0\0\0 ftypisom\0\0\2\0")]
)
def test_a_video_is_called_a_video(run, cameras, tmp_path, name, content):
    (tmp_path / "clips").mkdir()
    (video := tmp_path / "clips" / name).write_bytes(content)
    for paths, expected in (([video], 2), ([video.parent], 2), ([video, cameras], 1)):
        status, _, told = run("detect", *paths)
        assert status == expected and f"{name}: " in told and "it is a video" in told
        assert "damaged" not in told


def test_tiles_add_what_each_tile_sees(run, cameras):
    rows = json.loads(run("detect", cameras / "north" / "1.png", "--json", "--tiles", 2)[1])
    assert len(rows) == 5 and len({tuple(row["bbox"]) for row in rows}) == 5


def test_pictures_are_not_kept_in_memory(run, tmp_path):
    (tmp_path / "many").mkdir()
    for number in range(60):
        Image.new("RGB", (640, 480), "maroon").save(tmp_path / "many" / f"{number}.jpg")
    run("census", tmp_path / "many" / "0.jpg")  # imports would count
    tracemalloc.start()
    status = run("census", tmp_path / "many")[0]
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert status == 0 and peak < 8 * 640 * 480 * 3


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["--min-score", "30"], "30% is 0.3"),
        (["--min-score", "nan"], "from 0 to 1"),
        (["--only", "lorry"], "no class “lorry”. Choose from “car”, “bus”."),
        (["--only", ","], "names no class"),
        (["--rename", "lorry=bus"], "no class “lorry”"),
        (["--rename", "bus"], "not a renaming"),
        (["--tiles", "99"], "from 1 to 8"),
        (["--model", "yolo"], "not a model card"),
        (["--model", "yolo", "--lang", "th"], "ไม่ใช่การ์ดโมเดล"),
    ],
)
def test_bad_options_exit_2_with_one_message(run, cameras, words, message):
    status, out, err = run("detect", cameras, "--json", *words)
    assert (status, out, err.count("\n")) == (2, "", 1) and message in err


def test_the_photo_detector_finds_the_cat(run):
    cat = prepare(packaged_book()).pictures["chelsea"]
    rows = json.loads(run("detect", cat, "--model", "photo", "--json")[1])
    assert [(row["file_name"], row["label"]) for row in rows] == [("chelsea.webp", "Cat")]

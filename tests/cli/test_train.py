import asyncio
import json
import shutil
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from PIL import Image, ImageDraw

from detcore import evaluate
from detcore.cli import main
from detcore.detectors import read_card
from detcore.formats.to_learn import read_to_learn
from detcore.inference import load_detector, read_picture
from detcore.inference.teachable import Backbone
from detcore.training import lesson
from detcore.wording import InputError
from tests.reference_data import reference_folder

VEHICLES = "bicycle,bus,car,motorbike,truck=vehicle"


def apart(work, *arguments):
    with ThreadPoolExecutor(1) as elsewhere:  # a browser test may hold this thread's event loop
        return elsewhere.submit(work, *arguments).result()


def train(labels, out, *options):
    return apart(main, ["train", str(labels), "--out", str(out), *options])


def shapes(folder, count, seed, size=(240, 180)):
    """Red discs and blue squares on noise, as YOLO files beside their pictures."""
    folder.mkdir(parents=True)
    random = np.random.default_rng(seed)
    for number in range(count):
        image, rows = Image.fromarray(random.integers(90, 150, (180, 240, 3), np.uint8)), []
        for place in random.choice(12, 6, replace=False).tolist():
            x, y = np.array([place % 4, place // 4]) * 60 + 30 + random.integers(-6, 7, 2)
            draw, label = ImageDraw.Draw(image), int(random.integers(2))
            shape = (draw.ellipse, draw.rectangle)[label]
            shape([x - 20, y - 20, x + 20, y + 20], fill=("red", "blue")[label])
            rows.append(f"{label} {x / 240} {y / 180} {40 / 240} {40 / 180}\n")
        image.resize(size).save(folder / f"{number}.jpg")
        (folder / f"{number}.txt").write_text("".join(rows), encoding="utf-8")
    return folder


@pytest.fixture(scope="module")
def data(tmp_path_factory):
    """Its two splits have the same file names."""
    folder = tmp_path_factory.mktemp("ชุด data")
    shapes(folder / "train", 20, seed=0), shapes(folder / "val", 5, seed=1)
    listed = 'train: train\nval: val\nnames: [วงกลม, "a \\"square\\""]\n'
    (folder / "data.yaml").write_text(listed, encoding="utf-8")
    assert train(folder / "data.yaml", folder / "model") == 0
    return folder


def ap50(card, pictures, truth, capsys, **options):
    capsys.readouterr()
    main(["detect", str(pictures), "--model", str(card), "--min-score", "0.05", "--json"])
    return evaluate(truth, json.loads(capsys.readouterr().out), **options).summary["AP50"]


def test_it_learns_the_train_split_and_the_model_runs_in_detect(data, capsys):
    card = read_card(data / "model/model.toml")
    assert card.classes == ("วงกลม", 'a "square"') and card.measured[0].value > 0.9
    assert ap50(card.path, data / "val", data / "data.yaml", capsys) > 0.9


def test_the_same_seed_gives_the_same_model_and_replaces_the_last(data, tmp_path):
    again = shutil.copytree(data / "model", tmp_path / "model")
    assert train(data / "data.yaml", again) == 0
    assert (again / "model.onnx").read_bytes() == (data / "model/model.onnx").read_bytes()


@pytest.mark.parametrize("changed", ["model.toml", "model.onnx"])
def test_a_changed_or_foreign_file_is_not_replaced(data, tmp_path, capsys, changed):
    file = shutil.copytree(data / "model", tmp_path / "model") / changed
    file.write_bytes(mine := file.read_bytes() + b"# mine\n")
    assert train(data / "data.yaml", file.parent) == 2
    assert "left as it is" in capsys.readouterr().err and file.read_bytes() == mine


def test_the_graph_gives_the_boxes_that_numpy_gives(data, tmp_path, monkeypatch):
    results = []
    monkeypatch.setattr(
        "detcore.cli.train._outcome", lambda taught, _: results.append(taught) or []
    )
    train(data / "val", tmp_path, "--names", str(data / "data.yaml"))
    picture, [taught] = read_picture(data / "train/0.jpg"), results
    features = apart(asyncio.run, Backbone()(picture, taught.size))
    ours = lesson.detect(taught.head, features, taught.class_names).above(0.3)
    graphs = load_detector(tmp_path / "model.toml").detect(picture, min_score=0.3)
    assert graphs.names == ours.names and len(ours) >= 6
    np.testing.assert_allclose(graphs.boxes, ours.boxes * [240, 180, 240, 180], atol=0.01)


def test_one_huge_picture_gets_a_model_and_no_score(tmp_path, capsys):
    assert train(shapes(tmp_path / "set", 1, seed=2, size=(6000, 4500)), tmp_path / "out") == 0
    assert "too few different pictures" in capsys.readouterr().out
    assert read_card(tmp_path / "out/model.toml").measured == ()


def test_what_is_left_out_is_told(tmp_path):
    folder = shapes(tmp_path / "set", 3, seed=3)
    (folder / "classes.txt").write_text("disc\nsquare\nstar\nmoon\n", encoding="utf-8")
    (folder / "0.txt").unlink()
    with (folder / "1.txt").open("a", encoding="utf-8") as file:
        file.write("3 0.5 0.5 0.1 0.1\n")
    labels = read_to_learn(folder)
    said = " ".join(labels.notes)
    assert "may be unlabelled: 1" in said and "no box: “star”" in said and "“moon”. Label" in said
    assert [path.name for path in labels.keys] == ["1.jpg", "2.jpg"]
    assert labels.keys[folder / "1.jpg"].names[-1] == "moon"
    assert read_to_learn(folder, only=["moon"]).keys[folder / "1.jpg"].names == ["moon"]


def test_labels_without_their_pictures_are_refused(tmp_path):
    (tmp_path / "boxes.csv").write_text("file,label,x1,y1,x2,y2\na.jpg,car,1,1,9,9\n", "utf-8")
    with pytest.raises(InputError, match=r"a\.jpg.*--images"):
        read_to_learn(tmp_path / "boxes.csv")
    Image.new("RGB", (20, 10)).save(tmp_path / "a.jpg")
    [key] = read_to_learn(tmp_path / "boxes.csv").keys.values()
    assert key.boxes.tolist() == [[0.05, 0.1, 0.45, 0.9]]


def test_a_real_camera_is_learnt_from_twenty_frames(tmp_path, capsys):
    junction = reference_folder("teach") / "junction"
    assert train(junction / "data.yaml", tmp_path, "--rename", VEHICLES) == 0
    renames = dict.fromkeys(VEHICLES.partition("=")[0].split(","), "vehicle")
    places = tmp_path / "model.toml", junction / "test/images", junction / "data.yaml"
    assert ap50(*places, capsys, rename=renames) > 0.78

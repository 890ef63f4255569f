"""A split that is asked for is read, or refused. It is never passed over."""

import pytest

from detcore.formats import read_truth
from tests.formats.exports import write
from tests.formats.helpers import coco, refused

PER_PICTURE = {
    "{}/a.xml": "<annotation></annotation>",
    "labels/{}/a.txt": "0 0.5 0.5 0.1 0.1",
    "{}/labels/a.txt": "0 0.5 0.5 0.1 0.1",
    "{}/a.json": {"shapes": []},
}


def export(folder, layout, parts):
    for part in parts:
        write(folder / layout.format(part), PER_PICTURE[layout])


@pytest.mark.parametrize("layout", PER_PICTURE)
def test_a_folder_for_each_split(tmp_path, layout):
    export(tmp_path, layout, ["train/north", "valid/north", "valid/south"])
    assert read_truth(tmp_path, split="val").pictures.names == ["valid/north/a", "valid/south/a"]
    assert read_truth(tmp_path, split="train").pictures.names == ["train/north/a"]
    refused(read_truth, tmp_path, split="test", saying=["“test”", "“valid”, “train”"])
    together = read_truth(tmp_path)
    assert len(together.pictures) == 3
    assert "“valid”, “train” were read together" in " ".join(together.notes)


@pytest.mark.parametrize("layout", PER_PICTURE)
def test_cameras_are_not_splits(tmp_path, layout):
    export(tmp_path, layout, ["train_station", "test2"])
    assert "read together" not in " ".join(read_truth(tmp_path).notes)
    for split in ("train", "test2"):
        refused(read_truth, tmp_path, split=split, saying=["no splits", "Leave out --split"])


def test_a_file_for_each_split(tmp_path):
    write(tmp_path / "train/_annotations.coco.json", coco(["train.jpg"]))
    refused(read_truth, tmp_path, split="test", saying=["“test”", "Choose from “train”"])
    for split in ("valid", "test"):
        write(tmp_path / split / "_annotations.coco.json", coco([f"{split}.jpg"]))
    assert read_truth(tmp_path).pictures.names == ["valid.jpg"]
    assert read_truth(tmp_path, split="test").pictures.names == ["test.jpg"]


def test_a_data_yaml_that_only_names_the_classes(tmp_path):
    export(tmp_path, "labels/{}/a.txt", ["train", "val"])
    write(tmp_path / "data.yaml", "names: [car]")
    assert read_truth(tmp_path, split="val").pictures.names == ["val/a"]


def test_a_path_that_leads_into_the_split(tmp_path):
    export(tmp_path, "labels/{}/a.txt", ["val"])
    for path in (tmp_path / "labels/val", write(tmp_path / "instances_val2017.json", coco())):
        assert len(read_truth(path, split="val")) == 1
        refused(read_truth, path, split="train", saying=["no splits"])

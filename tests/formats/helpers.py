"""Small files for cases worked by hand."""

import re

import pytest

from detcore.wording import InputError, speaking
from tests.formats.exports import write

BOX = [10, 20, 30, 40]


def coco(names=("a.jpg",), classes=("car",), ids=None, class_ids=None, **fields):
    """One object of the first class on each 100 × 200 picture. `fields` go into each object."""
    ids = ids or range(1, len(names) + 1)
    class_ids = class_ids or range(1, len(classes) + 1)
    return {
        "images": [
            {"id": key, "file_name": name, "width": 100, "height": 200}
            for key, name in zip(ids, names, strict=True)
        ],
        "categories": [{"id": key, "name": n} for key, n in zip(class_ids, classes, strict=True)],
        "annotations": [
            {"id": 0, "image_id": key, "category_id": class_ids[0], "bbox": BOX} | fields
            for key in ids
        ],
    }


def by_id(picture=1, label=1, **fields):
    return {"image_id": picture, "category_id": label, "bbox": BOX, "score": 0.9} | fields


def by_name(picture="a.jpg", label="car", **fields):
    return {"file_name": picture, "label": label, "bbox": BOX, "score": 0.9} | fields


def both(folder, truth, detections):
    return write(folder / "truth.json", truth), write(folder / "found.json", detections)


def refused(function, *arguments, saying, **options):
    """The call is refused with each phrase of `saying`, and has Thai to match."""
    with pytest.raises(InputError) as caught:
        function(*arguments, **options)
    for phrase in saying:
        assert phrase in str(caught.value)
    assert not re.search("[\x00-\x1f]", str(caught.value))
    with speaking("th"), pytest.raises(InputError, match=r"[ก-ฮ]") as in_thai:
        function(*arguments, **options)
    assert str(in_thai.value) != str(caught.value)


def notes(evaluation):
    return " ".join(evaluation.truth.notes + evaluation.detections.notes)

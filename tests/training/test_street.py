"""The committed `street` weights and their card."""

import numpy as np
import pytest
from PIL import Image

import detcore
from detcore import samples
from detcore.boxes import area, convert
from detcore.detectors import read_card
from detcore.inference import load_detector, onnx_file
from detcore.scenes import CLASS_NAMES, FIRST_TRAINING_SEED, draw_scene
from models.training.measure import MIN_SCORE, figures

# What the final checkpoint answers in PyTorch, in float32, for scene 0 squeezed by Pillow:
# anchor, class, score, encoding. New weights need new values.
PYTORCH = [
    (665, "car", 0.999, [1.054, 0.787, -1.067, -0.511]),
    (495, "motorcycle", 0.968, [0.864, 1.737, 0.466, -6.613]),
    (363, "person", 0.814, [-0.191, 0.612, -2.349, -9.778]),
    (321, "motorcycle", 0.304, [-2.079, 0.003, -5.532, -9.691]),
    (875, "tuk-tuk", 0.077, [-0.773, -2.349, 1.629, 2.117]),
]


def coco_rows(objects, **columns):
    columns |= {
        "image_id": objects.picture,
        "category_id": objects.labels,
        "bbox": convert(objects.boxes, "xyxy", "xywh"),
        "area": area(objects.boxes),
        "id": np.arange(1, len(objects) + 1),
    }
    rows = zip(*(column.tolist() for column in columns.values()), strict=True)
    return [dict(zip(columns, row, strict=True)) for row in rows]


def test_the_file_matches_its_card_and_is_small():
    card = read_card("street")
    assert card.classes == CLASS_NAMES
    assert onnx_file(card).stat().st_size <= 8_000_000


def test_the_file_answers_as_the_checkpoint_did():
    scene = draw_scene(0)
    picture = np.asarray(
        Image.fromarray(scene.picture).resize((300, 300), Image.Resampling.BILINEAR)
    )
    detector = load_detector("street", threads=1)
    found, encodings = (
        detector.candidates(picture).best_class(),
        detector.outputs(picture)["encodings"],
    )
    for anchor, name, score, encoding in PYTORCH:
        assert found.names[anchor] == name
        assert found.scores[anchor] == pytest.approx(score, abs=0.02)
        assert encodings[0, anchor] == pytest.approx(encoding, abs=0.05)


def test_pycocotools_gives_the_pages_figures_on_300_unseen_scenes():
    survey = samples.survey("street")
    assert (len(survey.seeds), survey.min_score) == (300, MIN_SCORE)
    assert survey.seeds.max() < FIRST_TRAINING_SEED
    labels = {
        "images": [{"id": index} for index in range(300)],
        "categories": [{"id": index, "name": name} for index, name in enumerate(CLASS_NAMES)],
        "annotations": coco_rows(survey.truth, iscrowd=survey.truth.crowd),
    }
    measured = figures(labels, coco_rows(survey.detections, score=survey.detections.scores))
    assert measured["AP50 large"] >= 0.85
    ours = detcore.evaluate(survey.truth, survey.detections).summary
    assert [ours["AP"], ours["AP50"]] == pytest.approx([measured["AP all"], measured["AP50 all"]])

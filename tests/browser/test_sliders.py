"""The sliders of `nms` and `threshold` give what a plain computation gives."""

import numpy as np

from detcore import iou, samples
from detcore.book import current_book
from detcore.evaluation import match
from detcore.figures import percent
from tests.browser.labs import live_lab, output, page_of, set_field


def plainly_kept(picture, min_score, iou_limit):
    best = samples.candidates(picture).best_class().above(min_score)
    kept = []
    for box in best.boxes[np.argsort(-best.scores, kind="stable")]:
        if not kept or iou([box], kept).max() <= iou_limit:
            kept.append(box)
    return f"{len(kept):,}"


def test_nms(open_page, site_folder):
    lab = live_lab(open_page(page_of(site_folder, "nms"), "subpath"), "nms")
    results = set()
    for picture, min_score, iou_limit in [
        ("astronaut", 0.3, 0.5),
        ("astronaut", 0.3, 0.95),
        ("coffee", 0.1, 0.4),
        ("coffee", 0, 0.5),
        ("coffee", 1, 0.5),
    ]:
        set_field(lab, "picture", picture)
        set_field(lab, "min_score", min_score)
        set_field(lab, "iou_limit", iou_limit)
        results.add(kept := output(lab, "kept").text_content())
        assert kept == plainly_kept(picture, min_score, iou_limit)
    assert len(results) >= 4

    set_field(lab, "min_score", 0)
    assert output(set_field(lab, "step", 3), "kept").text_content() == "3"
    for name, value in [("picture", "astronaut"), ("iou_limit", 0.7), ("per_class", True)]:
        set_field(lab, "step", 1)
        assert output(set_field(lab, name, value), "kept").text_content() != "1"
    assert output(set_field(lab, "nms", False), "kept").text_content() == "1,917"


def test_threshold(open_page, site_folder, monkeypatch):
    monkeypatch.syspath_prepend(current_book().examples)
    from simulation import simulate

    matching = match(*simulate())
    lab = live_lab(open_page(page_of(site_folder, "threshold"), "file"), "threshold")
    set_field(lab, "source", "simulation")
    recalls = []
    for min_score in (0.1, 0.5, 0.9):
        set_field(lab, "min_score", min_score)
        counts = matching.counts(min_score)
        assert output(lab, "precision").text_content() == percent(counts.tp / counts.shown)
        assert output(lab, "recall").text_content() == percent(counts.tp / (counts.tp + counts.fn))
        recalls.append(counts.recall)
    assert recalls[0] > recalls[1] > recalls[2]
    assert output(set_field(lab, "min_score", 1), "precision").text_content() == "not defined"

"""Seeded, made-up sets for tests and benchmarks."""

from dataclasses import dataclass

import numpy as np

from detcore.evaluation import DetectionSet, Pictures, Truth


@dataclass
class MadeUp:
    """Columns as a COCO file would hold them, with boxes as x, y, width, height."""

    pictures: int
    classes: int
    objects: dict
    found: dict

    def loaded(self, cameras=1):
        names = [f"camera{n % cameras}/{n}.jpg" for n in range(self.pictures)]
        truth = Truth.from_arrays(
            **self.objects,
            layout="xywh",
            pictures=Pictures(names),
            class_names=[f"class{label}" for label in range(self.classes)],
        )
        return truth, DetectionSet.from_arrays(**self.found, layout="xywh")

    def as_coco(self):
        def rows(columns, *names):
            return zip(*(columns[name].tolist() for name in names), strict=True)

        objects = rows(self.objects, "picture", "labels", "boxes", "areas", "crowd")
        labels = {
            "info": {},
            "images": [
                {"id": n + 1, "file_name": f"{n}.jpg", "width": 640, "height": 480}
                for n in range(self.pictures)
            ],
            "categories": [{"id": n + 1, "name": f"class{n}"} for n in range(self.classes)],
            "annotations": [
                {"id": n, "image_id": picture + 1, "category_id": label + 1}
                | {"bbox": box, "area": area, "iscrowd": int(crowd)}
                for n, (picture, label, box, area, crowd) in enumerate(objects, start=1)
            ],
        }
        results = [
            {"image_id": picture + 1, "category_id": label + 1, "bbox": box, "score": score}
            for picture, label, box, score in rows(
                self.found, "picture", "labels", "boxes", "scores"
            )
        ]
        return labels, results


def awkward(seed):
    """A small set full of ties: equal scores, equal overlaps, IoUs and areas on the boundaries."""
    rng = np.random.default_rng(seed)
    pictures, classes = rng.integers(1, 4, size=2).tolist()
    unit = rng.choice([0.1, 1, 3.3, 8, 16, 32])
    shift = rng.choice([0, 0.1, -40.7])

    def columns(count):
        corner = rng.integers(0, 3, (count, 2)) * unit + shift
        sides = rng.choice([0, 1, 2, 3, 4, 4, 5, 6, 6, 10], (count, 2)) * unit
        return {
            "boxes": np.hstack([corner, sides]),
            "picture": rng.integers(0, pictures, count),
            "labels": rng.integers(0, classes, count),
        }

    count = rng.integers(0, 25)
    objects = columns(count)
    objects["areas"] = objects["boxes"][:, 2:].prod(axis=1) * rng.choice([1, 1, 0.5], count)
    objects["crowd"] = rng.random(count) < 0.15
    objects["difficult"] = rng.random(count) < 0.15
    found = columns(count := rng.choice([0, 3, 20, 40, 60, 260]))
    found["scores"] = rng.random(count).round(rng.choice([1, 2, 15]))
    return MadeUp(pictures, classes, objects, found)


def coco_like(seed, pictures=5000, detections=40_000, classes=80):
    """About 7.4 objects a picture, a few common classes, and boxes from tight to wild."""
    rng = np.random.default_rng(seed)
    frequency = 1 / np.arange(1, classes + 1)

    def random_labels(count):
        return rng.choice(classes, count, p=frequency / frequency.sum())

    def random_boxes(count):
        sides = np.exp(rng.uniform(2, 5.7, (count, 1)) + rng.normal(0, 0.3, (count, 2)))
        return np.hstack([rng.random((count, 2)) * np.maximum([640, 480] - sides, 1), sides])

    count = round(pictures * 7.4)
    busy = rng.exponential(size=pictures)
    picture = np.sort(rng.choice(pictures, count, p=busy / busy.sum()))
    labels = np.where(
        rng.random(count) < 0.6, random_labels(pictures)[picture], random_labels(count)
    )
    boxes = random_boxes(count).round(2)
    objects = {"boxes": boxes, "picture": picture, "labels": labels}
    objects["areas"] = (boxes[:, 2:].prod(axis=1) * rng.uniform(0.4, 0.9, count)).round(2)
    objects["crowd"] = rng.random(count) < 0.012

    aimed = rng.random(detections) < min(0.8, 4 * count / detections)
    target = rng.integers(0, count, detections)
    error = rng.uniform(0.02, 0.25, (detections, 1))
    near = boxes[target] + rng.normal(size=(detections, 4)) * error * np.tile(boxes[target, 2:], 2)
    near[:, 2:] = np.abs(near[:, 2:])
    keeps_label = aimed & (rng.random(detections) < 0.9)
    quality = np.where(aimed, 1 - 2.5 * error[:, 0], 0.35)
    found = {
        "boxes": np.where(aimed[:, None], near, random_boxes(detections)).round(2),
        "picture": np.where(aimed, picture[target], rng.integers(0, pictures, detections)),
        "labels": np.where(keeps_label, labels[target], random_labels(detections)),
        "scores": (quality * rng.beta(3, 1.5, detections)).round(5),
    }
    order = np.argsort(found["picture"], kind="stable")
    return MadeUp(pictures, classes, objects, {name: found[name][order] for name in found})


def rivals(seed, pictures, classes=3, skills=(0, 0), cameras=1):
    """The truth, and a detector of each skill. Both find the same objects hard.

    Each also has its own luck with each picture and camera, so objects are not independent.
    """
    rng = np.random.default_rng(seed)
    picture = np.repeat(np.arange(pictures), 1 + rng.poisson(3, pictures))
    count, frequency = len(picture), 1 / np.arange(1, classes + 1)
    labels = rng.choice(classes, count, p=frequency / frequency.sum())
    sides = np.exp(rng.uniform(2.5, 5.3, (count, 1))) * [1, 1]
    boxes = np.hstack([rng.uniform(0, 600, (count, 2)), sides])
    objects = {"boxes": boxes, "picture": picture, "labels": labels}
    hard = rng.normal(size=pictures)[picture] + rng.normal(size=count)

    def detector(skill):
        luck = rng.normal(size=pictures)[picture] + rng.normal(size=count)
        luck += rng.normal(size=cameras)[picture % cameras] * (cameras > 1)
        ease = skill - hard + 0.7 * luck
        seen, imagined = np.flatnonzero(ease > -1), np.flatnonzero(rng.random(count) < 0.4)
        near = boxes + np.hstack([rng.normal(0, 0.06, (count, 2)) * sides, 0 * sides])
        rows, logits = np.r_[seen, imagined], np.r_[ease[seen], rng.normal(-0.5, 1, len(imagined))]
        found = {
            "boxes": np.r_[near[seen], boxes[imagined] + [900, 0, 0, 0]],
            "scores": 1 / (1 + np.exp(-logits)),
            "picture": picture[rows],
            "labels": labels[rows],
        }
        return MadeUp(pictures, classes, objects, found).loaded(cameras)

    (truth, a), (_, b) = map(detector, skills)
    return truth, a, b


def with_outlines(labels, seed):
    """The labels with a polygon for each object. Those are most of a real COCO file's bytes."""
    outlines = np.random.default_rng(seed).uniform(0, 480, (len(labels["annotations"]), 54))
    annotations = [
        {"segmentation": [outline], **annotation}
        for annotation, outline in zip(
            labels["annotations"], outlines.round(2).tolist(), strict=True
        )
    ]
    return {**labels, "annotations": annotations}

"""One made-up set, written out as each tool would write it."""

import csv
import io
import json
from dataclasses import dataclass
from pathlib import PurePosixPath
from urllib.parse import quote
from xml.sax.saxutils import escape, quoteattr

import numpy as np
from PIL import Image

from detcore.evaluation import DetectionSet, Pictures, Truth, evaluate

CLASSES = ["car", "ตุ๊กตุ๊ก", "traffic light"]
# Powers of two, so that fractions of them are exact.
SIZES = [(512, 256), (256, 512)]


@dataclass
class MadeUp:
    names: list
    sizes: list
    objects: list  # for each picture: (label, [x, y, width, height])
    found: list  # for each picture: (label, [x, y, width, height], score)
    classes: list

    def evaluation(self, **options):
        """The right answer, with no file involved."""

        def columns(per_picture):
            rows = [(index, *row) for index, rows in enumerate(per_picture) for row in rows]
            return list(zip(*rows, strict=True))

        picture, labels, boxes = columns(self.objects)
        truth = Truth.from_arrays(
            boxes,
            picture=picture,
            labels=labels,
            class_names=self.classes,
            pictures=Pictures(self.names),
            layout="xywh",
        )
        picture, labels, boxes, scores = columns(self.found)
        found = DetectionSet.from_arrays(
            boxes, scores, picture=picture, labels=labels, layout="xywh"
        )
        return evaluate(truth, found, **options)

    def each(self, detections):
        rows = self.found if detections else self.objects
        return zip(self.names, self.sizes, rows, strict=True)


def made_up_set(seed=0, pictures=12, boxes=5):
    """Two cameras whose files share names. The first picture has no objects."""
    random = np.random.default_rng(seed)
    names = [f"cam{index % 2 + 1}/{index // 2:04}.png" for index in range(pictures)]
    objects, found = [], []
    for index in range(pictures):
        given = np.hstack(
            [random.integers(5, 120, (boxes, 2)), random.integers(12, 125, (boxes, 2))]
        )
        labels = random.integers(len(CLASSES), size=boxes).tolist()
        objects.append(list(zip(labels, given.tolist(), strict=True)) if index else [])
        guessed = (given + random.integers(-8, 9, given.shape) / 2).tolist()
        rows = zip(labels, guessed, random.random(boxes).tolist(), strict=True)
        found.append(list(rows)[: boxes - index % 3])
    return MadeUp(names, [SIZES[i % 2] for i in range(pictures)], objects, found, CLASSES)


def write(path, content):
    """Text as it is; anything else as JSON."""
    path.parent.mkdir(parents=True, exist_ok=True)
    text = content if isinstance(content, str) else json.dumps(content)
    path.write_bytes(text.encode("utf-8"))
    return path


def write_pictures(made_up, folder):
    encoded = {}
    for size in set(made_up.sizes):
        Image.new("RGB", size, "grey").save(buffer := io.BytesIO(), "PNG")
        encoded[size] = buffer.getvalue()
    for name, size in zip(made_up.names, made_up.sizes, strict=True):
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(encoded[size])
    return folder


def _coco(made_up, folder, detections=False):
    """The two sides number their pictures and classes differently."""
    first = 700 if detections else 1
    images, annotations = [], []
    for number, (name, (width, height), rows) in enumerate(made_up.each(detections), first):
        images.append({"id": number, "file_name": name, "width": width, "height": height})
        for label, box, *score in rows:
            row = {"id": 0, "image_id": number, "category_id": first + label, "bbox": box}
            annotations.append(row | dict(zip(["score"], score, strict=False)))
    categories = [{"id": i, "name": name} for i, name in enumerate(made_up.classes, first)]
    data = {"images": images, "annotations": annotations, "categories": categories}
    return write(folder / "coco.json", data)


def _csv(made_up, folder, detections=False):
    table = csv.writer(text := io.StringIO())
    table.writerow(["image", "label", "x", "y", "width", "height"] + ["score"] * detections)
    for name, _, rows in made_up.each(detections):
        lines = [[name, made_up.classes[label], *box, *score] for label, box, *score in rows]
        table.writerows(lines or [[name]])
    return write(folder / "boxes.csv", text.getvalue())


def _roboflow_csv(made_up, folder):
    table = csv.writer(text := io.StringIO())
    table.writerow(["filename", "width", "height", "class", "xmin", "ymin", "xmax", "ymax"])
    for name, size, rows in made_up.each(False):
        exported = name.replace(".png", "_png.rf.0a1b2c3d4e5f60718293a4b5c6d7e8f9.jpg")
        lines = [[exported, *size, made_up.classes[label], *_corners(box)] for label, box in rows]
        table.writerows(lines or [[exported, *size]])
    write(folder / "README.roboflow.txt", "This dataset was exported via roboflow.com")
    return write(folder / "_annotations.csv", text.getvalue()).parent


def _voc(made_up, folder, detections=False):
    for name, (width, height), rows in made_up.each(detections):
        text = f"<annotation><filename>{escape(PurePosixPath(name).name)}</filename>"
        text += f"<size><width>{width}</width><height>{height}</height></size>"
        for label, box, *score in rows:
            sides = zip(("xmin", "ymin", "xmax", "ymax"), _corners(box), strict=True)
            text += f"<object><name>{escape(made_up.classes[label])}</name><bndbox>"
            text += "".join(f"<{side}>{value}</{side}>" for side, value in sides) + "</bndbox>"
            text += "".join(f"<score>{value}</score>" for value in score) + "</object>"
        write((folder / "Annotations" / name).with_suffix(".xml"), text + "</annotation>")
    write(folder / "ImageSets/Main/car_val.txt", "0001 1\n")
    return folder


def _cvat(made_up, folder, detections=False):
    text = "<annotations><version>1.1</version>"
    for number, (name, (width, height), rows) in enumerate(made_up.each(detections)):
        text += f'<image id="{number}" name={quoteattr(name)} width="{width}" height="{height}">'
        for label, box, *score in rows:
            corners = 'xtl="{}" ytl="{}" xbr="{}" ybr="{}"'.format(*_corners(box))
            extras = "".join(f'<attribute name="score">{value}</attribute>' for value in score)
            text += f"<box label={quoteattr(made_up.classes[label])} {corners}>{extras}</box>"
        text += "</image>"
    return write(folder / "annotations.xml", text + "</annotations>")


def _labelme(made_up, folder, detections=False):
    for name, (width, height), rows in made_up.each(detections):
        shapes = [
            {"label": made_up.classes[label], "points": [box[:2], _corners(box)[2:]]}
            | dict(zip(["score"], score, strict=False))
            for label, box, *score in rows
        ]
        picture = {
            "imagePath": PurePosixPath(name).name,
            "imageWidth": width,
            "imageHeight": height,
        }
        write((folder / name).with_suffix(".json"), {"shapes": shapes} | picture)
    return folder


def _label_studio(made_up, folder, detections=False):
    tasks = []
    for name, size, rows in made_up.each(detections):
        results = []
        for label, box, *score in rows:
            percents = (100 * np.array(box) / (size * 2)).tolist()
            value = dict(zip(("x", "y", "width", "height"), percents, strict=True))
            result = {"value": value | {"rectanglelabels": [made_up.classes[label]]}}
            keys = ("original_width", "original_height", "score")
            results.append(result | dict(zip(keys, (*size, *score), strict=False)))
        side = "predictions" if detections else "annotations"
        data = {"image": f"/data/local-files/?d={quote(name)}"}
        tasks.append({side: [{"result": results}], "data": data})
    return write(folder / "project.json", tasks)


def _yolo_files(made_up, folder, detections=False, polygons=False):
    for name, size, rows in made_up.each(detections):
        lines = []
        for label, box, *score in rows:
            x1, y1, x2, y2 = (np.array(_corners(box)) / (size * 2)).tolist()
            shape = [x1, y1, x2, y1, x2, y2] if polygons else _centred(box, size)
            lines.append(" ".join(map(str, [label, *shape, *score])))
        if lines:
            write((folder / name).with_suffix(".txt"), "\n".join(lines))


def _ultralytics(made_up, folder):
    _yolo_files(made_up, folder / "labels/val")
    write_pictures(made_up, folder / "images/val")
    write(folder / "labels/train/other.txt", "0 0.5 0.5 0.1 0.1")
    names = "".join(f"  {i}: {json.dumps(name)}\n" for i, name in enumerate(made_up.classes))
    text = f"path: ../datasets/street\ntrain: images/train\nval: images/val\nnames:\n{names}"
    return write(folder / "data.yaml", text)


def _roboflow_yolo(made_up, folder):
    _yolo_files(made_up, folder / "valid/labels", polygons=True)
    write_pictures(made_up, folder / "valid/images")
    text = f"train: ../train/images\nval: ../valid/images\nnames: {json.dumps(made_up.classes)}"
    return write(folder / "data.yaml", text).parent


def _darknet(made_up, folder):
    _yolo_files(made_up, folder / "obj_train_data")
    write_pictures(made_up, folder / "obj_train_data")
    write(folder / "obj.names", "\n".join(made_up.classes))
    write(folder / "train.txt", "".join(f"data/obj_train_data/{n}\n" for n in made_up.names))
    return write(folder / "obj.data", "train = data/train.txt\nnames = data/obj.names\n").parent


def _labelimg(made_up, folder):
    _yolo_files(made_up, folder)
    write_pictures(made_up, folder)
    return write(folder / "classes.txt", "\n".join(made_up.classes)).parent


def _save_txt(made_up, folder):
    _yolo_files(made_up, folder / "labels", detections=True)
    return write(folder / "classes.txt", "\n".join(made_up.classes)).parent / "labels"


def _detcore_detect(made_up, folder):
    rows = [
        {"file_name": name, "label": made_up.classes[label], "score": score, "bbox": box}
        for name, _, found in made_up.each(True)
        for label, box, score in found
    ]
    return write(folder / "detections.json", rows)


def _darknet_results(made_up, folder):
    frames = []
    for name, size, found in made_up.each(True):
        keys = ("center_x", "center_y", "width", "height")
        objects = [
            {
                "name": made_up.classes[label],
                "relative_coordinates": dict(zip(keys, _centred(box, size), strict=True)),
                "confidence": score,
            }
            for label, box, score in found
        ]
        frames.append({"frame_id": len(frames), "filename": f"/data/{name}", "objects": objects})
    return write(folder / "result.json", frames)


def _corners(box):
    x, y, width, height = box
    return [x, y, x + width, y + height]


def _centred(box, size):
    x, y, width, height = box
    return (np.array([x + width / 2, y + height / 2, width, height]) / (size * 2)).tolist()


TRUTH_WRITERS = {
    "coco": _coco,
    "csv": _csv,
    "roboflow-csv": _roboflow_csv,
    "voc": _voc,
    "cvat": _cvat,
    "ultralytics": _ultralytics,
    "roboflow-yolo": _roboflow_yolo,
    "darknet": _darknet,
    "labelimg": _labelimg,
    "labelme": _labelme,
    "label-studio": _label_studio,
}
DETECTION_WRITERS = {
    "coco": lambda made_up, folder: _coco(made_up, folder, detections=True),
    "csv": lambda made_up, folder: _csv(made_up, folder, detections=True),
    "voc": lambda made_up, folder: _voc(made_up, folder, detections=True),
    "cvat": lambda made_up, folder: _cvat(made_up, folder, detections=True),
    "labelme": lambda made_up, folder: _labelme(made_up, folder, detections=True),
    "label-studio": lambda made_up, folder: _label_studio(made_up, folder, detections=True),
    "yolo": _save_txt,
    "detcore-detect": _detcore_detect,
    "darknet-json": _darknet_results,
}

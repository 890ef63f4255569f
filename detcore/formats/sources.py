"""Choosing the reader for a file or a folder, and naming the numbers in what it read."""

from dataclasses import replace
from pathlib import Path

import numpy as np

from detcore.boxes import Indices
from detcore.formats.class_lists import YAML_SUFFIXES, read_class_list
from detcore.formats.coco import read_coco, read_coco_listings
from detcore.formats.csv_rows import read_csv
from detcore.formats.files import ending_in, examples, files_under, quoted, refusal
from detcore.formats.json_documents import opening
from detcore.formats.json_lists import read_darknet_results, read_json_list
from detcore.formats.table import BoxTable, Listing, Request, first_row
from detcore.formats.xml_labels import read_xml
from detcore.formats.yolo import read_yolo
from detcore.formats.yolo_layouts import description_in, label_files
from detcore.wording import later, t

_CSV_SUFFIXES = (".csv", ".tsv")
_FORMS = "COCO JSON, CSV, VOC XML, CVAT XML, YOLO"


def read_table(path: Path, request: Request) -> BoxTable:
    if path.is_dir():
        return _read_folder(path, request)
    if not path.is_file():
        raise refusal(path, t("there is no such file or folder. Check the path."))
    suffix = path.suffix.lower()
    if suffix == ".json":
        return _read_json(path, request)
    if suffix in _CSV_SUFFIXES or (suffix == ".txt" and _starts_with_words(path, request)):
        return read_csv(path, request)
    if suffix == ".xml":
        return read_xml(path, None, request)
    if suffix in (*YAML_SUFFIXES, ".data", ".txt"):
        return read_yolo(path, request)
    raise refusal(
        path,
        t(
            "this kind of file is not read. Give .json, .csv, .xml, data.yaml or a folder "
            "({forms}). Unpack an archive first, and save a workbook as CSV UTF-8.",
            forms=_FORMS,
        ),
    )


def _starts_with_words(path: Path, request: Request) -> bool:
    """Excel saves tab-separated tables as `.txt`; a YOLO file starts with a number."""
    return opening(path, request.encoding)[:1] not in "0123456789"


def _read_json(path: Path, request: Request) -> BoxTable:
    start = opening(path, request.encoding)
    if not start.startswith("["):
        return read_coco(path, request)
    if '"frame_id"' in start and '"objects"' in start:
        return read_darknet_results(path, request)
    return read_json_list(path, request)


def _read_folder(folder: Path, request: Request) -> BoxTable:
    if not request.detections and description_in(folder, request.encoding):
        return read_yolo(folder, request)
    names = files_under(folder)
    xml, labels = ending_in(names, ".xml"), label_files(names)
    # VOC's ImageSets hold lists of names, and Label Studio puts notes.json beside YOLO labels.
    labels = [name for name in labels if "imagesets/" not in name.lower()]
    tables = [name for name in ending_in(names, ".json", *_CSV_SUFFIXES) if name != "notes.json"]
    choices = [*tables, *xml[:1], *labels[:1]]
    if len(choices) > 1:
        raise refusal(
            folder,
            t(
                "this holds more than one set of boxes: {choices}. Give the one file, or the one "
                "subfolder, that you mean.",
                choices=examples(choices),
            ),
        )
    if tables:
        return read_table(folder / tables[0], request)
    if xml:
        return read_xml(folder, xml, request)
    # A detector that finds nothing leaves its folder of labels empty.
    if labels or (request.detections and (not names or (folder / "labels").is_dir())):
        return read_yolo(folder, request)
    raise refusal(
        folder,
        t(
            "there are no boxes in this folder. Give one that holds {forms}; unpack archives "
            "first.",
            forms=_FORMS,
        ),
    )


def name_numbers(table: BoxTable, request: Request) -> None:
    """Give numbered classes, and numbered pictures too if it is a COCO file, the list's names."""
    source = request.names or table.class_list
    if source is None:
        return
    if not source.is_file():
        raise refusal(source, t("there is no such file. Check the path."))
    if table.classes.names is None or table.classes.may_be_ids:
        classes = read_class_list(source, request.encoding)
        table.labels = _positions(table, table.classes, table.labels, classes, source)
        table.classes = classes
        name = quoted(source.name)
        table.notes.append(later("Class names come from {name}.", name=name))
    if source.suffix.lower() == ".json" and table.pictures.names is None:
        pictures = read_coco_listings(source, request.encoding)[0]
        if pictures.names:
            table.picture = _positions(table, table.pictures, table.picture, pictures, source)
            table.pictures, table.sizes = replace(pictures, ids=None), None


def _positions(
    table: BoxTable, numbered: Listing, column: Indices, named: Listing, source: Path
) -> Indices:
    index = {key: position for position, key in enumerate(named.ids or ())}
    ids = numbered.ids or ()
    positions: Indices = np.array([index.get(key, -1) for key in ids], np.int64)[column]
    if (row := first_row(positions < 0)) is not None:
        number, name = quoted(ids[column[row]]), quoted(source.name)
        span = f"{quoted(next(iter(index)))} … {quoted(next(reversed(index)))}"
        raise refusal(
            table.place(row),
            t(
                "{name} has no name for the number {number}; it lists {span}. Give the list that "
                "these boxes were made with (--names, --detection-names), or --class-offset -1 if "
                "the detections count from 1.",
                name=name,
                number=number,
                span=span,
            ),
        )
    return positions

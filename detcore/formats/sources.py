"""Choosing the reader for a file or a folder."""

import re
from pathlib import Path

from detcore.formats.class_lists import YAML_SUFFIXES
from detcore.formats.coco import read_coco
from detcore.formats.csv_rows import read_csv
from detcore.formats.files import files_under, refusal
from detcore.formats.folders import CSV_SUFFIXES, box_files, is_labelme
from detcore.formats.json_documents import opening
from detcore.formats.json_lists import read_darknet_results, read_json_list
from detcore.formats.label_studio import read_label_studio
from detcore.formats.labelme import read_labelme
from detcore.formats.table import BoxTable, Request
from detcore.formats.xml_labels import read_xml
from detcore.formats.yolo import look_alike, read_yolo
from detcore.formats.yolo_layouts import description_in
from detcore.wording import t

_FORMS = "COCO JSON, CSV, VOC XML, CVAT XML, YOLO, LabelMe, Label Studio"
_LABEL_STUDIO_KEYS = re.compile(r'"(?:annotations|predictions|original_width|annotation_id)"\s*:')


def read_table(path: Path, request: Request) -> BoxTable:
    if path.is_dir():
        return _read_folder(path, request)
    if not path.is_file():
        raise refusal(path, t("there is no such file or folder. Check the path."))
    suffix = path.suffix.lower()
    if suffix in (".json", ".xml", *CSV_SUFFIXES, *YAML_SUFFIXES) and _is_blank(path):
        raise refusal(path, t("the file is empty. Export or copy it again."))
    if suffix == ".json":
        return _read_json(path, request)
    if suffix in CSV_SUFFIXES or (suffix == ".txt" and _starts_with_words(path, request)):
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


def _is_blank(path: Path) -> bool:
    return path.stat().st_size < 4096 and not path.read_bytes().strip(b"\xef\xbb\xbf \t\r\n")


def _starts_with_words(path: Path, request: Request) -> bool:
    """Excel saves tab-separated tables as `.txt`; a YOLO file starts with a number."""
    line = opening(path, request.encoding).partition("\n")[0]
    return line[:1] not in "0123456789#" and not look_alike(line)


def _read_json(path: Path, request: Request) -> BoxTable:
    start = opening(path, request.encoding)
    if not start.startswith("["):
        labelme = is_labelme(path, request.encoding)
        return read_labelme(path, None, request) if labelme else read_coco(path, request)
    if '"frame_id"' in start and '"objects"' in start:
        return read_darknet_results(path, request)
    if _LABEL_STUDIO_KEYS.search(start) and '"bbox"' not in start:
        return read_label_studio(path, request)
    return read_json_list(path, request)


def _read_folder(folder: Path, request: Request) -> BoxTable:
    if not request.detections and description_in(folder, request.encoding):
        return read_yolo(folder, request)
    names = files_under(folder)
    files = box_files(folder, names, request)
    # A detector that finds nothing leaves its folder of labels empty.
    if files.names or (request.detections and (not names or (folder / "labels").is_dir())):
        table = _read_files(folder, files.names, request)
        table.split, table.splits = files.split, files.splits
        table.unread += files.unread
        return table
    raise refusal(
        folder,
        t(
            "there are no boxes in this folder. Give one that holds {forms}; unpack archives "
            "first.",
            forms=_FORMS,
        ),
    )


def _read_files(folder: Path, files: list[str], request: Request) -> BoxTable:
    suffix = Path(files[0]).suffix.lower() if files else ".txt"
    if suffix == ".txt":
        return read_yolo(folder, request)
    if suffix == ".xml":
        return read_xml(folder, files, request)
    if suffix == ".json" and is_labelme(folder / files[0], request.encoding):
        return read_labelme(folder, files, request)
    return read_table(folder / files[0], request)

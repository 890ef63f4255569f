"""`detcore detect`: find objects in pictures."""

import argparse

from detcore.boxes import convert
from detcore.census import COULD_NOT_BE_READ
from detcore.cli.pictures import Job, JsonRows, add_picture_arguments, write
from detcore.detections import Detections
from detcore.figures import class_name, percent
from detcore.figures.terminal import Columns, plain
from detcore.wording import nothing_detected, t


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_picture_arguments(parser)
    parser.add_argument(
        "--json", action="store_true", help="print a list of {file_name, label, score, bbox}"
    )


def run(arguments: argparse.Namespace) -> int:
    job = Job(arguments)
    job.tell(job.known_classes())
    rows, read, empty = JsonRows(), 0, 0
    try:
        if arguments.json:
            write("[")
        for result in job.results():
            name, detections = result.source.name, result.detections
            if detections is not None:
                read, empty = read + 1, empty + (len(detections) == 0)
            if not arguments.json:
                write(_as_text(job, name, detections))
            elif detections:
                rows.add(*_as_data(name, detections))
    finally:
        if arguments.json:
            write("\n]\n")
        job.tell(_summary(job, read, empty))
    return 1 if job.unreadable else 0


def _as_data(file_name: str, detections: Detections) -> list[dict[str, object]]:
    boxes = convert(detections.boxes, "xyxy", "xywh").round(2).tolist()
    # Not rounded: a threshold chosen from these scores must keep the same boxes in `census`.
    scores = detections.scores.tolist()
    return [
        {"file_name": file_name, "label": label, "score": score, "bbox": box}
        for label, score, box in zip(detections.names, scores, boxes, strict=True)
    ]


def _as_text(job: Job, file_name: str, detections: Detections | None) -> str:
    if not detections:
        outcome = t(COULD_NOT_BE_READ) if detections is None else nothing_detected(job.min_score)
        return plain(f"{file_name}: {outcome}") + "\n"
    across, down = t("width"), t("height")
    boxes = convert(detections.boxes, "xyxy", "xywh").tolist()
    rows = [
        [
            class_name(name),
            percent(score).rjust(4),
            f"x {x:4.0f}",
            f"y {y:4.0f}",
            f"{across} {w:4.0f}",
            f"{down} {h:4.0f}",
        ]
        for name, score, (x, y, w, h) in zip(
            detections.names, detections.scores, boxes, strict=True
        )
    ]
    columns = Columns(rows, left={0})
    return plain(file_name) + "".join(f"\n  {columns.line(row)}" for row in rows) + "\n"


def _summary(job: Job, read: int, empty: int) -> str:
    pictures = len(job.inventory.sources)
    parts = [
        t("Pictures read: {read:,} of {pictures:,}", read=read, pictures=pictures),
        f"{nothing_detected(job.min_score)}: {empty:,}" if empty else "",
        f"{t(COULD_NOT_BE_READ)}: {job.unreadable:,}" if job.unreadable else "",
    ]
    return "; ".join(filter(None, parts))

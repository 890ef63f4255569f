"""A taught model as its two files, and telling them from files that must not be replaced."""

import hashlib
import json
import re
from pathlib import Path
from typing import BinaryIO

from detcore.detectors.cards import CARD_FORMAT
from detcore.downloads import file_sha256
from detcore.own_files import check_replaceable, write_whole
from detcore.training import Taught
from detcore.training.lesson import IOU_LIMIT

GRAPH, CARD = "model.onnx", "model.toml"
_SEAL = "# Written by detcore train, format 1, sha256 {checksum}\n"
_LONGEST_CARD = 1 << 20


def check_place(folder: Path) -> None:
    """Only a model that `save` wrote, and that has not been edited since, may be replaced."""
    card = folder / CARD
    check_replaceable(card, _is_our_card)
    recorded = (
        re.findall(r'(?m)^sha256 = "(\w+)"', card.read_text("utf-8")) if card.exists() else []
    )
    check_replaceable(folder / GRAPH, lambda _: file_sha256(folder / GRAPH) in recorded)


def save(taught: Taught, graph: bytes, folder: Path) -> None:
    check_place(folder)
    text = _card(taught, hashlib.sha256(graph).hexdigest())
    write_whole(folder / GRAPH, graph)
    write_whole(folder / CARD, _sealed(text.encode()))


def _card(taught: Taught, sha256: str) -> str:
    # JSON's escapes are TOML's too, but for one control character.
    classes = json.dumps(taught.class_names, ensure_ascii=False).replace("\x7f", "\\u007f")
    text = f"""\
format = {CARD_FORMAT}
name = "taught"
summary = "A small head on the photo detector's backbone, taught from {len(taught.held)} pictures."
classes = {classes}

[weights]
file = "{GRAPH}"
sha256 = "{sha256}"

[input]
size = {list(taught.size)}

[output]
boxes = "boxes"
box_format = "xyxy"
scores = "scores"
activation = "none"

[selection]
min_score = {taught.min_score}
iou_limit = {IOU_LIMIT}
"""
    if taught.score and taught.can_tell:
        text += f"""
[[measured]]
what = "AP50"
value = {taught.score.summary["AP50"]:.3f}
method = "On {taught.held.sum()} held-back pictures, before the model learnt from them too."
"""
    return text


def _sealed(text: bytes) -> bytes:
    return _SEAL.format(checksum=hashlib.sha256(text).hexdigest()).encode() + text


def _is_our_card(file: BinaryIO) -> bool:
    content = file.read(_LONGEST_CARD)
    return content == _sealed(content.partition(b"\n")[2])

"""How far live output may lie from its recording before the recording is out of date."""

from pathlib import Path
from zipfile import BadZipFile

import numpy as np
from numpy.typing import ArrayLike

from detcore.book import Book
from detcore.boxes import Floats
from detcore.detectors import Card, candidates_from, read_card
from detcore.samples import packing
from detcore.samples.packing import Arrays

SCORE_TOLERANCE = 0.005
BOX_TOLERANCE = 0.002  # of the picture's side
OUTPUT_TOLERANCE = 0.002  # of the largest number in any other output
# In a survey, the last bit decides whether a box at the floor or at the IoU limit is kept.
UNPAIRED_TOLERANCE = 0.005
_UNPAIRED_PROPOSALS = 0.02

_MODEL_OUTPUT = {"encodings", "logits", "counts", "boxes", "scores", "labels"}


def difference(book: Book, recorded_file: Path, live_file: Path) -> str | None:
    """How the two differ, or `None` if the recording may stand for the live output."""
    try:
        recorded = packing.load(recorded_file)
    except FileNotFoundError:
        return "it has not been recorded"
    except (BadZipFile, EOFError, ValueError):
        return "it is damaged"
    live = packing.load(live_file)
    if recorded.keys() != live.keys():
        return "it holds other arrays than the live output"
    raw = packing.unpack_arrays(live)
    for name in sorted(name for name in live if name.split()[0] not in {*_MODEL_OUTPUT, *raw}):
        if not np.array_equal(recorded[name], live[name]):
            return f"`{name}` has changed"
    if raw:
        return _outputs_difference(packing.unpack_arrays(recorded), raw)
    if "logits" in live:
        model = live_file.suffixes[0].removeprefix(".")
        return _candidates_difference(read_card(book.models / f"{model}.toml"), recorded, live)
    return _survey_difference(recorded, live) if "scores" in live else None


def _candidates_difference(card: Card, recorded: Arrays, live: Arrays) -> str | None:
    if recorded["logits"].shape != live["logits"].shape:
        return "the number of classes or anchors has changed"
    before, now = (
        candidates_from(card, packing.unpack_outputs(card, arrays), width=1, height=1)
        for arrays in (recorded, live)
    )
    score_gap = np.abs(before.class_scores - now.class_scores).max()
    box_gap = np.abs(before.boxes.clip(0, 1) - now.boxes.clip(0, 1)).max()
    if score_gap > SCORE_TOLERANCE:
        return f"a score differs by {score_gap:.4f} (tolerance {SCORE_TOLERANCE})"
    if box_gap > BOX_TOLERANCE:
        return f"a box differs by {box_gap:.4f} of the picture's side (tolerance {BOX_TOLERANCE})"
    return None


def _outputs_difference(recorded: dict[str, Floats], live: dict[str, Floats]) -> str | None:
    if "proposals" in live:
        # The last bit can decide their order, and which of two survives the graph's own NMS.
        gaps = np.abs(recorded["proposals"][:, None] - live["proposals"]).max(axis=2)
        paired = gaps.min(axis=1) <= BOX_TOLERANCE
        if paired.mean() < 1 - _UNPAIRED_PROPOSALS:
            return f"{1 - paired.mean():.1%} of the proposals have no close twin"
        recorded, live = _rows(recorded, paired), _rows(live, gaps.argmin(axis=1)[paired])
    for name, now in live.items():
        if recorded[name].shape != now.shape:
            return f"the shape of `{name}` has changed"
        gap = np.abs(recorded[name] - now).max() / (np.abs(now).max() or 1)
        if gap > OUTPUT_TOLERANCE:
            return f"`{name}` differs by {gap:.4f} of its largest (tolerance {OUTPUT_TOLERANCE})"
    return None


def _rows(outputs: dict[str, Floats], which: ArrayLike) -> dict[str, Floats]:
    """Those rows of each output that has a row for each proposal."""
    count = len(outputs["proposals"])
    return {
        name: one[np.array(which)] if len(one) == count else one for name, one in outputs.items()
    }


def _survey_difference(recorded: Arrays, live: Arrays) -> str | None:
    unpaired = 0
    for before, now in zip(_rows_by_scene(recorded), _rows_by_scene(live), strict=True):
        paired = np.abs(before[:, None] - now[None]).max(axis=2) <= 1
        unpaired += int((~paired.any(axis=0)).sum() + (~paired.any(axis=1)).sum())
    total = len(recorded["scores"]) + len(live["scores"])
    if unpaired > UNPAIRED_TOLERANCE * total:
        return (
            f"{unpaired / total:.1%} of the boxes have no close twin "
            f"(tolerance {UNPAIRED_TOLERANCE:.1%})"
        )
    return None


def _rows_by_scene(arrays: Arrays) -> list[Floats]:
    """Each detection as six numbers, scaled so that a gap of 1 is the tolerance."""
    found = packing.unpack_detections(arrays)
    boxes = found.boxes / np.tile(arrays["size"], 2) / BOX_TOLERANCE
    rows = np.column_stack([boxes, found.scores / SCORE_TOLERANCE, found.labels * 2])
    return np.split(rows, np.cumsum(arrays["counts"])[:-1])

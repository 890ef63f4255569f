"""A detector run over many pictures. At most two are in memory, and a bad one stops nothing."""

from collections.abc import Generator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextvars import copy_context
from pathlib import Path

from detcore.census import Result, Source
from detcore.formats import ClassFilter
from detcore.inference.detector import Detector
from detcore.inference.drawing import Drawings
from detcore.pixels import UnreadableError, read_picture


def detect_each(
    detector: Detector,
    sources: Sequence[Source],
    *,
    min_score: float | None = None,
    tiles: int = 1,
    classes: ClassFilter | None = None,
    draw_in: Path | None = None,
) -> Generator[Result]:
    """A result for each source, in order. The next picture is decoded while the model runs."""
    drawings = Drawings(draw_in) if draw_in else None
    in_our_language = copy_context().run
    with ThreadPoolExecutor(max_workers=1) as reader:
        readings = (reader.submit(in_our_language, read_picture, source.path) for source in sources)
        upcoming = next(readings, None)
        for source in sources:
            assert upcoming is not None
            reading, upcoming = upcoming, next(readings, None)
            try:
                picture = reading.result()
            except UnreadableError as error:
                yield Result(source, None, error.reason)
                continue
            detections = detector.detect(picture, min_score=min_score, tiles=tiles)
            if classes:
                detections = classes.apply(detections)
            if drawings:
                drawings.save(picture, detections, source.name)
            yield Result(source, detections)

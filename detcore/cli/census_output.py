"""A census as a table, as CSV and as JSON. Each writes a camera as soon as it is given one.

A camera with no picture read has no counts at all, never counts of zero.
"""

import csv
import io
import json
from collections.abc import Sequence

from detcore.census import COULD_NOT_BE_READ, Census, Tally
from detcore.cli.pictures import Job, JsonRows, write
from detcore.figures import class_name, decimal, words
from detcore.figures.terminal import Columns, plain
from detcore.report.spreadsheet import inert
from detcore.wording import later, nothing_detected, plural, t

_ALL_CLASSES = later("All classes")
_PICTURE_COUNTS = ("pictures", "read", "nothing_detected", "not_reached")


class TableOutput:
    def __init__(self, job: Job, census: Census) -> None:
        self._headers = (
            t("Camera"),
            t("Pictures read"),
            words.label,
            t("Count"),
            t("Per picture"),
        )
        self._job, self._total = job, census.total
        cameras = [*job.inventory.cameras, census.total.camera]
        classes = [class_name(name) for name in job.classes.class_names]
        classes.append(t(_ALL_CLASSES))
        rows = [[camera, "", "", "1,000,000", ""] for camera in cameras]
        rows += [["", "", name, "", ""] for name in classes]
        self._columns = Columns([self._headers, *rows], left={0, 2})

    def begin(self) -> None:
        level = f"{self._job.min_score * 100:g}%"
        meaning = t(
            "Detections at {level} or above. They are estimates, and an object that is in several "
            "pictures counts in each.",
            level=level,
        )
        introduction = map(plain, (self._job.known_classes(), meaning, ""))
        write("\n".join([*introduction, *self._columns.heading(self._headers), ""]))

    def add(self, tally: Tally) -> None:
        counts = [(class_name(name), count) for name, count in tally.counts.most_common()]
        if len(counts) > 1:
            counts.append((t(_ALL_CLASSES), tally.counts.total()))
        lines = [[name, f"{count:,}", decimal(count / tally.read)] for name, count in counts]
        remarks = (
            (nothing_detected(self._job.min_score), tally.nothing_detected),
            (t(COULD_NOT_BE_READ), len(tally.unreadable)),
            (t("not reached before the run stopped"), tally.not_reached),
        )
        lines += [[f"{remark}: {_pictures(count)}"] for remark, count in remarks if count]
        first, *rest = lines or [[t("no picture files")]]
        rows = [[tally.camera, f"{tally.read:,}", *first], *(["", "", *line] for line in rest)]
        write("".join(f"{self._columns.line(row)}\n" for row in rows))

    def end(self) -> None:
        if len(self._job.inventory.cameras) > 1:
            write("\n")
            self.add(self._total)


class CsvOutput:
    def __init__(self, job: Job, census: Census) -> None:
        self._job = job

    def begin(self) -> None:
        self._job.tell(self._job.known_classes())
        before, after = ["camera", *_PICTURE_COUNTS, "unreadable", "min_score"], ["all_classes"]
        # A class can have any name, and two columns of one name would hide each other.
        counts = [
            f"{name} (class)" if name in before + after else inert(name)
            for name in self._job.classes.class_names
        ]
        self._write_row(before + counts + after)

    def add(self, tally: Tally) -> None:
        pictures = [*(getattr(tally, name) for name in _PICTURE_COUNTS), len(tally.unreadable)]
        counts = [tally.counts[name] for name in self._job.classes.class_names]
        cells = [count if tally.read else "" for count in (*counts, sum(counts))]
        self._write_row([inert(tally.camera), *pictures, self._job.min_score, *cells])

    def end(self) -> None:
        """A row of totals would be counted again by whoever sums a column."""

    @staticmethod
    def _write_row(cells: Sequence[object]) -> None:
        line = io.StringIO()
        csv.writer(line).writerow(cells)
        write(line.getvalue().removesuffix("\r\n") + "\n")


class JsonOutput:
    def __init__(self, job: Job, census: Census) -> None:
        self._job, self._total, self._rows = job, census.total, JsonRows()

    def begin(self) -> None:
        job = self._job
        settings = {
            "model": job.card.name,
            "classes": job.classes.class_names,
            "rename": job.rename,
            "min_score": job.min_score,
            "tiles": job.tiles,
        }
        write(json.dumps(settings, ensure_ascii=False).removesuffix("}") + ',\n"cameras": [')

    def add(self, tally: Tally) -> None:
        problems = {result.source.name: result.problem for result in tally.unreadable}
        self._rows.add({"camera": tally.camera, **self._figures(tally), "problems": problems})

    def end(self) -> None:
        write(f'\n],\n"total": {json.dumps(self._figures(self._total), ensure_ascii=False)}}}\n')

    def _figures(self, tally: Tally) -> dict[str, object]:
        counts = {name: tally.counts[name] for name in self._job.classes.class_names}
        return {
            **{name: getattr(tally, name) for name in _PICTURE_COUNTS},
            "unreadable": len(tally.unreadable),
            "counts": counts if tally.read else None,
            "all_classes": tally.counts.total() if tally.read else None,
        }


def _pictures(count: int) -> str:
    return plural("{count:,} picture", "{count:,} pictures", count)

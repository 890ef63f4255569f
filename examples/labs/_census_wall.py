"""What lab `census` shows: a wall of cameras, and their counts beside the truth."""

from collections import Counter
from dataclasses import dataclass, field, replace

from detcore.census import COULD_NOT_BE_READ, Census, Inventory, Result, Source, Tally
from detcore.figures import (
    Canvas,
    Layer,
    class_name,
    figure,
    format_number,
    note,
    outputs,
    picture,
    side_by_side,
    table,
    words,
)
from detcore.wording import nothing_detected, t

MOST_SHOWN = 48
MOST_PROBLEMS_LISTED = 10
MACHINE, TRUE = t("Machine count"), t("True count")
NOT_COUNTED = t("not counted yet")
NO_FOLDER = t("(no folder)")
_BLANK = Canvas(16, 9, t("No picture to show"))


@dataclass
class Wall:
    """`results` follow the inventory's order, as far as the counting has got."""

    inventory: Inventory
    truth: dict[str, Counter[str]] = field(default_factory=dict)
    """The objects in each scene, by its name. A reader's own pictures have none."""
    results: list[Result] = field(default_factory=list)
    thumbnails: dict[str, Canvas] = field(default_factory=dict)


def draw(wall: Wall, min_score: float) -> str:
    results = [
        result
        if result.detections is None
        else replace(result, detections=result.detections.above(min_score))
        for result in wall.results
    ]
    census = Census(wall.inventory, total_name="")
    cameras = [*census.finished_cameras(results), *census.waiting]
    by_name = {result.source.name: result for result in results}
    cards = side_by_side(
        *(
            _card(wall, source, by_name.get(source.name), min_score)
            for source in wall.inventory.sources[:MOST_SHOWN]
        ),
        narrow=True,
    )
    if wall.truth:
        truth = sum((wall.truth[name] for name in by_name), Counter[str]())
        headline, details = _beside_truth(census.total, truth)
    else:
        headline, details = _without_truth(wall, census.total, cameras, min_score)
    return headline + cards + details


def _card(wall: Wall, source: Source, result: Result | None, min_score: float) -> str:
    layers = []
    if result is None:
        answer = NOT_COUNTED
    elif result.detections is None:
        answer = t(COULD_NOT_BE_READ)
    else:
        count = len(result.detections)
        answer = _counted(t("machine"), count) if count else nothing_detected(min_score)
        layers = [Layer(result.detections.boxes, "kept", name="", thin=True)]
    if wall.truth:
        answer += f"{t(', ')}{_counted(t('true'), wall.truth[source.name].total())}"
    drawn = picture(wall.thumbnails.get(source.name, _BLANK), *layers)
    return figure(drawn, f"{source.name}: {answer}")


def _counted(label: str, count: int) -> str:
    return f"{label}\N{NO-BREAK SPACE}{count:,}"


def _beside_truth(total: Tally, truth: Counter[str]) -> tuple[str, str]:
    """Only the cameras counted so far are compared."""
    machine, true = total.counts.total(), truth.total()
    headline = outputs(
        ("read", t("Cameras counted"), f"{total.read} / {total.pictures}"),
        ("machine", MACHINE, machine if total.read else None),
        ("true", TRUE, true if total.read else None),
        ("error", t("Error"), format_number(machine / true - 1, "+z.0%") if true else None),
    )
    rows = [
        (class_name(name), total.counts[name], truth[name], f"{total.counts[name] - truth[name]:+}")
        for name in sorted(truth | total.counts, key=lambda name: (-truth[name], name))
    ]
    headers = [words.label, MACHINE, TRUE, t("Difference")]
    return headline, table(headers, rows) if rows else ""


def _without_truth(
    wall: Wall, total: Tally, cameras: list[Tally], min_score: float
) -> tuple[str, str]:
    headline = outputs(
        ("read", t("Pictures read"), f"{total.read} / {total.pictures}"),
        ("machine", MACHINE, total.counts.total() if total.read else None),
        ("unreadable", t("Could not be read"), len(total.unreadable)),
    )
    headers = [t("Camera (folder)"), t("Pictures read"), MACHINE]
    # Pictures given singly lie in a folder of the page's own making, whose name means nothing.
    loose = {source.camera for source in wall.inventory.sources if "/" not in source.name}
    rows = [
        (
            NO_FOLDER if tally.camera in loose else tally.camera,
            f"{tally.read} / {tally.pictures}",
            _in_words(tally, min_score),
        )
        for tally in cameras
    ]
    caption = t("Your pictures have no answer key. Count a few by eye to see how far off this is.")
    remarks = [
        f"{result.source.name}: {t(COULD_NOT_BE_READ)}: {result.problem}"
        for result in total.unreadable[:MOST_PROBLEMS_LISTED]
    ]
    if (more := len(total.unreadable) - MOST_PROBLEMS_LISTED) > 0:
        remarks.append(t("{more} more could not be read.", more=more))
    inventory = wall.inventory
    if others := len([*inventory.passed_over, *inventory.videos, *inventory.drawings]):
        remarks.append(
            t("Passed over as hidden, not pictures, or drawn by detcore: {others}.", others=others)
        )
    if total.pictures > MOST_SHOWN:
        remarks.append(
            t(
                "Only the first {most_shown} pictures are drawn. The counts cover all those read.",
                most_shown=MOST_SHOWN,
            )
        )
    return headline, table(headers, rows, caption=caption) + "".join(map(note, remarks))


def _in_words(tally: Tally, min_score: float) -> str:
    """A camera with no picture read has no count, which is not a count of zero."""
    if tally.read:
        counts = [_counted(class_name(name), count) for name, count in tally.counts.most_common()]
        return ", ".join(counts) or nothing_detected(min_score)
    return NOT_COUNTED if tally.not_reached else t(COULD_NOT_BE_READ)

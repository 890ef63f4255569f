"""The report's tables, with cells already worded, for the terminal and the page alike."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from detcore.evaluation import SIZES, Count, Counts, Evaluation
from detcore.evaluation.mistakes import NEARBY_IOU, WORDING, PictureMistakes
from detcore.evaluation.resampling import LEVEL, Interval
from detcore.evaluation.result import Goal
from detcore.figures import decimal, percent, table, words
from detcore.report.sentences import no_score_below, price, span, threshold
from detcore.report.thresholds import advised_thresholds, goal_names
from detcore.wording import later, t

_LOW_ENOUGH_FOR_AP = 0.2  # a file that was cut off higher has lost part of its curve
TOTAL_COST = later("Total cost")
MISTAKES = later("What goes wrong")
WORST_PICTURES = later("Pictures with the most mistakes")
MEANINGS = {
    "sloppy": later("right class, but too loose a fit"),
    "duplicate": later("a second box on an object already found"),
    "wrong_class": later("on an object of another class"),
    "nothing_there": later(
        "no labelled object near it (IoU < {nearby_iou})", nearby_iou=NEARBY_IOU
    ),
    "missed": later("an object without a correct box"),
}


@dataclass(frozen=True)
class Table:
    """The first `text_columns` columns hold words, and the rest numbers."""

    title: str
    headers: list[str]
    rows: list[list[str]]
    note: str = ""
    text_columns: int = 1


def summary(evaluation: Evaluation) -> Table:
    meanings = {
        "coco": t(
            "AP is the mean over classes and ten IoUs from 0.50 to 0.95; AP50 and AP75 use one. "
            "AR1, AR10 and AR100 are recall with that many boxes per class and picture. s, m and "
            "l are small, medium and large objects."
        ),
        "voc": t("All-point AP"),
        "voc07": t("11-point AP"),
    }
    note = meanings[evaluation.protocol]
    if evaluation.protocol != "coco":
        note += t(" at IoU {match_iou:g}, the mean over classes.", match_iou=evaluation.match_iou)
    note += t(" No threshold is applied.")
    scores = evaluation.detections.scores
    if len(scores) and scores.min() > _LOW_ENOUGH_FOR_AP:
        note += "\n" + no_score_below(scores.min())
    return Table(
        f"{t('Standard figures')} ({evaluation.protocol.upper()})",
        list(evaluation.summary),
        [[decimal(value, 3) for value in evaluation.summary.values()]],
        note,
        text_columns=0,
    )


def for_notebook(shown: Iterable[Table]) -> str:
    return "".join(table(one.headers, one.rows, caption=one.title) for one in shown)


def size_names() -> dict[str, str]:
    names = (f"{words.small} (< 32² px)", words.medium, f"{words.large} (≥ 96² px)")
    return dict(zip(SIZES, names, strict=True))


def at_threshold(evaluation: Evaluation) -> Table:
    """All objects, and each size."""
    sizes = evaluation.matching.by_size(evaluation.min_score)
    names = size_names()
    groups = {t("All"): evaluation.at_threshold}
    groups |= {names[size]: counts for size, counts in sizes.items()}
    return _counts_table(t("By size"), t("Size"), groups)


def cameras(evaluation: Evaluation) -> Table:
    title = t("By camera, worst first")
    return _counts_table(title, t("Camera"), evaluation.cameras)


def classes(evaluation: Evaluation) -> Table:
    """The classes with objects or shown boxes, the most common first."""
    every = evaluation.matching.by_class(evaluation.min_score)
    present = [name for name, counts in every.items() if counts.objects or counts.shown]
    present.sort(key=lambda name: -every[name].objects)
    figures = [name for name in ("AP", "AP50") if name in evaluation.summary]
    rows = [
        [name, *_count_cells(every[name])]
        + [decimal(evaluation.class_summaries[name][figure], 3) for figure in figures]
        for name in present
    ]
    absent = len(every) - len(present)
    note = t("Classes with neither objects nor shown boxes, not listed: {absent:,}.", absent=absent)
    headers = [words.label, *_count_headers(), *figures]
    return Table(t("By class"), headers, rows, note if absent else "")


def advice(evaluation: Evaluation) -> Table:
    rows, unreached, advised = [], [], advised_thresholds(evaluation)
    for goal, name in goal_names(evaluation).items():
        if (one := advised.get(goal)) is None:
            rows.append([name, *"–" * 6])
            unreached.append(f"{name}: {_why_not(evaluation, goal)}")
            continue
        counts, intervals = one.advice.counts, one.advice.intervals
        rows.append(
            [
                name,
                one.text,
                _with_interval(counts.precision, intervals.precision),
                _with_interval(counts.recall, intervals.recall),
                f"{counts.fp:,}",
                f"{counts.fn:,}",
                price(one.cost),
            ]
        )
    headers = [t("Goal"), words.min_score, words.precision, words.recall]
    return Table(
        t("Which threshold to use"),
        [*headers, words.false_alarms, words.missed, t(TOTAL_COST)],
        rows,
        "\n".join([*unreached, *_advice_notes(evaluation)]),
    )


def counting(evaluation: Evaluation) -> Table:
    """Counted beside labelled: for the whole set, then for each camera, the furthest off first."""
    headers = [t("Camera"), t("Counted"), t("Labelled"), t("Difference")]
    if (best := evaluation.counting) is None:
        return Table("", headers, [])
    cameras = sorted(best.cameras.items(), key=lambda camera: -abs(camera[1].difference))
    rows = [
        [name, f"{count.counted:,}", f"{count.labelled:,}", _difference(count)]
        for name, count in [(t("All cameras"), best.total), *(cameras if len(cameras) > 1 else [])]
    ]
    level = threshold(evaluation, best.min_score)
    notes = [
        t(
            "detcore census --min-score {level} gives these counts for the labelled classes, with "
            "the same pictures, --model and --tiles, and any --rename of the detector's classes.",
            level=level,
        ),
        t(
            "In a total, too many and too few cancel out. A single picture is off by {error:.2f} "
            "objects on average, adding up the error of each class.",
            error=best.error_per_picture,
        ),
    ]
    if crowded := best.on_crowds:
        notes.append(
            t(
                "Counted boxes that lie on a crowd, whose objects are not labelled one by one: "
                "{count:,}.",
                count=crowded,
            )
        )
    title = t("Counting at a minimum score of {level}", level=level)
    return Table(title, headers, rows, "\n".join(notes))


def mistakes(evaluation: Evaluation) -> Table:
    kinds = evaluation.mistakes.tally(evaluation.min_score)
    return Table(
        t(MISTAKES),
        [t("Mistake"), t("Meaning"), t("Count")],
        [[t(WORDING[kind]), t(MEANINGS[kind]), f"{count:,}"] for kind, count in kinds.items()],
        text_columns=2,
    )


def mix_ups(evaluation: Evaluation, most: int = 8) -> Table:
    """The confusion matrix's largest cells between two different classes."""
    names = evaluation.truth.class_names
    cells = [
        (count, names[true], names[detected])
        for true, detected, count in evaluation.mistakes.confusion_cells(
            evaluation.min_score
        ).tolist()
        if true != detected and max(true, detected) < len(names)
    ]
    cells.sort(key=lambda cell: -cell[0])
    return Table(
        t("Most common mix-ups"),
        [words.truth, t("Detected as"), t("Count")],
        [[true, detected, f"{count:,}"] for count, true, detected in cells[:most]],
        text_columns=2,
    )


def worst_pictures(evaluation: Evaluation) -> Table:
    return pictures(evaluation.mistakes.worst_pictures(evaluation.min_score))


def pictures(worst: Iterable[PictureMistakes]) -> Table:
    return Table(
        t(WORST_PICTURES),
        [words.picture, words.correct, words.false_alarms, words.missed],
        [[one.name, f"{one.tp:,}", f"{one.fp:,}", f"{one.fn:,}"] for one in worst],
    )


def _counts_table(title: str, header: str, groups: Mapping[str, Counts]) -> Table:
    rows = [[name, *_count_cells(counts)] for name, counts in groups.items()]
    return Table(title, [header, *_count_headers()], rows)


def _count_cells(counts: Counts) -> list[str]:
    return [
        *(f"{count:,}" for count in (counts.objects, counts.tp, counts.fp, counts.fn)),
        percent(counts.precision, 1),
        percent(counts.recall, 1),
        decimal(counts.f1, limits=(0, 1)),
    ]


def _with_interval(value: float | None, interval: Interval | None) -> str:
    return percent(value) + ("" if interval is None else f" ({span(interval)})")


def _difference(count: Count) -> str:
    if not count.difference:
        return "0"
    sign, gap = "+" if count.difference > 0 else "-", abs(count.difference)
    share = f" ({sign}{percent(gap / count.labelled)})" if count.labelled else ""
    return f"{sign}{gap:,}{share}"


def _why_not(evaluation: Evaluation, goal: Goal) -> str:
    sweep = evaluation.sweep
    if not sweep.tp.any():
        return t("no box is correct at any threshold.")
    if goal not in ("most_recall", "most_precision"):
        return t("no threshold does better than showing nothing.")
    figure = "precision" if goal == "most_recall" else "recall"
    best = percent(getattr(sweep, figure).max(), 1, limits=[getattr(evaluation.goals, figure)])
    return t("no threshold reaches that; the most is {best}.", best=best)


def _advice_notes(evaluation: Evaluation) -> list[str]:
    notes = []
    lowest = evaluation.sweep.min_scores[-1:]
    if any(one.counts.min_score in lowest for one in evaluation.advice.values() if one):
        level = threshold(evaluation, float(lowest[0]))
        notes.append(
            t(
                "{level} is the lowest score in the file. A lower threshold may do better: run "
                "the detector again with a lower minimum score to find out.",
                level=level,
            )
        )
    if any(one and one.intervals.recall for one in evaluation.advice.values()):
        notes.append(t("Brackets hold {level:.0%} intervals.", level=LEVEL))
    return notes


def _count_headers() -> list[str]:
    return [
        words.objects,
        f"{words.correct} (TP)",
        f"{words.false_alarms} (FP)",
        f"{words.missed} (FN)",
        words.precision,
        words.recall,
        "F1",
    ]

"""The report's curves, confusion matrix and pictures."""

from collections import Counter
from collections.abc import Callable

import numpy as np

from detcore import figures
from detcore.evaluation import Evaluation, Truth, Verdict
from detcore.evaluation.dataset import Integers
from detcore.evaluation.mistakes import WORDING, PictureMistakes
from detcore.figures import Axis, Bar, Layer, Marker, Series, Style, words
from detcore.report.sentences import threshold
from detcore.report.tables import MEANINGS
from detcore.wording import escape, later, t

PictureUrl = Callable[[str], str | None]
"""From a picture's name to a URL that a page can show, or None if it is not at hand."""

CONFUSION = later("Confusion matrix")
_OTHERS = later("(other classes)")
_NOTHING = later("(nothing)")
_CURVE_POINTS = 400
_MATRIX_CLASSES = 12
_MOST_LABELS = 2  # per picture and style; the boxes themselves are all drawn


def curves(evaluation: Evaluation) -> str:
    """Precision and recall against the threshold, and against each other."""
    sweep, counts = evaluation.sweep, evaluation.at_threshold
    if not len(sweep) or not sweep.objects:
        return ""
    # Evenly spaced scores draw the top of the range, and evenly spaced rows its crowded bottom.
    by_score = np.searchsorted(-sweep.min_scores, -np.linspace(0, 1, _CURVE_POINTS))
    by_row = np.linspace(0, len(sweep) - 1, _CURVE_POINTS).astype(np.int64)
    rows = np.union1d(np.minimum(by_score, len(sweep) - 1), by_row)
    scores, precision, recall = sweep.min_scores[rows], sweep.precision[rows], sweep.recall[rows]
    level, dots = threshold(evaluation, counts.min_score), len(rows) < 20
    trade = t("Raising the threshold trades recall for precision")
    against_score = figures.line_chart(
        [
            Series(
                t("Precision: boxes that are right"),
                scores,
                precision,
                "a",
                dots=dots,
            ),
            Series(t("Recall: objects found"), scores, recall, "b", dots=dots),
            Series("F1", scores, sweep.f1[rows], "c"),
        ],
        Axis(words.min_score),
        Axis(t("At each threshold"), form=".0%"),
        alt=trade,
        markers=[Marker(counts.min_score, label=level)],
    )
    against_recall = figures.line_chart(
        [Series(t("All classes together"), recall, precision, fill=True, dots=dots)],
        Axis(words.recall, form=".0%"),
        Axis(words.precision, form=".0%"),
        alt=t("Precision against recall"),
        markers=[Marker(counts.recall or 0, counts.precision, level)] if counts.shown else [],
    )
    return figures.side_by_side(against_score, against_recall)


def mistake_bars(evaluation: Evaluation) -> str:
    kinds = evaluation.mistakes.tally(evaluation.min_score)
    return figures.bar_chart(
        [
            Bar(
                f"{t(WORDING[kind])}: {t(MEANINGS[kind])}",
                count,
                f"{count:,}",
                "missed" if kind == "missed" else "false-alarm",
            )
            for kind, count in kinds.items()
        ]
    )


def confusion_matrix(evaluation: Evaluation) -> str:
    """True classes down and detected ones across. The rarest classes share a row and a column."""
    cells = evaluation.mistakes.confusion_cells(evaluation.min_score)
    if not len(cells):
        return ""
    names, matrix = _busiest(evaluation.truth.class_names, cells)
    shades = matrix / np.maximum(matrix.sum(axis=1, keepdims=True), 1)
    last = len(names) - 1

    def cell(row: int, column: int) -> str:
        if not matrix[row, column]:
            return "<td></td>"
        style = "missed" if column == last else "correct" if row == column else "false-alarm"
        if names[row] == t(_OTHERS) and row == column:
            style = "ignored"
        shade = f"--shade:{0.1 + 0.4 * shades[row, column]:.0%}"
        return f'<td class="is-{style}" style="{shade}">{matrix[row, column]:,}</td>'

    head = "".join(f'<th scope="col"><span>{escape(name)}</span></th>' for name in names)
    body = "".join(
        f'<tr><th scope="row">{escape(name)}</th>'
        f"{''.join(cell(row, column) for column in range(len(names)))}</tr>"
        for row, name in enumerate(names)
    )
    caption = t(
        "Each row is what was there, and each column what the detector said. The diagonal is "
        "correct; the last column was missed, and the last row is the other false alarms."
    )
    return figures.figure(
        f'<div class="fig-scroll" tabindex="0" role="group" aria-label="{t(CONFUSION)}">'
        f'<table class="report-matrix"><thead><tr><td></td>{head}</tr></thead>'
        f"<tbody>{body}</tbody></table></div>",
        caption,
    )


def _busiest(class_names: tuple[str, ...], cells: Integers) -> tuple[list[str], Integers]:
    true, detected, counts = cells.T
    involved = np.zeros(len(class_names) + 1, dtype=np.int64)
    np.add.at(involved, np.concatenate([true, detected]), np.tile(counts, 2))
    present = np.argsort(-involved[:-1], kind="stable")[: np.count_nonzero(involved[:-1])]
    listed = present[:_MATRIX_CLASSES]
    others = [t(_OTHERS)] if len(present) > len(listed) else []
    names = [*(class_names[label] for label in listed), *others, t(_NOTHING)]
    place = np.full(len(involved), len(listed))
    place[listed], place[-1] = np.arange(len(listed)), len(names) - 1
    matrix = np.zeros((len(names), len(names)), dtype=np.int64)
    np.add.at(matrix, (place[true], place[detected]), counts)
    return names, matrix


def pictures_shown(evaluation: Evaluation) -> list[str]:
    """The names of the pictures that the page draws."""
    return [worst.name for worst in evaluation.mistakes.worst_pictures(evaluation.min_score)]


def gallery(drawn: list[str], key: list[tuple[Style, str]]) -> str:
    """Pictures under one legend."""
    return f'{figures.legend(key)}<div class="report-pictures">{"".join(drawn)}</div>'


def mistakes_on_picture(evaluation: Evaluation, worst: PictureMistakes, url: str) -> str:
    """The picture with its boxes; nothing if its size is unknown, as they would not line up."""
    if (size := frame(evaluation.truth, worst.picture)) is None:
        return ""
    truth, detections, matching = evaluation.truth, evaluation.detections, evaluation.matching
    names = truth.class_names
    rows = np.flatnonzero(detections.picture == worst.picture)
    rows = rows[np.argsort(-detections.scores[rows], kind="stable")]
    rows = rows[detections.scores[rows] >= evaluation.min_score]
    correct, alarms = rows[matching.correct[rows]], rows[matching.false_alarm[rows]]
    missed = np.flatnonzero(
        (truth.picture == worst.picture) & matching.missed(evaluation.min_score)
    )

    missed_labels = [names[label] for label in truth.labels[missed]]
    alarm_labels = [
        f"{names[detections.labels[row]]}: {Verdict(evaluation.mistakes.verdicts[row]).wording}"
        for row in alarms
    ]
    boxes = [detections.boxes[correct], truth.boxes[missed], detections.boxes[alarms]]
    scale = 1 if truth.in_pixels else np.tile(size, 2)
    counts = t(
        "correct {tp:,}, false alarms {fp:,}, missed {fn:,}", tp=worst.tp, fp=worst.fp, fn=worst.fn
    )
    caption = f"{worst.name}: {counts}"
    drawing = figures.picture(
        figures.Canvas(*size, caption, url),
        Layer(boxes[0] * scale, "correct"),
        Layer(boxes[1] * scale, "missed", _once_each(missed_labels)),
        Layer(boxes[2] * scale, "false-alarm", _once_each(alarm_labels)),
        show_legend=False,
    )
    return figures.figure(drawing, caption)


def _once_each(labels: list[str]) -> list[str]:
    """The commonest labels, each on its first box with a count. More would hide the picture."""
    shown = [""] * len(labels)
    for label, count in Counter(labels).most_common(_MOST_LABELS):
        shown[labels.index(label)] = label if count == 1 else f"{label} ×{count}"
    return shown


def frame(truth: Truth, picture: int) -> tuple[float, float] | None:
    """A width and height to draw in. Fractions line up with any."""
    sizes = truth.pictures.sizes
    if not truth.in_pixels:
        return 640, 480
    if sizes is not None and (sizes[picture] > 0).all():
        return float(sizes[picture, 0]), float(sizes[picture, 1])
    return None

"""The figures and tables of chapter 9."""

from average_precision.lesson import (
    CARS,
    ap,
    best_class,
    best_curve,
    bold_recall,
    class_aps,
    found,
    heights,
    hits,
    mean_ap,
    precision,
    ranking,
    recall,
    scenes,
    shown,
    shy_recall,
    summary,
    trimmed_ap50,
    voc07_ap,
    voc_ap,
    worst_class,
    worst_curve,
)

# isort: split

# %% twins
from detcore import figures as fig
from detcore.wording import t

contest = [
    fig.Bar("street", bold_recall, fig.percent(bold_recall)),
    fig.Bar(t("Its shy twin"), shy_recall, fig.percent(shy_recall), "b"),
]
same_threshold = t("Recall at the same threshold.")
fig.show(fig.figure(fig.bar_chart(contest, high=1), same_threshold))

# %% dozen-table
from detcore.figures import words

rows = [
    [
        shown[row],
        "✓" if hit else "✕",
        f"{found[row]}/{shown[row]} = {precision[row]:.3f}",
        f"{found[row]}/{CARS} = {recall[row]:.3f}",
    ]
    for row, hit in enumerate(hits)
]
ledger = fig.table(
    [words.box, words.correct, words.precision, words.recall],
    rows,
    highlight=[row for row, hit in enumerate(hits) if hit],
)
best_first = t("Best score first. Correct boxes are shaded.")
fig.show(fig.figure(ledger, best_first, badge=words.simulation))

# %% curve
across = fig.Axis(words.recall, ticks=[0, 0.25, 0.5, 0.75, 1])
up = fig.Axis(words.precision)
zigzag = fig.Series(t("After each box"), recall, precision, dots=True)
teeth = t("Precision against recall: a saw-toothed line that stops short of full recall")
last = fig.Marker(recall[-1], precision[-1], t("last box"))
chart = fig.line_chart([zigzag], across, up, alt=teeth, markers=[last])
dot_each = t("One dot for each row of the table.")
fig.show(fig.figure(chart, dot_each, badge=words.simulation))

# %% area-figure
import numpy as np

edges = np.arange(len(heights) + 1) / CARS
outline = np.outer(heights, [0, 1, 1, 0]).ravel()  # up, across and down again for each strip
steps = fig.Series(t("Envelope"), edges.repeat(4)[2:-2], outline, "c", fill=True)
shaded = t("A staircase over the teeth of the curve, with the area under it shaded")
share = t("The shaded part is {ap:.1%} of the whole chart.", ap=ap)
chart = fig.line_chart([steps, zigzag], across, up, alt=shaded)
fig.show(fig.figure(chart, share, badge=words.simulation))

# %% classes-figure
from detcore.evaluation import Curve


def thinned(label: str, whole: Curve, style: fig.Style) -> fig.Series:
    """The envelope at a few hundred places, which is all that a chart can show."""
    some = np.linspace(0, len(whole.hits) - 1, 300).astype(np.int64)
    return fig.Series(label, whole.recall[some], whole.envelope[some], style)


two_curves = fig.line_chart(
    [thinned(best_class, best_curve, "a"), thinned(worst_class, worst_curve, "b")],
    across,
    up,
    alt=t("The envelopes of the best and worst classes"),
)
bars = [
    fig.Bar(fig.class_name(name), class_aps[name], f"{class_aps[name]:.3f}") for name in ranking
]
bars.append(fig.Bar("mAP", mean_ap, f"{mean_ap:.3f}", "c"))
fig.show(
    fig.figure(
        fig.side_by_side(two_curves, fig.bar_chart(bars, high=1)),
        t(
            "The street detector on {scenes} unseen scenes: two classes' envelopes, and every AP.",
            scenes=scenes,
        ),
    )
)

# %% coco-table
meanings = {
    "AP": t("Mean over the ten IoUs"),
    "AP50": t("A loose fit is enough: IoU 0.5"),
    "AP75": t("The fit must be tight: IoU 0.75"),
    "APs": t("AP of small objects"),
    "APm": t("AP of medium objects"),
    "APl": t("AP of large objects"),
    "AR1": t("Recall with 1 box per class and picture"),
    "AR10": t("The same with 10 boxes"),
    "AR100": t("The same with 100 boxes"),
    "ARs": t("AR100 of small objects"),
    "ARm": t("AR100 of medium objects"),
    "ARl": t("AR100 of large objects"),
}
fig.show(
    fig.table(
        [t("Figure"), t("Value"), t("Meaning")],
        [[name, fig.decimal(value, 3), meanings[name]] for name, value in summary.items()],
        highlight=[0],
    )
)

# %% disagree
import settings

floor = settings.MIN_SCORE
reports = {
    t("COCO, ten IoUs"): summary["AP"],
    t("COCO, AP50"): summary["AP50"],
    t("VOC, all-point"): voc_ap,
    t("VOC, 11-point"): voc07_ap,
    t("AP50, scores from {floor:g}", floor=floor): trimmed_ap50,
}
fig.show(
    fig.figure(
        fig.bar_chart(
            [fig.Bar(rule, value, fig.decimal(value, 3)) for rule, value in reports.items()]
        ),
        t("One detector, one set of scenes, five “mAPs”."),
    )
)

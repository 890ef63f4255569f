"""The figures and tables of chapter 10."""

from who_gets_missed.lesson import (
    ABOUT_HALF,
    NEARLY_ALL,
    actuals,
    after,
    before,
    classes,
    clear,
    estimates,
    fp,
    here,
    hidden,
    input_side,
    interval_of,
    large,
    lights,
    luckiest,
    lucky_misses,
    medium,
    partly_hidden,
    ranking,
    recall_of,
    results_by_size,
    shortest,
    slips,
    small,
    street,
    tp,
    widths,
    windows,
)

# isort: split

# %% one-street
from detcore import figures as fig
from detcore.figures import words

seen = fig.Layer(here.truth.boxes[here.found()], "correct", name=words.found, thin=True)
unseen = fig.Layer(here.truth.boxes[here.missed()], "missed")
fig.show(fig.picture(street, seen, unseen))

# %% size-figure
from detcore.evaluation.dataset import Flags
from detcore.wording import t


def recall_bars(groups: dict[str, Flags], caption: str) -> str:
    bars = []
    for name, group in groups.items():
        share = recall_of(group)
        bars.append(fig.Bar(name, share, fig.percent(share), interval=interval_of(group)))
    return fig.figure(fig.bar_chart(bars, high=1), caption)


fig.show(
    fig.side_by_side(
        recall_bars(
            {words.large: large, words.medium: medium, words.small: small},
            t("Recall by size."),
        ),
        recall_bars(
            {fig.class_name(name): classes[name] for name in ranking},
            t("Recall by class."),
        ),
    )
)

# %% light
by_light = {
    t("Day"): lights["day"],
    t("Dusk"): lights["dusk"],
    t("Rain"): lights["rain"],
    t("Night"): lights["night"],
}
fig.show(recall_bars(by_light, t("Recall by light.")))

# %% occlusion
in_view = {
    f"≥ {NEARLY_ALL:.0%}": clear,
    f"{ABOUT_HALF:.0%}–{NEARLY_ALL:.0%}": partly_hidden,
    f"< {ABOUT_HALF:.0%}": hidden,
}
fig.show(
    fig.side_by_side(
        recall_bars(in_view, t("Recall by the share in view.")),
        recall_bars(
            {name: objects & medium for name, objects in in_view.items()},
            t("The same, for medium objects only."),
        ),
    )
)

# %% resolution
SIZES = {"large": words.large, "medium": words.medium, "small": words.small}
STYLES: dict[str, fig.Style] = {"large": "a", "medium": "b", "small": "d"}


def size_line(size: str) -> fig.Series:
    recalls = [sizes[size].recall for sizes in results_by_size]
    return fig.Series(SIZES[size], widths, recalls, STYLES[size], dots=True)


fig.show(
    fig.line_chart(
        [size_line(size) for size in SIZES],
        fig.Axis(
            t("Picture's width in pixels"),
            high=widths[0],
            ticks=[widths[3], widths[1], widths[0] / 2, widths[0]],
        ),
        fig.Axis(words.recall, form=".0%"),
        markers=[fig.Marker(input_side)],
        alt=t("Recall holds up until the picture is as narrow as the network's input, then falls."),
    )
    + fig.note(t("The upright line is the width of the network's input."))
)

# %% tiles
shaded = [fig.Layer(window, "focus", name="", filled=True, thin=True) for window in windows[1:]]
rows = [
    (label, fig.percent(before[size].recall), fig.percent(after[size].recall))
    for size, label in SIZES.items()
]
fig.show(
    fig.side_by_side(
        fig.figure(
            fig.picture(street, *shaded),
            t("The tiles overlap in the yellower bands."),
        ),
        fig.table(
            [words.recall, t("Whole"), t("With tiles")],
            rows,
            highlight=[2],
        ),
    )
)

# %% cancelling-figure
fig.show(
    fig.dot_rows(
        (words.correct, int(tp[luckiest]), "correct", "●"),
        (words.false_alarms, int(fp[luckiest]), "false-alarm", "✕"),
        (words.missed, lucky_misses, "missed", "○"),
    )
)

# %% correction-table
headers = [t("Corrected count"), t("True count")]
fig.show(
    fig.table(
        [words.label, *headers, t("Error")],
        [
            (fig.class_name(name), round(estimates[row]), actuals[row], f"{slips[row]:+z.0%}")
            for row, name in enumerate(classes)
        ],
        highlight=[shortest],
    )
)

# %% silence
import settings

from detcore.census import COULD_NOT_BE_READ
from detcore.wording import nothing_detected

honest = [
    (
        t("Boxes were kept"),
        t("how many, and the minimum score"),
    ),
    (t("No box was kept"), f"“{nothing_detected(settings.MIN_SCORE)}”"),
    (t("The file or camera failed"), f"“{t(COULD_NOT_BE_READ)}”"),
]
fig.show(fig.table([t("What happened"), t("What to report")], honest))

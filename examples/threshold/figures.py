"""The figures and tables of chapter 8."""

from threshold.lesson import (
    cheapest,
    eager,
    fines_costs,
    hundredth_stops,
    levels,
    now,
    real_stops,
    scenes,
    shy,
    simulated_stops,
    warning_costs,
)

# isort: split

# %% dots
from detcore import figures as fig
from detcore.evaluation import Counts
from detcore.figures import words


def as_dots(counts: Counts) -> str:
    rows = fig.dot_rows(
        (words.correct, counts.tp, "correct", "●"),
        (words.false_alarms, counts.fp, "false-alarm", "✕"),
        (words.missed, counts.fn, "missed", "○"),
    )
    return fig.figure(rows, f"{words.min_score} {counts.min_score:g}", badge=words.simulation)


fig.show(as_dots(now))

# %% extremes
fig.show(fig.side_by_side(as_dots(shy), as_dots(eager)))

# %% sweep
from detcore.wording import t


def sweep_table(stops: list[Counts], caption: str) -> str:
    rows = [
        [f"{at.min_score:g}", at.shown, at.tp, at.fp, at.fn, at.precision, at.recall, at.f1]
        for at in stops
    ]
    tallies = [words.shown, words.correct, words.false_alarms, words.missed]
    return fig.table(
        [words.min_score, *tallies, words.precision, words.recall, "F1"],
        rows,
        caption=caption,
        highlight=[max(range(len(stops)), key=lambda row: stops[row].f1 or 0)],
    )


simulated = t("Simulation. The best F1 is shaded.")
fig.show(sweep_table(simulated_stops, simulated))

# %% real-figure
import settings

chart = fig.line_chart(
    [
        fig.Series(words.precision, levels, [stop.precision for stop in hundredth_stops], "a"),
        fig.Series(words.recall, levels, [stop.recall for stop in hundredth_stops], "b"),
        fig.Series("F1", levels, [stop.f1 for stop in hundredth_stops], "c"),
    ],
    fig.Axis(words.min_score),
    fig.Axis("", form=".0%"),
    alt=t("As the minimum score rises, precision climbs and recall falls"),
    markers=[fig.Marker(settings.MIN_SCORE, label=f"{settings.MIN_SCORE:g}")],
)
fig.show(chart)
measured = t("The street detector on {scenes} unseen scenes. The best F1 is shaded.", scenes=scenes)
fig.show(sweep_table(real_stops, measured))

# %% cost-figure
lines = [
    fig.Series(
        t("Warning drivers: a miss costs more"),
        levels,
        warning_costs,
    ),
    fig.Series(
        t("Sending fines: a false alarm costs more"),
        levels,
        fines_costs,
        "b",
    ),
]
fig.show(
    fig.line_chart(
        lines,
        fig.Axis(words.min_score),
        fig.Axis(
            t("Cost of the mistakes in one scene"),
            high=50 * (fines_costs[0] // 50 + 1),
        ),
        alt=t("Two cost curves, whose lowest points are at different thresholds"),
        markers=[fig.Marker(level, cost, f"{level:.2f}") for level, cost in cheapest],
    )
)

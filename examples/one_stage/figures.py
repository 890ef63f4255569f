"""The figures and tables of chapter 14."""

from one_stage.lesson import (
    STRIDES,
    again,
    boxes,
    cells,
    everything,
    its_cells,
    kept_by,
    loss,
    matching,
    near,
    no_fine_map,
    no_focal,
    no_top_down,
    objects,
    said,
    scores,
    street,
    tuk_tuk,
    zoom,
)

# isort: split

# %% first-grid-figure
from sketches import dots, grid

from detcore import figures as fig
from detcore.wording import t

lines = fig.Layer(grid(street.width, street.height, 7, 7).boxes, "kept", name="", thin=True)
spots = dots((objects.boxes[:, :2] + objects.boxes[:, 2:]) / 2, 6)
fig.show(
    fig.figure(
        fig.picture(street, lines, content=spots),
        t("Each dot is an object's centre. Far down the street, many share one cell."),
    )
)

# %% pyramid
panels = []
for stride in STRIDES:
    _, rows, columns = said[f"grid_{stride}"].shape
    best = scores[cells[:, 2] == stride].max(axis=1).reshape(rows, columns)
    glow = fig.heat(best, columns * stride * zoom, rows * stride * zoom, top=1)
    answers = fig.Layer(boxes[kept_by[stride]] * zoom, "kept", name="", thin=True)
    caption = t(
        "Stride {stride}: {columns} × {rows} cells. Boxes kept: {count}.",
        stride=stride,
        columns=columns,
        rows=rows,
        count=len(kept_by[stride]),
    )
    panels.append(fig.figure(fig.picture(street, answers, under=glow), caption))
fig.show(fig.side_by_side(*panels))

# %% assigned
import numpy as np
from sketches import around

halves = cells[:, 2:] / 2
squares = np.hstack([cells[:, :2] - halves, cells[:, :2] + halves]) * zoom
fig.show(
    fig.picture(
        street,
        fig.Layer(squares[near(tuk_tuk)], "b", name=t("Cells near its centre"), thin=True),
        fig.Layer(tuk_tuk * zoom, "truth"),
        fig.Layer(squares[its_cells], "kept", name=t("Chosen"), filled=True),
        crop=around(tuk_tuk * zoom, street),
    )
)

# %% focal-curves
given = np.linspace(0, 0.9, 91)
plain, focal = (loss(given, np.zeros_like(given), power) for power in (0, 2))
fig.show(
    fig.line_chart(
        [fig.Series(t("Cross-entropy"), given, plain, "b"), fig.Series("Focal loss", given, focal)],
        fig.Axis(t("The score of a class that is not there")),
        fig.Axis(t("Loss"), 0, 2.5),
        alt=t("Focal loss is almost zero for a small mistake, and nearly as high for a large one."),
    )
)

# %% experiments
rows_of_runs = {
    t("Everything"): everything,
    t("The same, from another seed"): again,
    t("Without the finest map"): no_fine_map,
    t("Without the path down the pyramid"): no_top_down,
    t("Cross-entropy in place of focal loss"): no_focal,
}
fig.show(
    fig.table(
        [t("Short training run"), "AP50", t("AP50, small"), t("AP50, large")],
        [
            [
                name,
                *(fig.decimal(run[part], 3) for part in ("ap50_all", "ap50_small", "ap50_large")),
            ]
            for name, run in rows_of_runs.items()
        ],
        highlight=[0],
    )
)

# %% marked
from marking import marked

fig.show(fig.picture(street, *marked(matching)))

"""The figures of chapter 4."""

from anchors.lesson import (
    anchor,
    anchors,
    answer,
    by_ratio,
    iou_after,
    iou_before,
    iou_moved,
    only_moved,
    owner,
    side,
    street,
    truth,
    tuk_tuk,
    typical,
)

# isort: split

# %% idea
import numpy as np
from sketches import squeezed

from detcore import figures as fig
from detcore.wording import t

square = squeezed(street, side)
truth_layer = fig.Layer(tuk_tuk * side, "truth")
anchor_layer = fig.Layer(anchor * side, "focus", name="Anchor")
close_up = (tuk_tuk + np.array([-0.14, -0.09, 0.14, 0.09])) * side
fig.show(
    fig.figure(
        fig.side_by_side(
            fig.picture(square, truth_layer, anchor_layer),
            fig.picture(square, truth_layer, anchor_layer, crop=close_up, show_legend=False),
        ),
        t("The anchor that fits the tuk-tuk best. Close, but it needs correcting."),
    )
)

# %% shapes
panels = []
for ratio, (inner, outer) in by_ratio.items():
    about = t("Ratio {ratio}", ratio=ratio)
    layers = fig.Layer(inner, "a", filled=True), fig.Layer(outer, "b")
    panels.append(fig.figure(fig.picture(fig.Canvas(1, 1, about), *layers), about))
fig.show(
    fig.side_by_side(*panels, narrow=True)
    + fig.legend([("a", t("Scale 0.3")), ("b", t("Scale 0.6"))])
)

# %% six-grids
from sketches import dots, grid

from detcore.anchors import GRIDS, grid_anchors

panels = []
for level, n in enumerate(GRIDS):
    in_cell = grid_anchors(level).reshape(n, n, -1, 4)[n // 2, n // 2]
    about = t("A {n} × {n} grid, and one cell's anchors", n=n)
    drawn = fig.picture(
        fig.Canvas(1, 1, about),
        fig.Layer([0, 0, 1, 1], "below", name="", filled=True),
        grid(1, 1, n, n),
        fig.Layer(in_cell, "a"),
        crop=[-0.36, -0.36, 1.48, 1.48],
        content=dots([(n // 2 + 0.5) / n] * 2, 0.02, "a"),
    )
    panels.append(fig.figure(drawn, f"{n} × {n}"))
fig.show(fig.side_by_side(*panels[:3], narrow=True) + fig.side_by_side(*panels[3:], narrow=True))

# %% shape-table
from detcore.anchors import anchor_shapes

rows = []
for level, n in enumerate(GRIDS):
    scales, ratios = zip(*anchor_shapes(level), strict=True)
    rows.append(
        (
            f"{n} × {n}",
            ", ".join(f"{scale:.2f}" for scale in dict.fromkeys(scales)),
            ", ".join(f"{ratio:.2g}" for ratio in sorted(set(ratios))),
            len(grid_anchors(level)),
        )
    )
headers = [t("Grid"), t("Scales"), t("Ratios"), t("Anchors")]
fig.show(fig.table(headers, rows))

# %% match-figure
fig.show(
    fig.figure(
        fig.side_by_side(
            fig.picture(square, fig.Layer(truth * side, "truth")),
            fig.picture(
                square,
                fig.Layer(
                    anchors[owner >= 0] * side,
                    "focus",
                    name=t("Matched anchors"),
                    thin=True,
                ),
            ),
        ),
        t("The objects, and the anchors that answer for them."),
    )
)

# %% best-fit
groups = [
    t("Smallest third"),
    t("Middle third"),
    t("Largest third"),
]
bars = [fig.Bar(name, fit, f"{fit:.2f}") for name, fit in zip(groups, typical, strict=True)]
fig.show(
    fig.figure(
        fig.bar_chart(bars, high=1),
        t("IoU with the best anchor: the median for each third of the objects, by size."),
    )
)

# %% decode-figure
stages = [
    ("Anchor", anchor, iou_before),
    (t("Moved"), only_moved, iou_moved),
    (t("Moved and resized"), answer, iou_after),
]
panels = []
for stage, box, overlap in stages:
    about = f"{stage}: IoU {overlap:.2f}"
    drawn = fig.picture(
        square,
        truth_layer,
        fig.Layer(box * side, "focus"),
        alt=about,
        crop=close_up,
        show_legend=False,
    )
    panels.append(fig.figure(drawn, about))
fig.show(fig.side_by_side(*panels, narrow=True))

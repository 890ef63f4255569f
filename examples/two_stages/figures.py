"""The figures and tables of chapter 13."""

from two_stages.lesson import (
    BINS,
    aligned,
    answers,
    budgets,
    cell_side,
    columns,
    its_row,
    loose_row,
    matching,
    objectness,
    patches,
    pooled,
    proposals,
    recalls,
    rows,
    search_fits,
    searched,
    sheet,
    shown_count,
    shrink,
    slides,
    street,
    tuk_tuk,
)

# isort: split

# %% stages
from detcore import figures as fig
from detcore.wording import t

fig.show(
    fig.flow(
        (t("Backbone"), t("Pixels become a feature map")),
        (t("Propose"), t("Where might something be?")),
        (t("Cut out"), t("Each region, to one size")),
        (t("Classify"), t("What is it, and where exactly?")),
    )
)

# %% search
import numpy as np

# A short line wherever two neighbouring pixels lie in different patches.
grid = patches.reshape(rows, columns)
upright = (f"M{x + 1} {y}v1" for y, x in np.argwhere(np.diff(grid, axis=1)).tolist())
level = (f"M{x} {y + 1}h1" for y, x in np.argwhere(np.diff(grid, axis=0)).tolist())
borders = (
    f'<path class="fig-line fig-thin is-focus" transform="scale({shrink})" '
    f'd="{"".join([*upright, *level])}"/>'
)
closest = searched[search_fits.argmax(axis=1)]
fig.show(
    fig.figure(fig.picture(street, content=borders), t("The patches that the search starts from."))
)
fig.show(
    fig.figure(
        fig.picture(
            street,
            fig.Layer(searched, "suppressed", name=t("Region proposals"), thin=True),
            fig.Layer(closest, "focus", name=t("The closest to each larger object")),
        ),
        t("Every patch and every merger proposes a box."),
    )
)

# %% objectness
glow = fig.heat(objectness.max(axis=2), street.width, street.height)
best = fig.Layer(proposals[:shown_count], "kept", name=t("Region proposals"))
fig.show(
    fig.figure(fig.picture(street, under=glow), t("The objectness of each cell's best anchor."))
)
fig.show(
    fig.figure(fig.picture(street, best), t("“Something is here.” No region has a class yet."))
)

# %% recall-curve
fig.show(
    fig.line_chart(
        [fig.Series("", budgets, recalls, fill=True)],
        fig.Axis(t("Proposals for each picture"), 0, 300, ticks=range(0, 301, 50)),
        fig.Axis(t("Objects that have a proposal"), form=".0%"),
        alt=t("Recall climbs steeply with the first proposals, and then more and more slowly."),
    )
)

# %% cut-out
from sketches import around

top = max(pooled[0].max(), aligned[0].max())
close_up = fig.picture(
    street,
    fig.Layer(proposals[its_row], "kept", name=""),
    under=fig.heat(sheet, street.width, street.height, top=top),
    crop=around(proposals[its_row], street),
)
panels = [fig.figure(close_up, t("One channel of the feature map"))]
for name, bins in (("RoI pooling", pooled[0]), ("RoIAlign", aligned[0])):
    square = fig.picture(fig.Canvas(BINS, BINS, name), under=fig.heat(bins, BINS, BINS, top=top))
    panels.append(fig.figure(square, name))
fig.show(fig.side_by_side(*panels, narrow=True))

# %% slide
pool_change, align_change = (np.abs(one - one[0]).mean(axis=(1, 2)) for one in (pooled, aligned))
highest = float(np.ceil(max(pool_change.max(), align_change.max()) * 2) / 2)
fig.show(
    fig.line_chart(
        [
            fig.Series("RoIAlign", slides, align_change, "a"),
            fig.Series("RoI pooling", slides, pool_change, "b", dots=True),
        ],
        fig.Axis(t("Slide, in pixels"), 0, 2 * cell_side, ticks=slides[:: cell_side // 2].tolist()),
        fig.Axis(t("Mean change in a bin"), 0, highest),
        alt=t("RoIAlign's answer changes smoothly. RoI pooling's stands still, and then jumps."),
    )
)

# %% second-stage
from marking import marked

named = answers.best_class().take([loose_row])
fig.show(
    fig.picture(
        street,
        fig.Layer(tuk_tuk, "truth"),
        fig.Layer(proposals[loose_row], "b", name=t("The proposal")),
        fig.detections_layer(named, name=t("After the second stage")),
        crop=around(tuk_tuk, street, margin=0.5),
    )
)

# %% result
fig.show(fig.picture(street, *marked(matching)))

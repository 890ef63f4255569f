"""The figures of chapter 5."""

from inside.lesson import (
    anchor_count,
    cell_widths,
    edge_filter,
    frame_height,
    frame_width,
    million_steps,
    most_channels,
    network,
    patch,
    response,
    side,
    sizes,
    unsplit,
    weight_shares,
    work_shares,
)

# isort: split

# %% overview
from detcore import figures as fig
from detcore.wording import t

fig.show(
    fig.flow(
        (t("Squeeze"), t("to {side} × {side} pixels", side=side)),
        (
            t("Backbone"),
            t("turns pixels into feature maps"),
        ),
        (
            t("Heads"),
            t("give scores and offsets for {anchor_count:,} anchors", anchor_count=anchor_count),
        ),
    )
)

# %% squeeze-figure
from sketches import squeezed

from detcore import samples

street = samples.picture("street-day")
gap = 60
both = fig.Canvas(frame_width + gap + side, frame_height, squeezed(street, side).description)
copies = "".join(
    f'<image href="{street.url}" x="{x}" width="{w}" height="{h}" preserveAspectRatio="none"/>'
    for x, w, h in [(0, frame_width, frame_height), (frame_width + gap, side, side)]
)
fig.show(
    fig.figure(
        fig.picture(both, content=copies),
        t("What the camera sends and what the network gets, to the same scale."),
    )
)

# %% filter-figure
import numpy as np
from sketches import grid, text


def number_grid(numbers: np.ndarray, marked: list[int], caption: str) -> str:
    size = len(numbers)
    margin = (len(patch) - size) / 2 + 0.2
    lit = [[x, y, x + 1, y + 1] for y, x in np.argwhere(numbers > 0).tolist()]
    drawn = fig.picture(
        fig.Canvas(size, size, f"{caption}: {numbers.tolist()}"),
        grid(size, size, size, size),
        fig.Layer(lit, "a", filled=True, thin=True),
        fig.Layer(marked, "focus"),
        crop=[-margin, -margin, size + margin, size + margin],
        content="".join(
            text(x + 0.5, y + 0.5, value, 0.6) for (y, x), value in np.ndenumerate(numbers)
        ),
    )
    return fig.figure(drawn, caption)


fig.show(
    fig.side_by_side(
        number_grid(patch, [1, 3, 4, 6], t("Picture")),
        number_grid(edge_filter, [0, 0, 3, 3], t("Filter")),
        number_grid(response, [1, 3, 2, 4], t("Response")),
        narrow=True,
    )
)

# %% maps
from detcore.anchors import GRIDS

rows = [
    (f"{size} × {size}", f"{pixels:.0f}", most, t("yes") if size in GRIDS else "–")
    for size, pixels, most in zip(sizes, cell_widths, most_channels, strict=True)
]
headers = [
    t("Feature map"),
    t("Pixels across a cell"),
    t("Most channels"),
    t("Anchors?"),
]
fig.show(fig.table(headers, rows, highlight=[sizes.index(size) for size in GRIDS]))


# %% cost-figure
def by_map(shares: list[float], style: fig.Style) -> str:
    bars = [
        fig.Bar(f"{size} × {size}", share, fig.percent(share, 1), style)
        for size, share in zip(sizes, shares, strict=True)
    ]
    return fig.bar_chart(bars, high=max(*weight_shares, *work_shares))


fig.show(
    fig.side_by_side(
        fig.figure(by_map(weight_shares, "a"), t("Share of the weights")),
        fig.figure(by_map(work_shares, "b"), t("Share of the multiply-adds")),
    )
)

# %% savings
bars = [
    fig.Bar(t("Standard layers"), unsplit, f"{unsplit / 1e6:,.0f}", "b"),
    fig.Bar(t("As built"), network.multiply_adds, f"{million_steps:,.0f}"),
]
fig.show(
    fig.figure(
        fig.bar_chart(bars),
        t("Millions of multiply-adds for one picture."),
    )
)

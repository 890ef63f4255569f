"""The figures of chapter 2."""

from boxes.lesson import (
    at_edge,
    behind,
    corner_size,
    in_yolo,
    key,
    misread,
    moved,
    smaller_height,
    smaller_width,
    street,
    tiny,
    tuk_tuk,
    with_rider,
    y_first,
)

# isort: split

# %% origin
import numpy as np
from sketches import dots, squared_paper, written

from detcore import figures as fig
from detcore.wording import t

x1, y1, x2, y2 = tuk_tuk.tolist()
points = [[0, 0], [x1, y1], [x2, y2], [street.width, street.height]]
named = [f"({written(point)})" for point in points]
# A label needs a place inside the picture.
places = np.clip(points, 1, [street.width - 1, street.height - 25])
rulers = [[0, y1, x1, y1], [x1, 0, x1, y1]]
fig.show(
    fig.figure(
        fig.picture(
            street,
            fig.Layer(rulers, "focus", name=""),
            fig.Layer(tuk_tuk, "truth", name=""),
            fig.Layer(np.tile(places, 2), "focus", named, name=""),
            content=dots(points, 8),
        ),
        t("Each point is (x, y): so far to the right, so far down."),
    )
)

# %% paper
corners = written(tiny)
about = t("The box {corners}. Each square is one pixel.", corners=corners)
fig.show(fig.figure(squared_paper(14, 5, fig.Layer(tiny, "a", filled=True), alt=about), about))

# %% three-ways
middle_x, middle_y = (x1 + x2) / 2, (y1 + y2) / 2
ways = [
    (t("Two corners"), [[x1, y1], [x2, y2]], []),
    (t("Corner and size"), [[x1, y1]], [[x1, y1, x2, y1], [x1, y1, x1, y2]]),
    (
        t("Centre and size"),
        [[middle_x, middle_y]],
        [[x1, middle_y, x2, middle_y], [middle_x, y1, middle_x, y2]],
    ),
]
panels = [
    fig.picture(
        street,
        fig.Layer(tuk_tuk, "truth"),
        fig.Layer(lengths, "focus"),
        alt=way,
        crop=tuk_tuk + np.array([-35, -25, 35, 25]),
        content=dots(marked, 7),
        show_legend=False,
    )
    for way, marked, lengths in ways
]
fig.show(fig.side_by_side(*map(fig.figure, panels, [way[0] for way in ways]), narrow=True))

# %% resized
smaller = fig.Canvas(smaller_width, smaller_height, street.description, street.url)
fig.show(
    fig.figure(
        fig.picture(
            smaller,
            fig.Layer(tuk_tuk, "false-alarm", name=t("Kept as pixels")),
            fig.Layer(moved, "correct", name=t("Kept as fractions")),
        ),
        t(
            "The same frame, shrunk to {smaller_width} × {smaller_height}.",
            smaller_width=smaller_width,
            smaller_height=smaller_height,
        ),
    )
)

# %% formats
in_pixels, in_fractions = t("pixels"), t("fractions")
fig.show(
    fig.table(
        [t("Used by"), t("Layout"), t("The tuk-tuk")],
        [
            ("PASCAL VOC, detcore", f"x1, y1, x2, y2 ({in_pixels})", f"[{written(tuk_tuk)}]"),
            ("COCO", f"x1, y1, w, h ({in_pixels})", f"[{written(corner_size)}]"),
            ("YOLO", f"cx, cy, w, h ({in_fractions})", f"[{written(in_yolo, '.3f')}]"),
            ("TensorFlow", f"y1, x1, y2, x2 ({in_fractions})", f"[{written(y_first, '.3f')}]"),
        ],
    )
)

# %% mix-ups
lettered = []
for letter, box in misread.items():
    corners = written(box, ".0f")
    drawn = fig.picture(
        street,
        fig.Layer(tuk_tuk, "truth"),
        fig.Layer(box, "focus", filled=True),
        alt=t("Mix-up {letter}: the box lands at {corners}", letter=letter, corners=corners),
        show_legend=False,
    )
    lettered.append(fig.figure(drawn, letter))
fig.show(fig.side_by_side(*lettered[:2]) + fig.side_by_side(*lettered[2:]))
fig.show(fig.legend([("truth", fig.words.truth), ("focus", t("As misread"))]))

# %% rules
cases = [
    (key.boxes[behind], t("The hidden part counts.")),
    (with_rider, t("The rider counts.")),
    (at_edge, t("The box stops at the edge.")),
]
panels = []
for box, rule in cases:
    side = 1.4 * (box[2:] - box[:2]).max()
    start = np.clip((box[:2] + box[2:] - side) / 2, 0, [street.width - side, street.height - side])
    close_up = fig.picture(
        street, fig.Layer(box, "truth", name=""), alt=rule, crop=[*start, *(start + side)]
    )
    panels.append(fig.figure(close_up, rule))
fig.show(fig.side_by_side(*panels, narrow=True))

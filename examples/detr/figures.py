"""The figures and tables of chapter 15."""

from detr.lesson import (
    about_cats,
    attention,
    best,
    cats,
    duplicates_at,
    left,
    objects,
    pitch,
    queries,
    right,
    runners_up,
    speaks,
)

# isort: split

# %% stages
from detcore import figures as fig
from detcore.figures import words
from detcore.wording import t

fig.show(
    fig.flow(
        (t("Backbone"), t("Pixels become a feature map")),
        (t("Encoder"), t("Each cell attends to all the cells")),
        (t("Decoder"), t("Queries attend to each other, and to the cells")),
        (t("Head"), t("A box and a class for each query")),
    )
)

# %% all-queries
fig.show(
    fig.figure(
        fig.picture(
            pitch,
            fig.Layer(best.boxes[~speaks], "suppressed", name=t("“No object”")),
            fig.Layer(best.boxes[speaks], "kept", name=t("Names a class")),
        ),
        pitch.credit,
    )
)

# %% maps
# The square root keeps the faint cells in sight beside the brightest.
panels = [
    fig.figure(
        fig.picture(
            cats,
            fig.detections_layer(about_cats.take([query]), name=""),
            under=fig.heat(attention[query] ** 0.5, cats.width, cats.height),
        ),
        t("Query {number}", number=query),
    )
    for query in (left, right)
]
fig.show(fig.figure(fig.side_by_side(*panels), cats.credit))

# %% pairs
fig.show(
    fig.picture(
        pitch,
        fig.Layer(
            best.boxes[runners_up], "b", name=t("Fits, but is taught “no object”"), thin=True
        ),
        fig.Layer(objects.boxes, "truth"),
        fig.Layer(best.boxes[queries], "kept", name=t("Given an object")),
        crop=[0, 110, 320, 290],
    )
)

# %% duplicate-table
counted = {min_score: duplicates_at(min_score) for min_score in (0.1, 0.3, 0.5, 0.7, 0.9)}
fig.show(
    fig.table(
        [words.min_score, words.boxes, t("Duplicates"), t("Share")],
        [
            [f"{min_score:g}", shown, repeated, fig.percent(repeated / shown, 1)]
            for min_score, (repeated, shown) in counted.items()
        ],
    )
)

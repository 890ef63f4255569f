"""The figures and tables of chapter 17."""

from choosing.lesson import (
    after,
    before,
    blurred,
    drawn,
    fewer_bits,
    fewer_pixels,
    full,
    misplaced,
    on_drawings,
    on_photographs,
    real,
    result,
    sharp,
    slips,
    small,
    ssd_large,
    ssd_small,
    tiny,
    yolo_large,
    yolo_small,
)

# isort: split

# %% on-drawings
from detcore import figures as fig
from detcore.figures import words
from detcore.samples import Cost
from detcore.wording import t

COSTS = [t("Billion multiply-adds"), t("File, MB")]


def costs(cost: Cost) -> list[str]:
    return [fig.decimal(cost.multiply_adds / 1e9, 1), fig.decimal(cost.megabytes, 0)]


fig.show(
    fig.table(
        [t("Detector"), "AP", "AP50", t("AP, small"), *COSTS],
        [
            [name, *(one.summary[key] for key in ("AP", "AP50", "APs")), *costs(drawn[name].cost)]
            for name, one in on_drawings.items()
        ],
        caption=t("On drawn streets"),
    )
)

# %% one-photograph
from detcore import samples

pitch = samples.picture("football")
panels = [
    fig.figure(fig.picture(pitch, fig.Layer(found.boxes, "kept", name="")), name)
    for name in ("photo", "detr")
    for found in [samples.detections("football", name, samples.card(name).selection.min_score)]
]
fig.show(fig.figure(fig.side_by_side(*panels), pitch.credit))

# %% on-photographs
fig.show(
    fig.table(
        [t("Detector"), "AP", t("AP, people"), *COSTS],
        [
            [name, one.summary["AP"], one.class_summaries["person"]["AP"], *costs(real[name].cost)]
            for name, one in on_photographs.items()
        ],
        caption=t("On photographs"),
    )
)

# %% against-cost
points = [
    fig.Marker(real[name].cost.multiply_adds / 1e9, one.class_summaries["person"]["AP"], name)
    for name, one in on_photographs.items()
]
fig.show(
    fig.line_chart(
        [],
        fig.Axis(COSTS[0], 0, 100),
        fig.Axis(t("AP, people"), 0, 0.75),
        markers=points,
        alt=t("More work buys more AP, but far less than in proportion."),
    )
)

# %% by-size
from detcore.evaluation import Difference

GAPS = [t("Difference"), t("95% interval")]


def gaps(one: Difference | None) -> list[str | None]:
    if not (one and one.interval):
        return [None, None]
    low, high, middle = (fig.format_number(x, "+.3f") for x in (*one.interval, one.difference))
    return [middle, t("{low} to {high}", low=low, high=high)]


groups = {t("All"): result.overall} | {
    getattr(words, size): group for size, group in result.by_size.items()
}
fig.show(
    fig.table(
        [words.objects, *GAPS, t("Only {name}", name="detr"), t("Only {name}", name="owl-vit")],
        [[name, *gaps(one.figures["AP"]), one.only_a, one.only_b] for name, one in groups.items()],
        caption=t("The AP of owl-vit minus that of detr, and the objects that only one found."),
    )
)

# %% two-by-two
fig.show(
    fig.table(
        ["AP50", "300 × 300", "640 × 360"],
        [["SSD", ssd_small, ssd_large], ["YOLO", yolo_small, yolo_large]],
    )
)

# %% slip-table
mistakes = {
    t("Red and blue swapped (BGR)"): slips["bgr"],
    t("Pixels from 0 to 1, not normalised"): slips["unnormalised"],
    t("Padded to a square"): slips["letterbox"],
    t("Padded, and the padding forgotten afterwards"): misplaced,
}
fig.show(
    fig.table(
        [t("Mistake"), "AP", *GAPS],
        [
            [name, fig.decimal(one.b if one else None, 3), *gaps(one)]
            for name, one in mistakes.items()
        ],
    )
)

# %% three-detrs
fig.show(
    fig.table(
        ["DETR", "AP", *COSTS],
        [
            [t("Full size"), fig.decimal(fewer_pixels.a, 3), *costs(full)],
            [t("With a smaller input"), fig.decimal(fewer_bits.a, 3), *costs(small)],
            [t("And with int8 weights"), fig.decimal(fewer_bits.b, 3), *costs(tiny)],
        ],
    )
)

# %% signs
fig.show(
    fig.table(
        [t("Camera"), t("Boxes in a picture"), t("Mean score"), words.recall],
        [
            [
                f"{survey.width} × {survey.height}",
                fig.decimal(one["boxes"], 1),
                one["score"],
                fig.percent(one["recall"]),
            ]
            for survey, one in ((before, sharp), (after, blurred))
        ],
    )
)

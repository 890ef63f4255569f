"""The figures and tables of chapter 13."""

from beyond_ssd.lesson import (
    CELLS,
    chosen,
    chosen_boxes,
    cost,
    crowded_out,
    decoded,
    key,
    matching,
    names,
    one_stage,
    output,
    owned,
    owners,
    regions,
    six_boxes,
    two_stage,
    wanted,
)

# isort: split

# %% families
from detcore import figures as fig
from detcore.wording import t

fig.show(
    fig.flow(
        (t("Propose"), t("Where might something be?")),
        (t("Classify"), t("What is in each region?")),
        (t("Tidy up"), t("Minimum score, then NMS")),
    )
)

# %% propose-figure
from detcore import samples

backdrop = samples.picture("street-day")
nameless = fig.Layer(regions, "focus", name=t("Region proposals"), thin=True)
fig.show(
    fig.figure(
        fig.picture(backdrop, nameless),
        t("“Something is here.” No region has a class yet."),
    )
)

# %% classify-figure
from marking import marked

from detcore.figures import words

fig.show(fig.picture(backdrop, *marked(matching)))
fig.show(
    fig.table(
        [t("Method"), words.correct, words.false_alarms, words.missed],
        [
            [t("Our two stages"), two_stage.tp, two_stage.fp, two_stage.fn],
            [t("SSD as usual"), one_stage.tp, one_stage.fp, one_stage.fn],
        ],
    )
)

# %% yolo-encode
tuk_tuk = next(index for index in owned if wanted.names[index] == "tuk-tuk")
its_numbers = output[owners == tuk_tuk][0]
fig.show(
    fig.figure(
        fig.table(
            ["x", "y", "√w", "√h", "Objectness", words.label],
            [[*its_numbers[:5], fig.class_name(key.class_names[its_numbers[5:].argmax()])]],
        ),
        t("The tuk-tuk's cell, as a perfect network would fill it in."),
        badge=words.simulation,
    )
)

# %% yolo-figure
from sketches import dots, grid

from detcore.boxes import convert

lines = grid(backdrop.width, backdrop.height, CELLS, CELLS).boxes
fig.show(
    fig.figure(
        fig.picture(
            backdrop,
            fig.Layer(lines, "a", name=t("Grid"), thin=True),
            fig.Layer(crowded_out, "missed", name=t("Its cell was taken")),
            fig.Layer(decoded.boxes, "kept", name=t("Decoded")),
            content=dots(convert(decoded.boxes, "xyxy", "cxcywh")[:, :2], 6),
        ),
        t("Each dot is a centre. It decides which cell answers."),
        badge=words.simulation,
    )
)

# %% detr-figure
nothing = t("no object")
lessons = {row: fig.class_name(name) for row, name in zip(chosen, names, strict=True)}
spare = [row for row in range(len(cost)) if row not in lessons]
close_up = fig.picture(
    backdrop,
    fig.Layer(six_boxes[spare], "suppressed", ["ABCDEF"[row] for row in spare], name=nothing),
    fig.Layer(
        chosen_boxes,
        "kept",
        ["ABCDEF"[row] for row in chosen],
        name=t("given an object"),
    ),
    crop=[500, 250, 1120, 570],
)
fig.show(close_up)
fig.show(
    fig.table(
        [t("Guess"), *map(fig.class_name, names), t("Taught to say")],
        [["ABCDEF"[row], *cost[row], lessons.get(row, nothing)] for row in range(len(cost))],
        caption=t("The cost of each pair. The cheapest pairing is shaded."),
        highlight=chosen,
    )
)

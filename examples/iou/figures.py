"""The figures of chapter 3."""

from iou.lesson import (
    after_slip,
    answers,
    borderline,
    by_shift,
    covered,
    distance,
    far,
    far_iou,
    first,
    in_both,
    in_either,
    intersection,
    near,
    near_iou,
    objects,
    on_target,
    second,
    shifted,
    shifts,
    side,
    sizes,
    slip,
    square,
    street,
    tuk_tuk,
)

# isort: split

# %% three-answers
import numpy as np

from detcore import figures as fig
from detcore.wording import t

an_answer = t("Answer")
close_up = tuk_tuk + np.array([-90, -80, 90, 80])


def beside_truth(box: np.ndarray, caption: str) -> str:
    layers = fig.Layer(tuk_tuk, "truth"), fig.Layer(box, "focus")
    alt = t("A box on the tuk-tuk: {caption}", caption=caption)
    drawn = fig.picture(street, *layers, alt=alt, crop=close_up, show_legend=False)
    return fig.figure(drawn, caption)


key_to_styles = fig.legend([("truth", fig.words.truth), ("focus", an_answer)])
panels = [beside_truth(box, letter) for letter, box in answers.items()]
fig.show(fig.side_by_side(*panels, narrow=True) + key_to_styles)

# %% obvious
headers = [
    an_answer,
    t("Centre is off by (pixels)"),
    t("Share of the truth covered"),
    t("Share of the answer on target"),
]
rows = zip(
    answers,
    [f"{pixels:.0f}" for pixels in distance],
    map(fig.percent, covered),
    map(fig.percent, on_target),
    strict=True,
)
fig.show(fig.table(headers, rows))

# %% paper
from sketches import squared_paper

outlines = fig.Layer(first, "a"), fig.Layer(second, "b")
shaded = {
    t("Intersection: {in_both:g} squares.", in_both=in_both): intersection,
    t("Union: {in_either:g} squares.", in_either=in_either): np.array([first, second]),
}
panels = [
    fig.figure(
        squared_paper(8, 6, fig.Layer(part, "c", filled=True, thin=True), *outlines, alt=about),
        about,
    )
    for about, part in shaded.items()
]
fig.show(fig.side_by_side(*panels, narrow=True))

# %% shifts-figure
panels = []
for shift, box, overlap in zip(shifts, shifted, by_shift, strict=True):
    about = t("{shift} px: IoU {overlap:.2f}", shift=shift, overlap=overlap)
    drawn = fig.picture(
        fig.Canvas(2 * side, side, about),
        fig.Layer(square, "a", filled=True),
        fig.Layer(box, "b", filled=True),
        crop=[-8, -8, 2 * side + 8, side + 8],
        show_legend=False,
    )
    panels.append(fig.figure(drawn, about))
fig.show(fig.side_by_side(*panels, narrow=True))

# %% slip
panels = []
for box, overlap in ((near, near_iou), (far, far_iou)):
    pixels = box[2] - box[0]
    about = t("{pixels:g} pixels wide: IoU {overlap:.2f}", pixels=pixels, overlap=overlap)
    middle = (box[:2] + box[2:]) / 2
    reach = 0.55 * (box[2:] - box[:2]).max() + 2 * slip
    drawn = fig.picture(
        street,
        fig.Layer(box, "truth"),
        fig.Layer(box + slip, "focus"),
        alt=about,
        crop=[*(middle - reach), *(middle + reach)],
        show_legend=False,
        pixelated=True,
    )
    panels.append(fig.figure(drawn, about))
fig.show(fig.side_by_side(*panels, narrow=True) + key_to_styles)

# %% every-object
import settings

# A gap after each point leaves only the dots.
gaps = np.full(objects, np.nan)
scatter = fig.Series("", sizes.repeat(2), np.c_[after_slip, gaps].ravel(), dots=True)
limit = fig.Series(f"IoU {settings.MATCH_IOU}", [0, 250], [settings.MATCH_IOU] * 2, "b")
fig.show(
    fig.line_chart(
        [scatter, limit],
        fig.Axis(t("Size in pixels (√area)"), 0, 250),
        fig.Axis(t("IoU after the same slip")),
        alt=t("A dot for each object. IoU falls steeply for the smallest."),
    )
)

# %% just-enough
faults = [
    t("Shifted"),
    t("Too big"),
    t("Too small"),
    t("Only the top"),
]
fig.show(fig.side_by_side(*map(beside_truth, borderline, faults), narrow=True))

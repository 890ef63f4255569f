"""What chapter 17 computes, and what it claims about the results."""

# %% line-up
from detcore import evaluate, samples

drawn = {name: samples.survey(name) for name in ("street", "street-yolo", "street-rcnn")}
real = {name: samples.coco_survey(name) for name in ("photo", "detr", "owl-vit")}

on_drawings = {name: evaluate(one.truth, one.detections) for name, one in drawn.items()}
on_photographs = {name: evaluate(one.truth, one.detections) for name, one in real.items()}

scene_count = len(drawn["street"].truth.pictures)
photograph_count = len(real["detr"].truth.pictures)

yolo_work = drawn["street-yolo"].cost.multiply_adds / drawn["street"].cost.multiply_adds
detr_work = real["detr"].cost.multiply_adds / real["photo"].cost.multiply_adds
assert 1 < yolo_work < 10 and detr_work > 50

# %% paired
from detcore import compare

detr, owl_vit = real["detr"], real["owl-vit"]
result = compare(detr.truth, detr.detections, owl_vit.detections)
gap = result.overall.figures["AP"]
if gap and gap.interval:
    print(f"{gap.difference:+.3f}", [f"{end:+.3f}" for end in gap.interval])

# %% paired-check
from detcore.evaluation import Difference


def ap_gap(a: str, b: str) -> Difference:
    """B's AP minus A's, on the photographs."""
    first, second = samples.coco_survey(a), samples.coco_survey(b)
    difference = compare(first.truth, first.detections, second.detections).overall.figures["AP"]
    assert difference and difference.interval
    return difference


assert gap and gap.interval and gap.finding == "a_higher", "DETR is ahead, and not by chance"
gap_low, gap_high = gap.interval
only_detr, only_owl = result.overall.only_a, result.overall.only_b
assert only_owl > 0, "the weaker detector still finds things that the stronger one misses"

# %% try
count = 12  # how many scenes to compare them on
a, b = samples.survey("street-rcnn", count), samples.survey("street-yolo", count)
difference = compare(a.truth, a.detections, b.detections).overall.figures["AP50"]
if difference and difference.interval:
    low, high = difference.interval
    print(f"{low:+.3f} to {high:+.3f}, width {high - low:.3f}")


# %% try-check
def interval_for(count: int) -> tuple[float, float]:
    a, b = samples.survey("street-rcnn", count), samples.survey("street-yolo", count)
    difference = compare(a.truth, a.detections, b.detections).overall.figures["AP50"]
    assert difference and difference.interval
    return difference.interval


intervals = {"few": interval_for(12), "some": interval_for(75), "all": interval_for(300)}
widths = {name: high - low for name, (low, high) in intervals.items()}
assert 1.4 < widths["some"] / widths["all"] < 3 and widths["few"] > widths["some"]
assert intervals["few"][0] < 0 < intervals["all"][0], "only many scenes give a verdict"

# %% size-or-design
runs = samples.experiments()
SHORT = "--steps 500 --scenes 400"
ssd_small = runs[f"street {SHORT} --degrade --bfloat16"]["ap50_all"]
ssd_large = runs[f"street --width 640 --height 360 {SHORT} --degrade --bfloat16"]["ap50_all"]
yolo_small = runs[f"street-yolo --width 300 --height 300 {SHORT}"]["ap50_all"]
yolo_large = runs[f"street-yolo {SHORT}"]["ap50_all"]

from_size = ((ssd_large - ssd_small) + (yolo_large - yolo_small)) / 2
from_design = ((yolo_small - ssd_small) + (yolo_large - ssd_large)) / 2
assert from_size > from_design > 0.05, "both count, and the pixels count for more"

# %% slips
import numpy as np

from detcore.evaluation import DetectionSet

slips = {name: ap_gap("detr-480", f"detr-{name}") for name in ("bgr", "unnormalised", "letterbox")}

# The padded pictures' boxes again, scaled back as if there had been no padding.
right, padded = samples.coco_survey("detr-480"), samples.coco_survey("detr-letterbox").detections
sides = np.asarray(right.truth.pictures.sizes)[padded.picture]
shrunk = padded.boxes * (sides / sides.max(axis=1, keepdims=True))[:, [0, 1, 0, 1]]
forgotten = DetectionSet.from_arrays(
    shrunk, padded.scores, picture=padded.picture, labels=padded.labels
)
misplaced = compare(right.truth, right.detections, forgotten).overall.figures["AP"]
assert misplaced and all(misplaced.b < slip.b < slip.a for slip in slips.values()), "each costs AP"
right_ap = misplaced.a

# %% smaller
fewer_pixels = ap_gap("detr", "detr-480")
fewer_bits = ap_gap("detr-480", "detr-480-int8")
full, small, tiny = (
    samples.coco_survey(name).cost for name in ("detr", "detr-480", "detr-480-int8")
)

work_saved = full.multiply_adds / small.multiply_adds
room_saved = small.megabytes / tiny.megabytes
assert fewer_pixels.finding == "a_higher" and small.megabytes == full.megabytes
assert abs(fewer_bits.difference) < abs(fewer_pixels.difference) / 2, "int8 costs much less AP"

# %% drift
import settings

before = samples.survey("street-yolo", count=60)
after = samples.survey("street-yolo-160")  # the same traffic, through a far coarser camera


def signs(survey: samples.Survey) -> dict[str, float]:
    shown = survey.detections.take(survey.detections.scores >= settings.MIN_SCORE)
    judged = evaluate(survey.truth, survey.detections, min_score=settings.MIN_SCORE)
    return {
        "boxes": len(shown) / len(survey.seeds),
        "score": float(np.mean(shown.scores)),
        "recall": judged.at_threshold.recall or 0,  # only this one needs labels
    }


sharp, blurred = signs(before), signs(after)
assert blurred["recall"] < sharp["recall"] and blurred["score"] < sharp["score"]
assert blurred["boxes"] > sharp["boxes"], "it finds fewer objects, and yet draws more boxes"

abroad = samples.coco_survey("street-yolo")
abroad_ap = evaluate(abroad.truth, abroad.detections).class_summaries["person"]["AP"]
home_ap = on_drawings["street-yolo"].class_summaries["person"]["AP"]
assert home_ap and abroad_ap is not None and abroad_ap < home_ap / 10

"""What chapter 16 computes, and what it claims about the results."""

# %% embeddings
from detcore import samples

phrases = samples.phrases("owl-vit")  # an embedding for each recorded phrase


def likeness(one: str, other: str) -> float:
    return float(phrases[one] @ phrases[other])


print(phrases["kitten"].shape, phrases["kitten"][:4].round(3))
print(f"{likeness('kitten', 'cat'):.2f} {likeness('kitten', 'bus'):.2f}")

# %% embeddings-check
phrase_count, width = len(phrases), len(phrases["kitten"])
kitten_cat, kitten_bus = likeness("kitten", "cat"), likeness("kitten", "bus")
two_names = likeness("tuk-tuk", "auto rickshaw")
assert min(kitten_cat, two_names) > 0.7 and kitten_bus < 0.3, "like meanings lie close together"

# %% score
import numpy as np

from detcore.boxes import Floats
from detcore.detectors import Regions


def scores_for(regions: Regions, phrase: str) -> Floats:
    likenesses = regions.embeddings @ phrases[phrase]
    logits = (likenesses + regions.shifts) * regions.scales
    return np.asarray(1 / (1 + np.exp(-logits)))  # the sigmoid


on_cats = samples.regions("cats", "owl-vit")
shoe_scores = scores_for(on_cats, "shoe")
print(len(shoe_scores), np.sort(shoe_scores)[::-1][:4].round(2))

# %% score-check
from detcore.detections import Candidates, Detections
from detcore.detectors import phrase_scores, select

cats = samples.picture("cats")
card = samples.card("owl-vit")
region_count, usual_min_score = len(shoe_scores), card.selection.min_score
assert np.allclose(shoe_scores, phrase_scores(on_cats, phrases["shoe"][None])[:, 0])


def find(name: str, *wanted: str) -> Detections:
    shown, regions = samples.picture(name), samples.regions(name, "owl-vit")
    scores = np.column_stack([scores_for(regions, phrase) for phrase in wanted])
    return select(card, Candidates(regions.boxes, scores, wanted), shown.width, shown.height)


cats_and_shoes = find("cats", "cat", "shoe")
assert cats_and_shoes.names.count("cat") == 2 and "shoe" in cats_and_shoes.names
assert "shoe" not in samples.card("detr").classes

# %% tuk-tuk
import settings
from sketches import largest

from detcore import iou

street = samples.picture("street-day")
tuk_tuk = largest(samples.answer_key("street-day"), "tuk-tuk")
on_street = samples.regions("street-day", "owl-vit")
fits = iou(tuk_tuk, on_street.boxes)[0] >= settings.MATCH_IOU

WORDINGS = ["auto rickshaw", "tuk-tuk", "tricycle", "three-wheeled taxi"]
by_wording = {name: scores_for(on_street, name)[fits].max() for name in WORDINGS}
print(*(f"{score:.2f}" for score in by_wording.values()))

# %% tuk-tuk-check
rickshaw_score, tuk_tuk_score = by_wording["auto rickshaw"], by_wording["tuk-tuk"]
taxi_score = by_wording["three-wheeled taxi"]
assert rickshaw_score > tuk_tuk_score > taxi_score and rickshaw_score > 2 * taxi_score

alone = find("street-day", "tuk-tuk")
among_rivals = find("street-day", "tuk-tuk", "car", "bus", "motorcycle")
with_rivals = among_rivals.take(among_rivals.labels == 0)
tuk_tuk_count = samples.answer_key("street-day").names.count("tuk-tuk")
alone_count, with_rivals_count = len(alone), len(with_rivals)
assert with_rivals_count < alone_count, "rival phrases take the look-alikes away"
assert iou(tuk_tuk, with_rivals.boxes).max() >= settings.MATCH_IOU, "the tuk-tuk is found"

# %% limits
cat_score, not_cat_score, animal_score = (
    scores_for(on_cats, phrase).max() for phrase in ("cat", "not a cat", "animal")
)
assert abs(cat_score - not_cat_score) < 0.1, "it takes no notice of “not”"
assert animal_score < usual_min_score < cat_score, "a general word finds nothing"

left, right = sorted(
    np.argsort(-scores_for(on_cats, "cat"))[:2], key=lambda row: on_cats.boxes[row, 0]
)


def left_lead(phrase: str) -> float:
    """How far the ginger cat, on the left, is ahead of the other."""
    scores = scores_for(on_cats, phrase)
    return float(scores[left] - scores[right])


plain_lead, ginger_lead = left_lead("cat"), left_lead("ginger cat")
assert ginger_lead > plain_lead + 0.05, "naming the colour helps"
assert left_lead("cat on the right") > 0, "the left cat wins even as the cat on the right"

# %% labelling
from detcore import evaluate

survey = samples.coco_survey("owl-vit")  # asked for each of COCO's classes by name
judged = evaluate(survey.truth, survey.detections, min_score=usual_min_score)
counts = judged.at_threshold
print(counts.tp, "right,", counts.fp, "wrong,", counts.fn, "missed")

# %% labelling-check
photograph_count = len(survey.truth.pictures)
precision, recall = counts.precision or 0, counts.recall or 0
assert 0.3 < precision < 0.7 and 0.3 < recall < 0.7, "about half are wrong, and half are missed"

strict = 0.3
careful = judged.at(strict).at_threshold
careful_precision, careful_recall = careful.precision or 0, careful.recall or 0
assert careful_precision > precision and careful_recall < recall / 1.5

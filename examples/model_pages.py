"""The model pages: each detector's card, and what the book measures of it."""

# %% describe
from detcore import evaluate, samples
from detcore import figures as fig
from detcore.figures import words
from detcore.wording import escape, t, t_as


def facts(name: str) -> str:
    card = samples.card(name)
    tidying = t_as("NMS is not used", "none")
    if card.selection.nms:
        tidying = f"{words.iou_limit} {card.selection.iou_limit:g}"
    rows = [
        (t("Source"), card.source),
        (t("Licence"), card.licence),
        ("SHA-256", card.weights.sha256),
        (t("Classes"), ", ".join(map(fig.class_name, card.classes)) or t("your own phrases")),
        (t("Default minimum score"), f"{card.selection.min_score:g}"),
        (t("Default NMS"), tidying),
    ]
    listed = "".join(f"<dt>{escape(term)}</dt><dd>{escape(text)}</dd>" for term, text in rows)
    return f'<p>{escape(card.summary)}</p><dl class="card-facts">{listed}</dl>'


def mistakes(name: str) -> str:
    return f"<ul>{''.join(f'<li>{escape(one)}</li>' for one in samples.card(name).mistakes)}</ul>"


def scores(rows: dict[str, dict[str, float | None]]) -> str:
    """A row for each of COCO's summaries."""
    by_size = [t("AP, small"), t("AP, medium"), t("AP, large")]
    return fig.table(
        [t("Objects"), "AP", "AP50", *by_size],
        [
            [
                name,
                *(
                    fig.format_number(row[key], ".3f")
                    for key in ("AP", "AP50", "APs", "APm", "APl")
                ),
            ]
            for name, row in rows.items()
        ],
    )


def by_class(survey: samples.Survey) -> str:
    result = evaluate(survey.truth, survey.detections)
    rows = {fig.class_name(name): row for name, row in result.class_summaries.items()}
    return scores({t("All classes"): result.summary, **rows})


def with_people(survey: samples.CocoSurvey) -> str:
    result = evaluate(survey.truth, survey.detections)
    return scores({t("All classes"): result.summary, t("People"): result.class_summaries["person"]})


def at_work(picture: str, model: str | None = None) -> str:
    found = fig.detections_layer(samples.detections(picture, model), name="")
    return fig.picture(samples.picture(picture), found)


# %% photo
graph = samples.graph("photo")
fig.show(facts("photo"))
fig.show(fig.side_by_side(at_work("chelsea"), at_work("coffee"), narrow=True))

# %% photo-measured
whole, tiled = samples.coco_survey("photo"), samples.coco_survey("photo-tiles")
photographs = len(whole.truth.pictures)
people = {
    t("People"): evaluate(whole.truth, whole.detections),
    t("People, with {tiles} × {tiles} tiles", tiles=tiled.tiles): evaluate(
        tiled.truth, tiled.detections
    ),
}
fig.show(scores({name: result.class_summaries["person"] for name, result in people.items()}))

# %% photo-mistakes
fig.show(mistakes("photo"))

# %% street
graph = samples.graph("street")
fig.show(facts("street"))
fig.show(at_work("street-night"))

# %% street-measured
survey = samples.survey("street")
scenes = len(survey.seeds)
fig.show(by_class(survey))

# %% street-mistakes
fig.show(mistakes("street"))

# %% street-yolo
size = samples.card("street-yolo").input.size
fig.show(facts("street-yolo"))
fig.show(at_work("street-night", "street-yolo"))

# %% street-yolo-measured
survey = samples.survey("street-yolo")
scenes = len(survey.seeds)
fig.show(by_class(survey))

# %% street-yolo-mistakes
fig.show(mistakes("street-yolo"))

# %% street-rcnn
size = samples.card("street-rcnn").input.size
fig.show(facts("street-rcnn"))
fig.show(at_work("street-night", "street-rcnn"))

# %% street-rcnn-measured
survey = samples.survey("street-rcnn")
scenes = len(survey.seeds)
fig.show(by_class(survey))

# %% street-rcnn-mistakes
fig.show(mistakes("street-rcnn"))

# %% detr
fig.show(facts("detr"))
fig.show(at_work("football", "detr"))

# %% detr-measured
seen = samples.coco_survey("detr")
photographs = len(seen.truth.pictures)
fig.show(with_people(seen))

# %% detr-mistakes
fig.show(mistakes("detr"))

# %% owl-vit
fig.show(facts("owl-vit"))

# %% owl-vit-measured
seen = samples.coco_survey("owl-vit")
photographs = len(seen.truth.pictures)
fig.show(with_people(seen))

# %% owl-vit-mistakes
fig.show(mistakes("owl-vit"))

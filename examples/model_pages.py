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
        (t("Classes"), ", ".join(map(fig.class_name, card.classes))),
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


def at_work(picture: str) -> str:
    found = fig.detections_layer(samples.detections(picture), name="")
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
result = evaluate(survey.truth, survey.detections)
by_class = {fig.class_name(name): row for name, row in result.class_summaries.items()}
fig.show(scores({t("All classes"): result.summary, **by_class}))

# %% street-mistakes
fig.show(mistakes("street"))

# %% detr
fig.show(facts("detr"))

# %% detr-measured
seen = samples.coco_survey("detr")
photographs = len(seen.truth.pictures)
result = evaluate(seen.truth, seen.detections)
fig.show(scores({t("All classes"): result.summary, t("People"): result.class_summaries["person"]}))

# %% detr-mistakes
fig.show(mistakes("detr"))

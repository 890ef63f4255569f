"""The model pages: each detector's card, and what the book measures of it."""

# %% describe
from detcore import figures as fig
from detcore import samples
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


def measured(name: str) -> str:
    rows = [(one.what, f"{one.value:.3f}", one.method) for one in samples.card(name).measured]
    return fig.table(
        [t_as("what was measured", "Measure"), t("Value"), t_as("how it was measured", "Method")],
        rows,
    )


def at_work(picture: str) -> str:
    found = fig.detections_layer(samples.detections(picture), name="")
    return fig.picture(samples.picture(picture), found)


# %% photo
graph = samples.graph("photo")
fig.show(facts("photo"))
fig.show(fig.side_by_side(at_work("chelsea"), at_work("coffee"), narrow=True))

# %% photo-measured
fig.show(measured("photo"))

# %% photo-mistakes
fig.show(mistakes("photo"))

# %% street
graph = samples.graph("street")
fig.show(facts("street"))
fig.show(at_work("street-night"))

# %% street-measured
from detcore import evaluate

survey = samples.survey("street")
scenes = len(survey.seeds)
summary = evaluate(survey.truth, survey.detections).summary
fig.show(measured("street"))

# %% street-mistakes
fig.show(mistakes("street"))

# %% detr
fig.show(facts("detr"))

# %% detr-measured
fig.show(measured("detr"))

# %% detr-mistakes
fig.show(mistakes("detr"))

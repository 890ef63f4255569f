"""The figures and tables of chapter 16."""

from by_name.lesson import (
    alone,
    by_wording,
    careful,
    cats,
    cats_and_shoes,
    counts,
    likeness,
    street,
    strict,
    usual_min_score,
    with_rivals,
)

# isort: split

# %% likenesses
from detcore import figures as fig
from detcore.figures import words
from detcore.wording import t

across = ["cat", "dog", "tuk-tuk", "bus"]
down = ["cat", "kitten", "dog", "tuk-tuk", "auto rickshaw", "bus"]
fig.show(
    fig.table(
        [t("Phrase"), *across],
        [[name, *(likeness(name, other) for other in across)] for name in down],
        caption=t("The likeness of two phrases. The same phrase gives 1."),
    )
)

# %% towers
fig.show(
    fig.flow(
        (t("Picture encoder"), t("Each region becomes an embedding")),
        (t("Text encoder"), t("Each phrase becomes an embedding")),
        (t("Compare"), t("The more alike, the higher the score")),
    )
)

# %% shoes
scored = zip(cats_and_shoes.names, cats_and_shoes.scores, strict=True)
named = fig.Layer(
    cats_and_shoes.boxes, "kept", [f"{name} {score:.2f}" for name, score in scored], ""
)
fig.show(fig.figure(fig.picture(cats, named), cats.credit))

# %% wordings
bars = [fig.Bar(phrase, score, fig.decimal(score)) for phrase, score in by_wording.items()]
fig.show(fig.figure(fig.bar_chart(bars), t("The score of one tuk-tuk, under four names.")))

# %% rivals
panels = [
    fig.figure(fig.picture(street, fig.Layer(found.boxes, "kept", name="")), caption)
    for found, caption in (
        (alone, t("Boxes called “tuk-tuk”, when that is the only phrase.")),
        (with_rivals, t("The same, when “car”, “bus” and “motorcycle” are asked for too.")),
    )
]
fig.show(fig.side_by_side(*panels))

# %% labels
fig.show(
    fig.table(
        [words.min_score, t("To keep"), t("To delete or fix"), t("To draw")],
        [
            [f"{min_score:g}", one.tp, one.fp, one.fn]
            for min_score, one in ((usual_min_score, counts), (strict, careful))
        ],
        caption=t("What is left for a person to do with the model's boxes."),
    )
)

"""Who made the photographs and the detectors that the site carries."""

# %% credits
from detcore import samples
from detcore.detectors import card_names
from detcore.figures import show, table, words
from detcore.wording import t

photographs = [one for one in map(samples.picture, samples.picture_names()) if not one.is_scene]
show(
    table(
        [words.picture, t("Credit")],
        [
            *((photograph.description, photograph.credit) for photograph in photographs),
            (t("The labels of photographs from COCO"), t("COCO Consortium, CC BY 4.0.")),
        ],
    )
)
cards = [samples.card(name) for name in card_names()]
show(
    table(
        [t("Detector"), t("Source"), t("Licence")],
        [(card.name, card.source, card.licence) for card in cards],
    )
)

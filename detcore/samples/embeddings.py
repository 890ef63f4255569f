"""What the open-vocabulary detector made of the book's pictures, and of a list of phrases."""

from detcore.boxes import Floats
from detcore.detectors import Regions, regions_from
from detcore.samples import packing, shelf, stamps
from detcore.samples.pictures import card, outputs, picture


def regions(name: str, model: str) -> Regions:
    """A picture's boxes, each with its embedding."""
    shown = picture(name)
    return regions_from(outputs(name, model), shown.width, shown.height)


def phrases(model: str) -> dict[str, Floats]:
    """The embedding of each recorded English phrase, as the model's prompt words it."""
    arrays = shelf.recording("phrases", model)
    stamps.check("phrases", arrays, card(model), shelf.catalogue().phrases)
    embeddings = packing.unpack_arrays(arrays)["embeddings"]
    return dict(zip(arrays["phrases"].tolist(), embeddings, strict=True))

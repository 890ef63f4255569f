"""What the photo workbench's page says about its detector, read from the detector's card."""

# %% card
from detcore import samples
from detcore.figures import class_name, note, show
from detcore.live.host import MOST_MEGAPIXELS

card = samples.card("photo")
class_count = len(card.classes)
candidate_count = len(samples.candidates("astronaut").boxes)
most_megapixels = MOST_MEGAPIXELS
assert card.input.size is not None
width, height = card.input.size
assert {"Person", "Car"} <= set(card.classes)
assert not {"Motorcycle", "Bus", "Truck"} & set(card.classes)

show(note(" · ".join(class_name(name) for name in sorted(card.classes))))

"""The numbers and claims of chapter 2."""

# %% tuk-tuk
from detcore import samples

street = samples.picture("street-day")
key = samples.answer_key("street-day")
tuk_tuk = key.boxes[key.labels == key.class_names.index("tuk-tuk")][0]
print(tuk_tuk)

# %% areas
from detcore.boxes import area

tiny = [2, 1, 6, 4]
tiny_width = tiny[2] - tiny[0]
tiny_height = tiny[3] - tiny[1]
tiny_area = area(tiny).item()
tiny_plus_one = (tiny_width + 1) * (tiny_height + 1)  # with both ends included

tuk_tuk_width = tuk_tuk[2] - tuk_tuk[0]
tuk_tuk_height = tuk_tuk[3] - tuk_tuk[1]
tuk_tuk_share = area(tuk_tuk).item() / (street.width * street.height)

# %% convert
from detcore.boxes import convert

corner_size = convert(tuk_tuk, "xyxy", "xywh")[0]
centre_size = convert(tuk_tuk, "xyxy", "cxcywh")[0]
print("xyxy  ", tuk_tuk.tolist())
print("xywh  ", corner_size.tolist())
print("cxcywh", centre_size.tolist())

# %% fractions
from detcore.boxes import to_fractions, to_pixels

fractions = to_fractions(tuk_tuk, street.width, street.height)[0]
print(fractions.round(3))

smaller_width, smaller_height = 960, 540
moved = to_pixels(fractions, smaller_width, smaller_height)[0]
print(moved.round(1))

# %% other-layouts
in_yolo = convert(fractions, "xyxy", "cxcywh")
y_first = fractions[[1, 0, 3, 2]]

# %% misreadings
# These two imports are for the blocks after the figure.
from sketches import largest

from detcore import figures as fig

misread = {
    "A": convert(tuk_tuk, "xywh", "xyxy"),  # a corner, read as a size
    "B": convert(centre_size, "xywh", "xyxy"),  # the centre, read as a corner
    "C": to_pixels(y_first, street.width, street.height),  # y, read as x
    "D": fractions.reshape(1, 4),  # fractions, read as pixels
}
assert misread["A"][0, 3] > street.height, "corners read as a size run off the picture"
assert misread["D"].max() < 1, "fractions read as pixels fit inside the first pixel"

# %% refused
from detcore.boxes import as_boxes
from detcore.wording import InputError

try:
    as_boxes(corner_size)  # a size, where a corner should be
except InputError as error:
    fig.show(fig.note(str(error)))

# %% try
my_box = [300, 150, 500, 300]  # x1, y1, x2, y2

bus = largest(key, "bus")
print(bus - my_box)
fig.show(fig.picture(street, fig.Layer(my_box, "focus")))

# %% hard-cases
import numpy as np

# Of the mostly hidden cars, take the one that has nearest to 30% in view.
is_car = key.labels == key.class_names.index("car")
hidden_cars = np.flatnonzero(is_car & key.crowd)
behind = hidden_cars[np.abs(key.visible[hidden_cars] - 0.3).argmin()]
hidden_share = 1 - key.visible[behind]
assert hidden_share > 0.5

with_rider = largest(key, "motorcycle")

people = key.boxes[key.labels == key.class_names.index("person")]
at_edge = people[people[:, 0].argmin()]  # the one furthest left
assert at_edge[0] == 0

"""Exercise for chapter 4: decode the offsets along one axis."""
# mypy: disable-error-code="no-redef"

# %% starter
from math import exp


def apply(ax: float, aw: float, tx: float, tw: float) -> list[float]:
    """The box's centre and width, from the anchor's and two offsets."""
    centre = ax + tx  # mend this line
    width = aw + exp(tw)  # and this one
    return [centre, width]


# %% solution
from math import exp


def apply(ax: float, aw: float, tx: float, tw: float) -> list[float]:
    centre = ax + aw * tx / 10
    width = aw * exp(tw / 5)
    return [centre, width]


# %% check
from math import isclose, log

from detcore.wording import t

assert list(apply(100, 40, 0, 0)) == [100, 40], t(
    "Offsets of zero must give the anchor back. The width is multiplied, not added to."
)
centre, width = apply(100, 40, 5, 5 * log(2))
assert not isclose(centre, 300), t(
    "The centre moved ten times too far. Divide tx by its factor, 10."
)
assert isclose(centre, 120), t(
    "tx = 5 means half an anchor's width to the right. Use `aw`, and the factor 10."
)
assert isclose(width, 80), t(
    "The centre is right. For the width, divide tw by its factor, 5, inside `exp`."
)
centre, width = apply(0.5, 0.2, -10, -5 * log(4))
assert isclose(centre, 0.3) and isclose(width, 0.05), t(
    "It must work for any anchor, and for negative offsets."
)

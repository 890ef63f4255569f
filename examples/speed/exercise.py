"""Exercise for chapter 12: frames per second from measured times."""
# mypy: disable-error-code="no-redef"


# %% starter
def fps(milliseconds: list[float]) -> float:
    """Frames per second, from the time of each frame. The first one is a warm-up."""
    rates = [1000 / taken for taken in milliseconds]
    return sum(rates) / len(rates)


# %% solution
def fps(milliseconds: list[float]) -> float:
    timed = milliseconds[1:]
    return 1000 * len(timed) / sum(timed)


# %% check
from math import isclose

from detcore.wording import t

assert not isclose(fps([40, 40, 40]), 0.025), t(
    "That is frames per millisecond. A second is a thousand of those."
)
assert isclose(fps([40, 40, 40]), 25), t(
    "Frames of 40 ms make 25 FPS. Count the same frames whose times you add up."
)
assert isclose(fps([2000, 40, 40]), 25), t(
    "The warm-up frame is still counted. Leave out the first time."
)
assert isclose(fps([2000, 10, 90]), 20), t(
    "Frames of 10 ms and 90 ms are two frames in 100 ms. An average of rates flatters the quick "
    "one: divide the frames by the total time."
)
assert isclose(fps([500, 30, 50, 70, 10, 20]), 250 / 9), t(
    "It must work for any number of frames. Do not round the answer."
)

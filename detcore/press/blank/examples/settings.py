"""The values that the whole book teaches with. Pages, examples, labs and exercises read these."""

LENGTH = 1.0  # metres
GRAVITY = 9.80665  # metres a second, each second

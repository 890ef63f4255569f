"""Where a picture lies in the tensor that its graph is given."""

from typing import NamedTuple

from detcore.detectors.cards import Input

Pair = tuple[int, int]


class Frame(NamedTuple):
    """The tensor's `size`, the part `filled` by the picture, and that part's top left `corner`."""

    size: Pair
    filled: Pair
    corner: Pair = (0, 0)


def frame_for(spec: Input, width: int, height: int) -> Frame:
    """The frame for a picture of `width` × `height`. Each pair is across, then down.

    >>> frame_for(Input(resize="letterbox", size=(640, 640), centred=True, stride=32), 1280, 720)
    Frame(size=(640, 384), filled=(640, 360), corner=(0, 12))
    """
    if spec.resize == "graph" or spec.size is None:
        return Frame((width, height), (width, height))
    if spec.resize == "stretch":
        return Frame(spec.size, spec.size)
    scale = min(spec.size[0] / width, spec.size[1] / height)
    width, height = max(round(width * scale), 1), max(round(height * scale), 1)
    across, down = spec.size[0] - width, spec.size[1] - height
    if spec.stride:
        across, down = across % spec.stride, down % spec.stride
    corner = (across // 2, down // 2) if spec.centred else (0, 0)
    return Frame((width + across, height + down), (width, height), corner)

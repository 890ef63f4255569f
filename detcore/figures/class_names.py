"""The names of the classes that the book's detectors know, in the reader's language."""

from detcore.wording import listed_as, t_as

CLASS_NAMES = listed_as(
    "class",
    "aeroplane", "airplane", "apple", "backpack", "banana", "baseball bat", "baseball glove",
    "bear", "bed", "bench", "bicycle", "bird", "boat", "book", "boot", "bottle", "bowl", "box",
    "broccoli", "bus", "cake", "camera", "car", "carrot", "cat", "cattle", "cell phone",
    "cereal box", "chair", "clock", "coffee cup", "computer monitor", "computer mouse", "couch",
    "cow", "cup", "desk", "dining table", "dog", "donut", "elephant", "fire hydrant", "footwear",
    "fork", "frisbee", "giraffe", "hair drier", "handbag", "high heels", "horse", "hot dog",
    "keyboard", "kite", "knife", "laptop", "microwave", "motorbike", "motorcycle", "mouse", "mug",
    "orange", "oven", "parking meter", "person", "pizza", "potted plant", "refrigerator", "remote",
    "sandwich", "scissors", "sheep", "sink", "skateboard", "skis", "snowboard", "spoon",
    "sports ball", "stationary bicycle", "stop sign", "suitcase", "surfboard", "table",
    "teddy bear", "tennis racket", "tie", "tin can", "toaster", "toilet", "toothbrush",
    "traffic light", "train", "truck", "tuk-tuk", "tv", "umbrella", "vase", "vehicle",
    "wine glass", "zebra",
)  # fmt: skip


def class_name(name: str) -> str:
    """A class's name in the reader's language. One that no catalogue has stays as it is."""
    worded = t_as("class", name.lower())
    return name if worded == name.lower() else worded

"""One word for each concept: `words.kept` is "Kept" in the reader's language.

The words are `box`, `boxes`, `label`, `score`, `picture`, `objects`, `min_score`, `iou_limit`,
`truth`, `kept`, `suppressed`, `below`, `shown`, `found`, `correct`, `false_alarms`, `missed`,
`ignored`, `precision`, `recall`, `small`, `medium`, `large` and `simulation`.
"""

from detcore.wording import later, t

_WORDS = {
    "box": later("Box"),
    "boxes": later("Boxes"),
    "label": later("Class"),
    "score": later("Score"),
    "picture": later("Picture"),
    "objects": later("Objects"),
    "min_score": later("Minimum score"),
    "iou_limit": later("IoU limit"),
    "truth": later("Truth"),
    "kept": later("Kept"),
    "suppressed": later("Suppressed"),
    "below": later("Below the minimum score"),
    "shown": later("Shown"),
    "found": later("Found"),
    "correct": later("Correct"),
    "false_alarms": later("False alarms"),
    "missed": later("Missed"),
    "ignored": later("Ignored"),
    "precision": later("Precision"),
    "recall": later("Recall"),
    "small": later("Small"),
    "medium": later("Medium"),
    "large": later("Large"),
    "simulation": later("Simulation"),
}


def __getattr__(name: str) -> str:
    if name not in _WORDS:
        raise AttributeError(f"There is no word {name!r}. Choose from: {', '.join(_WORDS)}.")
    return t(_WORDS[name])

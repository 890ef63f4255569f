"""Teaching a small head, on a frozen backbone, to find new objects. NumPy does all the learning."""

from detcore.training.head import Head
from detcore.training.lesson import Labelled, Step, Taught, teach

__all__ = ["Head", "Labelled", "Step", "Taught", "teach"]

"""What training and export ask of a detector, whichever its architecture."""

import math
from abc import ABC, abstractmethod
from collections.abc import Sequence

from torch import Tensor, nn

from detcore.detections import AnswerKey

from .backbone import Layer
from .graph import Graph, Shapes
from .loss import Loss
from .recipes import Recipe

FIRST_SCORE = 0.01  # nearly every place is background, so start by saying so
FIRST_LOGIT = math.log(FIRST_SCORE / (1 - FIRST_SCORE))


class Network(nn.Module, ABC):
    """Pictures are normalised, (B, 3, height, width). Boxes come and go in fractions of them."""

    def __init__(self, recipe: Recipe) -> None:
        super().__init__()
        self.recipe = recipe
        self.frame = (recipe.width, recipe.height) * 2  # a box in pixels ÷ this is in fractions

    @abstractmethod
    def backbone(self) -> list[Layer]:
        """The layers that come from MobileNetV2, in running order."""

    @abstractmethod
    def loss(self, pictures: Tensor, keys: Sequence[AnswerKey]) -> Loss:
        """How wrong the network is about these pictures."""

    @abstractmethod
    def candidates(self, pictures: Tensor) -> tuple[Tensor, Tensor]:
        """Boxes (B, N, 4) and a score for each class (B, N, C), before any is removed."""

    @abstractmethod
    def write(self, graph: Graph, picture: str) -> Shapes:
        """Write `candidates` as ONNX nodes that end in `boxes` and `scores`; list the outputs."""

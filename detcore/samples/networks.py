"""What the book's networks are made of, what they cost, and how ours learned."""

import csv
from dataclasses import dataclass, fields
from typing import Literal

import numpy as np

from detcore.book import models_book
from detcore.boxes import Floats
from detcore.samples import packing, shelf
from detcore.wording import t


@dataclass(frozen=True)
class Layer:
    """One convolution. `height` and `width` are those of its output."""

    name: str
    kernel: int
    stride: int
    groups: int
    in_channels: int
    out_channels: int
    height: int
    width: int
    predicts: bool
    """Whether it gives encodings or logits, and so feeds no other convolution."""

    @property
    def kind(self) -> Literal["standard", "depthwise", "pointwise"]:
        if self.groups > 1:
            return "depthwise"
        return "pointwise" if self.kernel == 1 else "standard"

    @property
    def weights(self) -> int:
        """The numbers in its kernels. Biases are not counted."""
        return self.kernel**2 * self.in_channels // self.groups * self.out_channels

    @property
    def multiply_adds(self) -> int:
        return self.weights * self.height * self.width


@dataclass(frozen=True)
class Graph:
    """A detector's convolutions, in the order they run, as read from its ONNX file."""

    model: str
    layers: tuple[Layer, ...]
    input_size: tuple[int, int]
    """Width and height of the picture that the first convolution sees."""
    megabytes: float

    @property
    def weights(self) -> int:
        return sum(layer.weights for layer in self.layers)

    @property
    def multiply_adds(self) -> int:
        return sum(layer.multiply_adds for layer in self.layers)


@dataclass(frozen=True)
class Cost:
    """The size of a model's ONNX file, and its convolutions' and matrices' work for one picture."""

    megabytes: float
    multiply_adds: int

    @classmethod
    def of(cls, survey: packing.Arrays) -> "Cost":
        return cls(float(survey["megabytes"]), int(survey["multiply_adds"]))


@dataclass(frozen=True, eq=False)
class TrainingCurve:
    """One entry for each report during training. Losses are means since the report before."""

    step: Floats
    pictures: Floats
    box_loss: Floats
    score_loss: Floats
    validation_ap50: Floats


def graph(model: str) -> Graph:
    """The layers of one of the book's detectors.

    >>> graph("photo").input_size
    (300, 300)
    """
    shelf.check_listed(model, shelf.catalogue().graphs, t("graph"))
    arrays = shelf.recording(model, "graph")
    columns = (arrays[field.name].tolist() for field in fields(Layer))
    layers = tuple(Layer(*row) for row in zip(*columns, strict=True))
    width, height = arrays["input_size"].tolist()
    return Graph(model, layers, (width, height), float(arrays["megabytes"]))


def training_curve(model: str = "street") -> TrainingCurve:
    text = (models_book().models / f"{model}-curve.csv").read_text(encoding="utf-8")
    rows = list(csv.DictReader(text.splitlines()))
    return TrainingCurve(
        *(np.array([float(row[field.name]) for row in rows]) for field in fields(TrainingCurve))
    )


def experiments() -> dict[str, dict[str, float]]:
    """Short training runs that differ in one choice each: their figures, by their commands."""
    text = (models_book().models / "experiments.csv").read_text(encoding="utf-8")
    return {
        f"{row.pop('model')} {row.pop('options')}": {
            name: float(figure) for name, figure in row.items() if figure
        }
        for row in csv.DictReader(text.splitlines())
    }

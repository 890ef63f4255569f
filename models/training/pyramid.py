"""A feature pyramid on MobileNetV2. Coarse maps know what is there, and fine maps know where."""

from torch import Tensor, nn
from torch.nn import functional

from .backbone import full, mobilenet, pointwise
from .geometry import grid_size
from .graph import Graph
from .recipes import STRIDES, Recipe

CHANNELS = 64
BACKBONE_CHANNELS = {8: 32, 16: 96, 32: 160}  # by stride


class Pyramid(nn.Module):
    """Pictures to maps of `CHANNELS` channels, one for each of `strides`, coarsest first."""

    def __init__(self, recipe: Recipe) -> None:
        super().__init__()
        self.recipe = recipe
        self.strides = [stride for stride in reversed(STRIDES) if stride >= recipe.finest_stride]
        stem, blocks = mobilenet()
        # Each stage ends on the last map of its stride. ImageNet's widest layers are left off.
        self.stages = nn.ModuleList(
            nn.Sequential(*part) for part in ([stem, *blocks[:6]], blocks[6:13], blocks[13:16])
        )
        self.sideways = nn.ModuleList(
            pointwise(BACKBONE_CHANNELS[stride], CHANNELS, linear=True) for stride in self.strides
        )
        self.blend = nn.ModuleList(full(CHANNELS, CHANNELS) for _ in self.strides)

    def forward(self, features: Tensor) -> list[Tensor]:
        upwards = {}
        for stride, stage in zip(STRIDES, self.stages, strict=True):
            features = upwards[stride] = stage(features)

        maps: list[Tensor] = []
        for level, stride in enumerate(self.strides):
            features = self.sideways[level](upwards[stride])
            if maps and self.recipe.pyramid:
                features = features + functional.interpolate(maps[-1], features.shape[2:])
            maps.append(self.blend[level](features))
        return maps

    def write(self, graph: Graph, features: str) -> list[str]:
        """`forward`, as ONNX nodes."""
        upwards = {}
        for stride, stage in zip(STRIDES, self.stages, strict=True):
            features = upwards[stride] = graph.traced(stage, f"backbone.{stride}", features)

        maps: list[str] = []
        for level, stride in enumerate(self.strides):
            features = graph.traced(self.sideways[level], f"sideways.{stride}", upwards[stride])
            if maps and self.recipe.pyramid:
                grid = grid_size(self.recipe.width, self.recipe.height, stride)
                features = graph.node("Add", features, _enlarged(graph, maps[-1], grid))
            maps.append(graph.traced(self.blend[level], f"blend.{stride}", features))
        return maps


def _enlarged(graph: Graph, features: str, grid: tuple[int, int]) -> str:
    as_pytorch = {"coordinate_transformation_mode": "asymmetric", "nearest_mode": "floor"}
    return graph.node("Resize", features, "", "", graph.integers(1, CHANNELS, *grid), **as_pytorch)

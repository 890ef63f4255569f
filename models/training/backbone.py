"""MobileNetV2, which all three detectors start from, and the layers that it is made of."""

from collections.abc import Iterable

import torch
from huggingface_hub import hf_hub_download
from safetensors.torch import load_file
from torch import Tensor, nn
from torch.nn.utils import fuse_conv_bn_eval

BACKBONE = "timm/mobilenetv2_100.ra_in1k"
IMAGENET_MEAN, IMAGENET_STD = (0.485, 0.456, 0.406), (0.229, 0.224, 0.225)

# MobileNetV2's stages, as (expansion, channels, blocks, stride of the first block).
STAGES = (
    (1, 16, 1, 1),
    (6, 24, 2, 2),
    (6, 32, 3, 2),
    (6, 64, 4, 2),
    (6, 96, 3, 1),
    (6, 160, 3, 2),
    (6, 320, 1, 1),
)


class Layer(nn.Module):
    """A convolution, batch normalisation and, unless it is linear, ReLU6."""

    def __init__(self, convolution: nn.Conv2d, *, linear: bool = False) -> None:
        super().__init__()
        self.convolution = convolution
        self.norm = nn.BatchNorm2d(convolution.out_channels)
        self.activation = nn.Identity() if linear else nn.ReLU6(inplace=True)

    def forward(self, features: Tensor) -> Tensor:
        return self.activation(self.norm(self.convolution(features)))


def pointwise(channels_in: int, channels_out: int, *, linear: bool = False) -> Layer:
    """Mixes the channels at each place, without looking at the neighbours."""
    return Layer(nn.Conv2d(channels_in, channels_out, 1, bias=False), linear=linear)


def depthwise(channels: int, stride: int = 1) -> Layer:
    """Looks at the 3 × 3 neighbours in each channel, without mixing channels."""
    return Layer(nn.Conv2d(channels, channels, 3, stride, 1, groups=channels, bias=False))


def full(channels_in: int, channels_out: int, stride: int = 1) -> Layer:
    """Looks at the 3 × 3 neighbours in every channel at once."""
    return Layer(nn.Conv2d(channels_in, channels_out, 3, stride, 1, bias=False))


def predictor(channels: int, answers: int, first_answer: float = 0) -> nn.Conv2d:
    """A last layer: `answers` numbers at each place, which all start near `first_answer`."""
    convolution = nn.Conv2d(channels, answers, 1)
    nn.init.normal_(convolution.weight, std=0.01)
    nn.init.constant_(convolution.bias, first_answer)
    return convolution


class InvertedResidual(nn.Module):
    """MobileNetV2's block: widen, filter, narrow, and add the input where the shapes allow."""

    def __init__(self, channels_in: int, channels_out: int, expansion: int, stride: int) -> None:
        super().__init__()
        wide = channels_in * expansion
        self.widen = pointwise(channels_in, wide) if expansion > 1 else nn.Identity()
        self.filter = depthwise(wide, stride)
        self.narrow = pointwise(wide, channels_out, linear=True)
        self.adds_input = stride == 1 and channels_in == channels_out

    def forward(self, features: Tensor) -> Tensor:
        result = self.narrow(self.filter(self.widen(features)))
        return features + result if self.adds_input else result


def mobilenet() -> tuple[Layer, list[InvertedResidual]]:
    """The first layer, and the 17 blocks that follow it."""
    blocks, channels_in = [], 32
    for expansion, channels, count, first_stride in STAGES:
        for stride in [first_stride] + [1] * (count - 1):
            blocks.append(InvertedResidual(channels_in, channels, expansion, stride))
            channels_in = channels
    return full(3, 32, stride=2), blocks


def layers(*modules: nn.Module) -> list[Layer]:
    """Every `Layer` inside these modules, in order."""
    return [part for module in modules for part in module.modules() if isinstance(part, Layer)]


def load_imagenet(backbone: list[Layer]) -> None:
    """Transfer learning: give MobileNetV2, or its first layers, what it learnt from ImageNet."""
    weights = load_file(hf_hub_download(BACKBONE, "model.safetensors"))
    names = _published_names()[: len(backbone)]
    for layer, (convolution, norm) in zip(backbone, names, strict=True):
        layer.convolution.load_state_dict({"weight": weights[f"{convolution}.weight"]})
        layer.norm.load_state_dict(
            {name: weights[f"{norm}.{name}"] for name in layer.norm.state_dict()}
        )


def _published_names() -> list[tuple[str, str]]:
    """timm's names for each backbone layer's convolution and batch norm, in running order."""
    names = [("conv_stem", "bn1")]
    for stage, (expansion, _, count, _) in enumerate(STAGES):
        parts = ("conv_pw", "conv_dw", "conv_pwl") if expansion > 1 else ("conv_dw", "conv_pw")
        names += [
            (f"blocks.{stage}.{block}.{part}", f"blocks.{stage}.{block}.bn{number}")
            for block in range(count)
            for number, part in enumerate(parts, start=1)
        ]
    return [*names, ("conv_head", "bn2")]


def fold_batch_norms(finished: Iterable[Layer]) -> None:
    """Merge each batch norm into the convolution before it, which is exact once learning ends."""
    for layer in finished:
        if isinstance(layer.norm, nn.BatchNorm2d):
            layer.convolution = fuse_conv_bn_eval(layer.convolution.eval(), layer.norm.eval())
            layer.norm = nn.Identity()


def normalise(pictures: Tensor) -> Tensor:
    """RGB from 0 to 255, (B, 3, H, W), centred and scaled as the backbone saw ImageNet."""
    mean, std = pictures.new_tensor([IMAGENET_MEAN, IMAGENET_STD])[..., None, None]
    return ((pictures / 255 - mean) / std).contiguous(memory_format=torch.channels_last)

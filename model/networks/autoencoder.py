"""The Minecraft write-up's convolutional autoencoder."""

from dataclasses import dataclass
from typing import Literal

import torch
from torch import Tensor, nn
from torch.nn import functional as F

from ...core.progress import Progress
from .base import Batch, Inpainter, Inputs, Losses, Model, Objective, Outputs, Recipe
from .layers import conv_after_upsampling
from .losses import favouring_hole

TENSOR_CORE_CHANNELS = 64  # wide layers run fastest on a GPU at multiples of this
NARROW_CHANNELS = 8  # and narrow ones at multiples of this


@dataclass(frozen=True, kw_only=True)
class AutoencoderRecipe(Recipe):
    filters: int
    kernel_size: int = 7
    pixel_loss: Literal["bce", "mse"] = "bce"
    hole_weight: float = 1


class Autoencoder(Inpainter):
    """conv, pool, conv, pool, conv, upsample, conv, upsample, and a 3x3 to RGB with a sigmoid."""

    multiple = 4

    def __init__(self, recipe: AutoencoderRecipe) -> None:
        super().__init__()
        filters, kernel = recipe.filters, recipe.kernel_size
        self.encode1 = _glorot_conv(3, filters, kernel)
        self.encode2 = _glorot_conv(filters, filters, kernel)
        self.decode1 = _glorot_conv(filters, filters, kernel)
        self.decode2 = _glorot_conv(filters, filters, kernel)
        self.to_rgb = _glorot_conv(filters, 3, 3)

    def predict(self, inputs: Inputs) -> Outputs:
        return {"fill": self.logits(inputs.known, inputs.hole).sigmoid() * 2 - 1}

    def logits(self, image: Tensor, hole: Tensor) -> Tensor:
        features = (image + 1) / 2 * (1 - hole)  # colours in 0..1 around a black hole
        if features.is_cuda:
            features = F.pad(features, (0, 0, 0, 0, 0, _spare_channels(3)))
        # Pooling before the ReLU gives the same values, with a quarter as many to rectify.
        features = F.max_pool2d(F.conv2d(features, *_padded(self.encode1), padding="same"), 2).relu()
        features = F.max_pool2d(F.conv2d(features, *_padded(self.encode2), padding="same"), 2).relu()
        features = F.conv2d(features, *_padded(self.decode1), padding="same").relu()
        features = conv_after_upsampling(features, *_padded(self.decode2)).relu()
        return conv_after_upsampling(features, *_padded(self.to_rgb))[:, :3].float()


def _glorot_conv(channels_in: int, channels_out: int, kernel: int) -> nn.Conv2d:
    """Started as Keras starts it, since the write-up used Keras."""
    conv = nn.Conv2d(channels_in, channels_out, kernel)
    nn.init.xavier_uniform_(conv.weight)
    conv.bias = nn.Parameter(torch.zeros(channels_out))
    return conv


def _spare_channels(channels: int) -> int:
    return -channels % (TENSOR_CORE_CHANNELS if channels > TENSOR_CORE_CHANNELS else NARROW_CHANNELS)


def _padded(conv: nn.Conv2d) -> tuple[Tensor, Tensor]:
    """The weight and bias among zeros that change no result: an odd kernel, and channels that suit a GPU."""
    assert conv.bias is not None
    odd = 1 - conv.kernel_size[0] % 2
    on_gpu = conv.weight.is_cuda
    spare_in, spare_out = (
        _spare_channels(conv.in_channels) * on_gpu,
        _spare_channels(conv.out_channels) * on_gpu,
    )
    return F.pad(conv.weight, (odd, 0, odd, 0, 0, spare_in, 0, spare_out)), F.pad(conv.bias, (0, spare_out))


class AutoencoderObjective(Objective):
    network: Autoencoder

    def __init__(self, network: Autoencoder, recipe: AutoencoderRecipe, progress: Progress) -> None:
        super().__init__(network)
        self.recipe = recipe

    def forward(self, batch: Batch) -> Losses:
        logits, truth = self.network.logits(batch.image, batch.hole), (batch.image + 1) / 2
        if self.recipe.pixel_loss == "bce":
            errors = F.binary_cross_entropy_with_logits(logits, truth, reduction="none")
        else:
            errors = (logits.sigmoid() - truth).square()
        return {self.recipe.pixel_loss: favouring_hole(errors, batch.hole, self.recipe.hole_weight)}


MODEL = Model(
    Autoencoder,
    AutoencoderObjective,
    presets={
        "paper": AutoencoderRecipe(filters=300, batch_size=32, learning_rate=1e-3, warm_up_steps=200),
        "small": AutoencoderRecipe(
            filters=16, batch_size=4, learning_rate=2e-3, warm_up_steps=20, average_steps=50, hole_weight=20
        ),
    },
)

"""The Minecraft write-up's convolutional autoencoder."""

from dataclasses import dataclass
from typing import Literal

import torch
from torch import Tensor, nn
from torch.nn import functional as F

from ...core.progress import Progress
from ..tensors import as_picture
from .base import Batch, Inpainter, Inputs, Losses, Model, Objective, Outputs, Recipe
from .fourier import LargeConv
from .layers import aligned, conv_after_upsampling, conv_on_colours
from .losses import favouring_hole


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
        odd_kernel = kernel + 1 - kernel % 2  # as `aligned` makes it
        self.convolve, self.enlarge_and_convolve = (LargeConv(odd_kernel, filters, scale) for scale in (1, 2))

    def predict(self, inputs: Inputs) -> Outputs:
        return {"fill": self.logits(inputs.known, inputs.hole).sigmoid() * 2 - 1}

    def logits(self, image: Tensor, hole: Tensor) -> Tensor:
        features = (image + 1) / 2 * (1 - hole)  # colours in 0..1 around a black hole
        # Pooling before the ReLU gives the same values, with a quarter as many to rectify.
        features = F.max_pool2d(conv_on_colours(features, *aligned(self.encode1)), 2).relu()
        features = F.max_pool2d(self.convolve(features, *aligned(self.encode2)), 2).relu()
        features = self.convolve(features, *aligned(self.decode1)).relu()
        features = self.enlarge_and_convolve(features, *aligned(self.decode2)).relu()
        return as_picture(conv_after_upsampling(features, *aligned(self.to_rgb))[:, :3])


def _glorot_conv(channels_in: int, channels_out: int, kernel: int) -> nn.Conv2d:
    """Started as Keras starts it, since the write-up used Keras."""
    conv = nn.Conv2d(channels_in, channels_out, kernel)
    nn.init.xavier_uniform_(conv.weight)
    conv.bias = nn.Parameter(torch.zeros(channels_out))
    return conv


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
            filters=16,
            batch_size=8,
            learning_rate=1.2e-3,
            muon=True,
            warm_up_steps=20,
            average_steps=50,
            hole_weight=20,
        ),
    },
)

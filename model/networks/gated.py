"""The coarse-to-fine generator of gated convolutions, which DeepFill v2 and the two-stage GAN share."""

from collections.abc import Callable
from typing import Any

import torch
from torch import Tensor, nn
from torch.nn import functional as F

from ..tensors import paste
from .attention import contextual_attention
from .base import Inpainter, Inputs, Outputs
from .layers import UpConv

DILATIONS = (2, 4, 8, 16)
OPEN_GATE = 0.88  # the share that a gate passes at first
RANDOM_SHARE = 0.3  # of torch's usual first weights
SMALL_PRESET: dict[str, Any] = {  # of both models
    "width": 8,
    "critic_width": 8,
    "batch_size": 4,
    "learning_rate": 1.3e-3,
    "critic_learning_rate": 4e-4,
    "muon": True,
    "warm_up_steps": 20,
    "average_steps": 30,
    "adversarial_weight": 0.02,
    "hole_weight": 20,
}


class Gated(nn.Module):
    """Half of a convolution's channels carry features, and the other half say how much of each to pass."""

    def __init__(self, conv: nn.Conv2d, activation: Callable[[Tensor], Tensor] = F.elu) -> None:
        super().__init__()
        self.conv, self.activation = conv, activation

    def forward(self, features: Tensor) -> Tensor:
        values, gates = self.conv(features).chunk(2, 1)
        return self.activation(values) * gates.sigmoid()


def gated(
    channels_in: int,
    channels_out: int,
    kernel: int = 3,
    stride: int = 1,
    dilation: int = 1,
    activation: Callable[[Tensor], Tensor] = F.elu,
) -> Gated:
    padding = dilation * (kernel // 2)
    return Gated(nn.Conv2d(channels_in, 2 * channels_out, kernel, stride, padding, dilation), activation)


def encoder(channels_in: int, first: int, halved: int, second: int, quartered: int, deep: int) -> list[Gated]:
    """Down to a quarter of the resolution. The arguments are the channels after each layer."""
    return [
        gated(channels_in, first, kernel=5),
        gated(first, halved, stride=2),
        gated(halved, second),
        gated(second, quartered, stride=2),
        gated(quartered, deep),
    ]


def dilated(channels: int) -> list[Gated]:
    return [gated(channels, channels, dilation=dilation) for dilation in (1, *DILATIONS)]


def decoder(channels_in: int, width: int) -> nn.Sequential:
    return nn.Sequential(
        gated(channels_in, 4 * width),
        gated(4 * width, 4 * width),
        Gated(UpConv(4 * width, 4 * width)),
        gated(2 * width, 2 * width),
        Gated(UpConv(2 * width, 2 * width)),
        gated(width, width // 2),
        nn.Conv2d(width // 2, 3, 3, padding=1),
    )


class GatedGenerator(Inpainter):
    """A coarse fill, then a refinement by dilated convolutions beside contextual attention."""

    multiple = 8

    def __init__(self, width: int, takes_sketch: bool = False) -> None:
        """`width` is the channel count at full resolution. It doubles each time the resolution halves."""
        super().__init__()
        self.takes_sketch = takes_sketch
        mid, deep = 2 * width, 4 * width
        self.coarse_encoder = nn.Sequential(
            *encoder(5 + takes_sketch, width, mid, mid, deep, deep), *dilated(deep)
        )
        self.coarse_decoder = decoder(deep, width)
        self.dilated_branch = nn.Sequential(*encoder(3, width, width, mid, mid, deep), *dilated(deep))
        self.before_attention = nn.Sequential(
            *encoder(3, width, width, mid, deep, deep), gated(deep, deep, activation=F.relu)
        )
        self.after_attention = nn.Sequential(gated(deep, deep), gated(deep, deep))
        self.fine_decoder = decoder(2 * deep, width)
        self._start_near_identity()

    @torch.no_grad()
    def _start_near_identity(self) -> None:
        """The picture gets through every layer from step one. From random weights, green stays brown."""
        for weight in self.parameters():
            weight *= RANDOM_SHARE
        for conv in (layer.conv for layer in self.modules() if isinstance(layer, Gated)):
            values, _ = conv.weight.chunk(2)
            values += nn.init.dirac_(torch.empty_like(values)) / OPEN_GATE
            conv.get_parameter("bias").chunk(2)[1].fill_(OPEN_GATE).logit_()
        # Colours travel as 0..2, where ELU leaves them alone.
        for stage in (self.coarse_encoder, self.dilated_branch):
            stage.get_parameter("0.conv.bias")[:3] += 1
        for stage in (self.coarse_decoder, self.fine_decoder):
            weight, bias = stage[-1].parameters()
            weight += nn.init.dirac_(torch.empty_like(weight))
            bias.fill_(-1)

    def predict(self, inputs: Inputs) -> Outputs:
        known, hole = inputs.known, inputs.hole
        planes = [known, torch.ones_like(hole), hole]  # against the zero padding, the ones mark the border
        if self.takes_sketch:
            planes.append(torch.zeros_like(hole) if inputs.sketch is None else inputs.sketch * hole)
        coarse = self.coarse_decoder(self.coarse_encoder(torch.cat(planes, 1))).float().tanh()

        draft = paste(coarse, known, hole)
        borrowed = self.after_attention(contextual_attention(self.before_attention(draft), hole))
        fine = self.fine_decoder(torch.cat([self.dilated_branch(draft), borrowed], 1))
        return {"fill": fine.float().tanh(), "coarse": coarse}

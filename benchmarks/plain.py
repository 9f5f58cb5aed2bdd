"""The networks as a textbook would write them. Speed is measured, and results are checked, against these."""

import copy

import torch
from torch import Tensor, nn
from torch.nn import functional as F

from mcfill.model.networks.autoencoder import Autoencoder
from mcfill.model.networks.base import Objective
from mcfill.model.networks.gated import GatedGenerator
from mcfill.model.networks.layers import UpConv


def plain(objective: Objective) -> Objective:
    """A copy with the same weights and none of the shortcuts."""
    objective = copy.deepcopy(objective).to(memory_format=torch.contiguous_format)
    for module in objective.modules():
        if isinstance(module, Autoencoder):
            module.__class__ = PlainAutoencoder
        elif isinstance(module, UpConv):
            module.__class__ = PlainUpConv
        elif isinstance(module, GatedGenerator):
            module.attend = looped_attention
    return objective


class PlainUpConv(UpConv):
    def forward(self, input: Tensor) -> Tensor:
        return F.conv2d(F.interpolate(input, scale_factor=2), self.weight, self.bias, padding=1)


class PlainAutoencoder(Autoencoder):
    def logits(self, image: Tensor, hole: Tensor) -> Tensor:
        def same(conv: nn.Conv2d, features: Tensor) -> Tensor:
            return F.conv2d(features, conv.weight, conv.bias, padding="same")

        features = (image + 1) / 2 * (1 - hole)
        features = F.max_pool2d(same(self.encode1, features).relu(), 2)
        features = F.max_pool2d(same(self.encode2, features).relu(), 2)
        features = F.interpolate(same(self.decode1, features).relu(), scale_factor=2)
        features = F.interpolate(same(self.decode2, features).relu(), scale_factor=2)
        return same(self.to_rgb, features)


def looped_attention(features: Tensor, hole: Tensor) -> Tensor:
    """Contextual attention as published: each image is convolved with its own patches."""
    return torch.cat([_attend(*pair) for pair in zip(features.split(1), hole.split(1), strict=True)])


def _attend(features: Tensor, hole: Tensor) -> Tensor:
    def kernels(image: Tensor, size: int, stride: int) -> Tensor:
        return F.unfold(image, size, padding=1, stride=stride)[0].T.reshape(-1, image.shape[1], size, size)

    coarse = F.interpolate(features, scale_factor=0.5)
    height, width = coarse.shape[2:]
    keys = kernels(coarse, 3, 1)
    keys = keys / keys.flatten(1).norm(dim=1).clamp(min=1e-4).view(-1, 1, 1, 1)
    scores = F.conv2d(coarse, keys, padding=1).reshape(height, width, height, width)  # key, then query

    diagonal = torch.eye(3, device=features.device, dtype=features.dtype)[None, None]
    along = F.conv2d(scores.permute(0, 2, 1, 3).reshape(-1, 1, width, width), diagonal, padding=1)
    down = along.view(height, height, width, width).permute(2, 3, 0, 1).reshape(-1, 1, height, height)
    scores = F.conv2d(down, diagonal, padding=1).view(width, width, height, height).permute(2, 0, 3, 1)

    usable = (kernels(F.interpolate(hole, (height, width)), 3, 1).sum((1, 2, 3)) == 0).view(1, -1, 1, 1)
    weights = (scores.reshape(1, -1, height, width) * usable * 10).softmax(1) * usable
    return F.conv_transpose2d(weights, kernels(features, 4, 2), stride=2, padding=1) / 4

import torch
from hypothesis import given
from hypothesis import strategies as st
from torch.nn import functional as F
from torch.utils.flop_counter import FlopCounterMode

from mcfill.model.networks import MODELS
from mcfill.model.networks.fourier import KERNELS, FourierConv


def errors(kernel, scale, features, in_bfloat16=False):
    """Of the output and the three gradients, relative to a direct convolution in float64."""
    torch.manual_seed(0)
    inputs = [features, torch.randn(3, features.shape[1], kernel, kernel), torch.randn(3)]
    image, weight, bias = exact = [part.double().requires_grad_() for part in inputs]
    expected = F.conv2d(F.interpolate(image, scale_factor=scale), weight, bias, padding="same")
    with torch.autocast("cpu", torch.bfloat16, enabled=in_bfloat16):
        found = FourierConv(kernel, scale)(*(part.requires_grad_() for part in inputs))
    assert found.shape == expected.shape
    upstream = torch.randn_like(found)
    found = (found, *torch.autograd.grad(found, inputs, upstream))
    expected = (expected, *torch.autograd.grad(expected, exact, upstream.double()))
    return [(ours - theirs).norm() / theirs.norm() for ours, theirs in zip(found, expected, strict=True)]


@given(st.sampled_from(KERNELS), st.sampled_from([1, 2]), st.integers(1, 35), st.integers(1, 35))
def test_it_equals_the_direct_convolution_at_any_size(kernel, scale, height, width):
    features = torch.randn(2, 2, height, width, generator=torch.Generator().manual_seed(1))
    assert max(errors(kernel, scale, features)) < 1e-5


def test_in_bfloat16_it_is_good_to_a_few_roundings():
    features = 1 + torch.randn(2, 32, 32, 32, generator=torch.Generator().manual_seed(1)) / 10
    assert max(errors(7, 1, features, in_bfloat16=True) + errors(7, 2, features, in_bfloat16=True)) < 0.01


def test_the_paper_autoencoder_trains_on_a_third_of_the_work_of_a_fill():
    recipe = MODELS["autoencoder"].presets["paper"]
    network = MODELS["autoencoder"].network(recipe).to("meta")
    image, counts = torch.empty(recipe.batch_size, 3, recipe.size, recipe.size, device="meta"), []
    for is_training in (True, False):
        with torch.set_grad_enabled(is_training), FlopCounterMode(display=False) as counter:
            network(image, image[:, :1])
        counts.append(counter.get_total_flops())
    assert counts[0] < counts[1] / 3

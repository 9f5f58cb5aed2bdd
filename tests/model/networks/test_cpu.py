import subprocess
import sys

import pytest
import torch
from torch.nn import functional as F

from mcfill.model.networks import cpu
from mcfill.model.networks.gated import Gated, gated
from mcfill.model.networks.layers import UpConv


def gated_elu(pairs):
    return F.elu(pairs[:, 0::2]) * pairs[:, 1::2].sigmoid()


PAIRS = {
    "gate": (cpu._Gate.apply, gated_elu),
    "layer norm": (cpu.layer_norm, lambda rows: F.layer_norm(rows, rows.shape[-1:])),
    "instance norm": (cpu.instance_norm, F.instance_norm),
}


def assert_same_function(fast, textbook, *inputs):
    """In value and gradient, to within a few roundings to bfloat16."""
    ours, theirs = (
        [part.bfloat16().to(dtype).requires_grad_() for part in inputs]
        for dtype in (torch.bfloat16, torch.float64)
    )
    found, expected = fast(*ours), textbook(*theirs)
    upstream = torch.randn(expected.shape).bfloat16()
    found = (found, *torch.autograd.grad(found, ours, upstream))
    expected = (expected, *torch.autograd.grad(expected, theirs, upstream.double()))
    for value, exact in zip(found, expected, strict=True):
        torch.testing.assert_close(value.double(), exact, rtol=0.01, atol=0.015 * exact.abs().max().item())


@pytest.mark.parametrize("name", PAIRS)
@pytest.mark.parametrize("shape", [(1, 2, 3, 5), (2, 16, 6, 16), (3, 42, 4, 37)])
@pytest.mark.parametrize("scale", [0.01, 1, 300])
@pytest.mark.parametrize("layout", [torch.contiguous_format, torch.channels_last])
def test_activations_and_norms_equal_torchs(name, shape, scale, layout):
    torch.manual_seed(0)
    assert_same_function(*PAIRS[name], scale * (torch.randn(shape) + 0.5).contiguous(memory_format=layout))


def test_a_place_whose_features_are_all_alike_normalises_to_zero():
    rows = torch.linspace(-900, 900, 500).bfloat16()[:, None].expand(-1, 37)
    assert cpu.layer_norm(rows).abs().max() < 0.05


@pytest.mark.parametrize(
    "make", [lambda: gated(3, 1), lambda: gated(3, 21, 5, 2), lambda: Gated(UpConv(3, 8))]
)
@pytest.mark.parametrize("scale", [0.01, 1, 300])
@pytest.mark.parametrize("layout", [torch.contiguous_format, torch.channels_last])
def test_a_gated_convolution_equals_the_textbook_one(make, scale, layout):
    torch.manual_seed(0)
    layer = make().to(memory_format=layout)
    layer.conv.weight.data.mul_(32).round_().div_(32)  # so that both sides round them alike
    inputs = (scale * torch.randn(2, 3, 10, 17)).contiguous(memory_format=layout).requires_grad_()
    with torch.autocast("cpu", torch.bfloat16):
        ours, (values, gates) = cpu.gated_conv(layer.conv, inputs), layer.conv(inputs).float().chunk(2, 1)
    upstream = torch.randn_like(ours)
    found, expected = (
        (output.float(), *torch.autograd.grad(output, [inputs, *layer.parameters()], upstream.to(output)))
        for output in (ours, F.elu(values) * gates.sigmoid())
    )
    for value, exact in zip(found, expected, strict=True):
        assert (value - exact).norm() < 0.02 * exact.norm()


@pytest.mark.parametrize("places", [50, cpu.MOST_ATTENDED_PLACES + 1])
def test_attention_equals_torchs(places):
    torch.manual_seed(0)
    assert_same_function(cpu.attention, F.scaled_dot_product_attention, *torch.randn(3, 1, 2, places, 32))


def test_a_bias_goes_to_its_channel():
    torch.manual_seed(0)
    features = torch.randn(2, 5, 4, 6).contiguous(memory_format=torch.channels_last)
    assert_same_function(cpu.add_bias, lambda x, bias: x + bias[:, None, None], features, torch.randn(5))


def test_the_kernels_leave_torchs_thread_count_alone():
    code = (
        "import torch; from mcfill.model.networks import cpu; torch.set_num_threads(1); "
        "cpu.layer_norm(torch.ones(4, 4).bfloat16()); print(torch.get_num_threads())"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "1\n"

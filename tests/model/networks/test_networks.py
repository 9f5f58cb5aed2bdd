import copy
from dataclasses import replace

import numpy as np
import pytest
import torch
from scipy import ndimage
from skimage import data, feature
from torch.nn import functional as F

from mcfill.core.progress import SILENT
from mcfill.model import speed
from mcfill.model.masks import squares
from mcfill.model.networks import MODELS, edges, unet
from mcfill.model.networks.attention import contextual_attention
from mcfill.model.networks.base import Batch
from mcfill.model.networks.critics import PatchCritic

CPU = torch.device("cpu")


@pytest.fixture(autouse=True)
def offline(random_vgg):
    """EdgeConnect's losses need a VGG16, but nothing here needs a trained one."""


def objective_of(name, **changes):
    torch.manual_seed(0)
    model = MODELS[name]
    recipe = replace(model.presets["small"], **changes)
    return model.objective(model.network(recipe), recipe, SILENT)


def random_batch(dtype=torch.float32):
    generator = torch.Generator().manual_seed(0)
    image = torch.rand(2, 3, 48, 48, generator=generator) * 2 - 1
    hole = squares(2, 48, generator, most=1)[:, None]
    noise = torch.randn(hole.shape, generator=generator)
    return Batch(*(part.to(dtype) for part in (image, hole, noise, torch.tensor(0.9))))


def gradients(module, loss):
    weights = {name: weight for name, weight in module.named_parameters() if weight.requires_grad}
    found = torch.autograd.grad(loss, list(weights.values()), retain_graph=True, allow_unused=True)
    return {
        name: gradient
        for name, gradient in zip(weights, found, strict=True)
        if gradient is not None and gradient.any()
    }


@pytest.mark.parametrize(
    ("name", "published", "tolerance"),
    [
        ("autoencoder", 300 * (3 * 49 + 1) + 3 * 300 * (300 * 49 + 1) + 3 * (300 * 9 + 1), 0),
        ("two-stage", 12e6, 0.07),
        ("deepfill", 4_052_478, 0),
        ("edgeconnect", 21_535_684, 0),
    ],
)
def test_paper_presets_have_the_published_size(name, published, tolerance):
    network = MODELS[name].network(MODELS[name].presets["paper"])
    assert sum(weight.numel() for weight in network.parameters()) == pytest.approx(published, rel=tolerance)


@pytest.mark.parametrize("name", MODELS)
def test_no_network_sees_the_hole(name):
    network = MODELS[name].network(MODELS[name].presets["small"]).eval()
    image, hole, noise, _ = (part[..., :32] if part.ndim else part for part in random_batch())
    outputs, blind = (
        network(image, hole, noise),
        network(image.masked_fill(hole.bool(), torch.nan), hole, noise),
    )
    assert outputs["fill"].shape == image.shape
    assert all(torch.equal(outputs[stage], blind[stage]) for stage in outputs)


@pytest.mark.parametrize(
    ("name", "changes", "device_type"),
    [
        ("autoencoder", {}, "cuda"),
        ("autoencoder", {"kernel_size": 6, "filters": 5}, "cuda"),
        ("autoencoder", {"kernel_size": 4, "filters": 99}, "cuda"),
        ("autoencoder", {"kernel_size": 4, "filters": 99}, "cpu"),  # by Fourier transforms
        ("two-stage", {}, "cpu"),
        ("two-stage", {}, "cuda"),
        ("unet", {}, "cuda"),
    ],
)
@pytest.mark.filterwarnings("ignore:Using padding='same'")
def test_swapped_layers_give_the_plain_losses_and_gradients(name, changes, device_type):
    slow = objective_of(name, **changes).eval()
    if name == "autoencoder":  # at exactly zero, as in the hole at the start, a ReLU has no one gradient
        torch.nn.init.normal_(slow.network.encode2.bias, std=0.01)
    fast = copy.deepcopy(slow)
    speed.swap_training_layers(fast.network, device_type)
    assert set(map(type, fast.modules())) != set(map(type, slow.modules()))
    ours, theirs = (sum(objective(random_batch()).values()) for objective in (fast, slow))
    assert ours.item() == pytest.approx(theirs.item(), rel=1e-5)
    ours, theirs = gradients(fast, ours), gradients(slow, theirs)
    assert ours.keys() == theirs.keys()
    assert all((ours[key] - theirs[key]).norm() <= 2e-3 * theirs[key].norm() for key in ours)


def looped_attention(features, hole):
    """Contextual attention as published: each image is convolved with its own patches."""
    return torch.cat([_attend(*pair) for pair in zip(features.split(1), hole.split(1), strict=True)])


def _attend(features, hole):
    def kernels(image, size, stride):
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


@pytest.mark.parametrize("name", ["autoencoder", "two-stage", "unet"])
def test_the_copy_for_filling_gives_the_plain_outputs(name, monkeypatch):
    monkeypatch.setattr(speed, "has_bfloat16", lambda device: False)
    network, (image, hole, _, _) = objective_of(name).network.eval(), random_batch()
    frozen = speed.for_filling(network, CPU)
    torch.testing.assert_close(frozen(image, hole), network(image, hole), atol=1e-4, rtol=0)


def test_batched_attention_equals_the_published_loop():
    torch.manual_seed(0)
    features, hole = torch.randn(2, 5, 12, 16) / 20, torch.zeros(2, 1, 48, 64)
    hole[0, :, 8:24, 16:30] = hole[1, :, 30:, :20] = 1
    ours, theirs = (
        attend(features.requires_grad_(), hole) for attend in (contextual_attention, looped_attention)
    )
    torch.testing.assert_close(ours, theirs)
    upstream = torch.randn_like(ours)
    torch.testing.assert_close(
        *(torch.autograd.grad(output, features, upstream) for output in (ours, theirs))
    )


@pytest.mark.parametrize("name", ["two-stage", "deepfill", "edgeconnect", "unet"])
def test_each_loss_trains_only_its_own_side(name):
    objective = objective_of(name)
    for term, loss in objective(random_batch()).items():
        sides = {weight.split(".")[0] for weight in gradients(objective, loss)}
        assert sides == {"critics" if term.endswith("critic") else "network"}, term


def test_an_untrained_gated_generator_passes_every_hue_through():
    colours = torch.eye(3).view(3, 3, 1, 1).expand(-1, -1, 32, 32) - 0.5
    for output in objective_of("two-stage").network(colours, torch.zeros(3, 1, 32, 32)).values():
        assert output.mean((2, 3)).argmax(1).tolist() == [0, 1, 2]


def test_deepfill_heeds_a_sketch_only_in_the_hole():
    network, (image, hole, _, _) = objective_of("deepfill", sketch=True).network, random_batch()
    plain_fill, inside, outside = (
        network(image, hole, sketch=lines)["fill"] for lines in (None, hole, 1 - hole)
    )
    assert torch.equal(plain_fill, outside) and not torch.equal(plain_fill, inside)


@pytest.mark.parametrize(
    ("operator", "filters"),
    [
        ("sobel", [lambda x: ndimage.sobel(x, 0), lambda x: ndimage.sobel(x, 1)]),
        ("prewitt", [lambda x: ndimage.prewitt(x, 0), lambda x: ndimage.prewitt(x, 1)]),
        ("laplace", [ndimage.laplace]),
        ("roberts", [lambda x: x[:-1, :-1] - x[1:, 1:], lambda x: x[:-1, 1:] - x[1:, :-1]]),
    ],
)
def test_edge_losses_equal_scipys_filters(operator, filters):
    fill, truth = np.random.default_rng(0).random((2, 20, 20))
    ours, theirs = (ndimage.gaussian_filter(picture, 1, radius=2)[2:-2, 2:-2] for picture in (fill, truth))
    inside = np.s_[:, :] if operator == "roberts" else np.s_[1:-1, 1:-1]
    expected = sum(np.abs(edge(ours) - edge(theirs))[inside].mean() for edge in filters)
    loss = edges.edge_loss(torch.tensor(fill)[None, None], torch.tensor(truth)[None, None], operator, (5, 1))
    assert loss.item() == pytest.approx(expected)


@pytest.mark.parametrize("operator", edges.OPERATORS)
def test_edge_losses_have_the_gradients_of_finite_differences(operator):
    fill, truth = torch.rand(2, 1, 2, 9, 11, dtype=torch.float64, generator=torch.Generator().manual_seed(0))
    assert torch.autograd.gradcheck(edges.edge_loss, (fill.requires_grad_(), truth, operator, (3, 1)))


def test_canny_finds_scikit_images_edges():
    picture, seen = data.camera()[::4, ::4] / 255, np.ones((128, 128), bool)
    seen[40:70, 50:90] = False
    theirs = feature.canny(picture, sigma=2, mask=seen)
    ours = edges.canny(*(torch.tensor(plane, dtype=torch.float32)[None, None] for plane in (picture, seen)))
    ours = ours[0, 0].numpy() > 0
    assert not ours[~seen].any()
    for found, reference in ((ours, theirs), (theirs, ours)):  # its thinning interpolates, so allow a pixel
        assert ndimage.binary_dilation(reference, np.ones((3, 3)))[found].mean() > 0.95


def test_a_critic_that_shrinks_to_one_pixel_has_true_gradients():
    critic = PatchCritic(32, [(32, 5, 2)]).eval().to(memory_format=torch.channels_last)
    real, fake = torch.randn(2, 2, 32, 1, 1, generator=torch.Generator().manual_seed(0))
    exact = gradients(critic, critic(real, fake).real.sum())
    for size in range(8, 18):
        with torch.autocast("cpu", torch.bfloat16):
            loss = critic(real, fake).real.sum()
        [torch.full([2**size], torch.nan) for _ in range(20)]  # what is freed next holds NaN
        for name, gradient in gradients(critic, loss).items():
            torch.testing.assert_close(gradient, exact[name], atol=0.05 * exact[name].abs().max(), rtol=0)


@pytest.mark.parametrize("name", MODELS)
def test_a_step_in_bfloat16_follows_the_plain_one(name):
    slow = objective_of(name).eval()
    fast = speed.for_training(copy.deepcopy(slow), CPU)
    with torch.autocast("cpu", torch.bfloat16):
        ours = sum(fast(random_batch()).values())
    theirs = sum(slow(random_batch()).values())
    assert ours.item() == pytest.approx(theirs.item(), rel=0.01)
    ours, theirs = (
        torch.cat([gradient.flatten() for gradient in torch.autograd.grad(loss, [*network.parameters()])])
        for network, loss in ((fast.network, ours), (slow.network, theirs))
    )
    assert (ours - theirs).norm() < 0.15 * theirs.norm()


def test_feature_distance_is_that_of_unit_vectors():
    ours, theirs = torch.randn(2, 2, 8, 5, 5, generator=torch.Generator().manual_seed(0)).abs()
    expected = (F.normalize(ours) - F.normalize(theirs)).square().sum(1).mean()
    torch.testing.assert_close(unet._feature_distance(ours, theirs), expected)

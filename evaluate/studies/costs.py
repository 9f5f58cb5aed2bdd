"""What does each filler cost: time, parameters and arithmetic?"""

from pathlib import Path

import torch
from torch.nn.attention import SDPBackend, sdpa_kernel
from torch.utils.flop_counter import FlopCounterMode

from ...core.files import write_csv
from ...model.devices import describe
from ...model.fillers.base import Filler
from ...model.fillers.network import NetworkFiller
from ...model.networks.base import Inpainter
from ..report import Section, Table
from ..trial import Trial
from .finding import Finding

COLUMNS = {  # key: heading, scale and style
    "seconds_per_image": ("Time per image (ms)", 1e3, ".2f"),
    "parameters": ("Parameters (millions)", 1e-6, ".2f"),
    "flops": ("GFLOP per image", 1e-9, ".2f"),
    "training_seconds": ("Trained for (s)", 1, ",.0f"),
    "training_images": ("Images seen", 1, ",.0f"),
}


def study_costs(trial: Trial, device: torch.device, folder: Path) -> Finding:
    size = trial.samples.size
    costs = {
        filler.name: {"seconds_per_image": trial.seconds[filler.name], **_network_costs(filler, size)}
        for filler in trial.fillers
        if filler.name in trial.models
    }
    names = sorted(costs, key=trial.seconds.__getitem__)
    write_csv(
        folder / "costs.csv", [{"model": n, **{key: costs[n].get(key) for key in COLUMNS}} for n in names]
    )
    table = Table(
        columns=["Filler", *(heading for heading, _, _ in COLUMNS.values())],
        rows=[[name, *(_cell(costs[name], key) for key in COLUMNS)] for name in names],
        note=f"At {size} px, in batches. Networks ran on {describe(device)}, and other fillers on the CPU. "
        "A multiplication and an addition are two FLOPs. Discriminators are not counted.",
    )
    times = "; ".join(f"{name}, {trial.seconds[name] * 1000:.3g} ms" for name in names)
    answer = [f"Time per image: {times}."]
    return Finding(
        Section(question="What does each cost?", answer=answer, blocks=[table], files=["costs.csv"]), costs
    )


def count_flops(network: Inpainter, size: int) -> int:
    """Of the convolutions and matrix products that fill one image."""
    side, device = -(-size // network.multiple) * network.multiple, next(network.parameters()).device
    image, hole = torch.zeros(1, 3, side, side, device=device), torch.zeros(1, 1, side, side, device=device)
    # The counter cannot see into fused attention.
    with torch.no_grad(), sdpa_kernel(SDPBackend.MATH), FlopCounterMode(display=False) as counter:
        network(image, hole)
    return counter.get_total_flops()


def _network_costs(filler: Filler, size: int) -> dict[str, float]:
    costs: dict[str, float] = {}
    if parameters := filler.parameter_count():
        costs["parameters"] = parameters
    if isinstance(filler, NetworkFiller):
        costs["flops"] = count_flops(filler.network, size)
        if filler.header:
            costs |= {"training_seconds": filler.header.seconds, "training_images": filler.header.images}
    return costs


def _cell(costs: dict[str, float], key: str) -> str:
    _, scale, style = COLUMNS[key]
    return f"{costs[key] * scale:{style}}" if key in costs else ""

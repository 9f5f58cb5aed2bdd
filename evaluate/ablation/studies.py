"""What is compared, and what each source found. Add a study by adding an entry."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from ...core.errors import unknown_choice
from ...model.networks.autoencoder import AutoencoderRecipe
from ...model.networks.base import Recipe


@dataclass(frozen=True)
class Arm:
    """One setting of a study."""

    label: str
    changes: Mapping[str, Any]  # to the model's recipe
    published_psnr: float | None = None  # the two-stage paper's, on faces with masks of 10-20%


@dataclass(frozen=True)
class Study:
    name: str
    question: str
    model: str
    claim: str  # what the source says of the first arm, against which the others are measured
    arms: Sequence[Arm]


def _gaussians(coarse: tuple[int, float], fine: tuple[int, float], published_psnr: float) -> Arm:
    label = ", then ".join(f"size {size} sigma {sigma:g}" for size, sigma in (coarse, fine))
    return Arm(label, {"coarse_blur": coarse, "fine_blur": fine}, published_psnr)


NO_EDGE_LOSS = Arm("no edge loss", {"edge_operator": "none"}, 30.544)

TWO_STAGE_STUDIES = (
    Study(
        "operators",
        "Which edge operator makes the best loss?",
        "two-stage",
        "The two-stage paper (Table 1) puts Sobel first.",
        [
            Arm("Sobel", {"edge_operator": "sobel"}, 32.42),
            Arm("Prewitt", {"edge_operator": "prewitt"}, 31.96),
            Arm("Roberts", {"edge_operator": "roberts"}, 31.88),
            Arm("Laplace", {"edge_operator": "laplace"}, 31.34),
            NO_EDGE_LOSS,
        ],
    ),
    Study(
        "gaussians",
        "Which Gaussian kernels suit the two stages?",
        "two-stage",
        "The two-stage paper (Table 2) puts size 5 and then size 3 first, both with sigma 1.",
        [
            _gaussians((5, 1.0), (3, 1.0), 32.420),
            _gaussians((5, 1.0), (3, 2.0), 32.050),
            _gaussians((3, 0.5), (3, 1.0), 32.179),
            _gaussians((3, 0.5), (3, 2.0), 32.354),
            _gaussians((5, 0.5), (3, 1.0), 32.126),
            _gaussians((5, 0.5), (3, 2.0), 32.315),
            NO_EDGE_LOSS,
        ],
    ),
    Study(
        "critics",
        "Are a global and a local PatchGAN better than one?",
        "two-stage",
        "The two-stage paper (Table 3, which has no edge loss) puts the pair ahead by 0.03 dB.",
        [
            Arm("global and local", {"edge_operator": "none", "critics": "global-local"}, 30.544),
            Arm("one PatchGAN", {"edge_operator": "none", "critics": "single"}, 30.512),
        ],
    ),
    Study(
        "adversarial",
        "How much should the discriminators count?",
        "two-stage",
        "The two-stage paper uses 0.5 and tries nothing else. PSNR favours blur, and so the lower weight.",
        [Arm(f"weight {weight:g}", {"adversarial_weight": weight}) for weight in (0.5, 0.02)],
    ),
)


def _autoencoder_studies(filters: int) -> tuple[Study, ...]:
    counts = dict.fromkeys([filters, max(1, filters // 2), max(1, filters // 4)])
    return (
        Study(
            "kernel",
            "Do larger kernels handle larger holes?",
            "autoencoder",
            "The Minecraft write-up saw a gain from 5 to 6, and again to 7.",
            [Arm(f"{side}x{side}", {"kernel_size": side}) for side in (7, 6, 5, 3)],
        ),
        Study(
            "filters",
            "Do more filters handle larger holes?",
            "autoencoder",
            "The Minecraft write-up found that more filters give better pictures.",
            [Arm(f"{count} filters", {"filters": count}) for count in counts],
        ),
        Study(
            "loss",
            "Is binary cross-entropy a better loss than the mean squared error?",
            "autoencoder",
            "The Minecraft write-up chose BCE because its values were easier to read.",
            [Arm(loss.upper(), {"pixel_loss": loss}) for loss in ("bce", "mse")],
        ),
    )


def chosen_studies(names: Sequence[str], autoencoder: Recipe) -> list[Study]:
    """The studies of those names, or all. The filter counts follow the autoencoder's recipe."""
    assert isinstance(autoencoder, AutoencoderRecipe)
    studies = {
        study.name: study for study in (*TWO_STAGE_STUDIES, *_autoencoder_studies(autoencoder.filters))
    }
    for name in names:
        if name not in studies:
            raise unknown_choice("study", name, studies)
    return [studies[name] for name in dict.fromkeys(names or studies)]

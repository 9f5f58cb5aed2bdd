"""The two-stage GAN: edge losses on both stages, and a global and a local PatchGAN."""

from dataclasses import dataclass
from typing import Literal

from torch.nn import functional as F

from ...core.progress import Progress
from ..tensors import paste
from .base import Batch, Losses, Model, Objective, Recipe
from .critics import logistic_losses, patch_gan
from .edges import edge_loss
from .gated import SMALL_PRESET, GatedGenerator
from .losses import favouring_hole, hole_weights


@dataclass(frozen=True, kw_only=True)
class TwoStageRecipe(Recipe):
    width: int
    critic_width: int
    edge_operator: Literal["sobel", "laplace", "roberts", "prewitt", "none"] = "sobel"
    coarse_blur: tuple[int, float] = (5, 1.0)  # the Gaussian's size and sigma
    fine_blur: tuple[int, float] = (3, 1.0)
    critics: Literal["global-local", "single"] = "global-local"
    adversarial_weight: float = 0.5  # of each critic's term
    hole_weight: float = 1


class TwoStageObjective(Objective):
    def __init__(self, network: GatedGenerator, recipe: TwoStageRecipe, progress: Progress) -> None:
        super().__init__(network)
        self.recipe = recipe
        self.critics["global"] = patch_gan(3, recipe.critic_width, halvings=3)
        if recipe.critics == "global-local":
            self.critics["local"] = patch_gan(3, recipe.critic_width, halvings=2)

    def forward(self, batch: Batch) -> Losses:
        recipe, truth = self.recipe, batch.image
        outputs = self.network(truth, batch.hole)
        losses = {}
        for stage, blur in (("coarse", recipe.coarse_blur), ("fill", recipe.fine_blur)):
            errors = (outputs[stage] - truth).abs()
            losses[f"{stage} L1"] = favouring_hole(errors, batch.hole, recipe.hole_weight)
            if recipe.edge_operator != "none":
                losses[f"{stage} edges"] = edge_loss(outputs[stage], truth, recipe.edge_operator, blur)

        shown = {"global": paste(outputs["fill"], truth, batch.hole), "local": outputs["fill"]}
        weight = recipe.adversarial_weight * 2 / len(self.critics)  # a lone critic carries the weight of both
        for name, critic in self.critics.items():
            judged = critic(truth, shown[name])
            patches = F.adaptive_avg_pool2d(batch.hole, judged.real.shape[2:])
            fooling, losses[f"{name} critic"] = logistic_losses(
                judged, hole_weights(patches, recipe.hole_weight)
            )
            losses[f"{name} adversarial"] = weight * fooling
        return losses


MODEL = Model(
    lambda recipe: GatedGenerator(recipe.width),
    TwoStageObjective,
    presets={
        "paper": TwoStageRecipe(
            width=40,
            critic_width=64,
            size=256,
            batch_size=8,
            learning_rate=1e-4,
            critic_learning_rate=1e-4,
            betas=(0.5, 0.999),
        ),
        "medium": TwoStageRecipe(
            width=16,
            critic_width=24,
            size=96,
            large_every=5,
            batch_size=6,
            learning_rate=1e-3,
            critic_learning_rate=1e-3,
            betas=(0.9, 0.99),
            critic_betas=(0.0, 0.99),
            muon=True,
            critic_muon=True,
            warm_up_steps=50,
            decay_share=0.6,
            average_steps=300,
            gradient_clip=1,
            augment=True,
            adversarial_weight=0.1,
            hole_weight=10,
        ),
        "small": TwoStageRecipe(**SMALL_PRESET),
    },
)

"""Everything that training changes: weights, optimisers and the weights' exponential moving average (EMA)."""

import copy

import torch
from torch import Tensor, nn
from torch.optim.swa_utils import get_ema_multi_avg_fn

from ..networks.base import Objective, Recipe
from .muon import Muon, suits_muon

EARLY_EMA_SHARE = 0.1  # until it reaches its full length, the EMA spans this share of the steps
FASTEST_RECOVERY = 1.05  # a step, of a learning rate that had decayed when the run got a larger budget
CRITICS_OPTIMISERS = ("critics", "critics muon")  # as checkpoints name them


class Learner:
    def __init__(self, objective: Objective, recipe: Recipe, device: torch.device) -> None:
        self.objective, self.recipe = objective, recipe
        self.ema = copy.deepcopy(objective.network).eval().requires_grad_(False)
        pairs = zip(self.ema.state_dict().values(), objective.network.state_dict().values(), strict=True)
        floats = [(ema, latest) for ema, latest in pairs if ema.is_floating_point()]  # not a norm's counter
        self._averaged, self._latest = map(list, zip(*floats, strict=True))
        on_gpu = device.type == "cuda"

        def rate() -> float | Tensor:  # a CUDA graph can follow a changing rate only through a tensor
            return torch.zeros((), device=device) if on_gpu else 0.0

        def optimisers(
            module: nn.Module, muon: bool, betas: tuple[float, float], names: tuple[str, str]
        ) -> dict[str, torch.optim.Optimizer]:
            matrices = [weight for weight in module.parameters() if muon and suits_muon(weight)]
            others = [weight for weight in module.parameters() if not (muon and suits_muon(weight))]
            adam = torch.optim.Adam(others, rate(), betas, fused=True, capturable=on_gpu)
            return {names[0]: adam, names[1]: Muon(matrices, rate())} if matrices else {names[0]: adam}

        self.optimisers = optimisers(objective.network, recipe.muon, recipe.betas, ("adam", "muon"))
        if objective.critics:
            self.optimisers |= optimisers(
                objective.critics, recipe.critic_muon, recipe.critic_betas, CRITICS_OPTIMISERS
            )

    def schedule(self, step: int, spent: float, last_decay: float) -> float:
        """Set the learning rates for this step: a warm-up, a plateau, and a decay to zero at the end.

        `spent` is the share of the budget. Returns the decay's factor, which the next call is given.
        """
        recipe, decay = self.recipe, 1.0
        if recipe.decay_share:
            decay = min(1, (1 - spent) / recipe.decay_share, FASTEST_RECOVERY * last_decay)
        share = decay * min(1, (step + 1) / (recipe.warm_up_steps + 1))
        for name, optimiser in self.optimisers.items():
            rate = share * (
                recipe.critic_learning_rate if name in CRITICS_OPTIMISERS else recipe.learning_rate
            )
            for group in optimiser.param_groups:
                group["lr"] = group["lr"].fill_(rate) if isinstance(group["lr"], Tensor) else rate
        return decay

    def apply_gradients(self) -> None:
        if self.recipe.gradient_clip:
            nn.utils.clip_grad_norm_(self.objective.network.parameters(), self.recipe.gradient_clip)
        for optimiser in self.optimisers.values():
            optimiser.step()

    def update_ema(self, step: int) -> None:
        span = min(self.recipe.average_steps, 1 + EARLY_EMA_SHARE * step)
        get_ema_multi_avg_fn(1 - 1 / span)(self._averaged, self._latest, None)

    def state(self) -> dict[str, Tensor]:
        """All that a resumed run needs, under flat names."""
        state = self._trained_modules().state_dict()
        for name, optimiser in self.optimisers.items():
            for index, moments in optimiser.state_dict()["state"].items():
                state |= {f"{name}/{index}/{key}": tensor for key, tensor in moments.items()}
        return state

    def restore(self, state: dict[str, Tensor]) -> None:
        self._trained_modules().load_state_dict(
            {key: value for key, value in state.items() if "/" not in key}
        )
        for name, optimiser in self.optimisers.items():
            weights = [weight for group in optimiser.param_groups for weight in group["params"]]
            saved = optimiser.state_dict()
            for flat_name, tensor in state.items():
                if flat_name.startswith(f"{name}/"):
                    _, index, key = flat_name.split("/")
                    saved["state"].setdefault(int(index), {})[key] = _laid_out_as(weights[int(index)], tensor)
            optimiser.load_state_dict(saved)

    def _trained_modules(self) -> nn.Module:
        objective = self.objective
        return nn.ModuleDict(
            {"network": objective.network, "critics": objective.critics, "average": self.ema}
        )


def _laid_out_as(weight: Tensor, moment: Tensor) -> Tensor:
    """Fused Adam walks a weight and its moments in memory order, and files do not keep channels-last."""
    return torch.empty_like(weight).copy_(moment) if moment.shape == weight.shape else moment

"""Where the stages leave their files for one another."""

from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Workdir:
    root: Path = Path("out")

    @property
    def captures(self) -> Path:
        return self.root / "captures"

    @property
    def dataset(self) -> Path:
        return self.root / "dataset"

    @property
    def models(self) -> Path:
        return self.root / "models"

    @property
    def report(self) -> Path:
        return self.root / "report"

    @property
    def cache(self) -> Path:
        """Files that only save time. It is safe to delete."""
        return self.root / ".cache"

    def weights(self, model_name: str) -> Path:
        return self.models / model_name / "model.safetensors"
